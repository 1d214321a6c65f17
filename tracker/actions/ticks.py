"""What happens by itself as a turn starts or ends. A tick that could change nothing emits nothing."""

from tracker.actions import pools
from tracker.engine import uses
from tracker.engine.combatant import Combatant
from tracker.engine.commands import Tick
from tracker.engine.consequences import Source
from tracker.engine.damage import defences_met, type_called
from tracker.engine.dice import Die, as_dice
from tracker.engine.effects import DamageEachTurn, HealingEachTurn, Limit, NoHealing
from tracker.engine.questions import Roll
from tracker.engine.ruleset import Ruleset
from tracker.engine.scene import Scene
from tracker.engine.sheet import TEMP


def tick(scene: Scene, command: Tick) -> None:
    who, effect = scene[command.who[0]], command.effect
    still_suffers = who.pc and isinstance(effect, DamageEachTurn)
    if who.dead or who.status.out or (who.down and not still_suffers):
        return
    cause = f"{effect.cause[:1].upper()}{effect.cause[1:]}, "
    if isinstance(effect, Limit):
        _recharge(scene, who, effect)
    elif isinstance(effect, DamageEachTurn):
        if _could_hurt(scene.ruleset, who, effect):
            scene.lead_in = cause
            pools.hurt(scene, [who.id], effect.amount, effect.type_or_pool, Source())
    elif effect.unless and who.status.healing_stopped_by:
        scene.change(who.id, healing_stopped_by="")
        scene.say(f"{cause}none for {who.name} after the {who.status.healing_stopped_by}.", "clock")
    elif _could_heal(scene.ruleset, who, effect):
        scene.lead_in = cause
        pools.restore(scene, [who.id], effect.amount, scene.ruleset.pool_called(effect.pool, who))


def _could_hurt(ruleset: Ruleset, who: Combatant, effect: DamageEachTurn) -> bool:
    if not effect.amount or ruleset.is_marker(who):
        return False
    name = ruleset.pool_called(effect.type_or_pool, who)
    if (
        effect.type_or_pool
        and not name
        and "immune" in defences_met(who, frozenset([type_called(effect.type_or_pool)]))
    ):
        return False
    name = name or ruleset.main_pool
    if name not in who.pools:
        return not who.down
    reached = [name, TEMP, who.life.pool] if name == ruleset.main_pool else [name]
    return any(who.pools[it].current > who.pools[it].floor for it in reached if it in who.pools)


def _could_heal(ruleset: Ruleset, who: Combatant, effect: HealingEachTurn) -> bool:
    pool = who.pools.get(ruleset.pool_called(effect.pool, who) or ruleset.main_pool)
    return bool(effect.amount and pool and pool.current < pool.max and not who.under(NoHealing))


def _recharge(scene: Scene, who: Combatant, limit: Limit) -> None:
    rolled = scene.ask.roll(Roll("recharge", f"{who.name}'s {limit.cause} recharges", (Die(6),)))
    is_back = rolled.total >= as_dice(limit.needs).bonus
    if is_back:
        uses.give_back(scene, who.id, limit.cause)
    verdict = "READY again" if is_back else "not yet"
    scene.say(
        f"{who.name}'s {limit.cause}, {limit.source}: {rolled}, {verdict}.", "great" if is_back else "clock"
    )
