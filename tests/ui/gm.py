"""Presses keys at the desk and reads its view, with no terminal in between."""

import asyncio
import html
import re

from tracker.ui.app import TrackerApp
from tracker.ui.fight.page import FightPage
from tracker.ui.forecast import ForecastPage

HUNT = (
    "add Ana, pc, level 2, Grit 14, Defense 2, light armor, DEX 12 (+1), rifle, knife (d4, finesse), init 18",
    "add Bor, pc, Grit 18, Defense 6, heavy armor, DEX 9 (+0), laser sword, init 16",
    "add Wirewolf, Grit 24, Defense 3, Fierce, bite (d8), init 15",
    "add 2 Goblin, Grit 7, Defense 1, spear (d6), init 7",
    "next",
)


def keys_in(script):
    """`w 7<enter>`: characters, and key names in angle brackets."""
    return [name or character for name, character in re.findall(r"<([a-z0-9+]{2,})>|(.)", script)]


def finish_background_work(desk):
    page = desk.page
    worker = (
        page.layout.odds.worker
        if isinstance(page, FightPage)
        else page.worker
        if isinstance(page, ForecastPage)
        else None
    )
    if worker:
        worker.join()


def drive(desk, script, size=(80, 24)):
    """Run the script with a pilot on the real app, and return the text that is then on the screen."""

    async def run():
        app = TrackerApp(desk)
        async with app.run_test(size=size) as pilot:
            await script(pilot)
            await pilot.pause()
            svg = app.export_screenshot()
        return html.unescape("".join(re.findall(r">([^<]*)</text>", svg))).replace("\xa0", " ")

    return asyncio.run(run())


def words(row):
    return "".join(span.text for span in row)


class GM:
    def __init__(self, desk, size):
        self.desk, self.size = desk, size

    def do(self, action):
        self.desk.view(*self.size)
        self.desk.attempt(action)
        return self

    def press(self, script):
        for key in keys_in(script):
            self.do(lambda key=key: self.desk.press(key))
        return self

    def paste(self, text):
        return self.do(lambda: self.desk.page.paste(text))

    @property
    def view(self):
        self.desk.view(*self.size)
        finish_background_work(self.desk)
        return self.desk.view(*self.size)

    def reads(self, pane):
        box = getattr(self.view, pane)
        return "\n".join([box.title, *map(words, box.rows), box.note]) if box else ""

    @property
    def screen(self):
        return "\n".join(
            [words(self.view.bar), *map(self.reads, ("main", "side", "log", "foot")), words(self.view.keys)]
        )

    @property
    def line(self):
        return self.desk.page.line.text

    @property
    def state(self):
        return self.desk.fight.state

    def left(self, id):
        return self.state[id].left(self.desk.fight.ruleset.main_pool)
