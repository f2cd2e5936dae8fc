"""A state machine that plays under each of the tests' rule sets and checks every step."""

import pickle
from collections import Counter

import attrs
import pytest
from hypothesis import seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

import colunas
from colunas import (
    Allow,
    Card,
    Chance,
    EndTurn,
    GameState,
    Place,
    PlayEffect,
    events,
    phases,
    testing,
)
from tests.model import plain
from tests.model.checks import check_listing, check_step
from tests.model.support import PHASES, has_shield
from tests.support import ALL_RULES

ACTIONS = testing.actions()
EFFECTS = ["draw_two", "revive", "draw_three", "trade", "destroy", "roll"]


def near_misses(action, state):
    """The action with one field changed, to cards from all over the table among others."""
    places = [state.deck, state.discard, plain.held(state.phase), list(Card)[52:]]
    for side in state.players:
        places += [side.hand, *([each.card for each in column.cards] for column in side.columns)]
    cards = [card for place in places for card in (*place[:1], *place[1:][-1:])]
    values = {
        "face": [None, *(card for card in cards if not card.is_joker)],
        "draw": [True, False],
        "effect": EFFECTS,
        **dict.fromkeys(["column", "mine", "theirs"], range(3)),
    }
    for field in attrs.fields(type(action))[:-1]:  # all but its type
        for value in values.get(field.name, cards):
            yield attrs.evolve(action, **{field.name: value})


def prolongs(action, state):
    """Whether an action burns through the deck, which uniform play never gets to the end of."""
    if isinstance(action, Place):
        return action.draw and state.players[state.active].columns[action.column].cards
    return isinstance(action, PlayEffect) and action.effect in {"draw_two", "draw_three", "roll"}


class Game(RuleBasedStateMachine):
    def __init__(self, switches, reached):
        super().__init__()
        self.switches, self.reached = switches, reached
        self.built = testing.states(rules=switches)

    @initialize(number=st.integers(0, 2**32))
    def deal(self, number):
        self.state = colunas.new_game(number, rules=self.switches)

    def act(self, data, prefer=lambda action, state: True, die=None):
        before, copy = self.state, self.reloaded()
        if before.is_over:
            self.state = data.draw(self.built)
            return
        legal = colunas.legal_actions(before)
        liked = [action for action in legal if prefer(action, before)]
        if 0 < len(liked) < len(legal):
            action = liked[data.draw(st.integers(0, len(liked) - 1))]
        else:
            action = data.draw(testing.actions(before))

        frozen = pickle.dumps(before)
        result = colunas.step(before, action, player=before.to_act)
        assert pickle.loads(frozen) == before
        assert colunas.apply(before, action) == result.state
        assert colunas.legal_actions(copy) == legal
        assert colunas.step(copy, colunas.loads(colunas.dumps(action), colunas.Action)) == result
        self.check_acceptance(near_misses(action, before))
        if die and any(isinstance(event, events.Rolled) for event in result.events):
            result = colunas.step(before, action, chance=Chance(die=die))

        self.state = after = result.state
        check_step(before, action, result)
        self.check_the_two_column_rule(before, after)
        assert plain.conserves_cards(after)
        self.reached.update(type(event).__name__ for event in result.events)
        self.reached[self.switches] += 1
        spent = before.draws_left != before.rules.max_draws
        self.reached["a counter refilled"] += spent and after.turn != before.turn

    def reloaded(self):
        copy = colunas.loads(colunas.dumps(self.state), GameState)
        assert (copy, hash(copy)) == (self.state, hash(self.state))
        self.reached["reloaded", type(copy.phase)] += 1
        return copy

    def check_the_two_column_rule(self, before, after):
        turn_began = after.turn != before.turn
        leads = len(plain.lanes_led(after, after.active)) >= 2
        assert after.winner == (after.active if turn_began and leads else None)
        assert (after.turn - before.turn, after.active != before.active) in {(0, False), (1, True)}
        self.reached["a lead that does not win yet"] += leads and not turn_began

    def check_acceptance(self, actions):
        listed = set(colunas.legal_actions(self.state))
        for action in actions:
            refusal = colunas.why_illegal(self.state, action)
            assert (refusal is None) == (action in listed), action
            if refusal is None:
                colunas.apply(self.state, action)
            else:
                with pytest.raises(colunas.IllegalAction) as raised:
                    colunas.apply(self.state, action)
                assert raised.value.reason == refusal.reason
                self.reached["refused", type(self.state.phase)] += 1

    def give(self, player, cards):
        """Move cards from the deck or the discard pile to a hand, which leaves a valid state."""
        state, players = self.state, list(self.state.players)
        held = {*players[player].hand, *(cards & {*state.deck, *state.discard})}
        players[player] = attrs.evolve(players[player], hand=[c for c in Card if c in held])
        deck, discard = ([c for c in pile if c not in held] for pile in (state.deck, state.discard))
        self.state = attrs.evolve(state, deck=deck, discard=discard, players=players)

    @rule(data=st.data(), stray=ACTIONS)
    def play_anything(self, data, stray):
        self.check_acceptance([stray])
        self.act(data)

    @rule(data=st.data(), left=st.sampled_from([54, 0, 1]))
    def draw_from_what_is_left(self, data, left):
        if self.state.phase == phases.Main():
            self.give(self.state.active, {*self.state.deck[left:]})
        self.act(data, prolongs)

    @precondition(lambda self: self.switches.crazy_odds and self.state.phase == phases.Main())
    @rule(data=st.data(), die=st.sampled_from([6, 6, 1, 2, 3, 4, 5]))
    def roll_a_joker(self, data, die):
        self.give(self.state.active, {Card("JK1")})
        self.act(data, lambda action, _: action == PlayEffect("JK1", "roll"), die)
        if isinstance(self.state.phase, phases.Responding):
            self.act(data, lambda action, _: action == Allow(), die)
        if isinstance(self.state.phase, phases.Shielding):
            self.act(data)
            self.wait_for_a_shield_to_end(data)

    @precondition(lambda self: has_shield(self.state))
    @rule(data=st.data())
    def wait_for_a_shield_to_end(self, data):
        for _ in range(3):
            self.act(data, lambda action, _: action in {EndTurn(), Allow()})

    @rule(data=st.data())
    def cancel(self, data):
        self.act(data, lambda action, _: isinstance(action, colunas.Cancel))

    @rule(data=st.data(), stray=ACTIONS)
    def start_elsewhere(self, data, stray):
        self.state = data.draw(self.built)
        self.check_acceptance([stray, EndTurn()])
        self.act(data)

    @invariant()
    def the_state_is_valid_and_has_every_card_once(self):
        assert plain.conserves_cards(self.state)
        assert colunas.violations(self.state) == ()
        self.reached["an empty deck"] += not self.state.deck
        self.reached["a shield"] += has_shield(self.state)

    @invariant()
    def actions_are_listed_once_and_run_out_only_at_the_end(self):
        legal = colunas.legal_actions(self.state)
        assert len(set(legal)) == len(legal)
        assert (not legal) == self.state.is_over == (self.state.to_act is None)

    @invariant()
    def the_listed_actions_obey_the_switches(self):
        check_listing(self.state)

    @invariant()
    def lanes_agree_with_a_plain_comparison(self):
        for player in (0, 1):
            led = plain.lanes_led(self.state, player)
            assert [n for n, lane in enumerate(self.state.lanes) if lane.leader == player] == led
            assert (self.state.leader == player) == (len(led) >= 2)

    @invariant()
    def a_pickled_copy_is_equal_and_hashes_equal(self):
        copy = pickle.loads(pickle.dumps(self.state))
        assert (copy, hash(copy)) == (self.state, hash(self.state))


def test_every_step_keeps_the_model_under_every_rule_set():
    reached = Counter()
    budget = settings(
        max_examples=max(3, settings.default.max_examples // 100), stateful_step_count=8
    )
    for number, rules in enumerate(ALL_RULES):

        def machine(rules=rules):
            return Game(rules, reached)

        if budget.derandomize:  # or all the runs would make the same choices
            machine = seed(number)(machine)
        run_state_machine_as_test(machine, settings=budget)

    rare = ["Reshuffled", "DrawLost", "ShieldRaised", "ShieldEnded", "Rolled", "Voided", "Won"]
    rare += ["an empty deck", "a shield", "a lead that does not win yet"]
    rare += ["DrawLimited", "a counter refilled", *ALL_RULES]
    rare += [("refused", phase) for phase in PHASES]
    rare += [("reloaded", phase) for phase in PHASES]
    assert [case for case in rare if not reached[case]] == []
