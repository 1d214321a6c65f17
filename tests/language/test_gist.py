"""Sentences that no pattern spells out, which are read by their names, deeds and details."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.language.test_phrases import in_short
from tests.table import Table
from tracker.engine.errors import Refused
from tracker.language.plain.deeds import DEEDS
from tracker.language.plain.outlines import ANSWERS, CORRECTIONS, OUTLINES
from tracker.play.user_data import UserData

CAST = (
    "add Ana, pc, Grit 20/30, DEX 12, sword d8, long bow (d8, ranged), potion (heal d6, 2 uses)",
    "add Bor, pc, Grit 10/20, axe d8",
    "add Wolf, Grit 30, bite d6",
    "add 3 Goblin, Grit 7, spear d6",
    "next",
)


@pytest.fixture
def table(fight):
    return fight(*CAST)


@pytest.mark.parametrize(
    ("sentence", "short"),
    [
        ("with her long bow ana shot the wolf for 6", "a>w /longbow =6"),
        ("the wolf was hit by bor for 4", "b>w =4"),
        ("ana swings at the wolf for max damage", "a>w 8"),
        ("ana atacks wolf, 5 damage", "a>w =5"),
        ("ana gets 3 damage", "a -3"),
        ("a falling rock hits bor for 3", "b -3"),
        ("bor throws a bomb, the goblins take 5", "g1,g2,g3 -5 from b"),
        ("ana gives bor a potion, he gets 4 back", "a use potion on b =4"),
        ("ana chugs her potion and gets 5 back", "a use potion =5"),
        ("bor is fully healed", "b +10"),
        ("ana saves", "a test"),
        ("wolf frightened", "w is frightened"),
        ("ana is knocked prone by the wolf", "a is prone"),
        ("the goblins turn tail", "g1,g2,g3 flees"),
        ("ana blasts the wolf for 5", "a>w /longbow =5"),
        ("ana puts an arrow in the wolf for 5", "a>w /longbow =5"),
        ("ana takes cover and shoots the wolf for 4", "a is cover, then a>w /longbow =4"),
        ("the wolf is grappled by ana", "w is grappled"),
        ("the wolf bites ana for 3 and bites her for 5", "w>a =3, then w>a =5"),
        ("goblin 2 runs for the woods", "g2 flees"),
        ("ana makes a dex save against 13", "a test dex vs 13"),
        ("ana needs a 13 on her dex save", "a test dex vs 13"),
        ("ana sets the wolf on fire", "w is burning"),
        ("ana hits goblin 1 and 2 for 4", "a>g1,g2 =4 =4"),
        ("bor has 5 temp hp", "b set temp 5"),
        ("ana throws fire oil at the wolf and goblin 2, d6 blast", "a>w,g2 /d6"),
        ("ana throws a bomb at the wolf for d6, rolls 5", "a>w /d6 5"),
        ("ana hits the wolf with a chair for d6", "a>w /d6"),
        ("ana finishes off goblin 1 with a 5", "a>g1 5"),
        ("ana hits goblin 1 for 7, killing it", "a>g1 =7"),
        ("the wolf drains 3 dex from ana", "a -3 dex from w"),
        ("ana takes cover, +1 defense", "a is cover (Defense +1)"),
        ("the wolf is prone, -1 defense", "w is prone (Defense -1)"),
        ("the wolf bites ana and bor for 3 each", "w>a,b =3 =3"),
        ("ana and bor hit the wolf for 3 each", "a,b>w =3 =3"),
        ("ana and bor hit the wolf for 3", "a,b>w =3"),
        ("ana attacks goblins 2 and 3", "a>g2,g3"),
        ("the wolf swims away", "w flees"),
        ("the wolf summons another goblin", "add Goblin"),
        ("everyone on the party takes 2 from the smoke", "a,b -2"),
        ("the party had a night's rest", "a,b rest"),
        ("ana stabs the wolf twice for 3 each", "a>w /sword /sword =3 =3"),
        ("ana uses a potion on bor for 4", "a use potion on b =4"),
        ("the wolf has 3 left", "w set Grit 3/30"),
        ("the wolf is burning for 2 damage a turn", "w is burning (2 each turn)"),
        ("the wolf attacks ana, who tries to dodge", "w>a d"),
        ("the rest of them surrender", "w,g1,g2,g3 surrenders"),
        ("ana gets +2 defense from cover", "a is cover (Defense +2)"),
        ("ana gets +2 defense this round", "a is affected for 1 round (Defense +2)"),
        ("everyone rests", "a,b rest"),
        ("everyone takes 2", "a,b,w,g1,g2,g3 -2"),
    ],
)
def test_what_a_sentence_comes_down_to(table, sentence, short):
    assert in_short(table, sentence) == short


@pytest.mark.parametrize(
    ("sentence", "short"),
    [
        ("bor hits him too for 4", "b>w =4"),
        ("sorry, I meant goblin 2", "fix 6 a>g2 /sword =3"),
        ("actually ana missed", "strike 6"),
        ("never mind", "undo"),
    ],
)
def test_a_sentence_about_the_last_blow(table, sentence, short):
    assert in_short(table.type("ana hits the wolf for 3"), sentence) == short


@pytest.mark.parametrize(
    "sentence",
    [
        "ana almost kills the wolf",
        "ana tries to break free",
        "bor tackles him and he takes 3",  # who takes it?
        "bor drinks poison for 4",  # no healing
        "both goblins are dead",  # there are three
        "2 goblins attack ana",
        "ana and hugo attack the wolf",
        "hugo hits bor for 3",  # a name that is not here, and no falling rock
        "ana hits the wolf for half",
        "ana shoves the wolf off the bridge",  # more than prone
        "ana pushes the wolf back",
        "ana throws a lantern at the wolf",  # with what die?
        "the wolf bites ana for 5 but ana dodges",  # a dodge takes the place of the die
        "add some rats hp 1",  # how many?
        "ana drops her sword",  # for good?
        "ana throws a potion at the wolf for 4",  # no healing
        "ana heals bor",  # by how much?
        "add 2 more damage",  # no combatant
        "ana makes a dex save of 13",  # her roll, or the number to reach?
    ],
)
def test_a_word_that_may_matter_is_never_left_out(table, sentence):
    table.refuses(sentence)


@pytest.mark.parametrize(
    ("sentence", "short"),
    [
        ("ana is level 2", "a set level 2"),
        ("ana is now 2nd level", "a set level 2"),
        ("ana is at 5", "a set Grit 5/30"),
        ("ana is poisoned, loses 1 dex each round", "a is poisoned (1 dex each turn)"),
        ("ana is blinded until the end of the fight", "a is blinded"),
        ("the wolf is now dead", "w is dead"),
        ("the wolf is prone too", "w is prone"),
        ("the wolf is slain by the fire", "w dies"),
        ("the wolf is bitten for 3", "w -3"),
        ("the wolf is attacking ana", "w>a"),
        ("the wolf is slowed by ana", "w is slowed"),
        ("bor is up again", "b not prone"),
        ("bor is cured of poison", "b not poisoned"),
    ],
)
def test_what_follows_is_may_be_more_than_a_label(table, sentence, short):
    table.type("b is prone, poisoned", "define slowed (Defense -1)")
    assert in_short(table, sentence) == short


@pytest.mark.parametrize(
    ("before", "sentence", "short"),
    [
        ("b is down", "bor is up", "b not down"),
        ("b is paralyzed 2", "bor can move again", "b not paralyzed"),
        ("b test dex 3", "he is weakened for 2 rounds", "b is weakened for 2 rounds"),
        ("add Brine Hag, Grit 9, claws d6", "the hag spits brine at ana for 2", "br>a =2"),
        ("w is on fire", "the fire goes out", "w not on fire"),
        ("w is burning", "the wolf puts out the flames", "w not burning"),
    ],
)
def test_a_sentence_ends_the_state_that_holds(table, before, sentence, short):
    assert in_short(table.type(before), sentence) == short


def test_the_other_one_is_the_one_that_was_not_last_mentioned(table):
    table.type("g3 dies", "g1>a 1", "a>w 3")
    assert in_short(table, "the other goblin goes for bor") == "g2>b"


@pytest.mark.parametrize(
    "question", ["how hard is this fight?", "how tough is this", "how deadly is the fight"]
)
def test_asking_how_hard_it_is_gives_the_forecast(table, question):
    assert table.fight.preview(question).command == table.fight.preview("forecast").command is not None


@pytest.mark.parametrize("damage", ["3 and 5", "3 each"])
def test_damage_for_the_second_target_is_never_taken_for_the_first_ones_save(fight, damage):
    table = fight("add Hob, pc, HP 2", "add Wren, pc, HP 9", "add Troll, HP 9, club d8", rules="odd")
    assert "Hob saves" in table.fight.preview(f"the troll hits hob and wren for {damage}").question.prompt
    assert in_short(table, "the troll hits wren and hob for 5 and 3") == "t>w,h =5 =3"


@pytest.mark.parametrize(
    ("sentence", "short"),
    [
        ("yes, with the long bow, 5", "y /longbow 5"),
        ("yes she hits for 5", "y /sword =5"),
        ("ana hits back for 4", "y /sword =4"),
        ("ana counterattacks", "y"),
        ("ana does not counterattack", "n"),
        ("yes, bor hits the wolf for 3", "b>w =3"),
    ],
)
def test_answers_to_an_offer_of_a_counterattack(table, sentence, short):
    assert in_short(table.type("w>a 1"), sentence) == short


def test_two_numbers_for_one_blow_are_its_two_dice_or_nothing(fight):
    table = fight("add Hob, pc, HP 2, club d8", "add Troll, HP 2, claws d8+d8", rules="odd")
    assert in_short(table, "the troll hits hob for 6 and 3") == "t>h 6 3"
    table.refuses("hob hits the troll for 6 and 3", "another roll")


def test_whoever_hides_can_stop_being_hidden(table):
    assert table.type("ana hides", "ana is no longer hidden").conditions("a") == []


def test_a_refusal_points_to_note_or_to_the_pronoun(table):
    table.refuses("ana prays", "start with: note")
    table.refuses("she is weakened", "say who “she” is")


def test_a_dealer_who_was_named_loosely_can_be_corrected(fight):
    table = fight(
        "add Ana, pc, hp 9", "add Bor, pc, hp 9", "add two orcs hp 8 axe d8", rules="rethought"
    ).type("orc 2 hits ana for 4", "wait, that was on bor not ana")
    assert (table.left("a"), table.left("b")) == (9, 5)


@pytest.mark.parametrize(
    ("sheet", "names", "side"),
    [
        ("a hireling called Tam on our side, hp 3, spear d8", ["Tam"], "party"),
        ("a pc named Tam with 8 hp and a spear d6", ["Tam"], "party"),
        ("Tam as a player hp 8 spear d6", ["Tam"], "party"),
        ("Biscuit, a friendly dog, hp 8, bite d4", ["Biscuit"], "party"),
        ("a goblin named Snik hp 4 knife d4", ["Snik"], "foes"),
        ("Imp, hp 8, friendly to elves, claw d4", ["Imp"], "foes"),
        ("Rex bite d4 hp 8", ["Rex"], "foes"),
        ("another ogre hp 30 club d10", ["ogre"], "foes"),
        ("a pair of rats hp 1 bite d4", ["rats 1", "rats 2"], "foes"),
        ("a pack of three rats hp 1 bite d4", ["rats 1", "rats 2", "rats 3"], "foes"),
    ],
)
def test_who_a_spoken_sheet_brings(fight, sheet, names, side):
    everyone = fight(f"add {sheet}").state.in_order()
    assert [(who.name, who.side) for who in everyone] == [(name, side) for name in names]
    assert all(who.weapons and who.pools for who in everyone)


def test_a_roll_may_follow_a_yes(fight):
    table = fight("add Ana, pc, Grit 9", "add 3 Orc, Grit 4, Morale 7", "next", "o1 dies")
    assert "=11 against Morale 7" in table.type("yes, 11").said


def test_a_count_may_start_the_sentence_but_a_name_keeps_its_number(table):
    table.type("Three archers appear, Grit 5, bow d6", "add Three Toes, Grit 4")
    assert [who.name for who in table.state.in_order()][-4:] == [
        *(f"archers {number}" for number in (1, 2, 3)),
        "Three Toes",
    ]


@pytest.fixture(scope="module", params=[(), ("a>w",), ("a>w 3",)])
def open_fight(request, tmp_path_factory):
    table = Table(UserData(tmp_path_factory.mktemp("saves")), "fight", "prismatic")
    yield table.type(*CAST, *request.param).fight
    table.close()


NAMES = ("ana", "the wolf", "the goblins", "bor and ana")
DETAILS = st.sampled_from(
    [
        "3",
        "for 4",
        "d6",
        "19 to hit",
        "with a sword",
        "prone",
        "fully",
        "dex",
        "dc 12",
        "by bor",
        "+2",
        "not 3",
    ]
)


def ways_to_say(element):
    if element[0] == "{":
        return NAMES
    return [saying for deed in element.split("|") for saying in DEEDS.get(deed, ["a rock"])]


@pytest.mark.slow
@pytest.mark.parametrize("rows", [CORRECTIONS + ANSWERS, OUTLINES[::2], OUTLINES[1::2]])
@given(data=st.data(), details=st.lists(DETAILS, max_size=2))
def test_no_outline_is_a_fault_whatever_fills_it(open_fight, rows, data, details):
    outline, _, _ = data.draw(st.sampled_from(rows))
    elements = [it.rstrip("?") for it in outline.split() if it[-1] != "?" or data.draw(st.booleans())]
    words = [data.draw(st.sampled_from(ways_to_say(element))) for element in elements]
    before = open_fight.state.copy()
    try:
        open_fight.preview(" ".join([*words, *details]))
    except Refused as why:
        assert why.__cause__ is None
    assert open_fight.state == before


@pytest.mark.parametrize(
    ("before", "sentence", "short"),
    [
        ("a is cover", "ana leaves cover", "a not cover"),
        ("a is cover", "ana steps out of cover", "a not cover"),
        ("a is hiding", "ana steps out of hiding", "a not hiding"),
        ("next", "ana ducks behind cover", "a is cover"),
        ("next", "ana jumps down", "note ana jumps down"),
        ("next", "ana loses her first turn", "a is skipped 1 (no turn)"),
        ("next", "the wolf teleports away", "w flees"),
        ("g1 -9", "the wolf raises goblin 1", "g1 not down"),
        ("a>g*", "for 5, 2 and 4", "=5 =2 =4"),
        ("a>g*", "3 damage each", "=3 =3 =3"),
        ("a>g*", "for 5", "=5"),
    ],
)
def test_what_it_means_after_another_line(table, before, sentence, short):
    assert in_short(table.type(before), sentence) == short


def test_a_dodge_after_the_die_says_when_to_call_it(table):
    table.type("w>a 4").refuses("ana dodges the bite", "undo first")


def test_running_for_something_may_be_flight_or_story(table):
    table.refuses("goblin 2 runs for the lever", "could mean")


@pytest.mark.parametrize(
    "words",
    [
        "ana's attacks are impaired",
        "a is impaired",
        "ana is impaired for 2 rounds",
        "ana is impaired by the dark",
        "ana is blinded and impaired",
        "ana impaired",
        "ana is prone, impaired",
    ],
)
def test_attacks_that_are_said_to_be_impaired_are(fight, words):
    table = fight("add Ana, pc, hp 6, axe d8", "add Wolf, hp 3", words, rules="cairn")
    assert table.type("a>w").dice == [4]
    assert table.type("cancel", "a not impaired", "a>w").dice == [8]


@pytest.mark.parametrize(
    ("gear", "sentence", "short"),
    [
        ("sword d8, shortbow d6", "mira shoots the orc", "m>o /shortbow"),
        ("sword d8, old pistol d6", "mira fires at the orc", "m>o /oldpistol"),
        ("staff d4, firebolt d10", "mira zaps the orc", "m>o /firebolt"),
        ("crossbow d10, dagger d4", "mira stabs the orc", "m>o /dagger"),
        ("sword d8, dagger d4", "mira stabs the orc", "m>o"),
        ("tail d8, venomous bite d4", "mira bites the orc", "m>o /venomousbite"),
        ("sword d8, bow d6", "mira hits the orc", "m>o"),
    ],
)
def test_the_verb_picks_the_weapon_though_it_has_no_tag(fight, gear, sentence, short):
    assert in_short(fight(f"add Mira, pc, Grit 9, {gear}", "add Orc, Grit 9"), sentence) == short


def test_a_verb_that_suits_two_weapons_asks_which(fight):
    table = fight("add Mira, pc, Grit 9, sword d8, bow d6, sling d4", "add Orc, Grit 9")
    table.refuses("mira shoots the orc", "with bow or with sling")


@pytest.mark.parametrize("words", ["in cover", "behind cover", "taking cover for 2 rounds"])
def test_being_in_cover_counts_as_cover(table, words):
    assert table.type(f"the wolf is {words}", "a>w /longbow").dice == [6]
    assert table.type("cancel", "wolf is not in cover").conditions("w") == []


@pytest.mark.parametrize(
    ("sentence", "short"),
    [
        ("ana is prone and shoots the wolf for 4", "a is prone, then a>w /longbow =4"),
        ("ana takes cover, shoots the wolf for 4", "a is cover, then a>w /longbow =4"),
        ("wolf is prone and goblin 1 is stunned", "w is prone, then g1 is stunned"),
        ("wolf is prone, goblin 1 is stunned", "w is prone, then g1 is stunned"),
        ("wolf is frightened and runs away", "w is frightened, then w flees"),
        ("wolf is grappled by vines for 2 rounds", "w is grappled for 2 rounds"),
    ],
)
def test_a_label_does_not_swallow_what_happens_next(table, sentence, short):
    assert in_short(table, sentence) == short


def test_a_label_may_name_others(table):
    assert table.type("wolf is afraid of ana and bor for 2 rounds").conditions("w") == [
        "afraid of ana and bor"
    ]


@pytest.fixture
def weakened(fight):
    cast = (
        "add Wren, pc, hp 6, str 10, potion (heal d6)",
        "add Hob, a hireling, hp 4, str 9",
        "add Orc, hp 3",
    )
    return fight(*cast, "h -3 str", "w -3 str", rules="cairn")


@pytest.mark.parametrize(
    ("sentence", "short"),
    [
        ("wren drinks a potion and gets 3 str back", "w +3 str"),
        ("wren drinks a potion and gets 3 hp back", "w use potion =3"),
        ("wren gives hob a potion for 3 str", "h +3 str"),
        ("wren takes 1 str each turn", "w is hurting (1 str each turn)"),
        ("wren is poisoned for 1 str a turn", "w is poisoned (1 str each turn)"),
        ("hob is just unconscious", "h is down"),
    ],
)
def test_a_pool_that_is_named_is_the_one_that_changes(weakened, sentence, short):
    assert in_short(weakened, sentence) == short


def test_a_pool_that_would_be_left_out_is_refused(weakened):
    weakened.refuses("oops, that was 2 dex", "would leave out “dex”")
    weakened.type("o>w").refuses("3 str damage", "would leave out “str”")


def test_a_hireling_has_no_stray_trait(weakened):
    assert weakened["h"].traits == ()


def test_a_condition_on_the_dead_says_that_they_stay_dead(weakened):
    hints = weakened.type("h dies").fight.preview("wren stabilizes hob").hints
    assert "Hob is dead, and stays so. If that is wrong: h not dead" in [hint.text for hint in hints]


def test_going_on_a_number_is_initiative(table):
    assert in_short(table, "ana goes on 10") == "a init 10"


@pytest.mark.parametrize("words", ["ignoring armor", "no armour", "after armor"])
def test_damage_that_is_said_to_pass_armor_does(fight, words):
    table = fight("add Pip, pc, hp 9, armor 1", "add Hulk, hp 9, slam d10", rules="odd")
    assert table.type(f"hulk hits pip for 4, {words}").left("p") == 5
    table.refuses(f"hulk attacks pip, {words}")


def test_a_rest_says_what_it_does_not_restore(weakened):
    hints = weakened.fight.preview("wren takes a long rest").hints
    assert "A rest refills only HP. If STR comes back too: w +3 str" in [hint.text for hint in hints]


@pytest.mark.parametrize("stakes", ["or be knocked prone", "or takes 3", "or flees"])
def test_the_stakes_of_a_save_are_not_dropped(table, stakes):
    table.refuses(f"ana must make a dex save dc 12 {stakes}", f"without “{stakes}”")


def test_who_is_away_and_which_die_was_wrong(table):
    assert in_short(table, "bor isn't here tonight") == "b remove"
    assert in_short(table.type("g1,g2>a 2 4"), "oops, that 4 was a 3") == "fix 6 2 3"


def test_cover_is_logged_as_it_is_said(table):
    assert table.type("ana takes cover").said == "Ana is in cover."
    assert table.type("ana leaves cover").said == "Ana is no longer in cover."


@pytest.mark.parametrize(
    ("sheet", "name", "role"),
    [
        ("Pike, a hireling on the party side, 4 hp", "Pike", "ally"),
        ("Pike, fights for the party, 4 hp", "Pike", "ally"),
        ("Pike as ally hp 4", "Pike", "ally"),
        ("Pike player hp 4", "Pike", "pc"),
        ("Pike to the party pc hp 4", "Pike", "pc"),
        ("Pike, a level 3 pc with 4 grit and a d6 staff", "Pike", "pc"),
        ("a new pc Pike hp 4", "Pike", "pc"),
        ("Pike to the fight, hp 4", "Pike", "foe"),
        ("Pike health 4", "Pike", "foe"),
        ("Pike hp 4 d6", "Pike", "foe"),
        ("one pike hp 4", "pike", "foe"),
    ],
)
def test_the_words_around_a_name_are_no_part_of_it(fight, sheet, name, role):
    table = fight(f"add {sheet}")
    who = table["p"]
    assert (who.name, who.pc, who.side == "party") == (name, role == "pc", role != "foe")
    assert table.left("p") == 4


def test_joining_the_party_needs_a_role(table):
    table.refuses("add Pike to the party, hp 4", "“pc” or “ally”")


def test_one_combatants_number_never_answers_for_another(table):
    table.type("a,g*,w init", "12").refuses("the wolf rolled a 9")
    assert in_short(table, "the goblins go on 11") == "11"
    assert in_short(table.type("cancel", "a>w"), "goblin 1 for 4") == "a>g1 =4"
    table.type("cancel", "w>a,b").refuses("bor for 4", "This comes first")
    assert in_short(table, "ana for 4") == "=4"
    table.type("cancel", "g*>a").refuses("goblin 2 for 4", "This comes first")


def test_a_roll_for_a_side_is_not_taken_from_one_of_it(fight):
    table = fight("add Ana, pc, hp 6", "add 2 Orc, hp 3", "add Wight, hp 8", "next", "o1 dies", rules="cairn")
    table.refuses("orc 2 rolls 16", "One roll serves them all")


def test_getting_a_number_may_be_the_die_or_the_total(fight):
    table = fight("add Ana, pc, hp 9, axe +3 d8", "add Orc, hp 9", rules="rethought")
    table.refuses("ana gets a 9 against the orc", "the die or the total")
    table.refuses("ana attacks the orc and gets a 9", "the die or the total")


@pytest.mark.parametrize(
    ("sentence", "short"),
    [
        ("ana loses 2 str", "a set STR 10"),
        ("ana's str goes up by 1", "a set STR 13"),
        ("ana's max hp drops by 12", "a set Grit 18/18"),
        ("ana gains 2 max hp", "a set Grit 20/32"),
    ],
)
def test_a_number_of_the_sheet_goes_up_or_down(table, sentence, short):
    assert in_short(table.type("a set STR 12"), sentence) == short


@pytest.mark.parametrize(("words", "count"), [("four Skeleton", 4), ("three mice", 3), ("twelve rats", 12)])
def test_a_count_in_words(fight, words, count):
    assert len(fight(f"add {words} hp 5 rusty sword d6").state.order) == count


def test_a_count_that_may_be_part_of_a_name_says_so(table):
    hints = table.fight.preview("add two face, Grit 3").hints
    assert "“two” is part of its name. For copies: add 2 face" in [hint.text for hint in hints]


def test_damage_that_is_halved(table):
    assert in_short(table, "the wolf takes 9 fire damage, halved") == "w -4 fire"


@pytest.mark.parametrize("words", ["two claws d6", "claws d6 twice"])
def test_two_attacks_in_words(fight, words):
    table = fight(f"add Troll hp 30 {words}", "add Ana, pc, Grit 20")
    assert table.type("t>a 3 4").left("a") == 13


def test_a_healing_potion_is_no_weapon(fight):
    table = fight("add Al pc hp 12 sword d8, healing potion d6", "a -8", "al drinks a potion for 4")
    assert ([it.name for it in table["a"].weapons], table.left("a")) == (["sword"], 8)


def test_two_kinds_in_one_line_do_not_pass_for_one(table):
    table.refuses("add 2 Skeletons hp 5 and 1 Zombie hp 8", "one name at a time")
    assert "is one combatant" in " ".join(
        it.text for it in table.fight.preview("add Al and Bo pc hp 5").hints
    )


SIDES = ("add Ana, pc, hp 6, dex 10, axe d8", "add Bor, pc, hp 6, dex 10, axe d8", "add Wolf, hp 3")


@pytest.mark.parametrize("words", ["ana charges the wolf and crits", "ana hits the wolf, critical hit"])
def test_a_crit_is_never_dropped(fight, words):
    fight(*SIDES).refuses(words, "The dice decide")


def test_a_save_to_act_is_the_one_that_opens_the_fight(fight):
    table = fight(*SIDES, rules="cairn")
    table.refuses("everyone makes a dex save to act first", "as the fight starts")
    table.refuses("ana fails her dex save", "as the fight starts")
    table.type("next", "n", "ana makes a dex save to act, 15")
    assert table.state.up == ("b",)


def test_the_turn_that_is_lost_is_the_one_that_was_meant(fight):
    table = fight(*SIDES, "next", "n", "ana loses her turn", "next", rules="cairn")
    table.type("wolf loses its next turn")
    assert table.state.up == ("w",)
    assert table.type("top of round 2").state.up == ("a", "b")
    assert table.type("next").state.round == 3
    table.refuses("top of round 9", "round 4")


def test_a_count_of_copies_asks_which(fight):
    fight(*SIDES, "add 4 Orc, hp 3, axe d6").refuses("two orcs attack ana", "orcs 1 and 2")


def test_cover_behind_something_keeps_its_bonus(fight):
    assert "Defense +2" in fight(*SIDES, "ana takes cover behind a pillar, +2 defense").said


@pytest.mark.parametrize(
    ("words", "short"),
    [
        ("the wolf drains 4 hp from ana and heals himself 2", "then w +2"),
        ("wolf deals 3 to ana and flees", "then w flees"),
        ("wolf bites ana for 3 and flees", "then w flees"),
        ("ana heals bor 3 and takes 2", "then a -2"),
        ("ana grabs the wolf and falls prone", "then a is prone"),
        ("ana is hit by the wolf for 3 and falls prone", "then a is prone"),
        ("ana knocks the wolf prone and stuns it", "then w is stunned"),
    ],
)
@pytest.mark.parametrize("rules", ["prismatic", "rethought"])
def test_a_second_deed_is_done_by_the_subject_of_the_first(fight, rules, words, short):
    table = fight(
        "add Ana, pc, hp 9, axe d8", "add Bor, pc, hp 9, axe d8", "add Wolf, hp 9, bite d6", rules=rules
    )
    assert table.fight.preview(words).hints[0].text.endswith(short)


@pytest.mark.parametrize(
    ("words", "short"),
    [
        ("ana charges the wolf and rolls 18 total, 4 damage", "a>w =18 =4"),
        ("ana attacks the wolf, 18 total to hit, 4 damage", "a>w =18 =4"),
        ("ana attacks the wolf, total of 18", "a>w =18"),
        ("ana hits the wolf for a total of 7", "w -7 from a"),
        ("ana hits the wolf for 7 total", "w -7 from a"),
    ],
)
def test_a_total_is_never_taken_for_a_face(fight, words, short):
    table = fight("add Ana, pc, hp 9, attack +5, axe d8", "add Wolf, hp 9", rules="rethought")
    assert table.fight.preview(words).hints[0].text == f"In short: {short}"


def test_the_advice_for_a_dodge_after_the_die_works(fight):
    table = fight("add Ana, pc, Grit 9, Defense 2, DEX 12, axe d8", "add Wolf, Grit 9, bite d6")
    table.refuses("wolf attacks ana with a 4 but ana tries to dodge", "answer with “dodge”")
    assert "dodge" in table.type("wolf attacks ana", "dodge").said.lower()


@pytest.mark.parametrize("words", ["ana heals herself and bor for 3", "ana heals bor and herself for 3"])
def test_a_healer_who_is_one_of_the_healed_is_not_left_out(fight, words):
    table = fight(*SIDES, "a,b -4", words)
    assert (table.left("a"), table.left("b")) == (5, 5)


@pytest.mark.parametrize("words", ["ana misses the wolf", "ana swings her axe at the wolf but misses"])
def test_a_miss_is_an_attack_where_attacks_can_miss(fight, words):
    table = fight(*SIDES)
    table.refuses(words, "What did the die show?")
    assert "whiff" in table.type(f"{words} 1").said.lower()
    assert fight(*SIDES, words, rules="cairn", name="other").said.startswith("Note:")


def test_a_number_of_the_sheet_may_follow_its_story(fight):
    table = fight(*SIDES, "a set armor 2", "Ana's shield breaks, her armor is now 1", rules="cairn")
    assert table["a"].number("armor") == 1


def test_the_die_of_a_miss_is_never_left_in_a_note(fight):
    table = fight(*SIDES, "w set defense 3")
    table.refuses("ana misses with a 2")
    assert "Miss" in table.type("a>w", "ana misses with a 2").said
    assert "Miss" in table.type("bor misses the wolf with a 2").said


def test_a_shot_that_misses_is_still_a_shot(fight):
    table = fight(*SIDES, "a set bow d6")
    assert table.fight.preview("ana shoots the wolf but misses, 2").hints[0].text == "In short: a>w /bow 2"
