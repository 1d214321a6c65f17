"""Timing a program on a pty, and reporting against a target."""

import os
import sys
import time
from pathlib import Path
from statistics import median, quantiles

from tests.terminal import Terminal

APP = str(Path(sys.executable).with_name("tracker"))
BARE = [sys.executable, str(Path(__file__).with_name("bare_app.py"))]
SIZE = (120, 36)
ROUNDS = 12
QUIET = 0.08  # seconds of silence that end a frame
missed = []


def launch(command, marker, folder, **env):
    start = time.perf_counter()
    terminal = Terminal(command, SIZE, TRACKER_SAVES=folder, **env)
    while marker not in terminal.output:
        assert terminal.read(10), terminal.text
    return terminal, (time.perf_counter() - start) * 1000


def press(terminal, key):
    """Milliseconds from the key to the last byte drawn for it."""
    start = time.perf_counter()
    terminal.send(key)
    assert terminal.read(10), terminal.text
    last = time.perf_counter()
    while terminal.read(QUIET):
        last = time.perf_counter()
    return (last - start) * 1000


def settle(terminal):
    while terminal.read(0.5):
        pass


def cpu_seconds(terminal):
    fields = Path(f"/proc/{terminal.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def report(what, value, limit, unit, detail=""):
    verdict = "MISSED" if value > limit else ""
    if verdict:
        missed.append(what)
    print(f"  {what:<36}{value:7.2f}{unit:<4} target {limit:<5}{verdict:<7}{detail}")


def report_times(what, times, floor, limit):
    report(
        what,
        median(times) / median(floor),
        limit,
        "x",
        f"{median(times):.1f} ms against {median(floor):.1f} ms",
    )
    report(
        "  95th percentile / median", quantiles(times, n=20, method="inclusive")[-1] / median(times), 2, "x"
    )


def seconds_until(terminal, keys, marker):
    start, seen = time.perf_counter(), len(terminal.output)
    terminal.send(keys)
    while marker not in terminal.output[seen:]:
        assert terminal.read(30), terminal.text
    return time.perf_counter() - start


def report_keys(what, folder, app, keys):
    """Each in turn with a key of the bare app."""
    times, floor = [], []
    with launch(BARE, b"eady", folder)[0] as bare_app:
        settle(bare_app)
        for number, key in enumerate(keys):
            times.append(press(app, key))
            floor.append(press(bare_app, "a\x7f"[number % 2]))
    report(
        what, median(times) / median(floor), 4, "x", f"{median(times):.1f} ms against {median(floor):.1f} ms"
    )


def report_typing(folder, app, note=""):
    """Attack lines, each followed by Enter, undo and Space."""
    keys, enters, floor = [], [], []
    with launch(BARE, b"eady", folder)[0] as bare_app:
        settle(app), settle(bare_app)
        for round in range(ROUNDS):
            line = f"{'abcd'[round % 4]}>w {round % 7 + 2}"
            keys += [press(app, key) for key in line]
            enters += [press(app, key) for key in ("\r", "\x1a", " ")]
            floor += [press(bare_app, key) for key in "ab\x7f\x7f"]
    report_times(f"A key, with its preview{note}", keys, floor, 4)
    report_times(f"Enter or undo, saved{note}", enters, floor, 9)


def report_sentences(folder, app):
    times, floor = [], []
    with launch(BARE, b"eady", folder)[0] as bare_app:
        settle(bare_app)
        for line in ("ana shoots the wirewolf for 7", "goblin 2 is prone for 2 rounds"):
            times += [press(app, key) for key in line]
            press(app, "\x15")
            floor += [press(bare_app, "a") for _ in range(10)]
    slow = quantiles(times, n=10)[-1]
    report("A key of a sentence, 90th percentile", slow / median(floor), 7, "x", f"{slow:.1f} ms")


def report_a_burst(app):
    """Notes, since each ends with a mark that shows when it has been handled."""
    keys = "".join(f"note {number:03} of all\r" for number in range(75))
    report(f"A burst of {len(keys):,} keys", seconds_until(app, keys + "zzz", b"zzz"), 2, " s")
    press(app, "\x15")
