"""A prepared fight starts with the party as it is that night."""

import pytest


@pytest.fixture
def first(fight):
    return fight("add Ana, pc, Grit 14, potion (heal 2, 1/rest)", "add Bor, pc, Grit 10", "a -10", "end")


def retire(table, name):
    table.fight.library.update(lambda creatures: creatures.pop(name))


def recruit(fight, name):
    fight(f"add {name}, pc, Grit 8", "end", name=f"{name} joins")


def names(table):
    return [who.name for who in table.state.in_order()]


@pytest.mark.parametrize("reopened", [False, True])
def test_the_retired_leave_and_their_replacement_joins(first, fight, reopened):
    table = fight("add party", "add Ogre, Grit 30", "o -5", name="boss")
    retire(first, "ana")
    recruit(fight, "Cyr")
    (table.restart() if reopened else table).type("next")
    assert (names(table), table.state.turn, table.left("o")) == (["Bor", "Cyr", "Ogre"], "b", 25)
    assert "Ana" not in table.type("end").said


@pytest.mark.parametrize(
    ("lines", "present"),
    [
        (["add party", "b remove"], ["Ana", "Cyr"]),
        (["add party without b"], ["Ana", "Cyr"]),
        (["add party", "fix 1 add party without ana"], ["Bor", "Cyr"]),
        (["add ana, bor"], ["Ana", "Bor"]),
        (["add party", "strike 1", "add ana"], ["Ana"]),
        (["add party", "next"], ["Ana", "Bor"]),
    ],
)
def test_who_is_not_brought_in(first, fight, lines, present):
    table = fight(*lines, name="boss")
    recruit(fight, "Cyr")
    assert names(table.restart()) == present


def test_an_undone_change_of_roster_stays_undone(first, fight):
    table = fight("add party", name="boss")
    retire(first, "ana")
    recruit(fight, "Cyr")
    assert names(table.restart().type("undo").restart().type("next")) == ["Ana", "Bor"]


def test_whoever_is_brought_back_joins_again(first, fight):
    table = fight("add party", name="boss")
    retire(first, "ana")
    assert names(table.restart()) == ["Bor"]
    first.fight.library.bring_back(first.fight.library.earlier()[0].creature)
    assert names(table.restart()) == ["Bor", "Ana"]


def test_a_rest_while_preparing_gives_back_nothing_that_was_lost_later(first, fight):
    fight("add party", "a use potion", "end", name="one")
    table = fight("add party", "party rest", name="boss")
    fight("add party", "party rest", "a use potion", "a -3", "end", name="two")
    assert (table.type("next").left("a"), table["a"].uses()["potion"].left) == (11, 0)


def test_it_still_heals_when_only_the_sheet_has_changed(first, fight):
    table = fight("add party", "party rest", name="boss")
    fight("add party", "a set Grit 16", "end", name="levelling")
    assert table.type("next").left("a") == 16
