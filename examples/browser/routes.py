"""The HTTP interface. Everything here is `async`, so that only the event loop touches a game."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Iterator
from functools import partial
from typing import Annotated, Any, NamedTuple

import anyio
import looking_back
import opponents
import replies
import telling
from anyio import to_process
from fastapi import (
    APIRouter,
    Depends,
    Header,
    Path,
    Query,
    Response,
    WebSocket,
    WebSocketDisconnect,
)
from fastapi.requests import HTTPConnection
from guards import Problem, Refused, read_body
from hall import Hall, Seat, new_key
from lobby import lobby
from store import WEEK
from table import Table

import colunas
from colunas import notation
from colunas.adapters import pydantic as wire

# Keys and cursors travel in headers, because addresses end up in the logs of proxies.
Key = Annotated[str, Header(description="The key of a seat, or the spectators' key.")]
Invite = Annotated[str, Header(description="The invitation, from the host's report.")]
Cursor = Annotated[str | None, Header(description="The `cursor` of the last report received.")]
Secret = Annotated[str, Header(min_length=20, description="Random text that the guest makes up.")]


async def _hall(connection: HTTPConnection) -> Hall:
    hall: Hall = connection.app.state.hall
    return hall


TheHall = Annotated[Hall, Depends(_hall)]


async def _seat(key: Key, hall: TheHall) -> Seat:
    return await hall.visit(key)


MySeat = Annotated[Seat, Depends(_seat)]


class Player(NamedTuple):
    table: Table
    seat: int


async def _player(seat: MySeat) -> AsyncIterator[Player]:
    """Players' requests to one table take turns."""
    if seat.number is None:
        raise Refused(403, "spectator")
    async with seat.table.lock:
        yield Player(seat.table, seat.number)


async def _lang(
    lang: Annotated[str, Query(description="`pt`, or else English.")] = "en",
) -> telling.Language:
    return "pt" if lang == "pt" else "en"


async def _name(name: Annotated[str, Query(description="Cut to 24 characters.")] = "") -> Any:
    return telling.to_name(name)


Body = Annotated[bytes, Depends(read_body)]
Me = Annotated[Player, Depends(_player)]
Lang = Annotated[telling.Language, Depends(_lang)]
Name = Annotated[str | None, Depends(_name)]
Version = Annotated[int, Path(description="The version that the player was looking at.")]
After = Annotated[int | None, Query(description="Wait for news if this is still the version.")]
MoveSeconds = Annotated[int, Query(ge=1, le=WEEK, description="A friend's time for each move.")]


def parse(body: bytes, cls: Any) -> Any:
    """The library reads bodies. It is stricter than FastAPI's parser, and names each fault."""
    try:
        return colunas.loads(body, cls)
    except colunas.ProtocolError as error:
        raise Refused(400, "malformed", str(error)) from None


@contextlib.contextmanager
def by_the_rules(lang: telling.Language) -> Iterator[None]:
    try:
        yield
    except colunas.IllegalAction as refusal:
        raise Refused(422, refusal.reason, colunas.describe(refusal, lang=lang)) from None


def taking(name: str) -> dict[str, Any]:
    """Document a route's body. The replies' annotations put these schemas into the document."""
    return taking_schema({"$ref": f"#/components/schemas/Colunas{name}"})


def taking_schema(schema: dict[str, Any], kind: str = "application/json") -> dict[str, Any]:
    return {"requestBody": {"required": True, "content": {kind: {"schema": schema}}}}


def refusing(**meanings: str) -> dict[int | str, dict[str, Any]]:
    """Document a route's refusals. `_404="…"` describes status 404."""
    return {
        status.lstrip("_"): {"model": Problem, "description": meaning}
        for status, meaning in meanings.items()
    }


OCTETS = "application/octet-stream"
GONE = refusing(_404="`gone`: there is no such game.")
SECRET = GONE | refusing(_403="`secret`: the game has not ended.")
STALE = GONE | refusing(_409="`stale`: the game has moved on, or has ended.")
SPECTATOR = refusing(_403="`spectator`: only a player may do this.")
FULL = refusing(_503="`full`: there is no room for a game. `storage`: the database failed.")
BODY = refusing(
    _400="`malformed`: the body, the query or a header is wrong.",
    _413="`too_large`: the body is too long.",
    _415="`malformed`: the content type is not JSON.",
)
PLAYER = BODY | GONE | SPECTATOR
RULES = refusing(_422="The rules refuse it. `error` is their reason.")
CLOSED = GONE | refusing(_410="`used`, or the game is `over`.")
NOT_LATE = refusing(_409="`not_late`: the other side's time is not up.")
NO_REMATCH = refusing(_409="`no_rematch`: there is none to offer or decline.")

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
    body: Body,
    opponent: opponents.Opponent,
    name: Name,
    hall: TheHall,
    move_seconds: MoveSeconds = 24 * 3600,
) -> replies.Key:
    """Deal a new game, and take its seat 0."""
    rules = parse(body, colunas.Rules)
    if opponent == "friend":
        table = await hall.open(
            rules, opponent, host_name=name, invite=new_key(), move_seconds=move_seconds
        )
    else:
        table = await hall.open(rules, opponent, host_name=name, guest_name="Bot")
    return replies.Key(key=table.row.host_key)


@api.post("/summaries", openapi_extra=taking_schema({"type": "string"}, OCTETS), responses=BODY)
async def summarize(body: Body, hall: TheHall) -> replies.Summaries:
    """Get the games of some keys, one to a line. It does not count as being at those games."""
    games = {}
    for key in body.decode(errors="replace").split():
        with contextlib.suppress(Refused):
            seat = await hall.seat(key)
            games[key] = telling.summary(*seat, await hall.rematch_key(*seat))
    return replies.Summaries(games=games)


@api.get("/invitation", responses=CLOSED)
async def get_invitation(invite: Invite, lang: Lang, hall: TheHall) -> replies.Invitation:
    """Read an invitation without using it."""
    table = await hall.invited(invite)
    table.check_invitation()
    rules = table.game.state.rules
    return replies.Invitation(
        host=table.row.host_name,
        rules=rules,
        text=colunas.describe(rules, lang=lang),
        move_seconds=table.row.move_seconds,
    )


@api.post("/invitation", responses=BODY | CLOSED)
async def join(invite: Invite, secret: Secret, name: Name, hall: TheHall) -> replies.Key:
    """Use an invitation, and take seat 1. Asking again with the same secret gives the same key."""
    table = await hall.invited(invite)
    async with table.lock:
        return replies.Key(key=await table.join(secret, name))


@api.get("/seat", responses=GONE)
async def get_report(
    seat: MySeat, lang: Lang, hall: TheHall, cursor: Cursor = None, after: After = None
) -> replies.Report:
    """Get the game, and the events since the cursor. With `after`, wait up to 20 s for news."""
    if after == seat.table.row.version:
        await seat.table.wait(seat.table.news)
    return telling.report(*seat, lang, cursor, await hall.rematch_key(*seat))


@api.websocket("/seat/news")
async def announce_news(socket: WebSocket, hall: TheHall) -> None:
    """Send the version now, whenever there is news, and as a sign of life when there is none.

    A page cannot give a WebSocket headers, so the key is the first message. It does not wait on
    HTTP instead, because a browser opens only six such connections to a server.
    """

    async def announce(table: Table) -> None:
        with contextlib.suppress(WebSocketDisconnect, Refused):
            while True:
                news = table.news
                await socket.send_text(str(table.row.version))
                await table.wait(news)
                await hall.visit(key)

    await socket.accept()
    try:
        key = (await asyncio.wait_for(socket.receive(), 10)).get("text") or ""
        table, seat = await hall.visit(key)
    except (TimeoutError, Refused):
        return
    with table.listening(seat):
        announcing = asyncio.create_task(announce(table))
        try:
            await socket.receive()  # a page sends nothing more, so this returns when it has left
        finally:
            announcing.cancel()


@api.post(
    "/seat/play/{version:int}", openapi_extra=taking("Action"), responses=PLAYER | STALE | RULES
)
async def play(me: Me, version: Version, body: Body, lang: Lang) -> replies.Done:
    """Make a move. A request that is sent twice plays once, since its version is then stale."""
    with by_the_rules(lang):
        await me.table.play(me.seat, version, parse(body, colunas.Action))
    return replies.Done()


@api.post(
    "/seat/undo/{version:int}",
    responses=PLAYER | RULES | refusing(_409="`stale`, or `too_late`: that move's time is up."),
)
async def undo(me: Me, version: Version, lang: Lang) -> replies.Done:
    """Take back one's last move, where the report's `can_undo` allows it."""
    with by_the_rules(lang):
        await me.table.undo(me.seat, version)
    return replies.Done()


@api.post("/seat/resign", responses=PLAYER | STALE)
async def resign(me: Me) -> replies.Done:
    """Give up the game, whoever is to act. Before the friend has joined, this calls it off."""
    await me.table.resign(me.seat)
    return replies.Done()


@api.post("/seat/claim", responses=PLAYER | NOT_LATE)
async def claim(me: Me) -> replies.Done:
    """Win a game in which the other side's time is up."""
    await me.table.claim(me.seat)
    return replies.Done()


@api.post("/seat/call-off", responses=PLAYER | NOT_LATE)
async def call_off(me: Me) -> replies.Done:
    """End a game with no winner, before the friend has joined or once their time is up."""
    await me.table.call_off(me.seat)
    return replies.Done()


@api.post("/seat/rematch", responses=PLAYER | FULL | NO_REMATCH)
async def ask_for_rematch(me: Me, hall: TheHall) -> replies.Done:
    """Offer or accept a rematch. Once it is agreed, each report's `rematch` is its seat's key."""
    await hall.ask_for_rematch(*me)
    return replies.Done()


@api.post("/seat/decline", responses=PLAYER | NO_REMATCH)
async def decline_rematch(me: Me, hall: TheHall) -> replies.Done:
    """Decline the rematch that the other side offers."""
    await hall.decline_rematch(*me)
    return replies.Done()


@api.get("/seat/hint", responses=STALE | refusing(_403="`no_hints`: no bot is faced."))
async def get_hint(seat: MySeat, lang: Lang) -> replies.Hint:
    """Get advice against a bot, worked out from the player's own view."""
    view, version = seat.table.game.view(seat.number), seat.table.row.version
    if not seat.table.has_bot or seat.number is None:
        raise Refused(403, "no_hints")
    if view.to_act != seat.number:
        raise Refused(409, "stale")
    advice = [
        replies.Advice(
            action=each.action,
            win_chance=each.win_chance,
            text=colunas.describe(each.action, viewer=view, lang=lang),
        )
        for each in await opponents.advise(view)
    ]
    return replies.Hint(version=version, advice=advice)


@api.get("/seat/record", responses=GONE | SPECTATOR | refusing(_422="`no_record`: it has none."))
async def get_record(me: Me, lang: Lang) -> replies.Record:
    """Get the game as this player has seen it, as text, with none of the other's hidden cards."""
    try:
        return replies.Record(text=notation.dumps(me.table.log(), seat=me.seat, lang=lang))
    except colunas.ColunasError:
        raise Refused(422, "no_record") from None


@api.get("/seat/log", responses=SECRET)
async def get_log(seat: MySeat) -> wire.GameLog:
    """Get the log of a game that has ended."""
    if not seat.table.game.is_over:
        raise Refused(403, "secret")
    return seat.table.log()


@api.get("/seat/look-back", response_model=replies.LookBack, responses=SECRET)
async def look_back(seat: MySeat, lang: Lang) -> Response:
    """Get every position of a game that has ended."""
    text = await to_process.run_sync(looking_back.on_log, await get_log(seat), seat.number, lang)
    return Response(text, media_type="application/json")


@api.post(
    "/look-back",
    response_model=replies.LookBack,
    openapi_extra=taking_schema({"type": "string", "format": "binary"}, OCTETS),
    responses=BODY | refusing(_422="`bad_log`, or `unknown_seat`: its cards were not written."),
)
async def look_back_on_file(
    body: Body,
    lang: Lang,
    hall: TheHall,
    game: Annotated[int, Query(ge=1, description="Which of the file's valid games.")] = 1,
    seat: Annotated[int | None, Query(ge=0, le=1, description="Whose side to take.")] = None,
) -> Response:
    """Get every position of a game in any file that `read_logs` reads. Nothing is kept."""
    job = partial(looking_back.on_file, body, game, seat, lang, hall.settings.max_moves)
    with anyio.move_on_after(20):  # a small gzipped file can hold a huge text
        text = await to_process.run_sync(job, cancellable=True)
        return Response(text, media_type="application/json")
    raise Refused(413, "too_large")
