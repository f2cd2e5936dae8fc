"""Reading a lone card or move as a person types it, with the help of a view if there is one.

The words are in folded form. They are read in both languages at once, because no word means one
thing in English and another in Portuguese. Only the letters of a card's code need the language.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from typing import Any, Final, Literal, get_args

from attrs import astuple, evolve, frozen

from colunas._engine.reducer import legal_actions
from colunas._engine.rulebook.effects import EFFECTS
from colunas._model import actions
from colunas._model.actions import Action, Cancel, Effect, Place, PlayEffect, Trade
from colunas._model.cards import CARDS, FACES, JOKERS, Card, in_order
from colunas._model.phases import Shielding
from colunas._model.view import View
from colunas.notation._lines import fold
from colunas.notation._mistakes import Mistake, Spot
from colunas.notation._moves import CODE, PARTS, listed, only, read_card, readings, write_card


@frozen
class Verb:
    """A word or sign that tells which kinds of action are meant."""

    kinds: tuple[type[Action], ...]
    #: The effect, should the action be a `PlayEffect`.
    effect: Effect | None = None


@frozen
class Owner:
    """A word that tells whose card or column stands next to it."""

    is_opponent: bool
    #: Whether it comes after the card or the column, as "do oponente" does.
    follows: bool = False
    #: Whether it also tells that the move is a trade, as "give" and "take" do.
    trades: bool = False


#: A card is the set of those that it may be, and a column is its index.
Token = frozenset[Card] | int | Verb | Owner | Literal["=", "with", "no draw"]

_RANKS: Final = (
    "ace|as|a",
    "two|dois|2",
    "three|tres|3",
    "four|quatro|4",
    "five|cinco|5",
    "six|seis|6",
    "seven|sete|7",
    "eight|oito|8",
    "nine|nove|9",
    "ten|dez|10",
    "jack|valete|j|v",
    "queen|dama|rainha|q|d",
    "king|rei|k|r",
)
_SUITS: Final = ("spades?|espadas?", "hearts?|copas?", "diamonds?|ouros?", "clubs?|paus")
_RANK: Final = "|".join(_RANKS)
_SUIT: Final = "|".join(_SUITS)
_JOKER: Final = "jk|joker|c[ou]ringa"
#: What makes the number word before it an article or a count, as in "um rei" and "the second king".
_NOUN: Final = rf"(?!a )(?:{CODE}|(?:{_RANK}|{_SUIT}|{_JOKER}|cart?[ad]|dado|die)(?![a-wyz]))"
_AS_COLUMN: Final = f"(?: coluna| column|(?! de | {_NOUN}))"

_PLACE: Final = Verb((actions.Place,))
_DESTROYING: Final = (actions.DestroyColumn, actions.DestroyCard)
_EXCHANGING: Final = (actions.Trade, actions.SwapColumns)

_MEANINGS: Final[dict[str, Token | None]] = {
    # Longer phrases come before the words that they begin with.
    r"\+ ?0|(?:no|without(?: a)?|don['’]?t) draw(?:ing)?|(?:sem|nao) compr(?:ar|a|o)": "no draw",
    r"(?:draw|compr(?:ar|a|o))[ _]?(?:2|two|duas)": Verb((actions.PlayEffect,), "draw_two"),
    r"(?:draw|compr(?:ar|a|o))[ _]?(?:3|three|tres)": Verb((actions.PlayEffect,), "draw_three"),
    "revive|reviv(?:er|o)|recuper(?:ar|a|o)": Verb((actions.PlayEffect, actions.Place), "revive"),
    "trade|troc(?:ar|a|o)": Verb((actions.PlayEffect, *_EXCHANGING), "trade"),
    "destroy|destr(?:uir|oi|uo)": Verb((actions.PlayEffect, *_DESTROYING), "destroy"),
    "roll|die|dice|rol(?:ar|a|o)|dado": Verb((actions.PlayEffect,), "roll"),
    "!|effect|efeito": Verb((actions.PlayEffect,)),
    "-?>|place|put|stack|coloc(?:ar|a|o)|empilh(?:ar|a|o)|ponho": _PLACE,
    "cancels?|cancel(?:ar|a|o)": Verb((actions.Cancel,)),
    "end|done|fim|encerr(?:ar|a|o)|termin(?:ar|o|ei)": Verb((actions.EndTurn,)),
    "allow|deix(?:ar|a|o)(?: passar)?|permit(?:ir|o)": Verb((actions.Allow,)),
    "pass|pass(?:ar|a|o)": Verb((actions.EndTurn, actions.Allow)),
    "-|discard|descart(?:ar|a|e|o)": Verb((actions.Discard,)),
    "/|swap": Verb(_EXCHANGING),
    "=|como": "=",
    "with|com": "with",
    # A number word is a column only where it can be nothing else.
    f"(?:um|one)(?= (?:{_NOUN}|column))": None,
    f"(?:first|1st|primeira|1[ao]|one|um){_AS_COLUMN}|column one|coluna um": 0,
    f"(?:second|2nd|segunda|na dois){_AS_COLUMN}|column two|coluna dois": 1,
    f"(?:third|3rd|terceira|na tres){_AS_COLUMN}|column three|coluna tres": 2,
    "give|dou|dar|entreg(?:ar|a|o)": Owner(is_opponent=False, trades=True),
    "take|get|peg(?:ar|a|o)|receb(?:er|e|o)": Owner(is_opponent=True, trades=True),
    "their|his|her|(?:your |the |my )?opponent(?:['’]s)?": Owner(is_opponent=True),
    "my|minha|meu": Owner(is_opponent=False),
    "del[ae]|d[ao] (?:oponente|adversari[ao])": Owner(is_opponent=True, follows=True),
    # Small words and punctuation tell nothing. "Your" and "sua" are said of either player.
    "d[eo] turno": None,
    "i|the|your|on|onto|in|into|to|at|for|and|play|column|col|cards?|turn|please": None,
    "eu|a(?![♠♥♦♣])|o|na|no|em|para|pra|por|pel[ao]|e|sua|seu|jog(?:ar|a|o)|coluna": None,
    "cartas?|turno|vez|uma|it|an|do descarte|from the discard(?: pile)?": None,
    "[ ,.;:'\"“”‘’()]": None,
}


# A word does not begin or end in the middle of other letters, nor a number within other digits.
# An "x" may touch a code, as in "7hx7c".
_START: Final = r"(?:(?<![a-wyz])|(?![a-z]))(?:(?<!\d)|(?!\d))"
_END: Final = r"(?:(?<![a-z])|(?![a-wyz]))(?:(?<!\d)|(?!\d))"


def _whole(pattern: str) -> re.Pattern[str]:
    return re.compile(f"{_START}(?:{pattern}){_END}")


_IN_WORDS: Final = _whole(f"({_RANK}) ?(?:of |de )?({_SUIT})")
_A_JOKER: Final = _whole(f"(?:{_JOKER})(?: ?([12]))?")
_A_CODE: Final = _whole(CODE)
_A_COLUMN: Final = _whole("[123]")
_A_RANK: Final = _whole(_RANK)
_A_SUIT: Final = _whole(_SUIT)
_PHRASES: Final = [(_whole(pattern), token) for pattern, token in _MEANINGS.items()]

_REWRITES: Final = (
    (re.compile(r"(?<=\w) (?:of |de )?(?=[♠♥♦♣])"), ""),
    # A suit's letter may stand apart too, except E and O, which are small words.
    (re.compile(r"\b(10|[2-9ajqk]) ([shdcp])(?![a-wyz♠♥♦♣]| de )"), r"\1\2"),
    # "as" is the ace of spades, except between a joker and its face.
    (
        re.compile(
            rf"((?:{_JOKER}) ?[12]?) as (?![23]$|(?:de|of) )(?={CODE}|(?:{_RANK}|an|the)\b)"
        ),
        r"\1=",
    ),
    # "a" is an article, except where no noun can follow.
    (re.compile(r"\ba(?= ?(?:$|[!>/]|x|(?:on|na|1)\b))"), "ace"),
)


def tokens(text: str, lang: str | None) -> Iterator[Token]:
    """What the words of a lone move tell, in order."""
    typed = text.split()
    # Without its accent, the Portuguese ace would be the English code of the ace of spades.
    words = [unicodedata.normalize("NFC", word).lower() for word in typed]
    folded = " ".join([fold(re.sub(r"\bás\b", "ace", word)) for word in words])
    for pattern, replacement in _REWRITES:
        folded = pattern.sub(replacement, folded)
    at = 0
    while at < len(folded):
        around = folded[:at].rpartition(" ")[2] + folded[at:].partition(" ")[0]
        word = next((word for word in typed if fold(word) == around), text)
        at, token = _next_token(folded, at, lang, word)
        if token is not None:
            yield token


def _next_token(text: str, at: int, lang: str | None, word: str) -> tuple[int, Token | None]:
    # Cards in words come first: in "4 de copas", "de" is not the queen of spades.
    if found := _IN_WORDS.match(text, at):
        return found.end(), _of_rank(found[1]) & _of_suit(found[2])
    if found := _A_JOKER.match(text, at):
        return found.end(), frozenset({Card(f"JK{found[1]}")}) if found[1] else JOKERS
    for pattern, token in _PHRASES:
        if found := pattern.match(text, at):
            return found.end(), token
    if (found := _A_CODE.match(text, at)) and (found[0], lang) != ("as", "pt"):
        return found.end(), frozenset({read_card(found[0], lang, Spot(word))})
    if found := _A_COLUMN.match(text, at):
        return found.end(), int(found[0]) - 1
    if found := _A_RANK.match(text, at):
        return found.end(), _of_rank(found[0])
    if found := _A_SUIT.match(text, at):
        return found.end(), _of_suit(found[0])
    if text[at] == "x":
        # After a card it cancels, and before all else it destroys.
        return at + 1, Verb((actions.Cancel,) if at else (actions.Cancel, *_DESTROYING))
    raise Mistake("move", Spot(word))


def _of_rank(name: str) -> frozenset[Card]:
    return frozenset(card for n, card in enumerate(FACES) if re.fullmatch(_RANKS[n // 4], name))


def _of_suit(name: str) -> frozenset[Card]:
    return frozenset(card for n, card in enumerate(FACES) if re.fullmatch(_SUITS[n % 4], name))


_KINDS: Final[frozenset[type[Action]]] = frozenset(get_args(Action))


@frozen
class _Said:
    """All that a text tells about an action."""

    kinds: frozenset[type[Action]]
    cards: tuple[frozenset[Card], ...]
    columns: tuple[int, ...]
    effect: Effect | None
    draw: bool
    #: Whether it says that one card stands for another.
    declares: bool


def loose_card(text: str, view: View | None, lang: str | None) -> Card:
    try:
        found = [*tokens(text, lang)]
    except Mistake as mistake:
        if mistake.key != "move":
            raise
        found = []
    if len(found) != 1 or not isinstance(cards := found[0], frozenset):
        raise Mistake("card", Spot(text))
    if view is not None:
        cards = cards.intersection(view.hand) or cards
    if len(cards) > 1:
        candidates = ", ".join(map(write_card, in_order(cards)))
        raise Mistake("which", Spot(text), candidates=candidates)
    return next(iter(cards))


def loose_move(text: str, view: View | None, lang: str | None) -> Action:
    if len(exact := readings(fold(text), Spot(text), lang)) == 1:
        return exact[0]
    said = _said([*tokens(text, lang)], text)
    # In phase main, only its own verb means a discard, and to pass is to end the turn.
    in_main = view is not None and view.phase.type == "main" and view.viewer == view.to_act
    unmeant = (actions.Discard, actions.Allow) if in_main and len(said.kinds) > 1 else ()
    spelled = [action for action in _spelled(said) if not isinstance(action, unmeant)]
    # "5♠" alone may be a discard, but does not say so. "7♥ 1" can only be a placing.
    says_kind = said.kinds != _KINDS or (said.cards and said.columns)
    is_whole = len(spelled) == 1 and says_kind and all(len(card) == 1 for card in said.cards)
    # "trade Q♠" plays the queen or gives her away, so there the position decides first.
    has_two_senses = said.effect is not None and len(said.kinds) > 1
    if is_whole and (view is None or not has_two_senses):
        return spelled[0]
    if view is None:
        raise Mistake("which" if spelled else "move", Spot(text), candidates=listed(spelled))
    legal = legal_actions(view)
    senses = _senses(said)
    fitting = [action for action in legal if any(_fits(each, action, view) for each in senses)]
    if is_whole or not all(isinstance(action, unmeant) for action in fitting):
        return only(fitting or spelled, Spot(text))
    candidates = listed(action for action in legal if getattr(action, "draw", True))
    raise Mistake("nothing_fits" if legal else "not_to_act", Spot(text), candidates=candidates)


def _said(found: list[Token], text: str) -> _Said:
    verbs = [token for token in found if isinstance(token, Verb)]
    cards = [token for token in found if isinstance(token, frozenset)]
    columns = [token for token in found if isinstance(token, int)]
    effects = {verb.effect for verb in verbs if verb.effect}
    kinds = _KINDS.intersection(*[verb.kinds for verb in verbs])
    if "=" in found or "no draw" in found:
        kinds &= {Place}
    owners = _owners(found)
    if any(isinstance(token, Owner) and token.trades for token in found):
        kinds &= {Trade}
        if len(owners) == len(cards) == 1:  # "take K♥" may give any card
            cards.append(frozenset(CARDS))
            owners.append(None)
    # An action names the player's own card or column first, but a person may not.
    is_reversed = len(owners) == 2 and (owners[0] is True or owners[1] is False)
    if "with" in found and len(cards) == 2 and Cancel in kinds:
        kinds = frozenset({Cancel})
        if owners == [None, None]:  # in "cancel 7♣ with 7♥", the target comes first
            is_reversed = cards[0] in found[: found.index("with")]
    if is_reversed:
        cards.reverse()
        columns.reverse()
    if effects and isinstance(found[0], frozenset) and len(cards) + len(columns) == 1:
        kinds &= {PlayEffect}  # "K♠ destroy" plays the king, and does not destroy him
    if not (kinds and (verbs or cards or columns)) or len(effects) > 1 or len(cards) > 2:
        raise Mistake("move", Spot(text))
    effect = effects.pop() if effects else None
    return _Said(kinds, (*cards,), (*columns,), effect, "no draw" not in found, "=" in found)


def _owners(found: list[Token]) -> list[bool | None]:
    """For each card and column, whether it is the opponent's, or None if no word tells."""
    owners: list[bool | None] = []
    coming = None
    for token in found:
        if isinstance(token, frozenset | int):
            owners.append(coming)
            coming = None
        elif isinstance(token, Owner) and token.follows and owners:
            owners[-1] = token.is_opponent
        elif isinstance(token, Owner):
            coming = token.is_opponent
    return owners


def _senses(said: _Said) -> list[_Said]:
    """Where no card is named, a first 2 or 3 may be a rank as well as a column."""
    if said.cards or not said.columns or not said.columns[0]:
        return [said]
    rank = frozenset(card for card in FACES if card.rank == said.columns[0] + 1)
    return [said, evolve(said, cards=(rank,), columns=said.columns[1:])]


def _spelled(said: _Said) -> list[Action]:
    """The actions, legal or not, that have exactly the cards and the columns that were said."""
    size = len(said.cards), len(said.columns)
    found: list[Action] = []
    for cards in product(*map(in_order, said.cards)):
        if Place in said.kinds and size == (1, 1):
            found.append(Place(cards[0], said.columns[0], None, said.draw))
        if Place in said.kinds and size == (2, 1) and cards[1] not in JOKERS:
            if said.declares or cards[0] in JOKERS:
                found.append(Place(cards[0], said.columns[0], cards[1], said.draw))
        elif PlayEffect in said.kinds and size == (1, 0):
            effects: Iterable[Effect] = EFFECTS[cards[0]]
            if said.effect:
                effects = [said.effect] if said.effect in effects or len(said.kinds) == 1 else []
            found += [PlayEffect(cards[0], effect) for effect in effects]
        for kind, parts in PARTS.items():
            if kind in said.kinds and size == (parts.count(Card), parts.count(int)):
                found.append(kind(*cards, *said.columns))
    return found


def _fits(said: _Said, action: Action, view: View) -> bool:
    """Whether an action has all that was said, in that order. It may have more."""
    if type(action) not in said.kinds or getattr(action, "draw", True) != said.draw:
        return False
    if isinstance(action, PlayEffect) and said.effect not in (None, action.effect):
        return False
    values = astuple(action, recurse=False)
    cards = [value for value in values if type(value) is Card]
    columns = [value for value in values if type(value) is int]
    # A card that is named alone is the one that is played, so "7♥" never spends a joker as a
    # 7♥. The exceptions are a joker that must be placed anyway, and a verb such as "cancel".
    if isinstance(action, Place):
        is_free = said.declares or isinstance(view.phase, Shielding)
    else:
        is_free = not isinstance(action, Cancel) or said.kinds != _KINDS
    if said.cards and cards and not is_free and cards[0] not in said.cards[0]:
        return False
    has_cards = _in_order(said.cards, cards, frozenset.__contains__)
    return has_cards and _in_order(said.columns, columns, int.__eq__)


def _in_order(said: Sequence[Any], values: Sequence[Any], fit: Callable[[Any, Any], bool]) -> bool:
    rest = iter(values)
    return all(any(fit(each, value) for value in rest) for each in said)
