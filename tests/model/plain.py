"""The rules once more, slowly and plainly, from their text. Cards are codes here."""

from collections import Counter

from tests.rules.support import CODES, FACES, RANKS

RANKS_WITH = {
    "draw_two": ["A"],
    "revive": ["A", "2", "3", "4"],
    "draw_three": ["J"],
    "trade": ["Q"],
    "destroy": ["K"],
}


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


def tier(column, rules):
    """The column's place in the list of the rules, where 1 is the strongest."""
    if column.shield_until is not None:
        return 1
    cards = {placed.card.value for placed in column.cards}
    if cards == {"JK1", "JK2"} or (cards > {"JK1", "JK2"} and not rules.jokers_alone):
        return 2
    return {"rank_pile": 3, "suit_pile": 4, "single": 5, "empty": 6}[kind(faces_of(column))]


def highest(column, ace_high):
    ranks = [rank(face) for face in faces_of(column)]
    return 14 if ace_high and "A" in ranks else max(map(RANKS.index, ranks)) + 1


def beats(mine, theirs, rules):
    if tier(mine, rules) != tier(theirs, rules):
        return tier(mine, rules) < tier(theirs, rules)
    if tier(mine, rules) not in {3, 4, 5}:
        return False
    if len(mine.cards) != len(theirs.cards):
        return len(mine.cards) > len(theirs.cards)
    return highest(mine, rules.ace_high) > highest(theirs, rules.ace_high)


def lanes_led(state, player):
    mine, theirs = state.players[player].columns, state.players[1 - player].columns
    return [n for n in range(3) if beats(mine[n], theirs[n], state.rules)]


def effects(card, rules):
    if not card.startswith("JK"):
        return {effect for effect, ranks in RANKS_WITH.items() if rank(card) in ranks}
    if not rules.crazy_odds:
        return set(RANKS_WITH)
    return {"roll"} if rules.joker_rolls_only else {"roll", *RANKS_WITH}


def playable_effects(state):
    """Each card of the active player's hand, with each effect whose requirement is met."""
    me, you = state.players[state.active], state.players[1 - state.active]
    faces = [card.value for card in state.discard]
    if "JK1" in faces or "JK2" in faces:
        faces = FACES
    met = {
        "revive": any(kind([*faces_of(column), face]) for column in me.columns for face in faces),
        "trade": len(me.hand) > 1 and you.hand,
        "destroy": len(me.hand) > 1
        and any(column.cards and column.shield_until is None for column in you.columns),
    }
    return {
        (card, effect)
        for card in me.hand
        for effect in effects(card.value, state.rules)
        if met.get(effect, True)
    }


def swaps(state):
    """The pairs of columns that die face 2 may exchange."""
    mine, theirs = state.players[state.active].columns, state.players[1 - state.active].columns
    return {
        (i, j)
        for i in range(3)
        for j in range(3)
        if mine[i].shield_until is None and theirs[j].shield_until is None
        if i == j or not state.rules.swap_facing_only
    }


def earns_a_draw(state, column):
    """Whether a card placed now on this column of the active player earns a draw."""
    if state.phase.type == "reviving" and state.rules.no_revive_draw:
        return False
    return bool(state.players[state.active].columns[column].cards)


def chain(state, action):
    """The play that an action makes, answers or allows, its answers, and whether it now waits.

    Where the action has nothing to do with a play, it is its own play, and does not wait.
    """
    rules, phase = state.rules, state.phase
    if phase.type == "main" and action.type not in {"end_turn", "discard"}:
        play, answers = action, 0
        open_to_answers = rules.cancel_timing in {"response", "both"}
        if rules.answer_effects_only and action.type != "play_effect":
            open_to_answers = False
    elif phase.type == "responding":
        open_to_answers = action.type == "cancel"
        play, answers = phase.play, len(phase.answers) + open_to_answers
    else:
        return action, 0, False
    asked = state.active if answers % 2 else 1 - state.active
    return play, answers, open_to_answers and bool(state.players[asked].hand)


def draws(state, action, die):
    """What becomes of each card that an action earns: "drew", "draw_limited" or "draw_lost"."""
    play, answers, waits = chain(state, action)
    if waits or answers % 2:
        earned = 0
    elif play.type == "place":
        earned = int(play.draw and earns_a_draw(state, play.column))
    elif play.type == "play_effect":
        earned = {"draw_two": 2, "draw_three": 3, "roll": 5 * (die == 5)}.get(play.effect, 0)
    else:
        earned = 0
    # The answers reach the discard pile before the draw, and a revived card has left it.
    supply = len(state.deck) + len(state.discard) + answers - (state.phase.type == "reviving")
    left, fates = state.draws_left, []
    for _ in range(earned):
        if left == 0:
            fates.append("draw_limited")
        elif supply == 0:
            fates.append("draw_lost")
        else:
            fates.append("drew")
            supply -= 1
            left = None if left is None else left - 1
    return fates


def dealt(cards, rules):
    """The two hands and the deck that a shuffled pack gives."""
    deck = list(cards)
    hands = [{deck.pop(0) for _ in range(rules.starting_hand)} for _ in range(2)]
    return hands, deck


def ways_to_finish(state):
    """In phase main: "end_turn", or else the cards that may be discarded."""
    hand, limit = state.players[state.active].hand, state.rules.hand_limit
    return {"end_turn"} if limit is None or len(hand) <= limit else set(hand)


def turn_draws(rules, turn, supply):
    """What becomes of each card of the draw that starts a turn, given so many cards to draw."""
    due = 0 if turn == 2 and rules.both_skip_first_draw else rules.turn_draws
    return ["drew" if n < supply else "draw_lost" for n in range(due)]


def held(phase):
    if hasattr(phase, "play"):
        return [phase.play.card, *phase.answers]
    return [phase.card] if hasattr(phase, "card") else [*phase.held]


def conserves_cards(state):
    cards = [*state.deck, *state.discard, *held(state.phase)]
    for side in state.players:
        cards += [*side.hand, *(placed.card for column in side.columns for placed in column.cards)]
    return Counter(card.value for card in cards) == Counter(CODES)
