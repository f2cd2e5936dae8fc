"""What can be wrong with a text, and where, said in English and in Portuguese."""

from typing import Final

from attrs import frozen

from colunas._model.coerce import MAX_DOCUMENT_BYTES, MAX_MOVES
from colunas._model.errors import ProtocolError, brief
from colunas._model.refusals import IllegalAction

#: Each message in English, then in Portuguese.
_MESSAGES: Final = {
    "empty": ("the text is empty", "o texto está vazio"),
    # Cards and moves
    "card": (
        "{word} is no card; expected one such as 7♥, 10S or JK1",
        "{word} não é uma carta; escreva, por exemplo, 7♥, 10E ou JK1",
    ),
    "other_language": (
        "{word} has a letter of the other language: here {letters} are ♠ ♥ ♦ ♣. For {others}, "
        'pass lang="{other}" or write the header "lang: {other}"',
        "{word} tem uma letra do outro idioma: aqui {letters} são ♠ ♥ ♦ ♣. Para {others}, passe "
        'lang="{other}" ou escreva o cabeçalho "idioma: {other}"',
    ),
    "move": (
        "{word} is no move; expected one such as 7♥>1 (columns are 1 to 3), JK1=7♥>1, 7♥x7♣, "
        "K♠!, -5♠ or end",
        "{word} não é uma jogada; escreva, por exemplo, 7♥>1 (as colunas vão de 1 a 3), "
        "JK1=7♥>1, 7♥x7♣, K♠!, -5♠ ou fim",
    ),
    "which": (
        "{word} does not say enough; it could be {candidates}",
        "{word} não diz o bastante; pode ser {candidates}",
    ),
    "nothing_fits": (
        "{word} fits no legal move of yours right now",
        "{word} não corresponde a nenhuma jogada que você possa fazer agora",
    ),
    "other_kind": (
        "{word} is not the kind of move that was expected",
        "{word} não é o tipo de jogada que se esperava",
    ),
    "long_move": (
        "{word} is too long for a card or a move: the limit is {limit} characters",
        "{word} é longo demais para uma carta ou jogada: o limite é de {limit} caracteres",
    ),
    "which_language": (
        "{word} may be clubs or copas (hearts), and no other suit letter tells which; write the "
        'header "lang: en" (S H D C are ♠ ♥ ♦ ♣) or "lang: pt" (E C O P are ♠ ♥ ♦ ♣)',
        "{word} pode ser copas ou paus (clubs), e nenhuma outra letra diz qual; escreva o "
        'cabeçalho "idioma: pt" (E C O P são ♠ ♥ ♦ ♣) ou "idioma: en" (S H D C são ♠ ♥ ♦ ♣)',
    ),
    # Files and lines
    "several": (
        "a second game begins here; read the text as list[GameLog]",
        "uma segunda partida começa aqui; leia o texto como list[GameLog]",
    ),
    "not_unicode": (
        "this is no text in UTF-8, or in UTF-16 with a BOM; save the file as UTF-8",
        "isto não é texto em UTF-8, nem em UTF-16 com BOM; salve o arquivo como UTF-8",
    ),
    "too_large": (
        f"a game may have at most {MAX_DOCUMENT_BYTES >> 20} MiB and {MAX_MOVES:,} moves",
        f"uma partida pode ter no máximo {MAX_DOCUMENT_BYTES >> 20} MiB e {MAX_MOVES} jogadas",
    ),
    "json": ("bad JSON: {cause}", "JSON inválido: {cause}"),
    "stray_line": (
        'expected a header such as "date: today", or a turn such as "1. Ana: 7♥>1"; only the '
        "first line may be a title, and # starts a comment",
        'escreva um cabeçalho, como "data: hoje", ou um turno, como "1. Ana: 7♥>1"; só a '
        "primeira linha pode ser um título, e # começa um comentário",
    ),
    "first_turn": (
        'expected a first turn that names who starts, such as "1. A: 7♥>1"',
        'falta um primeiro turno que diga quem começa, como "1. A: 7♥>1"',
    ),
    # Headers
    "of_the_game": (
        '{word} reads as a part of the game; write "{form}", or put the text in double quotes if '
        "it is only a note",
        '{word} parece fazer parte da partida; escreva "{form}" ou, se for só uma observação, '
        "ponha o texto entre aspas",
    ),
    "stray_json": (
        'JSON stands after a move, after "meta:", or between lines --- as a game of its own',
        'JSON vem depois de uma jogada, depois de "meta:" ou, se for uma partida, entre linhas ---',
    ),
    "repeated": (
        "{word} is given twice; a line --- parts two games",
        "{word} aparece duas vezes; uma linha --- separa duas partidas",
    ),
    "language": (
        "unknown language {word}; expected en or pt",
        "idioma desconhecido {word}; escreva en ou pt",
    ),
    "two_languages": (
        "the header names the language {header}, but the text is being read as {argument}",
        "o cabeçalho indica o idioma {header}, mas o texto está sendo lido como {argument}",
    ),
    "players": (
        'expected two different names with a comma between them, as in "players: Ana, João"',
        'escreva dois nomes diferentes, separados por vírgula, como em "jogadores: Ana, João"',
    ),
    "player": (
        '{word} is no player; expected {first} or {second}. The header "players" sets the names',
        '{word} não está jogando; escreva {first} ou {second}, conforme o cabeçalho "jogadores"',
    ),
    "rule": ("unknown rule {word}; expected {known}", "regra desconhecida {word}; escreva {known}"),
    "seed": ("a seed has 1 to {limit} characters", "uma semente tem de 1 a {limit} caracteres"),
    "hand": (
        "the size of a starting hand is {size}; write each card, with ? for one that was not seen",
        "o tamanho da mão inicial é {size}; escreva cada carta, com ? para a que não foi vista",
    ),
    "dealt_twice": ("{word} is dealt twice", "{word} aparece duas vezes nas mãos"),
    "result": (
        '{word} is no result; expected one such as "Ana", "Ana, resignation" or "none, '
        'agreement". The endings are {known}',
        '{word} não é um resultado; escreva, por exemplo, "Ana", "Ana, desistência" ou "ninguém, '
        'acordo". Os finais são {known}',
    ),
    "open": (
        "the moves do not bear out this result. A win by columns comes at the start of the "
        "winner's turn, so the turn before it needs its line, even without a move. If the game "
        'was given up, write it as in "Ana, resignation"',
        "as jogadas não confirmam este resultado. A vitória pelas colunas só vem no começo do "
        "turno de quem vence, e o turno anterior precisa ter a sua linha, mesmo sem jogada. Se "
        'alguém desistiu, escreva como em "Ana, desistência"',
    ),
    "won": (
        "the moves do not bear out this result: {name} won by columns",
        "as jogadas não confirmam este resultado: {name} venceu pelas colunas",
    ),
    # Turns
    "turn_number": (
        "{word} is out of order; expected turn {expected}. A turn without a move has its line too",
        "{word} está fora de ordem; agora é o turno {expected}. Turno sem jogada também tem linha",
    ),
    "bracket": (
        "{word} is out of place; brackets hold the other player's moves, as in (7♣x7♥)",
        "{word} está fora de lugar; os parênteses são para o oponente, como em (7♣x7♥)",
    ),
    "chance": (
        "{word} does not fit here; after a move stand its die, d1 to d6, its draws, such as +Q♣ or "
        "+?, or the hand that it shows, such as [5♠ K♥]",
        "{word} não cabe aqui; depois de uma jogada vêm o dado, de d1 a d6, as compras, como +Q♣ "
        "ou +?, ou a mão que ela mostra, como [5♠ K♥]",
    ),
    "no_die": (
        "{word} rolls the die; write what it showed, d1 to d6, after the move and its answers",
        "{word} rola o dado; escreva o resultado, de d1 a d6, depois da jogada e das respostas",
    ),
    "not_the_seeds": (
        "{word} is not what the seed gives here",
        "{word} não é o que a semente dá aqui",
    ),
    # Notes on a refusal
    "spot": ("line {line}, turn {turn}, word {word}", "linha {line}, turno {turn}, palavra {word}"),
    "turn": ("turn {turn}", "turno {turn}"),
    "draws": (
        "Write +Q♣ or +? for each card after the move that draws it. A turn's own draw opens its "
        'line, so if the notes stop there, add its line: "{next_turn}. +?".',
        "Escreva +Q♣ ou +? para cada carta, depois da jogada que a compra. A compra do turno abre "
        'a linha dele; se as anotações param ali, acrescente a linha "{next_turn}. +?".',
    ),
    "no_deal": (
        "No deal that fits the notes puts it there.",
        "Nenhuma distribuição das cartas que combine com as anotações permite isso.",
    ),
    "whose_turn": (
        "The turn has changed. Each turn has its own line, even one without a move.",
        "O turno já mudou. Cada turno tem a sua linha, mesmo sem jogada.",
    ),
    "whose_move": (
        "The other player's moves, and only those, stand in brackets. An answer needs the rule "
        "cancel_timing, and comes before the die and the draws of its play.",
        "Só as jogadas do oponente vão entre parênteses. Uma resposta depende da regra "
        "cancel_timing, e vem antes do dado e das compras da jogada.",
    ),
    "unfinished": (
        "The turn before this one still lacks a move, such as a discard.",
        "Falta uma jogada no turno anterior, como um descarte.",
    ),
}


def say(key: str, lang: str | None, /, **facts: object) -> str:
    return _MESSAGES[key][lang == "pt"].format_map(facts)


@frozen
class Spot:
    """A word or some free text, and where it stands. A lone card or move has no line."""

    word: str = ""
    line: int | None = None
    column: int = 1
    turn: int | None = None
    #: Whether it was typed as a JSON string.
    is_quoted: bool = False


class Mistake(Exception):
    """A fault in a text. It becomes a `ProtocolError` where the language is known."""

    def __init__(self, key: str, spot: Spot, /, **facts: object) -> None:
        self.key, self.spot, self.facts = key, spot, facts

    def error(self, lang: str | None) -> ProtocolError:
        spot = self.spot
        message = say(self.key, lang, word=brief(spot.word), **self.facts)
        if spot.turn is not None:
            message = f"{say('turn', lang, turn=spot.turn)}: {message}"
        return ProtocolError(message, None, spot.line, spot.line and spot.column)


class Refused(Exception):
    """A refusal, the word that it is about, and the key of a message that tells how to mend it."""

    def __init__(self, refusal: IllegalAction, spot: Spot, advice: str | None = None) -> None:
        self.refusal, self.spot, self.advice = refusal, spot, advice
