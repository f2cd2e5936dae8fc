"""Secrets are opt-in: each field of an event says who may see it."""

from typing import get_args

import attrs
import pytest

import colunas
from colunas._engine.views import _as_seen
from colunas._model.fields import declare, declared, public
from colunas.events import Drew, Event


@pytest.mark.parametrize("kind", get_args(Event), ids=lambda kind: kind.__name__)
def test_every_field_says_who_may_see_it_and_a_secret_one_is_not_in_the_repr(kind):
    for field in attrs.fields(kind):
        assert declared(field).audience is not None, f"say who may see {field.name}"
        assert declared(field).audience == "everyone" or not field.repr


@pytest.mark.parametrize("viewer", [0, 1, None])
def test_a_field_that_does_not_say_is_shown_to_nobody(viewer):
    @attrs.frozen
    class Peeked:
        player: int = attrs.field(metadata=public())
        card: str | None = attrs.field()

    assert _as_seen(Peeked(0, "7H"), viewer) == Peeked(0, None)


def test_a_secret_of_an_event_that_names_no_player_is_shown_to_nobody():
    @attrs.frozen
    class Burnt:
        card: str | None = attrs.field(metadata=declare(audience="its_player"))

    assert _as_seen(Burnt("7H"), 0) == Burnt(None)


def test_a_subclass_of_an_event_keeps_its_secrets():
    class Own(Drew):
        pass

    (seen,) = colunas.view_events([Own(player=0, count=1, cards=["7H"])], 1)
    assert seen.cards is None
