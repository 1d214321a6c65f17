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
        # In one read, Esc and b is what a Mac sends for Option and Left.
        for after in ("\r", "bor -1\r" if gap else "Bor -1\r", "BOR -2\r", f"{DOWN} -3\r"):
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


def test_a_burst_goes_whole_through_the_home_screen_forms_help_and_the_palette(user_data):
    keys = "nDuel\r"
    for number in range(1, 9):
        keys += f"add\rOrc{'x' * number}\r{number}\raxe d8\ty\t{number}\x13?{DOWN}?"
        keys += f"\x10note\rafter {number}\r\x0f{ESC}"
    with Terminal(TRACKER) as app:
        app.wait_for("Welcome")
        app.send(keys + QUIT)
        assert app.exit_status() == 0
    lines = [entry.line for entry in user_data.read(user_data.folder.named("Duel")).journal.entries]
    assert lines[::2] == [f"add Orc{'x' * n}, pc, Grit {n}, Defense {n}, axe (d8)" for n in range(1, 9)]
    assert lines[1::2] == [f"note after {number}" for number in range(1, 9)]


def typed_on_a_pty(hunt, *reads):
    """Each piece arrives in a read of its own, as one press of a key does."""
    with Terminal(TRACKER) as app:
        app.wait_for("Ana is up")
        for each in reads:
            app.send(each)
            time.sleep(0.02)
        app.send(QUIT)
        assert app.exit_status() == 0
    return new_lines(hunt)


@pytest.mark.parametrize(
    ("left", "right", "delete"),
    [
        (f"{ESC}b", f"{ESC}f", f"{ESC}\x7f"),
        (f"{ESC}[1;3D", f"{ESC}[1;3C", f"{ESC}[127;3u"),
        (f"{ESC}{ESC}[D", f"{ESC}{ESC}[C", f"{ESC}\x7f"),
    ],
)
def test_option_moves_and_deletes_by_words_on_the_line_at_a_prompt_and_in_a_form(hunt, left, right, delete):
    on_the_line = ["note one two three", delete, left, left, "zero ", right, "\x05!\r"]
    at_a_prompt = ["w\r", left, right, delete, "9\r"]
    in_a_form = ["add\rBig Rat", delete, left, "Too ", right, "\x05Bat\x13"]
    lines = typed_on_a_pty(hunt, *on_the_line, *at_a_prompt, *in_a_form)
    assert lines == ["note zero one two !", "a>w /rifle 9", "add Too Big Bat"]


@pytest.mark.parametrize("alt", [f"{ESC}x", f"{ESC} ", f"{ESC}b", f"{ESC}{DOWN}", f"{ESC}[120;3u"])
def test_alt_never_leaves_the_players_view(hunt, alt):
    with Terminal(TRACKER) as app:
        app.wait_for("Ana is up")
        app.send(F2)
        app.wait_for("Turn order")
        app.send(alt)
        time.sleep(0.3)
        app.send(" ")
        app.wait_for("Bor is up")
        assert "Turn order" in app.text and "9000" not in app.text


SHIFT, COMMAND = f"{ESC}[57441;2u", f"{ESC}[57444;9u"
LONG_COMMIT = "古い洞窟の奥に竜が眠っている"
ITS_CODES = ":".join(str(ord(character)) for character in LONG_COMMIT)


@pytest.mark.parametrize(
    ("reads", "lines"),
    [
        (["w is p\t\t", SHIFT, f"{ESC}[9;2u", COMMAND, "\r"], ["w is prone"]),
        (["w -5\rw ", f"{ESC}[57413u", "2\r"], ["w -5", "w +2"]),
        (["w -5\rw -6\r", f"{ESC}[1103;5u"], ["w -5"]),
        (
            ["note ", f"{ESC}[0;;{':'.join(str(ord(it)) for it in LONG_COMMIT)}u", "\r"],
            [f"note {LONG_COMMIT}"],
        ),
        ([f"{ESC}[O", "w -5\r"], ["w -5"]),
    ],
    ids=["bare modifiers", "keypad plus", "Russian Ctrl+Z", "long IME commit", "focus not reported back"],
)
def test_keys_of_the_kitty_protocol(hunt, reads, lines):
    assert typed_on_a_pty(hunt, *reads) == lines


def contrast(one, other):
    def luminance(colour):
        channels = [int(colour[at : at + 2], 16) / 255 for at in (0, 2, 4)]
        red, green, blue = (it / 12.92 if it <= 0.03928 else ((it + 0.055) / 1.055) ** 2.4 for it in channels)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_in_256_colours_all_text_has_contrast_on_the_selected_row_too(hunt, folder, theme):
    (folder / "config.toml").write_text(f'theme = "{theme}"')
    hunt.restart().type("a is prone", "a -12").close()
    with Terminal(TRACKER, COLORTERM="", TEXTUAL_COLOR_SYSTEM="auto") as app:
        for keys, shown in (("w 6", "HIT"), ("\x0f", "Fights")):
            app.wait_for("Ana")
            app.send(keys)
            app.wait_for(shown)
            letters = [cell for cell in app.cells if cell.data.isalnum()]
            assert min(contrast(cell.fg, cell.bg) for cell in letters) >= 4.5
        assert b"38;2;" not in app.output
