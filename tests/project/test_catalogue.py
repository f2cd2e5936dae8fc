"""The manual lists, for each action, exactly the reasons for which the engine refuses it."""

import random
import runpy
from collections import defaultdict

import colunas
from colunas import phases
from colunas.adapters import ACTIONS
from tests.support import ALL_RULES, ROOT, position, random_game

CRAZY = colunas.Rules(crazy_odds=True, top_card_only=True)
SHIELDED = {
    "columns": (["2H 3H"], ["JK2=4S", "5S 6S", "7S"]),
    "shields": {(1, 0): 2},
    "rules": CRAZY,
}
RARE = [
    position(hands=("4H", ""), rules=colunas.Rules(hand_limit=0)),
    position(hands=("4H", ""), rules=colunas.Rules(cancel_timing="response")),
    position(
        phase=phases.SwappingColumns("JK1"),
        rules=colunas.Rules(crazy_odds=True, swap_facing_only=True),
    ),
    position(
        phase=phases.Reviving("AS"),
        discard="7H",
        columns=(["7S"], []),
        rules=colunas.Rules(no_revive_draw=True),
    ),
    position(hands=("4H 5H JK1", ""), **SHIELDED),
    position(hands=("QS JK1", "")),
    position(hands=("QS", "")),
    position(phase=phases.DestroyingCards("JK1", [1]), **SHIELDED),
    position(phase=phases.DestroyingColumn("JK1"), **SHIELDED),
    position(phase=phases.SwappingColumns("JK1"), **SHIELDED),
    position(phase=phases.Shielding("JK1"), **SHIELDED),
]
ODD = [colunas.Place("JK1", 0), colunas.Place("4H", 0, "5H"), colunas.PlayEffect("5H", "trade")]


def test_the_listed_reasons_are_the_engines():
    played = [s for n in range(0, len(ALL_RULES), 2) for s in random_game(n, ALL_RULES[n])[0]]
    by_phase = defaultdict(list)
    for state in played:
        by_phase[type(state.phase)].append(state)
    choose = random.Random(0).choices
    states = RARE + [state for group in by_phase.values() for state in choose(group, k=3)]
    cancels = [colunas.Cancel(card, target) for card in colunas.Card for target in ("7S", "5S")]

    seen = defaultdict(set)
    for state in states:
        for action in [*ACTIONS, *ODD, *cancels]:
            if refusal := colunas.why_illegal(state, action):
                seen[type(action)].add(refusal.reason.value)

    listed = runpy.run_path(ROOT / "docs" / "_ext" / "actions.py")["ACTIONS"]
    assert seen == {
        type(example): {"game_over", "wrong_phase", *reasons.split()}
        for example, reasons in listed.items()
    }
