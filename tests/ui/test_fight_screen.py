import re
import threading

import pytest
from rich.cells import cell_len
from textual import events

from tests.ui.gm import HUNT
from tracker.ui.background_odds import BackgroundOdds


@pytest.fixture
def hunt(gm):
    return gm(*HUNT)


def test_arrows_and_enter_are_enough_to_attack(hunt):
    assert hunt.press("<down>").line == "w"
    assert hunt.press("<up><down><down>").line == "g1"
    hunt.press("<enter><enter>")
    assert "Ana → Goblin 1: {" in hunt.reads("log")


def test_the_key_counts(hunt):
    assert hunt.press("w 7<enter>").left("w") == 16
    assert hunt.press(" ").state.turn == "b"
    assert hunt.press("<ctrl+z>").state.turn == "a"
    assert hunt.press("<ctrl+y>").state.turn == "b"


def test_the_preview_before_and_after_the_die(hunt):
    before = hunt.press("w e").reads("preview")
    assert (
        "rifle d20+1 against Defense 3" in before and "mean damage" in before and "to drop Wirewolf" in before
    )
    assert "1 Whiff 5% · 2 miss 5% · 3–19 hit 85% · 20 Whack 5% · 1–6 empties 30%" in before
    assert "[6] + 1 = 7 beats Defense 3. HIT: Wirewolf 24 → 17" in hunt.press(" 6").reads("preview")
    assert hunt.left("w") == 24


def test_dodge_cost_and_reload_state_are_in_sight(hunt):
    assert "dodge d6" in hunt.reads("order") and "rifle d12+1 · loaded" in hunt.reads("cards")
    assert "1d6 of 9 DEX left" in hunt.press("w>b").reads("preview")
    assert "EMPTY" in hunt.press("<escape>w 3<enter>").reads("order")


def test_a_sum_shows_as_its_faces_are_typed(hunt):
    assert "so far 4 + 3 = 7" in hunt.press("w /3d6 4 3").reads("preview")


def test_a_bad_line_keeps_its_text_and_says_why(hunt):
    before = hunt.state
    assert "A d12 cannot show 13" in hunt.press("w 13<enter>").reads("preview")
    assert (hunt.line, hunt.state) == ("w 13", before) and "Nothing changed" in hunt.screen
    assert hunt.press("<left><backspace><enter>").left("w") == 20


def test_escape_clears_the_line_and_then_cancels(hunt):
    assert hunt.press("w<enter>7<escape>").app_state.fight.waiting.stop
    assert not hunt.press("<escape>").app_state.fight.waiting.stop


def test_at_a_prompt_an_arrow_never_writes_an_answer(gm):
    table = gm("add Ana, pc, Grit 9, sword", "add Rat, Grit 9", "add Wolf, Grit 9", "next", "w")
    assert "Ana → Rat" in table.press("<down><enter>").reads("preview")
    assert table.left("w") == 9


def test_tab_goes_round_the_completions(hunt):
    assert [hunt.press(keys).line for keys in ("w is p<tab>", "<tab>", "<shift+tab>")] == [
        "w is prone",
        "w is poisoned",
        "w is prone",
    ]


def test_time_left_shows_and_expiry_is_announced(hunt):
    hunt.press("b is stunned 1<enter> ")
    assert "stunned 1" in hunt.reads("order") and "stunned, 1 turn left" in hunt.reads("cards")
    assert "Bor is no longer stunned" in hunt.press(" ").reads("preview")


def test_in_a_crowd_whoever_is_up_and_the_target_stay_in_view(gm):
    table = gm("add Ana, pc, Grit 9, sword", "add 39 Goblin, Grit 7, bite d6", *["next"] * 21)
    for target in ("a", "g39", "g2"):
        order = table.press(f"<escape>{target}").reads("order")
        assert "▶ g20" in order and f"› {target} " in order


def test_a_crowd_is_previewed_per_target(hunt):
    assert "a → Goblin 1 · Whiff" in hunt.press("g*").wait_for("Whiff").reads("preview")
    preview = hunt.press("<escape>g* -2").reads("preview")
    assert all(f"Goblin {number} Grit 7 → " in preview for number in (1, 2))


def test_a_crowds_question_stays_in_view(gm):
    table = gm("add Ana, pc, Grit 999", "add 30 Goblin, Grit 7, bite d6", "g*>a" + " 3" * 25)
    assert "Goblin 26 attacks Ana: roll d6" in table.reads("preview")


def test_the_log_scrolls_and_marks_corrections(hunt):
    hunt.resize(80, 32)
    hunt.press("w 8<enter>w 9<enter>w -1<enter>fix 6<enter><backspace>5<enter>strike 8<enter>")
    assert "8× struck: w -1" in hunt.reads("log") and "flagged: 7" in hunt.reads("log")
    assert "6* " in hunt.press("<pageup>").reads("log") + hunt.press("<pagedown>").reads("log")
    assert "Ana (a) joins" in hunt.press("<pageup>" * 9).reads("log")


def test_a_long_preview_scrolls(gm):
    table = gm(*HUNT, "w set Grit 500", *["w /d8 6"] * 30).press("fix 3 add Wirewolf, Grit 24, Defense 9")
    assert "PgDn for" in table.wait_for("Now:").reads("preview")
    assert "36 Ana → Wirewolf" in table.press("<pagedown>" * 9).reads("preview")


def test_rethought_before_and_after_the_check(gm):
    table = gm(
        "add Kel, pc, Vitality 20, Wounds 6, Resolve 8, Trauma 4, sword (+5, 4d8 fire)",
        "add Drake, Vitality 48, Defense 15, Fire Resistance 1",
        "next",
        "focus 1",
        "defend 18",
        rules="rethought",
        size=(120, 36),
    )
    assert all(
        text in table.press("focus 1<enter>").reads("cards")
        for text in ("focus +1", "defending at 19", "Wounds", "Trauma")
    )
    before = table.press("d").wait_for("focus 1 →").reads("preview")
    assert re.search("total 10–14 15–16 .* result miss 1 die .* chance 25% 10% .*focus 1 →", before)
    assert "Fire Resistance 1" in table.reads("cards")
    after = table.press(" =18<enter>").reads("preview")
    assert all(text in after for text in ("roll 2d8", "=total", "drops d8 fire", "minimizes d8 fire"))


def test_a_key_never_waits_for_large_odds(gm, monkeypatch):
    let_go, work = threading.Event(), BackgroundOdds._work
    monkeypatch.setattr(BackgroundOdds, "_work", lambda *given: (let_go.wait(), work(*given)))
    table = gm("add Ana, pc, Grit 9, x 12d12", "add Wolf, Grit 9", "next").press("w")
    shown = table.reads("preview")
    let_go.set()
    assert "Working out" in shown
    assert table.wait_for("Whiff 65%")


def test_the_chart_is_drawn_only_when_it_says_something(gm):
    table = gm(*HUNT, size=(120, 36))
    assert "█" not in table.press("w").reads("preview")
    assert "█" in table.press(" /2d6").wait_for("Whiff").reads("preview")
    assert "█" not in table.press(" 3 4").reads("preview") and "HIT · 7 damage" in table.screen


def test_the_result_is_the_loudest_thing_on_the_screen(hunt):
    reversed_text = [it.text for strip in hunt.press("w 6").strips() for it in strip if it.style.reverse]
    assert "".join(reversed_text).strip() == "HIT · 7 damage"


def test_a_crowd_leaves_room_for_the_log_and_the_preview(gm):
    table = gm("add Ana, pc, Grit 9, sword", "add 99 Goblin, Grit 7", "next", size=(120, 36)).press("g1 3")
    assert "HIT" in table.reads("preview") and "Round 1" in table.reads("log")


def test_a_wide_screen_puts_the_log_and_the_cards_side_by_side(gm):
    table = gm(*HUNT, size=(160, 45)).press("w")
    assert table.region("log").x >= table.region("order").right
    assert table.region("#first").y == table.region("#second").y


def test_a_small_screen_keeps_what_the_attack_depends_on(gm):
    table = gm(
        "add Kel, pc, Vitality 20, Wounds 6, Resolve 8, Trauma 4, sword (+5, 4d8 fire), bow (+3, d8)",
        "add Drake, Vitality 48, Wounds 9, Resolve 9, Defense 15, Fire Resistance 1, Flies, bite (+7, 3d8)",
        "next",
        rules="rethought",
    ).press("d")
    assert "sword" in table.reads("#first") and "bow" in table.reads("#first")
    assert "Fire Resistance 1" in table.reads("#second")
    assert "Kel · up" not in table.resize(60, 16).screen and "miss" in table.screen


def test_with_nothing_typed_the_preview_is_the_turns_own_panel(hunt):
    hunt.press("w 3<enter>a is slowed until start of a<enter>b is marked until start of b<enter>     ")
    assert "Ana's turn Ana is no longer slowed." in hunt.reads("preview")
    panel = hunt.press("w is dazed until start of b<enter>").reads("preview")
    assert "no longer" not in panel and "rifle is empty: type reload" in panel
    assert "Wirewolf is dazed until the next turn starts" in panel and "picks a target" not in panel


def test_general_hints_belong_to_a_gms_first_fights(gm):
    assert "picks a target" in gm(*HUNT, name="One").screen
    gm(*HUNT, name="Two")
    assert "picks a target" not in gm(*HUNT, name="Three").screen


@pytest.mark.parametrize("size", [(60, 16), (80, 24), (250, 70)])
def test_every_screen_keeps_its_title_and_its_keys_in_view(gm, size):
    table = gm(*HUNT, f"add {'Long ' * 15}name, Grit 999, Fierce", "add 龍の巣の番人, pc, Grit 5", size=size)
    for keys, title, key in [
        ("g*", "Round 1", "help"),
        ("?", "Help", "back"),
        ("<ctrl+l>", "Library", "add to fight"),
        ("<ctrl+o>", "Combat tracker", "resume"),
        ("<f2>", "Round 1", "next turn"),
        ("add<enter>", "Add a combatant", "next"),
        ("end<enter>", "Recap", "home"),
    ]:
        rows = table.press(keys).rows
        assert title in rows[0] and key in rows[-1]
        table.press("<escape>")


def test_long_and_wide_names_keep_the_columns_aligned(gm):
    table = gm("add Al, Grit 9", f"add {'Long ' * 9}name, Grit 9", "add 龍の巣の番人たち, Grit 9")
    assert len({cell_len(row.partition("━")[0]) for row in table.rows[2:5]}) == 1


def test_a_name_that_is_cut_short_keeps_its_number(gm):
    table = gm("add 2 Skeleton Archer of the Deep Barrow, Grit 9")
    assert [re.search(r"… (\d)", row)[1] for row in table.rows[2:4]] == ["1", "2"]


def test_the_line_has_selection_word_movement_and_a_click(hunt):
    assert hunt.press("note one two<ctrl+left><ctrl+shift+left>x ").line == "note x two"
    assert hunt.click("CommandLine", (5, 0)).press("y").line == "note yx two"


def test_ctrl_r_searches_the_lines_typed_before(hunt):
    assert hunt.press("w is prone 2<enter>b -1<enter><ctrl+r>prn<enter>").line == "w is prone 2"
    assert hunt.press("<escape><ctrl+r>wirewolf<enter>").line.startswith("add Wirewolf, Grit 24")


def test_the_mouse_picks_scrolls_and_presses_the_footers_keys(hunt):
    assert hunt.click("OrderPane", (8, 3)).click_on("r roll").line == "w r"
    assert hunt.press("<escape>").click_on("next turn").state.turn == "b"
    log = hunt.app.screen.query_one("LogPane")
    assert log.show_vertical_scrollbar and "Ana (a) joins" not in hunt.screen
    for _ in range(9):
        log.post_message(events.MouseScrollUp(log, 2, 1, 0, -1, 0, False, False, False))
    assert hunt.wait_for("Ana (a) joins").click_on("Ana (a) joins").line == "fix 1"
    assert "Initiative" in hunt.press("<escape>?").click_on("Esc back").screen


def test_markup_is_shown_literally_on_every_screen(gm):
    table = gm("add [/], pc, Grit 9, [b] (d6)", "add [red]$x, Grit 9", "next", "r save", name="[/i]")
    screen = table.press("r").screen
    assert "[/i] · Round 1" in screen and "[/] · up" in screen and "[/] → [red]$x · [b] d6" in screen
    for keys in ("<escape><f2>", "<ctrl+l>", "<ctrl+r>", "r edit<enter>", "<ctrl+o>", "end<enter>"):
        assert "[red]$x" in table.press(keys).screen
        table.press("<escape>")


def test_the_example_teaches_by_doing(gm):
    table = gm()
    assert "Welcome" in table.screen
    table.press("<enter>")
    steps = [
        ("w 9", "<down><enter>9<enter>"),
        ("w>a d", " w>a d<enter>"),
        ("a>w 1", "a>w 1<enter><enter>4<enter>"),
        ("a reload", "a reload<enter>"),
        ("h>g1 =8", "h>g1 7<enter><enter><enter>"),
        ("Ctrl+Z", "<ctrl+z>"),
    ]
    for prompt, keys in steps:
        assert prompt in table.reads("preview").partition("Try: ")[2]
        table.press(keys)
    assert "Try:" not in table.screen


@pytest.mark.parametrize(
    ("place", "keys"),
    [
        (1, ["d =18<enter>=14", "k focus 2", "l>c* 20 1 r", "l>d with backstab =21 r", "k defend 16"]),
        (2, ["<down><enter>7", "b*>w r", "t test wil r"]),
        (3, [" y 4 9", "g1 3", "g1 2", "h>g1 6 19<enter><enter>1", "b is burning d4<enter>  "]),
    ],
)
def test_the_other_examples_can_be_followed(gm, place, keys):
    table = gm().press("<down>" * place + "<enter>")
    for each in keys:
        assert "Try:" in table.screen
        table.press(f"{each}<enter>")
    assert "Try:" not in table.press("<ctrl+z>").screen


@pytest.mark.parametrize("size", [(60, 16), (80, 24), (120, 36), (200, 50)])
def test_nothing_changes_size_while_the_gm_types(hunt, size):
    places = [hunt.resize(*size).region(pane) for pane in ("preview", "log", "order")]
    for keys in ("w", " 7", "<escape>pcs,foes -1", "<escape>w>a<enter>"):
        assert [hunt.press(keys).region(pane) for pane in ("preview", "log", "order")] == places
    assert "roll d8" in hunt.reads("preview") and "Log" in hunt.screen


def test_in_a_crowd_the_party_stays_in_view_and_the_fallen_share_a_row(hunt):
    hunt.press("add 14 Minion, Grit 1, init 16<enter>m1,m2,m3 -1<enter>  m4 dies<enter>")
    order = hunt.reads("order")
    assert "Ana" in order and "Bor" in order and "down or out: m1 m2 m3" in order and "Minion 2" not in order


def test_the_log_skips_no_number_and_tells_of_an_offer_that_was_passed_over(hunt):
    hunt.resize(200, 50).press("w 1<enter>")
    assert "Passed over" not in hunt.reads("log")
    log = hunt.press(" w is slowed 2 rounds<enter>").reads("log")
    assert "Passed over: Wirewolf" in log and "slowed for 2 rounds" in log
    assert all(f" {number} " in log for number in range(1, len(hunt.app_state.fight.journal.entries) + 1))


def test_clicks_that_arrive_together_close_only_the_palette(hunt):
    click = [
        kind(None, 1, 22, 0, 0, 1, False, False, False)
        for _ in range(3)
        for kind in (events.MouseDown, events.MouseUp)
    ]
    assert hunt.press("<ctrl+p>").send(*click).press("w").line == "w"


def test_the_live_forecast_says_what_it_lacks_and_what_it_left_out(gm):
    table = gm("add Ana, pc, AC 15, HP 9", "add Imp, AC 12, HP 5, claw (+3, d4), Pack Tactics", rules="5e")
    assert "needs the party's attacks" in table.reads("preview")
    assert "rough" in table.press("a set axe (+5, d8)<enter>").wait_for("Imp: Pack Tactics").reads("preview")


def test_a_small_card_has_what_acts_and_what_is_by_hand_before_the_rest(gm):
    ooze = 'add Ooze, HP 9, AC 6, HD 2, MV 60, AL Neutral, immune except fire, "splits on a 1 in 6"'
    target = gm("add Ana, pc, HP 9, AC 4", ooze, "next 6 1", rules="bx").press("o").reads("#second")
    assert "immune except fire" in target and "splits" in target and "MV" not in target


def test_strength_is_in_view_once_the_hit_points_are_gone(gm):
    lines = "add Ash, pc, 5 HP", "add Ogre, 6 HP, 1 Armor, 16 STR, club (d10), detachment", "next", "o -6"
    table = gm(*lines, rules="odd").press("o")
    assert "STR 16" in table.reads("order") and "STR 16/16" in table.reads("#second")


@pytest.mark.parametrize(("typed", "name"), [("w>", "Wirewolf"), ("g2,", "Goblin 2"), ("a>g2, ", "Goblin 2")])
def test_a_card_stays_while_the_next_name_is_still_to_be_typed(hunt, typed, name):
    assert name in hunt.press(typed).reads("cards")
