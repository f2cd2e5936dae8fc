"""The public strategies."""

from collections.abc import Callable
from operator import itemgetter
from typing import Any, Final, TypeVar, get_args

from attrs import evolve
from hypothesis import strategies as st

import colunas
from colunas import Action, Chance, GameLog, GameState, Move, Result, Rules, View, events
from colunas._engine.reducer import ended, legal_actions, step
from colunas._model.cards import CARDS, FACES
from colunas._model.phases import Ending, Over, Phase
from colunas._model.rules import SETTINGS, to_rules
from colunas.testing._dealer import SEEDS, Dealer, allows, pick, pick_action

A = TypeVar("A")
T = TypeVar("T")

_PHASES: Final = get_args(Phase)
_CARD: Final = st.sampled_from(CARDS)
_PLAYER: Final = st.integers(0, 1)
_COLUMN: Final = st.integers(0, 2)
_FACE: Final = st.none() | st.sampled_from(FACES)
#: The arguments of each type of action, the simplest type first.
_ARGUMENTS: Final[dict[Any, tuple[st.SearchStrategy[Any], ...]]] = {
    colunas.EndTurn: (),
    colunas.Allow: (),
    colunas.Place: (_CARD, _COLUMN, _FACE, st.booleans()),
    colunas.Cancel: (_CARD, _CARD),
    colunas.PlayEffect: (_CARD, st.sampled_from(get_args(colunas.Effect))),
    colunas.Discard: (_CARD,),
    colunas.Trade: (_CARD, _CARD),
    colunas.DestroyColumn: (_COLUMN,),
    colunas.DestroyCard: (_CARD,),
    colunas.SwapColumns: (_COLUMN, _COLUMN),
}
_ACTIONS: Final = {kind: st.builds(kind, *arguments) for kind, arguments in _ARGUMENTS.items()}
#: A switch with more values than this is a number, whose first few values matter most.
_FEW: Final = 6
_MOST_MOVES: Final = 60
_META: Final = st.dictionaries(
    st.text(max_size=8), st.none() | st.booleans() | st.integers() | st.text(max_size=8), max_size=2
)
_OUTSIDE_RESULTS: Final = st.builds(
    Result,
    st.sampled_from((None, 0, 1)),
    st.sampled_from([ending for ending in get_args(Ending) if ending != "columns"]),
)


def rules() -> st.SearchStrategy[Rules]:
    """Generate any combination of the switches. It shrinks to the defaults.

    A number such as ``max_draws`` is most often unset or small, since a large limit is seldom
    reached.
    """
    return st.composite(_pick_rules)()


def states(
    *, rules: Rules | st.SearchStrategy[Rules] | None = None
) -> st.SearchStrategy[GameState]:
    """Generate valid states. They are built directly, so positions that are rare in play occur.

    Expect every phase, an empty deck, big hands, jokers in columns, shields and shown cards. Some
    games have ended from outside, in any phase and perhaps without a winner. Under ``max_draws``,
    the counter is full, empty or in between. A state need not follow from its seed, which is a
    small, guessable number. It shrinks to turn 1 in phase ``main``, with every card in the deck.

    :param rules: the switches of every state, or a strategy for them. Only the phases that they
        allow occur. Without them, any combination occurs.
    :raises ArgumentError: if `rules` is something else, or when its strategy gives something else.

    >>> import colunas.testing, hypothesis
    >>> @hypothesis.given(colunas.testing.states())
    ... def test_only_a_finished_game_has_no_action(state):
    ...     assert state.is_over == (not colunas.legal_actions(state))
    >>> test_only_a_finished_game_has_no_action()
    """
    deal = _state_in_any_phase if rules is None else _state_under_rules
    return _afresh(_drawn(deal, _to_strategy(rules)))


def actions(game: GameState | View | None = None, /) -> st.SearchStrategy[Action]:
    """Generate actions of every type: any well-formed one, or those legal in a game.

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
    return st.one_of(*_ACTIONS.values())


def logs(*, rules: Rules | st.SearchStrategy[Rules] | None = None) -> st.SearchStrategy[GameLog]:
    """Generate valid logs of up to 60 moves, from a seed or from one of :func:`states`.

    Some are finished, some open, and some claim another ending, such as a resignation. Some
    have ``meta``, or the ``chance`` of a real deck and die. It shrinks to a seeded game with
    no moves.

    :param rules: the switches of every game, or a strategy for them. Without them, any
        combination occurs.
    :raises ArgumentError: if `rules` is something else, or when its strategy gives something else.

    >>> import colunas.testing, hypothesis
    >>> @hypothesis.settings(max_examples=10)
    ... @hypothesis.given(colunas.testing.logs())
    ... def test_a_log_survives_json(log):
    ...     assert colunas.loads(colunas.dumps(log), colunas.GameLog) == log
    >>> test_a_log_survives_json()
    """
    deals = st.builds(colunas.new_game, SEEDS, rules=_to_strategy(rules), first_player=_PLAYER)
    return _afresh(_drawn(_logs, deals | states(rules=rules)))


def _to_strategy(given: Rules | st.SearchStrategy[Rules] | None) -> st.SearchStrategy[Rules]:
    if given is None:
        return rules()
    return given.map(to_rules) if isinstance(given, st.SearchStrategy) else st.just(to_rules(given))


def _drawn(build: Callable[[st.DrawFn, A], T], options: A) -> st.SearchStrategy[T]:
    """As ``st.composite``, whose ``repr`` would spell out all the options."""

    @st.composite
    def colunas_values(draw: st.DrawFn) -> T:
        return build(draw, options)

    return colunas_values()


def _afresh(strategy: st.SearchStrategy[T]) -> st.SearchStrategy[T]:
    """The same values, each drawn anew.

    Hypothesis follows an example with half a dozen near copies, which here share its phase and
    leave other phases out by bad luck. It copies nothing inside a unique collection.
    """
    return st.lists(strategy, min_size=1, max_size=1, unique_by=id).map(itemgetter(0))


def _pick_rules(draw: st.DrawFn) -> Rules:
    switches = {}
    for name, values in SETTINGS.items():
        small = values[1:_FEW]
        among = pick(draw, (values[:1], small, small, values[1:])) if values[_FEW:] else values
        switches[name] = pick(draw, among)
    return Rules(**switches)


def _state_in_any_phase(draw: st.DrawFn, switches: st.SearchStrategy[Rules]) -> GameState:
    # The phase is picked first and one switch is changed to allow it, so that phases which need a
    # switch are as common as the others.
    kind, drawn = pick(draw, _PHASES), draw(switches)
    if not allows(drawn, kind):
        changed = [evolve(drawn, **{key: it}) for key in SETTINGS for it in SETTINGS[key][:_FEW]]
        drawn = pick(draw, [each for each in changed if allows(each, kind)])
    return _state(draw, drawn, kind)


def _state_under_rules(draw: st.DrawFn, switches: st.SearchStrategy[Rules]) -> GameState:
    drawn = draw(switches)
    return _state(draw, drawn, pick(draw, [kind for kind in _PHASES if allows(drawn, kind)]))


def _state(draw: st.DrawFn, rules: Rules, kind: type[Phase]) -> GameState:
    if kind is Over and draw(st.booleans()):
        stopped = pick(draw, [each for each in _PHASES if each is not Over and allows(rules, each)])
        return ended(Dealer(draw, rules).deal(stopped), draw(_OUTSIDE_RESULTS))
    return Dealer(draw, rules).deal(kind)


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
    result = None if state.is_over else draw(st.none() | _OUTSIDE_RESULTS)
    return colunas.record(start, moves, result=result, meta=draw(_META))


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


# ``st.from_type`` resolves the union `Action` member by member.
for _cls, _strategy in {
    **_ACTIONS,
    Rules: rules(),
    GameState: states(),
    GameLog: logs(),
    Result: _OUTSIDE_RESULTS | st.builds(Result, _PLAYER, st.just("columns")),
    events.Ended: _OUTSIDE_RESULTS.map(lambda it: events.Ended(winner=it.winner, by=it.by)),
}.items():
    st.register_type_strategy(_cls, _strategy)
