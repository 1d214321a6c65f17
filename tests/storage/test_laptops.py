"""What sync tools, file managers and other systems do to files."""

import os
import stat
import sys
from types import SimpleNamespace

import pytest

from tests.table import tracker
from tracker.engine.errors import Refused
from tracker.play.user_data import UserData
from tracker.storage import files


@pytest.fixture
def table(fight):
    return fight("add Ana, pc, Grit 14", "a save")


@pytest.mark.skipif(sys.platform == "win32", reason="making a link there takes a privilege")
def test_a_linked_save_or_library_is_written_through(table, tmp_path):
    table.close()
    for path in (table.fight.path, table.fight.library.path):
        path.symlink_to(path.rename(tmp_path / path.name))
    table.restart().type("a -5", "end")
    assert table.fight.path.is_symlink() and "9/14" in (tmp_path / "prismatic.toml").read_text()
    assert "ended" in (tmp_path / "fight.toml").read_text(encoding="utf-8")


def test_a_missing_save_is_recovered_from_its_backup_and_never_started_over_it(table, user_data):
    table.close()
    table.fight.path.unlink()
    assert "backup" in tracker("play", "fight", typed="add Imp\n").stderr
    assert "missing" in tracker("list").stdout and "--from backup" in tracker("recover", "fight").stdout
    with pytest.raises(Refused, match="already"):
        user_data.vacancy("fight")
    assert tracker("recover", "fight", "--from", "backup").returncode == 0
    assert table.restart().state.order == ["a"]


def test_only_a_changed_save_is_kept_and_that_as_a_fight(table, user_data):
    path = table.restart().fight.path
    for stamp in (1, 2):
        os.utime(path, (stamp, stamp))
        table.type("a -1")
    assert [each.name for each in user_data.listings()] == ["fight"]
    path.write_bytes(path.read_bytes() + b"# mine\n")
    table.type("a -1")
    assert user_data.read(user_data.folder.named("fight.edited")).state["a"].left("grit") == 12


def test_conflicted_copies_are_mentioned_and_are_no_fights(table, fight, folder):
    strays = ["config (conflicted copy 2026-12-01).toml", "library/prismatic.sync-conflict-1.toml"]
    for name in strays:
        (folder / name).write_text('theme = "light"\n')
    fight(name="config two")
    user_data = UserData(folder)
    assert sorted(each.name for each in user_data.listings()) == ["config two", "fight"]
    assert [name.rpartition("/")[2] in it for name, it in zip(strays, user_data.notices, strict=True)] == [
        True
    ] * 2


def test_a_mac_is_asked_for_a_full_sync(tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(
        sys.modules, "fcntl", SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda _, it: asked.append(it))
    )
    files.write_atomically(tmp_path / "file", b"text")
    assert asked[0] == 51


def test_the_temporary_file_is_never_read_only(tmp_path, monkeypatch):
    path, modes = tmp_path / "file", []
    path.write_bytes(b"old")
    path.chmod(0o444)
    monkeypatch.setattr(files, "_replace", lambda temporary, _: modes.append(temporary.stat().st_mode))
    files.write_atomically(path, b"new")
    assert modes[0] & stat.S_IWUSR


@pytest.mark.parametrize(
    ("typed", "name"), [('"{}/usb.toml"', "usb.toml"), ("{}/usb", "usb.toml"), ('"{}"', "fight.toml")]
)
def test_save_elsewhere_takes_a_path_as_it_is_copied(table, tmp_path, typed, name):
    assert table.type(f"saveas {typed.format(tmp_path)}").fight.path.samefile(tmp_path / name)


@pytest.mark.parametrize("name", ["CONIN$", "conout$"])
def test_the_consoles_names_are_reserved(user_data, name):
    assert user_data.folder.named(name).name.startswith("%")
