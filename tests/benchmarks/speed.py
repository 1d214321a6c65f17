"""Measure the installed app on a real pty, beside a bare Textual app: python -m tests.benchmarks.speed

It needs Linux, for /proc. It exits 1 if a target is missed. docs/speed.md gives the method.
"""

import compileall
import os
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median, quantiles

import tracker
from tests.terminal import Terminal
from tracker.shelf import Shelf

APP = str(Path(sys.executable).with_name("tracker"))
BARE = [sys.executable, str(Path(__file__).with_name("bare_app.py"))]
SIZE = (120, 36)
LAUNCHES, ROUNDS = 21, 40
QUIET = 0.08  # seconds of silence that end a frame
FIGHTS = {"small": (12, 300, 1.5), "large": (100, 3000, 2.2)}
missed = []


def build(folder, name, combatants, entries):
    """A fight of attacks, turns, conditions and healing."""
    shelf = Shelf(folder, seed=1)
    fight, random = shelf.open(shelf.folder.named(name)), Random(1)
    fight.save = lambda: None  # once at the end is enough
    for pc in ("Ana", "Bor", "Cyr", "Dee"):
        fight.submit(
            f"add {pc}, pc, level 2, Grit 9000, Defense 2, DEX 12 (+1), bow (d8, ranged), knife (d4)"
        )
    fight.submit("add Wirewolf, Grit 9000, Defense 3, bite (d8)")
    fight.submit(f"add {combatants - 5} Goblin, Grit 900, Defense 1, spear (d6)")
    while len(fight.journal.entries) < entries:
        target = random.choice([id for id in fight.state.order if id != fight.state.turn])
        lines = ["next"] * 4 + [f"{target} r"] * 5 + [f"{target} is prone 2", f"{target} +3"]
        fight.submit(random.choice(lines) if fight.state.turn else "next")
    fight.submit("undo")
    fight.submit("redo")
    del fight.save
    fight.save()
    fight.close()


def launch(command, marker, folder):
    start = time.perf_counter()
    terminal = Terminal(command, SIZE, TRACKER_SAVES=folder)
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
    missed.extend([what] * (value > limit))
    print(f"  {what:<28}{value:7.2f}{unit:<4} target {limit:<5}{'MISSED' * (value > limit):<7}{detail}")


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


def measure(folder, name, launch_limit):
    ours, bare = [], []
    for _ in range(LAUNCHES):
        for command, marker, times in ((BARE, b"eady", bare), ([APP], b"next turn", ours)):
            terminal, took = launch(command, marker, folder)
            with terminal:
                times.append(took)
    report_times("Launch to the resumed fight", ours, bare, launch_limit)
    keys, enters, floor = [], [], []
    with launch([APP], b"next turn", folder)[0] as app, launch(BARE, b"eady", folder)[0] as bare_app:
        settle(app), settle(bare_app)
        for round in range(ROUNDS):
            line = f"{'abcd'[round % 4]}>w {round % 7 + 2}"
            keys += [press(app, key) for key in line]
            enters += [press(app, key) for key in ("\r", "\x1a", " ")]
            floor += [press(bare_app, key) for key in "ab\x7f\x7f"]
        report_times("A key, with its preview", keys, floor, 4)
        report_times("Enter or undo, with the save", enters, floor, 7)
        status = Path(f"/proc/{app.process.pid}/status").read_text()
        report("Peak memory", int(status.split("VmHWM:")[1].split()[0]) / 1024, 100, " MB")
        before = cpu_seconds(app)
        time.sleep(5)
        report("Idle CPU", (cpu_seconds(app) - before) / 5 * 100, 1, "%")
        measure_watch(app, folder, name)
        if name == "small":
            measure_fix(app)


def measure_watch(app, folder, name):
    times = []
    with launch([APP, "watch", name], b"Turn order", folder)[0] as watcher:
        for _ in range(15):
            settle(watcher)
            start = time.perf_counter()
            app.send(" ")
            assert watcher.read(10), watcher.text
            times.append((time.perf_counter() - start) * 1000)
            settle(app)
    report("watch, at its slowest", max(times), 250, " ms")


def measure_fix(app):
    """Enter comes with the last key, so that the preview cannot do the work in advance."""
    times = []
    for defense in range(3, 10):
        press(
            app, "fix 1 add Ana, pc, level 2, Grit 9000, DEX 12 (+2), bow (d8, ranged), knife (d4), Defense"
        )
        times.append(press(app, f" {defense}\r"))
        assert "Now: " in app.text, app.text
        press(app, "\x1a")
    report("fix of the first entry", median(times), 100, " ms")


def measure_forecast(folder):
    print("Forecast, 4 against 6")
    shelf = Shelf(folder, seed=1)
    fight = shelf.open(shelf.folder.named("forecast"))
    fight.submit("add 4 Hero, pc, level 2, Grit 14, Defense 3, STR +1, sword")
    fight.submit("add 6 Orc, Grit 11, Defense 2, axe (d8)")
    fight.close()
    with launch([APP], b"start", folder)[0] as app:
        settle(app)
        start = time.perf_counter()
        app.send("forecast\r")
        for what, marker, limit in (
            ("First figures", b"party wins", 1),
            ("All 2,500 fights", b"2,500 fights", 5),
        ):
            while marker not in app.output:
                assert app.read(10), app.text
            report(what, time.perf_counter() - start, limit, " s")
        settle(app)
        print("  " + next(line for line in app.text.splitlines() if "party wins" in line).strip("│ "))


def main():
    compileall.compile_dir(Path(tracker.__file__).parent, quiet=1)  # as installing does, unless editable
    with tempfile.TemporaryDirectory() as folder:
        for name, (combatants, entries, launch_limit) in FIGHTS.items():
            print(f"{combatants} combatants, {entries:,} entries")
            build(folder, name, combatants, entries)
            measure(folder, name, launch_limit)
        measure_forecast(folder)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
