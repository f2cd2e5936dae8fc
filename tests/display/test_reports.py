import attrs
import pytest

import colunas
from colunas import EndTurn, Move, Result, describe
from tests.display.test_both_languages import in_both
from tests.support import position

OPEN = colunas.record(colunas.new_game("words", first_player=0), [EndTurn()])
WON = colunas.record(position(columns=([], ["2C", "3D"])), [EndTurn()])
UNSEEDED = " Not all of its chance came from a seed.", " Nem todo sorteio veio de uma semente."


def report(log, **changes):
    return colunas.validate(attrs.evolve(log, **changes))


# fmt: off
EXAMPLES = [
    (report(OPEN),
     "The log is valid: there is no result after 1 move.",
     "O registro é válido: não há resultado depois de 1 jogada."),
    (report(WON),
     "The log is valid: player 1 won after 1 move." + UNSEEDED[0],
     "O registro é válido: o jogador 1 venceu depois de 1 jogada." + UNSEEDED[1]),
    (report(OPEN, result=Result(0, "resignation")),
     "The log is valid: after 1 move it claims that player 0 won by resignation. "
     "Such a claim cannot be proved.",
     "O registro é válido: depois de 1 jogada, consta que o jogador 0 venceu por desistência. "
     "Não há como comprovar isso."),
    (report(OPEN, moves=[], result=Result(None, "agreement")),
     "The log is valid: after 0 moves it claims that the game ended by agreement, with no winner. "
     "Such a claim cannot be proved.",
     "O registro é válido: depois de 0 jogadas, consta que a partida terminou por acordo, "
     "sem vencedor. Não há como comprovar isso."),
    (report(OPEN, result=Result(0, "columns")),
     "The log is invalid: it claims that player 0 won by leading at least two lanes, "
     "but there is no result after 1 move.",
     "O registro é inválido: consta que o jogador 0 venceu por ganhar a maioria das retas, "
     "mas não há resultado depois de 1 jogada."),
    (report(WON, result=Result(0, "timeout")),
     "The log is invalid: it claims that player 0 won on time, but player 1 won after 1 move.",
     "O registro é inválido: consta que o jogador 0 venceu por tempo, "
     "mas o jogador 1 venceu depois de 1 jogada."),
    (report(OPEN, moves=OPEN.moves * 2),
     'The log is invalid: move 2, by player 0, is illegal. "It is not your move."',
     'O registro é inválido: o jogador 0 não podia fazer a jogada 2. "Não é a sua vez de jogar."'),
    (report(WON, moves=[Move(action=EndTurn())] * 2),
     'The log is invalid: move 2 is illegal. "The game is over."',
     'O registro é inválido: a jogada 2 não é permitida. "A partida já terminou."'),
]
# fmt: on


@pytest.mark.parametrize(("verdict", "english", "portuguese"), EXAMPLES)
def test_a_report_says_what_is_proved_and_what_is_only_claimed(verdict, english, portuguese):
    assert in_both(verdict) == (english, portuguese)


@pytest.mark.parametrize("result", [None, Result(0, "resignation")])
def test_a_report_from_json_says_the_same(result):
    found = report(OPEN, result=result)
    assert describe(colunas.loads(colunas.dumps(found), colunas.Report)) == describe(found)


def test_a_report_uses_names_and_speaks_to_the_viewer():
    resigned = report(OPEN, result=Result(0, "resignation"))
    assert "that bia won by" in describe(resigned, names=["bia", "Ana"])
    assert "that you won by" in describe(resigned, viewer=0)


def test_an_unreadable_log_keeps_its_cause_on_one_line():
    error = colunas.ProtocolError("no {log}\nhere", "$.moves")
    unread = colunas.Report(
        valid=False, finished=False, seeded=False, winner=None, moves_replayed=0, error=error
    )
    assert describe(unread, lang="pt") == (
        r"Não foi possível ler o registro: $.moves: no {log}\nhere"
    )
