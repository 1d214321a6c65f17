"""The forecast, beside that of the first release, which is taken from git."""

import io
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.timing import APP, BARE, launch, press, report, seconds_until, settle

FIRST_RELEASE = "79d0228"
HEROES = "add 4 Hero, pc, level 2, Grit 14, Defense 3, STR +1, sword"
ORCS = "add 6 Orc, Grit 11, Defense 2, axe (d8)"
RUNS = 5


def prepare(command, folder, *lines, rules="prismatic", name="forecast"):
    typed = "\n".join(lines).encode()
    arguments = ["--saves", folder, "--rules", rules, "play", name]
    subprocess.run([*command, *arguments], input=typed, check=True, capture_output=True)


def whole_line(command, folder):
    with launch(command, b"next turn", folder)[0] as app:
        settle(app)
        return seconds_until(app, "forecast\r", b"2,500 fights")


def measure_forecasts(folder):
    print("Forecast, 4 against 6")
    with tempfile.TemporaryDirectory() as old, tempfile.TemporaryDirectory() as old_saves:
        archive = subprocess.check_output(["git", "archive", FIRST_RELEASE], cwd=Path(__file__).parents[2])
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(old, filter="data")
        program = f"import sys; sys.path.insert(0, {old!r}); from tracker.cli import main; sys.exit(main())"
        commands = {old_saves: [sys.executable, "-c", program], folder: [APP]}
        for saves, command in commands.items():
            prepare(command, saves, HEROES, ORCS, "next")
        runs = [[whole_line(command, saves) for saves, command in commands.items()] for _ in range(RUNS)]
    then, now = map(median, zip(*runs, strict=True))
    report("Both ways, over the release's one", now / then, 0.5, "x", f"{now:.2f} s against {then:.2f} s")
    measure_live_figures(folder)
    measure_keys_meanwhile(folder)


def measure_live_figures(folder):
    prepare([APP], folder, HEROES, name="live")
    times = []
    with launch([APP, "open", "live"], b"start", folder)[0] as app:
        for _ in range(RUNS):
            press(app, ORCS)
            times.append(seconds_until(app, "\r", b"party wins"))
            settle(app)
            press(app, "\x1a")
    report("First live figures, at their slowest", max(times), 0.3, " s")


def measure_keys_meanwhile(folder):
    """The fight is one that takes long to forecast, and it starts afresh before each line."""
    prepare(
        [APP], folder, "add 6 Hero, pc, 9 HP, axe d6", "add 12 Orc, 5 HP, axe d6", rules="cairn", name="long"
    )
    times, floor = [], []
    with (
        launch([APP, "open", "long"], b"start", folder)[0] as app,
        launch(BARE, b"eady", folder)[0] as bare_app,
    ):
        for number in range(15):
            floor += [press(bare_app, key) for key in "ab\x7f\x7f"]
            press(app, f"o1 set HP {number + 2}\r")
            for key in "o1 -3\x15":
                time.sleep(0.05)
                app.read(0)
                times.append(press(app, key))
    detail = f"{median(times):.1f} ms against {median(floor):.1f} ms"
    report("A key while a forecast runs", median(times) / median(floor), 4, "x", detail)
