"""Play Colunas in a browser, against a bot or a friend. Games are kept in a SQLite file."""

import argparse
import asyncio
import contextlib
import gc
import mimetypes
import signal
import socket
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

import guards
import uvicorn
from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from hall import Hall
from routes import api
from store import BadDatabase
from table import Settings

STATIC = Path(__file__).parent / "static"


def create_app(*, db: Path | None = None, **settings: Any) -> FastAPI:
    """The keywords are those of `Settings`."""
    hall = Hall(db, Settings(**settings))

    @contextlib.asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        tidying = asyncio.create_task(hall.keep_tidy())
        yield
        tidying.cancel()
        await hall.close()

    # FastAPI's own documentation pages load scripts from elsewhere, which the guard forbids.
    app = FastAPI(title="Colunas", version="2", lifespan=lifespan, docs_url=None, redoc_url=None)
    app.state.hall = hall
    guards.install(app)
    app.include_router(api)

    # Windows' registry may call a script plain text, and a browser then refuses to run it.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    mimetypes.add_type("text/html", ".html")
    app.mount("/static", StaticFiles(directory=STATIC))

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(STATIC / "index.html")

    return app


class Server(uvicorn.Server):
    """It says where it listens, and stops without waiting for long polls to run out."""

    def __init__(self, app: FastAPI, host: str, port: int) -> None:
        super().__init__(uvicorn.Config(app, host, port, log_level="warning", ws_max_size=1024))
        self.hall: Hall = app.state.hall

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        port = self.servers[0].sockets[0].getsockname()[1]
        self.address = f"http://{self.config.host}:{port}/"
        print(f"Colunas is at {self.address} (Ctrl-C stops it)", flush=True)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.hall.release_waiters()
        await super().shutdown(sockets)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--host", default="127.0.0.1", help="default: this machine only")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 takes a free one")
    parser.add_argument("--db", type=Path, default="colunas.db", help="default: colunas.db")
    parser.add_argument(
        "--max-games", type=int, default=Settings.max_games, help="open at once; default: 1000"
    )
    parser.add_argument(
        "--delete-after", type=int, metavar="DAYS", help="delete ended games; default: never"
    )
    arguments = parser.parse_args()
    if not 0 <= arguments.port <= 65535:
        parser.error("a port is from 0 to 65535")
    days = arguments.delete_after
    if arguments.max_games < 1 or (days is not None and not 1 <= days <= 36500):
        parser.error("--max-games is at least 1, and --delete-after is from 1 to 36500")
    try:
        app = create_app(db=arguments.db, max_games=arguments.max_games, delete_after_days=days)
    except BadDatabase as error:
        parser.exit(1, f"{parser.prog}: {error}. Name another file with --db.\n")
    server = Server(app, arguments.host, arguments.port)
    # Closing the terminal stops the server between two commits, unless `nohup` started it.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, server.handle_exit)
    gc.freeze()  # or each full collection walks all that was imported, and stalls every game
    with contextlib.suppress(KeyboardInterrupt):
        server.run()


if __name__ == "__main__":
    main()
