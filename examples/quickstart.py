"""Play a random game, show how it ended, save its log and validate it."""

import random
import sys
from pathlib import Path

import colunas

# With no seed, the deal is secret. A guessable seed would give the deck away.
start = state = colunas.new_game(rules=colunas.Rules(crazy_odds=True))
actions = []
while not state.is_over:
    actions.append(random.choice(colunas.legal_actions(state)))
    state = colunas.apply(state, actions[-1])
print(colunas.board(state))

# Never overwrite an earlier game: game.json, game-2.json, ...
path, number = Path("game.json"), 1
while path.exists():
    number += 1
    path = Path(f"game-{number}.json")
path.write_text(colunas.dumps(colunas.record(start, actions)) + "\n")

report = colunas.validate(colunas.loads(path.read_bytes(), colunas.GameLog))
print(f"Saved {path}, which is {report}.")
sys.exit(0 if report.valid else 1)
