"""Games without a seed, as one player or an onlooker saw them."""

import random

import pytest

import colunas
from colunas import Card, Chance, GameLog, IllegalAction, ProtocolError, Result, events, notation
from tests.notation.brute_force import compare
from tests.notation.scribe import long_game, notes, plays, steps
from tests.support import ALL_RULES

FRIDAY = """\
Sexta no bar
players: Ana, João
rules: crazy_odds
date: 25/12/2026
hand Ana: 7♠ 7♥ 9♣ JK1 2♦

1. Ana: 7♠>1 7♥>1 +Q♣ JK1!roll d5 +A♠ +4♥ +10♦ +J♣ +9♠ Q♣>2   # a lucky five
2. João: 5♦>1 6♦>1
result: Ana
"""
HAND = "hand A: 7♠ 7♥ A♣ JK1 Q♦\n"
ODDS = "rules: crazy_odds\n"
ANSWERS = "rules: crazy_odds, cancel_timing=both\n"


def read(text):
    return notation.loads(text, GameLog)


def words(text):
    return " ".join(notation.dumps(move.action) for move in read(text).moves)


def test_a_game_as_one_player_saw_it():
    log = read(FRIDAY)
    assert words(FRIDAY) == "7♠>1 7♥>1 JK1!roll Q♣>2 end 5♦>1 6♦>1 end"
    assert log.meta == {"title": "Sexta no bar", "players": ["Ana", "João"], "date": "25/12/2026"}
    assert log.moves[2].chance == Chance(5, ["AS", "4H", "10D", "JC", "9S"])
    assert log.start.players[0].hand == tuple(map(Card, ["2D", "7S", "7H", "9C", "JK1"]))
    assert (log.result, log.start.rng.seed) == (Result(0, "columns"), "filled-in")
    assert colunas.validate(log).finished
    assert notation.loads(notation.dumps(log), GameLog) == log


def test_only_a_log_with_unwritten_cards_is_filled_in():
    whole = HAND + "hand B: 2♠ 3♠ 4♠ 5♠ 6♠\n\n1. A: 7♠>1 7♥>1 +9♦\n2. B: +8♦\n"
    assert read(whole).start.rng.seed == "real-table"
    assert notation.dumps(read(whole)).endswith("\n1. A: 7♠>1 7♥>1 +9♦\n2. B: +8♦\n")
    for written in "8♦", "2♠":
        assert read(whole.replace(written, "?")).start.rng.seed == "filled-in"


def test_the_notes_of_any_played_game_give_its_moves_back():
    seen = set()
    for number, rules in enumerate(ALL_RULES[::-3]):
        log, forget = long_game(number, rules, 130), random.Random(number).random
        seen |= {type(event) for *_, made in steps(log) for event in made.events}
        for seats in [(), (number % 2,), (0, 1)]:
            forgets = (lambda forget=forget: forget() < 0.3) if len(seats) == 2 else bool
            back = read(notes(log, seats, explicit=number % 3 == 0, forgets=forgets))
            assert (plays(back), back.result) == (plays(log), log.result)
            assert colunas.validate(back)
            if len(seats) == 1:
                ends = [[*colunas.replay(each)][-1].players[seats[0]] for each in (log, back)]
                assert ends[0].hand == ends[1].hand
    assert seen >= {events.Reshuffled, events.Answered, events.Traded, events.DrawLimited}


def test_counting_agrees_with_trying_every_deal():
    counts = [compare(seed, rules) for seed, rules in enumerate(ALL_RULES[::-16])]
    narrowed, refused = map(sum, zip(*counts, strict=True))
    assert narrowed >= 5
    assert refused >= 5


def test_an_unseen_card_of_the_first_pass_cannot_be_a_reshuffled_one():
    # A discards two cards, and the deck runs out on turn 42. B never learns what A holds.
    text = "1. A: J♠! -2♠ -3♠\n" + "".join(f"{turn}.\n" for turn in range(2, 43))
    assert words(text + "43. A: 2♠>1").endswith("2♠>1")
    for late in "43. A: 2♠>1 3♠>2", "43. A: 2♠>1\n44. B: 2♠>1":
        with pytest.raises(IllegalAction, match="not in your hand"):
            read(text + late)


@pytest.mark.parametrize(
    ("text", "reason", "place"),
    [
        (HAND + "1. A: 9♠>1", "not_in_hand", 'line 2, turn 1, word "9♠>1"'),
        (HAND + "1. B: 7♠>1", "not_in_hand", 'line 2, turn 1, word "7♠>1"'),
        ("1. A: 2♠>1 3♠>1+0 4♠>1+0 5♠>1+0 6♠>1+0 7♠>2", "not_in_hand", 'word "7♠>2"'),
        ("1. A: 2♠>1\n\n2. B: 2♠>1", "not_in_hand", 'line 3, turn 2, word "2♠>1"'),
        (HAND + "1. A: Q♦! 7♠/7♥", "not_in_hand", 'word "7♠/7♥"'),
        (HAND + "1. A: 7♠>1 7♥>1", "too_few_draws", 'turn 1, word "7♥>1"'),
        (HAND + "1. A: A♣!draw2 +2♠ 7♠>1", "too_few_draws", 'word "A♣!draw2 +2♠"'),
        (ANSWERS + HAND + "1. A: A♣!draw2 7♠>1", "too_few_draws", 'word "A♣!draw2"'),
        (HAND + "1. B:\n2. A: 7♠>1", "too_few_draws", 'line 3, turn 2, word "2."'),
        (HAND + "1. B: end", "too_few_draws", 'line 2, turn 1, word "end"'),
        (HAND + "1. A: 7♠>1 +2♠", "too_many_draws", 'word "7♠>1 +2♠"'),
        (HAND + "1. A: +2♠ 7♠>1", "too_many_draws", 'word "1. +2♠"'),
        (HAND + "1. B: end +2♠", "too_many_draws", 'word "end +2♠"'),
        ("rules: max_draws=1\n1. A: A♣!draw2 +? +?", "too_many_draws", "turn 1"),
        (HAND + "1. A: A♣!draw2 +2♠ +7♥", "not_in_hand", 'word "+7♥"'),
        (HAND + "1. A: A♣!draw2 +2♠ +2♠", "not_in_hand", 'word "+2♠"'),
        ("1. A: 7♠>1 d3", "die_not_rolled", 'word "7♠>1"'),
        ("1. A: 7♠>1 9♥>1", "mixed_pile", 'word "9♥>1"'),
        ("1. A: JK1>1", "face_required", 'word "JK1>1"'),
        ("1. A:\n2. A: 7♠>1", "not_your_move", 'line 2, turn 2, word "2."'),
        ("1. A: end 7♠>1", "not_your_move", 'word "7♠>1"'),
        ("1. A: end (7♠>1)", "not_your_move", 'word "7♠>1"'),
        ("1. A: end end", "not_your_move", 'word "end"'),
        (ANSWERS + "1. A: 7♥>1 7♣x7♥", "not_your_move", 'word "7♣x7♥"'),
        (ODDS + "1. A: JK1!roll d4 -5♠", "not_your_move", 'word "-5♠"'),
        (ANSWERS + "1. A: 7♥>1 (7♣x7♥ allow)", "not_your_move", 'word "allow"'),
        ("1. A: 7♠>1 allow", "wrong_phase", 'word "allow"'),
        ("1. A: J♠! -2♠\n2. B:", "wrong_phase", 'line 2, turn 2, word "2."'),
        ("1. A: 7♠>1 8♠>2\n2. B:\n3. A: 9♠>3", "game_over", 'turn 3, word "9♠>3"'),
    ],
)
def test_notes_that_break_the_rules(text, reason, place):
    with pytest.raises(IllegalAction) as caught:
        read(text)
    assert caught.value.reason == reason
    assert place in caught.value.__notes__[0]


@pytest.mark.parametrize(
    ("text", "english", "portuguese"),
    [
        (HAND + "1. A: Q♦! 7♠/7♥", "opponent's hand. No deal", "Nenhuma distribuição"),
        (HAND + "1. A: A♣!draw2 +2♠ +7♥", "not in the deck. No deal", "Nenhuma distribuição"),
        (HAND + "1. B: end", 'add its line: "2. +?"', 'a linha "2. +?"'),
        (ODDS + HAND + "1. B: JK2!roll d1", 'add its line: "2. +?"', 'a linha "2. +?"'),
        ("1. A:\n2. A:", "The turn has changed", "já mudou"),
        (ANSWERS + "1. A: 7♥>1 7♣x7♥", "stand in brackets", "entre parênteses"),
        ("1. A: 7♥>1 (7♣x7♥)", "the rule cancel_timing", "regra cancel_timing"),
        (ANSWERS + "1. A: JK1!roll d5 (allow)", "before the die", "antes do dado"),
        (ODDS + "1. A: JK1!roll d1 7♥>1", "its own line", "a sua linha"),
        (ODDS + "1. A: JK1!roll d4 (-5♠)\n2. B:", "still lacks a move", "Falta uma jogada"),
        ("1. A: J♠! -2♠\n2. B:", "still lacks a move", "Falta uma jogada"),
    ],
)
def test_a_refusal_says_how_to_mend_the_notes(text, english, portuguese):
    for lang, advice in ("en", english), ("pt", portuguese):
        with pytest.raises(IllegalAction) as caught:
            notation.loads(text, GameLog, lang=lang)
        assert advice in caught.value.__notes__[0]


def test_the_advice_for_notes_that_stop_before_a_draw_mends_them():
    assert words(HAND + "1. B: end\n2. +?") == "end"


def test_a_seed_leaves_no_deal_open_so_a_wrong_trade_keeps_its_own_reason():
    states = (colunas.new_game(seed, first_player=0) for seed in range(99))
    start = next(state for state in states if Card("QS") in state.players[0].hand)
    give, take = [card.value for card in start.players[0].hand if card is not Card("QS")][:2]
    with pytest.raises(IllegalAction) as caught:
        read(f"seed: {start.rng.seed}\n1. A: QS! {give}/{take}")
    assert caught.value.reason == "not_in_opponent_hand"


def test_a_refusal_is_explained_in_the_games_language():
    with pytest.raises(IllegalAction) as caught:
        read("idioma: pt\nmão da A: 2E 3E 4E 5E 6E\n1. A: 7C>1")
    assert caught.value.__notes__[0].startswith('linha 3, turno 1, palavra "7C>1": O 7 de copas')


def test_a_die_is_never_taken_from_a_seed():
    for rules in ODDS, ANSWERS:
        with pytest.raises(ProtocolError, match=r'line 2, column 7: turn 1: "JK1!roll" rolls'):
            read(rules + "1. A: JK1!roll\n2. B:")


@pytest.mark.parametrize(
    ("turns", "moves"),
    [
        ("1. A: 7♥>1", "7♥>1"),
        ("1. A: 7♥>1\nresult: B, resignation", "7♥>1"),
        ("1. A: 7♥>1 allow", "7♥>1 allow"),
        ("1. A: 7♥>1 (allow) end", "7♥>1 allow end"),
        ("1. A: 7♥>1\n2.", "7♥>1 allow end"),
        ("1. A: 7♥>1 (7♣x7♥) 8♥>1", "7♥>1 7♣x7♥ allow 8♥>1"),
        ("1. A: A♥!draw2 (A♣xA♥) A♦xA♣ +2♠ +3♠", "A♥!draw2 A♣xA♥ A♦xA♣ allow"),
        ("1. A: A♥!draw2 (allow +2♠ +3♠)", "A♥!draw2 allow"),
        ("1. A: 7♥>1\n2. 8♠>1 7♣x7♥", "7♥>1 allow end 8♠>1 allow 7♣x7♥"),
        ("1. A: JK1!roll d4 (-5♠ -6♦) (-2♣)", "JK1!roll allow -5♠ -6♦ -2♣"),
        ("1. A: JK1!roll d1\n2. B: +2♠", "JK1!roll allow"),
        ("1. A: JK1!roll d1 end\n2. B: +2♠", "JK1!roll allow"),
        ("1. A: 7♥>1 8♥>2\n2. 2♠>1\nresult: A", "7♥>1 allow 8♥>2 allow end 2♠>1 allow end"),
    ],
)
def test_allow_and_end_are_implied_only_where_they_are_needed(turns, moves):
    assert words(ANSWERS + turns) == moves


def test_allow_may_be_written_for_a_player_who_has_no_card_to_answer_with():
    text = ANSWERS + "hand B: A♠ ? ? ? ?\n1. A: 2♠>1 3♠>1+0 4♠>1+0 5♠>1+0 6♠>1+0\n2. +? A♠!draw2 "
    assert read(text + "(allow) +9♥ +?") == read(text + "+9♥ +?")
