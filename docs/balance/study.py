"""Measure the starter's advantage under each switch, and draw it.

``python docs/balance/study.py`` plays the games and writes the data, the tables and the plots
beside this file. With ``--plot-only`` it makes the tables and the plots from the stored data.
"""

import argparse
import csv
import io
from concurrent.futures import Executor, ProcessPoolExecutor
from pathlib import Path

import colunas
from colunas import Action, GameState, PlayEffect, Rules, View, phases
from colunas.bots import DiggerBot
from colunas.simulation import simulate

HERE = Path(__file__).parent
DATA = HERE / "results.csv"

Switches = dict[str, object]
#: The columns of the data, for each row's label.
Results = dict[str, dict[str, float]]

LIMITS = (1, 2, 3, 5, 10)
SKIP: Switches = {"both_skip_first_draw": True}
DIE: Switches = {"crazy_odds": True}

#: The rows of each table. A switch that does nothing alone comes with the one that it needs.
TABLES: dict[str, list[Switches]] = {
    "summary": [{}, {"max_draws": 3}, {"max_draws": 3} | SKIP],
    "switches": [
        DIE,
        {"cancel_timing": "response"},
        {"cancel_timing": "both"},
        {"top_card_only": True},
        {"ace_high": True},
        SKIP,
        {"cancel_timing": "both", "answer_effects_only": True},
        {"no_revive_draw": True},
        {"jokers_alone": True},
        DIE | {"joker_rolls_only": True},
        DIE | {"swap_facing_only": True},
    ],
    "limits": [
        *[{"max_draws": limit} | skip for limit in LIMITS for skip in ({}, SKIP)],
        {"max_draws": 3} | DIE,
    ],
    "numbers": [
        {"starting_hand": 3},
        {"starting_hand": 7},
        {"turn_draws": 2},
        {"hand_limit": 7},
        {"hand_limit": 3},
        {"max_draws": 3, "turn_draws": 2},
        {"max_draws": 3, "hand_limit": 5},
    ],
}
GAMES, GAMES_IN_SUMMARY = 400, 2000
STALLED: list[Switches] = [{"max_draws": 3}, {"max_draws": 3, "hand_limit": 5}]
GAMES_OF_STALLING, MOVES_OF_STALLING = 200, 400

#: A win is declared as the winner's next turn begins, so those of turns 1 and 2 come by turn 4.
END_OF_FIRST_TURN_WINS = 4

#: Text, grid, and a colour for each line.
THEMES = {
    "light": ("#222222", "#dddddd", ["#0072b2", "#c45500"]),
    "dark": ("#d5d5d5", "#3c3f44", ["#56b4e9", "#f0a030"]),
}


class Staller:
    """Draws with its aces, keeps every other card, and defends as the digger does."""

    def __init__(self, *, seed: str) -> None:
        self._digger = DiggerBot(seed=seed)

    def choose(self, view: View, /) -> Action:
        if not isinstance(view.phase, phases.Main) or view.leader == 1 - view.active:
            return self._digger.choose(view)
        aces = [PlayEffect(card, "draw_two") for card in view.hand if card.rank == 1]
        can_draw = min(view.draws_left or 0, view.deck_size + len(view.discard)) >= 2
        return aces[0] if aces and can_draw else colunas.legal_actions(view)[-1]


def label(switches: Switches) -> str:
    words = [name if value is True else f"{name}={value}" for name, value in switches.items()]
    return " + ".join(words) or "default rules"


def heading(switches: Switches) -> str:
    return f"`{label(switches)}`".replace(" + ", "`, `") if switches else label(switches)


def last_states(logs: io.StringIO) -> list[GameState]:
    lines = logs.getvalue().splitlines()
    return [colunas.Game.from_log(colunas.loads(line, colunas.GameLog)).state for line in lines]


def stalling(pool: Executor | None = None, games: int = GAMES_OF_STALLING) -> str:
    lines = [
        "| Rules | Digger wins | Staller wins | Unfinished | With nothing left to draw |",
        "| --- | ---: | ---: | ---: | ---: |",
    ]
    for switches in STALLED:
        logs = io.StringIO()
        report = simulate(
            [DiggerBot, Staller],
            games=games,
            seed="stalling",
            rules=Rules(**switches),
            max_moves=MOVES_OF_STALLING,
            executor=pool,
            logs=logs,
        )
        bare = sum(end.winner is None and not end.deck + end.discard for end in last_states(logs))
        counts = *[bot.wins.count for bot in report.bots], report.unfinished.count, bare
        lines.append(f"| {heading(switches)} | {' | '.join(map(str, counts))} |")
    return "\n".join(lines) + "\n"


def measure(switches: Switches, games: int, pool: Executor | None = None) -> dict[str, float]:
    logs, seed = io.StringIO(), f"balance: {label(switches)}"
    bots, rules = [DiggerBot, DiggerBot], Rules(**switches)
    report = simulate(bots, games=games, seed=seed, rules=rules, executor=pool, logs=logs)
    ends = last_states(logs)
    return {
        "games": games,
        "starter_wins": report.wins_first.count,
        "low": round(report.wins_first.low, 5),
        "high": round(report.wins_first.high, 5),
        "first_turn_wins": sum(
            end.winner is not None and end.turn <= END_OF_FIRST_TURN_WINS for end in ends
        ),
        "unfinished": report.unfinished.count,
        "mean_turns": round(report.turns.mean, 3),
    }


def play(pool: Executor) -> None:
    rows = {label(each): each for table in TABLES.values() for each in table}
    found = []
    for name, switches in rows.items():
        games = GAMES_IN_SUMMARY if switches in TABLES["summary"] else GAMES
        found.append({"rules": name} | measure(switches, games, pool))
        print(found[-1], flush=True)
    with DATA.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(found[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(found)


def stored() -> Results:
    rows = csv.DictReader(DATA.read_text(encoding="utf-8").splitlines())
    return {row.pop("rules"): {name: float(value) for name, value in row.items()} for row in rows}


def table(results: Results, rows: list[Switches]) -> str:
    lines = [
        "| Rules | Starter wins | 95% interval | First-turn wins | Mean turns | Unfinished |",
        "| --- | ---: | ---: | ---: | ---: | ---: |",
    ]
    for switches in rows:
        row = results[label(switches)]
        games = row["games"]
        cells = [
            heading(switches),
            f"{row['starter_wins'] / games:.0%}",
            f"{100 * row['low']:.0f}–{row['high']:.0%}",
            f"{row['first_turn_wins'] / games:.1%}",
            f"{row['mean_turns']:.1f}",
            f"{row['unfinished'] / games:.1%}",
        ]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"


def plot(results: Results, theme: str) -> None:
    import matplotlib.pyplot as plt
    from matplotlib.ticker import PercentFormatter

    ink, grid, colours = THEMES[theme]
    inked = ["text.color", "axes.labelcolor", "xtick.color", "ytick.color"]
    limits: list[Switches] = [*[{"max_draws": limit} for limit in LIMITS], {}]
    with plt.rc_context(dict.fromkeys(inked, ink) | {"svg.hashsalt": "colunas", "font.size": 11}):
        figure, panels = plt.subplots(1, 2, figsize=(7.5, 3.8), sharey=True, layout="constrained")
        for skip, colour, marker, shift in zip(({}, SKIP), colours, "os", (-0.1, 0.1), strict=True):
            rows = [results[label(limit | skip)] for limit in limits]
            places = [n + shift for n in range(len(rows))]
            wins = [row["starter_wins"] / row["games"] for row in rows]
            errors = [(w - r["low"], r["high"] - w) for w, r in zip(wins, rows, strict=True)]
            panels[0].errorbar(
                places,
                wins,
                yerr=list(zip(*errors, strict=True)),
                fmt=marker,
                color=colour,
                capsize=3,
                label=f"{'with' if skip else 'without'} both_skip_first_draw",
            )
            early = [row["first_turn_wins"] / row["games"] for row in rows]
            panels[1].plot(places, early, marker, color=colour, clip_on=False)
        figure.get_layout_engine().set(wspace=0.1)
        panels[0].axhline(0.5, color=ink, linewidth=1, linestyle="--")
        for axes, title in zip(panels, ("Starter wins", "First-turn wins"), strict=True):
            axes.set(title=title, xlabel="max_draws", ylim=(0, 1))
            axes.set_xticks(range(len(limits)), [*map(str, LIMITS), "none"])
            axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
            axes.grid(color=grid, axis="y")
            axes.set_axisbelow(True)
            axes.tick_params(length=0, pad=6)
            axes.spines[:].set_visible(False)
        figure.legend(loc="outside lower center", ncols=2, frameon=False)
        metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        figure.savefig(HERE / f"starter-{theme}.svg", transparent=True, metadata=metadata)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, help="processes (default: one for each core)")
    parser.add_argument("--plot-only", action="store_true")
    arguments = parser.parse_args()
    if not arguments.plot_only:
        with ProcessPoolExecutor(arguments.jobs) as pool:
            play(pool)
            (HERE / "stalling.txt").write_text(stalling(pool), encoding="utf-8")
    results = stored()
    for name, rows in TABLES.items():
        (HERE / f"{name}.txt").write_text(table(results, rows), encoding="utf-8")
    for theme in THEMES:
        plot(results, theme)


if __name__ == "__main__":
    main()
