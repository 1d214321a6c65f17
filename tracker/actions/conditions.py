"""`is` and `not`."""

import re

from tracker.engine import limits
from tracker.engine.combatant import STANDING, Combatant, Condition
from tracker.engine.errors import Refused
from tracker.engine.events import Changed, ConditionEnded, ConditionSet
from tracker.engine.ruleset import Command
from tracker.engine.scene import Scene
from tracker.engine.text import counted, fold, listed, starting_with
from tracker.language.creatures import DOWN
from tracker.language.line import read_one

_DURATION = re.compile(
    r"(?P<name>.+?)(?: (?:for )?(?P<turns>-?[0-9]+)(?: (?:turn|round)s?)?"
    r"| until (?:the )?(?P<edge>start|end)(?: of\b)? ?(?P<anchor>.*))?"
)


def apply(scene: Scene, command: Command) -> None:
    written = _DURATION.fullmatch(command.text.lower())
    assert written  # the pattern takes any text
    name = written["name"]
    if name.startswith("not "):
        lift(scene, Command("not", command.who, text=name[4:]))
        return
    limits.check(len(name), limits.NAME, "characters in a name")
    if name.isdigit():
        raise Refused(f"Name the condition first: is stunned {name}")
    if name == DOWN and name != command.text.lower():
        raise Refused("Down has no duration. It lasts until “not down”.")
    turns = limits.number(written["turns"] or "1")
    if turns < 1:
        raise Refused("A condition lasts at least 1 turn.")
    anchor = read_one(written["anchor"], scene.state) if written["edge"] else ""
    for id in command.who:
        clock = anchor or (id if written["turns"] else "")
        condition = Condition(name, clock, "start" if written["edge"] == "start" else "end", turns)
        scene.emit(Changed(id, override="the GM's call") if name == DOWN else ConditionSet(id, condition))
    how_long = f" for {counted(turns, 'turn')}" if written["turns"] else ""
    if anchor:
        how_long = f" until the {written['edge']} of {scene[anchor].name}'s next turn"
    names = listed(scene[id].name for id in command.who)
    scene.say(f"{names} {'is' if len(command.who) == 1 else 'are'} {name}{how_long}.")


def lift(scene: Scene, command: Command) -> None:
    everyone = [scene[id] for id in command.who]
    held = dict.fromkeys(name for who in everyone for name in _held(who))
    found = starting_with(command.text, held)
    if len(found) != 1:
        now = f" Now: {listed(held)}." if held else ""
        whom = f"{everyone[0].name} is not" if len(everyone) == 1 else "None of them is"
        raise Refused(
            f"“{command.text}” could be {listed(found, 'or')}." if found else f"{whom} {command.text}.{now}"
        )
    for who in everyone:
        if fold(found[0]) in map(fold, _held(who)):
            scene.emit(
                Changed(who.id, override=STANDING) if found[0] == DOWN else ConditionEnded(who.id, found[0])
            )
            scene.say(f"{who.name} is no longer {found[0]}.")


def _held(who: Combatant) -> list[str]:
    return [each.name for each in who.conditions] + [DOWN] * who.down
