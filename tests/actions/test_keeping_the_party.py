"""A PC is never lost, and never goes stale."""

import shutil

import pytest

from tracker.engine.creature import Creature
from tracker.importers.reading import read_text


@pytest.fixture
def first(fight):
    return fight(
        "add Ana, pc, Grit 14, DEX 9, sword, potion (heal 2, 3 uses)", "add Bor, pc, Grit 10", "pcs save"
    )


def party(table):
    return {member.name: member.stats for member in table.fight.library.party()}


def test_renaming_renames_even_when_another_takes_the_old_name(first, fight):
    paused = fight("add party", "next", "a -1", name="paused")
    first.type("a set name Anabel", "a save", "add Ana, pc, Grit 3", "end")
    assert list(party(first)) == ["Anabel", "Bor", "Ana"]
    paused.type("end", "both")
    assert [stats[:16] for stats in party(first).values()] == [
        "pc, Grit 13/14, ",
        "pc, Grit 10",
        "pc, Grit 3",
    ]


@pytest.mark.parametrize("line", ["add ana", "add 2 ana", "add bor, ana", "add Bor, pc, Grit 4/10"])
def test_nobody_is_in_a_fight_twice(first, line):
    first.refuses(line, "twice" if "2" in line else "already")


def test_whoever_leaves_and_returns_is_the_same_and_gets_no_second_turn(first):
    first.type("next", "a -5", "a is cursed", "a remove", "add party").restart()
    assert (first["a"].name, first.left("a"), first.conditions("a")) == ("Ana", 9, ["cursed"])
    assert first.type("next").state.round == 2
    assert first.type("fix 5 a -1").left("a") == 13
    assert "a" not in first.type("undo", "undo", "strike 8").state.combatants


def test_so_is_a_pc_who_was_never_saved(fight):
    assert fight("add Cyr, pc, Grit 9", "c -2", "c remove", "add cyr").left("c") == 7


def test_end_writes_back_the_departed_the_charmed_and_saved_allies_only(first):
    first.type("add Mule, ally, Grit 8", "m save", "add Guide, ally, Grit 8", "party -2")
    first.type("b remove", "a,m is charmed 2 (side foes)", "end")
    assert [stats.partition("Grit ")[2][:5] for stats in party(first).values()] == ["12/14", "8/10", "6/8"]


def test_a_namesake_is_replaced_only_on_request_and_can_be_brought_back(first, fight):
    other = fight("add ANA, pc, Grit 8", "end", name="other").restart()
    assert other.state.ended and "Grit 14" in other.asking.prompt and not other.asking.default
    assert party(other.type("y")) == {"ANA": "pc, Grit 8", "Bor": "pc, Grit 10"}
    library = other.fight.library
    library.bring_back(library.earlier()[0].creature)
    assert (list(party(other)), library.earlier()[0].creature.stats) == (["Ana", "Bor"], "pc, Grit 8")


def test_the_same_sheet_in_other_words_is_the_same_pc_and_keeps_its_notes(first, fight):
    first.type("a note Owes money", "end")
    again = fight("add ana, potion (heal 2, 3 uses), Sword, dex 9, 5/14 hp, init 3, PC", "end", name="again")
    (ana, _) = again.fight.library.party()
    assert (again.asking, ana.notes, "5/14" in ana.stats) == (None, ("Owes money",), True)


def test_the_preview_of_save_says_what_it_replaces(first):
    assert "replaces Bor, pc, Grit 10" in first.type("b -1").fight.preview("b save").hints[0].text


def test_a_monster_never_replaces_a_pc(first):
    first.type("add Bor, Grit 99").refuses("b2 save", "one of the party")
    found = read_text("Bor, Grit 99, axe (d6)\n\nImp, Grit 3, claw (d4)", first.fight.ruleset)
    found.spare(first.fight.library.party())
    assert (list(found.creatures), found.remarks[0].line) == (["imp"], 1)


def test_nor_does_a_pc_replace_a_monster(fight):
    table = fight("add Wolf, Grit 9", "w save", "w set pc, Grit 20", "end")
    assert [each.stats for each in table.fight.library.creatures().values()] == ["Grit 9", "pc, Grit 20"]


def test_a_retired_pc_is_not_put_back_unasked(first):
    first.fight.library.put([], replacing="Bor")
    assert list(party(first.type("end", ""))) == ["Ana"]


def test_an_example_saves_nothing_to_the_party(user_data):
    example = user_data.open(user_data.examples()[0].path)
    for line in ("party save", "w save", "define slow (no turn)", "end"):
        example.submit(line)
    example.close()
    assert list(example.library.creatures()) == ["wirewolf"] and not user_data.folder.config.exists()


@pytest.mark.parametrize("how", ["in the app", "by hand", "saveas"])
def test_undo_in_a_copy_leaves_the_party_alone(first, fight, user_data, how):
    path = first.type("b -3", "end").fight.path
    if how == "in the app":
        user_data.copy(path, "copy")
    elif how == "by hand":
        shutil.copy(path, path.with_name("copy.toml"))
    else:
        first.type("saveas original")
        user_data.rename(path, "copy")
    assert "copy" in fight("undo", name="copy").said and party(first)["Bor"] == "pc, Grit 7/10"
    assert party(first.type("undo"))["Bor"] == "pc, Grit 10"


def test_a_renamed_fight_is_no_copy(first, fight, user_data):
    first.type("b -3", "end").close()
    user_data.rename(first.fight.path, "renamed")
    assert party(fight("undo", name="renamed"))["Bor"] == "pc, Grit 10"


@pytest.fixture
def prepared(first, fight):
    table = fight("add party", "a init 12", "a is blessed 3", "a set rope (d4)", "a +2 temp", name="prepared")
    first.type("a -4", "a use potion", "a is cursed", "a set level 3, Grit 19, without sword", "end")
    return table


def test_a_prepared_fight_follows_the_party_as_it_is_opened_and_keeps_what_it_gave(prepared):
    ana = prepared.restart()["a"]
    assert (ana.pools["grit"].current, ana.pools["grit"].max, ana.status.initiative, ana.left("temp")) == (
        17,
        19,
        12,
        2,
    )
    assert (prepared.conditions("a"), ana.weapon.name, ana.status.spent) == (
        ["cursed", "blessed"],
        "rope",
        {"potion": 1},
    )
    assert len(prepared.restart().fight.journal.entries) == 6
    assert prepared.type("end").asking is None


@pytest.mark.parametrize(
    ("line", "follows"), [("next", True), ("b>a /d4", True), ("b -1 grit", True), ("b +1", False)]
)
def test_and_just_before_its_first_action(prepared, line, follows):
    assert ("up to date" in prepared.fight.preview(line).notes[0].text) == follows
    assert prepared["a"].pools["grit"].max == 14
    assert (prepared.type(line)["a"].pools["grit"].max == 19) == follows


def test_an_update_that_is_undone_stays_undone_and_a_started_fight_gets_none(prepared, fight):
    assert prepared.restart().type("undo").restart().type("next")["a"].pools["grit"].max == 14
    fight("add party", "b -1", "end", name="later")
    assert prepared.restart().left("b") == 10


def test_both_adds_up_the_losses(first, fight):
    first.type("next", "a -4", "a -2 dex", "a use potion", "a is scarred")
    fight("add party", "a set Grit 19", "a -3", "a use potion", "end", name="downtime")
    (ana, _) = first.type("end").restart().type("both").fight.library.party()
    assert ana.stats.startswith("pc, Grit 16/19, DEX 7/9") and ana.conditions == ("scarred",)
    assert (ana.spent, "Grit 18/19" in party(first.type("undo"))["Ana"]) == ({"potion": 2}, True)


def test_who_is_absent_must_be_of_the_party(first, fight):
    table = fight(name="next")
    table.refuses("add party without cyr", "Ana or Bor")
    table.refuses("add party without a, b", "nobody")
    assert table.type("add party without an").state.order == ["b"]


def test_a_monster_keeps_its_dice_until_they_are_replaced(fight):
    table = fight("add Ogre, Grit 2d6+1", "o -1", "o save")
    assert table.fight.library.creatures()["ogre"].stats == "Grit 2d6+1"
    assert table.type("o set Grit 9", "o save").fight.library.creatures()["ogre"].stats == "Grit 9"


def test_a_wave_is_as_it_was_prepared_even_once_it_has_been_played(fight, folder):
    lines = (
        "add Hob, ally, Grit 5",
        "add 2 Imp, Grit 2d20, init 4",
        "i1 is asleep 2 (no turn)",
        "next",
        "kill i2",
    )
    ambush = fight(*lines, name="The ambush")
    table = fight("add Imp, Grit 3", "wave the amb")
    assert [(who.name, who.status.initiative, who.dead) for who in table.state.in_order()] == [
        ("Imp 2", 4, False), ("Imp 3", 4, False), ("Imp", None, False),
    ]  # fmt: skip
    assert (table.left("i2"), table["i2"].conditions[0].anchor) == (ambush.left("i1"), "i2")
    ambush.fight.path.unlink()
    assert len(table.restart().type("fix 1 add Imp, Grit 4").state.order) == 3
    table.refuses("wave nowhere", "no fight called")
    fight("add Ash, 5 HP", rules="odd", name="other rules")
    table.refuses("wave other", "odd rules")


def test_accents_and_comments_survive_in_a_hand_edited_file(fight, folder):
    (folder / "library").mkdir(parents=True)
    entries = [("Zoë", "pc, Grit 5"), ("Imp", "Grit 3"), ("Zoe", "pc, Grit 7")]
    text = "# Mine\nformat = 1\n" + "".join(
        f'\n# About {name}\n[[creature]]\nname = "{name}"  # as spelt\nstats = "{stats}"\n'
        for name, stats in entries
    )
    (folder / "library" / "prismatic.toml").write_text(text, encoding="utf-8")
    table = fight("add zoë", "z -1", "add party", "z set dart (d4, 2 uses)", "z>z2 2", "end")
    table.fight.library.put([Creature("Rat", "Grit 1")], replacing="Imp")
    table.fight.library.put([], replacing="Rat")
    assert party(table) == {"Zoë": "pc, Grit 4/5, dart (d4, 2 uses)", "Zoe": "pc, Grit 5/7"}
    written = table.fight.library.path.read_text(encoding="utf-8")
    assert all(f"# {comment}" in written for comment in ("Mine", "About Zoë", "About Zoe", "as spelt"))
    assert fight("add party", name="next")["z"].status.spent == {"dart": 1}
    assert (folder / "library" / "prismatic.format-1").read_text(encoding="utf-8") == text
