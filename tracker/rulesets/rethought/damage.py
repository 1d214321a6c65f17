"""Which dice a hit inflicts."""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from tracker.engine import limits
from tracker.engine.combatant import Combatant, Weapon
from tracker.engine.dice import Die, largest_first, read_dice
from tracker.engine.errors import Refused
from tracker.rulesets.rethought import sheet
from tracker.rulesets.rethought.sheet import first_word

EXTRA = r"with \+?([0-9]*) ?d([0-9]*)(?: (?!(?:with|keep|effect|r|y|n)\b)([a-z]+)(?: attack)?(?: damage)?)?"


class TypedDie(Struct, frozen=True):
    die: Die
    types: frozenset[str]


class Hit(Struct, frozen=True):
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


def pool_of(who: Combatant, weapon: Weapon, options: Iterable[str]) -> tuple[TypedDie, ...]:
    """The weapon's dice, Brawn in melee, then the extras on the line."""
    brawn = 0 if weapon.tagged("ranged|mental") else who.number("brawn")
    extras = tuple(option for option in options if option.startswith("with"))
    return _pool(weapon, brawn, extras, who.traits)


@lru_cache(maxsize=1024)
def _pool(
    weapon: Weapon, brawn: int, extras: tuple[str, ...], traits: tuple[str, ...]
) -> tuple[TypedDie, ...]:
    sheet.check_weapon(weapon)
    first, *others = read_dice(weapon.dice).terms
    terms = [(max(1, len(first) + brawn), first[0]), *((len(term), term[0]) for term in others)]
    terms += [_extra(found, first[0], traits) for each in extras if (found := re.fullmatch(EXTRA, each))]
    limits.check(sum(count for count, _ in terms), limits.DICE, "dice in a roll")
    tags = frozenset(map(first_word, weapon.tags))
    return tuple(TypedDie(die, tags | {first_word(die.kind)}) for count, die in terms for _ in range(count))


def _extra(written: re.Match[str], weapon_die: Die, traits: tuple[str, ...]) -> tuple[int, Die]:
    count, sides, source = written[1] or "1", written[2], written[3] or ""
    if not sides and source in ("", "weapon"):
        return limits.number(count), weapon_die
    sides = sides or sheet.phrases(traits, sheet.SOURCE_DIE).get(source)
    if not sides:
        raise Refused(
            f"The sheet has no {source} die. Write “with {count}d6 {source}”, or set {source} die d6."
        )
    dice = read_dice(f"{count}d{sides} {source}").each
    return len(dice), dice[0]


@lru_cache(maxsize=4096)
def hit_by(
    margin: int, pool: tuple[TypedDie, ...], target_traits: tuple[str, ...], preferred: str = ""
) -> Hit:
    """What is left of the pool after immunity, the margin, resistance and vulnerability."""
    immunities = sheet.phrases(target_traits, sheet.IMMUNITY).keys()
    harmful = [each for each in pool if not each.types & immunities]
    harmful.sort(key=lambda each: (bool(preferred) and preferred not in each.types, -each.die.sides))
    count = max(1, margin)
    kept = sorted(harmful[:count], key=lambda each: -each.die.sides)
    resisted = _taken(kept, sheet.phrases(target_traits, sheet.RESISTANCE))
    exposed = _taken(kept, sheet.phrases(target_traits, sheet.VULNERABILITY))

    def dice(indices: Iterable[int]) -> tuple[Die, ...]:
        return tuple(kept[index].die for index in sorted(indices))

    return Hit(
        immune=largest_first(each.die for each in pool if each.types & immunities),
        dropped=largest_first(each.die for each in harmful[count:]),
        minimized=dice(resisted - exposed),
        maximized=dice(exposed - resisted),
        free=dice(set(range(len(kept))) - (resisted ^ exposed)),
    )


def _taken(kept: list[TypedDie], amounts: dict[str, int]) -> set[int]:
    return {
        index
        for kind, amount in amounts.items()
        for index in [index for index, each in enumerate(kept) if kind in each.types][:amount]
    }
