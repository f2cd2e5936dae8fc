"""A cattrs converter that knows nothing of this library reads back what it wrote."""

from typing import get_args

import attrs
import cattrs
import pytest
from cattrs.preconf.json import make_converter

import colunas
from colunas import Action, Allow, DestroyCard, Discard, EndTurn
from colunas.events import Event
from colunas.phases import Phase
from tests.golden.stored import stored
from tests.schemas.generate import ROOTS

TAGGED = [cls for union in (Action, Phase, Event) for cls in get_args(union)]


def test_actions_with_the_same_fields_stay_apart():
    actions = [EndTurn(), Allow(), Discard("7H"), DestroyCard("7H")]
    converter = make_converter()
    assert converter.loads(converter.dumps(actions), list[Action]) == actions


def test_every_stored_value_comes_back_equal():
    plain, for_json = cattrs.Converter(), make_converter()
    for name, data in stored():
        cls = ROOTS[name]
        value = colunas.from_data(data, cls)
        assert plain.structure(plain.unstructure(value), cls) == value
        assert for_json.loads(for_json.dumps(value), cls) == value


@pytest.mark.parametrize("cls", TAGGED, ids=lambda cls: cls.__name__)
def test_a_type_is_the_name_of_its_class_and_stays_out_of_patterns(cls):
    field = attrs.fields(cls)[-1]
    assert field.name == "type"
    assert get_args(field.type) == (field.default,)
    assert field.default.title().replace("_", "") == cls.__name__
    assert "type" not in cls.__match_args__


def test_a_type_takes_only_its_own_word_and_is_not_shown():
    assert repr(Discard("7H", type="discard")) == "Discard(card=Card('7H'))"
    with pytest.raises(colunas.ArgumentError, match='is "discard", not "destroy_card"'):
        Discard("7H", type="destroy_card")
