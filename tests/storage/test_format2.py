"""The fights in format2/ were written by release 0.1.0 from random lines, and are never regenerated.

levels.json has what that release showed of each, as it stood and after each undo.
"""

import json
import shutil
from pathlib import Path

import pytest

from tracker.reports.printed import fight_json

FILES = Path(__file__).with_name("format2")
LEVELS = json.loads((FILES / "levels.json").read_text(encoding="utf-8"))


def in_brief(shown):
    people = [
        f"{it['id']} {it['side']} {[pool['current'] for pool in it['pools'].values()]} {it['conditions']} "
        f"{it['down']} {it['out']} {it['empty']} {it['uses']} {it['stats']}"
        for it in shown["combatants"]
    ]
    return f"{shown['round']} {shown['up']} {shown['flagged']} {'; '.join(people)}"


@pytest.fixture(params=LEVELS)
def old(request, fight, folder):
    shutil.copytree(FILES, folder, dirs_exist_ok=True)
    table = fight(name=request.param, rules=None)
    return table.type("cancel") if table.fight.waiting.open.pending else table


def test_it_keeps_its_state_at_every_undo_level(old):
    found = []
    while True:
        found.append(in_brief(fight_json(old.fight.ruleset, old.state, None, old.fight.journal.flagged)))
        if not old.fight.journal.undoable:
            break
        old.type("undo")
    assert found == LEVELS[old.fight.name] and not old.restart().fight.notices


def test_judging_it_all_again_flags_nothing_new(old):
    old.type(*["undo"] * old.state.ended)
    flagged = old.fight.journal.flagged
    assert old.type(f"fix 1 {old.entry(1).typed}").fight.journal.flagged == flagged


OLD_LIBRARY = """format = {}
rules = "prismatic"
{}
[[creature]]
name = "Bear"
stats = "Grit 9, Neutral"

[[creature]]
name = "Ana"
stats = "pc, Grit 9, Neutral"
"""


@pytest.mark.parametrize("comment", ["", "# mine"])
@pytest.mark.parametrize("was_rewritten", [False, True])
def test_an_old_alignment_is_no_side(fight, folder, was_rewritten, comment):
    path = folder / "library" / "prismatic.toml"
    path.parent.mkdir()
    path.write_text(OLD_LIBRARY.format(2 if was_rewritten else 1, comment))
    if was_rewritten:
        path.with_suffix(".format-1").write_text(OLD_LIBRARY.format(1, ""))
    fight("add Monk, neutral, Grit 5", "m save", name="one")
    table = fight("add bear", "add ana", "add monk")
    assert [(who.side, who.traits) for who in table.state.combatants.values()] == [
        ("foes", ("Neutral",)), ("party", ("Neutral",)), ("neutral", ()),
    ]  # fmt: skip
