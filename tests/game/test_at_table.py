"""At a real table nothing comes from the seed, and no seat is shown cards that were filled in."""

import attrs
import pytest

import colunas
from colunas import Chance, EndTurn, Game, GameLog, Move, Place, PlayEffect, Rules
from tests.support import position

HANDS = ("7S 7H QC JK1 2D", "5D 6D KS 3C 8H")
RULES = Rules(crazy_odds=True)
GAME = Game.at_table(HANDS, first_player=0, rules=RULES, meta={"bar": "Sexta"})
ROLL = PlayEffect("JK1", "roll")


def partly(known):
    return Game.from_log(attrs.evolve(GAME.log(), known=known))


def test_it_starts_from_the_hands_and_is_stored_with_its_mark():
    game = Game.at_table(HANDS, first_player=0, rules=RULES, meta={"bar": "Sexta"})
    assert game == GAME
    game = game.play(Place("7S", 0), player=0).play(EndTurn(), player=0, chance=Chance(draws="AS"))
    assert game.view(1).hand == ("AS", "3C", "5D", "6D", "8H", "KS")
    assert (game.log().known, dict(game.meta)) == ((0, 1), {"bar": "Sexta"})
    assert colunas.loads(colunas.dumps(game), Game) == game
    assert colunas.to_data(game)["version"] == 3
    assert game.with_meta({}).at(0).log().known == (0, 1)
    assert Game.at_table(HANDS, first_player=1).state.to_act == 1
    assert Game(colunas.new_game()).log().known is None


@pytest.mark.parametrize(
    ("hands", "rules"),
    [(("7S", "5D"), RULES), (HANDS, Rules(starting_hand=6)), ((HANDS[0], HANDS[0]), RULES)],
)
def test_hands_that_could_not_have_been_dealt_are_refused(hands, rules):
    with pytest.raises(colunas.ArgumentError):
        Game.at_table(hands, first_player=0, rules=rules)


def test_the_size_of_the_hands_follows_the_rules():
    game = Game.at_table(("7S", "5D"), first_player=0, rules=Rules(starting_hand=1, turn_draws=0))
    assert game.play(EndTurn(), player=0).view(1).hand == ("5D",)


@pytest.mark.parametrize(
    ("action", "chance", "reason"),
    [
        (EndTurn(), None, "too_few_draws"),
        (EndTurn(), Chance(), "too_few_draws"),
        (ROLL, Chance(die=5), "too_few_draws"),
        (ROLL, Chance(die=1), "too_few_draws"),
        (ROLL, None, "die_not_named"),
        (ROLL, Chance(draws="AS"), "die_not_named"),
        (ROLL, Chance(draws="AS 2S 3S 4S 5S"), "die_not_named"),
    ],
)
def test_a_draw_or_a_roll_that_is_not_named_is_illegal_by_every_route(action, chance, reason):
    log = attrs.evolve(GAME.log(), moves=[Move(action, chance=chance)])
    assert colunas.validate(log).bad_move.refusal.reason == reason
    for route in (
        lambda: GAME.play(action, player=0, chance=chance),
        lambda: partly([]).play(action, player=0, chance=chance),
        lambda: Game.from_log(log),
        lambda: list(colunas.replay(log)),
        lambda: list(colunas.replay_steps(log)),
    ):
        with pytest.raises(colunas.IllegalAction) as raised:
            route()
        assert raised.value.reason == reason


def test_the_deck_of_its_log_begins_with_the_cards_that_were_drawn():
    game = GAME.play(EndTurn(), player=0, chance=Chance(draws="9C"))
    assert game.log().start.deck[:3] == ("9C", "AS", "AH")


def test_a_named_roll_is_played():
    game = GAME.play(ROLL, player=0, chance=Chance(die=2))
    assert game.state.phase.type == "swapping_columns"
    assert colunas.validate(game.log()).valid


@pytest.mark.parametrize("known", [(), (0,), (1,)])
def test_only_a_known_seat_and_a_spectator_are_shown_the_game(known):
    game = partly(known)
    for show in "view", "events", "update":
        for viewer in (*known, None):
            assert getattr(game, show)(viewer) == getattr(GAME, show)(viewer)
        for seat in {0, 1} - {*known}:
            with pytest.raises(colunas.ArgumentError, match="real table"):
                getattr(game, show)(seat)


@pytest.mark.parametrize(("known", "after"), [((0,), ()), ((1,), (1,)), ((0, 1), (0, 1))])
def test_a_seat_that_sees_a_filled_in_hand_is_known_no_longer(known, after):
    assert partly(known).play(PlayEffect("QC", "trade"), player=0).log().known == after


@pytest.mark.parametrize(("seed", "shown"), [("filled-in", []), ("real-table", [0, 1])])
def test_an_older_log_of_a_real_table_is_valid_as_it_was_but_invents_nothing_more(seed, shown):
    log = colunas.record(position(hands=HANDS, seed=seed), [EndTurn()])
    game = Game.from_log(log)
    assert (colunas.validate(log).valid, game.log()) == (True, log)
    with pytest.raises(colunas.IllegalAction):
        game.play(EndTurn(), player=1)
    for seat in 0, 1:
        if seat in shown:
            assert game.view(seat).viewer == seat
        else:
            with pytest.raises(colunas.ArgumentError):
                game.view(seat)


def test_the_mark_is_a_set_of_seats():
    assert GameLog(start=GAME.state, moves=[], known=[1, 0, 1]).known == (0, 1)
    for bad in [2], 0, "0":
        with pytest.raises(colunas.ArgumentError):
            GameLog(start=GAME.state, moves=[], known=bad)


def test_a_marked_log_that_deals_from_a_seed_is_a_real_table_too():
    game = Game.from_log(GameLog(seed="demo", moves=[], known=[0, 1]))
    assert game.view(0) == colunas.view(colunas.new_game("demo"), 0)
    assert colunas.loads(colunas.dumps(game), Game) == game
