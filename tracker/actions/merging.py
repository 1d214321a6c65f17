"""One member of the party, changed both in this fight and elsewhere."""

from collections import Counter
from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from tracker.engine.combatant import Combatant
from tracker.engine.creature import Creature
from tracker.engine.ruleset import Ruleset
from tracker.engine.sheet import Pool
from tracker.engine.text import comparable
from tracker.language.creatures import as_it_joins
from tracker.language.sheet_building import namesake

_Part = TypeVar("_Part")


def merged(ours: Combatant, then: Creature, now: Creature, ruleset: Ruleset) -> Combatant:
    """The entry as it is `now`, with whatever this fight has done to it since it was as `then`.

    Where both changed the same part of the sheet, the entry's is kept. Losses add up. If the entry
    was hurt or healed since, a rest here came before that, and counts for nothing.
    """
    base, theirs = as_it_joins(then, ruleset), as_it_joins(now, ruleset)
    if _harm(theirs) != _harm(base):
        ours = _without_its_recovery(ours, base, ruleset)
    three = base, ours, theirs
    traits = tuple(_parts(*({namesake(it, ruleset): it for it in who.traits} for who in three)).values())
    notes = tuple(_parts(*({it: it for it in who.notes} for who in three)))
    effects = [it for it in theirs.effects if it.source in traits + notes]
    effects += [
        it
        for it in ours.effects
        if it.source in traits + notes and it.source not in theirs.traits + theirs.notes
    ]
    return replace(
        ours,
        name=_part(*(who.name for who in three)),
        stats=_parts(*(who.stats for who in three)),
        pools=_pools(base, ours, theirs),
        life=_part(*(who.life for who in three)),
        traits=traits,
        notes=notes,
        effects=tuple(effects),
        weapons=tuple(_parts(*({comparable(it.name): it for it in who.weapons} for who in three)).values()),
        items=tuple(_parts(*({comparable(it.name): it for it in who.items} for who in three)).values()),
        definitions={},
    ).with_status(
        conditions=tuple(
            _parts(*({comparable(it.name): it for it in who.conditions} for who in three)).values()
        ),
        empty=tuple(_parts(*({it: it for it in who.status.empty} for who in three))),
        spent=_spent(base, ours, theirs),
        override=_part(*(who.status.override for who in three)),
        killed=_part(*(who.status.killed for who in three)),
        saved_as=now,
        origin=now.fingerprint,
    )


def _lost(who: Combatant, pool: str) -> int:
    return who.pools[pool].max - who.left(pool) if pool in who.pools else 0


def _harm(who: Combatant) -> object:
    losses = {name: _lost(who, name) for name in who.pools if _lost(who, name)}
    return losses, who.status.spent, who.status.empty, who.why_not_fighting


def _without_its_recovery(who: Combatant, base: Combatant, ruleset: Ruleset) -> Combatant:
    return replace(
        who,
        pools={
            name: it if name in ruleset.burdens else it.at(it.max - max(_lost(who, name), _lost(base, name)))
            for name, it in who.pools.items()
        },
    ).with_status(
        spent=dict(Counter(who.status.spent) | Counter(base.status.spent)),
        empty=tuple(dict.fromkeys(who.status.empty + base.status.empty)),
        override=who.status.override if who.down else base.status.override,
        killed=who.status.killed or base.status.killed,
    )


def _part(base: _Part, ours: _Part, theirs: _Part) -> _Part:
    return ours if theirs == base else theirs


def _parts(
    base: Mapping[str, _Part], ours: Mapping[str, _Part], theirs: Mapping[str, _Part]
) -> dict[str, _Part]:
    chosen = {key: _part(base.get(key), ours.get(key), theirs.get(key)) for key in {**theirs, **ours}}
    return {key: part for key, part in chosen.items() if part is not None}


def _pools(base: Combatant, ours: Combatant, theirs: Combatant) -> dict[str, Pool]:
    sizes = ({name: pool.at(pool.max) for name, pool in who.pools.items()} for who in (base, ours, theirs))
    return {
        name: full.at(full.max - _lost(theirs, name) - _lost(ours, name) + _lost(base, name))
        for name, full in _parts(*sizes).items()
    }


def _spent(base: Combatant, ours: Combatant, theirs: Combatant) -> dict[str, int]:
    spent = {
        name: theirs.status.spent.get(name, 0)
        + ours.status.spent.get(name, 0)
        - base.status.spent.get(name, 0)
        for name in theirs.status.spent | ours.status.spent
    }
    return {name: count for name, count in spent.items() if count > 0}
