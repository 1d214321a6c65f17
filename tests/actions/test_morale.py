import pytest

ANA = "add Ana, pc, Grit 10"


def offered(table, *lines):
    return [table.type(line).asking is not None for line in lines]


def out(table):
    return [who.id for who in table.state.in_order() if who.status.out]


def test_each_moment_comes_once(fight):
    table = fight(ANA, "add 6 Goblin, Grit 5, Morale 7", "add Fuse")
    lines = "g1 -5", "g1 +5", "g1 flees", "kill g2", "g3 -5", "g3 +5", "g4 -5", "g5 -5"
    assert offered(table, *lines) == [True, False, False, False, True, False, False, False]


def test_two_moments_at_once_are_one_check_which_sets_off_no_other(fight):
    table = fight(ANA, "add 3 Goblin, Grit 5, Morale 7", "add Chief, Grit 5, Morale 8", "g1,g2 -5").restart()
    assert len(table.fight.waiting.open.offers) == 1
    assert (out(table.type("", "4 4")), table.asking) == (["g3"], None)


def test_those_who_were_removed_still_count_but_not_a_struck_add(fight):
    table = fight(
        ANA, "add 4 Goblin, Grit 5, Morale 7", "add 9 Rat, Grit 1", "strike 3", "next", "g1 -5", "g1 remove"
    )
    assert offered(table, "g2 -5") == [True]


def test_nothing_is_offered_unless_someone_standing_could_flee(fight):
    table = fight(ANA, "add Goblin, Grit 5, Morale 7", "add 2 Zombie, Grit 5")
    assert offered(table, "g -5", "z1 -5") == [False, False]
    table.refuses("morale", "nobody standing has Morale")


def test_each_side_checks_alone_and_the_charmed_count_for_their_own(fight):
    table = fight(ANA, "add 2 Goblin, Grit 5, Morale 7", "add 2 Sentry, side guards, Grit 5, Morale 7")
    table.type("add Hob, ally, Grit 5, Morale 7", "g1 is charmed (side party)")
    assert out(table.type("g2 -5", "y 6 6")) == ["g1"]
    assert out(table.type("a -10", "y 6 6")) == ["g1", "h"]
    assert out(table.type("guards morale 6 6")) == ["g1", "s1", "s2", "h"]


@pytest.mark.parametrize(("total", "flees"), [(8, False), (9, True)])
def test_only_a_roll_above_its_morale_makes_it_flee(fight, total, flees):
    table = fight(ANA, "add Bear, Grit 5, Morale 6", "b is bold (Morale +2)", f"morale ={total}")
    assert bool(out(table)) == flees


def test_it_can_be_turned_off_and_still_be_asked_for(fight):
    table = fight(ANA, "house morale off", "add 2 Goblin, Grit 5, Morale 7")
    assert (offered(table, "g1 -5"), out(table.type("morale 6 6"))) == ([False], ["g2"])


def test_a_tick_can_call_for_it_and_a_correction_can_take_its_reason_away(fight):
    table = fight(ANA, "add 2 Goblin, Grit 5, Morale 7", "g1 is cut (5 each turn)", "next", "next", "y 6 6")
    assert out(table) == ["g2"]
    assert "no longer" in table.type("fix 3 g1 is cut (1 each turn)").entry(7).flag


def test_the_helpless_do_not_flee(fight):
    table = fight("add Ana, pc, HP 9", "add 3 Orc, HP 5, ML 6", "o1 is asleep", "o2 is paralysed", rules="bx")
    assert [table.type("foes morale 6 6")["o3"].status.out, table["o1"].status.out] == ["fled", ""]
    table.refuses("morale", "helpless")
