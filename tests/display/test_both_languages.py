"""Both languages cover every code, and neither says what a viewer may not know."""

import random
from typing import get_args

import attrs
import pytest

import colunas
from colunas import Card, Chance, Reason, describe
from tests.support import position, run_python
from tests.views.corpus import VIEWERS, all_transitions, cards_in, every_phase, some_actions


def in_both(value, viewer=None):
    english, portuguese = (describe(value, viewer=viewer, lang=lang) for lang in ("en", "pt"))
    assert english != portuguese
    for words in english, portuguese:
        assert words == (words[0].upper() + words[1:]).strip()
        assert words.isprintable()
        assert not any(fault in words for fault in ("{", "_", "None", "  ", " de o ", " em a "))
    return english, portuguese


def assert_all_differ(values, viewer=None):
    said = [in_both(value, viewer) for value in values]
    assert len({english for english, _ in said}) == len({pt for _, pt in said}) == len(said)


def kinds_of_event():
    """One event for each type, source, die and size."""
    found = {}
    for event in (event for each in all_transitions() for event in each.events):
        traits = [getattr(event, name, None) for name in ("source", "die", "count", "effect")]
        found[type(event), type(getattr(event, "play", None)), *traits] = event
    found["ended"] = colunas.events.Ended(winner=0, by="timeout")
    assert {type(event) for event in found.values()} == set(get_args(colunas.events.Event))
    return list(found.values())


def test_every_card():
    assert_all_differ(Card)


def test_every_action():
    actions = set(some_actions(random.Random(1).choice, 30))
    assert {type(action) for action in actions} == set(get_args(colunas.Action))
    assert_all_differ({each for each in actions if getattr(each, "face", None) is None}, viewer=0)


def test_every_refusal():
    facts = {"card": "QH", "face": "7S", "target": "2C", "expected": "JK1"}
    facts |= {"column": 1, "effect": "trade", "phase": "main", "named": 2, "drawn": 1}
    facts |= {"limit": 4}
    refusals = [colunas.IllegalAction(reason, facts, "Unused.") for reason in Reason]
    assert_all_differ(refusals)
    assert not any("QH" in describe(each) for each in refusals)


def test_a_refusal_in_each_phase():
    refusals = [
        colunas.why_illegal(state, colunas.EndTurn()) or colunas.why_illegal(state, colunas.Allow())
        for state in every_phase()
    ]
    assert_all_differ(refusals)


def test_a_refusal_of_chance():
    with pytest.raises(colunas.IllegalAction) as caught:
        colunas.step(position(hands=("QH", "")), colunas.EndTurn(), chance=Chance(draws=["QH"]))
    assert "a compra da Dama de copas" in in_both(caught.value)[1]


@pytest.mark.parametrize("viewer", VIEWERS)
def test_every_event_names_exactly_the_cards_that_the_viewer_may_know(viewer):
    for event in kinds_of_event():
        (seen,) = colunas.view_events([event], viewer)
        faces = {getattr(getattr(event, "play", event), "face", None)}
        for lang, words in zip(("en", "pt"), in_both(event, viewer), strict=True):
            named = {card for card in Card if describe(card, lang=lang).lower() in words.lower()}
            assert named - faces <= cards_in(seen), words
            if not isinstance(event, colunas.events.Voided):
                assert named >= cards_in(seen), words


@pytest.mark.parametrize("viewer", VIEWERS)
def test_every_phase(viewer):
    assert_all_differ(colunas.view(state, viewer) for state in every_phase())


def test_the_choices_of_one_card_are_told_apart():
    for state in every_phase():
        for card in {choice.card for choice in colunas.choices(state)}:
            mine = [choice for choice in colunas.choices(state) if choice.card is card]
            assert_all_differ(mine, viewer=state.to_act)


def test_a_spectator_is_not_told_the_cards_of_a_trade_choice():
    state = position(hands=("2C", "9D"), shown=("", "9D"), phase=colunas.phases.Trading("QS"))
    assert in_both(colunas.choices(state)[0]) == ("Trade a card", "Trocar uma carta")


def words_of(cls, name):
    return get_args(getattr(attrs.fields(cls), name).type)


def test_every_criterion_and_ending():
    assert_all_differ(colunas.Lane(0, word) for word in words_of(colunas.Lane, "criterion"))
    for winner in 0, None:
        endings = set(words_of(colunas.Result, "by")) - ({"columns"} if winner is None else set())
        assert len(endings) >= 5
        assert_all_differ(colunas.Result(winner, by) for by in endings)


def test_the_rarer_prompts():
    rules = colunas.Rules(crazy_odds=True, cancel_timing="both", max_draws=9)
    state = position(hands=("JS JC", "JH"), rules=rules)
    began = colunas.events.EffectBegan(player=0, card="JS", effect="draw_three", source="hand")
    assert "comprar até 3 cartas" in in_both(began, colunas.view(state, 0))[1]
    for action in colunas.PlayEffect("JS", "draw_three"), colunas.Cancel("JH", "JS"):
        state = colunas.apply(state, action)
    assert "com o Valete de copas. Cancele" in in_both(colunas.view(state, 0))[1]
    phase = colunas.phases.DestroyingCards("JK1", [0, 2])
    state = position(columns=([], ["2C", "", "3C"]), phase=phase, rules=rules)
    assert "na primeira ou terceira coluna" in in_both(colunas.view(state, 0))[1]


def test_a_replay_speaks_portuguese_however_the_log_ends():
    def log(*moves, **options):
        moves = [colunas.Move(move) for move in moves]
        return colunas.dumps(colunas.GameLog(seed="5", first_player=0, moves=moves, **options))

    missing = colunas.Place("7H", 0)
    logs = [log(), log(result=colunas.Result(0, "columns")), log(missing)]
    logs.append(log(colunas.EndTurn(), colunas.Place("KS", 0)))
    arguments = "-m", "colunas", "replay", "-", "--lang", "pt", "--as", "0"
    done = run_python(*arguments, input="\n".join(logs).encode(), env={"PYTHONUTF8": "1"})
    for words in "não terminou", "não confirmam", "Colocar o 7 de copas", "carta secreta":
        assert words in done.stdout.decode()
