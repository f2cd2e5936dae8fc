"""Reading the lines of the turns, and playing them with the ``allow`` and ``end`` they imply."""

import re
from collections import deque
from collections.abc import Callable, Mapping
from typing import Any, Final

from attrs import Factory, define, evolve

from colunas._engine.reducer import apply, step, why_illegal
from colunas._engine.rulebook.responses import to_answer
from colunas._model import events
from colunas._model.actions import Action, Allow, Cancel, EndTurn, Place
from colunas._model.cards import CARDS
from colunas._model.coerce import MAX_MOVES
from colunas._model.errors import ArgumentError
from colunas._model.events import Step
from colunas._model.log import Chance, Move
from colunas._model.phases import Main, Responding, Result
from colunas._model.refusals import IllegalAction, Reason, refusal
from colunas._model.state import GameState
from colunas.notation._lines import BLANK, INVISIBLE, Line, fold
from colunas.notation._mistakes import Mistake, Refused, Spot
from colunas.notation._moves import CHANCE, Luck, Speller
from colunas.notation._real_table import RealDealer, SeededDealer, Slot

#: The number that begins a turn's line. A date such as 25.12.2026 is not one.
TURN_NUMBER: Final = re.compile(rf"([0-9]{{1,9}}){BLANK}*+[.)](?![0-9]++\.)")

# A draw needs no space before it, but "+0" is a part of its move. No word is anywhere near 40
# characters long, so a longer one is cut there, and refused at once.
_WORD: Final = re.compile(rf"[(),;]|.[^\s(){{+,;{INVISIBLE}]{{0,40}}(?:\+0(?!\w))?")


@define
class Noted:
    """A move as it is written."""

    action: Action
    spot: Spot
    in_brackets: bool = False
    luck: Luck = Factory(Luck)
    meta: Mapping[str, Any] | None = None


@define
class Turn:
    number: int
    spot: Spot
    #: Whom the line names, if anyone.
    player: int | None
    opening: Luck = Factory(Luck)
    moves: list[Noted] = Factory(list)


def read_turns(lines: list[Line], speller: Speller, seat: Callable[[str, Spot], int]) -> list[Turn]:
    """`seat` gives the player who has a name."""
    turns: list[Turn] = []
    written = 0
    for number, line in enumerate(lines, 1):
        turns.append(_read_head(line, number, seat))
        _read_words(line, turns[-1], speller, MAX_MOVES - written)
        written += len(turns[-1].moves)
    return turns


def too_many_moves(spot: Spot) -> Mistake:
    return Mistake("too_many_moves", spot, limit=MAX_MOVES)


def _read_head(line: Line, number: int, seat: Callable[[str, Spot], int]) -> Turn:
    head = TURN_NUMBER.match(line.text, line.at)
    assert head is not None
    if int(head[1]) != number:
        raise Mistake("turn_number", line.spot(head[0]), expected=number)
    spot = line.spot(head[0], number)
    line.move_to(head.end())
    after_number, name_spot = line.at, line.spot(turn=number)
    name, _ = line.take_text(":{")
    if line.take(":"):
        return Turn(number, spot, seat(name, name_spot))
    if number == 1:
        raise Mistake("starter", spot)
    line.at = after_number
    return Turn(number, spot, None)


def _read_words(line: Line, turn: Turn, speller: Speller, room: int) -> None:
    moves = turn.moves
    bracket: Spot | None = None
    while not line.is_done():
        if line.text[line.at] == "{":
            _read_meta(line, turn)
            continue
        found = _WORD.match(line.text, line.at)
        assert found is not None
        spot, word = line.spot(found[0], turn.number), fold(found[0])
        line.move_to(found.end())
        if word == "(" and bracket is None:
            bracket, before = spot, len(moves)
        elif word == ")" and bracket is not None and len(moves) > before:
            bracket = None
        elif word in ("(", ")"):
            raise Mistake("bracket", spot)
        elif word == "+0" and moves and isinstance(moves[-1].action, Place):
            moves[-1].action = evolve(moves[-1].action, draw=False)
        elif word[:1] == "+" or (word[:1] == "d" and word[1:].isdigit()):
            _read_chance(word, spot, moves[-1].luck if moves else turn.opening, speller)
        elif word not in ("", ",", ";"):
            moves.append(Noted(speller.move(spot), spot, bracket is not None))
            if len(moves) > room:
                raise too_many_moves(spot)
    if bracket is not None:
        raise Mistake("bracket", bracket)


def _read_chance(word: str, spot: Spot, luck: Luck, speller: Speller) -> None:
    if word[0] == "+" and len(luck.draws) < len(CARDS):
        luck.draws.append(speller.card(word[1:], spot))
    elif word[0] == "d" and luck.die is None and CHANCE.fullmatch(word):
        luck.die, luck.die_spot = int(word[1]), spot
    else:
        raise Mistake("chance", spot)


def _read_meta(line: Line, turn: Turn) -> None:
    spot = line.spot(turn=turn.number)
    if not turn.moves or turn.moves[-1].meta is not None:
        raise Mistake("stray_meta", spot)
    try:
        turn.moves[-1].meta = Move(turn.moves[-1].action, meta=line.take_object()).meta
    except ArgumentError as error:
        raise Mistake("json", spot, cause=error) from None
    except Mistake as mistake:
        raise mistake.at(spot) from None


class Playing:
    """One game being played from its notes. It stops with `Refused` or `Mistake`."""

    def __init__(self, dealer: SeededDealer | RealDealer, turns: list[Turn]) -> None:
        self._dealer, self._turns = dealer, turns
        self.state = dealer.start
        #: How many moves have been played.
        self.count = 0
        #: The action that was tried last, and by whom.
        self.action: Action | None = None
        self.player = self.state.active
        #: The move that was written last. A fault in the chance of an implied ``allow`` is reported
        #: there.
        self._last = Spot(1)

    def play(self, result: Result | None) -> None:
        for turn in self._turns:
            if turn.number == 1:
                self._open_turn(self.state, turn, [])
            while self.state.turn < turn.number:
                self._imply_one(turn.spot)
            self._last = turn.spot
            owner, rest = self.state.active, deque(turn.moves)
            while rest:
                self._play_noted(rest.popleft(), rest, turn.number, owner)
        if result is not None and result.by == "columns":
            self._reach_the_win()

    def _imply_one(self, later: Spot) -> None:
        if isinstance(self.state.phase, Responding):
            self._imply_allow(Luck())
        elif ending := why_illegal(self.state, EndTurn(), player=self.state.active):
            self.action, self.player = EndTurn(), self.state.active
            raise Refused(ending, later, None if self.state.is_over else "unfinished")
        else:
            self._play(Noted(EndTurn(), later), self.state.active)

    def _imply_allow(self, luck: Luck) -> None:
        assert self.state.to_act is not None
        self._play(Noted(Allow(), self._last, luck=luck), self.state.to_act)

    def _reach_the_win(self) -> None:
        """Finish the last turn that is written. A later turn would need its own line."""
        if isinstance(self.state.phase, Responding):
            self._imply_allow(Luck())
        is_open = isinstance(self.state.phase, Main) and self.state.turn == len(self._turns)
        if is_open and apply(self.state, EndTurn()).is_over:
            self._imply_one(self._last)

    def _play_noted(self, noted: Noted, rest: deque[Noted], turn: int, owner: int) -> None:
        if isinstance(self.state.phase, Responding) and not _responds(noted, self.state.phase):
            self._imply_allow(Luck())
        self._last = noted.spot
        if self.state.turn > turn:
            # The die has ended the turn already, but "end" may always be written.
            if _is_bare(noted, EndTurn) and not noted.luck and self.action != EndTurn():
                self.action = noted.action
                return
            if not self.state.is_over:
                self.action, self.player = noted.action, owner
                raise Refused(_not_your_move(self.state), noted.spot, "after_the_turn")
        player = 1 - owner if noted.in_brackets else owner
        if noted.action == Allow() and isinstance(self.state.phase, Responding):
            # Only one player can allow, so this word needs no brackets.
            player = player if self.state.to_act == owner else 1 - owner
        self._play(noted, player, rest)

    def _play(self, noted: Noted, player: int, rest: deque[Noted] | None = None) -> None:
        if self.count == MAX_MOVES:
            raise too_many_moves(noted.spot)
        self.action, self.player = noted.action, player
        before = self._dealer.prepare(self.state, noted.action, player)
        made, luck = self._step(before, noted, None), noted.luck
        # A player with an empty hand is not asked, but "allow" may always be written.
        if rest and _is_bare(rest[0], Allow) and not luck and _allows_unasked(noted, made):
            luck = rest.popleft().luck
        if isinstance(made.state.phase, Responding):
            self._keep(noted, made, Luck())
            if luck:
                self._imply_allow(luck)
        else:
            chance = self._dealer.chance(luck)
            self._keep(noted, made if chance is None else self._step(before, noted, chance), luck)

    def _step(self, state: GameState, noted: Noted, chance: Chance | None) -> Step:
        try:
            return step(state, noted.action, player=self.player, chance=chance)
        except IllegalAction as refused:
            advice = "whose_move" if refused.reason == Reason.NOT_YOUR_MOVE else None
            raise Refused(refused.with_traceback(None), noted.spot, advice) from None

    def _keep(self, noted: Noted, made: Step, luck: Luck) -> None:
        """Compare what a step drew and rolled with the notes, and add its move to the log."""
        die, state = None, made.state
        by_move: list[Slot] = []
        by_turn: list[Slot] = []
        slots = by_move
        for event in made.events:
            if isinstance(event, events.Rolled):
                die = event.die
                self._dealer.rolled(die, luck, noted.spot)
            elif isinstance(event, events.TurnBegan):
                slots = by_turn
            elif isinstance(event, events.Reshuffled):
                self._dealer.reshuffled()
            elif isinstance(event, events.Drew):
                slots += self._dealer.drew(event.player, event.cards or ())
        state = self._match(state, by_move, luck, noted.spot, has_rolled=die is not None)
        if slots is by_turn and state.turn <= len(self._turns):
            state = self._open_turn(state, self._turns[state.turn - 1], by_turn)
        else:
            # If a turn began, the notes have no line for it, so nothing names its draw.
            state = self._match(state, by_turn, Luck(), noted.spot, advice="last_draw")
        move = Move(noted.action, player=self.player, meta=noted.meta)
        self._dealer.keep(move, die, by_move + by_turn)
        self.state, self.count = state, self.count + 1

    def _open_turn(self, state: GameState, turn: Turn, slots: list[Slot]) -> GameState:
        if turn.player is not None and turn.player != state.active:
            self.action, self.player = None, turn.player
            raise Refused(_not_your_move(state), turn.spot, "whose_turn")
        return self._match(state, slots, turn.opening, turn.spot)

    def _match(
        self,
        state: GameState,
        slots: list[Slot],
        luck: Luck,
        spot: Spot,
        has_rolled: bool = False,
        advice: str = "draws",
    ) -> GameState:
        """The state in which the cards that were drawn are those that the notes name."""
        if luck.die is not None and not has_rolled:
            raise Refused(refusal(Reason.DIE_NOT_ROLLED, die=luck.die), spot)
        named, drawn = len(luck.draws), len(slots)
        if named == drawn or (named < drawn and not self._dealer.needs_draws(slots[0].player)):
            return self._dealer.name(state, slots, luck.draws)
        spot = evolve(spot, word=" ".join([spot.word, *[seen.spot.word for seen in luck.draws]]))
        if named < drawn:
            raise Refused(refusal(Reason.TOO_FEW_DRAWS, named=named), spot, advice)
        raise Refused(refusal(Reason.TOO_MANY_DRAWS, named=named, drawn=drawn), spot, advice)


def _not_your_move(state: GameState) -> IllegalAction:
    return refusal(Reason.NOT_YOUR_MOVE, to_act=state.active)


def _responds(noted: Noted, phase: Responding) -> bool:
    """Whether a word is meant for the play that waits, rather than coming after it."""
    if isinstance(noted.action, Cancel):
        return noted.in_brackets or noted.action.target is to_answer(phase)[0]
    return isinstance(noted.action, Allow)


def _is_bare(noted: Noted, kind: type[Action]) -> bool:
    return isinstance(noted.action, kind) and noted.meta is None


def _allows_unasked(noted: Noted, made: Step) -> bool:
    has_allowed = any(isinstance(event, events.Allowed) for event in made.events)
    return has_allowed and not isinstance(noted.action, Allow)
