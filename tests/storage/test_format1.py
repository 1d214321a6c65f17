"""The files in format1/ were written by the first release, and are never regenerated."""

import shutil
from pathlib import Path

import pytest

from tracker.engine.creature import Creature
from tracker.storage.format import FORMAT, Damaged
from tracker.storage.saves import Follower

FILES = Path(__file__).with_name("format1")


@pytest.fixture
def old(fight, folder):
    shutil.copytree(FILES, folder, dirs_exist_ok=True)
    return lambda name: fight(name=name, rules=None)


def test_the_first_write_keeps_the_old_file_beside_it(old, folder):
    table = old("hunt").restart()
    assert table.fight.path.read_bytes() == (FILES / "hunt.toml").read_bytes()
    assert not list(folder.glob("*.format-1"))
    table.type("3", "a -1").restart().type("a -1")
    assert table.fight.path.read_text(encoding="utf-8").startswith(f"format = {FORMAT}\n")
    assert [path.name for path in folder.glob("*.format-1")] == ["hunt.format-1"]
    assert (folder / "hunt.format-1").read_bytes() == (FILES / "hunt.toml").read_bytes()


def test_the_old_file_is_not_replaced_until_it_has_been_kept(old, folder):
    table = old("offer")
    (folder / ".offer.format-1.tmp").mkdir()
    assert table.type("n").fight.unsaved
    assert table.fight.path.read_bytes() == (FILES / "offer.toml").read_bytes()


def test_an_open_fix_is_answered(old):
    table = old("hunt")
    assert (table.dice, table.left("a")) == ([6], 5)
    assert (table.type("3").left("a"), table.entry(9).typed) == (4, "a -d6 3")


def test_an_open_offer_is_answered(old):
    assert old("offer").type("y 7").left("a") == 7


def test_undo_and_redo_reach_into_the_old_history(old):
    table = old("hunt").type("cancel", "redo")
    assert table.left("g2") == 64
    assert table.type("undo", "undo", "undo").left("a") == 6


def test_old_entries_are_judged_again(old):
    table = old("hunt").type("cancel", "fix 2 add Goblin, Grit 7, Fierce, bite (d8)")
    assert ([table.left(id) for id in ("g", "g2", "g3")], table.fight.journal.flagged) == ([7, 7, 7], [])
    assert (table.state.order, table["a"].conditions[0].anchor) == (["g3", "a", "g", "g2"], "g3")
    assert table.type("fix 7 a>g 5").fight.journal.flagged == [8]


def test_fixing_an_old_add_uses_the_creature_as_it_joined(old):
    table = old("hunt").type("cancel")
    table.fight.library.put([Creature("Ana", "pc, Grit 99")])
    origin = table.fight.journal.state_after(1)["a"].status.origin
    table.type("fix 1 add Ana, init 12")
    assert (table["a"].pools["grit"].max, table.left("a"), table["a"].status.initiative) == (14, 5, 12)
    assert table.fight.journal.state_after(1)["a"].status.origin == origin


def test_focus_and_a_defense_check_leave_the_conditions(old):
    table = old("vault")
    kel = table["k"]
    assert (kel.conditions, kel.rule_state("focused"), kel.rule_state("defending")) == ((), 2, 18)
    assert table.type("strike 3")["k"].rule_state("defending") == 0


def test_a_line_that_can_no_longer_be_read_opens_and_is_flagged_by_a_correction(old, folder):
    path = folder / "hunt.toml"
    text = path.read_text(encoding="utf-8")
    path.write_text(text.replace("a set Defense 1", "a set Defnse 1"), encoding="utf-8")
    table = old("hunt").type("cancel", "fix 2 add Goblin, Grit 7, Fierce, bite (d8)")
    assert (table["a"].number("defense"), table.fight.journal.flagged) == (1, [4])


def test_a_weapon_that_was_spoilt_by_hand_is_reported_with_its_place(old, folder):
    path = folder / "hunt.toml"
    path.write_text(path.read_text(encoding="utf-8").replace(", dice =", ", dyce =", 1), encoding="utf-8")
    with pytest.raises(Damaged, match=r"[Rr]ecord 1.*dyce"):
        old("hunt")


def test_a_follower_keeps_up_across_the_migration(old):
    table = old("offer")
    follower = Follower(table.fight.path)
    assert follower.catch_up()
    table.type("y 7")
    assert follower.catch_up() and follower.journal.state == table.state


def test_old_labels_stay_inert_until_they_are_typed_again(old):
    table = old("labels").type("next", "fix 4 t is slow")
    assert (table.left("t"), table["t"].side, table.state.turn, table["t"].uses()) == (10, "foes", "t", {})
    assert table.type("undo")["t"].is_fighting and table.type("t -5 poison").left("t") == 5
    assert "[8] against" in table.type("k test athletics vs 9 8").said
    assert table.type("k>t =25").dice == [8, 8] and not table.type("1 1")["t"].condition("stunned")
    assert "by hand: " in table.said and "effect stunned 1 vs 5" in table.said
    assert table.type("fix 2 add Troll, Vitality 30").type("k>t =25").dice == [8, 8]
    assert table.type("cancel", "k set Weapon Focus", "k>t =25").dice == [10, 10]
