"""The shapes of the server's replies. The OpenAPI document is made from them."""

from typing import Any, Generic, TypeVar

from pydantic import BaseModel, GetJsonSchemaHandler, model_serializer

import colunas
from colunas.adapters import pydantic as wire

T = TypeVar("T")


class Told(BaseModel, Generic[T]):
    """A value of the protocol, written with one more key: `text`, which puts it into words."""

    value: T
    text: str

    @model_serializer
    def _flat(self) -> Any:
        return colunas.to_data(self.value) | {"text": self.text}

    @classmethod
    def __get_pydantic_json_schema__(cls, core: Any, handler: GetJsonSchemaHandler) -> Any:
        def with_text(schema: Any) -> Any:
            schema = handler.resolve_ref_schema(schema)
            if "oneOf" in schema:
                return {"oneOf": [with_text(member) for member in schema["oneOf"]]}
            properties = schema["properties"] | {"text": {"type": "string"}}
            return schema | {"properties": properties, "required": [*schema["required"], "text"]}

        return with_text(handler(core["schema"])["properties"]["value"])


class ToldEvent(Told[wire.Event]):
    pass


class ToldChoice(Told[wire.Choice]):
    pass


class Scene(BaseModel):
    """The table as one seat sees it, the events that led there, and words for both."""

    view: wire.View
    events: list[ToldEvent]
    prompt: str
    lanes: list[str]
    captions: list[str]
    columns: list[list[str]]


class Report(Scene):
    """All that a seat may know of a game now."""

    version: int
    choices: list[ToldChoice]
    refusals: dict[str, str]
    result: wire.Result | None
    names: list[str | None]
    invite: str | None
    watch: str
    opponent: str
    awaits_friend: bool
    rematch_offered_by: int | None
    rematch: str | None


class Frame(Scene):
    """The table after one move of a game that is looked back on, with both hands open."""

    hands: list[list[wire.Card]]


class LookBack(BaseModel):
    """A whole game: one frame for the deal, and one for each move."""

    frames: list[Frame]
    names: list[str | None]
    result: wire.Result | None


class Key(BaseModel):
    """The key of a seat. Whoever has it plays that seat."""

    key: str


class Done(BaseModel):
    """The change has been stored."""


class Invitation(BaseModel):
    """Who invites, and to which rules."""

    host: str | None
    rules: wire.Rules
    text: str


class Advice(BaseModel):
    """One promising action, with its estimated chance of winning."""

    action: wire.Action
    win_chance: float
    text: str


class Hint(BaseModel):
    """The most promising actions at one version, best first."""

    version: int
    advice: list[Advice]


class Setting(BaseModel):
    """A value of a switch other than its default, in words that go on from the lobby's opening."""

    value: bool | int | str
    text: str


class Lobby(BaseModel):
    """The rules that a new game can have."""

    opening: str
    switches: dict[str, list[Setting]]
    presets: dict[str, wire.Rules]
