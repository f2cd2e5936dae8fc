"""The invariants are inductive: no state that they accept can crash or hang the engine."""

import random
from collections import Counter

from attrs import evolve, fields
from hypothesis import given
from hypothesis import strategies as st

import colunas
from colunas import Cancel, Card, Column, Place, PlacedCard, PlayEffect, phases, testing
from colunas._model.rules import SETTINGS
from tests.model import plain
from tests.model.checks import check_listing, check_step
from tests.model.support import PHASES, examples, steps
from tests.support import ALL_RULES, TRIED

CARDS = list(Card)
JOKERS = CARDS[52:]
EFFECTS = ["draw_two", "revive", "draw_three", "trade", "destroy", "roll"]


def check_every_step(state):
    assert colunas.violations(state) == ()
    assert bool(colunas.legal_actions(state)) != state.is_over
    check_listing(state)
    for action, result in steps(state):
        assert colunas.violations(result.state) == (), action
        check_step(state, action, result)


@examples(2)
@given(testing.states())
def test_every_legal_action_of_a_built_state_leads_to_a_valid_state(state):
    check_every_step(state)


# The edits know nothing of what fits: `violations` alone decides which results count as states.


def pulled(state, cards):
    """The state without these cards, wherever they were."""

    def rest(pile):
        return [card for card in pile if card not in cards]

    players = [
        evolve(
            side,
            hand=rest(side.hand),
            shown=rest(side.shown),
            columns=[
                evolve(column, cards=[each for each in column.cards if each.card not in cards])
                for column in side.columns
            ],
        )
        for side in state.players
    ]
    return evolve(state, deck=rest(state.deck), discard=rest(state.discard), players=players)


def with_side(state, player, **changes):
    players = list(state.players)
    players[player] = evolve(players[player], **changes)
    return evolve(state, players=players)


def with_column(state, player, index, column):
    columns = list(state.players[player].columns)
    columns[index] = column
    return with_side(state, player, columns=columns)


def any_card(rng):
    return rng.choice(rng.choice([CARDS, CARDS[40:], JOKERS]))


def any_phase(rng, kind):
    card = any_card(rng)
    akin = [each for each in CARDS if each.is_joker or each.rank == card.rank]
    plays = [
        Place(
            card, rng.randrange(3), rng.choice([None, rng.choice(CARDS[:52])]), rng.random() < 0.8
        ),
        Cancel(card, rng.choice(akin)),
        PlayEffect(card, rng.choice(EFFECTS)),
    ]
    values = {
        "card": card,
        "play": rng.choice(plays),
        "answers": rng.choices(akin, k=rng.choice([0, 0, 1, 1, 2, 3])),
        "player": rng.randrange(2),
        "winner": rng.randrange(2),
        "count": rng.randrange(5),
        "columns": rng.choices(range(3), k=rng.choice([0, 1, 1, 2, 3])),
    }
    values["by"] = rng.choice(["columns", "columns", "resignation"])
    values["held"] = () if values["by"] == "columns" else values["answers"]
    return kind(*[values[field.name] for field in fields(kind) if field.name != "type"])


def change_phase(rng, state):
    phase = any_phase(rng, rng.choice([*PHASES, *[phases.Responding] * 3]))
    state = evolve(state, deck=[*state.deck, *plain.held(state.phase)], phase=phase)
    return pulled(state, plain.held(phase))


def change_rules(rng, state):
    rules = rng.choice(ALL_RULES)
    return evolve(state, rules=rules, draws_left=rng.choice([state.draws_left, rules.max_draws]))


def change_one_switch(rng, state):
    name = rng.choice(list(TRIED))
    return evolve(state, rules=evolve(state.rules, **{name: rng.choice(TRIED[name])}))


def change_draws_left(rng, state):
    return evolve(state, draws_left=rng.choice([None, 0, 1, 2, 3, 5, 99]))


def change_turn(rng, state):
    return evolve(state, active=rng.randrange(2), turn=max(1, state.turn + rng.randint(-2, 2)))


def change_shield(rng, state):
    player, index = rng.randrange(2), rng.randrange(3)
    until = rng.choice([None, *range(state.turn, state.turn + 4)])
    return with_column(
        state, player, index, Column(state.players[player].columns[index].cards, until)
    )


def move_to_a_column(rng, state):
    card, player, index = any_card(rng), rng.randrange(2), rng.randrange(3)
    state = pulled(state, [card])
    column = state.players[player].columns[index]
    placed = PlacedCard(card, rng.choice(CARDS[:52]) if card.is_joker else card)
    return with_column(state, player, index, evolve(column, cards=[*column.cards, placed]))


def move_a_pile(rng, state):
    """Empty a hand, the deck, the discard pile or a side's columns, or leave it one card."""
    side = rng.choice(state.players)
    table = [placed.card for column in side.columns for placed in column.cards]
    cards = rng.choice([side.hand, side.hand, state.deck, state.discard, table])[rng.randrange(2) :]
    state, home = pulled(state, cards), rng.choice(["deck", "discard", 0, 1])
    if isinstance(home, str):
        return evolve(state, **{home: [*getattr(state, home), *cards]})
    return with_side(state, home, hand=sorted([*state.players[home].hand, *cards], key=CARDS.index))


def show_a_hand(rng, state):
    player = rng.randrange(2)
    return with_side(state, player, shown=state.players[player].hand[rng.randrange(2) :])


EDITS = [
    *[change_phase, move_a_pile] * 3,
    change_rules,
    change_one_switch,
    change_draws_left,
    change_turn,
    change_shield,
    move_to_a_column,
    show_a_hand,
]


def test_so_does_every_legal_action_of_any_edited_state_that_the_invariants_accept():
    kept, broken = Counter(), Counter()

    @given(testing.states(), st.integers(0, 2**32))
    def wander(state, seed):
        rng = random.Random(seed)
        for _ in range(12):
            edited = state
            for edit in rng.choices(EDITS, k=rng.randint(1, 3)):
                edited = edit(rng, edited)
            if faults := colunas.violations(edited):
                broken.update(fault.invariant for fault in faults)
            elif edited != state:
                kept[type(edited.phase)] += 1
                kept["draws_left"] += edited.draws_left != state.draws_left
                kept.update(
                    name
                    for name in SETTINGS
                    if getattr(edited.rules, name) != getattr(state.rules, name)
                )
                state = edited
                assert plain.conserves_cards(state)
                check_every_step(state)

    wander()
    assert set(+kept) == {*PHASES, *SETTINGS, "draws_left"}
    assert "draws_left_fits_rules" in broken
    assert {"phase_fits_rules", "phase_fits_card", "phase_fits_table"} <= set(broken)
    assert {"play_was_legal", "answers_match", "winner_leads", "shield_expiry"} <= set(broken)
