"""``colunas replay``."""

import argparse
from collections.abc import Iterator
from itertools import islice
from typing import Final

from colunas._cli.console import OK, complain
from colunas._cli.inputs import FILE_HELP, Judged, add_format, filled_in_warning, games
from colunas._display.describe import command, describe, explain, narrate
from colunas._display.text_board import for_stdout, text_board
from colunas._display.voice import Voice, to_language, to_names
from colunas._engine.reducer import why_illegal
from colunas._engine.replay import first_state, replay_steps
from colunas._engine.views import view
from colunas._model.actions import Action
from colunas._model.errors import ArgumentError
from colunas._model.log import GameLog
from colunas._model.refusals import Reason
from colunas._model.report import BadMove
from colunas._model.state import GameState

NAME: Final = "replay"
SUMMARY: Final = "Tell the story of a logged game, with a board after each turn."

_VIEWERS: Final = {"0": 0, "1": 1, "spectator": None}
# These refusals are decided before any card is looked at, so they reveal no secret.
_PUBLIC_REASONS: Final = {Reason.GAME_OVER, Reason.NOT_YOUR_MOVE, Reason.WRONG_PHASE}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    add_format(parser)
    parser.add_argument("--lang", default="en", help="en or pt (default: en)")
    parser.add_argument(
        "--as",
        dest="viewer",
        choices=_VIEWERS,
        default="spectator",
        help="whose cards to show (default: spectator, who sees no hand)",
    )
    parser.epilog = (
        "Exit 0: all valid. 1: a log breaks the rules or its claim. "
        "2: something is unreadable or malformed, or the call is wrong. The highest wins."
    )


def run(arguments: argparse.Namespace) -> int:
    language, code = to_language(arguments.lang), OK
    for game in games(arguments.file, arguments.format):
        log, report, code = game.log, game.report, max(code, game.exit_code)
        if log is not None:
            assert report.origin is not None
            voice = Voice(language, _VIEWERS[arguments.viewer], _names(log), first_state(log).rules)
            print(f"=== {voice.say('replay.game', number=report.origin.game)} ===")
            for passage in _story(log, game, voice):
                print(for_stdout(passage))
        if game.place:  # the story gives the reason, to a viewer who may know it
            complain(f"{report.origin}: invalid: {game.place}")
        elif log is None or game.fault:
            complain(str(game))
    return code


def _names(log: GameLog) -> tuple[str | None, ...]:
    """The players' names from ``meta``, which is the frontend's own and so may hold anything."""
    try:
        return to_names(log.meta.get("players"))
    except ArgumentError:
        return to_names(None)


def _story(log: GameLog, game: Judged, voice: Voice) -> Iterator[str]:
    if voice.viewer is not None and (warning := filled_in_warning(log, voice.language)):
        yield warning
    report = game.report
    state = drawn = first_state(log)
    yield _board(state, voice)
    for after in islice(replay_steps(log), report.moves_replayed):
        yield from (narrate(event, voice) for event in after.events)
        if after.state.turn != state.turn:
            yield _board(drawn := after.state, voice)
        state = after.state
    if state is not drawn:
        yield _board(state, voice)

    if report.bad_move is not None:
        yield from _illegal(game.refused, report.bad_move, state, voice)
    elif log.result is not None:
        claim = describe(log.result, viewer=voice.viewer, lang=voice.language, names=voice.names)
        yield claim if report.valid else voice.say("replay.false_claim", claim=claim)
    elif state.winner is not None:
        yield voice.say("won", who=voice.who(state.winner))
    else:
        yield voice.say("replay.open")
    yield ""


def _board(state: GameState, voice: Voice) -> str:
    return f"\n{text_board(view(state, voice.viewer), voice)}\n"


def _illegal(action: Action | None, bad: BadMove, state: GameState, voice: Voice) -> Iterator[str]:
    """Tell of an illegal move. Its details can reveal a hand, so not every viewer gets them."""
    reason = bad.refusal.reason
    by = "" if bad.player is None else f", {voice.label(bad.player)}"
    own_move = voice.viewer is not None and voice.viewer == bad.player == state.to_act
    # A refusal of recorded chance does not follow from the view: it tells what is in the deck.
    if (
        own_move
        and action is not None
        and why_illegal(view(state, voice.viewer), action) == bad.refusal
    ):
        yield voice.say("replay.illegal", index=bad.index, by=by, action=command(action, voice))
        yield f"{explain(bad.refusal, voice)} [{reason}]"
        return
    yield voice.say("replay.illegal.hidden", index=bad.index, by=by)
    if reason in _PUBLIC_REASONS:
        yield f"{voice.say(f'replay.{reason}')} [{reason}]"
    else:
        yield voice.say("replay.withheld")
