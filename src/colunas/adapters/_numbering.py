"""One number for each action that can ever be legal. Trained models depend on this order."""

from collections.abc import Iterator
from itertools import permutations, product
from typing import Final, SupportsIndex

from colunas import Action, ArgumentError, View, legal_actions
from colunas._engine.rulebook.cancelling import MATCHES
from colunas._engine.rulebook.effects import EFFECTS
from colunas._model import actions
from colunas._model.cards import CARDS, FACES
from colunas._model.coerce import to_integer

_COLUMNS: Final = (0, 1, 2)


def _every_action() -> Iterator[Action]:
    for card in CARDS:
        faces = FACES if card.is_joker else (None,)
        for column, face, draw in product(_COLUMNS, faces, (True, False)):
            yield actions.Place(card, column, face, draw)
    for card, target in permutations(CARDS, 2):
        if target.is_joker or card in MATCHES[target]:  # a joker may have any face
            yield actions.Cancel(card, target)
    yield from (actions.PlayEffect(card, effect) for card in CARDS for effect in EFFECTS[card])
    yield actions.EndTurn()
    yield actions.Allow()
    yield from map(actions.Discard, CARDS)
    yield from (actions.Trade(give, take) for give, take in permutations(CARDS, 2))
    yield from map(actions.DestroyColumn, _COLUMNS)
    yield from map(actions.DestroyCard, CARDS)
    yield from (actions.SwapColumns(mine, theirs) for mine, theirs in product(_COLUMNS, repeat=2))


#: Every action that can be legal under any rules. An action's number is its index here.
ACTIONS: Final[tuple[Action, ...]] = tuple(_every_action())

_NUMBERS: Final = {action: number for number, action in enumerate(ACTIONS)}


def action_number(action: Action) -> int:
    """Return an action's index in :data:`ACTIONS`, which is the same under all rules.

    :raises ArgumentError: for something that is not an action, and for an action that is never
        legal, such as a joker placed without a face.

    >>> from colunas.adapters import ACTIONS, action_number
    >>> action_number(colunas.EndTurn()), ACTIONS[1294]
    (1294, EndTurn())
    """
    try:
        return _NUMBERS[action]
    except (KeyError, TypeError):
        known = actions.to_action(action)
        raise ArgumentError(f"{known} is never legal, so it has no number") from None


def numbered_action(number: SupportsIndex) -> Action:
    """As ``ACTIONS[number]``, except that a negative number or a bool is refused."""
    return ACTIONS[to_integer(number, "an action's number", 0, len(ACTIONS) - 1)]


def legal_mask(view: View) -> bytes:
    """One byte for each action: 1 if the viewer may play it now, and otherwise 0."""
    mask = bytearray(len(ACTIONS))
    for action in legal_actions(view):
        mask[_NUMBERS[action]] = 1
    return bytes(mask)
