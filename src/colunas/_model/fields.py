"""What a field declares about itself: its range, its length and the version that brought it.

The constructor's check, the JSON form, the version stamp and the schema all follow from that
declaration, and so do a switch's command-line flag, test strategy and adapter parameter.
"""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, Final, Literal, NamedTuple, SupportsIndex, TypeVar, get_args

from attrs import Converter, field, fields

from colunas._model.coerce import MAX_DOCUMENT_BYTES, Range, to_instances, to_integer, to_tuple
from colunas._model.errors import ArgumentError, brief, unshown

if TYPE_CHECKING:
    from attrs import Attribute

T = TypeVar("T")


#: Who may see a field of an event. ``"its_player"`` is the player that the event names.
Audience = Literal["everyone", "both_players", "its_player"]


class Declaration(NamedTuple):
    #: The numbers that the field takes, or that each of its items takes.
    range: Range | None = None
    #: How many items the list has, where that is fixed.
    length: int | None = None
    #: The most items that JSON may hold for any other list. The default is a whole deck, and None
    #: leaves only the limit on a document's size.
    longest: int | None = 54
    #: The version of the protocol that brought the field.
    since: int = 1
    #: Whether a writer leaves it out at its default, although version 1 had it already.
    optional: bool = False
    #: Whether JSON must give it, although Python has a default.
    required: bool = False
    #: Who may see it, if it is a field of an event. One that does not say is shown to nobody.
    audience: Audience | None = None

    @property
    def left_out_at_default(self) -> bool:
        return self.optional or self.since > 1

    @property
    def most_items(self) -> int:
        return self.length or self.longest or MAX_DOCUMENT_BYTES


_KEY: Final = "colunas"
_NOTHING_DECLARED: Final = Declaration()


def declare(range: Range | None = None, **facts: Any) -> Mapping[str, Declaration]:
    """A field's ``metadata``. The arguments are those of `Declaration`."""
    return {_KEY: Declaration(range, **facts)}


#: Declares a field of an event that everyone may see.
public: Final = partial(declare, audience="everyone")


def declared(attribute: "Attribute[Any]") -> Declaration:
    found: Declaration = attribute.metadata.get(_KEY, _NOTHING_DECLARED)
    return found


def convert(attribute: "Attribute[Any]", value: object) -> Any:
    """Convert and check a value for one field, as its constructor does."""
    converter: Any = attribute.converter
    if isinstance(converter, Converter):
        return converter.converter(value, attribute)  # type: ignore[attr-defined]
    return value if converter is None else converter(value)


def of_its_type(_owner: object, attribute: "Attribute[Any]", value: object) -> None:
    """The validator of a field that takes the values of its annotation as they are."""
    kind: Any = attribute.type
    if not isinstance(value, kind):
        members = get_args(kind) or [kind]
        names = " or ".join(each.__name__.replace("NoneType", "None") for each in members)
        raise ArgumentError(f"expected {names} as {attribute.name}, not {unshown(value)}")


def tag(word: T) -> T:
    """The ``type`` field of an action, a phase or an event. It takes only its own word.

    Because it is a real field, even a cattrs converter that knows nothing of this library writes
    it, and can tell a ``Discard`` from a ``DestroyCard`` when it reads.
    """
    own_word: Any = Converter(_to_own_word, takes_field=True)
    return field(
        default=word, kw_only=True, repr=False, eq=False, converter=own_word, metadata=public()
    )


def _to_own_word(value: object, attribute: "Attribute[Any]") -> object:
    if not isinstance(value, str) or value != attribute.default:
        raise ArgumentError(f'the type of this value is "{attribute.default}", not {brief(value)}')
    return attribute.default  # A subclass of str, such as tomlkit's, is taken but not kept.


def type_name(cls: Any) -> str:
    """The ``type`` of an action, phase or event class, such as ``end_turn`` for ``EndTurn``."""
    word: str = fields(cls).type.default
    return word


def _in_range(value: Any, attribute: "Attribute[Any]") -> int:
    return to_integer(value, *attribute.metadata[_KEY].range)


def _in_range_or_none(value: Any, attribute: "Attribute[Any]") -> int | None:
    return None if value is None else to_integer(value, *attribute.metadata[_KEY].range)


def _each_in_range(values: Any, attribute: "Attribute[Any]") -> tuple[int, ...]:
    return tuple(map(attribute.metadata[_KEY].range.check, to_tuple(values, attribute.name)))


def _real_in_range(value: Any, attribute: "Attribute[Any]") -> float:
    return float(attribute.metadata[_KEY].range.check_real(value))


def _of_its_class(values: Any, attribute: Any) -> tuple[Any, ...]:
    item_class = attribute.type.__args__[0]
    return to_instances(values, item_class, attribute.name, declared(attribute).length)


# These converters read their field's declaration. mypy takes a constructor's argument types
# only from plain functions, so it is shown functions that take and give the same types.
if TYPE_CHECKING:

    def in_range(value: SupportsIndex) -> int: ...
    def in_range_or_none(value: SupportsIndex | None) -> int | None: ...
    def each_in_range(values: Iterable[SupportsIndex]) -> tuple[int, ...]: ...
    def real_in_range(value: float) -> float: ...
    def each_of_its_class(values: Iterable[Any]) -> tuple[Any, ...]: ...

else:
    in_range = Converter(_in_range, takes_field=True)
    in_range_or_none = Converter(_in_range_or_none, takes_field=True)
    each_in_range = Converter(_each_in_range, takes_field=True)
    real_in_range = Converter(_real_in_range, takes_field=True)
    each_of_its_class = Converter(_of_its_class, takes_field=True)
