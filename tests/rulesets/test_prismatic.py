import pytest

ANA = "add Ana, pc, level 2, Grit 14, Defense 2, STR +3, DEX 12 (+1), rifle, knife (d4, finesse), axe (d8+1)"


@pytest.fixture
def hunt(fight):
    return fight(
        ANA,
        "add Wirewolf, Grit 24, Defense 3, STR +4, Fierce, bite (d8), dart (d4, ranged, Reload 2)",
        "next",
    )


@pytest.mark.parametrize(("line", "damage"), [("w 5", 6), ("w /knife 3", 4), ("w /axe 5", 9), ("w /d6 5", 8)])
def test_1_a_pc_adds_the_stat_that_the_weapon_calls_for(hunt, line, damage):
    assert hunt.type(line).left("w") == 24 - damage


def test_1_others_add_no_stat(hunt):
    assert hunt.type("w>a 5").left("a") == 9


def test_2_a_total_equal_to_defense_misses(hunt):
    assert hunt.type("w 2").left("w") == 24


def test_3_any_1_is_a_whiff(hunt):
    assert hunt.type("w /2d10 10 1").left("w") == 24


def test_4_a_whack_ignores_defense_adds_level_and_names_tags_and_traits(fight):
    table = fight("add Bor, pc, Grit 9, Cleaver, laser sword", "add Tank, Grit 50, Defense 40", "b>t 10 10")
    assert table.left("t") == 29
    assert "Deflecting, Penetrating and Cleaver" in table.said


@pytest.mark.parametrize(("faces", "outcome"), [("10 2", "WHACK"), ("1 9", "WHIFF"), ("10 1", "HIT")])
def test_5_a_specialist(hunt, faces, outcome):
    assert outcome in hunt.type("a set Specialist", f"w /2d10 {faces}").said


def test_6_reload_fills_the_weapon_in_hand_or_the_only_empty_one(hunt):
    hunt.refuses("reload", "nothing to reload")
    assert hunt.type("w 6", "w /knife 2")["a"].status.empty == ("rifle",)
    hunt.refuses("reload /knife", "not empty")
    assert hunt.type("reload")["a"].status.empty == ()


@pytest.mark.parametrize(
    ("line", "dice"),
    [
        ("w /d20 e", [20]),
        ("w /d7 e", [8]),
        ("w /d7 i", [6]),
        ("w /d100 i", [20]),
        ("w /d3 e", [4]),
        ("w /d4 i e", [4]),
        ("w /d6+d4 i", [4, 4]),
    ],
)
def test_7_steps(hunt, line, dice):
    assert hunt.type(line).dice == dice


def test_7_cover_impairs_only_ranged_attacks(hunt):
    assert hunt.type("w is cover", "w").dice == [10]
    assert hunt.type("w /axe").dice == [8]


def test_8_impaired_d4s_count_1_with_modifiers_and_defense(hunt):
    assert hunt.type("w /3d4 i").left("w") == 20
    assert hunt.type("w>a /dart i", "").left("a") == 14
    assert hunt["w"].status.empty == ()


def test_9_the_app_asks_about_a_dodge_only_when_there_is_no_die(hunt):
    assert "Dodge?" in hunt.type("w>a /dart i").asking.prompt
    assert hunt.type("y").left("a", "dex") == 11
    assert hunt["a"].stats["dex modifier"] == 1


def test_10_enter_accepts_for_the_fierce_and_the_turn_stays(hunt):
    hunt.type("w 1").restart().type("", "5")
    assert (hunt.left("a"), hunt.state.turn, hunt.entry(5).line) == (9, "a", "w>a /bite")


def test_10_undo_at_an_offer_takes_back_the_attack(hunt):
    assert hunt.type("w 1", "undo")["a"].status.empty == ()
    assert hunt.asking is None


def test_11_a_whiff_asks_for_no_explosion(hunt):
    assert "WHIFF" in hunt.type("w /2d6! 6 1").said


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("test dex vs 12 11", ", success"),
        ("test dex vs 12 10", ", failure"),
        ("test str 7", "= 10."),
        ("test dex vs 30 20", "critical success"),
        ("test str dis vs 2 1 20", "critical failure"),
        ("test dex dis dis dis dis", "automatic failure"),
    ],
)
def test_12_stat_tests(hunt, line, said):
    assert said in hunt.type(line).said


def test_13_a_crowd_checks_the_weapon_once_and_queues_offers(hunt):
    hunt.type("add 2 Goblin, Grit 7, bite d6", "g1,w,g2 1 1 5")
    assert hunt.left("g2") == 1
    assert "Goblin 1" in hunt.asking.prompt
    assert "Wirewolf" in hunt.type("y 3").asking.prompt


def test_13_d_pays_for_each_attack(hunt):
    assert hunt.type("add 3 Goblin, Grit 7, bite d6", "g*>a d").left("a", "dex") == 9
    hunt.type("a -7 dex").refuses("g*>a d", "3 attacks")


def test_14_damage_is_never_negative_and_rest_restores_everything(hunt):
    assert hunt.type("a set STR -9", "w /d4 4").left("w") == 24
    rested = hunt["a"]
    assert hunt.type("w 3", "w>a d", "a -20")["a"].down
    assert hunt.type("a rest")["a"] == rested


def test_house_rules(hunt):
    hunt.refuses("house counter maybe", "anyone|fierce|off")
    assert hunt.type("house counter off", "w anyway 1").asking is None
    assert hunt.type("house dodged-shot free", "w>a /dart d").asking is None
    hunt.type("w set DEX 3").refuses("w /axe d", "only PCs")
    assert hunt.type("house dodge anyone", "w /axe d").left("w", "dex") == 2


def test_ready_made_weapons_keep_their_tags(fight):
    table = fight("add Kit, Grit 5, autopistol (d6), rifle (Reload 2, scoped)")
    assert list(map(str, table["k"].weapons)) == [
        "autopistol (d6, ranged, Reload 1)",
        "rifle (d12, ranged, Reload 2, scoped)",
    ]
    table.refuses("add Al, Grit 5, tommy gun", "no die")


def test_the_preview_says_when_a_score_has_no_modifier(fight):
    hints = fight().fight.preview("add Ana, pc, Grit 9, DEX 14").hints
    assert any("no modifier" in hint.text for hint in hints)


def test_area_is_one_roll_against_each_defense_with_no_counterattack(fight):
    table = fight(
        "add Ana, pc, Grit 9, sword",
        "add Imp, Grit 9, Defense 3, Fierce, bite d4",
        "add Ogre, Grit 9, Defense 5",
    )
    assert (table.type("a>i,o area 5").left("i"), table.left("o")) == (4, 9)
    assert table.type("a>i,o area 1").asking is None


def test_after_d_a_name_says_who_dodges_but_an_option_stays_one(fight):
    table = fight(
        "add Eve, pc, Grit 9, DEX 5",
        "add Rex, pc, Grit 9, DEX 5",
        "add Imp, Grit 9, bite d4",
        "add Ogre, Grit 9",
    )
    table.type("i>pcs d e", "i>pcs d eve 2", "i>pcs", "d rex 3")
    assert [(table.left(id), table.left(id, "dex")) for id in "er"] == [(6, 3), (7, 3)]
    table.refuses("i>e d rex", "not attacked")


def test_a_whack_reminds_only_of_what_the_rules_do_not_read(fight):
    ana = "add Ana, pc, Grit 9, Specialist, WIS +1, Morale 9, Lucky, laser sword"
    table = fight(ana, "add Imp, Grit 99", "define Deflecting (Defense +1)", "a>i 10 10")
    assert table.said.endswith("remember: Penetrating and Lucky.")


@pytest.mark.parametrize(
    ("weapon", "warned"),
    [
        ("longbow (d8)", True),
        ("sling d4", True),
        ("bow (d8, ranged)", False),
        ("rifle", False),
        ("elbow d4", False),
    ],
)
def test_a_shooting_weapon_that_is_not_ranged_is_pointed_out(fight, weapon, warned):
    hints = fight().fight.preview(f"add Imp, Grit 9, {weapon}").hints
    assert any("counts as melee" in hint.text for hint in hints) == warned
