import pytest

from tracker.engine.creature import Creature


@pytest.fixture
def first(fight):
    return fight("add Ana, pc, Grit 14, DEX 12 (+1), rifle, init 9", "add 2 Goblin, Grit 7, bite d6", "next")


def stored(table, name):
    return table.fight.library.creatures().get(name)


def test_the_first_fights_wounds_are_found_in_the_second(first, fight):
    first.type("g1 3", "g2>a 5", "g2>a d", "a is cursed", "a is dazed 3", "a +4 temp", "g1 save", "end")
    second = fight("add party", "add 4 gob", "next", name="second")
    ana = second["a"]
    assert {name: pool.current for name, pool in ana.pools.items()} == {"grit": 9, "dex": 11}
    assert (ana.status.empty, second.conditions("a"), ana.status.initiative) == (("rifle",), ["cursed"], None)
    assert [second.left(id) for id in second.state.order[1:]] == [7] * 4
    second.refuses("add party", "already")


def test_undo_reopens_the_fight_and_restores_the_party(first):
    first.type("a save", "a -5", "end").refuses("a -1", "ended")
    assert "Grit 14," in stored(first.restart().type("undo"), "ana").stats
    assert "Grit 9/14" in stored(first.type("redo"), "ana").stats
    assert first.type("undo", "a -1", "end").state.ended
    assert stored(first.type("undo", "undo", "undo", "undo"), "ana") is None


@pytest.mark.parametrize(("answer", "grit"), [("", "Grit 12/14"), ("y", "Grit 9/14")])
def test_ending_an_old_fight_asks_before_overwriting_a_newer_party(first, fight, answer, grit):
    first.type("a save", "a -5")
    fight("add party", "a -2", "end", name="newer")
    assert "Overwrite" in first.type("end").asking.prompt
    assert grit in stored(first.type(answer), "ana").stats and first.state.ended


def test_undoing_an_old_end_leaves_a_newer_party_alone(first, fight):
    first.type("end")
    fight("add party", "a -2", "end", name="newer")
    assert "keeps its newer Ana" in first.type("undo").said
    assert "Grit 12/14" in stored(first, "ana").stats


def test_critical_damage_carries_over(fight):
    fight("add Ash, pc, 2 HP", "a -4 20", "end", rules="odd")
    assert fight("add party", rules="odd", name="second")["a"].down


def test_editing_the_library_never_changes_a_recorded_fight(first):
    before = first.type("g1 save", "add gob", "g3 -1", "a -1").state["g3"]
    first.fight.library.put([Creature("Goblin", "Grit 99")])
    assert first.restart().type("fix 1 add Ana, pc, Grit 15")["g3"] == before


def test_a_foe_already_in_the_fight_can_be_reinforced_by_name(first):
    assert first.type("g1 -3", "add 2 goblin")["g4"].name == "Goblin 4"
    assert (first.left("g4"), first["g4"].weapon.dice) == (7, "d6")


def test_the_party_keeps_its_order(first, fight):
    first.type("add Zed, pc, Grit 3", "add Bor, pc, Grit 3", "end")
    assert fight("add party", name="second").state.order == ["a", "z", "b"]


def test_library_names(first):
    first.fight.library.put(
        [Creature("Éowyn", "Grit 3"), Creature("Wolf", "Grit 5"), Creature("Wolf Spider", "Grit 2")]
    )
    assert first.type("add EOW, hidden")["e"].status.hidden and first.left("e") == 3
    assert first.type("add wolf").left("w") == 5
    first.refuses("add wol", "could be")
    first.refuses("add Wulf", "mean Wolf")
    assert "marker" in first.type('add "Wulf"').said


def test_a_damaged_library_is_never_overwritten_and_stat_lines_still_work(first):
    path = first.type("g1 save").fight.library.path
    path.write_text("format = 1\n[[creature]\n")
    first.refuses("a save", "line 2")
    assert first.type("add Imp, Grit 3").left("i") == 3
    assert path.read_text() == "format = 1\n[[creature]\n"


def test_an_example_opens_as_a_copy_and_leaves_the_party_alone(user_data):
    example = user_data.examples()[0].path
    original, copy = example.read_bytes(), user_data.open(example)
    copy.submit("end")
    copy.close()
    assert (copy.path.parent, example.read_bytes(), copy.library.creatures()) == (
        user_data.folder.path,
        original,
        {},
    )


@pytest.fixture
def stocked(fight):
    party = ("add Ana, pc, Grit 9", "add Sister Joan, pc, Grit 9", "add Bor, pc, Grit 9")
    fight(*party, "add Imp, Grit 3", "add Wolf, Grit 5", "pcs save", "foes save")
    return fight(name="second")


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("add ana, joan and bor", ["Ana", "Sister Joan", "Bor"]),
        ("add wolf, imp", ["Wolf", "Imp"]),
        ("add wolf, 2 imps", ["Wolf", "Imp 1", "Imp 2"]),
        ("add two wolves and an imp", ["Wolf 1", "Wolf 2", "Imp"]),
        ("add ana and 2 wolves", ["Ana", "Wolf 1", "Wolf 2"]),
        ("add Rex, Grit 4, wolf", ["Rex"]),
        ('add imp, "wolf"', ["Imp"]),
        ("add 2 imp, hidden", ["Imp 1", "Imp 2"]),
    ],
)
def test_a_list_brings_them_all(stocked, line, names):
    assert [who.name for who in stocked.type(line).restart().state.combatants.values()] == names
    assert not stocked.type("undo").state.combatants


@pytest.mark.parametrize("line", ["add ana, bor, jon", "add jon, ana", "add wolf, imp, hidden"])
def test_a_list_with_a_stranger_in_it_is_refused(stocked, line):
    stocked.refuses(line, "no creature in the library")


def test_each_kind_in_a_list_rolls_its_own_count(stocked):
    stocked.type("add d4 imps, d6+10 wolves", "w1 -1", "fix 1 add d4 imps, d6+10 wolves")
    names = [who.name.split()[0] for who in stocked.state.combatants.values()]
    assert 1 <= names.count("Imp") <= 4 and 11 <= names.count("Wolf") <= 16


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("add 2 wolves and 2 orcs", "and 2 orcs"),
        ("add wolf and imp in round 3", "and imp"),
        ("add wolf for 2 rounds", "for 2 rounds"),
        ("add 2 wolves, next round", "in round 1"),
    ],
)
def test_words_after_a_known_name_make_no_marker(stocked, line, why):
    stocked.refuses(line, why)
    assert stocked.type('add "wolf pack howls"').state.in_order()[0].name == "wolf pack howls"


def test_ending_an_old_fight_again_neither_clones_a_pc_nor_doubles_its_wounds(fight):
    old = fight("add Bor, pc, Grit 20", "b -6", "end")
    fight("add party", "b set name Boris", "b -1", "end", name="later")
    old.type("undo", "end", "both")
    assert [(it.name, "13/20" in it.stats) for it in old.fight.library.party()] == [("Boris", True)]
