"""Which dice a hit inflicts."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.combatant import Combatant, Weapon
from tracker.engine.dice import Dice, Die, check_dice, largest_first, read_dice
from tracker.engine.effects import Effect, Figure, of_kind
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Softened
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


def pool_of(who: Combatant, weapon: Weapon, options: Iterable[Effect]) -> tuple[TypedDie, ...]:
    """The weapon's dice, Brawn in melee, then the extras among its tags and on the line."""
    extras = tuple(of_kind("extra dice", (*weapon.effects, *options)))
    return _pool(weapon, sheet.caliber(who, weapon)[0], brawn_for(who, weapon).value, extras, who.effects)


def brawn_for(who: Combatant, weapon: Weapon) -> Figure:
    return Figure(0) if weapon.has("ranged") or weapon.has("mental") else who.figure("brawn")


@lru_cache(maxsize=1024)
def _pool(
    weapon: Weapon, sides: int, brawn: int, extras: tuple[Effect, ...], traits: tuple[Effect, ...]
) -> tuple[TypedDie, ...]:
    sheet.check_weapon(weapon)
    first, *others = read_dice(weapon.dice).terms
    weapon_die = replace(first[0], sides=sides)
    terms = [(max(1, len(first) + brawn), weapon_die), *((len(term), term[0]) for term in others)]
    terms += [_extra(extra, weapon_die, traits) for extra in extras]
    limits.check(sum(count for count, _ in terms), limits.DICE, "dice in a roll")
    tags = frozenset(effect.subject for effect in of_kind("type", weapon.effects))
    return tuple(TypedDie(die, tags | {first_word(die.kind)}) for count, die in terms for _ in range(count))


def _extra(extra: Effect, weapon_die: Die, traits: tuple[Effect, ...]) -> tuple[int, Die]:
    count, sides, source = 1 if extra.amount is None else extra.amount, extra.sides, extra.subject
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
    margin: int, pool: tuple[TypedDie, ...], target_traits: tuple[Effect, ...], preferred: str = ""
) -> Hit:
    """What is left of the pool after immunity, the margin, resistance and vulnerability."""
    immunities = sheet.immunities(target_traits)
    harmful = [each for each in pool if not each.types & immunities]
    harmful.sort(key=lambda each: (bool(preferred) and preferred not in each.types, -each.die.sides))
    count = max(1, margin)
    kept = sorted(harmful[:count], key=lambda each: -each.die.sides)
    resisted = _taken(kept, sheet.amounts(target_traits, sheet.RESISTANCE))
    exposed = _taken(kept, sheet.amounts(target_traits, sheet.VULNERABILITY))

    def dice(indices: Iterable[int]) -> tuple[Die, ...]:
        return tuple(kept[index].die for index in sorted(indices))

    return Hit(
        immune=largest_first(each.die for each in pool if each.types & immunities),
        dropped=largest_first(each.die for each in harmful[count:]),
        minimized=dice(resisted - exposed),
        maximized=dice(exposed - resisted),
        free=dice(set(range(len(kept))) - (resisted ^ exposed)),
    )


def reasons(hit: Hit) -> str:
    groups = (
        (hit.immune, "Immunity removes {}"),
        (hit.dropped, "The margin drops {}"),
        (hit.minimized, "Resistance minimizes {}"),
        (hit.maximized, "Vulnerability maximizes {}"),
    )
    return "".join(f" {reason.format(with_types(dice))}." for dice, reason in groups if dice)


def with_types(dice: tuple[Die, ...]) -> str:
    return str(Dice(tuple((die,) * dice.count(die) for die in dict.fromkeys(dice))))


def soften(target: Combatant, damage: Dice, kind: str) -> Softened:
    """Plain damage has no margin. Its flat part meets only Immunity."""
    dice = [replace(die, kind=first_word(die.kind or kind)) for die in damage.each]
    kinds = {die.kind for die in dice} or {first_word(kind)}
    if kinds <= sheet.immunities(target.effects):
        return Softened(Dice(()), f"immune to {' and '.join(sorted(kinds))}.")
    hit = hit_by(len(dice), tuple(TypedDie(die, frozenset([die.kind])) for die in dice), target.effects)
    if len(hit.free) == len(dice):
        return Softened(damage)
    free = tuple(replace(die, kind="") for die in hit.free)
    terms = tuple((die,) * free.count(die) for die in dict.fromkeys(free))
    return Softened(Dice(terms, damage.bonus + hit.fixed), reasons(hit).strip())


def _taken(kept: list[TypedDie], amounts: dict[str, int]) -> set[int]:
    return {
        index
        for kind, amount in amounts.items()
        for index in [index for index, each in enumerate(kept) if kind in each.types][:amount]
    }
