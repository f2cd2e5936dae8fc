"""Recording and replaying."""

import attrs
import pytest

import colunas
from colunas import ArgumentError, EndTurn, GameLog, IllegalAction, Move, Result
from tests.support import ALL_RULES, position, random_game


@pytest.mark.parametrize("number", range(len(ALL_RULES)))
def test_a_recorded_game_is_valid_and_replays_to_the_same_states(number):
    states, actions = random_game(number, ALL_RULES[number])
    log = colunas.loads(colunas.dumps(colunas.record(states[0], iter(actions))), GameLog)
    assert list(colunas.replay(log)) == states
    assert [move.player for move in log.moves] == [state.to_act for state in states[:-1]]
    assert log.result == Result(states[-1].winner, "columns")
    assert colunas.validate(log) == colunas.Report(
        valid=True,
        finished=True,
        seeded=True,
        winner=states[-1].winner,
        moves_replayed=len(actions),
    )


@pytest.mark.parametrize("first", [0, 1])
def test_a_fresh_deal_is_written_as_its_seed_and_first_player(first):
    rules = colunas.Rules(ace_high=True)
    log = colunas.record(colunas.new_game("s", rules=rules, first_player=first), [])
    assert log == GameLog(rules=rules, seed="s", first_player=first, moves=[])


def test_any_other_start_is_written_whole():
    dealt = colunas.new_game("s")
    for start in attrs.evolve(dealt, deck=dealt.deck[::-1]), colunas.apply(dealt, EndTurn()):
        assert colunas.record(start, [], meta={"a": 1}) == GameLog(
            start=start, moves=[], meta={"a": 1}
        )


def test_a_log_without_a_first_player_draws_it_from_the_seed():
    firsts = [next(colunas.replay(GameLog(seed=seed, moves=[]))) for seed in range(8)]
    assert firsts == [colunas.new_game(seed) for seed in range(8)]
    assert {state.active for state in firsts} == {0, 1}


def test_moves_keep_their_meta_and_gain_their_player():
    moves = [Move(EndTurn(), meta={"ms": 5}), Move(EndTurn(), player=1), EndTurn()]
    assert colunas.record(position(), moves).moves == (
        Move(EndTurn(), player=0, meta={"ms": 5}),
        Move(EndTurn(), player=1),
        Move(EndTurn(), player=0),
    )


def test_an_illegal_move_is_raised_with_its_index():
    moves = [Move(EndTurn()), Move(EndTurn(), player=0)]
    with pytest.raises(IllegalAction, match=r"not your move\.\nat moves\[1\]"):
        colunas.record(position(), moves)
    states = colunas.replay(GameLog(start=position(), moves=moves))
    assert [next(states).turn, next(states).turn] == [1, 2]
    with pytest.raises(IllegalAction, match=r"at moves\[1\]"):
        next(states)


def test_a_result_that_does_not_hold_is_not_recorded():
    states, actions = random_game(1)
    with pytest.raises(ArgumentError, match=f"winner={states[-1].winner}, by='columns'"):
        colunas.record(states[0], actions, result=Result(0, "timeout"))
    with pytest.raises(ArgumentError, match="no result"):
        colunas.record(states[0], [], result=Result(0, "columns"))
    assert colunas.record(states[0], [], result=Result(0, "timeout")).result == Result(0, "timeout")


@pytest.mark.parametrize(
    "call",
    [
        lambda: colunas.record(position(), ["end_turn"]),
        lambda: colunas.record(position(), EndTurn()),
        lambda: colunas.record(position(), [], result="columns"),
        lambda: colunas.record(position(), [], meta=[]),
        lambda: colunas.record(attrs.evolve(position(), deck=()), []),
        lambda: colunas.record("seed", []),
        lambda: colunas.replay("{}"),
        lambda: colunas.validate({}),
        lambda: GameLog(seed="s", moves=[EndTurn()]),
        lambda: GameLog(start="state", moves=[]),
        lambda: Move(EndTurn(), chance={"die": 1}),
    ],
)
def test_a_bad_argument_fails_at_once(call):
    with pytest.raises(ArgumentError):
        call()


def test_nothing_recurses_over_moves():
    log = colunas.record(colunas.new_game(1), [EndTurn()] * 5000)
    assert colunas.validate(colunas.loads(colunas.dumps(log), GameLog)).moves_replayed == 5000


def test_the_repr_of_a_log_shows_no_secret():
    moves = [Move(colunas.Trade("7S", "9D"), chance=colunas.Chance(draws=["KD"]))]
    text = repr(GameLog(seed="hush", moves=moves)) + repr(moves[0].chance)
    assert [secret for secret in ("hush", "7S", "9D", "KD") if secret in text] == []
