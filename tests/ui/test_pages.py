import os
import re
from pathlib import Path

import pytest

from tests.ui.gm import HUNT
from tracker.engine.creature import Creature
from tracker.play.user_data import UserData
from tracker.ui.themes import THEME_NAMES, TONES
from tracker.ui.widgets.styled import style_of


@pytest.fixture
def hunt(gm):
    return gm(*HUNT)


def test_the_add_form_builds_a_line(hunt):
    hunt.press("add<enter>Smith, Jo<enter>12<tab>axe d8<tab>y<tab>x")
    assert "Defense cannot be “x”" in hunt.press("<tab><tab><ctrl+s>").reads("#about")
    assert 'add "Smith, Jo", pc, Grit 12, Defense 3, axe (d8)' in hunt.press("<backspace>3").reads("#about")
    who = hunt.press("<ctrl+s>").state["s"]
    assert (who.name, who.pc, who.number("defense")) == ("Smith, Jo", True, 3)


def test_enter_goes_through_every_field_and_then_presses_the_button(hunt):
    fields = len(hunt.press("add<enter>").app.screen.query("FieldRow"))
    hunt.press("Cyr<enter>9<enter>axe d8<enter>y<enter>4<enter>" + "<enter>" * (fields - 5))
    assert "c" not in hunt.state.order
    assert hunt.press("<enter>").state["c"].number("defense") == 4 and hunt.line == ""


def test_the_edit_form_sets_only_what_changed(hunt):
    hunt.press("w -4<enter>w edit<enter><ctrl+u>Rex<tab><tab><ctrl+u>claw d6" + "<tab>" * 7 + " <ctrl+s>")
    assert (
        hunt.app_state.fight.journal.entries[-1].line
        == "w set name Rex, without bite, without Fierce, claw (d6)"
    )
    assert hunt.left("w") == 20


@pytest.mark.parametrize("place", range(3))
def test_an_untouched_form_changes_nothing(gm, place):
    table = gm().press("<down>" * place + "<enter>")
    entries = len(table.app_state.fight.journal.entries)
    for id in table.state.order:
        assert "Nothing is changed" in table.press(f"{id} edit<enter>").screen
        table.press("<tab><ctrl+s>")
    assert len(table.app_state.fight.journal.entries) == entries


def test_the_palette_lists_every_action_with_its_line_and_key(gm):
    table = gm(*HUNT, size=(120, 90)).press("<ctrl+p>")
    assert all(verb.usage in table.screen for verb in table.app_state.fight.verbs.values())
    assert re.search(r"Undo +undo +Ctrl\+Z", table.screen)
    assert table.press("next<enter>").state.turn == "b"
    assert table.press("w<ctrl+p>apply a cond<enter>").line == "w is "


def test_the_palette_is_fuzzy_and_opens_by_its_word(hunt):
    assert hunt.press("palette<enter>nxttrn<enter>").state.turn == "b"


def test_any_of_textuals_themes_can_be_chosen(hunt, gm):
    assert hunt.press("<ctrl+p>themes<enter>nord<enter>").app.theme == "nord"
    hunt.close()
    assert gm().app.theme == "nord"


@pytest.mark.parametrize("theme", THEME_NAMES)
def test_every_theme_has_a_style_for_every_tone(gm, folder, theme):
    folder.mkdir()
    (folder / "config.toml").write_text(f'theme = "{theme}"')
    table = gm(*HUNT).press("w 6")
    assert "HIT" in table.screen
    assert all(style_of(written, table.app.theme_variables) is not None for written in TONES.values())


@pytest.mark.parametrize("rules", ["prismatic", "rethought", "odd"])
def test_help_separates_the_authors_rules_from_ours(gm, rules):
    table = gm("note x", rules=rules, size=(120, 200)).press("?")
    assert re.search("The author.* rules", table.screen) and "Our rulings" in table.screen
    assert table.press("?note why?").line == "note why?"


def test_the_players_never_see_what_is_hidden(gm):
    table = gm(
        "add Ana, pc, Grit 14, sword, init 18",
        "add Zombie, hidden, Grit 77, claw d6, init 17",
        "add Wolf, Grit 53, Defense 41, init 16",
        "w note Secret plan",
        "a note Secret past",
        "note Secret door",
        "roll d6+600",
        "w -31",
        "a is cursed until end of z",
        "z>a 5",
    ).press("<f2>")
    for up, following in (("", "Ana"), ("Ana", "Wolf"), ("Ana", "Wolf"), ("Wolf", "Ana")):
        assert f"{up and up + ' is up · '}next: {following}" in table.screen
        assert "Grit 9/14" in table.screen and "badly hurt" in table.screen
        assert not re.search(r"Zombie|Secret|\bz\b|77|53|22|41|16|60\d", table.screen)
        table.press(" ")
    assert "Zombie" in table.press("<f2>").screen


@pytest.mark.parametrize(("damage", "word"), [(0, "unhurt"), (1, " hurt"), (12, "badly hurt"), (24, "down")])
def test_a_foes_health_in_words(hunt, damage, word):
    assert re.search(f"Wirewolf [━╌ ]+{word}", hunt.press(f"w -{damage}<enter><f2>").screen)


def test_a_forecast_runs_in_the_background_and_can_be_stopped(hunt):
    assert hunt.press("forecast<enter><escape>").wait_for("stopped")
    assert "Initiative" in hunt.press("<escape>").screen


def test_a_line_that_is_typed_over_the_forecast_goes_to_the_fight(hunt):
    assert "Note: the roof creaks" in hunt.press("forecast<enter>note the roof creaks<enter>").screen


def test_the_chances_follow_a_fight_that_is_being_built(gm):
    table = gm("add Ana, pc, Grit 9, axe (d2+8)")
    assert "chances" not in table.screen and "party wins" not in table.screen
    assert table.press("add Imp, Grit 1<enter>").wait_for("━ 100% ±1  · loses a PC   0%")
    assert table.press("i set Grit 9999, maul (d2+99)<enter>").wait_for("╌   0% ±1  · loses a PC 100%")
    assert "+2 Imp" in table.press("forecast 1-2 imp<enter>").wait_for("done").screen
    assert "party wins" not in table.press("<escape> ").screen


def test_a_correction_far_back_is_judged_in_the_background(gm):
    table = gm("add Ana, pc, Grit 99", *["a -1"] * 30)
    assert "Now: Ana Grit 69 → 65" in table.press("fix 2 a -5").wait_for("Now:").screen
    assert "Nobody" in table.press("<ctrl+u>fix 2 zz -5").wait_for("Not yet").screen
    assert table.press("<ctrl+u>strike 2<enter>").left("a") == 70


def test_end_shows_the_recap(hunt):
    assert re.search(r"Ana +8 +0", hunt.press("w 7<enter>end<enter>").screen)
    assert not hunt.press("u").state.ended


def test_a_pasted_stat_line_becomes_an_add_line(hunt):
    assert hunt.paste("**Imp** – 4 HP, claw (d4)\n").press("<enter>").left("i") == 4
    assert hunt.paste("w -3").line == "w -3"


def test_a_pasted_block_is_reported_and_joins_the_fight_and_the_library(hunt):
    hunt.paste("## Imp\r4 HP, claw (d4)\r- Giggles.\r## Orc\r5 HP, axe (d1)\r")
    assert "not read" in hunt.screen and "i" not in hunt.state.order
    assert hunt.press("<enter>").state["i"].notes == ("Giggles.",)
    assert list(hunt.app_state.fight.library.creatures()) == ["imp"]


def test_the_library_browser(hunt):
    library = hunt.app_state.fight.library
    library.put([Creature("Bog Père", "Grit 6"), Creature("Imp", "Grit 2"), Creature("Broken", "Grit 1d")])
    assert "Unreadable" in hunt.press("<ctrl+l>bro").screen
    assert "Imp" not in hunt.press("<escape>PERE").reads("#creatures")
    hunt.press("<ctrl+e><tab>0<ctrl+s><ctrl+n>Orc<enter>9<ctrl+s>imp<ctrl+d>")
    assert {name: it.stats for name, it in library.creatures().items()} == {
        "bog pere": "Grit 60",
        "broken": "Grit 1d",
        "orc": "Grit 9",
    }
    assert hunt.press("<ctrl+z><enter>").line == "add Imp"
    assert "2/2" in hunt.reads("cards")


def test_starting_a_fight_leaves_a_paused_one_at_its_prompt(hunt):
    hunt.press("w<enter><ctrl+o>n<down>hunt<enter>")
    assert "already a fight" in hunt.screen
    assert hunt.press(" two<enter>").app_state.fight.ruleset.name == "rethought"
    assert re.search(r"Hunt +prismatic +round 1 +20\d\d-.*Ana and Bor", hunt.press("<ctrl+o>").screen)
    assert "› rethought" in hunt.press("n").screen
    assert "roll d12" in hunt.press("<escape><down><enter>").reads("preview")


def test_rename_copy_delete_and_bring_back(hunt, user_data):
    def names():
        return sorted(each.name for each in user_data.listings())

    hunt.press("<ctrl+o>r<ctrl+u>Act 1/2<enter>c<enter>")
    assert names() == ["Act 1/2", "Act 1/2 2"]
    assert hunt.press("d") and names() == ["Act 1/2"]
    assert "Ana is up" in hunt.press("<enter><enter>").screen and len(names()) == 2


def test_an_import_is_corrected_before_the_library_changes(hunt):
    hunt.paste("Rat, 2 HP\rBat, 1 HP, AC 12\rOrc, 5 HP, axe (d1)\rElk, 6 HP")
    assert hunt.screen.index("not read") < hunt.screen.index("Bat") < hunt.screen.index("Rat")
    assert "Orc, 5 HP, axe (d1)" in hunt.screen
    hunt.press("e<backspace><backspace>8)<enter><down>x")
    assert hunt.app_state.fight.library.creatures() == {}
    stored = hunt.press("l").app_state.fight.library.creatures().values()
    assert [f"{it.name}, {it.stats}" for it in stored] == [
        "Rat, Grit 2",
        "Orc, Grit 5, axe (d8)",
        "Elk, Grit 6",
    ]


def test_a_long_import_is_read_behind_a_progress_bar(hunt):
    hunt.paste("".join(f"## Rat {n}\r{n} HP\r- {'It squeaks. ' * 20}\r" for n in range(1, 301)))
    hunt.wait_for("300 to store")
    assert len(hunt.press("l").app_state.fight.library.creatures()) == 300


def test_import_from_the_home_screen(gm, user_data):
    table = gm().press("i<down><down>").paste(str(Path(__file__).parents[1] / "samp")).press("<tab>st<tab>md")
    assert "read 12 creatures" in table.press("<enter>").screen
    table.press("<enter>")
    assert len(user_data.library(user_data.ruleset("odd")).creatures()) == 12


def test_a_damaged_save_offers_recovery_and_does_not_break_the_home_screen(hunt, gm):
    path = hunt.app_state.fight.path
    hunt.app_state.close()
    path.write_bytes(path.read_bytes()[:-300])
    table = gm()
    assert "Recover the last backup: 5 entries" in table.screen
    assert "unreadable" in table.press("<escape>").screen
    assert "Recovered" in table.press("<enter><enter>").screen and table.state.turn == "a"


def test_a_fight_that_is_open_elsewhere_leads_to_the_home_screen(hunt, gm):
    assert "another window" in gm().screen.replace("\n", " ")


@pytest.mark.parametrize(
    "broken", ["tracker.ui.screens.fight.FightScreen._write_id", "tracker.ui.widgets.order_pane.as_named"]
)
def test_a_fault_on_the_screen_is_logged_and_the_app_goes_on(hunt, folder, monkeypatch, broken):
    monkeypatch.setattr(broken, lambda *_: 1 / 0)
    assert "ZeroDivisionError" in hunt.press("<down>").screen
    monkeypatch.undo()
    assert hunt.press("<escape>w -1<enter>").left("w") == 23
    (folder / "errors.log").unlink()


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ('theme = "mauve"', "dark or light"),
        ('rules = "chess"', "the rules are prismatic"),
        ("colour = 1", "no setting"),
        ('[house.prismatic]\ncounter = "x"', "no house rule"),
        ('[house]\ncounter = "off"', "under a line [house.odd]"),
        ("keys = 3", "under a line [keys]"),
        ('[keys]\nundoo = "f5"', "no action"),
        ('[keys]\nundo = "ctlr+z"', "cannot be the key"),
        ('[keys]\nundo = "ctrl+m"', "cannot be the key"),
        ('[keys]\nundo = "ctrl+q"', "key for quit"),
    ],
)
def test_a_mistake_in_the_config_is_reported_and_stops_nothing(gm, folder, config, cause):
    folder.mkdir()
    (folder / "config.toml").write_text(config)
    table = gm(*HUNT)
    assert cause in table.reads("preview")
    assert table.press("<ctrl+z>").state.turn is None


def test_keys_can_be_rebound_and_the_theme_is_remembered(gm, folder):
    folder.mkdir()
    (folder / "config.toml").write_text('# mine\n[keys]\nnext = "."\nundo = "ctrl+y"\nredo = "ctrl+z"\n')
    table = gm(*HUNT)
    assert ". next turn" in table.screen
    assert table.press("..<ctrl+y><f3>note a.").state.turn == "b" and table.line == "note a."
    assert (folder / "config.toml").read_text().count("# mine") == 1
    assert UserData(folder).config.theme == "light"


def test_switching_theme_leaves_a_binding_called_theme_alone(gm, folder):
    folder.mkdir()
    (folder / "config.toml").write_text('[keys]\ntheme = "f9"  # mine\n')
    gm(*HUNT).press("<f9>")
    config = UserData(folder).config
    assert (config.theme, config.keys, UserData(folder).notices) == ("light", {"theme": "f9"}, [])


def test_quitting_asks_only_when_the_fight_is_not_saved(hunt, monkeypatch, tmp_path):
    with monkeypatch.context() as patch:
        patch.setattr("tracker.storage.files._sync", lambda _: os.close(-1))
        assert "NOT SAVED" in hunt.press("w -1<enter><ctrl+q>").screen and "Quit?" in hunt.screen
        hunt.press("<enter><ctrl+u>")
    hunt.paste(str(tmp_path / "elsewhere.toml")).press("<enter>")
    assert hunt.app_state.fight.path.name == "elsewhere.toml" and not hunt.app_state.fight.unsaved


@pytest.mark.parametrize(
    ("word", "line"), [("drinks", "use "), ("stab", ">"), ("dmg", "-"), ("again", "again")]
)
def test_the_palette_knows_the_plain_words(hunt, word, line):
    assert hunt.press(f"<ctrl+p>{word}<enter>").line == line


def test_a_phrase_shows_its_short_form_and_can_start_a_new_fight(hunt):
    assert "In short: a>w =7" in hunt.press("ana hits wolf for 7").reads("preview")
    assert "New fight" in hunt.press("<escape>new fight<enter>").screen


def test_a_config_that_is_not_toml_stops_a_new_fight_and_says_why(gm, folder):
    folder.mkdir()
    (folder / "config.toml").write_text("theme = ")
    home = gm().press("n<enter>")
    assert "mended" in home.screen and not list(folder.glob("Fight*"))


def test_no_form_opens_that_could_not_be_finished(hunt):
    assert "already has dice" in hunt.press("b>w 3<enter>add<enter>").reads("preview") and hunt.line == "add"
