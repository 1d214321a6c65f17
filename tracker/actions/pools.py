"""Plain damage, healing and temporary points."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.engine.combatant import Combatant
from tracker.engine.commands import Damage, Heal
from tracker.engine.consequences import Source, impose, total_of
from tracker.engine.damage import type_called, types_in, types_of_dice
from tracker.engine.dice import Dice, as_dice
from tracker.engine.effects import Consequence, NoHealing
from tracker.engine.errors import Refused
from tracker.engine.events import PoolChanged, PoolSet
from tracker.engine.scene import Scene
from tracker.engine.sheet import TEMP, Pool
from tracker.engine.swings import ANYWAY
from tracker.engine.text import comparable, listed, starting_with
from tracker.engine.turns import mark_as_acted


def damage(scene: Scene, command: Damage) -> None:
    dealers = command.dealers
    if len(dealers) > 1 or "" in dealers:
        raise Refused("After “from” comes the one who dealt the damage.")
    by = scene[dealers[0]].id if dealers else ""
    if by:
        scene.say(f"{scene[by].name} hits {listed(scene[id].name for id in command.who)}.")
    if by and not scene.ruleset.rolls_to_hit:
        scene.hint("Plain damage: with no attack, nothing is taken off it.", "quiet")
    source = Source(by, overrules_defences=ANYWAY in command.options)
    for type in types_of_dice(as_dice(command.points)):
        require_a_type(type, scene)
    word = command.type_or_pool
    if types := _several_types(word, scene):
        word, source = "", replace(source, types=types)
    pool = pool_meant(word, [scene[id] for id in command.who], scene)
    ids = with_the_pool(scene, command.who, pool)
    if (
        pool
        and pool != TEMP
        and (pool in scene.ruleset.burdens or all(it.key != pool for it in scene.ruleset.fields))
    ):
        _spend(scene, ids, total_of(scene, "amount", "Amount", as_dice(command.points), by), pool)
    else:
        hurt(scene, ids, command.points, pool or word, source)
    if by:
        mark_as_acted(scene, [by])


def _several_types(words: str, scene: Scene) -> frozenset[str]:
    """Both of `magic fire`. None for one type, even if that is `cold iron`."""
    each = frozenset(map(type_called, words.split()))
    known = types_in(scene.state) if len(each) > 1 else []
    return each if type_called(words) not in known and each <= {*known} else frozenset()


def hurt(scene: Scene, ids: Sequence[str], amount: int | Dice, type_or_pool: str, source: Source) -> None:
    impose(scene, ids, Consequence(damage=amount, type_or_pool=type_or_pool), source)


def heal(scene: Scene, command: Heal) -> None:
    pool = pool_meant(command.type_or_pool, [scene[id] for id in command.who], scene, may_be_a_type=False)
    restore(scene, with_the_pool(scene, command.who, pool), command.points, pool)


def restore(
    scene: Scene, ids: Sequence[str], amount: int | Dice, pool: str, key: str = "amount", by: str = ""
) -> None:
    """One roll serves all."""
    points = total_of(scene, key, "Healing", as_dice(amount), by) if ids else 0
    for id in ids:
        _heal(scene, scene[id], points, pool or scene.ruleset.main_pool)


def pool_meant(word: str, everyone: Sequence[Combatant], scene: Scene, *, may_be_a_type: bool = True) -> str:
    """By its name or the start of that. Nothing, if the word is a type of damage or there is none."""
    pools = dict.fromkeys([*(name for who in everyone for name in who.pools), *scene.ruleset.burdens, TEMP])
    if not word or (whole := scene.ruleset.pool_called(word, everyone[0])):
        return word and whole
    if may_be_a_type and type_called(word) in types_in(scene.state) and comparable(word) not in pools:
        return ""
    found = starting_with(word, pools)
    if len(found) != 1:
        types = f" Types: {listed(types_in(scene.state), most=40)}." if may_be_a_type else ""
        raise Refused(f"{everyone[0].name} has no one pool called “{word}”. Pools: {listed(pools)}.{types}")
    return found[0]


def require_a_type(type: str, scene: Scene) -> None:
    if type not in types_in(scene.state):
        raise Refused(f"“{type}” is no type of damage here. Types: {listed(types_in(scene.state), most=40)}.")


def with_the_pool(scene: Scene, ids: Sequence[str], pool: str) -> Sequence[str]:
    """A marker among many is passed over, so that `foes -3` still works."""
    ruleset = scene.ruleset
    if pool in ("", ruleset.main_pool):
        ids = [id for id in ids if not ruleset.is_marker(scene[id])] or ids
    for who in map(scene.__getitem__, ids):
        if pool in ("", ruleset.main_pool):
            ruleset.require_target(who)
        elif pool not in (*who.pools, *ruleset.burdens, TEMP):
            raise Refused(f"{who.name} has no one pool called “{pool}”. Pools: {listed([*who.pools, TEMP])}.")
    return ids


def _spend(scene: Scene, ids: Sequence[str], amount: int, counter: str) -> None:
    for who in map(scene.__getitem__, ids):
        if amount > who.left(counter):
            scene.warn(f"{who.name} has only {who.left(counter)} {scene.ruleset.label(counter)}.")
        how = "less" if counter in scene.ruleset.burdens else "spent"
        scene.say(f"{amount} {how}: {scene.spend(who.id, amount, counter)}.")


def _heal(scene: Scene, who: Combatant, amount: int, pool: str) -> None:
    if pool == TEMP:
        kept = max(amount, who.left(TEMP))
        scene.emit(PoolSet(who.id, TEMP, Pool(kept, kept)))
        scene.say(f"{who.name} {'has' if kept == amount else 'keeps the higher'} {kept} temporary points.")
        return
    if most := scene.ruleset.burdens.get(pool):
        scene.emit(PoolSet(who.id, pool, Pool(min(most, who.left(pool) + amount), most)))
        scene.say(f"+{amount}: {scene.change_since(who, pool)}, of {most}.", "bad")
        return
    if hindrances := who.under(NoHealing):
        scene.say(f"{who.name} is {hindrances[0].cause}, and does not heal.", "bad")
        return
    if pool in who.pools:
        scene.emit(PoolChanged(who.id, pool, amount))
    status, held_down = who.status, ""
    if status.killed:
        held_down = f" Still dead, until “{who.id} not dead”."
    elif status.override and status.override.down:
        held_down = f" Still down from {status.override.cause}, until “{who.id} not down”."
    scene.say(f"+{amount}: {scene.change_since(who, pool)}.{held_down}", "good")
