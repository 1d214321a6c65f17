"""Initiative, and moving within the order."""

from typing import Literal

from tracker.engine.combatant import Combatant
from tracker.engine.commands import Command, MoveAfter, MoveBefore
from tracker.engine.dice import D20, spell
from tracker.engine.encounter import BY_SIDES
from tracker.engine.errors import Refused
from tracker.engine.events import Moved, SideMoved
from tracker.engine.questions import Number, Roll
from tracker.engine.scene import Scene
from tracker.engine.sheet import INIT_BONUS
from tracker.engine.text import listed


def initiative(scene: Scene, command: Command) -> None:
    if scene.ruleset.turns == scene.state.turn_mode == BY_SIDES:
        raise Refused("These rules have no initiative. To let the foes go first: foes before party")
    given = command.number
    for squad in _squads(scene, command):
        names, bonus = listed(who.name for who in squad), squad[0].number(INIT_BONUS)
        if given is None:
            prompt = f"Initiative for {names}: type the result, or Enter rolls {spell((D20,), bonus)}."
            roll = Roll(squad[0].id, f"Initiative for {names}", (D20,), bonus, by=squad[0].id)
            given = scene.ask.number(Number(squad[0].id, prompt, roll))
        for who in squad:
            scene.change(who.id, initiative=given)
        scene.say(f"Initiative {given}: {names}.")
        given = None


def _squads(scene: Scene, command: Command) -> list[list[Combatant]]:
    """Those who share each number."""
    named = [scene[id] for id in command.who]
    if named and command.number is not None:
        return [named]
    squads: dict[str, list[Combatant]] = {}
    for who in named or [each for each in scene.state.combatants.values() if each.status.initiative is None]:
        squads.setdefault(who.status.squad or who.id, []).append(who)
    if not squads and command.number is not None and scene.state.turn:
        return [[scene[scene.state.turn]]]
    if not squads:
        raise Refused("Nobody is without initiative. To change one, name them: a init 14")
    return list(squads.values())


def move(scene: Scene, command: MoveBefore | MoveAfter) -> None:
    anchor = command.anchor
    if anchor in command.who:
        raise Refused("Nobody can be placed beside themselves.")
    place: Literal["before", "after"] = "before" if isinstance(command, MoveBefore) else "after"
    sides = [
        side for side in dict.fromkeys(scene[id].side for id in command.who) if side != scene[anchor].side
    ]
    if sides and scene.state.turn_mode == BY_SIDES:
        for side in sides if place == "before" else reversed(sides):
            scene.emit(SideMoved(side, place, scene[anchor].side))
        in_order = dict.fromkeys(who.side for who in scene.state.in_order())
        scene.say(f"The sides now go in this order: {', '.join(in_order)}.")
        return
    for id in command.who if place == "before" else reversed(command.who):
        scene.emit(Moved(id, place, anchor))
    scene.say(f"Moved {command.verb} {scene[anchor].name}: {listed(scene[id].name for id in command.who)}.")
