"""Without the GIL, assigning the class of an object with a second reference stops every thread."""

from tests.support import ROOT, run_python

# An audit hook cannot be removed, so this runs in a process of its own.
COUNT_REFERENCES = """
import sys
import colunas
from tests.support import random_log

counts = []
sys.addaudithook(
    lambda event, arguments: event == "object.__setattr__"
    and arguments[1] == "__class__"
    and counts.append(sys.getrefcount(arguments[0]))
)

class Before: ...
class After: ...
def assign():
    alone = Before()
    alone.__class__ = After

assign()
for seed in range(5):
    game = colunas.Game.from_log(random_log(seed, colunas.Rules(crazy_odds=True)))
    game.at(-1).end(colunas.Result(0, "timeout")).update(0)
print(len(counts), len(set(counts)))
"""


def test_a_value_is_frozen_only_while_nothing_else_refers_to_it():
    assignments, different_counts = map(
        int, run_python("-c", COUNT_REFERENCES, cwd=ROOT).stdout.split()
    )
    assert assignments > 100
    assert different_counts == 1
