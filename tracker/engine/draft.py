"""A stat line, understood but not yet a combatant."""

import re
from typing import Protocol

from msgspec import Struct, field
from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.combatant import FOES, PARTY, TEMP, Combatant, Pool, Weapon
from tracker.engine.dice import Dice
from tracker.engine.effects import TRIGGER
from tracker.engine.errors import Refused
from tracker.engine.questions import Rolled
from tracker.engine.saved import Saved
from tracker.engine.sheets import SheetRules
from tracker.engine.text import as_one_word, comparable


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
    side: str = ""
    items: list[Weapon] = field(default_factory=list)

    @classmethod
    def of(cls, who: Combatant) -> "Draft":
        """The sheet alone: no initiative, hiding or temporary points."""
        pools = {name: Amount(pool.max, pool.current) for name, pool in who.pools.items() if name != TEMP}
        return cls(
            who.name, who.pc, None, None, dict(who.stats), pools, list(who.weapons), list(who.traits),
            who.given_side, list(who.items),
        )  # fmt: skip

    def onto(self, who: Combatant, ruleset: SheetRules, scene: Roller | None) -> Combatant:
        """Each part replaces its namesake. A pool given as dice is rolled at the scene, or else averaged."""
        floors = {each.key: each.floor for each in ruleset.fields}
        amounts, traits = dict(self.pools), []
        for trait in self.traits:
            counter = re.fullmatch(r"(.+) ([0-9]+)", trait.lower())
            if counter and counter[1] in (TEMP, f"{TEMP} hp"):
                amounts[TEMP] = Amount(limits.number(counter[2]), limits.number(counter[2]))
            elif counter and counter[1] in who.pools:
                amounts[counter[1]] = Amount(limits.number(counter[2]))
            else:
                traits.append(trait)
        pools = dict(who.pools)
        rolled = {name: dice for name, dice in who.rolled.items() if name in pools and name not in amounts}
        for name, amount in amounts.items():
            most = amount.max
            if isinstance(most, Dice):
                rolled[name] = most
                most = max(1, _rolled(most, who, name, scene))
            lost = pools[name].max - pools[name].current if name in pools else 0
            full = Pool(most, most, floors.get(name, 0))
            pools[name] = full.at(most - lost if amount.current is None else amount.current)
        replaced = {namesake(trait, ruleset) for trait in traits}
        kept = tuple(each for each in who.traits if namesake(each, ruleset) not in replaced)
        pc = who.pc if self.pc is None else self.pc
        side = self.side or (PARTY if self.pc else who.given_side)
        changed = replace(
            who,
            pc=pc,
            given_side="" if side == (PARTY if pc else FOES) else side,
            hidden=who.hidden if self.hidden is None else self.hidden,
            initiative=who.initiative if self.initiative is None else self.initiative,
            stats=who.stats | self.stats,
            pools=pools,
            rolled=rolled,
            traits=(*kept, *traits),
            weapons=_laid_over(who.weapons, self.weapons, self.items),
            items=_laid_over(who.items, [ruleset.read_weapon(item) for item in self.items], self.weapons),
        )
        retyped = {as_one_word(weapon.name) for weapon in self.weapons}
        untouched = tuple(each for each in who.weapons if as_one_word(each.name) not in retyped)
        already_read = replace(who, traits=kept, weapons=untouched)
        done = with_effects(ruleset.complete(changed), ruleset, already_read)
        return replace(done, spent=self._still_spent(done, traits)) if done.spent else done

    def _still_spent(self, who: Combatant, new_traits: list[str]) -> dict[str, int]:
        """Whatever is typed again is full again."""
        retyped = {as_one_word(each.name) for each in self.weapons + self.items}
        return {
            name: who.spent[name]
            for name, uses in who.uses().items()
            if name in who.spent and as_one_word(name) not in retyped and uses.limit.source not in new_traits
        }

    def sketch(self, ruleset: SheetRules) -> Combatant:
        """A combatant to check and to show, with any rolled pool at its average."""
        return self.onto(Combatant("", self.name), ruleset, None)


def _laid_over(old: tuple[Weapon, ...], new: list[Weapon], gone: list[Weapon]) -> tuple[Weapon, ...]:
    """Each new one takes the place and the spelling of its namesake."""
    by_name = {as_one_word(each.name): each for each in old}
    for each in gone:
        by_name.pop(as_one_word(each.name), None)
    for each in new:
        key = as_one_word(each.name)
        by_name[key] = replace(each, name=by_name.get(key, each).name)
    return tuple(by_name.values())


def with_effects(who: Combatant, ruleset: SheetRules, already_read: Combatant) -> Combatant:
    """Read the new tags and traits. The others keep the meaning that they had when they were typed."""
    weapons = [each if each in already_read.weapons else ruleset.read_weapon(each) for each in who.weapons]
    effects = []
    for trait in dict.fromkeys(who.traits):
        if trait in already_read.traits:
            effects += [effect for effect in already_read.effects if effect.source == trait]
        else:
            effects += ruleset.read_trait(trait)
    effects += [it for it in who.effects if it.source in who.notes and it.source not in who.traits]
    return replace(who, weapons=tuple(weapons), effects=tuple(effects))


def _rolled(dice: Dice, who: Combatant, pool: str, scene: Roller | None) -> int:
    if scene:
        return scene.throw(f"{who.id} {pool}", f"{who.name}'s {pool}", dice, unasked=True).total
    return sum(die.sides + 1 for die in dice.each) // 2 + dice.bonus


def namesake(trait: str, ruleset: SheetRules) -> str:
    """What two traits share when one replaces the other: `Speed 30` and `Speed 40`."""
    field = ruleset.trait_field(trait)
    if field and (found := re.fullmatch(field.pattern, comparable(trait))):
        return f"{field.key} {found['name'] if field.by_whole_name else found['name'].split()[0]}"
    shared = ruleset.shared_trait(trait)
    if shared and shared[0].kind != TRIGGER:  # a sheet may have many triggers
        return shared[0].kind
    return re.sub(r"[\W\d]", "", comparable(trait)) or trait


def without(who: Combatant, name: str, ruleset: SheetRules) -> Combatant:
    """Take a weapon, item, trait, pool or number off the sheet."""
    wanted = comparable(name)
    traits = tuple(each for each in who.traits if comparable(each) != wanted)
    if traits == who.traits:
        traits = tuple(each for each in who.traits if not _goes_by(name, each, ruleset))
    less = replace(
        who,
        traits=traits,
        weapons=tuple(each for each in who.weapons if comparable(each.name) != wanted),
        items=tuple(each for each in who.items if comparable(each.name) != wanted),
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


def _goes_by(name: str, trait: str, ruleset: SheetRules) -> bool:
    """`Speed` for `Speed 30`, `Regeneration` for `Regeneration d4`, `Backstab` for `trick Backstab (2d)`."""
    wanted, field = comparable(name), ruleset.trait_field(trait)
    if ruleset.shared_trait(trait) and wanted == re.split(r"[ :(]", comparable(trait))[0]:
        return True
    if field and field.by_whole_name:
        return namesake(trait, ruleset) in (wanted, f"{field.key} {wanted}")
    return namesake(trait, ruleset) == namesake(name, ruleset)
