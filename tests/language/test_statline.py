import pytest

from tracker.engine.errors import Refused
from tracker.language.statline import parts_of, read_parts, read_stat_line, write_parts
from tracker.rulesets import RULESETS

PRISMATIC = RULESETS["prismatic"]


@pytest.mark.parametrize(
    ("written", "meaning"),
    [
        ("14 Grit", "Grit 14"),
        ("grit: 14", "Grit 14"),
        ("14hp", "Grit 14"),
        ("**HP** 14.", "Grit 14"),
        ("Grit 9 / 14", "Grit 9/14"),
        ("Grit 2D6+1", "Grit 2d6+1"),
        ("Grit 14.0", "Grit 14"),
        ("Def 1; lvl 2", "Defense 1, level 2"),
        ("Defence 1 HP 3", "Grit 3, Defense 1"),
        ("HP 3 | Def 1", "Grit 3, Defense 1"),
        ("Armour: heavy", "heavy armor"),
        ("STR −1", "STR -1"),
        ("DEX 12, DEX +1", "DEX 12 (+1)"),
        ("init +2, init 18", "init +2, init 18"),
        ("init -1", "init -1"),
        ("init =-1", "init =-1"),
        ("PC, Hidden, fierce", "pc, hidden, Fierce"),
        ("grenades 2/3", "Grenades 2/3"),
        ("bite d8 or claw (2 d6) and sword", "bite (d8), claw (2d6), sword"),
        ("d8 talons", "talons (d8)"),
        ("shield (oak) and axe (d6)", 'axe (d6), "shield (oak)"'),
        ("gun (d12 Reload 6; ranged)", "gun (d12, Reload 6, ranged)"),
        ("bite d4, bite d6", "bite (d4), bite 2 (d6)"),
        ("level drain (d6)", "level drain (d6)"),
        ("Grit 4. Hates fire.", "Grit 4, Hates fire"),
        ("“Defnse 3, or so”", '"Defnse 3, or so"'),
        ('"sword"', '"sword"'),
        ("Speed 30", "Speed 30"),
    ],
)
def test_parts_are_read_and_written_back(written, meaning):
    draft = read_stat_line(f"Imp, {written}", PRISMATIC)
    assert write_parts(draft, PRISMATIC) == meaning
    assert write_parts(read_parts(parts_of(meaning), PRISMATIC), PRISMATIC) == meaning


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("- **Imp** – 4 HP", "Imp"),
        ("Imp Grit 4", "Imp"),
        ("Imp 2 HP 4", "Imp 2"),
        ("Imp: Grit 4", "Imp"),
        ("Imp (4 HP, bite (d6))", "Imp"),
        ("Imp (lesser), Grit 4", "Imp (lesser)"),
        ('"Smith, Jo", Grit 4', "Smith, Jo"),
        ("Dr. Who, Grit 4", "Dr. Who"),
        ("[b]Boss[/], Grit 4", "[b]Boss[/]"),
        ("Sad :(, Grit 4, bite (d4)", "Sad :("),
        ("snake_case_imp, Grit 4", "snake_case_imp"),
        ("Orc Level 2, Grit 4", "Orc Level 2"),
    ],
)
def test_the_name_comes_first(written, name):
    draft = read_stat_line(written, PRISMATIC)
    assert (draft.name, draft.pools["grit"].max) == (name, 4)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("Defnse 3", "Defense"),
        ("3 Defnse", "Defense"),
        ("Girt 9/14", "Grit"),
        ("hevy armor", "heavy"),
        ("Grit 4.5", "Cannot read"),
        ("Grit 15/14", "first number"),
        ("Grit -3", "no sign"),
        ("Grit 3, HP 4", "twice"),
        ("Armor 2", "not a number"),
        ("Defense d6", "whole number"),
        ("bite (2d)", "dice"),
        ("bite d8x", "dice"),
        ("bite (d8", "bracket"),
        ("bite (d8)(", "bracket"),
        ("Grít3/4", "Cannot read"),
        ("Defnse 3 bite (d8)", "Defense"),
        ("Grit 1,200", "one number or two"),
        ("Grit 1000001", "limit"),
    ],
)
def test_a_slip_is_refused_with_its_cause(written, cause):
    with pytest.raises(Refused, match=cause):
        read_stat_line(f"Imp, {written}", PRISMATIC)
