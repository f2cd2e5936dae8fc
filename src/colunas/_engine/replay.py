"""Recording, replaying and judging logs. Each is one loop over the moves."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from attrs import evolve

from colunas._engine.invariants import checked
from colunas._engine.reducer import Sender, reduce
from colunas._engine.rulebook.setting_up import new_game
from colunas._model.actions import ANY_PLAYER, Action
from colunas._model.coerce import to_instance, to_tuple
from colunas._model.errors import ArgumentError, ProtocolError
from colunas._model.events import Event, Rolled, Step
from colunas._model.log import Chance, GameLog, Move
from colunas._model.phases import Result
from colunas._model.refusals import IllegalAction, Reason, refusal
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
    state = checked(start)
    played = []
    for index, given in enumerate(to_tuple(moves, "actions or moves")):
        move = named(given, state) if isinstance(given, Move) else Move(given, player=state.to_act)
        played.append(move)
        state = play_numbered(state, move, index, None, at_table=False)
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
    return _states(first_state(log), log)


def _states(state: GameState, log: GameLog) -> Iterator[GameState]:
    yield state
    for index, move in enumerate(log.moves):
        state = play_numbered(state, move, index, None, log.known is not None)
        yield state


def replay_steps(log: GameLog) -> Iterator[Step]:
    """Yield a :class:`Step` for each move of a log, one by one: its events and the next state.

    It raises as :func:`replay` does, and looks only at the moves too.

    >>> log = colunas.record(colunas.new_game(), [colunas.EndTurn(), colunas.EndTurn()])
    >>> [(step.state.turn, len(step.events)) for step in colunas.replay_steps(log)]
    [(2, 3), (3, 3)]
    """
    return _steps(first_state(log), log)


def _steps(state: GameState, log: GameLog) -> Iterator[Step]:
    for index, move in enumerate(log.moves):
        events: list[Event] = []
        state = play_numbered(state, move, index, events, log.known is not None)
        yield Step(state=state, events=events)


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
    bad_move, at_table = None, log.known is not None
    for index, move in enumerate(log.moves):
        try:
            state = _play(state, move, None, at_table)
        except IllegalAction as refused:
            player = state.to_act if move.player is None else move.player
            # Its traceback would keep the log and the state alive inside the report.
            bad_move = BadMove(index=index, player=player, refusal=refused.with_traceback(None))
            break
    false_claim = log.result if not bad_move and why_false(log.result, state) else None
    valid = bad_move is None and false_claim is None
    finished = state.result is not None and state.result.by == "columns"
    return Report(
        valid=valid,
        finished=finished,
        seeded=log.start is None and all(move.chance is None for move in log.moves),
        winner=state.winner if finished else None,
        moves_replayed=len(log.moves) if bad_move is None else bad_move.index,
        bad_move=bad_move,
        false_claim=false_claim,
        result=(log.result or state.result) if valid else None,
    )


def first_state(log: GameLog) -> GameState:
    to_instance(log, GameLog, "a GameLog")
    if log.start is not None:
        return checked(log.start)
    return new_game(log.seed, rules=log.rules or DEFAULT_RULES, first_player=log.first_player)


def _play(state: GameState, move: Move, events: list[Event] | None, at_table: bool) -> GameState:
    player = ANY_PLAYER if move.player is None else move.player
    return (reduce_at_table if at_table else reduce)(
        state, move.action, player, events, move.chance
    )


def reduce_at_table(
    state: GameState,
    action: Action,
    player: Sender,
    events: list[Event] | None,
    chance: Chance | None,
) -> GameState:
    """As `reduce`, but nothing may come from the seed."""
    events, chance = [] if events is None else events, chance or Chance()
    try:
        return reduce(state, action, player, events, Chance(chance.die, chance.draws or ()))
    finally:
        # This comes before any other refusal, which would follow from a roll that never was.
        if chance.die is None and any(type(event) is Rolled for event in events):
            raise refusal(Reason.DIE_NOT_NAMED) from None


def play_numbered(
    state: GameState, move: Move, index: int, events: list[Event] | None, at_table: bool
) -> GameState:
    try:
        return _play(state, move, events, at_table)
    except IllegalAction as refused:
        refused.add_note(f"at moves[{index}]")
        raise
