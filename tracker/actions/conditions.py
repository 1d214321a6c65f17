"""`is`, `not` and `define`."""

from msgspec.structs import replace

from tracker.actions import leaving
from tracker.engine.combatant import Combatant
from tracker.engine.commands import Command, Define, Fate, LiftedCondition, SetConditions
from tracker.engine.conditions import FATES, SURPRISED, apply_condition
from tracker.engine.damage import is_immune_to
from tracker.engine.effects import AnyEffect, Label, NewCondition, SkipsTurn, as_written, of_kind
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.events import ConditionEnded, Defined, Event, Noted, RuleStateEnded, StatusChanged
from tracker.engine.scene import Scene
from tracker.engine.status import DEAD, DOWN, FLED, STANDING, spellings_of
from tracker.engine.text import comparable, listed, starting_with, unlabelled

SURPRISE = SetConditions(
    (NewCondition(SURPRISED, turns=1, effects=(SkipsTurn(source="no turn", cause=SURPRISED),)),),
    text=f"{SURPRISED} 1 (no turn)",
)
_MAY_MEAN_MORE = {
    "out": "To have their turns skipped: {} is down",
    "dying": "To have their turns skipped: {} is down",
    "friendly": "To change sides: {} set ally",
    "hostile": "To change sides: {} set foe",
}


def change(scene: Scene, command: SetConditions) -> None:
    for each in command.each:
        if isinstance(each, LiftedCondition):
            _lift(scene, command, each)
        elif isinstance(each, Fate):
            leaving.leave(each.fate, scene, command)
        else:
            _apply(scene, command, each)


def _apply(scene: Scene, command: Command, new: NewCondition) -> None:
    for who in map(scene.__getitem__, command.who):
        if who.status.killed:
            scene.hint(f"{who.name} is dead, and stays so. If that is wrong: {who.id} not dead", "warning")
        if is_immune_to(new.name, who):
            scene.warn(f"{who.name} is immune to being {new.name}, but you have the last word.")
    is_familiar = comparable(unlabelled(new.name)) in (
        *scene.ruleset.conditions,
        *scene.state.conditions_used,
    )
    what = apply_condition(scene, command.who, new, "the GM's call")
    what = f"in {what}" if _is_cover(new.name) else what
    names = listed(scene[id].name for id in command.who)
    scene.say(f"{names} {'is' if len(command.who) == 1 else 'are'} {what}.")
    _mention_labels(scene, new.effects)
    bearer = scene[command.who[0]]
    condition = bearer.condition(new.name)
    is_only_a_label = condition and not bearer.effects_of(condition)
    if is_only_a_label and new.name == SURPRISED:
        scene.offer(replace(SURPRISE, who=command.who), f"Should {names} lose a turn?", title="Surprised?")
        scene.hint(f"It then asks if they lose a turn. At once: surprise {','.join(command.who)}")
    elif is_only_a_label and new.name in _MAY_MEAN_MORE:
        scene.hint(f"Only a label. {_MAY_MEAN_MORE[new.name].format(','.join(command.who))}", "warning")
    elif is_only_a_label and new.name == "hiding" and not bearer.is_of_the_party and not bearer.status.hidden:
        scene.say(f"The players still see it. To stop that: {','.join(command.who)} hide", "warning")
    elif is_only_a_label and not (is_familiar or new.save or new.upkeep or bearer.down):
        scene.say("That is only a label. What it does is by hand.", "quiet")
    if "(" in new.name:
        scene.hint("Its brackets hold no effect or duration, so they are only part of the name.")


def _is_cover(condition: str) -> bool:
    """The one usual condition that is a noun."""
    return unlabelled(condition) in ("cover", "half cover", "three-quarters cover")


def _lift(scene: Scene, command: Command, lifted: LiftedCondition) -> None:
    everyone = [scene[id] for id in command.who]
    name = _meant(lifted, everyone)
    state = f"in {name}" if _is_cover(name) else name
    for who in everyone:
        if event := _lifting(name, who):
            scene.emit(event)
            is_back = who.status.out and not scene[who.id].status.out
            scene.say(f"{who.name} returns." if is_back else f"{who.name} is no longer {state}.")


def define(scene: Scene, new: Define) -> None:
    if not new.meaning and comparable(new.name) not in scene.state.definitions:
        raise Refused(f"“{new.name}” has no definition to take back.")
    scene.emit(Defined(new.name, new.meaning, new.replaced))
    scene.say(f"From now on, {new.name} means: {as_written(new.meaning) or 'only what it says'}.")
    _mention_labels(scene, new.meaning)


def definitions(state: Encounter) -> list[Noted]:
    lines = [f"{effects[0].cause} ({as_written(effects)})" for effects in state.definitions.values()]
    return [Noted(line) for line in lines or ["Nothing is defined. Try: define stunned (no turn)"]]


def _mention_labels(scene: Scene, effects: tuple[AnyEffect, ...]) -> None:
    if labels := of_kind(Label, effects):
        scene.hint(f"Only a label: {as_written(labels)}", "warning")


def _meant(lifted: LiftedCondition, everyone: list[Combatant]) -> str:
    held = dict.fromkeys(name for who in everyone for name in _held(who))
    start = lifted.name
    found = starting_with(start, held) or starting_with(lifted.bare_name or start, held)
    found = found or [name for name in held if name in spellings_of(lifted.bare_name or start)]
    found = found or starting_with(start.removeprefix("in "), held)  # `not in cover`
    found = found or [name for name in held if _is_cover(name) and start.endswith("cover")]
    if not found and start == "hidden" and "hiding" in held:  # which is what `ana hides` gives
        return "hiding"
    if not found and FATES.get(start.lower()) == FLED and FLED in held:
        return FLED
    if len(found) > 1:
        raise Refused(f"“{start}” could be {listed(found, 'or')}.")
    if not found:
        raise Refused(_why_not(start, everyone, list(held)))
    return found[0]


def _why_not(start: str, everyone: list[Combatant], held: list[str]) -> str:
    who = everyone[0]
    if who.status.killed and start.lower() == DOWN:
        return f"{who.name} is dead, until “{who.id} not dead”."
    if who.dead and start.lower() == DEAD:
        return f"{who.name} is dead by the numbers. Heal that first: {who.id} +1 {who.life.pool}"
    whom = f"{who.name} is not" if len(everyone) == 1 else "None of them is"
    return f"{whom} {start}. Now: {listed(held)}." if held else f"{whom} {start}."


def _held(who: Combatant) -> list[str]:
    names = [each.name for each in who.conditions + who.rule_states]
    if who.down:
        names.append(DEAD if who.status.killed else DOWN)
    return [*names, who.status.out] if who.status.out else names


def _lifting(name: str, who: Combatant) -> Event | None:
    """The GM's own condition comes before a ruleset's state of the same name."""
    if comparable(name) not in map(comparable, _held(who)) and not who.condition(name):
        return None
    if name == DOWN:
        return StatusChanged.of(who.id, override=STANDING)
    if condition := who.condition(name):
        return ConditionEnded(who.id, condition.name)
    if name == DEAD:
        return StatusChanged.of(who.id, killed=False)
    return StatusChanged.of(who.id, out="") if name == who.status.out else RuleStateEnded(who.id, name)
