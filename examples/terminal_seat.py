"""A person at the keyboard of terminal.py. Like a bot, they get only their own view and events."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from terminal_words import Screen

import colunas
from colunas import bots, events, notation

T = TypeVar("T")

#: With more events than this, the opponent's routine ones are summed up.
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


class Seat:
    def __init__(
        self, player: int, screen: Screen, seen: int, names: Sequence[str | None] = (None, None)
    ) -> None:
        self.player, self.screen, self.names = player, screen, names
        #: How many moves of the game this person has been told about.
        self.seen = seen
        #: The events that came with the latest board.
        self.news: Sequence[events.Event] = ()

    def describe(self, view: colunas.View, value: Any) -> str:
        # With a view as the viewer, the words follow the house rules.
        return colunas.describe(value, viewer=view, lang=self.screen.lang, names=self.names)

    def tell(self, view: colunas.View, *values: Any) -> None:
        for value in values:
            self.screen.print(self.describe(view, value))

    def show(self, view: colunas.View, news: Sequence[events.Event]) -> None:
        self.news = news
        self.tell_news(view)
        print("", colunas.board(view, lang=self.screen.lang, names=self.names), "", sep="\n")
        self.tell(view, view)

    def tell_news(self, view: colunas.View) -> None:
        """Tell what happened. A turn can have 70 moves, so a long one is summed up."""
        routine = [event for event in self.news if self.is_routine(event)]
        if len(routine) <= MOST_EVENTS:
            self.tell(view, *self.news)
            return
        opponent = 1 - self.player
        summary = self.screen.words(
            "long",
            self.names[opponent] or self.screen.words("player", opponent),
            sum(isinstance(event, events.Placed) for event in routine),
            sum(event.count for event in routine if isinstance(event, events.Drew)),
            sum(isinstance(event, events.EffectBegan) for event in routine),
        )
        first = self.news.index(routine[0])
        self.tell(view, *self.news[:first])
        self.screen.print(summary)
        self.tell(view, *[event for event in self.news[first:] if not self.is_routine(event)])

    def is_routine(self, event: events.Event) -> bool:
        if isinstance(event, ROUTINE):
            return event.player != self.player
        return isinstance(event, events.Allowed | events.Reshuffled)

    def choose(self, view: colunas.View) -> colunas.Action:
        """Ask until there is a legal action."""
        while True:
            if action := self.pick(view):
                if not (refusal := colunas.why_illegal(view, action)):
                    return action
                self.tell(view, refusal)

    def pick(self, view: colunas.View) -> colunas.Action | None:
        choices = colunas.choices(view)
        pickable = {each.card for each in choices}
        if cards := [card for card in colunas.Card if card in pickable]:
            self.screen.say("cards", " ".join(map(notation.dumps, cards)))
        plain = [each.action for each in choices if each.card is None]
        menu = self.numbered((self.describe(view, action), action) for action in plain)
        self.screen.say("pick", self.screen.typed("7♥"))
        typed = self.screen.ask()
        match typed.lower():
            case number if number in menu:
                return menu[number]
            case number if number.isdigit():  # as a move, it would be a rank or a column
                self.screen.say("unknown")
            case "hint" | "dica":
                self.hint(view)
            case "help" | "ajuda" | "?":
                self.screen.explain(view.rules)
                self.screen.say("help")
            case "history" | "histórico" | "historico":
                self.tell(view, *self.news)
                if not self.news:
                    self.screen.say("no_news")
            case "":
                pass
            case _:
                if reads(typed, colunas.Card, view, self.screen.letters):
                    return self.pick_use(view, self.read(typed, colunas.Card, view))
                action: colunas.Action | None = self.read(typed, colunas.Action, view)
                return action
        return None

    def read(self, typed: str, kind: Any, view: colunas.View | None) -> Any:
        """The card or the action that was typed. If it is none, say why and return None."""
        try:
            return notation.loads(typed, kind, view=view, lang=self.screen.letters)
        except colunas.ProtocolError as error:
            other = "en" if self.screen.letters == "pt" else "pt"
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


def reads(typed: str, kind: Any, view: colunas.View | None, lang: str) -> bool:
    try:
        notation.loads(typed, kind, view=view, lang=lang)
    except colunas.ProtocolError:
        return False
    return True
