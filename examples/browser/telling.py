"""What each seat is told. Until a game ends, all of it comes from that seat's view and events."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from replies import Frame, LookBack, Report, ToldChoice, ToldEvent
from table import Table

import colunas

Language = Literal["en", "pt"]

MAX_NAME = 24
JOINERS = "\u200c\u200d"  # invisible, but emoji and some scripts need them
UNNAMED = {"en": ("Player A", "Player B"), "pt": ("Jogador A", "Jogador B")}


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

    def scene(
        self,
        view: colunas.View,
        events: Iterable[colunas.events.Event],
        result: colunas.Result | None,
    ) -> dict[str, Any]:
        return {
            "view": view,
            "events": [ToldEvent(value=event, text=self.words(event, view)) for event in events],
            "prompt": self.words(result or view),
            "lanes": [self.words(lane) for lane in view.lanes],
            "captions": colunas.board(view, lang=self.lang).lane_captions(),
            "columns": [[self.words(each) for each in side.columns] for side in view.players],
        }


def report(
    table: Table, seat: int | None, lang: Language, after: int, rematch: str | None
) -> Report:
    game, teller = table.game, Teller(seat, lang, table.names)
    view = game.view(seat)
    events = game.events(seat, since=table.moves_at[min(max(after, 0), table.version)])
    acts = seat == view.to_act and not game.is_over
    choices = colunas.choices(view) if acts else ()
    why_not = refusals(view, choices) if acts else {}
    return Report(
        **teller.scene(view, events, game.result),
        version=table.version,
        choices=[ToldChoice(value=each, text=teller.words(each, view)) for each in choices],
        refusals={key: teller.words(refusal, view) for key, refusal in why_not.items()},
        result=game.result,
        names=table.names,
        invite=table.row.invite if seat == 0 and table.awaits_friend else None,
        watch=table.row.watch_key,
        opponent=table.row.opponent,
        awaits_friend=table.awaits_friend,
        rematch_offered_by=table.row.offered_by,
        rematch=rematch,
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


def look_back(log: colunas.GameLog, seat: int | None, lang: Language) -> str:
    """A LookBack as JSON. It shows both hands, so it is only for those who may have the log."""
    match log.meta.get("players"):
        case [first, second]:
            names = [to_name(first), to_name(second)]
        case _:
            names = [None, None]
    teller, final = Teller(seat, lang, names), colunas.Game.from_log(log)

    def frame(state: colunas.GameState, events: Iterable[colunas.events.Event]) -> Frame:
        result = final.result if len(frames) == len(log.moves) else None
        scene = teller.scene(colunas.view(state, seat), colunas.view_events(events, seat), result)
        return Frame(**scene, hands=[list(side.hand) for side in state.players])

    frames: list[Frame] = []
    frames.append(frame(final.at(0).state, ()))
    for step in colunas.replay_steps(log):
        frames.append(frame(step.state, step.events))
    return LookBack(frames=frames, names=names, result=final.result).model_dump_json()
