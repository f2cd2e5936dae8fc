"""What can be wrong with a text, said in English and in Portuguese."""

from typing import Final

from colunas._model.errors import ProtocolError

#: Each message in English, then in Portuguese.
_MESSAGES: Final = {
    "empty": ("the text is empty", "o texto está vazio"),
    # Cards and moves
    "card": (
        "{word} is no card; expected one such as 7♥, 10S, JK1 or queen of spades",
        "{word} não é uma carta; escreva, por exemplo, 7♥, 10E, JK1 ou dama de espadas",
    ),
    "other_language": (
        "{word} has a Portuguese letter, but the letters are read in English: S H D C are "
        '♠ ♥ ♦ ♣. For E C O P and V D R, pass lang="pt" or write the header "lang: pt"',
        "{word} tem uma letra do inglês, mas as letras são lidas em português: E C O P são "
        '♠ ♥ ♦ ♣. Para S H D C, passe lang="en" ou escreva o cabeçalho "idioma: en"',
    ),
    "move": (
        "{word} is no move; expected one such as 7♥>1 (columns are 1 to 3), JK1=7♥>1, 7♥x7♣, "
        "K♠!, -5♠ or end",
        "{word} não é uma jogada; escreva, por exemplo, 7♥>1 (as colunas vão de 1 a 3), "
        "JK1=7♥>1, 7♥x7♣, K♠!, -5♠ ou fim",
    ),
    "no_effect": (
        "{word} plays a card for its effect, but that card has none",
        "{word} joga uma carta pelo efeito, mas essa carta não tem nenhum",
    ),
    "which": (
        "{word} does not say enough; it could be {candidates}",
        "{word} não diz o bastante; pode ser {candidates}",
    ),
    "nothing_fits": (
        "{word} fits no legal move; expected one of {candidates}",
        "{word} não corresponde a nenhuma jogada válida; as opções são {candidates}",
    ),
    "not_to_act": (
        "{word} fits no legal move, since you have no move to make now",
        "{word} não corresponde a nenhuma jogada válida, pois você não joga agora",
    ),
    "other_kind": (
        "{word} is not the kind of move that was expected",
        "{word} não é o tipo de jogada que se esperava",
    ),
    "long_move": (
        "{word} is too long for a card or a move: the limit is {limit} characters",
        "{word} é longo demais para uma carta ou jogada: o limite é de {limit} caracteres",
    ),
}


def say(key: str, lang: str | None, /, **facts: object) -> str:
    return _MESSAGES[key][lang == "pt"].format_map(facts)


class Mistake(Exception):
    """A fault in a text. Whoever knows the place and the language makes an error of it."""

    def __init__(self, key: str, /, **facts: object) -> None:
        self.key, self.facts = key, facts

    def error(self, lang: str | None) -> ProtocolError:
        return ProtocolError(say(self.key, lang, **self.facts))
