"""What each seat is told. Until a game ends, all of it comes from that seat's view and events."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, Literal

from replies import Report, Summary, ToldChoice, ToldEvent
from table import Table

import colunas
from colunas.events import Drew, Event, Reshuffled, Rolled

Language = Literal["en", "pt"]

MAX_NAME = 24
JOINERS = "\u200c\u200d"  # invisible, but emoji and some scripts need them
UNNAMED = {"en": ("Player A", "Player B"), "pt": ("Jogador A", "Jogador B")}
MORE_CARDS = {"en": ("1 more card", "{} more cards"), "pt": ("mais 1 carta", "mais {} cartas")}


def to_name(given: object) -> str | None:
    """A name loses its control characters, some of which would turn a whole sentence around."""
    if not isinstance(given, str):
        return None
    kept = (c for c in given if c in JOINERS or unicodedata.category(c) not in {"Cc", "Cf", "Cs"})
    return "".join(kept).strip()[:MAX_NAME].rstrip() or None


@dataclass
class Teller:
    seat: int | None
    lang: Language
    names: Sequence[str | None]

    def words(self, value: Any, view: colunas.View | None = None) -> str:
        """With the current view, the words also allow for the draws that are left."""
        names = self.names
        if self.seat is None:  # a player calls a nameless opponent "your opponent"
            names = [name or other for name, other in zip(names, UNNAMED[self.lang], strict=True)]
        return colunas.describe(value, viewer=view or self.seat, lang=self.lang, names=names)

    def story(self, events: Sequence[Event], view: colunas.View) -> list[ToldEvent]:
        told = [ToldEvent(value=event, text=self.words(event, view)) for event in events]
        for index, event in enumerate(events):
            if isinstance(event, Rolled) and event.die == 5:
                # The events that follow say how many of the five cards came.
                draws = takewhile(lambda e: isinstance(e, Drew | Reshuffled), events[index + 1 :])
                count = sum(each.count for each in draws if isinstance(each, Drew))
                outcome = MORE_CARDS[self.lang][count != 1].format(count)
                told[index].text = f"{told[index].text.rpartition(': ')[0]}: {outcome}."
        return told

    def scene(self, view: colunas.View, events: Sequence[Event]) -> dict[str, Any]:
        return {
            "view": view,
            "events": self.story(events, view),
            "prompt": self.words(view.result or view),
            "about_to_win": view.about_to_win,
            "lanes": [self.words(lane) for lane in view.lanes],
            "captions": colunas.board(view, lang=self.lang).lane_captions(),
            "columns": [[self.words(each) for each in side.columns] for side in view.players],
        }


def _standing(table: Table, rematch: str | None) -> dict[str, Any]:
    return {
        "result": table.game.result,
        "names": table.names,
        "watch": table.row.watch_key,
        "opponent": table.row.opponent,
        "awaits_friend": table.awaits_friend,
        "rematch_offered_by": table.row.offered_by,
        "rematch": rematch,
        "now": table.settings.clock(),
        "deadline": table.deadline(table.game),
    }


def summary(table: Table, seat: int | None, rematch: str | None) -> Summary:
    view = table.game.view(seat)
    return Summary(
        **_standing(table, rematch),
        seat=seat,
        to_act=view.to_act,
        turn=view.turn,
        changed=table.row.changed,
    )


def report(
    table: Table, seat: int | None, lang: Language, cursor: str | None, rematch: str | None
) -> Report:
    update, teller = table.game.update(seat, since=cursor), Teller(seat, lang, table.names)
    view = update.view
    why_not = refusals(view, update.choices) if update.choices else {}
    return Report(
        **_standing(table, rematch),
        **teller.scene(view, update.events),
        version=table.row.version,
        cursor=update.cursor,
        from_start=update.from_start,
        can_undo=update.can_undo and not table.is_late(table.game.at(-1)),
        choices=[ToldChoice(value=each, text=teller.words(each, view)) for each in update.choices],
        refusals={key: teller.words(refusal, view) for key, refusal in why_not.items()},
        invite=table.row.invite if seat == 0 and table.awaits_friend else None,
        rematch_declined_by=table.row.declined_by,
        present=[table.listeners[player] > 0 for player in (0, 1)],
        last_moved=[table.last_moved(player) for player in (0, 1)],
    )


def refusals(
    view: colunas.View, choices: Sequence[colunas.Choice]
) -> dict[str, colunas.IllegalAction | None]:
    """For each card, why it cannot be picked, or else why each column does not take it."""
    pickable = {each.card for each in choices}
    stuck = [card for card in view.hand + view.discard if card not in pickable]
    found = {str(card): colunas.why_unplayable(view, card) for card in stuck}
    places = [each.action for each in choices if type(each.action) is colunas.Place]
    for card in dict.fromkeys(place.card for place in places):
        for column in range(len(view.lanes)):
            if refusal := colunas.why_unplayable(view, card, column=column):
                found[f"{card} {column}"] = refusal
    return found
