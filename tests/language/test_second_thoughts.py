"""A correction in plain words finds the number that was meant, or asks which."""

import pytest

from tests.language.test_phrases import in_short

CASTS = {
    "prismatic": ("add Ana, pc, Grit 20/30, sword d8, potion (heal d6)", "add Bor, pc, Grit 20, axe d8"),
    "rethought": ("add Ana, pc, hp 24, axe +5 d10", "add Bor, pc, hp 16, bow +4 d6"),
    "cairn": ("add Ana, pc, hp 3, str 13, sword d10", "add Bor, pc, hp 9, axe d8"),
}


@pytest.fixture
def after(fight):
    """Entry 5 is the first of those lines."""
    return lambda rules, lines: fight(
        *CASTS[rules], "add Wolf, hp 30, bite d8", "next", *lines.split("; "), rules=rules
    )


@pytest.mark.parametrize(
    ("rules", "lines", "thought", "short"),
    [
        ("prismatic", "w 4; b test dex 15", "oops, that was 3", "fix 6 3"),
        ("prismatic", "w 4; b test dex vs 12 15", "bor rolled 5, not 15", "fix 6 5"),
        ("prismatic", "w 4; b test dex 15", "oops, that was 3 damage", "fix 5 =3"),
        ("prismatic", "w 4; b test dex 15", "ana only rolled 3", "fix 5 3"),
        ("prismatic", "w 4; b test dex 15", "ana's damage should have been 3", "fix 5 =3"),
        ("prismatic", "w 4; b is stunned 2", "oops, that was 3", "fix 6 b is stunned 3"),
        ("prismatic", "w 4; b is prone", "oops, that was 3", "fix 5 =3"),
        ("prismatic", "w 4; b is prone", "sorry, that was ana", "fix 6 a is prone"),
        ("prismatic", "w 4; a use potion 3", "make it 5", "fix 6 =5"),
        ("prismatic", "w -4", "the wolf actually took 3", "fix 5 w -3"),
        ("rethought", "w 15 8", "oops, ana's damage was 10", "fix 5 15 =10"),
        ("rethought", "w 15 8", "oops, that was 10, not 8", "fix 5 15 10"),
        ("rethought", "w 15 8", "ana actually rolled 12", "fix 5 12"),
        ("cairn", "w 5; w>a 6 15", "ana rolled 5, not 15", "fix 6 6 5"),
        ("cairn", "w 5; w>a 6 15", "actually ana rolled 5", "fix 6 6 5"),
    ],
)
def test_what_is_corrected(after, rules, lines, thought, short):
    assert in_short(after(rules, lines), thought) == short


@pytest.mark.parametrize(
    ("rules", "lines", "thought", "saying"),
    [
        ("prismatic", "w 4; a +3", "no wait, she missed", "undo"),
        ("prismatic", "w 4", "oops, that was 5, not 9", "Entry 5 has no 9"),
        ("cairn", "w>a 6 15", "oops, that was 5", "that was 5, not 15"),
        ("rethought", "w 15 8", "oops, that was 10", "that was 10, not 8"),
    ],
)
def test_what_is_left_alone(after, rules, lines, thought, saying):
    after(rules, lines).refuses(thought, saying)


@pytest.mark.parametrize(("dice", "words"), [("1 7 3 12", "2 not 7"), ("1 2 3", "7 not 2")])
def test_a_corrected_blow_never_shifts_the_later_dice(fight, dice, words):
    table = fight(
        "add Ana, pc, hp 5, pistol d6",
        "add 3 Rat, hp 4, str 10, bite d4",
        f"a>r* /d12 {dice}",
        f"sorry, that was {words}",
        rules="odd",
    )
    table.type("3", *(["12"] if words.startswith("7") else []))
    assert [table.left(id) for id in ("r1", "r3")] == [3, 1]
    assert table.left("r2") == (0 if words.startswith("7") else 2)
