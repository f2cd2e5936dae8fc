"""Sure defences by brute force, on the public rules alone, and small positions to try it in.

Run ``python -m tests.bots.brute_force 1000`` to check the search on so many positions.
"""

import random
import sys
import time
from collections import Counter

from attrs import evolve

import colunas
from colunas import Allow, Card, Discard, EndTurn, Rules, Trade, events, phases
from colunas.bots import SearchBot, analyse
from tests.support import position


def passed(state):
    """The state after the turn is ended as it stands, with any discards that the limit asks for."""
    turn = state.turn
    while state.turn == turn:
        state = colunas.apply(state, colunas.legal_actions(state)[-1])
    return state


def unseen_cards(state):
    opponent = state.players[1 - state.active]
    return frozenset(state.deck + opponent.hand) - set(opponent.shown)


def after(state, unseen, action):
    """The opponent allows every play. A drawn card is seen if it was sure to come."""
    step = colunas.step(state, action)
    if isinstance(step.state.phase, phases.Responding):
        step = colunas.step(step.state, Allow())
    reshuffled = any(isinstance(event, events.Reshuffled) for event in step.events)
    if reshuffled and step.state.deck:
        unseen |= set(state.discard)
    elif not step.state.deck and unseen == set(state.deck):
        unseen = frozenset()
    return step.state, unseen


def has_defence(state, unseen, plays, tried):
    is_main = isinstance(state.phase, phases.Main)
    if is_main and state.leader != 1 - state.active and not passed(state).is_over:
        return True
    if is_main and not plays:
        return False
    sides = [(p.hand, *[frozenset(c.cards) for c in p.columns]) for p in state.players]
    key = *sides, frozenset(state.discard), state.deck, state.phase, state.draws_left, unseen, plays
    if key in tried:
        return False
    tried.add(key)
    for action in colunas.legal_actions(state):
        card = action.take if isinstance(action, Trade) else getattr(action, "card", None)
        is_blind = card in unseen and not isinstance(action, Discard)
        if is_blind or action == EndTurn() or getattr(action, "effect", None) == "roll":
            continue
        if has_defence(*after(state, unseen, action), plays - is_main, tried):
            return True
    return False


def fewest_plays(state):
    found = (n for n in range(5) if has_defence(state, unseen_cards(state), n, set()))
    return next(found, None)


def small_position(seed, joker_share, shield=False):
    """Player 0 is about to lose. Few ranks are in play, so that cards combine."""
    chance = random.Random(seed)
    while True:
        ranks = {*chance.sample(range(1, 5), 2), *chance.sample(range(5, 14), chance.randint(3, 4))}
        cards = [card for card in Card if card.rank in ranks]
        cards += [Card("JK1")] * (chance.random() < joker_share)
        chance.shuffle(cards)

        def take(count, fits=lambda card: True, cards=cards):
            taken = [*filter(fits, cards)][:count]
            cards[:] = [card for card in cards if card not in taken]
            return taken

        def column(sizes, cards=cards):
            part = chance.choice(["rank", "rank", "suit"])
            like = getattr(next(card for card in cards if card.rank), part)
            return take(chance.choice(sizes), lambda card: getattr(card, part) == like)

        hand = take(chance.randint(2, 4))
        columns = [[column(sizes) for _ in range(3)] for sizes in ([0, 0, 1, 1, 2], [0, 2, 2, 3])]
        discard, theirs = take(chance.randint(0, 4)), take(chance.randint(0, 2))
        rules = Rules(
            cancel_timing=chance.choice(["own_turn", "own_turn", "both", "response"]),
            max_draws=chance.choice([None, None, 0, 1, 3]),
            hand_limit=chance.choice([None, None, None, 0, 2]),
            **{
                name: chance.random() < 0.25
                for name in ("crazy_odds", "top_card_only", "ace_high", "no_revive_draw")
            },
        )
        setup = {"columns": columns, "discard": discard, "rules": rules, "turn": 7}
        if shield:  # player 0's ends with this turn or with their next, and player 1's in between
            until, lane = chance.choice([7, 7, 8, 9]), chance.randrange(3)
            player = 1 - until % 2
            below = columns[player][lane][:1]
            columns[player][lane] = [*below, f"JK2={below[0] if below else '5S'}"]
            setup |= {"rules": evolve(rules, crazy_odds=True), "shields": {(player, lane): until}}
        state = position(hands=(hand, theirs), shown=([], theirs[: chance.randint(0, 2)]), **setup)
        if chance.random() < 0.3:  # the deck is used up, or nearly
            theirs += state.deck[chance.randint(0, 2) :]
            state = position(hands=(hand, theirs), **setup)
        if passed(state).is_over:
            return state


def survives(state, choose):
    """Whether a player gets through the turn if nothing is answered."""
    turn = state.turn
    for _ in range(200):
        action = (
            choose(colunas.view(state, 0))
            if state.to_act == 0
            else colunas.legal_actions(state)[-1]
        )
        state = colunas.apply(state, action)
        if state.turn != turn:
            return not state.is_over
    raise AssertionError("the turn goes on for ever")


def worst_hint(view):
    return analyse(view, iterations=1, seed=0)[-1].action


def main():
    counts, missed, slowest = Counter(), [], 0
    for seed in range(int(sys.argv[1])):
        state = small_position(f"large {seed}", joker_share=0.1, shield=seed % 3 == 0)
        plays = fewest_plays(state)
        counts[plays] += 1
        began = time.process_time()
        SearchBot(seed=seed, iterations=1).choose(colunas.view(state, 0))
        slowest = max(slowest, time.process_time() - began)
        players = SearchBot(seed=seed, iterations=2).choose, worst_hint
        if plays and not all(survives(state, choose) for choose in players):
            missed.append(seed)
    print(f"positions by fewest plays: {dict(counts)}; missed: {missed}; slowest: {slowest:.2f} s")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
