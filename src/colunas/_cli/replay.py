"""``colunas replay``."""

import argparse
from collections.abc import Iterator
from typing import Final

from colunas import Action, ArgumentError, BadMove, Game, GameLog, GameState, Reason, view
from colunas._cli.console import OK, UNREADABLE, complain
from colunas._cli.inputs import Judged, add_inputs, games, names
from colunas._display.describe import command, describe, explain, narrate
from colunas._display.text_board import for_stdout, text_board
from colunas._display.voice import Voice, to_language, to_names
from colunas._engine.reducer import legal_actions, why_illegal
from colunas._engine.replay import first_state, replay_steps
from colunas._model.errors import printable
from colunas._model.log import known_seats

_VIEWERS: Final = {"0": 0, "1": 1, "spectator": None}
# These refusals are decided before any card is looked at, so they reveal no secret.
_PUBLIC_REASONS: Final = {Reason.GAME_OVER, Reason.NOT_YOUR_MOVE, Reason.WRONG_PHASE}
#: A review marks a move that loses so much chance. Less is within the error of the estimates.
_MUCH: Final = 0.2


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
            if voice.viewer is not None and voice.viewer not in _seats(log):
                who = voice.names[voice.viewer] or voice.say("player", number=voice.viewer)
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


def _seats(log: GameLog) -> tuple[int, ...]:
    """The seats whose cards the log really knows."""
    known = known_seats(log)
    return (0, 1) if known is None else known


def _names(log: GameLog) -> tuple[str | None, ...]:
    """The players' names from ``meta``, which is the frontend's own and so may hold anything."""
    try:
        return to_names(log.meta.get("players"))
    except ArgumentError:
        return to_names(None)


def _story(log: GameLog, game: Judged, voice: Voice, reviews: bool) -> Iterator[str]:
    if reviewed := _seats(log) if reviews else ():
        yield voice.say("review.legend", points=round(100 * _MUCH))
    if reviews:
        yield from (voice.say("review.unknown", who=voice.label(n)) for n in {0, 1} - {*reviewed})
    report = game.report
    state, is_new_turn = first_state(log), True
    for move, after in zip(log.moves[: report.moves_replayed], replay_steps(log), strict=False):
        # A turn's board waits for its first move, since the last board must show any ending.
        if is_new_turn:
            yield _board(state, voice)
        yield from (narrate(event, voice) for event in after.events)
        if isinstance(remark := (move.meta or {}).get("comment"), str):
            yield f"# {printable(remark)}"
        if state.to_act in reviewed and len(legal_actions(state)) > 1:
            yield from _review(state, move.action, voice)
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


def _review(state: GameState, action: Action, voice: Voice) -> Iterator[str]:
    """Judge a move by what its player knew. A better one shows a card, so only they are told."""
    from colunas.bots import SearchBot, analyse  # it would slow the start of every command

    seen = view(state, state.to_act)
    if (hint := SearchBot(seed=0).choose(seen)) == action:
        return
    chance = {it.action: it.win_chance for it in analyse(seen, actions=[hint, action], seed=0)}
    if chance[hint] - chance[action] >= _MUCH:
        line = voice.say("review.mark", was=_percent(chance[hint]), now=_percent(chance[action]))
        if voice.viewer == state.to_act:
            line += " " + voice.say("review.better", action=command(hint, voice))
        yield f"?? {line}"


def _percent(chance: float) -> int:
    """Only what is proved is rounded to 0 or 100."""
    return round(100 * (chance if chance in {0, 1} else min(max(chance, 0.01), 0.99)))
