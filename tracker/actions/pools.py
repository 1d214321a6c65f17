"""Plain damage, healing and temporary points."""

from collections.abc import Sequence

from tracker.engine.combatant import TEMP, Combatant, Pool
from tracker.engine.commands import Adjustment, Command
from tracker.engine.dice import Dice
from tracker.engine.effects import DAMAGE_EACH_TURN, Effect
from tracker.engine.errors import Refused
from tracker.engine.events import PoolChanged, PoolSet, Resolved
from tracker.engine.ruleset import Ruleset, Softened
from tracker.engine.scene import Scene
from tracker.engine.text import listed, near_miss, starting_with
from tracker.language.details import ADJUSTMENT as ADJUSTMENT  # it was released here


def adjust(ruleset: Ruleset, scene: Scene, command: Command) -> None:
    apply(ruleset, scene, command.who, command.details_as(Adjustment))


def adjustment_for(effect: Effect) -> Adjustment:
    heals = effect.kind != DAMAGE_EACH_TURN
    return Adjustment(effect.dice or effect.amount or 0, heals, effect.subject or None)


def apply(
    ruleset: Ruleset, scene: Scene, ids: Sequence[str], change: Adjustment, key: str = "amount"
) -> None:
    """One roll serves all, except for those whose traits leave other dice to be rolled."""
    kind = damage_type(change, [scene[id] for id in ids], ruleset)
    pool = None if kind else change.pool
    # A marker among many is passed over, so that `foes -3` still works.
    ids = [id for id in ids if pool or not ruleset.is_marker(scene[id])] or ids
    pools = {id: _pool_named(pool, scene[id], ruleset) for id in ids}
    written = change.amount if isinstance(change.amount, Dice) else Dice((), change.amount)
    totals: dict[Dice, int] = {}
    for id, name in pools.items():
        softened = ruleset.soften(scene[id], written, kind) if kind and ruleset.soften else Softened(written)
        dice = softened.damage
        if softened.reason:
            scene.say(f"{scene[id].name}: {softened.reason}", "quiet")
        if dice not in totals:
            totals[dice] = _total(scene, f"{key} {id}" if totals else key, dice, change.heals)
        if change.heals:
            _heal(scene, scene[id], totals[dice], name)
            continue
        ruleset.hurt(scene, id, totals[dice], name)
        if name in (ruleset.main_pool, scene[id].life.pool):
            scene.emit(Resolved(id, damage=totals[dice]))


def damage_type(change: Adjustment, everyone: list[Combatant], ruleset: Ruleset) -> str:
    """The word after the amount, if these rules have types and it names no pool."""
    if not change.pool or change.heals or not ruleset.soften:
        return ""
    pools = {
        TEMP,
        *(field.key for field in ruleset.fields),
        *(name for who in everyone for name in who.pools),
    }
    if starting_with(change.pool, pools) or near_miss(change.pool, pools):
        return ""
    return change.pool


def _total(scene: Scene, key: str, dice: Dice, heals: bool) -> int:
    rolled = scene.throw(key, "Healing" if heals else "Damage", dice)
    if dice.terms and scene.lead_in:
        scene.lead_in += f"{dice} {rolled}, "
    elif dice.terms:
        scene.say(f"{dice}: {rolled}.", "quiet")
    return max(0, rolled.total)


def _pool_named(name: str | None, who: Combatant, ruleset: Ruleset) -> str:
    if name is None or name == ruleset.main_pool:
        ruleset.require_target(who)
        return ruleset.main_pool
    pools = dict.fromkeys([*who.pools, TEMP])
    found = starting_with(name, pools)
    if len(found) != 1:
        raise Refused(f"{who.name} has no one pool called “{name}”. Pools: {listed(pools)}.")
    return found[0]


def _heal(scene: Scene, who: Combatant, amount: int, pool: str) -> None:
    if pool == TEMP:
        kept = max(amount, who.left(TEMP))
        scene.emit(PoolSet(who.id, TEMP, Pool(kept, kept)))
        scene.say(f"{who.name} {'has' if kept == amount else 'keeps the higher'} {kept} temporary points.")
        return
    if why := scene.ruleset.why_no_healing(who):
        scene.say(f"{who.name} is {why}, and does not heal.", "bad")
        return
    if pool in who.pools:
        scene.emit(PoolChanged(who.id, pool, amount))
    held_down = ""
    if who.killed:
        held_down = f" Still dead, until “{who.id} not dead”."
    elif who.override and who.override.down:
        held_down = f" Still down from {who.override.cause}, until “{who.id} not down”."
    scene.say(f"+{amount}: {scene.change_since(who, pool)}.{held_down}", "good")
