"""A person at the keyboard of terminal.py. Like a remote client, they get only their updates."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from terminal_words import Language, Screen

import colunas
from colunas import bots, events, notation

T = TypeVar("T")

#: With more routine events than this, they are left out. A turn can have 70 moves.
MOST_EVENTS = 16
#: These leave the other player's cards alone, and the board shows what came of them.
ROUTINE = (
    events.Announced,
    events.Discarded,
    events.DrawLimited,
    events.DrawLost,
    events.Drew,
    events.EffectBegan,
    events.Placed,
)


def is_routine(event: events.Event, viewer: int | None) -> bool:
    if isinstance(event, ROUTINE):
        return event.player != viewer
    return isinstance(event, events.Allowed | events.Reshuffled)


@dataclass
class Seat:
    screen: Screen
    names: Sequence[str | None]
    #: How far this person has been told the game.
    cursor: str

    def describe(self, view: colunas.View, value: Any) -> str:
        # With a view as the viewer, the words follow the house rules.
        return colunas.describe(value, viewer=view, lang=self.screen.lang, names=self.names)

    def tell(self, view: colunas.View, *values: Any) -> None:
        for value in values:
            self.screen.print(self.describe(view, value))

    def show(self, update: colunas.Update) -> None:
        view, news, self.cursor = update.view, update.events, update.cursor
        notable = [event for event in news if not is_routine(event, view.viewer)]
        if len(news) - len(notable) > MOST_EVENTS:
            self.tell(view, *notable)
            self.screen.say("long", len(news) - len(notable))
        else:
            self.tell(view, *news)
        print("", colunas.board(view, lang=self.screen.lang, names=self.names), "", sep="\n")
        if not view.is_over:  # or else the board has said how it ended
            self.tell(view, view)

    def choose(self, update: colunas.Update) -> colunas.Action | Literal["undo"]:
        """Ask until there is a legal action, or a take-back that the game allows."""
        view = update.view
        while True:
            menu = self.offer(update)
            action = None
            match (typed := self.screen.ask()).lower():
                case number if number in menu:
                    action = menu[number]
                case "undo" | "desfazer" if update.can_undo:
                    return "undo"
                case word if word.isdigit() or word in ("undo", "desfazer"):
                    self.screen.say("unknown")  # as a move, a number would be a rank or a column
                case "hint" | "dica":
                    self.hint(view)
                case "help" | "ajuda" | "?":
                    self.screen.explain(view.rules)
                    self.screen.say("help")
                case "history" | "histórico" | "historico":
                    self.tell(view, *update.events)
                    if not update.events:
                        self.screen.say("no_news")
                case _ if reads(typed, colunas.Card, view, self.screen.letters):
                    action = self.pick_use(view, self.read(typed, colunas.Card, view))
                case _ if typed:
                    action = self.read(typed, colunas.Action, view)
            if action and (refusal := colunas.why_illegal(view, action)):
                self.tell(view, refusal)
            elif action:
                return action

    def offer(self, update: colunas.Update) -> dict[str, colunas.Action]:
        """List the cards that can be picked, and number the moves that need no card."""
        if cards := sorted({each.card for each in update.choices if each.card}):
            self.screen.say("cards", " ".join(map(notation.dumps, cards)))
        plain = [each.action for each in update.choices if each.card is None]
        menu = self.numbered((self.describe(update.view, action), action) for action in plain)
        if update.can_undo:
            self.screen.say("undo")
        self.screen.say("pick", self.screen.typed("7♥"))
        return menu

    def read(self, typed: str, kind: Any, view: colunas.View | None) -> Any:
        """The card or the action that was typed. If it is none, say why and return None."""
        try:
            return notation.loads(typed, kind, view=view, lang=self.screen.letters)
        except colunas.ProtocolError as error:
            other: Language = "en" if self.screen.letters == "pt" else "pt"
            if any(reads(typed, each, view, other) for each in (kind, colunas.Card)):
                self.screen.say_suits()  # the error's advice would be for a programmer
            else:
                self.screen.print(str(error))
            return None

    def hint(self, view: colunas.View) -> None:
        self.screen.say("hint")
        for each in bots.analyse(view, seed=0):  # with a seed, asking again gives the same hint
            word = notation.dumps(each.action, lang=self.screen.lang)
            meaning = self.describe(view, each.action)
            self.screen.print(f"{each.win_chance:5.0%}  {word:<11} {meaning}")

    def pick_use(self, view: colunas.View, card: colunas.Card) -> colunas.Action | None:
        if refusal := colunas.why_unplayable(view, card):
            self.tell(view, refusal)
            return None
        uses = []
        for choice in colunas.choices(view, card):
            label = self.describe(view, choice)
            uses.append((label, (choice, True)))
            if choice.optional_draw and view.draws_left != 0:
                uses.append((self.screen.words("no_draw", label), (choice, False)))
        while True:
            menu = self.numbered(uses)
            self.screen.say("back")
            while (typed := self.screen.ask()) and typed not in menu:
                self.screen.say("unknown")
            if not typed:
                return None
            choice, draw = menu[typed]
            if not choice.faces:
                return choice.pick(draw=draw)
            if face := self.pick_face(view, choice):
                return choice.pick(face=face, draw=draw)

    def pick_face(self, view: colunas.View, choice: colunas.Choice) -> colunas.Card | None:
        assert isinstance(choice.action, colunas.Place)
        while True:
            self.screen.say("face", " ".join(map(notation.dumps, choice.faces)))
            if not (typed := self.screen.ask()):
                return None
            face: colunas.Card | None = self.read(typed, colunas.Card, None)
            if face in choice.faces:
                return face
            if face and face.is_joker:
                self.screen.say("unknown")
            elif face:
                wrong = colunas.Place(choice.action.card, choice.action.column, face)
                self.tell(view, colunas.why_illegal(view, wrong))

    def numbered(self, options: Iterable[tuple[str, T]]) -> dict[str, T]:
        menu = {}
        for number, (label, value) in enumerate(options, 1):
            self.screen.print(f"  {number}. {label}")
            menu[str(number)] = value
        return menu


def reads(typed: str, kind: Any, view: colunas.View | None, lang: Language) -> bool:
    try:
        notation.loads(typed, kind, view=view, lang=lang)
    except colunas.ProtocolError:
        return False
    return True
