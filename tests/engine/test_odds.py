from collections import Counter
from fractions import Fraction as F
from itertools import product

import icepool
import pytest

from tracker.engine.attacks import make_attack
from tracker.engine.events import Resolved
from tracker.engine.odds import attack_odds
from tracker.engine.outcomes import percent
from tracker.engine.questions import Unanswered
from tracker.engine.scene import Scene
from tracker.engine.script import Script
from tracker.play.duel import duel
from tracker.reports.chances import Query, TooMuchWork, bars, budget


@pytest.fixture
def arrange(user_data):
    def arrange(attacker, target, *options, rules="prismatic"):
        ruleset = user_data.ruleset(rules)
        return ruleset, *duel(ruleset, user_data.library(ruleset), attacker, target, options)[:2]

    return arrange


def test_the_authors_rifle(arrange):
    odds = attack_odds(*arrange("Ana, pc, level 2, DEX +1, rifle", "Wirewolf, Grit 24, Defense 3"))
    assert odds.chances == {
        "whiff": F(1, 12),
        "miss": F(1, 12),
        "hit": F(9, 12),
        "whack": F(1, 12),
        "empties": F(6, 12),
    }
    assert len(set(odds.bands["hit"]) & set(odds.bands["empties"])) == 4
    assert (odds.damage[15], odds.mean) == (F(1, 12), F(29, 4))


@pytest.mark.parametrize(
    ("attacker", "whiff", "whack"),
    [
        ("A, sword", F(1, 8), F(1, 8)),
        ("A, laser sword", F(19, 100), F(1, 100)),
        ("A, Specialist, laser sword", F(17, 100), F(17, 100)),
    ],
)
def test_the_authors_whiffs_and_whacks(arrange, attacker, whiff, whack):
    chances = attack_odds(*arrange(attacker, "T, Grit 9")).chances
    assert (chances["whiff"], chances["whack"]) == (whiff, whack)


def test_against_defense_8_a_d4_deals_damage_twice_as_often_as_a_d8(arrange):
    d4, d8 = (1 - attack_odds(*arrange(f"A, x {die}", "Defense 8")).damage[0] for die in ("d4", "d8"))
    assert d4 == 2 * d8


def every_roll(ruleset, state, command, typed=(), chance=F(1)):
    scene = Scene(ruleset, state, Script(typed=typed))
    try:
        make_attack(scene, command)
    except Unanswered as stop:
        rolls = list(product(*(range(1, die.sides + 1) for die in stop.question.dice)))
        for faces in rolls:
            yield from every_roll(ruleset, state, command, (*typed, *faces), chance / len(rolls))
    else:
        yield scene, chance


@pytest.mark.parametrize(
    ("rules", "attacker", "target", "options"),
    [
        ("prismatic", "A, pc, level 3, STR -2, x (d8+2d4+1, Reload 2)", "T, Grit 9, Defense 5", ""),
        ("prismatic", "A, Specialist, x (d6+2d4, Reload 3)", "T, Grit 9, Defense 9", "e"),
        ("prismatic", "A, level 1, x (d4!)", "T, Grit 9, Defense 2", ""),
        ("prismatic", "A, x (d8, Reload 3)", "T, pc, Grit 9, DEX 2, heavy armor", "d"),
        (
            "rethought",
            "A, Cap 17, Brawn 1, x (+3, d4 fire + d6)",
            "T, Vitality 9, Defense 14, Fire Resistance 1",
            "with 1d4 cold",
        ),
        ("rethought", "A, x (+3, 3d6)", "T, mook, Defense 12, save +3", ""),
        ("odd", "A, x (d8+d6)", "T, 3 HP, 1 Armor, 4 STR", ""),
        ("odd", "A, x (2d4+1)", "T, 3 HP", ""),
    ],
)
def test_the_odds_match_typing_every_possible_roll(arrange, rules, attacker, target, options):
    attack = arrange(attacker, target, options, rules=rules)
    chances, damage, drop = Counter(), Counter(), 0
    for scene, chance in every_roll(*attack):
        (result,) = [event for event in scene.events if isinstance(event, Resolved)]
        chances.update(dict.fromkeys([result.outcome, *result.extras], chance))
        damage[result.damage] += chance
        drop += chance * scene["t"].down
    odds = attack_odds(*attack)
    assert (odds.chances, odds.damage, odds.drop) == (chances, damage, drop)


d = icepool.d


def overloaded(a, b, c):
    total = a + b + c + 1
    return 0 if 1 in (a, b, c) else total + 2 if (a, b, c) == (10, 10, 6) else total * (total > 12)


@pytest.mark.parametrize(
    ("rules", "attacker", "target", "expected"),
    [
        (
            "prismatic",
            "A, level 2, x (2d10+d6+1)",
            "Defense 12",
            lambda: icepool.map(overloaded, d(10), d(10), d(6)),
        ),
        ("prismatic", "A, shotgun", "Defense 4", lambda: d(12).explode(depth=20).map(lambda n: n * (n > 4))),
        (
            "rethought",
            "A, x (+5, 12d8)",
            "Defense 15",
            lambda: d(20).map(lambda n: max(1, n - 10) @ d(8) if n >= 10 else 0),
        ),
        ("odd", "A, x (d8+d8)", "2 Armor", lambda: icepool.highest(d(8), d(8)).map(lambda n: max(0, n - 2))),
    ],
)
def test_the_odds_match_icepool(arrange, rules, attacker, target, expected):
    die = expected()
    assert attack_odds(*arrange(attacker, target, rules=rules)).damage == {
        n: F(ways, die.denominator()) for n, ways in die.items()
    }


def test_the_chart_lumps_the_tail_of_exploding_dice(arrange):
    chart = bars(attack_odds(*arrange("A, shotgun", "Defense 4")), 24)
    assert len(chart) <= 24 and chart[-1][0].endswith("+")
    assert sum(chance for _, chance in chart) == 1


def test_an_enormous_pool_is_declined(arrange):
    with pytest.raises(TooMuchWork):
        Query(*arrange("A, x (100d1000!)", "Defense 4")).answer(budget(100_000))


def test_a_chance_is_never_rounded_to_certainty():
    assert [percent(F(n, 1000)) for n in (0, 1, 125, 999, 1000)] == ["0%", "<1%", "13%", ">99%", "100%"]
