"""Play the same games on one thread and on two: python -m tests.benchmarks.threads

Run it on a free-threaded Python. With the GIL, two threads cannot be faster than one.
"""

import random
import time
from concurrent.futures import ThreadPoolExecutor

import colunas

GAMES = 4000


def play(seeds):
    for seed in seeds:
        choice, state = random.Random(seed).choice, colunas.new_game(seed)
        while not state.is_over:
            state = colunas.apply(state, choice(colunas.legal_actions(state)))


def seconds(threads):
    start = time.perf_counter()
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(play, [range(first, GAMES, threads) for first in range(threads)]))
    return time.perf_counter() - start


if __name__ == "__main__":
    seconds(1)  # fills the caches
    one, two = (min(seconds(threads) for _ in range(3)) for threads in (1, 2))
    print(f"one thread {one:.2f} s, two threads {two:.2f} s: {one / two:.2f} times as fast")
