"""One Enter, several numbered entries."""

import pytest
from msgspec.structs import replace

from tracker.engine.commands import Damage
from tracker.engine.dice import read_dice
from tracker.engine.ruleset import Verb
from tracker.rulesets import RULESETS


def quake(scene, command):
    scene.say("The ground shakes.")
    for who in scene.state.in_order():
        if not who.down:
            scene.then(Damage(read_dice("d6"), who=(who.id,), text="-d6"))


@pytest.fixture
def shaken(fight, monkeypatch):
    verbs = (
        Verb("quake", "quake", "Hurt everyone", quake, "never"),
        Verb("echo", "echo", "Never stop", lambda scene, command: scene.then(command), "never"),
    )
    monkeypatch.setitem(RULESETS, "shaky", replace(RULESETS["prismatic"], name="shaky", verbs=verbs))
    return fight("add Ana, Grit 20", "add Bor, Grit 20", "quake", rules="shaky")


def test_they_are_numbered_and_undo_as_one_and_redo_never_rolls_again(shaken):
    after = shaken.state
    assert [entry.line for entry in shaken.fight.journal.entries[2:]] == ["quake", "a -d6", "b -d6"]
    assert shaken.left("a") < 20 and shaken.left("b") < 20
    assert shaken.restart().type("undo").said.startswith("Undo 3 to 5: The ground shakes.")
    assert (len(shaken.fight.journal.entries), shaken.left("a"), shaken.left("b")) == (2, 20, 20)
    assert shaken.restart().type("redo").state == after


def test_a_preview_rolls_none_of_them(shaken):
    step = shaken.fight.preview("quake")
    assert (step.stop.by_app, step.record) == (True, None)


def test_each_can_be_fixed_or_struck_alone(shaken):
    shaken.type("fix 4 a -d6 6", "strike 5")
    assert (shaken.left("a"), shaken.left("b"), shaken.fight.journal.flagged) == (14, 20, [])


def test_one_that_would_no_longer_follow_does_nothing_until_it_would_again(shaken):
    left = shaken.left("a")
    shaken.type("fix 1 add Ana, Grit 0/20")
    assert [note.text for note in shaken.entry(4).notes] == ["No longer happens: a -d6"]
    assert (shaken.type("fix 1 add Ana, Grit 20").left("a"), shaken.fight.journal.flagged) == (left, [])


def test_an_entry_that_would_now_lead_to_another_is_flagged(shaken):
    shaken.type("undo", "a -20", "quake")
    assert "followed by “a -d6”" in shaken.type("strike 3").entry(4).flag


def test_an_endless_chain_is_refused(shaken):
    shaken.refuses("echo", "limit")
