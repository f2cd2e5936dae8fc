"""The reducer's scratch copy of a state, and the primitives that change it.

A table lives for one call of the reducer. It reports events only if it was given a list.
"""

from functools import cache
from typing import Final

from colunas._engine.chance import advanced, number, shuffled
from colunas._engine.predicates import locate
from colunas._model import events
from colunas._model.cards import Card, in_order
from colunas._model.chance import Chance
from colunas._model.columns import Column, PlacedCard, assemble_column
from colunas._model.lanes import compare, leads_two
from colunas._model.phases import MAIN, Over, Phase
from colunas._model.refusals import Reason, refusal
from colunas._model.state import GameState, assemble_player, assemble_state

_WON_BY: Final = Over(0), Over(1)


def without(cards: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    rest = [*cards]
    rest.remove(card)
    return tuple(rest)


# There are only so many cards and faces, so these two caches are bounded.
_placed: Final = cache(PlacedCard)


@cache
def _single(card: Card, face: Card) -> Column:
    return Column([_placed(card, face)])


def stacked(column: Column, card: Card, face: Card) -> Column:
    if not column.cards:
        return _single(card, face)
    return assemble_column((*column.cards, _placed(card, face)), column.shield_until)


class Table:
    __slots__ = (
        "active",
        "chance",
        "deck",
        "discard",
        "drawn",
        "events",
        "phase",
        "players",
        "rng",
        "rolled",
        "rules",
        "turn",
    )

    def __init__(
        self, state: GameState, log: list[events.Event] | None, chance: Chance | None
    ) -> None:
        self.rules = state.rules
        self.rng = state.rng
        self.turn = state.turn
        self.active = state.active
        self.phase: Phase = state.phase
        self.deck = state.deck
        self.discard = state.discard
        self.players = [*state.players]
        self.events = log
        self.chance = chance
        self.drawn = 0  # how many of the chance's draws are used
        self.rolled = False

    def freeze(self) -> GameState:
        if self.chance is not None:
            self._check_chance_is_used(self.chance)
        return assemble_state(
            self.rules,
            self.rng,
            self.turn,
            self.active,
            self.phase,
            self.deck,
            self.discard,
            tuple(self.players),
        )

    def _check_chance_is_used(self, chance: Chance) -> None:
        if chance.die is not None and not self.rolled:
            raise refusal(Reason.DIE_NOT_ROLLED, die=chance.die)
        if chance.draws is not None and self.drawn < len(chance.draws):
            raise refusal(Reason.TOO_MANY_DRAWS, named=len(chance.draws), drawn=self.drawn)

    # Hands and columns

    def take_from_hand(self, player: int, card: Card) -> None:
        side = self.players[player]
        shown = without(side.shown, card) if card in side.shown else side.shown
        self.players[player] = assemble_player(without(side.hand, card), shown, side.columns)

    def add_to_hand(self, player: int, cards: tuple[Card, ...]) -> None:
        side = self.players[player]
        self.players[player] = assemble_player(
            in_order(side.hand + cards), side.shown, side.columns
        )

    def show(self, player: int, cards: tuple[Card, ...]) -> None:
        side = self.players[player]
        shown = in_order({*side.shown, *cards})
        self.players[player] = assemble_player(side.hand, shown, side.columns)

    def set_column(self, player: int, index: int, column: Column) -> None:
        side = self.players[player]
        columns = [*side.columns]
        columns[index] = column
        self.players[player] = assemble_player(side.hand, side.shown, tuple(columns))

    def knock_out(self, card: Card) -> int:
        """Discard a card from one of the opponent's columns, and say which column."""
        opponent = 1 - self.active
        columns = self.players[opponent].columns
        found = locate(card, columns)
        assert found is not None
        index, placed = found
        rest = tuple([each for each in columns[index].cards if each is not placed])
        self.set_column(opponent, index, assemble_column(rest, None))
        self.discard += (card,)
        return index

    def discard_card(self, player: int, card: Card, source: events.Source) -> None:
        """Put a card that has already left its place on the discard pile."""
        self.discard += (card,)
        if self.events is not None:
            self.events.append(events.Discarded(player=player, card=card, source=source))

    # Chance

    def draw(self, count: int) -> None:
        """The active player draws."""
        player = self.active
        while count and (self.deck or self._reshuffle()):
            cards = self._take_from_deck(count)
            self.add_to_hand(player, cards)
            count -= len(cards)
            if self.events is not None:
                self.events.append(events.Drew(player=player, count=len(cards), cards=cards))
        if count and self.events is not None:
            self.events.append(events.DrawLost(player=player, count=count))

    def _reshuffle(self) -> bool:
        if not self.discard:
            return False
        self.deck, self.discard = shuffled(self.rng, self.discard), ()
        self.rng = advanced(self.rng)
        if self.events is not None:
            self.events.append(events.Reshuffled(count=len(self.deck)))
        return True

    def _take_from_deck(self, most: int) -> tuple[Card, ...]:
        top = self.deck[:most]
        if self.chance is None or self.chance.draws is None:
            self.deck = self.deck[most:]
            return top
        named = self.chance.draws[self.drawn : self.drawn + len(top)]
        for card in named:
            if card not in self.deck:
                raise refusal(Reason.DRAW_NOT_IN_DECK, card=card)
            self.deck = without(self.deck, card)
        if len(named) < len(top):
            raise refusal(Reason.TOO_FEW_DRAWS, named=len(self.chance.draws))
        self.drawn += len(named)
        return named

    def roll(self) -> int:
        die = number(self.rng, b"die", 6) + 1
        if self.chance is not None and self.chance.die is not None:
            die = self.chance.die
        self.rng = advanced(self.rng)
        self.rolled = True
        if self.events is not None:
            self.events.append(events.Rolled(player=self.active, die=die))
        return die

    # Turns

    def end_turn(self) -> None:
        player = self.active
        for index, column in enumerate(self.players[player].columns):
            if column.shield_until == self.turn:
                self.set_column(player, index, Column(column.cards))
                if self.events is not None:
                    self.events.append(events.ShieldEnded(player=player, column=index))
        if self.events is not None:
            self.events.append(events.TurnEnded(player=player, turn=self.turn))
        self._begin_turn(1 - player)

    def _begin_turn(self, player: int) -> None:
        self.turn += 1
        self.active = player
        if self.events is not None:
            self.events.append(events.TurnBegan(player=player, turn=self.turn))
        mine, theirs = self.players[player].columns, self.players[1 - player].columns
        ace_high = self.rules.ace_high
        if leads_two(mine, theirs, ace_high):
            self.phase = _WON_BY[player]
            if self.events is not None:
                lanes = [n for n in (0, 1, 2) if compare(mine[n], theirs[n], ace_high).leader == 0]
                self.events.append(events.Won(player=player, lanes=lanes))
        else:
            self.phase = MAIN
            if not (self.turn == 2 and self.rules.both_skip_first_draw):
                self.draw(1)
