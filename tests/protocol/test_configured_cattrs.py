"""`configure_converter` gives our values the protocol's form inside other people's types."""

import dataclasses
import enum
import importlib.util
from functools import partial
from typing import NamedTuple, TypedDict

import attrs
import cattrs
import pytest

import colunas
from colunas import Action, Allow, Card, DestroyCard, Discard, EndTurn, ProtocolError
from colunas.events import Event
from colunas.phases import Phase
from tests.golden.stored import stored
from tests.schemas.generate import ROOTS

STEP = colunas.step(colunas.new_game("theirs"), EndTurn())
LIBRARIES = ["json", "orjson", "ujson", "msgspec", "msgpack", "cbor2"]
INSTALLED = [name for name in LIBRARIES if importlib.util.find_spec(name)]


def preconfigured(name):
    return importlib.import_module(f"cattrs.preconf.{name}").make_converter()


MAKERS = {
    "plain": cattrs.Converter,
    "base": cattrs.BaseConverter,
    "no extra keys": partial(cattrs.Converter, forbid_extra_keys=True),
    "no defaults": partial(cattrs.Converter, omit_if_default=True),
    "no details": partial(cattrs.Converter, detailed_validation=False),
    "attrs converters first": partial(cattrs.Converter, prefer_attrib_converters=True),
    "json": partial(preconfigured, "json"),
}


def configured(make):
    converter = make()
    colunas.configure_converter(converter)
    return converter


@pytest.fixture(params=MAKERS)
def converter(request):
    return configured(MAKERS[request.param])


@attrs.frozen
class Room:
    state: colunas.GameState
    views: dict[str, colunas.View]
    history: list[Action]
    last: Action | None
    waiting: Action | None
    passing: EndTurn | Allow
    phase: Phase
    events: list[Event]
    rules: colunas.Rules | None
    reason: colunas.Reason
    card: Card | None
    tally: dict[Card, int]


@dataclasses.dataclass
class Request:
    seat: int
    action: Action | None


ROOM = Room(
    state=STEP.state,
    views={"ana": colunas.view(STEP.state, 0)},
    history=[EndTurn(), Allow(), Discard("7H"), DestroyCard("7H"), colunas.Place("7S", 0)],
    last=DestroyCard("7H"),
    waiting=None,
    passing=Allow(),
    phase=STEP.state.phase,
    events=list(STEP.events),
    rules=colunas.Rules(),
    reason=colunas.Reason.MIXED_PILE,
    card=Card("10H"),
    tally={Card("AS"): 2},
)


def test_our_values_have_the_protocols_form_inside_their_class(converter):
    data = converter.unstructure(ROOM)
    for name in attrs.fields_dict(Room).keys() - {"views", "waiting", "tally"}:
        assert repr(data[name]) == repr(colunas.to_data(getattr(ROOM, name))), name
    assert data["views"] == {"ana": colunas.to_data(ROOM.views["ana"])}
    assert (data["waiting"], data["tally"]) == (None, {"AS": 2})
    assert converter.structure(data, Room) == ROOM


@pytest.mark.parametrize("name", INSTALLED)
def test_a_preconfigured_converter_reads_its_own_text(name):
    converter = configured(partial(preconfigured, name))
    assert converter.loads(converter.dumps(ROOM), Room) == ROOM


def test_every_stored_value_is_read_and_written_as_stored():
    converter = configured(cattrs.Converter)
    for name, data in stored():
        value = converter.structure(data, ROOTS[name])
        assert value == colunas.from_data(data, ROOTS[name])
        assert converter.unstructure(value) == data


def test_typed_dicts_named_tuples_and_mixed_unions():
    class Message(TypedDict):
        action: Action

    class Pair(NamedTuple):
        card: Card
        action: Action | str

    converter = configured(MAKERS["json"])
    for value, cls in [
        ({"action": Allow()}, Message),
        (Pair(Card("AS"), "resign"), Pair),
        (Pair(Card("AS"), Allow()), Pair),
        (STEP.events[0], Action | Event),
    ]:
        assert converter.loads(converter.dumps(value, cls), cls) == value


def first_leaf(error):
    return first_leaf(error.exceptions[0]) if isinstance(error, ExceptionGroup) else error


@pytest.mark.parametrize(
    "action",
    [
        {"type": "place", "card": "7S", "column": "1"},
        {"type": "place", "card": "7S", "column": 1, "draw": "false"},
        {"type": "place", "card": "7S", "column": 3},
        {"type": "allow", "extra": 1},
        {"type": "alow"},
        {"card": "7S"},
        "allow",
    ],
    ids=str,
)
def test_our_error_reaches_them_whole(converter, action):
    with pytest.raises(ProtocolError) as ours:
        colunas.from_data(action, Action)
    with pytest.raises((ProtocolError, cattrs.BaseValidationError)) as theirs:
        converter.structure([{"seat": 0, "action": action}], list[Request])
    assert first_leaf(theirs.value) == ours.value


def test_cattrs_adds_their_part_of_the_path():
    data = [{"seat": 0, "action": {"type": "discard", "card": 7}}]
    with pytest.raises(cattrs.BaseValidationError) as caught:
        configured(cattrs.Converter).structure(data, list[Request])
    found = cattrs.transform_error(caught.value, format_exception=lambda error, _: error.path)
    assert found == ["$.card @ $[0].action"]


class Colour(enum.Enum):
    RED = "red"


@attrs.frozen
class Theirs:
    count: int
    name: str
    flag: bool
    colour: Colour
    letters: tuple[str, ...]
    maybe: int | None = None


def outcome(work, *arguments):
    try:
        return work(*arguments)
    except Exception as error:
        return type(first_leaf(error))


@pytest.mark.parametrize("name", MAKERS)
def test_their_own_types_are_left_alone(name):
    before, after = MAKERS[name](), configured(MAKERS[name])
    loose = {"count": "7", "name": 5, "flag": "false", "colour": "red", "letters": "ab"}
    value = before.structure(loose, Theirs)
    assert after.unstructure(value) == before.unstructure(value)
    for data in loose, loose | {"extra": 1}, loose | {"count": "x"}:
        assert outcome(after.structure, data, Theirs) == outcome(before.structure, data, Theirs)


def test_their_hooks_apply_to_their_fields_and_not_to_ours():
    converter = cattrs.Converter()
    converter.register_unstructure_hook(int, hex)
    converter.register_structure_hook(int, lambda text, _: int(text, 16))
    converter.register_unstructure_hook(enum.Enum, lambda member: member.name)
    colunas.configure_converter(converter)
    request = Request(10, colunas.DestroyColumn(2))
    data = {"seat": "0xa", "action": {"type": "destroy_column", "column": 2}}
    assert converter.unstructure(request) == data
    assert converter.structure(data, Request) == request
    assert converter.unstructure([Colour.RED, Card("AS")]) == ["RED", "AS"]


def test_a_converter_that_was_used_before_can_be_configured():
    converter = cattrs.Converter()
    assert "format" not in converter.unstructure(ROOM)["state"]
    colunas.configure_converter(converter)
    assert converter.unstructure(ROOM)["state"]["format"] == "colunas.state"


def test_what_we_would_refuse_is_not_written(converter):
    class Mine(Discard):
        pass

    for value in Request(0, Mine("7H")), attrs.evolve(STEP.state, deck=()):
        with pytest.raises(ProtocolError):
            converter.unstructure(value)


def holder(annotation, value):
    return attrs.make_class("Holder", {"field": attrs.field(type=annotation)})(value)


@pytest.mark.parametrize(
    "annotation",
    [colunas.View, colunas.View | None, colunas.View | str, colunas.Update, Action, Card],
    ids=["View", "optional", "mixed", "Update", "Action", "Card"],
)
def test_a_field_of_one_of_our_types_takes_no_other(converter, annotation):
    game = colunas.Game(STEP.state)
    for secret in STEP.state, game, game.log():
        with pytest.raises(ProtocolError):
            converter.unstructure(holder(annotation, secret))


def test_nor_does_it_take_a_container_or_text(converter):
    for annotation in colunas.View, colunas.View | None, Action:
        for value in [STEP.state], {"state": STEP.state}, "theirs":
            with pytest.raises(ProtocolError) as caught:
                converter.unstructure(holder(annotation, value))
            assert "theirs" not in str(caught.value)


@pytest.mark.parametrize("name", ["plain", "json"])
def test_the_items_of_their_containers_take_no_other_either(name):
    for annotation, value in [
        (list[colunas.View], [STEP.state]),
        (list[colunas.View] | str, [STEP.state]),
        (dict[str, colunas.View] | colunas.View | None, {"ana": STEP.state}),
        (tuple[Event, ...], (STEP.state,)),
        (dict[str, colunas.View] | None, {"ana": STEP.state}),
    ]:
        with pytest.raises(ProtocolError):
            configured(MAKERS[name]).unstructure(holder(annotation, value))


def test_something_that_is_no_converter_is_the_callers_fault():
    with pytest.raises(colunas.ArgumentError, match="the class Converter"):
        colunas.configure_converter(cattrs.Converter)
