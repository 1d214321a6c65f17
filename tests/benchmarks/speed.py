"""Measure the installed app on a real pty, beside a bare Textual app: python -m tests.benchmarks.speed

It needs Linux, for /proc. It exits 1 if a target is missed. docs/speed.md gives the method.
"""

import compileall
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

import tracker
from tests.benchmarks.forecasts import measure_forecasts, prepare
from tests.benchmarks.phones import measure_phones
from tests.benchmarks.sizes import measure_copying, measure_importing, measure_library
from tests.benchmarks.timing import (
    APP,
    BARE,
    cpu_seconds,
    launch,
    missed,
    press,
    report,
    report_a_burst,
    report_keys,
    report_sentences,
    report_typing,
    seconds_until,
    settle,
)
from tracker.play.user_data import UserData

LAUNCHES = 15
FIGHTS = {"small": (12, 300, 1.6), "large": (100, 3000, 2.5)}
FIX = "fix 1 add Ana, pc, level 2, Grit 9000, DEX 12 (+2), bow (d8, ranged), knife (d4), Defense"


def build(folder, name, combatants, entries):
    """A fight of attacks, turns, conditions and healing."""
    user_data = UserData(folder, seed=1)
    fight, random = user_data.open(user_data.folder.named(name)), Random(1)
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
    fight.close()


def measure(folder, name, launch_limit):
    ours, bare = [], []
    for _ in range(LAUNCHES):
        for command, marker, times in ((BARE, b"eady", bare), ([APP], b"next turn", ours)):
            terminal, took = launch(command, marker, folder)
            with terminal:
                times.append(took)
    in_pairs = median(our / its for our, its in zip(ours, bare, strict=True))  # the machine's pace drifts
    report("Launch to the resumed fight", in_pairs, launch_limit, "x", f"{median(ours):.0f} ms")
    with launch([APP], b"next turn", folder)[0] as app:
        report_typing(folder, app)
        report_sentences(folder, app)
        status = Path(f"/proc/{app.process.pid}/status").read_text()
        report("Peak memory", int(status.split("VmHWM:")[1].split()[0]) / 1024, 100, " MB")
        before = cpu_seconds(app)
        time.sleep(5)
        report("Idle CPU", (cpu_seconds(app) - before) / 5 * 100, 1, "%")
        measure_watch(app, folder, name)
        if name == "small":
            measure_fix(app)
        report_keys("A key of a fix of the first entry", folder, app, FIX)
        press(app, "\x15")
        report_a_burst(app)


def measure_a_5e_fight(folder):
    print("5e, 12 combatants")
    pcs = [f"add {name}, pc, AC 15, HP 900, bow (+0, d8+3 piercing)" for name in ("Ana", "Bor", "Cyr", "Dee")]
    foes = [
        "add Wirewolf, AC 13, HP 900, resists piercing, bite (+4, 2d6)",
        "add 7 Goblin, AC 13, HP 900, axe (+4, d6)",
    ]
    prepare([APP], folder, *pcs, *foes, "next", rules="5e")
    with launch([APP], b"next turn", folder)[0] as app:
        report_typing(folder, app)
        report_sentences(folder, app)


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
        press(app, FIX)
        times.append(seconds_until(app, f" {defense}\r", b"Now: ") * 1000)
        settle(app)
        press(app, "\x1a")
    report("fix of the first entry", median(times), 100, " ms")


def main():
    compileall.compile_dir(Path(tracker.__file__).parent, quiet=1)  # as installing does, unless editable
    with tempfile.TemporaryDirectory() as folder:
        for name, (combatants, entries, launch_limit) in FIGHTS.items():
            print(f"{combatants} combatants, {entries:,} entries")
            build(folder, name, combatants, entries)
            measure(folder, name, launch_limit)
            measure_phones(folder)
    for each in (measure_a_5e_fight, measure_forecasts, measure_library, measure_importing, measure_copying):
        with tempfile.TemporaryDirectory() as folder:
            each(folder)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
