"""Finite spaces, checked whole against the plain rules."""

from itertools import combinations, combinations_with_replacement, pairwise, product

import pytest
from attrs import evolve

import colunas
from colunas import Cancel, Card, Column, Place, PlacedCard, PlayEffect, phases, position
from colunas._engine.rulebook.comparing import compare
from colunas._engine.rulebook.piles import accepts, is_legal
from tests.model import plain
from tests.rules.support import BOTH, CODES, FACES, RANKS, RESPONSE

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
        assert {face.value for face in accepts(pile, colunas.Rules())} == {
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
        if len(faces) in {2, 6} and faces[-1][:-1] in "A2K":
            yield column(faces[:-2], faces[-2:])
            yield column(faces[:-2], faces[-2:], shield_until=3)
        if len(faces) == 1:
            yield column([], faces, shield_until=2)


@pytest.mark.parametrize("ace_high", [False, True])
def test_comparison_is_the_plain_one_and_a_strict_weak_order(ace_high):
    piles = list(classes_of_pile())
    assert {plain.tier(pile) for pile in piles} == {1, 2, 3, 4, 5, 6}
    rules = colunas.Rules(ace_high=ace_high)
    leaders = [[compare(a, b, rules).leader for b in piles] for a in piles]
    # A relation is a strict weak order exactly when one number for each item explains it all.
    score = [row.count(0) for row in leaders]
    for i, j in product(range(len(piles)), repeat=2):
        assert leaders[i][j] == (0 if score[i] > score[j] else 1 if score[i] < score[j] else None)
    # Both are such orders, so they are the same one if they agree on neighbours.
    for i, j in pairwise(sorted(range(len(piles)), key=score.__getitem__)):
        assert plain.beats(piles[j], piles[i], ace_high) == (score[j] > score[i])
        assert not plain.beats(piles[i], piles[j], ace_high)
    # Empty; 13 singles; 12 + 11 + ... + 1 suit piles; 13 rank piles of each size from 2 to 5;
    # both jokers; a shield.
    assert len(set(score)) == 1 + 13 + 78 + 13 * 4 + 1 + 1
