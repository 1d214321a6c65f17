"""Run by an installed copy's Python, outside the checkout: the app must have its styles and examples."""

import asyncio
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import tracker
from tracker.rulesets import RULESETS
from tracker.shelf import Shelf
from tracker.storage.folder import data_folder
from tracker.ui.app import TrackerApp
from tracker.ui.desk import Desk


async def play_the_example(desk):
    app = TrackerApp(desk)
    async with app.run_test() as pilot:
        await pilot.press("enter", "down", "enter", "9", "enter")
        await app.keys_handled()
        assert desk.fight.state["w"].left("grit") == 14
        assert app.screen.query_one("LogPane").styles.border.top[0] == "round"


assert Path(tracker.__file__).is_relative_to(sys.prefix)
assert Path(sys.executable).with_name("tracker").exists()
assert (Path(tracker.__file__).parent / "phones" / "page" / "page.js").exists()
assert Path(tracker.__file__).with_name("py.typed").exists()
assert not data_folder().is_relative_to(sys.prefix)
with tempfile.TemporaryDirectory() as folder, closing(Desk(Shelf(folder))) as desk:
    assert {each.summary.rules for each in desk.shelf.examples()} == set(RULESETS)
    desk.start(None)
    asyncio.run(play_the_example(desk))
print("It runs, with its styles and examples.")
