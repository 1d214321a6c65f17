"""Presses keys in the real app, through its key gate, and reads its screen. There is no terminal."""

import asyncio
import re
from contextlib import AsyncExitStack

from textual import events
from textual.keys import _character_to_key

from tracker.ui.app import TrackerApp

HUNT = (
    "add Ana, pc, level 2, Grit 14, Defense 2, light armor, DEX 12 (+1), rifle, knife (d4, finesse), init 18",
    "add Bor, pc, Grit 18, Defense 6, heavy armor, DEX 9 (+0), laser sword, init 16",
    "add Wirewolf, Grit 24, Defense 3, Fierce, bite (d8), init 15",
    "add 2 Goblin, Grit 7, Defense 1, spear (d6), init 7",
    "next",
)
PANES = {"order": "OrderPane", "cards": "#cards", "log": "LogPane", "preview": "PreviewPane"}


def keys_in(script):
    """`w 7<enter>`: characters, and key names in angle brackets."""
    return [
        events.Key(name, None) if name else events.Key(_character_to_key(character), character)
        for name, character in re.findall(r"<([a-z0-9+]{2,})>|(.)", script)
    ]


async def send(app, typed):
    """As one burst. It returns once all is drawn."""
    for event in typed:
        app.post_message(event)
    await app.keys_handled()
    while app.return_code is None and not _is_at_rest(app):
        await asyncio.sleep(0.001)
        await app.keys_handled()


def _is_at_rest(app):
    screen = app.screen
    due = screen._layout_required or screen._repaint_required or screen._dirty_widgets or screen._callbacks
    waiting = any(it._layout_required or it._recompose_required for it in screen.walk_children() if it.region)
    return not (due or waiting or app._resize_event)


class GM:
    """The app runs only during a call, so that a test reads as a plain script."""

    def __init__(self, app_state, size=(80, 24)):
        self.app_state, self._runner, self._stack = app_state, asyncio.Runner(), AsyncExitStack()
        self.app = TrackerApp(app_state)
        self.pilot = self.run(self._stack.enter_async_context(self.app.run_test(size=size)))
        self.send()

    def close(self):
        if self.app:
            self.run(self._quit())
            self._runner.close()
            self.app_state.close()
            self.app = None

    async def _quit(self):
        """As a real quit does, stop handling messages first. `run_test` would take the screens away first."""
        self.app.exit()
        await self.app.task
        await self._stack.aclose()

    def run(self, coroutine):
        return self._runner.run(coroutine)

    def send(self, *typed):
        self.run(send(self.app, typed))
        return self

    def press(self, script):
        return self.send(*keys_in(script))

    def paste(self, text):
        return self.send(events.Paste(text))

    def click(self, selector, offset=(0, 0)):
        self.run(self.pilot.click(selector, offset))
        return self.send()

    def click_on(self, text):
        y, row = next((y, row) for y, row in enumerate(self.rows) if text in row)
        return self.click(None, (row.index(text), y))

    def resize(self, width, height):
        self.run(self.pilot.resize_terminal(width, height))
        return self.send()

    def wait_for(self, text):
        """For work in the background."""
        for _ in range(6000):
            if text in self.screen:
                return self
            self.run(asyncio.sleep(0.01))
        raise AssertionError(f"{text} never showed:\n{self.screen}")

    def strips(self):
        async def render():
            return self.app.screen._compositor.render_strips()

        return self.run(render())

    @property
    def rows(self):
        return [strip.text for strip in self.strips()]

    @property
    def screen(self):
        return "\n".join(self.rows)

    def region(self, pane):
        return self.app.screen.query_one(PANES.get(pane, pane)).region

    def reads(self, pane):
        """Its text on one line, without its borders."""
        x, y, width, height = self.region(pane)
        rows = [strip.crop(x, x + width).text for strip in self.strips()[y : y + height]]
        return " ".join(re.sub("[│┃─╭╮╰╯]", " ", " ".join(rows)).split())

    @property
    def line(self):
        return self.app.screen.line.value

    @property
    def state(self):
        return self.app_state.fight.state

    def left(self, id):
        return self.state[id].left(self.app_state.fight.ruleset.main_pool)
