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
    about_to_win: int | None


class Standing(BaseModel):
    """Who plays a game, and how it stands. Times are the server's, in seconds since 1970."""

    result: wire.Result | None
    names: list[str | None]
    watch: str
    opponent: str
    awaits_friend: bool
    rematch_offered_by: int | None
    rematch: str | None
    now: float
    deadline: float | None


class Report(Scene, Standing):
    """All that a seat may know of a game now: its update, with words."""

    version: int
    cursor: str
    from_start: bool
    can_undo: bool
    choices: list[ToldChoice]
    refusals: dict[str, str]
    invite: str | None
    rematch_declined_by: int | None
    present: list[bool]
    last_moved: list[float | None]


class Summary(Standing):
    """A game as the lobby lists it."""

    seat: int | None
    to_act: int | None
    turn: int
    changed: float


class Summaries(BaseModel):
    """The game of each key that has one."""

    games: dict[str, Summary]


class Frame(Scene):
    """The table after one move of a game that is looked back on. An unknown hand is null."""

    hands: list[list[wire.Card] | None]


class LookBack(BaseModel):
    """A whole game: one frame for the deal, and one for each move.

    For a file, `games` counts its valid games, and `skipped` says why the first other one is not.
    """

    frames: list[Frame]
    names: list[str | None]
    result: wire.Result | None
    games: int = 1
    skipped: str | None = None


class Record(BaseModel):
    """The game as one seat saw it, in the notation."""

    text: str


class Key(BaseModel):
    """The key of a seat. Whoever has it plays that seat."""

    key: str


class Done(BaseModel):
    """The change has been stored."""


class Invitation(BaseModel):
    """Who invites, to which rules, and with how much time for a move."""

    host: str | None
    rules: wire.Rules
    text: str
    move_seconds: int | None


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
