"""Which dice a hit inflicts."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.combatant import Combatant
from tracker.engine.damage import type_called, types_of_dice
from tracker.engine.dice import D20, Dice, Die, check_dice, largest_first, read_dice
from tracker.engine.effects import AnyEffect, Defence, ExtraDice, of_kind
from tracker.engine.errors import Refused
from tracker.engine.figures import Figure
from tracker.engine.sheet import Weapon
from tracker.engine.swings import Swing
from tracker.engine.text import listed
from tracker.rulesets.rethought import sheet
from tracker.rulesets.rethought.sheet import first_word

EXTRA = f"with {sheet.EXTRA_DICE}"


class TypedDie(Struct, frozen=True):
    """One die of the pool, with every type that a Resistance could know it by."""

    die: Die
    types: frozenset[str]


class Hit(Struct, frozen=True):
    """What became of each die of the pool. Only the `free` ones are rolled."""

    immune: tuple[Die, ...]
    dropped: tuple[Die, ...]
    minimized: tuple[Die, ...]
    maximized: tuple[Die, ...]
    free: tuple[Die, ...]

    @property
    def inflicted(self) -> tuple[Die, ...]:
        return self.minimized + self.maximized + self.free

    @property
    def fixed(self) -> int:
        return len(self.minimized) + sum(die.sides for die in self.maximized)

    @property
    def mook_dc(self) -> int:
        return 10 + len(self.inflicted) + max(die.sides for die in self.inflicted) // 2


def pool_of(who: Combatant, swing: Swing, options: Iterable[AnyEffect]) -> tuple[TypedDie, ...]:
    """The weapon's dice, Brawn in melee, then the extras among its tags and on the line."""
    weapon = swing.weapon
    extras = tuple(of_kind(ExtraDice, (*weapon.effects, *options)))
    return _pool(
        weapon, sheet.caliber(who, weapon)[0], brawn_for(who, weapon).value, extras, who.effects, swing.types
    )


def brawn_for(who: Combatant, weapon: Weapon) -> Figure:
    return Figure(0) if weapon.has("ranged") or weapon.has("mental") else who.figure("brawn")


@lru_cache(maxsize=1024)
def _pool(
    weapon: Weapon,
    sides: int,
    brawn: int,
    extras: tuple[ExtraDice, ...],
    traits: tuple[AnyEffect, ...],
    types: frozenset[str],
) -> tuple[TypedDie, ...]:
    sheet.check_weapon(weapon)
    first, *others = read_dice(weapon.dice).terms
    weapon_die = replace(first[0], sides=sides)
    terms = [(max(1, len(first) + brawn), weapon_die), *((len(term), term[0]) for term in others)]
    terms += [_extra(extra, weapon_die, traits) for extra in extras]
    limits.check(sum(count for count, _ in terms), limits.DICE, "dice in a roll")
    return tuple(_typed(die, types) for count, die in terms for _ in range(count))


def _typed(die: Die, types: frozenset[str]) -> TypedDie:
    """Types also match on their first word."""
    types |= {type_called(die.kind)}
    return TypedDie(die, types | {first_word(type) for type in types})


def _extra(extra: ExtraDice, weapon_die: Die, traits: tuple[AnyEffect, ...]) -> tuple[int, Die]:
    count, sides, source = extra.count, extra.sides, extra.type
    if sides is None and source in ("", "weapon"):
        return count, weapon_die
    if sides is None:
        sides = sheet.amounts(traits, sheet.SOURCE_DIE).get(source)
    if sides is None:
        raise Refused(
            f"The sheet has no {source} die. Write “with {count}d6 {source}”, or set {source} die d6."
        )
    check_dice(count, sides, f"{count}d{sides} {source}")
    return count, Die(sides, kind=source)


@lru_cache(maxsize=4096)
def hit_by(
    margin: int, pool: tuple[TypedDie, ...], defences: tuple[Defence, ...], preferred: str = ""
) -> Hit:
    """What is left of the pool after immunity, the margin, resistance and vulnerability."""
    immune = [each for each in pool if any(it.level == "immune" and it.meets(each.types) for it in defences)]
    harmful = [each for each in pool if each not in immune]
    harmful.sort(key=lambda each: (bool(preferred) and preferred not in each.types, -each.die.sides))
    count = max(1, margin)
    kept = sorted(harmful[:count], key=lambda each: -each.die.sides)
    resisted = _taken(kept, [it for it in defences if it.level == "resists"])
    exposed = _taken(kept, [it for it in defences if it.level == "vulnerable"])

    def dice(indices: Iterable[int]) -> tuple[Die, ...]:
        return tuple(kept[index].die for index in sorted(indices))

    return Hit(
        immune=largest_first(each.die for each in immune),
        dropped=largest_first(each.die for each in harmful[count:]),
        minimized=dice(resisted - exposed),
        maximized=dice(exposed - resisted),
        free=dice(set(range(len(kept))) - (resisted ^ exposed)),
    )


def reasons(hit: Hit, *, is_rolled: bool = True) -> str:
    """The dice against a mook are never rolled, so it makes no difference what they would show."""
    groups = (
        (hit.immune, "Immunity removes {}"),
        (hit.dropped, "The margin drops {}"),
        (hit.minimized, "Resistance minimizes {}"),
        (hit.maximized, "Vulnerability maximizes {}"),
    )
    return "".join(
        f" {reason.format(with_types(dice))}." for dice, reason in groups[: 4 if is_rolled else 2] if dice
    )


def with_types(dice: tuple[Die, ...]) -> str:
    return str(Dice(tuple((die,) * dice.count(die) for die in dict.fromkeys(dice))))


def defend_dice(target: Combatant, damage: Dice, types: frozenset[str]) -> tuple[Dice, str]:
    """Plain damage has no margin. Its flat part meets only Immunity."""
    named = next(iter(types)) if len(types) == 1 else ""
    pool = tuple(_typed(replace(die, kind=die.kind or named), types) for die in damage.each)
    hit = hit_by(len(pool), pool or (_typed(D20, types),), tuple(target.under(Defence)))
    if not hit.inflicted:
        return Dice(()), f"immune to {listed(sorted(types | types_of_dice(damage)))}."
    if not pool:
        return damage, "" if hit.free else "a flat amount meets only Immunity."
    if len(hit.free) == len(pool):
        return damage, ""
    free = tuple(replace(die, kind="") for die in hit.free)
    terms = tuple((die,) * free.count(die) for die in dict.fromkeys(free))
    return Dice(terms, damage.bonus + hit.fixed), reasons(hit).strip()


def _taken(kept: list[TypedDie], defences: list[Defence]) -> set[int]:
    return {
        index
        for defence in defences
        for index in [index for index, each in enumerate(kept) if defence.meets(each.types)][: defence.dice]
    }
