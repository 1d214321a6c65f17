"""A large library, and a folder full of copies."""

import subprocess
import time
from pathlib import Path
from random import Random
from statistics import median

from tests.benchmarks.timing import APP, launch, press, report, report_keys, settle
from tracker.engine.creature import Creature
from tracker.play.user_data import UserData

CREATURES = 5_000
SYLLABLES = ("gor", "ba", "lin", "ork", "wy", "vern", "tro", "ll", "ské", "let", "on", "mi")


def measure_library(folder):
    print(f"{CREATURES:,} creatures in the library")
    user_data, random = UserData(folder), Random(1)
    names = (f"{''.join(random.choices(SYLLABLES, k=3)).title()} {number}th" for number in range(CREATURES))
    user_data.library(user_data.ruleset("prismatic")).put(
        Creature(name, "Grit 9, Defense 2, bite (d8)", ("It lurks in the reeds by the old mill.",))
        for name in names
    )
    user_data.open(user_data.folder.named("library")).close()
    with launch([APP], b"start", folder)[0] as app:
        press(app, "add ")
        settle(app)
        report_keys("A key of add, with its completions", folder, app, ("gorbalin" + "\x7f" * 8) * 4)
        press(app, "\x15\x0c")
        settle(app)
        report_keys("A key of the library's search", folder, app, ("gorba reeds" + "\x7f" * 11) * 3)


def measure_importing(folder):
    file, block = Path(folder, "imps.md"), "## Imp {}th\n\n4 HP, 1 Armor, 12 STR, bite (d6)\n- It lurks.\n\n"
    file.write_text("".join(map(block.format, range(CREATURES))))
    start = time.perf_counter()
    report_of_it = subprocess.check_output(
        [APP, "--saves", folder, "--rules", "odd", "import", "--dry-run", file]
    )
    report(f"Importing {CREATURES:,} creatures", time.perf_counter() - start, 6, " s")
    assert f"read {CREATURES:,} creatures" in report_of_it.decode()


def measure_copying(folder):
    print("Copying a fight")
    user_data = UserData(folder)
    path = user_data.folder.named("Hunt")
    user_data.open(path).close()
    took = {}
    for copies in (50, 500):
        for number in range(2, copies + 1):
            user_data.folder.spelt(f"Hunt {number}").write_bytes(path.read_bytes())
        took[copies] = median(time_a_copy(user_data, path) for _ in range(15))
    detail = f"{took[500] * 1000:.1f} ms against {took[50] * 1000:.1f} ms"
    report("Among 500 copies, over among 50", took[500] / took[50], 2, "x", detail)


def time_a_copy(user_data, path):
    start = time.perf_counter()
    copy = user_data.copy(path, "Hunt")
    took = time.perf_counter() - start
    for file in copy.parent.glob(f"{copy.name}*"):
        file.unlink()
    return took
