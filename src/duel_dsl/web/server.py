"""Serves one room to this computer alone.

Any page in the same browser can send requests to a local port. So each must carry the token of this
run, name this server as its Host, which a rebound domain does not, and come from its own page.
"""

from __future__ import annotations

import asyncio
import json
import logging
import secrets
import socket
import sys
import webbrowser
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from http import HTTPStatus
from pathlib import Path
from threading import Thread
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, HTTPError, RequestHandler

from duel_dsl.language.dialects.detection import spoken_dialect
from duel_dsl.messages import say
from duel_dsl.play.table import Table
from duel_dsl.translations import Choice, speaking
from duel_dsl.web.commands import BadRequest, Request, carry_out
from duel_dsl.web.company import Company
from duel_dsl.web.log import Log
from duel_dsl.web.page import Page, page_words
from duel_dsl.web.page_state import page_state, saving_state
from duel_dsl.web.room import Room
from duel_dsl.web.scene import Json

LOOPBACK = "127.0.0.1"
TOKEN_HEADER = "X-Table-Token"
LARGEST_REQUEST = 64 * 1024


class TableServer:
    """It listens from the moment that it is made, on a port that the system picks."""

    def __init__(self, room: Room) -> None:
        self.room, self.log, self.page = room, Log(), Page()
        self.token = secrets.token_urlsafe(24)
        self._sockets = bind_sockets(0, LOOPBACK, socket.AF_INET)
        port = self._sockets[0].getsockname()[1]
        self.hosts = (f"{LOOPBACK}:{port}", f"localhost:{port}")
        self.address = f"http://{self.hosts[0]}/?token={self.token}"

    async def serve(self, until: asyncio.Event) -> None:
        # Requests are answered one at a time, so the room needs no lock.
        application = Application(
            [("/", _PageHandler, {"server": self}), (r"/(\w+)", _AskHandler, {"server": self})],
            default_handler_class=_Guarded,
            default_handler_args={"server": self},
            log_function=lambda handler: None,
        )
        server = HTTPServer(application, max_body_size=LARGEST_REQUEST)
        server.add_sockets(self._sockets)
        try:
            await until.wait()
        finally:
            server.stop()
            await server.close_all_connections()

    def language(self) -> AbstractContextManager[object]:
        return speaking(Choice(self.room.state.reader.dialect.code, is_asked_for=True))

    # What the page can ask, each at the path of its name.

    def state(self, request: Request) -> Json:
        self.room.reload_packs()
        if request.maybe("version", int) == self.room.version:
            return {}
        return self._whole_state()

    def command(self, request: Request) -> Json:
        carry_out(self.room, request)
        return self._whole_state()

    def completions(self, request: Request) -> Json:
        return {"words": self.room.completions(request.one("text", str))}

    def saving(self, request: Request) -> Json:
        return saving_state(self.room)

    def _whole_state(self) -> Json:
        with self.language():
            language = self.room.state.reader.dialect.code
            return page_state(self.room, self.log) | {"language": language, "words": page_words()}


def open_table(table: Table, *, against_bots: bool) -> None:
    """Serve the table until Ctrl-C. For someone at a terminal, it opens their browser too."""
    seats = len(table.now.game.rules.seats)
    company = Company.against_bots(seats) if against_bots else Company.of_people(seats)
    room = Room(table, company, Path.cwd())
    room.set_dialect(spoken_dialect())
    server = TableServer(room)
    print(say("web-serving", address=server.address), flush=True)
    if sys.stdout.isatty():
        # A browser that runs in the terminal would not return before the server had started.
        Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
    # Tornado would print each refused request, with any token that it had.
    logging.getLogger("tornado.general").setLevel(logging.ERROR)
    with suppress(KeyboardInterrupt):
        asyncio.run(server.serve(asyncio.Event()))


QUESTIONS: dict[str, Callable[[TableServer, Request], Json]] = {
    each.__name__: each
    for each in (
        TableServer.state,
        TableServer.command,
        TableServer.completions,
        TableServer.saving,
    )
}


class _Guarded(RequestHandler):
    def initialize(self, server: TableServer) -> None:
        self.server = server

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Cross-Origin-Resource-Policy", "same-origin")

    def prepare(self) -> None:
        headers, is_a_visit = self.request.headers, self.request.method == "GET"
        host, origin = headers.get("Host"), headers.get("Origin")
        token = (
            self.get_query_argument("token", "") if is_a_visit else headers.get(TOKEN_HEADER, "")
        )
        # A browser names no origin when it opens an address.
        is_own_page = origin == f"http://{host}" or (is_a_visit and origin is None)
        has_token = secrets.compare_digest(token.encode(), self.server.token.encode())
        if not (host in self.server.hosts and is_own_page and has_token):
            raise HTTPError(HTTPStatus.FORBIDDEN)

    def write_error(self, status_code: int, **details: Any) -> None:
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        with self.server.language():
            is_forbidden = status_code == HTTPStatus.FORBIDDEN
            self.finish(say("web-forbidden") if is_forbidden else HTTPStatus(status_code).phrase)


class _PageHandler(_Guarded):
    def get(self) -> None:
        self.set_header("Content-Security-Policy", self.server.page.policy)
        with self.server.language():
            self.write(self.server.page.html(self.server.room.state.reader.dialect.code))


class _AskHandler(_Guarded):
    def post(self, name: str) -> None:
        if name not in QUESTIONS:
            raise HTTPError(HTTPStatus.NOT_FOUND)
        try:
            with self.server.language():
                self.write(QUESTIONS[name](self.server, _request_in(self.request.body)))
        except BadRequest:
            raise HTTPError(HTTPStatus.BAD_REQUEST) from None


def _request_in(body: bytes) -> Request:
    try:
        return Request(json.loads(body))
    except (ValueError, RecursionError):
        raise BadRequest from None
