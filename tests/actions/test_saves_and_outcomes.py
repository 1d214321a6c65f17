"""Save or suffer: on the line, and on a sheet."""

from fractions import Fraction

import pytest

from tests.table import tracker
from tracker.phones.questions import questions_in
from tracker.play.completing import completions
from tracker.reports import recap
from tracker.reports.chances import Query


@pytest.fixture
def table(fight):
    return fight("add Ana, pc, Grit 20, DEX 12 (+1), STR +3", "add Bor, pc, Grit 20, Defense 9, DEX 9")


@pytest.mark.parametrize(
    ("outcome", "dice", "left", "conditions"),
    [
        ("5", "", (15, 20), []),
        ("2d6", "3 4", (13, 20), []),
        ("2d6 half", "3 4", (13, 17), []),
        ("3d6 fire, half", "1 1 1", (17, 19), []),
        ("2d6 fire + d4 cold", "1 1 1", (17, 20), []),
        ("paralysed 2", "", (20, 20), ["paralysed"]),
        ("poisoned d4 rounds (2 each turn)", "", (20, 20), ["poisoned"]),
        ('is "marked for death" 2', "", (20, 20), ["marked for death"]),
        ("d6 and prone", "6", (14, 20), ["prone"]),
    ],
)
def test_the_outcome_falls_on_each_who_fails(table, outcome, dice, left, conditions):
    table.type(f"pcs test dex vs 12 or {outcome} rolled 10 12 {dice}").restart()
    assert ((table.left("a"), table.left("b")), table.conditions("a"), table.conditions("b")) == (
        left,
        conditions,
        [],
    )
    loaded = table.fight.submit("fix 3").load
    assert (table.type(loaded).left("a"), table.type("undo", "undo").left("a")) == (left[0], 20)


def test_death_words_and_a_pool(table):
    assert "Ana: Swallowed, and Gone" in table.type('a save dex vs 12 or "Swallowed, and Gone" rolled 2').said
    assert table.type("a save dex vs 12 or d4 dex rolled 2 3").left("a", "dex") == 9
    assert table.type("a save dex vs 12 or dies rolled 2")["a"].dead


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("a test dex vs 12 or 2d6 15", "rolled"),
        ("a test dex vs 12 or paralysed 2 15", "rolled"),
        ("a test dex vs 12 or be dragged far below", "quotes"),
        ("a test dex vs 12 or prone half", "no damage"),
        ("a test dex vs 12 or 3 arrows", "types"),
        ("a test dex vs 12 or d4 rounds", "cannot read"),
    ],
)
def test_what_is_refused(table, line, why):
    table.refuses(line, why)


def test_a_missing_number_is_asked_for_once(table):
    assert "number" in table.type("pcs test dex or 4").asking.prompt
    assert (table.type("12", "11 11").left("a"), table.left("b")) == (20, 16)
    table.type("a is webbed until save dex", "next", "next", "y", "5", "4")
    assert table.conditions("a") == []


@pytest.mark.parametrize(
    ("rules", "test", "passing", "failing"),
    [
        ("prismatic", "dex vs 12", 7, 6),
        ("rethought", "lore vs 12", 7, 6),
        ("odd", "dex", 15, 16),
        ("cairn", "dex", 15, 16),
    ],
)
def test_a_bonus_always_helps(fight, rules, test, passing, failing):
    table = fight("add Ana, pc, HP 20", "a is blessed (saves +2)", rules=rules)
    assert table.type(f"a test {test} +3 or 1 rolled {passing}").left("a") == 20
    assert table.type(f"a test {test} +3 or 1 rolled {failing}").left("a") == 19


def test_until_save_takes_the_better_and_the_number_of_its_cause(table):
    table.type("a test wis vs 14 or held until save dex or str rolled 2", "next", "next", "y 11")
    assert "tests STR" in table.said and table.conditions("a") == []


@pytest.mark.parametrize(
    "save", ["DEX save vs 13", "DC 13 DEX save", "save vs DEX dc 13", "dex saving throw DC 13"]
)
def test_an_attack_with_no_attack_roll(table, save):
    table.type(f"add Shade, Grit 5, gaze ({save} or 3)", "s save", "s remove", "add shade")
    table.refuses("s2>b d", "no attack roll")
    assert (table.type("s2>a,b 12 12").left("a"), table.left("b")) == (20, 17)
    assert recap.tallies(table.fight.ruleset, table.fight.journal)[-1][2] == "3"
    assert [it.line for it in completions(table.fight, "s2>a /g")] == ["s2>a /gaze"]


def test_a_save_follows_any_moment_and_each_attack(table):
    table.type("add Viper, Grit 5, 2 fangs (d6, on Whack: DEX save vs 12 or 5), STR save vs 5 or prone")
    assert table.type("v>b 6 2 6 15").left("b") == 3
    assert len(table.fight.journal.entries) == 4


def test_a_save_beside_dice_follows_a_hit(table):
    table.type("add Viper, Grit 5, bite (d6, STR save vs 12 or prone)", "v>b 2")
    assert (table.asking, table.type("v>a 2 2").conditions("a")) == (None, ["prone"])


def test_a_multiattack_may_hold_a_gaze(fight):
    table = fight("add Ash, pc, 9 HP", rules="cairn")
    table.type("add Hag, 5 HP, claw (d6), gaze (WIL save or 2), Multiattack (gaze, claw)", "h>a 3 15")
    assert table.left("a") == 4


def test_exact_odds(table):
    command = table.fight.preview("pcs test dex vs 12 or 2d6 half").command
    lines = Query(table.fight.ruleset, table.state, command).answer(lambda work: None).lines
    assert [span.text for span in lines[0]][:4] == ["Ana", "11–20 saves 50%", "1–10 fails 50%", "mean 5.1"]
    printed = tracker("odds", "Viper, bite (d4, on hit: STR save vs 11 or 10)", "HP 12", "--json").stdout
    assert f'"drop": "{Fraction(3, 8)}"' in printed


def test_a_phone_is_asked_for_its_own_save_and_learns_nothing_hidden(table):
    table.type("add Shade, hidden, Grit 5, gaze (WIS save vs 12 or 3)", "s>a,b 15")
    assert {id: it.asked.prompt for id, it in questions_in(table.fight).items()} == {"b": "Bor tests WIS"}


def test_a_number_is_refused_where_saves_have_none(fight):
    fight(rules="odd").refuses("add Shade, 3 HP, gaze (DC 12 WIL save or 3)", "own score")
