"""Types of damage, and the defences that meet them."""

import pytest

from tracker.rulesets import RULESETS


@pytest.fixture
def against(fight):
    return lambda traits, weapon="club (d8)", rules="prismatic": fight(
        f"add Ana, pc, HP 30, {weapon}", f"add Ooze, HP 30, {traits}", rules=rules
    )


@pytest.mark.parametrize(
    ("traits", "weapon", "option", "damage"),
    [
        ("immune to fire", "torch (d8, fire)", "", 0),
        ("immune to fire", "torch (d8 fire)", "", 0),
        ("immune to fire", "club (d8)", "fire", 0),
        ("immune to fire", "club (d8)", "", 5),
        ("immune to cold, acid and fire", "fire whip (d8)", "", 0),
        ("resists cold", "icicle (d8, cold)", "", 2),
        ("vulnerable to silver", "silvered axe (d8)", "", 10),
        ("vulnerable to cold iron", "cold iron mace (d8)", "", 10),
        ("vulnerable to holy", "club (d8)", "holy", 10),
        ("resists slashing unless magic", "axe (d8, slashing)", "", 2),
        ("resists slashing unless magic", "axe (d8, slashing, magical)", "", 5),
        ("immune except fire or cold", "club (d8)", "", 0),
        ("immune except fire or cold", "club (d8)", "cold", 5),
        ("immune to mundane", "club (d8)", "", 0),
        ("immune to non-magical weapons", "magic club (d8)", "", 5),
        ("resists fire, resists cold, vulnerable to acid", "wand (d8, fire, cold, acid)", "", 4),
        ("immune to cold, vulnerable to acid", "wand (d8, cold, acid)", "", 0),
        ("immune to fire", "torch (d8, fire)", "anyway", 5),
    ],
)
@pytest.mark.parametrize("rules", ["prismatic", "odd", "cairn"])
def test_what_an_attack_deals(against, rules, traits, weapon, option, damage):
    table = against(traits, weapon, rules).type(f"a>o {option} 5")
    assert 30 - table.left("o") == damage
    assert (damage != 5) == any(word in table.said for word in ("immune", "resists", "vulnerable"))


@pytest.mark.parametrize(
    ("traits", "damage"), [("immune to fire", 0), ("resists fire", 2), ("vulnerable to fire", 16)]
)
def test_in_rethought_they_are_its_own_totals(against, traits, damage):
    assert 30 - against(traits, "torch (+0, 2d8, fire)", "rethought").type("a>o =19").left("o") == damage


def test_resistance_does_not_change_a_mooks_save_and_the_log_does_not_say_so(against):
    table = against("mook, Fire Resistance 2", "torch (+0, 2d8, fire)", "rethought").type("a>o =19 3")
    assert "DC 16" in table.said and "minimizes" not in table.said


def test_they_come_after_armor_and_before_temporary_points(against):
    table = against("1 Armor, vulnerable to fire", "torch (d8, fire)", "odd").type("o +3 temp", "a>o 5")
    assert (table.left("o", "temp"), table.left("o")) == (0, 25)


def test_the_highest_is_the_one_that_does_most(against):
    table = against("immune except fire", rules="cairn").type(
        "add Bor, pc, HP 5, torch (d4, fire)", "next", "n"
    )
    assert (
        table.type("a,b>o 8 2").left("o"),
        table.type("a>o 7").left("o"),
        table.type("b>o 3").left("o"),
    ) == (28, 28, 27)


def test_anyway_serves_an_empty_or_used_up_weapon_first(against):
    table = against("immune to fire", "flask (d8, fire, 1 use)")
    assert (table.type("a>o anyway 5").left("o"), table.type("a>o anyway 5").left("o")) == (25, 25)


def test_a_type_on_the_line_must_be_known(against):
    table = against("vulnerable to holy")
    for line in ("o -3 arrows", "a>o arrows 5", "o -d6 fire + d6 arrows"):
        table.refuses(line)
    assert (table.type("o -3 holy").left("o"), table.type("o -3 holy anyway").left("o")) == (24, 21)


def test_the_gms_word_lands_with_a_warning(against):
    table = against("immune to mundane, immune to poison")
    assert "ignores" in table.type("o -5").said and table.left("o") == 25
    assert "immune" in table.type("o is poisoned").said and table.conditions("o") == ["poisoned"]


@pytest.mark.parametrize(
    ("immunity", "condition"), [("poison", "poisoned"), ("paralysed", "paralyzed"), ("sleep", "asleep")]
)
def test_an_ability_cannot_give_the_condition(against, immunity, condition):
    table = against(f"immune to {immunity}", f"sting (d8, on hit: {condition} 2), dust (gives {condition})")
    table.type("a>o 5", "a use dust on o", f"o test con vs 30 or {condition} rolled 2")
    assert (table.conditions("o"), table.left("o")) == ([], 25)


def test_as_an_effect_and_against_a_tick(against):
    table = against("Ugly").type("o is warded 1 (resists fire, cold)", "o is burning (4 fire each turn)")
    assert (table.type("next", "next").left("o"), table.type("next", "next").left("o")) == (28, 24)


def test_set_replaces_and_takes_off_one_defence(against):
    table = against("resists fire, resists cold").type(
        "o set vulnerable to fire", "o set without resists cold"
    )
    assert table["o"].traits == ("vulnerable to fire",)


@pytest.mark.parametrize("rules", RULESETS)
def test_damage_stops_one_regeneration_only_if_it_is_of_the_type(against, rules):
    table = against("Regenerates 3 (unless fire or acid)", rules=rules).type(
        "house turns initiative", "house initiative once", "o -9 cold"
    )
    assert table.type("next", "next").left("o") == 24
    assert table.type("o -4 acid", "next", "next").restart().left("o") == 20
    assert table.type("next", "next").left("o") == 23


@pytest.mark.parametrize("trait", ["fearless", "mindless", "no morale"])
def test_the_fearless_never_flee(against, trait):
    table = against(f"Morale 2, {trait}").type("add Rat, HP 2, Morale 2", "morale 6 6")
    assert (table["o"].is_fighting, table["r"].is_fighting) == (True, False)


@pytest.mark.parametrize(
    "trait", ["immune to fire while it rages", "resists fire sometimes", "Immune to the Queen's song"]
)
def test_a_sentence_is_no_defence_but_by_hand(against, trait):
    table = against(trait).type("o -4 fire")
    assert (table.left("o"), table["o"].all_by_hand) == (26, [trait])


def test_one_with_no_pool_is_said_to_fall(fight):
    table = fight("add Rat, mook", "r -3", rules="rethought")
    assert table.entry(2).notes[0].text == "3 damage: Rat down."


@pytest.mark.parametrize("rules", RULESETS)
def test_a_rest_does_nothing_for_the_dead(fight, rules):
    table = fight("add Ana, pc, HP 9", "a -5", "a dies", "a rest long", rules=rules)
    assert table.left("a") == 4 and "nothing for the dead" in table.entry(4).notes[0].text


def test_a_known_condition_with_a_label_is_still_that_condition(fight):
    table = fight("add Orc, HP 9, immune to poison", "o is poisoned (spider) 2", rules="5e")
    table.type("o is asleep (spell)", "o is cursed (witch)")
    assert table.conditions("o") == ["poisoned (spider)", "asleep (spell)", "cursed (witch)"]
    assert table["o"].conditions[0].effects and table["o"].why_no_turn(1)
    assert "immune" in table.entry(2).notes[0].text
