"""What happens by itself as a turn starts. A tick that could change nothing emits nothing."""

from msgspec.structs import replace

from tracker.actions import pools
from tracker.engine import uses
from tracker.engine.combatant import TEMP, Combatant
from tracker.engine.commands import Adjustment, Command, Tick
from tracker.engine.dice import Dice, Die
from tracker.engine.effects import DAMAGE_EACH_TURN, RECHARGE, Effect
from tracker.engine.questions import Roll
from tracker.engine.ruleset import Ruleset
from tracker.engine.scene import Scene


def tick(ruleset: Ruleset, scene: Scene, command: Command) -> None:
    who, effect = scene[command.who[0]], command.details_as(Tick).effect
    still_suffers = who.pc and effect.kind == DAMAGE_EACH_TURN
    if who.dead or who.out or (who.down and not still_suffers):
        return
    if effect.kind == RECHARGE:
        _recharge(scene, who, effect)
        return
    change = _adjustment(ruleset, who, effect)
    if not ruleset.is_marker(who) and _could_change(ruleset, who, change):
        scene.lead_in = f"{effect.cause[:1].upper()}{effect.cause[1:]}, "
        pools.apply(ruleset, scene, [who.id], change)


def _adjustment(ruleset: Ruleset, who: Combatant, effect: Effect) -> Adjustment:
    """A word that is no pool is a type, which is only a label where the rules have none."""
    change = pools.adjustment_for(effect)
    if change.pool in who.pools or pools.damage_type(change, [who], ruleset):
        return change
    return replace(change, pool=None)


def _could_change(ruleset: Ruleset, who: Combatant, change: Adjustment) -> bool:
    if not change.amount:
        return False
    kind = pools.damage_type(change, [who], ruleset)
    name = change.pool if change.pool and not kind else ruleset.main_pool
    pool = who.pools.get(name)
    if change.heals:
        return pool is not None and pool.current < pool.max and not ruleset.why_no_healing(who)
    if kind and ruleset.soften:
        written = change.amount if isinstance(change.amount, Dice) else Dice((), change.amount)
        if ruleset.soften(who, written, kind).damage == Dice(()):
            return False
    if pool is None:
        return not who.down
    reached = [name, TEMP, who.life.pool] if name == ruleset.main_pool else [name]
    return any(who.pools[it].current > who.pools[it].floor for it in reached if it in who.pools)


def _recharge(scene: Scene, who: Combatant, effect: Effect) -> None:
    rolled = scene.ask.roll(Roll("recharge", f"{who.name}'s {effect.cause} recharges", (Die(6),)))
    is_back = rolled.total >= (effect.amount or 0)
    if is_back:
        uses.give_back(scene, who.id, effect.cause)
    verdict = "READY again" if is_back else "not yet"
    scene.say(
        f"{who.name}'s {effect.cause}, {effect.source}: {rolled}, {verdict}.", "great" if is_back else "clock"
    )
