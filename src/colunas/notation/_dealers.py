"""Where a written game's chance comes from: its seed, or a real deck and die.

Both dealers compare what the engine drew with what the notes say, and build the log at the end.
"""

from collections.abc import Sequence
from typing import Any, Final

from attrs import evolve

from colunas._engine.rulebook.setting_up import new_game
from colunas._model.actions import Action, Trade
from colunas._model.cards import CARDS, Card, in_order
from colunas._model.log import Chance, GameLog, Move
from colunas._model.refusals import IllegalAction, Reason, refusal
from colunas._model.state import GameState
from colunas.notation._counting import Slot, Unseen
from colunas.notation._headers import Heading
from colunas.notation._mistakes import Mistake, Spot
from colunas.notation._turns import Luck, Seen

#: A real table's start has the first of these seeds if some cards were not written, and the second
#: if all were.
FILLED_IN: Final = "filled-in"
ALL_WRITTEN: Final = "real-table"


class Refused(Exception):
    """A refusal, the word that it is about, and the key of a message that tells how to mend it."""

    def __init__(self, refusal: IllegalAction, spot: Spot, advice: str | None = None) -> None:
        self.refusal, self.spot, self.advice = refusal, spot, advice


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
