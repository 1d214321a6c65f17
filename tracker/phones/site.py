"""What the server answers, once a request has got past the guards."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from importlib.resources import files
from typing import TypeVar

from aiohttp import web
from msgspec import DecodeError, Struct, json, to_builtins

from tracker.phones.board import Board
from tracker.phones.guards import COOKIE, Guards, phone_of
from tracker.phones.link import Link, new_secret
from tracker.phones.questions import Answer

SECONDS_BETWEEN_HEARTBEATS = 4
_SECONDS_FOR_A_WRITE = 10
_SECONDS_IN_A_YEAR = 365 * 24 * 3600
_FILES = {"": "text/html", "page.css": "text/css", "page.js": "text/javascript"}
_Body = TypeVar("_Body")


class _Pick(Struct, forbid_unknown_fields=True):
    name: str


class Site:
    """It runs on the server's thread. The GM's thread sets `board`, and reads the other public values."""

    def __init__(self, link: Link, changed: Callable[[], None]) -> None:
        """`changed` is called when a phone has come, gone, picked or answered."""
        self._link, self._changed = link, changed
        self.board = Board()
        self.answers: dict[str, Answer] = {}  # by question
        self.connected: tuple[str, ...] = ()  # the phone behind each stream
        self.claims: dict[str, str] | None = None  # the new phone that asks, by seat. None if no GM is there
        self.has_been_visited = False
        self._streams: dict[asyncio.Event, str] = {}

    def application(self, guards: Guards) -> web.Application:
        app = guards.application()
        app.add_routes([web.get(f"/{{token}}/{name}", self._file) for name in _FILES])
        app.add_routes(
            [
                web.get("/{token}", self._add_the_slash),
                web.get("/{token}/state", self._state),
                web.get("/{token}/events", self._events, allow_head=False),
                web.post("/{token}/seat", self._seat),
                web.post("/{token}/answer", self._answer),
            ]
        )
        return app

    def wake(self) -> None:
        """Have every stream send the whole view."""
        for stream in self._streams:
            stream.set()

    def _view_for(self, phone: str) -> bytes:
        board, seat = self.board, self._link.pc_of(phone)
        own = board.pcs.get(seat or "")
        mine = {
            "warning": board.warning,
            "seated": seat is not None,
            "you": own,
            "answered": bool(own and own.asked and own.asked.id in self.answers),
            "free": [board.pcs[key].seen.name for key in self._in_sight() if key not in self._link.seats],
            "away": [board.pcs[key].seen.name for key in self._in_sight() if self._may_be_claimed(key)],
            "is_asking": phone in (self.claims or {}).values(),
        }
        return json.encode(to_builtins(board.view) | mine)

    def _in_sight(self) -> list[str]:
        return [key for key, pc in self.board.pcs.items() if not pc.is_hidden]

    def _may_be_claimed(self, seat: str) -> bool:
        """Its phone is gone, perhaps since the laptop's address has changed, which loses the cookie."""
        holder = self._link.seats.get(seat)
        return self.claims is not None and holder is not None and holder not in self.connected

    async def _add_the_slash(self, request: web.Request) -> web.Response:
        raise web.HTTPFound(f"/{self._link.token}/")

    async def _file(self, request: web.Request) -> web.Response:
        name = request.path.rpartition("/")[2]
        body = (files("tracker.phones") / "page" / (name or "index.html")).read_bytes()
        response = web.Response(body=body, content_type=_FILES[name], charset="utf-8")
        if not name:
            self.has_been_visited = True
            phone, path = phone_of(request) or new_secret(), f"/{self._link.token}/"
            response.set_cookie(
                COOKIE, phone, path=path, max_age=_SECONDS_IN_A_YEAR, httponly=True, samesite="Lax"
            )
        return response

    async def _state(self, request: web.Request) -> web.Response:
        return web.Response(body=self._view_for(phone_of(request)), content_type="application/json")

    async def _events(self, request: web.Request) -> web.StreamResponse:
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        due, phone = asyncio.Event(), phone_of(request)
        self._streams[due] = phone
        self._count_streams()
        try:
            with suppress(ConnectionError, TimeoutError):
                while request.match_info["token"] == self._link.token:
                    due.clear()
                    await asyncio.wait_for(
                        response.write(b"data: " + self._view_for(phone) + b"\n\n"), _SECONDS_FOR_A_WRITE
                    )
                    with suppress(TimeoutError):
                        await asyncio.wait_for(due.wait(), SECONDS_BETWEEN_HEARTBEATS)
        finally:
            del self._streams[due]
            self._count_streams()
            if request.transport:  # a stalled phone would never take what is left to send
                request.transport.abort()
        return response

    def _count_streams(self) -> None:
        self.connected, self.has_been_visited = tuple(self._streams.values()), True
        self.wake()
        self._changed()

    async def _seat(self, request: web.Request) -> web.Response:
        name, phone = (await _body(request, _Pick)).name, phone_of(request)
        seat = next((key for key in self._in_sight() if self.board.pcs[key].seen.name == name), None)
        if not phone:
            raise web.HTTPForbidden(text="This needs a cookie. Allow them for this page, and load it again.")
        held = self._link.pc_of(phone)
        if seat and held and held not in self.board.pcs and seat not in self._link.seats:
            self._link.give(seat, phone)
        elif seat and held not in self.board.pcs and self._may_be_claimed(seat):
            self.claims = {**(self.claims or {}), seat: phone}
        elif not seat or not self._link.take(seat, phone):
            raise web.HTTPConflict(text="That character cannot be picked. The GM can free it.")
        return self._done()

    async def _answer(self, request: web.Request) -> web.Response:
        answer = await _body(request, Answer)
        own = self.board.pcs.get(self._link.pc_of(phone_of(request)) or "")
        if not own:
            raise web.HTTPForbidden(text="Pick your character first.")
        if not own.asked or own.asked.id != answer.question or answer.question in self.answers:
            raise web.HTTPConflict(text="Too late: that question is no longer open.")
        if why := answer.why_not(own.asked):
            raise web.HTTPBadRequest(text=why)
        still_open = {pc.asked.id for pc in self.board.pcs.values() if pc.asked}
        self.answers = {id: it for id, it in self.answers.items() if id in still_open} | {
            answer.question: answer
        }
        return self._done()

    def _done(self) -> web.Response:
        self.wake()
        self._changed()
        return web.Response(status=204)


async def _body(request: web.Request, kind: type[_Body]) -> _Body:
    try:
        return json.decode(await request.read(), type=kind)
    except (DecodeError, UnicodeError, RecursionError):
        raise web.HTTPBadRequest(text="That cannot be read.") from None
