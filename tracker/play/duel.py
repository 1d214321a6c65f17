"""Two stat lines set against each other, for `tracker odds`."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.actions.verbs import verbs_for
from tracker.engine import limits
from tracker.engine.attacks import make_attack
from tracker.engine.commands import Attack
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.events import Joined
from tracker.engine.evolve import evolve
from tracker.engine.questions import Number, Unanswered
from tracker.engine.ruleset import Ruleset
from tracker.engine.scene import Scene
from tracker.engine.script import Script
from tracker.engine.text import tidy
from tracker.language.creatures import sketch_of
from tracker.language.line import Reader
from tracker.language.membership import called
from tracker.language.sheet_building import sketched
from tracker.language.statline import read_parts, split_name
from tracker.storage.library import Library


def duel(
    ruleset: Ruleset, library: Library, attacker: str, target: str, options: Sequence[str]
) -> tuple[Encounter, Attack, str]:
    """The fight, the attack and its title. Names are optional, and a target needs no main pool."""
    state = Encounter()
    for id, text, unnamed in (("a", attacker, "Attacker"), ("t", target, "Target")):
        name, parts = split_name(text, ruleset)
        stored = None if parts else called(name, library.creatures())
        who = (
            sketch_of(stored, ruleset)
            if stored
            else sketched(read_parts(parts, ruleset, name or unnamed), ruleset)
        )
        if ruleset.is_marker(who) and parts:
            who = sketched(read_parts([*parts, f"HP {limits.NUMBER}"], ruleset, who.name), ruleset)
        evolve(state, Joined(replace(who, id=id)))
    reader = Reader(tidy(" ".join(options)), verbs_for(ruleset), state)
    line = reader.more(Attack(who=("a",), targets=("t",)))
    if line.answers:
        raise Refused(f"Odds take options, not dice: {' '.join(map(str, line.answers))}.")
    scene = Scene(ruleset, state, Script())
    assert isinstance(line.command, Attack)
    try:
        make_attack(scene, line.command)
    except Unanswered as stop:
        if isinstance(stop.question, Number):
            raise Refused(
                f"{stop.question.prompt} Give it in the stat line, such as: DEX save vs 12"
            ) from None
    return state, line.command, scene.title
