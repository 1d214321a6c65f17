"""Plain damage, healing and temporary points."""

import re

from tracker.engine import limits
from tracker.engine.combatant import STANDING, TEMP, Combatant, Pool
from tracker.engine.dice import DICE, read_dice
from tracker.engine.errors import Refused
from tracker.engine.events import PoolChanged, PoolSet, Resolved
from tracker.engine.ruleset import Command, Ruleset
from tracker.engine.scene import Scene
from tracker.engine.text import fold, listed, plain_dashes, starting_with
from tracker.language.stats import labels

ADJUSTMENT = rf"([+-]) ?({DICE}|[0-9]+)((?: (?![ryn](?: |$))[^\W\d][^ =]*)*)"


def adjust(scene: Scene, command: Command) -> None:
    written = re.fullmatch(ADJUSTMENT, plain_dashes(command.text), re.IGNORECASE)
    assert written  # the verb's own pattern
    heals, ruleset = written[1] == "+", scene.ruleset
    # A marker among many is passed over, so that `foes -3` still works.
    ids = [id for id in command.who if not ruleset.is_marker(scene[id])] if not written[3] else command.who
    pools = {id: _pool_named(written[3].strip(), scene[id], ruleset) for id in ids or command.who}
    if written[2].isdigit():
        amount = limits.number(written[2])
    else:
        rolled = scene.throw("amount", "Healing" if heals else "Damage", read_dice(written[2]))
        amount = max(0, rolled.total)
        scene.say(f"{read_dice(written[2])}: {rolled}.", "quiet")
    for id, pool in pools.items():
        if heals:
            _heal(scene, scene[id], amount, pool)
            continue
        ruleset.hurt(scene, id, amount, pool)
        if pool in (ruleset.main_pool, scene[id].life.pool):
            scene.emit(Resolved(id, damage=amount))


def _pool_named(name: str, who: Combatant, ruleset: Ruleset) -> str:
    field = labels(ruleset.fields).get(fold(name))
    if not name or field is ruleset.fields[0]:
        ruleset.require_target(who)
        return ruleset.main_pool
    found = starting_with(field.key if field else name, dict.fromkeys([*who.pools, TEMP]))
    if len(found) != 1:
        raise Refused(
            f"{who.name} has no one pool called “{name}”. Pools: {listed(dict.fromkeys([*who.pools, TEMP]))}."
        )
    return found[0]


def _heal(scene: Scene, who: Combatant, amount: int, pool: str) -> None:
    if pool == TEMP:
        kept = max(amount, who.left(TEMP))
        scene.emit(PoolSet(who.id, TEMP, Pool(kept, kept)))
        scene.say(f"{who.name} {'has' if kept == amount else 'keeps the higher'} {kept} temporary points.")
        return
    if pool in who.pools:
        scene.emit(PoolChanged(who.id, pool, amount))
    held_down = (
        f" Still down from {who.override}, until “{who.id} not down”."
        if who.override not in ("", STANDING)
        else ""
    )
    scene.say(f"+{amount}: {scene.change_since(who, pool)}.{held_down}", "good")
