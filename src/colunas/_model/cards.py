"""The 54 cards, their order and their spellings."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Final, Literal, cast

from colunas._model.coerce import to_tuple
from colunas._model.errors import ArgumentError, brief, hint

_RANKS: Final = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
_SYMBOLS: Final = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}


Suit = Literal["S", "H", "D", "C"]


class Card(StrEnum):
    """One of the 54 cards. It equals its code, such as ``"10H"`` or ``"JK1"``.

    Cards sort in card order: by rank from the ace up, then spades, hearts, diamonds and clubs, with
    the jokers last. That order says nothing about which card is stronger.

    Members are named ``ACE_OF_SPADES`` to ``KING_OF_CLUBS``, ``JOKER_1`` and ``JOKER_2``.
    Any function or constructor that takes a card also takes its code, in any letter case, with
    ``T`` for 10 or with a suit symbol. An unknown code raises :class:`~colunas.ArgumentError`.

    >>> card = colunas.Card("t♥")
    >>> card == "10H", card.rank, card.suit, card.is_red
    (True, 10, 'H', True)
    >>> sorted(map(colunas.Card, ["JK1", "10H", "2C", "10S"]))
    [Card('2C'), Card('10S'), Card('10H'), Card('JK1')]
    """

    ACE_OF_SPADES = "AS"
    ACE_OF_HEARTS = "AH"
    ACE_OF_DIAMONDS = "AD"
    ACE_OF_CLUBS = "AC"
    TWO_OF_SPADES = "2S"
    TWO_OF_HEARTS = "2H"
    TWO_OF_DIAMONDS = "2D"
    TWO_OF_CLUBS = "2C"
    THREE_OF_SPADES = "3S"
    THREE_OF_HEARTS = "3H"
    THREE_OF_DIAMONDS = "3D"
    THREE_OF_CLUBS = "3C"
    FOUR_OF_SPADES = "4S"
    FOUR_OF_HEARTS = "4H"
    FOUR_OF_DIAMONDS = "4D"
    FOUR_OF_CLUBS = "4C"
    FIVE_OF_SPADES = "5S"
    FIVE_OF_HEARTS = "5H"
    FIVE_OF_DIAMONDS = "5D"
    FIVE_OF_CLUBS = "5C"
    SIX_OF_SPADES = "6S"
    SIX_OF_HEARTS = "6H"
    SIX_OF_DIAMONDS = "6D"
    SIX_OF_CLUBS = "6C"
    SEVEN_OF_SPADES = "7S"
    SEVEN_OF_HEARTS = "7H"
    SEVEN_OF_DIAMONDS = "7D"
    SEVEN_OF_CLUBS = "7C"
    EIGHT_OF_SPADES = "8S"
    EIGHT_OF_HEARTS = "8H"
    EIGHT_OF_DIAMONDS = "8D"
    EIGHT_OF_CLUBS = "8C"
    NINE_OF_SPADES = "9S"
    NINE_OF_HEARTS = "9H"
    NINE_OF_DIAMONDS = "9D"
    NINE_OF_CLUBS = "9C"
    TEN_OF_SPADES = "10S"
    TEN_OF_HEARTS = "10H"
    TEN_OF_DIAMONDS = "10D"
    TEN_OF_CLUBS = "10C"
    JACK_OF_SPADES = "JS"
    JACK_OF_HEARTS = "JH"
    JACK_OF_DIAMONDS = "JD"
    JACK_OF_CLUBS = "JC"
    QUEEN_OF_SPADES = "QS"
    QUEEN_OF_HEARTS = "QH"
    QUEEN_OF_DIAMONDS = "QD"
    QUEEN_OF_CLUBS = "QC"
    KING_OF_SPADES = "KS"
    KING_OF_HEARTS = "KH"
    KING_OF_DIAMONDS = "KD"
    KING_OF_CLUBS = "KC"
    JOKER_1 = "JK1"
    JOKER_2 = "JK2"

    __hash__ = str.__hash__  # Enum's own hash is a Python call.

    def __init__(self, code: str) -> None:
        joker = code.startswith("JK")
        self._rank = None if joker else _RANKS.index(code[:-1]) + 1
        self._suit = None if joker else cast("Suit", code[-1])

    @property
    def rank(self) -> int | None:
        """1 for an ace, up to 13 for a king; None for a joker."""
        return self._rank

    @property
    def suit(self) -> Suit | None:
        """``"S"``, ``"H"``, ``"D"`` or ``"C"``; None for a joker."""
        return self._suit

    @property
    def is_red(self) -> bool:
        """Whether it is a heart or a diamond."""
        return self._suit in {"H", "D"}

    @property
    def is_joker(self) -> bool:
        """Whether it is one of the two jokers."""
        return self._rank is None

    @classmethod
    def _missing_(cls, value: object) -> "Card":
        return _respell(value)

    def __repr__(self) -> str:
        return f"Card({self._value_!r})"

    # Text would put "10S" before "2S".
    def __lt__(self, other: str) -> bool:
        return card_order(self) < card_order(to_card(other))

    def __le__(self, other: str) -> bool:
        return card_order(self) <= card_order(to_card(other))

    def __gt__(self, other: str) -> bool:
        return card_order(self) > card_order(to_card(other))

    def __ge__(self, other: str) -> bool:
        return card_order(self) >= card_order(to_card(other))


CARDS: Final = tuple(Card)
FACES: Final = CARDS[:52]
JOKERS: Final = frozenset(CARDS[52:])
BY_CODE: Final = {card.value: card for card in CARDS}
_BY_SPELLING: Final = BY_CODE | {
    rank + suit: BY_CODE[rank.replace("T", "10") + letter]
    for rank in (*_RANKS, "T")
    for letter, symbol in _SYMBOLS.items()
    for suit in (letter, symbol, symbol + "\ufe0f")  # phones add the emoji selector
}

card_order: Final[Callable[[Card], int]] = {card: n for n, card in enumerate(CARDS)}.__getitem__


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    ordered = [*cards]
    ordered.sort(key=card_order)
    return tuple(ordered)


def _respell(value: object) -> Card:
    if not isinstance(value, str):
        raise ArgumentError(f'expected a card or a code such as "10H", not {brief(value)}')
    code = value.strip().upper()
    if code not in _BY_SPELLING:
        near = hint(code, BY_CODE) or hint(code, _BY_SPELLING)
        advice = near or '; codes look like "AS", "10H" and "JK1"'
        raise ArgumentError(f"unknown card {brief(value)}{advice}")
    return _BY_SPELLING[code]


def to_card(value: Card | str) -> Card:
    if isinstance(value, Card):
        return value
    return BY_CODE[value] if isinstance(value, str) and value in BY_CODE else _respell(value)


def to_card_or_none(value: Card | str | None) -> Card | None:
    return None if value is None else to_card(value)


def to_face(value: Card | str) -> Card:
    face = to_card(value)
    if face in JOKERS:
        raise ArgumentError(f"a face is one of the 52 ordinary cards, not the joker {face}")
    return face


def to_face_or_none(value: Card | str | None) -> Card | None:
    return None if value is None else to_face(value)


def to_cards(values: Iterable[Card | str]) -> tuple[Card, ...]:
    return tuple(map(to_card, to_tuple(values, "cards")))


def card_words(cards: str | Iterable[Card | str]) -> tuple[Card | str, ...]:
    """Take a list of cards, or one text such as ``"7S 7H"`` with spaces or commas between them."""
    return to_tuple(cards.replace(",", " ").split() if isinstance(cards, str) else cards, "cards")


def to_cards_or_none(values: Iterable[Card | str] | None) -> tuple[Card, ...] | None:
    return None if values is None else to_cards(values)
