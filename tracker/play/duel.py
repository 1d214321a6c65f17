"""Two stat lines set against each other, for `tracker odds`."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from tracker.actions.verbs import verbs_for
from tracker.engine import limits
from tracker.engine.attacks import make_attack
from tracker.engine.commands import ATTACK, Command
from tracker.engine.creature import called
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.events import Joined
from tracker.engine.evolve import evolve
from tracker.engine.questions import Unanswered
from tracker.engine.ruleset import Ruleset
from tracker.engine.scene import Scene
from tracker.engine.script import Script
from tracker.engine.text import tidy
from tracker.language.creatures import sketch_of
from tracker.language.line import Reader
from tracker.language.statline import read_parts, split_name
from tracker.storage.library import Library


def duel(
    ruleset: Ruleset, library: Library, attacker: str, target: str, options: Sequence[str]
) -> tuple[Encounter, Command, str]:
    """The fight, the attack and its title. Names are optional, and a target needs no main pool."""
    state = Encounter()
    for id, text, unnamed in (("a", attacker, "Attacker"), ("t", target, "Target")):
        name, parts = split_name(text, ruleset)
        stored = None if parts else called(name, library.creatures())
        who = (
            sketch_of(stored, ruleset)
            if stored
            else read_parts(parts, ruleset, name or unnamed).sketch(ruleset)
        )
        if ruleset.is_marker(who) and parts:
            who = read_parts([*parts, f"HP {limits.NUMBER}"], ruleset, who.name).sketch(ruleset)
        evolve(state, Joined(replace(who, id=id)))
    reader = Reader(tidy(" ".join(options)), verbs_for(ruleset), state)
    line = reader.more(Command(ATTACK, ("a",), ("t",)))
    if line.answers:
        raise Refused(f"Odds take options, not dice: {' '.join(map(str, line.answers))}.")
    scene = Scene(ruleset, state, Script())
    with suppress(Unanswered):
        make_attack(ruleset, scene, line.command)
    return state, line.command, scene.title
