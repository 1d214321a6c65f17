"""Fleeing, surrender and death, and coming back. None of them moves the turn."""

from tracker.engine.commands import Command
from tracker.engine.conditions import seal_fate
from tracker.engine.errors import Refused
from tracker.engine.scene import Scene
from tracker.engine.status import DEAD, FLED, SURRENDERED
from tracker.engine.text import listed

_WORDS = {DEAD: ("is dead", "are dead"), FLED: ("flees", "flee"), SURRENDERED: ("surrenders", "surrender")}


def leave(fate: str, scene: Scene, command: Command) -> None:
    """Of a group, those who are down can do nothing but die."""
    ids = [id for id in command.who if fate == DEAD or not (command.who_groups and scene[id].down)]
    if not ids:
        raise Refused("None of them is standing.")
    for id in ids:
        seal_fate(scene, id, fate)
    one, many = _WORDS[fate]
    scene.say(f"{listed(scene[id].name for id in ids)} {one if len(ids) == 1 else many}.")


def come_back(scene: Scene, command: Command) -> None:
    ids = [id for id in command.who if scene[id].status.out]
    if not ids:
        whom = f"{scene[command.who[0]].name} has not" if len(command.who) == 1 else "None of them has"
        raise Refused(f"{whom} fled or surrendered.")
    for id in ids:
        scene.change(id, out="", arrives=0)
    scene.say(f"{listed(scene[id].name for id in ids)} {'returns' if len(ids) == 1 else 'return'}.")
