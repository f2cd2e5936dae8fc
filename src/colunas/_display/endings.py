"""How a game ended, and what validating its log found."""

from colunas._display.grammar import count
from colunas._display.labels import explain
from colunas._display.narration import ending
from colunas._display.voice import Voice
from colunas._model.report import Report


def verdict(report: Report, voice: Voice) -> str:
    if report.error is not None:
        return voice.say("report.unreadable", error=str(report.error))
    if (bad := report.bad_move) is not None:
        facts = {"number": bad.index + 1, "why": explain(bad.refusal, voice)}
        if bad.player is None:
            return voice.say("report.bad_move", **facts)
        return voice.say("report.bad_move.by", who=voice.who(bad.player), **facts)

    moves = count(report.moves_replayed)
    if report.winner is not None:
        end = voice.phrase("report.won", who=voice.who(report.winner), moves=moves)
    elif report.result is not None:
        end = voice.phrase("report.claimed", claim=ending(report.result, voice), moves=moves)
    else:
        end = voice.phrase("report.open", moves=moves)
    if report.false_claim is not None:
        return voice.say("report.false_claim", claim=ending(report.false_claim, voice), end=end)
    return voice.say("report.valid" if report.seeded else "report.valid.unseeded", end=end)
