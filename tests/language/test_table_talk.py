"""What is said around the dice: checks, rolls by name, questions, sides and second thoughts."""

import pytest

CHECKS = (
    "add Kara, pc, Vitality 24, Defense 16, longsword (+5, d8), init 20",
    "add Finn, pc, Vitality 16, staff (+2, d6), firebolt (+5, d10), init 15",
    "add 2 Wolf, Vitality 10, Defense 13, bite (+4, 2d4), init 10",
    "add Ogre, Vitality 30, Defense 14, club (+6, 2d8), init 5",
    "next",
)


SIDES = (
    "add Mira, pc, 5 HP, 12 STR, 14 DEX, sword (d8)",
    "add Tobin, pc, 4 HP, 9 STR, 11 DEX, bow (d6)",
    "add 3 Bandit, 4 HP, 12 STR, cudgel (d6)",
    "add Chief, 7 HP, 14 STR, axe (d10)",
    "next",
)


@pytest.fixture
def checks(fight):
    return fight(*CHECKS, rules="rethought")


@pytest.fixture
def first_round(fight):
    """The saves to act in it are on offer."""
    return fight(*SIDES, rules="cairn")


@pytest.fixture
def sides(first_round):
    return first_round.type("n")


def test_a_check_and_its_damage_each_answer_only_their_own_roll(checks):
    checks.type("k>o").refuses("7 damage", "roll d20")
    checks.type("she rolls 19 to hit").refuses("7 to hit", "roll d8")
    assert checks.type("7 damage").left("o") == 23


@pytest.mark.parametrize("line", ["mira rolled 8, tobin rolled 15", "tobin got a 15 and mira 8"])
def test_rolls_by_name_go_to_those_names(first_round, line):
    assert first_round.type(line).fight.journal.entries[-1].typed.endswith("8 15")


def test_one_players_roll_is_not_taken_for_anothers(first_round):
    first_round.type("y").refuses("tobin rolled 15", "Mira saves")
    assert "Tobin saves" in first_round.type("mira rolled 8").asking.prompt


def test_a_verdict_is_for_a_d20_alone(sides):
    sides.type("c>t").refuses("he fails", "die decides")
    assert sides.type("6", "he fails")["t"].down


def test_a_miss_needs_no_die_but_a_hit_does(checks):
    checks.type("k>o").refuses("hit", "die decides")
    checks.refuses("she succeeds", "die decides")
    assert "Miss" in checks.type("she misses").said


def test_three_scores_and_three_names(fight):
    table = fight("add Tam pc 2 hp 9/13/7 knife d6", rules="odd")
    assert [table.left("t", score) for score in ("str", "dex", "wil")] == [9, 13, 7]
    table.refuses("add Ilse, Corin, Fen pc hp 4 str 11 sword d8", "one name at a time")
    table.refuses("add Dunn pc hp 5 axe d8; add Lyle pc hp 4 bow d6", "one name at a time")
    table.refuses("add Dunn pc hp 5, Lyle hp 4", "one name at a time")
    fight(name="other", rules="rethought").refuses("add Tam pc 2 hp 9/13/7 knife d6", "9/13/7")


def test_dice_before_a_weapons_name(fight):
    table = fight("add Greta is a player with 6 hp, 2 armor, 10 wil and a d10 halberd", rules="cairn")
    assert [str(it) for it in table["g"].weapons] == ["halberd (d10)"]


def test_initiative_by_name(fight):
    table = fight("add Kara, pc, Grit 9", "add Finn, pc, Grit 9", "finn got 9 for initiative, kara got 17")
    assert (table["k"].status.initiative, table["f"].status.initiative) == (17, 9)


@pytest.mark.parametrize(
    ("question", "answer"),
    [("how much hp does the ogre have left?", "Ogre: Vitality 30/30"), ("whose turn is it", "Kara is up")],
)
def test_a_question_is_answered_and_changes_nothing(checks, question, answer):
    records = checks.fight.journal.records
    assert answer in checks.type(question).said
    assert checks.fight.journal.records == records


def test_a_correction_finds_whose_roll_it_was(sides):
    sides.type("c>m 4", "m>b1 3", "t -3", "oops, the chief only rolled 2", "tobin took 1, not 3")
    assert (sides.left("m"), sides.left("b1"), sides.left("t")) == (3, 1, 3)
    sides.refuses("oops, bandit 2 rolled 5", "no such roll by Bandit 2")


@pytest.mark.parametrize(
    ("sheet", "name", "is_a_pc"),
    [
        ("Gruff hireling hp 3 spear d8", "Gruff", False),
        ("Gruff, hireling, 3 hp", "Gruff", False),
        ("war dog on our side, 3 hp, bite d6", "war dog", False),
        ("Dorn (pc) hp 5 hammer d8", "Dorn", True),
        ("Ezra pc wizard hp 8 staff d4", "Ezra", True),
        ("Ezra, pc wizard, hp 8", "Ezra", True),
        ("Ezra, a player wizard with 8 hp and a staff d4", "Ezra", True),
        ("Ezra pc wizard, hp 8", "Ezra", True),
        ("Kira pc hp 4/5 sword d8", "Kira", True),
    ],
)
def test_who_joins_the_party(fight, sheet, name, is_a_pc):
    (who,) = fight(f"add {sheet}", rules="cairn").state.in_order()
    assert (who.name, who.side, who.pc) == (name, "party", is_a_pc)


def test_a_hireling_may_be_a_foe(fight):
    assert fight("add Gruff, hireling, foe, 3 hp", rules="cairn")["g"].side == "foes"
    assert fight("add Retainer, 3 hp", rules="cairn", name="other")["r"].side == "foes"


def test_until_a_next_turn_ends_as_it_starts(checks):
    checks.type("finn is dazed until his next turn", "ogre is slowed until finn's next turn", "next")
    assert checks.conditions("f") + checks.conditions("o") == []


def test_one_die_of_several_is_corrected(sides):
    sides.type("c>m,t", "2 and 1", "oops, that was a 3 on tobin, not a 1")
    assert (sides.left("m"), sides.left("t")) == (3, 1)


def test_a_dc_is_no_roll(checks):
    assert "against 13" in checks.type("kara will save dc 13", "9").said


def test_a_turn_that_has_been_is_not_reached_by_going_round(checks):
    checks.type("next", "next").refuses("it's finn's turn", "has had this round's turn")
    assert checks.type("kara's turn").state.round == 2


def test_everyone_includes_a_pc_who_is_down(sides):
    assert sides.type("c>t 6 20", "everyone takes a short rest").left("t") == 4


def test_cover_is_taken_and_left(fight):
    table = fight("add Ana, pc, Grit 9", "ana takes cover behind the cart")
    assert (table.conditions("a"), table.type("ana is no longer in cover").conditions("a")) == (["cover"], [])


def test_a_newcomer_and_a_shield(fight):
    table = fight("add Ana pc 11 hp mace d6 shield", "a zombie joins the fight, hp 8 slam d6")
    assert ([str(it) for it in table["a"].weapons], table["a"].traits) == (["mace (d6)"], ("shield",))
    assert (table["z"].name, table.left("z")) == ("zombie", 8)
    assert table.type("a wolf arrives with 7 hp and bite d6").left("w") == 7


def test_mental_damage_comes_off_resolve(checks):
    checks.type("k set Resolve 8, spike (+3, 2d6, mental)", "kara takes 3 mental damage")
    assert (checks.left("k"), checks.left("k", "resolve")) == (24, 5)


def test_a_second_thought_is_a_total_unless_it_was_rolled(fight):
    table = fight("add Bor, pc, Grit 20, STR +2, sword", "add Ogre, Grit 30", "b>o 4")
    assert table.type("oops, that was 5").left("o") == 25
    assert table.type("oops, I rolled 5").left("o") == 23


@pytest.mark.parametrize(("verb", "fatigue"), [("recovers", 1), ("heals", 1), ("gains", 3)])
def test_to_recover_a_burden_is_to_have_less(sides, verb, fatigue):
    assert sides.type("mira takes 2 fatigue", f"mira {verb} 1 fatigue").left("m", "fatigue") == fatigue
