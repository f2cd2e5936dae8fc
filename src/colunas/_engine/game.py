"""A whole game as one value."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, NoReturn, SupportsIndex, final

from attrs import frozen
from attrs.exceptions import FrozenInstanceError

from colunas._engine.invariants import checked
from colunas._engine.reducer import step
from colunas._engine.replay import first_state, log_of, named, replay_steps, result_of
from colunas._engine.views import view, view_events
from colunas._model.actions import ANY_PLAYER, Action, AnyPlayer
from colunas._model.coerce import MAX_MOVES, to_instance, to_integer
from colunas._model.errors import ArgumentError
from colunas._model.events import Event, Step
from colunas._model.log import Chance, GameLog, Move, Result, to_log_meta
from colunas._model.refusals import Reason, refusal
from colunas._model.state import GameState
from colunas._model.view import View


@frozen(eq=False, repr=False, weakref_slot=False)
class _Played:
    """A move and what it led to. Games share these links, so playing on copies nothing."""

    previous: "_Played | None"
    #: How many moves there are, up to and including this one.
    number: int
    move: Move
    step: Step


@final
class Game:
    """A whole game as one frozen value: where it started, its moves, and how it ended.

    Every method that changes the game returns a new one and leaves the old one as it was. Games
    are equal when their logs are, and :func:`dumps` and :func:`loads` store a game as its log.

    A game holds every secret, so it is for the host: send players its :meth:`view` and
    :meth:`events`. Its ``repr`` shows no seed or card.

    :param start: the first state, usually from :func:`new_game`.
    :param meta: any JSON object of your own, as in a log.
    :raises ArgumentError: for an invalid state, or a ``meta`` that JSON cannot hold.

    >>> game = colunas.Game(colunas.new_game(first_player=0), meta={"table": 7})
    >>> game = game.play(colunas.EndTurn(), player=0)
    >>> [event.type for event in game.events(1)]
    ['turn_ended', 'turn_began', 'drew']
    >>> game.end(colunas.Result(0, "timeout"))
    <Game: 1 move, turn 2, Result(winner=0, by='timeout')>
    """

    __slots__ = ("__weakref__", "_ending", "_last", "_meta", "_start")

    _start: GameState
    _meta: Mapping[str, Any]
    _last: _Played | None
    #: An ending outside the rules, such as a resignation.
    _ending: Result | None

    def __init__(self, start: GameState, *, meta: Mapping[str, Any] | None = None) -> None:
        self._fill(checked(start), to_log_meta({} if meta is None else meta), None, None)

    @classmethod
    def from_log(cls, log: GameLog) -> "Game":
        """Replay a log, and give the game as it stands at the end, ready to go on.

        Like :func:`record`, it notes who made each move, and fills in the result if someone won by
        columns.

        :raises IllegalAction: at the first illegal move. A note on it gives the move's index.
        :raises ArgumentError: if the moves do not give the log's result, for a log of more
            than 100,000 moves, or for something that is not a log.
        """
        game = cls(first_state(log), meta=log.meta)
        _check_room_for(len(log.moves))
        for move, after in zip(log.moves, replay_steps(log), strict=True):
            game = game._then(named(move, game.state), after)
        result = result_of(game.state, log.result)
        return game if game.is_over else game._with(game._last, result)

    @property
    def state(self) -> GameState:
        """The state after the last move. It does not show an ending made with :meth:`end`."""
        return self._start if self._last is None else self._last.step.state

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves so far, each with its player. The tuple is built on each call."""
        return tuple([played.move for played in self._backwards()][::-1])

    @property
    def result(self) -> Result | None:
        """How the game ended, in any way, or None while it goes on. Anyone may see it."""
        return self._ending or result_of(self.state, None)

    @property
    def is_over(self) -> bool:
        """Whether the game has ended in any way."""
        return self._ending is not None or self.state.is_over

    @property
    def meta(self) -> Mapping[str, Any]:
        """Your own JSON object, read-only, as in :attr:`GameLog.meta`."""
        return self._meta

    def log(self) -> GameLog:
        """Return the log that :func:`record` would make of this game."""
        return log_of(self._start, self.moves, self.result, self._meta)

    def play(
        self,
        action: Action,
        *,
        player: SupportsIndex | AnyPlayer | None = ANY_PLAYER,
        chance: Chance | None = None,
        meta: Mapping[str, Any] | None = None,
    ) -> "Game":
        """Return the game after one more move. It takes the same time however long the game is.

        :param action: what the player to act does.
        :param player: who sent the action, as in :func:`apply`.
        :param chance: what a real deck and die gave, as in :func:`step`.
        :param meta: any JSON object of your own, kept with the move.
        :raises IllegalAction: if the rules refuse the move. After any ending, the reason is
            ``game_over``.
        :raises ArgumentError: for a bad value, or if the game has 100,000 moves already, which
            is the most that a log can hold.
        """
        if self.is_over:
            raise refusal(Reason.GAME_OVER)
        after = step(self.state, action, player=player, chance=chance)
        _check_room_for(self._length() + 1)
        return self._then(Move(action, player=self.state.to_act, chance=chance, meta=meta), after)

    def end(self, result: Result) -> "Game":
        """Return the game ended outside the rules, such as by a resignation or a timeout.

        :raises ArgumentError: if the game is over already, or for a result by ``"columns"``,
            which only a move can bring about.
        """
        if to_instance(result, Result, "a Result").by == "columns":
            raise ArgumentError('only a move can end a game by "columns"')
        if self.is_over:
            raise ArgumentError("the game is over already")
        return self._with(self._last, result)

    def undo(self, count: SupportsIndex = 1) -> "Game":
        """Return the game as it was `count` moves earlier. A game that had ended is open again.

        ``undo(0)`` takes back only an ending outside the rules. The deck is not shuffled, so the
        same cards come again: :attr:`Step.reveals` says whether a move showed any.

        :raises ArgumentError: unless `count` is from 0 to the number of moves.
        """
        count = to_integer(count, "count", 0, self._length())
        return self._with(next(islice(self._backwards(), count, None), None), None)

    def view(self, viewer: SupportsIndex | None) -> View:
        """Return all that a player may know of the state. None is a spectator.

        A view does not show an ending made with :meth:`end`, so send :attr:`result` with it.
        """
        return view(self.state, viewer)

    def events(
        self, viewer: SupportsIndex | None, *, since: SupportsIndex = 0
    ) -> tuple[Event, ...]:
        """Return the events of ``moves[since:]``, as a player may know them. None is a spectator.

        :param viewer: whose events they are.
        :param since: how many moves the viewer has seen already. Earlier moves cost no time.
        :raises ArgumentError: unless `since` is from 0 to the number of moves.
        """
        missed = self._length() - to_integer(since, "since", 0, self._length())
        steps = [played.step for played in islice(self._backwards(), missed)]
        return view_events([event for each in reversed(steps) for event in each.events], viewer)

    def _length(self) -> int:
        return 0 if self._last is None else self._last.number

    def _backwards(self) -> Iterator[_Played]:
        played = self._last
        while played is not None:
            yield played
            played = played.previous

    def _then(self, move: Move, after: Step) -> "Game":
        return self._with(_Played(self._last, self._length() + 1, move, after), None)

    def _with(self, last: _Played | None, ending: Result | None) -> "Game":
        game = object.__new__(Game)
        game._fill(self._start, self._meta, last, ending)
        return game

    def _fill(
        self, start: GameState, meta: Mapping[str, Any], last: _Played | None, ending: Result | None
    ) -> None:
        for name, value in ("_start", start), ("_meta", meta), ("_last", last), ("_ending", ending):
            object.__setattr__(self, name, value)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise FrozenInstanceError

    def __delattr__(self, name: str) -> NoReturn:
        raise FrozenInstanceError

    def __eq__(self, other: object) -> bool:
        if type(other) is not Game:
            return NotImplemented
        return self._outline() == other._outline() and self.moves == other.moves

    def __hash__(self) -> int:
        return hash(self._outline())

    def _outline(self) -> tuple[object, ...]:
        """Everything that equality compares, except the moves, which take longer."""
        return self._length(), self._ending, self._start, self.state, self._meta

    def __repr__(self) -> str:
        moves = f"{self._length()} move{'' if self._length() == 1 else 's'}"
        return f"<Game: {moves}, turn {self.state.turn}, {self.result or 'open'}>"

    # Following the links would recurse once for each move, so a pickle holds the log instead.
    def __reduce__(self) -> tuple[Any, ...]:
        return Game.from_log, (self.log(),)

    def __copy__(self) -> "Game":
        return self

    def __deepcopy__(self, memo: object) -> "Game":
        return self


def _check_room_for(moves: int) -> None:
    if moves > MAX_MOVES:
        raise ArgumentError(f"a game has at most {MAX_MOVES:,} moves, since no log can hold more")
