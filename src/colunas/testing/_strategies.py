"""The public strategies."""

from collections.abc import Callable
from itertools import product
from typing import Final, TypeVar, get_args

from hypothesis import strategies as st

from colunas._engine.legal import legal_actions
from colunas._engine.logs import record
from colunas._engine.reducer import step
from colunas._engine.setup import new_game
from colunas._model import events
from colunas._model.actions import (
    Action,
    Allow,
    Cancel,
    DestroyCard,
    DestroyColumn,
    Discard,
    Effect,
    EndTurn,
    Place,
    PlayEffect,
    SwapColumns,
    Trade,
)
from colunas._model.cards import CARDS, FACES
from colunas._model.chance import Chance
from colunas._model.log import Ending, GameLog, Move, Result
from colunas._model.phases import Phase
from colunas._model.rules import CancelTiming, Rules, to_rules
from colunas._model.state import GameState
from colunas._model.view import View
from colunas.testing._dealer import Dealer, allows
from colunas.testing._picking import SEEDS, afresh, pick, pick_action

A = TypeVar("A")
T = TypeVar("T")

_ALL_RULES: Final = tuple(
    Rules(
        crazy_odds=crazy_odds,
        cancel_timing=timing,
        top_card_only=top_card_only,
        ace_high=ace_high,
        both_skip_first_draw=skip,
    )
    for timing in get_args(CancelTiming)
    for skip, ace_high, top_card_only, crazy_odds in product((False, True), repeat=4)
)
_MOST_MOVES: Final = 60
_META: Final = st.dictionaries(
    st.text(max_size=8), st.none() | st.booleans() | st.integers() | st.text(max_size=8), max_size=2
)
_CLAIMS: Final = st.builds(
    Result,
    st.sampled_from((None, 0, 1)),
    st.sampled_from([ending for ending in get_args(Ending) if ending != "columns"]),
)


def rules() -> st.SearchStrategy[Rules]:
    """Generate all 48 combinations of switches. It shrinks to the defaults."""
    return st.sampled_from(_ALL_RULES)


def states(*, rules: Rules | None = None) -> st.SearchStrategy[GameState]:
    """Generate valid states, built directly, so that what play seldom reaches comes often.

    Expect all ten phases, an empty deck, big hands, jokers in columns, shields and shown cards.
    A state need not follow from its seed, which is a small, guessable number. It shrinks to
    turn 1 in phase ``main``, with every card in the deck.

    :param rules: the switches of every state. Without them, all combinations occur.
    :raises ArgumentError: if `rules` is something else.

    >>> import colunas.testing, hypothesis
    >>> @hypothesis.given(colunas.testing.states())
    ... def test_only_a_finished_game_has_no_action(state):
    ...     assert state.is_over == (not colunas.legal_actions(state))
    >>> test_only_a_finished_game_has_no_action()
    """
    options = _rule_options(rules)
    # The phase is drawn before the rules, so that those of the expansion are no rarer.
    by_kind = [(kind, [each for each in options if allows(each, kind)]) for kind in get_args(Phase)]
    return afresh(_drawn(_states, [pair for pair in by_kind if pair[1]]))


def actions(game: GameState | View | None = None, /) -> st.SearchStrategy[Action]:
    """Generate actions of all ten types: any well-formed one, or those legal in a game.

    :param game: a state or a view, whose :func:`~colunas.legal_actions` are generated. If it
        has none, the strategy is empty. Without it, most actions are illegal in any one state,
        and they shrink to ``EndTurn()``.
    :raises ArgumentError: if `game` is something else.

    >>> import colunas.testing, hypothesis
    >>> state = colunas.new_game()
    >>> @hypothesis.given(colunas.testing.actions(state))
    ... def test_it_is_legal(action):
    ...     assert colunas.why_illegal(state, action) is None
    >>> test_it_is_legal()
    """
    if game is not None:
        legal = legal_actions(game)
        return _drawn(pick_action, legal) if legal else st.nothing()
    card, column = st.sampled_from(CARDS), st.integers(0, 2)
    return st.one_of(
        st.just(EndTurn()),
        st.just(Allow()),
        st.builds(Place, card, column, st.none() | st.sampled_from(FACES), st.booleans()),
        st.builds(Cancel, card, card),
        st.builds(PlayEffect, card, st.sampled_from(get_args(Effect))),
        st.builds(Discard, card),
        st.builds(Trade, card, card),
        st.builds(DestroyColumn, column),
        st.builds(DestroyCard, card),
        st.builds(SwapColumns, column, column),
    )


def logs(*, rules: Rules | None = None) -> st.SearchStrategy[GameLog]:
    """Generate valid logs of up to 60 moves, from a seed or from one of :func:`states`.

    Some are finished, some open, and some claim another ending, such as a resignation. Some
    have ``meta``, or the ``chance`` of a real deck and die. It shrinks to a seeded game with
    no moves.

    :param rules: the switches of every game. Without them, all combinations occur.
    :raises ArgumentError: if `rules` is something else.

    >>> import colunas.testing, hypothesis
    >>> @hypothesis.settings(max_examples=10)
    ... @hypothesis.given(colunas.testing.logs())
    ... def test_a_log_survives_json(log):
    ...     assert colunas.loads(colunas.dumps(log), colunas.GameLog) == log
    >>> test_a_log_survives_json()
    """
    deals = st.builds(
        new_game,
        SEEDS,
        rules=st.sampled_from(_rule_options(rules)),
        first_player=st.integers(0, 1),
    )
    return afresh(_drawn(_logs, deals | states(rules=rules)))


def _rule_options(rules: Rules | None) -> tuple[Rules, ...]:
    return _ALL_RULES if rules is None else (to_rules(rules),)


def _drawn(build: Callable[[st.DrawFn, A], T], options: A) -> st.SearchStrategy[T]:
    """As ``st.composite``, whose ``repr`` would spell out all the options."""

    @st.composite
    def colunas_values(draw: st.DrawFn) -> T:
        return build(draw, options)

    return colunas_values()


def _states(draw: st.DrawFn, by_kind: list[tuple[type[Phase], list[Rules]]]) -> GameState:
    kind, options = pick(draw, by_kind)
    return Dealer(draw, pick(draw, options)).deal(kind)


def _logs(draw: st.DrawFn, starts: st.SearchStrategy[GameState]) -> GameLog:
    start = state = draw(starts)
    real_chance, move_meta = (pick(draw, (False, False, False, True)) for _ in range(2))
    moves = []
    for _ in range(draw(st.integers(0, _MOST_MOVES))):
        if state.is_over:
            break
        action = pick_action(draw, legal_actions(state))
        chance = _chance(draw, state, action) if real_chance else None
        meta = draw(st.none() | _META) if move_meta else None
        moves.append(Move(action, chance=chance, meta=meta))
        state = step(state, action, chance=chance).state
    result = None if state.is_over else draw(st.none() | _CLAIMS)
    return record(start, moves, result=result, meta=draw(_META))


def _chance(draw: st.DrawFn, state: GameState, action: Action) -> Chance:
    """Any die, and any cards of the deck; across a reshuffle, those that the seed gives."""
    happened, die = step(state, action).events, None
    if any(isinstance(event, events.Rolled) for event in happened):
        die = draw(st.integers(1, 6))
        happened = step(state, action, chance=Chance(die=die)).events
    draws = [
        card for each in happened if isinstance(each, events.Drew) for card in each.cards or ()
    ]
    if 0 < len(draws) <= len(state.deck):
        first = pick(draw, range(len(state.deck) - len(draws) + 1))
        draws = list(state.deck[first : first + len(draws)])
    return Chance(die=die, draws=draws)
