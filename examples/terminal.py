"""Play Colunas in a terminal, against a bot or another person. Every move is saved."""

import argparse
import itertools
import sys
from pathlib import Path

import colunas
from colunas import bots

BOTS = {"random": bots.RandomBot, "greedy": bots.GreedyBot, "search": bots.SearchBot}

# The library has words for the game. These are the ones for this program: English, Portuguese.
WORDS = {
    "pick": (
        "Type a card (such as 7H or JK1) or a number. To leave, type quit.",
        "Digite uma carta (como 7H ou JK1) ou um número. Para sair, digite sair.",
    ),
    "suits": ("S spades, H hearts, D diamonds, C clubs", "S espadas, H copas, D ouros, C paus"),
    "cards": ("Cards you can pick: {}", "Cartas que você pode escolher: {}"),
    "back": ("Type a number, or nothing to go back.", "Digite um número, ou nada para voltar."),
    "face": (
        "Type a card, or nothing to go back. Which card is the joker? {}",
        "Digite uma carta, ou nada para voltar. Qual carta o coringa representa? {}",
    ),
    "no_draw": ("{}, without drawing", "{}, sem comprar"),
    "unknown": ("That is not one of the options.", "Essa não é uma das opções."),
    "pass": (
        "Pass the keyboard to player {}, then Enter.",
        "Passe o teclado ao jogador {} e tecle Enter.",
    ),
    "resumed": ("Resuming {}, with its own rules.", "Continuando {}, com as regras salvas."),
    "goal": (
        "You win if you lead two of the three lanes when your turn starts. Rules: {}",
        "Você vence se liderar duas das três retas quando o seu turno começar. Regras: {}",
    ),
    "saved": ("The game is saved in {}.", "A partida está salva em {}."),
    "resume": (
        "To go on, run this again with that file.",
        "Para continuar, rode de novo com esse arquivo.",
    ),
}


class Seat:
    """A person at the keyboard. Like a bot, they get only views."""

    def __init__(self, player, lang, names=None):
        self.player, self.lang, self.names, self.news = player, lang, names, []

    def describe(self, value):
        return colunas.describe(value, viewer=self.player, lang=self.lang, names=self.names)

    def say(self, key, *facts):
        print(WORDS[key][self.lang == "pt"].format(*facts))

    def show(self, view):
        print(*map(self.describe, self.news), "", sep="\n")
        print(
            colunas.board(view, lang=self.lang, names=self.names), "", self.describe(view), sep="\n"
        )
        self.news.clear()

    def choose(self, view):
        while not (action := self.pick_card(view)):
            pass
        return action

    def to_card(self, typed):
        try:
            return colunas.Card(typed)
        except colunas.ArgumentError:
            self.say("unknown")
            self.say("suits")
            return None

    def pick_card(self, view):
        choices = colunas.choices(view)
        pickable = {each.card for each in choices}
        if cards := [str(card) for card in colunas.Card if card in pickable]:
            self.say("cards", " ".join(cards))
        plain = [each.action for each in choices if each.card is None]
        menu = numbered((self.describe(action), action) for action in plain)
        self.say("pick")
        typed = ask()
        if typed in menu:
            return menu[typed]
        return (card := self.to_card(typed)) and self.pick_use(view, card)

    def pick_use(self, view, card):
        if refusal := colunas.why_unplayable(view, card):
            print(self.describe(refusal))
            return None
        uses = []
        for choice in colunas.choices(view, card):
            uses.append((self.describe(choice), (choice, True)))
            if choice.optional_draw:
                label = WORDS["no_draw"][self.lang == "pt"].format(self.describe(choice))
                uses.append((label, (choice, False)))
        while True:
            menu = numbered(uses)
            self.say("back")
            while (typed := ask()) and typed not in menu:
                self.say("unknown")
            if not typed:
                return None
            choice, draw = menu[typed]
            action = self.pick_face(view, choice, draw) if choice.faces else choice.pick(draw=draw)
            if action:
                return action

    def pick_face(self, view, choice, draw):
        while True:
            self.say("face", " ".join(map(str, choice.faces)))
            if not (typed := ask()):
                return None
            face = self.to_card(typed)
            if face in choice.faces:
                return choice.pick(face=face, draw=draw)
            if face and face.is_joker:
                self.say("unknown")
            elif face:
                wrong = colunas.Place(choice.card, choice.action.column, face)
                print(self.describe(colunas.why_illegal(view, wrong)))


def numbered(options):
    menu = {}
    for number, (label, value) in enumerate(options, 1):
        print(f"  {number}. {label}")
        menu[str(number)] = value
    return menu


def ask():
    typed = input("> ").strip()
    if typed.lower() in ("quit", "sair"):
        raise EOFError
    return typed


def as_flags(rules):
    return " ".join(
        f"--{name.replace('_', '-')}{'' if value is True else f'={value}'}"
        for name, value in colunas.to_data(rules).items()
        if value
    )


def save(path, log):
    """Write beside the file and rename, so that an interruption leaves the last whole save."""
    draft = path.with_name(f"{path.name}.tmp")
    draft.write_text(colunas.dumps(log) + "\n", encoding="utf-8")
    draft.replace(path)


def play(path, log, opponent, seed, lang):
    bot_seed = None if seed is None else 0  # repeatable, but never the seed of the game
    bot = None if opponent == "human" else BOTS[opponent](seed=bot_seed)
    start, *later = colunas.replay(log)
    state, moves = [start, *later][-1], list(log.moves)
    meta = {**log.meta, "opponent": opponent}
    if meta != log.meta:
        save(path, colunas.record(start, moves, result=log.result, meta=meta))
    seats = [Seat(0, lang, [None, "Bot"])] if bot else [Seat(0, lang), Seat(1, lang)]
    seats[0].say("goal", as_flags(start.rules))
    at_keyboard = None
    while not (state.is_over or log.result):
        view = colunas.view(state, state.to_act)
        if bot and state.to_act == 1:
            action = bot.choose(view)
        else:
            seat = seats[state.to_act]
            if not bot and seat is not at_keyboard:
                if at_keyboard and sys.stdout.isatty():
                    print("\x1b[2J\x1b[3J\x1b[H", end="")  # wipe the other player's hand
                seat.say("pass", seat.player)
                ask()
            at_keyboard = seat
            seat.show(view)
            action = seat.choose(view)
        after = colunas.step(state, action)
        state = after.state
        moves.append(action)
        save(path, colunas.record(start, moves, meta=meta))
        for seat in seats:
            seat.news += colunas.view_events(after.events, seat.player)
    seat = at_keyboard or seats[0]
    if state.is_over:
        seat.show(colunas.view(state, seat.player))
    else:
        print(seat.describe(log.result))


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("file", nargs="?", type=Path, help="the game to resume, or where to save a new one")
    add("--opponent", choices=[*BOTS, "human"], help="default: greedy, or that of the saved game")
    add("--lang", choices=["en", "pt"], default="en")
    add("--seed", help="repeat a game; a guessable seed gives the deck away")
    add("--cancel-timing", choices=["own_turn", "response", "both"], default="own_turn")
    for switch in "crazy-odds", "top-card-only", "ace-high", "both-skip-first-draw":
        add(f"--{switch}", action="store_true")
    return vars(parser.parse_args())


def main():
    sys.stdin.reconfigure(errors="replace")
    sys.stdout.reconfigure(errors="replace")
    switches = parse_arguments()
    path, opponent, lang, seed = map(switches.pop, ["file", "opponent", "lang", "seed"])
    unused = (Path(f"colunas-{number}.json") for number in itertools.count(1))
    path = path or next(each for each in unused if not each.exists())
    host = Seat(None, lang)
    try:
        if path.exists():
            log = colunas.loads(path.read_bytes(), colunas.GameLog)
            if not (report := colunas.validate(log)):
                sys.exit(f"{path}: {report}")
            host.say("resumed", path)
        else:
            start = colunas.new_game(seed, rules=colunas.Rules(**switches))
            log = colunas.record(start, [])
        saved = log.meta.get("opponent")
        opponent = opponent or (saved if saved in [*BOTS, "human"] else "greedy")
        play(path, log, opponent, seed, lang)
        host.say("saved", path)
    except (KeyboardInterrupt, EOFError):
        print()
        host.say("saved", path)
        host.say("resume")
    except (OSError, colunas.ColunasError) as error:
        sys.exit(f"{path}: {error}")


if __name__ == "__main__":
    main()
