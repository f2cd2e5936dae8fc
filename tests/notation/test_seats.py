"""A seat's own record, and which seats of a real table are known."""

import re

import attrs
import pytest

import colunas
from colunas import (
    ArgumentError,
    Chance,
    EndTurn,
    Game,
    GameLog,
    IllegalAction,
    ProtocolError,
    Result,
    Rules,
    events,
    notation,
)
from tests.notation.scribe import long_game
from tests.support import ALL_RULES, position, random_log

#: The ends of the ranges, which `ALL_RULES` leaves out.
EXTREMES = [
    Rules(
        crazy_odds=True, cancel_timing="both", starting_hand=hand, turn_draws=draws, hand_limit=most
    )
    for hand, draws, most in [(20, 0, None), (20, 5, 0), (1, 0, 54), (1, 5, 2), (20, 5, 54)]
]


def read(text):
    return notation.loads(text, GameLog)


def assert_same_story(log, seat, **style):
    """Return the kinds of event that the seat saw."""
    text = notation.dumps(log, seat=seat, **style)
    original, back = Game.from_log(log), Game.from_log(read(text))
    for viewer in seat, None:
        assert back.events(viewer) == original.events(viewer)
        assert back.view(viewer) == original.view(viewer)
    for states in zip(colunas.replay(log), colunas.replay(back.log()), strict=True):
        for viewer in seat, None:
            assert colunas.view(states[0], viewer) == colunas.view(states[1], viewer)
    assert back.log().known == (seat,)
    return {type(event) for event in original.events(seat)}


def test_a_seats_record_gives_back_what_it_and_a_spectator_saw_under_every_switch():
    seen = set()
    for number, rules in enumerate([*ALL_RULES, *EXTREMES]):
        log = long_game(number, rules, 120 if number % 12 == 0 or rules in EXTREMES else 20)
        if number % 3 == 0 and log.result is None:
            log = attrs.evolve(log, result=Result(None, "limit"))
        seen |= assert_same_story(log, number % 2, ascii=number % 4 < 2, lang="pt")
    assert seen >= {events.HandShown, events.Reshuffled, events.Answered, events.Rolled}
    assert seen >= {events.Ended, events.DrawLimited}


@pytest.mark.parametrize("rules", EXTREMES)
def test_the_numbers_of_the_sheet_work_with_a_seed(rules):
    log = long_game(1, rules, 60)
    text = notation.dumps(log)
    assert (text[:6], read(text)) == ("rules:", log)


def test_a_record_may_stop_after_any_move():
    log = long_game(5, Rules(crazy_odds=True, cancel_timing="both"), 30)
    for length in range(len(log.moves)):
        assert_same_story(Game.from_log(log).at(length).log(), length % 2)
    assert_same_story(attrs.evolve(random_log(1), result=None), 0)


def test_a_record_holds_nothing_that_the_seat_did_not_see():
    start = colunas.new_game("secret-seed", first_player=1)
    moves = [colunas.Move(EndTurn(), meta={"comment": "private"}), EndTurn()]
    log = colunas.record(start, moves, meta={"players": ["Ana", "Rui"], "title": "private"})
    text = notation.dumps(log, seat=0)
    mine = [*start.players[0].hand, start.deck[0]]
    assert re.findall(r"\w+[♠♥♦♣]|JK\d", text) == [*map(notation.dumps, mine)]
    assert not any(word in text for word in ("seed", "private"))
    assert (read(text).meta, read(text).known) == ({"players": ["Ana", "Rui"]}, (0,))


def test_a_game_at_a_table_has_a_record_for_each_seat():
    game = Game.at_table(["7S QH", "5D 6D"], first_player=0, rules=Rules(starting_hand=2))
    for word in "QH!", "7S/6D":
        game = game.play(notation.loads(word, colunas.Action), player=0)
    log = game.play(EndTurn(), player=0, chance=Chance(draws="KC")).log()
    assert notation.dumps(log, seat=0).endswith("\n1. A: Q♥! [5♦ 6♦] 7♠/6♦ end\n")
    assert notation.dumps(log, seat=1).endswith("\n1. A: Q♥! 7♠/6♦\n2. B: +K♣\n")
    assert notation.dumps(log).startswith("rules: starting_hand=2\nhand A: ")
    assert read(notation.dumps(log)) == log


def test_a_game_at_a_table_is_written_as_notes_down_to_an_empty_deck():
    rules = Rules(starting_hand=20, turn_draws=5)
    dealt = colunas.new_game("table", rules=rules, first_player=0)
    game = Game.at_table([side.hand for side in dealt.players], first_player=0, rules=rules)
    for word in "end", "end", f"{dealt.players[0].hand[0]}>1", "end":
        action = notation.loads(word, colunas.Action)
        made = colunas.step(dealt, action)
        drawn = [card for it in made.events if isinstance(it, events.Drew) for card in it.cards]
        game = game.play(action, player=dealt.to_act, chance=Chance(draws=drawn))
        dealt, text = made.state, notation.dumps(game.log())
        assert text.startswith("rules: ")
        assert read(text) == game.log()
        assert Game.from_log(read(text)) == game


def test_a_log_without_such_a_record_is_refused():
    illegal = GameLog(seed="demo", moves=[colunas.Move(colunas.Allow())])
    shown = position(hands=("2S 3S 4S 5S 6S", "2H 3H 4H 5H 6H"), shown=("2S", ""))
    for log in illegal, colunas.record(position(hands=("7S", "")), []), colunas.record(shown, []):
        with pytest.raises(ProtocolError):
            notation.dumps(log, seat=0)
    for log, seat in (random_log(1), None), (random_log(1), 2), (read("1. A:"), 0):
        with pytest.raises(ArgumentError):
            notation.dumps(log, seat=seat)


HAND = "hand A: Q♦ 2♠ 3♠ 4♠ 5♠\n"
OTHER = "hand B: 2♥ 3♥ 4♥ 5♥ 6♥\n"


@pytest.mark.parametrize(
    ("notes", "known"),
    [
        ("1. A: 7♥>1", ()),
        (HAND + "1. B:\n2. A: +9♣", (0,)),
        (HAND + "1. B:\n2. A: +? 9♣>1", ()),
        (HAND.replace("5♠", "?") + OTHER + "1. A:", (1,)),
        (HAND + "1. B: Q♠! 9♥/2♠", (0,)),
        (HAND + "1. A: Q♦! 2♠/6♥", ()),
        (HAND + "1. A: Q♦! [6♥ 2♥ 3♥ 4♥ ?] 2♠/6♥", ()),
        (HAND + "1. A: Q♦! [6♥, 2♥, 3♥, 4♥, 5♥] 2♠/6♥", (0,)),
        (HAND + OTHER + "1. A: Q♦! 2♠/6♥", (0, 1)),
    ],
)
def test_a_seat_is_known_if_every_card_that_it_saw_is_written(notes, known):
    assert read(notes).known == known


def test_a_seed_leaves_known_unset_and_checks_a_shown_hand():
    states = (colunas.new_game(seed, first_player=0) for seed in range(99))
    start = next(state for state in states if "QS" in state.players[0].hand)
    hand = start.players[1].hand
    text = f"seed: {start.rng.seed}\nlang: en\n1. A: QS! [{' '.join(hand)}]"
    assert read(text).known is None
    with pytest.raises(ProtocolError):
        read(text.replace(f"[{hand[0]}", f"[{start.deck[0]}"))


@pytest.mark.parametrize(
    ("turn", "error"),
    [
        ("Q♦! [2♥ 3♥]", ProtocolError),
        ("Q♦! [2♥ 2♥ 3♥ 4♥ 5♥]", ProtocolError),
        ("Q♦! [2♥ 3♥ 4♥ 5♥ 6♥", ProtocolError),
        ("2♠>1 [2♥ 3♥ 4♥ 5♥ 6♥]", ProtocolError),
        ("[2♥ 3♥ 4♥ 5♥ 6♥]", ProtocolError),
        ("Q♦! [2♠ 3♥ 4♥ 5♥ 6♥]", IllegalAction),
        ("Q♦! [2♥ 3♥ 4♥ 5♥ 6♥] 2♠/9♣", IllegalAction),
    ],
)
def test_a_shown_hand_must_fit(turn, error):
    with pytest.raises(error):
        read(f"{HAND}1. A: {turn}")


def test_a_hand_limit_needs_its_discards_written():
    text = "rules: hand_limit=3\n1. A: 7♥>1 {}\n2. B:"
    assert [move.action.type for move in read(text.format("-2♠")).moves][1] == "discard"
    with pytest.raises(IllegalAction) as caught:
        read(text.format(""))
    assert caught.value.reason == "over_hand_limit"
