"""``colunas replay``."""

import argparse
from collections.abc import Iterator
from typing import Final

from colunas._cli import review
from colunas._cli.console import OK, UNREADABLE, complain
from colunas._cli.inputs import Judged, add_inputs, games, names
from colunas._display.describe import command, describe, explain, narrate
from colunas._display.text_board import for_stdout, text_board
from colunas._display.voice import Voice, to_language, to_names
from colunas._engine.game import Game
from colunas._engine.reducer import why_illegal
from colunas._engine.replay import first_state, replay_steps
from colunas._engine.views import view
from colunas._model.actions import Action
from colunas._model.errors import ArgumentError, printable
from colunas._model.log import GameLog, known_seats
from colunas._model.refusals import Reason
from colunas._model.report import BadMove
from colunas._model.state import GameState

NAME: Final = "replay"
SUMMARY: Final = "Tell the story of a logged game, with a board after each turn."

_VIEWERS: Final = {"0": 0, "1": 1, "spectator": None}
# These refusals are decided before any card is looked at, so they reveal no secret.
_PUBLIC_REASONS: Final = {Reason.GAME_OVER, Reason.NOT_YOUR_MOVE, Reason.WRONG_PHASE}


def configure(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser)
    parser.add_argument("--lang", default="en", help="en or pt (default: en)")
    parser.add_argument(
        "--as",
        dest="viewer",
        choices=_VIEWERS,
        default="spectator",
        help="whose cards to show (default: spectator, who sees no hand)",
    )
    parser.add_argument("--review", action="store_true", help="mark each costly move with ??")


def run(arguments: argparse.Namespace) -> int:
    language, code = to_language(arguments.lang), OK
    for number, game in enumerate(games(names(arguments), arguments.format), 1):
        log, report, code = game.log, game.report, max(code, game.exit_code)
        if log is not None:
            voice = Voice(language, _VIEWERS[arguments.viewer], _names(log), first_state(log).rules)
            known = known_seats(log)
            if known is not None and voice.viewer not in (None, *known):
                who = _names(log)[voice.viewer or 0] or voice.say("player", number=voice.viewer)
                complain(f"{report.origin}: {voice.say('replay.unknown_seat', name=who)}")
                code = UNREADABLE
                continue
            print(f"=== {voice.say('replay.game', number=number)} ===")
            for passage in _story(log, game, voice, arguments.review):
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


def _story(log: GameLog, game: Judged, voice: Voice, reviews: bool) -> Iterator[str]:
    if reviews:
        yield from review.legend(log, voice)
    report = game.report
    state, is_new_turn = first_state(log), True
    for move, after in zip(log.moves[: report.moves_replayed], replay_steps(log), strict=False):
        # A turn's board waits for its first move, since the last board must show any ending.
        if is_new_turn:
            yield _board(state, voice)
        yield from (narrate(event, voice) for event in after.events)
        if isinstance(remark := (move.meta or {}).get("comment"), str):
            yield f"# {printable(remark)}"
        if reviews:
            yield from review.mark(log, state, move.action, voice)
        state, is_new_turn = after.state, after.state.turn != state.turn
    if report.result is not None and not state.is_over:
        state = Game(state).end(report.result).state
    yield _board(state, voice)

    if report.bad_move is not None:
        yield from _illegal(game.refused, report.bad_move, state, voice)
    elif report.false_claim is not None:
        claim = describe(
            report.false_claim, viewer=voice.viewer, lang=voice.language, names=voice.names
        )
        yield voice.say("replay.false_claim", claim=claim)
    elif not state.is_over:  # otherwise the board has told how it ended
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
