"""The key gate, which gets a burst of keys to stock widgets whole and in order.

Textual routes a key to whichever widget has focus at that instant, through one queue for each widget, so a
key can overtake the one that would have moved the focus or opened a screen. The gate holds each key back
until those queues have drained.
"""

import asyncio
import math
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from textual import events
from textual.app import App
from textual.message import Message
from textual.message_pump import MessagePump
from textual.worker import WorkerError

from tracker.ui.terminal_keys import usual_key

# The next key does not wait for workers in this group. It does for the others, such as the palette's search.
BACKGROUND = "background"

Typed = events.Key | events.Paste
_Held = Typed | events.MouseDown | events.MouseUp | events.MouseScrollDown | events.MouseScrollUp


class Released(Message, bubble=False):
    """A key, paste or click whose turn has come."""

    def __init__(self, typed: _Held) -> None:
        super().__init__()
        self.typed = typed


class GatedApp(App[None], inherit_bindings=False):
    """An app that handles each key, paste and click completely before it starts on the next."""

    def __init__(self) -> None:
        super().__init__()
        self._held: deque[_Held] = deque()
        self._any_are_held, self._all_are_handled = asyncio.Event(), asyncio.Event()
        self._all_are_handled.set()
        self.busy_until = 0.0
        """When the last key was finished, by `time.monotonic`. It is infinite while any is waiting."""
        self._after_the_burst: dict[Callable[[], None], None] = {}

    def on_ready(self) -> None:
        self.run_worker(self._release_keys(), group=BACKGROUND)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, _Held) and not event.is_forwarded:
            self.busy_until = math.inf
            self._held.append(event)
            self._any_are_held.set()
            self._all_are_handled.clear()
        else:
            await super().on_event(event)

    def admit(self, typed: Typed) -> Typed | None:
        """What the focused widget gets in place of this, if anything. It is called as its turn comes."""
        return typed

    def take_the_text_behind(self) -> str:
        """The characters that are waiting next, which are then no longer handled one by one."""
        text = ""
        while self._held and isinstance(self._held[0], events.Key):
            key = usual_key(self._held[0])
            if not (key and key.character and key.is_printable):
                break
            text += key.character
            self._held.popleft()
        return text

    def after_the_burst(self, draw: Callable[[], None]) -> None:
        """Call it now, or if more keys are waiting, once after the last of them."""
        if not self._held:
            self._after_the_burst.pop(draw, None)
            draw()
        else:
            self._after_the_burst[draw] = None

    async def keys_handled(self) -> None:
        """Wait until every key sent so far has had its whole effect."""
        await _drained(self)
        await self._all_are_handled.wait()
        await self._settled()

    async def on_released(self, released: Released) -> None:
        self.app_focus = True  # a dropped file is pasted before the terminal reports that it has focus
        event = self.admit(released.typed) if isinstance(released.typed, Typed) else released.typed
        if event:
            await super().on_event(event)

    async def _release_keys(self) -> None:
        await self._settled()
        while self.return_code is None:
            await self._any_are_held.wait()
            with self.batch_update():  # one frame for all that the key does
                self.post_message(Released(self._held.popleft()))
                await self._settled()
            self.screen.check_idle()
            if not self._held:
                self.busy_until = time.monotonic()
                self._any_are_held.clear()
                self._all_are_handled.set()
                due, self._after_the_burst = self._after_the_burst, {}
                for draw in due:
                    self.call_later(draw)

    async def _settled(self) -> None:
        await _drained(self)
        while self.return_code is None:
            screen, focused = self.screen, self.focused
            for node in (focused or screen).ancestors_with_self:
                await _drained(node)
            searches = [it for it in self.workers if it.node is screen and it.group != BACKGROUND]
            for worker in searches:
                with suppress(WorkerError):
                    await worker.wait()
            nodes = [self, *screen.walk_children(with_self=True)]
            busy = [node for node in nodes if node.message_queue_size]
            for node in busy:
                await _drained(node)
            unchanged = screen is self.screen and focused is self.focused
            if unchanged and not busy and all(worker.is_finished for worker in searches):
                return


async def _drained(node: MessagePump) -> None:
    """Wait until the node has handled all that is in its queue now, or has closed."""
    reached: asyncio.Future[None] = asyncio.get_running_loop().create_future()
    if node.call_later(_reach, reached):
        closed = [] if isinstance(node, App) else [node.task]  # the app's closing ends the gate itself
        await asyncio.wait([reached, *closed], return_when=asyncio.FIRST_COMPLETED)
    else:
        await asyncio.sleep(0)


def _reach(reached: asyncio.Future[None]) -> None:
    """Textual inspects each callback, which takes long for a built-in such as `set_result` itself."""
    reached.set_result(None)
