"""Hypothesis strategies for testing your own code. They need the ``testing`` extra.

Each can be called with no argument, and shrinks to a small case. Which examples come, and how
often, may change between releases.

Importing this module also registers them with Hypothesis, so that ``st.from_type`` gives valid
values of :class:`~colunas.Rules`, :class:`~colunas.GameState`, :class:`~colunas.GameLog`,
:class:`~colunas.Result`, :class:`~colunas.events.Ended`, ``Action`` and each type of action.
"""

try:
    import hypothesis as _hypothesis  # noqa: F401
except ModuleNotFoundError as _error:
    raise ModuleNotFoundError(
        'colunas.testing needs Hypothesis: install colunas with its "testing" extra, '
        "or run: pip install hypothesis",
        name="hypothesis",
    ) from _error

from colunas.testing._strategies import actions, logs, rules, states

__all__ = ["actions", "logs", "rules", "states"]
