"""The error for a bot that fails."""

from functools import partial
from typing import Any, final

from attrs import asdict, field, frozen

from colunas._model.errors import ColunasError, printable


@final
@frozen(kw_only=True, auto_exc=False)
class BotError(ColunasError):
    """A bot raised an exception or chose an illegal action.

    :func:`play_game` with the same bots and rules, this :attr:`seed` and this
    :attr:`first_player` plays the game again. ``str(error)`` names the seed, so it is for
    the host and not for the players.
    """

    #: The bot's name.
    bot: str
    #: Which player it was.
    player: int
    #: The seed of the game.
    seed: str = field(repr=False)
    #: Who started the game.
    first_player: int
    #: The index of the move that it failed to make, from 0; None if it could not be built.
    move_index: int | None
    #: What went wrong, in one English line.
    cause: str = field(repr=False)
    #: The bot's traceback as text, which can cross between processes; None if it raised nothing.
    traceback: str | None = field(repr=False)

    def __str__(self) -> str:
        index = self.move_index
        when = "before the first move" if index is None else f"at moves[{index}]"
        return printable(
            f"{self.bot} (player {self.player}) failed {when} of the game with seed {self.seed} "
            f"and first player {self.first_player}: {self.cause}"
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(BotError, **asdict(self)), ()
