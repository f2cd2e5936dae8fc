"""A game plays, undoes, goes back, ends, saves and resumes in any order, while clients poll it."""

import pickle

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import colunas
from colunas import Chance, Game, Move, Result, testing
from tests.views.corpus import cards_in, hidden_cards

METAS = st.none() | st.just({"ms": 840})
VIEWERS = 0, 1, None
NUMBERS = st.integers(0, 10**6)


class Games(RuleBasedStateMachine):
    """The model is what a host would keep by hand: a list of moves, a list of steps, an ending."""

    @initialize(
        start=st.builds(colunas.new_game, NUMBERS, rules=testing.rules()) | testing.states()
    )
    def begin(self, start):
        self.start, self.moves, self.steps, self.ending = start, [], [], None
        self.game = Game(start, meta={"table": 7})
        self.older = {}
        #: For each viewer, the cursor and the events that a client holds.
        self.clients = dict.fromkeys(VIEWERS, (None, ()))

    @property
    def state(self):
        return self.steps[-1].state if self.steps else self.start

    @property
    def is_open(self):
        return self.ending is None and not self.state.is_over

    def log(self):
        return colunas.record(self.start, self.moves, result=self.ending, meta={"table": 7})

    @precondition(lambda self: self.is_open)
    @rule(picks=st.lists(NUMBERS, min_size=1, max_size=5), meta=METAS, real_deck=st.booleans())
    def play(self, picks, meta, real_deck):
        for pick in picks:
            if not self.is_open:
                return
            state, legal = self.state, colunas.legal_actions(self.state)
            action, chance = legal[pick % len(legal)], None
            drawn = len(state.deck) - len(colunas.apply(state, action).deck)
            if real_deck and 0 < drawn < len(state.deck) - 5:
                chance = Chance(draws=state.deck[-drawn:])
            self.game = self.game.play(action, player=state.to_act, chance=chance, meta=meta)
            self.moves.append(Move(action, player=state.to_act, chance=chance, meta=meta))
            self.steps.append(colunas.step(state, action, chance=chance))

    @rule(action=testing.actions(), player=st.sampled_from([0, 1, None]))
    def try_anything(self, action, player):
        expected = colunas.why_illegal(self.state, action, player=player)
        if expected or self.ending:
            with pytest.raises(colunas.IllegalAction) as raised:
                self.game.play(action, player=player)
            assert raised.value.reason == ("game_over" if self.ending else expected.reason)

    @precondition(lambda self: self.is_open)
    @rule(result=st.sampled_from([Result(0, "resignation"), Result(None, "agreement")]))
    def end(self, result):
        self.game, self.ending = self.game.end(result), result

    @rule(pick=st.integers(0, 3), from_the_end=st.booleans())
    def go_back(self, pick, from_the_end):
        kept = max(0, len(self.moves) - pick)
        self.game = self.game.at((kept - len(self.moves) or kept) if from_the_end else kept)
        self.moves, self.steps, self.ending = self.moves[:kept], self.steps[:kept], None

    def may_undo(self, player):
        if not (self.is_open and self.moves and self.moves[-1].player == player):
            return False
        return {"drew", "rolled", "hand_shown"}.isdisjoint(e.type for e in self.steps[-1].events)

    @rule(player=st.sampled_from(VIEWERS))
    def undo(self, player):
        if self.may_undo(player):
            self.game = self.game.undo(player=player)
            self.moves, self.steps = self.moves[:-1], self.steps[:-1]
        else:
            with pytest.raises(colunas.IllegalAction):
                self.game.undo(player=player)

    def story(self, viewer, since=0):
        events = [event for step in self.steps[since:] for event in step.events]
        if self.ending:
            events.append(colunas.events.Ended(winner=self.ending.winner, by=self.ending.by))
        return colunas.view_events(events, viewer)

    @rule(viewers=st.sets(st.sampled_from(VIEWERS), min_size=1), reply_is_lost=st.booleans())
    def poll(self, viewers, reply_is_lost):
        for viewer in viewers:
            cursor, held = self.clients[viewer]
            update = self.game.update(viewer, since=cursor)
            assert colunas.loads(colunas.dumps(update), colunas.Update) == update
            held = update.events if update.from_start else held + update.events
            assert held == self.story(viewer)
            assert update.view == self.game.view(viewer)
            assert update.choices == colunas.choices(update.view)
            assert update.can_undo == self.may_undo(viewer)
            if not reply_is_lost:
                self.clients[viewer] = update.cursor, held

    @rule(viewer=st.sampled_from(VIEWERS), other=st.sampled_from(VIEWERS), junk=st.text())
    def poll_with_a_wrong_cursor(self, viewer, other, junk):
        since = junk if other == viewer else self.clients[other][0]
        update = self.game.update(viewer, since=since)
        assert (update.from_start, update.events) == (True, self.story(viewer))

    @rule(as_json=st.booleans())
    def save_and_resume(self, as_json):
        saved = self.game
        if as_json:
            self.game = colunas.loads(colunas.dumps(saved), Game)
        else:
            self.game = pickle.loads(pickle.dumps(saved))
        assert (self.game, hash(self.game)) == (saved, hash(saved))

    @rule(pick=NUMBERS)
    def catch_up(self, pick):
        since = pick % (len(self.steps) + 1)
        for viewer in 0, 1, None:
            assert self.game.events(viewer, since=since) == self.story(viewer, since)

    @invariant()
    def it_agrees_with_the_model(self):
        log = self.older[self.game] = self.log()
        assert self.game.moves == tuple(self.moves)
        assert self.game.at(len(self.moves)).state == self.state
        assert self.game.state.result == log.result
        assert colunas.violations(self.game.state) == ()
        assert (self.game.result, self.game.is_over) == (log.result, not self.is_open)
        assert self.game.log() == log

    @invariant()
    def no_viewer_learns_a_hidden_card(self):
        before = self.steps[-2].state if len(self.steps) > 1 else self.start
        for viewer in 0, 1, None:
            view, hidden = self.game.view(viewer), hidden_cards(self.state, viewer)
            assert view == colunas.view(self.game.state, viewer)
            assert not cards_in(view) & hidden
            if self.steps:
                events = self.game.events(viewer, since=len(self.steps) - 1)
                # A card that was played in the open may be shuffled away in the same move.
                played = {getattr(self.moves[-1].action, "card", None)}
                assert not cards_in(events) & hidden & hidden_cards(before, viewer) - played

    def teardown(self):
        for game, log in getattr(self, "older", {}).items():
            assert game.log() == log, "playing on changed an older game"


TestGames = Games.TestCase
TestGames.settings = settings(max_examples=settings().max_examples // 4, stateful_step_count=30)
