import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.table import TRACKER, tracker

SETUP = "add Ana, pc, Grit 14, rifle, init 18\nadd Wolf, Grit 9, bite d8\nnext\n"


def test_play_stops_at_the_first_refused_line_and_names_it():
    done = tracker("play", "hunt", typed=f"{SETUP}zz\nw -1\n")
    assert (done.returncode, done.stderr) == (
        2,
        "tracker: line 4: Nobody here is called “zz”. Try “note zz”.\n",
    )
    assert "Grit 9/9" in tracker("show", "hunt").stdout
    assert tracker("play", "hunt", "--keep-going", typed="zz\r\nw -1\r\n").returncode == 2
    assert "Grit 8/9" in tracker("show", "hunt").stdout


def test_show_prints_the_open_question_and_writes_nothing(folder):
    tracker("play", "hunt", typed=f"\ufeff{SETUP}a is prone\nw\n")
    before = {path: path.stat().st_mtime_ns for path in folder.iterdir()}
    shown = json.loads(tracker("show", "hunt", "--json").stdout)
    assert shown["asking"] == {"kind": "roll", "prompt": "Ana attacks Wolf: roll d12", "dice": [12]}
    ana = {
        "id": "a",
        "name": "Ana",
        "pc": True,
        "initiative": 18,
        "down": False,
        "hidden": False,
        "conditions": ["prone"],
        "empty": [],
    }
    assert shown["combatants"][0].items() >= (ana | {"pools": {"grit": {"current": 14, "max": 14}}}).items()
    assert tracker("list").stdout.startswith("hunt  prismatic  round 1")
    assert tracker("export", "hunt").stdout.startswith("# hunt")
    assert {path: path.stat().st_mtime_ns for path in folder.iterdir()} == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["show", "nothing"], "no fight"),
        (["play", "hunt", "--rules", "odd"], "uses the prismatic"),
        (["import", "nothing.md"], "No such file"),
        (["odds", "A", "B"], "marker"),
        (["open", "hunt"], "needs a terminal"),
        (["play", "hunt", "--rules", "chess"], "invalid choice"),
        (["recover", "hunt", "--from", "backup"], "not damaged"),
    ],
)
def test_an_error_gives_its_cause_and_exits_2(fight, arguments, cause):
    fight(name="hunt").close()
    done = tracker(*arguments)
    assert done.returncode == 2 and cause in done.stderr and "Traceback" not in done.stderr


def test_saves_may_be_named_before_or_after_the_command(tmp_path):
    tracker("--saves", tmp_path / "other", "play", "hunt", typed=SETUP)
    assert "hunt" in tracker("list", "--saves", tmp_path / "other").stdout
    assert "Ana is up" in tracker("show", tmp_path / "other" / "hunt.toml").stdout


def test_import_reports_what_it_skipped_and_keeps_the_rest(tmp_path):
    (tmp_path / "notes.md").write_text("Rat, 2 HP, bite d4\nImp, 3 HP, claw (d1)\n")
    done = tracker("import", "notes.md", "--rules", "odd", cwd=tmp_path)
    assert done.returncode == 2 and "notes.md, line 2: skipped. Imp" in done.stderr
    assert [
        (each["name"], each["attacks"])
        for each in json.loads(tracker("library", "--rules", "odd", "--json").stdout)
    ] == [("Rat", ["bite"])]
    assert "empty" in tracker("library").stdout


def test_odds_json():
    odds = json.loads(
        tracker("odds", "Ana, pc, level 2, DEX +1, rifle", "Wirewolf, Grit 2, Defense 3", "--json").stdout
    )
    assert odds["outcomes"] == {"whiff": "1/12", "miss": "1/12", "hit": "3/4", "whack": "1/12"}
    assert (odds["damage"]["0"], odds["damage"]["15"], odds["mean"]) == ("1/6", "1/12", 7.25)
    mook = json.loads(
        tracker("odds", "K, x (+0, d6)", "C, mook, Defense 11", "--rules", "rethought", "--json").stdout
    )
    assert mook["outcomes"] == {"miss": "1/2", "hit": "7/40", "down": "13/40"}


def test_a_forecast_repeats_under_a_seed():
    tracker("play", "hunt", typed=SETUP)
    one, same, other = (
        tracker("play", "hunt", "--seed", seed, typed="forecast\n").stdout for seed in (1, 1, 2)
    )
    assert "The party wins" in one and "Assumes" in one and one == same != other


def test_recover_lists_the_ways_and_takes_one(fight):
    table = fight("add Ana, Grit 9", "a -1", name="hunt")
    table.close()
    table.fight.path.write_bytes(table.fight.path.read_bytes()[:-200])
    assert "tracker recover" in tracker("show", "hunt").stderr
    assert "--from backup  gives 2 entries" in tracker("recover", "hunt").stdout
    assert "hunt.damaged" in tracker("recover", "hunt", "--from", "backup").stdout
    assert "Grit 8/9" in tracker("show", "hunt").stdout


def test_no_escape_sequence_is_printed():
    name = "A\x1b[2J\x07\x9bna"
    outputs = [
        tracker("play", name, typed=f"add {name}, pc, Grit 3\nnote {name}\n{name}x\n"),
        tracker("export", name),
        tracker("list"),
    ]
    printed = "".join(each.stdout + each.stderr for each in outputs)
    assert "Note: Ana" in printed and not set(printed) & set("\x1b\x07\x9b")


def test_commands_that_draw_nothing_do_not_import_textual():
    sample = Path(__file__).parent / "samples" / "party.csv"
    commands = [
        ["play", "x"],
        ["show", "x"],
        ["list"],
        ["import", str(sample)],
        ["library"],
        ["export", "x"],
        ["odds", "Ana", "Bor"],
    ]
    script = "import sys; from tracker.cli import main; "
    script += f"print([main(each) for each in {commands}], 'textual' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], input="", capture_output=True, encoding="utf-8")
    assert done.stdout.endswith(f"{[0] * 7} False\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_play_reads_its_input_whole_in_any_encoding(encoding):
    typed = "add “Groß”, Grit 9\r\nadd Zoë, Grit 7\r\nz -3\r\n".encode(encoding)
    done = subprocess.run(
        [sys.executable, "-m", "tracker", "play", "hunt", "--json"],
        input=typed,
        capture_output=True,
        check=True,
    )
    last = json.loads(done.stdout.splitlines()[-1])["combatants"]
    assert [(it["name"], it["pools"]["grit"]["current"]) for it in last] == [("Groß", 9), ("Zoë", 4)]


def test_a_short_line_of_utf_8_is_no_other_encoding():
    tracker("play", "hunt", typed=SETUP)
    assert "9 → 6" in tracker("play", "hunt", typed="w −3\n").stdout


def test_import_expands_a_pattern_keeps_namesakes_and_can_be_a_dry_run(tmp_path):
    (tmp_path / "barge.md").write_bytes("Bosun, 4 HP, “Groß”\nZoë, 2 HP".encode("cp1252"))
    (tmp_path / "galley.md").write_text("Bosun, 8 HP")
    arguments = ["import", str(tmp_path / "*.md"), "--rules", "odd"]
    tried = tracker(*arguments, "--dry-run")
    assert (tried.returncode, "Windows-1252" in tried.stdout, "HP 4, Groß" in tried.stdout) == (0, True, True)
    assert tracker("library", "--rules", "odd", "--json").stdout == "[]\n"
    tracker(*arguments)
    stored = json.loads(tracker("library", "--rules", "odd", "--json").stdout)
    assert [each["name"] for each in stored] == ["Bosun", "Bosun (galley)", "Zoë"]


def test_export_writes_its_own_file(tmp_path):
    tracker("play", "hunt", typed='add "[x] done", Grit 3\nadd Zoë, Grit 3\nnext\nis prone\n')
    for name in ("recap.csv", "recap.md"):
        assert tracker("export", "hunt", "--output", str(tmp_path / name)).returncode == 0
    assert (tmp_path / "recap.csv").read_bytes().startswith(b"\xef\xbb\xbfName,")
    written = (tmp_path / "recap.md").read_text(encoding="utf-8")
    assert written.startswith("# hunt") and "\n- \\[x] done" in written and "Zoë" in written
    assert "Cannot write" in tracker("export", "hunt", "--output", str(tmp_path)).stderr


def test_forecast_prints_bars_or_json_and_repeats_under_a_seed():
    tracker("play", "hunt", typed=SETUP)
    printed = tracker("forecast", "hunt", "--seed", 3).stdout
    assert printed.startswith("The party wins") and "Ana down" in printed and "━" in printed
    assert printed.startswith(tracker("play", "hunt", "--seed", 3, typed="forecast").stdout[:300])
    figures = json.loads(tracker("forecast", "hunt", "--json", "--seed", 3).stdout)
    assert f"wins {figures['careless']['wins']:.0%}" in printed and figures["careful"]["fights"] == 2500
    curve = json.loads(tracker("forecast", "hunt", "1-2", "wolf", "--json").stdout)
    assert [point["count"] for point in curve["points"]] == [1, 2]


def test_export_overwrites_only_by_force(fight, tmp_path):
    fight("add Ana, pc, Grit 9")
    notes = tmp_path / "notes.md"
    notes.write_text("mine")
    done = tracker("export", "fight", "--output", notes)
    assert (done.returncode, "--force" in done.stderr, notes.read_text()) == (2, True, "mine")
    tracker("export", "fight", "--output", notes, "--force", check=True)
    assert "Ana" in notes.read_text(encoding="utf-8")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Zoë", "É", "Œuf"])
def test_a_short_line_in_any_encoding(encoding, name):
    done = subprocess.run(
        [*TRACKER, "play", "hunt"], input=f"add {name}".encode(encoding), capture_output=True
    )
    assert done.stdout.decode().startswith(f"{name} (")
