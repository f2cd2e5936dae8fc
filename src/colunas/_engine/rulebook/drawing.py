"""Drawing. The discard pile is shuffled into a new deck only when a card is needed."""

from colunas._engine.draft import Draft, without
from colunas._engine.refusing import refusal
from colunas._engine.shuffling import advanced, shuffled
from colunas._model import events
from colunas._model.cards import Card
from colunas._model.refusals import Reason


def draw(draft: Draft, count: int) -> None:
    """The active player draws. With no card left anywhere, the rest of the draw is lost."""
    player = draft.active
    while count and (draft.deck or _reshuffle(draft)):
        cards = _take_from_deck(draft, count)
        draft.add_to_hand(player, cards)
        count -= len(cards)
        if draft.events is not None:
            draft.events.append(events.Drew(player=player, count=len(cards), cards=cards))
    if count and draft.events is not None:
        draft.events.append(events.DrawLost(player=player, count=count))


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
