"""Drawing from options that depend on earlier draws. Each shrinks to the first option."""

from collections.abc import Sequence
from operator import itemgetter
from typing import TypeVar

from hypothesis import strategies as st

from colunas._model.actions import Action

T = TypeVar("T")

#: Guessable on purpose, so that a failing example is short.
SEEDS = st.integers(0, 2**32)


def pick(draw: st.DrawFn, options: Sequence[T]) -> T:
    # Hypothesis caches integers() by its bounds, whereas sampled_from() is built anew each time.
    return options[draw(st.integers(0, len(options) - 1))]


def pick_action(draw: st.DrawFn, actions: Sequence[Action]) -> Action:
    """Pick a type or an effect first, or a joker's hundreds of placings would drown the rest."""
    groups: dict[object, list[Action]] = {}
    for action in actions:
        groups.setdefault(getattr(action, "effect", type(action)), []).append(action)
    return pick(draw, pick(draw, list(groups.values())))


def afresh(strategy: st.SearchStrategy[T]) -> st.SearchStrategy[T]:
    """The same values, each drawn anew.

    Hypothesis follows an example with half a dozen near copies, which here share its phase and
    leave other phases out by bad luck. It copies nothing inside a unique collection.
    """
    return st.lists(strategy, min_size=1, max_size=1, unique_by=id).map(itemgetter(0))
