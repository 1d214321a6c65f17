import pytest


@pytest.fixture
def hunt(fight):
    return fight("add Ana, pc, Grit 14, rifle, knife d4", "add Wolf, Grit 40, Defense 3, bite d8", "next")


def test_the_preview_lists_every_change_and_one_undo_reverts_them(hunt):
    before = hunt.type("w 8", "w 9").state
    line = "fix 2 add Wolf, Grit 40, Defense 9"
    preview = [note.text for note in hunt.fight.preview(line).notes]
    assert [text.split()[0] for text in preview] == ["Now:", "2", "4", "5"]
    assert "23 → 40" in preview[0] and hunt.state == before
    assert hunt.type(line).said == " ".join(preview)
    assert hunt.restart().type("undo").state == before


def test_an_attack_that_would_now_be_refused_keeps_its_changes_and_is_flagged(hunt):
    hunt.type("w 8", "w 9", "fix 4 w 5")
    assert hunt.left("w") == 40 - 5 - 9
    assert "empty" in hunt.entry(5).flag
    assert hunt.type("fix 4 w 7").entry(5).flag == ""


def test_an_attack_by_someone_now_down_is_flagged(hunt):
    hunt.type("w -1", "w>a 5", "fix 4 w -40")
    assert "while down" in hunt.entry(5).flag


def test_later_entries_keep_their_weapon_and_their_targets(hunt):
    hunt.type("w /knife 2", "w 4", "add 2 Imp, Grit 5", "i1 -1", "i* -2", "strike 4", "fix 7 i1 -5")
    assert "WHACK" in hunt.entry(5).notes[0].text
    assert hunt.entry(8).line == "i1,i2 -2"


def test_each_roll_gets_its_own_dice_back_and_spare_ones_are_dropped(fight):
    table = fight(
        "add Ash, 5 HP, axe d8",
        "add Bat, 1 HP",
        "add Cat, 9 HP",
        "a>b,c 5 7 2",
        "fix 2 add Bat, 6 HP",
        rules="odd",
    )
    assert (table.left("b"), table.left("c"), table.entry(4).typed) == (1, 7, "a>b,c 5 2")
    assert "Lacks" in table.type("fix 3 add Cat, 1 HP").entry(4).flag


def test_a_corrected_duration_expires_by_its_new_clock(hunt):
    hunt.type("w is stunned 1", "next", "next", "fix 4 w is stunned 2")
    assert hunt.conditions("w") == ["stunned"]
    assert "stunned" not in str(hunt.entry(6).notes)
    assert "no longer stunned" in hunt.type("next", "next").said


def test_a_later_set_and_rest_do_not_bring_back_the_mistake(hunt):
    hunt.type("w set Fierce", "w -9", "w rest", "fix 2 add Wolf, Grit 60, Defense 7")
    assert (hunt.left("w"), hunt["w"].number("defense"), hunt["w"].traits) == (60, 7, ("Fierce",))


def test_a_fix_means_whoever_was_up_then_and_may_ask_for_its_dice(hunt):
    hunt.type("w 8", "next", "fix 4 w").restart()
    assert hunt.dice == [12]
    assert (hunt.type("10").left("w"), hunt.state.turn) == (30, "w")


def test_fix_alone_loads_the_whole_line(hunt):
    assert hunt.type("w e 8").fight.submit("fix 4").load == "fix 4 a>w /rifle e 8"


@pytest.mark.parametrize(
    "line", ["add d4+2 Rat, Grit 9d99, Fierce", "roll 9d99 morale", "init 8 15", "w -2d6 r"]
)
def test_a_loaded_line_entered_unchanged_changes_nothing(hunt, line):
    before = hunt.type(line).state, hunt.entry(4).notes
    hunt.type(hunt.fight.submit("fix 4").load)
    assert hunt.state == before[0]
    assert str(hunt.entry(4).notes).replace("{", "[").replace("}", "]") == str(before[1]).replace(
        "{", "["
    ).replace("}", "]")


def test_a_struck_add_does_not_free_its_id(hunt):
    assert hunt.type(
        "add Zed, Grit 3", "strike 4", "add Zed, Grit 3", "fix 1 add Ana, pc, Grit 9"
    ).state.order == ["a", "w", "z2"]


def test_a_fixed_add_keeps_its_ids_and_takes_none_from_later(hunt):
    hunt.type("add 2 Gobiln, Grit 5", "add Orc, Grit 5", "g2 -1", "fix 4 add 3 Ogre, Grit 9")
    assert [(id, hunt[id].name) for id in hunt.state.order[2:]] == [
        ("g1", "Ogre 1"),
        ("g2", "Ogre 2"),
        ("g3", "Ogre 3"),
        ("o", "Orc"),
    ]
    assert hunt.left("g2") == 8
    hunt.refuses("fix 4 add Ogre, Grit 9", "Entry 6 uses")


def test_a_struck_entry_keeps_its_number(hunt):
    hunt.type("w -1", "w -2", "strike 4").refuses("strike 4", "already")
    assert hunt.type("fix 5 w -3").left("w") == 37


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("strike 3", "turn change"),
        ("fix 4 next", "turn change"),
        ("strike 2", "uses Wolf"),
        ("strike 9", "no entry"),
        ("fix 4 undo", "no entry"),
        ("fix 4 w remove", "uses Wolf"),
        ("fix 4 end", "cannot be fixed"),
    ],
)
def test_what_cannot_be_corrected(hunt, line, cause):
    hunt.type("a -1", "a is cursed until end of w").refuses(line, cause)
