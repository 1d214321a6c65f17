"""Death, half, arrivals, uses, and what effects do over time."""

from random import Random

import pytest

from tracker.forecast.forecast import Forecast
from tracker.reports.players import players_view
from tracker.reports.printed import combatant_json
from tracker.reports.turn import why_it_is_over
from tracker.rulesets import RULESETS


@pytest.fixture
def table(fight):
    return fight("add Ana, pc, Grit 20, club (d8), init 20", "add Bor, pc, Grit 20, init 15")


def rounds(table, count):
    goal = table.state.round + count
    while table.state.round < goal:
        table.type("next")
    return table


def test_on_death_is_offered_against_the_feller_or_whoever_is_named(table):
    table.type('add 3 Slug, Grit 3, on death: DEX save vs 12 or 4, on death: "Bursts"')
    assert "Bursts" in table.type("s1 -3 from b").said
    assert table.restart().type("", "2").left("b") == 16
    assert (table.type("a>s2 5", "y a,b 2 2").left("a"), table.left("b")) == (16, 12)
    table.type("kill s3").refuses("y", "whom")
    assert table.type("n", "s3 triggers a 2").left("a") == 12
    assert table.type(table.fight.submit("fix 9").load.replace(" 2", " 19")).left("a") == 16


def test_at_half_happens_once_whatever_the_cause(table):
    table.type('add Boss, Grit 20, at half: "Roars"', "bo is burning (10 each turn)", "next", "next")
    assert "Roars" in table.type("next").said
    assert "Roars" not in table.type("bo +9", "bo -9").said


@pytest.mark.parametrize("line", ["add 2 Orc, Grit 3, Morale 7, in round 2", "wave ambush in round 2"])
def test_those_who_wait(fight, table, line):
    fight("add 2 Orc, Grit 3, Morale 7", name="ambush")
    table.type("add Rat, Grit 1, Morale 7", line, "next", "r -1")
    ruleset = table.fight.ruleset
    assert [it.name for it in players_view(ruleset, table.state).order] == ["Ana", "Bor", "Rat"]
    assert (
        combatant_json(table["o1"], ruleset)["out"],
        table.asking,
        why_it_is_over(ruleset, table.state),
    ) == (
        "waiting",
        None,
        "",
    )
    table.refuses("a>o1 5", "round 2")
    assert "ARRIVE" in rounds(table, 1).said and not table.asking
    assert "half" in table.type("o1 -3").asking.prompt
    table.refuses("add Imp, Grit 3, in round 2", "already")


def test_a_wave_takes_the_initiative_that_its_preview_advises(fight, table):
    fight("add Orc, Grit 3", name="ambush")
    assert ", init 12" in table.type("next").fight.preview("wave ambush").hints[0].text
    assert table.type("wave ambush, init 17").state.order == ["a", "o", "b"]


def test_one_who_waits_can_be_brought_early_or_later(table):
    table.type("add Orc, Grit 3, in round 2", "o set in round 5")
    assert not rounds(table, 4)["o"].is_fighting and table.type("o returns")["o"].is_fighting


def test_a_summons_is_no_loss_to_its_side(table):
    table.type("add Mage, Grit 9, Morale 2", "add Imp, Grit 3, for 1 round")
    assert (rounds(table, 2)["i"].status.out, table.asking) == ("gone", None)


def test_the_forecast_plays_arrivals_saves_and_defences(fight):
    table = fight("add Ana, pc, Grit 5, club (d8)", "add Rat, Grit 1")
    table.type('add Ooze, Grit 9, immune except fire, gaze (WIS save vs 30 or 9, "+2 at night"), in round 4')
    forecast = Forecast(table.fight.ruleset, table.state, Random(1), fights=20)
    list(forecast.run())
    assert forecast.wins == 0 and min(forecast.rounds) == 4
    assert forecast.outlook().ignored == ["Ooze: +2 at night (gaze)"]


@pytest.mark.parametrize(
    ("limit", "after_a_round", "after_a_rest", "after_a_long_rest", "next_fight"),
    [
        ("2/day", 0, 0, 2, 0),
        ("twice per day", 0, 0, 2, 0),
        ("2/rest", 0, 2, 2, 0),
        ("2/fight", 0, 0, 0, 2),
        ("2/round", 2, 2, 2, 2),
        ("2 uses", 0, 0, 0, 0),
    ],
)
def test_what_refills_a_use(fight, table, limit, after_a_round, after_a_rest, after_a_long_rest, next_fight):
    table.type(f"a set ray (d6, {limit})", "next", "b /ray 2", "b /ray 2", "a save")
    assert fight("add ana", name="next")["a"].uses()["ray"].left == next_fight
    left = [rounds(table, 1), "a rest", "a rest long"]
    left = [(table.type(it) if isinstance(it, str) else it)["a"].uses()["ray"].left for it in left]
    assert left == [after_a_round, after_a_rest, after_a_long_rest]


def test_recharging_for_some_rounds(table):
    table.type("a set ray (d6, recharge d4 rounds)", "next", "b /ray 2")
    (count,) = table.entry(5).answers[-1].faces
    assert not rounds(table, count - 1)["a"].uses()["ray"].left
    assert "READY" in rounds(table, 1).said


def test_a_tick_at_the_end_comes_once_for_each_turn_of_its_duration(table):
    table.type("next", "a is burnt 2 (4 at end of turn)")
    assert rounds(table, 4).left("a") == 12


def test_a_maximum_goes_back_when_its_time_is_up_and_lasts_into_the_next_fight(fight, table):
    table.type("a is aided 1 (max Grit +5)", "a is aided 1", "b is drained (max HP -3)", "b -2", "pcs save")
    assert (table["a"].pools["grit"].current, table["a"].pools["grit"].max) == (25, 25)
    assert rounds(table, 2)["a"].pools["grit"].max == 20
    later = fight("add party", name="next")
    assert [(it.current, it.max) for it in (later["a"].pools["grit"], later["b"].pools["grit"])] == [
        (20, 20),
        (15, 17),
    ]
    assert (later.type("b not drained").left("b"), later["b"].pools["grit"].max) == (15, 20)


@pytest.mark.parametrize(("first", "turns"), [("poisoned 3", 3), ("poisoned 1", 2), ("poisoned", None)])
def test_an_ability_never_shortens_a_condition(table, first, turns):
    table.type("add Viper, Grit 5, bite (d6, on hit: poisoned 2)", f"a is {first} (1 each turn)", "v>a 2")
    (poisoned,) = table["a"].conditions
    assert (poisoned.turns if poisoned.anchor else None, poisoned.effects[0].amount) == (turns, 1)
    assert poisoned.source == ("v" if turns == 2 else "")
    assert table.type("a is poisoned 1")["a"].conditions[0].turns == 1


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("name", ["asleep", "unconscious", "paralysed", "paralyzed", "petrified"])
def test_the_helpless(fight, rules, name):
    table = fight("add Ana, pc, HP 9", f"a is {name}", "a save", rules=rules)
    for who in (table["a"], fight("add ana", name="next", rules=rules)["a"]):
        assert (who.why_no_turn(1), bool(who.under("exposed"))) == (
            name,
            rules in ("prismatic", "odd", "cairn"),
        )
    if rules == "5e":  # where these are the game's own conditions, whatever is added to them
        return
    assert not table.type(f"a is {name} (1 each turn)")["a"].why_no_turn(1)
    assert not table.type(f"a not {name}", f"define {name} (1 each turn)", f"a is {name}")["a"].why_no_turn(1)


def test_both_spellings_of_paralysed_are_one(table):
    assert table.type("a is paralysed", "a is paralyzed 2").conditions("a") == ["paralysed"]
    assert table.type("a not paralyzed").conditions("a") == []


@pytest.mark.parametrize(("before", "up_in_round_2"), [((), ("a", "b")), (("a>o 2",), ("o",))])
def test_surprise_costs_this_turn_only_until_the_side_has_acted(table, before, up_in_round_2):
    table.type("add Orc, Grit 9", "house turns sides", "next", *before, "surprise pcs")
    assert table.state.up == ("a", "b") and rounds(table, 1).state.up == up_in_round_2


def test_a_counterattack_needs_a_weapon_that_is_ready(table):
    table.type("add Orc, Grit 30, rifle", "o>a 2", "a>o 1")
    assert table.asking is None
    assert "with the knife" in table.type("o set knife (d4)", "a>o 1").asking.prompt
    assert table.type("y").dice == [4]
