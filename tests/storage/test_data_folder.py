"""Where the saves are: the user's data folder, whichever way the program is run, and never a new one."""

import errno
import os
import sys

import pytest

from tests.table import Table
from tracker.play.user_data import UserData


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """With a campaign in its saves/, and a data folder that is yet to be made."""
    clone = tmp_path / "clone"
    old = UserData(clone / "saves")
    Table(old, "crypt", None).type("add Ana, pc, Grit 14", "a save", "a -3").close()
    old.go_to_named("Tuesdays", creating=True)
    (clone / "saves" / "examples").mkdir()
    (clone / "saves" / "examples" / "Bridge.toml").touch()
    (clone / "saves" / "config.toml").write_text('theme = "light"')
    Table(old, "moor", None).type("add Bor, pc, Grit 9", "end").close()
    (clone / "pyproject.toml").write_text('[project]\nname = "combat-tracker"\n')
    monkeypatch.delenv("TRACKER_SAVES")
    monkeypatch.setattr("tracker.play.user_data.data_folder", lambda: tmp_path / "data")
    monkeypatch.setattr("tracker.storage.migrations.checkout.PACKAGE", clone / "tracker")
    monkeypatch.chdir(tmp_path)
    return clone


def contents(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and "examples" not in path.parts)
    return {path.relative_to(folder): path.read_bytes() for path in found if path.suffix != ".lock"}


def test_a_checkouts_saves_are_copied_once_and_whole(clone, tmp_path):
    before, user_data = contents(clone / "saves"), UserData()
    assert user_data.folder.root == tmp_path / "data" and "were copied" in user_data.notices[0]
    assert before.items() < contents(tmp_path / "data").items() and contents(clone / "saves") == before
    assert not (tmp_path / "data" / "examples").exists() and user_data.config.theme == "light"
    assert user_data.to_resume().stat().st_mtime == (clone / "saves" / "crypt.toml").stat().st_mtime
    user_data.delete(user_data.to_resume())
    assert (UserData().notices, UserData().to_resume()) == ([], None)


def test_an_installed_program_copies_from_the_clone_that_it_is_run_in(clone, tmp_path, monkeypatch):
    monkeypatch.setattr("tracker.storage.migrations.checkout.PACKAGE", tmp_path / "installed" / "tracker")
    assert not UserData().to_resume()
    monkeypatch.chdir(clone)
    assert UserData().to_resume() == tmp_path / "data" / "crypt.toml"


def test_nothing_is_overwritten(clone, tmp_path):
    Table(UserData(tmp_path / "data"), "crypt", None).type("add Cyr, pc, Grit 5", "c save").close()
    before, user_data = contents(tmp_path / "data"), UserData()
    assert before.items() < contents(tmp_path / "data").items()
    assert user_data.read(user_data.folder.named("crypt (from the clone)")).state["a"].name == "Ana"
    assert "prismatic (from the clone).toml is a second copy" in user_data.notices[1]
    assert not user_data.library(user_data.ruleset()).notices


def test_a_chosen_folder_wins(clone, tmp_path, monkeypatch):
    monkeypatch.setenv("TRACKER_SAVES", str(tmp_path / "mine"))
    assert [UserData(it).folder.root.name for it in (None, tmp_path / "other")] == ["mine", "other"]
    assert not (tmp_path / "data").exists() and not contents(tmp_path / "mine")


@pytest.mark.skipif(sys.platform == "win32", reason="a folder with an open file cannot be renamed")
@pytest.mark.parametrize("leaves_a_mount_point", [False, True])
def test_a_folder_that_goes_in_mid_fight_is_not_made_anew(fight, folder, leaves_a_mount_point):
    table = fight("add Ana, pc, Grit 14", "a save")
    away = folder.rename(folder.with_name("away"))
    if leaves_a_mount_point:
        folder.mkdir()
    assert "renamed or unplugged" in table.type("a -3").fight.unsaved
    for line in ("end", "a save", "define slow (no turn)"):
        table.refuses(line, "cannot be saved")
    assert (folder.exists(), list(folder.glob("*"))) == (leaves_a_mount_point, [])
    away.replace(folder)
    table.fight.save()
    assert not table.fight.unsaved and table.restart().left("a") == 11


@pytest.mark.skipif(sys.platform == "win32", reason="it has no flock")
@pytest.mark.filterwarnings("ignore:.*flock")
def test_a_file_system_with_no_flock(fight, monkeypatch):
    def unsupported(*_):
        raise OSError(errno.ENOSYS, os.strerror(errno.ENOSYS))

    monkeypatch.setattr("fcntl.flock", unsupported)
    table = fight("add Ana, pc, Grit 14", "a -3", "end")
    assert not table.fight.unsaved and table.restart().left("a") == 11


@pytest.mark.parametrize("where", ["second", "elsewhere"])
def test_the_fight_that_saveas_left_behind_is_not_resumed(fight, user_data, tmp_path, where):
    table = fight(
        "add Ana, pc, Grit 14", f"saveas {where if where == 'second' else tmp_path / 'usb' / where}"
    )
    assert user_data.to_resume() == table.fight.path
    table.type("end")
    assert user_data.to_resume() is None
