"""Play Colunas in a terminal, against a bot or another person. Every move is saved."""

import argparse
import io
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import attrs
from terminal_saves import SaveFile, unused_name
from terminal_seat import Seat
from terminal_words import Screen

import colunas
from colunas import bots

BOTS: dict[str, Callable[..., bots.Bot]] = {
    "random": bots.RandomBot,
    "greedy": bots.GreedyBot,
    "digger": bots.DiggerBot,
    "search": bots.SearchBot,
}
OPPONENTS = [*BOTS, "human"]


def play(game: colunas.Game, bot: bots.Bot | None, file: SaveFile, screen: Screen) -> None:
    """Play to the end. A bot is player 1; without one, two people share the keyboard."""
    names = [None, "Bot" if bot else None]
    # In a resumed game, each player is told again what has happened since their last move.
    people = {player: Seat(screen, names, last_cursor(game, player)) for player in (0, 1)}
    screen.explain(game.state.rules)
    at_keyboard = 0 if bot else None
    while (player := game.state.to_act) is not None:
        seat = people[player]
        update = game.update(player, since=seat.cursor)
        move: colunas.Action | Literal["undo"]
        if bot and player == 1:
            screen.status(screen.words("thinking", len(game.moves) + 1))
            move, seat.cursor = bot.choose(update.view), update.cursor
            screen.status("")
        elif bot and update.events and [it.action for it in update.choices] == [colunas.Allow()]:
            # Between people, skipping this question would show that the hand holds no answer.
            move = colunas.Allow()
        else:
            if player != at_keyboard:
                screen.pass_keyboard(player, wipe=at_keyboard is not None)
                at_keyboard = player
            seat.show(update)
            move = seat.choose(update)
        if move == "undo":
            game = game.undo(player=player)
            seat.cursor = game.update(player).cursor  # there is no news, only the earlier board
        else:
            game = game.play(move, player=player)
        file.save(game)
    # Two people look at the end together, so they get a spectator's board.
    seat = people[0] if bot else Seat(screen, names, last_cursor(game, None))
    seat.show(game.update(0 if bot else None, since=seat.cursor))


def last_cursor(game: colunas.Game, viewer: int | None) -> str:
    """The viewer's cursor before their last move, or a spectator's before the last of all."""
    theirs = [n for n, move in enumerate(game.moves) if viewer in (move.player, None)]
    return game.at(max(theirs, default=0)).update(viewer).cursor


def as_flag(switch: "attrs.Attribute[Any]") -> dict[str, Any]:
    """How argparse takes a field of Rules, which is a flag, one of some words or a number."""

    def meaning(value: object) -> str:
        setting: dict[str, Any] = {switch.name: value}
        return colunas.describe(colunas.Rules(**setting)).split(" except that ")[-1]

    if switch.type is bool:
        return {"action": "store_true", "help": meaning(True)}
    if get_origin(switch.type) is Literal:
        words = get_args(switch.type)
        meanings = [f"{word}: {meaning(word)}" for word in words if word != switch.default]
        return {"choices": words, "help": " ".join(meanings)}
    return {"type": int, "metavar": "N", "help": f"with 3, for example, {meaning(3)}"}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("file", nargs="?", type=Path, help="the game to resume, or where to save a new one")
    add("--opponent", choices=OPPONENTS, help="default: greedy, or that of the saved game")
    add("--lang", choices=["en", "pt"], default="en")
    add("--seed", help="repeat a game; a guessable seed gives the deck away")
    group = parser.add_argument_group("rules of a new game")
    switches = attrs.fields_dict(colunas.Rules)
    for name, switch in switches.items():
        group.add_argument(f"--{name.replace('_', '-')}", default=switch.default, **as_flag(switch))
    arguments = parser.parse_args()
    try:
        rules = colunas.Rules(**{name: getattr(arguments, name) for name in switches})
        arguments.start = colunas.new_game(arguments.seed, rules=rules)
    except colunas.ArgumentError as error:
        parser.error(str(error))
    return arguments


def is_from_a_table(game: colunas.Game) -> bool:
    """The logs that release 0.2.0 made of notes have no `known`, but one of these seeds."""
    return game.log().known is not None or game.state.rng.seed in ("filled-in", "real-table")


def review(game: colunas.Game, file: SaveFile) -> None:
    """Show a game with real cards to a spectator. Playing on would invent the deck."""
    Seat(file.screen, [None, None], last_cursor(game, None)).show(game.update(None))
    file.screen.say("real_table", file.path)
    if not game.is_over:
        sys.exit(1)


def resume(file: SaveFile, opponent: str | None) -> colunas.Game:
    """Open a saved game. The file changes only if an unfinished game gets a new opponent."""
    log = file.load()
    if not (report := colunas.validate(log)):
        sys.exit(f"{file.path}: {colunas.describe(report, lang=file.screen.lang)}")
    game = colunas.Game.from_log(log)
    if is_from_a_table(game):
        return game
    if opponent not in (None, game.meta.get("opponent")) and not game.is_over:
        game = game.with_meta({**game.meta, "opponent": opponent})
        file.save(game)
    file.screen.say("finished" if game.is_over else "resumed", file.path)
    return game


def main() -> None:
    for stream in sys.stdin, sys.stdout:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    arguments = parse_arguments()
    screen = Screen(arguments.lang)
    file = SaveFile(arguments.file or unused_name(Path("colunas.json"), 1), screen)
    try:
        if file.path.exists():
            game = resume(file, arguments.opponent)
            if is_from_a_table(game):
                review(game, file)
                return
        else:
            game = colunas.Game(arguments.start, meta={"opponent": arguments.opponent or "greedy"})
            file.write(game)
        opponent = arguments.opponent or game.meta.get("opponent")
        if opponent not in OPPONENTS:
            opponent = "human" if game.is_over else "greedy"  # no bot played a stranger's game
        bot_seed = None if arguments.seed is None else 0  # repeatable, but never the game's seed
        play(game, None if opponent == "human" else BOTS[opponent](seed=bot_seed), file, screen)
    except (KeyboardInterrupt, EOFError):
        print()
    except (OSError, colunas.ColunasError) as error:
        sys.exit(f"{file.path}: {getattr(error, 'strerror', None) or error}")
    finally:
        file.close()
    screen.say("saved", file.path)


if __name__ == "__main__":
    main()
