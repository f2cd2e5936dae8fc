"""Other people's values, made short and harmless enough for a message."""

from collections.abc import Iterable

_LONGEST = 40


def printable(text: str) -> str:
    """Escape whatever a terminal could take as a command."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def brief(value: object) -> str:
    """Name a value in a few characters. Containers may hold secrets, so only their type shows."""
    if isinstance(value, str):
        return f'"{printable(value[:_LONGEST])}{"..." if len(value) > _LONGEST else ""}"'
    if isinstance(value, int) and abs(value) >= 10**_LONGEST:
        return "a huge number"
    if value is None or isinstance(value, int | float):
        return repr(value)
    if isinstance(value, type):
        return f"the class {value.__name__}"
    return f"a value of type {type(value).__name__}"


def hint(value: object, known: Iterable[str]) -> str:
    """End a message about an unknown name with the nearest known one."""
    import difflib  # only errors pay for it

    names = {name.lower(): name for name in known}
    if isinstance(value, str):
        for near in difflib.get_close_matches(value[:_LONGEST].strip().lower(), names, 1, 0.5):
            return f'; did you mean "{names[near]}"?'
    return f"; expected one of: {', '.join(names.values())}" if 0 < len(names) <= 12 else ""


def type_name(cls: type) -> str:
    """The protocol's name for an action, phase or event class: ``EndTurn`` is ``end_turn``."""
    return "".join(f"_{char.lower()}" if char.isupper() else char for char in cls.__name__)[1:]
