"""Building a state from a few card codes."""

from collections.abc import Iterable, Mapping
from typing import SupportsIndex

from colunas._engine.chance import advanced, first_rng, shuffled
from colunas._engine.invariants import checked
from colunas._model.cards import CARDS, Card, card_words, in_order, to_card, to_cards
from colunas._model.coerce import COLUMN, to_instance, to_player, to_tuple
from colunas._model.columns import Column, Columns, PlacedCard
from colunas._model.errors import ArgumentError
from colunas._model.phases import MAIN, Phase, to_phase
from colunas._model.rules import DEFAULT_RULES, Rules, to_rules
from colunas._model.state import GameState, PlayerState

Cards = str | Iterable[Card | str]


def position(
    *,
    hands: Iterable[Cards] = ("", ""),
    columns: Iterable[Iterable[Cards]] = ((), ()),
    discard: Cards = "",
    deck: Cards = "",
    shown: Iterable[Cards] = ("", ""),
    shields: Mapping[tuple[int, int], int] | None = None,
    active: SupportsIndex = 0,
    turn: SupportsIndex = 1,
    phase: Phase = MAIN,
    rules: Rules = DEFAULT_RULES,
    seed: str | SupportsIndex | None = None,
    draws_left: SupportsIndex | None = None,
) -> GameState:
    """Build a valid state from a few card codes, for puzzles, tests and examples.

    Cards are a text such as ``"7S 7H"``, or a list of cards or codes. Every card that is not
    named goes to the deck, shuffled, under those in ``deck``.

    :param hands: the hands of players 0 and 1.
    :param columns: for each player, up to three columns, bottom card first. A joker is
        written with its face, as ``JK1=7H``.
    :param discard: the discard pile, oldest first.
    :param deck: the top of the deck, top first.
    :param shown: for each player, the cards of their hand that the opponent has seen.
    :param shields: a mapping from each shielded ``(player, column)`` to its ``shield_until``.
    :param active: whose turn it is. That turn has already begun, so no victory is checked and no
        card is drawn.
    :param turn: the turn's number.
    :param phase: what the game waits for.
    :param rules: the expansion and the house rules.
    :param seed: the seed that shuffles the rest of the deck and decides all later chance. Without
        one it is secret, as in :func:`new_game`.
    :param draws_left: how many more cards the active player may draw this turn. It is the
        rules' ``max_draws`` unless given.
    :raises InvalidState: listing every invariant that the state would break.
    :raises ArgumentError: for any other bad value.

    >>> state = colunas.position(hands=("7D KS", "2C"), columns=(["7S JK1=7H"], []), deck="AS")
    >>> colunas.apply(state, colunas.Place("7D", 0)).players[0].hand
    (Card('AS'), Card('KS'))
    """
    shield_until = _shields(shields)
    players = [
        PlayerState(
            hand=in_order(_cards(hand)),
            shown=in_order(_cards(seen)),
            columns=_columns(piles, shield_until[player]),
        )
        for player, (hand, seen, piles) in enumerate(
            zip(
                to_tuple(hands, "hands (one for each player)", 2),
                to_tuple(shown, "lists of shown cards (one for each player)", 2),
                to_tuple(columns, "lists of columns (one for each player)", 2),
                strict=True,
            )
        )
    ]
    top, pile = _cards(deck), _cards(discard)
    named = {*top, *pile, *to_phase(phase).held}
    for side in players:
        named.update(side.hand, (placed.card for each in side.columns for placed in each.cards))
    rng = first_rng(seed)
    state = GameState(
        rules=rules,
        rng=advanced(rng),
        turn=turn,
        active=active,
        phase=phase,
        deck=top + shuffled(rng, [card for card in CARDS if card not in named]),
        discard=pile,
        players=players,
        draws_left=to_rules(rules).max_draws if draws_left is None else draws_left,
    )
    return checked(state)


def _cards(cards: Cards) -> tuple[Card, ...]:
    return to_cards(card_words(cards))


def _shields(shields: Mapping[tuple[int, int], int] | None) -> list[dict[int, int]]:
    by_player: list[dict[int, int]] = [{}, {}]
    for key, until in to_instance(shields or {}, Mapping, "a dict of shields").items():
        player, column = to_tuple(key, "numbers (a player and a column)", 2)
        by_player[to_player(player)][COLUMN.check(column)] = until
    return by_player


def _columns(piles: Iterable[Cards], shield_until: Mapping[int, int]) -> Columns:
    given = to_tuple(piles, "columns")
    return tuple(
        Column(map(_placed, card_words(pile)), shield_until.get(index))
        for index, pile in enumerate(given + ("",) * (3 - len(given)))
    )


def _placed(word: Card | str) -> PlacedCard:
    if isinstance(word, str) and "=" in word:
        return PlacedCard(*word.split("=", 1))
    card = to_card(word)
    if card.is_joker:
        raise ArgumentError(f'a joker in a column needs a face, as in "{card}=7H"')
    return PlacedCard(card, card)
