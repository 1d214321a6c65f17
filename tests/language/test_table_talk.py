"""What is said around the dice: checks, rolls by name, questions, sides and second thoughts."""

import pytest

from tests.language.test_phrases import in_short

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


@pytest.mark.parametrize(
    ("phrase", "short"),
    [
        ("kara attacks the ogre, 19 to hit, 7 damage", "k>o =19 =7"),
        ("kara hits the ogre with a 12 for 7 damage", "k>o 12 =7"),
        ("ogre clubs kara, 21 to hit", "o>k =21"),
        ("19 to hit the ogre", "k>o =19"),
        ("finn casts firebolt at wolf 1 and rolls a nat 20", "f>w1 /firebolt 20"),
        ("kara hits the ogre for 7 fire damage", "o -7 fire from k"),
        ("finn fireballs both wolves and the ogre for 12", "w1,w2,o -12 from f"),
        ("finn casts burning hands on the wolves for 6", "w1,w2 -6 from f"),
        ("kara makes an opportunity attack on wolf 1", "k>w1"),
        ("the ogre attacks kara twice", "o>k /club /club"),
        ("finn takes 2 poison damage each turn", "f is poisoned (2 each turn)"),
        ("kara has +2 defense for 3 rounds", "k is affected for 3 rounds (Defense +2)"),
        ("the ogre regenerates 5 per round", "o set Regenerates 5"),
        ("kara holds her action until after finn", "k hold"),
        ("finn makes an athletics check dc 12", "f test athletics vs 12"),
        ("add 3 hp to kara", "k +3 vitality"),
        ("roll initiative for the monsters", "w1,w2,o init"),
    ],
)
def test_with_a_check(checks, phrase, short):
    assert in_short(checks, phrase) == short


@pytest.mark.parametrize(
    ("phrase", "short"),
    [
        ("bandits 2 and 3 both attack mira", "b2,b3>m"),
        ("all three bandits attack mira", "b1,b2,b3>m"),
        ("mira attacks bandits 1, 2 and 3", "m>b1,b2,b3"),
        ("bandits 1-2 attack mira", "b1,b2>m"),
        ("mira and tobin attack the chief for 6 and 4", "m,t>c =6 =4"),
        ("mira hits the chief with an enhanced attack for 11", "m>c e =11"),
        ("mira punches the chief", "m>c /unarmed"),
        ("the chief hits mira for 2 str damage", "m -2 str from c"),
        ("tobin has 1 armor", "t set Armor 1"),
        ("bandit 1 is on our side", "b1 set ally"),
        ("the bandits ambush the party", "m,t is surprised 1 (no turn)"),
        ("the chief has to make a wil save", "c test wil"),
        ("mira bandages tobin", "t is stabilized"),
        ("mira is back up with 2 hp", "m set HP 2/5"),
        ("the chief is called Grug", "c set name Grug"),
        ("mira gets knocked down", "m is prone"),
        ("the party is surprised", "m,t is surprised 1 (no turn)"),
        ("all the bandits attack mira, roll for them", "b1,b2,b3>m r"),
        ("mira dex save to break free, rolled 5", "m test dex 5"),
        ("mira throws holy water at the chief for 2d4", "m>c /2d4"),
        ("mira casts burning hands on bandits 1 and 2, 3 damage each", "b1,b2 -3 from m"),
        ("mira attacks bandits 1 and 2, 3", "m>b1,b2 3"),
        ("mira uses her sword on the chief", "m>c /sword"),
        ("bandit 1 runs off into the woods", "b1 flees"),
    ],
)
def test_without_one(sides, phrase, short):
    assert in_short(sides, phrase) == short


@pytest.mark.parametrize(
    "line",
    [
        "kara attacks the ogre, 9 to hit, 7 damage",  # a miss, and not 7 to Kara
        "wolves attack finn, 15 and 7 to hit",  # the 7 is no damage
        "kara hits the ogre for 7 and finn",
        "kara hits the ogre for 8 half damage",
        "finn casts aid on kara for 5",
        "all three wolves attack finn",
        "he runs off down the tunnel",  # not whoever is up
        "finn blesses kara, her next attack is better",
        "add Yara pc 6hp spear d8, shield +1 defense",
    ],
)
def test_what_could_be_misread_is_refused(checks, line):
    checks.refuses(line)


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


@pytest.mark.parametrize(
    ("line", "faces"),
    [
        ("everyone passes", "y 1 1"),
        ("tobin failed", "y 1 20"),
        ("tobin passes, mira fails", "y 20 1"),
        ("mira made it", "y 1"),
    ],
)
def test_a_verdict_stands_for_the_surest_face(first_round, line, faces):
    assert in_short(first_round, line) == faces


def test_a_verdict_is_for_a_d20_alone(sides):
    sides.type("c>t").refuses("he fails", "die decides")
    assert sides.type("6", "he fails")["t"].down


def test_a_miss_needs_no_die_but_a_hit_does(checks):
    checks.type("k>o").refuses("hit", "die decides")
    checks.refuses("she succeeds", "die decides")
    assert "Miss" in checks.type("she misses").said


def test_twice_counts_the_attacks_of_the_sheet(checks):
    assert in_short(checks.type("o set 2 claws (+5, d8)"), "ogre claws kara twice") == "o>k /claws"


def test_three_scores_and_three_names(fight):
    table = fight("add Tam pc 2 hp 9/13/7 knife d6", rules="odd")
    assert [table.left("t", score) for score in ("str", "dex", "wil")] == [9, 13, 7]
    table.refuses("add Ilse, Corin, Fen pc hp 4 str 11 sword d8", "one name at a time")
    table.refuses("add Dunn pc hp 5 axe d8; add Lyle pc hp 4 bow d6", "one name at a time")
    table.refuses("add Dunn pc hp 5, Lyle hp 4", "one name at a time")
    fight(name="other", rules="rethought").refuses("add Tam pc 2 hp 9/13/7 knife d6", "its label")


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


@pytest.mark.parametrize(
    ("line", "short", "left_out"),
    [
        ("mira leaps off the cart and stabs the chief", "m>c", "leaps off the cart"),
        ("the chief hits mira for 3 and cackles", "c>m =3", "cackles"),
        ("mira makes a dex save to cross the gap", "m test dex", "to cross the gap"),
    ],
)
def test_story_is_left_out_and_said_to_be(sides, line, short, left_out):
    assert in_short(sides, line) == short
    assert f"Left out: “{left_out}”" in sides.type(line).said


@pytest.mark.parametrize(
    "line",
    [
        "the chief hits mira for 3 but she blocks",
        "the chief hits mira for 3 and tobn",
        "the chief attacks mira and hugo",
        "mira takes 3, badly dazzled",
        "the chief hits mira but she is behind cover",
        "the chief pounces on the hapless mira",  # may be an attack
        "bandit 1 slips out the door",  # may have fled
        "mira drags tobin behind 3 crates",
    ],
)
def test_what_may_matter_is_never_taken_for_story(sides, line):
    sides.refuses(line)


def test_movement_is_a_note(sides):
    assert sides.type("mira drags tobin behind the crates").said == "Note: mira drags tobin behind the crates"


def test_one_die_of_several_is_corrected(sides):
    sides.type("c>m,t", "2 and 1", "oops, that was a 3 on tobin, not a 1")
    assert (sides.left("m"), sides.left("t")) == (3, 1)


def test_a_dc_is_no_roll(checks):
    assert "against 13" in checks.type("kara will save dc 13", "9").said


def test_a_pc_does_not_pass_the_foes_morale_check(sides):
    assert in_short(sides.type("b1 dies"), "mira passes").startswith("note")
    assert in_short(sides, "the bandits fail their morale check") == "y 20"


def test_a_turn_that_has_been_is_not_reached_by_going_round(checks):
    checks.type("next", "next").refuses("it's finn's turn", "has had this round's turn")
    assert checks.type("kara's turn").state.round == 2


def test_whoever_stabs_puts_the_bow_away(fight):
    table = fight("add Pip, pc, Grit 9, sling (d4, ranged), knife (d6)", "add Ghoul, Grit 9")
    assert in_short(table, "pip stabs the ghoul 5") == "p>g /knife 5"


def test_everyone_includes_a_pc_who_is_down(sides):
    assert sides.type("c>t 6 20", "everyone takes a short rest").left("t") == 4


def test_one_of_several_by_its_state(fight):
    table = fight("add Ana, pc, Grit 9", "add 3 Sewer Cultists, Grit 3", "s1 dies", "s2 is asleep")
    assert in_short(table, "ana kills the sleeping cultist") == "s2 dies"
    assert in_short(table.type("s2 flees"), "the last cultist flees") == "s3 flees"


def test_cover_is_taken_and_left(fight):
    table = fight("add Ana, pc, Grit 9", "ana takes cover behind the cart")
    assert (table.conditions("a"), table.type("ana is no longer in cover").conditions("a")) == (["cover"], [])


def test_a_word_of_the_phrases_is_no_part_of_a_name(fight):
    table = fight("add Edda, pc, Grit 9, axe d8", "add 2 Wolf, Grit 6", "add Troll, Grit 9")
    assert in_short(table, "edda charges wolf 1 and rolls 7") == "e>w1 7"


@pytest.mark.parametrize("line", ["just the bandits", "the bandits in the corner"])
def test_a_name_that_is_left_over_is_no_attack(sides, line):
    sides.refuses(line)


def test_nobody_stabs_with_a_bomb(fight):
    table = fight("add Tansy, pc, 4 HP, bomb (d12, blast), sword (d6)", "add Hulk, 9 HP", rules="odd")
    assert in_short(table, "tansy stabs the hulk") == "t>h /sword"
    table.refuses("add Pip, Mo and Grub as pcs with 3 hp and a pistol d6", "one name at a time")


def test_a_newcomer_and_a_shield(fight):
    table = fight("add Ana pc 11 hp mace d6 shield", "a zombie joins the fight, hp 8 slam d6")
    assert ([str(it) for it in table["a"].weapons], table["a"].traits) == (["mace (d6)"], ("shield",))
    assert (table["z"].name, table.left("z")) == ("zombie", 8)
    assert table.type("a wolf arrives with 7 hp and bite d6").left("w") == 7
