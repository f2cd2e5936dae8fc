"""Checking a state against the invariants."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Final

from attrs import evolve

from colunas._engine.reducer import legal_actions, why_illegal
from colunas._engine.rulebook.cancelling import MATCHES
from colunas._engine.rulebook.effects import EFFECTS, has_effect
from colunas._engine.rulebook.follow_ups import DISCARDS
from colunas._engine.rulebook.responses import to_answer, waits_for_answer
from colunas._engine.rulebook.shields import exposed, possible_ends
from colunas._model.actions import Effect
from colunas._model.cards import CARDS, JOKERS, Card, in_order
from colunas._model.columns import Column, is_legal
from colunas._model.phases import (
    MAIN,
    DestroyingCards,
    DestroyingColumn,
    Discarding,
    FollowUp,
    Main,
    Over,
    Responding,
    Reviving,
    Shielding,
    SwappingColumns,
    Trading,
)
from colunas._model.state import GameState, PlayerState, to_state
from colunas._model.trusted import is_vouched, vouch
from colunas._model.violation import InvalidState, Invariant, Violation

Faults = Iterator[tuple[Invariant, str]]

#: The effect that each follow-up phase belongs to. Several lead to phase ``discarding``.
EFFECT_BEHIND: Final[dict[type, Effect]] = {
    Reviving: "revive",
    Trading: "trade",
    DestroyingColumn: "destroy",
    SwappingColumns: "roll",
    DestroyingCards: "roll",
    Shielding: "roll",
}


def violations(state: GameState) -> tuple[Violation, ...]:
    """List the invariants that a state breaks. The state is valid if there are none.

    A valid state need not follow from its seed. It has a legal action unless the game is over,
    and every legal action leads to a valid state. If cards are repeated or missing, two checks are
    skipped: whether the phase has a legal action, and whether a waiting play was legal.

    :raises ArgumentError: if `state` is not a state.

    >>> import attrs
    >>> state = colunas.position(deck="AS")
    >>> colunas.violations(state)
    ()
    >>> print(*colunas.violations(attrs.evolve(state, deck=state.deck[1:])))
    each_card_once: missing: AS
    """
    return tuple([Violation(*fault) for fault in _faults(to_state(state))])


def checked(state: GameState) -> GameState:
    if not is_vouched(to_state(state)):
        if broken := violations(state):
            raise InvalidState(broken)
        vouch(state, True)
    return state


def _faults(state: GameState) -> Faults:
    wrong_cards = [*_cards(state)]
    yield from wrong_cards
    yield from _draws_left(state)
    for player, side in enumerate(state.players):
        yield from _hand(side, player)
        for index, column in enumerate(side.columns):
            if column.cards or column.shield_until is not None:
                where = f"players[{player}].columns[{index}]"
                yield from _column(column, where)
                yield from _shield(state, player, column, where)
    phase = state.phase
    if isinstance(phase, Responding):
        yield from _responding(state, phase)
    elif isinstance(phase, Over):
        if phase.by == "columns" and not phase.winner == state.active == state.leader:
            yield Invariant.WINNER_LEADS, f"player {phase.winner} is not active with two leads"
    elif not isinstance(phase, Main):
        yield from _follow_up(state, phase)
    # With repeated cards, listing the moves or walking the answers could cost any amount.
    if not wrong_cards:
        if isinstance(phase, Responding):
            yield from _chain(state, phase)
        elif isinstance(phase, FollowUp):
            yield from _follow_up_fits_table(state, phase)


def _codes(cards: Iterable[Card]) -> str:
    return " ".join(map(str, in_order(set(cards))))


def _repeated(cards: Iterable[Card]) -> list[Card]:
    return [card for card, count in Counter(cards).items() if count > 1]


def _cards(state: GameState) -> Faults:
    cards = [*state.deck, *state.discard, *state.phase.held]
    for side in state.players:
        cards += side.hand
        cards += [placed.card for column in side.columns for placed in column.cards]
    distinct = set(cards)
    if len(distinct) < len(cards):
        yield Invariant.EACH_CARD_ONCE, f"more than once: {_codes(_repeated(cards))}"
    if len(distinct) < len(CARDS):
        yield Invariant.EACH_CARD_ONCE, f"missing: {_codes(set(CARDS) - distinct)}"


def _draws_left(state: GameState) -> Faults:
    left, most = state.draws_left, state.rules.max_draws
    if left not in ((None,) if most is None else range(most + 1)):
        shown = ["null" if number is None else number for number in (left, most)]
        yield Invariant.DRAWS_LEFT_FITS_RULES, "draws_left is {} with max_draws {}".format(*shown)


def _hand(side: PlayerState, player: int) -> Faults:
    if side.hand != in_order(side.hand) or side.shown != in_order(side.shown):
        yield Invariant.HANDS_IN_ORDER, f"the cards of player {player} are not in card order"
    if len(set(side.shown).intersection(side.hand)) < len(side.shown):
        extra = _codes([*_repeated(side.shown), *set(side.shown).difference(side.hand)])
        message = f"shown twice, or not in the hand of player {player}: {extra}"
        yield Invariant.SHOWN_IN_HAND, message


def _column(column: Column, where: str) -> Faults:
    if not is_legal(column):
        yield Invariant.LEGAL_PILES, f"{where} is neither a rank pile nor a suit pile"
    posing = {placed.card for placed in column.cards if placed.card is not placed.face} - JOKERS
    if posing:
        yield Invariant.TRUE_FACES, f"in {where}, the face of {_codes(posing)} is another card"


def _shield(state: GameState, player: int, column: Column, where: str) -> Faults:
    if column.shield_until is None:
        return
    if not state.rules.crazy_odds:
        yield Invariant.SHIELD_NEEDS_CRAZY_ODDS, f"{where} is shielded without crazy_odds"
    if JOKERS.isdisjoint(placed.card for placed in column.cards):
        yield Invariant.SHIELD_ON_JOKER, f"{where} is shielded and holds no joker"
    if column.shield_until not in possible_ends(state.turn, player == state.active):
        yield Invariant.SHIELD_EXPIRY, f"{where} cannot be shielded until that turn"


def _responding(state: GameState, phase: Responding) -> Faults:
    active = state.active
    if not waits_for_answer(type(phase.play), state.rules):
        own_turn = state.rules.cancel_timing == "own_turn"
        cause = "cancel_timing own_turn" if own_turn else "answer_effects_only, and no effect"
        yield Invariant.PHASE_FITS_RULES, f"phase responding with {cause}"
    if not state.players[phase.actor(active)].hand:
        yield Invariant.PHASE_FITS_TABLE, "the player to answer has no card"


def _chain(state: GameState, phase: Responding) -> Faults:
    active = state.active
    # Give the held cards back. They alternate: the active player's play, the opponent's answer...
    held = phase.held
    players = [
        evolve(side, hand=side.hand + held[player != active :: 2])
        for player, side in enumerate(state.players)
    ]
    if refusal := why_illegal(evolve(state, phase=MAIN, players=players), phase.play):
        yield Invariant.PLAY_WAS_LEGAL, f"the play could not have been made ({refusal.reason})"

    for count, card in enumerate(phase.answers):
        target, face = to_answer(Responding(phase.play, phase.answers[:count]))
        if card not in MATCHES[face]:
            yield Invariant.ANSWERS_MATCH, f"{card} does not match {target}"
            return


def _follow_up(state: GameState, phase: FollowUp) -> Faults:
    name = f"phase {phase.type}"
    # The effects that lead to this kind of phase, and those of them that fit its count too.
    if not isinstance(phase, Discarding):
        causes = fitting = {EFFECT_BEHIND[type(phase)]}
    else:
        causes = {"draw_three", "destroy"} if phase.player == state.active else {"roll"}
        fitting = {effect for effect in causes if DISCARDS[effect] >= phase.count}
    if "roll" in causes and not state.rules.crazy_odds:
        yield Invariant.PHASE_FITS_RULES, f"this {name} needs crazy_odds"
    elif any(
        effect in EFFECTS[phase.card] and not has_effect(phase.card, effect, state.rules)
        for effect in causes
    ):
        yield Invariant.PHASE_FITS_RULES, f"these rules do not let {phase.card} lead to this {name}"
    if fitting.isdisjoint(EFFECTS[phase.card]):
        yield Invariant.PHASE_FITS_CARD, f"{phase.card} cannot lead to this {name}"


def _follow_up_fits_table(state: GameState, phase: FollowUp) -> Faults:
    opponent = state.players[1 - state.active]
    if not legal_actions(state):
        yield Invariant.PHASE_FITS_TABLE, f"phase {phase.type} has no legal action"
    elif isinstance(phase, Discarding):
        size = state.players[phase.player].hand_size
        if not 1 <= phase.count <= size:
            yield Invariant.PHASE_FITS_TABLE, f"count is {phase.count}, not from 1 to {size}"
    elif isinstance(phase, DestroyingCards) and phase.columns != tuple(
        column for column in exposed(opponent.columns) if column in phase.columns
    ):
        yield Invariant.PHASE_FITS_TABLE, "the columns must ascend, with cards and no shield"
    if isinstance(phase, Trading) and set(opponent.shown) != set(opponent.hand):
        yield Invariant.TRADE_SHOWS_HAND, "part of the opponent's hand is not shown"
