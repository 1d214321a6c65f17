"""Files written by released versions. They are never regenerated, and must always open."""

import json
import shutil
from pathlib import Path

import pytest
from msgspec.structs import asdict

from tracker.engine.encounter import Encounter
from tracker.language.creatures import sketch_of
from tracker.play.user_data import UserData
from tracker.reports.printed import combatant_json, fight_json
from tracker.ui.app_state import AppState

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
    return UserData(folder), json.loads((folder / "expected.json").read_text(encoding="utf-8"))


def test_saves_open_whole_and_can_be_played_on(released):
    user_data, expected = released
    for name, shown in expected["saves"].items():
        fight = user_data.open(user_data.folder.named(name))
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
        assert user_data.read(fight.path).state == state


def test_libraries_open_whole(released):
    user_data, expected = released
    for rules, creatures in expected["libraries"].items():
        ruleset = user_data.ruleset(rules)
        assert includes(
            [
                combatant_json(sketch_of(each, ruleset), ruleset)
                for _, each in sorted(user_data.library(ruleset).creatures().items())
            ],
            creatures,
        )


def test_the_config_opens_whole(released):
    user_data, expected = released
    config = asdict(user_data.config) | {
        "problems": AppState(user_data).greeting,
        "definitions": user_data.config.define,
        "accepts_phone_answers": user_data.config.phone_answers == "accept",
    }
    assert {key: config[key] for key in expected["config"]} == expected["config"]
