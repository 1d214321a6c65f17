"""Plain damage, healing and temporary points."""

from collections.abc import Sequence

from tracker.engine.combatant import TEMP, Combatant, Pool
from tracker.engine.commands import Adjustment, Command
from tracker.engine.dice import Dice
from tracker.engine.effects import DAMAGE_EACH_TURN, Effect, of_kind
from tracker.engine.errors import Refused
from tracker.engine.events import Acted, PoolChanged, PoolSet, Resolved
from tracker.engine.ruleset import Ruleset, Softened
from tracker.engine.scene import Scene
from tracker.engine.text import listed, near_miss, starting_with

DEALER = "dealer"


def adjust(ruleset: Ruleset, scene: Scene, command: Command) -> None:
    change, dealers = command.details_as(Adjustment), [it.subject for it in of_kind(DEALER, command.effects)]
    if command.options and (len(dealers) != 1 or not dealers[0] or change.heals):
        raise Refused("After “from” comes the one who dealt the damage.")
    by = scene[dealers[0]] if dealers else None
    if by:
        scene.say(f"{by.name} hits {listed(scene[id].name for id in command.who)}.")
    if by and not ruleset.rolls_to_hit:
        scene.hint("Plain damage: with no attack, nothing is taken off it.", "quiet")
    apply(ruleset, scene, command.who, change, by=by.id if by else "")
    if by and len(scene.state.up) > 1 and by.id in scene.state.up:
        scene.emit(Acted(by.id))


def adjustment_for(effect: Effect) -> Adjustment:
    heals = effect.kind != DAMAGE_EACH_TURN
    return Adjustment(effect.dice or effect.amount or 0, heals, effect.subject or None)


def apply(
    ruleset: Ruleset, scene: Scene, ids: Sequence[str], change: Adjustment, key: str = "amount", by: str = ""
) -> None:
    """One roll serves all, except for those whose traits leave other dice to be rolled."""
    kind = damage_type(change, [scene[id] for id in ids], ruleset)
    pool = None if kind else change.pool
    # A marker among many is passed over, so that `foes -3` still works.
    ids = [id for id in ids if pool or not ruleset.is_marker(scene[id])] or ids
    pools = {id: _pool_named(pool, scene[id], ruleset) for id in ids}
    written = change.amount if isinstance(change.amount, Dice) else Dice((), change.amount)
    has_types = bool(kind) or any(die.kind for die in written.each)
    totals: dict[Dice, int] = {}
    for id, name in pools.items():
        softened = (
            ruleset.soften(scene[id], written, kind) if has_types and ruleset.soften else Softened(written)
        )
        dice = softened.damage
        if softened.reason:
            scene.say(f"{scene[id].name}: {softened.reason}", "quiet")
        if dice not in totals:
            totals[dice] = _total(scene, f"{key} {id}" if totals else key, dice, change.heals, by)
        if change.heals:
            _heal(scene, scene[id], totals[dice], name)
            continue
        if name != TEMP and all(field.key != name for field in ruleset.fields):
            _spend(scene, scene[id], totals[dice], name)
            continue
        ruleset.hurt(scene, id, totals[dice], name)
        if name in (ruleset.main_pool, scene[id].life.pool):
            scene.emit(Resolved(id, by, damage=totals[dice]))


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


def _total(scene: Scene, key: str, dice: Dice, heals: bool, by: str) -> int:
    rolled = scene.throw(key, "Healing" if heals else "Damage", dice, by=by)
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


def _spend(scene: Scene, who: Combatant, amount: int, counter: str) -> None:
    if amount > who.left(counter):
        scene.warn(f"{who.name} has only {who.left(counter)} {scene.ruleset.label(counter)}.")
    scene.say(f"{amount} spent: {scene.drain(who.id, amount, counter)}.")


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
