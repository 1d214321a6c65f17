"""Redraw the README's picture from the real app: python docs/screenshot.py"""

import asyncio
import re
import tempfile
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from tracker.play.user_data import UserData
from tracker.ui.app import TrackerApp
from tracker.ui.app_state import AppState

PICTURE = Path(__file__).with_name("screenshot.svg")
SO_FAR = "w 9; next; a d; next; g1 2 2; next; g2 7; next; b is prone 1; b 4; next"


async def draw(folder):
    with closing(AppState(UserData(folder))) as app_state:
        app_state.start(app_state.user_data.examples()[0].path)
        app_state.fight.header = replace(app_state.fight.header, lessons=())
        for line in SO_FAR.split(";"):
            app_state.fight.submit(line)
        app = TrackerApp(app_state)
        async with app.run_test(size=(100, 30)) as pilot:
            await pilot.press(*"w 6")
            await app.keys_handled()
            await pilot.pause(0.2)
            svg = app.export_screenshot(title="tracker", simplify=True)
    # No web font, and no id that changes from run to run.
    svg = re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
    return re.sub(r"terminal-\d+", "terminal", svg).replace(
        "Fira Code,", "Menlo, Consolas, DejaVu Sans Mono,"
    )


def picture():
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(draw(folder))


if __name__ == "__main__":
    PICTURE.write_text(picture(), encoding="utf-8")
