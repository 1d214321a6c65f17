import pytest

from tracker.reports.players import players_view

LINES = ("add Lurker, hidden, side herd, Grit 5", "add 2 Ana, pc, Grit 5", "add 2 Orc, Grit 5")


def view(table):
    return players_view(table.fight.ruleset, table.state)


@pytest.mark.parametrize("turns", ["initiative", "groups", "sides"])
@pytest.mark.parametrize("place", ["l before a1", "l after a2", "l after o2"])
def test_a_hidden_turn_changes_nothing_that_the_players_see(fight, turns, place):
    table, hidden_turns = fight(*LINES, f"house turns {turns}", place), 0
    for _ in range(12):
        before = view(table)
        if table.type("next").state.up == ("l",):
            hidden_turns += 1
            assert view(table) == before
    assert hidden_turns >= 2


@pytest.mark.parametrize("saved", [(), ("l save",)])
def test_reinforcements_of_a_hidden_foe_are_hidden(fight, saved):
    table = fight(*LINES, *saved, "add 2 lurker", "add orc")
    assert [who.name for who in view(table).order] == ["Ana 1", "Ana 2", "Orc 1", "Orc 2", "Orc 3"]


@pytest.mark.parametrize(
    ("line", "warns"), [("g2 hide", True), ("g1 set hidden", True), ("g3 hide", False), ("g* hide", False)]
)
def test_hiding_warns_of_a_telling_gap(fight, line, warns):
    hints = fight("add 3 Goblin, Grit 5").fight.preview(line).hints
    assert any("gap gives Goblin" in hint.text for hint in hints) == warns
