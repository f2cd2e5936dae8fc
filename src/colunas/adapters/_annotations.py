"""How pydantic reads, writes and describes one of our classes: by asking the protocol."""

import re
from functools import cache, partial
from typing import TYPE_CHECKING, Annotated, Any, Final, Generic, TypeAlias, TypeVar, get_args

from colunas import Action, Game, GameLog, ProtocolError
from colunas._model.errors import printable, unshown
from colunas._protocol.codec import from_data, to_data
from colunas._protocol.schemas import schema
from colunas.adapters._extras import needs_extra
from colunas.events import Event
from colunas.phases import Phase

with needs_extra("pydantic"):
    from pydantic import GetJsonSchemaHandler, GetPydanticSchema
    from pydantic_core import PydanticCustomError, ValidationError, core_schema

T = TypeVar("T")

# The bundle's definition of each annotation, where that is not named after its class. Events are
# a closed set here: a program that is built on this release reads and writes no others.
_DEFINITIONS: Final[dict[Any, str]] = {Action: "Action", Phase: "Phase", Event: "KnownEvent"}

_PATH_STEP: Final = re.compile(r'\.([\w$]+)|\[(\d+)\]|\["?(.*?)"?\](?=[.[]|$)')


def _read(cls: Any, given: object) -> Any:
    try:
        if not isinstance(given, cls):
            return from_data(given, cls)
        to_data(given)  # A constructor checks each field alone; the writer checks the whole.
    except ProtocolError as error:
        raise _validation_error(error) from None
    return given


def _validation_error(error: ProtocolError) -> ValidationError:
    """Pydantic would attach the input to any other exception, and the input may hold a seed."""
    steps = _PATH_STEP.findall(error.path or "")
    location = tuple(int(index) if index else key or odd_key for key, index, odd_key in steps)
    cause = PydanticCustomError("colunas_protocol", printable(error.message))
    return ValidationError.from_exception_data(
        "colunas", [{"type": cause, "loc": location, "input": None}]
    )


def _write(cls: Any, value: object, handler: core_schema.SerializerFunctionWrapHandler) -> Any:
    # Pydantic does not check assignments, and a state must never go out in place of a view.
    if not isinstance(value, cls):
        name = _DEFINITIONS.get(cls) or cls.__name__
        raise ProtocolError(f"expected {name}, not {unshown(value)}")
    return handler(to_data(value))  # Only the handler applies `include` and `exclude`.


def _definition_name(cls: Any) -> str:
    written = GameLog if cls is Game else cls
    return _DEFINITIONS.get(written) or written.__name__


@cache
def _bundle() -> dict[str, Any]:
    definitions: dict[str, Any] = schema("protocol")["$defs"]
    return definitions


def _described(name: str, variant: str = "") -> dict[str, Any]:
    """The arguments that make a core schema stand for one of the bundle's definitions.

    Pydantic lists it under the part of ``ref`` before the colon, in ``$defs`` or in OpenAPI's
    components. The prefix leaves names such as ``Card`` to the user's own models. Pydantic takes
    equal refs for one validator, so classes that share a definition need different variants.
    """
    return {
        "ref": f"Colunas{name}:{variant}",
        "metadata": {"pydantic_js_functions": [lambda _, handler: _link(_bundle()[name], handler)]},
    }


def _link(part: Any, handler: GetJsonSchemaHandler) -> Any:
    """Copy a part of the bundle, with each reference replaced by one that pydantic has made."""
    if isinstance(part, list):
        return [_link(item, handler) for item in part]
    if not isinstance(part, dict):
        return part
    if "$ref" in part:
        target = core_schema.any_schema(**_described(part["$ref"].removeprefix("#/$defs/")))
        # The handler registers the definitions inside the schema that it is given, not that one.
        return handler(core_schema.list_schema(target))["items"]
    return {key: _link(value, handler) for key, value in part.items()}


def _core_schema(cls: Any, _handler: object = None) -> core_schema.CoreSchema:
    return core_schema.no_info_plain_validator_function(
        partial(_read, cls),
        serialization=core_schema.wrap_serializer_function_ser_schema(
            partial(_write, cls), schema=core_schema.any_schema()
        ),
        **_described(_definition_name(cls), variant=str(id(cls))),
    )


#: ``AsText[X]`` is an ``X`` that JSON holds as text, so FastAPI takes it in a path or a query.
AsText: TypeAlias = Annotated[T, GetPydanticSchema(_core_schema)]

if TYPE_CHECKING:
    AsObject: TypeAlias = Annotated[T, ...]
else:

    class AsObject(Generic[T]):
        """``AsObject[X]`` is an ``X`` that JSON holds as an object.

        FastAPI looks for a parameter in the request's body if its type is a generic class with
        this method. It would look for an ``Annotated`` attrs class in the query.
        """

        @classmethod
        def __get_pydantic_core_schema__(cls, source, _handler):
            return _core_schema(*get_args(source))
