"""What every request must pass, and the one form in which any request is refused."""

import logging
import re
import sqlite3

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.requests import HTTPConnection
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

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
        super().__init__(status, code, text)  # so that it can come back from another process
        self.status, self.code, self.text = status, code, text


async def read_body(request: HTTPConnection) -> bytes:
    """The body of a POST, which must be short, and declared as JSON or as a file's bytes."""
    body = bytearray()
    if isinstance(request, Request) and request.method == "POST":
        # Another site's page cannot send these types without asking first.
        kind = request.headers.get("content-type", "").lower()
        if not re.match(r"application/(([\w.-]+\+)?json|octet-stream)\s*(;|$)", kind):
            raise Refused(415, "malformed")
        limit = MAX_LOG_BODY if request.scope["path"].endswith("/api/look-back") else MAX_BODY
        # A chunked body declares no length, so the bytes are counted as they come.
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                raise Refused(413, "too_large")
    return bytes(body)


def _wrap(app: ASGIApp) -> ASGIApp:
    """Add HEADERS to every response, and answer HEAD wherever GET is answered."""

    async def middleware(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        if scope.get("method") == "HEAD":
            scope = {**scope, "method": "GET"}  # uvicorn leaves the body out
        await app(scope, receive, send_with_headers)

    return middleware


async def _refuse(_: Request, error: Exception) -> JSONResponse:
    status, problem, headers = 400, Problem(error="malformed"), None
    match error:
        case Refused():
            status, problem = error.status, Problem(error=error.code, text=error.text)
        case HTTPException():
            status, problem.text, headers = error.status_code, error.detail, error.headers
        case sqlite3.Error():
            logging.error("The database failed: %s", error)
            status, problem.error = 503, "storage"
    return JSONResponse(problem.model_dump(exclude_none=True), status, headers)


def install(app: FastAPI) -> None:
    app.add_middleware(_wrap)
    for kind in Refused, HTTPException, sqlite3.Error, RequestValidationError, ClientDisconnect:
        app.add_exception_handler(kind, _refuse)
