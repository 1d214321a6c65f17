"""Changing a combatant's sheet, its notes and its presence."""

from msgspec.structs import replace

from tracker.engine import turns
from tracker.engine.combatant import Combatant, split_copy_number
from tracker.engine.commands import Command, SheetChange
from tracker.engine.draft import without
from tracker.engine.events import Changed, Left, PoolSet, WeaponSet
from tracker.engine.labels import sort_out
from tracker.engine.scene import Scene
from tracker.engine.text import listed

_SHEET = (
    "name", "pc", "given_side", "hidden", "initiative", "stats", "life", "traits", "effects", "weapons",
    "items", "spent", "rolled",
)  # fmt: skip


def set_parts(scene: Scene, command: Command) -> None:
    ruleset, change = scene.ruleset, command.details_as(SheetChange)
    draft = change.draft
    for before, name in zip(
        map(scene.__getitem__, command.who), _new_names(scene, command, draft.name), strict=True
    ):
        who = replace(before, name=name)
        for each in change.removed:
            who = without(who, each, ruleset)
        _update(scene, before, draft.onto(who, ruleset, scene))
        status = scene[who.id].status
        now = "" if status == before.status else f" Now {status or 'standing'}."
        scene.say(f"{before.name} is set: {command.text}.{now}")
        for remark in ruleset.remarks(scene[who.id]):
            scene.hint(remark, "warning")
    if any(scene[id].hidden for id in command.who):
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
    changes = {name: getattr(after, name) for name in _SHEET if getattr(after, name) != getattr(before, name)}
    if changes:
        scene.emit(Changed(before.id, **changes))
    for name in before.pools | after.pools:
        if before.pools.get(name) != after.pools.get(name):
            scene.emit(PoolSet(before.id, name, after.pools.get(name)))
    for name in set(before.empty) - {weapon.name for weapon in after.weapons}:
        scene.emit(WeaponSet(before.id, name, empty=False))


def remove(scene: Scene, command: Command) -> None:
    scene.say(f"{_names(scene, command)} {'leaves' if len(command.who) == 1 else 'leave'} the fight.")
    passes = bool(scene.state.up) and set(scene.state.up) <= set(command.who)
    for id in command.who:
        scene.emit(Left(id))
    if passes:
        turns.pass_on(scene)


def hide_or_reveal(scene: Scene, command: Command) -> None:
    for id in command.who:
        scene.emit(Changed(id, hidden=command.verb == "hide"))
    scene.say(
        f"{'Hidden from' if command.verb == 'hide' else 'Revealed to'} the players: {_names(scene, command)}."
    )
    _warn_of_gaps(scene, command)


def _warn_of_gaps(scene: Scene, command: Command) -> None:
    """Goblin 1 and Goblin 3 tell the players that there is a Goblin 2."""
    for kind in dict.fromkeys(split_copy_number(scene[id].name)[0] for id in command.who):
        named = ((split_copy_number(who.name), who) for who in scene.state.combatants.values())
        copies = [(number, who) for (base, number), who in named if base == kind and number]
        last_seen, seen = max(
            ((number, who.name) for number, who in copies if not who.hidden), default=(0, "")
        )
        if missing := [who.name for number, who in copies if who.hidden and number < last_seen]:
            scene.hint(
                f"The players see {seen}, so the gap gives {listed(missing)} away. "
                "Hide the highest numbers instead, or rename.",
                "warning",
            )


def note(scene: Scene, command: Command) -> None:
    if not command.who:
        scene.say(f"Note: {command.text}")
    for who in map(scene.__getitem__, command.who):
        effects = scene.ruleset.read_note(command.text)
        scene.emit(
            Changed(
                who.id, notes=(*who.notes, command.text), effects=who.effects + effects if effects else None
            )
        )
        scene.say(f"Note on {who.name}: {command.text}")


def _names(scene: Scene, command: Command) -> str:
    return listed(scene[id].name for id in command.who)
