"""The expansion: the six faces of the die, and the choices that faces 2, 3 and 6 ask for."""

from collections.abc import Callable, Sequence

from colunas._engine.chance import advanced, number
from colunas._engine.draft import Draft
from colunas._engine.prebuilt import events
from colunas._engine.rulebook.cancelling import face_of_target, knock_out, reach
from colunas._engine.rulebook.drawing import draw
from colunas._engine.rulebook.follow_ups import DISCARDS, finish_effect, fizzle, owe_discards
from colunas._engine.rulebook.placing import check_fit, list_placings, place
from colunas._engine.rulebook.shields import check_unshielded, exposed
from colunas._engine.rulebook.turns import end_turn
from colunas._model.actions import Action, DestroyCard, Place, SwapColumns
from colunas._model.cards import Card
from colunas._model.phases import MAIN, DestroyingCards, FollowUp, Shielding, SwappingColumns
from colunas._model.refusals import IllegalAction, Reason, Verdict, refusal
from colunas._model.table import Hand, Table


def roll(draft: Draft, joker: Card) -> None:
    opponent = 1 - draft.active
    match _throw_die(draft):
        case 1:
            finish_effect(draft, joker)
            end_turn(draft)
        case 2:
            _ask(draft, SwappingColumns(joker), list_swaps)
        case 3:
            columns = exposed(draft.players[opponent].columns)
            _ask(draft, DestroyingCards(joker, columns), list_cards_to_destroy)
        case 4 if draft.players[opponent].hand:
            owe_discards(draft, joker, opponent, DISCARDS["roll"])
        case 4:
            fizzle(draft, joker)
        case 5:
            draw(draft, 5)
            finish_effect(draft, joker)
        case _:
            _ask(draft, Shielding(joker), list_shieldings)


def _throw_die(draft: Draft) -> int:
    script = draft.script
    if script is None or script.die is None:
        die = number(draft.rng, b"die", 6) + 1
    else:
        die, script.die = script.die, None
    draft.rng = advanced(draft.rng)
    if draft.events is not None:
        draft.events.append(events.Rolled(player=draft.active, die=die))
    return die


def _ask(draft: Draft, phase: FollowUp, listed: Callable[[Table, Hand], Sequence[Action]]) -> None:
    """Enter a phase, unless it would have no legal action."""
    draft.phase = phase
    if not listed(draft, ()):
        fizzle(draft, phase.card)


# Face 2: swapping columns


def list_swaps(table: Table, hand: Hand) -> Sequence[SwapColumns]:
    swaps = [SwapColumns(mine, theirs) for mine in (0, 1, 2) for theirs in (0, 1, 2)]
    return [swap for swap in swaps if check_swap(table, hand, swap) is None]


def check_swap(table: Table, _hand: Hand, action: SwapColumns) -> Verdict:
    if table.rules.swap_facing_only and action.mine != action.theirs:
        return refusal(Reason.NOT_FACING, mine=action.mine, theirs=action.theirs)
    verdict = check_unshielded(table, table.active, action.mine)
    return verdict or check_unshielded(table, 1 - table.active, action.theirs)


def swap_columns(draft: Draft, phase: SwappingColumns, action: SwapColumns) -> None:
    player, mine, theirs = draft.active, action.mine, action.theirs
    given = draft.players[player].columns[mine]
    draft.set_column(player, mine, draft.players[1 - player].columns[theirs])
    draft.set_column(1 - player, theirs, given)
    if draft.events is not None:
        draft.events.append(events.ColumnsSwapped(player=player, mine=mine, theirs=theirs))
    finish_effect(draft, phase.card)


# Face 3: destroying one card of each column


def list_cards_to_destroy(table: Table, _hand: Hand) -> Sequence[DestroyCard]:
    assert isinstance(table.phase, DestroyingCards)
    theirs = table.players[1 - table.active].columns
    targets = [placed for n in table.phase.columns for placed in reach(theirs[n], table.rules)]
    return [DestroyCard(placed.card) for placed in targets]


def check_card_to_destroy(table: Table, _hand: Hand, action: DestroyCard) -> Verdict:
    assert isinstance(table.phase, DestroyingCards)
    found = face_of_target(table, action.card, table.phase.columns)
    return found if isinstance(found, IllegalAction) else None


def destroy_card(draft: Draft, phase: DestroyingCards, action: DestroyCard) -> None:
    index = knock_out(draft, action.card)
    if draft.events is not None:
        draft.events.append(
            events.CardDestroyed(player=draft.active, column=index, card=action.card)
        )
    if rest := [column for column in phase.columns if column != index]:
        draft.phase = DestroyingCards(phase.card, rest)
    else:
        finish_effect(draft, phase.card)


# Face 6: placing the joker as a shield


def list_shieldings(table: Table, _hand: Hand) -> Sequence[Place]:
    assert isinstance(table.phase, Shielding)
    return list_placings(table, (table.phase.card,))


def check_shielding(table: Table, _hand: Hand, action: Place) -> Verdict:
    assert isinstance(table.phase, Shielding)
    if action.card is not table.phase.card:
        return refusal(Reason.NOT_THE_ROLLED_JOKER, card=action.card, expected=table.phase.card)
    return check_fit(table, action)


def shield(draft: Draft, _phase: Shielding, action: Place) -> None:
    place(draft, action, "held", shielding=True)
    draft.phase = MAIN
