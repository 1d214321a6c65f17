"""Laying a stat line over a combatant, and taking parts off one."""

import re
from typing import Protocol

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.combatant import FOES, PARTY, Combatant
from tracker.engine.dice import Dice
from tracker.engine.draft import Amount, Draft
from tracker.engine.effects import Defence, Trigger, of_kind
from tracker.engine.errors import Refused
from tracker.engine.questions import Rolled
from tracker.engine.ruleset import Ruleset
from tracker.engine.sheet import TEMP, Pool, Weapon
from tracker.engine.status import WAITING, Status
from tracker.engine.text import as_one_word, comparable
from tracker.language.abilities import read_trait, shared_trait, trait_field, with_its_tags_read
from tracker.language.by_hand import left_to_the_gm


class Roller(Protocol):
    """Whatever rolls the pools that are given as dice. A `Scene` is one."""

    def throw(self, key: str, purpose: str, dice: Dice, *, unasked: bool = False) -> Rolled: ...


def laid_on(draft: Draft, who: Combatant, ruleset: Ruleset, scene: Roller | None) -> Combatant:
    """Each part replaces its namesake. A pool given as dice is rolled at the scene, or else averaged."""
    floors = {each.key: each.floor for each in ruleset.fields}
    usual = {name: amount for name, amount in ruleset.usual_pools(draft).items() if name not in who.pools}
    amounts, traits = usual | draft.pools, []
    for trait in draft.traits:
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
        full = Pool(most, most, floors.get(name, 0), pools[name].extra if name in pools else 0)
        pools[name] = full.at(most - lost if amount.current is None else amount.current)
    replaced = {namesake(trait, ruleset) for trait in traits}
    kept = tuple(each for each in who.traits if namesake(each, ruleset) not in replaced)
    pc = who.pc if draft.pc is None else draft.pc
    side = draft.side or (PARTY if draft.pc else who.given_side)
    changed = replace(
        who,
        pc=pc,
        given_side="" if side == (PARTY if pc else FOES) else side,
        status=_with_its_place(draft, who.status),
        stats=who.stats | draft.stats,
        pools=pools,
        rolled=rolled,
        traits=(*kept, *traits),
        weapons=_laid_over(who.weapons, draft.weapons, draft.items),
        items=_laid_over(
            who.items, [with_its_tags_read(item, ruleset) for item in draft.items], draft.weapons
        ),
    )
    retyped = {as_one_word(weapon.name) for weapon in draft.weapons}
    untouched = tuple(each for each in who.weapons if as_one_word(each.name) not in retyped)
    already_read = replace(who, traits=kept, weapons=untouched)
    done = with_effects(ruleset.complete(changed), ruleset, already_read)
    return done.with_status(spent=_still_spent(draft, done, traits)) if done.status.spent else done


def _with_its_place(draft: Draft, status: Status) -> Status:
    if draft.hidden is not None:
        status = replace(status, hidden=draft.hidden)
    if draft.initiative is not None:
        status = replace(status, initiative=draft.initiative)
    if draft.arrives:
        status = replace(status, out=WAITING, arrives=draft.arrives)
    return replace(status, turns_left=draft.stays) if draft.stays else status


def _still_spent(draft: Draft, who: Combatant, new_traits: list[str]) -> dict[str, int]:
    """Whatever is typed again is full again."""
    retyped = {as_one_word(each.name) for each in draft.weapons + draft.items}
    return {
        name: who.status.spent[name]
        for name, uses in who.uses().items()
        if name in who.status.spent
        and as_one_word(name) not in retyped
        and uses.limit.source not in new_traits
    }


def sketched(draft: Draft, ruleset: Ruleset) -> Combatant:
    """A combatant to check and to show, with any rolled pool at its average."""
    return laid_on(draft, Combatant(draft.name), ruleset, None)


def _laid_over(old: tuple[Weapon, ...], new: list[Weapon], gone: list[Weapon]) -> tuple[Weapon, ...]:
    """Each new one takes the place and the spelling of its namesake."""
    by_name = {as_one_word(each.name): each for each in old}
    for each in gone:
        by_name.pop(as_one_word(each.name), None)
    for each in new:
        key = as_one_word(each.name)
        by_name[key] = replace(each, name=by_name.get(key, each).name)
    return tuple(by_name.values())


def with_effects(who: Combatant, ruleset: Ruleset, already_read: Combatant) -> Combatant:
    """Read the new tags and traits. The others keep the meaning that they had when they were typed."""
    weapons = [
        each if each in already_read.weapons else with_its_tags_read(each, ruleset) for each in who.weapons
    ]
    effects = []
    for trait in dict.fromkeys(who.traits):
        if trait in already_read.traits:
            effects += [effect for effect in already_read.effects if effect.source == trait]
        else:
            read = read_trait(trait, ruleset)
            effects += [*read, *left_to_the_gm([trait], read, ruleset)]
    effects += [it for it in who.effects if it.source in who.notes and it.source not in who.traits]
    return replace(who, weapons=tuple(weapons), effects=tuple(effects))


def _rolled(dice: Dice, who: Combatant, pool: str, scene: Roller | None) -> int:
    if scene:
        return scene.throw(f"{who.id} {pool}", f"{who.name}'s {pool}", dice, unasked=True).total
    return sum(die.sides + 1 for die in dice.each) // 2 + dice.bonus


def namesake(trait: str, ruleset: Ruleset) -> str:
    """What two traits share when one replaces the other: `Speed 30` and `Speed 40`."""
    field = trait_field(trait, ruleset)
    if field and (found := re.fullmatch(field.pattern, comparable(trait))):
        return f"{field.key} {found['name'] if field.by_whole_name else found['name'].split()[0]}"
    shared = shared_trait(trait, ruleset)
    if shared and isinstance(shared[0], Defence):  # `resists fire` replaces `immune to fire`
        return f"defence {[it.types for it in of_kind(Defence, shared)]}"
    if shared and not isinstance(shared[0], Trigger):  # a sheet may have many triggers
        return type(shared[0]).__name__
    return re.sub(r"[\W\d]", "", comparable(trait)) or trait


def without(who: Combatant, name: str, ruleset: Ruleset) -> Combatant:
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


def _goes_by(name: str, trait: str, ruleset: Ruleset) -> bool:
    """`Speed` for `Speed 30`, `Regeneration` for `Regeneration d4`, `Backstab` for `trick Backstab (2d)`."""
    wanted, field = comparable(name), trait_field(trait, ruleset)
    if of_kind(Defence, shared_trait(name, ruleset)):
        return shared_trait(trait, ruleset) == [
            replace(it, source=trait) for it in shared_trait(name, ruleset)
        ]
    if shared_trait(trait, ruleset) and wanted == re.split(r"[ :(]", comparable(trait))[0]:
        return True
    if field and field.by_whole_name:
        return namesake(trait, ruleset) in (wanted, f"{field.key} {wanted}")
    return namesake(trait, ruleset) == namesake(name, ruleset)
