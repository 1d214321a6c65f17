"""What the README and the manual show is what the product does."""

import io
import json
import re
import runpy
import shlex
from pathlib import Path

import pytest

from tracker.cli import main
from tracker.importers.reading import read_text
from tracker.play.user_data import UserData
from tracker.reports.printed import fight_json
from tracker.rulesets import RULESETS
from tracker.ui.app_state import AppState

ROOT = Path(__file__).parents[1]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
}


def blocks(page, language):
    return re.findall(rf"^```({language})( new)?\n(.*?)^```", PAGES[page], re.MULTILINE | re.DOTALL)


def table_examples(start, stop, column):
    section = PAGES["docs/line.md"].partition(start)[2].partition(stop)[0]
    cells = [row.split(" | ")[column] for row in section.splitlines() if row.startswith("| ")]
    return [example for cell in cells for example in re.findall("`([^`]+)`", cell)]


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "|".join(RULESETS))])
def test_transcripts(page, monkeypatch, capsys):
    name = "fight"
    for rules, new, text in blocks(page, "|".join(RULESETS)):
        name += new
        for typed, _, shown in (
            each.partition("\n") for each in re.split("^> ", text, flags=re.MULTILINE)[1:]
        ):
            monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
            main(["play", name, "--rules", rules])
            assert capsys.readouterr() == (shown, "")


@pytest.mark.parametrize(
    "line", table_examples("## Plain", "## Stat lines", -1) + table_examples("## Attacks", "## Plain", 0)
)
def test_example_lines(fight, line):
    table = fight(
        "add Ana, pc, Grit 14, DEX 12 (+1), rifle, knife d4",
        "add Wirewolf, Grit 24, bite d8",
        "add 2 Goblin, Grit 7, bite d6",
        "next",
        "g1 is prone",
        "g1 save",
        "add Bor, pc, Grit 9",
        "b save",
        "b remove",
        "note x",
        "undo",
    )
    step = table.fight.submit(line)
    assert step.record or step.stop or step.command or step.load or step.notes


@pytest.mark.parametrize("part", table_examples("## Stat lines", "## Commands", 1))
def test_example_parts(fight, part):
    assert fight(f"add Imp, {part}")["i"].traits in ((), ("Fierce",), ("Defense 3 in shadow",))


def test_the_example_command(capsys):
    ((_, _, text),) = blocks("docs/playing.md", "console")
    command, _, shown = text.partition("\n")
    main(shlex.split(command)[2:])
    assert capsys.readouterr().out.startswith(shown)


@pytest.mark.parametrize(
    ("language", "rules", "names"),
    [
        ("markdown", "odd", ["marsh lurker", "clerks"]),
        ("csv", "prismatic", ["ana"]),
        ("toml", "prismatic", ["ana"]),
    ],
)
def test_the_example_imports(language, rules, names):
    found = read_text(blocks("docs/library.md", language)[0][2], RULESETS[rules])
    assert (list(found.creatures), found.remarks) == (names, [])


def test_the_example_config(folder):
    folder.mkdir()
    (folder / "config.toml").write_text(blocks("docs/files.md", "toml")[0][2])
    app_state = AppState(UserData(folder))
    assert (app_state.theme, app_state.keymap.action("f5"), app_state.user_data.notices) == (
        "light",
        "forecast",
        [],
    )


def test_the_example_json(fight):
    table = fight(
        "add Ana, pc, Grit 9/14, Defense 2, rifle, init 18",
        "add Wirewolf, Grit 24",
        "next",
        "is prone",
        "w 3",
        "w anyway",
    )
    printed = fight_json(table.fight.ruleset, table.state, table.asking)
    assert json.loads(blocks("docs/line.md", "json")[0][2]) == printed | {
        "combatants": printed["combatants"][:1]
    }


@pytest.mark.parametrize("page", PAGES)
def test_links(page):
    for target, _, anchor in (
        link.partition("#") for link in re.findall(r"\]\((?!https)([^)]+)\)", PAGES[page])
    ):
        text = ((ROOT / page).parent / target).read_text(encoding="utf-8")
        assert not anchor or anchor in [
            re.sub(r"[^\w -]", "", it).lower().replace(" ", "-")
            for it in re.findall("^#+ (.*)", text, re.MULTILINE)
        ]


def test_the_screenshot_is_current():
    script = runpy.run_path(str(ROOT / "docs" / "screenshot.py"))

    def words(svg):
        return "".join(re.findall(r">([^<]*)</text>", svg)).replace("&#160;", "")

    for file in script["PICTURES"]:
        drawn = (ROOT / "docs" / file).read_text(encoding="utf-8")
        assert words(script["picture"](file)) == words(drawn), "Run: python docs/screenshot.py"
