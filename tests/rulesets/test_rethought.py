import pytest


@pytest.fixture
def duel(fight):
    kel = "add Kel, pc, Vitality 20, Wounds 6, Resolve 8, Defense 15, Brawn 2, sneak die d6"
    kel += ", sword (+5, 2d8, silver)"
    return fight(kel, "add Ogre, Vitality 100, Defense 15, club (+0, 2d6)", "next", rules="rethought")


def test_1_damage_is_dice_only(duel):
    duel.refuses("k set axe (3d6+1)", "dice only")
    duel.refuses("o /d6+1", "dice only")


@pytest.mark.parametrize(
    ("extras", "dice"),
    [
        ("", [8] * 4),
        ("with 1d", [8] * 5),
        ("with 2d sneak", [8] * 4 + [6] * 2),
        ("with 1d10 fire", [10] + [8] * 4),
    ],
)
def test_2_the_pool(duel, extras, dice):
    assert duel.type(f"o {extras} 20").dice == dice


def test_2_negative_brawn_leaves_one_die_and_extras_carry_the_tags(duel):
    assert duel.type("k set Brawn -5", "o 20").dice == [8]
    assert duel.type("cancel", "o set Total Silver Resistance", "o with 2d6 fire 20").left("o") == 97
    duel.refuses("o with 2d spell", "no spell die")


@pytest.mark.parametrize(("check", "dice"), [(15, 1), (16, 1), (17, 2), (18, 3), (19, 4), (25, 4)])
def test_3_the_margin_caps_the_dice(duel, check, dice):
    assert duel.type(f"o ={check}").dice == [8] * dice


@pytest.mark.parametrize("written", ["axe +4 d8", "axe (attack +4, d8)", "axe (+4 to hit, d8)"])
def test_3_the_bonus_however_it_is_written(duel, written):
    assert "[3] + 4 = 7" in duel.type(f"k set {written}", "o /axe 3").said
    assert duel["k"].weapon.name == "axe"


def test_3_a_natural_20_can_miss(duel):
    assert "Miss" in duel.type("o set Defense 26", "o 20").said


def test_4_immune_dice_leave_first_and_with_none_left_a_hit_does_nothing(duel):
    assert duel.type("o set Fire Immunity", "o with 2d12 fire =17").dice == [8, 8]
    duel.type("cancel", "o set Silver Immunity", "o effect prone vs 1 20")
    assert (duel.left("o"), duel.conditions("o"), duel.asking) == (100, [], None)


def test_5_only_free_dice_are_asked_for_and_the_rest_are_explained(duel):
    duel.type("o set Silver Resistance 1, Sneak Attack Vulnerability 1", "o with 2d sneak keep sneak =19")
    assert duel.dice == [8, 6]
    assert "drops 2d8. Resistance minimizes d8. Vulnerability maximizes d6 sneak" in duel.said
    assert duel.type("=5").left("o") == 100 - 5 - 1 - 6


def test_5_a_new_resistance_replaces_its_namesake(duel):
    duel.type("o set Fire Resistance 2, Cold Resistance 1", "o set Total Fire Resistance")
    assert duel["o"].traits == ("Cold Resistance 1", "Total Fire Resistance")
    duel.refuses("o set Acid Resistance", "needs a number")
    duel.refuses("o set Acid Resistence 2", "Resistance")


def test_6_focus_adds_up_skips_initiative_and_is_not_added_to_a_called_check(duel):
    assert "+3" in duel.type("focus 1", "focus 2").said
    assert duel.type("k init r", "o =17").dice == [8, 8]
    assert duel.type("1 1", "o 9").asking is None


def test_6_focus_cannot_down_its_user(duel):
    duel.type("add Imp, Vitality 2, Resolve 5").refuses("i focus 2", "down")
    duel.refuses("o focus 1", "both")


def test_7_a_defense_check_is_used_only_when_higher(duel):
    assert "stays 15" in duel.type("defend 9").said
    assert "Miss" in duel.type("defend 15", "next", "k 19").said
    assert duel.type("next", "o>k 19").dice == [6, 6]


def test_8_an_effect_among_the_tags_asks_for_a_missing_score(duel):
    duel.type("k set net (+0, d4, ranged, effect held fast vs athletics)", "o /net 16 2")
    assert "passive athletics" in duel.asking.prompt
    assert duel.type("17").conditions("o") == ["held fast"]


def test_9_mooks(duel):
    duel.type("add 2 Cultist, mook, Defense 12", "c1 =14")
    assert "DC 16" in duel.asking.prompt
    assert duel.type("15")["c1"].down and duel.type("c2 -1")["c2"].down
    assert "not down" in duel.type("c1 +5").said and duel["c1"].down
    assert not duel.type("c1 not down")["c1"].down


def test_10_wounds(duel):
    assert not duel.type("k -26")["k"].down
    assert duel.type("k -1")["k"].why_not_fighting == "down"
    assert "stabilize" in duel.type("next", "next").said
    assert duel.type("k +20")["k"].down
    assert (duel.type("k -99").left("k", "wounds"), duel["k"].why_not_fighting) == (-10, "dead")


def test_10_a_mental_attack_passes_temporary_points_and_downs_no_one(duel):
    duel.type("k +5 temp", "o set glare (+9, 3d6, mental)", "o>k /glare 20 =18")
    assert "out of Resolve" in duel.said
    assert (duel.left("k", "temp"), duel["k"].down) == (5, False)


def test_10_vitality_is_full_in_the_next_fight_but_wounds_and_resolve_are_not(duel, fight):
    duel.type("focus 2", "k -20", "end")
    again = fight("add party", rules="rethought", name="next")
    assert [again.left("k", pool) for pool in ("vitality", "wounds", "resolve")] == [20, 4, 6]
    assert again["k"].conditions == ()
    assert again.type("k rest").left("k", "resolve") == 8


def test_11_any_other_check_takes_the_cap_and_then_focus(duel):
    assert (
        "capped at 14, + 1 focus = 15 against 15, success"
        in duel.type("k set Cap 14", "focus 1", "test athletics +7 vs 15 20").said
    )


@pytest.mark.parametrize("name", ["focused", "defending"])
def test_the_gms_condition_leaves_the_rule_of_that_name_alone(duel, name):
    real = duel.type("defend 15", "focus 2")["k"].rule_states
    assert duel.type(f"k is {name}")["k"].rule_states == real and duel.conditions("k") == [name]
    assert duel.type(f"k not {name}")["k"].rule_states == real and duel.conditions("k") == []
    assert duel.type(f"k not {name}")["k"].rule_state(name) == 0


@pytest.fixture
def trickster(fight):
    kel = "add Kel, pc, Vitality 20, sneak die d6, Sleight of Hand +4, sword (+5, 2d8 + d4 acid)"
    ogre = "add Ogre, Vitality 90, passive Fortitude 15, Fire Resistance 2, Cold Vulnerability 1"
    return fight(f"{kel}, trick Backstab (2d sneak)", f"{ogre}, immune to poison", rules="rethought")


def test_a_trick_may_hold_an_effect_and_uses(fight, trickster):
    trickster.type("k set trick Low Blow (1d, effect stunned 1 vs fortitude, 1/rest), trick Low Kick (1d)")
    assert trickster.type("k>o with low blow =25").dice == [8, 8, 8, 4]
    assert trickster.type("r")["o"].conditions[0].anchor == "o"
    trickster.refuses("k>o with low blow", "used up")
    trickster.refuses("k>o with low", "could be")
    trickster.refuses("k>o with flair", "Tricks: Backstab")
    trickster.type("end")
    again = fight("add party", rules="rethought", name="next")
    assert again["k"].uses()["Low Blow"].left == 0 and again.type("k rest")["k"].uses()["Low Blow"].left == 1


def test_a_trick_among_a_weapons_tags_always_applies_and_its_dice_are_named(trickster):
    trickster.type("k set knife (+5, d4, with backstab)")
    assert "d4 + 2d6 sneak" in trickster.fight.preview("k>o /knife").title
    assert trickster.type("k>o /knife with backstab =25").dice == [6, 6, 4]


@pytest.mark.parametrize(
    ("parts", "dice"),
    [
        ("weapon die d6", [6, 6, 6, 4]),
        ("weapon die d10, Weapon Focus", [12, 12, 12, 4]),
        ("weapon die d12, Weapon Focus", [12, 12, 12, 4]),
        ("Weapon Focus (axe)", [8, 8, 8, 4]),
    ],
)
def test_caliber_sizes_the_first_term(trickster, parts, dice):
    assert trickster.type(f"k set {parts}", "k>o with 1d =25").dice == dice


def test_a_secondary_effect_may_last_until_a_turn_ends(trickster):
    trickster.type("k>o effect pinned until end of k vs 17 =25 r", "next")
    assert (trickster.conditions("o"), trickster.type("next").conditions("o")) == (["pinned"], [])


def test_the_lines_bonus_replaces_the_sheets_skill(trickster):
    assert "[8] + 4 = 12" in trickster.type("k test sleight 8").said
    assert "[8] + 1 = 9" in trickster.type("k test sleight of hand +1 8").said


@pytest.mark.parametrize(
    ("line", "lost"),
    [
        ("-3d6 fire 5", 7),
        ("-2d6 fire", 2),
        ("-2d6 cold 1", 7),
        ("-5 fire", 5),
        ("-5 poison", 0),
        ("-d6 poison", 0),
        ("-4 vit", 4),
    ],
)
def test_typed_damage(trickster, line, lost):
    assert (90 - trickster.type(f"o {line}").left("o"), trickster.asking) == (lost, None)


def test_typed_damage_asks_each_for_its_own_free_dice_and_a_misspelt_pool_is_no_type(trickster):
    trickster.type("k,o -3d6 fire 2 2 2 5")
    assert (trickster.left("k"), trickster.left("o")) == (14, 83)
    trickster.refuses("k -2 vitalty", "no one pool")


def test_an_effect_may_help_the_check_but_not_the_damage(trickster):
    assert "[3] + 7 = 10 (blessed +2)" in trickster.type("k is blessed (attack +2)", "k>o 3 1").said
    trickster.refuses("k is strong (damage +1)", "dice only")
