"""A picture of the table, as text or SVG."""

from collections.abc import Iterable
from typing import final

from attrs import field, frozen

from colunas._display.captions import criterion
from colunas._display.svg_board import svg_board
from colunas._display.text_board import for_stdout, text_board, to_ascii
from colunas._display.voice import Language, Voice, to_language, to_names
from colunas._engine.views import view
from colunas._model.coerce import to_flag, to_instance
from colunas._model.state import GameState
from colunas._model.view import View


@final
@frozen(kw_only=True, repr=False)
class Board:
    """The table as one viewer sees it. Get one from :func:`board`: the constructor is private.

    ``print`` shows it as text, in ASCII if standard output cannot encode the suits, and a
    notebook shows it as SVG. It keeps only a view, and its ``repr`` shows no card. The look of
    both forms may change between releases.
    """

    _view: View = field(alias="_view")
    _voice: Voice = field(alias="_voice")

    def text(self, *, ascii: bool = False, narrow: bool = False) -> str:
        """Return the board as lines that fit 80 columns. Standard output's encoding is ignored.

        :param ascii: write suits as letters, and use no other character outside ASCII.
        :param narrow: fit 32 columns, for a chat on a phone.
        """
        drawn = text_board(self._view, self._voice, narrow=to_flag(narrow))
        return to_ascii(drawn) if to_flag(ascii) else drawn

    def svg(self) -> str:
        """Return an ``<svg>`` element that needs no other file: save it, or put it in a page.

        It is all ASCII, so it can be saved in any usual encoding. Its ``<desc>`` tells a screen
        reader every card by name. See :doc:`/guides/boards` for how to make a PNG of it.
        """
        return svg_board(self._view, self._voice)

    def lane_captions(self) -> tuple[str, ...]:
        """Return why each lane is led or tied, in a few words, for a table that you draw yourself.

        >>> state = colunas.position(columns=(["2S 2H", "5C"], ["3D 9D", "6C"]))
        >>> colunas.board(state).lane_captions()
        ('rank beats suit', 'higher card', 'tie')
        """
        return tuple([criterion(self._voice, self._view, lane) for lane in (0, 1, 2)])

    def __str__(self) -> str:
        return for_stdout(self.text())

    def _repr_svg_(self) -> str:
        return self.svg()

    def __repr__(self) -> str:
        viewer = "a spectator" if self._view.viewer is None else f"player {self._view.viewer}"
        return f"<Board of turn {self._view.turn} for {viewer}>"


def board(
    game: GameState | View, /, *, lang: Language = "en", names: Iterable[str | None] | None = None
) -> Board:
    """Draw a view, or a state as a spectator sees it.

    The viewer's side is at the bottom, and player 0's for a spectator. Columns are numbered
    from 1, and the arrows between them point at each lane's leader. It marks who is
    :attr:`~View.about_to_win`, and says how a game ended.

    :param game: a state or a view.
    :param lang: the language, as in :func:`describe`.
    :param names: the names of players 0 and 1, as in :func:`describe`.
    :raises ArgumentError: for an unknown language, or something that is not a state, view or
        pair of names.

    >>> state = colunas.position(hands=("9H KS", "2C"), columns=(["7S JK1=7H"], ["", "5D"]))
    >>> print(colunas.board(colunas.view(state, 0)).text(ascii=True))
    Turn 1 | Deck: 48 | Discard pile: 0
    <BLANKLINE>
    Player 1 | 1 card in hand
    +----------- 1 -----------+----------- 2 -----------+----------- 3 -----------+
    |                         |                         |                         |
    |                         |            5D           |                         |
    +----- v unopposed v -----+----- ^ unopposed ^ -----+---------- tie ----------+
    |        7S JK1=7H        |                         |                         |
    |       (rank pile)       |                         |                         |
    +-------------------------+-------------------------+-------------------------+
    Player 0 (you) | 2 cards in hand | TO PLAY
    Hand: 9H KS
    """
    to_instance(game, GameState | View, "a GameState or a View")
    seen = game if isinstance(game, View) else view(game, None)
    return Board(_view=seen, _voice=Voice(to_language(lang), seen.viewer, to_names(names)))
