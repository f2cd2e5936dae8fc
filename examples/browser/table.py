"""One game on the server: its state, its seats, and what each of them is told."""

import secrets
import threading
import time

import colunas

MAX_MOVES = 2000  # the rules have no limit, and memory does
MAX_STORY = 80


class Refused(Exception):
    """A request that changes nothing. The page has words for each code."""

    def __init__(self, status, code):
        self.status, self.code = status, code


def new_key():
    return secrets.token_urlsafe(16)


def refusals(view, choices):
    """For each card, why it cannot be picked, or else why each column does not take it."""
    pickable = {each.card for each in choices}
    stuck = [card for card in view.hand + view.discard if card not in pickable]
    found = {str(card): colunas.why_unplayable(view, card) for card in stuck}
    places = [each.action for each in choices if type(each.action) is colunas.Place]
    for card in dict.fromkeys(place.card for place in places):
        for index, column in enumerate(view.players[view.viewer].columns):
            if colunas.Place(card, index) not in places:
                face = column.cards[-1].face if card.is_joker else None  # none fits, so any will do
                wrong = colunas.Place(card, index, face)
                found[f"{card} {index}"] = colunas.why_illegal(view, wrong)
    return found


class Table:
    def __init__(self, start, name, bot, bot_pause):
        self.start = self.state = start
        self.moves, self.result = [], None
        self.names = [name, "Bot" if bot else None]
        self.bot, self.bot_pause = bot, bot_pause
        # A key is all that proves a seat. None is the spectators' seat.
        self.keys = {0: new_key(), None: new_key()}
        self.invite = None if bot else new_key()
        # The events of each change. Their number is the version that a request must name.
        self.history = []
        self.changed = threading.Condition()
        self.last_seen = time.monotonic()
        self._wake_bot()

    def join(self, invite, name):
        """An invitation works once, so that its sender cannot look at the other hand."""
        with self.changed:
            if invite != self.invite:
                raise Refused(404, "gone")
            self.invite, self.names[1], self.keys[1] = None, name, new_key()
            self._publish(())
            return self.keys[1]

    def play(self, seat, version, action):
        with self.changed:
            self._check(version)
            after = colunas.step(self.state, action, player=seat)
            self.state = after.state
            self.moves.append(action)
            if self.state.is_over:
                self.result = colunas.Result(self.state.winner, "columns")
            elif len(self.moves) >= MAX_MOVES:
                self.result = colunas.Result(None, "limit")
            self._publish(after.events)
            self._wake_bot()

    def resign(self, seat, version):
        with self.changed:
            self._check(version)
            if seat is None:
                raise Refused(403, "spectator")
            self.result = colunas.Result(1 - seat, "resignation")
            self._publish(())

    def log(self):
        with self.changed:
            if self.result is None:
                raise Refused(403, "secret")  # a log holds the seed
            meta = {"players": self.names}
            return colunas.record(self.start, self.moves, result=self.result, meta=meta)

    def report(self, seat, lang, after, patience):
        """What a seat may know, as soon as there is a version later than `after`."""
        with self.changed:
            self.last_seen = time.monotonic()
            self.changed.wait_for(lambda: len(self.history) != after, patience)
            # Nothing below reads the state: only this view, and this seat's events.
            view = colunas.view(self.state, seat)
            recent = [event for events in self.history[max(after, 0) :] for event in events]
            events = colunas.view_events(recent[-MAX_STORY:], seat)

            def words(value):
                return colunas.describe(value, viewer=seat, lang=lang, names=self.names)

            def told(value):
                return colunas.to_data(value) | {"text": words(value)}

            acts = seat == view.to_act and not self.result
            choices = colunas.choices(view) if acts else ()
            why_not = refusals(view, choices) if acts else {}
            return {
                "version": len(self.history),
                "view": colunas.to_data(view),
                "events": [told(event) for event in events],
                "choices": [told(each) for each in choices],
                "refusals": {key: words(refusal) for key, refusal in why_not.items()},
                "prompt": words(self.result or view),
                "lanes": [words(lane) for lane in view.lanes],
                "captions": colunas.board(view, lang=lang).lane_captions(),
                "columns": [[words(each) for each in side.columns] for side in view.players],
                "result": self.result and colunas.to_data(self.result),
                "names": list(self.names),
                "invite": self.invite if seat == 0 else None,
                "watch": self.keys[None],
            }

    def _check(self, version):
        if version != len(self.history) or self.result:
            raise Refused(409, "stale")

    def _publish(self, events):
        self.history.append(events)
        self.changed.notify_all()

    def _wake_bot(self):
        if self.bot and self.state.to_act == 1 and not self.result:
            facts = colunas.view(self.state, 1), len(self.history)
            timer = threading.Timer(self.bot_pause, self._move_bot, facts)
            timer.daemon = True
            timer.start()

    def _move_bot(self, view, version):
        action = self.bot.choose(view)
        with self.changed:
            if not self.result:  # its opponent may have resigned meanwhile
                self.play(1, version, action)
