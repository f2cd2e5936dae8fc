"""Each reason for a refusal, with its details; and who may ask."""

import copy
import pickle

import pytest

import colunas
from colunas import (
    Allow,
    Cancel,
    Chance,
    DestroyCard,
    DestroyColumn,
    Discard,
    EndTurn,
    Place,
    PlayEffect,
    Reason,
    Rules,
    SwapColumns,
    Trade,
    phases,
)
from tests.rules.support import CRAZY, RESPONSE
from tests.support import position

IN_MAIN = phases.Main()


def table(phase=IN_MAIN, rules=CRAZY):
    return position(
        hands=("AS 7S 9H JK2", "3D"),
        shown=("", "3D"),
        columns=(["5C 6C", "", "8D"], ["7H 10H", "", "4S"]),
        discard="KD",
        phase=phase,
        rules=rules,
    )


def shielded(phase, owner=1):
    piles = (["4S", "", "7H JK2=7D"], [])
    return position(
        hands=("7S", ""),
        columns=piles[::-1] if owner else piles,
        shields={(owner, 2): 3 - owner},
        phase=phase,
        rules=CRAZY,
    )


MAIN = table()
OVER = position(columns=(["5S", "6S"], []), phase=phases.Over(0))
RESPONDING = table(phases.Responding(Place("3S", 1), ()), RESPONSE)
REVIVING = table(phases.Reviving("2S"))
TRADING = table(phases.Trading("QS"))
SHIELDING = table(phases.Shielding("JK1"))
DESTROYING = table(phases.DestroyingCards("JK1", [0]))
SWAPPING = phases.SwappingColumns("JK1")
TOP_ONLY = Rules(crazy_odds=True, top_card_only=True)
DRAW_TWO = PlayEffect("AS", "draw_two")


def case(reason, state, action, details, **options):
    return pytest.param(reason, state, action, details, options, id=reason)


CASES = [
    case("game_over", OVER, EndTurn(), {}),
    case(
        "no_revive_draw",
        table(phases.Reviving("2S"), Rules(no_revive_draw=True)),
        Place("KD", 2, draw=False),
        {"column": 2},
    ),
    case(
        "not_facing",
        table(SWAPPING, Rules(crazy_odds=True, swap_facing_only=True)),
        SwapColumns(2, 1),
        {"mine": 2, "theirs": 1},
    ),
    case("over_hand_limit", table(phases.Main(), Rules(hand_limit=1)), EndTurn(), {"limit": 1}),
    case("spectator", MAIN, EndTurn(), {}, player=None),
    case("not_your_move", MAIN, EndTurn(), {"to_act": 0}, player=1),
    case("not_your_move", RESPONDING, Allow(), {"to_act": 1}, player=0),
    case("wrong_phase", MAIN, Allow(), {"action": "allow", "phase": "main"}),
    case("wrong_phase", DESTROYING, EndTurn(), {"action": "end_turn", "phase": "destroying_cards"}),
    case("not_in_hand", MAIN, Place("3D", 1), {"card": "3D"}),
    case("not_in_hand", MAIN, Cancel("7C", "7H"), {"card": "7C"}),
    case("not_in_hand", MAIN, PlayEffect("AH", "draw_two"), {"card": "AH"}),
    case("not_in_hand", RESPONDING, Cancel("JK2", "3S"), {"card": "JK2"}),
    case("not_in_hand", table(phases.Discarding("JS", 0, 1)), Discard("3D"), {"card": "3D"}),
    case("not_in_hand", TRADING, Trade("2C", "3D"), {"card": "2C"}),
    case("not_in_discard", REVIVING, Place("7S", 1), {"card": "7S"}),
    case("not_in_opponent_hand", TRADING, Trade("7S", "2C"), {"card": "2C"}),
    case("not_in_opponent_column", MAIN, Cancel("JK2", "8D"), {"target": "8D"}),
    case("not_in_opponent_column", DESTROYING, DestroyCard("8D"), {"target": "8D"}),
    case("not_the_rolled_joker", SHIELDING, Place("7S", 1), {"card": "7S", "expected": "JK1"}),
    case("face_required", MAIN, Place("JK2", 1), {"card": "JK2"}),
    case("face_not_allowed", MAIN, Place("7S", 1, "7H"), {"card": "7S"}),
    case("mixed_pile", MAIN, Place("9H", 0), {"card": "9H", "face": "9H", "column": 0}),
    case("mixed_pile", MAIN, Place("JK2", 2, "9H"), {"card": "JK2", "face": "9H", "column": 2}),
    case("repeated_rank", MAIN, Place("JK2", 0, "6C"), {"card": "JK2", "face": "6C", "column": 0}),
    case("no_draw_to_decline", MAIN, Place("7S", 1, draw=False), {"column": 1}),
    case("response_only", table(rules=RESPONSE), Cancel("7S", "7H"), {}),
    case("not_the_last_card", RESPONDING, Cancel("3D", "5C"), {"target": "5C", "expected": "3S"}),
    case("no_match", MAIN, Cancel("9H", "4S"), {"card": "9H", "target": "4S", "face": "4S"}),
    case(
        "no_match",
        position(hands=("9H", ""), columns=([], ["JK1=9D"])),
        Cancel("9H", "JK1"),
        {"card": "9H", "target": "JK1", "face": "9D"},
    ),
    case("not_top_card", table(rules=TOP_ONLY), Cancel("7S", "7H"), {"target": "7H", "column": 0}),
    *[
        case("shielded_column", shielded(phase, owner), action, {"player": owner, "column": 2})
        for phase, owner, action in [
            (phases.Main(), 1, Cancel("7S", "7H")),
            (phases.DestroyingColumn("KS"), 1, DestroyColumn(2)),
            (phases.DestroyingCards("JK1", [0]), 1, DestroyCard("7H")),
            (SWAPPING, 1, SwapColumns(0, 2)),
            (SWAPPING, 0, SwapColumns(2, 0)),
        ]
    ],
    case("empty_column", table(phases.DestroyingColumn("KS")), DestroyColumn(1), {"column": 1}),
    case("column_already_hit", DESTROYING, DestroyCard("4S"), {"column": 2}),
    *[
        case(reason, state, PlayEffect(card, effect), {"card": card, "effect": effect})
        for reason, state, card, effect in [
            ("no_such_effect", MAIN, "7S", "trade"),
            ("crazy_odds_off", table(rules=Rules()), "JK2", "roll"),
            ("nothing_to_revive", position(hands=("2S", "")), "2S", "revive"),
            ("no_other_card", position(hands=("QS", "3D")), "QS", "trade"),
            ("no_other_card", position(hands=("KS", ""), columns=([], ["3D"])), "KS", "destroy"),
            ("opponent_hand_empty", position(hands=("QS 3D", "")), "QS", "trade"),
            ("nothing_to_destroy", position(hands=("KS 3D", "")), "KS", "destroy"),
        ]
    ],
    case("die_not_rolled", MAIN, EndTurn(), {"die": 3}, chance=Chance(die=3)),
    case("draw_not_in_deck", MAIN, EndTurn(), {"card": "KD"}, chance=Chance(draws=["KD"])),
    case("too_few_draws", MAIN, DRAW_TWO, {"named": 1}, chance=Chance(draws=["2C"])),
    case(
        "too_many_draws",
        MAIN,
        Place("7S", 1),
        {"named": 1, "drawn": 0},
        chance=Chance(draws=["2C"]),
    ),
]


@pytest.mark.parametrize(("reason", "state", "action", "details", "options"), CASES)
def test_a_refusal_has_its_reason_and_details(reason, state, action, details, options):
    before = copy.deepcopy(state)
    with pytest.raises(colunas.IllegalAction) as raised:
        colunas.step(state, action, **options)
    refusal = raised.value
    assert (refusal.reason, dict(refusal.details)) == (Reason(reason), details)
    assert str(refusal) == refusal.message
    assert refusal.message.endswith(".")
    assert set(refusal.message).isdisjoint("_{}<>")
    assert pickle.loads(pickle.dumps(refusal)) == refusal
    assert state == before
    if "chance" not in options:
        assert colunas.why_illegal(state, action, **options) == refusal
        with pytest.raises(colunas.ColunasError) as raised:
            colunas.apply(state, action, **options)
        assert raised.value == refusal


CROWDED = position(hands=("9H 5C", ""), columns=(["5S 5H", "6S", "7S"], []))
REPEATING = position(hands=("9H", ""), columns=(["8H JK1=9H", "6S", "7S"], []))
UNPLAYABLE = [
    (CROWDED, "9H", "fits_no_column", {"card": "9H"}),
    (REPEATING, "9H", "fits_no_column", {"card": "9H"}),
    (CROWDED, "2C", "not_in_hand", {"card": "2C"}),
    (
        table(phases.Responding(Place("2S", 1), ()), RESPONSE),
        "3D",
        "no_match",
        {"card": "3D", "target": "2S", "face": "2S"},
    ),
    (
        position(
            hands=("", "3D"), phase=phases.Responding(Place("JK1", 0, "8S"), ()), rules=RESPONSE
        ),
        "3D",
        "no_match",
        {"card": "3D", "target": "JK1", "face": "8S"},
    ),
    (table(phases.Discarding("JS", 0, 1)), "2C", "not_in_hand", {"card": "2C"}),
    (TRADING, "2C", "not_in_hand", {"card": "2C"}),
    (DESTROYING, "4S", "column_already_hit", {"column": 2}),
]


@pytest.mark.parametrize(("state", "card", "reason", "details"), UNPLAYABLE)
def test_why_a_card_has_no_use(state, card, reason, details):
    refusal = colunas.why_unplayable(state, card)
    assert (refusal.reason, dict(refusal.details)) == (reason, details)


def test_a_card_that_has_a_use_is_not_refused():
    assert colunas.why_unplayable(CROWDED, "5C") is None


def test_every_reason_has_a_case():
    of_a_game = {Reason.CANNOT_UNDO, Reason.DIE_NOT_NAMED}  # The tests of `Game` have these.
    assert {each.id for each in CASES} | {each[2] for each in UNPLAYABLE} == set(Reason) - of_a_game
