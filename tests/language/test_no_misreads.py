"""An accepted line does what it says."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.table import Table
from tracker.engine.commands import SetConditions
from tracker.engine.errors import Refused
from tracker.play.user_data import UserData


@pytest.fixture
def table(fight):
    return fight("add Ana, pc, Grit 50, Arrows 9/9, sword", "add Wolf, Grit 90, bite (d8)", "next")


@pytest.mark.parametrize(
    ("line", "ending"),
    [
        ("roll 1d20 + -5", "- 5 ="),
        ("roll 1d20 - -5", "+ 5 ="),
        ("roll 2d6 morale +1", "+ 1 ="),
        ("roll 2d8 fire + 2d6 cold", "2d8 fire + 2d6 cold: {"),
        ("w -2d8 fire + 2d6 cold 1 1 1 1", "4 damage"),
        ("w -d6 + -1 4", "3 damage"),
        ("w /d6+-1 4", "[4] - 1 = 3"),
        ("w -2W6 3 3", "6 damage"),
        ("w -1к6 3", "3 damage"),
        ("w /k6 3", "[3]"),
        ("w －３", "3 damage"),
        ("ｗ　＝５", "[5]"),
        ("a -2 arrows", "2 spent: Ana Arrows 9 → 7"),
        ("note 你好，世界", "你好，世界"),
        ('w is "held by w2"', "held by w2"),
    ],
)
def test_what_is_done(table, line, ending):
    assert ending in table.type(line).said


@pytest.mark.parametrize(
    "line",
    [
        "roll 1d6 / 2",
        "roll 2d6 x 10",
        "roll 2d6 gold × 10",
        "roll 2d6 times 10",
        "w -d6 x 2",
        "w is burning d6 x 10",
        "w is burning, d6",
        "add 2d6 x 10 Rat, Grit 1",
        "add Imp, Grit 3, club (d6 x 10)",
        "add Imp, Grit 3, club (d6 / 2)",
        "add Imp, Grit 3, Keule (Q8)",
        "add Imp, Grit 3, club (1-6)",
        "add Imp, Grit 3, needle (1 damage)",
        "add Imp, Grit 3, axe",
        "w set max hp 20",
    ],
)
def test_what_is_refused(table, line):
    table.refuses(line)


@pytest.mark.parametrize(
    ("written", "conditions"),
    [
        ("grappled, prone", [("grappled", None), ("prone", None)]),
        ("slow 2, deaf and mute", [("slow", 2), ("deaf", None), ("mute", None)]),
        ("prone and stunned", [("prone", None), ("stunned", None)]),
        ("slow, deaf, 3 rounds", [("slow", 3), ("deaf", 3)]),
        ("slow (3 rounds), deaf (no turn, Defense -1)", [("slow", 3), ("deaf", None)]),
    ],
)
def test_lists_of_conditions(table, written, conditions):
    held = table.type(f"w is {written}")["w"].conditions
    assert [(it.name, it.turns if it.anchor else None) for it in held] == conditions
    assert table.type(f"w not {', '.join(name for name, _ in conditions)}").conditions("w") == []


def test_a_whole_name_beats_its_signs(fight):
    table = fight("add Kay, pc, Grit 20, sword", "add K-9, Grit 9", "next", "k-9 3", "K-9 -1", "k -9", "k-2")
    assert [table.left(id) for id in table.state.order] == [9, 5]


@pytest.mark.parametrize(
    ("loose", "with_commas"),
    [
        ("Dax pc hp 12 def 3 sword d8", "Dax, pc, hp 12, def 3, sword d8"),
        ("orc x3 hp 8 def 2 axe d6", "3 orc, hp 8, def 2, axe d6"),
        (
            "Big Bad Wolf def 2 hp 20 fierce bite d8 2 claws d6",
            "Big Bad Wolf, def 2, hp 20, fierce, bite d8, 2 claws d6",
        ),
        ("Goblin 2 hp 7 short sword d6+1 morale 7", "Goblin 2, hp 7, short sword d6+1, morale 7"),
        ("Imp 7 hp 2 def heavy armor rifle", "Imp, 7 hp, 2 def, heavy armor, rifle"),
        ("player Bo with 9 hp and a spear W6", "Bo, pc, 9 hp, spear d6"),
        ("Hidden One hp 5 tall", "Hidden One, hp 5, tall"),
    ],
)
def test_a_stat_line_needs_no_commas(fight, loose, with_commas):
    preview = fight().fight.preview
    assert preview(f"add {loose}").after == preview(f"add {with_commas}").after


@pytest.mark.parametrize(("rules", "own"), [("prismatic", "Defense"), ("odd", "Armor")])
def test_another_games_label_is_refused_except_between_commas(fight, rules, own):
    table = fight(rules=rules)
    table.refuses("add Imp ac 3 hp 4 claw d4", own)
    assert table.type("add Imp, hp 4, ac 3, claw d4")["i"].traits == ("ac 3",)


def test_renaming_several_keeps_them_apart(table):
    table.type("add 3 Guard, Grit 5", "g2 remove", "g* set name Sailor", "a,w set name Twin", "w set temp 5")
    assert [who.name for who in table.state.in_order()] == ["Twin 1", "Twin 2", "Sailor 1", "Sailor 3"]
    assert table.left("w", "temp") == 5


NUMBER = st.sampled_from(["2", "3", "4"])
FORMS = "{};+{};- {};+ -{};x {};/ {};d{};+ {}d6;fire;for {};{} rounds;, {};({});hp {};def {};ac {};axe;damage"
PIECE = st.builds(
    str.format, st.sampled_from([*FORMS.split(";"), "(d{} each turn)", "W{}", "={}", "x{}"]), NUMBER
)
PIECES = st.lists(PIECE, min_size=1, max_size=4)
OPENINGS = [
    "roll 2d6",
    "w -d6",
    "w",
    "w /d6",
    "wolf takes",
    "ana hits wolf",
    "heal ana",
    "w is burning",
    "w is slow",
]
OPENINGS += ["add Imp hp 9", "add Imp, hp 9, claw d6", "add", "w set", "w init"]


def meaning(fight, line):
    """All that the line does with its numbers, and what its preview shows. None if it is refused."""
    try:
        step = fight.preview(line)
    except Refused as why:
        assert why.__cause__ is None, line
        return None
    pending = step.open.pending
    answers = pending.answers if pending else step.record and step.record.answers
    shown = " ".join(
        [step.title, *(note.text for note in [*step.hints, *step.notes] if "In short" not in note.text)]
    )
    return (replace(step.command, text="", options=()), answers), shown


@pytest.fixture(scope="module", params=["prismatic", "rethought"])
def open_fight(request, tmp_path_factory):
    table = Table(UserData(tmp_path_factory.mktemp("saves")), "fight", request.param)
    yield table.type("add Ana, pc, HP 40/50, sword (d8)", "add Wolf, HP 90, bite (d8)", "next").fight
    table.close()


@pytest.mark.parametrize("opening", OPENINGS)
@given(pieces=PIECES)
def test_every_number_is_used_or_shown_as_a_label(open_fight, opening, pieces):
    line = " ".join([opening, *pieces])
    understood = meaning(open_fight, line)
    for number in re.finditer("[234]", line[len(opening) :]) if understood else ():
        at = len(opening) + number.start()
        # A number counts if changing it changes what the line does. A label must also be in plain sight.
        changed = meaning(open_fight, f"{line[:at]}6{line[at + 1 :]}")
        assert changed is None or changed[0] != understood[0], line
        details = understood[0][0]
        label = getattr(details, "label", "") or getattr(
            getattr(details, "each", [None])[0], "name", ""
        ) * isinstance(details, SetConditions)
        assert label in understood[1] and not re.search(
            r"(?<= )[x/+-] ?[0-9]", f" {getattr(details, 'label', '')}"
        )
