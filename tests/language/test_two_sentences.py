"""A sentence that says two things."""

import pytest

from tracker.engine.journal import entries_in


@pytest.fixture
def table(fight):
    return fight(
        "add Ana, pc, Grit 20/30, sword",
        "add Bor, pc, Grit 10/20, axe d8",
        "add Wirewolf, Grit 30, bite (d8)",
        "add 2 Goblin, Grit 7, Morale 7, spear d6",
        "next",
    )


@pytest.mark.parametrize(
    ("line", "first", "second"),
    [
        ("ana hits the wolf for 6 and knocks it prone", "a>w =6", "w is prone"),
        ("wolf bites ana for 5 and bor for 3", "w>a =5", "w>b =3"),
        ("wolf bites ana for 5, she's stunned", "w>a =5", "a is stunned"),
        ("ana takes 3 and is prone", "a -3", "a is prone"),
        ("ana is prone and takes 3", "a is prone", "a -3"),
        ("ana is prone, wolf takes 5", "a is prone", "w -5"),
        ("ana takes 3, then bor heals 4", "a -3", "b +4"),
        ("the goblins take 5, goblin 2 saves for half", "g1 -5", "g2 -2"),
        ("the goblins take 5, the wolf takes half", "g1,g2 -5", "w -2"),
        ("the wolf is frightened and flees", "w is frightened", "w flees"),
    ],
)
def test_both_are_done_and_undone_together(table, line, first, second):
    before = table.state.copy()
    previewed = table.fight.preview(line).record
    table.type(line).restart()
    assert table.fight.journal.records[-1] == previewed
    assert [entry.typed for entry in entries_in(previewed)] == [first, second]
    assert table.type("undo").state == before


def test_each_half_can_be_corrected(table):
    table.type("ana hits the wolf for 6 and knocks it prone", "fix 6 3")
    assert (table.left("w"), table.conditions("w"), table.fight.journal.flagged) == (27, ["prone"], [])
    assert table.type("strike 7").conditions("w") == []
