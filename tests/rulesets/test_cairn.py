import pytest

from tracker.engine.odds import attack_odds


@pytest.fixture
def table(fight):
    return fight(
        "add Ash, pc, 5 HP, 12 STR, axe (d8)",
        "add Cora, pc, 5 HP, bow (d6)",
        "add 2 Wolf, 6 HP, 9 WIL, bite (d8)",
        rules="cairn",
    )


@pytest.fixture
def wolves_up(table):
    return table.type("next", "n", "next")


def test_it_shares_the_library_of_odd(fight):
    fight("add Ogre, 6 HP, club (d8)", "o save", rules="odd")
    assert fight("add ogre", rules="cairn", name="next").left("o") == 6


def test_1_sides_take_turns_with_no_initiative(table):
    table.refuses("init", "no initiative")
    assert table.restart().type("next").state.up == ("a", "c")


def test_2_if_every_pc_fails_the_turn_passes(table):
    assert table.type("next").restart().type("y 20 20").state.up == ("w1", "w2")
    assert (table.type("next").state.up, table.conditions("a"), table.asking) == (("a", "c"), [], None)


def test_2_a_failure_costs_the_turn_even_when_the_foes_go_first(table):
    table.type("foes before party", "next", "y 20 1", "next")
    assert (table.state.up, table.type("next", "next").state.up) == (("c",), ("a", "c"))


def test_3_a_higher_attack_deals_the_difference_and_the_odds_know(wolves_up):
    table = wolves_up.type("a 3")
    odds = attack_odds(table.fight.ruleset, table.state, table.fight.preview("a").command)
    assert (odds.chances["lower"] * 8, odds.mean * 8) == (3, 15)
    assert table.restart().type("a 4").left("a") == 1
    assert table.type("fix 6 w1>a 1").left("a") == 1


def test_3_other_damage_counts_in_full(table):
    table.type("a>w1 1", "c>w1 1", "next", "n", "w1 1", "w1 -1", "w1>a 2", "w2>a 2")
    assert (table.left("w1"), table.left("a")) == (2, 1)


def test_3_each_turn_has_its_own_highest_and_its_own_save(wolves_up):
    assert "by this turn's die" in wolves_up.type("a 6 2", "a 7").said
    assert wolves_up.type("next", "next", "a 1").dice == [20]


def test_4_a_leader_lends_its_wil_and_the_party_never_checks(table):
    table.type("add Hound, ally, 2 HP, 3 WIL", "kill c")
    assert table.asking is None
    table.type("add Alpha, 6 HP, 15 WIL, leader", "kill w1", "y 12")
    assert not table["w2"].status.out
    assert table.type("kill al", "y 12")["w2"].status.out


def test_4_a_lone_foe_saves_at_0_hp(fight):
    table = fight("add Ash, pc, 5 HP", "add Ogre, 6 HP, 25 WIL", "o -5", rules="cairn")
    assert table.asking is None and table.type("o -1", "y 20")["o"].status.out == "fled"


def test_5_critical_damage(table):
    table.type("add Mob, detachment, 0 HP", "house morale off", "w1 -7 20", "m -1 20", "a -6 20")
    assert [table[id].why_not_fighting for id in ("w1", "m", "a")] == ["dead", "fled", "down"]


def test_6_a_scar_is_for_all_that_the_turn_took_and_can_be_withdrawn(wolves_up):
    assert "scar 5" in wolves_up.type("a 2", "a 5").said and wolves_up["a"].notes == ("scar 5",)
    assert "withdrawn" in wolves_up.type("a 6 1").said and wolves_up["a"].notes == ()


def test_7_armor_counts_for_at_most_3(table):
    assert table.type("a set 2 Armor", "a is warded (Armor +4)", "w1>a 5").left("a") == 3


def test_8_the_deprived_heal_in_no_way(table):
    table.type("a -3", "a set salve (heal 2), Regenerates 1", "a is deprived")
    assert table.type("a rest", "a +1", "a use salve", "next").left("a") == 2


def test_8_the_panicked_have_no_turn_in_round_1(table):
    assert table.type("a is panicked", "next").state.up == ("c",)
    assert table.type("y 1", "next", "next").state.up == ("a", "c")


@pytest.mark.parametrize("score", ["dex", "wil"])
def test_9_no_turn_without_dex_or_wil(table, score):
    assert table.type(f"a -10 {score}", "next", "n").state.up == ("c",)


@pytest.mark.parametrize("rules", ["odd", "cairn"])
def test_a_detachments_attacks_on_individuals_have_blast(fight, rules):
    table = fight("add 2 Ash, pc, 20 HP", "add Host, 9 HP, detachment, 2 spears (d8)", rules=rules)
    assert (table.type("h>a* 3 4 5 2").left("a1"), table.left("a2")) == (16, 15)


@pytest.mark.parametrize("rules", ["odd", "cairn"])
@pytest.mark.parametrize("weapon", ["touch (d6 DEX damage)", "touch (d6, DEX damage)"])
def test_damage_to_a_score(fight, rules, weapon):
    table = fight("add Ash, pc, 2 HP", f"add Shade, 3 HP, {weapon}", "s>a 5", rules=rules)
    assert (table.left("a"), table.left("a", "dex"), table.asking) == (2, 5, None)


def test_fatigue_lasts_until_a_long_rest_and_deprivation_keeps_it(fight):
    fight(
        "add Ash, pc, 5 HP", "a is deprived", "a +3 fatigue", "a -1 fatigue", "end", rules="cairn", name="one"
    )
    table = fight("add party", "a rest long", rules="cairn")
    assert (table.left("a", "fatigue"), table.type("a not deprived", "a rest long").left("a", "fatigue")) == (
        2,
        0,
    )
    assert table.type("a +12 fatigue").left("a", "fatigue") == 10


def test_in_odd_morale_is_a_will_save_on_request(fight):
    table = fight("add Ash, pc, 5 HP", "add 2 Rat, 2 HP, 5 WIL", "next", "kill r1", rules="odd")
    assert table.asking is None
    table.type("add Boss, 9 HP, Morale 9", "morale 4 4 6")
    assert (table["r2"].is_fighting, table["b"].is_fighting) == (False, True)


def test_a_score_that_is_printed_as_0_costs_no_turn(fight):
    table = fight(
        "add Skeleton, 5 HP, 0 WIL", "add Orc, 5 HP, 3 WIL", "o -3 wil", rules="cairn", name="bones"
    )
    assert [table.state.is_skipped(id) for id in "so"] == [False, True]
