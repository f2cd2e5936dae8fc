"""A simulation report as a table of text."""

from typing import TYPE_CHECKING

from colunas._model.text import printable

if TYPE_CHECKING:
    from colunas._model.simulation import SimulationReport


def simulation_table(report: "SimulationReport") -> str:
    return "\n".join([printable(line) for line in _lines(report)])


def _lines(report: "SimulationReport") -> list[str]:
    games = f"{report.games} game{'' if report.games == 1 else 's'}"
    if report.games < report.games_planned:
        games = f"Partial report: {report.games} of {report.games_planned} games"
    rows: list[tuple[str, object]] = [("Wins, with 95% intervals", "")]
    for player, bot in enumerate(report.bots):
        rows.append((f"  {player}: {bot.name}", bot.wins))
        rows += [("       going first", bot.wins_first), ("       going second", bot.wins_second)]
    rows += [("  whoever went first", report.wins_first)]
    rows += [("  whoever went second", report.wins_second)]
    rows += [(f"Unfinished at move {report.max_moves}", report.unfinished)]
    if report.moves is not None:
        rows += [("Finished games", ""), ("  moves", report.moves), ("  turns", report.turns)]
    if report.games:
        rows.append(("Effects played", ""))
        for use in report.effects:
            often = f"{use.plays / report.games:.2f} a game, in {use.games / report.games:.1%}"
            rows.append((f"  {use.effect}", f"{often} of games"))
    width = max(len(label) for label, value in rows if value)
    table = [f"{label:{width}}  {value}".rstrip() for label, value in rows]
    return [f"{games}, seed {report.seed}", repr(report.rules), "", *table]
