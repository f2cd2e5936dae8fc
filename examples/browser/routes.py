"""The HTTP interface. Everything here is `async`, so that only the event loop touches a game."""

import asyncio
import contextlib
from typing import Annotated, Any

import opponents
import replies
import table
import telling
from anyio import to_process
from fastapi import APIRouter, Depends, Path, Query, Response, WebSocket, WebSocketDisconnect
from fastapi.requests import HTTPConnection
from guards import Problem, Refused, read_body
from hall import Hall, Seat
from lobby import lobby

import colunas
from colunas.adapters import pydantic as wire


async def _hall(connection: HTTPConnection) -> Hall:
    hall: Hall = connection.app.state.hall
    return hall


TheHall = Annotated[Hall, Depends(_hall)]


async def _seat(key: Annotated[str, Path(description="A seat's key.")], hall: TheHall) -> Seat:
    return hall.seat(key)


async def _lang(
    lang: Annotated[str, Query(description="`pt`, or else English.")] = "en",
) -> telling.Language:
    return "pt" if lang == "pt" else "en"


async def _name(name: Annotated[str, Query(description="Cut to 24 characters.")] = "") -> Any:
    return telling.to_name(name)


Body = Annotated[bytes, Depends(read_body)]
MySeat = Annotated[Seat, Depends(_seat)]
Lang = Annotated[telling.Language, Depends(_lang)]
Name = Annotated[str | None, Depends(_name)]
Version = Annotated[int, Path(description="The version that the player was looking at.")]
After = Annotated[int, Query(description="The last version received.")]


def parse(body: bytes, cls: Any) -> Any:
    """The library reads bodies. It is stricter than FastAPI's parser, and names each fault."""
    try:
        return colunas.loads(body, cls)
    except colunas.ProtocolError as error:
        raise Refused(400, "malformed", str(error)) from None


def taking(name: str) -> dict[str, Any]:
    """Document a route's body. The replies' annotations put these schemas into the document."""
    schema = {"$ref": f"#/components/schemas/Colunas{name}"}
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}


def refusing(**meanings: str) -> dict[int | str, dict[str, Any]]:
    """Document a route's refusals. `_404="…"` describes status 404."""
    return {
        status.lstrip("_"): {"model": Problem, "description": meaning}
        for status, meaning in meanings.items()
    }


GONE = refusing(_404="`gone`: there is no such game.")
SECRET = GONE | refusing(_403="`secret`: the game has not ended.")
STALE = GONE | refusing(_409="`stale`: the game has moved on, or has ended.")
SPECTATOR = refusing(_403="`spectator`: only a player may do this.")
FULL = refusing(_503="`full`: there is no room for a game. `storage`: the database failed.")
BODY = refusing(
    _400="`malformed`: the body or the query is wrong.",
    _413="`too_large`: the body is too long.",
    _415="`malformed`: the content type is not JSON.",
)

api = APIRouter(
    prefix="/api",
    dependencies=[Depends(read_body)],
    responses=refusing(default="Any other refusal."),
    generate_unique_id_function=lambda route: route.name,
)


@api.get("/lobby")
async def get_lobby(lang: Lang) -> replies.Lobby:
    """List the switches, and the sets of rules that one click chooses."""
    return lobby(lang)


@api.post("/games", openapi_extra=taking("Rules"), responses=BODY | FULL)
async def create_game(
    body: Body, opponent: opponents.Opponent, name: Name, hall: TheHall
) -> replies.Key:
    """Deal a new game, and take its seat 0."""
    rules = parse(body, colunas.Rules)
    guest = {"invite": table.new_key()} if opponent == "friend" else {"guest_name": "Bot"}
    return replies.Key(key=hall.open(rules, opponent, host_name=name, **guest).row.host_key)


@api.get("/invites/{invite}", responses=GONE | refusing(_410="`used`, or the game is `over`."))
async def get_invitation(invite: str, lang: Lang, hall: TheHall) -> replies.Invitation:
    """Read an invitation without using it."""
    found = hall.invited(invite)
    if not found.awaits_friend or found.game.is_over:
        raise Refused(410, "over" if found.awaits_friend else "used")
    rules = found.row.start.rules
    text = colunas.describe(rules, lang=lang)
    return replies.Invitation(host=found.row.host_name, rules=rules, text=text)


@api.post("/invites/{invite}", responses=BODY | GONE)
async def join(invite: str, name: Name, hall: TheHall) -> replies.Key:
    """Use an invitation, and take seat 1. It works once."""
    return replies.Key(key=hall.invited(invite).join(name))


@api.get("/seats/{key}", responses=GONE)
async def get_report(
    seat: MySeat, lang: Lang, hall: TheHall, after: After = -1, wait: bool = True
) -> replies.Report:
    """Get the game, and the events since version `after`.

    If `after` is still the current version, the reply waits up to 20 seconds for a change, unless
    `wait` is false. The WebSocket at `/api/seats/{key}/versions` sends each new version's number.
    """
    if wait:
        await seat.table.wait(after, hall.patience)
    return telling.report(*seat, lang, after, hall.rematch_key(*seat))


@api.websocket("/seats/{key}/versions")
async def announce_versions(socket: WebSocket, key: str, hall: TheHall) -> None:
    """Send the version now, at each change, and as a sign of life when nothing changes.

    A browser opens only six HTTP connections to a server, so pages that waited on those would
    stall one another. WebSockets do not count towards the six.
    """

    async def announce() -> None:
        with contextlib.suppress(WebSocketDisconnect, Refused):
            while True:
                watched = hall.seat(key).table  # asking each time marks the game as in use
                await socket.send_text(str(version := watched.version))
                await watched.wait(version, max(hall.patience, 1))

    if hall.store.with_key(key) is None:
        return await socket.close()
    await socket.accept()
    announcing = asyncio.create_task(announce())
    try:
        await socket.receive()  # a page sends nothing, so this returns when it has left
    finally:
        announcing.cancel()


@api.post(
    "/seats/{key}/play/{version:int}",
    openapi_extra=taking("Action"),
    responses=BODY | STALE | refusing(_422="The rules refuse the move. `error` is their reason."),
)
async def play(seat: MySeat, version: Version, body: Body, lang: Lang) -> replies.Done:
    """Make a move. A request that is sent twice plays once, since its version is then stale."""
    try:
        seat.table.play(seat.number, version, parse(body, colunas.Action))
    except colunas.IllegalAction as refusal:
        raise Refused(422, refusal.reason, colunas.describe(refusal, lang=lang)) from None
    return replies.Done()


@api.post("/seats/{key}/resign/{version:int}", responses=BODY | STALE | SPECTATOR)
async def resign(seat: MySeat, version: Version) -> replies.Done:
    """Give up the game, whoever is to act. Only a move of one's own makes the version stale."""
    seat.table.resign(seat.number, version)
    return replies.Done()


@api.post(
    "/seats/{key}/rematch",
    responses=BODY | GONE | SPECTATOR | FULL | refusing(_409="`no_rematch`: it is too early."),
)
async def ask_for_rematch(seat: MySeat, hall: TheHall) -> replies.Done:
    """Offer or accept a rematch. Once it is agreed, each report's `rematch` is its seat's key."""
    hall.ask_for_rematch(*seat)
    return replies.Done()


@api.get("/seats/{key}/hint", responses=STALE | refusing(_403="`no_hints`: no bot is faced."))
async def get_hint(seat: MySeat, lang: Lang) -> replies.Hint:
    """Get advice against a bot, worked out from the player's own view."""
    game, version = seat.table.game, seat.table.version
    if not seat.table.has_bot or seat.number is None:
        raise Refused(403, "no_hints")
    if game.is_over or game.state.to_act != seat.number:
        raise Refused(409, "stale")
    view = game.view(seat.number)
    advice = [
        replies.Advice(
            action=each.action,
            win_chance=each.win_chance,
            text=colunas.describe(each.action, viewer=view, lang=lang),
        )
        for each in await opponents.advise(view)
    ]
    return replies.Hint(version=version, advice=advice)


@api.get("/seats/{key}/log", responses=SECRET)
async def get_log(seat: MySeat, response: Response) -> wire.GameLog:
    """Download the log of a game that has ended."""
    response.headers["Content-Disposition"] = "attachment; filename=colunas.json"
    return seat.table.log()


@api.get("/seats/{key}/look-back", response_model=replies.LookBack, responses=SECRET)
async def look_back(seat: MySeat, lang: Lang) -> Response:
    """Get every position of a game that has ended."""
    return await _frames(seat.table.log(), seat.number, lang)


@api.post(
    "/look-back",
    response_model=replies.LookBack,
    openapi_extra=taking("GameLog"),
    responses=BODY | refusing(_422="`bad_log`: the log breaks the rules."),
)
async def look_back_on_log(body: Body, lang: Lang) -> Response:
    """Get every position of a saved log, of at most 512 KiB and 2,000 moves. Nothing is kept."""
    log = parse(body, colunas.GameLog)
    if len(log.moves) > table.MAX_MOVES:
        raise Refused(413, "too_large")
    if not (verdict := await to_process.run_sync(colunas.validate, log)).valid:
        raise Refused(422, "bad_log", telling.Teller(None, lang, [None, None]).words(verdict))
    return await _frames(log, None, lang)


async def _frames(log: colunas.GameLog, seat: int | None, lang: telling.Language) -> Response:
    text = await to_process.run_sync(telling.look_back, log, seat, lang)
    return Response(text, media_type="application/json")
