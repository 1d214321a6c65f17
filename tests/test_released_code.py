"""What programs and rulesets were written against keeps working."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from msgspec.structs import replace

from tracker.engine.combatant import STANDING, Condition
from tracker.engine.events import Changed, ConditionSet
from tracker.engine.ruleset import Verb
from tracker.rulesets import RULESETS

HERE = Path(__file__).parent
NAMES = [line.split() for line in (HERE / "released_names.txt").read_text().splitlines()[1:]]


def test_the_released_program_runs_unchanged():
    done = subprocess.run([sys.executable, HERE / "released_program.py"], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("The released program runs.\n", "")


@pytest.mark.parametrize("line", NAMES, ids=lambda line: line[0])
def test_every_released_name_can_be_imported(line):
    module, *names = line
    assert [name for name in names if not hasattr(import_module(module), name)] == []


def test_a_ruleset_may_still_override_with_text_and_keep_a_number_in_a_condition(fight, monkeypatch):
    def hex(scene, command):
        (id,) = command.who
        scene.emit(ConditionSet(id, Condition("doom", value=int(command.text))))
        scene.emit(Changed(id, override={"1": "a hex", "2": STANDING, "3": ""}[command.text]))

    hexing = replace(RULESETS["odd"], name="hexing", verbs=(Verb("hex", "hex", "Hex", hex, text="[123]"),))
    monkeypatch.setitem(RULESETS, "hexing", hexing)
    table = fight("add Ash, 5 HP", "a hex 1", rules="hexing").restart()
    assert (table["a"].down, f"{table['a'].override}", table["a"].condition("doom").value) == (
        True,
        "a hex",
        1,
    )
    assert table.type("a hex 2").restart()["a"].override == STANDING
    assert not table.type("a hex 3").restart()["a"].override


def test_a_line_for_the_screen_says_what_it_requests_and_changes_nothing(fight):
    table = fight("add Ana, pc, Grit 9, sword", "add Wolf, Grit 9", "a>w")
    assert [table.fight.submit(line).request for line in ("help", "add", "w edit")] == ["help", "add", "edit"]
    assert (table.dice, table.fight.submit("5").request) == ([8], "")
