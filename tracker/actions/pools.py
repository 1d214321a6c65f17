"""Plain damage, healing and temporary points."""

from tracker.engine.combatant import TEMP, Combatant, Pool
from tracker.engine.commands import Adjustment, Command
from tracker.engine.dice import Dice
from tracker.engine.errors import Refused
from tracker.engine.events import PoolChanged, PoolSet, Resolved
from tracker.engine.ruleset import Ruleset
from tracker.engine.scene import Scene
from tracker.engine.text import listed, starting_with
from tracker.language.details import ADJUSTMENT as ADJUSTMENT  # it was released here


def adjust(ruleset: Ruleset, scene: Scene, command: Command) -> None:
    change = command.details_as(Adjustment)
    # A marker among many is passed over, so that `foes -3` still works.
    ids = [id for id in command.who if change.pool or not ruleset.is_marker(scene[id])]
    pools = {id: _pool_named(change.pool, scene[id], ruleset) for id in ids or command.who}
    amount = change.amount
    if isinstance(amount, Dice):
        rolled = scene.throw("amount", "Healing" if change.heals else "Damage", amount)
        scene.say(f"{amount}: {rolled}.", "quiet")
        amount = max(0, rolled.total)
    for id, pool in pools.items():
        if change.heals:
            _heal(scene, scene[id], amount, pool)
            continue
        ruleset.hurt(scene, id, amount, pool)
        if pool in (ruleset.main_pool, scene[id].life.pool):
            scene.emit(Resolved(id, damage=amount))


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
    if pool in who.pools:
        scene.emit(PoolChanged(who.id, pool, amount))
    held_down = ""
    if who.override and who.override.down:
        held_down = f" Still down from {who.override.cause}, until “{who.id} not down”."
    scene.say(f"+{amount}: {scene.change_since(who, pool)}.{held_down}", "good")
