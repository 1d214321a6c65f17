import ast
import re
from pathlib import Path

import pytest

import tracker
from tracker.actions.verbs import verbs_for
from tracker.engine.scene import Scene
from tracker.engine.script import Script
from tracker.rulesets import RULESETS

PACKAGE = Path(tracker.__file__).parent
JARGON = (
    r"grit|whiff|whack|dodg|fierce|vitality|brawn|mook|detachment|enhance|impair|counterattack|defense"
    r"|advantage|death.sav"
)
# Some ruleset uses each of these too, but they are ordinary words of the tracker.
SHARED = {"hp", "save", "down", "rest", "hit", "crit", "die", "resistance", "immunity", "vulnerability"}


def own_words(ruleset):
    words = [each.word for each in ruleset.verbs] + [each.key for each in ruleset.fields + ruleset.outcomes]
    return {*words, *(each.name for each in ruleset.house_rules)} - SHARED


def test_no_rule_word_is_used_outside_the_rulesets():
    words = set().union(*map(own_words, RULESETS.values()))
    found = []
    for path in PACKAGE.rglob("*.py"):
        if {"rulesets", "migrations"} & set(path.relative_to(PACKAGE).parts):
            continue
        source = path.read_text(encoding="utf-8")
        # Docstrings and comments may use a ruleset as their example.
        code = re.sub(r'""".*?"""|#[^\n]*', "", source, flags=re.DOTALL)
        strings = [node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant)]
        used = re.findall(JARGON, code, re.IGNORECASE) + [each for each in strings if each in words]
        found += [(path.name, word) for word in used]
    assert found == []


@pytest.mark.parametrize("line", ["add Goblin", "add party", "a save", "end"])
def test_an_action_reads_no_file(fight, line):
    table = fight(
        "add Ana, pc, Grit 9", "add Goblin, Grit 5", "add Bor, pc, Grit 9", "a,g,b save", "b remove"
    )
    step = table.fight.preview(line)
    table.fight.library.path.unlink()
    ruleset = table.fight.ruleset
    scene = Scene(ruleset, table.state, Script())
    verbs_for(ruleset)[step.command.verb].act(scene, step.command)
    assert tuple(scene.events) == step.record.events
