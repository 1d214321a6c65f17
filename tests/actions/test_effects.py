"""Effects on conditions, their ticks and saves, and `define`."""

import pytest

from tracker.engine.effects import as_written
from tracker.reports.cards import details
from tracker.reports.chances import Query, budget
from tracker.reports.turn import turn_report


@pytest.fixture
def table(fight):
    return fight(
        "add Ana, pc, Grit 20, Defense 2, DEX +1, WIS +1, sword, knife (d4), init 20",
        "add Troll, Grit 20/30, Defense 3, bite (d8), init 10",
    )


def lines(table):
    return [entry.line for entry in table.fight.journal.entries]


def card(table, id):
    return " ".join(
        span.text for line in details(table[id], table.fight.ruleset, table.state) for span in line
    )


@pytest.mark.parametrize(
    ("written", "name", "turns", "least", "most"),
    [
        ("burning 3 (d6 each turn)", "burning", 3, 1, 6),
        ("burning (d6 each turn) 3", "burning", 3, 1, 6),
        ("burning (d6 each turn, 3 rounds)", "burning", 3, 1, 6),
        ("on fire (d6 fire each turn)", "on fire", None, 1, 6),
        ("cut (2 each turn)", "cut", None, 2, 2),
        ("cut (2 per turn)", "cut", None, 2, 2),
        ("cut (2 damage per round) for 2 turns", "cut", 2, 2, 2),
        ("burning d6", "burning", None, 1, 6),
        ("Burning (d6)", "burning", None, 1, 6),
        ("bleeding d4 3", "bleeding", 3, 1, 4),
        ("poisoned 2 damage per round", "poisoned", None, 2, 2),
        ("poisoned 2", "poisoned", 2, 0, 0),
        ("mending (heal 3 each turn)", "mending", None, -3, -3),
        ("marked (by the hunter)", "marked (by the hunter)", None, 0, 0),
        ("tired (very)", "tired (very)", None, 0, 0),
        ("cut (2 each turn, by Ana)", "cut", None, 2, 2),
    ],
)
def test_the_ways_to_write_a_tick(table, written, name, turns, least, most):
    (condition,) = table.type(f"t is {written}")["t"].conditions
    assert (condition.name, condition.turns if condition.anchor else None) == (name, turns)
    assert least <= 20 - table.type("next", "next").left("t") <= most
    assert table.type(f"t not {written}").conditions("t") == []


@pytest.mark.parametrize(
    ("written", "saying"),
    [
        ("stunned d4", "“stunned d4 rounds”, or “stunned (d4 each turn)”"),
        ("cursed (no turn, d6 eech turn)", "did you mean each"),
        ("cursed 2 (no turn, 3 rounds)", "two durations"),
        ("big (Grit +5)", "+5 temp"),
        ("(no turn)", "name the condition"),
        ("tired (2)", "quote it"),
        ("down (no turn)", "not down"),
    ],
)
def test_what_cannot_be_read_is_refused(table, written, saying):
    table.refuses(f"t is {written}", saying)


def test_the_app_rolls_a_duration(table):
    assert 11 <= table.type("t is stunned d4+10 rounds")["t"].conditions[0].turns <= 14


def test_number_effects_add_up_and_show_their_causes(table):
    table.type("a is shielded (Defense +3)", "a is blessed (+1 Def, WIS +2)", "t is angry (damage +1)")
    assert "Defense 6 (shielded +3, blessed +1)" in card(table, "a")
    assert "Defense 6 (shielded +3, blessed +1)" in table.fight.preview("t>a").title
    assert "6 (angry +1) is not above Defense 6 (shielded +3, blessed +1)" in table.type("t>a 5").said
    assert "[9] + 3 = 12 (blessed +2)" in table.type("a test wis 9").said


def test_the_odds_include_effects(table):
    def hit():
        query = Query(table.fight.ruleset, table.state, table.fight.preview("t>a").command)
        return query.answer(budget(10**6)).lines[0][2].text

    assert (hit(), table.type("a is shielded (Defense +3)") and hit()) == ("3–7 hit 63%", "6–7 hit 25%")


@pytest.mark.parametrize(
    ("lines", "dice"),
    [
        (["a is x (enhanced)"], [10]),
        (["a is x (impaired)"], [6]),
        (["t is x (exposed)"], [10]),
        (["a is x (exposed)", "t is x (enhanced)"], [8]),
    ],
)
def test_steps(table, lines, dice):
    assert table.type(*lines, "a>t").dice == dice


def test_no_turn_skips_a_pc_and_still_ticks(table):
    table.type("a is frozen 1 (no turn, 2 each turn)", "next")
    assert (table.state.turn, table.left("a"), table.conditions("a")) == ("t", 18, [])


def test_regeneration_may_be_dice_and_follows_damage(fight):
    table = fight("add Troll, Grit 30, Regeneration d2", "next", "t is cut (5 each turn)", "next")
    assert lines(table)[1:] == [
        "next",
        "t is cut (5 each turn)",
        "next",
        "t ticks from cut",
        "t ticks from regeneration",
    ]
    assert table.left("t") in (26, 27) and not table["t"].weapons


def test_a_tick_is_the_first_thing_that_the_turn_says(table):
    table.type("t is cut (2 each turn)", "next", "next")
    began = turn_report(table.fight.ruleset, table.fight.journal).began
    assert [note.text for note in began] == ["Cut, 2 damage: Troll 20 → 18."]


def test_a_tick_can_be_given_another_die_and_redo_never_rolls_again(table):
    left = table.type("a is cut (d1000 each turn)", "a set Grit 2000", "next").left("a")
    assert table.type("undo").restart().type("redo").left("a") == left
    assert table.fight.submit("fix 6").load == f"fix 6 {2000 - left}"
    assert table.type("fix 6 4").left("a") == 1996
    assert table.type("fix 6 a -7", "fix 2 add Troll, Grit 9").left("a") == 1993
    assert (table.type("strike 6").left("a"), table.fight.journal.flagged) == (2000, [])


def test_ticks_follow_a_correction_of_their_condition(table):
    table.type("a is cut (2 each turn)", "next", "next", "next")
    assert table.type("fix 3 a is cut (5 each turn)").left("a") == 10
    assert table.type("fix 3 a is cut 1 (5 each turn)").left("a") == 15
    assert (table.type("strike 3").left("a"), table.fight.journal.flagged) == (20, [])
    assert "followed by “t ticks from cut”" in table.type("fix 3 t is cut (1 each turn)").entry(6).flag


def test_what_ends_as_the_turn_starts_does_not_tick(table):
    assert table.type("a is cut (2 each turn) until start of a", "next").left("a") == 20


def test_a_tick_never_moves_the_turn_and_a_held_turn_ticks_once(table):
    table.type("a is cut (2 each turn)", "t is cut (99 each turn)", "next", "hold")
    assert (table.state.turn, table["t"].down) == ("t", True)
    assert (table.type("next").state.turn, table.left("a")) == ("a", 18)


@pytest.mark.parametrize(
    "line", ["t set Grit 30/30", "t flees", "kill t", "t -20", "t is down", "t set without Grit"]
)
def test_a_tick_that_could_change_nothing_makes_no_entry(table, line):
    table.type("t is mending (heal d4 each turn)", line, "next", "next")
    assert lines(table)[-1] == "next"


def test_of_the_downed_only_pcs_tick_and_only_for_damage(fight):
    table = fight("add Ash, pc, 0/4 HP, 9 STR, Regenerates 2", "add Imp, 4 HP", "add Rat, 1 HP", rules="odd")
    table.type("a,i is down", "a,i is cut (1 each turn)", "next", "next")
    assert (table.left("a"), table.left("a", "str"), table.left("i")) == (0, 8, 4)


def test_the_app_rolls_a_save_that_a_tick_causes_and_a_fix_keeps_it(fight):
    table = fight("add Ash, pc, 0/4 HP, 18 STR", "a is burning d4", "next", rules="odd")
    assert table.asking is None and "saves against STR" in table.said
    save = table.entry(4).answers[1]
    assert (table.type("fix 4 3").left("a", "str"), table.entry(4).answers[1]) == (15, save)


def test_a_save_is_offered_only_after_a_turn_that_started_with_the_condition(table):
    table.type("next", "a is webbed until save dex vs 12", "next")
    assert table.asking is None
    table.type("next", "next").restart()
    assert table.asking.default and table.type("", "10").conditions("a") == ["webbed"]
    assert table.type("fix 8 11").conditions("a") == []
    assert table.fight.submit("fix 8").load == 'fix 8 a test dex vs 12 ends "webbed" 11'
    assert table.type('fix 8 a test dex vs 12 ends "webbed" 2').conditions("a") == ["webbed"]
    assert table.type("next", "next", "y adv 2 19").conditions("a") == []


@pytest.mark.parametrize(
    ("rules", "sheet", "save", "answer"),
    [("odd", "5 HP, 9 STR", "str", "9"), ("rethought", "HP 5, Athletics +7", "athletics vs 15", "8")],
)
def test_saves_in_the_other_rules(fight, rules, sheet, save, answer):
    table = fight(f"add Ash, pc, {sheet}", f"a is held until save {save} (no turn)", "next", rules=rules)
    assert table.type(f"y {answer}").conditions("a") == []


def test_a_definition_serves_conditions_traits_and_the_weapon_in_hand(table):
    table.type("t is slow", "a set Wary, sword (d8, Keen)")
    table.type(
        "define Slow (Defense -1)", "define wary (Defense +1)", "define keen (ignores Defense, Defense +2)"
    )
    assert (table.restart()["t"].number("defense"), table["a"].number("defense")) == (2, 5)
    assert table.type("a>t 2").left("t") == 18
    assert (table.type("a>t /knife 2").left("t"), table["a"].number("defense")) == (18, 3)
    assert table.type("t is slow (Defense -3)")["t"].number("defense") == 0
    assert table.type("add Imp, Grit 3, Wary")["i"].number("defense") == 1


def test_define_alone_lists_them_and_empty_brackets_take_one_back(table):
    count = len(lines(table.type("define stunned (no turn)")))
    assert (table.type("define").said, len(lines(table))) == ("stunned (no turn)", count)
    table.refuses("define dazed (no trun)", "no effect")
    assert "Nothing is defined" in table.type("define stunned ()", "define").said


def test_a_lasting_condition_keeps_its_effects_in_the_party(fight, table):
    table.type("a is cursed (Defense -1, WIS -1, by the hag)", "end")
    (cursed,) = fight("add party", name="next")["a"].conditions
    assert (cursed.name, as_written(cursed.effects)) == ("cursed", "Defense -1, WIS -1, by the hag")
    assert [effect.by for effect in cursed.effects[:2]] == [-1, -1]


def test_a_tag_straight_after_the_dice_is_on_the_card(fight):
    table = fight("add Nec, Grit 9, bolt d8 ranged")
    lines = details(table["ne"], table.fight.ruleset, table.state)
    assert ["bolt d8", "ranged"] in [[span.text for span in line] for line in lines]
