"""Invented stat blocks, in each form that the bestiaries of bx and 5e come in."""

import json
import re
import textwrap

import pytest

from tracker.engine.errors import Refused
from tracker.importers.reading import headline, read_text
from tracker.language.creatures import sketch_of
from tracker.rulesets import RULESETS

FIFTH, BX = RULESETS["5e"], RULESETS["bx"]
TRAITS = [
    ("Legendary Resistance (2/Day)", "It may pass a save that it has failed."),
    ("Mud Walker", "Mud never slows the drake."),
]
ACTIONS = [
    ("Multiattack", "The drake makes three attacks: one with its bite and two with its claws."),
    (
        "Bite",
        "Melee Weapon Attack: +7 to hit, reach 10 ft., one target. Hit: 15 (2d10 + 4) piercing damage plus "
        "3 (1d6) acid damage, and the target must succeed on a DC 13 Constitution saving throw or be "
        "poisoned "
        "for 1 minute.",
    ),
    ("Claw", "Melee Weapon Attack: +7 to hit, reach 5 ft., one target. Hit: 7 (1d6 + 4) slashing damage."),
    (
        "Silt Breath (Recharge 5-6)",
        "The drake spews silt in a 30-foot cone. Each creature there must make a DC 14 Dexterity saving "
        "throw, "
        "taking 21 (6d6) acid damage on a failed save, or half as much damage on a successful one.",
    ),
]
LEGENDARY = [
    ("Rake", "The drake makes one claw attack."),
    (
        "Croak (Costs 2 Actions)",
        "Each creature within 20 feet of the drake must succeed on a DC 12 Wisdom saving throw or drop "
        "what it holds.",
    ),
]
DRAKE = (
    "HP 85, AC 16, STR 19, DEX 12, CON 17, INT 6, WIS 11, CHA 8, CR 6, XP 2300, "
    "Bite (+7, 2d10+4 piercing + d6 acid, reach 10 ft, on hit: DC 13 CON save or poisoned 10), "
    "Claw (+7, d6+4 slashing), Rake (+7, d6+4 slashing, legendary), "
    "Silt Breath (DC 14 DEX save or 6d6 acid, half, area, 30-foot cone, "
    "recharge 5-6), "
    'Croak (DC 12 WIS save or "drop what it holds", area, within 20 feet, '
    "legendary 2), CON save +6, resists piercing/slashing unless magic or silver, resists cold, immune "
    "to acid, "
    "Multiattack (1 Bite, 2 Claw), Legendary Resistance 2/day, Legendary Actions 3"
)
RESISTS = "cold; piercing and slashing from nonmagical attacks that aren't silvered"


def entries(pairs):
    return "\n\n".join(f"***{name}***. {text}" for name, text in pairs)


AS_IN_2014 = f"""\
## Fen Drake

*Large dragon, unaligned*

**Armor Class** 16 (natural armor)

**Hit Points** 85 (10d10 + 30)

**Speed** 30 ft., swim 40 ft.

| STR | DEX | CON | INT | WIS | CHA |
|---|---|---|---|---|---|
| 19 (+4) | 12 (+1) | 17 (+3) | 6 (−2) | 11 (+0) | 8 (−1) |

**Saving Throws** Con +6

**Damage Resistances** {RESISTS}

**Damage Immunities** acid

**Challenge** 6 (2,300 XP)

{entries(TRAITS)}

### Actions

{entries(ACTIONS)}

### Legendary Actions

{entries(LEGENDARY)}
"""
AS_IN_2024 = """\
### Reed Stalker

_Medium or Small Fey, Neutral_

**AC** 14 **Initiative** +5 (15) <br>
**HP** 33 (6d8 + 6) <br>
**Speed** 30 ft. <br>

<table><tr>
<td><strong>STR</strong></td>
<td>8</td>
<td>−1</td>
<td>−1</td>
</tr></table>
Dex 16 +3 +5 Con 12 +1 +1
Int 10 +0 +0 Wis 14 +2 +2 Cha 10 +0 +0

**Immunities** Poison; Charmed<br>
**CR** 1/2 (XP 100; PB +2)

#### Actions

**_Multiattack._** The stalker makes two Reed Dart attacks.

**_Reed Dart._** _Ranged Attack Roll:_ +5, range 30 ft. _Hit:_ 5 (1d4 + 3) Piercing damage, \
and the target has the Poisoned condition until the start of the stalker's next turn.

**_Whistle (1/Day)._** _Wisdom Saving Throw:_ DC 12, each creature in a 15-foot Cone. \
_Failure:_ 7 (2d6) Psychic damage. <br>
&emsp;_Success:_ Half damage.
"""
STALKER = (
    "HP 33, AC 14, STR 8, DEX 16, CON 12, INT 10, WIS 14, CHA 10, CR 1/2, XP 100, init +5, "
    "Reed Dart (+5, d4+3 piercing, ranged, range 30 ft, on hit: poisoned until start of attacker), "
    "Whistle (DC 12 WIS save or 2d6 psychic, half, area, 15-foot cone, 1/day), DEX save +5, "
    "immune to poison/charmed, Multiattack (2 Reed Dart)"
)
AS_A_TABLE = """\
# Wyrm

- **Breath weapon:** It may be used two times per day, for damage equal to the wyrm's current hit points \
(**save versus breath** for half).

## Bog Wyrm

Sleeps under the peat for years.

| Armour Class | 3 [16] |
| --- | --- |
| Hit Dice | 5+1** (23hp) |
| Attacks | [2 × claw (1d4 + 1), 1 × bite (1d8 + paralysis)] or breath |
| THAC0 | 14 [+5] |
| Saving Throws | D10 W11 P12 B13 S14 (5) |
| Morale | 9 |
| XP | 1,100 |

- **Breath weapon:** A cone of acid.
- **Paralysis:** A bite causes paralysis for 1d4 rounds (**save versus paralysis**).
- **Hide:** Can only be harmed by silver weapons or magic.
"""
WYRM = (
    "HP 23, AC 3 [16], HD 5+1, AB +5, SV D10 W11 P12 B13 S14 (5), XP 1100, claw (d4+1, x2), "
    "bite (d8, on hit: save vs paralysis or paralysed 1d4 rounds), "
    "breath (save vs breath or current HP acid, half, 2/day, area), ML 9, Multiattack (claw, bite), "
    "immune except silver or magic"
)
FORMS = {
    "2014": (AS_IN_2014, FIFTH, DRAKE),
    "2024": (AS_IN_2024, FIFTH, STALKER),
    "bx": (AS_A_TABLE, BX, WYRM),
}


def sheets(text, ruleset):
    found = read_text(text, ruleset)
    assert found.remarks == []
    return [each.stats for each in found.creatures.values()]


def as_copied_from_a_page(text):
    plain = re.sub(
        r"<[^>]+>|&emsp;|(?<![0-9*])\*+|\*+(?= [a-zA-Z0-9+]|\))|_|^#+ |^\|[-| ]+\|$", "", text, flags=re.M
    )
    lines = (" ".join(line.replace("|", " ").split()) for line in plain.replace("\n- ", "\n• ").splitlines())
    return list(filter(None, lines))


@pytest.mark.parametrize("form", FORMS)
def test_markdown(form):
    text, ruleset, stats = FORMS[form]
    assert sheets(text, ruleset) == sheets(text.replace("\n", "\r\n"), ruleset) == [stats]
    assert read_text(text.replace(" ", "\xa0"), ruleset).creatures == read_text(text, ruleset).creatures
    assert sheets("\n".join(f"> {line}" for line in text.splitlines()), ruleset) == [stats]


@pytest.mark.parametrize("form", FORMS)
def test_plain_text_at_any_width(form):
    text, ruleset, stats = FORMS[form]
    for width in (*range(30, 60), 72, 80, 500):
        wrapped = "\n".join(textwrap.fill(line, width) for line in as_copied_from_a_page(text))
        assert sheets(wrapped, ruleset) == [stats], width


def described(pairs):
    return [{"name": name, "desc": text} for name, text in pairs]


def test_json():
    scores = {
        "strength": 19,
        "dexterity": 12,
        "constitution": 17,
        "intelligence": 6,
        "wisdom": 11,
        "charisma": 8,
    }
    record = {
        "name": "Fen Drake", "armor_class": [{"type": "natural", "value": 16}], "hit_points": 85, **scores,
        "proficiencies": [{"value": 6, "proficiency": {"name": "Saving Throw: CON"}}],
        "damage_resistances": RESISTS.split("; "), "damage_immunities": ["acid"], "challenge_rating": 6,
        "xp": 2300, "special_abilities": described(TRAITS), "actions": described(ACTIONS),
        "legendary_actions": described(LEGENDARY),
    }  # fmt: skip
    record["actions"][3] |= {"name": "Silt Breath", "usage": {"type": "recharge on roll", "min_value": 5}}
    assert sheets(json.dumps([record], indent=1), FIFTH) == sheets(json.dumps(record), FIFTH) == [DRAKE]
    with pytest.raises(Refused, match="not valid JSON, at line 3"):
        read_text('[{"name": "Imp",\n"ac": 3,\n', FIFTH)


def test_obsidian_blocks():
    lists = {"traits": TRAITS, "actions": ACTIONS, "legendary_actions": LEGENDARY}
    fifth = (
        "```statblock\nname: Fen Drake\nac: 16\nhp: 85\nstats: [19, 12, 17, 6, 11, 8]\nsaves:\n  - "
        "constitution: 6\n"
        f"damage_resistances: {RESISTS}\ndamage_immunities: acid\ncr: 6\nxp: 2300\n"
        + "".join(f"{key}: {json.dumps(described(pairs))}\n" for key, pairs in lists.items())
        + "```"
    )
    assert sheets(fifth, FIFTH) == [DRAKE]
    bx = "```statblock\nname: Midge\nac: 7 [12]\nhit_dice: 1 (4hp)\nattack: 1 × sting (1d3)\nmorale: 6\n```"
    assert sheets(bx, BX) == ["HP 4, AC 7 [12], HD 1, sting (d3), ML 6"]


def test_what_is_not_read_is_kept_and_counted():
    found = read_text(AS_IN_2014, FIFTH)
    drake = found.creatures["fen drake"]
    assert drake.notes[0] == "Mud Walker. Mud never slows the drake."
    assert sketch_of(drake, FIFTH).all_by_hand == []
    assert "Abilities that act: 10. By hand, wholly or in part: 1." in headline(found, "it")


def test_an_imported_monster_fights(fight):
    table = fight("add Ana, pc, AC 10, HP 90", f"add Stalker, {STALKER}", f"add Drake, {DRAKE}", rules="5e")
    table.type("d>a /silt 3 1 1 1 1 1 1", "s>a once 15 2")
    assert (table.left("a"), table["a"].conditions[0].anchor) == (90 - 6 - 5, "s")
    with pytest.raises(Refused):
        table.type("d>a /silt r")


def test_attacks_may_share_their_uses(fight):
    breaths = (
        "Breaths (recharge 6), frost (DC 30 DEX save or 2, spends Breaths), fog (DC 30 DEX save or 1, "
        "spends Breaths)"
    )
    table = fight("add Ana, pc, AC 10, HP 9", f"add Drake, HP 9, {breaths}", "d>a /frost r", rules="5e")
    with pytest.raises(Refused, match="Breaths"):
        table.type("d>a /fog r")


@pytest.mark.parametrize(
    ("rows", "wanted"),
    [
        (
            "| Armour Class | 4 [15] |\n|-|-|\n| Hit Dice | 3 to 4* (13/18hp) |\n| Attacks | 1 × bite "
            "(1d6/1d8) |\n"
            "| THAC0 | By HD |",
            [
                "Hound (3 HD), HP 13, AC 4 [15], HD 3, bite (d6)",
                "Hound (4 HD), HP 18, AC 4 [15], HD 4, bite (d8)",
            ],
        ),
        (
            "| | Pup | Dam |\n|-|-|-|\n| Armour Class | 7 [12] | 5 [14] |\n| Hit Dice | 1 (4hp) | 3 "
            "(13hp) |\n"
            "| Attacks | 1 × nip (1d2) | 1 × bite (1d8) |",
            [
                "Hound (Pup), HP 4, AC 7 [12], HD 1, nip (d2)",
                "Hound (Dam), HP 13, AC 5 [14], HD 3, bite (d8)",
            ],
        ),
        (
            "AC 7 [12], HD 1-1 (3hp), Att 1 ×\nnip (1d2), ML 6",
            ["Hound, HP 3, AC 7 [12], HD 1-1, nip (d2), ML 6"],
        ),
        (
            "| Armour Class | 4 [15] |\n|-|-|\n| Hit Dice | 3 to 5 (13/18hp) |\n| Attacks | 1 × bite (1d6) |",
            [],
        ),
    ],
)
def test_a_table_of_several_monsters_gives_each_or_is_skipped(rows, wanted):
    found = read_text(f"# Hound\n\n{rows}", BX)
    assert [f"{it.name}, {it.stats}" for it in found.creatures.values()] == wanted
    assert [it.skipped for it in found.remarks] == ([] if wanted else [True])


@pytest.mark.parametrize("points", ["5 + five times its level", "10d10", "varies"])
def test_hit_points_that_are_no_number_are_not_guessed(points):
    found = read_text(AS_IN_2014.replace("85 (10d10 + 30)", points), FIFTH)
    assert not found.creatures and points in found.remarks[0].text


def test_damage_that_is_multiplied_is_all_by_hand():
    text = "Snapper\nAC 2 [17], HD 9 (40hp), Att 1 × bite (1d6 × 10), THAC0 12 [+7], ML 9"
    (snapper,) = (sketch_of(it, BX) for it in read_text(text, BX).creatures.values())
    assert (snapper.weapon.dice, snapper.all_by_hand) == ("0", ["+ 1d6 × 10 (bite)"])
