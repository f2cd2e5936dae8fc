"""Train sb3-contrib's MaskablePPO against RandomBot, and measure its wins before and after.

Run as ``python tests/benchmarks/training.py``, after ``pip install sb3-contrib``. It uses one
thread for a few minutes. It exits with 1 unless the two intervals are apart.
"""

import argparse
import sys
import time
from functools import partial
from importlib.metadata import version

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import colunas
from colunas.adapters import ACTIONS, action_number, encode_view
from colunas.adapters.gymnasium import env
from colunas.bots import GreedyBot, RandomBot
from colunas.simulation import simulate


class Learner:
    """A model as a bot, so that it is measured outside the environment that trained it."""

    def __init__(self, model):
        self.model = model

    def choose(self, view):
        mask = np.zeros(len(ACTIONS), bool)
        mask[[action_number(action) for action in colunas.legal_actions(view)]] = True
        observation = np.frombuffer(bytearray(encode_view(view)), np.int8)
        number, _ = self.model.predict(observation, action_masks=mask)
        return ACTIONS[number]


def measure(when, model, opponent, games):
    report = simulate([partial(Learner, model), opponent], games=games, seed="training")
    wins = report.bots[0].wins
    print(f"{when}, against {opponent.__name__}: {wins}", flush=True)
    return wins


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=65_536)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    print(*(f"{name} {version(name)};" for name in ("sb3-contrib", "torch", "gymnasium")))
    torch.set_num_threads(1)
    # Otherwise torch checks all 4,278 probabilities of every distribution that it builds.
    torch.distributions.Distribution.set_default_validate_args(False)
    model = MaskablePPO(
        "MlpPolicy",
        make_vec_env(partial(env, RandomBot), n_envs=16),
        n_steps=128,
        batch_size=256,
        n_epochs=4,
        learning_rate=1e-3,
        seed=arguments.seed,
        device="cpu",
    )
    before = measure("before", model, RandomBot, arguments.games)
    began = time.process_time()
    model.learn(arguments.steps)
    print(f"trained for {model.num_timesteps} steps in {time.process_time() - began:.0f} CPU s")
    after = measure("after", model, RandomBot, arguments.games)
    measure("after", model, GreedyBot, arguments.games)
    return 0 if after.low > before.high else 1


if __name__ == "__main__":
    sys.exit(main())
