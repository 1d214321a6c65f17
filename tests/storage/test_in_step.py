"""The save and the party never disagree, wherever a write stops."""

import os
import subprocess
import sys
from itertools import count

import pytest

from tracker.play.user_data import UserData
from tracker.storage import files

# Dies, with no chance to tidy up, just before the Nth thing that it does to the disk.
DYING = """
import os, sys
from tracker.play.user_data import UserData
user_data = UserData(sys.argv[1])
fight, left = user_data.open(user_data.folder.named("fight")), int(sys.argv[2])
def count_down(event, arguments):
    global left
    if event in ("os.rename", "os.remove") or (event == "open" and "w" in str(arguments[1])):
        left -= 1
        if left < 0:
            os._exit(9)
sys.addaudithook(count_down)
fight.submit(sys.argv[3])
"""


@pytest.fixture
def hurt(fight):
    return fight("add Ana, pc, Grit 14", "add Imp, Grit 3", "a save", "a -5")


def what_is_kept(folder):
    """Whether the fight, and whether the party, holds the wound. The party is asked first."""
    user_data = UserData(folder)
    (ana,) = user_data.library(user_data.ruleset()).party()
    return len(user_data.read(user_data.folder.named("fight")).journal.entries) == 5, "9/14" in ana.stats


@pytest.mark.parametrize(("before", "line"), [((), "end"), ((), "a,i save"), (("end",), "undo")])
def test_killed_at_every_point(hurt, folder, before, line):
    hurt.type(*before).close()
    files_before = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    seen = set()
    for point in count():
        for path, data in files_before.items():
            path.write_bytes(data)
        status = subprocess.run([sys.executable, "-c", DYING, folder, str(point), line]).returncode
        in_the_fight, in_the_party = what_is_kept(folder)
        assert in_the_fight == in_the_party and status in (0, 9), point
        seen.add(in_the_fight)
        if not status:
            break
    assert seen == {True, False}


@pytest.mark.parametrize("stays_full", [False, True])
@pytest.mark.parametrize("failing", range(4))
def test_a_disk_that_fills_at_any_write(hurt, folder, monkeypatch, failing, stays_full):
    writes, replace = count(), os.replace

    def filling(source, target):
        number = -1 if target.suffix == ".bak" else next(writes)  # a backup that fails stops nothing
        if number == failing or (stays_full and number > failing):
            raise OSError(28, "No space left on device")
        replace(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(files, "_replace", filling)
        hurt.refuses("end", "No space")
    assert what_is_kept(folder) == (False, False)
    assert hurt.type("end").state.ended and what_is_kept(folder) == (True, True)


@pytest.mark.parametrize("moving", ["rename", "delete", "by hand"])
def test_killed_as_end_finishes_and_then_moved(hurt, folder, monkeypatch, moving):
    with monkeypatch.context() as patch:
        patch.setattr("pathlib.Path.unlink", lambda path: None)
        hurt.type("end")
    hurt.close()
    assert (folder / "library" / ".unfinished").exists()
    user_data, path = UserData(folder), hurt.fight.path
    {
        "rename": lambda: user_data.rename(path, "last week"),
        "delete": lambda: user_data.delete(path),
        "by hand": lambda: path.rename(folder / "last week.toml"),
    }[moving]()
    assert "9/14" in user_data.library(user_data.ruleset()).party()[0].stats
