"""Grouping the legal actions into a few choices for each card."""

from colunas._engine import prebuilt
from colunas._engine.reducer import legal_actions, not_a_game, why_illegal
from colunas._engine.rulebook.responses import to_answer
from colunas._model.actions import Action, Cancel, Choice, DestroyCard, Discard, Place, Trade
from colunas._model.cards import FACES, Card, to_card, to_card_or_none
from colunas._model.coerce import COLUMN
from colunas._model.phases import DestroyingCards, Discarding, Phase, Responding, Trading
from colunas._model.refusals import IllegalAction, Reason, refusal
from colunas._model.state import GameState
from colunas._model.view import View


def choices(game: GameState | View, /, card: Card | str | None = None) -> tuple[Choice, ...]:
    """List what a card can do now: one choice for each column, target or effect.

    All the ways to place a card on one column make a single choice, which lists a joker's faces and
    says whether the draw can be declined. Together the choices cover exactly :func:`legal_actions`,
    in its order.

    :param game: a state or a view.
    :param card: the card to ask about. Without one, all choices are listed, those that need
        no card too.
    :raises ArgumentError: for something that is not a state, view or card.

    >>> state = colunas.position(hands=("JK1", ""), columns=(["7S 7H"], []))
    >>> first = colunas.choices(state, "JK1")[0]
    >>> first.action.column, [str(face) for face in first.faces], first.optional_draw
    (0, ['7S', '7H', '7D', '7C'], True)
    >>> first.pick(face="7D", draw=False)
    Place(card=Card('JK1'), column=0, face=Card('7D'), draw=False)
    """
    wanted = to_card_or_none(card)
    placings: dict[tuple[Card, int], list[Place]] = {}
    others = []
    for action in legal_actions(game):
        if type(action) is Place:
            placings.setdefault((action.card, action.column), []).append(action)
        else:
            others.append(prebuilt.choice(action, _card_of(action)))
    found = [*map(_gathered, placings.values()), *others]  # placings are always listed first
    return tuple(found if wanted is None else [each for each in found if each.card is wanted])


def _gathered(placings: list[Place]) -> Choice:
    """One choice for all the ways to place one card on one column."""
    last = placings[-1]
    faces = [each.face for each in placings if each.face is not None and each.draw]
    return prebuilt.placing_choice(last.card, last.column, tuple(faces), not last.draw)


def why_unplayable(
    game: GameState | View, /, card: Card | str, *, column: int | None = None
) -> IllegalAction | None:
    """Return why a card has no :func:`choices` now, or None if it has some.

    Show it to a player who picks that card. If no column takes the card, the reason is
    ``fits_no_column``. Otherwise it is the refusal of the most obvious use of the card in this
    phase, such as placing it or discarding it.

    :param column: ask only why the card cannot be placed in this column. A joker needs no face
        here: it is refused only if none of its faces fits.
    :raises ArgumentError: for something that is not a state, view, card or column.

    >>> state = colunas.position(hands=("7S", "9D"))
    >>> print(colunas.why_unplayable(state, "9D"))
    9D is not in your hand.
    >>> spades = [card for card in colunas.Card if card.suit == "S"]
    >>> state = colunas.position(hands=("JK1", ""), columns=([spades], []))
    >>> print(colunas.why_unplayable(state, "JK1", column=0).reason)
    repeated_rank
    """
    card = to_card(card)
    if column is not None:
        faces = _faces(game, card, column)
        refusals = (why_illegal(game, Place(card, column, face)) for face in faces)
        first = next(refusals)
        return first if first and all(refusals) else None
    if choices(game, card):
        return None
    refused = why_illegal(game, _plainest_use(game.phase, card))
    if refused and refused.reason in {Reason.MIXED_PILE, Reason.REPEATED_RANK}:
        return refusal(Reason.FITS_NO_COLUMN, card=card)
    return refused


def _faces(game: GameState | View, card: Card, column: int) -> list[Card | None]:
    """The faces to try, starting with the top card's, whose refusal says the most."""
    if not card.is_joker:
        return [None]
    if type(game) not in (GameState, View):
        raise not_a_game(game)
    top = game.players[game.active].columns[COLUMN.check(column)].cards[-1:]
    return [*[each.face for each in top], *FACES]


def _plainest_use(phase: Phase, card: Card) -> Action:
    match phase:
        case Responding():
            return Cancel(card, to_answer(phase)[0])
        case Discarding():
            return Discard(card)
        case Trading():
            return Trade(card, card)
        case DestroyingCards():
            return DestroyCard(card)
    return Place(card, 0)


def _card_of(action: Action) -> Card | None:
    return action.give if type(action) is Trade else getattr(action, "card", None)
