"""A turn: the victory check, the turn's own draw, the hand limit, and its end."""

from collections.abc import Sequence

from colunas._engine import prebuilt
from colunas._engine.draft import Draft
from colunas._engine.prebuilt import events
from colunas._engine.rulebook.drawing import draw_for_turn
from colunas._engine.rulebook.follow_ups import check_discard, list_discards
from colunas._engine.rulebook.shields import lower_shields
from colunas._model.actions import Discard, EndTurn
from colunas._model.lanes import lanes, leads_two
from colunas._model.phases import MAIN, Main
from colunas._model.refusals import Reason, Verdict, refusal
from colunas._model.rules import Rules
from colunas._model.table import Hand, Table


def is_over_limit(hand: Hand, rules: Rules) -> bool:
    """Whether the active player may discard in phase ``main``, and may not end their turn."""
    return rules.hand_limit is not None and len(hand) > rules.hand_limit


def list_endings(table: Table, hand: Hand) -> Sequence[EndTurn | Discard]:
    """The end of the turn, or the discards that stand in its place."""
    return list_discards(table, hand) if is_over_limit(hand, table.rules) else (prebuilt.END_TURN,)


def check_excess_discard(table: Table, hand: Hand, action: Discard) -> Verdict:
    if not is_over_limit(hand, table.rules):
        return refusal(Reason.WRONG_PHASE, action=action.type, phase=table.phase.type)
    return check_discard(table, hand, action)


def discard_excess(draft: Draft, _phase: Main, action: Discard) -> None:
    draft.take_from_hand(draft.active, action.card)
    draft.discard_card(draft.active, action.card, "hand")


def check_end_turn(table: Table, hand: Hand, _action: EndTurn) -> Verdict:
    if is_over_limit(hand, table.rules):
        return refusal(Reason.OVER_HAND_LIMIT, limit=table.rules.hand_limit)
    return None


def end_turn(draft: Draft, _phase: Main = MAIN, _action: EndTurn = prebuilt.END_TURN) -> None:
    lower_shields(draft)
    if draft.events is not None:
        draft.events.append(events.TurnEnded(player=draft.active, turn=draft.turn))
    _begin_turn(draft, 1 - draft.active)


def _begin_turn(draft: Draft, player: int) -> None:
    """Turn 1 never comes here: it begins with the deal, and so without a draw."""
    draft.turn += 1
    draft.active = player
    draft.draws_left = draft.rules.max_draws
    if draft.events is not None:
        draft.events.append(events.TurnBegan(player=player, turn=draft.turn))
    # This is the only victory check: for this player alone, and before the draw.
    if leads_two(draft.players[player].columns, draft.players[1 - player].columns, draft.rules):
        draft.phase = prebuilt.over(player)
        if draft.events is not None:
            led = [index for index, lane in enumerate(lanes(draft)) if lane.leader == player]
            draft.events.append(events.Won(player=player, lanes=tuple(led)))
    else:
        draft.phase = MAIN
        if not (draft.turn == 2 and draft.rules.both_skip_first_draw):
            draw_for_turn(draft)
