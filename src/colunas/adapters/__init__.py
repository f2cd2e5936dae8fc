"""The numbering of actions and the encoding of views that the adapters share.

Both are stable, so a trained model keeps its meaning from one release to the next. This module
needs no extra; :mod:`colunas.adapters.gymnasium`, :mod:`colunas.adapters.pettingzoo` and
:mod:`colunas.adapters.openspiel` each need their own.
"""

from colunas.adapters._encoding import VIEW_SHAPES, encode_view
from colunas.adapters._numbering import ACTIONS, action_number

__all__ = ["ACTIONS", "VIEW_SHAPES", "action_number", "encode_view"]
