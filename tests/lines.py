"""Random lines that are mostly meaningful."""

from hypothesis import strategies as st

SHEETS = {
    "prismatic": [
        "Grit 9, DEX 3 (+1), medium armor, rifle, dagger",
        "Grit 2d6, Defense 2, Fierce, bite (2d4!)",
        "Grit 5, Darts 2/3, shotgun",
    ],
    "rethought": [
        "Vitality 9, Wounds 3, Resolve 4, Brawn 1, axe (+5, d6 fire, effect prone vs 12), "
        "glare (+3, d4, mental)",
        "Vitality 2d6, Defense 8, Fire Resistance 1, bite (+2, 2d4)",
        "mook, save +1, knife (+1, d6)",
    ],
    "odd": [
        "3 HP, 1 Armor, 6 STR, claws (d6+d6), bomb (d4, blast)",
        "HP 1d4, detachment, spears (d8)",
        "2 HP, Darts 2/3",
    ],
}
OWN = {
    "prismatic": ["reload", "rest", "test dex adv vs 9", "-1 dex"],
    "rethought": ["focus 1", "defend", "defend 18", "rest", "test lore +2", "-2 resolve", "+3 wounds"],
    "odd": ["rest", "test wil", "-3 str", "+2 str"],
}
OPTIONS = {
    "prismatic": ["e", "i", "d", "anyway", "/d"],
    "rethought": ["with 1d", "keep fire", "/g"],
    "odd": ["e", "i", "/b"],
}


def one_of(*words):
    return st.sampled_from(words)


def spelled(template, *parts):
    return st.builds(template.format, *parts)


def lines(rules, ids=("a", "b", "g1", "g2"), entries=9):
    one = one_of(*ids)
    who = st.one_of(one, one, one, one_of("", "g*", "pcs", "foes"), spelled("{},{}", one, one))
    number, sheet = st.integers(1, 4), one_of(*SHEETS[rules])
    answers = st.one_of(
        one_of("r", "r", "", "=5", "=14"), st.lists(number.map(str), min_size=1, max_size=3).map(" ".join)
    )
    action = st.one_of(
        spelled(
            "add {}, {}{}",
            one_of("Ana, pc", "Bor, pc", "2 Goblin", "Crow, hidden"),
            sheet,
            one_of("", ", init 0", ", init 9", ", init 20"),
        ),
        spelled("{}>{} {} {}", who, who, one_of("", "", "", *OPTIONS[rules]), answers),
        spelled("{} {}", one, answers),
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
        spelled("{} is marked until {} of {}", who, one_of("start", "end"), one),
        st.one_of(
            spelled("{} init {}", who, number),
            spelled("{} {} {}", one, one_of("before", "after"), one),
            spelled("{} remove", one),
        ),
    )
    entry = st.integers(1, max(1, entries))
    return st.one_of(
        action,
        action,
        st.one_of(one_of("next", "next", "hold"), spelled("{} act", one)),
        st.one_of(answers, one_of("y", "n", "y 1", "cancel", "undo", "redo", "init r", "add Fuse")),
        st.one_of(spelled("strike {}", entry), spelled("fix {} {}", entry, action)),
    )
