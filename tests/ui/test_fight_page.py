import pytest
from rich.cells import cell_len

from tests.ui.gm import HUNT, words
from tracker.ui.rows import width_of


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
    before = hunt.press("w e").reads("foot")
    assert (
        "rifle d20+1 against Defense 3" in before and "mean damage" in before and "to drop Wirewolf" in before
    )
    assert "1 Whiff 5% · 2 miss 5% · 3–19 hit 85% · 20 Whack 5% · 1–6 empties 30%" in before
    assert "[6] + 1 = 7 beats Defense 3. HIT: Wirewolf 24 → 17" in hunt.press(" 6").reads("foot")
    assert hunt.left("w") == 24


def test_dodge_cost_and_reload_state_are_in_sight(hunt):
    assert "dodge d6" in hunt.reads("main") and "rifle d12+1 · loaded" in hunt.reads("side")
    assert "1d6 of 9 DEX left" in hunt.press("w>b").reads("foot")
    assert "EMPTY" in hunt.press("<escape>w 3<enter>").reads("main")


def test_a_sum_shows_as_its_faces_are_typed(hunt):
    assert "so far 4 + 3 = 7" in hunt.press("w /3d6 4 3").reads("foot")


def test_a_bad_line_keeps_its_text_and_says_why(hunt):
    before = hunt.state
    assert "A d12 cannot show 13" in hunt.press("w 13<enter>").reads("foot")
    assert (hunt.line, hunt.state, hunt.view.foot.mood) == ("w 13", before, "alarm")
    assert hunt.press("<left><backspace><enter>").left("w") == 20


def test_escape_clears_the_line_and_then_cancels(hunt):
    assert hunt.press("w<enter>7<escape>").desk.fight.waiting.stop
    assert not hunt.press("<escape>").desk.fight.waiting.stop


def test_at_a_prompt_an_arrow_never_writes_an_answer(gm):
    table = gm("add Ana, pc, Grit 9, sword", "add Rat, Grit 9", "add Wolf, Grit 9", "next", "w")
    assert "Ana → Rat" in table.press("<down><enter>").reads("foot")
    assert table.left("w") == 9


def test_tab_goes_round_the_completions(hunt):
    assert [hunt.press(keys).line for keys in ("w is p<tab>", "<tab>", "<shift+tab>")] == [
        "w is prone",
        "w is poisoned",
        "w is prone",
    ]


def test_time_left_shows_and_expiry_is_announced(hunt):
    hunt.press("b is stunned 1<enter> ")
    assert "stunned 1" in hunt.reads("main") and "stunned, 1 turn left" in hunt.reads("side")
    assert "Bor is no longer stunned" in hunt.press(" ").reads("foot")


def test_in_a_crowd_whoever_is_up_and_the_target_stay_in_view(gm):
    table = gm("add Ana, pc, Grit 9, sword", "add 39 Goblin, Grit 7, bite d6", *["next"] * 21)
    for target in ("a", "g39", "g2"):
        order = table.press(f"<escape>{target}").reads("main")
        assert "▶ g20" in order and f"› {target} " in order


def test_a_crowd_is_previewed_per_target(hunt):
    assert "a → Goblin 1 · Whiff" in hunt.press("g*").reads("foot")
    assert all(f"Goblin {number} Grit 7 → " in hunt.press("<escape>g* -2").reads("foot") for number in (1, 2))


def test_a_crowds_question_stays_in_view(gm):
    table = gm("add Ana, pc, Grit 999", "add 30 Goblin, Grit 7, bite d6", "g*>a" + " 3" * 25)
    assert "Goblin 26 attacks Ana: roll d6" in table.reads("foot")


def test_the_log_scrolls_and_marks_corrections(hunt):
    hunt.press("w 8<enter>w 9<enter>w -1<enter>fix 6<enter><backspace>5<enter>strike 8<enter>")
    assert "8× struck: w -1" in hunt.reads("log") and "flagged: 7" in hunt.reads("log")
    assert "6* " in hunt.press("<pageup><pageup>").reads("log") + hunt.press("<pagedown>").reads("log")
    assert "Ana (a) joins" in hunt.press("<pageup>" * 9).reads("log")


def test_a_long_preview_scrolls(gm):
    table = gm(*HUNT, "w set Grit 500", *["w /d8 6"] * 30).press("fix 3 add Wirewolf, Grit 24, Defense 9")
    assert "PgDn for" in table.reads("foot")
    assert "36 Ana → Wirewolf" in table.press("<pagedown>" * 5).reads("foot")


def test_rethought_before_and_after_the_check(gm):
    table = gm(
        "add Kel, pc, Vitality 20, Wounds 6, Resolve 8, Trauma 4, sword (+5, 4d8 fire)",
        "add Drake, Vitality 48, Defense 15, Fire Resistance 1",
        "next",
        "focus 1",
        "defend 18",
        rules="rethought",
    )
    assert all(
        text in table.press("focus 1<enter>").reads("side")
        for text in ("focus +1", "defending at 19", "Wounds", "Trauma")
    )
    before = table.press("d").reads("foot")
    assert "=10–14: miss 25% · =15–16: 1 die 10%" in before and "focus 1 →" in before
    assert "Fire Resistance 1" in table.reads("side")
    after = table.press(" =18<enter>").reads("foot").replace("\n", " ")
    assert all(text in after for text in ("roll 2d8", "=total", "drops d8 fire", "minimizes d8 fire"))


def test_a_key_never_waits_for_large_odds(gm):
    table = gm("add Ana, pc, Grit 9, x 12d12", "add Wolf, Grit 9", "next").press("w")
    assert "Working out" in words(table.desk.view(80, 24).foot.rows[0])
    assert "Whiff 65%" in table.reads("foot")


def test_larger_terminals_chart_the_damage_and_small_ones_drop_the_card(gm):
    table = gm(*HUNT, size=(120, 36)).press("w")
    assert "█" in table.reads("foot")
    assert "█" in table.press(" /d20!").reads("foot")
    table.size = (60, 16)
    assert table.view.side is None and "Whiff" in table.reads("foot")


@pytest.mark.parametrize("size", [(60, 16), (76, 20), (80, 24), (120, 36), (250, 70)])
@pytest.mark.parametrize(
    "keys", ["", "w", "g*", "?", "<ctrl+p>", "<ctrl+l>", "<ctrl+o>", "<f2>", "add<enter>", "end<enter>"]
)
def test_every_page_fills_the_screen_and_no_more(gm, size, keys):
    table = gm(
        *HUNT,
        f"add {'Long ' * 15}name, Grit 999, Fierce",
        "add 龍の巣の番人, pc, Grit 5",
        "b is very very tired 3",
        size=size,
    )
    view = table.press(keys).view
    boxes = [box for box in (view.main, view.log, view.foot) if box]
    assert sum(box.height + 2 for box in boxes) + 2 + (view.line is not None) == size[1]
    assert all(len(box.rows) <= box.height for box in [*boxes, view.side or view.main])
    assert all(width_of(row) <= size[0] - view.side_width - 2 for row in view.main.rows)
    assert all(width_of(row) <= view.side_width - 4 for row in (view.side.rows if view.side else ()))
    assert all(width_of(row) <= size[0] - 2 for row in (view.bar, view.keys))


def test_long_and_wide_names_keep_the_columns_aligned(gm):
    table = gm("add Al, Grit 9", f"add {'Long ' * 9}name, Grit 9", "add 龍の巣の番人たち, Grit 9")
    assert len({cell_len(words(row).partition("━")[0]) for row in table.view.main.rows}) == 1


def test_the_example_teaches_by_doing(gm):
    table = gm()
    assert "Welcome" in table.screen
    table.press("<enter>")
    steps = [
        ("↓", "<down><enter>9<enter>"),
        ("w>a d", " w>a d<enter>"),
        ("a>w 1", "a>w 1<enter><enter>4<enter>"),
        ("a reload", "a reload<enter>"),
        ("Ctrl+Z", "<ctrl+z>"),
    ]
    for prompt, keys in steps:
        assert prompt in table.reads("foot").partition("Try: ")[2]
        table.press(keys)
    assert "Try:" not in table.screen


@pytest.mark.parametrize(
    ("place", "keys"),
    [
        (1, ["d =18<enter>=14", "k focus 2", "l>c* 20 1 r", "k defend 16"]),
        (2, ["<down><enter>7", "b*>w r", "t test wil r"]),
    ],
)
def test_the_other_examples_can_be_followed(gm, place, keys):
    table = gm().press("<down>" * place + "<enter>")
    for each in keys:
        assert "Try:" in table.screen
        table.press(f"{each}<enter>")
    assert "Try:" not in table.press("<ctrl+z>").screen
