"""Writing a game. What is written here is as permanent as the JSON."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from typing import Any, Final, SupportsIndex

from attrs import asdict, evolve

from colunas._display.voice import Language, to_language
from colunas._engine.game import Game
from colunas._engine.reducer import step
from colunas._engine.replay import first_state, validate
from colunas._engine.rulebook.setting_up import new_game
from colunas._engine.views import view
from colunas._model import events
from colunas._model.actions import ANY_PLAYER, Action, Allow, AnyPlayer, EndTurn
from colunas._model.cards import Card, to_card
from colunas._model.coerce import MAX_MOVES, to_flag, to_instance, to_player
from colunas._model.errors import ProtocolError
from colunas._model.log import GameLog, Move, known_seats
from colunas._model.rules import DEFAULT_RULES, Rules
from colunas._model.state import GameState
from colunas._protocol.codec import dumps as dumps_json
from colunas._protocol.json_text import is_too_large
from colunas.notation._headers import (
    DEFAULT_NAMES,
    KEYS,
    NOBODY,
    as_words,
    known_key,
    spoken_of,
    write_setting,
)
from colunas.notation._lines import TURN_NUMBER, caseless, fold, is_plain, write_json, write_text
from colunas.notation._mistakes import Mistake, Spot
from colunas.notation._moves import LETTERS, SIGNS, write_card, write_move
from colunas.notation._reading import SEPARATOR, read_games

#: A longer name stands only in the first turn, so that the text grows no faster than the log.
_LONGEST_REPEATED: Final = 80


def _write_game(log: GameLog, lang: str, ascii: bool) -> str:
    """The short form if it can hold the whole log, or else JSON."""
    is_seeded = log.start is None and all(move.chance is None for move in log.moves)
    marked = evolve(log, known=(0, 1)) if known_seats(log) == (0, 1) else log
    if (is_seeded or marked.known is not None) and _is_playable(marked):
        text = _Writer(log, marked.known, lang, ascii).text()
        if not is_too_large(text) and _read_back(text, log) == marked:
            return text
    return dumps_json(log) + "\n"


def _write_seat(log: GameLog, seat: int, lang: str, ascii: bool) -> str:
    if not _is_playable(log):
        raise ProtocolError("only a valid game that begins with a deal has a seat's own record")
    Game.from_log(evolve(log, moves=(), result=None)).view(seat)  # refuses a seat that is not known
    names = {"players": log.meta["players"]} if _are_names(log.meta.get("players")) else {}
    log = evolve(log, moves=[evolve(move, meta=None) for move in log.moves], meta=names)
    if is_too_large(text := _Writer(log, (seat,), lang, ascii).text()):
        raise Mistake("too_large", Spot()).error("en")
    _read_back(text, log)
    return text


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
    def __init__(self, log: GameLog, seats: tuple[int, ...] | None, lang: str, ascii: bool) -> None:
        """It writes the cards that `seats` saw, or the seed if that is None."""
        self._log, self._seats, self._lang, self._ascii = log, seats, lang, ascii
        self._suits = LETTERS[lang] if ascii else SIGNS
        self._has_names = _are_names(players := log.meta.get("players"))
        names = tuple(players or ()) if self._has_names else DEFAULT_NAMES
        self._as_words = [*map(as_words, names)]
        self._names = [
            write_text(name, ascii, stops=",:{", quote=fold(name) in NOBODY or name.endswith("."))
            for name in names
        ]

    def text(self) -> str:
        start = first_state(self._log)
        lines = [*self._headers(start), ""]
        for number, words in enumerate(self._turns(start), 1):
            name = self._names[(start.active + number - 1) % 2]
            is_named = number == 1 or len(name) <= _LONGEST_REPEATED
            lines.append(" ".join([f"{number}. {name}:" if is_named else f"{number}.", *words]))
        if result := self._log.result:
            winner = NOBODY[0] if result.winner is None else self._names[result.winner]
            lines.append(f"result: {winner}" + ("" if result.by == "columns" else f", {result.by}"))
        return "\n".join([*lines, ""])

    def _headers(self, start: GameState) -> Iterator[str]:
        meta, used, rest = dict(self._log.meta), set(), {}
        if isinstance(meta.get("title"), str):
            used.add("title")
            title = meta.pop("title")
            yield self._first_in_line(title, quote=bool(spoken_of("", title, [])))
        if self._has_names:
            used.add("players")
            del meta["players"]
            yield f"players: {', '.join(self._names)}"
        if self._ascii:
            yield f"lang: {self._lang}"
        if start.rules != DEFAULT_RULES:
            yield f"rules: {', '.join(_changed_switches(start.rules))}"
        if self._seats is None:
            yield f"seed: {write_text(start.rng.seed, self._ascii)}"
        for key, value in meta.items():
            if not isinstance(value, str) or caseless(key) in used:
                rest[key] = value
                continue
            used.add(caseless(key))
            # A key that is nearly a known one gets quotes too, to show that it is no slip.
            is_taken = bool(known_key(key) or get_close_matches(fold(key[:20]), KEYS, cutoff=0.8))
            text = write_text(value, self._ascii, quote=bool(spoken_of(key, value, self._as_words)))
            yield f"{self._first_in_line(key, quote=is_taken)}: {text}"
        if rest:
            yield f"meta: {write_json(rest, self._ascii)}"
        for seat in self._seats or ():
            yield f"hand {self._names[seat]}: {' '.join(self._codes(start.players[seat].hand))}"

    def _first_in_line(self, text: str, quote: bool) -> str:
        misleads = text[:1] in "{[" or TURN_NUMBER.match(f"{text}:") or SEPARATOR.match(text)
        return write_text(text, self._ascii, stops=":", quote=quote or bool(misleads))

    def _codes(self, cards: Iterable[Card] | None) -> list[str]:
        return [write_card(card, self._suits) for card in cards or ()]

    def _turns(self, state: GameState) -> Iterator[list[str]]:
        """The words of each turn. An ``allow`` or ``end`` is left out wherever it is implied."""
        #: Each turn's chance as words, and its moves, each with whether it stands in brackets.
        turns: dict[int, list[str | tuple[Move, bool]]] = {1: []}
        for number, move in enumerate(self._log.moves, 1):
            made = step(state, move.action, chance=move.chance)
            after_move, *opening = self._chance(made.events)
            is_claimed = made.state.is_over and self._log.result
            leads_on = number < len(self._log.moves) or after_move or any(opening) or is_claimed
            items = turns.setdefault(state.turn, [])
            if not (isinstance(move.action, Allow | EndTurn) and move.meta is None and leads_on):
                items.append((move, state.to_act != state.active))
            items += after_move
            if any(opening):
                turns[made.state.turn] = [*opening[0]]
            state = made.state
        return map(self._words, turns.values())

    def _words(self, items: list[str | tuple[Move, bool]]) -> list[str]:
        words: list[str] = []
        remark = []
        last = next((item for item in reversed(items) if not isinstance(item, str)), None)
        for item in items:
            if isinstance(item, str):
                words.append(item)
                continue
            move, in_brackets = item
            word = write_move(move.action, self._suits)
            meta = None if move.meta is None else dict(move.meta)
            comment = meta["comment"] if meta and [*meta][-1] == "comment" and item is last else ""
            if meta and comment and isinstance(comment, str) and is_plain(comment, self._ascii):
                remark, meta = [" #", meta.pop("comment")], meta or None
            if meta is not None:
                word += f" {write_json(meta, self._ascii)}"
            if in_brackets and words and words[-1].endswith(")"):
                words[-1] = f"{words[-1][:-1]} {word})"
            else:
                words.append(f"({word})" if in_brackets else word)
        return words + remark

    def _chance(self, happened: tuple[events.Event, ...]) -> list[list[str]]:
        """The words that follow a move, and then those that open the next turn, if one begins.

        With a seed, only the die is written: it explains the moves that come after it.
        """
        words: list[list[str]] = [[]]
        seats = self._seats or ()
        for event in happened:
            if isinstance(event, events.Rolled):
                words[-1].append(f"d{event.die}")
            elif isinstance(event, events.TurnBegan):
                words.append([])
            elif isinstance(event, events.Drew) and event.player in seats:
                words[-1] += [f"+{code}" for code in self._codes(event.cards)]
            elif isinstance(event, events.HandShown) and seats == (1 - event.player,):
                words[-1].append(f"[{' '.join(self._codes(event.cards))}]")
        return words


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
    seat: SupportsIndex | AnyPlayer = ANY_PLAYER,
    lang: Language = "en",
    ascii: bool = False,
) -> str:
    """Write a card or an action as one word, or a game as a few lines.

    :func:`loads` gives back an equal value. A log that the short form cannot give back exactly,
    such as a puzzle, is written as JSON. Without a `seat`, a game's text is as secret as its log.

    :param value: a card or its code, an action, a log, or a list of logs.
    :param seat: 0 or 1, to write a game as that player saw it, finished or not: with no seed, no
        hidden card of the opponent's, and no ``meta`` but the names. It is never written as JSON.
    :param lang: ``"en"`` or ``"pt"``: the language of the suit letters, if `ascii` is set.
    :param ascii: write nothing but ASCII, with letters for the suits.
    :raises ProtocolError: for a log beyond the limits of the JSON protocol; with `seat`, also for
        one that is invalid or does not begin with a deal.
    :raises ArgumentError: for a seat that is not :attr:`~colunas.GameLog.known`, or any other bad
        value.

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
    if seat is ANY_PLAYER:
        return "\n---\n".join([_write_game(log, lang, ascii) for log in logs])
    # None is refused: elsewhere it is a spectator, who must not be handed the seed.
    return "\n---\n".join([_write_seat(log, to_player(seat), lang, ascii) for log in logs])
