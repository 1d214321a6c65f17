"""Several attacks, uses, items and triggers."""

from fractions import Fraction

import pytest

from tracker.engine.odds import attack_odds
from tracker.play.completing import completions
from tracker.reports.printed import combatant_json


@pytest.fixture
def table(fight):
    return fight("add Ana, pc, Grit 40, DEX 9, sword", "add Bor, pc, Grit 40", "add Cyr, pc, Grit 40")


def lost(table):
    return [40 - table.left(id) for id in "abc"]


def hints(table, line):
    return [hint.text for hint in table.fight.preview(line).hints]


@pytest.mark.parametrize(
    ("weapon", "name", "attacks"),
    [
        ("claws (d6, x2)", "claws", 2),
        ("claws (d6) x2", "claws", 2),
        ("claws ×3 (d6)", "claws", 3),
        ("2 claws (d6)", "claws", 2),
        ("4 arms d6", "arms", 4),
        ("5 heads (d6)", "5 heads", 1),
        ("20 arrows (d6)", "20 arrows", 1),
        ("3 darts (d6, ranged)", "3 darts", 1),
        ("2 handed axe (d6)", "2 handed axe", 1),
    ],
)
def test_how_many_attacks(fight, table, weapon, name, attacks):
    table.type(f"add Troll, Grit 9, {weapon}", "t save", "t>a" + " 2" * attacks)
    assert (table["t"].weapon.name, lost(table)[0], table.asking) == (name, 2 * attacks, None)
    assert fight("add troll", name="next")["t"].weapons == table["t"].weapons


@pytest.mark.parametrize(
    ("line", "damage"),
    [
        ("t>a 2 3 4", [9, 0, 0]),
        ("t>a,b 2 3 4", [6, 3, 0]),
        ("t>pcs /claws 2 3 4", [2, 3, 4]),
        ("t>a /bite 7", [7, 0, 0]),
        ("t>a /bite /claws 7 2 2", [11, 0, 0]),
        ("t>a,b d a 3", [0, 3, 0]),
    ],
)
def test_targets_share_the_attacks_of_one_entry(table, line, damage):
    table.type("add Troll, Grit 9, 2 claws (d6), bite (d8), Multiattack (claw, bite)", line)
    assert (lost(table), len(table.fight.journal.entries), table.asking) == (damage, 5, None)


def test_at_a_prompt_a_weapon_replaces_and_each_attack_keeps_its_own_die(table):
    table.type("add Troll, Grit 9, 2 claws (d6), bite (d8)", "t>a /bite", "/claws 2").restart().type("5")
    assert lost(table)[0] == 7
    assert table.type("fix 1 add Ana, pc, Grit 40, Defense 3").left("a") == 35


def test_a_target_that_falls_to_the_first_takes_the_rest(table):
    table.type("add Troll, Grit 9, 2 claws (d6)", "a -39", "t>a 2 3")
    assert table.said.count("HIT") == 2


def test_a_weapon_that_empties_midway_makes_all_its_attacks(table):
    table.type("add Troll, Grit 9, gun (d6, x2, Reload 3)", "t>a 2 5")
    assert lost(table)[0] == 7
    table.refuses("t>a", "empty")


def test_the_odds_of_several_attacks_are_of_them_all(table):
    table.type("add Troll, Grit 9, 3 claws (d4)", "a -30")
    odds = attack_odds(table.fight.ruleset, table.state, table.fight.preview("t>a").command)
    # Each deals 0, 2, 3 or 4. Ten or more is 444, 443, 442 or 433, in any order.
    assert (odds.mean, odds.drop) == (Fraction(27, 4), Fraction(10, 64))
    assert odds.chances["whack"] == 1 - Fraction(27, 64)


def test_spread_starts_again_and_passes_over_oneself(table):
    table.type("add 4 Goblin, Grit 9, spear (d6)", "g*>pcs spread 2 3 4 5")
    assert lost(table) == [7, 3, 4]
    assert table.fight.preview("g1,g2>g1,a spread").command.pairs() == [("g1", "a"), ("g2", "g1")]


def test_uses_are_spent_refused_forced_and_refilled(table):
    table.type("a set bomb (d6, 2 uses), ray (d6, 1/rest), gas (d6, recharge 6)")
    table.type("a>b,c /bomb 2 2", "a>b /ray /gas 2 2").restart()
    assert combatant_json(table["a"], table.fight.ruleset)["uses"] == {"bomb": 1, "ray": 0, "gas": 0}
    assert table["a"].weapon.name == "sword"
    table.refuses("a>b /ray", "used up")
    table.refuses("a>b /gas", "not recharged")
    assert table.type("a>b /ray anyway 2").left("b") == 32
    assert combatant_json(table.type("a rest")["a"], table.fight.ruleset)["uses"] == {
        "bomb": 1,
        "ray": 1,
        "gas": 1,
    }
    assert table.type("a set bomb (d6, 3 uses)")["a"].uses()["bomb"].left == 3


def test_something_with_uses_is_in_hand_only_if_there_is_nothing_else(fight):
    table = fight("add Ana, Grit 9, bomb (d6, 1 use), club (d4)", "add Bor, Grit 9, bomb (d6, 1 use)")
    assert (table["a"].weapon.name, table["b"].weapon.name) == ("club", "bomb")


def test_a_recharge_is_rolled_only_while_spent_and_always_makes_an_entry(table):
    table.type("a set gas (d6, recharge 5-6)", "next", "b /gas 2", "next", "next", "next")
    assert [entry.automatic for entry in table.fight.journal.entries].count(True) == 1
    assert [table.type(f"fix 10 {face}")["a"].uses()["gas"].left for face in (4, 5)] == [0, 1]


def test_items_heal_and_give_and_are_no_attack(fight, table):
    table.type("a set healing potion (heal d6+1, 2 uses), ward (gives shielded 2 (Defense +2), 1/rest)")
    table.type("pcs -10", "a use pot on b,c 4", "a use ward")
    assert (lost(table), table["a"].number("defense"), table["a"].conditions[0].turns) == ([10, 5, 5], 2, 2)
    table.refuses("a>b /ward", "a use ward")
    table.refuses("a use sword", "is an attack")
    table.refuses("a use ward", "used up")
    table.refuses("b use potion", "nothing to use")
    table.type("end")
    ana = combatant_json(fight("add party", name="next")["a"], table.fight.ruleset)
    assert (ana["uses"], ana["attacks"]) == ({"healing potion": 1, "ward": 0}, ["sword"])
    assert ana["weapons"][1] == {
        "name": "healing potion",
        "dice": "",
        "tags": ["heal d6+1", "2 uses"],
        "to_hit": None,
        "save": None,
    }


def test_a_potion_from_an_earlier_library_gains_its_meaning(fight, folder):
    (folder / "library").mkdir(parents=True)
    entry = 'name = "Ana"\nstats = "pc, Grit 1/9, potion (d6+1, heal, 2 uses)"\nconditions = ["slow d4"]'
    (folder / "library" / "prismatic.toml").write_text(f"format = 1\n[[creature]]\n{entry}")
    table = fight("add party", "a use potion 3")
    assert (table.left("a"), table.conditions("a")) == (5, ["slow d4"])


@pytest.mark.parametrize(
    ("face", "on_ana", "on_troll"),
    [(1, [], ["off balance"]), (2, [], []), (4, ["sick"], []), (6, ["sick", "prone"], [])],
)
def test_triggers(table, face, on_ana, on_troll):
    weapon = "bite (d6, on hit: sick 2 (1 each turn), on Whack: prone)"
    table.type("a set Defense 2", f"add Troll, Grit 9, {weapon}, on Whiff: off balance 1", f"t>a {face}")
    assert (table.conditions("a"), table.conditions("t")) == (on_ana, on_troll)


def test_a_trigger_on_the_sheet_serves_every_attack_and_survives_the_library(fight, table):
    table.type(
        'add Troll, Grit 9, claw (d6), on hit: "Gulp, and gone", on hit: burning (d4 each turn)', "t save"
    )
    again = fight("add troll", "add Ana, pc, Grit 40", "t>a /d8 3", name="next")
    assert "Gulp, and gone" in again.said and again.conditions("a") == ["burning"]


def test_the_preview_of_add_tells_what_acts_from_what_is_a_label(table):
    shown = hints(table, "add Troll, Grit 9, Regenerates 3, Ugly, bite (d8, x2, slimy, on crit: prone)")
    assert shown[1:] == ["These act: Regenerates 3 · x2", "Only labels: Ugly · slimy"]
    assert "tail" in hints(table, "add Troll, Grit 9, bite (d8), Multiattack (bite, tail)")[-1]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("a use p", "a use potion"),
        ("a use potion on B", "a use potion on Bor"),
        ("kill C", "kill Cyr"),
        ("a is held (no", "a is held (no turn"),
        ("house turns s", "house turns sides"),
        ("b,c sp", "b,c spread"),
    ],
)
def test_completion(table, typed, offered):
    table.type("a set potion (heal 2)", "next")
    assert [each.line for each in completions(table.fight, typed)] == [offered]
