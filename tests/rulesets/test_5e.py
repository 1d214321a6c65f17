"""Each rule of `5e`. The scenarios have more."""

import icepool
import pytest

from tests.rulesets.test_bx import shown
from tracker.engine.odds import attack_odds
from tracker.reports.cards import details
from tracker.reports.turn import turn_report

SWORD = "sword (+5, d8+3 slashing)"


@pytest.fixture
def table(fight):
    return fight(
        f"add Ana, pc, AC 16, HP 30, DEX 14, {SWORD}, bow (+5, d8+3 piercing), init 20",
        "add Bor, pc, AC 14, HP 20, init 15",
        "add Ogre, AC 11, HP 59, STR 19, CON save +3, club (+6, 2d8+4 bludgeoning), init 10",
        rules="5e",
    )


def keeps(table, line):
    roll = table.fight.preview(line).question
    return {"sum": "flat", "highest": "adv", "lowest": "dis"}[roll.keep]


@pytest.mark.parametrize(
    ("condition", "its_own", "in_melee", "from_afar", "has_a_turn"),
    [
        ("blinded", "dis", "adv", "adv", True),
        ("restrained", "dis", "adv", "adv", True),
        ("invisible", "adv", "dis", "dis", True),
        ("poisoned", "dis", "flat", "flat", True),
        ("frightened", "dis", "flat", "flat", True),
        ("prone", "dis", "adv", "dis", True),
        ("incapacitated", "flat", "flat", "flat", False),
        ("stunned", "flat", "adv", "adv", False),
        ("petrified", "flat", "adv", "adv", False),
        ("paralyzed", "flat", "adv", "adv", False),
        ("unconscious", "dis", "adv", "flat", False),
        *((name, "flat", "flat", "flat", True) for name in ("grappled", "charmed", "deafened", "exhaustion")),
    ],
)
def test_conditions(table, condition, its_own, in_melee, from_afar, has_a_turn):
    table.type(f"o is {condition}")
    assert [keeps(table, it) for it in ("o>a", "a>o /sword", "a>o /bow")] == [its_own, in_melee, from_afar]
    assert table.state.is_skipped("o") != has_a_turn


def test_the_preview_names_each_cause_and_the_gm_overrules(table):
    table.type("a is poisoned", "o is prone")
    (hint,) = table.fight.preview("a>o").hints
    assert hint.text == "Advantage (Ogre is prone) cancelled by disadvantage (Ana is poisoned)."
    assert [keeps(table, f"a>o {it}") for it in ("adv", "dis", "adv adv")] == ["adv", "dis", "adv"]
    assert keeps(table.type("a not poisoned"), "a>o flat") == "flat"


@pytest.mark.parametrize("condition", ["stunned", "petrified", "paralyzed", "unconscious"])
def test_the_helpless_fail_str_and_dex_saves_with_no_die(table, condition):
    table.type(f"o is {condition}", "o test dex vs 2 or marked", "o test str vs 2 or slow")
    assert table.conditions("o")[1:] == ["marked", "slow"]
    assert table.type("o test wis vs 2").dice == [20]


def test_only_a_hit_from_close_by_on_the_paralyzed_is_critical(table):
    assert table.type("o is paralyzed", "a>o /bow 9 9").dice == [8]


def test_the_petrified_resist_all_and_cannot_be_poisoned(table):
    assert table.type("o is petrified", "a>o 9 9 4").left("o") == 56
    assert "immune" in table.type("o test con vs 30 or poisoned rolled 1").said


@pytest.mark.parametrize(
    ("cover", "bonus"), [("cover", 2), ("three-quarters cover", 5), ("cover, three-quarters cover", 5)]
)
def test_cover(table, cover, bonus):
    table.type(f"o is {cover}")
    assert f"AC {11 + bonus}" in table.fight.preview("a>o").title
    assert [table.fight.preview(f"o test {it}").question.bonus for it in ("dex", "wis")] == [bonus, 0]


@pytest.mark.parametrize(
    ("line", "bonus"), [("o test str", 4), ("o test constitution", 3), ("a test dex", 2), ("b test wis", 0)]
)
def test_the_bonus_of_a_save(table, line, bonus):
    assert table.fight.preview(line).question.bonus == bonus


def test_advantage_serves_saves_and_the_restrained_are_slow(table):
    table.type("o is restrained")
    assert [keeps(table, it) for it in ("o test dex", "o test con", "o test con adv")] == [
        "dis",
        "flat",
        "adv",
    ]


def test_initiative_is_the_bonus_or_else_dex(table):
    assert table.fight.preview("a init").question.roll.bonus == 2
    assert table.type("a set init +7").fight.preview("a init").question.roll.bonus == 7


def test_a_die_may_be_taken_off_with_advantage(table):
    assert table.type("a is baned (attacks -d4)", "a>o adv").dice == [20, 20, 4]
    assert "highest of [3 9] - [4] + 5 = 10" in table.type("3 9 4").said


def test_damage_is_never_below_nothing(table):
    assert table.type("a>o /d4-3 15 1").left("o") == 59


def test_a_called_total_is_critical_only_if_said(table):
    assert table.type("a>o =25").dice == [8]
    assert table.type("cancel", "a>o crit =25").dice == [8, 8]


@pytest.mark.parametrize(
    ("sheet", "line", "taken"),
    [
        ("Large", "a>i =15 =11", 11),
        ("resists slashing, resists fire", "a>i =15 =11", 5),
        ("resists slashing, resists fire", "a>i 15 4 3", 4),
        ("resists slashing", "a>i =15 =7 =4", 7),
        ("resists fire, vulnerable to fire", "a>i 15 4 3", 9),
        ("immune to fire", "i -d6 fire + d6 cold 5 3", 3),
        ("resists fire", "i test dex vs 5 or d6 fire + d6 cold, half rolled 9 5 3", 2),
    ],
)
def test_each_type_fares_apart(table, sheet, line, taken):
    table.type("a set sword (+5, d8+3 slashing + d6 fire)", f"add Imp, AC 10, HP 40, {sheet}", line)
    assert (40 - table.left("i"), table.asking) == (taken, None)


@pytest.mark.parametrize(
    ("lines", "taken"),
    [
        ("Bor hits the ogre, 17 to hit, 9 slashing", 4),
        ("Bor hits the ogre for 9", 9),
        ("Bor crits the ogre for 14", 14),
        ("Bor attacks the ogre; 24 to hit; 9 slashing damage", 4),
        ("Bor attacks the ogre; he hits; 9", 9),
        ("Bor misses the ogre", 0),
        ("Ana hits the ogre for 21", 10),
        ("b>o =17 magic =9", 9),
    ],
)
def test_a_player_calls_the_totals(table, lines, taken):
    table.type("o set resists slashing unless magic", *lines.split("; "))
    assert (59 - table.left("o"), table.asking) == (taken, None)


def test_a_blow_that_is_said_to_hit_is_one_attack(table):
    table.type("o set 2 claws (+6, d8), Multiattack (claws, club)", "the ogre claws ana for 5")
    assert (table.left("a"), table.asking) == (25, None)


def test_whoever_shoots_the_prone_with_no_weapon_has_disadvantage(table):
    assert keeps(table.type("o is prone"), "bor shoots the ogre") == "dis"


def test_the_dying_are_attacked_as_the_unconscious_and_a_critical_hit_is_two_failures(table):
    table.type("b -20")
    assert keeps(table, "o>b") == "adv" and not table.state.is_skipped("b")
    table.type("o>b 15 15 1 1 1 1")
    assert "DYING: 0 passed, 2 failed" in [
        it.text for line in details(table["b"], table.fight.ruleset, table.state) for it in line
    ]


def test_three_passes_are_stable_until_the_next_wound(table):
    table.type("b -20", "b deathsave 10", "bor passes his death save", "b deathsave 3", "b deathsave 19")
    assert (table.conditions("b"), table["b"].rule_states) == (["stable"], ())
    assert table.type("next", "next").asking is None
    assert (table.type("b -1").conditions("b"), table["b"].rule_state("death saves failed")) == ([], 1)


@pytest.mark.parametrize("line", ["b stabilize", "stabilize bor", "ana stabilizes bor", "heal bor 1"])
def test_the_count_is_cleared(table, line):
    assert table.type("b -20", "b -1", line)["b"].rule_states == ()
    assert table.type("next", "next").asking is None


def test_damage_of_the_maximum_kills_the_dying_and_temporary_points_count(table):
    assert not table.type("b +5 temp", "b -44")["b"].dead
    assert table.type("b -20")["b"].dead


@pytest.mark.parametrize(
    "said", ["he fails", "bor fails his death save", "y 9", "bor rolls a 4 on his death save"]
)
def test_a_death_save_may_be_said(table, said):
    table.type("b -20", "next", "next", said)
    assert (table["b"].rule_state("death saves failed"), table.asking) == (1, None)


@pytest.mark.parametrize(("damage", "dc"), [(3, 10), (25, 12), (90, 30)])
def test_the_dc_to_keep_concentrating(table, damage, dc):
    assert f"DC {dc}." in table.type("a set HP 99", "a is concentrating", f"a -{damage}").asking.prompt


@pytest.mark.parametrize(
    "ending",
    [
        "a -30",
        "a is stunned",
        "a not concentrating",
        "ana loses concentration",
        "a remove",
        "a -1; she fails",
    ],
)
def test_what_ends_all_that_hangs_on_concentration(table, ending):
    table.type("the ogre is paralyzed until save wis vs 13 while ana concentrates", *ending.split("; "))
    assert (table.restart().conditions("o"), table.asking) == ([], None)


def test_a_new_spell_ends_the_earlier_but_one_more_target_does_not(table):
    table.type("o is slowed, prone while a concentrates", "b is slowed while a concentrates")
    assert (table.conditions("o"), table.conditions("b")) == (["slowed"], ["slowed"])
    assert table.type("b is blessed while a concentrates").conditions("o") == []


def test_each_hit_offers_a_save_until_one_fails(table):
    table.type("a is concentrating", "o>a /club /club 15 1 1 15 1 1")
    assert len(table.fight.waiting.open.offers) == 2
    assert table.type("y 2").asking is None


def test_legendary_actions_are_shown_in_others_turns_and_serve_any_ability(table):
    table.type(
        "o set Legendary Actions 3, roar (DC 12 WIS save or frightened 1, legendary 2)",
        "next",
        "o>b /roar 15",
    )
    assert turn_report(table.fight.ruleset, table.fight.journal).to_do == [
        "Ogre has 1 of 3 legendary actions left."
    ]
    assert turn_report(table.type("next", "next").fight.ruleset, table.fight.journal).to_do == []


def test_enter_declines_legendary_resistance(table):
    table.type("o set Legendary Resistance 3/day", "o test wis vs 15 or stunned rolled 3", "")
    assert (table.conditions("o"), shown(table, "o")["uses"]) == (["stunned"], {"Legendary Resistance": 3})


def test_rests(table):
    table.type("a set wind (heal 1, 1/rest), spell (2/day)", "a -9", "a use wind", "a use spell", "a rest")
    assert (table.left("a"), shown(table, "a")["uses"]) == (22, {"wind": 1, "spell": 1})
    assert (table.type("a rest long").left("a"), shown(table, "a")["uses"]) == (30, {"wind": 1, "spell": 2})


def test_what_no_rule_reads_shows_in_the_attacks_preview(table):
    assert "By hand: Pack Tactics" in [
        it.text for it in table.type("o set Pack Tactics").fight.preview("o>a").hints
    ]


def test_the_json_of_a_weapon(table):
    table.type("o set breath (DC 13 DEX save or 3d6 fire, half)")
    club, breath = shown(table, "o")["weapons"]
    assert (club["to_hit"], club["save"], breath["to_hit"], breath["save"]) == (
        6,
        None,
        None,
        {"stat": "dex", "dc": 13},
    )


def attack_by_icepool(d20, bonus, ac, hit, critical):
    def damage(face, added):
        if face == 20:
            return critical
        return hit if face > 1 and face + added >= ac else 0

    return icepool.map(damage, d20, bonus)


d4, d6, d8, d20 = icepool.d4, icepool.d6, icepool.d8, icepool.d20


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["a>o"], attack_by_icepool(d20, 5, 11, d8 + 3, 2 @ d8 + 3)),
        (["a>o adv"], attack_by_icepool(d20.highest(2), 5, 11, d8 + 3, 2 @ d8 + 3)),
        (
            ["a is blessed (attacks +d4)", "o set AC 27", "a>o dis"],
            attack_by_icepool(d20.lowest(2), 5 + d4, 27, d8 + 3, 2 @ d8 + 3),
        ),
        (
            ["a set sword (+5, d8+3 slashing + d6 fire)", "o set resists slashing and fire", "a>o"],
            attack_by_icepool(d20, 5, 11, (d8 + 3) // 2 + d6 // 2, (2 @ d8 + 3) // 2 + (2 @ d6) // 2),
        ),
        (
            ["a set burst (DC 13 CON save or 3d6 fire, half)", "o set resists fire", "a>o /burst"],
            icepool.map(lambda face, fire: (fire // 2 if face + 3 >= 13 else fire) // 2, d20, 3 @ d6),
        ),
        (["a>o /sword /sword"], 2 @ attack_by_icepool(d20, 5, 11, d8 + 3, 2 @ d8 + 3)),
    ],
)
def test_the_odds_are_those_of_icepool(table, lines, expected):
    command = table.type(*lines[:-1]).fight.preview(lines[-1]).command
    odds = attack_odds(table.fight.ruleset, table.state, command)
    assert odds.damage == {damage: expected.probability(damage) for damage in expected.outcomes()}
