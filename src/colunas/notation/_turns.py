"""Reading the lines of the turns, and playing them with the ``allow`` and ``end`` they imply."""

import re
from collections import deque
from collections.abc import Mapping
from typing import Any, Final

from attrs import Factory, define, evolve

from colunas._engine.reducer import apply, step, why_illegal
from colunas._model import events
from colunas._model.actions import Action, Allow, Cancel, EndTurn, Place
from colunas._model.cards import CARDS
from colunas._model.coerce import MAX_MOVES
from colunas._model.events import Step
from colunas._model.log import Chance, Move
from colunas._model.phases import Responding
from colunas._model.refusals import IllegalAction, Reason, refusal
from colunas._model.state import GameState
from colunas.notation._headers import PASSES, Heading
from colunas.notation._lines import BLANK, DASHES, INVISIBLE, TURN_NUMBER, Line, fold, tidy
from colunas.notation._mistakes import Mistake, Refused, Spot
from colunas.notation._moves import LONGEST_HAND, Seen, Speller
from colunas.notation._real_table import Dealer, Slot

# A word is a shown hand, a sign, or what stands up to a blank that is not next to ">" or "=". A
# draw needs no blank before it, but "+0" is a part of its move. No word is anywhere near 40
# characters long, so a longer one is cut there, and refused at once.
_WORD: Final = re.compile(
    rf"""\[ [^]]{{0,{LONGEST_HAND}}}+ \] | [(),;]
    | . (?: {BLANK}*+[-{DASHES}]{{0,2}}[>→=]{BLANK}*+ | [^\s()\[{{+,;{INVISIBLE}] ){{0,40}}+
    (?:\+0(?!\w))?""",
    re.VERBOSE,
)
_DECORATION: Final = re.compile(r"\s|-+(?=>)|\.+$")


@define
class _Luck:
    """The chance that is written after a move, or at the start of a turn."""

    die: int | None = None
    die_spot: Spot = Factory(Spot)
    draws: list[Seen] = Factory(list)
    #: The opponent's hand as a trade showed it, and where it is written.
    shown: list[Seen] | None = None
    shown_spot: Spot = Factory(Spot)

    def __bool__(self) -> bool:
        return bool(self.die or self.draws or self.shown)


@define
class _Noted:
    """A move as it is written."""

    action: Action
    spot: Spot
    in_brackets: bool = False
    luck: _Luck = Factory(_Luck)
    meta: Mapping[str, Any] | None = None


@define
class Turn:
    spot: Spot
    #: Whom the line names, if anyone.
    player: int | None
    opening: _Luck = Factory(_Luck)
    moves: list[_Noted] = Factory(list)
    remark: str = ""


def read_turns(lines: list[Line], speller: Speller, heading: Heading) -> list[Turn]:
    turns, room = [], MAX_MOVES
    for number, line in enumerate(lines, 1):
        turns.append(_read_head(line, number, heading))
        _read_words(line, turns[-1], speller, room)
        room -= len(turns[-1].moves)
    return turns


def _read_head(line: Line, number: int, heading: Heading) -> Turn:
    head, spot = line.take_match(TURN_NUMBER)
    if int(head["number"]) != number:
        raise Mistake("turn_number", spot, expected=number)
    line.turn, spot = number, evolve(spot, turn=number)
    after_number = line.at
    name = line.take_text(":{")
    if line.take(":"):
        return Turn(spot, heading.seat(name))
    if number == 1:
        raise Mistake("first_turn", spot)
    line.at = after_number
    return Turn(spot, None)


def _read_words(line: Line, turn: Turn, speller: Speller, room: int) -> None:
    moves = turn.moves
    bracket: Spot | None = None
    while not line.is_done():
        if line.text[line.at] == "{":
            if not moves or moves[-1].meta is not None:
                raise Mistake("stray_json", line.spot())
            moves[-1].meta = line.take_object(lambda meta: Move(Allow(), meta=meta))
            continue
        _, spot = line.take_match(_WORD)
        word = _DECORATION.sub("", fold(spot.word))
        luck = moves[-1].luck if moves else turn.opening
        if word == "(" and bracket is None:
            bracket, before = spot, len(moves)
        elif word == ")" and bracket is not None and len(moves) > before:
            bracket = None
        elif word in ("(", ")"):
            raise Mistake("bracket", spot)
        elif word == "+0" and moves and isinstance(moves[-1].action, Place):
            moves[-1].action = evolve(moves[-1].action, draw=False)
        elif word[:1] == "+" and len(luck.draws) < len(CARDS):
            luck.draws.append(speller.card(word[1:], spot))
        elif re.fullmatch("d[1-6]", word) and not luck.die:
            luck.die, luck.die_spot = int(word[1]), spot
        elif re.fullmatch(r"\[.+\]", word) and moves and not luck.shown:
            luck.shown, luck.shown_spot = speller.hand(spot), spot
        elif re.fullmatch(r"[+\[].*|d\d+", word):
            raise Mistake("chance", spot)
        elif word not in ("", ",", ";"):
            if word in PASSES:
                word = "end" if bracket is None else "allow"
            moves.append(_Noted(speller.move(word, spot), spot, bracket is not None))
            if len(moves) > room:
                raise Mistake("too_large", spot)
    if bracket is not None:
        raise Mistake("bracket", bracket)
    turn.remark = tidy(line.text[line.at + 1 :])


class Playing:
    """One game being played from its notes. It stops with `Refused` or `Mistake`."""

    def __init__(self, dealer: Dealer, turns: list[Turn]) -> None:
        self._dealer, self._turns = dealer, turns
        self.state = dealer.start
        #: The action that was tried last, and by whom.
        self.action: Action | None = None
        self.player = self.state.active
        #: The move that was written last. A fault in the chance of an implied ``allow`` is reported
        #: there.
        self._last = Spot()
        #: The index of that move, or of the next one while a turn has none.
        self._index = 0

    def play(self) -> None:
        for number, turn in enumerate(self._turns, 1):
            if number == 1:
                self._open_turn(self.state, turn, [])
            while self.state.turn < number:
                self._settle()
                if self.state.turn < number:
                    self._imply_end(turn.spot)
            self._last, self._index = turn.spot, len(self._dealer.played)
            owner, rest = self.state.active, deque(turn.moves)
            while rest:
                self._play_noted(rest.popleft(), rest, number, owner)
            if turn.remark:
                self._dealer.remarks.append((self._index, turn.remark))
        # A claimed win finishes the last turn that is written. A later one would need its line.
        if (result := self._dealer.heading.result) and result.by == "columns":
            self._settle()
            can_end = self.state.turn == len(self._turns) and not why_illegal(self.state, EndTurn())
            if can_end and apply(self.state, EndTurn()).is_over:
                self._imply_end(self._last)

    def _settle(self, luck: _Luck | None = None) -> None:
        """Let the card stand that waits for an answer, if one does."""
        if isinstance(phase := self.state.phase, Responding):
            noted = _Noted(Allow(), self._last, luck=luck or _Luck())
            self._play(noted, phase.actor(self.state.active))

    def _imply_end(self, later: Spot) -> None:
        if refused := why_illegal(self.state, EndTurn(), player=self.state.active):
            self.action, self.player = EndTurn(), self.state.active
            raise Refused(refused, later, None if self.state.is_over else "unfinished")
        self._play(_Noted(EndTurn(), later), self.state.active)

    def _play_noted(self, noted: _Noted, rest: deque[_Noted], turn: int, owner: int) -> None:
        if not _responds(noted, self.state):
            self._settle()
        self._last, state = noted.spot, self.state
        if state.turn > turn:
            # The die has ended the turn already, but "end" may always be written.
            if _is_bare(noted, EndTurn) and not noted.luck and self.action != EndTurn():
                self.action = noted.action
                return
            if not state.is_over:
                self.action, self.player = noted.action, owner
                raise Refused(_not_your_move(state), noted.spot, "whose_turn")
        player, self._index = owner, len(self._dealer.played)
        if noted.action == Allow() and isinstance(state.phase, Responding):
            player = state.phase.actor(owner)  # only one player can allow, so brackets are optional
        self._play(noted, 1 - owner if noted.in_brackets else player, rest)

    def _play(self, noted: _Noted, player: int, rest: deque[_Noted] | None = None) -> None:
        if len(self._dealer.played) == MAX_MOVES:
            raise Mistake("too_large", noted.spot)
        self.action, self.player = noted.action, player
        before = self._dealer.prepare(self.state, noted.action, player)
        made, luck = self._step(before, noted, None), noted.luck
        # A player with an empty hand is not asked, but "allow" may always be written.
        is_unasked = noted.action != Allow() and events.Allowed in map(type, made.events)
        if rest and _is_bare(rest[0], Allow) and not luck and is_unasked:
            luck = rest.popleft().luck
        if isinstance(made.state.phase, Responding):
            self._keep(noted, made, _Luck())
            if luck:
                self._settle(luck)
        elif luck.die and not self._dealer.is_seeded:
            self._keep(noted, self._step(before, noted, Chance(die=luck.die)), luck)
        else:
            self._keep(noted, made, luck)

    def _step(self, state: GameState, noted: _Noted, chance: Chance | None) -> Step:
        try:
            return step(state, noted.action, player=self.player, chance=chance)
        except IllegalAction as refused:
            advice = "whose_move" if refused.reason == Reason.NOT_YOUR_MOVE else None
            raise Refused(refused.with_traceback(None), noted.spot, advice) from None

    def _keep(self, noted: _Noted, made: Step, luck: _Luck) -> None:
        """Compare what a step drew and rolled with the notes, and add its move to the log."""
        die, shown, state = None, None, made.state
        #: What the move drew, and then what the next turn drew, if one began.
        draws: list[list[Slot]] = [[]]
        for event in made.events:
            if isinstance(event, events.Rolled):
                die = event.die
            elif isinstance(event, events.HandShown):
                shown = event.player
            elif isinstance(event, events.TurnBegan):
                draws.append([])
            elif isinstance(event, events.Reshuffled):
                self._dealer.deck_pass += 1
            elif isinstance(event, events.Drew):
                draws[-1] += self._dealer.drew(event.player, event.cards or ())
        if die and not (luck.die or self._dealer.is_seeded):
            raise Mistake("no_die", noted.spot)
        if die and luck.die not in (None, die):
            raise Mistake("not_the_seeds", luck.die_spot)
        if shown is not None:
            state = self._dealer.show(state, shown, luck.shown, luck.shown_spot)
        elif luck.shown is not None:
            raise Mistake("chance", luck.shown_spot)
        state = self._match(state, draws[0], evolve(luck, die=None) if die else luck, noted.spot)
        if draws[1:] and state.turn <= len(self._turns):
            state = self._open_turn(state, self._turns[state.turn - 1], draws[1])
        elif draws[1:]:  # the notes have no line for that turn, so nothing names its draw
            state = self._match(state, draws[1], _Luck(), noted.spot)
        move = Move(noted.action, player=self.player, meta=noted.meta)
        self._dealer.played.append((move, die, [slot for slots in draws for slot in slots]))
        self.state = state

    def _open_turn(self, state: GameState, turn: Turn, slots: list[Slot]) -> GameState:
        if turn.player not in (None, state.active):
            self.action, self.player = None, 1 - state.active
            raise Refused(_not_your_move(state), turn.spot, "whose_turn")
        return self._match(state, slots, turn.opening, turn.spot)

    def _match(self, state: GameState, slots: list[Slot], luck: _Luck, spot: Spot) -> GameState:
        """The state in which the cards that were drawn are those that the notes name."""
        if luck.die:
            raise Refused(refusal(Reason.DIE_NOT_ROLLED, die=luck.die), spot)
        named, drawn = len(luck.draws), len(slots)
        if named == drawn or (named < drawn and not self._dealer.needs_draws(slots[0].player)):
            return self._dealer.name_draws(state, slots, luck.draws)
        spot = evolve(spot, word=" ".join([spot.word, *[at.word for _, at in luck.draws]]))
        if named < drawn:
            raise Refused(refusal(Reason.TOO_FEW_DRAWS, named=named), spot, "draws")
        raise Refused(refusal(Reason.TOO_MANY_DRAWS, named=named, drawn=drawn), spot, "draws")


def _not_your_move(state: GameState) -> IllegalAction:
    return refusal(Reason.NOT_YOUR_MOVE, to_act=state.active)


def _responds(noted: _Noted, state: GameState) -> bool:
    """Whether a word is meant for a play that waits, rather than coming after it."""
    if isinstance(noted.action, Cancel):
        return noted.in_brackets or noted.action.target in state.phase.held[-1:]
    return isinstance(noted.action, Allow)


def _is_bare(noted: _Noted, kind: type[Action]) -> bool:
    return isinstance(noted.action, kind) and noted.meta is None
