"""The game as a tree whose chance is explicit: the starter, each card drawn and each roll.

No seed decides anything. A move waits at chance nodes until its die and its draws are known,
and is then made with them as its `Chance`, like a move at a real table. Solvers use the strings of
a node as keys, so these are short and tell unequal values apart.
"""

from functools import lru_cache
from typing import Any, Final, Self

from attrs import astuple, evolve, frozen, has

from colunas import Action, ArgumentError, Card, Chance, GameState, Rules, Step, View
from colunas._engine.position import position
from colunas._engine.reducer import step
from colunas._engine.views import sample_state, view, view_events
from colunas._model.cards import CARDS, card_order
from colunas._model.errors import brief
from colunas.events import Drew, Event, Reshuffled, Rolled, TurnBegan

#: A chance outcome's number is its index here.
OUTCOMES: Final = (
    *(f"draw {card}" for card in CARDS),
    *(f"roll {die}" for die in range(1, 7)),
    *(f"player {player} starts" for player in (0, 1)),
)
_CARDS: Final = tuple(range(54))
_DICE: Final = tuple(range(54, 60))
_STARTERS: Final = (60, 61)

SPECTATOR: Final = 2  # the index in a node's `recall`


def deal(rules: Rules) -> "Node":
    """The root: one chance node for the starter, and one for each card that these rules deal."""
    return Node(rules=rules, pools=(_STARTERS, *[_CARDS] * (2 * rules.starting_hand)))


@frozen(kw_only=True, repr=False)
class Node:
    rules: Rules
    #: None during the deal. The order of its deck means nothing.
    game: GameState | None = None
    moves: int = 0
    #: The move that waits for chance.
    action: Action | None = None
    #: What each chance node of the deal, or of that move, picks from. Empty if a player acts.
    pools: tuple[tuple[int, ...], ...] = ()
    picked: tuple[int, ...] = ()
    #: Every event so far, one a line, as player 0, player 1 and a spectator saw it.
    recall: tuple[str, ...] = ("", "", "")

    def __deepcopy__(self, _: object) -> Self:
        return self  # it never changes, so clones share it

    def outcomes(self) -> list[int]:
        """The outcomes of this chance node, ascending. They are equally likely."""
        pool = self.pools[len(self.picked)] if self.pools else ()
        return [each for each in pool if each not in self.picked]

    def play(self, action: Action) -> "Node":
        assert self.game is not None
        trial = step(self.game, action)
        if any(type(event) is Rolled for event in trial.events):
            return evolve(self, action=action, pools=(_DICE,))
        pools = _draw_pools(self.game, trial)
        return evolve(self, action=action, pools=pools) if pools else self._after(trial)

    def pick(self, outcome: int) -> "Node":
        if outcome not in self.outcomes():
            raise ArgumentError(f"{brief(outcome)} is not an outcome of this chance node")
        picked = (*self.picked, outcome)
        if len(picked) < len(self.pools):
            return evolve(self, picked=picked)
        cards = [CARDS[each] for each in picked if each < len(CARDS)]
        if self.game is None or self.action is None:
            return self._dealt(_STARTERS.index(picked[0]), cards)
        die = _DICE.index(picked[0]) + 1 if picked[0] in _DICE else None
        after = step(self.game, self.action, chance=Chance(die, cards or None))
        if not cards and (pools := _draw_pools(self.game, after)):  # the roll earned draws
            return evolve(self, pools=self.pools + pools, picked=picked)
        return self._after(after)

    def _dealt(self, starter: int, cards: list[Card]) -> "Node":
        hands = cards[: len(cards) // 2], cards[len(cards) // 2 :]
        game = position(hands=hands, active=starter, rules=self.rules, seed="position")
        events: list[Event] = [Drew(player=n, count=len(hands[n]), cards=hands[n]) for n in (0, 1)]
        events.append(TurnBegan(player=starter, turn=game.turn))
        return self._after(Step(state=game, events=tuple(events)))

    def _after(self, made: Step) -> "Node":
        recall = [
            past + "".join([words(event) + "\n" for event in view_events(made.events, viewer)])
            for past, viewer in zip(self.recall, (0, 1, None), strict=True)
        ]
        moves = 0 if self.game is None else self.moves + 1
        return Node(rules=self.rules, game=made.state, moves=moves, recall=tuple(recall))

    def resampled(self, player: int, seed: str) -> "Node":
        """A node that `player` cannot tell from this one, built only from what they know."""
        if self.game is None or self.pools:
            raise ArgumentError("a chance node cannot be resampled; apply its outcome first")
        recall = [self.recall[n if n == player else SPECTATOR] for n in range(3)]
        return evolve(self, game=sample_state(view(self.game, player), seed), recall=tuple(recall))


def _draw_pools(before: GameState, trial: Step) -> tuple[tuple[int, ...], ...]:
    """For each card that a move draws, the deck that it comes from.

    How many cards a move draws, and when it reshuffles, do not depend on which cards they are.
    """
    pools: list[tuple[int, ...]] = []
    reshuffled = False
    for event in trial.events:
        reshuffled |= type(event) is Reshuffled
        if type(event) is Drew and event.cards:
            deck = event.cards + trial.state.deck if reshuffled else before.deck
            pools += [tuple(sorted(map(card_order, deck)))] * event.count
    return tuple(pools)


@lru_cache(maxsize=8192)
def words(value: Any) -> str:
    """An action, event or phase as its type and its fields: ``place(JK1 0 7H True)``."""
    *fields, word = astuple(value, recurse=False)  # the type is always the last field
    return f"{word}({' '.join(map(_field, fields))})"


def _field(value: object) -> str:
    if isinstance(value, tuple):
        return f"[{' '.join(map(str, value))}]"
    if value is None:
        return "-"
    return words(value) if has(type(value)) else str(value)


def private_words(view: View) -> str:
    """What a player's view has beyond a spectator's."""
    return f"hand {_field(view.hand)} shown {' '.join(_field(p.shown) for p in view.players)}"


def view_words(view: View) -> str:
    """All of a view, except its rules and what follows from the rest."""
    lines = [
        f"viewer {_field(view.viewer)} turn {view.turn} active {view.active} {words(view.phase)}",
        f"hand {_field(view.hand)} deck {view.deck_size} discard {_field(view.discard)}",
    ]
    for player, side in enumerate(view.players):
        line = f"player {player} holds {side.hand_size} shown {_field(side.shown)} columns"
        for column in side.columns:
            cards = [f"{p.card}={p.face}" if p.card.is_joker else p.card for p in column.cards]
            shield = "" if column.shield_until is None else f"shield({column.shield_until})"
            line += f" {_field(tuple(cards))}{shield}"
        lines.append(line)
    if view.draws_left is not None:
        lines.append(f"draws_left {view.draws_left}")
    return "\n".join(lines)
