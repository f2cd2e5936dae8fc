"""Each invariant, broken by a named case that breaks nothing else."""

import pytest
from attrs import evolve

import colunas
from colunas import Cancel, Invariant, Place, PlayEffect, Rules, violations
from colunas.phases import (
    DestroyingCards,
    DestroyingColumn,
    Discarding,
    Over,
    Responding,
    Reviving,
    Shielding,
    SwappingColumns,
    Trading,
)
from tests.rules.support import BOTH, CRAZY, RESPONSE, full_suit
from tests.support import position


def faults(**layout):
    try:
        position(**layout)
    except colunas.InvalidState as error:
        return [str(violation) for violation in error.violations]
    return []


def edited(player=0, **changes):
    state = position(hands=("2S 3S", "4S 5S"), deck="AS AH")
    players = list(state.players)
    players[player] = evolve(players[player], **changes)
    return [str(violation) for violation in violations(evolve(state, players=players))]


def shield(player, until, pile="JK1=7H", rules=CRAZY, **layout):
    piles = ([], ["", pile]) if player else (["", pile], [])
    return faults(columns=piles, shields={(player, 1): until}, rules=rules, turn=5, **layout)


def waiting(play, answers=(), hands=("9C", "9D"), rules=BOTH, **layout):
    return faults(phase=Responding(play, answers), hands=hands, rules=rules, **layout)


def following(phase, rules=CRAZY, **changes):
    """A table on which every follow-up phase has a legal action."""
    layout = {
        "hands": ("5C 6C 7C 8C", "5D 6D 7D 8D"),
        "shown": ("", "5D 6D 7D 8D"),
        "columns": ([], ["9H", "", "10H"]),
        "discard": "9S",
    }
    return faults(phase=phase, rules=rules, **layout | changes)


ROLLS_ONLY = Rules(crazy_odds=True, joker_rolls_only=True)
NO_HAND = {"hands": ("", ""), "shown": ("", "")}
SHIELDED = {"columns": ([], ["JK2=9H", "", "10H"]), "shields": {(1, 0): 2}}
EXPIRY = "shield_expiry: players[{}].columns[1] cannot be shielded until that turn"
WAS_ILLEGAL = "play_was_legal: the play could not have been made ({})"
NO_ACTION = "phase_fits_table: phase {} has no legal action"
BAD_COLUMNS = "phase_fits_table: the columns must ascend, with cards and no shield"

# Each case is built inside its test, so that a failure stays with its name.
CASES = {
    "a counter without a limit": (
        lambda: faults(draws_left=1),
        "draws_left_fits_rules: draws_left is 1 with max_draws null",
    ),
    "a limit without a counter": (
        lambda: list(map(str, violations(evolve(position(), rules=Rules(max_draws=0))))),
        "draws_left_fits_rules: draws_left is null with max_draws 0",
    ),
    "a counter above the limit": (
        lambda: faults(draws_left=5, rules=Rules(max_draws=4)),
        "draws_left_fits_rules: draws_left is 5 with max_draws 4",
    ),
    "a placing that waits where only effects do": (
        lambda: waiting(Place("7S", 0), rules=evolve(BOTH, answer_effects_only=True)),
        "phase_fits_rules: phase responding with answer_effects_only, and no effect",
    ),
    "a waiting effect of a joker that only rolls": (
        lambda: waiting(
            PlayEffect("JK1", "draw_two"), rules=evolve(ROLLS_ONLY, cancel_timing="both")
        ),
        WAS_ILLEGAL.format("no_such_effect"),
    ),
    **{
        f"{phase.type} by a joker that only rolls": (
            lambda phase=phase: following(phase, ROLLS_ONLY),
            f"phase_fits_rules: these rules do not let JK1 lead to this phase {phase.type}",
        )
        for phase in [
            Reviving("JK1"),
            Trading("JK1"),
            DestroyingColumn("JK1"),
            Discarding("JK1", 0, 1),
        ]
    },
    "cards twice": (
        lambda: faults(hands=("7S 2H", "7S"), discard="2H"),
        "each_card_once: more than once: 2H 7S",
    ),
    "a card in a column and a hand": (
        lambda: faults(hands=("JK1", ""), columns=([], ["JK1=7H"])),
        "each_card_once: more than once: JK1",
    ),
    "a held card in the deck": (
        lambda: following(Reviving("2S"), deck="2S"),
        "each_card_once: more than once: 2S",
    ),
    "an answer in the discard pile": (
        lambda: waiting(Place("7S", 0), ["7H"], discard="7H"),
        "each_card_once: more than once: 7H",
    ),
    "cards missing": (lambda: edited(hand=()), "each_card_once: missing: 2S 3S"),
    "a mixed pile": (
        lambda: faults(columns=([], ["", "", "7S 7H 8H"])),
        "legal_piles: players[1].columns[2] is neither a rank pile nor a suit pile",
    ),
    "a rank twice in a suit pile": (
        lambda: faults(columns=(["7S 8S JK1=7S"], [])),
        "legal_piles: players[0].columns[0] is neither a rank pile nor a suit pile",
    ),
    "an ordinary card with another face": (
        lambda: faults(columns=(["7S=8S"], [])),
        "true_faces: in players[0].columns[0], the face of 7S is another card",
    ),
    "a hand out of order": (
        lambda: edited(1, hand=["5S", "4S"]),
        "hands_in_order: the cards of player 1 are not in card order",
    ),
    "shown cards out of order": (
        lambda: edited(shown=["3S", "2S"]),
        "hands_in_order: the cards of player 0 are not in card order",
    ),
    "a shown card that is elsewhere": (
        lambda: edited(shown=["4S"]),
        "shown_in_hand: shown twice, or not in the hand of player 0: 4S",
    ),
    "a card shown twice": (
        lambda: edited(shown=["2S", "2S"]),
        "shown_in_hand: shown twice, or not in the hand of player 0: 2S",
    ),
    "a trade with a card unseen": (
        lambda: following(Trading("QS"), shown=("", "5D")),
        "trade_shows_hand: part of the opponent's hand is not shown",
    ),
    "a shield without the expansion": (
        lambda: shield(0, 5, rules=Rules()),
        "shield_needs_crazy_odds: players[0].columns[1] is shielded without crazy_odds",
    ),
    "a shield without a joker": (
        lambda: shield(1, 6, "7H"),
        "shield_on_joker: players[1].columns[1] is shielded and holds no joker",
    ),
    **{
        f"player {player}'s shield until {until} on turn 5": (
            lambda player=player, until=until: shield(player, until),
            EXPIRY.format(player),
        )
        for player, untils in enumerate([(3, 4, 6, 8, 9), (4, 5, 7, 8)])
        for until in untils
    },
    "responding without responses": (
        lambda: waiting(Place("7S", 0), rules=Rules()),
        "phase_fits_rules: phase responding with cancel_timing own_turn",
    ),
    **{
        f"{name} without the expansion": (
            lambda phase=phase: following(phase, Rules()),
            f"phase_fits_rules: this phase {name} needs crazy_odds",
        )
        for name, phase in {
            "swapping_columns": SwappingColumns("JK1"),
            "destroying_cards": DestroyingCards("JK1", [0]),
            "shielding": Shielding("JK1"),
            "discarding": Discarding("JK1", 1, 1),
        }.items()
    },
    **{
        repr(phase): (
            lambda phase=phase: following(phase),
            f"phase_fits_card: {phase.card} cannot lead to this phase {name}",
        )
        for name, phase in [
            ("reviving", Reviving("5S")),
            ("trading", Trading("KS")),
            ("destroying_column", DestroyingColumn("QS")),
            ("swapping_columns", SwappingColumns("AS")),
            ("destroying_cards", DestroyingCards("KS", [0])),
            ("shielding", Shielding("AS")),
            ("discarding", Discarding("QS", 0, 1)),
            ("discarding", Discarding("KS", 0, 2)),
            ("discarding", Discarding("JS", 0, 3)),
            ("discarding", Discarding("JS", 1, 1)),
            ("discarding", Discarding("JK1", 0, 3)),
            ("discarding", Discarding("JK1", 1, 4)),
        ]
    },
    "nothing to revive": (
        lambda: following(Reviving("2S"), discard=""),
        NO_ACTION.format("reviving"),
    ),
    "nothing to give": (
        lambda: following(Trading("QS"), hands=("", "5D"), shown=("", "5D")),
        NO_ACTION.format("trading"),
    ),
    "nothing to take": (
        lambda: following(Trading("QS"), hands=("5D", ""), shown=("", "")),
        NO_ACTION.format("trading"),
    ),
    "nothing to destroy": (
        lambda: following(DestroyingColumn("KS"), columns=([], [])),
        NO_ACTION.format("destroying_column"),
    ),
    "nothing to discard": (
        lambda: following(Discarding("JS", 0, 1), **NO_HAND),
        NO_ACTION.format("discarding"),
    ),
    "nowhere to shield": (
        lambda: faults(
            phase=Shielding("JK1"), columns=(list(map(full_suit, "SHD")), []), rules=CRAZY
        ),
        NO_ACTION.format("shielding"),
    ),
    "no column to hit": (
        lambda: following(DestroyingCards("JK1", [])),
        NO_ACTION.format("destroying_cards"),
    ),
    "no discard owed": (
        lambda: following(Discarding("JS", 0, 0)),
        "phase_fits_table: count is 0, not from 1 to 4",
    ),
    "more discards owed than cards": (
        lambda: following(Discarding("JK1", 1, 2), hands=("5C 6C", "5D"), shown=("", "")),
        "phase_fits_table: count is 2, not from 1 to 1",
    ),
    "columns to hit descend": (lambda: following(DestroyingCards("JK1", [2, 0])), BAD_COLUMNS),
    "a column to hit twice": (lambda: following(DestroyingCards("JK1", [0, 0])), BAD_COLUMNS),
    "an empty column to hit": (lambda: following(DestroyingCards("JK1", [0, 1])), BAD_COLUMNS),
    "a shielded column to hit": (
        lambda: following(DestroyingCards("JK1", [0, 2]), **SHIELDED),
        BAD_COLUMNS,
    ),
    "the opponent is asked with an empty hand": (
        lambda: waiting(Place("7S", 0), hands=("9C", "")),
        "phase_fits_table: the player to answer has no card",
    ),
    "the active player is asked with an empty hand": (
        lambda: waiting(Place("7S", 0), ["7H"], hands=("", "9D")),
        "phase_fits_table: the player to answer has no card",
    ),
    "a waiting card that does not fit": (
        lambda: waiting(Place("7S", 0), columns=(["8H"], [])),
        WAS_ILLEGAL.format("mixed_pile"),
    ),
    "a waiting cancel with response timing": (
        lambda: waiting(Cancel("7S", "7H"), columns=([], ["7H"]), rules=RESPONSE),
        WAS_ILLEGAL.format("response_only"),
    ),
    "a waiting roll without the expansion": (
        lambda: waiting(PlayEffect("JK1", "roll")),
        WAS_ILLEGAL.format("crazy_odds_off"),
    ),
    "a waiting trade that never had a card to give": (
        lambda: waiting(PlayEffect("QS", "trade"), hands=("", "9D")),
        WAS_ILLEGAL.format("no_other_card"),
    ),
    "a first answer that does not match": (
        lambda: waiting(Place("JK1", 0, "7S"), ["7C"]),
        "answers_match: 7C does not match JK1",
    ),
    "a later answer that does not match": (
        lambda: waiting(Place("7S", 0), ["7H", "7D", "8S"]),
        "answers_match: 7D does not match 7H",
    ),
    "a winner with one lane": (
        lambda: faults(phase=Over(0), columns=(["5S"], [])),
        "winner_leads: player 0 is not active with two leads",
    ),
    "a winner who is not active": (
        lambda: faults(phase=Over(1), columns=([], ["5S", "6S"])),
        "winner_leads: player 1 is not active with two leads",
    ),
    "a winner who does not lead": (
        lambda: faults(phase=Over(1), columns=(["5S", "6S"], [])),
        "winner_leads: player 1 is not active with two leads",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_a_broken_invariant_is_named(name):
    build, expected = CASES[name]
    assert build() == [expected]


def test_every_invariant_has_a_case_and_a_sentence():
    assert {expected.split(":")[0] for _, expected in CASES.values()} == set(Invariant)
    assert all(invariant.sentence.endswith(".") for invariant in Invariant)


def test_all_that_a_state_breaks_is_listed():
    found = faults(
        hands=("2S", "2S"), shown=("3S", ""), columns=(["4S 5H"], []), shields={(0, 0): 9}
    )
    assert [fault.split(":")[0] for fault in found] == [
        "each_card_once",
        "shown_in_hand",
        "legal_piles",
        "shield_needs_crazy_odds",
        "shield_on_joker",
        "shield_expiry",
    ]


def test_the_shields_that_can_occur_are_valid():
    assert shield(0, 5) == shield(0, 7) == shield(1, 6) == []
    assert shield(1, 5, active=1) == shield(1, 7, active=1) == shield(0, 6, active=1) == []


@pytest.mark.parametrize(
    "phase",
    [
        Discarding("KS", 0, 1),
        Discarding("JS", 0, 2),
        Discarding("JK1", 0, 2),
        Discarding("JK1", 1, 3),
        DestroyingCards("JK1", [2]),
        Reviving("JK1"),
    ],
    ids=repr,
)
def test_a_follow_up_at_the_edge_of_what_fits_is_valid(phase):
    assert following(phase) == []


@pytest.mark.parametrize("active", [0, 1])
def test_the_answers_count_as_cards_that_were_in_hand_when_the_play_was_made(active):
    trade, order = PlayEffect("QS", "trade"), -1 if active else 1
    assert waiting(trade, ["QH"], ("9C", "")[::order], active=active) == []
    assert waiting(trade, ["QH", "QC"], ("", "9D")[::order], active=active) == []


def test_only_a_state_can_be_checked():
    with pytest.raises(colunas.ArgumentError, match="expected a GameState"):
        violations(colunas.view(position(), 0))


def test_a_shield_on_an_empty_column_is_noticed():
    found = faults(shields={(0, 0): 1}, rules=colunas.Rules(crazy_odds=True))
    assert found == ["shield_on_joker: players[0].columns[0] is shielded and holds no joker"]
