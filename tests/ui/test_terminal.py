"""On a real pty, where keys race."""

import re
import time

import pytest

from tests.table import TRACKER
from tests.ui.gm import HUNT

pytest.importorskip("pty", reason="needs POSIX")
from tests.terminal import Terminal

ESC, DOWN, F2, QUIT = "\x1b", "\x1b[B", "\x1bOQ", "\x11"


@pytest.fixture
def hunt(fight):
    table = fight(*HUNT, "w set Grit 9000")
    table.close()
    return table


def new_lines(hunt):
    return [entry.typed for entry in hunt.restart().fight.journal.entries[6:]]


def test_no_key_in_a_burst_is_lost_or_reordered(hunt):
    keys, expected = "", []
    for number in range(40):
        keys += f"note x{number}\x7f\x7f{number}\r w 7{ESC}\r?{ESC}"
        keys += f"\x10und{ESC}{ESC}{F2}{F2}a>{DOWN}{ESC}add\rO{ESC}w -{number}\r"
        expected += [f"note {f'x{number}'[:-2]}{number}", "next", f"w -{number}"]
    with Terminal(TRACKER) as app:
        app.wait_for("Ana is up")
        app.send(keys + QUIT)
        assert app.exit_status() == 0
    assert new_lines(hunt) == expected


@pytest.mark.parametrize("gap", [0, 0.02, 0.3])
def test_escape_then_another_key_is_two_keys(hunt, gap):
    with Terminal(TRACKER) as app:
        app.wait_for("Ana is up")
        for after in ("\r", "bor -1\r", "BOR -2\r", f"{DOWN} -3\r"):
            app.send(f"w 7{ESC}")
            time.sleep(gap)
            app.send(after)
        app.send(QUIT)
        app.exit_status()
    assert new_lines(hunt) == ["b -1", "b -2", "w -3"]


def test_killed_mid_attack_it_resumes_at_the_same_prompt_with_no_key(hunt):
    with Terminal(TRACKER) as app:
        app.wait_for("Ana is up")
        app.send("b>w e 11\r")
        app.wait_for("Enter to roll")
    with Terminal(TRACKER) as app:
        app.wait_for("roll d10 more; so far 11")
        app.send("4\r")
        app.wait_for("[11 4] = 15")


def test_a_paste_is_never_typed_as_keys(hunt):
    with Terminal(TRACKER) as app:
        app.wait_for("Ana is up")
        app.send(f"{ESC}[200~{ESC}[31mImp{ESC}]0;x\x07, 4 HP, a long tail (d4)\rw -5\r{ESC}[20")
        time.sleep(0.02)
        app.send("1~")
        app.wait_for("read 1 creature")
        assert b"\x1b]0;x" not in app.output
    assert new_lines(hunt) == []


def test_it_resizes_live_and_works_without_colour(hunt):
    with Terminal(TRACKER, NO_COLOR="1") as app:
        app.wait_for("Ana · up")
        app.resize((60, 16))
        app.wait_until(lambda: "Ana · up" not in app.text and "help" in app.text.splitlines()[15])
        app.resize((250, 70))
        app.wait_until(lambda: "Ana · up" in app.text and "help" in app.text.splitlines()[69])
    colours = re.findall(rb"[34]8;2;(\d+);(\d+);(\d+)[;m]", app.output)
    assert all(red == green == blue for red, green, blue in colours)


def test_watch_follows_the_fight_and_never_writes(hunt, folder):
    hunt.restart().type("g* hide")
    with Terminal([*TRACKER, "watch", "fight"]) as watcher:
        watcher.wait_for("Ana is up")
        hunt.type("next", "a -3", "w -1")
        before = {path: path.stat().st_mtime_ns for path in folder.iterdir()}
        watcher.wait_until(
            lambda: "Bor is up" in watcher.text and "11/14" in watcher.text and " hurt" in watcher.text
        )
        watcher.send(" \x1aq")
        assert watcher.exit_status() == 0
    assert b"Goblin" not in watcher.output and b"9000" not in watcher.output
    assert {path: path.stat().st_mtime_ns for path in folder.iterdir()} == before
