"""A stat line, understood but not yet a combatant."""

import re
from typing import Protocol

from msgspec import Struct, field
from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.combatant import TEMP, Combatant, Pool, Weapon
from tracker.engine.dice import Dice
from tracker.engine.errors import Refused
from tracker.engine.questions import Rolled
from tracker.engine.saved import Saved
from tracker.engine.sheets import SheetRules
from tracker.engine.text import as_one_word, comparable

INIT_BONUS = "init"


class Roller(Protocol):
    """Whatever rolls the pools that are given as dice. A `Scene` is one."""

    def throw(self, key: str, purpose: str, dice: Dice, *, unasked: bool = False) -> Rolled: ...


class Amount(Saved, frozen=True):
    """A pool as it was written: `14`, `9/14` or `2d6`."""

    max: int | Dice
    current: int | None = None

    def __str__(self) -> str:
        return str(self.max) if self.current in (None, self.max) else f"{self.current}/{self.max}"


class Draft(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """The parts that one stat line gives. What it leaves out is None or empty."""

    name: str = ""
    pc: bool | None = None
    hidden: bool | None = None
    initiative: int | None = None
    stats: dict[str, int | str] = field(default_factory=dict)
    pools: dict[str, Amount] = field(default_factory=dict)
    weapons: list[Weapon] = field(default_factory=list)
    traits: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, who: Combatant) -> "Draft":
        """The sheet alone: no initiative, hiding or temporary points."""
        pools = {name: Amount(pool.max, pool.current) for name, pool in who.pools.items() if name != TEMP}
        return cls(who.name, who.pc, None, None, dict(who.stats), pools, list(who.weapons), list(who.traits))

    def onto(self, who: Combatant, ruleset: SheetRules, scene: Roller | None) -> Combatant:
        """Each part replaces its namesake. A pool given as dice is rolled at the scene, or else averaged."""
        floors = {each.key: each.floor for each in ruleset.fields}
        amounts, traits = dict(self.pools), []
        for trait in self.traits:
            counter = re.fullmatch(r"(.+) ([0-9]+)", trait.lower())
            if counter and counter[1] in who.pools:
                amounts[counter[1]] = Amount(limits.number(counter[2]))
            else:
                traits.append(trait)
        pools = dict(who.pools)
        for name, amount in amounts.items():
            most = amount.max
            if isinstance(most, Dice):
                most = max(1, _rolled(most, who, name, scene))
            lost = pools[name].max - pools[name].current if name in pools else 0
            full = Pool(most, most, floors.get(name, 0))
            pools[name] = full.at(most - lost if amount.current is None else amount.current)
        replaced = {namesake(trait, ruleset) for trait in traits}
        kept = tuple(each for each in who.traits if namesake(each, ruleset) not in replaced)
        weapons = {as_one_word(weapon.name): weapon for weapon in who.weapons}
        for weapon in self.weapons:
            key = as_one_word(weapon.name)
            weapons[key] = replace(weapon, name=weapons.get(key, weapon).name)
        changed = replace(
            who,
            pc=who.pc if self.pc is None else self.pc,
            hidden=who.hidden if self.hidden is None else self.hidden,
            initiative=who.initiative if self.initiative is None else self.initiative,
            stats=who.stats | self.stats,
            pools=pools,
            traits=(*kept, *traits),
            weapons=tuple(weapons.values()),
        )
        retyped = {as_one_word(weapon.name) for weapon in self.weapons}
        untouched = tuple(each for each in who.weapons if as_one_word(each.name) not in retyped)
        already_read = replace(who, traits=kept, weapons=untouched)
        return with_effects(ruleset.complete(changed), ruleset, already_read)

    def sketch(self, ruleset: SheetRules) -> Combatant:
        """A combatant to check and to show, with any rolled pool at its average."""
        return self.onto(Combatant("", self.name), ruleset, None)


def with_effects(who: Combatant, ruleset: SheetRules, already_read: Combatant) -> Combatant:
    """Read the new tags and traits. The others keep the meaning that they had when they were typed."""
    weapons = [each if each in already_read.weapons else ruleset.read_weapon(each) for each in who.weapons]
    effects = []
    for trait in dict.fromkeys(who.traits):
        if trait in already_read.traits:
            effects += [effect for effect in already_read.effects if effect.source == trait]
        else:
            effects += ruleset.read_trait(trait)
    return replace(who, weapons=tuple(weapons), effects=tuple(effects))


def _rolled(dice: Dice, who: Combatant, pool: str, scene: Roller | None) -> int:
    if scene:
        return scene.throw(f"{who.id} {pool}", f"{who.name}'s {pool}", dice, unasked=True).total
    return sum(die.sides + 1 for die in dice.each) // 2 + dice.bonus


def namesake(trait: str, ruleset: SheetRules) -> str:
    """What two traits share when one replaces the other: `Speed 30` and `Speed 40`."""
    field = ruleset.trait_field(trait)
    if field and (found := re.fullmatch(field.pattern, comparable(trait))):
        return f"{field.key} {found['name'].split()[0]}"
    return re.sub(r"[\W\d]", "", comparable(trait)) or trait


def without(who: Combatant, name: str, ruleset: SheetRules) -> Combatant:
    """Take a weapon, trait, pool or number off the sheet."""
    wanted = comparable(name)
    traits = tuple(each for each in who.traits if comparable(each) != wanted)
    if traits == who.traits:
        traits = tuple(each for each in who.traits if namesake(each, ruleset) != namesake(name, ruleset))
    less = replace(
        who,
        traits=traits,
        weapons=tuple(each for each in who.weapons if comparable(each.name) != wanted),
        pools={key: pool for key, pool in who.pools.items() if comparable(key) != wanted},
        stats={
            key: value
            for key, value in who.stats.items()
            if wanted not in (key, key.removesuffix(" modifier"))
        },
    )
    if less == who:
        raise Refused(f"{who.name} has no {name} to take off the sheet. For a trait, put it in quotes.")
    return less
