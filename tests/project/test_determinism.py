"""The same seed gives the same bytes, and caches change nothing."""

import copy
import pickle
import random
import sys
from concurrent.futures import ThreadPoolExecutor

import attrs

import colunas
from tests.support import ALL_RULES, ROOT, random_game, random_log, run_python

PLAY = """
import colunas
from tests.support import ALL_RULES, random_game
for seed, rules in enumerate(ALL_RULES):
    states, actions = random_game(seed, rules)
    print(colunas.dumps(colunas.record(states[0], actions)))
    for state, action in zip(states, actions):
        sample = colunas.sample_state(colunas.view(state, 0), 1)
        print(colunas.dumps([colunas.step(state, action), sample, *colunas.choices(state)]))
"""


def test_the_same_seed_gives_the_same_bytes_under_any_hash_seed():
    first, second = (run_python("-c", PLAY, cwd=ROOT, env={"PYTHONHASHSEED": n}) for n in "12")
    assert first.stdout.count(b"colunas.log") == len(ALL_RULES), first.stderr
    assert first.stdout == second.stdout


def test_nothing_touches_the_global_random():
    before = random.getstate()
    state = colunas.new_game()
    colunas.sample_state(colunas.view(state, 0))
    colunas.validate(colunas.loads(colunas.dumps(random_log(1, ALL_RULES[-1])), colunas.GameLog))
    assert random.getstate() == before


def test_threads_that_share_the_caches_play_the_same_games():
    def play(seed):
        return colunas.loads(
            colunas.dumps(random_log(seed, ALL_RULES[seed % len(ALL_RULES)])), colunas.GameLog
        )

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            together = list(pool.map(play, range(5000, 5200)))
    finally:
        sys.setswitchinterval(interval)
    assert together == [play(seed) for seed in range(5000, 5200)]


def test_what_a_column_works_out_is_no_part_of_its_value():
    state = random_game(2)[0][-1]
    assert b"_pile" not in pickle.dumps(state)
    assert list(attrs.asdict(state.players[0].columns[0])) == ["cards", "shield_until"]
    read = colunas.loads(colunas.dumps(state), colunas.GameState)
    for twin in pickle.loads(pickle.dumps(state)), copy.deepcopy(state), read:
        assert (twin, hash(twin), twin.lanes) == (state, hash(state), state.lanes)


def test_playing_loads_no_optional_layer():
    code = (
        "import sys, colunas as c; s = c.new_game(); c.apply(s, c.EndTurn()); print(*sys.modules)"
    )
    loaded = set(run_python("-c", code).stdout.decode().split())
    layers = {name.split(".")[1] for name in loaded if name.startswith("colunas.")}
    assert layers == {"_engine", "_model", "_version", "events", "fair", "phases"}
    assert loaded.isdisjoint({"cattrs", "numpy", "hypothesis", "tqdm"})
