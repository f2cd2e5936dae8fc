"""Drawing. The discard pile is shuffled into a new deck only when a card is needed."""

from colunas._engine.chance import advanced, shuffled
from colunas._engine.draft import Draft, without
from colunas._engine.prebuilt import events
from colunas._model.cards import Card
from colunas._model.refusals import Reason, refusal


def draw(draft: Draft, count: int) -> None:
    """The active player draws cards that a play has earned, as far as ``max_draws`` allows."""
    allowed = count if draft.draws_left is None else min(count, draft.draws_left)
    drawn = _draw_up_to(draft, allowed)
    if draft.draws_left is not None:
        draft.draws_left -= drawn
    if drawn < count and draft.events is not None:
        # The limit is looked at first, so it is the cause whenever it has been reached.
        cause = events.DrawLimited if draft.draws_left == 0 else events.DrawLost
        draft.events.append(cause(player=draft.active, count=count - drawn))


def draw_for_turn(draft: Draft) -> None:
    """The turn's own draw, which ``max_draws`` does not count."""
    lost = draft.rules.turn_draws - _draw_up_to(draft, draft.rules.turn_draws)
    if lost and draft.events is not None:
        draft.events.append(events.DrawLost(player=draft.active, count=lost))


def _draw_up_to(draft: Draft, most: int) -> int:
    """Draw `most` cards, or fewer if deck and discard pile run out. Return how many came."""
    drawn = 0
    while drawn < most and (draft.deck or _reshuffle(draft)):
        cards = _take_from_deck(draft, most - drawn)
        draft.add_to_hand(draft.active, cards)
        drawn += len(cards)
        if draft.events is not None:
            draft.events.append(events.Drew(player=draft.active, count=len(cards), cards=cards))
    return drawn


def _reshuffle(draft: Draft) -> bool:
    if not draft.discard:
        return False
    draft.deck, draft.discard = shuffled(draft.rng, draft.discard), ()
    draft.rng = advanced(draft.rng)
    if draft.events is not None:
        draft.events.append(events.Reshuffled(count=len(draft.deck)))
    return True


def _take_from_deck(draft: Draft, most: int) -> tuple[Card, ...]:
    """Take cards from the top, or the ones that a real deck gave from wherever they lie."""
    top, script = draft.deck[:most], draft.script
    if script is None or script.draws is None:
        draft.deck = draft.deck[most:]
        return top
    named, script.draws = script.draws[: len(top)], script.draws[len(top) :]
    for card in named:
        if card not in draft.deck:
            raise refusal(Reason.DRAW_NOT_IN_DECK, card=card)
        draft.deck = without(draft.deck, card)
    if len(named) < len(top):
        raise refusal(Reason.TOO_FEW_DRAWS, named=script.named)
    return named
