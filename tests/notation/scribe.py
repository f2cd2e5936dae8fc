"""Playing games, and taking notes of them as a person at the table would.

It shares no code with the notation's writer but the words of single moves.
"""

import random

import colunas
from colunas import Allow, EndTurn, PlayEffect, events, notation, phases


def long_game(seed, rules, length):
    """A log of up to `length` moves, by players who like effects and shy away from a lead."""
    rng = random.Random(seed)
    start = state = colunas.new_game(seed, rules=rules)
    actions = []
    while len(actions) < length and not state.is_over:
        by_kind = {}
        for action in colunas.legal_actions(state):
            by_kind.setdefault(type(action), []).append(action)
        weights = [4 if kind is PlayEffect else 1 for kind in by_kind]
        for kind in rng.choices([*by_kind.values()], weights, k=6):
            action = rng.choice(kind)
            after = colunas.apply(state, action)
            is_waiting = isinstance(after.phase, phases.Responding)
            if (colunas.apply(after, Allow()) if is_waiting else after).leader is None:
                break
        actions.append(action)
        state = after
    return colunas.record(start, actions)


def steps(log):
    state = next(colunas.replay(log))
    for move in log.moves:
        made = colunas.step(state, move.action, chance=move.chance)
        yield state, move, made
        state = made.state


def notes(log, seats, *, explicit=False, forgets=lambda: False):
    """The notes of someone who saw the hands of `seats`, with ``?`` whenever they forget."""

    def code(card):
        return "?" if forgets() else notation.dumps(card)

    start = next(colunas.replay(log))
    switches = colunas.to_data(start.rules)
    lines = [["rules:", *[f"{name}={value}," for name, value in switches.items()]]]
    lines += [[f"hand {'AB'[seat]}:", *map(code, start.players[seat].hand)] for seat in seats]
    lines.append([f"1. {'AB'[start.active]}:"])
    for number, (state, move, made) in enumerate(steps(log), 1):
        is_last = number == len(log.moves)
        if explicit or is_last or not isinstance(move.action, Allow | EndTurn):
            word = notation.dumps(move.action)
            lines[-1].append(word if move.player == state.active else f"({word})")
        for event in made.events:
            if isinstance(event, events.Rolled):
                lines[-1].append(f"d{event.die}")
            elif isinstance(event, events.TurnBegan):
                lines.append([f"{event.turn}. {'AB'[event.player]}:"])
            elif isinstance(event, events.Drew) and event.player in seats:
                lines[-1] += [f"+{code(card)}" for card in event.cards]
    return "".join(" ".join(line) + "\n" for line in lines)


def plays(log):
    return [(move.player, move.action) for move in log.moves]
