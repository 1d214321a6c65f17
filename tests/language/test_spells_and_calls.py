"""What is said at a table that plays `5e`: spells, called totals, hiding and durations."""

import pytest

from tracker.engine.errors import Refused


@pytest.fixture
def table(fight):
    return fight(
        "add Ana, pc, AC 16, HP 20, init 20",
        "add Bor, pc, AC 14, HP 16, init 15",
        "add Imp, AC 13, HP 30, immune to fire, resists slashing unless magic, sting (+5, d4, x2), init 9",
        "add Wight, AC 14, HP 30, immune to mundane, init 8",
        "add Young Drake, AC 16, HP 50, fire breath (DC 13 DEX save or 4d6 fire, half), init 5",
        "next",
        rules="5e",
    )


@pytest.mark.parametrize(
    ("line", "id", "lost"),
    [
        ("ana casts fireball on imp for 8", "i", 0),
        ("ana casts fire bolt at imp for 8", "i", 0),
        ("ana casts fireball on imp, 8 fire", "i", 0),
        ("ana fireballs the imp for 8", "i", 0),
        ("the fireball hits the imp for 8", "i", 0),
        ("imp takes 8 from the fire", "i", 0),
        ("ana casts lightning bolt on imp for 8", "i", 8),
        ("ana casts fireball on wight for 8", "w", 8),
        ("the fire hits the wight for 8", "w", 0),
        ("w -8 magic fire", "w", 8),
        ("ana hits imp, 12 to hit, 6 damage", "i", 0),
        ("ana hits imp, 13 to hit, 6 damage", "i", 6),
        ("ana hits imp, 18 to hit, 5 piercing and 6 radiant", "i", 11),
        ("ana hits imp, 18 to hit, 5 piercing plus 6 sneak attack", "i", 11),
        ("ana hits imp, 18 to hit, 5 slashing plus 6 sneak attack", "i", 5),
        ("ana hits imp, 18 to hit, 5 slashing and 6 radiant", "i", 8),
        ("ana hits imp for 5 piercing and 6 fire", "i", 5),
        ("ana hits imp, 3 to hit, 5 slashing and 6 radiant", "i", 0),
        ("ana hits imp for 8 plus 4 fire", "i", 8),
        ("ana attacks imp with advantage, 17 to hit, 5 damage", "i", 5),
    ],
)
def test_what_is_lost(table, line, id, lost):
    before = table.left(id)
    assert table.type(line).left(id) == before - lost and not table.asking


def test_damage_of_no_type_names_the_defences_that_it_passes(table):
    assert any("immune to fire" in it.text for it in table.fight.preview("i -3").hints)
    table.refuses("i -3 fire zorbly", "zorbly")


def test_the_damage_of_a_miss_is_no_roll_for_the_next_attack(table):
    table.type("imp attacks ana, 5 to hit, 19 damage")
    assert table.dice == [20] and table.type("2").left("a") == 20


@pytest.mark.parametrize("line", ["bor takes 16 slashing and 2 fire", "ana hits bor for 16 acid and 2 fire"])
def test_two_types_are_one_wound(table, line):
    assert table.type(line).left("b") == 0 and not table["b"].rule_states


def test_a_roll_to_hit_is_corrected_by_that_name(table):
    assert table.type("ana hits imp, 19 to hit, 6 damage", "oops, that was 12 to hit").left("i") == 30
    assert table.type("that was 13 to hit", "4").left("i") == 26
    table.type("i -2").refuses("that was 12 to hit", "no roll to hit")


def test_no_suggestion_drops_a_number(table):
    line = "ana hits imp, 18 to hit, 5 piercing and 6 zorbly"
    with pytest.raises(Refused) as refusal:
        table.fight.submit(line)
    assert all("6" in it for it in table.fight.suggestions(line, refusal.value))


def test_a_foe_that_is_hidden_is_kept_from_the_players(table):
    assert table.type("the imp is hidden")["i"].status.hidden and not table.conditions("i")
    assert not table.type("imp is no longer hidden")["i"].status.hidden
    assert table.type("ana is hidden").conditions("a") == ["hiding"] and not table["a"].status.hidden
    assert not table.type("ana is not hidden").conditions("a")


def test_concentrating_on_a_spell_keeps_up_what_it_gave(table):
    table.type("ana casts bless on bor", "ana is concentrating on bless", "a -3", "y 2")
    assert table.conditions("a") == table.conditions("b") == []
    table.type("b is hasted 3").refuses("ana concentrates on haste", "duration")


def test_a_rule_that_goes_by_a_name_sees_past_a_label(table, fight):
    assert not table.type("Ana is concentrating (haste)", "a -3", "y 2").conditions("a")
    assert table.type("define held (no turn)", "b is held (vines)").state.is_skipped("b")
    wolf = fight("add Ana, pc, 5 HP, axe d8", "add Wolf, 5 HP", "w is cover (log)", rules="odd", name="odd")
    assert wolf.type("a>w").dice == [4]


@pytest.mark.parametrize(
    ("line", "name", "turns"),
    [
        ("bor is restrained for 1 minute", "restrained", 10),
        ("b is blessed 2 minutes", "blessed", 20),
        ("bor is frightened until the end of her turn", "frightened", 1),
        ("bor is exhausted for a minute", "exhausted", 10),
        ("bor has half cover for 2 rounds", "half cover", 2),
    ],
)
def test_how_long_it_lasts(table, line, name, turns):
    (condition,) = table.type(line)["b"].conditions
    assert (condition.name, condition.turns, condition.anchor) == (name, turns, "b")


def test_a_minute_goes_by_the_rules(fight):
    assert fight("add Orc, HP 5", "o is prone for 1 minute", rules="bx")["o"].conditions[0].turns == 6
    fight("add Orc, HP 5", name="other").refuses("o is prone for 1 minute", "how many rounds")


def test_a_breath_is_the_one_on_the_sheet(table):
    assert table.type("the drake breathes on ana and bor", "1 20 2 2 2 2").left("a") == 12
    assert table.left("b") == 12
    table.refuses("the drake breathes cold on ana", "no such breath")


def test_a_bare_number_after_a_cure_heals(table):
    assert table.type("b -10", "ana casts cure wounds on bor, 9").left("b") == 15
    table.refuses("ana casts sleep on imp, 9")


@pytest.mark.parametrize("save", ["save dex vs 15", "test dex dc 15", "DC 15 DEX save"])
def test_a_sheet_takes_a_save_as_a_line_does(table, save):
    table.type(f"a set blast ({save} or 2d6 cold half)", "a>i /blast 14 3 4")
    assert table.left("i") == 23


def test_yes_to_no_offer_attacks_nobody(table):
    table.refuses("y 14")


@pytest.mark.parametrize(
    ("line", "id", "lost"),
    [
        ("ana casts fire bolt at the wight, 18 to hit, 9 damage", "w", 9),
        ("ana casts fire bolt at the drake, 18 to hit, 9 damage", "yo", 9),
        ("ana casts fire bolt at the drake, 8 to hit, 9 damage", "yo", 0),
        ("ana hits the drake with her longsword for 9", "yo", 9),
        ("ana hits the wight with her magic sword for 5", "w", 5),
        ("drake takes 12 fire, saves for half", "yo", 6),
        ("drake's max hp is reduced by 5", "yo", 5),
    ],
)
def test_a_pc_needs_nothing_on_its_sheet(table, line, id, lost):
    before = table.left(id)
    assert table.type(line).left(id) == before - lost


def test_a_spell_with_its_save_and_its_damage(table):
    table.type("ana casts fireball on bor and drake, dc 15 dex, 12 fire, half", "14 15")
    assert (table.left("b"), table.left("yo")) == (4, 44)


def test_one_bonus_does_not_replace_another(table):
    table.type("bor has +2 ac for 10 rounds", "bor has +5 ac for 1 round", "bor has +2 ac for 10 rounds")
    assert table["b"].number("ac") == 21
    assert table.type("next", "next")["b"].number("ac") == 16


@pytest.mark.parametrize("line", ["ana casts sleep on imp for 22", "ana casts hold person on imp for 10"])
def test_a_spell_that_gives_a_condition_is_not_taken_for_damage(table, line):
    table.refuses(line, "damage or rounds")


def test_a_condition_that_does_nothing_says_so_once(table):
    assert "only a label" in table.type("ana casts hold person on imp").said
    assert "label" not in table.type("ana casts hold person on wight").said + table.type("i is prone").said
    assert "still see it" in table.type("imp is hiding").said


def test_passing_a_save_does_not_end_the_turn(table):
    table.refuses("ana passes and takes 5 fire")
    assert table.type("ana passes").state.turn == "b"


@pytest.mark.parametrize(("line", "left"), [("imp wakes up", "prone"), ("imp stands up", "asleep")])
def test_waking_and_standing(table, line, left):
    assert table.type("i is asleep, prone", line).conditions("i") == [left]


@pytest.mark.parametrize(
    "line", ["bor is not prone and stunned", "bor is no longer prone or stunned", "b not prone and stunned"]
)
def test_two_conditions_at_once(table, line):
    table.type("bor is prone and stunned for 2 rounds")
    assert [it.turns for it in table["b"].conditions] == [2, 2] and not table.type(line).conditions("b")


def test_a_hit_and_its_poison_are_one_wound(table):
    table.type("i set sting (+5, d4, on hit: 2 poison)", "a is concentrating", "i>a 15 4")
    assert len(table.fight.waiting.open.offers) == 1
    assert table.type("b -15", "i>b 15 4").left("b") == 0 and not table["b"].rule_states
    table.refuses("imp hits ana for 3 piercing and 2 poison", "comes by itself")


def test_damage_is_not_put_in_place_of_a_roll_to_hit_or_of_healing(table):
    table.type("ana hits imp, 4 to hit, 9 damage").refuses("oops, that was 16 damage", "no roll for damage")
    assert table.type("b -9", "b +3", "oops, that was 6 damage").left("b") == 13


def test_a_second_thought_is_never_the_next_roll(table):
    table.type("ana attacks imp, 17 to hit").refuses("oops, that was 16", "drop this action")
    table.type("cancel", "a is concentrating", "a -5", "oops, that was 4")
    assert table.left("a") == 16 and table.conditions("a") == ["concentrating"]


def test_acting_after_an_enemy_is_no_attack(table):
    assert table.type("bor acts after the imp").state.order[:3] == ["a", "i", "b"] and not table.asking


def test_two_types_that_fare_apart_are_still_one_blow(table):
    table.type("b set resists fire", "b -11", "ana hits bor for 9 bludgeoning and 4 fire")
    assert table.left("b") == 0 and not table["b"].rule_states
    assert table.type("oops, it missed").left("b") == 5
    table.refuses("bor takes 9 cold and 4 fire", "one total")


@pytest.mark.parametrize("said", ["17 to hit, 4 damage", "rolls 12, 4 damage"])
def test_a_roll_to_hit_that_is_not_needed_is_not_the_damage(fight, said):
    table = fight("add Ana, pc, HP 9", "add Orc, HP 20", "o is asleep", rules="bx")
    assert table.type(f"ana attacks orc, {said}").left("o") == 16
    assert table.type("ana attacks orc with her bow, 3 to hit, 4 damage").left("o") == 16


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("drake attacks ana with fire breath, 17 to hit", "no roll to hit"),
        ("drake breathes on ana for 12", "on the sheet"),
        ("ana attacks imp, 5 to hit, 5 damage and knocks it prone", "no damage"),
        ("ana attacks imp with disadvantge, 15 to hit", "disadvantge"),
        ("imp casts fire bolt at ana, 17 to hit", "has no fire bolt"),
        ("ana casts fireball on wight, dc 15 dex save or 28", "28 magic"),
    ],
)
def test_what_cannot_be_done_as_it_was_said(table, line, why):
    table.refuses(line, why)


@pytest.mark.parametrize("save", ["dc 15 dex save or 28", "dc 15 dex save for half, 28 damage"])
def test_a_spell_with_a_save_has_its_type(table, save):
    assert table.type(f"ana casts fireball on imp and drake, {save}", "2 2").left("i") == 30
    assert table.left("yo") == 22


def test_a_second_thought_leaves_an_earlier_entry_alone_while_an_action_is_open(table):
    table.type("ana hits imp for 7", "bor attacks imp").refuses("oops, I meant the drake", "open action")
    table.type("12 to hit").type("bor attacks imp, 19 to hit").refuses("strike 4", "already has dice")


def test_a_save_that_is_still_due_outlasts_a_correction(table):
    assert table.type("a is concentrating", "a -12", "oops, that was 8", "y 3").conditions("a") == []


def test_a_second_spell_does_not_hide_behind_the_first(table):
    table.type("ana casts haste on bor", "ana is concentrating on haste", "ana concentrates on haste")
    table.refuses("ana is concentrating on fly", "would end hasted")


def test_two_types_that_a_weapon_rolls_are_its_one_total(table):
    table.type("w set flail (+5, d8 bludgeoning + d6 fire)", "wight hits ana for 7 bludgeoning and 4 fire")
    assert table.left("a") == 9
    table.refuses("wight hits imp for 7 bludgeoning and 4 fire", "asked for apart")


def test_only_a_miss_leaves_the_damage_out(table):
    table.type("w set touch (+5, 1 damage)").refuses("wight attacks ana, 19 to hit, 5 damage", "too many")
    assert table.type("wight attacks ana, 9 to hit, 5 damage").left("a") == 20
