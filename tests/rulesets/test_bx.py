"""Each rule of `bx`. The scenarios have more."""

import pytest

from tracker.reports.printed import fight_json
from tracker.reports.recap import as_markdown

HOUND = (
    "add Mire Hound, AC 7 [12], HD 2* (9hp), Att 2 × claw (1d3), 1 × bite (1d6 + poison), THAC0 18 [+1], "
    "MV 120' (40'), SV D12 W13 P14 B15 S16 (2), ML 8, AL Neutral, XP 1,025, NA 1d6 (2d6), TT C"
)


@pytest.fixture
def bx(fight):
    return lambda *lines, **options: fight("add Ana, pc, AC 15, HP 30", *lines, rules="bx", **options)


def shown(table, id):
    everyone = fight_json(table.fight.ruleset, table.state, None)["combatants"]
    return next(who for who in everyone if who["id"] == id)


@pytest.mark.parametrize(
    ("written", "ascending"),
    [("9", 10), ("10", 10), ("0", 19), ("-3", 22), ("[9]", 9), ("7 [12]", 12), ("17", 17)],
)
def test_either_kind_of_ac_survives_the_library(bx, written, ascending):
    assert shown(bx(f"add Orc, AC {written}, HP 4", "o save"), "o")["stats"]["ac"] == ascending
    assert bx("add Orc", name="later")["o"].stats["ac"] == ascending


def test_two_acs_that_disagree_are_refused(bx):
    bx().refuses("add Orc, AC 7 [14], HP 4", "AC 7 is [12]")


def test_a_bonus_to_ac_always_helps_and_both_are_shown(bx):
    table = bx("add Orc, AC 6, HP 9", "o is shielded (AC +2)", "a>o 14")
    assert "against AC 4 [15] (shielded +2). Miss." in table.said


@pytest.mark.parametrize(
    ("sheet", "bonus"),
    [
        *(("HD " + dice, bonus) for dice, bonus in [("½", 0), ("1-1", 0), ("1", 0), ("1+1", 1), ("2**", 1)]),
        *(("HD " + dice, bonus) for dice, bonus in [("4+1", 4), ("7", 6), ("7+1", 7), ("9", 7), ("10", 8)]),
        *(
            ("HD " + dice, bonus)
            for dice, bonus in [("11", 8), ("12", 9), ("21", 13), ("22", 14), ("30", 14)]
        ),
        ("HD 7, AB +2", 2),
        ("HD 7, THAC0 16", 3),
        ("HD 7, AB +2, claw (+5, d4)", 5),
    ],
)
def test_the_attack_bonus(bx, sheet, bonus):
    assert shown(bx(f"add Orc, {sheet}, axe (d6)"), "o")["weapons"][0]["to_hit"] == bonus


@pytest.mark.parametrize(("dice", "least", "most"), [("½", 1, 4), ("1-1", 1, 7), ("2+3*", 5, 19)])
def test_each_copy_rolls_its_hit_dice(bx, dice, least, most):
    rolled = {who.left("hp") for who in bx(f"add 300 Orc, HD {dice}").state.in_order() if not who.pc}
    assert (min(rolled), max(rolled)) == (least, most)


def test_new_hit_dice_leave_the_hp_alone(bx):
    assert bx("add Orc hd 1 hp 5 ac 6", "o set HD 3").left("o") == 5


@pytest.mark.parametrize(
    ("dice", "needs"),
    [("½", 14), ("1", 12), ("3+1", 12), ("4", 10), ("7", 8), ("10", 6), ("13", 4), ("16", 2), ("22", 2)],
)
def test_saves_by_hit_dice(bx, dice, needs):
    table = bx(f"add Orc, HD {dice}, HP 9", f"o test poison or prone rolled {needs}")
    assert table.conditions("o") == []
    assert table.type(f"o test death or prone rolled {needs - 1}").conditions("o") == ["prone"]


@pytest.mark.parametrize(
    ("word", "needs"), [("wands", 13), ("petrification", 14), ("breath", 15), ("spells", 16)]
)
def test_each_save_has_its_number(bx, word, needs):
    assert bx(HOUND, f"the hound saves vs {word}").asking.prompt.endswith(f" {needs}: roll d20")


def test_a_pc_with_no_saves_is_asked_for_the_number(bx):
    table = bx("ana makes a save vs poison or dies")
    assert "need to save against death" in table.asking.prompt
    assert table.type("12", "she fails")["a"].dead


def test_a_printed_line_is_read_whole(bx):
    table = bx(HOUND, "m save")
    hound = shown(table, "m")
    assert (hound["side"], hound["by_hand"], hound["stats"]["xp"]) == ("foes", ["+ poison"], 1025)
    assert shown(bx("add Mire Hound", name="later"), "m") == hound
    assert "By hand: + poison" in [it.text for it in table.fight.preview("m>a").hints]


@pytest.mark.parametrize(
    ("written", "dice"),
    [
        ("Att 1 × weapon (1d8 or by weapon)", [[8]]),
        ("Att 1 × weapon (by weapon + 1)", [[6]]),
        ("club (by weapon)", [[6]]),
        ("Att [2 × claw (1d4), 1 × bite (2d8)] or breath", [[4], [4], [8, 8]]),
        ("Att 1 × butt (2d4) or 1 × trample (2d8)", [[4, 4]]),
        ("Att 1 × horn (1d6) and 1 × hoof (1d4)", [[6], [4]]),
    ],
)
def test_what_is_one_routine(bx, written, dice):
    table, asked = bx(f"add Ox, HD 3, {written}", "o>a"), []
    while table.asking:
        asked.append(table.type("19").dice)
        table.type(" ".join("1" for _ in asked[-1]))
    assert asked == dice


def test_each_attack_has_its_damage_and_its_save_before_the_next(bx):
    table = bx(
        "a set SV D12 W13 P14 B15 S16",
        "add Ghoul, HD 2, 2 claws (d3, on hit: save vs paralysis or paralysed 2)",
    )
    assert table.type("g>a 18 1").asking.prompt.startswith("Ana saves against paralysis 14")
    assert table.type("3").dice == [3]  # she is helpless now, so the second needs no d20


def test_a_missile_must_still_hit_the_helpless(bx):
    table = bx("add Orc, HD 1, bow (d6)", "a is asleep", "o>a")
    assert table.dice == [20]


@pytest.mark.parametrize(("line", "left"), [("a>o +2 11 3", 6), ("a>o -2 14", 9), ("o -2", 7)])
def test_a_sign_after_an_attack_is_to_hit(bx, line, left):
    assert bx("add Orc, AC 6, HP 9", line).left("o") == left


def test_a_sign_at_the_prompt_is_to_hit_too(bx):
    assert "Miss" in bx("add Orc, AC 6, HP 9", "a>o", "-2", "14").said


def test_space_or_enter_has_the_app_roll_for_the_sides(bx):
    table = bx("add Orc, HP 4", "next", "next")
    assert (table.state.round, table.asking) == (1, None)
    assert (table.type("next", "next", "").state.round, table.asking) == (2, None)


def test_passing_to_the_next_round_keeps_the_turns_and_asks(bx):
    table = bx("add Orc, HP 4", "next 6 1", "next round")
    assert (table.restart().state.up, table.dice) == (("o",), [6, 6])
    assert table.type("1 6").state.up == ("o",)


def test_each_combatant_may_roll_a_d6(bx):
    table = bx("add 2 Orc, HP 4", "house turns initiative", "next 3 5 1")
    assert table.state.order == ["o1", "a", "o2"]
    assert table.type("next", "next", "next 1 2 3").state.order == ["o2", "o1", "a"]


def test_initiative_once_or_each_round_in_any_ruleset(bx, fight):
    assert bx("add Orc, HP 4", "house initiative once", "next").state.up == ("a",)
    table = fight(
        "add Ana, pc, Grit 9, init 9", "add Orc, Grit 9, init 5", "house initiative each-round", name="other"
    )
    assert table.type("next", "next", "next 3 17").state.up == ("o",)


def test_only_a_long_rest_heals(bx):
    table = bx("a -5", "a rest")
    assert (table.left("a"), table.type("a rest long 2").left("a")) == (25, 27)


def test_the_recap_totals_the_xp_of_the_fallen_and_the_fled(bx):
    table = bx("add 3 Orc, HP 4, XP 10", "o1 -4", "o2 flees")
    assert "XP of the fallen and the fled: 20." in as_markdown("x", table.fight.ruleset, table.fight.journal)


def test_ml_is_morale_in_every_ruleset(fight):
    assert "Morale 7" in fight("add Orc, Grit 4, ML 7", "morale 3 3").said
