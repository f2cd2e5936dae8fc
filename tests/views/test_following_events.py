"""A client moves cards and counts draws as the events say, and arrives at the next view."""

import pytest

import colunas
from colunas import events, phases
from tests.support import position
from tests.views.corpus import VIEWERS, all_transitions


class Client:
    def __init__(self, view):
        self.viewer, self.turn, self.active = view.viewer, view.turn, view.active
        self.winner, self.deck, self.discard = view.winner, view.deck_size, list(view.discard)
        self.hand = set(view.hand)
        self.max_draws, self.draws_left = view.rules.max_draws, view.draws_left
        self.sizes = [side.hand_size for side in view.players]
        self.shown = [set(side.shown) for side in view.players]
        self.columns = [
            [[(each.card, each.face) for each in column.cards] for column in side.columns]
            for side in view.players
        ]
        self.shields = [[column.shield_until for column in side.columns] for side in view.players]
        if isinstance(view.phase, phases.Responding):
            self.held = {view.phase.play.card, *view.phase.answers}
        else:
            self.held = {view.phase.card} if hasattr(view.phase, "card") else set()

    def take(self, player, card, source):
        if source == "hand":
            self.sizes[player] -= 1
            self.shown[player].discard(card)
            if player == self.viewer:
                self.hand.remove(card)
        else:
            {"held": self.held, "discard": self.discard}[source].remove(card)

    def knock_out(self, player, column, card):
        pile = self.columns[player][column]
        pile.remove((card, dict(pile)[card]))
        self.discard.append(card)

    def follow_move(self, happened):
        turn = self.turn
        for event in happened:
            # A draw after a new turn has begun is the turn's own, which the limit does not count.
            if isinstance(event, events.Drew) and self.turn == turn and self.max_draws is not None:
                self.draws_left -= event.count
            self.follow(event)

    def follow(self, event):
        match event:
            case events.TurnBegan(player=player, turn=turn):
                self.active, self.turn, self.draws_left = player, turn, self.max_draws
            case events.DrawLimited():
                assert self.draws_left == 0
            case events.Won(player=player):
                self.winner = player
            case events.Drew(player=player, count=count, cards=cards):
                self.deck -= count
                self.sizes[player] += count
                self.hand.update(cards or ())
                assert self.deck >= 0
            case events.Reshuffled(count=count):
                assert (self.deck, len(self.discard)) == (0, count)
                self.deck, self.discard = count, []
            case events.Placed(player=player, card=card):
                self.take(player, card, event.source)
                self.columns[player][event.column].append((card, event.face))
            case events.Cancelled(player=player, card=card):
                self.take(player, card, event.source)
                self.knock_out(1 - player, event.column, event.target)
                self.discard.append(card)
            case events.EffectBegan(player=player, card=card):
                self.take(player, card, event.source)
                self.held.add(card)
            case events.Discarded(player=player, card=card):
                self.take(player, card, event.source)
                self.discard.append(card)
            case events.Announced(player=player) | events.Answered(player=player):
                card = getattr(event, "play", event).card
                self.take(player, card, "hand")
                self.held.add(card)
            case events.HandShown(player=player, cards=cards):
                self.shown[player].update(cards or ())
            case events.Traded(player=player) if event.give is not None:
                for giver, card in (player, event.give), (1 - player, event.take):
                    self.take(giver, card, "hand")
                    self.sizes[1 - giver] += 1
                    self.shown[1 - giver].add(card)
                    if giver != self.viewer:
                        self.hand.add(card)
            case events.ColumnDestroyed(player=player):
                for card in event.cards:
                    self.knock_out(1 - player, event.column, card)
            case events.CardDestroyed(player=player):
                self.knock_out(1 - player, event.column, event.card)
            case events.ColumnsSwapped(player=player, mine=mine, theirs=theirs):
                near, far = self.columns[player], self.columns[1 - player]
                near[mine], far[theirs] = far[theirs], near[mine]
            case events.ShieldRaised(player=player):
                self.shields[player][event.column] = event.shield_until
            case events.ShieldEnded(player=player):
                self.shields[player][event.column] = None


@pytest.mark.parametrize("viewer", VIEWERS)
def test_events_alone_lead_to_the_next_view(viewer):
    for each in all_transitions():
        client = Client(colunas.view(each.before, viewer))
        client.follow_move(colunas.view_events(each.events, viewer))
        assert vars(client) == vars(Client(colunas.view(each.after, viewer))), each.action


def test_step_and_apply_reach_the_same_state():
    for each in all_transitions():
        if each.chance is None:
            assert colunas.apply(each.before, each.action) == each.after


def test_events_come_in_the_order_of_play():
    state = position(
        hands=("7H", "7S 2C"), columns=(["7D"], []), rules=colunas.Rules(cancel_timing="response")
    )
    told = []
    for action in colunas.Place("7H", 0), colunas.Allow(), colunas.EndTurn():
        after = colunas.step(state, action)
        told += [type(event).__name__ for event in after.events]
        state = after.state
    assert told == ["Announced", "Allowed", "Placed", "Drew", "TurnEnded", "TurnBegan", "Drew"]
