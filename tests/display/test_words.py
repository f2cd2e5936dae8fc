import re

import pytest

import colunas
from colunas import Card, Lane, Place, PlayEffect, Result, Trade, describe, events, phases
from tests.support import position

NAMES = ["Ana", "João"]
JOKER = Place("JK1", 0, "QH")
DESTROYED = events.CardDestroyed(player=0, column=1, card="QS")
SWAPPED = events.ColumnsSwapped(player=0, mine=0, theirs=2)
SHIELD = events.ShieldEnded(player=1, column=0)


def drew(*cards):
    return events.Drew(player=0, count=len(cards), cards=cards)


# fmt: off
EXAMPLES = [
    (Card("AS"), None, "Ace of spades", "Ás de espadas"),
    (Card("10D"), None, "10 of diamonds", "10 de ouros"),
    (Card("JC"), None, "Jack of clubs", "Valete de paus"),
    ("7h", None, "7 of hearts", "7 de copas"),
    (Card("JK2"), None, "Joker 2", "Coringa 2"),
    (JOKER, 0, "Place joker 1 as the queen of hearts in your first column",
     "Colocar o coringa 1 como Dama de copas na primeira coluna"),
    (Place("7H", 2, draw=False), 0, "Stack the 7 of hearts on your third column without drawing",
     "Empilhar o 7 de copas na terceira coluna sem comprar"),
    (Trade("QS", "KH"), 0, "Give the queen of spades and take the king of hearts",
     "Trocar a Dama de espadas pelo Rei de copas"),
    (Trade("KH", "QS"), 0, "Give the king of hearts and take the queen of spades",
     "Trocar o Rei de copas pela Dama de espadas"),
    (Trade("KH", "QS"), None, "Trade a card", "Trocar uma carta"),
    (drew("7H"), 1, "Your opponent drew 1 card.", "O oponente comprou 1 carta."),
    (drew("7H", "QS"), None, "Player 0 drew 2 cards.", "O jogador 0 comprou 2 cartas."),
    (drew("7H", "QS", "JK1"), 0, "You drew the 7 of hearts, the queen of spades and joker 1.",
     "Você comprou o 7 de copas, a Dama de espadas e o coringa 1."),
    (DESTROYED, 0, "You destroyed the queen of spades in your opponent's second column.",
     "Você destruiu a Dama de espadas na segunda coluna do oponente."),
    (DESTROYED, 1, "Your opponent destroyed the queen of spades in your second column.",
     "O oponente destruiu a Dama de espadas na sua segunda coluna."),
    (SWAPPED, None, "Player 0 swapped their first column with player 1's third column.",
     "O jogador 0 entregou a primeira coluna e ficou com a terceira coluna do jogador 1."),
    (SWAPPED, 1, "Your opponent swapped their first column with your third column.",
     "O oponente entregou a primeira coluna e ficou com a sua terceira coluna."),
    (events.TurnEnded(player=0, turn=1), 0, "Your turn ended.", "Seu turno terminou."),
    (events.TurnEnded(player=0, turn=1), 1, "Your opponent's turn ended.",
     "O turno do oponente terminou."),
    (events.Allowed(player=0), 0, "You allowed it.", "Você deixou passar."),
    (Lane(0, "kind"), 0, "You lead: stronger kind of column.",
     "Você está ganhando: tipo de coluna mais forte."),
    (events.Announced(player=1, play=JOKER), 1,
     "You want to place joker 1 as the queen of hearts in your first column.",
     "Você quer colocar o coringa 1 como Dama de copas na primeira coluna."),
    (events.Won(player=1, lanes=[0, 2]), 1, "You won, leading lanes 1 and 3.",
     "Você venceu com as colunas mais fortes nas retas 1 e 3."),
    (Lane(0, "size"), 0, "You lead: more cards.", "Você está ganhando: mais cartas."),
    (Lane(0, "rank"), 1, "Your opponent leads: higher card.",
     "O oponente está ganhando: maior número."),
    (Lane(None, "tie"), 1, "Nobody leads.", "Reta empatada."),
    (colunas.Column([colunas.PlacedCard("JK1", "7H")], 5), None,
     "Single card, shielded until turn 5 ends", "Carta única, invencível até o fim do turno 5"),
    (Result(1, "resignation"), None, "Player 1 won by resignation.",
     "O jogador 1 venceu por desistência."),
    (Result(None, "agreement"), 0, "The game ended by agreement, with no winner.",
     "A partida terminou por acordo, sem vencedor."),
]
# fmt: on


@pytest.mark.parametrize(("value", "viewer", "english", "portuguese"), EXAMPLES)
def test_words(value, viewer, english, portuguese):
    assert describe(value, viewer=viewer) == english
    assert describe(value, viewer=viewer, lang="pt") == portuguese


@pytest.mark.parametrize(
    ("die", "viewer", "english", "portuguese"),
    [
        (1, 0, "the turn is lost", "Falha Total: você passa a vez"),
        (1, 1, "the turn is lost", "Falha Total: Ana passa a vez"),
        (2, 0, "two columns change sides", "Troca Tática: duas colunas mudam de lado"),
        (3, 0, "João loses a card from each column", "Disparo Direcionado: João perde uma"),
        (3, 1, "you lose a card from each column", "Disparo Direcionado: você perde uma"),
        (4, 0, "João must discard", "Vantagem Numérica: João precisa descartar"),
        (4, 1, "you must discard", "Vantagem Numérica: você precisa descartar"),
        (4, None, "João must discard", "Vantagem Numérica: João precisa descartar"),
        (5, 0, "five more cards", "Lucky number 5: mais cinco cartas"),
        (6, 0, "the joker shields a column", "Sorte Grande: o coringa torna uma coluna invencível"),
    ],
)
def test_a_roll_has_the_authors_name_and_says_whom_it_hits(die, viewer, english, portuguese):
    rolled = events.Rolled(player=0, die=die)
    assert describe(rolled, viewer=viewer, names=NAMES).endswith(f"a {die}: {english}.")
    assert f"{die} no dado. {portuguese}" in describe(rolled, viewer=viewer, names=NAMES, lang="pt")


def test_the_low_cards_have_the_authors_name():
    assert "Cartas Baixas" in describe(PlayEffect("3S", "revive"), lang="pt")


def test_a_choice_names_only_its_destination():
    state = position(hands=("AH", ""), columns=(["2H", "3S", ""], ["AS"]))
    assert [describe(choice, lang="pt") for choice in colunas.choices(state, "AH")] == [
        "Empilhar na primeira coluna",
        "Colocar na terceira coluna",
        "Cancelar o Ás de espadas",
        "Comprar duas cartas",
    ]


def test_a_refusal_names_its_cards_in_words():
    state = position(
        hands=("QS", ""), columns=([], ["QH 2H"]), rules=colunas.Rules(top_card_only=True)
    )
    missing = colunas.why_illegal(state, Place("7H", 0))
    assert describe(missing) == "The 7 of hearts is not in your hand."
    covered = colunas.why_illegal(state, colunas.Cancel("QS", "QH"))
    assert describe(covered, lang="pt").endswith("há outra em cima da Dama de copas.")


@pytest.mark.parametrize("details", [{}, {"card": "nonsense"}, {"card": "7H", "column": [9]}])
def test_a_refusal_with_strange_details_falls_back_on_its_message(details):
    assert describe(colunas.IllegalAction("not_in_hand", details, "No.\n"), lang="pt") == "No.\\n"


def test_a_view_tells_each_viewer_what_to_do():
    state = position(hands=("2C 3C", ""), phase=phases.Discarding("JS", 0, 2))
    assert [describe(colunas.view(state, viewer)) for viewer in (0, 1, None)] == [
        "Discard 2 cards.",
        "Your opponent must discard 2 cards.",
        "Player 0 must discard 2 cards.",
    ]
    state = colunas.apply(state, colunas.Discard("2C"))
    assert describe(colunas.view(state, 0), lang="pt") == "Descarte 1 carta."


def test_a_view_says_what_waits_for_an_answer():
    state = position(hands=("AS 2C", "AH"), rules=colunas.Rules(cancel_timing="both"))
    state = colunas.apply(state, PlayEffect("AS", "draw_two"))
    assert describe(colunas.view(state, 1), names=NAMES).startswith(
        "Ana wants to play the ace of spades to draw two cards."
    )
    state = colunas.apply(state, colunas.Cancel("AH", "AS"))
    assert describe(colunas.view(state, 0), names=NAMES).startswith(
        "João answered with the ace of hearts."
    )


def test_cancelling_is_offered_only_to_a_viewer_who_can():
    def prompts(hands, *actions):
        state = position(hands=hands, rules=colunas.Rules(cancel_timing="both"))
        for action in Place("AS", 0), *actions:
            state = colunas.apply(state, action)
        return [describe(colunas.view(state, seat)) for seat in (state.to_act, 1 - state.to_act)]

    answer = colunas.Cancel("AH", "AS")
    for can, cannot in [
        (prompts(("AS", "AH")), prompts(("AS", "2H"))),
        (prompts(("AS AC", "AH"), answer), prompts(("AS 2C", "AH"), answer)),
    ]:
        assert can[0].endswith("Cancel that card, or allow it.")
        assert cannot[0].endswith("You cannot cancel that card, so allow it.")
        assert can[1] == cannot[1]


def test_a_name_is_neither_capitalised_nor_contracted():
    names = ["bia", "a {fera}"]
    assert describe(drew("7H"), names=names) == "bia drew 1 card."
    assert describe(SHIELD, names=names) == "a {fera}'s first column lost its shield."
    assert describe(SHIELD, names=names, lang="pt").startswith("A primeira coluna de a {fera} ")


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("\x1b[2J\n", r"\x1b[2J"),
        ("x" * 999, "x" * 21 + "..."),
        ("Ana\u00a0Maria", "Ana Maria"),
        ("Joa\u0303o", "João"),
        ("👩\u200d🚀", "👩\u200d🚀"),
        ("\u202eAna", r"\u202eAna"),
        (" ", "Player 0"),
        (None, "Player 0"),
    ],
)
def test_a_name_stays_short_text(name, shown):
    assert describe(drew("7H"), names=[name, None]) == f"{shown} drew 1 card."


@pytest.mark.parametrize("lang", ["pt", "pt-BR", "pt_BR", "PT-br", "pt_BR.UTF-8"])
def test_portuguese_has_several_tags(lang):
    assert describe(Card("KH"), lang=lang) == "Rei de copas"


@pytest.mark.parametrize(
    ("value", "options", "cause"),
    [
        (Card("KH"), {"lang": "fr"}, 'unknown language "fr"; expected "en"'),
        (Card("KH"), {"lang": None}, "unknown language None"),
        (Card("KH"), {"viewer": 2}, "a player"),
        (Card("KH"), {"names": "ab"}, "a list of names"),
        (Card("KH"), {"names": ["Ana"]}, "2 names"),
        (Card("KH"), {"names": [1, 2]}, "a name"),
        ("KX", {}, "KX"),
        (7, {}, "expected a Card"),
        (position(), {}, "GameState"),
        (colunas.view(position(), 0), {"viewer": 1}, "viewer is 0, not 1"),
    ],
)
def test_a_bad_argument_is_named(value, options, cause):
    with pytest.raises(colunas.ArgumentError, match=re.escape(cause)):
        describe(value, **options)
