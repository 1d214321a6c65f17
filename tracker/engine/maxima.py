"""Keeping each pool's maximum in step with effects such as `max HP +5`."""

from msgspec.structs import replace

from tracker.engine.combatant import Combatant
from tracker.engine.effects import MaximumChange
from tracker.engine.sheet import Pool


def with_its_maxima(who: Combatant, before: Combatant) -> Combatant:
    """A new raise fills what it adds. Any other change of a maximum can only cut the pool."""
    if not (who.conditions or who.definitions or before.conditions or before.definitions):
        return who
    changes, earlier = who.under(MaximumChange), before.under(MaximumChange)
    if not changes and not earlier:
        return who
    pools = {}
    for name, pool in who.pools.items():
        own = pool.max - pool.extra
        most = max(0, own + sum(it.by for it in changes if it.pool == name))
        gain = min(_raised(name, changes) - _raised(name, earlier), most - pool.max)
        pools[name] = Pool(most, most, pool.floor, most - own).at(pool.current + max(0, gain))
    return replace(who, pools=pools)


def _raised(pool: str, changes: list[MaximumChange]) -> int:
    return sum(it.by for it in changes if it.pool == pool and it.by > 0)
