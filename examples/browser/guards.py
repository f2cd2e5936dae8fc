"""What every request must pass, and the one form in which any request is refused."""

import logging
import re
import sqlite3

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

import colunas

MAX_BODY = 2048
MAX_LOG_BODY = 512 * 1024
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:",
    "Cache-Control": "no-store",
}


class Problem(BaseModel):
    """Why a request was refused. It has changed nothing."""

    error: str
    text: str | None = None


class Refused(Exception):
    """A request that changes nothing. The page has words for each code."""

    def __init__(self, status: int, code: str, text: str | None = None) -> None:
        self.status, self.code, self.text = status, code, text

    def response(self) -> JSONResponse:
        problem = Problem(error=self.code, text=self.text)
        return JSONResponse(problem.model_dump(exclude_none=True), self.status)


class Guard:
    """Middleware that lets in only small JSON bodies, and adds HEADERS to every response."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        app = self.app
        if scope.get("method") == "POST":
            try:
                receive = await _read_ahead(scope, receive)
            except Refused as refused:
                app = refused.response()
        await app(scope, receive, send_with_headers)


async def _read_ahead(scope: Scope, receive: Receive) -> Receive:
    # Another site's page cannot send this type without asking first.
    kind = Headers(scope=scope).get("content-type", "").lower()
    if not re.match(r"application/([\w.-]+\+)?json\s*(;|$)", kind):
        raise Refused(415, "malformed")
    # A chunked body declares no length, so the bytes are counted as they come.
    limit = MAX_LOG_BODY if scope["path"].endswith("/api/look-back") else MAX_BODY
    body, more = bytearray(), True
    while more:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise Refused(400, "malformed")
        body += message.get("body", b"")
        more = message.get("more_body", False)
        if len(body) > limit:
            raise Refused(413, "too_large")
    unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

    async def receive_again() -> Message:
        return unread.pop() if unread else await receive()

    return receive_again


def _refusal(error: Exception) -> Refused:
    match error:
        case Refused():
            return error
        case RequestValidationError():
            # The input is never repeated: it may hold a seed.
            fault = error.errors()[0]
            source, *path = fault["loc"]
            if fault["type"] == "json_invalid":
                return Refused(400, "malformed", f"not JSON, at character {path[0] + 1}")
            if source != "body":
                return Refused(400, "malformed")
            steps = [f"[{step}]" if isinstance(step, int) else f".{step}" for step in path]
            return Refused(400, "malformed", f"${''.join(steps)}: {fault['msg']}")
        case HTTPException():
            return Refused(error.status_code, "malformed", error.detail)
        case sqlite3.Error():
            logging.error("The database failed: %s", error)
            return Refused(503, "storage")
    return Refused(400, "malformed", str(error))


def install(app: FastAPI) -> None:
    async def refuse(_: Request, error: Exception) -> JSONResponse:
        response = _refusal(error).response()
        if isinstance(error, HTTPException):
            response.headers.update(error.headers or {})
        return response

    app.add_middleware(Guard)
    kinds = Refused, RequestValidationError, HTTPException, sqlite3.Error, colunas.ProtocolError
    for kind in kinds:
        app.add_exception_handler(kind, refuse)
