"""The tree under the OpenSpiel game: explicit chance gives the engine's games and odds."""

import random
from itertools import combinations

import pytest

import colunas
from colunas.adapters import ACTIONS
from colunas.adapters._strings import view_words, words
from colunas.adapters._tree import OUTCOMES, Node, most_chance_nodes
from tests.adapters.games import varied_action, varied_states
from tests.support import ALL_RULES, position

ODDS = colunas.Rules(crazy_odds=True)


def at(**options):
    game = position(**options)
    return Node(rules=game.rules, game=game, pools=())


def offered(node):
    return [OUTCOMES[outcome] for outcome in node.outcomes()]


def pick(node, *names):
    for name in names:
        node = node.pick(OUTCOMES.index(name))
    return node


def deal(hands, starter=0, rules=ODDS):
    cards = [f"draw {code}" for code in " ".join(hands).split()]
    return pick(Node(rules=rules), f"player {starter} starts", *cards)


def codes(cards):
    return " ".join(map(str, cards))


def test_the_deal_picks_the_starter_and_then_each_card_from_those_left():
    node = Node(rules=ODDS)
    assert offered(node) == ["player 0 starts", "player 1 starts"]
    node = pick(node, "player 1 starts")
    for left in range(54, 44, -1):
        assert len(node.outcomes()) == left
        node = node.pick(node.outcomes()[0])
    game = node.game
    assert (node.outcomes(), node.moves, game.active, game.turn, game.rules) == ([], 0, 1, 1, ODDS)
    assert [codes(side.hand) for side in game.players] == ["AS AH AD AC 2S", "2H 2D 2C 3S 3H"]


def test_a_draw_empties_the_deck_before_it_takes_from_the_discard_pile():
    rest = [card for card in colunas.Card if card.value not in {"JS", "5C", "6C", "7C", "8D", "9D"}]
    node = at(hands=("JS", rest), deck="8D 9D", discard="5C 6C 7C")
    node = node.play(colunas.PlayEffect("JS", "draw_three"))
    assert offered(node) == ["draw 8D", "draw 9D"]
    assert offered(pick(node, "draw 9D")) == ["draw 8D"]
    assert offered(pick(node, "draw 9D", "draw 8D")) == ["draw 5C", "draw 6C", "draw 7C"]
    node = pick(node, "draw 9D", "draw 8D", "draw 6C")
    assert (codes(node.game.players[0].hand), node.moves, node.outcomes()) == ("6C 8D 9D", 1, [])


def test_a_lost_draw_has_no_chance_node():
    node = at(hands=("", list(colunas.Card))).play(colunas.EndTurn())
    assert (node.outcomes(), node.game.turn) == ([], 2)


@pytest.mark.parametrize(("die", "draws"), [(1, 1), (2, 0), (3, 0), (4, 0), (5, 5), (6, 0)])
def test_a_roll_comes_before_the_draws_that_it_earns(die, draws):
    start = at(hands=("JK1", "2C"), columns=([], ["9S"]), rules=ODDS)
    roll = colunas.PlayEffect("JK1", "roll")
    node = start.play(roll)
    assert offered(node) == [f"roll {n}" for n in range(1, 7)]
    cards = ["AS", "KD", "JK2", "7H", "3C"][:draws]
    node = pick(node, f"roll {die}", *(f"draw {card}" for card in cards))
    assert node.outcomes() == []
    assert node.game == colunas.step(start.game, roll, chance=colunas.Chance(die, cards)).state
    assert 1 + draws <= most_chance_nodes(1) - most_chance_nodes(0)


@pytest.mark.parametrize("left", [0, 1, 2])
@pytest.mark.parametrize("effect", ["draw_three", "roll"])
def test_a_draw_beyond_the_limit_has_no_chance_node(effect, left):
    rules = colunas.Rules(crazy_odds=True, max_draws=2)
    node = at(hands=("JK1", "2C"), rules=rules, draws_left=left)
    node = node.play(colunas.PlayEffect("JK1", effect))
    if effect == "roll":
        node = pick(node, "roll 5")
    cards = ["AS", "KD"][:left]
    node = pick(node, *(f"draw {card}" for card in cards))
    assert (node.outcomes(), node.moves, node.game.draws_left) == ([], 1, 0)
    assert codes(node.game.players[0].hand) == " ".join(cards)
    assert "draw_limited" in node.recall[2]


def test_the_turn_s_own_draw_is_a_chance_node_under_any_limit():
    assert len(at(rules=colunas.Rules(max_draws=0)).play(colunas.EndTurn()).outcomes()) == 54


@pytest.mark.parametrize("outcome", [-1, 54, 62, OUTCOMES.index("draw 2C")])
def test_an_outcome_that_is_not_on_offer_is_refused(outcome):
    with pytest.raises(colunas.ArgumentError, match="not an outcome"):
        at(hands=("", "2C")).play(colunas.EndTurn()).pick(outcome)


def test_random_walks_stay_valid_under_all_rules():
    for seed, rules in enumerate(ALL_RULES):
        node, choose, decisions = Node(rules=rules), random.Random(seed).choice, 0
        while node.outcomes() or not (node.game.is_over or decisions == 60):
            if node.outcomes():
                node = node.pick(choose(node.outcomes()))
            else:
                node = node.play(varied_action(colunas.legal_actions(node.game), choose))
                decisions += 1
        assert (colunas.violations(node.game), node.moves) == ((), decisions)


def test_a_player_recalls_their_own_draws_and_not_the_other_s():
    def game(theirs, drawn):
        return pick(deal(["AS 2S 3S 4S 5S", theirs]).play(colunas.EndTurn()), f"draw {drawn}")

    one, other = game("AH 2H 3H 4H 5H", "6H"), game("AH 2H 3H 4H 6H", "5H")
    assert one.game.players == other.game.players
    assert [a == b for a, b in zip(one.recall, other.recall, strict=True)] == [True, False, True]
    assert not any(f"{rank}S" in one.recall[2] for rank in "A2345")


def test_a_resampled_node_depends_on_nothing_but_what_the_player_knows():
    one, other = (deal(["AS 2S 3S 4S 5S", hand]) for hand in ("AH 2H 3H 4H 5H", "AD 2D 3D 4D 5D"))
    assert one.resampled(0, "seed") == other.resampled(0, "seed")
    assert one.resampled(1, "seed") != other.resampled(1, "seed")
    assert one.resampled(0, "seed").recall[0] == one.recall[0]
    for a, b in combinations([one.resampled(0, seed) for seed in "abc"], 2):
        assert a.game.players[1].hand != b.game.players[1].hand


def test_a_chance_node_is_not_resampled():
    for node in (Node(rules=ODDS), at().play(colunas.EndTurn())):
        with pytest.raises(colunas.ArgumentError, match="chance node"):
            node.resampled(0, "seed")


def test_unequal_values_have_unequal_words():
    assert len(set(map(words, ACTIONS))) == len(ACTIONS)
    views = {colunas.view(state, viewer) for state in varied_states() for viewer in (0, None)}
    assert len({(view.rules, view_words(view)) for view in views}) == len(views)


def test_the_words_of_a_view_name_the_later_switches_and_the_counter():
    def lines(draws_left=None, **switches):
        state = position(rules=colunas.Rules(**switches), draws_left=draws_left)
        return view_words(colunas.view(state, 0)).splitlines()

    released = [
        "viewer 0 turn 1 active 0 main()",
        "hand [] deck 54 discard []",
        "player 0 holds 0 shown [] columns [] [] []",
        "player 1 holds 0 shown [] columns [] [] []",
    ]
    assert lines(crazy_odds=True) == released
    assert lines(jokers_alone=True) == [*released, "jokers_alone True"]
    assert lines(max_draws=4, draws_left=0) == [*released, "max_draws 4 draws_left 0"]
