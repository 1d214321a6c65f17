"""The server, on a thread and an event loop of its own, so that it can never hold up the fight."""

import asyncio
import logging
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from aiohttp import web

from tracker.phones.addresses import USUAL_PORT, addresses, listen, url_of
from tracker.phones.board import Board
from tracker.phones.guards import MOST_BYTES, MOST_BYTES_IN_A_HEADER, Guards
from tracker.phones.link import Link
from tracker.phones.site import Site

_SECONDS_TO_STOP = 0.1
# aiohttp would log each malformed request, onto the GM's screen.
_SILENCE = logging.Logger("phones", logging.CRITICAL + 1)


class Server:
    """It listens from when it is made until `stop`. `changed` and `fault` are called on its own thread."""

    def __init__(
        self,
        link: Link,
        host: str,
        port: int | None,
        changed: Callable[[], None],
        fault: Callable[[Exception], None],
    ) -> None:
        """With no host or port, it takes those that the link last had, or failing that the likeliest."""
        last_host, last_port = link.address
        if not host:
            hosts = [address.host for address in addresses()]
            host = last_host if last_host in hosts else hosts[0]
        listening = listen(host, last_port or USUAL_PORT if port is None else port, or_any_port=port is None)
        self.host, self.port = host, listening.getsockname()[1]
        self.site, self._link, self._fault = Site(link, changed), link, fault
        # Windows' usual loop closes the listening socket when one connection fails.
        self._loop, self._stopping = asyncio.SelectorEventLoop(), asyncio.Event()
        self._thread = threading.Thread(target=self._run, args=(listening,), name="phones", daemon=True)
        self._thread.start()

    @property
    def url(self) -> str:
        return url_of(self.host, self.port, self._link.token)

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def show(self, board: Board) -> None:
        self.site.board = board
        self._soon(self.site.wake)

    def stop(self) -> None:
        self._soon(self._stopping.set)
        self._thread.join(3 * _SECONDS_TO_STOP)

    def _soon(self, callback: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # it has stopped
            self._loop.call_soon_threadsafe(callback)

    def _run(self, listening: socket.socket) -> None:
        self._loop.set_exception_handler(
            lambda loop, context: None
        )  # a phone that vanished, which is no fault
        try:
            with listening, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.run(self._serve(listening))
        except Exception as error:
            self._fault(error)

    async def _serve(self, listening: socket.socket) -> None:
        guards = Guards(self._link, self._fault)
        runner = web.AppRunner(
            self.site.application(guards), access_log=None, logger=_SILENCE, handler_cancellation=True,
            shutdown_timeout=_SECONDS_TO_STOP / 10, max_line_size=MOST_BYTES,
            max_field_size=MOST_BYTES_IN_A_HEADER, lingering_time=0,
        )  # fmt: skip
        await runner.setup()
        assert runner.server
        server = await self._loop.create_server(partial(guards.admit, runner.server), sock=listening)
        await self._stopping.wait()
        server.close()
        await runner.cleanup()
