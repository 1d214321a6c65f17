"""Who and what is turned away, before any work is done for it."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Awaitable, Callable
from time import monotonic

from aiohttp import web

from tracker.phones.link import Link

COOKIE = "phone"
MOST_CONNECTIONS = 32
MOST_BYTES = 1024
MOST_BYTES_IN_A_HEADER = 16_384  # other sites on the laptop's address add their cookies
_MOST_A_SECOND = 10
_MOST_A_SECOND_FROM_AN_ADDRESS = 100  # since a cookie is easy to change
_SECONDS_FOR_A_REQUEST = 5
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


def phone_of(request: web.Request) -> str:
    return request.cookies.get(COOKIE, "")


class Guards:
    """Each connection serves one request, so that a phone holds only the one for its stream."""

    def __init__(self, link: Link, fault: Callable[[Exception], None]) -> None:
        self._link, self._fault = link, fault
        self._second = 0
        self._counts: Counter[object] = Counter()
        self._waiting: set[web.RequestHandler] = set()  # for their request to be whole

    def application(self) -> web.Application:
        app = web.Application(middlewares=[self._check], client_max_size=MOST_BYTES)
        app.on_response_prepare.append(self._add_headers)
        return app

    def admit(self, server: web.Server) -> asyncio.Protocol:
        """What is to serve a new connection."""
        if len(self._waiting.union(server.connections)) >= MOST_CONNECTIONS:
            return _Full()
        handler = server()
        self._waiting.add(handler)
        asyncio.get_running_loop().call_later(_SECONDS_FOR_A_REQUEST, self._drop_if_waiting, handler)
        return handler

    def _drop_if_waiting(self, handler: web.RequestHandler) -> None:
        if handler in self._waiting:
            self._waiting.remove(handler)
            handler.force_close()

    @web.middleware
    async def _check(
        self, request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        given = request.raw_path.partition("?")[0].removeprefix("/").partition("/")[0]
        if not secrets.compare_digest(given.encode(errors="replace"), self._link.token.encode()):
            raise web.HTTPNotFound(text="This link does not work. Scan the code again.")
        if self._is_too_often(request):
            raise web.HTTPTooManyRequests(headers={"Retry-After": "1"}, text="Too many at once. Try again.")
        if (request.content_length or 0) > MOST_BYTES:
            raise web.HTTPRequestEntityTooLarge(MOST_BYTES, request.content_length or 0)
        try:
            return await handler(request)
        except (web.HTTPException, ConnectionError):
            raise
        except Exception as error:
            self._fault(error)
            raise web.HTTPInternalServerError from None

    def _is_too_often(self, request: web.Request) -> bool:
        if (second := int(monotonic())) != self._second:
            self._second, self._counts = second, Counter()
        address, phone = request.remote, (request.remote, phone_of(request))
        self._counts.update([address, phone])
        return self._counts[phone] > _MOST_A_SECOND or self._counts[address] > _MOST_A_SECOND_FROM_AN_ADDRESS

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        self._waiting.discard(request.protocol)
        response.headers.update(_HEADERS | {"Connection": "close"})
        response.force_close()


class _Full(asyncio.Protocol):
    """Refuses a connection at once."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        transport.write(b"HTTP/1.1 503 Service Unavailable\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
        transport.write_eof()  # closing with its request unread could lose this answer
        asyncio.get_running_loop().call_later(0.2, transport.close)
