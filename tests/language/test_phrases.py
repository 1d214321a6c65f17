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


def in_short(table, phrase):
    (hint,) = [hint.text for hint in table.fight.preview(phrase).hints if hint.text.startswith("In short: ")]
    return hint.removeprefix("In short: ")


@pytest.mark.parametrize(
    ("phrase", "short"),
    [
        ("ana attacks the wolf", "a>w"),
        ("ana wolf 7", "a>w 7"),
        ("attack wolf", "a>w"),
        ("Ana stabs the wolf with her knife 3.", "a>w /knife 3"),
        ("ana shoots at wolf enhanced for 7", "a>w /longbow e =7"),
        ("wolf bites ana for 4 damage", "w>a /bite =4"),
        ("goblin 2 hits ana 4", "g2>a 4"),
        ("goblins attack ana", "g1,g2,g3>a"),
        ("ana slashes goblin 1 and goblin 3", "a>g1,g3"),
        ("ana>wolf 7", "a>w 7"),
        ("wolf takes 5", "w -5"),
        ("the wolf takes 2d6 fire damage 3 4", "w -2d6 fire 3 4"),
        ("damage wolf 5", "w -5"),
        ("dmg goblin 1 5", "g1 -5"),
        ("hurt wolf for 5", "w -5"),
        ("w 5 damage", "w -5"),
        ("ana loses 2 dex", "a -2 dex"),
        ("heal ana 3", "a +3"),
        ("heal ana for 3 hp", "a +3"),
        ("ana heals 3", "a +3"),
        ("w hp 10", "w set Grit 10/30"),
        ("set wolf hp to 10", "w set Grit 10/30"),
        ("ana prone", "a is prone"),
        ("w stunned 2", "w is stunned 2"),
        ("g1 dead", "g1 is dead"),
        ("ana hexed", "a is hexed"),
        ("ana soaked", "a is soaked"),
        ("remove soaked from captain", "t not soaked"),
        ("ana hits the wolf in the head with her bow for 7", "a>w /bow =7"),
        ("ana fires an arrow at the wolf 4", "a>w /longbow 4"),
        ("the trap hits ana for 4", "a -4"),
        ("ana takes 3 from the poison", "a -3"),
        ("ana takes 3 from the wolf", "a -3 from w"),
        ("ana casts fireball at the goblins for 6", "g1,g2,g3 -6 from a"),
        ("ana casts bless on the captain for two rounds", "t is blessed for two rounds"),
        ("ana casts light", "note Ana casts light"),
        ("ana heals herself for 3", "a +3"),
        ("ana is healed for 4", "a +4"),
        ("ana is hit for 4", "a -4"),
        ("wolf knocks ana down", "a is prone"),
        ("the wolf is knocked out", "w is down"),
        ("stun the wolf", "w is stunned"),
        ("nobody is soaked anymore", "t not soaked"),
        ("ana hides behind the cart", "a is hiding"),
        ("wolf hides", "w hide"),
        ("the rest of the goblins run off", "g1,g2,g3 flees"),
        ("each goblin takes 2", "g1,g2,g3 -2"),
        ("wolf is up", "next"),
        ("scratch that", "undo"),
        ("remove g2", "g2 remove"),
        ("init ana 12", "a init 12"),
        ("hide toll captain", "t hide"),
        ("test ana dex vs 12", "a test dex vs 12"),
        ("kill the wolf", "w dies"),
        ("goblins flee", "g1,g2,g3 flees"),
        ("rename wolf to Rex the Great", "w set name Rex the Great"),
        ("end turn", "next"),
        ("roll initiative", "init"),
        ("2d6+1", "roll 2d6+1"),
        ("a drinks her potion", "a use potion"),
        ("Ana swings her sword at the wolf and deals 6 damage", "a>w /sword =6"),
        ("ana stabs goblin 2, 3 damage", "a>g2 =3"),
        ("ok, goblin 1 swings at ana, rolls a 4", "g1>a 4"),
        ("the goblins all take 2 damage", "g1,g2,g3 -2"),
        ("everyone takes 2", "a,w,g1,g2,g3,t -2"),
        ("ana drinks a potion and heals 4", "a use potion =4"),
        ("wolf is at 10 hp", "w set Grit 10/30"),
        ("wolf is knocked prone", "w is prone"),
        ("goblin 3 is destroyed", "g3 dies"),
        ("wolf is a player", "w set pc"),
        ("captain isn't soaked anymore", "t not soaked"),
        ("ana is done", "next"),
        ("wolf's turn", "next"),
        ("goblins 2 and 3 take 2 fire damage", "g2,g3 -2 fire"),
        ("ana attacks g2 with her long bow, 8", "a>g2 /longbow 8"),
        ("ana attacks g2 with her sword, 8", "a>g2 /sword 8"),
        ("skip to wolf", "next"),
        ("another goblin shows up", "add Goblin"),
        ("two more goblins arrive", "add 2 Goblin"),
        ("wolf should have 25 hp", "w set grit 25"),
        ("party takes a long rest", "a rest"),
        ("ana heals to full", "a +10"),
        ("wolf is blinded until the end of its next turn", "w is blinded until the end of its next turn"),
        ("initiative: ana 17, goblins 12, wolf 5", "a,g1,g2,g3,w init 17 12 5"),
        ("4 rats, 6 hp each, bite d4", "add 4 rats, 6 hp each, bite d4"),
        ("the wolf is dead", "w is dead"),
        ("the wolf note the lair is near", "w note the lair is near"),
        ("ana fires at the second goblin, 3", "a>g2 /longbow 3"),
        ("wolf grabs ana", "a is grappled"),
        ("ana stabs goblin 2 with knife, 3", "a>g2 /knife 3"),
        ("ana makes a dex save vs 12", "a test dex vs 12"),
        ("the party takes a short rest", "a rest"),
        ("fix 9 captain stunned", "fix 9 t is stunned"),
    ],
)
def test_a_phrase_does_what_its_short_form_does(table, phrase, short):
    assert in_short(table, phrase) == short
    assert table.fight.preview(phrase).after == table.fight.preview(short).after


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


def test_again_is_that_combatants_own_last_attack(table):
    table.refuses("again", "has not attacked")
    table.type("g1,g2 /knife e 2 2", "w>a /bite d").restart()
    assert [in_short(table, line) for line in ("again", "again g3 4", "wolf again")] == [
        "a>g1,g2 /knife e", "a>g3 /knife e 4", "w>a /bite",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("goblin takes 5", "could be g1 (Goblin 1), g2"),
        ("ca takes 5", "“ca”"),
        ("cap takes 5", "Cap has left the fight"),
        ("ana pirouettes wolf 7", "Cannot read “pirouettes”. Did you mean a>w 7?"),
        ("ana atacks wolf", "Did you mean a>w?"),
        ("wolf dazzled", "Did you mean w is dazzled?"),
        ("ana hits ogre", "Nobody here is called “ogre”."),
        ("wolf bites ana for 8 and blocks", "Cannot read “blocks” with it. Type w>a /bite =8 first"),
        ("w hp 99", "at most 30"),
    ],
)
def test_refusals(table, line, refusal):
    table.refuses(line, refusal)


@pytest.mark.parametrize(
    "line", ["ana admires wolf", "ana is", "wolf very slowly", "hello there", "heal ana"]
)
def test_nothing_is_suggested_that_was_not_meant(table, line):
    with pytest.raises(Refused) as refusal:
        table.fight.preview(line)
    assert "Did you mean" not in str(refusal.value) and "Options" not in str(refusal.value)


def test_a_phrase_with_two_readings_is_refused_with_both(fight):
    table = fight("add Ana, pc, Grit 9, sword", "add Cursed, Grit 9", "define cursed (Defense -1)")
    table.refuses("ana cursed 2", "could mean “a>c 2” or “a is cursed 2”")


def test_a_number_that_is_read_as_a_die_points_to_its_copy(fight):
    table = fight("add Ana, pc, Grit 9, sword", "add Goblin, Grit 9", "add Goblin", "next")
    step = table.fight.preview("goblin 2")
    assert step.command.targets == ("g",) and "For Goblin 2, type g2" in step.hints[0].text


def test_a_name_that_fits_several_is_the_only_one_left(table):
    table.type("kill g1", "g3 flees")
    assert in_short(table, "the goblin takes 2") == "g2 -2"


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
