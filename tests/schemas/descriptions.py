"""The schemas' descriptions: the model's docstrings and ``#:`` comments, in JSON's words."""

import inspect
import re
from functools import cache

import attrs

from colunas import GameLog, GameState, IllegalAction, Move, Place, Update, View

#: Where the model's own text is about Python, or says too little to someone without it.
_REWORDED = {
    GameState: (
        "A game at one moment. It holds every secret, so it is for the host, never for a player. "
        "The reader also checks the invariants, such as that each card appears once."
    ),
    View: (
        "All that one player, or a spectator, may know of a state: safe to send to them. "
        "The reader also checks that some state gives this view."
    ),
    GameLog: (
        "A whole game: where it starts, its moves, and how it claims to end. Exactly one of "
        "`seed` and `start` is not null; with `start`, `rules` and `first_player` are null. "
        "It is as secret as a state until the game has ended. A log that conforms may still "
        "hold an illegal move: `colunas validate` judges that."
    ),
    (Update, "cursor"): (
        "Short ASCII text for the client to send back with its next request. "
        "It depends only on what this viewer has seen."
    ),
    (GameLog, "meta"): "The frontend's own object, kept as it came and never interpreted.",
    (Move, "chance"): "What a real deck and die gave. A writer leaves it out when unset.",
    (Move, "meta"): "The frontend's own object. A writer leaves it out when unset.",
    (Place, "face"): (
        "What a joker is declared to be. A joker without a face, or any other card with one, "
        "is well formed and an illegal move."
    ),
    IllegalAction: (
        "Why an action is refused. It tells the acting player nothing that they do not know, "
        "unless they chose the move's `chance`, which only a host may do."
    ),
    (IllegalAction, "details"): "The facts behind it: card codes, columns from 0, and so on.",
}

_JSON_WORDS = {"None": "null", "True": "true", "False": "false"}


def of_class(cls):
    return _REWORDED.get(cls) or _in_json_words(inspect.getdoc(cls).partition("\n\n")[0])


def of_field(cls, name):
    return _REWORDED.get((cls, name)) or _in_json_words(_comments(cls)[name])


@cache
def _comments(cls):
    source = "".join(inspect.getsource(each) for each in cls.__mro__[::-1] if attrs.has(each))
    found = re.findall(r"((?:^ +#: .*\n)+) +(\w+):", source, re.MULTILINE)
    return {name: comment.replace("#:", "") for comment, name in found}


def _in_json_words(text):
    sentences = re.split(r"(?<=\.) ", " ".join(text.split()))
    text = " ".join(each for each in sentences if not re.search(r"``(repr|str)\b", each))
    text = re.sub(r":\w+:`(?:[~\w.]+\.)?(\w+)`", r"`\1`", text).replace("``", "`")
    return re.sub(r"\b(None|True|False)\b", lambda word: _JSON_WORDS[word[0]], text)
