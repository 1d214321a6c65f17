import pytest


@pytest.fixture
def duel(fight):
    return fight(
        "add Cyr, pc, Grit 99, DEX 13 (+2), shotgun, maul (d10+d6)", "add Hulk, Grit 999, Defense 4", "next"
    )


@pytest.mark.parametrize(("total", "faces"), [(13, "[11]"), (17, "[12 !3]"), (27, "[12 !12 !1]")])
def test_a_called_total_is_worked_back_to_its_faces(duel, total, faces):
    assert f"{faces} + 2 = {total}" in duel.type(f"h ={total}").said


@pytest.mark.parametrize("total", [14, 26, 2])
def test_a_total_that_the_die_cannot_make_is_refused(duel, total):
    duel.refuses(f"h ={total}", "cannot total")


def test_the_twentieth_explosion_stands(duel):
    duel.type("h" + " 12" * 20)
    assert duel.dice == [12]
    assert duel.type("12").asking is None
    assert duel.left("h") == 999 - (21 * 12 + 2 + 1)


def test_faces_may_come_one_at_a_time_across_a_restart(duel):
    duel.type("h /maul 7").restart()
    assert duel.dice == [6]
    duel.refuses("7", "d6")
    duel.refuses("=9", "needs its faces")
    assert "[7 3]" in duel.type("3").said


def test_a_total_takes_the_place_of_a_roll_that_was_partly_given(duel):
    assert duel.type("h -3d8 8", "=20").left("h") == 979


def test_options_and_other_lines_wait_once_a_die_is_given(duel):
    duel.type("h /maul 7")
    duel.refuses("e", "before the first die")
    duel.refuses("next", "already has dice")
    assert duel.type("cancel").asking is None
    assert duel["c"].weapon.name == "shotgun"


def test_damage_at_a_prompt_is_another_line_even_for_an_id_that_is_an_option(fight):
    table = fight("add Ana, pc, Grit 9, sword", "add Dog, Grit 9", "next", "d", "d -3")
    assert (table.left("d"), table.asking) == (6, None)
    assert table.type("d", "-2").left("a") == 7


def test_enter_rolls_one_prompt_and_r_rolls_them_all(fight):
    table = fight("add Ana, pc, Grit 99", "add 3 Goblin, Grit 9, bite d6", "g*>a", "")
    assert "Goblin 2" in table.asking.prompt
    table.type("r")
    assert [answer.rolled for answer in table.entry(3).answers] == [True] * 3
    assert "{" in table.said


def test_redo_never_rolls_again(duel):
    after = duel.type("h r").state
    assert duel.type("undo").restart().type("redo").state == after


def test_previews_and_restarts_do_not_change_seeded_dice(fight):
    plain = fight("roll 20d20", "roll 20d20")
    busy = fight("roll 20d20", name="other").restart()
    assert busy.fight.preview("roll 20d20").stop.by_app
    assert busy.type("roll 20d20").said == plain.said != plain.entry(1).notes[0].text


def test_undo_is_exact_across_checkpoints(fight):
    table = fight("add Hulk, Grit 999", *["h -1"] * 120)
    for taken in range(119, 40, -1):
        assert table.type("undo").left("h") == 999 - taken
    assert table.type(*["h -2"] * 20).restart().left("h") == 999 - 41 - 40
