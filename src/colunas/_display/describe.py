"""Any value of the game, in words."""

from collections.abc import Iterable
from typing import SupportsIndex

from colunas._display.endings import verdict
from colunas._display.grammar import count
from colunas._display.labels import button, command, explain
from colunas._display.narration import ending, narrate
from colunas._display.prompts import prompt
from colunas._display.voice import Voice, to_language, to_names
from colunas._model.actions import Action, Choice
from colunas._model.cards import Card, to_card
from colunas._model.coerce import to_instance, to_player_or_none
from colunas._model.columns import Column
from colunas._model.errors import ArgumentError
from colunas._model.events import Event
from colunas._model.lanes import Lane
from colunas._model.phases import Result
from colunas._model.refusals import IllegalAction
from colunas._model.report import Report
from colunas._model.rules import SETTINGS, Rules
from colunas._model.view import View


def describe(
    value: Card
    | str
    | Column
    | Lane
    | Action
    | Choice
    | Event
    | IllegalAction
    | View
    | Result
    | Rules
    | Report,
    /,
    *,
    viewer: SupportsIndex | View | None = None,
    lang: str = "en",
    names: Iterable[str | None] | None = None,
) -> str:
    """Describe a value in one line of English or Brazilian Portuguese, addressed to a viewer.

    ====================== ==================================================================
    value                  words
    ====================== ==================================================================
    :class:`Card`, or code its name
    :class:`Column`        its kind, and its shield
    :class:`Lane`          who leads, and why
    an action              an instruction to the player who would make it
    :class:`Choice`        a button's label, for a player who has picked ``choice.card``
    an event               what happened
    :class:`IllegalAction` why it was refused, for the player who tried
    :class:`View`          what its viewer must do or wait for, and who is about to win
    :class:`Result`        how the game ended
    :class:`Rules`         the expansion and the house rules that are in force
    :class:`Report`        whether the log is valid, and what it proves or only claims
    ====================== ==================================================================

    An event is first filtered as by :func:`view_events`, and the cards of a trade are not named
    to a spectator. Any other action, choice or refusal names its cards, which may still be in a
    hand: show those words to that player alone. A report quotes the refusal of an illegal move,
    so show it only to those who may read the log. The reason why a log is unreadable is always
    given in English.

    Columns, lanes and moves count from 1. The wording may change between releases.

    :param value: what to describe.
    :param viewer: the player who is called "you". None is a spectator. Pass that player's
        current :class:`View` instead of a number, and the words also follow the house rules: an
        ace then offers only the cards that ``max_draws`` still allows. A view that is being
        described needs no viewer.
    :param lang: ``"en"`` or ``"pt"``. A region, as in ``"pt-BR"`` or ``"pt_BR"``, is ignored.
    :param names: the names of players 0 and 1; None for one that has none. Control
        characters are escaped, and a long name is cut to 24 characters. The result is plain
        text: escape it before you put it in HTML.
    :raises ArgumentError: for an unknown language, a viewer that is not the view's, or any
        other bad value.

    >>> drew = colunas.step(colunas.position(deck="QH"), colunas.EndTurn()).events[-1]
    >>> colunas.describe(drew, viewer=1, lang="pt-BR")
    'Você comprou a Dama de copas.'
    >>> colunas.describe(drew, viewer=0, names=["Ana", "João"])
    'João drew 1 card.'
    >>> colunas.describe("7H")
    '7 of hearts'
    >>> rules = colunas.Rules(ace_high=True, max_draws=1)
    >>> colunas.describe(rules)
    'Standard rules, except that an ace counts 14; stacking and effects draw at most 1 card a turn.'
    >>> seen = colunas.view(colunas.position(hands=("AS", ""), rules=rules), 0)
    >>> colunas.describe(colunas.PlayEffect("AS", "draw_two"), viewer=seen)
    'Play the ace of spades to draw 1 card instead of 2'
    """
    seat = viewer.viewer if isinstance(viewer, View) else to_player_or_none(viewer)
    if isinstance(value, View) and seat not in {None, value.viewer}:
        raise ArgumentError(f"this view's viewer is {value.viewer}, not {seat}")
    language, players = to_language(lang), to_names(names)
    seen = value if isinstance(value, View) else viewer
    if isinstance(seen, View):
        voice = Voice(language, seen.viewer, players, seen.rules, seen.draws_left)
    else:
        voice = Voice(language, seat, players)
    match value:
        case Card() | str():
            return voice.card_name(to_card(value)).capitalised()
        case Column():
            return _column(value, voice)
        case Lane():
            return _lane(value, voice)
        case Choice():
            return button(value, voice)
        case IllegalAction():
            return explain(value, voice)
        case View():
            return prompt(value, voice)
        case Result():
            return f"{ending(value, voice).capitalised()}."
        case Report():
            return verdict(value, voice)
        case Rules():
            return _rules(value, voice)
    if isinstance(value, Action):
        return command(value, voice)
    what = "a Card, an action, an event, a View or another value that help(describe) lists"
    return narrate(to_instance(value, Event, what), voice)


def _column(column: Column, voice: Voice) -> str:
    kind = voice.say(f"kind.{column.kind}")
    if column.shield_until is None:
        return kind
    return voice.say("shielded", kind=kind, turn=column.shield_until)


def _lane(lane: Lane, voice: Voice) -> str:
    if lane.leader is None:
        return voice.say("lane.tied")
    criterion = voice.phrase(f"criterion.{lane.criterion}")
    return voice.say("lane.led", who=voice.who(lane.leader), criterion=criterion)


def _rules(rules: Rules, voice: Voice) -> str:
    changes = []
    for name, (default, *_) in SETTINGS.items():
        value = getattr(rules, name)
        if value != default:
            key = f"switch.{name}.{value}" if isinstance(value, str) else f"switch.{name}"
            changes.append(voice.phrase(key, value=count(value)).text)
    return voice.say("rules.changed" if changes else "rules.standard", changes="; ".join(changes))
