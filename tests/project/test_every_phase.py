"""Every member of `Phase` goes through every part of the library that could forget it."""

import random
from functools import cache, partial
from math import prod
from typing import get_args
from xml.etree import ElementTree

import pytest
from hypothesis import Phase as Stage
from hypothesis import find, settings

import colunas
from colunas import bots, notation, phases, testing
from colunas.adapters import ACTIONS, VIEW_SHAPES, encode_view
from tests.adapters.games import varied_action
from tests.support import ALL_RULES

PHASES = get_args(phases.Phase)
OPEN_PHASES = [kind for kind in PHASES if kind is not phases.Over]
VIEWERS = (0, 1, None)
BOTS = {name: getattr(bots, name) for name in bots.__all__ if name.endswith("Bot")}
del BOTS["Bot"]
BOTS["SearchBot"] = partial(bots.SearchBot, iterations=2)

every_phase = pytest.mark.parametrize("kind", PHASES)
both_languages = pytest.mark.parametrize("lang", ["en", "pt"])


@cache
def played_through(kind):
    """A game from a deal, stopped where it is first in this phase, and played on from there."""
    for seed, rules in enumerate(ALL_RULES[::-1] * 10):
        game, choose = colunas.Game(colunas.new_game(seed, rules=rules)), random.Random(seed).choice
        stopped = None
        while not game.is_over and len(game.moves) < 200:
            legal = colunas.legal_actions(game.state)
            rolls = [each for each in legal if getattr(each, "effect", None) == "roll"]
            action = varied_action(rolls or legal, choose)
            game = game.play(action, player=colunas.ANY_PLAYER)
            stopped = stopped or (type(game.state.phase) is kind and game)
        if stopped:
            return stopped, game
    pytest.fail(f"no game reaches {kind.__name__}")


def games_in(kind):
    """A game in this phase and, if that is open, the same game ended there from outside."""
    game, _ = played_through(kind)
    results = [colunas.Result(1, "resignation"), colunas.Result(None, "agreement")]
    return [game, *([] if game.is_over else map(game.end, results))]


@every_phase
def test_it_has_words_in_both_languages(kind):
    for game in [*games_in(kind), played_through(kind)[1]]:
        for viewer in VIEWERS:
            view = game.view(viewer)
            choices = colunas.choices(view)
            for value in [view, *choices, *[each.action for each in choices], *game.events(viewer)]:
                english, portuguese = (
                    colunas.describe(value, viewer=view, lang=lang) for lang in ("en", "pt")
                )
                assert "" != english != portuguese != ""


@every_phase
@both_languages
def test_its_boards_show_the_cards_that_it_holds(kind, lang):
    for game in games_in(kind):
        for viewer in VIEWERS:
            board = colunas.board(game.view(viewer), lang=lang)
            spoken = "".join(ElementTree.fromstring(board.svg()).itertext()).lower()
            for card in game.state.phase.held:
                assert colunas.describe(card, lang=lang).lower() in spoken
                for narrow in False, True:
                    assert notation.dumps(card) in board.text(narrow=narrow)


@every_phase
@both_languages
def test_a_log_through_it_is_written_as_notation_and_reads_back(kind, lang):
    for game in [*games_in(kind), played_through(kind)[1]]:
        text = notation.dumps(game.log(), lang=lang, ascii=True)
        assert '"colunas.log"' not in text
        assert notation.loads(text, colunas.GameLog) == game.log()


@pytest.mark.parametrize("kind", OPEN_PHASES)
@pytest.mark.parametrize("name", BOTS)
def test_each_bot_plays_legally_in_it(kind, name):
    game, _ = played_through(kind)
    view = game.view(game.state.to_act)
    assert BOTS[name](seed=0).choose(view) in colunas.legal_actions(view)


@every_phase
def test_the_strategies_build_it(kind):
    search = settings(max_examples=500, phases=[Stage.generate])
    state = find(testing.states(), lambda state: type(state.phase) is kind, settings=search)
    assert colunas.violations(state) == ()


@every_phase
def test_it_has_its_own_bit_in_the_encoding_and_its_actions_have_numbers(kind):
    def phase_bits(game):
        before = list(VIEW_SHAPES.values())[: list(VIEW_SHAPES).index("phase")]
        return encode_view(game.view(0))[sum(map(prod, before)) :][: prod(VIEW_SHAPES["phase"])]

    game, _ = played_through(kind)
    assert set(colunas.legal_actions(game.state)) <= set(ACTIONS)
    assert sum(phase_bits(game)) == 1
    others = [played_through(other)[0] for other in PHASES if other is not kind]
    assert phase_bits(game) not in map(phase_bits, others)
