"""Other people's values, made short and harmless enough for a message."""

from collections.abc import Collection, Iterable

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


def unshown(value: object) -> str:
    """Name a value that was given in place of a game. It could well be a seed."""
    if isinstance(value, str):
        return "text"
    return "a number" if type(value) in {int, float} else brief(value)


def nearest(value: object, known: Iterable[str]) -> list[str]:
    """The known names that are most like a mistyped one, if only a few are."""
    from difflib import SequenceMatcher  # only errors pay for it

    typed = value[:_LONGEST].strip().lower() if isinstance(value, str) else ""
    likeness = {name: SequenceMatcher(None, name.lower(), typed).ratio() for name in known}
    best = max([0.5, *likeness.values()])
    names = [name for name in likeness if likeness[name] == best]
    return names if len(names) <= 4 else []


def hint(value: object, known: Collection[str]) -> str:
    """End a message about an unknown name with the nearest known one."""
    if near := nearest(value, known):
        return f"; did you mean {' or '.join(map(brief, near))}?"
    return f"; expected one of: {', '.join(known)}" if 0 < len(known) <= 12 else ""
