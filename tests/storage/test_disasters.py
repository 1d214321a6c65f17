"""Each of these is really done, to a real process."""

import json
import signal
import subprocess
import sys
import time
from random import Random

import pytest

from tests.table import TRACKER, tracker

resource = pytest.importorskip("resource", reason="needs POSIX")
from tests.terminal import Terminal  # noqa: E402

FULL = 1 << 20


@pytest.fixture
def path(fight):
    table = fight("add Hulk, Grit 9999")
    table.close()
    return table.fight.path


def playing(*arguments):
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    return subprocess.Popen([*TRACKER, "play", "--json", *arguments], text=True, **pipes)


def taken(user_data, path):
    return 9999 - user_data.read(path).state["h"].left("grit")


@pytest.mark.parametrize("how", ["SIGKILL", "SIGHUP"])
def test_play_killed_at_any_moment_keeps_all_that_it_reported(user_data, path, how):
    random = Random(how)
    for _ in range(6):
        with playing("fight") as process:
            process.stdin.write("h -1\n" * 200)
            process.stdin.flush()
            replies = process.stdout.readline()
            time.sleep(random.random() / 30)
            process.send_signal(getattr(signal, how))
            last = (replies + process.stdout.read()).rpartition("\n")[0].splitlines()[-1]
        assert taken(user_data, path) - (
            9999 - json.loads(last)["combatants"][0]["pools"]["grit"]["current"]
        ) in (0, 1)


@pytest.mark.parametrize("how", ["SIGKILL", "SIGHUP"])
def test_the_app_killed_at_any_moment_keeps_all_that_it_showed(user_data, path, how):
    random = Random(how)
    for _ in range(3):
        with Terminal(TRACKER) as app:
            app.wait_for(f"{(left := 9999 - taken(user_data, path))}/9999")
            app.send("h -1\r")
            app.wait_for(f"{left - 1}/9999")
            deadline = time.monotonic() + 0.1 + random.random() / 4
            while time.monotonic() < deadline:
                app.send("h -1\r")
                app.read(0.01)
            app.process.send_signal(getattr(signal, how))
            app.exit_status()
            shown = int(app.text.split("/9999")[0].split()[-1])
        assert taken(user_data, path) >= 9999 - shown


def test_play_exits_2_when_the_disk_is_full(user_data, path):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    done = tracker("play", "fight", "--keep-going", typed="h -1\nh -1\n", preexec_fn=limit)
    assert (done.returncode, taken(user_data, path)) == (2, 0)
    assert "NOT SAVED" in done.stderr and "too large" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_the_app_goes_on_when_the_disk_is_full(user_data, path, tmp_path):
    def disk_holds(size):
        resource.prlimit(app.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    with Terminal(TRACKER) as app:
        app.wait_for("Saved")
        disk_holds(100)
        app.send("h -1\r")
        app.wait_for("NOT SAVED: File too large")
        app.send("\x11")
        app.wait_for("Quit, and lose")
        disk_holds(FULL)
        app.send("\x1bh -2\r")
        app.wait_until(lambda: "9996/9999" in app.text and "NOT SAVED" not in app.text)
        assert taken(user_data, path) == 3
        disk_holds(100)
        app.send("h -4\r")
        app.wait_for("NOT SAVED")
        disk_holds(FULL)
        app.send(f"\x13\x15{tmp_path}/usb.toml\r\x11")
        assert app.exit_status() == 0
    assert (taken(user_data, path), taken(user_data, tmp_path / "usb.toml")) == (3, 7)


def test_a_read_only_folder(user_data, path, folder):
    # Root may write anywhere, so the child gives that up. The clone and the temporary folder may then be
    # out of its reach, so it first tries the same line on a copy, which loads all that the line needs.
    script = """if True:
        import os, pathlib, sys, tracker.play.user_data
        os.chdir(sys.argv[1])
        user_data, path = tracker.play.user_data.UserData(), pathlib.Path("fight.toml")
        user_data.open(pathlib.Path("..", "copy.toml")).submit("h -1")
        tracker.play.user_data.example_paths = lambda: []  # they are in the clone
        if os.getuid() == 0:
            os.setuid(65534)
        fight = user_data.open(path)
        fight.submit("h -1")
        print(fight.unsaved, fight.state["h"].left("grit"))
    """
    folder.with_name("copy.toml").write_bytes(path.read_bytes())
    path.chmod(0o444)
    folder.chmod(0o555)
    done = subprocess.run([sys.executable, "-c", script, folder], capture_output=True, text=True)
    folder.chmod(0o755)
    assert (done.stdout, taken(user_data, path)) == ("Permission denied 9998\n", 0), done.stderr


def test_a_second_writer_is_refused_a_reader_is_not_and_a_crash_leaves_no_lock(path):
    with playing("fight") as first:
        first.stdin.write("h -1\n")
        first.stdin.flush()
        first.stdout.readline()
        second = tracker("play", "fight", typed="h -1\n")
        assert second.returncode == 2 and "another window" in second.stderr
        assert "9998/9999" in tracker("show", "fight").stdout
        first.kill()
    assert "9997" in tracker("play", "fight", typed="h -1\n").stdout


def test_two_fights_writing_one_library_lose_nothing(user_data):
    with playing("one") as one, playing("two") as two:
        for process, side in ((one, "a"), (two, "b")):
            names = [f"{side}{letter}{letter}x" for letter in "bcdefghijklmnopqrstu"]
            process.stdin.write("".join(f"add {name}, Grit 1\n{name} save\n" for name in names))
            process.stdin.flush()
        for process in (one, two):
            process.communicate()
    assert len(user_data.library(user_data.ruleset()).creatures()) == 40


@pytest.mark.parametrize(
    ("arguments", "typed"),
    [
        (["play", "fight"], "x" * 30_000_000),
        (["play", "fight"], "add 1000000 Rat, Grit 1"),
        (["play", "fight"], "roll 999999d999999"),
        (["show", "huge.toml"], ""),
        (["import", "huge.toml"], ""),
        (["odds", "A, x 100d1000!", "Grit 1"], ""),
    ],
    ids=["line", "combatants", "dice", "save", "import", "odds"],
)
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_the_limits_refuse_within_a_gigabyte(tmp_path, arguments, typed):
    with (tmp_path / "huge.toml").open("wb") as sparse:
        sparse.truncate(2 << 30)
    done = tracker(
        *arguments,
        typed=typed,
        cwd=tmp_path,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1 << 30,) * 2),
    )
    assert done.returncode == 2 and "limit" in done.stderr
