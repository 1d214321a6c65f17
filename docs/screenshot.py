"""Redraw the manual's pictures from the real app: python docs/screenshot.py"""

import asyncio
import re
import tempfile
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from tracker.play.user_data import UserData
from tracker.ui.app import TrackerApp
from tracker.ui.app_state import AppState

FOLDER = Path(__file__).parent
FORD = (
    "add Ana, pc, AC 16, HP 20; add Bor, pc, AC 14, HP 16; add 2 Bandit, AC 12, HP 11, club (+3, d6+1); "
    "initiative: ana 17, bor 6, bandits 12; next"
)
BLOW = "ana hits bandit 1, 15 to hit, 7 damage"
# The fight, or none for the first example; the lines so far; and what is being typed.
PICTURES = {
    "screenshot.svg": ("", "w 9; next; a d; next; g1 2 2; next; g2 7; next; b is prone 1; b 4; next", "w 6"),
    "first-attack.svg": ("Ford", FORD, BLOW),
    "first-question.svg": ("Ford", f"{FORD}; {BLOW}; next; bor", ""),
}


async def draw(folder, name, so_far, typed):
    with closing(AppState(UserData(folder))) as app_state:
        if name:
            app_state.start(app_state.user_data.folder.named(name), "5e")
        else:
            app_state.start(app_state.user_data.examples()[0].path)
        app_state.fight.header = replace(app_state.fight.header, lessons=())
        for line in so_far.split(";"):
            app_state.fight.submit(line)
        app = TrackerApp(app_state)
        async with app.run_test(size=(100, 30)) as pilot:
            await pilot.press(*typed)
            await app.keys_handled()
            await pilot.pause(0.2)
            svg = app.export_screenshot(title="tracker", simplify=True)
    # No web font, and no id that changes from run to run.
    svg = re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
    return re.sub(r"terminal-\d+", "terminal", svg).replace(
        "Fira Code,", "Menlo, Consolas, DejaVu Sans Mono,"
    )


def picture(file):
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(draw(folder, *PICTURES[file]))


if __name__ == "__main__":
    for file in PICTURES:
        (FOLDER / file).write_text(picture(file), encoding="utf-8")
