"""Words and boards stay true under the house rules."""

from xml.etree import ElementTree

import pytest

import colunas
from colunas import Chance, PlayEffect, Rules, describe, events, phases
from tests.display.test_both_languages import assert_all_differ, in_both
from tests.support import TRIED, position, run_python
from tests.views.corpus import VIEWERS, every_phase_and_rule_set


def limited(draws_left, most=6, **options):
    rules = Rules(crazy_odds=True, max_draws=most)
    return position(hands=("AS JS JK1", "2C"), rules=rules, draws_left=draws_left, **options)


def test_every_setting_of_every_switch_has_its_own_words_in_both_languages():
    assert_all_differ({Rules(**{name: value}) for name in TRIED for value in TRIED[name]})


def test_rules_name_only_what_was_changed():
    assert describe(Rules()) == "Standard rules, with no expansion and no house rules."
    assert in_both(Rules(ace_high=True, max_draws=0)) == (
        "Standard rules, except that an ace counts 14; "
        "stacking and effects draw at most 0 cards a turn.",
        "Regras normais, só que o Ás vale 14; o limite por turno é de 0 compras extras.",
    )


def test_the_help_of_a_flag_is_the_same_wording():
    shown = " ".join(run_python("-m", "colunas", "simulate", "--help").stdout.decode().split())
    assert "--ace-high an ace counts 14" in shown
    assert "stacking and effects draw at most N cards a turn (0 to 99)" in shown
    assert "as it is played (default: own_turn)" in shown


def test_every_prompt_has_words_under_every_rule_set():
    for state in every_phase_and_rule_set():
        english, _ = in_both(colunas.view(state, state.to_act))
        assert ("this turn." in english) == (state.draws_left is not None and not state.is_over)


@pytest.mark.parametrize(
    ("left", "viewer", "english", "portuguese"),
    [
        (2, 0, "You can draw 2 more cards", "Você ainda pode comprar 2 cartas"),
        (1, 1, "Your opponent can draw 1 more card", "O oponente ainda pode comprar 1 carta"),
        (0, 0, "You have no draws left", "Você não pode mais comprar"),
        (0, None, "Player 0 has no draws left", "O jogador 0 não pode mais comprar"),
    ],
)
def test_a_prompt_counts_the_draws_left(left, viewer, english, portuguese):
    said = in_both(colunas.view(limited(left), viewer))
    assert said[0].endswith(f". {english} this turn.")
    assert said[1].endswith(f". {portuguese} neste turno.")


@pytest.mark.parametrize("left", range(5))
@pytest.mark.parametrize("effect", ["draw_two", "draw_three"])
def test_an_effect_offers_as_many_cards_as_it_then_draws(left, effect):
    state, play = limited(left), PlayEffect("JK1", effect)
    drawn = len(state.deck) - len(colunas.apply(state, play).deck)
    (choice,) = [each for each in colunas.choices(state) if each.action == play]
    for value in play, choice:
        for words, verb in zip(
            in_both(value, colunas.view(state, 0)), ("draw", "comprar"), strict=True
        ):
            number = words.lower().split(f"{verb} ")[1].split()[0]
            assert {"two": "2", "duas": "2", "three": "3", "três": "3"}.get(number, number) == str(
                drawn
            )


def test_a_waiting_effect_offers_only_the_draws_left():
    rules = Rules(cancel_timing="both", max_draws=1)
    state = position(hands=("AS", "2C"), rules=rules)
    state = colunas.apply(state, PlayEffect("AS", "draw_two"))
    assert "to draw 1 card instead of 2." in describe(colunas.view(state, 1))


@pytest.mark.parametrize(
    ("most", "ace", "five"),
    [
        (None, "draw two cards", "five more cards"),
        (9, "draw up to 2 cards", "up to 5 more cards"),
        (1, "draw up to 1 card", "up to 1 more card"),
        (0, "draw 0 cards instead of 2", "0 cards instead of 5"),
    ],
)
def test_an_event_reads_the_same_with_the_view_before_it_or_after(most, ace, five):
    state = limited(most, most)
    for play, chance, kind, ending in [
        (PlayEffect("AS", "draw_two"), None, events.EffectBegan, ace),
        (PlayEffect("JK1", "roll"), Chance(die=5), events.Rolled, five),
    ]:
        after = colunas.step(state, play, chance=chance)
        (event,) = [each for each in after.events if isinstance(each, kind)]
        for moment in state, after.state:
            assert in_both(event, colunas.view(moment, 1))[0].endswith(f" {ending}.")


@pytest.mark.parametrize(
    ("switch", "phase", "english", "portuguese"),
    [
        ("no_revive_draw", phases.Reviving("2S"), "earns no draw", "sem direito a compra"),
        ("swap_facing_only", phases.SwappingColumns("JK1"), "that faces it", "na mesma reta"),
    ],
)
@pytest.mark.parametrize("on", [False, True])
def test_a_prompt_names_the_house_rule_that_narrows_it(switch, phase, english, portuguese, on):
    rules = Rules(crazy_odds=True, **{switch: on})
    said = in_both(colunas.view(position(discard="5C", phase=phase, rules=rules), 0))
    assert (english in said[0], portuguese in said[1]) == (on, on)


def test_a_refusal_names_the_house_rule_behind_it():
    rules = Rules(
        crazy_odds=True, joker_rolls_only=True, cancel_timing="response", answer_effects_only=True
    )
    seen = colunas.view(position(hands=("JK1", ""), columns=([], ["5C"]), rules=rules), 0)
    effect = colunas.why_illegal(seen, PlayEffect("JK1", "draw_two"))
    assert in_both(effect)[0] == "Under these rules a joker's only effect is to roll the die."
    cancel = colunas.why_illegal(seen, colunas.Cancel("JK1", "5C"))
    assert in_both(cancel, seen)[0].endswith("as it is played for its effect.")


@pytest.mark.parametrize("viewer", VIEWERS)
@pytest.mark.parametrize(
    ("left", "lang", "words"),
    [(0, "en", "0 draws left"), (1, "en", "1 draw left"), (4, "pt", "restam 4 compras")],
)
def test_boards_show_the_draws_left_beside_the_active_player(viewer, left, lang, words):
    seen = colunas.view(limited(left, active=1), viewer)
    board = colunas.board(seen, lang=lang, names=["Ana", "Bia"])
    assert [line[:3] for line in board.text().splitlines() if words in line] == ["Bia"]
    assert words in ElementTree.fromstring(board.svg()).itertext()


def test_boards_show_no_draws_without_a_limit_or_after_the_end():
    won = colunas.apply(limited(2, columns=([], ["5C", "6C"])), colunas.EndTurn())
    for board in colunas.board(limited(None, None)), colunas.board(won):
        assert "draw" not in board.text() + board.svg()
