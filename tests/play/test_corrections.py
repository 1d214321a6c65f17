import pytest

from tracker.reports.recap import logged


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
        "a>b,c 5 2 7",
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


def flags(table):
    return {number: table.entry(number).flag for number in table.fight.journal.flagged}


@pytest.mark.parametrize(("weapon", "total"), [("sword", 7), ("x (d6!)", 10), ("x (d4)", 5)])
def test_a_called_total_stays_that_total(fight, weapon, total):
    table = fight(f"add Ana, pc, Grit 9, STR +1, {weapon}", "add Wolf, Grit 20", f"a>w ={total}").restart()
    table.type("fix 1 add Ana, pc, Grit 9, STR +3, x (d12)")
    assert (table.left("w"), flags(table)) == (20 - total, {})


def test_a_total_that_the_corrected_roll_cannot_make_is_flagged(hunt):
    assert "cannot total 4" in flags(hunt.type("w =4", "fix 1 add Ana, pc, Grit 9, DEX +5, rifle"))[4]


def test_a_rolled_initiative_takes_the_corrected_bonus(fight):
    table = fight("add Ana, Grit 9", "init r")
    rolled = table["a"].status.initiative
    assert table.type("fix 1 add Ana, Grit 9, init +5")["a"].status.initiative == rolled + 5


def test_a_die_that_is_no_longer_asked_for_comes_back_with_the_next_correction(fight):
    ogre = "add Ogre, Vitality 30, Defense {}"
    table = fight("add Kel, Vitality 9, axe (+0, d8)", ogre.format(10), "k>o 12 6", rules="rethought")
    assert (table.type(f"fix 2 {ogre.format(15)}").left("o"), flags(table)) == (30, {})
    assert (table.restart().type(f"fix 2 {ogre.format(11)}").left("o"), flags(table)) == (24, {})


@pytest.mark.parametrize(
    ("lines", "number", "reason"),
    [
        (["w /knife 2", "w 4", "strike 4"], 5, "would have had the rifle in hand"),
        (["w r", "fix 1 add Ana, pc, Grit 9, sword"], 4, "other dice"),
        (["w -1", "w>a 3", "a save", "fix 5 w>a 4"], 6, "numbers that have since changed"),
        (["w 2", "reload", "fix 4 w 9"], 5, "nothing to reload"),
        (["w is slow", "w not slow", "strike 4"], 5, "is not slow"),
        (["add Imp, Grit 5", "foes -1", "fix 4 add Imp, pc, Grit 5"], 5, "would now be Wolf"),
        (["add Imp, Grit 5", "add Imp, Grit 6", "strike 4"], 5, "would have been Imp"),
        (["add Imp, Grit 5", "add Imp", "fix 4 add Orc, Grit 5"], 5, "no Imp in the fight"),
        (["fix 2 add Wolf, Grit 9, init 9"], 3, "would have gone to Wolf"),
    ],
)
def test_a_flag_gives_its_reason_in_the_preview_and_the_log(hunt, lines, number, reason):
    *earlier, correction = lines
    preview = " ".join(note.text for note in hunt.type(*earlier).fight.preview(correction).notes)
    assert f"{number} is flagged" in preview and reason in preview
    assert list(flags(hunt.type(correction).restart())) == [number]
    assert reason in logged(hunt.entry(number))[-1].text
    assert flags(hunt.type("undo")) == {}


def test_typing_a_flagged_entry_again_settles_it(hunt):
    assert list(flags(hunt.type("w 1", "y 7", "fix 4 w 9"))) == [5]
    assert flags(hunt.type("fix 5 w>a 7", "fix 1 add Ana, pc, Grit 15, rifle")) == {}


def test_a_fixed_counterattack_is_still_one(hunt):
    assert flags(hunt.type("w 1", "y 7", "fix 5 w>a 6")) == {}
    assert list(flags(hunt.type("fix 4 w 9"))) == [5]


def test_correcting_the_last_attack_into_a_whiff_makes_its_offer(hunt):
    assert "counterattack" in hunt.type("w 9", "fix 4 w 1").asking.prompt
    assert hunt.type("n", "fix 1 add Ana, pc, Grit 15, rifle").asking is None


def test_undo_and_redo_keep_an_open_offer_but_not_a_declined_one(hunt):
    assert hunt.type("w 1", "undo", "undo").restart().type("redo", "redo").asking
    assert hunt.type("n", "undo", "redo").asking is None


def test_a_fixed_add_still_knows_that_the_party_has_moved_on(fight):
    fight("add Ana, pc, Grit 14", "end", name="first")
    paused = fight("add party", "add Wolf, Grit 9", "a -5", name="paused")
    fight("add party", "add Bor, pc, Grit 5", "a -2", "end", name="newer")
    for line in ("fix 1 add party", "fix 1 add Imp, Grit 20", "fix 1 add an, init 12"):
        paused.type(line)
        assert len(paused.state.order) == 2
    assert paused.left("a") == 9
    assert "Overwrite" in paused.type("end").asking.prompt


def test_a_fix_sees_the_library_from_before_this_fights_own_save(hunt):
    hunt.type("w save", "add Imp, Grit 1", "w set Grit 99", "w save")
    assert hunt.type("fix 5 add Wolf").left("i") == 40
