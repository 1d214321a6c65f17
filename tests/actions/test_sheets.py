import pytest


@pytest.fixture
def wolf(fight):
    return fight("add Wolf, Grit 10, Defense 2, Speed 30, Darts 3/3, bite d8, gun (d6, Reload 6)")


def test_a_part_replaces_its_namesake(wolf):
    wolf.type("w set Speed 40, BITE d10, Grit 3/7, Darts 5")
    assert (wolf["w"].traits, str(wolf["w"].weapon)) == (("Speed 40",), "bite (d10)")
    assert (wolf.left("w"), wolf.left("w", "darts")) == (3, 5)


def test_renaming_keeps_the_id_and_parts_can_be_taken_off(wolf):
    who = wolf.type("w set name Rex, without gun, without speed, without darts")["w"]
    assert (who.name, len(who.weapons), who.traits, list(who.pools)) == ("Rex", 1, (), ["grit"])
    wolf.refuses("w set without wings", "no wings")


def test_rolled_pools_are_rolled_for_each_copy(fight):
    table = fight("add d4+4 Rat, Grit 10d100")
    assert 5 <= len({table.left(id) for id in table.state.order}) <= 8


def test_not_down_overrules_the_pool_until_the_next_wound(wolf):
    assert not wolf.type("w -10", "w not down")["w"].down
    assert wolf.type("w -1")["w"].down
    assert wolf.type("w +5", "w is down", "w +5")["w"].down


def test_a_new_grant_of_temporary_points_keeps_the_higher(wolf):
    assert wolf.type("w +5 temp", "w +3 temp", "w -1 darts", "w -2").left("w", "temp") == 3
    assert wolf.left("w") == 10


def test_notes_and_hiding(wolf):
    wolf.type("w note Fears *fire*", "note A bell rings", "w hide")
    assert (wolf["w"].notes, wolf["w"].status.hidden) == (("Fears *fire*",), True)
    assert not wolf.type("w reveal")["w"].status.hidden
