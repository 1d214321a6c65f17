"""Turns by group and by side, and turns that are lost."""

import pytest

CAST = (
    "add Wolf, Grit 30, bite (d8), init 25",
    "add Cat, neutral, Grit 30, init 22",
    "add Ana, pc, Grit 30, rifle, potion (heal 1, 3 uses), init 20",
    "add Sergeant, side guards, Grit 30, init 15",
    "add 3 Goblin, Grit 30, spear (d6), init 10",
    "add Bor, pc, Grit 30, sword, init 5",
)


def turns(table, count):
    return [" ".join(table.type("next").state.up) for _ in range(count)]


@pytest.fixture
def groups(fight):
    return fight("house turns groups", *CAST)


@pytest.fixture
def sides(fight):
    return fight("house turns sides", *CAST)


def test_copies_are_up_together_while_they_are_neighbours(groups):
    assert turns(groups, 6) == ["w", "c", "a", "s", "g1 g2 g3", "b"]
    groups.type("b after g1", "add Goblin, init 10")
    assert turns(groups, 9)[5:] == ["g1", "b", "g2 g3", "g4"]


def test_the_party_is_first_and_neutral_last_and_the_rest_as_they_joined(sides):
    assert turns(sides, 5) == ["a b", "w g1 g2 g3", "s", "c", "a b"]
    assert sides.restart().state.order == ["a", "b", "w", "g1", "g2", "g3", "s", "c"]


def test_sides_can_be_moved_and_the_usual_order_is_kept_for_later(sides):
    assert turns(sides.type("foes before party"), 3) == ["w g1 g2 g3", "s", "a b"]
    assert sides.type("house turns initiative").state.order == ["w", "c", "a", "s", "g1", "g2", "g3", "b"]


@pytest.mark.parametrize("line", ["add Zed, ally, Grit 5", "s set ally", "s is charmed (side party)"])
def test_whoever_comes_to_the_side_that_is_up_acts_with_it_next_round(sides, line):
    new = line[0].replace("a", "z")
    sides.type("next", line)
    later = turns(sides, 4)
    assert sides.state.round == 2 and [new in up.split() for up in later].count(True) == 1
    assert sorted(later[later.index("c") + 1].split()) == sorted(["a", "b", new])


def test_a_line_with_no_who_means_the_next_who_can_act(groups):
    turns(groups, 5)
    groups.type("g2 flees", "a 3")
    assert (groups.state.turn, groups.state.acted) == ("g3", ("g1",))
    assert groups.restart().type("a 4", "a 5").said.startswith("Goblin 3 → Ana")


@pytest.mark.parametrize("line", ["w /d4 3", "use potion", "reload"])
def test_attacking_using_and_reloading_each_tick_one_off(sides, line):
    sides.type("a>w 2", "next", "is prone")
    assert (sides.state.turn, sides.type(line).state.turn) == ("a", "b")


def test_a_line_that_would_now_mean_another_is_flagged(sides):
    assert "meant Ana" in sides.type("next", "w 7", "w 5", "strike 9").entry(10).flag


def test_clocks_start_and_end_together_even_for_one_with_no_turn(sides):
    sides.type("a is stunned 1 (no turn)", "b is dazed 1", "next")
    assert (sides.state.up, sides.conditions("a"), sides.conditions("b")) == (("b",), ["stunned"], ["dazed"])
    assert sides.type("next").conditions("a") + sides.conditions("b") == []


def test_one_of_a_side_can_hold_and_step_in(sides):
    assert sides.type("next", "hold").state.up == ("b",)
    assert (turns(sides, 1), sides.type("a act").state.up) == (["w g1 g2 g3"], ("a",))
    assert turns(sides, 3) == ["s", "c", "a b"]


def test_a_whole_side_can_hold(sides):
    assert sides.type("next", "party hold").state.turn == "w"
    assert (turns(sides, 3), sides.state.round) == (["s", "c", "a b"], 1)


def test_removing_the_last_who_is_up_passes_the_turn(sides):
    assert sides.type("next", "a remove").state.up == ("b",)
    assert sides.type("b remove").state.turn == "w"


def test_surprise_is_a_condition(sides):
    assert sides.type("surprise pcs").entry(8).line == "a,b is surprised 1 (no turn)"
    assert "Ana has no turn: surprised." in sides.type("next").said
    sides.refuses("surprise", "surprise WHO")


def test_when_nobody_has_a_turn_one_round_passes_with_its_ticks(fight):
    table = fight("add Ana, pc, Grit 9", "add Imp, Grit 9", "a,i is held 2 (no turn, 1 each turn)")
    for round in (1, 2):
        table.type("next")
        assert (table.state.round, table.state.turn, table.left("a")) == (round, None, 9 - round)
    assert (table.type("next").state.round, table.state.turn, table.left("i")) == (3, "a", 7)
