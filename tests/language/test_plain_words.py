"""Plain phrases, each with the short line that it stands for."""

import pytest

from tracker.engine.errors import Refused


@pytest.fixture
def table(fight):
    return fight(
        "add Ana, pc, Grit 20/30, DEX 12, sword, long bow (d8, ranged), knife (d4), potion (heal d6, 2 uses)",
        "add Wirewolf, Grit 30, claws d6, bite (d8)",
        "add 3 Goblin, Grit 7, spear d6",
        "add Toll Captain, Grit 9, maul 2d6",
        "add Cap, Grit 1",
        "c remove",
        "define hexed (Defense -1)",
        "next",
        "t is soaked",
    )


@pytest.mark.parametrize(("line", "verb"), [("new fight", "new"), ("exit", "quit"), ("edit wolf", "edit")])
def test_a_phrase_may_be_for_the_screen(table, line, verb):
    assert table.fight.screen_command(line).verb == verb


def test_a_sum_is_a_total_unless_the_roll_has_that_many_dice(table):
    assert "[7]" in table.type("w 3+4").said and "[3 4]" in table.type("t>a 3+4").said
    table.refuses("t>a 1+2+3", "needs its faces")


def test_with_a_check_to_hit_for_so_much_is_damage_from_that_attacker(fight):
    table = fight("add Kel, pc, Vitality 9, axe (+5, d8)", "add Ogre, Vitality 40", rules="rethought")
    (result,) = [
        event for event in table.type("kel hits ogre for 4+5").entry(3).events if hasattr(event, "outcome")
    ]
    assert (result.by, result.damage, table.left("o")) == ("k", 9, 31)


def test_at_a_prompt(table):
    table.type("g1>a").refuses("wolf dodges", "not attacked")
    assert table.type("ana dodges").left("a", "dex") == 11
    assert table.type("g1>a", "rolled a 4").left("a") == 16


@pytest.mark.parametrize(
    "line", ["ana admires wolf", "ana is", "wolf very slowly", "hello there", "heal ana"]
)
def test_nothing_is_suggested_that_was_not_meant(table, line):
    with pytest.raises(Refused) as refusal:
        table.fight.preview(line)
    assert "Did you mean" not in str(refusal.value) and "Options" not in str(refusal.value)


def test_a_number_that_is_read_as_a_die_points_to_its_copy(fight):
    table = fight("add Ana, pc, Grit 9, sword", "add Goblin, Grit 9", "add Goblin", "next")
    step = table.fight.preview("goblin 2")
    assert step.command.targets == ("g",) and "For Goblin 2, type g2" in step.hints[0].text


def test_the_last_number_can_be_corrected_in_words(table):
    assert table.type("w 7", "oops, that should have been 6").left("w") == 24
    assert table.type("w -3", "actually it was a 4, not a 3").left("w") == 20
    assert table.type("w is prone", "make that 2").left("w") == 22


@pytest.mark.parametrize(
    "line",
    [
        "add Pip, a player with 18 hp and an axe d8",
        "add Pip pc, 18 hp, axe d8",
        "add Pip as a player, 18 hp, axe d8",
        "Pip is a PC with 18 hit points and a d8 axe",
        "new player Pip hp 18 axe d8",
    ],
)
def test_a_sheet_may_be_a_sentence(fight, line):
    (pip,) = fight(line).fight.state.in_order()
    assert (pip.name, pip.pc, pip.pools["grit"].max, [str(it) for it in pip.weapons]) == (
        "Pip",
        True,
        18,
        ["axe (d8)"],
    )


def test_a_count_may_be_a_word_but_a_trait_stays_a_trait(fight):
    table = fight("add three orcs with 9 hp each", "add two face, hp 9, revives with 5 hp")
    *orcs, other = table.fight.state.in_order()
    assert (len(orcs), other.name, other.traits) == (3, "two face", ("revives with 5 hp",))


def test_whose_turn_it_is_never_changes_the_order_unasked(table):
    before = table.state.copy()
    assert (table.type("it's the captain's turn").state.turn, table.state.order) == ("t", before.order)
    assert table.restart().type("undo").state == before
    assert (table.type("next round").state.round, table.state.turn) == (2, "a")
    assert table.type("hold", "ana's turn").state.turn == "a"


def test_turns_that_are_passed_still_tick(table):
    table.type("g1 is burning (d4 each turn)", "w is bleeding (2 each turn)", "captain's turn")
    assert (table.state.turn, table.left("w")) == ("t", 28) and table.left("g1") < 7


def test_a_condition_until_a_next_turn(table):
    table.type(
        "w is blinded until the end of its next turn", "g1 is prone until the start of wirewolf's turn"
    )
    assert (table.type("next").conditions("w"), table.conditions("g1")) == (["blinded"], [])
    assert table.type("next").conditions("w") == []


def test_the_party_is_no_marker(fight):
    fight("add Ana, pc, Grit 9", "a save", name="before")
    assert fight("add the party")["a"].pc


def test_a_cure_a_crit_and_both(table):
    assert table.type("a is poisoned", "remove poison from ana").conditions("a") == []
    table.refuses("ana crits the wolf", "Add the roll")
    table.refuses("both goblins are dead")
    assert table.type("g3 remove", "both goblins are dead")["g2"].dead


def test_one_more_of_those_added_in_the_plural(fight):
    assert fight("add 2 wolves, Grit 7", "add wolf").left("w3") == 7


@pytest.mark.parametrize(
    "line", ["add a goblin", "add another goblin", "add one more goblin", "add 1 more goblins"]
)
def test_an_article_makes_no_marker(table, line):
    assert table.type(line).left("g4") == 7


@pytest.mark.parametrize(("said", "turns"), [("for a round", 1), ("two rounds", 2), ("(for three turns)", 3)])
def test_a_duration_may_be_a_word(table, said, turns):
    (condition,) = table.type(f"w is stunned {said}")["w"].conditions
    assert (condition.name, condition.turns, condition.anchor) == ("stunned", turns, "w")


def test_breaking_free_ends_whatever_holds(table):
    assert table.type("a is webbed", "ana breaks free", "t is not soaked anymore").conditions("a") == []
    assert table.conditions("t") == []


def test_the_last_target_can_be_corrected_in_words(table):
    table.type("w>a 5").refuses("that was the wolf, not the captain", "was not on Toll Captain")
    table.type("no wait, he hit the captain, not ana")
    assert (table.left("a"), table.left("t")) == (20, 4)


def test_surprised_alone_is_a_label_that_offers_to_cost_a_turn(table):
    assert table.type("w is surprised").asking.prompt.endswith("lose a turn?")
    assert not table.type("").state.is_skipped("w")
    assert table.type("w is surprised").restart().type("y").state.is_skipped("w")
    assert table.fight.journal.entries[-1].line == "w is surprised 1 (no turn)"


def test_a_label_that_sounds_like_a_rule_says_how_to_get_the_rule(table):
    assert "w is down" in table.fight.preview("w is dying").hints[0].text
