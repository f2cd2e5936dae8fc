"""The report agrees with the logs, and with statistics worked out elsewhere."""

import io
import statistics

import pytest

import colunas
from colunas import PlayEffect, Result, Rules
from colunas.bots import GreedyBot, RandomBot
from colunas.simulation import Share, SimulationReport, play_game, simulate
from tests.simulation.players import Passer
from tests.support import ALL_RULES


def wilson(count, total):
    """The interval's ends are the two roots of (p - rate)² = z² p (1 - p) / total."""
    if not total:
        return Share(count=0, total=0, low=0, high=1)
    rate, ratio = count / total, statistics.NormalDist().inv_cdf(0.975) ** 2 / total
    a, b = 1 + ratio, 2 * rate + ratio
    low, high = [(b + sign * (b * b - 4 * a * rate * rate) ** 0.5) / (2 * a) for sign in (-1, 1)]
    return Share(count=count, total=total, low=round(low, 6), high=round(high, 6))


def run(bots, **options):
    file = io.StringIO()
    report = simulate(bots, logs=file, **options)
    return report, [colunas.loads(line, colunas.GameLog) for line in file.getvalue().splitlines()]


@pytest.fixture(scope="module")
def mixed():
    rules = Rules(crazy_odds=True, cancel_timing="both")
    return run([RandomBot, RandomBot], games=61, seed="mixed", rules=rules, max_moves=40)


def test_wins_agree_with_the_logs(mixed):
    report, logs = mixed
    assert [log.first_player for log in logs] == [number % 2 for number in range(61)]
    assert len({log.seed for log in logs}) == report.games == report.games_planned == 61
    assert all(colunas.validate(log) and log.rules == report.rules for log in logs)

    def share(test, among=logs):
        return wilson(sum(test(log.first_player, log.result.winner) for log in among), len(among))

    assert report.wins_first == share(lambda first, winner: winner == first)
    assert report.wins_second == share(lambda first, winner: winner == 1 - first)
    assert report.unfinished == share(lambda first, winner: winner is None)
    assert min(report.wins_first.count, report.wins_second.count, report.unfinished.count) > 0
    for player, bot in enumerate(report.bots):

        def won(first, winner, player=player):
            return winner == player

        assert bot.wins == share(won)
        assert bot.wins_first == share(won, logs[player::2])
        assert bot.wins_second == share(won, logs[1 - player :: 2])


def test_lengths_agree_with_the_finished_logs(mixed):
    report, logs = mixed
    finished = [log for log in logs if log.result.by == "columns"]
    for length, values in [
        (report.moves, [len(log.moves) for log in finished]),
        (report.turns, [list(colunas.replay(log))[-1].turn for log in finished]),
    ]:
        assert length.mean == pytest.approx(statistics.mean(values))
        assert length.median == statistics.median_low(values)
        assert (length.shortest, length.longest) == (min(values), max(values))


def test_effects_agree_with_the_logs(mixed):
    report, logs = mixed
    plays = [[move.action for move in log.moves if type(move.action) is PlayEffect] for log in logs]
    assert len(report.effects) == 6
    for use in report.effects:
        counts = [sum(play.effect == use.effect for play in game) for game in plays]
        assert (use.plays, use.games) == (sum(counts), sum(map(bool, counts)))
    assert any(use.plays > use.games > 0 for use in report.effects)


def test_the_report_is_a_versioned_document(mixed):
    report = mixed[0]
    assert colunas.dumps(report).startswith('{"format":"colunas.simulation","version":1,')
    assert colunas.loads(colunas.dumps(report), SimulationReport) == report


def test_the_text_gives_the_figures(mixed):
    report = mixed[0]
    for part in report.bots[1].wins_second, report.wins_first, report.unfinished, report.moves:
        assert str(part) in str(report)
    assert str(wilson(81, 263)) == "81 of 263, 30.8% (25.5% to 36.6%)"


def test_a_seed_stays_text_and_out_of_the_repr():
    report = simulate([RandomBot, RandomBot], games=1, seed="hush\x1b[2J\n")
    assert str(report).splitlines()[0] == "1 game, seed hush\\x1b[2J\\n"
    assert "hush" not in repr(report)


@pytest.mark.parametrize(
    ("count", "total", "low", "high"),
    [
        (81, 263, 0.2553, 0.3662),
        (15, 148, 0.0624, 0.1605),
        (0, 20, 0, 0.1611),
        (1, 29, 0.0061, 0.1718),
        (29, 29, 0.8830, 1),
        (0, 0, 0, 1),
    ],
)
def test_the_formula_of_these_tests_gives_known_intervals(count, total, low, high):
    share = wilson(count, total)
    assert (share.low, share.high) == pytest.approx((low, high), abs=5e-5)
    assert share.rate == (count / total if total else None)


def test_intervals_of_none_of_all_and_of_no_games():
    report = simulate([Passer, Passer], games=1, max_moves=1)
    assert (report.wins_first, report.unfinished) == (wilson(0, 1), wilson(1, 1))
    assert report.bots[0].wins_second == wilson(0, 0)


def test_stopped_games_are_unfinished_and_never_wins():
    report, logs = run([Passer, Passer], games=3, seed=1, max_moves=9)
    assert report.unfinished.count == 3
    assert report.moves is report.turns is None
    assert [bot.wins.count for bot in report.bots] == [0, 0]
    assert report.wins_first.count == report.wins_second.count == 0
    assert {(len(log.moves), log.result) for log in logs} == {(9, Result(None, "limit"))}
    assert colunas.loads(colunas.dumps(report), SimulationReport) == report


def test_a_win_on_the_last_allowed_move_counts():
    bots = [RandomBot, RandomBot]
    moves = simulate(bots, games=1, seed=1).moves.longest
    unfinished = [simulate(bots, games=1, seed=1, max_moves=moves - n).unfinished for n in (0, 1)]
    assert [share.count for share in unfinished] == [0, 1]


def test_any_game_can_be_played_again_under_its_rules():
    for number, rules in enumerate(ALL_RULES[::4]):
        _, (log,) = run([GreedyBot, RandomBot], games=1, seed=number, rules=rules)
        assert colunas.validate(log).finished
        assert play_game([GreedyBot, RandomBot], seed=log.seed, rules=rules, first_player=0) == log


def test_a_run_without_a_seed_names_the_one_it_drew():
    one, other = (simulate([RandomBot, RandomBot], games=5) for _ in range(2))
    assert one.seed != other.seed
    assert simulate([RandomBot, RandomBot], games=5, seed=one.seed) == one
