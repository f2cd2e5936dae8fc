"""Who may see each field of an event. A field that does not say is shown to nobody."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Final, Literal

from colunas._model.coerce import Range
from colunas._model.fields import declare

if TYPE_CHECKING:
    from attrs import Attribute

#: ``"its_player"`` is the player that the event names.
Audience = Literal["everyone", "both_players", "its_player"]

_KEY: Final = "colunas.audience"


def seen_by(audience: Audience, range: Range | None = None, **facts: Any) -> Mapping[str, object]:
    """An event field's ``metadata``. The other arguments are those of `declare`."""
    return {**declare(range, **facts), _KEY: audience}


def public(range: Range | None = None, **facts: Any) -> Mapping[str, object]:
    return seen_by("everyone", range, **facts)


def audience(attribute: "Attribute[Any]") -> Audience | None:
    found: Audience | None = attribute.metadata.get(_KEY)
    return "everyone" if attribute.name == "type" else found
