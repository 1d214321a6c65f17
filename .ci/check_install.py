"""Run by an installed copy's Python, outside the checkout: the app must have its styles and examples."""

import asyncio
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import tracker
from tracker.play.user_data import UserData
from tracker.rulesets import RULESETS
from tracker.storage.folder import data_folder
from tracker.ui.app import TrackerApp
from tracker.ui.app_state import AppState


async def play_the_example(app_state):
    app = TrackerApp(app_state)
    async with app.run_test() as pilot:
        await pilot.press("enter", "down", "enter", "9", "enter")
        await app.keys_handled()
        assert app_state.fight.state["w"].left("grit") == 14
        assert app.screen.query_one("LogPane").styles.border.top[0] == "round"


assert Path(tracker.__file__).is_relative_to(sys.prefix)
assert Path(sys.executable).with_name("tracker").exists()
assert (Path(tracker.__file__).parent / "phones" / "page" / "page.js").exists()
assert Path(tracker.__file__).with_name("py.typed").exists()
assert not data_folder().is_relative_to(sys.prefix)
with tempfile.TemporaryDirectory() as folder, closing(AppState(UserData(folder))) as app_state:
    assert {each.summary.rules for each in app_state.user_data.examples()} == set(RULESETS)
    app_state.start(None)
    asyncio.run(play_the_example(app_state))
print("It runs, with its styles and examples.")
