"""Any value of the game, in words."""

from collections.abc import Iterable
from typing import Any, Final, SupportsIndex

from attrs import asdict, evolve

from colunas._display.english import WORDS
from colunas._display.voice import Language, Phrase, Voice, count, to_language, to_names
from colunas._engine.reducer import legal_actions
from colunas._engine.rulebook.turns import is_over_limit
from colunas._engine.views import view_events
from colunas._model import actions, events, phases
from colunas._model.actions import Action, Choice
from colunas._model.cards import Card, to_card
from colunas._model.coerce import to_instance, to_player_or_none
from colunas._model.columns import Column
from colunas._model.errors import ArgumentError, printable
from colunas._model.events import Event
from colunas._model.lanes import Lane
from colunas._model.phases import Result
from colunas._model.refusals import PHRASES, IllegalAction, Reason
from colunas._model.report import Report
from colunas._model.rules import SETTINGS, Rules
from colunas._model.view import View

_CARD_FIELDS: Final = frozenset({"card", "face", "target", "expected", "give", "take"})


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
    lang: Language = "en",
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
    :class:`View`          what to do or wait for and who is about to win, or how it ended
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
            return voice.lane(value.leader, voice.phrase(f"criterion.{value.criterion}").text)
        case Choice():
            return _button(value, voice)
        case IllegalAction():
            return explain(value, voice)
        case View():
            return _prompt(value, voice)
        case Result():
            return voice.result(value)
        case Report():
            return _verdict(value, voice)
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


def _rules(rules: Rules, voice: Voice) -> str:
    changes = []
    for name, (default, *_) in SETTINGS.items():
        value = getattr(rules, name)
        if value != default:
            key = f"switch.{name}.{value}" if isinstance(value, str) else f"switch.{name}"
            changes.append(voice.phrase(key, value=count(value)).text)
    return voice.say("rules.changed" if changes else "rules.standard", changes="; ".join(changes))


def _verdict(report: Report, voice: Voice) -> str:
    if report.error is not None:
        return voice.say("report.unreadable", error=str(report.error))
    if (bad := report.bad_move) is not None:
        facts = {"number": bad.index + 1, "why": explain(bad.refusal, voice)}
        if bad.player is None:
            return voice.say("report.bad_move", **facts)
        return voice.say("report.bad_move.by", who=voice.who(bad.player), **facts)

    moves = count(report.moves_replayed)
    if report.winner is not None:
        end = voice.phrase("report.won", who=voice.who(report.winner), moves=moves)
    elif report.result is not None:
        end = voice.phrase("report.claimed", claim=voice.ending(report.result), moves=moves)
    else:
        end = voice.phrase("report.open", moves=moves)
    if report.false_claim is not None:
        return voice.say("report.false_claim", claim=voice.ending(report.false_claim), end=end)
    return voice.say("report.valid" if report.seeded else "report.valid.unseeded", end=end)


def _prompt(view: View, voice: Voice) -> str:
    if view.result is not None:
        return voice.result(view.result)
    sentences = [_task(view, voice)]
    if view.draws_left is not None:
        key = "draws.some" if view.draws_left else "draws.none"
        sentences.append(voice.say(key, who=voice.who(view.active), count=count(view.draws_left)))
    if (winner := view.about_to_win) is not None:
        sentences.append(voice.say("threat", who=voice.who(winner)))
    return " ".join(sentences)


def _task(view: View, voice: Voice) -> str:
    phase, player = view.phase, view.to_act
    assert player is not None
    facts = _facts(phase, voice, view.active) | voice.sides(player)
    if phase.held:
        facts["card"] = voice.card(phase.held[-1])
    if player != view.viewer:
        return voice.say(f"wait.{phase.type}", **facts)
    key = f"do.{phase.type}"
    match phase:
        case phases.Main() if is_over_limit(view.hand, view.rules):
            key += ".over_limit"
            facts["count"] = count(len(view.hand) - (view.rules.hand_limit or 0))
        case phases.Responding(answers=answers):
            key += ".answered" if answers else ""
            is_forced = legal_actions(view) == (actions.Allow(),)
            facts["answer"] = voice.say("answer.forced" if is_forced else "answer")
        case phases.Reviving() if view.rules.no_revive_draw:
            key += ".no_draw"
        case phases.SwappingColumns() if view.rules.swap_facing_only:
            key += ".facing"
    return voice.say(key, **facts)


def command(action: Action, voice: Voice) -> str:
    key = f"action.{action.type}"
    if isinstance(action, actions.Place) and not action.draw:
        key += ".no_draw"
    elif isinstance(action, actions.Trade) and voice.viewer is None:
        key += ".hidden"
    return voice.say(key, **_facts(action, evolve(voice, viewer=0)))  # it is said to its player


def _button(choice: Choice, voice: Voice) -> str:
    """The player has picked the card already, so only its destination is named."""
    action = choice.action
    key = "choice.stack" if choice.optional_draw else f"choice.{action.type}"
    if key not in WORDS or (isinstance(action, actions.Trade) and voice.viewer is None):
        return command(action, voice)
    return voice.say(key, **_facts(action, voice))


def explain(refusal: IllegalAction, voice: Voice) -> str:
    key, details = f"refusal.{refusal.reason}", refusal.details
    try:
        facts = {name: _detail(name, value, voice) for name, value in details.items()}
        # Two sentences name the house rule, where the usual one would leave it unclear.
        if refusal.reason == Reason.NO_SUCH_EFFECT and to_card(details["card"]).is_joker:
            key += ".joker"
        elif refusal.reason == Reason.RESPONSE_ONLY and voice.rules.answer_effects_only:
            key += ".effects"
        return voice.say(key, **facts)
    except (KeyError, ArgumentError):
        # One that was read from JSON may lack a detail, or come from a later release.
        return str(refusal)


def _detail(key: str, value: object, voice: Voice) -> object:
    if key in _CARD_FIELDS:
        return voice.card(to_card(str(value)))
    return voice.phrase(f"{key}.{value}") if key in PHRASES else printable(str(value))


def narrate(raw: Event, voice: Voice) -> str:
    (event,) = view_events([raw], voice.viewer)
    if isinstance(event, events.Ended):
        return voice.result(Result(event.winner, event.by))
    # The view's count of draws left may be lower than when the event happened, so it is not used.
    facts = _facts(event, evolve(voice, draws_left=None), getattr(event, "player", 0))
    key = f"event.{event.type}"
    match event:
        case events.Drew(cards=None) | events.HandShown(cards=None):
            key += ".hidden"
        case events.Traded(give=None) | events.Traded(take=None):
            key += ".hidden"
        case events.Placed(source="discard"):
            key += ".revived"
        case events.Discarded(source="held"):
            key += ".held"
    return voice.say(key, **facts)


def _facts(value: Action | Event | phases.Phase, voice: Voice, player: int = 0) -> dict[str, Any]:
    """What a template may name: the value's fields in words, and what belongs to `player`.

    A field means the same wherever its name appears, so a new event needs only its templates.
    """
    fields = asdict(value, recurse=False, filter=lambda _, field: field is not None)
    facts = fields | voice.sides(player)
    facts["turn_of"], facts["hand_of"] = voice.owned("turn", player), voice.owned("hand", player)
    for name, field in fields.items():
        match name:
            case _ if name in _CARD_FIELDS:
                facts[name] = voice.card(field, fields.get("face") if name == "card" else None)
            case "cards":
                facts[name] = voice.join([voice.card(card) for card in field])
                facts["names"] = voice.join([voice.card_name(card) for card in field])
            case "column" | "mine" | "theirs":
                facts[name] = voice.nth(field)
                facts[f"own_{name}"] = voice.column(player, field)
                facts[f"other_{name}"] = voice.column(1 - player, field)
            case "columns":
                facts[name] = voice.join([voice.nth(column) for column in field], "either")
            case "lanes":
                facts[name] = voice.join([lane + 1 for lane in field])
            case "count":
                facts[name] = count(field)
            case "effect":
                facts[name] = voice.outcome(f"effect.{field}")
            case "die":
                facts["outcome"] = voice.outcome(f"die.{field}", **voice.sides(player))
            case "play":
                facts[name] = voice.phrase(f"action.{field.type}", **_facts(field, voice, player))
                facts["card"] = voice.card(field.card)
    return facts


def _flag_help(name: str, default: object, *others: object) -> str:
    if isinstance(default, str):
        meanings = [f"{word}: {WORDS[f'switch.{name}.{word}']}" for word in others]
        return f"{'; '.join(meanings)} (default: {default})"
    words = WORDS[f"switch.{name}"].format(value=Phrase("N"))
    numbers = [each for each in (default, *others) if isinstance(each, int)]
    return words if isinstance(default, bool) else f"{words} ({min(numbers)} to {max(numbers)})"


#: The help of each switch's flag on the command line.
SWITCHES: Final = {name: _flag_help(name, *settings) for name, settings in SETTINGS.items()}
