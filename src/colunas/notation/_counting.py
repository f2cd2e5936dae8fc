"""Finding a deal that fits the notes of a real table, by counting.

The game is played from an arbitrary deal, in which every card that nobody has named yet is a
stand-in. A deck is reshuffled only when it is empty, so each stand-in belongs to one pass through
the deck. The rules look only at named cards and at the sizes of hands and piles, so two stand-ins
of one pass can be exchanged without changing anything that has happened.

When the notes name a card in a hand, we exchange it with a stand-in of the same pass that this
player holds. Any one will do, so there is never a choice to take back, and each word takes
constant time. If the player holds none, no deal allows the word.
"""

from collections.abc import Iterable

from attrs import define, evolve

from colunas._model.cards import Card, in_order
from colunas._model.state import GameState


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
