"""Sides, and leaving the fight."""

import pytest

from tracker.reports.players import players_view
from tracker.reports.recap import tallies
from tracker.reports.turn import turn_report

CAST = (
    "add Ana, pc, Grit 10, sword, init 20",
    "add Hob, ally, Grit 10, init 15",
    "add 3 Goblin, Grit 10, spear (d6), init 10",
    "add Cat, neutral, Grit 10, init 5",
    "add Sergeant, side town watch, Grit 10, init 1",
)


@pytest.fixture
def table(fight):
    return fight(*CAST)


def hurt(table):
    return [id for id in table.state.order if table.left(id) < 10]


@pytest.mark.parametrize(
    ("parts", "side", "pc"),
    [
        ("pc", "party", True),
        ("ally", "party", False),
        ("Friendly", "party", False),
        ("neutral", "neutral", False),
        ("side Guards", "guards", False),
        ("foe", "foes", False),
        ("hidden", "foes", False),
        ("side foes, pc", "foes", True),
    ],
)
def test_a_stat_line_gives_a_side_and_the_library_keeps_it(fight, parts, side, pc):
    fight(f"add Imp, Grit 5, {parts}", "i save")
    imp = fight("add imp", name="next")["i"]
    assert (imp.side, imp.pc, imp.traits) == (side, pc, ())


def test_setting_a_side_changes_nothing_else(table):
    order = table.state.order
    assert (table.type("a set side foes")["a"].side, table["a"].pc, table.state.order) == (
        "foes",
        True,
        order,
    )
    assert table.type("a set pc")["a"].side == "party"
    assert table.type("h set foe").restart()["h"].side == "foes"


@pytest.mark.parametrize(
    ("who", "ids"),
    [
        ("pcs", "a"),
        ("party", "a h"),
        ("allies", "h"),
        ("foes", "g1 g2 g3 s"),
        ("neutral", "c"),
        ("town watch", "s"),
        ("allies,c", "h c"),
    ],
)
def test_a_side_is_a_who(table, who, ids):
    assert hurt(table.type(f"{who} -1")) == ids.split()


def test_a_name_beats_a_newer_word_but_only_where_it_could_be_meant(fight):
    table = fight("add Ana, pc, Grit 10, sword", "add Partygoer, Grit 10", "add Killer, Grit 10", "next")
    assert hurt(table.type("party -1", "kill 5")) == ["p", "k"]
    assert table.type("kill p")["p"].dead


def test_different_sides_are_enemies_unless_one_is_neutral(table):
    enemies = [id for id in table.state.order if table[id].is_enemy_of(table["s"])]
    assert enemies == ["a", "h", "g1", "g2", "g3"]


def test_the_players_and_the_recap_go_by_side(table):
    seen = {who.name: who for who in players_view(table.fight.ruleset, table.type("g1 flees").state).order}
    assert [name for name, who in seen.items() if who.pools] == ["Ana", "Hob"]
    assert seen["Goblin 1"].health == "fled"
    rows = tallies(table.fight.ruleset, table.fight.journal)[1:]
    assert [row[1] for row in rows] == ["PC", "ally", "foe", "foe", "foe", "neutral", "town watch"]
    assert rows[2][-1] == "fled"


def test_a_downed_ally_is_skipped(table):
    assert table.type("h -10", "next", "next").state.turn == "g1"


@pytest.mark.parametrize(
    ("line", "out", "back"),
    [
        ("g1 flees", "fled", "g1 returns"),
        ("g1 surrenders", "surrendered", "g* returns"),
        ("g1 is fled", "fled", "g1 not fled"),
        ("g1 is fleeing", "fled", "foes not fleeing"),
    ],
)
def test_who_is_out_is_skipped_and_left_out_of_groups(table, line, out, back):
    table.type(line, "foes -1", "next", "next", "next").restart()
    assert (table["g1"].status.out, hurt(table), table.state.turn) == (out, ["g2", "g3", "s"], "g2")
    assert table.type(back)["g1"].is_fighting and table.conditions("g1") == []


def test_with_a_duration_fleeing_is_only_a_condition(table):
    assert (table.type("g1 is fleeing 2")["g1"].status.out, table.conditions("g1")) == ("", ["fleeing"])


def test_rest_save_and_remove_reach_those_who_are_out(table):
    table.type("party -3", "h flees", "party rest", "party save")
    assert (table.left("h"), list(table.fight.library.creatures())) == (10, ["ana", "hob"])
    table.refuses("allies -1", "Hob (fled)")
    assert "h" not in table.type("allies remove").state.order


@pytest.mark.parametrize("line", ["kill a", "a dies", "a is dead"])
def test_the_dead_stay_dead_and_skipped_until_not_dead(table, line):
    table.type("party -3", line, "party +1", "party rest", "next")
    assert (table["a"].dead, table["a"].down, table.left("a"), table.state.turn) == (True, True, 7, "h")
    assert "not dead" in table.type("a +1").said
    table.refuses("a not down", "not dead")
    assert table.type("a not dead")["a"].is_fighting


def test_the_party_remembers_its_dead(fight, table):
    table.type("kill a", "end")
    assert fight("add party", name="next")["a"].dead


@pytest.mark.parametrize("line", ["a flees", "a surrenders", "kill a"])
def test_leaving_does_not_move_the_turn(table, line):
    assert table.type("next", line).state.turn == "a"


def test_the_turn_points_to_end_once_no_enemy_stands(table):
    def to_do():
        return turn_report(table.fight.ruleset, table.fight.journal).to_do

    table.type("next", "g1 flees", "kill g2", "g3 remove")
    assert to_do() == []
    table.type("s surrenders")
    assert to_do() == ["No enemy is left standing: type end to finish the fight."]
