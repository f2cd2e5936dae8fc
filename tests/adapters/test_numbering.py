"""Each action that can be legal has one number, for ever."""

from hashlib import sha256
from itertools import groupby

import pytest

import colunas
from colunas.adapters import ACTIONS, action_number
from tests.adapters.games import varied_states
from tests.support import position


def test_the_numbering_never_changes():
    runs = [(kind.__name__, len(list(run))) for kind, run in groupby(ACTIONS, type)]
    assert runs == [
        ("Place", 52 * 3 * 2 + 2 * 3 * 52 * 2),
        ("Cancel", 52 * (2 + 2) + 2 * 53),
        ("PlayEffect", 4 * 2 + 6 * 4 + 2 * 6),
        ("EndTurn", 1),
        ("Allow", 1),
        ("Discard", 54),
        ("Trade", 54 * 53),
        ("DestroyColumn", 3),
        ("DestroyCard", 54),
        ("SwapColumns", 9),
    ]
    digest = sha256(colunas.dumps(ACTIONS).encode()).hexdigest()
    assert digest == "843336786f8492f8923703d14927342b6465998c473bd54b73850987a63c53de"


def test_a_number_leads_back_to_its_action():
    assert [action_number(action) for action in ACTIONS] == list(range(len(ACTIONS)))


def test_every_legal_action_has_a_number():
    legal = {action for state in varied_states() for action in colunas.legal_actions(state)}
    assert {type(action) for action in legal} == set(map(type, ACTIONS))
    assert legal <= set(ACTIONS)


def test_every_cancel_of_a_joker_by_its_face_has_a_number():
    for card in list(colunas.Card)[:52]:
        face = f"{card.value[:-1]}{'S' if card.is_red else 'H'}"
        state = position(hands=([card, "JK2"], ""), columns=([], [f"JK1={face}"]))
        assert colunas.Cancel(card, "JK1") in colunas.legal_actions(state)
        assert ACTIONS[action_number(colunas.Cancel(card, "JK1"))].card is card


@pytest.mark.parametrize(
    "action",
    [colunas.Place("JK1", 0), colunas.Cancel("7S", "7C"), colunas.PlayEffect("7S", "trade")],
)
def test_an_action_that_is_never_legal_has_none(action):
    with pytest.raises(colunas.ArgumentError, match="never legal"):
        action_number(action)


@pytest.mark.parametrize("value", [3, None, {"type": "end_turn"}, colunas.EndTurn])
def test_what_is_no_action_has_none(value):
    with pytest.raises(colunas.ArgumentError, match="expected an action"):
        action_number(value)
