"""What a player can be sure of in their turn, whatever the cards that they have not seen."""

from collections.abc import Iterator, Sequence
from functools import reduce
from math import inf
from typing import Final

from attrs import evolve, frozen

from colunas._engine.prebuilt import ALLOW, END_TURN
from colunas._engine.reducer import apply, legal_actions, step, why_illegal
from colunas._model.actions import Action, Cancel, DestroyColumn, Discard, Place, PlayEffect, Trade
from colunas._model.cards import FACES, in_order
from colunas._model.columns import strength
from colunas._model.log import Chance
from colunas._model.phases import Discarding, Main, Responding, Trading
from colunas._model.state import GameState
from colunas.bots._appraisal import (
    BIT,
    CANCELLED_BY,
    OF_KIND,
    OF_RANK,
    bits,
    hidden_in,
    shapes_under,
    useful_faces,
)
from colunas.bots._options import ranked
from colunas.bots._standing import LEVEL, LOSING, as_if_main, lasting_columns, standing
from colunas.bots._weights import weights_for

Actions = tuple[Action, ...]
#: A standing, and the most plays that may be spent on reaching it.
Aim = tuple[int, int]

_MOST_DRAWS_OF_A_PLAY: Final = 3
_NEVER: Final = 99
#: A proof that needs more positions is given up.
_MOST_POSITIONS: Final = 2000
#: Once one way is known, another is looked for in only so many positions.
_PATIENCE: Final = 40


@frozen(eq=False)
class Line:
    """Where some actions lead if nobody answers them. Cards that luck decides are blanks.

    The state is one sample of those that fit the player's view. A blank counts as a card, and so
    can be discarded or traded away, but is never played.
    """

    state: GameState
    blanks: int
    #: The blanks that one knows one holds once the whole deck has been drawn.
    in_deck: int

    @classmethod
    def start(cls, state: GameState) -> "Line":
        """The deck and the hidden hand are blanks. Without a deck, that hand is known."""
        blanks = bits(state.deck) | hidden_in(state.players[1 - state.active]) if state.deck else 0
        return cls(state, blanks, blanks if blanks == bits(state.deck) else 0)

    def after(self, action: Action) -> "Line":
        before, blanks, in_deck = self.state, self.blanks, self.in_deck
        state = apply(before, action)
        if type(state.phase) is Responding and state.to_act != state.active:
            state = apply(state, ALLOW)
        reshuffled = state.rng.counter != before.rng.counter
        if reshuffled or not state.deck:
            hand = bits(state.players[state.active].hand)
            if not in_deck & ~hand:
                blanks &= ~in_deck
            in_deck = 0
            if reshuffled and state.deck:
                old = bits(before.players[state.active].hand + before.deck)
                in_deck = (bits(state.deck) | hand) & ~old & ~blanks
                # The next choice will not be able to tell the new deck from a hidden hand.
                if hidden := hidden_in(state.players[1 - state.active]):
                    return Line(state, blanks | in_deck | hidden, 0)
        return Line(state, blanks | in_deck, in_deck)

    def needs_luck(self, action: Action) -> bool:
        if type(action) is PlayEffect and action.effect == "roll":
            return True
        if isinstance(action, (Place, Cancel, PlayEffect)):
            return BIT[action.card] & self.blanks != 0
        return type(action) is Trade and BIT[action.take] & self.blanks != 0

    def blanks_held(self) -> int:
        return (bits(self.state.players[self.state.active].hand) & self.blanks).bit_count()

    def key(self) -> object:
        """Equal for the same plays in another order."""
        state, known = self.state, ~self.blanks
        me, opponent = state.players[state.active], state.players[1 - state.active]
        # The engine shares the placed cards that it makes, and they are slow to hash.
        table = [frozenset(map(id, column.cards)) for column in me.columns + opponent.columns]
        piles = [bits(cards) & known for cards in (me.hand, opponent.hand, state.discard)]
        return *table, *piles, len(me.hand), len(state.deck), state.draws_left, state.phase


def keeping_promises(
    state: GameState,
    actions: Sequence[Action],
    aims: Sequence[Aim],
    *,
    roam: bool = False,
    patience: float = inf,
) -> Iterator[Actions]:
    """Those actions that keep the first aim that is within sure reach, and the shortest way to it.

    Each comes with the actions that then reach the aim. A bot has no memory, so an action keeps an
    aim only if the next choice finds it within reach again. If all actions that are given bring the
    end of the turn nearer, so do these: each changes the table, or leaves the way no longer.

    :param roam: whether an effect may be played that is no step towards the aim.
    :param patience: how many positions a search for an aim may try. Promises need them all.
    """
    line = Line.start(state)
    # An effect that has yet to change the table counts as one of the plays.
    in_effect = type(state.phase) not in {Main, Discarding, Responding}
    for goal, allowed in aims if state.to_act == state.active else ():
        search, earlier = Search(goal, patience), Search(goal, patience)
        found = search.shortest(line, allowed - in_effect)
        if not found and roam and in_effect and earlier.shortest(_taken_back(line), allowed):
            found = search.shortest(line, allowed)
        if found:
            plays, shortest = found
            for way in _keeping(search, line, actions, plays, allowed, roam):
                shortest = () if way[:1] == shortest[:1] else shortest
                yield way
            if shortest:
                yield shortest
            return
    yield from ((action,) for action in actions)


def _taken_back(line: Line) -> Line:
    """The position before the effect that is being played."""
    state = line.state
    hand = in_order(state.players[state.active].hand + state.phase.held)
    return evolve(line, state=as_if_main(state, state.active, hand))


def _keeping(
    search: "Search", line: Line, actions: Sequence[Action], plays: int, allowed: int, roam: bool
) -> Iterator[Actions]:
    most = allowed if roam else allowed - 1
    for action in actions:
        if action == END_TURN or line.needs_luck(action):
            # A roll of 1 ends the turn too, so the goal must have been reached.
            if not plays and all(search.way(each, 0) is not None for each in _rolls(line, action)):
                yield (action,)
            continue
        left, effect = plays, action.effect if type(action) is PlayEffect else None
        after = line.after(action)
        starts: list[Actions] = [(action,)]
        if type(action) in {Place, Cancel, DestroyColumn}:
            left = max(plays, most)
        elif effect in {"revive", "destroy"}:
            left = most
        elif effect == "trade" and plays and roam:
            starts = [(action, each) for each in ranked(after.state, weights_for(after.state))[:3]]
        elif effect == "trade" and plays:
            left -= 1  # a trade that must spare the cards of the way may achieve nothing else
        for start in starts:
            search.patience = _PATIENCE
            if (found := search.deepening(reduce(Line.after, start[1:], after), left)) is not None:
                yield *start, *found[1]
                break


def _rolls(line: Line, action: Action) -> Iterator[Line]:
    """Where each die that can change the table leads, if the action is a roll."""
    if action is not END_TURN:
        state = apply(line.state, action)
        state, action = (state, ALLOW) if type(state.phase) is Responding else (line.state, action)
        for die in 2, 3, 6:
            yield Line(step(state, action, chance=Chance(die=die)).state, line.blanks, 0)


class Search:
    """An exhaustive search for a standing. It leaves out only actions that cannot be needed."""

    def __init__(self, goal: int, patience: float) -> None:
        self._goal = goal
        self._root: Line | None = None
        #: How many more positions it may try. Once they are used up, it is exhaustive no more.
        self.patience = patience
        #: For each position, the most plays that have proved too few.
        self._failed: dict[object, int] = {}

    def shortest(self, line: Line, most: int) -> tuple[int, Actions] | None:
        """The fewest plays that reach the goal, and their actions."""
        self._root = line
        return self.deepening(line, most)

    def deepening(self, line: Line, most: int) -> tuple[int, Actions] | None:
        for plays in range(most + 1):
            if (way := self.way(line, plays)) is not None:
                return plays, way
        return None

    def way(self, line: Line, plays: int) -> Actions | None:
        """Actions that reach the goal within so many plays, or None if none do."""
        state, phase = line.state, type(line.state.phase)
        columns = lasting_columns(state, state.active), state.players[1 - state.active].columns
        pairs = [[strength(side[n], state.rules) for side in columns] for n in (0, 1, 2)]
        wanting = [n for n, (a, b) in enumerate(pairs) if a < b or (a == b and self._goal > LEVEL)]
        is_settled = phase in {Main, Discarding, Trading}
        if is_settled and len(wanting) <= 1:
            return ()
        # Draws are only good for discarding, unless all that is left can be drawn.
        draws = _MOST_DRAWS_OF_A_PLAY * (plays - (phase is Main))
        if state.draws_left is not None:  # a revival takes a card from the pile without a draw
            draws = min(draws, state.draws_left + plays + (phase is not Main))
        can_dig = len(state.deck) + len(state.discard) * (not line.in_deck) <= draws
        # One lane may be left wanting, and a play changes at most one.
        spare = plays - (len(wanting) - 1)
        if is_settled and spare >= 0:
            spare = plays - _fewest_in_all(line, wanting, can_dig, can_trade=True)
        if is_settled and spare == 0 and phase is not Trading:  # no play is left for a trade
            spare = plays - _fewest_in_all(line, wanting, can_dig, can_trade=False)
        if (is_settled and spare < 0) or self._failed.get(key := line.key(), -1) >= plays:
            return None
        self.patience -= 1
        if self.patience < 0:
            return None
        # Only in a dig can it help to play a jack, or to place a card where it is not wanted.
        can_dig &= spare > 0
        is_free = can_dig or len(wanting) <= 1 or (line is self._root and phase is not Main)
        lanes = (0, 1, 2) if is_free else wanting
        shape, held = shapes_under(state.rules).of, bits(state.players[state.active].hand)
        faces = {n: useful_faces(shape(columns[0][n]), held & ~line.blanks) for n in lanes}
        # A play needs at most two particular cards, so one of these can always be spared.
        given = state.players[state.active].hand[: 2 * plays + 1]
        for action in legal_actions(state):
            if type(action) is Place:  # declining the draw can spare the discard pile a reshuffle
                useful = action.column in lanes and (action.draw or len(state.deck) < draws)
                useful = useful and (
                    action.face is None or BIT[action.face] & faces[action.column] != 0
                )
            elif type(action) is PlayEffect and action.effect not in {"revive", "destroy"}:
                useful = can_dig if action.effect == "draw_three" else spare > 0
            elif type(action) is Trade:
                useful = action.give in given
            elif type(action) is Discard:
                useful = phase is not Main and action.card in given
            else:
                useful = phase is not Main or type(action) in {Cancel, PlayEffect}
            if useful and not line.needs_luck(action):
                rest = self.way(line.after(action), plays - (phase is Main))
                if rest is not None:
                    return action, *rest
        self._failed[key] = plays
        return None


def _fewest_in_all(line: Line, lanes: list[int], can_dig: bool, can_trade: bool) -> int:
    """The hardest of the lanes may be left wanting."""
    return sum(sorted([_fewest_plays(line, n, can_dig, can_trade) for n in lanes])[:-1])


def _fewest_plays(line: Line, lane: int, can_dig: bool, can_trade: bool) -> int:
    """A number of plays that is needed, at the least, to catch up in a lane."""
    state, known = line.state, ~line.blanks | line.in_deck * can_dig
    me, opponent = state.players[state.active], state.players[1 - state.active]
    mine, theirs, held = me.columns[lane], opponent.columns[lane], bits(me.hand) & known
    table = [placed for column in opponent.columns for placed in column.cards]
    if can_dig:
        held |= bits(state.deck + state.discard + state.phase.held) & known
        held |= bits([placed.card for placed in table if held & OF_RANK[placed.face]])
    if (can_trade and held & OF_KIND["queen"]) or type(state.phase) is Trading:
        held |= bits(opponent.hand) & known
    if theirs.shield_until:
        return _NEVER
    if held & (OF_KIND["king"] | OF_KIND["joker"]):
        return 1
    hit = bits([placed.card for placed in table if held & CANCELLED_BY[placed.face]])
    dead = hit | bits(state.discard + state.phase.held) & known
    jokers = [
        bits([placed.card for placed in each.cards]) & OF_KIND["joker"] for each in (mine, theirs)
    ]
    if strength(theirs, state.rules)[1] and not hit & jokers[1] and not state.rules.jokers_alone:
        return _NEVER
    revivals = (held & (OF_KIND["low"] | OF_KIND["ace"])).bit_count()
    can_pair_jokers = ((dead | jokers[0]) & OF_KIND["joker"]).bit_count() == 2
    if can_pair_jokers and revivals + jokers[0].bit_count() > 1:
        return 1
    if theirs.kind != "rank_pile":  # any pair will do, unless the column is a suit pile too
        short = len(theirs.cards) - len(mine.cards)
        return max(1, short if mine.kind == "suit_pile" else min(short, 2 - len(mine.cards)))
    size, face = len(theirs.cards), theirs.cards[0].face
    cancels = (held & OF_RANK[face]).bit_count()
    fewest = max(1, size - 1) if cancels >= size - 1 else _NEVER
    tops = [placed.face for placed in mine.cards[:1]] or FACES[::4]
    for top in tops if mine.kind != "suit_pile" else ():
        is_lower = top < face and top.rank not in {1, face.rank}
        short = size + is_lower - len(mine.cards)
        twins = OF_RANK[top] | OF_KIND["joker"]
        if (
            cancels
            + (held & twins).bit_count()
            + min(revivals, ((dead | held) & twins).bit_count())
            >= short
        ):
            fewest = min(fewest, max(1, short))
    return fewest


def proved(state: GameState, actions: Actions) -> int | None:
    """0 if the first action surely loses, 1 if these actions surely win, and otherwise None."""
    line = Line.start(state)
    if state.to_act != state.active or line.needs_luck(actions[0]):
        return None
    after = line.after(actions[0])
    if _is_lost(after) if after.state.turn == state.turn else after.state.is_over:
        return 0
    for action in (*actions, END_TURN):
        if why_illegal(line.state, action) or line.needs_luck(action):
            return None
        if type(apply(line.state, action).phase) is Responding:
            return None
        line = line.after(action)
        if line.state.turn != state.turn:
            break
    return 1 if not line.state.is_over and _is_lost(line) else None


def _is_lost(start: Line) -> bool:
    """Whether every way to play the turn leaves the opponent two leads, and none has any luck."""
    lines, seen = [start], set[object]()
    while lines:
        line = lines.pop()
        state = line.state
        is_safe = type(state.phase) is Main and standing(state) != LOSING
        has_blanks = line.blanks_held() or bits(state.discard) & line.blanks
        if is_safe or has_blanks or len(seen) > _MOST_POSITIONS:
            return False
        if (key := line.key()) not in seen:
            seen.add(key)
            actions = [action for action in legal_actions(state) if action is not END_TURN]
            if any(map(line.needs_luck, actions)):
                return False
            lines += map(line.after, actions)
    return True
