"""Reading a text: its lone card or move, or each of its games, going on past a broken one."""

import io
import re
from collections.abc import Iterable, Iterator
from types import UnionType
from typing import TYPE_CHECKING, Any, Final, TypeVar, Union, get_args, get_origin, overload

from attrs import evolve, frozen

from colunas._display.describe import describe
from colunas._display.voice import Language, to_language
from colunas._engine.replay import validate
from colunas._model.actions import Action
from colunas._model.cards import Card
from colunas._model.coerce import MAX_DOCUMENT_BYTES, to_instance
from colunas._model.errors import ArgumentError, ProtocolError, brief
from colunas._model.log import GameLog
from colunas._model.refusals import Reason
from colunas._model.report import BadMove, Report
from colunas._model.view import View
from colunas._protocol.archives import JSON_START, json_logs
from colunas._protocol.json_text import decode, is_too_large
from colunas.notation._headers import Heading, has_portuguese_keys, read_language, sort_lines
from colunas.notation._lines import BLANK, CONTENT, DASHES, tidy
from colunas.notation._mistakes import Mistake, Refused, Spot, say
from colunas.notation._moves import Speller
from colunas.notation._real_table import Dealer
from colunas.notation._turns import Playing, Turn, read_turns
from colunas.notation._typed_moves import loose_card, loose_move

if TYPE_CHECKING:  # type checkers bring it along, so it is no dependency
    from typing_extensions import TypeForm

T = TypeVar("T")
_Text = str | bytes | bytearray

_LONGEST_MOVE: Final = 200
#: A line between two games. Phones turn two hyphens into a long dash, so one long dash is enough.
#: Each text that ``colunas convert`` prints opens with the comment, so it parts two of them.
SEPARATOR: Final = re.compile(
    rf"""^{BLANK}*+ (?: -*+[{DASHES}][-{DASHES}]*+ | -{{3,}}+ | \#\ Colunas\ games )
    (?:{BLANK}++\#.*+|{BLANK}*+) $""",
    re.MULTILINE | re.VERBOSE,
)
_COMMENT_LINE: Final = re.compile(rf"^{BLANK}*+#.*", re.MULTILINE)
# Bytes that are not UTF-8 arrive as lone surrogates, and UTF-16 without its BOM as NULs.
_BAD_BYTE: Final = re.compile("[\0\ud800-\udfff]")
# At a real table, each of these means that no deal allows the card, and that has one reason.
_CARD_IS_ELSEWHERE: Final = (
    Reason.NOT_IN_HAND,
    Reason.NOT_IN_OPPONENT_HAND,
    Reason.DRAW_NOT_IN_DECK,
)


@frozen
class Reading:
    """What one game of a text came to."""

    #: Where the game begins.
    line: int
    #: The game, or as much of it as is legal. None if it is unreadable.
    log: GameLog | None = None
    #: What is wrong, if anything is.
    error: ProtocolError | None = None
    #: The verdict on notes that were played. A log in JSON is not judged while it is read.
    report: Report | None = None
    #: The action that was refused, if one was.
    action: Action | None = None
    #: Where the refused word stands, in the reader's language.
    place: str = ""

    @property
    def fault(self) -> str:
        """What is wrong with notes that are readable but invalid, and where."""
        if self.error is None or self.log is None:
            return ""
        return f"{self.place}: {self.error.message}" if self.place else str(self.error)

    def sound_log(self) -> GameLog:
        """The log, or else its fault as an error."""
        if self.report is not None and (bad := self.report.bad_move):
            bad.refusal.add_note(self.fault)
            raise bad.refusal
        if self.error or self.log is None:
            raise self.error or AssertionError
        return self.log


def read_games(chunks: Iterable[str], lang: str | None, line: int = 1) -> Iterator[Reading]:
    """Read text whose lines end in line feeds, and count them from `line`."""
    try:
        for first, text in _sections(chunks, line):
            yield from _read_section(text, first, lang)
            line = first + text.count("\n")
    except ProtocolError as error:  # the file failed, not a game in it
        yield Reading(line, error=error.with_traceback(None))


def _sections(chunks: Iterable[str], line: int) -> Iterator[tuple[int, str]]:
    """The number of the first line, and the text, of each part between two separators."""
    section, first = io.StringIO(), line
    for block in _whole_lines(chunks):
        for index, part in enumerate(SEPARATOR.split(block)):
            if index:
                yield first, section.getvalue()
                section, first = io.StringIO(), line
            _add(section, part)
            line += part.count("\n")
    yield first, section.getvalue()


def _whole_lines(chunks: Iterable[str]) -> Iterator[str]:
    begun = io.StringIO()
    for chunk in chunks:
        whole, newline, rest = chunk.rpartition("\n")
        if newline:
            yield begun.getvalue() + whole + newline
            begun = io.StringIO()
        _add(begun, rest)
    yield begun.getvalue()


def _add(text: io.StringIO, piece: str) -> None:
    """Text stops growing once it is past the limit for one game."""
    if text.tell() <= MAX_DOCUMENT_BYTES:
        text.write(piece)


def _read_section(text: str, first: int, lang: str | None) -> Iterator[Reading]:
    if is_too_large(text):
        yield Reading(first, error=Mistake("too_large", Spot(line=first)).error(lang))
    elif content := CONTENT.search(text):
        if JSON_START.match(text, content.end()):
            for entry in json_logs([_COMMENT_LINE.sub("", text)], None):
                if (error := entry.error) and error.line:
                    error = evolve(error, line=error.line + first - 1)
                yield Reading(entry.origin.line + first - 1, entry.log, error)
        else:
            start = content.start()
            yield _read_game(text[start:], first + text.count("\n", 0, start), lang)


def _read_game(text: str, first: int, lang: str | None) -> Reading:
    """`lang` names the suit letters. Errors are in that language, or else in that of the keys."""
    voice = lang
    try:
        if bad := _BAD_BYTE.search(text):
            number = first + text.count("\n", 0, bad.start())
            spot = Spot("", number, bad.start() - text.rfind("\n", 0, bad.start()))
            raise Mistake("not_unicode", spot)
        headers, turn_lines = sort_lines(text, first)
        voice = lang or ("pt" if has_portuguese_keys(headers) else None)
        speller = Speller(read_language(headers, lang))
        heading = Heading(headers, speller, text, voice := speller.lang or voice)
        turns = read_turns(turn_lines, speller, heading)
        speller.check_language()
        if not turns and heading.seed is None:
            raise Mistake("first_turn", Spot(line=first))
        return _play(heading, turns, first, voice)
    except Mistake as mistake:
        return Reading(first, error=mistake.error(voice))


def _play(heading: Heading, turns: list[Turn], line: int, lang: str | None) -> Reading:
    dealer = Dealer(heading, turns[0].player if turns else None)
    playing = Playing(dealer, turns)
    try:
        playing.play()
    except Refused as refused:
        log = dealer.log(meta=heading.meta)
        refusal, spot, advice = refused.refusal, refused.spot, refused.advice
        place = say("spot", lang, line=spot.line, turn=spot.turn, word=brief(spot.word))
        cause = describe(refusal, lang=to_language(lang or "en"))
        if heading.seed is None and refusal.reason in _CARD_IS_ELSEWHERE:
            refusal, advice = evolve(refusal, reason=Reason.NOT_IN_HAND), "no_deal"
        if advice is not None:
            cause += f" {say(advice, lang, next_turn=len(turns) + 1)}"
        bad = BadMove(index=len(log.moves), player=playing.player, refusal=refusal)
        report = evolve(validate(log), valid=False, bad_move=bad, result=None)
        error = ProtocolError(cause, None, spot.line, spot.column)
        return Reading(line, log, error, report, playing.action, place)
    log = dealer.log(result=heading.result or playing.state.result, meta=heading.meta)
    if report := validate(log):
        return Reading(line, log, None, report)
    if report.winner is None:
        fault = Mistake("open", heading.result_spot)
    else:
        fault = Mistake("won", heading.result_spot, name=brief(heading.names[report.winner]))
    return Reading(line, log, fault.error(lang), report)


@overload
def loads(
    text: _Text, cls: type[T], *, view: View | None = ..., lang: Language | None = ...
) -> T: ...
@overload
def loads(
    text: _Text, cls: "TypeForm[T]", *, view: View | None = ..., lang: Language | None = ...
) -> T: ...
@overload
def loads(
    text: _Text, cls: object, *, view: View | None = ..., lang: Language | None = ...
) -> Any: ...
def loads(text: _Text, cls: Any, *, view: View | None = None, lang: Language | None = None) -> Any:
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
        it, a game's ``lang`` header decides, or else the letters are English.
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
    to_instance(view, View | None, "a View")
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
            return _lone(text.strip(), cls, view, lang)
        if not is_list and is_too_large(text):
            raise Mistake("too_large", Spot())
        readings = read_games([text.replace("\r\n", "\n").replace("\r", "\n")], lang)
        if not (first := next(readings, None)):
            raise Mistake("empty", Spot())
        log = first.sound_log()
        if is_list:
            return [log, *[reading.sound_log() for reading in readings]]
        if second := next(readings, None):
            raise Mistake("several", Spot(line=second.line))
        return log
    except Mistake as mistake:
        raise mistake.error(lang) from None


def _lone(text: str, cls: Any, view: View | None, lang: str | None) -> Card | Action:
    if len(text) > _LONGEST_MOVE:
        raise Mistake("long_move", Spot(text), limit=_LONGEST_MOVE)
    if not (text := tidy(text)):
        raise Mistake("empty", Spot())
    if cls is Card:
        return loose_card(text, view, lang)
    action = loose_move(text, view, lang)
    if type(action) not in (get_args(cls) or [cls]):
        raise Mistake("other_kind", Spot(text))
    return action
