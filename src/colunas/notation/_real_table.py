"""Finding a deal that fits the notes of a real table, by counting.

The game is played from an arbitrary deal, in which every card that nobody has named yet is a
stand-in. A deck is reshuffled only when it is empty, so each stand-in belongs to one pass through
the deck. The rules look only at named cards and at the sizes of hands and piles, so two stand-ins
of one pass can be exchanged without changing anything that has happened.

When the notes name a card in a hand, we exchange it with a stand-in of the same pass that this
player holds. Any one will do, so there is never a choice to take back, and each word takes
constant time. If the player holds none, no deal allows the word.

A game with a seed has no stand-ins, so there the cards that are written are only checked.
"""

from collections.abc import Iterable
from typing import Any

from attrs import define, evolve

from colunas._engine.real_table import with_draws_on_top
from colunas._engine.rulebook.setting_up import new_game
from colunas._model.actions import Action, Trade
from colunas._model.cards import CARDS, Card, in_order
from colunas._model.log import ALL_WRITTEN, FILLED_IN, Chance, GameLog, Move
from colunas._model.refusals import Reason, refusal
from colunas._model.state import GameState
from colunas.notation._headers import Heading
from colunas.notation._mistakes import Mistake, Refused, Spot
from colunas.notation._moves import Seen


@define(eq=False)
class Slot:
    """One card that was dealt or drawn. `card` is a stand-in until the notes name it."""

    card: Card
    player: int
    #: How many reshuffles came before it.
    deck_pass: int


class Dealer:
    """Gives the players the cards that the notes name, and builds the log at the end."""

    def __init__(self, heading: Heading, starter: int | None) -> None:
        self.heading, self._starter, self.is_seeded = heading, starter, heading.seed is not None
        self.deck_pass = 0
        #: Each move so far, with its die and the cards that it drew.
        self.played: list[tuple[Move, int | None, list[Slot]]] = []
        #: The remarks of the turns, each after the index of its move.
        self.remarks: list[tuple[int, str]] = []
        #: The stand-ins in the two hands. Every card in the deck is one too, of the current pass.
        self._unseen: dict[Card, Slot] = {}
        state = new_game(heading.seed or ALL_WRITTEN, rules=heading.rules, first_player=starter)
        self._dealt = [self.drew(player, side.hand) for player, side in enumerate(state.players)]
        for player, (hand, spot) in heading.hands.items():
            state = self._hold(state, player, hand, spot)
        #: The players who saw a card that is not written.
        self._missed = {slot.player for slot in self._unseen.values()}
        self.start = state

    def drew(self, player: int, cards: Iterable[Card]) -> list[Slot]:
        slots = [Slot(card, player, self.deck_pass) for card in cards]
        if not self.is_seeded:
            self._unseen.update({slot.card: slot for slot in slots})
        return slots

    def needs_draws(self, player: int) -> bool:
        return not self.is_seeded and player in self.heading.hands

    def prepare(self, state: GameState, action: Action, player: int) -> GameState:
        """Put the cards that an action names in the hands. If no deal can, the engine refuses."""
        if isinstance(action, Trade):
            return self._held_by(self._held_by(state, player, action.give), 1 - player, action.take)
        # A card that is played from the table or the discard pile is not a stand-in, and stays.
        card = getattr(action, "card", None)
        return state if card is None else self._held_by(state, player, card)

    def name_draws(self, state: GameState, slots: list[Slot], written: list[Seen]) -> GameState:
        """The state in which the first cards that were drawn are the written ones."""
        for slot, (card, spot) in zip(slots, written, strict=False):
            if card and self.is_seeded and card is not slot.card:
                raise Mistake("not_the_seeds", spot)
            if card and not self.is_seeded:
                if not (named := self._name(state, slot, card)):
                    raise Refused(refusal(Reason.DRAW_NOT_IN_DECK, card=card), spot)
                state = named
        self._missed.update(slot.player for slot in slots if slot.card in self._unseen)
        return state

    def show(self, state: GameState, player: int, hand: list[Seen] | None, spot: Spot) -> GameState:
        """The state in which the hand that a player showed is the written one, if one is."""
        if hand is not None:
            state = self._hold(state, player, hand, spot, is_dealt=False)
        if any(slot.player == player for slot in self._unseen.values()):
            self._missed.add(1 - player)
        return state

    def _hold(
        self, state: GameState, player: int, hand: list[Seen], at: Spot, is_dealt: bool = True
    ) -> GameState:
        """The state in which a player holds this hand, in whatever order it is written."""
        if len(hand) != (size := state.players[player].hand_size):
            raise Mistake("hand", at, size=size)
        spots: dict[Card, Spot] = {}
        for card, spot in hand:
            if card and spots.setdefault(card, spot) is not spot:
                raise Mistake("dealt_twice", spot)
        for card in in_order(spots):
            if card not in (state := self._held_by(state, player, card)).players[player].hand:
                if self.is_seeded or is_dealt:
                    raise Mistake("not_the_seeds" if self.is_seeded else "dealt_twice", spots[card])
                raise Refused(refusal(Reason.NOT_IN_OPPONENT_HAND, card=card), spots[card])
        return state

    def _held_by(self, state: GameState, player: int, card: Card) -> GameState:
        """The state with this card in a player's hand, if some deal allows that."""
        own = self._unseen.get(card)
        for slot in [own] if own and own.player == player else self._unseen.values():
            if slot.player == player and (named := self._name(state, slot, card)):
                return named
        return state

    def _name(self, state: GameState, slot: Slot, card: Card) -> GameState | None:
        """The state in which a slot holds this card for good, or None if no deal allows that."""
        other = self._unseen.get(card)
        deck_pass = other.deck_pass if other else self.deck_pass if card in state.deck else None
        if deck_pass != slot.deck_pass:
            return None
        stand_in = slot.card
        if other is not None:
            other.card = stand_in
            self._unseen[stand_in] = other
        del self._unseen[stand_in if other is None else card]
        slot.card = card
        return state if stand_in is card else _exchanged(state, stand_in, card)

    def log(self, **rest: Any) -> GameLog:
        moves = [move for move, _, _ in self.played]
        for index, remark in self.remarks if moves else ():
            # A last line without a move has not ended its turn, so its remark goes one move back.
            index = min(index, len(moves) - 1)
            meta = dict(moves[index].meta or {})
            meta["comment"] = f"{meta['comment']} / {remark}" if "comment" in meta else remark
            moves[index] = evolve(moves[index], meta=meta)
        if self.is_seeded:
            rules, seed = self.start.rules, self.heading.seed
            return GameLog(rules=rules, seed=seed, first_player=self._starter, moves=moves, **rest)
        for index, (_, die, slots) in enumerate(self.played):
            if die or slots:
                chance = Chance(die, [slot.card for slot in slots] or None)
                moves[index] = evolve(moves[index], chance=chance)
        hands = [in_order(slot.card for slot in slots) for slots in self._dealt]
        start = evolve(
            self.start,
            rng=evolve(self.start.rng, seed=FILLED_IN if self._missed else ALL_WRITTEN),
            deck=in_order(set(CARDS).difference(*hands)),
            players=[evolve(side, hand=hands[n]) for n, side in enumerate(self.start.players)],
        )
        known = [seat for seat in (0, 1) if seat not in self._missed]
        return GameLog(start=with_draws_on_top(start, moves), moves=moves, known=known, **rest)


def _exchanged(state: GameState, one: Card, another: Card) -> GameState:
    def swap(cards: tuple[Card, ...]) -> list[Card]:
        return [another if card is one else one if card is another else card for card in cards]

    players = [
        evolve(side, hand=in_order(swap(side.hand)), shown=in_order(swap(side.shown)))
        for side in state.players
    ]
    return evolve(state, deck=swap(state.deck), players=players)
