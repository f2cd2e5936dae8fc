"""Every position of a game, as JSON. It shows the hands, so it is as secret as the log."""

import io
from collections.abc import Iterable

from guards import Refused
from replies import Frame, LookBack
from telling import Language, Teller, to_name

import colunas


def on_log(log: colunas.GameLog, seat: int | None, lang: Language) -> str:
    return _look_back(log, seat, lang).model_dump_json()


def on_file(file: bytes, number: int, seat: int | None, lang: Language, max_moves: int) -> str:
    """Look back on one of a file's valid games, counted from 1."""
    chosen, games, skipped = None, 0, None
    for entry in colunas.read_logs(io.BytesIO(file)):
        if entry.log is None:
            skipped = skipped or str(entry.error)
        elif not (verdict := colunas.validate(entry.log)).valid:
            skipped = skipped or Teller(None, lang, [None, None]).words(verdict)
        elif (games := games + 1) == number:
            chosen = entry.log
    if chosen is None:
        raise Refused(422, "bad_log", skipped)
    if len(chosen.moves) > max_moves:
        raise Refused(413, "too_large")
    found = _look_back(chosen, seat, lang)
    found.games, found.skipped = games, skipped
    return found.model_dump_json()


def _look_back(log: colunas.GameLog, seat: int | None, lang: Language) -> LookBack:
    match log.meta.get("players"):
        case [first, second]:
            names = [to_name(first), to_name(second)]
        case _:
            names = [None, None]
    teller, game = Teller(seat, lang, names), colunas.Game.from_log(log)
    known = [player for player in (0, 1) if _is_known(game, player)]
    if seat is not None and seat not in known:
        raise Refused(422, "unknown_seat")

    def frame(state: colunas.GameState, events: Iterable[colunas.events.Event]) -> Frame:
        scene = teller.scene(colunas.view(state, seat), colunas.view_events(events, seat))
        hands = [list(state.players[each].hand) if each in known else None for each in (0, 1)]
        return Frame(**scene, hands=hands)

    frames = [frame(game.at(0).state, ())]
    frames += [frame(step.state, step.events) for step in colunas.replay_steps(log)]
    if game.result:
        frames[-1].prompt, frames[-1].about_to_win = teller.words(game.result), None
    return LookBack(frames=frames, names=names, result=game.result)


def _is_known(game: colunas.Game, seat: int) -> bool:
    """Notes from a real table may leave out a player's cards. The log then holds made-up ones."""
    try:
        game.view(seat)
    except colunas.ArgumentError:
        return False
    return True
