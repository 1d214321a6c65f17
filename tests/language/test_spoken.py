"""Sentences that no pattern spells out, which are read by their names, deeds and details."""

import pytest

CAST = (
    "add Ana, pc, Grit 20/30, DEX 12, sword d8, long bow (d8, ranged), potion (heal d6, 2 uses)",
    "add Bor, pc, Grit 10/20, axe d8",
    "add Wolf, Grit 30, bite d6",
    "add 3 Goblin, Grit 7, spear d6",
    "next",
)


@pytest.fixture
def table(fight):
    return fight(*CAST)


@pytest.mark.parametrize(
    "question", ["how hard is this fight?", "how tough is this", "how deadly is the fight"]
)
def test_asking_how_hard_it_is_gives_the_forecast(table, question):
    assert table.fight.preview(question).command == table.fight.preview("forecast").command is not None


def test_whoever_hides_can_stop_being_hidden(table):
    assert table.type("ana hides", "ana is no longer hidden").conditions("a") == []


def test_a_dealer_who_was_named_loosely_can_be_corrected(fight):
    table = fight(
        "add Ana, pc, hp 9", "add Bor, pc, hp 9", "add two orcs hp 8 axe d8", rules="rethought"
    ).type("orc 2 hits ana for 4", "wait, that was on bor not ana")
    assert (table.left("a"), table.left("b")) == (9, 5)


@pytest.mark.parametrize(
    ("sheet", "names", "side"),
    [
        ("a hireling called Tam on our side, hp 3, spear d8", ["Tam"], "party"),
        ("a pc named Tam with 8 hp and a spear d6", ["Tam"], "party"),
        ("Tam as a player hp 8 spear d6", ["Tam"], "party"),
        ("Biscuit, a friendly dog, hp 8, bite d4", ["Biscuit"], "party"),
        ("a goblin named Snik hp 4 knife d4", ["Snik"], "foes"),
        ("Imp, hp 8, friendly to elves, claw d4", ["Imp"], "foes"),
        ("Rex bite d4 hp 8", ["Rex"], "foes"),
        ("another ogre hp 30 club d10", ["ogre"], "foes"),
        ("a pair of rats hp 1 bite d4", ["Rat 1", "Rat 2"], "foes"),
        ("a pack of three rats hp 1 bite d4", ["Rat 1", "Rat 2", "Rat 3"], "foes"),
    ],
)
def test_who_a_spoken_sheet_brings(fight, sheet, names, side):
    everyone = fight(f"add {sheet}").state.in_order()
    assert [(who.name, who.side) for who in everyone] == [(name, side) for name in names]
    assert all(who.weapons and who.pools for who in everyone)


def test_a_roll_may_follow_a_yes(fight):
    table = fight("add Ana, pc, Grit 9", "add 3 Orc, Grit 4, Morale 7", "next", "o1 dies")
    assert "=11 against Morale 7" in table.type("yes, 11").said


def test_a_count_may_start_the_sentence_but_a_name_keeps_its_number(table):
    table.type("Three archers appear, Grit 5, bow d6", "add Three Toes, Grit 4")
    assert [who.name for who in table.state.in_order()][-4:] == [
        *(f"Archer {number}" for number in (1, 2, 3)),
        "Three Toes",
    ]


@pytest.mark.parametrize(
    "words",
    [
        "ana's attacks are impaired",
        "a is impaired",
        "ana is impaired for 2 rounds",
        "ana is impaired by the dark",
        "ana is blinded and impaired",
        "ana impaired",
        "ana is prone, impaired",
    ],
)
def test_attacks_that_are_said_to_be_impaired_are(fight, words):
    table = fight("add Ana, pc, hp 6, axe d8", "add Wolf, hp 3", words, rules="cairn")
    assert table.type("a>w").dice == [4]
    assert table.type("cancel", "a not impaired", "a>w").dice == [8]


@pytest.mark.parametrize("words", ["in cover", "behind cover", "taking cover for 2 rounds"])
def test_being_in_cover_counts_as_cover(table, words):
    assert table.type(f"the wolf is {words}", "a>w /longbow").dice == [6]
    assert table.type("cancel", "wolf is not in cover").conditions("w") == []


def test_a_label_may_name_others(table):
    assert table.type('wolf is "afraid of ana and bor" for 2 rounds').conditions("w") == [
        "afraid of ana and bor"
    ]


@pytest.fixture
def weakened(fight):
    cast = (
        "add Wren, pc, hp 6, str 10, potion (heal d6)",
        "add Hob, a hireling, hp 4, str 9",
        "add Orc, hp 3",
    )
    return fight(*cast, "h -3 str", "w -3 str", rules="cairn")


def test_a_hireling_has_no_stray_trait(weakened):
    assert weakened["h"].traits == ()


def test_a_condition_on_the_dead_says_that_they_stay_dead(weakened):
    hints = weakened.type("h dies").fight.preview("wren stabilizes hob").hints
    assert "Hob is dead, and stays so. If that is wrong: h not dead" in [hint.text for hint in hints]


@pytest.mark.parametrize("words", ["ignoring armor", "no armour", "after armor"])
def test_damage_that_is_said_to_pass_armor_does(fight, words):
    table = fight("add Pip, pc, hp 9, armor 1", "add Hulk, hp 9, slam d10", rules="odd")
    assert table.type(f"hulk hits pip for 4, {words}").left("p") == 5
    table.refuses(f"hulk attacks pip, {words}")


def test_a_rest_says_what_it_does_not_restore(weakened):
    hints = weakened.fight.preview("wren takes a long rest").hints
    assert "A rest refills only HP. If STR comes back too: w +3 str" in [hint.text for hint in hints]


def test_cover_is_logged_as_it_is_said(table):
    assert table.type("ana takes cover").said == "Ana is in cover."
    assert table.type("ana leaves cover").said == "Ana is no longer in cover."


@pytest.mark.parametrize(
    ("sheet", "name", "role"),
    [
        ("Pike, a hireling on the party side, 4 hp", "Pike", "ally"),
        ("Pike, fights for the party, 4 hp", "Pike", "ally"),
        ("Pike as ally hp 4", "Pike", "ally"),
        ("Pike player hp 4", "Pike", "pc"),
        ("Pike, a level 3 pc with 4 grit and a d6 staff", "Pike", "pc"),
        ("a new pc Pike hp 4", "Pike", "pc"),
        ("Pike to the fight, hp 4", "Pike", "foe"),
        ("Pike health 4", "Pike", "foe"),
        ("Pike hp 4 d6", "Pike", "foe"),
        ("one pike hp 4", "pike", "foe"),
    ],
)
def test_the_words_around_a_name_are_no_part_of_it(fight, sheet, name, role):
    table = fight(f"add {sheet}")
    who = table["p"]
    assert (who.name, who.pc, who.side == "party") == (name, role == "pc", role != "foe")
    assert table.left("p") == 4


@pytest.mark.parametrize(("words", "count"), [("four Skeleton", 4), ("three mice", 3), ("twelve rats", 12)])
def test_a_count_in_words(fight, words, count):
    assert len(fight(f"add {words} hp 5 rusty sword d6").state.order) == count


def test_a_count_that_may_be_part_of_a_name_says_so(table):
    hints = table.fight.preview("add two face, Grit 3").hints
    assert "“two” is part of its name. For copies: add 2 face" in [hint.text for hint in hints]


@pytest.mark.parametrize("words", ["two claws d6", "claws d6 twice"])
def test_two_attacks_in_words(fight, words):
    table = fight(f"add Troll hp 30 {words}", "add Ana, pc, Grit 20")
    assert table.type("t>a 3 4").left("a") == 13


def test_a_healing_potion_is_no_weapon(fight):
    table = fight()
    table.refuses("add Al pc hp 12 sword d8, healing potion d6", "healing potion (heal d6)")
    table.type("add Al pc hp 12 sword d8, healing potion (heal d6)", "a -8", "al drinks a potion for 4")
    assert ([it.name for it in table["a"].weapons], table.left("a")) == (["sword"], 8)


def test_two_kinds_in_one_line_do_not_pass_for_one(table):
    table.refuses("add 2 Skeletons hp 5 and 1 Zombie hp 8", "1 Zombie")
    assert "is one combatant" in " ".join(
        it.text for it in table.fight.preview("add Al and Bo pc hp 5").hints
    )


SIDES = ("add Ana, pc, hp 6, dex 10, axe d8", "add Bor, pc, hp 6, dex 10, axe d8", "add Wolf, hp 3")


def test_a_save_to_act_is_the_one_that_opens_the_fight(fight):
    table = fight(*SIDES, rules="cairn")
    table.refuses("everyone makes a dex save to act first", "as the fight starts")
    table.type("next", "n", "ana makes a dex save to act, 15")
    assert table.state.up == ("b",)


def test_the_turn_that_is_lost_is_the_one_that_was_meant(fight):
    table = fight(*SIDES, "next", "n", "ana loses her turn", "next", rules="cairn")
    table.type("wolf loses its next turn")
    assert table.state.up == ("w",)
    assert table.type("top of round 2").state.up == ("a", "b")
    assert table.type("next").state.round == 3
    table.refuses("top of round 9", "round 4")


def test_cover_behind_something_keeps_its_bonus(fight):
    assert "Defense +2" in fight(*SIDES, "ana takes cover behind a pillar, +2 defense").said


@pytest.mark.parametrize(
    ("words", "short"),
    [
        ("the wolf drains 4 hp from ana and heals himself 2", "then w +2"),
        ("wolf deals 3 to ana and flees", "then w flees"),
        ("wolf bites ana for 3 and flees", "then w flees"),
        ("ana heals bor 3 and takes 2", "then a -2"),
        ("ana grabs the wolf and falls prone", "then a is prone"),
        ("ana is hit by the wolf for 3 and falls prone", "then a is prone"),
        ("ana knocks the wolf prone and stuns it", "then w is stunned"),
    ],
)
@pytest.mark.parametrize("rules", ["prismatic", "rethought"])
def test_a_second_deed_is_done_by_the_subject_of_the_first(fight, rules, words, short):
    table = fight(
        "add Ana, pc, hp 9, axe d8", "add Bor, pc, hp 9, axe d8", "add Wolf, hp 9, bite d6", rules=rules
    )
    assert table.fight.preview(words).hints[0].text.endswith(short)


@pytest.mark.parametrize("words", ["ana heals herself and bor for 3", "ana heals bor and herself for 3"])
def test_a_healer_who_is_one_of_the_healed_is_not_left_out(fight, words):
    table = fight(*SIDES, "a,b -4", words)
    assert (table.left("a"), table.left("b")) == (5, 5)


@pytest.mark.parametrize("words", ["ana misses the wolf", "ana swings her axe at the wolf but misses"])
def test_a_miss_is_an_attack_where_attacks_can_miss(fight, words):
    table = fight(*SIDES)
    table.refuses(words, "What did the die show?")
    assert "whiff" in table.type(f"{words} 1").said.lower()
    assert fight(*SIDES, words, rules="cairn", name="other").said.startswith("Note:")


def test_the_die_of_a_miss_is_never_left_in_a_note(fight):
    table = fight(*SIDES, "w set defense 3")
    table.refuses("ana misses with a 2")
    assert "Miss" in table.type("a>w", "ana misses with a 2").said
    assert "Miss" in table.type("bor misses the wolf with a 2").said
