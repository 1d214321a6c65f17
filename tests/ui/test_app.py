"""Through Textual itself."""

from textual import events

from tests.ui.gm import HUNT, drive


def test_markup_is_shown_literally_in_every_pane_and_title(gm):
    table = gm("add [/], pc, Grit 9, [b] (d6)", "add [red]$x, Grit 9", "next", name="[/i]")
    screen = drive(table.desk, lambda pilot: pilot.press("r"))
    assert "[/i] · Round 1" in screen and "[/] · up" in screen and "[/] → [red]$x · [b] d6" in screen


def test_the_mouse_selects_and_scrolls(gm):
    async def script(pilot):
        await pilot.click("#main", offset=(8, 3))
        for _ in range(9):
            pilot.app.query_one("#log").post_message(
                events.MouseScrollUp(None, 2, 1, 0, -1, 0, False, False, False)
            )

    table = gm(*HUNT)
    assert "Ana (a) joins" in drive(table.desk, script)
    assert table.line == "w"


def test_keys_as_terminals_send_them(gm):
    async def script(pilot):
        keys = [("w", "w"), ("left_shift", None), ("shift+space", " "), ("7", "7"), ("ctrl+j", None)]
        for key in keys:
            pilot.app.post_message(events.Key(*key))

    table = gm(*HUNT)
    drive(table.desk, script)
    assert table.left("w") == 16
