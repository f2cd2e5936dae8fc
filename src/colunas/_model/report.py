"""What reading and validating a log found."""

from typing import final

from attrs import Factory, field, frozen

from colunas._model.coerce import COUNT, PLAYER, to_flag
from colunas._model.errors import ArgumentError, ProtocolError, printable
from colunas._model.fields import declare, in_range, in_range_or_none, of_its_type
from colunas._model.log import GameLog
from colunas._model.phases import Result, result_of
from colunas._model.refusals import IllegalAction


@final
@frozen(kw_only=True)
class Origin:
    """The place in a file at which a log begins, even if that log is broken."""

    #: The file's name, or None for a stream that has none.
    file: str | None = field(validator=of_its_type)
    #: The line, from 1.
    line: int = field(converter=in_range, metadata=declare(COUNT))
    #: Which log of the file, from 1.
    game: int = field(converter=in_range, metadata=declare(COUNT))

    def __str__(self) -> str:
        return f"{printable(self.file or '<stream>')}:{self.line}: game {self.game}"


@final
@frozen(kw_only=True)
class LogEntry:
    """One item of :func:`~colunas.read_logs`: a log or an error, never both."""

    #: Where it begins.
    origin: Origin = field(validator=of_its_type)
    #: The log, well formed but not yet validated.
    log: GameLog | None = field(validator=of_its_type)
    #: Why the log could not be read. The error's line counts from the start of the file.
    error: ProtocolError | None = field(validator=of_its_type)

    def __attrs_post_init__(self) -> None:
        if (self.log is None) == (self.error is None):
            raise ArgumentError("an entry has exactly one of a log and an error")


@final
@frozen(kw_only=True)
class BadMove:
    """The first illegal move of a log."""

    #: Its index in the log's ``moves``, from 0.
    index: int = field(converter=in_range, metadata=declare(COUNT))
    #: The player that the move names, or else the player to act; None if there is neither.
    player: int | None = field(converter=in_range_or_none, metadata=declare(PLAYER))
    #: Why it is illegal.
    refusal: IllegalAction = field(validator=of_its_type)


def _won_by_columns(report: "Report") -> Result | None:
    return (
        result_of(report.winner, "columns") if report.valid and report.winner is not None else None
    )


@final
@frozen(kw_only=True)
class Report:
    """The verdict on one log. ``str(report)`` says it in one English line.

    Its truth value is :attr:`valid`, so ``if validate(log):`` is true only for a valid log.
    """

    #: Whether the log is well formed, every move is legal and its claim holds.
    valid: bool = field(converter=to_flag)
    #: Whether the legal moves end in a win by columns. A claim such as a resignation
    #: proves nothing, and leaves this False.
    finished: bool = field(converter=to_flag)
    #: Whether all chance came from the seed: no ``start``, and no ``chance`` on any move.
    seeded: bool = field(converter=to_flag)
    #: Who won by columns, if anyone did.
    winner: int | None = field(converter=in_range_or_none, metadata=declare(PLAYER))
    #: How many moves were legal, up to the first that was not.
    moves_replayed: int = field(converter=in_range, metadata=declare(COUNT))
    #: The first illegal move, if any.
    bad_move: BadMove | None = field(default=None, validator=of_its_type)
    #: The log's result, if the moves are legal but do not give that result.
    false_claim: Result | None = field(default=None, validator=of_its_type)
    #: Why the log is not well formed, if it is not.
    error: ProtocolError | None = field(default=None, validator=of_its_type)
    #: Where the command line found the log.
    origin: Origin | None = field(default=None, validator=of_its_type)
    #: How the game of a valid log ended, in any way; otherwise None. JSON leaves out a win by
    #: columns, which ``winner`` gives.
    result: Result | None = field(
        default=Factory(_won_by_columns, takes_self=True),
        validator=of_its_type,
        metadata=declare(since=3),
    )

    def __attrs_post_init__(self) -> None:
        faults = [each for each in (self.bad_move, self.false_claim, self.error) if each]
        if len(faults) != (not self.valid) or self.finished == (self.winner is None):
            raise ArgumentError(
                "a report has one fault unless it is valid, and a winner when it is finished"
            )
        from_outside = self.result is not None and self.result.by != "columns"
        if self.result != _won_by_columns(self) and not (
            from_outside and self.valid and not self.finished
        ):
            raise ArgumentError("the result does not fit the rest of the report")

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        return _line(self)


def unreadable(error: ProtocolError) -> Report:
    return Report(
        valid=False, finished=False, seeded=False, winner=None, moves_replayed=0, error=error
    )


def _line(report: Report) -> str:
    if report.error is not None:
        return f"unreadable: {report.error}"
    if report.bad_move is not None:
        bad = report.bad_move
        by = "" if bad.player is None else f" by player {bad.player}"
        return f"invalid: moves[{bad.index}]{by}: {bad.refusal} [{bad.refusal.reason}]"
    moves = f"{report.moves_replayed} move{'' if report.moves_replayed == 1 else 's'}"
    if report.finished:
        end = f"player {report.winner} won after {moves}"
    elif report.result is not None:
        end = f"after {moves} the log claims {_claimed(report.result)}, which cannot be proved"
    else:
        end = f"there is no result after {moves}"
    if report.false_claim is not None:
        return f"invalid: the result claims {_claimed(report.false_claim)}, but {end}"
    return f"valid: {end}{'' if report.seeded else ' (not all chance came from a seed)'}"


def _claimed(result: Result) -> str:
    what = "an end" if result.winner is None else f"a win for player {result.winner}"
    return f"{what} by {result.by}"
