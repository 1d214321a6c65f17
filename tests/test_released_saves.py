"""Files written by released versions. They are never regenerated, and must always open."""

import json
import shutil
from pathlib import Path

import pytest
from msgspec.structs import asdict

from tracker.engine.encounter import Encounter
from tracker.language.creatures import sketch_of
from tracker.reports.printed import combatant_json, fight_json
from tracker.shelf import Shelf
from tracker.ui.desk import Desk

RELEASES = sorted(path for path in Path(__file__).with_name("released_saves").iterdir() if path.is_dir())


def includes(found, expected):
    """Later versions may add keys, and reword prompts."""
    if isinstance(expected, dict):
        return all(includes(found[key], value) for key, value in expected.items() if key != "prompt")
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(includes, found, expected))
    return found == expected


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def released(request, folder):
    shutil.copytree(request.param, folder)
    return Shelf(folder), json.loads((folder / "expected.json").read_text(encoding="utf-8"))


def test_saves_open_whole_and_can_be_played_on(released):
    shelf, expected = released
    for name, shown in expected["saves"].items():
        fight = shelf.open(shelf.folder.named(name))
        assert includes(fight_json(fight.ruleset, fight.state, fight.waiting.question), shown)
        state, steps = fight.state, 0
        if fight.waiting.stop:
            fight.submit("cancel")
        while fight.journal.undoable:
            steps += bool(fight.submit("undo").record)
        assert fight.state == Encounter(fight.header.house)
        for _ in range(steps):
            fight.submit("redo")
        fight.close()
        assert shelf.read(fight.path).state == state


def test_libraries_open_whole(released):
    shelf, expected = released
    for rules, creatures in expected["libraries"].items():
        ruleset = shelf.ruleset(rules)
        assert includes(
            [
                combatant_json(sketch_of(each, ruleset))
                for _, each in sorted(shelf.library(ruleset).creatures().items())
            ],
            creatures,
        )


def test_the_config_opens_whole(released):
    shelf, expected = released
    config = asdict(shelf.config) | {
        "problems": Desk(shelf).greeting,
        "definitions": shelf.config.define,
        "accepts_phone_answers": shelf.config.phone_answers == "accept",
    }
    assert {key: config[key] for key in expected["config"]} == expected["config"]
