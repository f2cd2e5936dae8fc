"""A judge of real-table notes that counts nothing: it keeps every deal that is still possible."""

import itertools
import random

import attrs
import pytest

import colunas
from colunas import Card, Chance, GameLog, IllegalAction, events, notation

_MOST_WORLDS = 60


def _after(world, action, die, written):
    """Every state that a move can lead to, given its draws. None stands for any card."""
    try:
        made = colunas.step(world, action, chance=Chance(die))
    except IllegalAction:
        return
    # A draw that is split by a reshuffle takes its later cards from the new deck.
    pools, pool = [], world.deck
    for event in made.events:
        if isinstance(event, events.Reshuffled):
            pool = None
        elif isinstance(event, events.Drew):
            pools += [pool or made.state.deck + event.cards] * event.count
    options = [pool if card is None else [card] for pool, card in zip(pools, written, strict=True)]
    for draws in itertools.product(*options):
        try:
            yield colunas.step(world, action, chance=Chance(die, draws)).state
        except IllegalAction:
            continue


def _first_worlds(start):
    """Player A forgot one dealt card, so it may be any card of the deck."""
    forgotten, *kept = start.players[0].hand
    for card in (forgotten, *start.deck):
        hand = sorted([card, *kept], key=[*Card].index)
        deck = [forgotten if each is card else each for each in start.deck]
        players = [attrs.evolve(start.players[0], hand=hand), start.players[1]]
        yield attrs.evolve(start, players=players, deck=deck)


def _pick(rng, world, doubtful, is_late):
    """An action for a deal that may be impossible. Early ones only hurry through the deck."""
    if is_late and rng.random() < 0.7:
        liar = colunas.sample_state(colunas.view(world, None), rng.randrange(10**9))
        legal = colunas.legal_actions(liar)
        if risky := [each for each in legal if doubtful & {*attrs.astuple(each)}]:
            return rng.choice([each for each in risky if each.type != "place"] or risky)
    legal = colunas.legal_actions(world)
    drawing = [each for each in legal if getattr(each, "effect", "").startswith("draw")]
    passing = [each for each in legal if each.type in ("end_turn", "allow")]
    return rng.choice(drawing + passing or legal)


def _line(before, action, die, made, written):
    word = notation.dumps(action)
    text = f" {word}" if before.to_act == before.active else f" ({word})"
    text += f" d{die}" if die else ""
    if made.state.turn > before.turn:
        text += f"\n{made.state.turn}."
    return text + "".join(f" +{notation.dumps(card) if card else '?'}" for card in written)


def compare(seed, rules, late_moves=25):
    """Write notes at random, and hold the reader's verdict on each late word against ours.

    Return how many words were accepted although some deals ruled them out, and how many refused.
    """
    rng = random.Random(seed)
    start = colunas.new_game(seed, rules=rules, first_player=0)
    worlds = [*_first_worlds(start)]
    hands = [[notation.dumps(card) for card in side.hand] for side in start.players]
    switches = ", ".join(f"{name}={value}" for name, value in attrs.asdict(rules).items())
    text = f"rules: {switches}\nhand A: ? {' '.join(hands[0][1:])}\nhand B: {' '.join(hands[1])}"
    text += "\n1. A:"
    narrowed = refused = 0
    is_late = False
    while late_moves and not worlds[0].is_over:
        world = rng.choice(worlds)
        is_late = is_late or len(world.deck) <= 4
        late_moves -= is_late
        held = [{*each.players[seat].hand} for seat in (0, 1) for each in worlds]
        sure = set.intersection(*held[: len(worlds)]) | set.intersection(*held[len(worlds) :])
        doubtful = set.union(*held) - sure
        action = _pick(rng, world, doubtful, is_late)
        able = [each for each in worlds if colunas.why_illegal(each, action) is None]
        if not able:
            word = notation.dumps(action)
            tried = f"{text} {word if world.to_act == world.active else f'({word})'}"
            refused += _assert_refused(tried, word)
            continue
        made = colunas.step(world := rng.choice(able), action)
        die = next((each.die for each in made.events if isinstance(each, events.Rolled)), None)
        written = [card for each in made.events if each.type == "drew" for card in each.cards]
        if is_late and written:
            at = rng.randrange(len(written))
            if doubtful and rng.random() < 0.3:
                written[-1] = rng.choice(sorted(doubtful, key=str))
            elif len(worlds) <= _MOST_WORLDS // max(4, len(made.state.deck)):
                written[at] = None
        found = [each for one in able for each in _after(one, action, die, written)]
        longer = text + _line(world, action, die, made, written)
        if not found:
            refused += _assert_refused(longer, f"+{notation.dumps(written[-1])}")
            continue
        if is_late:
            assert colunas.validate(notation.loads(longer, GameLog)), longer
            narrowed += len(able) < len(worlds)
        text, worlds = longer, [*{each.players: each for each in found}.values()]
    return narrowed, refused


def _assert_refused(text, word):
    with pytest.raises(IllegalAction) as caught:
        notation.loads(text, GameLog)
    assert caught.value.reason == "not_in_hand", text
    line = text.count("\n") + 1
    assert caught.value.__notes__[0].startswith(f'line {line}, turn {line - 3}, word "{word}"'), (
        text
    )
    return 1
