"""The two public functions, which check their arguments and pick the reader or the writer."""

from collections.abc import Sequence
from types import UnionType
from typing import TYPE_CHECKING, Any, Final, TypeVar, Union, get_args, get_origin, overload

from colunas._display.voice import to_language
from colunas._model.actions import Action
from colunas._model.cards import Card, to_card
from colunas._model.coerce import to_flag, to_game_part
from colunas._model.errors import ArgumentError, brief
from colunas._model.log import GameLog
from colunas._model.view import View
from colunas._protocol.decoding import decode
from colunas._protocol.syntax import is_too_large
from colunas.notation._cards import LETTERS, SIGNS, write_card
from colunas.notation._loose import loose_card, loose_move
from colunas.notation._mistakes import Mistake, Spot
from colunas.notation._reading import read_games, too_large
from colunas.notation._typography import INVISIBLE, tidy
from colunas.notation._words import write_move
from colunas.notation._writing import BETWEEN_GAMES, write_game

if TYPE_CHECKING:  # type checkers bring it along, so it is no dependency
    from typing_extensions import TypeForm

T = TypeVar("T")

_LONGEST_MOVE: Final = 200


def dumps(
    value: Card | str | Action | GameLog | Sequence[GameLog],
    *,
    lang: str = "en",
    ascii: bool = False,
) -> str:
    """Write a card or an action as one word, or a game as a few lines.

    :func:`loads` gives back an equal value. A log that the short form cannot give back exactly,
    such as a puzzle, is written as JSON. A game's text holds its seed or its hands, so it is as
    secret as the log.

    :param value: a card or its code, an action, a log, or a list of logs.
    :param lang: ``"en"`` or ``"pt"``: the language of the suit letters, if `ascii` is set.
    :param ascii: write nothing but ASCII, with letters for the suits.
    :raises ProtocolError: for a log beyond the limits of the JSON protocol.
    :raises ArgumentError: for any other bad value.

    >>> from colunas import notation
    >>> notation.dumps(colunas.Place("JK1", 0, face="7H"))
    'JK1=7♥>1'
    >>> notation.dumps(colunas.Cancel("7H", "7C"), lang="pt", ascii=True)
    '7Cx7P'
    """
    lang, ascii = to_language(lang), to_flag(ascii)
    suits = LETTERS[lang] if ascii else SIGNS
    if isinstance(value, Card | str):
        return write_card(to_card(value), suits)
    if isinstance(value, Action):
        return write_move(value, suits)
    given: Sequence[Any] = value if isinstance(value, list | tuple) and value else [value]
    what = "a Card, an action, a GameLog or a list of at least one GameLog"
    logs = [to_game_part(log, GameLog, what) for log in given]
    return BETWEEN_GAMES.join([write_game(log, lang, ascii) for log in logs])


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
    """Read a card, an action, a game or several games, as a person writes them.

    An action that is spelled out whole is returned even if it is illegal, so that
    :func:`~colunas.apply` can say why. A game is played while it is read, so its log is valid,
    unless it was written as JSON.

    :param text: text, or bytes in UTF-8 or in UTF-16 with a BOM.
    :param cls: :class:`~colunas.Card`, :data:`~colunas.Action` or some of its classes,
        :class:`~colunas.GameLog`, or ``list[GameLog]``.
    :param view: the position in which a single move is made. The text may then leave out whatever
        is clear from that position. An error may list the viewer's cards, so show it only to them.
    :param lang: ``"en"`` or ``"pt"``: the language of the suit letters and of the errors. Without
        it, a game's ``lang`` header decides, or else it is English.
    :raises ProtocolError: for a text that cannot be read or could mean several things, and for a
        ``result`` that the moves do not give.
    :raises IllegalAction: for a game that breaks the rules. A note gives the line, turn and word.
    :raises ArgumentError: for any other bad value.

    >>> from colunas import notation
    >>> notation.loads("4 de copas na 2", colunas.Action, lang="pt")
    Place(card=Card('4H'), column=1, face=None, draw=True)
    >>> log = notation.loads("1. A: 7♠>1 9♥>2\\n2. B: 5♦>1\\nresult: A", colunas.GameLog)
    >>> len(log.moves), log.result
    (5, Result(winner=0, by='columns'))
    """
    lang = None if lang is None else to_language(lang)
    to_game_part(view, View | None, "a View")
    kinds = get_args(cls) if get_origin(cls) in (Union, UnionType) else [cls]
    is_lone = cls is Card or all(kind in get_args(Action) for kind in kinds)
    is_list = get_origin(cls) is list and get_args(cls) == (GameLog,)
    if not (is_lone or is_list or cls is GameLog):
        raise ArgumentError(f"expected Card, Action, GameLog or list[GameLog], not {brief(cls)}")
    if isinstance(text, bytes | bytearray):
        text = decode(text)
    elif not isinstance(text, str):
        raise ArgumentError(f"expected text or bytes, not {brief(text)}")
    try:
        if is_lone:
            return _lone(text.strip().strip(INVISIBLE), cls, view, lang)
        if not is_list and is_too_large(text):
            raise too_large(None)
        readings = read_games([text.replace("\r\n", "\n").replace("\r", "\n")], lang)
        if is_list:
            return [reading.sound_log() for reading in readings]
        log = next(readings).sound_log()
        if second := next(readings, None):
            raise Mistake("several", Spot(second.line))
        return log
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
