"""What terminal.py says, and how. The library has the words for the game itself."""

import shutil
import sys
import textwrap
from typing import Literal

import colunas
from colunas import notation

Language = Literal["en", "pt"]

#: Each text in English and in Portuguese.
WORDS = {
    "goal": (
        "You win if you lead two of the three lanes when your turn starts.",
        "Você vence se estiver ganhando em duas das três retas quando o seu turno começar.",
    ),
    "suits": (
        "Type a suit as a letter: {} spades, {} hearts, {} diamonds, {} clubs.",
        "Digite o naipe com uma letra: {} espadas, {} copas, {} ouros, {} paus.",
    ),
    "pick": (
        "Type a card ({0}), a move ({0} 1), a number, hint, help or quit.",
        "Digite uma carta ({0}), uma jogada ({0} 1), um número, dica, ajuda ou sair.",
    ),
    "help": (
        "Type a card alone to see what it can do, or type a whole move:\n"
        "  7♥ 1       place the 7 of hearts in your first column\n"
        "  JK1=7♥ 1   place a joker there, as that card\n"
        "  7♥ x 7♣    cancel their 7 of clubs\n"
        "  K♠!        play a card for its effect\n"
        "  -5♠        discard a card\n"
        "  end        end your turn\n"
        "  hint       show good moves, and your chance of winning with each\n"
        "  history    show everything that happened since your last move\n"
        "  quit       leave; the game is saved after every move",
        "Digite só a carta para ver o que ela pode fazer, ou digite a jogada inteira:\n"
        "  7♥ 1       coloca o 7 de copas na sua primeira coluna\n"
        "  JK1=7♥ 1   coloca ali um coringa, valendo essa carta\n"
        "  7♥ x 7♣    cancela o 7 de paus do oponente\n"
        "  K♠!        usa o efeito da carta\n"
        "  -5♠        descarta a carta\n"
        "  fim        encerra o seu turno\n"
        "  dica       mostra boas jogadas, e a sua chance de vencer com cada uma\n"
        "  histórico  mostra tudo o que aconteceu desde a sua última jogada\n"
        "  sair       sai; a partida é salva a cada jogada",
    ),
    "real_table": (
        "{} was played with real cards. No hand is shown and it cannot go on here, because the "
        "cards that nobody wrote down would have to be invented.",
        "{} foi jogada com cartas de verdade. As mãos não aparecem e ela não pode continuar aqui, "
        "pois seria preciso inventar as cartas que ninguém anotou.",
    ),
    "cards": ("Cards you can pick: {}", "Cartas que você pode escolher: {}"),
    "back": ("Type a number, or nothing to go back.", "Digite um número, ou nada para voltar."),
    "face": (
        "Type a card, or nothing to go back. Which card is the joker? {}",
        "Digite uma carta, ou nada para voltar. Qual carta o coringa representa? {}",
    ),
    "no_draw": ("{}, without drawing", "{}, sem comprar"),
    "unknown": ("That is not one of the options.", "Essa não é uma das opções."),
    "hint": (
        "Your estimated chance of winning. Moves a few points apart are about equal.",
        "Sua chance estimada de vencer. Com poucos pontos de diferença, tanto faz.",
    ),
    "undo": ("To take back your move, type undo.", "Para voltar a jogada, digite desfazer."),
    "long": (
        "{} routine events are left out. To see them, type history.",
        "{} lances de rotina ficaram de fora. Para vê-los, digite histórico.",
    ),
    "no_news": ("Nothing has happened yet.", "Nada aconteceu ainda."),
    "thinking": ("Bot is thinking about move {}...", "Bot está pensando na jogada {}..."),
    "pass": (
        "Pass the keyboard to player {}, then Enter.",
        "Passe o teclado ao jogador {} e tecle Enter.",
    ),
    "resumed": ("Resuming {}, with its own rules.", "Continuando {}, com as regras salvas."),
    "finished": ("The game in {} has ended.", "A partida em {} já terminou."),
    "saved": (
        "The game is saved in {}. To open it, run this again with that file.",
        "A partida está salva em {}. Para abri-la, rode de novo com esse arquivo.",
    ),
    "taken": ("another program has changed it", "outro programa o alterou"),
    "moved": (
        "{} is left as it is ({}). From now on, this game is saved in {}.",
        "{} ficou como estava ({}). De agora em diante, esta partida é salva em {}.",
    ),
    "unsaved": (
        "The game cannot be saved in {} ({}). You can play on: each move tries again.",
        "Não foi possível salvar em {} ({}). Você pode continuar: cada jogada tenta de novo.",
    ),
    "rescue": (
        "The game could not be saved. To keep it, copy this text into a file:",
        "Não foi possível salvar a partida. Para guardá-la, copie este texto para um arquivo:",
    ),
}

SUITS = "♠♥♦♣"


class Screen:
    """The keyboard and the screen, in one language."""

    def __init__(self, lang: Language) -> None:
        self.lang = lang
        self.has_suits = b"?" not in SUITS.encode(sys.stdout.encoding, "replace")
        #: The language of typed suit letters. C is clubs in English but hearts in Portuguese, and
        #: a board without suit signs shows English letters, so those are then the ones to type.
        self.letters: Language = lang if self.has_suits else "en"

    def typed(self, card: str) -> str:
        """A card as one would type it."""
        return notation.dumps(colunas.Card(card), lang=self.letters, ascii=True)

    def words(self, key: str, *facts: object) -> str:
        return WORDS[key][self.lang == "pt"].format(*facts)

    def say(self, key: str, *facts: object) -> None:
        self.print(self.words(key, *facts))

    def print(self, text: str) -> None:
        if not self.has_suits:
            text = text.translate(str.maketrans(SUITS, "SHDC"))
        if sys.stdout.isatty():  # a terminal would break long lines in the middle of a word
            wrapper = textwrap.TextWrapper(
                shutil.get_terminal_size().columns, break_long_words=False, break_on_hyphens=False
            )
            text = "\n".join(map(wrapper.fill, text.splitlines()))
        print(text)

    def say_suits(self) -> None:
        self.say("suits", *[self.typed(f"7{suit}")[-1] for suit in SUITS])

    def explain(self, rules: colunas.Rules) -> None:
        self.say("goal")
        self.print(colunas.describe(rules, lang=self.lang))
        self.say_suits()

    def ask(self) -> str:
        typed = input("> ").strip()
        if typed.lower() in ("quit", "sair"):
            raise EOFError
        return typed

    def pass_keyboard(self, player: int, *, wipe: bool) -> None:
        if wipe and sys.stdout.isatty():  # the screen and its scrollback show the other hand
            print("\x1b[2J\x1b[3J\x1b[H", end="")
        self.say("pass", player)
        self.ask()

    def status(self, text: str) -> None:
        """Show a line that the next status replaces."""
        if sys.stdout.isatty():
            print(f"\r\x1b[K{text}", end="", flush=True)
