"""Finite spaces, checked whole against the plain rules."""

from itertools import combinations, combinations_with_replacement, pairwise, product
from typing import get_args

import pytest
from attrs import evolve

import colunas
from colunas import Cancel, Card, Column, Place, PlacedCard, PlayEffect, phases
from colunas._model.columns import accepts, is_legal
from colunas._model.lanes import compare
from tests.model import plain
from tests.model.checks import check_listing, check_step
from tests.rules.support import BOTH, CODES, FACES, RANKS, RESPONSE, short_deck
from tests.support import position

PLACED = {face: PlacedCard(face, face) for face in FACES}
AKIN = {a: [b for b in FACES if a[-1] == b[-1] or a[:-1] == b[:-1]] for a in FACES}


def column(faces, jokers=(), shield_until=None):
    """Ordinary cards, with a joker on top for each face in `jokers`."""
    wild = [PlacedCard(f"JK{n}", face) for n, face in enumerate(jokers, 1)]
    return Column([*map(PLACED.get, faces), *wild], shield_until)


def all_piles():
    """Every legal pile, but for the order of its cards and for jokers that stand in for a card."""
    yield column([])
    for suit in "SHDC":
        for size in range(1, 14):
            yield from map(column, combinations([rank + suit for rank in RANKS], size))
    for rank, size, jokers in product(RANKS, range(1, 5), range(3)):
        for faces in combinations([rank + suit for suit in "SHDC"], size):
            if size + jokers > 1:
                for copies in combinations_with_replacement(faces, jokers):
                    yield column(faces, copies)


def test_which_face_may_go_on_which_pile():
    """This asks the table that the generator and the verifier both read."""
    count = 0
    for pile in all_piles():
        faces = plain.faces_of(pile)
        # A face that shares neither rank nor suit with the bottom card can make no pile.
        akin = AKIN[faces[0]] if faces else FACES
        assert {face.value for face in accepts(pile)} == {
            face for face in akin if plain.kind([*faces, face])
        }
        assert pile.kind == plain.kind(faces)
        count += 1
    assert count == 1 + 4 * (2**13 - 1) + 13 * (11 + 32 + 56)


def test_which_card_may_be_placed_on_each_pile_of_up_to_two_cards():
    table = position()
    for faces in [(), *combinations(FACES, 1), *combinations(FACES, 2)]:
        if plain.kind(faces):
            hand = [code for code in CODES if code not in faces]
            side = evolve(table.players[0], hand=hand, columns=[column(faces), Column(), Column()])
            state = evolve(table, deck=(), players=[side, table.players[1]])
            fits = [face for face in FACES if plain.kind([*faces, face])]
            expected = [Place(face, 0) for face in fits if face in hand]
            expected += [Place(joker, 0, face) for joker in ("JK1", "JK2") for face in fits]
            assert [
                action
                for action in colunas.legal_actions(state)
                if isinstance(action, Place) and action.column == 0 and action.draw
            ] == expected
            assert all(colunas.why_illegal(state, action) is None for action in expected)


def test_which_pairs_of_cards_make_a_valid_column():
    for faces in combinations(FACES, 2):
        assert is_legal(column(faces)) == (plain.kind(faces) is not None)


def check_who_cancels(state, target, face):
    hand = [card.value for card in state.players[state.to_act].hand]
    expected = [Cancel(card, target) for card in hand if plain.matches(card, face)]
    assert [each for each in colunas.legal_actions(state) if isinstance(each, Cancel)] == expected
    tried = [Cancel(card, target) for card in hand]
    assert [each for each in tried if colunas.why_illegal(state, each) is None] == expected


def all_but(*cards):
    return [code for code in CODES if code not in cards]


def test_which_card_cancels_which_in_a_column():
    for face in FACES:
        for card in (face, "JK1"):
            state = position(hands=(all_but(card), ""), columns=([], [f"{card}={face}"]))
            check_who_cancels(state, card, face)


def test_which_card_cancels_which_as_it_is_played():
    plays = [(Place(face, 0), face) for face in FACES]
    plays += [(Place("JK2", 0, face), face) for face in FACES]
    plays += [(PlayEffect(joker, "draw_two"), joker) for joker in ("JK1", "JK2")]
    for play, face in plays:
        phase = phases.Responding(play, ())
        state = position(hands=("", all_but(play.card.value)), phase=phase, rules=RESPONSE)
        check_who_cancels(state, play.card, face)


def test_which_card_cancels_which_answer():
    for answer in CODES:
        first = next(card for card in FACES if plain.matches(answer, card))
        phase = phases.Responding(Place(first, 0), [answer])
        state = position(hands=(all_but(first, answer), ""), phase=phase, rules=BOTH)
        check_who_cancels(state, Card(answer), answer)


def classes_of_pile():
    """A column for each kind, size, highest rank, ace or none, count of jokers, and shield."""
    piles = [[]]
    for top, rank in enumerate(RANKS):
        piles += [[f"{rank}{suit}" for suit in "SHDCSH"[:size]] for size in range(1, 7)]
        for size, lowest in product(range(2, top + 2), (0, 1)):
            if lowest + size - 1 <= top:
                piles.append([f"{each}H" for each in (*RANKS[lowest : lowest + size - 1], rank)])
    for faces in piles:
        if len(set(faces)) == len(faces):
            yield column(faces)
        if len(set(faces[:-1])) == len(faces) - 1 and len(faces) in {1, 2, 5}:
            yield column(faces[:-1], faces[-1:])
        if len(set(faces[:-2])) == len(faces) - 2:
            yield column(faces[:-2], faces[-2:])
        if len(faces) in {2, 6} and faces[-1][:-1] in "A2K":
            yield column(faces[:-2], faces[-2:], shield_until=3)
        if len(faces) == 1:
            yield column([], faces, shield_until=2)


@pytest.mark.parametrize("jokers_alone", [False, True])
@pytest.mark.parametrize("ace_high", [False, True])
def test_comparison_is_the_plain_one_and_a_strict_weak_order(ace_high, jokers_alone):
    rules = colunas.Rules(ace_high=ace_high, jokers_alone=jokers_alone)
    piles = list(classes_of_pile())
    assert {plain.tier(pile, rules) for pile in piles} == {1, 2, 3, 4, 5, 6}
    leaders = [[compare(a, b, rules).leader for b in piles] for a in piles]
    # A relation is a strict weak order exactly when one number for each item explains it all.
    score = [row.count(0) for row in leaders]
    for i, j in product(range(len(piles)), repeat=2):
        assert leaders[i][j] == (0 if score[i] > score[j] else 1 if score[i] < score[j] else None)
    # Both are such orders, so they are the same one if they agree on neighbours.
    for i, j in pairwise(sorted(range(len(piles)), key=score.__getitem__)):
        assert plain.beats(piles[j], piles[i], rules) == (score[j] > score[i])
        assert not plain.beats(piles[i], piles[j], rules)
    # Empty; 13 singles; 12 + 11 + ... + 1 suit piles; 13 rank piles of each size from 2 to 5;
    # both jokers; a shield.
    # Six of a kind needs both jokers, so it counts only under jokers_alone.
    assert len(set(score)) == 1 + 13 + 78 + 13 * 4 + 1 + 1 + 13 * jokers_alone


@pytest.mark.parametrize("joker_rolls_only", [False, True])
@pytest.mark.parametrize("crazy_odds", [False, True])
def test_which_card_has_which_effect(crazy_odds, joker_rolls_only):
    rules = colunas.Rules(crazy_odds=crazy_odds, joker_rolls_only=joker_rolls_only)
    table = {"columns": ([], ["6S"]), "discard": "7S", "rules": rules}
    state = position(hands=(all_but("5S", "6S", "7S"), "5S"), **table)
    check_listing(state)
    for card, effect in product(state.players[0].hand, get_args(colunas.Effect)):
        taken = colunas.why_illegal(state, PlayEffect(card, effect)) is None
        assert taken == (effect in plain.effects(card.value, rules))


def test_every_way_that_a_draw_can_meet_the_limit_and_the_last_cards():
    plays = [
        Place("7H", 0),
        PlayEffect("AS", "draw_two"),
        PlayEffect("JS", "draw_three"),
        PlayEffect("JK1", "roll"),
    ]
    table = {"hands": ("AS 7H JS JK1", ""), "columns": (["7S"], [])}
    for in_deck, in_discard in product(range(7), range(4)):
        deck, discard = " ".join(FACES[4:][:in_deck]), FACES[12:][:in_discard]
        start = short_deck(deck, discard=discard, **table)
        for left, play in product([None, *range(7)], plays):
            rules = colunas.Rules(crazy_odds=True, max_draws=None if left is None else 6)
            state = evolve(start, rules=rules, draws_left=left)
            chance = colunas.Chance(die=5) if play is plays[-1] else None
            check_step(state, play, colunas.step(state, play, chance=chance))
