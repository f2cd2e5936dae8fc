"""Reading a lone card or move as a person types it, with the help of a view if there is one.

The words are in folded form. They are read in both languages at once, because no word means one
thing in English and another in Portuguese. Only the letters of a card's code need the language.
"""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import product
from typing import Any, Final, get_args

from attrs import astuple, evolve, frozen

from colunas._engine.reducer import legal_actions
from colunas._engine.rulebook.effects import EFFECTS
from colunas._model import actions
from colunas._model.actions import Action, Allow, Cancel, Discard, Effect, EndTurn, Place, Trade
from colunas._model.cards import CARDS, FACES, JOKERS, Card, in_order
from colunas._model.view import View
from colunas.notation._lines import fold
from colunas.notation._mistakes import Mistake, Spot
from colunas.notation._moves import CODE, PARTS, listed, only, read_card, readings, write_card

#: What a word tells. A card is the frozenset of those that it may be, and a column is its index. A
#: verb is the set of its senses: the effects, and the classes of the other actions, that it fits.
_Meaning = frozenset[Card] | int | set[Any] | str

_EFFECTS: Final = get_args(Effect)
_SENSES: Final = {*_EFFECTS, Place, *PARTS}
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
_SUITS: Final = ("♠|spades?|espadas?", "♥|hearts?|copas?", "♦|diamonds?|ouros?", "♣|clubs?|paus")
_RANK: Final = "|".join(_RANKS)
_JOKER: Final = "(?:jk|joker|c[ou]ringa)"
#: What makes the number word before it an article or a count, as in "um rei" and "the second king".
_NOUN: Final = (
    f"(?!a )(?:{CODE}|(?:{_RANK}|{'|'.join(_SUITS)}|{_JOKER}|cart?[ad]|dado|die)(?![a-z]))"
)
_AS_COLUMN: Final = f"(?: coluna| column|(?! de | {_NOUN}))"

#: The first pattern that fits is taken, so longer phrases come before the words they begin with.
_MEANINGS: Final[dict[str, _Meaning]] = {
    # Cards in words come before the codes: in "4 de copas", "de" is not the queen of spades.
    **{
        f"(?:{rank}) ?(?:of |de )?(?:{suit})": frozenset({card})
        for card, (rank, suit) in zip(FACES, product(_RANKS, _SUITS), strict=True)
    },
    **{f"{_JOKER} ?{joker[-1]}": frozenset({joker}) for joker in JOKERS},
    _JOKER: JOKERS,
    r"\+ ?0|(?:no|without(?: a)?|don['’]?t) draw(?:ing)?|(?:sem|nao) compr(?:ar|a|o)": "no draw",
    "(?:draw|compr(?:ar|a|o))[ _]?(?:2|two|duas)": {"draw_two"},
    "(?:draw|compr(?:ar|a|o))[ _]?(?:3|three|tres)": {"draw_three"},
    "revive|reviv(?:er|o)|recuper(?:ar|a|o)": {"revive", Place},
    "trade|troc(?:ar|a|o)": {"trade", Trade, actions.SwapColumns},
    "destroy|destr(?:uir|oi|uo)": {"destroy", actions.DestroyColumn, actions.DestroyCard},
    "roll|die|dice|rol(?:ar|a|o)|dado": {"roll"},
    "!|effect|efeito": {*_EFFECTS},
    "-?>|place|put|stack|coloc(?:ar|a|o)|empilh(?:ar|a|o)|ponho": {Place},
    "^x": {Cancel, actions.DestroyColumn, actions.DestroyCard},
    "x|cancels?|cancel(?:ar|a|o)": {Cancel},
    "end|done|fim|encerr(?:ar|a|o)|termin(?:ar|o|ei)": {EndTurn},
    "allow|deix(?:ar|a|o)(?: passar)?|permit(?:ir|o)": {Allow},
    "pass|pass(?:ar|a|o)": {EndTurn, Allow},
    "-|discard|descart(?:ar|a|e|o)": {Discard},
    "/|swap": {Trade, actions.SwapColumns},
    "=|como": "=",
    "with|com": "with",
    # A number word is a column only where it can be nothing else.
    f"(?:um|one)(?= (?:{_NOUN}|column))": "",
    f"(?:first|1st|primeira|1[ao]|one|um){_AS_COLUMN}|column one|coluna um": 0,
    f"(?:second|2nd|segunda|na dois){_AS_COLUMN}|column two|coluna dois": 1,
    f"(?:third|3rd|terceira|na tres){_AS_COLUMN}|column three|coluna tres": 2,
    "give|dou|dar|entreg(?:ar|a|o)": "give",
    "take|get|peg(?:ar|a|o)|receb(?:er|e|o)": "take",
    "their|his|her|(?:your |the |my )?opponent(?:['’]s)?": "their",
    "my|minha|meu": "my",
    "del[ae]|d[ao] (?:oponente|adversari[ao])": "of theirs",
    # Small words and punctuation tell nothing. "Your" and "sua" are said of either player.
    "i|the|your|on|onto|in|into|to|at|for|and|play|column|col|cards?|turn|please|it|an": "",
    "eu|a|o|na|no|em|para|pra|por|pel[ao]|e|sua|seu|jog(?:ar|a|o)|coluna|cartas?|vez|uma": "",
    "(?:d[eo] )?turno|do descarte|from the discard(?: pile)?|[ ,.;:'\"“”‘’()]": "",
    CODE: "code",
    **{str(column + 1): column for column in range(3)},
    **{rank: frozenset(FACES[4 * n : 4 * n + 4]) for n, rank in enumerate(_RANKS)},
    **{suit: frozenset(FACES[n::4]) for n, suit in enumerate(_SUITS)},
}
#: Any of those, if it does not end between two letters or two digits; or else an unknown word.
_WORD: Final = re.compile(
    rf"(?:({')|('.join(_MEANINGS)}))(?!(?<=[a-z])[a-z]|(?<=\d)\d)|\w+|.", re.DOTALL
)
_REWRITES: Final = {
    # An "x" may touch a code, as in "7hx7c".
    "(?<!si)x": " x ",
    # A suit's letter may stand apart, except E and O, which are small words.
    r"\b(10|[2-9ajqk]) ([shdcp])(?![a-z♠♥♦♣]| de )": r"\1\2",
    # "as" is the ace of spades, except between a joker and its face.
    rf"({_JOKER} ?[12]?) as (?![23]$|(?:de|of) )(?={CODE}|(?:{_RANK}|an|the)\b)": r"\1=",
    # "a" is an article, except where no noun can follow.
    r"\ba(?= *(?:$|[!>/x]|(?:on|na|1)\b))": "ace",
}


def _meanings(text: str, lang: str | None, expected: str) -> Iterator[_Meaning]:
    """What each word tells. `expected` is the key of the message for a word that is unknown."""
    # Without its accent, the Portuguese ace would be the English code of the ace of spades.
    folded = fold(re.sub(r"(?i)\bás\b", "ace", text))
    for pattern, replacement in _REWRITES.items():
        folded = re.sub(pattern, replacement, folded)
    for found in _WORD.finditer(folded.strip()):
        spot = Spot(next((word for word in text.split() if found[0] in fold(word)), text))
        if found.lastindex is None:
            raise Mistake(expected, spot)
        meaning = [*_MEANINGS.values()][found.lastindex - 1]
        if (found[0], lang) == ("as", "pt"):
            yield _MEANINGS[_RANKS[0]]
        elif meaning != "":
            yield frozenset({read_card(found[0], lang, spot)}) if meaning == "code" else meaning


def loose_card(text: str, view: View | None, lang: str | None) -> Card:
    found = [*_meanings(text, lang, "card")]
    if len(found) != 1 or not isinstance(cards := found[0], frozenset):
        raise Mistake("card", Spot(text))
    first, *others = in_order(cards.intersection(view.hand if view else ()) or cards)
    if others:
        raise Mistake("which", Spot(text), candidates=", ".join(map(write_card, [first, *others])))
    return first


@frozen
class _Said:
    """All that a text tells about an action."""

    senses: set[Any]
    cards: list[frozenset[Card]]
    columns: list[int]
    draw: bool
    #: Whether it says that one card stands for another.
    declares: bool


def loose_move(text: str, view: View | None, lang: str | None) -> Action:
    """The legal action that fits a text, or else the one that it spells out whole."""
    spot = Spot(text)
    if len(exact := readings(fold(text), spot, lang)) == 1:
        return exact[0]
    said = _said([*_meanings(text, lang, "move")], spot)
    # In phase main, only its own verb means a discard, and to pass is to end the turn.
    in_main = view is not None and view.phase.type == "main" and view.viewer == view.to_act
    unmeant = (Discard, Allow) if in_main and len(said.senses) > 1 else ()
    if view is not None:
        fitting = [action for action in legal_actions(view) if _fits(said, action, view)]
        if not all(isinstance(action, unmeant) for action in fitting):
            return only(fitting, spot)
    spelled = [action for action in _spelled(said) if not isinstance(action, unmeant)]
    # "5♠" alone may be a discard, but does not say so. "7♥ 1" can only be a placing.
    if len(spelled) == 1 and (said.senses != _SENSES or (said.cards and said.columns)):
        return spelled[0]
    key = "nothing_fits" if view else "which" if spelled else "move"
    raise Mistake(key, spot, candidates=listed(spelled))


def _said(found: list[_Meaning], spot: Spot) -> _Said:
    senses = _SENSES.intersection(*[it for it in found if isinstance(it, set)])
    cards = [it for it in found if isinstance(it, frozenset)]
    columns = [it for it in found if isinstance(it, int)]
    if "=" in found or "no draw" in found:
        senses &= {Place}
    if "give" in found or "take" in found:
        senses &= {Trade}
        if len(cards) == 1:  # "take K♥" may give any card
            cards.append(frozenset(CARDS))
    if "with" in found and len(cards) == 2 and Cancel in senses:
        senses = {Cancel}
    if found[:1] == cards and not columns and senses != _SENSES:
        # "K♠ destroy" plays the king, and does not destroy him.
        senses = senses.intersection(_EFFECTS) or senses
    if not senses or all(isinstance(it, str) for it in found) or len(cards) > 2:
        raise Mistake("move", spot)
    step = -1 if _is_reversed(found, senses) else 1
    return _Said(senses, cards[::step], columns[::step], "no draw" not in found, "=" in found)


def _is_reversed(found: list[_Meaning], senses: set[Any]) -> bool:
    """An action names the player's own card or column first, but a person may not."""
    named = [n for n, it in enumerate(found) if isinstance(it, frozenset | int)]
    first, second, *_ = *named, None, None
    before = {it for it in found[:first] if isinstance(it, str)}
    between = {it for it in found[first:second] if isinstance(it, str)}
    if before & {"their", "take"} or between & {"my", "give", "of theirs"}:
        return True
    # In "cancel 7♣ with 7♥", the target comes first.
    return senses == {Cancel} and between == {"with"} and "my" not in before


def _spelled(said: _Said) -> Iterator[Action]:
    """The actions, legal or not, that have exactly the cards and the columns that were said."""
    size = len(said.cards), len(said.columns)
    for cards in product(*map(in_order, said.cards)):
        if Place in said.senses and size == (1, 1):
            yield Place(cards[0], said.columns[0], None, said.draw)
        if Place in said.senses and size == (2, 1) and cards[1] not in JOKERS:
            if said.declares or cards[0] in JOKERS:
                yield Place(cards[0], said.columns[0], cards[1], said.draw)
        elif size == (1, 0):
            effects = _EFFECTS if len(said.senses) == 1 else EFFECTS[cards[0]]
            yield from (actions.PlayEffect(cards[0], it) for it in effects if it in said.senses)
        for kind, parts in PARTS.items():
            if kind in said.senses and size == (parts.count(Card), parts.count(int)):
                yield kind(*cards, *said.columns)


def _fits(said: _Said, action: Action, view: View) -> bool:
    """Whether an action has all that was said, in that order. It may have more."""
    if not said.cards and said.columns and said.columns[0]:
        # Where no card is named, a first 2 or 3 may be a rank as well as a column.
        rank = frozenset(card for card in FACES if card.rank == said.columns[0] + 1)
        if _fits(evolve(said, cards=[rank], columns=said.columns[1:]), action, view):
            return True
    sense = getattr(action, "effect", type(action))
    if sense not in said.senses or getattr(action, "draw", True) != said.draw:
        return False
    cards = [value for value in astuple(action) if type(value) is Card]
    columns = [value for value in astuple(action) if type(value) is int]
    # A card that is named alone is the one that is played, so "7♥" never spends a joker as a
    # 7♥. The exceptions are a joker that must be placed anyway, and a verb such as "cancel".
    is_face = sense is Place and not (said.declares or view.phase.type == "shielding")
    is_target = sense is Cancel and said.senses == _SENSES
    if (is_face or is_target) and said.cards and cards[0] not in said.cards[0]:
        return False
    return _holds(cards, said.cards) and _holds(columns, [[column] for column in said.columns])


def _holds(values: Sequence[object], said: Sequence[Container[object]]) -> bool:
    rest = iter(values)
    return all(any(value in each for value in rest) for each in said)
