import asyncio
from contextlib import closing

import pytest

from tests.ui.gm import HUNT, keys_in, send
from tracker.ui.app import TrackerApp
from tracker.ui.app_state import AppState
from tracker.ui.background import JOB

VAULT = (
    "add Kel, pc, Vitality 20, Wounds 6, Resolve 8, Defense 15, Brawn 2, sword (+5, 2d8 fire)",
    "add Drake, Vitality 48, Defense 15, Fire Resistance 1, bite (+7, 3d8)",
    "add 2 Cultist, mook, Defense 12, save +3",
    "next",
)
BRIDGE = (
    "add Ash, pc, 5 HP, 12 STR, knives (d8+d8)",
    "add 2 Bandit, 4 HP, 1 Armor, 12 STR, cudgel (d6)",
    "next",
)
SCENES = {
    "prismatic": ("prismatic", HUNT, "g2 7<enter>b is prone 2<enter>w 6"),
    "rethought-check": ("rethought", VAULT, "d"),
    "rethought-damage": ("rethought", VAULT, "d =18<enter>"),
    "odd": ("odd", BRIDGE, "b1 3<enter>"),
}
SCREENS = {"wide": "w /2d6", "players": "<f2>", "form": "a edit<enter>", "forecast": "forecast<enter>"}
SIZES = {"80x24": (80, 24), "120x36": (120, 36)}


@pytest.fixture
def compare(snap_compare, user_data):
    def compare(rules, lines, keys, size):
        async def play(pilot):
            await send(pilot.app, keys_in(keys))
            odds = [worker for worker in pilot.app.workers if worker.name == JOB]
            await asyncio.gather(*(worker.wait() for worker in odds))
            await send(pilot.app, [])

        with closing(AppState(user_data)) as app_state:
            app_state.start(user_data.folder.named("Hunt"), rules)
            for line in lines:
                app_state.fight.submit(line)
            return snap_compare(TrackerApp(app_state), terminal_size=size, run_before=play)

    return compare


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("scene", SCENES)
def test_an_attack_in_progress(compare, scene, size):
    assert compare(*SCENES[scene], SIZES[size])


def test_the_light_theme_on_the_smallest_screen(compare):
    assert compare("prismatic", HUNT, "<f3>w 1<enter>", (60, 16))


@pytest.mark.parametrize("screen", SCREENS)
def test_the_other_screens(compare, screen):
    assert compare("prismatic", HUNT, SCREENS[screen], (160, 45) if screen == "wide" else (80, 24))
