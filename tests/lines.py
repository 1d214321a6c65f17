"""Random lines that are mostly meaningful."""

from functools import cache

from hypothesis import strategies as st

SHEETS = {
    "prismatic": [
        "Grit 9, DEX 3 (+1), medium armor, rifle, dagger",
        "Grit 2d6, Defense 2, Fierce, bite (2d4!)",
        "Grit 5, Darts 2/3, shotgun",
        "Grit 9, Regenerates 2, Morale 6, 2 claws (d4, on hit: sore 1 (1 each turn)), "
        "gas (d6, area, recharge 4-6)",
        "Grit 6, Morale 8, knife (d4), potion (heal 3, 2 uses), ward (gives warded 1 (Defense +2), 1/rest)",
        "Grit 8, resists fire, Regenerates 1 (unless acid), "
        "gaze (WIS save vs 11 or d4 fire and held 1, half), "
        "claw (d4, on hit: STR save vs 11 or sore 2 (1 each turn)), at half: cross (damage +1), on death: d4",
    ],
    "rethought": [
        "Vitality 9, Wounds 3, Resolve 4, Brawn 1, axe (+5, d6 fire, effect prone vs 12), "
        "glare (+3, d4, mental)",
        "Vitality 2d6, Defense 8, Fire Resistance 1, bite (+2, 2d4)",
        "mook, save +1, knife (+1, d6)",
        "Vitality 9, Regenerates 2, Morale 6, claws (+3, d4, x2, on hit: sore 1 (1 each turn)), "
        "gas (d6, 1 use)",
        "Vitality 6, Morale 8, knife (+2, d4), trick Stab (1d, 1/rest), potion (heal 3, 2 uses)",
        "Vitality 8, resists fire, gaze (lore save vs 11 or 2d4 fire and held 1, half, recharge 2 rounds), "
        "at half: cross (attack +1), on death: lore save vs 11 or 2",
    ],
    "odd": [
        "3 HP, 1 Armor, 6 STR, claws (d6+d6), bomb (d4, blast)",
        "HP 1d4, detachment, spears (d8)",
        "2 HP, Darts 2/3",
        "4 HP, Regenerates 2, Morale 6, 2 claws (d4, on critical: sore 1), gas (d6, blast, recharge 4-6)",
        "3 HP, Morale 8, needle (1 damage), potion (heal 3, 2 uses)",
        "4 HP, immune to fire, gaze (WIL save or d4 and asleep 1, 2/round), claw (d4 DEX damage), "
        "at half: cross (enhanced), on death: DEX save or d4 fire",
    ],
}
SHEETS["cairn"] = SHEETS["odd"]
SHEETS["bx"] = [
    "HP 9, AC 15",
    "HP 6, AC 7 [12], HD 2*, Att 2 × claw (1d3), 1 × bite (1d6 + poison), THAC0 18 [+1], ML 6, XP 25",
    "HP 1d4, AC 6, HD 1, Darts 2/3, dagger (d4, on hit: save vs paralysis or paralysed 1), gun (d6, silver)",
    "HP 8, AC 5, HD 3, Regenerates 1, immune except silver or fire, claw (d4), "
    "gas (save vs breath or current HP, half, 1/rest), at half: cross (attacks +1), on death: d4",
    "HP 6, AC 8, ML 8, SV D12 W13 P14 B15 S16, dagger (d4), potion (heal 3, 2 uses)",
]
SHEETS["5e"] = [
    "HP 9, AC 12",
    "HP 8, AC 11, DEX 14, CON save +2, dagger (+4, d4+2 piercing + d4 fire), "
    "gun (+4, d6, ranged), resists fire",
    "HP 1d4, AC 10, Darts 2/3, Morale 7, 2 claws (+3, d4, on hit: DC 11 STR save or prone 1), Pack Tactics",
    "HP 9, AC 13, Legendary Actions 2, Legendary Resistance 1/day, claw (+5, d4), dart (+5, d4, legendary), "
    "gas (DC 12 DEX save or d4 fire + d4 cold, half, recharge 4-6), on death: d4",
    "HP 6, AC 10, vulnerable to cold, dagger (+2, d4), potion (heal 3, 2 uses), at half: cross (attacks adv)",
]
# These follow a WHO, and mean the same in every ruleset.
AROUND_THE_ATTACK = [
    "flees", "surrenders", "returns", "dies", "not dead", "set ally", "set side guards", "set neutral",
    "is sore 2 (1 each turn)", "is mending (heal 1 each turn)", "is held (no turn)", "is held 1 (no turn)",
    "not held", "is charmed 1 (side party)", "is charmed (side foes)", "use potion", "morale",
    "-3 fire", "-2 acid", "rest long", "is asleep 1", "is aided 1 (max HP +3)", "is drained (max HP -2)",
    "is burnt 2 (1 at end of turn)", "is warded (immune except fire, saves +2)", "triggers a",
]  # fmt: skip
TABLE_WIDE = [
    "house turns groups", "house turns sides", "house turns initiative", "foes before party", "surprise pcs",
    "surprise foes", "define slow (no turn)", "define slow (1 each turn)", "morale", "g*>pcs spread",
    "add Orc, HP 4, in round 2", "house initiative each-round", "house initiative once",
    "add Wolf, ally, HP 4, for 2 rounds",
]  # fmt: skip
OWN = {
    "prismatic": ["reload", "rest", "test dex adv vs 9", "-1 dex"],
    "rethought": ["focus 1", "defend", "defend 18", "rest", "test lore +2", "-2 resolve", "+3 wounds"],
    "odd": ["rest", "test wil", "-3 str", "+2 str"],
}
OWN["prismatic"] += ["is webbed until save dex vs 9", "test dex vs 9 or d4 half", "save dex or prone"]
OWN["rethought"] += ["is webbed until save lore vs 9", "-2d4 fire", "test lore vs 9 or 2d4 fire half"]
OWN["odd"] += ["is webbed until save str", "is deprived", "test dex or d4 and prone", "is in cover"]
OWN["cairn"] = [*OWN["odd"], "is panicked", "-9 dex", "+1 fatigue"]
OWN["bx"] = [
    "rest long",
    "test poison or dies",
    "test breath or d4 half",
    "is paralysed 1",
    "is slow (attacks -d4)",
]
OWN["5e"] = [
    "is held while a concentrates", "is blessed (attacks +d4, saves +d4) while b concentrates", "is prone",
    "not concentrating", "deathsave", "stabilize", "test dex vs 9 or d4 half", "is stunned 1", "is cover",
]  # fmt: skip
OPTIONS = {
    "bx": ["+2", "hit", "once", "silver", "/g", "/d", "spread", "ranged"],
    "5e": ["adv", "dis", "flat", "crit", "hit", "-2", "/g", "/d", "spread", "fire"],
    "prismatic": ["e", "i", "d", "anyway", "/d", "/g", "area", "spread", "/c /g", "fire"],
    "rethought": ["with 1d", "keep fire", "/g", "with stab", "spread"],
    "odd": ["e", "i", "/b", "/g", "spread", "fire"],
    "cairn": ["e", "i", "/b", "/g", "spread", "fire"],
}


# Hypothesis checks each new strategy through and through, which takes far longer than drawing from it.
@cache
def one_of(*words):
    return st.sampled_from(words)


@cache
def spelled(template, *parts):
    return st.builds(template.format, *parts)


@cache
def either(*strategies):
    return st.one_of(*strategies)


NUMBER = st.integers(1, 4)
ANSWERS = either(
    one_of("r", "r", "", "=5", "=14"), st.lists(NUMBER.map(str), min_size=1, max_size=3).map(" ".join)
)


def lines(rules, ids=("a", "b", "g1", "g2"), entries=9):
    one = one_of(*ids)
    who = either(one, one, one, one_of("", "g*", "pcs", "foes", "party"), spelled("{},{}", one, one))
    sheet = one_of(*SHEETS[rules])
    action = either(
        spelled(
            "add {}, {}{}",
            one_of("Ana, pc", "Bor, pc", "2 Goblin", "Crow, hidden"),
            sheet,
            one_of("", ", init 0", ", init 9", ", init 20"),
        ),
        spelled("{}>{} {} {}", who, who, one_of("", "", "", *OPTIONS[rules]), ANSWERS),
        spelled("{} {}", one, ANSWERS),
        spelled(
            "{} {}", who, one_of("-2", "-9", "+3", "-d4 2", "+2 temp", "is down", "not down", *OWN[rules])
        ),
        spelled(
            "{} {}",
            who,
            one_of(
                "is slow",
                "is slow 1",
                "is dazed 2",
                "not slow",
                "hide",
                "note x",
                "set HP 4",
                "set foe",
                "set pc",
            ),
        ),
        spelled("{} {}", who, one_of(*AROUND_THE_ATTACK, "is burning d4 2")),
        one_of(*TABLE_WIDE),
        spelled("{} is marked until {} of {}", who, one_of("start", "end"), one),
        either(
            spelled("{} init {}", who, NUMBER),
            spelled("{} {} {}", one, one_of("before", "after"), one),
            spelled("{} remove", one),
        ),
    )
    entry = st.integers(1, max(1, entries))
    return either(
        action,
        action,
        either(one_of("next", "next", "hold"), spelled("{} act", one)),
        either(ANSWERS, one_of("y", "n", "y 1", "cancel", "undo", "redo", "init r", "add Fuse")),
        either(spelled("strike {}", entry), spelled("fix {} {}", entry, either(action, NUMBER))),
    )
