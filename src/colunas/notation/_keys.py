"""The keys of the headers: which are known, and which look like a slip."""

import re
from typing import Final

from colunas.notation._cards import CODE
from colunas.notation._turns import is_turn_word
from colunas.notation._typography import caseless, fold

#: Each known key, with the English key that it means.
_KEYS: Final = {
    **{key: key for key in ("players", "rules", "seed", "hand", "result", "lang", "meta")},
    "jogadores": "players",
    "regras": "rules",
    "semente": "seed",
    "mão": "hand",
    "resultado": "result",
    "idioma": "lang",
}
_FOLDED: Final = {fold(key): meaning for key, meaning in _KEYS.items()}


def known_key(key: str) -> str | None:
    """The English key that an unquoted key means. A hand's key goes on with a name."""
    if _FOLDED.get(fold(key.partition(" ")[0])) == "hand":
        return "hand"
    return _FOLDED.get(fold(key))


def near_key(key: str, names: tuple[str, ...]) -> str | None:
    """The known key that an unknown one is one edit away from. Many words are near ``meta``."""
    first, _, rest = key.partition(" ")
    for known, meaning in _KEYS.items():
        if meaning != "meta" and _is_one_edit(key[:20], known):
            return known
        if meaning == "hand" and is_player(rest, names) and _is_one_edit(first, known):
            return f"{known} {rest}"
    if _FOLDED.get(fold(key[:4])) == "hand" and is_player(key[4:], names):
        return f"{key[:4]} {key[4:]}"
    return None


def _is_one_edit(typed: str, known: str) -> bool:
    """Whether one letter is added, dropped or changed, or two neighbours are exchanged."""
    typed, known = fold(typed), fold(known)
    if abs(len(typed) - len(known)) > 1:
        return False
    while typed and typed[0] == known[:1]:
        typed, known = typed[1:], known[1:]
    exchanged = typed[1:2] + typed[:1] + typed[2:]
    return known in (typed[1:], exchanged) or known[1:] in (typed, typed[1:])


def is_player(name: str, names: tuple[str, ...]) -> bool:
    return caseless(name) in map(caseless, names)


def lacks_its_number(key: str, value: str, names: tuple[str, ...]) -> bool:
    """Whether a line that looks like a header, or a title, is really a turn."""
    words = re.findall(r"[^ (),;]+", value.partition("{")[0])
    if is_player(key, names):
        # After a name, one card is enough, so that a mistyped move does not hide the whole turn.
        return not value or any(is_turn_word(word) or _begins_as_card(word) for word in words)
    return bool(words) and all(map(is_turn_word, words))


def _begins_as_card(word: str) -> bool:
    """A code of letters alone does not count, because "as", "de" and "do" are common words."""
    code = re.match(rf"-?({CODE})(?![a-wyz])", fold(word))
    return code is not None and not code[1].isalpha()
