"""Initiative, and moving within the order."""

from typing import Literal

from tracker.engine.combatant import Combatant
from tracker.engine.commands import Command, MoveAfter, MoveBefore
from tracker.engine.encounter import BY_SIDES
from tracker.engine.errors import Refused
from tracker.engine.events import Moved, SideMoved
from tracker.engine.initiative import ask_for, is_rolled_each_round, squads_of
from tracker.engine.scene import Scene
from tracker.engine.text import listed


def initiative(scene: Scene, command: Command) -> None:
    if scene.state.turn_mode == BY_SIDES and is_rolled_each_round(scene.ruleset, scene.state):
        raise Refused("The sides roll initiative as each round starts. Space goes on.")
    if scene.ruleset.turns == scene.state.turn_mode == BY_SIDES:
        raise Refused("These rules have no initiative. To let the foes go first: foes before party")
    for place, squad in enumerate(_squads(scene, command)):
        ask_for(scene, squad, None if place else command.number)


def _squads(scene: Scene, command: Command) -> list[list[Combatant]]:
    """Those who share each number."""
    named = [scene[id] for id in command.who]
    if named and command.number is not None:
        return [named]
    lacking = [who for who in scene.state.combatants.values() if who.status.initiative is None]
    squads = squads_of(named or lacking, scene.ruleset.initiative)
    if not squads and command.number is not None and scene.state.turn:
        return [[scene[scene.state.turn]]]
    if not squads:
        raise Refused("Nobody is without initiative. To change one, name them: a init 14")
    return squads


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
