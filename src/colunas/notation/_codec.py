"""The two public functions, which check their arguments and pick the reader or the writer."""

from types import UnionType
from typing import TYPE_CHECKING, Any, Final, TypeVar, Union, get_args, get_origin, overload

from colunas._display.voice import to_language
from colunas._model.actions import Action
from colunas._model.cards import Card
from colunas._model.coerce import to_flag, to_instance
from colunas._model.errors import ArgumentError
from colunas._model.text import brief
from colunas._model.view import View
from colunas._protocol.decoding import decode
from colunas.notation._cards import LETTERS, SIGNS, write_card
from colunas.notation._loose import loose_card, loose_move
from colunas.notation._mistakes import Mistake
from colunas.notation._typography import INVISIBLE, tidy
from colunas.notation._words import write_move

if TYPE_CHECKING:  # type checkers bring it along, so it is no dependency
    from typing_extensions import TypeForm

T = TypeVar("T")

_LONGEST_MOVE: Final = 200


def dumps(value: Card | Action, *, lang: str = "en", ascii: bool = False) -> str:
    """Write a card or an action."""
    lang = to_language(lang)
    suits = LETTERS[lang] if to_flag(ascii) else SIGNS
    if isinstance(value, Card):
        return write_card(value, suits)
    return write_move(to_instance(value, Action, "a Card or an action"), suits)


@overload
def loads(
    text: str | bytes | bytearray, cls: type[T], *, view: View | None = ..., lang: str | None = ...
) -> T: ...
@overload
def loads(
    text: str | bytes | bytearray,
    cls: "TypeForm[T]",
    *,
    view: View | None = ...,
    lang: str | None = ...,
) -> T: ...
@overload
def loads(
    text: str | bytes | bytearray, cls: object, *, view: View | None = ..., lang: str | None = ...
) -> Any: ...
def loads(
    text: str | bytes | bytearray, cls: Any, *, view: View | None = None, lang: str | None = None
) -> Any:
    """Read a card or an action."""
    lang = None if lang is None else to_language(lang)
    to_instance(view, View | None, "a View")
    if isinstance(text, bytes | bytearray):
        text = decode(bytes(text))
    elif not isinstance(text, str):
        raise ArgumentError(f"expected text or bytes, not {brief(text)}")
    kinds = get_args(cls) if get_origin(cls) in (Union, UnionType) else [cls]
    if cls is not Card and not all(kind in get_args(Action) for kind in kinds):
        raise ArgumentError(f"expected Card or Action, not {brief(cls)}")
    try:
        return _lone(text.strip().strip(INVISIBLE), cls, view, lang)
    except Mistake as mistake:
        raise mistake.error(lang) from None


def _lone(text: str, cls: Any, view: View | None, lang: str | None) -> Card | Action:
    if len(text) > _LONGEST_MOVE:
        raise Mistake("long_move", word=brief(text), limit=_LONGEST_MOVE)
    if not (text := tidy(text)):
        raise Mistake("empty")
    if cls is Card:
        return loose_card(text, view, lang)
    action = loose_move(text, view, lang)
    if type(action) not in (get_args(cls) or [cls]):
        raise Mistake("other_kind", word=brief(text))
    return action
