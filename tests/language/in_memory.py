"""A fight that is never saved, and the corpus of sentences that are said in it.

Each line of a file in corpus/ is a JSON object. `setup` builds a fight in `rules`. `said` is the sentence.
`means` is the short lines that do the same, or null if it must change nothing. `must` says that it has to be
understood; otherwise it may be refused. `refusal` is words that its refusal holds, and `suggests` a line
that it offers. labelled.jsonl is model-labelled.
"""

import json
from functools import cache
from pathlib import Path
from random import Random

from msgspec.structs import replace

from tracker.actions.verbs import verbs_for
from tracker.engine.commands import Attack
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.journal import Journal, Open
from tracker.play.interpreter import Interpreter
from tracker.play.library_view import LibraryView
from tracker.play.suggesting import suggestions
from tracker.reports.printed import fight_json
from tracker.rulesets import RULESETS
from tracker.storage.folder import Folder
from tracker.storage.library import Library

CORPUS = [
    json.loads(line)
    for path in sorted(Path(__file__).with_name("corpus").glob("*.jsonl"))
    for line in path.read_text(encoding="utf-8").splitlines()
]


def _no_library(ruleset, journal):
    folder = Folder(Path(__file__).parent)
    return LibraryView(
        Library(folder.root / "none.toml", ruleset.name), ruleset, folder, journal, practice=True
    )


def entered(referee, line):
    """The referee after that line."""
    step = replace(referee, random=Random(1)).step(line)
    journal = referee.journal.with_record(step.record) if step.record else referee.journal
    return replace(referee, journal=journal, open=step.open, library=_no_library(referee.ruleset, journal))


@cache
def fight_after(rules, *lines):
    if lines:
        return entered(fight_after(rules, *lines[:-1]), lines[-1])
    ruleset = RULESETS[rules]
    journal = Journal(Encounter(house=dict(ruleset.usual_house)))
    return Interpreter(
        ruleset, verbs_for(ruleset, practice=True), journal, Open(), _no_library(ruleset, journal)
    )


def facts(referee):
    """What a GM would notice."""
    state = referee.journal.state
    question = referee.waiting().question if referee.open.pending else None
    shown = fight_json(referee.ruleset, state, question, referee.journal.flagged)
    if question and not isinstance(referee.open.pending.command, Attack):
        del shown["asking"]["prompt"]
    for who in shown["combatants"]:
        who["name"], who["attacks"] = who["name"].casefold(), None
        who["weapons"] = [weapon["dice"] for weapon in who["weapons"]]
        who["conditions"] = [
            (it.name, it.turns, it.anchor, it.edge, [replace(effect, source="") for effect in it.effects])
            for it in state[who["id"]].conditions
        ]
    return shown


def refusal_of(referee, line):
    """Its message and suggestions, or None if it is not refused."""
    try:
        referee.step(line)
    except Refused as why:
        return str(why), suggestions(referee, line, why)
    return None
