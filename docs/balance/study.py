"""Measure the starter's advantage under each switch, and draw it.

``python docs/balance/study.py`` plays the games and writes the data, the table and the plots
beside this file. With ``--plot-only`` it draws them from the stored data.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from patient import PatientBot

import colunas
from colunas import Rules
from colunas.bots import GreedyBot, RandomBot
from colunas.simulation import SimulationReport, simulate

HERE = Path(__file__).parent
DATA = HERE / "reports.jsonl"

SWITCHES = {
    "default rules": Rules(),
    "crazy_odds": Rules(crazy_odds=True),
    "cancel_timing=response": Rules(cancel_timing="response"),
    "cancel_timing=both": Rules(cancel_timing="both"),
    "top_card_only": Rules(top_card_only=True),
    "ace_high": Rules(ace_high=True),
    "both_skip_first_draw": Rules(both_skip_first_draw=True),
}
#: The bot, the games in a row, and the rows.
PLAYERS = {
    "random": (RandomBot, 10_000, list(SWITCHES)),
    "greedy": (GreedyBot, 2_000, list(SWITCHES)),
    "patient": (PatientBot, 2_000, ["default rules", "both_skip_first_draw"]),
}

#: Text, grid, and a colour for each kind of player.
THEMES = {
    "light": ("#222222", "#dddddd", ["#0072b2", "#c45500", "#00805c"]),
    "dark": ("#d5d5d5", "#3c3f44", ["#56b4e9", "#f0a030", "#4fd0a5"]),
}


def play(jobs):
    lines = []
    with ProcessPoolExecutor(jobs) as pool:
        for bot, games, rows in PLAYERS.values():
            for name in rows:
                report = simulate(
                    [bot, bot], games=games, seed="balance", rules=SWITCHES[name], executor=pool
                )
                print(f"{bot.__name__}, {name}: {report.wins_first}", flush=True)
                lines.append(colunas.dumps(report) + "\n")
    DATA.write_text("".join(lines), encoding="utf-8")


def stored():
    """For each kind of player, the report of each row."""
    reports = [colunas.loads(line, SimulationReport) for line in DATA.read_bytes().splitlines()]
    found = {(report.bots[0].name, report.rules): report for report in reports}
    return {
        kind: {name: found[bot.__name__, SWITCHES[name]] for name in rows}
        for kind, (bot, _, rows) in PLAYERS.items()
    }


def table(results):
    lines = []
    for kind, reports in results.items():
        lines += [
            f"| {kind.capitalize()} play | Starter wins | 95% interval | Unfinished | Mean turns |",
            "| --- | ---: | ---: | ---: | ---: |",
        ]
        for name, report in reports.items():
            label, wins = name if " " in name else f"`{name}`", report.wins_first
            lines.append(
                f"| {label} | {wins.rate:.1%} | {wins.low:.1%} to {wins.high:.1%} "
                f"| {report.unfinished.count} of {report.games:,} | {report.turns.mean:.1f} |"
            )
        lines.append("")
    return "\n".join(lines)


def plot(results, theme):
    import matplotlib.pyplot as plt
    from matplotlib.ticker import PercentFormatter

    ink, grid, colours = THEMES[theme]
    inked = ["text.color", "axes.labelcolor", "xtick.color", "ytick.color"]
    with plt.rc_context(dict.fromkeys(inked, ink) | {"svg.hashsalt": "colunas", "font.size": 11}):
        figure, axes = plt.subplots(figsize=(7.5, 4.4), layout="constrained")
        styles = zip(results.items(), colours, "osD", (-0.22, 0, 0.22), strict=True)
        for (kind, reports), colour, marker, shift in styles:
            wins = [report.wins_first for report in reports.values()]
            axes.errorbar(
                [each.rate for each in wins],
                [list(SWITCHES).index(name) + shift for name in reports],
                xerr=list(zip(*[(w.rate - w.low, w.high - w.rate) for w in wins], strict=True)),
                fmt=marker,
                color=colour,
                capsize=3,
                label=f"{kind} play",
            )
        axes.axvline(0.5, color=ink, linewidth=1, linestyle="--")
        axes.set_yticks(range(len(SWITCHES)), list(SWITCHES))
        axes.invert_yaxis()
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.set_xlabel("Games won by the starter, with 95% intervals")
        axes.grid(color=grid)
        axes.set_axisbelow(True)
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
        figure.legend(loc="outside upper right", ncols=3, frameon=False)
        metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        figure.savefig(HERE / f"starter-{theme}.svg", transparent=True, metadata=metadata)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, help="processes (default: one for each core)")
    parser.add_argument("--plot-only", action="store_true")
    arguments = parser.parse_args()
    if not arguments.plot_only:
        play(arguments.jobs)
    results = stored()
    (HERE / "table.txt").write_text(table(results), encoding="utf-8")
    for theme in THEMES:
        plot(results, theme)


if __name__ == "__main__":
    main()
