"""Recording, replaying and judging logs. All of them take one walk through the moves."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

from attrs import evolve

from colunas._engine.invariants import checked
from colunas._engine.real_table import reduce_at_table
from colunas._engine.reducer import reduce
from colunas._engine.rulebook.setting_up import new_game
from colunas._model.actions import ANY_PLAYER, Action
from colunas._model.coerce import to_instance, to_tuple
from colunas._model.errors import ArgumentError, ProtocolError
from colunas._model.events import Event, Step
from colunas._model.log import GameLog, Move
from colunas._model.phases import Result
from colunas._model.refusals import IllegalAction
from colunas._model.report import BadMove, Report, unreadable
from colunas._model.rules import DEFAULT_RULES
from colunas._model.state import GameState
from colunas._model.violation import InvalidState


def record(
    start: GameState,
    moves: Iterable[Action | Move],
    *,
    result: Result | None = None,
    meta: Mapping[str, Any] | None = None,
) -> GameLog:
    """Build a valid log from a first state and its moves, in linear time.

    It notes who made each move. A fresh deal is written as its seed and first player,
    and any other start as a whole state. :func:`dumps` writes no log of more than 100,000
    moves, so stop a game before that.

    :param start: the first state.
    :param moves: actions, or :class:`Move` values for moves that have ``chance`` or ``meta``.
    :param result: an ending outside the rules, such as a resignation. A win by columns, which is a
        win by leading two lanes, is filled in for you.
    :param meta: any JSON object of your own.
    :raises IllegalAction: at the first illegal move. A note on it gives the move's index.
    :raises ArgumentError: if the moves do not give that result, or for a bad value.

    >>> start = colunas.new_game(first_player=1)
    >>> log = colunas.record(start, [colunas.EndTurn()], result=colunas.Result(1, "resignation"))
    >>> log.moves[0].player, log.start
    (1, None)
    """
    state, given = checked(start), to_tuple(moves, "actions or moves")
    unnamed = [each if isinstance(each, Move) else Move(each) for each in given]
    played = []
    for move, after, _ in walk(state, unnamed, at_table=False):
        played.append(named(move, state))
        state = after
    if cause := why_false(to_instance(result, Result | None, "a Result"), state):
        raise ArgumentError(cause)
    return log_of(start, played, result or state.result, {} if meta is None else meta)


def named(move: Move, state: GameState) -> Move:
    """The move with its player filled in. A wrong player stays, and is refused when played."""
    return evolve(move, player=state.to_act) if move.player is None else move


def why_false(claimed: Result | None, state: GameState) -> str | None:
    """Why a game that stops at this state cannot have this result, if it cannot."""
    if claimed is None or claimed == state.result or not (state.is_over or claimed.by == "columns"):
        return None
    return f"{claimed} does not hold: the moves give {state.result or 'no result'}"


def log_of(
    start: GameState, moves: Iterable[Move], result: Result | None, meta: Mapping[str, Any]
) -> GameLog:
    """A fresh deal is written as its seed and first player, and any other start as a state."""
    seed, rules, first = start.rng.seed, start.rules, start.active
    if start != new_game(seed, rules=rules, first_player=first):
        return GameLog(start=start, moves=moves, result=result, meta=meta)
    return GameLog(
        rules=rules, seed=seed, first_player=first, moves=moves, result=result, meta=meta
    )


def replay(log: GameLog) -> Iterator[GameState]:
    """Yield a log's states one by one: the first, then one after each move.

    It looks only at the moves, so it neither checks the log's result nor shows an ending from
    outside. :meth:`Game.from_log` does both.

    :raises IllegalAction: on reaching an illegal move. A note on it gives the move's index.
    :raises ArgumentError: for something that is not a log, or whose start is not a valid state.

    >>> log = colunas.record(colunas.new_game(), [colunas.EndTurn(), colunas.EndTurn()])
    >>> [state.turn for state in colunas.replay(log)]
    [1, 2, 3]
    """
    start = first_state(log)
    return chain([start], (state for _, state, _ in walk(start, log.moves, log.known is not None)))


def replay_steps(log: GameLog) -> Iterator[Step]:
    """Yield a :class:`Step` for each move of a log, one by one: its events and the next state.

    It raises as :func:`replay` does, and looks only at the moves too.

    >>> log = colunas.record(colunas.new_game(), [colunas.EndTurn(), colunas.EndTurn()])
    >>> [(step.state.turn, len(step.events)) for step in colunas.replay_steps(log)]
    [(2, 3), (3, 3)]
    """
    steps = walk(first_state(log), log.moves, log.known is not None, with_events=True)
    return (Step(state=state, events=events) for _, state, events in steps)


def validate(log: GameLog) -> Report:
    """Check that every move of a log is legal, and that the moves give its claimed result.

    It never repairs or guesses. An unfinished game is valid. A faulty log raises nothing:
    the report names the first bad move, or the claim that fails.

    :raises ArgumentError: for something that is not a log.

    >>> log = colunas.GameLog(seed="demo", moves=[colunas.Move(colunas.Allow())])
    >>> report = colunas.validate(log)
    >>> report.valid, report.bad_move.index, report.bad_move.refusal.reason.value
    (False, 0, 'wrong_phase')
    """
    try:
        state = first_state(log)
    except InvalidState as error:
        return unreadable(ProtocolError(str(error), "$.start"))
    bad_move, replayed = None, 0
    try:
        for _, after, _ in walk(state, log.moves, log.known is not None):
            state, replayed = after, replayed + 1
    except IllegalAction as refused:
        player = named(log.moves[replayed], state).player
        # Its traceback would keep the log and the state alive inside the report.
        bad_move = BadMove(index=replayed, player=player, refusal=refused.with_traceback(None))
    false_claim = log.result if not bad_move and why_false(log.result, state) else None
    valid = bad_move is None and false_claim is None
    finished = state.result is not None and state.result.by == "columns"
    return Report(
        valid=valid,
        finished=finished,
        seeded=log.start is None and all(move.chance is None for move in log.moves),
        winner=state.winner if finished else None,
        moves_replayed=replayed,
        bad_move=bad_move,
        false_claim=false_claim,
        result=(log.result or state.result) if valid else None,
    )


def first_state(log: GameLog) -> GameState:
    to_instance(log, GameLog, "a GameLog")
    if log.start is not None:
        return checked(log.start)
    return new_game(log.seed, rules=log.rules or DEFAULT_RULES, first_player=log.first_player)


def walk(
    state: GameState, moves: Iterable[Move], at_table: bool, with_events: bool = False
) -> Iterator[tuple[Move, GameState, list[Event]]]:
    """Each move, the state after it, and its events if they are wanted."""
    carry_out = reduce_at_table if at_table else reduce
    for index, move in enumerate(moves):
        events: list[Event] = []
        player = ANY_PLAYER if move.player is None else move.player
        try:
            state = carry_out(
                state, move.action, player, events if with_events else None, move.chance
            )
        except IllegalAction as refused:
            refused.add_note(f"at moves[{index}]")
            raise
        yield move, state, events
