"""The rules once more, slowly and plainly, from their text. Cards are codes here."""

from collections import Counter

from tests.rules.support import CODES, RANKS


def rank(face):
    return face[:-1]


def suit(face):
    return face[-1]


def kind(faces):
    """What faces make, or None where they make no legal pile."""
    if len(faces) < 2:
        return "single" if faces else "empty"
    ranks = [rank(face) for face in faces]
    if len(set(ranks)) == 1:
        return "rank_pile"
    if len({suit(face) for face in faces}) == 1 and len(set(ranks)) == len(ranks):
        return "suit_pile"
    return None


def matches(card, face):
    """Whether a card from the hand cancels this face. A joker that has none is its own face."""
    if card.startswith("JK"):
        return True
    if face.startswith("JK"):
        return False
    return rank(card) == rank(face) and (suit(card) in "HD") != (suit(face) in "HD")


def faces_of(column):
    return [placed.face.value for placed in column.cards]


def tier(column):
    """The column's place in the list of the rules, where 1 is the strongest."""
    if column.shield_until is not None:
        return 1
    if {"JK1", "JK2"} <= {placed.card.value for placed in column.cards}:
        return 2
    return {"rank_pile": 3, "suit_pile": 4, "single": 5, "empty": 6}[kind(faces_of(column))]


def highest(column, ace_high):
    ranks = [rank(face) for face in faces_of(column)]
    return 14 if ace_high and "A" in ranks else max(map(RANKS.index, ranks)) + 1


def beats(mine, theirs, ace_high):
    if tier(mine) != tier(theirs):
        return tier(mine) < tier(theirs)
    if tier(mine) not in {3, 4, 5}:
        return False
    if len(mine.cards) != len(theirs.cards):
        return len(mine.cards) > len(theirs.cards)
    return highest(mine, ace_high) > highest(theirs, ace_high)


def lanes_led(state, player):
    mine, theirs = state.players[player].columns, state.players[1 - player].columns
    return [n for n in range(3) if beats(mine[n], theirs[n], state.rules.ace_high)]


def held(phase):
    if hasattr(phase, "play"):
        return [phase.play.card, *phase.answers]
    return [phase.card] if hasattr(phase, "card") else []


def conserves_cards(state):
    cards = [*state.deck, *state.discard, *held(state.phase)]
    for side in state.players:
        cards += [*side.hand, *(placed.card for column in side.columns for placed in column.cards)]
    return Counter(card.value for card in cards) == Counter(CODES)
