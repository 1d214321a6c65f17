from contextlib import suppress
from fractions import Fraction
from random import Random
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.lines import AROUND_THE_ATTACK, OWN, SHEETS, TABLE_WIDE
from tests.table import Table
from tracker.engine.errors import Refused
from tracker.engine.events import Remembered
from tracker.forecast.forecast import Forecast
from tracker.play.forecasting import forecast_of, sweep_of
from tracker.play.user_data import UserData
from tracker.reports.outlook import as_json

# A 1 is a Whiff, and a 2 fells anyone. In a duel with these, whoever goes first wins 2 times in 3.
COIN = "x (d2+8)"
ANA, IMP = f"add Ana, pc, Grit 1, {COIN}", f"add Imp, Grit 1, {COIN}"
GLARE = "glare (WIS save vs 9 or shy)"
HARMLESS = f"add Ana, pc, Grit 1, {GLARE}"
ONLY_THIS_TURN = ("next", "pcs is doomed (999 each turn)")
NEEDLES = ("add 2 Ash, pc, 1 HP, needle (1 damage)", "add Imp, 1 HP, 1 STR, fang (99 damage)")
EVEN = ("add Ana, pc, HP 1, AC 11, x (1 damage)", "add Imp, HP 1, AC 11, x (1 damage)")
EXACT = {
    "a duel": ("prismatic", "2/3", ANA, IMP),
    "an ally outlives the PC": ("prismatic", "7/9", "add Ana, pc, Grit 1",
                                f"add Mule, ally, Grit 1, {COIN}", IMP),
    "neutrals stay out": ("prismatic", "2/3", ANA, IMP, f"add Ox, neutral, Grit 1, {COIN}"),
    "a charm": ("prismatic", "7/9", ANA, IMP, "add Ox, Grit 1", "o is charmed (side party)"),
    "a third side": ("prismatic", "3/4", HARMLESS, f"add Imp, Grit 2, {COIN}",
                     "add Ox, side herd, Grit 2", "i,o is lit (1 each turn)"),
    "turns by side": ("prismatic", "1/3", ANA, IMP, "house turns sides", "foes before party"),
    "turns by group": ("prismatic", "3/4", f"add 2 Ana, pc, Grit 1, {COIN}", "add Imp, Grit 1",
                       "house turns groups", *ONLY_THIS_TURN),
    "surprise": ("prismatic", "5/6", ANA, IMP, "surprise foes"),
    "a tick": ("prismatic", "1/2", HARMLESS, f"add Imp, Grit 2, {COIN}",
               "i is lit (1 each turn)"),
    "an effect": ("prismatic", "6/7", "add Ana, pc, Grit 1, x d4", f"{IMP}, Defense 9",
                  "i is bare (Defense -9)"),
    "several attacks": ("prismatic", "6/7", "add Ana, pc, Grit 1, x (d2+8, x2)", IMP),
    "a second attack finds another target": ("5e", "1/4", "add Ana, pc, HP 1, x (1 damage, x2), init 9",
                                             "add 2 Imp, HP 1, AC 11, init 1", *ONLY_THIS_TURN),
    "and so does one of a Multiattack": ("5e", "1/4", "add 2 Imp, HP 1, AC 11, init 1",
                                         "add Ana, pc, HP 1, x (1 damage), y (2 damage), init 9",
                                         "a set Multiattack (x, y)", *ONLY_THIS_TURN),
    "an area": ("prismatic", "4/7", "add Ana, pc, Grit 1, x (d2+8, area)", f"add 2 Imp, Grit 1, {COIN}"),
    "recharge": ("prismatic", "3/5", "add Ana, pc, Grit 1, x (d2+8, recharge 4-6)", IMP),
    "a foe's uses": ("prismatic", "1/2", HARMLESS.replace("Grit 1", "Grit 9"),
                "add Imp, Grit 3, pin d2, bomb (d2+8, 1 use)",
                     "i is lit (2 each turn)"),
    "morale": ("prismatic", "5/24", ANA, "add 2 Imp, Grit 1, Morale 7", *ONLY_THIS_TURN),
    "fleeing": ("prismatic", "2/3", "add Ana, pc, Grit 1, x (d2, on Whack: fleeing)",
                f"add Imp, Grit 999, {COIN}"),
    "blows add up": ("odd", "1", *NEEDLES),
    "a gang's highest": ("odd", "0", *NEEDLES, "house turns sides", *ONLY_THIS_TURN),
    "a save": ("odd", "1/2", "add Imp, 1 HP, gaze (WIL save or dies), init 9",
                "add Ash, pc, 1 HP, 10 WIL, axe (99 damage), init 1"),
    "a defence": ("odd", "0", NEEDLES[0], f"{NEEDLES[1]}, immune to mundane"),
    "the best attack": ("odd", "1", "add Ash, pc, 1 HP, axe (99 damage), silver pin (9 damage)",
                f"{NEEDLES[1]}, immune except silver"),
    "a trigger": ("odd", "0", "add Ash, pc, 1 HP, axe (99 damage)", f"{NEEDLES[1]}, on death: dies"),
    "an arrival": ("odd", "0", "add Ash, pc, 1 HP, axe (9 damage)", "add Ox, 1 HP, 1 STR",
                f"{NEEDLES[1]}, 99 Armor, in round 2"),
    "a detachment's blast": ("odd", "0", "add Horde, 1 HP, 1 STR, detachment, spears (99 damage), init 9",
                "add 2 Ash, pc, 0/1 HP, 1 STR, bomb (99 damage, blast), init 1"),
    "sides each round": ("bx", "1/2", *EVEN),
    "a routine": ("bx", "3/4", EVEN[0].replace("damage", "damage, x2"), "add Imp, HP 1, AC 11", "next 6 1",
                ONLY_THIS_TURN[1]),
    "initiative is rolled": ("5e", "21/40", "add Ana, pc, HP 1, x (DC 99 DEX save or 9)",
                "add Imp, HP 1, x (DC 99 DEX save or 9)"),
    "a legendary action": ("5e", "1/2", "add Ana, pc, HP 1, AC 11, x (DC 99 DEX save or 1), init 9",
                           "add Imp, HP 2, Legendary Actions 1, y (DC 99 DEX save or 0), "
                "x (+0, 9 damage, legendary), init 1"),
    "each its own best": ("5e", "1", "add Ana, pc, HP 1, pin (1 damage), hex (DC 99 WIS save or 0), init 9",
                "add Bor, pc, HP 1, pin (1 damage), hex (DC 99 WIS save or 9), init 8",
                "add Imp, HP 9, x (DC 99 DEX save or 9, area), init 1"),
    "a death save": ("5e", "1/20", "add Ana, pc, HP 0/9, x (DC 99 DEX save or 9), init 9",
                "add Mule, ally, HP 1, y (DC 1 DEX save or 0), init 2",
                     "add Imp, HP 1, x (DC 99 DEX save or 9), init 5"),
    "the first saves": ("cairn", "1/2", "add Ash, pc, 1 HP, 10 DEX, axe (9 damage)", NEEDLES[1]),
}  # fmt: skip
WITH_CARE = {
    "the weakest": ("prismatic", "4/9", "2/3", ANA, "add Ox, Grit 2", IMP),
    "a dodge": ("prismatic", "2/3", "5/6", f"{ANA}, DEX 2 (+0)", IMP),
    "a dodge that does not pay": ("prismatic", "2/3", "2/3", f"{ANA}, DEX 2 (+0), heavy armor", IMP),
    "a potion": ("prismatic", "1/4", "1", f"add Ana, pc, Grit 1/40, potion (heal 39, 1 use), {GLARE}",
                 f"add Imp, Grit 3, {COIN}", "i is lit (1 each turn)"),
    "a grenade": ("prismatic", "0", "1/2", "add Ana, pc, Grit 1, pin d2, bomb (d2+8, 1 use)",
                  "add Imp, Grit 9", *ONLY_THIS_TURN),
    "focus": ("rethought", "1/20", "4/20", "add Kel, pc, Vitality 99, Resolve 3, x (+0, d4)",
              "add Imp, Vitality 1, Defense 20", *ONLY_THIS_TURN),
}  # fmt: skip


def is_about(figures, exact):
    """Within twice the margin that it states, or if the answer is certain, exactly."""
    exact = float(Fraction(exact))
    return abs(figures.wins - exact) <= (2 * figures.margin if 0 < exact < 1 else 0)


def run(table, tries_others=False):
    forecast = forecast_of(table.fight, tries_others=tries_others)
    list(forecast.run())
    return forecast


def test_a_duel_whose_answer_is_known(fight):
    # Each needs one Whack, 1 in 4. A round ends it 7 times in 16, and 4 of those go to whoever is first.
    table = fight("add Ana, pc, Grit 1, Defense 9, dagger", "add Imp, Grit 1, Defense 9, dagger")
    before = table.state.copy(), table.fight.path.read_bytes()
    forecast = run(table)
    assert forecast.margin <= 0.02
    assert forecast.wins / forecast.fights == pytest.approx(4 / 7, abs=forecast.margin)
    assert forecast.rounds[1] / forecast.fights == pytest.approx(7 / 16, abs=0.03)
    assert forecast.downs["a"] == forecast.fights - forecast.wins
    assert (table.state, table.fight.path.read_bytes()) == before
    assert run(table).lines() == forecast.lines()


def test_reloading_costs_a_turn_and_the_fierce_counterattack(fight):
    slow = run(fight("add Ana, pc, Grit 1, gun (d2+8, Reload 2)", "add Imp, Grit 1", name="slow"))
    assert set(slow.rounds) >= {1, 3, 5} and 2 not in slow.rounds
    fierce = run(fight("add Ana, pc, Grit 1, x d2", "add Imp, Grit 1, Fierce, x d2", name="fierce"))
    # With no counterattacks she would win 2 times in 3.
    assert fierce.wins / fierce.fights < 2 / 3 - fierce.margin


@pytest.mark.parametrize("mechanism", EXACT)
def test_fights_that_can_be_worked_out(fight, mechanism):
    rules, exact, *lines = EXACT[mechanism]
    assert is_about(run(fight(*lines, rules=rules)).outlook().careless, exact)


@pytest.mark.parametrize("care", WITH_CARE)
def test_what_care_is_worth(fight, care):
    rules, careless, careful, *lines = WITH_CARE[care]
    outlook = run(fight(*lines, rules=rules)).outlook()
    assert is_about(outlook.careless, careless) and is_about(outlook.careful, careful)


def test_what_a_fight_costs(fight):
    outlook = run(fight(*WITH_CARE["a potion"][3:])).outlook()
    assert outlook.careless.loses_a_pc == pytest.approx(3 / 4, abs=0.03)
    assert [(cost.name, round(cost.mean, 1)) for cost in outlook.careless.party[0].costs] == [("Grit", 0.7)]
    assert list(map(str, outlook.careful.party[0].costs)) == ["potion 1.0 of 1"]


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["prismatic", "rethought", "odd", "cairn", "bx", "5e"])
@settings(max_examples=30)
@given(data=st.data())
def test_remembering_changes_no_figure(tmp_path_factory, rules, data):
    sheet, who = st.sampled_from(SHEETS[rules]), st.sampled_from(["a", "b", "g1", "g*"])
    change = st.builds("{} {}".format, who, st.sampled_from([*AROUND_THE_ATTACK, *OWN[rules], "-1"]))
    lines = [f"add {name}, {data.draw(sheet)}" for name in ("Ana, pc", "2 Goblin", "Bor, pc")]
    lines += data.draw(st.lists(change | st.sampled_from([*TABLE_WIDE, "next", "next"]), max_size=4))
    table = Table(UserData(tmp_path_factory.mktemp("saves"), seed=1), "fight", rules)
    for line in lines:
        with suppress(Refused):
            table.type(line)
    table.close()
    found = []
    for remembers in (True, False):
        ruleset = replace(table.fight.ruleset, depends_only_on_sheets=remembers)
        try:
            forecast = Forecast(ruleset, table.state, Random(1), fights=25)
        except Refused:
            return
        with mock.patch(
            "tracker.forecast.playing.STALEMATE_ROUNDS", 8
        ):  # or stalemates take most of the time
            list(forecast.run())
        found.append(forecast.outlook())
    assert found[0] == found[1]


def test_a_condition_that_names_its_giver_is_not_shared_by_copies(fight):
    ghoul = "HP 9, AC 12, claw (+4, d4, x2, on hit: stunned until start of attacker)"
    table = fight("add 2 Ana, pc, HP 9, AC 12, axe (+4, d8)", f"add 2 Ghoul, {ghoul}", rules="5e")
    found = []
    for is_cached in (True, False):
        ruleset = replace(table.fight.ruleset, depends_only_on_sheets=is_cached)
        forecast = Forecast(ruleset, table.state, Random(1), fights=100)
        list(forecast.run())
        found.append(forecast.outlook())
    assert found[0] == found[1] and 0 < forecast.wins < 100


def test_a_stalemate_ends(fight):
    table = fight("add Ash, pc, 5 HP, 9 Armor, pin d4", "add Golem, 5 HP, 9 Armor, fist d4", rules="odd")
    forecast = Forecast(table.fight.ruleset, table.state, Random(1), fights=10)
    list(forecast.run())
    assert forecast.stalemates == forecast.fights == 10
    assert "Stalemate" in forecast.lines()[2]


def test_enormous_dice_stop_early(fight):
    sheet = "Grit 99000, DEX 9, x (100d1000!)"
    table = fight(f"add Ana, pc, {sheet}", f"add Imp, {sheet}")
    forecast = Forecast(table.fight.ruleset, table.state, Random(1), work=400_000)
    list(forecast.run())
    assert 0 < forecast.fights < 2_500 and forecast.margin > 0.02
    with pytest.raises(Refused, match="too large"):
        list(Forecast(table.fight.ruleset, table.state, Random(1), work=100).run())


def test_the_chances_by_how_many_join(fight):
    sweep = sweep_of(fight(ANA, IMP, "i save", "i remove", *ONLY_THIS_TURN).fight, "1-2 im")
    list(sweep.run())
    curve = sweep.outlook()
    assert (curve.creature, list(curve.points)) == ("Imp", [1, 2])
    assert is_about(curve.points[1].careless, "1/2") and is_about(curve.points[2].careless, "0")


@pytest.mark.parametrize(
    ("joining", "why"), [("1-8", "Name the creature"), ("1-8 yeti", "Nobody in"), ("1-99 imp", "limit is 20")]
)
def test_a_sweep_that_cannot_be_made(fight, joining, why):
    with pytest.raises(Refused, match=why):
        sweep_of(fight(ANA, IMP).fight, joining)


def test_mooks_can_be_forecast(fight):
    assert run(
        fight("add Kel, pc, Vitality 9, x (+30, 9d12)", "add 2 Rat, mook", rules="rethought")
    ).rounds == {2: 2500}


def test_a_forecast_needs_two_sides(fight):
    with pytest.raises(Refused, match="one PC and one foe"):
        forecast_of(fight("add Ana, pc, Grit 1", "add Fuse").fight)


def test_it_says_what_it_left_out(fight):
    forecast = run(fight(ANA, f'{IMP}, "2 in 6 to vanish"', "add Ox, Grit 1"))
    first, rough, harmless = forecast.lines()[:3]
    assert "roughly" in first and "±" not in first and "Imp: 2 in 6 to vanish" in rough and "Ox" in harmless
    assert as_json(forecast.outlook())["ignored"] == ["Imp: 2 in 6 to vanish"]


def test_it_says_what_the_figure_hangs_on(fight):
    others = run(fight(ANA, f"{IMP}, Morale 12"), tries_others=True).outlook().others
    assert list(others) == ["If the foes go first", "With no morale"]
    assert is_about(others["If the foes go first"], "1/3") and is_about(others["With no morale"], "2/3")


@pytest.mark.parametrize(
    ("lines", "why"),
    [(["add Ana, pc, Grit 1", IMP], "a set bite"), ([ANA, "add 100 Imp, Grit 1"], "limit is 100")],
)
def test_what_gives_no_figure(fight, lines, why):
    with pytest.raises(Refused, match=why):
        run(fight(*lines))


@pytest.mark.parametrize("is_cached", [False, True])
def test_what_a_ruleset_remembers_lasts_for_one_turn(fight, is_cached):
    def only_the_second_blow_of_a_turn(scene, command):
        if scene.state.remembered.get("struck"):
            scene.drain(command.targets[0], 1, "grit")
        scene.emit(Remembered("struck", 1))

    table = fight(ANA.replace("Ana", "2 Ana"), "add Imp, Grit 3", "house turns sides")
    rules = replace(
        table.fight.ruleset, attack=only_the_second_blow_of_a_turn, depends_only_on_sheets=is_cached
    )
    forecast = Forecast(rules, table.state, Random(1), fights=20)
    list(forecast.run())
    assert forecast.rounds == {3: 20}


def test_a_charm_in_mid_fight_changes_who_is_up_together(fight):
    siren = "add Siren, Grit 9, song (d2, on Whack: charmed (side foes))"
    table = fight("add 2 Ana, pc, Grit 9, x d4", siren, "house turns sides")
    found = []
    for is_cached in (False, True):
        forecast = Forecast(
            replace(table.fight.ruleset, depends_only_on_sheets=is_cached), table.state, Random(1), 100
        )
        list(forecast.run())
        found.append(forecast.outlook())
    assert found[0] == found[1] and not found[0].ignored
