"""Measure Game at 10,000 and 100,000 moves: python -m tests.benchmarks.game"""

import pickle
import time
import tracemalloc

import colunas


def played(count):
    """Both players pass, which they can do for ever."""
    game, end_turn = colunas.Game(colunas.new_game("benchmark")), colunas.EndTurn()
    for _ in range(count):
        game = game.play(end_turn, player=colunas.ANY_PLAYER)
    return game


def timed(work, repeats=1):
    start = time.process_time()
    for _ in range(repeats):
        value = work()
    return (time.process_time() - start) / repeats, value


def costs(count):
    """Seconds for each kind of work on a game of `count` moves."""
    playing, game = timed(lambda: played(count))
    older = game.at(-1)
    pickling, twin = timed(lambda: pickle.loads(pickle.dumps(game)))
    comparing, equal = timed(lambda: game == twin)
    assert equal
    return {
        "play, each move": playing / count,
        "play on from an older game": timed(
            lambda: older.play(colunas.EndTurn(), player=colunas.ANY_PLAYER), 2000
        )[0],
        "events of the last move": timed(lambda: game.events(0, since=count - 1), 2000)[0],
        "moves": timed(lambda: game.moves, 10)[0],
        "compare": comparing,
        "pickle and unpickle": pickling,
    }


def bytes_each_move(count):
    tracemalloc.start()
    game = played(count)
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return size / len(game.moves)


if __name__ == "__main__":
    short, long = costs(10_000), costs(100_000)
    for name in short:
        ratio = long[name] / short[name]
        print(f"{name}: {short[name] * 1e6:,.0f} us, then {long[name] * 1e6:,.0f} us; {ratio:.1f}x")
    print(
        f"memory for each move: {bytes_each_move(10_000):.0f}, {bytes_each_move(100_000):.0f} bytes"
    )
    try:
        played(100_001)
    except colunas.ArgumentError as error:
        print(f"move 100,001: {error}")
