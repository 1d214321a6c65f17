import pytest


@pytest.fixture
def three(fight):
    return fight(
        "add Archer, Grit 5, init 20", "add Brute, Grit 5, init 15", "add Crow, Grit 5, init 10", "next"
    )


def test_zero_and_negative_initiative_come_before_none(three):
    assert three.type("add Dog, Grit 1", "a init -3", "b init 0").state.order == ["c", "b", "a", "d"]


def test_whoever_joins_above_is_told_to_wait(three):
    assert "next round" in three.type("add Dog, Grit 1, init 30").said
    three.refuses("d act", "owed no turn")
    assert "next round" not in three.type("add Eel, Grit 1, init 12").said


def test_a_moved_combatant_stays_with_its_neighbour_when_others_join(three):
    three.type("c before a", "add Dog, Grit 1, init 12", "add Eel, Grit 1, init 25")
    assert (three.state.order, three["c"].status.initiative) == (["e", "c", "a", "b", "d"], 10)


def test_a_held_turn_runs_the_clocks_once(three):
    three.type("b is slow 2", "next", "hold", "next")
    assert (three.state.turn, three["b"].conditions[0].turns) == ("b", 2)
    three.refuses("hold", "nobody else")
    assert three.type("next")["b"].conditions[0].turns == 1


def test_hold_is_refused_when_only_downed_foes_are_left(three):
    three.type("b,c -5").refuses("hold", "nobody else")
    three.type("a -5").refuses("next", "everyone is down")


def test_removing_everyone_leaves_a_fight_that_can_go_on(three):
    assert three.type("foes remove").state.turn is None
    assert three.type("add Dog, Grit 1", "next").state.turn == "d"


def test_removing_an_anchor_who_is_up_leaves_the_condition_until_the_next_round(three):
    assert three.type("a is held until end of b", "next", "b remove").conditions("a") == ["held"]
    assert three.type("next").conditions("a") == []


def test_applying_a_condition_again_replaces_its_duration(three):
    three.type("b is Slow 1", "b is slow", "next", "next")
    assert three.conditions("b") == ["slow"]
    assert three.type("b not sl").conditions("b") == []
    three.refuses("b not slow", "is not slow")
    three.refuses("b is slow 0", "at least 1")


def test_the_app_rolls_initiative_with_the_bonus_and_once_for_copies(fight):
    table = fight("add Ana, Grit 1, init +100", "add 2 Goblin, Grit 1", "init r")
    assert 100 < table["a"].status.initiative <= 120
    assert table["g1"].status.initiative == table["g2"].status.initiative <= 20
    table.refuses("init", "nobody is without")


def test_a_marker_takes_turns_but_no_damage(three):
    assert three.type("add Fuse, init 17", "next").state.turn == "f"
    three.refuses("a>f /d6 3", "no Grit")
    assert three.type("foes -1").left("a") == 4
