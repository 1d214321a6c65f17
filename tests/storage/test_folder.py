import re
import sys

import pytest

from tracker.engine.errors import Refused
from tracker.shelf import Shelf
from tracker.storage.folder import name_of

needs_unicode_file_names = pytest.mark.skipif(
    sys.getfilesystemencoding() != "utf-8", reason="this locale cannot spell every file name"
)


@pytest.mark.parametrize(
    "name",
    [
        "../../escape",
        "/etc/passwd",
        "a\\b",
        "Act 2: what now?",
        "CON",
        "nul.txt",
        "config",
        ".hidden",
        "50%3A",
        "dot.",
        "龍の巣",
        '<"|*>',
    ],
)
@needs_unicode_file_names
def test_any_name_stays_in_the_folder_and_suits_windows(fight, shelf, name):
    path = fight(name=name).fight.path
    assert (path.parent, name_of(path)) == (shelf.folder.path, name)
    assert not re.search(r'[<>:"/\\|?*]|^(con|nul|config)\.|^\.', path.name, re.IGNORECASE)
    assert [each.name for each in shelf.listings()] == [name]


@needs_unicode_file_names
def test_case_and_unicode_form_do_not_make_a_second_fight(fight, shelf):
    assert fight(name="Père").fight.path == shelf.folder.named("pe\u0300RE")


def test_copy_rename_delete_and_restore(fight, shelf):
    table = fight("add Ana, Grit 9", name="Prepared")
    with pytest.raises(Refused, match="another window"):
        shelf.delete(table.fight.path)
    table.close()
    copy = shelf.copy(table.fight.path, "Prepared")
    with pytest.raises(Refused, match="already"):
        shelf.rename(copy, "prepared")
    deleted = shelf.delete(shelf.rename(copy, "Played"))
    assert [each.name for each in shelf.listings()] == ["Prepared"]
    assert shelf.read(shelf.restore(deleted)).state == table.state


def test_the_last_unfinished_fight_is_resumed(fight, shelf):
    assert shelf.to_resume() is None
    paused = fight("add Ana, Grit 9", name="paused")
    fight("end", name="finished")
    assert shelf.to_resume() == paused.fight.path


def test_default_house_rules_belong_to_new_fights_only(fight, folder):
    old = fight()
    old.close()
    (folder / "config.toml").write_text(
        'rules = "odd"\n[house.prismatic]\ncounter = "off"\n', encoding="utf-8-sig"
    )
    shelf = Shelf(folder)
    new = shelf.open(shelf.folder.named("new"), "prismatic")
    new.close()
    assert (shelf.ruleset().name, new.state.house, shelf.read(old.fight.path).state.house) == (
        "odd",
        {"counter": "off"},
        {},
    )
