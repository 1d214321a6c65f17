import pytest


@pytest.fixture
def bridge(fight):
    return fight(
        "add Ash, pc, 5 HP, 12 STR, CHA 7, axe (d10+1)",
        "add 2 Bandit, 4 HP, 2 Armor, 8 STR",
        "next",
        rules="odd",
    )


def test_defaults(bridge):
    assert [bridge.left("a", score) for score in ("dex", "wil")] == [10, 7]
    assert bridge.type("b1>a").dice == [4]


@pytest.mark.parametrize(
    ("line", "left"), [("b1 3", 2), ("b1 /d6 1", 4), ("b1 /d8+d6 3 5", 1), ("b1 /2d8 =6", 0)]
)
def test_1_damage_is_the_roll_minus_armor(bridge, line, left):
    assert bridge.type(line).left("b1") == left


def test_1_keeping_the_higher_needs_faces_and_plain_dice(bridge):
    bridge.refuses("b1 /d8+d8 =7", "faces")
    bridge.refuses("a set flail (2d6+d8)", "ambiguous")


@pytest.mark.parametrize(("options", "dice"), [("i", [4]), ("e e", [12]), ("e e i", [10])])
def test_2_impaired_and_enhanced(bridge, options, dice):
    assert bridge.type(f"b1 {options}").dice == dice


def test_2_the_weapons_bonus_goes_with_its_die(bridge):
    assert bridge.type("b1 i 4").left("b1") == 2


def test_3_critical_damage_lasts_until_not_down(bridge):
    assert bridge.type("b1 -6 7")["b1"].down
    assert "critical damage" in bridge.type("b1 +9 str").said and bridge["b1"].down
    assert bridge.type("b1 -1").asking is None
    assert not bridge.type("b1 not down")["b1"].down


def test_3_the_dead_and_direct_str_loss_ask_for_no_save(bridge):
    assert bridge.type("b1 -12")["b1"].dead and bridge.asking is None
    assert bridge.type("b2 -2 str").asking is None


def test_3_only_a_pc_at_exactly_0_is_reminded_of_scars(bridge):
    assert "scars" in bridge.type("a -5").said and not bridge["a"].down
    assert "scars" not in bridge.type("b1 -4").said


@pytest.mark.parametrize(
    ("score", "face", "said"), [(7, 7, "success"), (7, 8, "failure"), (0, 1, "success"), (25, 20, "failure")]
)
def test_4_saves(bridge, score, face, said):
    assert said in bridge.type(f"a set WIL {score}", f"test wil {face}").said


def test_5_only_the_highest_of_a_gang_counts(bridge):
    assert bridge.type("b*>a 4 3").left("a") == 1


def test_5_all_the_damage_dice_come_before_any_save(bridge):
    bridge.type("b* 7 2 20")
    assert (bridge["b1"].down, bridge.left("b2")) == (True, 3)


def test_6_detachments_meet_each_other_as_equals(bridge):
    assert bridge.type("add 2 Horde, 9 HP, spears d6, detachment", "h1>h2").dice == [6]
    assert bridge.type("h1>a i").dice == [6]


def test_7_rest_refills_hp_alone(bridge):
    bridge.type("a -7 1", "rest")
    assert (bridge.left("a"), bridge.left("a", "str")) == (5, 10)


def test_a_note_on_critical_damage_is_announced(fight):
    table = fight("add Ash, pc, 0 HP, 12 STR", "add Ghoul, 6 HP, claws (d6)", rules="odd")
    table.type("g note Critical Damage: the victim stiffens.", "g set 1 Armor", "g save")
    assert "stiffens" not in table.type("g>a 1 1").said and "stiffens" in table.type("g>a 1 20").said
    assert "stiffens" in fight("add Bo, 0 HP", "add ghoul", "g>b 1 20", rules="odd", name="next").said


def test_one_combatants_several_attacks_keep_the_highest(fight):
    table = fight("add Ash, pc, 9 HP", "add Troll, 6 HP, 2 claws (d6), bite (d8, on hit: sick)", rules="odd")
    assert (table.type("t>a /claws /bite 2 5 4").left("a"), table.conditions("a")) == (4, [])


def test_a_fixed_amount_is_a_weapon(fight):
    table = fight("add Ash, pc, 9 HP", "add Sprite, 3 HP, needle (1 damage)", "s save", "s>a", rules="odd")
    assert table.restart().left("a") == 8 and table.type("s>a e").dice == [12]
    assert str(fight("add sprite", rules="odd", name="next")["s"].weapon) == "needle (1 damage)"


def test_effects_change_armor_scores_and_dice(fight):
    table = fight("add Ash, pc, 9 HP, 2 Armor", "add Imp, 3 HP, pick (d6, ignores 1 Armor)", rules="odd")
    assert "- 1 Armor (pick -1) = 4" in table.type("i>a 5").said
    assert table.type("a is cracked (Armor -5, STR -3)", "i is angry (damage +1)", "i>a 2").left("a") == 2
    assert "STR 7 (cracked -3): [8], failure" in table.type("a test str 8").said
    assert table.type("a is prone (exposed)", "i>a").dice == [12]


def test_the_deprived_can_still_be_healed(fight):
    assert fight("add Ash, pc, 1/9 HP", "a is deprived", "a rest", "a +2", rules="odd").left("a") == 3
