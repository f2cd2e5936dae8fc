"""Building a ProtocolError's cause and its JSON path, so that neither shows a seed."""

import re
from itertools import takewhile
from typing import Final

from colunas._model.coerce import MAX_DEPTH, MAX_DOCUMENT_BYTES
from colunas._model.errors import ColunasError, ProtocolError, brief, unshown

TOO_DEEP: Final = f"nested more than {MAX_DEPTH} levels deep, which is the limit"
TOO_LARGE: Final = f"larger than {MAX_DOCUMENT_BYTES // 2**20} MiB, the limit for one document"

_PLAIN_KEY: Final = re.compile(r"[A-Za-z_$][A-Za-z0-9_]*")
#: All that an error may repeat of its input: a few characters, or a name such as ``crazy_ods`` or
#: ``endTurn``. Anything else could be a seed that has strayed there.
_NO_SECRET: Final = re.compile(r".{,7}|(?=.{,24}\Z)(?:[A-Z]?[a-z]++[_.]?)++", re.DOTALL)


def _may_show(value: object) -> bool:
    text = brief(value) if isinstance(value, int | float) else value
    return not isinstance(text, str) or _NO_SECRET.fullmatch(text) is not None


def shown(value: object) -> str:
    return brief(value) if _may_show(value) else "<not shown>"


def fault(message: str, *path: str | int) -> ProtocolError:
    """An error at a path below the value in hand. Its callers add the steps above."""
    steps = [
        f".{key}" if isinstance(key, str) and _PLAIN_KEY.fullmatch(key) else f"[{brief(key)}]"
        for key in takewhile(_may_show, path)
    ]
    if len(steps) > 8:
        steps[4:-3] = ["[...]"]
    return ProtocolError(message, "$" + "".join(steps))


def fault_in(value: object, error: ColunasError, *path: str | int) -> ProtocolError:
    """The error of a reader or of a field's converter, given the path to the value it refused."""
    if isinstance(error, ProtocolError):
        return ProtocolError(error.message, f"{fault('', *path).path}{(error.path or '$')[1:]}")
    return fault(str(error).replace(brief(value), shown(value)), *path)


def expected(what: str, value: object) -> ProtocolError:
    names: dict[type, str] = {dict: "an object", list: "a list", type(None): "null"}
    return fault(f"expected {what}, not {names.get(type(value)) or unshown(value)}")
