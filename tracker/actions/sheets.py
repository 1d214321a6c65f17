"""Changing a combatant's sheet, its notes and its presence."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.engine import turns
from tracker.engine.arrivals import require_a_later_round
from tracker.engine.combatant import Combatant, split_copy_number
from tracker.engine.commands import Command, SetParts
from tracker.engine.events import Left, PoolSet, SheetChanged, WeaponSet
from tracker.engine.scene import Scene
from tracker.engine.sheet import Sheet
from tracker.engine.status import Status
from tracker.engine.text import listed
from tracker.language.abilities import read_note
from tracker.language.by_hand import sort_out
from tracker.language.sheet_building import laid_on, without


def set_parts(scene: Scene, command: SetParts) -> None:
    ruleset, draft = scene.ruleset, command.draft
    require_a_later_round(draft, scene.state)
    for before, name in zip(
        map(scene.__getitem__, command.who), _new_names(scene, command, draft.name), strict=True
    ):
        who = replace(before, name=name)
        for each in command.removed:
            who = without(who, each, ruleset)
        _update(scene, before, laid_on(draft, who, ruleset, scene))
        status = scene[who.id].why_not_fighting
        now = "" if status == before.why_not_fighting else f" Now {status or 'standing'}."
        scene.say(f"{before.name} is set: {command.text}.{now}")
        if by_hand := [it for it in scene[who.id].all_by_hand if it not in before.all_by_hand]:
            scene.say(f"By hand: {' · '.join(by_hand)}.", "great")
        for remark in ruleset.remarks(scene[who.id]):
            scene.hint(remark, "warning")
    if any(scene[id].status.hidden for id in command.who):
        _warn_of_gaps(scene, command)
    typed = {*draft.traits, *(tag for each in draft.weapons + draft.items for tag in each.tags)}
    if labels := [each for each in sort_out(scene[command.who[0]]).labels if each in typed]:
        scene.hint(f"Only labels: {listed(labels)}")


def _new_names(scene: Scene, command: Command, name: str) -> list[str]:
    """Several keep their numbers, or if those would not tell them apart, get new ones."""
    old = [scene[id].name for id in command.who]
    if not name or (len(old) == 1 and not command.who_groups):
        return [name or each for each in old]
    numbers = [split_copy_number(each)[1] for each in old]
    if len(old) > 1 and (None in numbers or len(set(numbers)) < len(old)):
        numbers = list(range(1, len(old) + 1))
    return [name if number is None else f"{name} {number}" for number in numbers]


def _update(scene: Scene, before: Combatant, after: Combatant) -> None:
    if changes := _differences(before, after, [it for it in Sheet.__struct_fields__ if it != "pools"]):
        scene.emit(SheetChanged.of(before.id, **changes))
    if changes := _differences(before.status, after.status, Status.__struct_fields__):
        scene.change(before.id, **changes)
    for name in before.pools | after.pools:
        if before.pools.get(name) != after.pools.get(name):
            scene.emit(PoolSet(before.id, name, after.pools.get(name)))
    for name in set(before.status.empty) - {weapon.name for weapon in after.weapons}:
        scene.emit(WeaponSet(before.id, name, empty=False))


def _differences(before: object, after: object, parts: Iterable[str]) -> dict[str, object]:
    return {name: getattr(after, name) for name in parts if getattr(after, name) != getattr(before, name)}


def remove(scene: Scene, command: Command) -> None:
    scene.say(f"{_names(scene, command)} {'leaves' if len(command.who) == 1 else 'leave'} the fight.")
    passes = bool(scene.state.up) and set(scene.state.up) <= set(command.who)
    for id in command.who:
        scene.emit(Left(id))
    if passes:
        turns.pass_on(scene)


def set_hidden(hidden: bool, scene: Scene, command: Command) -> None:
    for id in command.who:
        scene.change(id, hidden=hidden)
    scene.say(f"{'Hidden from' if hidden else 'Revealed to'} the players: {_names(scene, command)}.")
    _warn_of_gaps(scene, command)


def _warn_of_gaps(scene: Scene, command: Command) -> None:
    """Goblin 1 and Goblin 3 tell the players that there is a Goblin 2."""
    for kind in dict.fromkeys(split_copy_number(scene[id].name)[0] for id in command.who):
        named = ((split_copy_number(who.name), who) for who in scene.state.combatants.values())
        copies = [(number, who) for (base, number), who in named if base == kind and number]
        last_seen, seen = max(
            ((number, who.name) for number, who in copies if not who.status.hidden), default=(0, "")
        )
        if missing := [who.name for number, who in copies if who.status.hidden and number < last_seen]:
            scene.hint(
                f"The players see {seen}, so the gap gives {listed(missing)} away. "
                "Hide the highest numbers instead, or rename.",
                "warning",
            )


def note(scene: Scene, command: Command) -> None:
    if not command.who:
        scene.say(f"Note: {command.text}")
    for who in map(scene.__getitem__, command.who):
        effects = read_note(command.text, scene.ruleset)
        scene.emit(SheetChanged.of(who.id, notes=(*who.notes, command.text)))
        if effects:
            scene.emit(SheetChanged.of(who.id, effects=who.effects + effects))
        scene.say(f"Note on {who.name}: {command.text}")


def _names(scene: Scene, command: Command) -> str:
    return listed(scene[id].name for id in command.who)
