"""Reading each game of a text, going on past a broken one."""

import io
import re
from collections.abc import Iterable, Iterator
from typing import Final

from attrs import evolve, frozen

from colunas._display.describe import describe
from colunas._engine.replay import validate
from colunas._model.actions import Action
from colunas._model.coerce import MAX_DOCUMENT_BYTES, MAX_MOVES
from colunas._model.errors import ProtocolError, brief
from colunas._model.log import GameLog
from colunas._model.phases import Result
from colunas._model.refusals import Reason
from colunas._model.report import BadMove, Report, unreadable
from colunas._protocol.archives import read_logs
from colunas._protocol.syntax import is_too_large
from colunas.notation._dealers import RealDealer, Refused, SeededDealer
from colunas.notation._headers import Header, Heading, read_header, read_heading, read_language
from colunas.notation._lines import CONTENT, Line, lines
from colunas.notation._mistakes import Mistake, Spot, say
from colunas.notation._playing import Playing
from colunas.notation._sections import sections
from colunas.notation._turns import TURN_NUMBER, Speller, Turn, read_turns, too_many_moves
from colunas.notation._typography import BLANK

#: How a JSON log or an array of them begins, even if its first item is no log. A title such as
#: "[Final] Friday" or "[2026] League" does not begin so.
JSON_START: Final = re.compile(r'\{|\[\s*+(?:[{\[\]"]|(?:null|true|false|[-.\d]++)\s*+,|\Z)')

_COMMENT_LINE: Final = re.compile(rf"^{BLANK}*+#.*", re.MULTILINE)
# Bytes that are not UTF-8 arrive as lone surrogates, and UTF-16 without its BOM as NULs.
_BAD_BYTE: Final = re.compile("[\0\ud800-\udfff]")
# At a real table, each of these means that no deal allows the card, and that has one reason.
_CARD_IS_ELSEWHERE: Final = (
    Reason.NOT_IN_HAND,
    Reason.NOT_IN_OPPONENT_HAND,
    Reason.DRAW_NOT_IN_DECK,
)


@frozen(kw_only=True)
class Reading:
    """What one game of a text came to."""

    #: Where the game begins.
    line: int
    #: The game, or as much of it as is legal. None if it is unreadable.
    log: GameLog | None = None
    #: The verdict. None for a sound JSON log, which is not judged while it is read.
    report: Report | None = None
    #: The action that was refused, if one was.
    action: Action | None = None
    #: Where the refused word stands, in the reader's language.
    place: str = ""
    #: What is wrong there, in that language.
    cause: str = ""
    #: The error for a false result.
    false_result: ProtocolError | None = None

    @property
    def fault(self) -> str:
        """What is wrong with notes that are readable but invalid, and where."""
        return f"{self.place}: {self.cause}" if self.place else str(self.false_result or "")

    def sound_log(self) -> GameLog:
        """The log, or else its fault as an error."""
        if self.report is not None and not self.report.valid:
            if self.report.bad_move is None:
                raise self.report.error or self.false_result or AssertionError
            refusal = self.report.bad_move.refusal
            refusal.add_note(self.fault)
            raise refusal
        assert self.log is not None
        return self.log


def read_games(chunks: Iterable[str], lang: str | None) -> Iterator[Reading]:
    """Read text whose lines end in line feeds. There is always at least one reading."""
    is_empty, line = True, 1
    try:
        for line, text in sections(chunks):
            for reading in _read_section(text, line, lang):
                is_empty = False
                yield reading
            line += text.count("\n")
    except ProtocolError as error:  # the file failed, not a game in it
        yield Reading(line=line, report=unreadable(error.with_traceback(None)))
    else:
        if is_empty:
            yield Reading(line=1, report=unreadable(Mistake("empty").error(lang)))


def too_large(spot: Spot | None) -> Mistake:
    return Mistake("too_large", spot, limit=MAX_DOCUMENT_BYTES // 2**20)


def _read_section(text: str, first: int, lang: str | None) -> Iterator[Reading]:
    if is_too_large(text):
        yield Reading(line=first, report=unreadable(too_large(Spot(first)).error(lang)))
    elif content := CONTENT.search(text):
        if JSON_START.match(text, content.end()):
            yield from _read_json(text, first - 1)
        else:
            yield _read_game(text, first, first + text.count("\n", 0, content.end()), lang)


def _read_json(text: str, lines_before: int) -> Iterator[Reading]:
    for entry in read_logs(io.StringIO(_COMMENT_LINE.sub("", text))):
        error = entry.error
        if error is not None and error.line is not None:
            error = evolve(error, line=error.line + lines_before)
        report = None if error is None else unreadable(error)
        yield Reading(line=entry.origin.line + lines_before, log=entry.log, report=report)


def _read_game(text: str, first: int, begins: int, lang: str | None) -> Reading:
    try:
        if bad := _BAD_BYTE.search(text):
            line = first + text.count("\n", 0, bad.start())
            spot = Spot(line, bad.start() - text.rfind("\n", 0, bad.start()))
            raise Mistake("nul" if bad[0] == "\0" else "not_unicode", spot)
        headers, turn_lines = _sort(lines(text, first))
        lang = read_language(headers, lang)
        speller = Speller(lang)
        heading = read_heading(headers, speller, lang)
        turns = read_turns(turn_lines, speller, heading.seat)
        speller.check_language()
        if not turns and heading.seed is None:
            raise Mistake("no_turn", Spot(begins))
        return _play(heading, turns, begins, lang)
    except Mistake as mistake:
        return Reading(line=begins, report=unreadable(mistake.error(lang)))


def _sort(all_lines: Iterable[Line]) -> tuple[list[Header], list[Line]]:
    headers: list[Header] = []
    turns: list[Line] = []
    for line in all_lines:
        if not TURN_NUMBER.match(line.text, line.at):
            headers.append(read_header(line, is_first=not (headers or turns)))
        elif len(turns) > MAX_MOVES:  # each turn but the last takes a move to end
            raise too_many_moves(line.spot())
        else:
            turns.append(line)
    return headers, turns


def _play(heading: Heading, turns: list[Turn], line: int, lang: str | None) -> Reading:
    starter = turns[0].player if turns else None
    dealer = (RealDealer if heading.seed is None else SeededDealer)(heading, starter)
    playing, result = Playing(dealer, turns), heading.result
    try:
        playing.play(result)
    except Refused as refused:
        log = dealer.log(meta=heading.meta)
        refusal, advice = refused.refusal, refused.advice
        cause = describe(refusal, lang=lang or "en")
        if heading.seed is None and refusal.reason in _CARD_IS_ELSEWHERE:
            refusal, advice = evolve(refusal, reason=Reason.NOT_IN_HAND), "no_deal"
        if advice is not None:
            cause += f" {say(advice, lang, next_turn=len(turns) + 1)}"
        bad = BadMove(index=playing.count, player=playing.player, refusal=refusal)
        report = evolve(validate(log), valid=False, bad_move=bad, result=None)
        place = refused.spot.describe(lang)
        return Reading(
            line=line, log=log, report=report, action=playing.action, place=place, cause=cause
        )
    winner = playing.state.winner
    if result is None and winner is not None:
        result = Result(winner, "columns")
    log = dealer.log(result=result, meta=heading.meta)
    if report := validate(log):
        return Reading(line=line, log=log, report=report)
    end = (
        say("open", lang) if winner is None else say("won", lang, name=brief(heading.names[winner]))
    )
    error = Mistake("false_result", heading.result_spot, end=end).error(lang)
    return Reading(line=line, log=log, report=report, false_result=error)
