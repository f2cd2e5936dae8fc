"""Writing a game. What is written here is as permanent as the JSON."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Final

from attrs import asdict

from colunas._display.voice import Language, to_language
from colunas._engine.reducer import step
from colunas._engine.replay import first_state, validate
from colunas._engine.rulebook.setting_up import new_game
from colunas._engine.views import view
from colunas._model import events
from colunas._model.actions import Action, Allow, EndTurn
from colunas._model.cards import Card, to_card
from colunas._model.coerce import MAX_MOVES, to_flag, to_instance
from colunas._model.log import ALL_WRITTEN, GameLog
from colunas._model.rules import DEFAULT_RULES, Rules
from colunas._model.state import GameState
from colunas._protocol.codec import dumps as dumps_json
from colunas._protocol.json_text import is_too_large
from colunas.notation._headers import (
    DEFAULT_NAMES,
    NOBODY,
    known_key,
    lacks_its_number,
    near_key,
    write_setting,
)
from colunas.notation._lines import TURN_NUMBER, caseless, fold, write_json, write_text
from colunas.notation._moves import LETTERS, SIGNS, write_card, write_move
from colunas.notation._reading import SEPARATOR, read_games

#: What stands between two games, each of which ends its last line.
BETWEEN_GAMES: Final = "\n---\n"


def write_game(log: GameLog, lang: str, ascii: bool) -> str:
    """The short form if it can hold the whole log, or else JSON."""
    is_seeded = log.start is None and all(move.chance is None for move in log.moves)
    if (is_seeded or (log.start and log.start.rng.seed == ALL_WRITTEN)) and _is_playable(log):
        text = _Writer(log, lang, ascii).text()
        if not is_too_large(text) and _read_back(text, log) == log:
            return text
    return dumps_json(log) + "\n"


def _is_playable(log: GameLog) -> bool:
    """Whether a log is valid and begins with a deal, as every game in the notation does."""
    if len(log.moves) > MAX_MOVES or not validate(log):
        return False
    start = first_state(log)
    dealt = new_game("any", rules=start.rules, first_player=start.active)
    return view(start, None) == view(dealt, None) and not any(it.shown for it in start.players)


def _read_back(text: str, log: GameLog) -> GameLog:
    """Moves that do not come back are a fault of the notation, which JSON must not hide."""
    back = next(read_games([text], None))
    if not back.log or [it.action for it in back.log.moves] != [it.action for it in log.moves]:
        dumps_json(log)  # a log beyond the limits has an error of its own
        raise NotImplementedError("the notation cannot write the moves of this game")
    return back.log


class _Writer:
    def __init__(self, log: GameLog, lang: str, ascii: bool) -> None:
        self._log, self._lang, self._ascii = log, lang, ascii
        self._suits = LETTERS[lang] if ascii else SIGNS
        self._has_names = _are_names(players := log.meta.get("players"))
        self._names = tuple(players or ()) if self._has_names else DEFAULT_NAMES
        self._written_names = [
            write_text(name, ascii, stops=",:{", quote=fold(name) in NOBODY) for name in self._names
        ]

    def text(self) -> str:
        start = first_state(self._log)
        lines = [*self._headers(start), ""]
        for number, words in enumerate(self._turns(start), 1):
            name = self._written_names[(start.active + number - 1) % 2]
            lines.append(" ".join([f"{number}. {name}:", *words]))
        if result := self._log.result:
            winner = NOBODY[0] if result.winner is None else self._written_names[result.winner]
            lines.append(f"result: {winner}" + ("" if result.by == "columns" else f", {result.by}"))
        return "\n".join([*lines, ""])

    def _headers(self, start: GameState) -> Iterator[str]:
        meta = dict(self._log.meta)
        used = set()
        if isinstance(meta.get("title"), str):
            used.add("title")
            title = meta.pop("title")
            yield self._first_in_line(title, quote=lacks_its_number("title", title, self._names))
        if self._has_names:
            used.add("players")
            del meta["players"]
            yield f"players: {', '.join(self._written_names)}"
        if self._ascii:
            yield f"lang: {self._lang}"
        if start.rules != DEFAULT_RULES:
            yield f"rules: {', '.join(_changed_switches(start.rules))}"
        if self._log.seed is not None:
            yield f"seed: {write_text(self._log.seed, self._ascii)}"
        yield from self._own_headers(meta, used)
        if self._log.seed is None:
            for name, side in zip(self._written_names, start.players, strict=True):
                cards = [write_card(card, self._suits) for card in side.hand]
                yield f"hand {name}: {' '.join(cards)}"

    def _own_headers(self, meta: Mapping[str, Any], used: set[str]) -> Iterator[str]:
        rest = {}
        for key, value in meta.items():
            if not isinstance(value, str) or caseless(key) in used:
                rest[key] = value
                continue
            used.add(caseless(key))
            is_taken = bool(known_key(key) or near_key(key, self._names))
            text = write_text(value, self._ascii, quote=lacks_its_number(key, value, self._names))
            yield f"{self._first_in_line(key, quote=is_taken)}: {text}"
        if rest:
            yield f"meta: {write_json(rest, self._ascii)}"

    def _first_in_line(self, text: str, quote: bool) -> str:
        misleads = text.startswith(("{", "[")) or TURN_NUMBER.match(text) or SEPARATOR.match(text)
        return write_text(text, self._ascii, stops=":", quote=quote or bool(misleads))

    def _turns(self, state: GameState) -> list[list[str]]:
        """The words of each turn. An ``allow`` or ``end`` is left out wherever it is implied."""
        turns: dict[int, list[str]] = {1: []}
        for number, move in enumerate(self._log.moves, 1):
            made = step(state, move.action, chance=move.chance)
            after_move, opening = self._chance(made.events)
            words = turns.setdefault(state.turn, [])
            is_claimed = made.state.is_over and self._log.result
            leads_on = number < len(self._log.moves) or after_move or opening or is_claimed
            if not (isinstance(move.action, Allow | EndTurn) and move.meta is None and leads_on):
                word = write_move(move.action, self._suits)
                if move.meta is not None:
                    word += f" {write_json(dict(move.meta), self._ascii)}"
                if state.to_act == state.active:
                    words.append(word)
                elif words and words[-1].endswith(")"):
                    words[-1] = f"{words[-1][:-1]} {word})"
                else:
                    words.append(f"({word})")
            words += after_move
            if opening:
                turns[made.state.turn] = opening
            state = made.state
        return [*turns.values()]

    def _chance(self, happened: tuple[events.Event, ...]) -> tuple[list[str], list[str]]:
        """The words that follow a move, and those that open the next turn.

        With a seed, only the die is written: it explains the moves that come after it.
        """
        after_move: list[str] = []
        opening: list[str] = []
        words = after_move
        for event in happened:
            if isinstance(event, events.Rolled):
                words.append(f"d{event.die}")
            elif isinstance(event, events.TurnBegan):
                words = opening
            elif isinstance(event, events.Drew) and self._log.seed is None:
                words += [f"+{write_card(card, self._suits)}" for card in event.cards or ()]
        return after_move, opening


def _are_names(players: object) -> bool:
    if not isinstance(players, list) or [*map(type, players)] != [str, str]:
        return False
    return caseless(players[0]) != caseless(players[1])


def _changed_switches(rules: Rules) -> Iterator[str]:
    for switch, value in asdict(rules).items():
        if value != getattr(DEFAULT_RULES, switch):
            yield switch if value is True else f"{switch}={write_setting(value)}"


def dumps(
    value: Card | str | Action | GameLog | Sequence[GameLog],
    *,
    lang: Language = "en",
    ascii: bool = False,
) -> str:
    """Write a card or an action as one word, or a game as a few lines.

    :func:`loads` gives back an equal value. A log that the short form cannot give back exactly,
    such as a puzzle, is written as JSON. A game's text holds its seed or its hands, so it is as
    secret as the log.

    :param value: a card or its code, an action, a log, or a list of logs.
    :param lang: ``"en"`` or ``"pt"``: the language of the suit letters, if `ascii` is set.
    :param ascii: write nothing but ASCII, with letters for the suits.
    :raises ProtocolError: for a log beyond the limits of the JSON protocol.
    :raises ArgumentError: for any other bad value.

    >>> from colunas import notation
    >>> notation.dumps(colunas.Place("JK1", 0, face="7H"))
    'JK1=7♥>1'
    >>> notation.dumps(colunas.Cancel("7H", "7C"), lang="pt", ascii=True)
    '7Cx7P'
    """
    lang, ascii = to_language(lang), to_flag(ascii)
    suits = LETTERS[lang] if ascii else SIGNS
    if isinstance(value, Card | str):
        return write_card(to_card(value), suits)
    if isinstance(value, Action):
        return write_move(value, suits)
    given: Sequence[Any] = value if isinstance(value, list | tuple) and value else [value]
    what = "a Card, an action, a GameLog or a list of at least one GameLog"
    logs = [to_instance(log, GameLog, what) for log in given]
    return BETWEEN_GAMES.join([write_game(log, lang, ascii) for log in logs])
