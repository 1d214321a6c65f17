"""Every piece of a sheet either acts, or is marked as by hand."""

import pytest

from tracker.engine.creature import Creature
from tracker.language.unread_rules import as_a_typed_line
from tracker.reports.cards import card_text
from tracker.reports.printed import combatant_json

BY_HAND = ["+2 in a pack (bite)", "Speed 40", "Whiffs in daylight", "Howls for d6 rounds"]


@pytest.fixture
def table(fight):
    table = fight("add Ana, pc, Grit 20")
    notes = ("Smells of rain", "Howls for d6 rounds")
    table.fight.library.put(
        [Creature("Wolf", "Grit 9, Grey, bite (d6, +2 in a pack, wet), Speed 40, Whiffs in daylight", notes)]
    )
    return table.type("add wolf")


def test_it_is_named_wherever_the_gm_looks(table):
    assert f"By hand: {' · '.join(BY_HAND)}." in table.said
    assert combatant_json(table["w"], table.fight.ruleset)["by_hand"] == ["+2 in a pack", *BY_HAND[1:]]
    card = card_text(table["w"], table.fight.ruleset, table.state)
    assert [it.text for it in card.by_hand + card.other_traits + card.notes] == [
        *BY_HAND,
        "Grey",
        "Smells of rain",
    ]
    assert [hint.text for hint in table.fight.preview("w>a").hints] == ["By hand: +2 in a pack"]
    assert "by hand: +2 in a pack" in table.type("w>a 3").said and "by hand" not in table.type("w>a 1").said


def test_a_definition_makes_it_act(table):
    assert "Speed 40" not in table.type("define Speed 40 (Defense +1)")["w"].all_by_hand


@pytest.mark.parametrize(
    "line",
    [
        "add Imp, Grit 3, claws (d6, {})",
        "w set claws (d6, {})",
        "w set wand (3 uses, {})",
        "w is hexed ({})",
        "w is hexed (no turn, {})",
    ],
)
def test_a_typed_number_in_brackets_needs_quotes(table, line):
    table.refuses(line.format("3 whenever she moves"), '"3 whenever she moves"')
    table.type(line.format('"3, whenever she moves"'))


def test_notes_and_pastes_are_not_refused(table):
    table.type("w note Regains (2d6) at dawn")
    pasted = "Imp, Grit 3, claws (d6, +2 in a pack), Flies (60 ft)"
    table.type(f"add {as_a_typed_line(pasted, table.fight.ruleset)}")
    assert table["i"].all_by_hand == ["+2 in a pack (claws)", "Flies (60 ft)"]


def test_words_in_quotes_never_act(table):
    assert (
        table.type('w set bite (d6, "x2", "Reload 6")', "w>a 3").asking is None
        and not table["w"].status.empty
    )
