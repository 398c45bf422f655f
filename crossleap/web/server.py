"""The HTTP side: routes, guards and cancelling."""

import asyncio
import re
from collections.abc import Callable
from dataclasses import replace
from importlib.resources import files
from threading import Event
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from crossleap.engine.settings import Settings
from crossleap.errors import CrossleapError, InputError
from crossleap.formats.notes import AmbiguityError
from crossleap.formats.structured import json_documents, to_json
from crossleap.text import decode
from crossleap.web import answers, pasting

MAX_BODY_BYTES = 2**19
MAX_SOLVES = 8
MEMORY_LIMIT_MB = 2000
TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def _refusal(status: int, message: str, **more: Any) -> Response:
    return Response(to_json({"error": message} | more), status, HEADERS, "application/json")


class LocalOnly:
    """Another site can point its own name, or a form, at this port. Both are refused here."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self.app
        if scope["type"] == "http":
            headers = Headers(scope=scope)
            host = headers.get("host", "").lower()
            if not re.fullmatch(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]{1,5})?", host):
                app = _refusal(403, "this server answers only as localhost or 127.0.0.1")
            elif headers.get("origin", f"http://{host}").lower() != f"http://{host}":
                app = _refusal(403, "this server answers only its own page")
        await app(scope, receive, send)


def make_app(time_limit: float) -> Starlette:
    settings = Settings(time_limit, memory_limit=MEMORY_LIMIT_MB, jobs=MAX_SOLVES)
    slots = asyncio.Semaphore(MAX_SOLVES)

    def asking(path: str, answer: Callable[[Any, Settings], Any]) -> Route:
        async def endpoint(request: Request) -> Response:
            body = b""
            try:
                async for chunk in request.stream():
                    if len(body := body + chunk) > MAX_BODY_BYTES:
                        return _refusal(
                            413, f"a request may have at most {MAX_BODY_BYTES >> 10} kB"
                        )
            except ClientDisconnect:
                return _refusal(400, "the request was cut off")
            if slots.locked():
                return _refusal(503, f"{MAX_SOLVES} solves are running; cancel one or wait")
            cancel = Event()
            hang_up = asyncio.ensure_future(request.receive())  # all that can still come
            hang_up.add_done_callback(lambda _: cancel.set())
            try:
                async with slots:
                    documents = list(json_documents(decode(body)))
                    if len(documents) != 1:
                        raise InputError("send one JSON object")
                    reply = await run_in_threadpool(
                        answer, documents[0].value, replace(settings, cancel=cancel)
                    )
                return Response(to_json(reply), 200, HEADERS, "application/json")
            except AmbiguityError as question:
                return _refusal(400, question.words, choices=pasting.buttons(question.choices))
            except CrossleapError as error:
                return _refusal(400 if isinstance(error, InputError) else 422, str(error))
            finally:
                hang_up.cancel()

        return Route(path, endpoint, methods=["POST"])

    def fixed(path: str, content: bytes | str, media_type: str) -> Route:
        async def endpoint(request: Request) -> Response:
            return Response(content, 200, HEADERS, media_type)

        return Route(path, endpoint)

    # The files are read now, so no request ever leads to the file system.
    pages = [
        fixed(f"/{file.name}".removesuffix("index.html"), file.read_bytes(), TYPES[suffix])
        for file in files("crossleap.web").joinpath("static").iterdir()
        if (suffix := file.name.rpartition(".")[2]) in TYPES
    ]
    routes = [
        fixed("/api/about", to_json(answers.about(settings)), "application/json"),
        asking("/api/solve", answers.solve),
        asking("/api/backends", answers.backends),
        asking("/api/check", answers.check),
        asking("/api/map", pasting.read_map),
        asking("/api/herd", answers.herd),
    ]
    return Starlette(routes=[*pages, *routes], middleware=[Middleware(LocalOnly)])
