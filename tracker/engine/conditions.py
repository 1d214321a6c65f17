"""Putting a condition on someone, whether the GM, an item or an attack does it."""

from collections.abc import Sequence

from tracker.engine.combatant import DEAD, DOWN, FLED, SURRENDERED, Condition, downed_by
from tracker.engine.dice import Dice
from tracker.engine.effects import NewCondition, as_written
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.events import Changed, ConditionSet
from tracker.engine.scene import Scene
from tracker.engine.text import counted, starting_with

# With no duration or effects, these conditions take their bearer out of the fight.
FATES = {"dead": DEAD, "fled": FLED, "fleeing": FLED, "surrendered": SURRENDERED}


def fate_of(new: NewCondition) -> str | None:
    return None if new.is_timed or new.effects else FATES.get(new.name)


def seal_fate(scene: Scene, id: str, fate: str) -> None:
    scene.emit(Changed(id, killed=True) if fate == DEAD else Changed(id, out=fate))


def inflict(scene: Scene, id: str, new: NewCondition, cause: str) -> str:
    """As a weapon or an item does, for which `dead` and `fleeing` mean what they do after `is`."""
    if fate := fate_of(new):
        seal_fate(scene, id, fate)
        return new.name
    return apply_condition(scene, [id], new, cause)


def apply_condition(scene: Scene, bearers: Sequence[str], new: NewCondition, cause: str) -> str:
    """Returns it in words: `burning for 3 turns: d6 each turn`. `cause` completes “down from”."""
    turns, how_long = new.turns, ""
    if isinstance(turns, Dice):
        rolled = scene.throw(f"{bearers[0]} {new.name}", f"How long {new.name} lasts", turns, unasked=True)
        how_long = f" ({turns}: {rolled})"
        turns = max(1, rolled.total)
    anchor = _anchor_called(new.anchor, scene.state) if new.anchor else ""
    for id in bearers:
        if new.name == DOWN:
            scene.emit(Changed(id, override=downed_by(cause)))
            continue
        own = id if turns or new.save else anchor
        condition = Condition(new.name, own, new.edge, turns or 1, effects=new.effects, save=new.save)
        scene.emit(ConditionSet(id, condition))
    if turns:
        how_long = f" for {counted(turns, 'turn')}{how_long}"
    elif anchor:
        how_long = f" until the {new.edge} of {scene[anchor].name}'s next turn"
    elif new.save:
        how_long = f" until save {new.save}"
    effects = as_written(scene[bearers[0]].effects_of(Condition(new.name, effects=new.effects)))
    return f"{new.name}{how_long}{f': {effects}' if effects else ''}"


def _anchor_called(name: str, state: Encounter) -> str:
    if name in state.roster:
        return state[name].id
    ids = {who.name: who.id for who in state.combatants.values()}
    found = starting_with(name, ids)
    if len(found) != 1:
        raise Refused(f"“{name}” must name one combatant, whose turn ends the condition.")
    return ids[found[0]]
