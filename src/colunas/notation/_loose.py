"""Reading a lone card or move as a person types it, with the help of a view if there is one."""

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import Any, Final, get_args

from attrs import astuple, evolve, frozen

from colunas._engine.reducer import legal_actions
from colunas._engine.rulebook.effects import EFFECTS
from colunas._model.actions import Action, Cancel, Effect, Place, PlayEffect, Trade
from colunas._model.cards import CARDS, FACES, JOKERS, Card, in_order
from colunas._model.errors import brief
from colunas._model.phases import Shielding
from colunas._model.view import View
from colunas.notation._cards import write_card
from colunas.notation._mistakes import Mistake
from colunas.notation._vocabulary import Owner, Token, Verb, tokens
from colunas.notation._words import listed, only, readings

_KINDS: Final[frozenset[type[Action]]] = frozenset(get_args(Action))
#: How many cards and how many columns each of the plain kinds of action names.
_SIZES: Final = {
    kind: (types.count(Card), types.count(int))
    for kind in get_args(Action)
    if kind not in (Place, PlayEffect)
    for types in [[*kind.__annotations__.values()]]
}


@frozen
class _Said:
    """All that a text tells about an action."""

    kinds: frozenset[type[Action]]
    cards: tuple[frozenset[Card], ...]
    columns: tuple[int, ...]
    effect: Effect | None
    draw: bool
    #: Whether it says that one card stands for another.
    declares: bool


def loose_card(text: str, view: View | None, lang: str | None) -> Card:
    try:
        found = [*tokens(text, lang)]
    except Mistake as mistake:
        if mistake.key != "move":
            raise
        found = []
    if len(found) != 1 or not isinstance(cards := found[0], frozenset):
        raise Mistake("card", word=brief(text))
    if view is not None:
        cards = cards.intersection(view.hand) or cards
    if len(cards) > 1:
        candidates = ", ".join(map(write_card, in_order(cards)))
        raise Mistake("which", word=brief(text), candidates=candidates)
    return next(iter(cards))


def loose_move(text: str, view: View | None, lang: str | None) -> Action:
    if len(exact := readings(text, lang)) == 1:
        return exact[0]
    said = _said([*tokens(text, lang)], text)
    spelled = _spelled(said)
    # "5♠" alone may be a discard, but does not say so. "7♥ 1" can only be a placing.
    says_kind = said.kinds != _KINDS or (said.cards and said.columns)
    is_whole = len(spelled) == 1 and says_kind and all(len(card) == 1 for card in said.cards)
    # "trade Q♠" plays the queen or gives her away, so there the position decides first.
    has_two_senses = said.effect is not None and len(said.kinds) > 1
    if is_whole and (view is None or not has_two_senses):
        return spelled[0]
    if view is None:
        if spelled:
            raise Mistake("which", word=brief(text), candidates=listed(spelled))
        raise Mistake("move", word=brief(text))
    legal = legal_actions(view)
    senses = _senses(said)
    fitting = [action for action in legal if any(_fits(each, action, view) for each in senses)]
    if fitting or is_whole:
        return only(fitting or spelled, text)
    if not legal:
        raise Mistake("not_to_act", word=brief(text))
    candidates = [action for action in legal if getattr(action, "draw", True)]
    raise Mistake("nothing_fits", word=brief(text), candidates=listed(candidates))


def _said(found: list[Token], text: str) -> _Said:
    verbs = [token for token in found if isinstance(token, Verb)]
    cards = [token for token in found if isinstance(token, frozenset)]
    columns = [token for token in found if isinstance(token, int)]
    effects = {verb.effect for verb in verbs if verb.effect}
    kinds = _KINDS.intersection(*[verb.kinds for verb in verbs])
    if "=" in found or "no draw" in found:
        kinds &= {Place}
    owners = _owners(found)
    if any(isinstance(token, Owner) and token.trades for token in found):
        kinds &= {Trade}
        if len(owners) == len(cards) == 1:  # "take K♥" may give any card
            cards.append(frozenset(CARDS))
            owners.append(None)
    # An action names the player's own card or column first, but a person may not.
    is_reversed = len(owners) == 2 and (owners[0] is True or owners[1] is False)
    if "with" in found and len(cards) == 2 and Cancel in kinds:
        kinds = frozenset({Cancel})
        if owners == [None, None]:  # in "cancel 7♣ with 7♥", the target comes first
            is_reversed = cards[0] in found[: found.index("with")]
    if is_reversed:
        cards.reverse()
        columns.reverse()
    if effects and isinstance(found[0], frozenset) and len(cards) + len(columns) == 1:
        kinds &= {PlayEffect}  # "K♠ destroy" plays the king, and does not destroy him
    if not (kinds and (verbs or cards or columns)) or len(effects) > 1 or len(cards) > 2:
        raise Mistake("move", word=brief(text))
    effect = effects.pop() if effects else None
    return _Said(kinds, (*cards,), (*columns,), effect, "no draw" not in found, "=" in found)


def _owners(found: list[Token]) -> list[bool | None]:
    """For each card and column, whether it is the opponent's, or None if no word tells."""
    owners: list[bool | None] = []
    coming = None
    for token in found:
        if isinstance(token, frozenset | int):
            owners.append(coming)
            coming = None
        elif isinstance(token, Owner) and token.follows and owners:
            owners[-1] = token.is_opponent
        elif isinstance(token, Owner):
            coming = token.is_opponent
    return owners


def _senses(said: _Said) -> list[_Said]:
    """Where no card is named, a first 2 or 3 may be a rank as well as a column."""
    if said.cards or not said.columns or not said.columns[0]:
        return [said]
    rank = frozenset(card for card in FACES if card.rank == said.columns[0] + 1)
    return [said, evolve(said, cards=(rank,), columns=said.columns[1:])]


def _spelled(said: _Said) -> list[Action]:
    """The actions, legal or not, that have exactly the cards and the columns that were said."""
    size = len(said.cards), len(said.columns)
    found: list[Action] = []
    for cards in product(*map(in_order, said.cards)):
        if Place in said.kinds and size == (1, 1):
            found.append(Place(cards[0], said.columns[0], None, said.draw))
        if Place in said.kinds and size == (2, 1) and cards[1] not in JOKERS:
            if said.declares or cards[0] in JOKERS:
                found.append(Place(cards[0], said.columns[0], cards[1], said.draw))
        elif PlayEffect in said.kinds and size == (1, 0):
            effects: Iterable[Effect] = EFFECTS[cards[0]]
            if said.effect and (said.effect in effects or len(said.kinds) == 1):
                found.append(PlayEffect(cards[0], said.effect))
            elif not said.effect:
                found += [PlayEffect(cards[0], effect) for effect in effects]
        for kind in _SIZES:
            if kind in said.kinds and size == _SIZES[kind]:
                found.append(kind(*cards, *said.columns))
    return found


def _fits(said: _Said, action: Action, view: View) -> bool:
    """Whether an action has all that was said, in that order. It may have more."""
    if type(action) not in said.kinds or getattr(action, "draw", True) != said.draw:
        return False
    if isinstance(action, PlayEffect) and said.effect not in (None, action.effect):
        return False
    values = astuple(action, recurse=False)
    cards = [value for value in values if type(value) is Card]
    columns = [value for value in values if type(value) is int]
    # A card that is named alone is the one that is played, so "7♥" never spends a joker as a
    # 7♥. The exceptions are a joker that must be placed anyway, and a verb such as "cancel".
    if isinstance(action, Place):
        is_free = said.declares or isinstance(view.phase, Shielding)
    else:
        is_free = not isinstance(action, Cancel) or said.kinds != _KINDS
    if said.cards and cards and not is_free and cards[0] not in said.cards[0]:
        return False
    has_cards = _in_order(said.cards, cards, frozenset.__contains__)
    return has_cards and _in_order(said.columns, columns, int.__eq__)


def _in_order(said: Sequence[Any], values: Sequence[Any], fit: Callable[[Any, Any], bool]) -> bool:
    rest = iter(values)
    return all(any(fit(each, value) for value in rest) for each in said)
