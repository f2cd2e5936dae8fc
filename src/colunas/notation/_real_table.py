"""Finding a deal that fits the notes of a real table, by counting.

The game is played from an arbitrary deal, in which every card that nobody has named yet is a
stand-in. A deck is reshuffled only when it is empty, so each stand-in belongs to one pass through
the deck. The rules look only at named cards and at the sizes of hands and piles, so two stand-ins
of one pass can be exchanged without changing anything that has happened.

When the notes name a card in a hand, we exchange it with a stand-in of the same pass that this
player holds. Any one will do, so there is never a choice to take back, and each word takes
constant time. If the player holds none, no deal allows the word.
"""

from collections.abc import Iterable, Sequence
from typing import Any, Final

from attrs import define, evolve

from colunas._engine.rulebook.setting_up import new_game
from colunas._model.actions import Action, Trade
from colunas._model.cards import CARDS, Card, in_order
from colunas._model.log import Chance, GameLog, Move
from colunas._model.refusals import Reason, refusal
from colunas._model.state import GameState
from colunas.notation._headers import Heading
from colunas.notation._mistakes import Mistake, Refused, Spot
from colunas.notation._moves import Luck, Seen


@define(eq=False)
class Slot:
    """One card that was dealt or drawn. `card` is a stand-in until the notes name it."""

    card: Card
    player: int
    #: How many reshuffles came before it.
    deck_pass: int


class Unseen:
    """The stand-ins in the two hands. Every card in the deck is one too, of the current pass."""

    def __init__(self) -> None:
        self._deck_pass = 0
        self._slots: dict[Card, Slot] = {}

    def reshuffled(self) -> None:
        self._deck_pass += 1

    def drew(self, player: int, cards: Iterable[Card]) -> list[Slot]:
        slots = [Slot(card, player, self._deck_pass) for card in cards]
        self._slots.update({slot.card: slot for slot in slots})
        return slots

    def held_by(self, state: GameState, player: int, card: Card) -> GameState:
        """The state with this card in a player's hand, if some deal allows that."""
        own = self._slots.get(card)
        for slot in [own] if own and own.player == player else self._slots.values():
            if slot.player == player and (named := self.name(state, slot, card)):
                return named
        return state

    def name(self, state: GameState, slot: Slot, card: Card) -> GameState | None:
        """The state in which a slot holds this card for good, or None if no deal allows that."""
        other = self._slots.get(card)
        deck_pass = other.deck_pass if other else self._deck_pass if card in state.deck else None
        if deck_pass != slot.deck_pass:
            return None
        stand_in = slot.card
        if other is not None:
            other.card = stand_in
            self._slots[stand_in] = other
        del self._slots[stand_in if other is None else card]
        slot.card = card
        return state if stand_in is card else _exchanged(state, stand_in, card)


def _exchanged(state: GameState, one: Card, another: Card) -> GameState:
    def swap(cards: tuple[Card, ...]) -> list[Card]:
        return [another if card is one else one if card is another else card for card in cards]

    players = [
        evolve(side, hand=in_order(swap(side.hand)), shown=in_order(swap(side.shown)))
        for side in state.players
    ]
    return evolve(state, deck=swap(state.deck), players=players)


#: A real table's start has the first of these seeds if some cards were not written, and the second
#: if all were.
FILLED_IN: Final = "filled-in"
ALL_WRITTEN: Final = "real-table"


class SeededDealer:
    """The seed gives every card and die. Those that are written are only checked."""

    def __init__(self, heading: Heading, starter: int | None) -> None:
        self._heading, self._starter = heading, starter
        self.start = new_game(heading.seed, rules=heading.rules, first_player=starter)
        for player, hand in _hands(heading, self.start).items():
            for seen in hand:
                if seen.card not in (None, *self.start.players[player].hand):
                    raise Mistake("not_the_seeds", seen.spot)
        self._moves: list[Move] = []

    def prepare(self, state: GameState, _action: Action, _player: int) -> GameState:
        return state

    def chance(self, _luck: Luck) -> Chance | None:
        return None

    def rolled(self, die: int, luck: Luck, _spot: Spot) -> None:
        if luck.die not in (None, die):
            raise Mistake("not_the_seeds", luck.die_spot)

    def reshuffled(self) -> None:
        pass

    def drew(self, player: int, cards: Sequence[Card]) -> list[Slot]:
        return [Slot(card, player, 0) for card in cards]

    def needs_draws(self, _player: int) -> bool:
        return False

    def name(self, state: GameState, slots: list[Slot], written: list[Seen]) -> GameState:
        for slot, seen in zip(slots, written, strict=False):
            if seen.card not in (None, slot.card):
                raise Mistake("not_the_seeds", seen.spot)
        return state

    def keep(self, move: Move, _die: int | None, _slots: list[Slot]) -> None:
        self._moves.append(move)

    def log(self, **rest: Any) -> GameLog:
        rules, seed = self._heading.rules, self._heading.seed
        return GameLog(
            rules=rules, seed=seed, first_player=self._starter, moves=self._moves, **rest
        )


class RealDealer:
    """The notes give every die and some cards. The other cards are found by counting."""

    def __init__(self, heading: Heading, starter: int | None) -> None:
        self._unseen, self._is_filled_in = Unseen(), False
        self._kept: list[tuple[Move, int | None, list[Slot]]] = []
        state = new_game(ALL_WRITTEN, rules=heading.rules, first_player=starter)
        self._hands = _hands(heading, state)
        self._dealt = [self.drew(player, side.hand) for player, side in enumerate(state.players)]
        for player, slots in enumerate(self._dealt):
            state = self.name(state, slots, self._hands.get(player, []))
        self.start = state

    def prepare(self, state: GameState, action: Action, player: int) -> GameState:
        """Put the cards that an action names in the hands. If no deal can, the engine refuses."""
        if isinstance(action, Trade):
            state = self._unseen.held_by(state, player, action.give)
            return self._unseen.held_by(state, 1 - player, action.take)
        # A card that is played from the table or the discard pile is not a stand-in, and stays.
        card = getattr(action, "card", None)
        return state if card is None else self._unseen.held_by(state, player, card)

    def chance(self, luck: Luck) -> Chance | None:
        return None if luck.die is None else Chance(die=luck.die)

    def rolled(self, _die: int, luck: Luck, spot: Spot) -> None:
        if luck.die is None:
            raise Mistake("no_die", spot)

    def reshuffled(self) -> None:
        self._unseen.reshuffled()

    def drew(self, player: int, cards: Sequence[Card]) -> list[Slot]:
        return self._unseen.drew(player, cards)

    def needs_draws(self, player: int) -> bool:
        return player in self._hands

    def name(self, state: GameState, slots: list[Slot], written: list[Seen]) -> GameState:
        self._is_filled_in |= sum(seen.card is not None for seen in written) < len(slots)
        for slot, seen in zip(slots, written, strict=False):
            if seen.card is not None:
                named = self._unseen.name(state, slot, seen.card)
                if named is None:
                    raise Refused(refusal(Reason.DRAW_NOT_IN_DECK, card=seen.card), seen.spot)
                state = named
        return state

    def keep(self, move: Move, die: int | None, slots: list[Slot]) -> None:
        self._kept.append((move, die, slots))

    def log(self, **rest: Any) -> GameLog:
        moves, deck = [], []
        for move, die, slots in self._kept:
            draws = [slot.card for slot in slots] or None
            moves.append(evolve(move, chance=Chance(die, draws)) if die or draws else move)
            deck += [slot.card for slot in slots if not slot.deck_pass]
        hands = [in_order(slot.card for slot in slots) for slots in self._dealt]
        deck += in_order(set(CARDS).difference(deck, *hands))
        start = evolve(
            self.start,
            rng=evolve(self.start.rng, seed=FILLED_IN if self._is_filled_in else ALL_WRITTEN),
            deck=deck,
            players=[evolve(side, hand=hands[n]) for n, side in enumerate(self.start.players)],
        )
        return GameLog(start=start, moves=moves, **rest)


def _hands(heading: Heading, dealt: GameState) -> dict[int, list[Seen]]:
    """The hands that are written, each of the right size and with no card twice."""
    named: set[Card | None] = set()
    for player, (hand, spot) in heading.hands.items():
        if len(hand) != (size := dealt.players[player].hand_size):
            raise Mistake("hand", spot, size=size)
        for seen in hand:
            if seen.card is not None and seen.card in named:
                raise Mistake("dealt_twice", seen.spot)
            named.add(seen.card)
    return {player: hand for player, (hand, _) in heading.hands.items()}
