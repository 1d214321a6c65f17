"""A library is never swapped for one that reads otherwise, and what it loses can be had back."""

import pytest

from tests.table import tracker

HEADER = 'format = 2\nrules = "prismatic"\n'
IMP = '[[creature]]\nname = "Imp"\nstats = "Grit 3"'


@pytest.fixture
def path(folder):
    (folder / "library").mkdir(parents=True, exist_ok=True)
    return folder / "library" / "prismatic.toml"


@pytest.fixture
def three(fight):
    table = fight("add Ana, pc, Grit 14", "add Bor, pc, Grit 12", "add Cyr, pc, Grit 10, Defense 2", "end")
    table.close()
    return table.fight.library


def names(table):
    return [each.name for each in table.fight.library.creatures().values()]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("ending", ["", "  # small", "\n# the end", "\n\n  "])
def test_a_comment_and_no_final_newline(fight, path, ending, newline):
    path.write_bytes(f"# mine\n{HEADER}{IMP}{ending}".replace("\n", newline).encode())
    table = fight("add Ana, pc, Grit 14", "a save").restart()
    assert names(table) == ["Imp", "Ana"] and "# mine" in path.read_text()


def test_what_would_not_read_back_is_not_swapped_in(fight, path, monkeypatch):
    path.write_text(f"# mine\n{HEADER}{IMP}\n")
    monkeypatch.setattr("tomlkit.dumps", lambda document: HEADER)
    fight("add Ana, pc, Grit 14").refuses("a save", "left alone")
    assert path.read_text() == f"# mine\n{HEADER}{IMP}\n"


@pytest.mark.parametrize("damage", [b"", b"\0" * 90, b'format = 2\n[[creature]]\nname = "An'])
def test_a_damaged_library_is_recovered(three, path, damage):
    before = path.read_bytes()
    path.write_bytes(damage)
    assert "tracker library --recover --rules prismatic" in tracker("library").stderr
    assert "Recovered" in tracker("library", "--recover").stdout
    assert (path.read_bytes(), path.with_suffix(".damaged").read_bytes()) == (before, damage)


@pytest.mark.parametrize(
    ("cut_before", "gone"), [('[[creature]]\nname = "Bor"', "Bor and Cyr"), ('stats = "pc, Grit 10', "Cyr")]
)
def test_those_who_vanish_are_named_once_and_can_be_brought_back(three, fight, path, cut_before, gone):
    before = list(three.party())
    path.write_text(path.read_text().partition(cut_before)[0])
    table = fight(name="next week")
    assert [f": {gone}." in notice for notice in table.fight.notices] == [True]
    assert not table.type("add Imp, Grit 3", "i save").restart().fight.notices
    assert three.recover() == [f"Brought back: {gone}."]
    assert three.party() == before


def test_a_loss_in_mid_fight_is_not_buried_by_the_next_write(three, fight, path):
    table = fight("add Imp, Grit 3", name="next week")
    path.unlink()
    assert "Ana, Bor and Cyr" in table.type("i save").fight.notices[0]
    assert {each.creature.name for each in three.earlier()} == {"Ana", "Bor", "Cyr"}


def test_an_edit_by_hand_is_no_loss(three, fight, path):
    path.write_text(path.read_text().replace("Grit 12", "Grit 13"))
    assert not fight(name="next week").fight.notices
