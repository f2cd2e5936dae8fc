"""A whole game as one value."""

from collections.abc import Iterable, Mapping
from typing import Any, Final, NoReturn, SupportsIndex, final

from attrs import evolve
from attrs.exceptions import FrozenInstanceError

from colunas._engine.choices import choices
from colunas._engine.history import Point
from colunas._engine.invariants import checked
from colunas._engine.position import Cards, position
from colunas._engine.real_table import (
    as_noted,
    reduce_at_table,
    shows_filled_in_hand,
    with_draws_on_top,
)
from colunas._engine.reducer import Sender, ended, reduce
from colunas._engine.replay import first_state, log_of, named, walk, why_false
from colunas._engine.views import view
from colunas._model.actions import ANY_PLAYER, Action, AnyPlayer
from colunas._model.coerce import to_instance, to_integer, to_player_or_none
from colunas._model.errors import ArgumentError, ProtocolError
from colunas._model.events import Drew, Ended, Event, HandShown, Rolled
from colunas._model.log import ALL_WRITTEN, Chance, GameLog, Move, known_seats, to_chance_or_none
from colunas._model.phases import Result
from colunas._model.refusals import Reason, refusal
from colunas._model.rules import DEFAULT_RULES, Rules
from colunas._model.state import GameState
from colunas._model.trusted import trusted
from colunas._model.view import Update, View

_update: Final = trusted(Update)


@final
class Game:
    """A whole game as one frozen value: where it started, its moves, and how it ended.

    Every method that changes the game returns a new one and leaves the old one as it was. Games
    are equal when their logs are, and :func:`dumps` and :func:`loads` store a game as its log.

    A game holds every secret, so it is for the host: send each player their :meth:`update`. Its
    ``repr`` shows no seed or card.

    :param start: the first state, usually from :func:`new_game`.
    :param meta: any JSON object of your own, as in a log.
    :raises ArgumentError: for an invalid state, or a ``meta`` that JSON cannot hold.

    >>> game = colunas.Game(colunas.new_game(first_player=0), meta={"table": 7})
    >>> game = game.play(colunas.EndTurn(), player=0)
    >>> [event.type for event in game.update(1).events]
    ['turn_ended', 'turn_began', 'drew']
    >>> game.end(colunas.Result(0, "timeout"))
    <Game: 1 move, turn 2, Result(winner=0, by='timeout')>
    """

    __slots__ = ("__weakref__", "_last", "_opening")

    #: The game's log as it was before the first move.
    _opening: GameLog
    _last: Point

    def __init__(self, start: GameState, *, meta: Mapping[str, Any] | None = None) -> None:
        opening = log_of(checked(start), (), None, {} if meta is None else meta)
        self._fill(opening, Point(None, 0, None, [], start))

    @classmethod
    def at_table(
        cls,
        hands: Iterable[Cards],
        *,
        first_player: SupportsIndex,
        rules: Rules = DEFAULT_RULES,
        meta: Mapping[str, Any] | None = None,
    ) -> "Game":
        """Start a game with real cards. Each move must name its draws and its roll in ``chance``.

        :param hands: the cards that players 0 and 1 were dealt, as in :func:`position`.
        :param first_player: who starts.
        :param rules: the expansion and the house rules.
        :param meta: any JSON object of your own, as in a log.
        :raises ArgumentError: unless the hands could have been dealt, or for any other bad value.

        >>> game = colunas.Game.at_table(["7S 7H 9C 2D KS", "5D 6D 3C 8H AS"], first_player=0)
        >>> game = game.play(colunas.EndTurn(), player=0, chance=colunas.Chance(draws="QC"))
        >>> game.events(1)[-1].cards
        (Card('QC'),)
        """
        start = position(hands=hands, active=first_player, rules=rules, seed=ALL_WRITTEN)
        for side in start.players:
            if side.hand_size != rules.starting_hand:
                size = rules.starting_hand
                raise ArgumentError(f"a starting hand's size is {size}, not {side.hand_size}")
        meta = {} if meta is None else meta
        return cls.from_log(GameLog(start=start, moves=(), meta=meta, known=(0, 1)))

    @classmethod
    def from_log(cls, log: GameLog) -> "Game":
        """Replay a log, and give the game as it stands at the end, ready to go on.

        Like :func:`record`, it notes who made each move, and fills in the result if someone won by
        columns.

        :raises IllegalAction: at the first illegal move. A note on it gives the move's index.
        :raises ProtocolError: if the moves do not give the log's result.
        :raises ArgumentError: for a log of more than 100,000 moves, or something that is not a log.
        """
        start, at_table = first_state(log), log.known is not None
        if at_table:  # so that the game is the same whichever of its moves the log had
            start = checked(with_draws_on_top(start, ()))
        last = Point(None, 0, None, [], start)
        for move, state, events in walk(start, log.moves, at_table, with_events=True):
            last = last.after(named(move, last.state), events, state)
        if cause := why_false(log.result, last.state):
            raise ProtocolError(cause, "$.result")
        if log.start is None and not at_table:
            opening = evolve(log, first_player=start.active, moves=(), result=None)
        else:
            opening = evolve(log_of(start, (), None, log.meta), known=log.known)
        game = object.__new__(cls)._fill(opening, last)
        return game if game.is_over or log.result is None else game.end(log.result)

    @property
    def state(self) -> GameState:
        """The state as it is now, with any ending."""
        return self._last.state

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves so far, each with its player. The tuple is built on each call."""
        return tuple([point.move for point in self._last.backwards() if point.move][::-1])

    @property
    def result(self) -> Result | None:
        """How the game ended, in any way, or None while it goes on. Anyone may see it."""
        return self.state.result

    @property
    def is_over(self) -> bool:
        """Whether the game has ended in any way."""
        return self.state.is_over

    @property
    def meta(self) -> Mapping[str, Any]:
        """Your own JSON object, read-only, as in :attr:`GameLog.meta`."""
        return self._opening.meta

    def with_meta(self, meta: Mapping[str, Any]) -> "Game":
        """Return the same game with another :attr:`meta`.

        :raises ArgumentError: for a `meta` that JSON cannot hold.
        """
        return self._with(self._last, evolve(self._opening, meta=meta))

    def log(self) -> GameLog:
        """Return the log that :func:`record` would make of this game."""
        log = evolve(self._opening, moves=self.moves, result=self.result)
        if log.known is None:
            return log
        return evolve(log, start=with_draws_on_top(first_state(log), log.moves))

    def play(
        self,
        action: Action,
        *,
        player: SupportsIndex | AnyPlayer | None,
        chance: Chance | None = None,
        meta: Mapping[str, Any] | None = None,
    ) -> "Game":
        """Return the game after one more move. It takes the same time however long the game is.

        :param action: what the player to act does.
        :param player: the seat that sent the action. None is a spectator, and is refused. Where one
            screen serves both players, pass :data:`ANY_PLAYER`.
        :param chance: what a real deck and die gave, as in :func:`step`. At a real table, a move
            that draws or rolls is illegal without it.
        :param meta: any JSON object of your own, kept with the move.
        :raises IllegalAction: if the rules refuse the move. After any ending, the reason is
            ``game_over``.
        :raises ArgumentError: for a bad value, or if the game has 100,000 moves already, which
            is the most that a log can hold.
        """
        events: list[Event] = []
        opening, chance = self._opening, to_chance_or_none(chance)
        known = known_seats(opening)
        if known is None:
            state = reduce(self.state, action, player, events, chance)
        else:
            state = reduce_at_table(self.state, action, player, events, chance := as_noted(chance))
            if known and shows_filled_in_hand(events, known):  # to the only seat that was known
                opening = evolve(opening, known=())
        move = Move(action, player=self.state.to_act, chance=chance, meta=meta)
        return self._with(self._last.after(move, events, state), opening)

    def end(self, result: Result) -> "Game":
        """Return the game ended outside the rules, such as by a resignation or a timeout.

        :raises IllegalAction: with the reason ``game_over``, if the game has ended already.
        :raises ArgumentError: for a result by ``"columns"``, which only a move can bring about.
        """
        if to_instance(result, Result, "a Result").by == "columns":
            raise ArgumentError('only a move can end a game by "columns"')
        state, event = ended(self.state, result), Ended(winner=result.winner, by=result.by)
        return self._with(Point(self._last, self._last.length, None, [event], state))

    def undo(self, *, player: SupportsIndex | AnyPlayer | None) -> "Game":
        """Return the game without its last move, if taking that back gives nobody an edge.

        The game must be open, and the move must be this player's own, and must have drawn no card
        for anyone, rolled no die and shown no hand. :attr:`Update.can_undo` says whether it is so.

        :param player: the seat that asks, as in :meth:`play`.
        :raises IllegalAction: if the move cannot be taken back.
        """
        if refused := self._why_no_undo(player):
            raise refusal(refused)
        return self.at(-1)

    def _why_no_undo(self, player: Sender) -> Reason | None:
        asks = player if player is ANY_PLAYER else to_player_or_none(player)
        move = self._last.move
        if self.is_over:
            return Reason.GAME_OVER
        if asks is None:
            return Reason.SPECTATOR
        is_theirs = move is not None and asks in (ANY_PLAYER, move.player)
        reveals = any(type(event) in (Drew, Rolled, HandShown) for event in self._last.events)
        return None if is_theirs and not reveals else Reason.CANNOT_UNDO

    def at(self, n: SupportsIndex) -> "Game":
        """Return the game after its first `n` moves, without an ending made with :meth:`end`.

        It is for review, and for take-backs that both players want: the same cards will come again.

        :param n: a negative number counts from the end, so ``at(-1)`` leaves out the last move.
        :raises ArgumentError: if the game has fewer moves.
        """
        length = self._last.length
        n = to_integer(n, "n", -length, length)
        return self._with(self._last.back_to(n if n >= 0 else length + n))

    def view(self, viewer: SupportsIndex | None) -> View:
        """Return all that a player may know of the state. None is a spectator.

        :raises ArgumentError: for a seat of a real table that is not :attr:`~GameLog.known`. So do
            :meth:`events` and :meth:`update`.
        """
        return view(self.state, self._to_viewer(viewer))

    def _to_viewer(self, viewer: SupportsIndex | None) -> int | None:
        seat, known = to_player_or_none(viewer), known_seats(self._opening)
        if seat is not None and known is not None and seat not in known:
            raise ArgumentError(
                f"this game cannot be shown as player {seat} saw it: it was played at a real "
                "table, and some cards that they saw were not written down; view it as a spectator"
            )
        return seat

    def events(
        self, viewer: SupportsIndex | None, *, since: SupportsIndex = 0
    ) -> tuple[Event, ...]:
        """Return the events of ``moves[since:]`` and of any ending, as a player may know them.

        To keep a client up to date, use :meth:`update`.

        :param viewer: whose events they are. None is a spectator.
        :param since: how many moves to leave out. They cost no time.
        :raises ArgumentError: unless `since` is from 0 to the number of moves.
        """
        told = self._last.back_to(to_integer(since, "since", 0, self._last.length))
        return self._last.story(self._to_viewer(viewer), told)

    def update(self, viewer: SupportsIndex | None, *, since: str | None = None) -> Update:
        """Return all that a client needs now, and nothing that its viewer may not know.

        :param viewer: 0, 1, or None for a spectator.
        :param since: the :attr:`~Update.cursor` of the last update that the client got, or any
            other text that it sent. If that is no point of this viewer's history of this game, as
            after an undo, the update tells the game from the start.
        :raises ArgumentError: for a bad viewer, or a `since` that is neither text nor None.

        >>> game = colunas.Game(colunas.new_game(first_player=0))
        >>> cursor = game.update(1).cursor
        >>> update = game.end(colunas.Result(1, "resignation")).update(1, since=cursor)
        >>> update.from_start, update.events
        (False, (Ended(winner=1, by='resignation'),))
        """
        seen = self.view(viewer)
        viewer, last = seen.viewer, self._last
        told = None if since is None else last.find(to_instance(since, str, "a cursor"), viewer)
        return _update(
            view=seen,
            choices=choices(seen),
            events=last.story(viewer, told),
            cursor=last.cursor(viewer),
            from_start=told is None,
            can_undo=self._why_no_undo(viewer) is None,
            about_to_win=seen.about_to_win,
        )

    def _with(self, last: Point, opening: GameLog | None = None) -> "Game":
        return object.__new__(Game)._fill(opening or self._opening, last)

    def _fill(self, opening: GameLog, last: Point) -> "Game":
        object.__setattr__(self, "_opening", opening)
        object.__setattr__(self, "_last", last)
        return self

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
        return self._last.length, self._opening, self.state

    def __repr__(self) -> str:
        moves = f"{self._last.length} move{'' if self._last.length == 1 else 's'}"
        return f"<Game: {moves}, turn {self.state.turn}, {self.result or 'open'}>"

    # Following the points would recurse once for each move, so a pickle holds the log instead.
    def __reduce__(self) -> tuple[Any, ...]:
        return Game.from_log, (self.log(),)

    def __copy__(self) -> "Game":
        return self

    def __deepcopy__(self, memo: object) -> "Game":
        return self
