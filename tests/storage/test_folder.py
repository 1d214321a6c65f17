import re
import sys

import pytest

from tracker.engine.errors import Refused
from tracker.play.user_data import UserData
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
def test_any_name_stays_in_the_folder_and_suits_windows(fight, user_data, name):
    path = fight(name=name).fight.path
    assert (path.parent, name_of(path)) == (user_data.folder.path, name)
    assert not re.search(r'[<>:"/\\|?*]|^(con|nul|config)\.|^\.', path.name, re.IGNORECASE)
    assert [each.name for each in user_data.listings()] == [name]


@needs_unicode_file_names
def test_case_and_unicode_form_do_not_make_a_second_fight(fight, user_data):
    assert fight(name="Père").fight.path == user_data.folder.named("pe\u0300RE")


def test_copy_rename_delete_and_restore(fight, user_data):
    table = fight("add Ana, Grit 9", name="Prepared")
    with pytest.raises(Refused, match="another window"):
        user_data.delete(table.fight.path)
    table.close()
    copy = user_data.copy(table.fight.path, "Prepared")
    with pytest.raises(Refused, match="already"):
        user_data.rename(copy, "prepared")
    deleted = user_data.delete(user_data.rename(copy, "Played"))
    assert [each.name for each in user_data.listings()] == ["Prepared"]
    assert user_data.read(user_data.restore(deleted)).state == table.state


def test_the_last_unfinished_fight_is_resumed(fight, user_data):
    assert user_data.to_resume() is None
    paused = fight("add Ana, Grit 9", name="paused")
    fight("end", name="finished")
    assert user_data.to_resume() == paused.fight.path


def test_default_house_rules_belong_to_new_fights_only(fight, folder):
    old = fight()
    old.close()
    (folder / "config.toml").write_text(
        'rules = "odd"\n[house.prismatic]\ncounter = "off"\n', encoding="utf-8-sig"
    )
    user_data = UserData(folder)
    new = user_data.open(user_data.folder.named("new"), "prismatic")
    new.close()
    assert (user_data.ruleset().name, new.state.house, user_data.read(old.fight.path).state.house) == (
        "odd",
        {"counter": "off"},
        {},
    )
