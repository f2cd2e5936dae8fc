"""The examples of the manual that no doctest runs."""

import re

import attrs

import colunas
from colunas import GameLog, notation
from tests.support import ROOT

PAGE = (ROOT / "docs/guides/anotar.md").read_text(encoding="utf-8")


def test_the_portuguese_game_is_the_game_of_the_english_guide():
    guide = (ROOT / "docs/guides/real-table.md").read_text(encoding="utf-8")
    english = notation.loads(re.search(r'notes = """(.*?)"""', guide, re.S)[1], GameLog)
    portuguese = notation.loads(re.search(r"```text\n(.*?)```", PAGE, re.S)[1], GameLog)
    games = [[attrs.evolve(move, meta=None) for move in log.moves] for log in (english, portuguese)]
    assert (games[0], english.result) == (games[1], portuguese.result)


def test_each_example_in_the_portuguese_tables_can_be_played():
    before = "idioma: pt\nregras: crazy_odds\n1. B: 7P>1 9O>2\n2. A: "
    examples = re.findall("`(.+?)`", "".join(re.findall(r"^\|.*", PAGE, re.M)))
    assert len(examples) == 21
    for example in examples:
        # Stacking needs a card below, and reviving needs that card in the discard pile.
        setup = "8C>1 " if "+0" in example else "9Ex9O " if re.search("9O>|recup", example) else ""
        assert colunas.validate(notation.loads(before + setup + example, GameLog))
