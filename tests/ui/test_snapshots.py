import pytest

from tests.ui.gm import HUNT, finish_background_work
from tracker.ui.app import TrackerApp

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
SIZES = {"80x24": (80, 24), "120x36": (120, 36)}


def compare(snap_compare, table, keys):
    table.press(keys).desk.view(*table.size)
    finish_background_work(table.desk)
    return snap_compare(TrackerApp(table.desk), terminal_size=table.size)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("scene", SCENES)
def test_an_attack_in_progress(snap_compare, gm, scene, size):
    rules, lines, keys = SCENES[scene]
    assert compare(snap_compare, gm(*lines, rules=rules, size=SIZES[size]), keys)


def test_the_light_theme_on_the_smallest_screen(snap_compare, gm):
    assert compare(snap_compare, gm(*HUNT, size=(60, 16)), "<f3>w 1<enter>")
