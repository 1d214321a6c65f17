"""`is` and `not`."""

from tracker.engine.combatant import STANDING, Combatant, Condition, downed_by
from tracker.engine.commands import Command, LiftedCondition, NewCondition
from tracker.engine.errors import Refused
from tracker.engine.events import Changed, ConditionEnded, ConditionSet, Event, RuleStateEnded
from tracker.engine.scene import Scene
from tracker.engine.text import comparable, counted, listed, starting_with
from tracker.language.creatures import DOWN


def apply(scene: Scene, command: Command) -> None:
    if isinstance(command.details, LiftedCondition):  # `is not prone`
        lift(scene, command)
        return
    new = command.details_as(NewCondition)
    for id in command.who:
        if new.name == DOWN:
            scene.emit(Changed(id, override=downed_by("the GM's call")))
        elif new.turns:
            scene.emit(ConditionSet(id, Condition(new.name, anchor=id, turns=new.turns)))
        else:
            scene.emit(ConditionSet(id, Condition(new.name, new.anchor or "", new.edge)))
    how_long = f" for {counted(new.turns, 'turn')}" if new.turns else ""
    if new.anchor:
        how_long = f" until the {new.edge} of {scene[new.anchor].name}'s next turn"
    names = listed(scene[id].name for id in command.who)
    scene.say(f"{names} {'is' if len(command.who) == 1 else 'are'} {new.name}{how_long}.")


def lift(scene: Scene, command: Command) -> None:
    everyone = [scene[id] for id in command.who]
    name = _meant(command.details_as(LiftedCondition).name, everyone)
    for who in everyone:
        if event := _lifting(name, who):
            scene.emit(event)
            scene.say(f"{who.name} is no longer {name}.")


def _meant(start: str, everyone: list[Combatant]) -> str:
    held = dict.fromkeys(name for who in everyone for name in _held(who))
    found = starting_with(start, held)
    if len(found) > 1:
        raise Refused(f"“{start}” could be {listed(found, 'or')}.")
    if not found:
        whom = f"{everyone[0].name} is not" if len(everyone) == 1 else "None of them is"
        now = f" Now: {listed(held)}." if held else ""
        raise Refused(f"{whom} {start}.{now}")
    return found[0]


def _held(who: Combatant) -> list[str]:
    names = [each.name for each in who.conditions + who.rule_states]
    return [*names, DOWN] if who.down else names


def _lifting(name: str, who: Combatant) -> Event | None:
    """The GM's own condition comes before a ruleset's state of the same name."""
    if comparable(name) not in map(comparable, _held(who)):
        return None
    if name == DOWN:
        return Changed(who.id, override=STANDING)
    return ConditionEnded(who.id, name) if who.condition(name) else RuleStateEnded(who.id, name)
