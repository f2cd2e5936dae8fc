"""Building a valid state card by card, with no play and no rejected example."""

from collections.abc import Sequence
from itertools import product
from typing import Final, TypeVar, assert_never

from attrs import evolve
from hypothesis import strategies as st

from colunas import GameState, PlayerState, Rng, Rules, legal_actions
from colunas._engine.chance import advanced, shuffled
from colunas._engine.invariants import EFFECT_BEHIND
from colunas._engine.rulebook.cancelling import MATCHES
from colunas._engine.rulebook.effects import has_effect
from colunas._engine.rulebook.follow_ups import DISCARDS
from colunas._engine.rulebook.placing import can_place_any
from colunas._engine.rulebook.responses import to_answer, waits_for_answer
from colunas._engine.rulebook.shields import exposed, possible_ends
from colunas._model import phases
from colunas._model.actions import Action, Effect, Place, Play, PlayEffect
from colunas._model.cards import CARDS, FACES, JOKERS, Card, in_order
from colunas._model.columns import EMPTY_COLUMN, Column, PlacedCard, accepts

T = TypeVar("T")

#: Guessable on purpose, so that a failing example is short.
SEEDS = st.integers(0, 2**32)
_SOME_CARDS: Final = st.lists(st.integers(0, len(FACES) - 1), max_size=6)
_COLUMN_SIZES: Final = (0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 13)
_DECK_SIZES: Final = (54, 54, 54, 54, 0, 0, 1, 2, 4)
#: Columns leave this many cards, so that whatever a phase needs can still be dealt.
_RESERVE: Final = 5


def pick(draw: st.DrawFn, options: Sequence[T]) -> T:
    """Draw one of the options. It shrinks to the first."""
    # Hypothesis caches integers() by its bounds, whereas sampled_from() is built anew each time.
    return options[draw(st.integers(0, len(options) - 1))]


def pick_action(draw: st.DrawFn, actions: Sequence[Action]) -> Action:
    """Pick a type or an effect first, or a joker's hundreds of placings would drown the rest."""
    groups: dict[object, list[Action]] = {}
    for action in actions:
        groups.setdefault(getattr(action, "effect", type(action)), []).append(action)
    return pick(draw, pick(draw, list(groups.values())))


def allows(rules: Rules, kind: type[phases.Phase]) -> bool:
    """Whether a game under these rules can be in this phase."""
    if kind is phases.Responding:
        return waits_for_answer(PlayEffect, rules)
    return kind not in EFFECT_BEHIND or _is_in_play(EFFECT_BEHIND[kind], rules)


def _is_in_play(effect: Effect, rules: Rules) -> bool:
    return any(has_effect(card, effect, rules) for card in CARDS)


class Dealer:
    """Deals one state. Every card that it has not yet placed waits in the pool, in card order."""

    def __init__(self, draw: st.DrawFn, rules: Rules) -> None:
        self.draw = draw
        self.rules = rules
        self.rng = Rng(draw(SEEDS), 0)
        self.turn = pick(draw, (1, 2, 3, 4, 5, 20, 1000))
        self.me = pick(draw, (0, 1))
        self.you = 1 - self.me
        self.pool = list(CARDS)
        self.hands: list[list[Card]] = [[], []]
        self.shown: list[tuple[Card, ...]] = [(), ()]
        self.discard: list[Card] = []
        self.columns = [[EMPTY_COLUMN] * 3, [EMPTY_COLUMN] * 3]

    def deal(self, kind: type[phases.Phase]) -> GameState:
        # The phase's card goes first, so that one with the right effect is still free.
        phase = self._hold_card(kind)
        for cards in (*self.hands, self.discard):
            cards += [self.pool.pop(n % (len(self.pool) - 2)) for n in self.draw(_SOME_CARDS)]
        for player, index in product((0, 1), (0, 1, 2)):
            self.columns[player][index] = self._column()
        for joker in in_order(JOKERS.intersection(self.pool)):
            self._deal_joker(joker)
        phase = self._respond() if kind is phases.Responding else self._fit_table(phase)
        self._cut_deck()
        self.shown = [self._shown(player, phase) for player in (0, 1)]
        return self._state(phase, self._draws_left())

    def _take(self, cards: list[Card]) -> Card:
        card = pick(self.draw, cards)
        self.pool.remove(card)
        return card

    def _fill(self, cards: list[Card], least: int) -> None:
        while len(cards) < least:
            cards.append(self._take(self.pool))

    def _hold_card(self, kind: type[phases.Phase]) -> phases.Phase:
        """The phase, as far as it can be told before there is a table."""
        if kind is phases.Over:
            return phases.Over(self.me)
        if kind is phases.Discarding:
            cause = pick(self.draw, [each for each in DISCARDS if _is_in_play(each, self.rules)])
            count = pick(self.draw, range(1, DISCARDS[cause] + 1))
            player = self.you if cause == "roll" else self.me
            return phases.Discarding(self._card_with(cause), player, count)
        if kind is phases.DestroyingCards:
            return phases.DestroyingCards(self._card_with("roll"), ())
        if kind in EFFECT_BEHIND:
            return kind(self._card_with(EFFECT_BEHIND[kind]))  # type: ignore[call-arg, arg-type]
        if kind is phases.Responding and not waits_for_answer(Place, self.rules):
            # Only an effect can wait, so the hand needs one that has no requirement.
            effect: Effect = pick(self.draw, ("draw_two", "draw_three"))
            self.hands[self.me].append(self._card_with(effect))
        if kind not in (phases.Main, phases.Responding):
            raise NotImplementedError(f"the dealer cannot build phase {kind.__name__}")
        return phases.MAIN

    def _card_with(self, effect: Effect) -> Card:
        return self._take([card for card in self.pool if has_effect(card, effect, self.rules)])

    def _column(self) -> Column:
        size = min(pick(self.draw, _COLUMN_SIZES), len(self.pool) - len(JOKERS) - _RESERVE)
        if size <= 0:
            return EMPTY_COLUMN
        cards = [self._take([card for card in self.pool if card not in JOKERS])]
        trait = pick(self.draw, ("rank", "suit")) if size > 1 else "rank"
        fits = [card for card in self.pool if getattr(card, trait) == getattr(cards[0], trait)]
        for _ in range(min(size - 1, len(fits))):
            cards.append(self._take(fits))
            fits.remove(cards[-1])
        return Column([PlacedCard(card, card) for card in cards])

    def _deal_joker(self, joker: Card) -> None:
        home = pick(self.draw, (self.pool, *self.hands, self.discard, None, None, None))
        if home is None:
            self._place_joker(joker)
        elif home is not self.pool:
            self.pool.remove(joker)
            home.append(joker)

    def _place_joker(self, joker: Card) -> None:
        places = list(product((0, 1), (0, 1, 2)))
        # Both jokers in one column are a case of their own, so the second often joins the first.
        joined = [
            (player, index)
            for player, index in places
            if any(placed.card in JOKERS for placed in self.columns[player][index].cards)
        ]
        player, index = pick(self.draw, places + joined * len(places))
        column = self.columns[player][index]
        if faces := in_order(accepts(column)):
            self.pool.remove(joker)
            cards = list(column.cards)
            height = pick(self.draw, range(len(cards) + 1))
            cards.insert(height, PlacedCard(joker, pick(self.draw, faces)))
            expiries = (None, *possible_ends(self.turn, player == self.me))
            until = pick(self.draw, expiries) if self.rules.crazy_odds else None
            self.columns[player][index] = Column(cards, until)

    def _clear(self, player: int, index: int) -> None:
        self.discard += [placed.card for placed in self.columns[player][index].cards]
        self.columns[player][index] = EMPTY_COLUMN

    def _start_column(self, player: int, index: int) -> None:
        self._clear(player, index)
        card = self._take([card for card in self.pool if card not in JOKERS])
        self.columns[player][index] = Column([PlacedCard(card, card)])

    def _make_room(self, cards: list[Card]) -> None:
        if not can_place_any(cards, tuple(self.columns[self.me])):
            self._clear(self.me, 0)

    def _targets(self) -> tuple[int, ...]:
        if not exposed(tuple(self.columns[self.you])):
            self._start_column(self.you, pick(self.draw, (0, 1, 2)))
        return exposed(tuple(self.columns[self.you]))

    def _fit_table(self, phase: phases.Phase) -> phases.Phase:
        """Add to the table the least that the phase needs."""
        match phase:
            case phases.Main() | phases.Responding() | phases.SwappingColumns():
                pass
            case phases.Discarding():
                self._fill(self.hands[phase.player], phase.count)
            case phases.Reviving():
                self._fill(self.discard, 1)
                self._make_room(self.discard)
            case phases.Trading():
                for hand in self.hands:
                    self._fill(hand, 1)
            case phases.DestroyingColumn():
                self._targets()
            case phases.DestroyingCards():
                targets = self._targets()
                first = pick(self.draw, targets)
                left = [n for n in targets if n == first or self.draw(st.booleans())]
                return evolve(phase, columns=left)
            case phases.Shielding():
                self._make_room([phase.card])
            case phases.Over():
                for lane in pick(self.draw, ((0, 1), (0, 2), (1, 2))):
                    if not self.columns[self.me][lane].cards:
                        self._start_column(self.me, lane)
                    if self._state(phase, self.rules.max_draws).lanes[lane].leader != self.me:
                        self._clear(self.you, lane)
            case _:
                assert_never(phase)
        return phase

    def _respond(self) -> phases.Responding:
        hand = self.hands[self.me]
        self._fill(hand, 1)
        self._make_room(hand)
        plays = [
            action
            for action in legal_actions(self._state(phases.MAIN, self.rules.max_draws))
            if isinstance(action, Play) and waits_for_answer(type(action), self.rules)
        ]
        play = pick_action(self.draw, plays)
        assert isinstance(play, Play)
        hand.remove(play.card)
        phase = phases.Responding(play, ())
        for _ in range(pick(self.draw, (0, 0, 1, 1, 2, 3, 5))):
            matches = [card for card in self.pool if card in MATCHES[to_answer(phase)[1]]]
            if matches and len(self.pool) > 1:
                phase = phases.Responding(play, (*phase.answers, self._take(matches)))
        self._fill(self.hands[phase.actor(self.me)], 1)
        return phase

    def _cut_deck(self) -> None:
        """Games seldom get far into the deck, so often leave little or none of it."""
        cards = shuffled(self.rng, self.pool)
        size = pick(self.draw, _DECK_SIZES)
        self.pool = list(cards[:size])
        if cards[size:]:
            pick(self.draw, (self.discard, self.discard, *self.hands)).extend(cards[size:])

    def _shown(self, player: int, phase: phases.Phase) -> tuple[Card, ...]:
        hand = self.hands[player]
        if isinstance(phase, phases.Trading) and player == self.you:
            return in_order(hand)
        return in_order(hand[: pick(self.draw, (0, 0, 1, 2, len(hand)))])

    def _draws_left(self) -> int | None:
        """A full counter, an empty one, or any number between."""
        most = self.rules.max_draws
        if most is None:
            return None
        return pick(self.draw, (most, 0, pick(self.draw, range(1, most) or [most])))

    def _state(self, phase: phases.Phase, draws_left: int | None) -> GameState:
        return GameState(
            rules=self.rules,
            rng=advanced(self.rng),
            turn=self.turn,
            active=self.me,
            phase=phase,
            deck=self.pool,
            discard=self.discard,
            draws_left=draws_left,
            players=[
                PlayerState(hand=in_order(hand), shown=shown, columns=columns)
                for hand, shown, columns in zip(self.hands, self.shown, self.columns, strict=True)
            ],
        )
