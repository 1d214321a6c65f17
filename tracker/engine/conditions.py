"""Putting a condition on someone, whether the GM, an item or an attack does it."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from tracker.engine.commands import Fate
from tracker.engine.damage import is_immune_to
from tracker.engine.dice import Dice
from tracker.engine.effects import NewCondition, SkipsTurn, as_written, of_kind
from tracker.engine.encounter import BY_SIDES, Encounter
from tracker.engine.errors import Refused
from tracker.engine.events import ConditionEnded, ConditionSet, TurnLost
from tracker.engine.happenings import ActionDone
from tracker.engine.scene import Scene
from tracker.engine.status import DEAD, DOWN, Condition, downed_by, has_brackets
from tracker.engine.text import counted, starting_with

# With no duration or effects, these conditions take their bearer out of the fight.
FATES: dict[str, Literal["dead", "fled", "surrendered"]] = {
    "dead": "dead",
    "fled": "fled",
    "fleeing": "fled",
    "surrendered": "surrendered",
}
SURPRISED = "surprised"


def fate_of(new: NewCondition) -> Fate | None:
    return Fate(FATES[new.name]) if new.name in FATES and not new.is_timed and not new.effects else None


def seal_fate(scene: Scene, id: str, fate: str) -> None:
    if fate == DEAD:
        scene.change(id, killed=True)
    else:
        scene.change(id, out=fate)


def inflict(
    scene: Scene, id: str, new: NewCondition, cause: str, by: str = "", *, anyway: bool = False
) -> str:
    """As an ability does, which an immunity stops. It returns what follows “is”."""
    if is_immune_to(new.name, scene[id]) and not anyway:
        return f"immune, and not {new.name}"
    if fate := fate_of(new):
        seal_fate(scene, id, fate.fate)
        return new.name
    return apply_condition(scene, [id], new, cause, by, may_shorten=False)


def apply_condition(
    scene: Scene,
    bearers: Sequence[str],
    new: NewCondition,
    cause: str,
    by: str = "",
    *,
    may_shorten: bool = True,
) -> str:
    """Returns it in words: `burning for 3 turns: d6 each turn`. `cause` completes “down from”."""
    if new.name == DOWN:
        for id in bearers:
            scene.change(id, override=downed_by(cause))
        return DOWN
    turns, dice = new.turns, ""
    if isinstance(turns, Dice):
        rolled = scene.throw(f"{bearers[0]} {new.name}", f"How long {new.name} lasts", turns, unasked=True)
        turns, dice = max(1, rolled.total), f" ({turns}: {rolled})"
    wanted = by if by and new.anchor == "attacker" else new.anchor
    anchor = _anchor_called(wanted, scene.state) if wanted else ""
    upkeep = new.upkeep and replace(new.upkeep, who=_anchor_called(new.upkeep.who, scene.state))
    if upkeep and not scene[upkeep.who].condition(upkeep.condition, any_label=True):
        effects = tuple(scene.ruleset.condition_effects(upkeep.condition))
        scene.emit(ConditionSet(upkeep.who, Condition(upkeep.condition, effects=effects)))
    for id in bearers:
        condition = Condition(
            new.name, id if turns or new.save else anchor, new.edge, turns or 1,
            counting=_costs_this_turn(new, id, scene.state), effects=new.effects, save=new.save,
            usual_effects=scene.ruleset.usual_effects(new.name), upkeep=upkeep, source=by,
        )  # fmt: skip
        if old := scene[id].condition(new.name):
            effects = (
                condition.effects if has_brackets(condition.effects) else old.effects or condition.effects
            )
            clock = old if _outlasts(old, condition) and not may_shorten else condition
            condition, dice = (
                replace(clock, name=old.name, effects=effects),
                dice if clock is condition else "",
            )
        scene.emit(ConditionSet(id, condition))
    surprised = [id for id in scene.state.up if id in bearers and _costs_this_turn(new, id, scene.state)]
    for id in surprised if len(surprised) < len(scene.state.up) else ():
        scene.emit(TurnLost(id))
    effects_in_words = as_written(scene[bearers[-1]].effects_of(condition))
    how_long = _how_long(
        scene,
        condition,
        is_own=condition.anchor == bearers[-1] and not anchor,
        unit="round" if new.in_rounds else "turn",
    )
    how_long += f" while {scene[upkeep.who].name} is {upkeep.condition}" if upkeep else ""
    return f"{new.name}{how_long}{dice}{effects_in_words and f': {effects_in_words}'}"


def end_what_is_not_kept_up(scene: Scene, done: ActionDone) -> None:
    everyone = scene.state.combatants
    for who in [who for who in everyone.values() if who.status.conditions]:
        for condition in who.conditions:
            upkeep = condition.upkeep
            if upkeep and not (
                upkeep.who in everyone and everyone[upkeep.who].condition(upkeep.condition, any_label=True)
            ):
                scene.emit(ConditionEnded(who.id, condition.name))
                scene.say(f"{who.name} is no longer {condition.name}.", "clock")


def _costs_this_turn(new: NewCondition, id: str, state: Encounter) -> bool:
    """Surprise does, in its side's turn, until one of that side has acted."""
    is_surprise = new.name == SURPRISED and bool(new.turns and of_kind(SkipsTurn, new.effects))
    return is_surprise and state.turn_mode == BY_SIDES and id in state.up + state.idle and not state.acted


def _outlasts(old: Condition, new: Condition) -> bool:
    """One with no end outlasts one that a save ends, and that any number of turns."""
    return (not old.anchor, bool(old.save), old.turns) > (not new.anchor, bool(new.save), new.turns)


def _how_long(scene: Scene, condition: Condition, *, is_own: bool, unit: str) -> str:
    if condition.save:
        return f" until save {condition.save}".rstrip()
    if is_own:
        return f" for {counted(condition.turns, unit)}"
    if condition.anchor in scene.state.combatants:
        return f" until the {condition.edge} of {scene[condition.anchor].name}'s next turn"
    return ""


def _anchor_called(name: str, state: Encounter) -> str:
    if name in state.roster:
        return state[name].id
    ids = {who.name: who.id for who in state.combatants.values()}
    found = starting_with(name, ids)
    if len(found) != 1:
        raise Refused(f"“{name}” must name one combatant, whose turn ends the condition.")
    return ids[found[0]]
