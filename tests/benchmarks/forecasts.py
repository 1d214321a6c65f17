"""The forecast, beside that of the last release, which is taken from git."""

import io
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.timing import APP, BARE, launch, press, report, seconds_until, settle

RELEASE = "f875a86"
ONLY_THAT_RELEASE_NEEDS = ("rtoml", "charset-normalizer")
FIGHTS = {
    "prismatic": (
        "add 4 Hero, pc, level 2, Grit 14, Defense 3, STR +1, sword",
        "add 6 Orc, Grit 11, Defense 2, axe (d8)",
    ),
    "cairn": ("add 4 Hero, pc, 6 HP, 1 Armor, 12 STR, sword (d8)", "add 6 Orc, 4 HP, axe (d6)"),
    "bx": ("add 4 Hero, pc, HP 11, AC 4, sword (d8)", "add 6 Orc, HP 5, AC 6, HD 1, ML 8, axe (d6)"),
    "5e": ("add 4 Hero, pc, HP 24, AC 16, sword (+5, d8+3)", "add 6 Orc, HP 15, AC 13, axe (+4, d8+2)"),
}
RUNS = 5


def prepare(command, folder, *lines, rules="prismatic", name="forecast"):
    typed = "\n".join(lines).encode()
    arguments = ["--saves", folder, "--rules", rules, "play", name]
    subprocess.run([*command, *arguments], input=typed, check=True, capture_output=True)


def whole_line(command, folder):
    """Before round 1, once the live forecast is done, so that this one has the machine to itself."""
    with launch(command, b"start", folder)[0] as app:
        settle(app)
        return seconds_until(app, "forecast\r", b"2,500 fights")


def measure_forecasts(folder):
    print("Forecast, 4 against 6")
    with tempfile.TemporaryDirectory() as old, tempfile.TemporaryDirectory() as old_saves:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=Path(__file__).parents[2])
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(old, filter="data")
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--target", old]
        subprocess.run([*pip, *ONLY_THAT_RELEASE_NEEDS], check=True, capture_output=True)
        program = f"import sys; sys.path.insert(0, {old!r}); from tracker.cli import main; sys.exit(main())"
        released = [sys.executable, "-c", program]
        prepare(released, old_saves, *FIGHTS["prismatic"])
        commands = {RELEASE: (released, old_saves)}
        for rules, lines in FIGHTS.items():
            prepare([APP], folder, *lines, rules=rules, name=rules)
            commands[rules] = [APP, "open", rules], folder
        runs = [{name: whole_line(*it) for name, it in commands.items()} for _ in range(RUNS)]
    for name, base, limit in [
        ("prismatic", RELEASE, 1.25),
        *((it, "prismatic", 3) for it in list(FIGHTS)[1:]),
    ]:
        detail = f"{median(run[name] for run in runs):.2f} s"
        report(f"{name}, over {base}", median(run[name] / run[base] for run in runs), limit, "x", detail)
    for rules, lines in FIGHTS.items():
        measure_live_figures(folder, rules, *lines)
    measure_keys_meanwhile(folder)


def measure_live_figures(folder, rules, heroes, orcs):
    prepare([APP], folder, heroes, rules=rules, name=f"live {rules}")
    times = []
    with launch([APP, "open", f"live {rules}"], b"start", folder)[0] as app:
        for _ in range(RUNS):
            press(app, orcs)
            times.append(seconds_until(app, "\r", b"party wins"))
            press(app, "\x1a")
    report(f"First live figures in {rules}", max(times), 0.3, " s")


def measure_keys_meanwhile(folder):
    """The usual short line. The fight takes long to forecast, and that starts afresh before each line."""
    crowd = "add 5 Hero, pc, 9 HP, axe d6", "add 11 Orc, 5 HP, axe d6"
    prepare(
        [APP],
        folder,
        "add Ana, pc, 9 HP, axe d6",
        "add Wolf, 5 HP, bite d6",
        *crowd,
        rules="cairn",
        name="long",
    )
    times, floor = [], []
    with (
        launch([APP, "open", "long"], b"start", folder)[0] as app,
        launch(BARE, b"eady", folder)[0] as bare_app,
    ):
        for number in range(15):
            floor += [press(bare_app, key) for key in "ab\x7f\x7f"]
            press(app, f"\x15w set HP {number + 6}\r")
            for key in "a>w 3":
                time.sleep(0.05)
                app.read(0)
                times.append(press(app, key))
    detail = f"{median(times):.1f} ms against {median(floor):.1f} ms"
    report("A key while a forecast runs", median(times) / median(floor), 4, "x", detail)
