"""One participant in a fight, as plain data that means the same in every ruleset."""

import re
from functools import lru_cache
from typing import Any, overload

import msgspec
from msgspec.structs import replace

from tracker.engine.effects import (
    AnyEffect,
    ByHand,
    ChangesSide,
    Effect,
    ForcesSave,
    Gives,
    Heals,
    Kind,
    Limit,
    NumberChange,
    SkipsTurn,
    of_kind,
)
from tracker.engine.figures import Figure
from tracker.engine.sheet import Life, Sheet, Weapon
from tracker.engine.status import DEAD, DOWN, WAITING, Condition, Status, has_brackets, spellings_of
from tracker.engine.text import comparable, unlabelled

# The manual imports Life from here.
__all__ = ["Combatant", "Life"]

PARTY, FOES, NEUTRAL = "party", "foes", "neutral"
_SIDE_WORDS = {"pcs": PARTY, "pc": PARTY, "ally": PARTY, "allies": PARTY, "foe": FOES}


class Uses(msgspec.Struct, frozen=True):
    """How often a weapon, item or ability can still be used."""

    left: int
    limit: Limit


class Combatant(Sheet, frozen=True):
    """One participant: a sheet, with its status in this fight. Only events change one there."""

    id: str = ""
    status: Status = Status()
    definitions: dict[str, tuple[AnyEffect, ...]] = msgspec.field(default_factory=dict)  # the fight's own

    def with_status(self, **parts: object) -> "Combatant":
        return replace(self, status=replace(self.status, **parts))

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return self.status.conditions

    @property
    def rule_states(self) -> tuple[Condition, ...]:
        return self.status.rule_states

    @property
    def is_unseen(self) -> bool:
        """By the players."""
        return self.status.hidden or self.status.out == WAITING

    @property
    def own_side(self) -> str:
        """Its side when no charm holds it."""
        if self.given_side:
            return self.given_side
        return PARTY if self.pc else FOES

    @property
    def is_of_the_party(self) -> bool:
        """A PC or an ally, even while a charm holds it."""
        return self.pc or self.given_side == PARTY

    @property
    def side(self) -> str:
        if (self.status.conditions or self.definitions) and (charms := self.under(ChangesSide)):
            return charms[-1].side
        return self.own_side

    @property
    def down(self) -> bool:
        if self.status.killed:
            return True
        if self.status.override:
            return self.status.override.down
        pool = self.pools.get(self.life.pool)
        return pool is not None and pool.current <= self.life.down_at

    @property
    def dead(self) -> bool:
        if self.status.killed:
            return True
        pool, line = self.pools.get(self.life.pool), self.life.dead_at
        return pool is not None and line is not None and pool.current <= line and self.down

    @property
    def is_fighting(self) -> bool:
        """Standing, and not out."""
        return not self.status.out and not self.down

    @property
    def is_still_to_beat(self) -> bool:
        """Fighting, or yet to arrive."""
        return self.status.out in ("", WAITING) and not self.down

    @property
    def why_not_fighting(self) -> str:
        if self.dead:
            return DEAD
        return DOWN if self.down else self.status.out

    @property
    def weapon(self) -> Weapon | None:
        """The one in hand. That has uses only if there is nothing else."""
        for weapon in self.weapons:
            if weapon.name == self.status.in_hand and not weapon.is_limited:
                return weapon
        for weapon in self.weapons:
            if not weapon.is_limited:
                return weapon
        return self.weapons[0] if self.weapons else None

    @property
    def attacks(self) -> tuple[Weapon, ...]:
        """Its weapons, and whatever forces a save."""
        return self.weapons + tuple(it for it in self.items if it.has(ForcesSave))

    @property
    def usable(self) -> tuple[Weapon, ...]:
        """Its items, and any weapon that also heals or gives something."""
        items = tuple(it for it in self.items if not it.has(ForcesSave))
        return items + tuple(it for it in self.attacks if it.has(Heals) or it.has(Gives))

    def is_enemy_of(self, other: "Combatant") -> bool:
        return self.side != other.side and NEUTRAL not in (self.side, other.side)

    def figure(self, stat: str, default: int = 0, weapon: Weapon | None = None) -> Figure:
        """A number of the sheet, as its traits, conditions and that weapon (or that in hand) change it."""
        written = self.stats.get(stat)
        value = written if isinstance(written, int) else default
        causes: tuple[NumberChange, ...] = ()
        for effect in self.effects_in_force(weapon):
            if type(effect) is NumberChange and effect.stat == stat:
                value += effect.by
                causes += (effect,)
        return Figure(value, causes)

    def number(self, stat: str, default: int = 0) -> int:
        """The figure's value, for a rule that does not show its causes."""
        return self.figure(stat, default).value

    def effects_in_force(self, weapon: Weapon | None = None) -> tuple[AnyEffect, ...]:
        """Those of its traits, its conditions, and that weapon or else the one in hand."""
        effects, weapon = self.effects, weapon or self.weapon
        for condition in self.conditions:
            effects += self.effects_of(condition)
        if weapon:
            effects += weapon.effects
        if self.definitions:
            for name in self.traits + weapon.tags if weapon else self.traits:
                effects += self.defined(name)
        return effects

    @overload
    def under(self, kind: str) -> list[Effect]: ...
    @overload
    def under(self, kind: type[Kind]) -> list[Kind]: ...
    def under(self, kind: Any) -> list[Any]:
        """The effects of that kind that are in force."""
        return of_kind(kind, self.effects_in_force())

    def effects_of(self, condition: Condition) -> tuple[AnyEffect, ...]:
        """Its own brackets take the place of a definition, and either that of its usual effects."""
        if not (self.definitions or condition.usual_effects) or has_brackets(condition.effects):
            return condition.effects
        defined = self.defined(condition.name) or self.defined(unlabelled(condition.name))
        return condition.effects + (defined or condition.usual_effects)

    def defined(self, name: str) -> tuple[AnyEffect, ...]:
        """What `define` has made of a condition, trait or tag."""
        spelling, other = spellings_of(name)
        return self.definitions.get(spelling) or self.definitions.get(other, ())

    def why_no_turn(self, round: int) -> str:
        """The condition or empty pool that takes its turn in that round, or nothing."""
        for pool in self.life.no_turn_without:
            if pool in self.pools and self.pools[pool].max and not self.left(pool):  # lost, not printed as 0
                return f"{pool.upper()} 0"
        for effect in self.under(SkipsTurn) if self.conditions or self.definitions else ():
            if effect.only_in_round in (None, round):
                return effect.cause
        return ""

    def uses(self) -> dict[str, Uses]:
        """Of everything that has them, by its name."""
        limits = {each.name: each.limit for each in self.weapons + self.items}
        limits |= {limit.of: limit for limit in of_kind(Limit, self.effects)}
        return {
            name: Uses(max(0, limit.uses - self.status.spent.get(name, 0)), limit)
            for name, limit in limits.items()
            if limit
        }

    def has(self, kind: str | type[AnyEffect]) -> bool:
        """Whether a trait gives an effect of that kind."""
        return bool(self.effects and of_kind(kind, self.effects))

    def by_hand(self, weapon: Weapon | None = None) -> list[str]:
        """What the GM must carry out: of that weapon's tags, or with none, of its traits and notes."""
        marked = of_kind(ByHand, weapon.effects if weapon else self.effects)
        written = weapon.tags if weapon else self.traits + self.notes
        return [
            it.source.strip('"“”„') for it in marked if it.source in written and not self.defined(it.source)
        ]

    @property
    def all_by_hand(self) -> list[str]:
        """A tag is followed by whose it is."""
        tags = [f"{text} ({it.name})" for it in self.weapons + self.items for text in self.by_hand(it)]
        return tags + self.by_hand()

    def rule_state(self, name: str) -> int:
        """The number that the ruleset keeps under that name, or 0."""
        for state in self.rule_states:
            if state.name == name:
                return state.value or 0
        return 0

    def left(self, pool: str) -> int:
        return self.pools[pool].current if pool in self.pools else 0

    def condition(self, name: str, *, any_label: bool = False) -> Condition | None:
        """With `any_label`, `cover` also finds `cover (tree)`, as a rule that goes by the name should."""
        for condition in self.conditions:
            if comparable(unlabelled(condition.name) if any_label else condition.name) in spellings_of(name):
                return condition
        return None


def side_called(word: str) -> str:
    return _SIDE_WORDS.get(word.lower(), word.lower())


def the_side(side: str) -> str:
    """As a sentence names it."""
    return "the neutrals" if side == NEUTRAL else f"the {side}"


@lru_cache(maxsize=4096)
def split_copy_number(name: str) -> tuple[str, int | None]:
    """`Goblin 2` is a copy of `Goblin`."""
    found = re.fullmatch(r"(.*\S) #?([0-9]{1,6})", name)
    return (found[1], int(found[2])) if found else (name, None)


def stem_of(id: str) -> str:
    return id.rstrip("0123456789")
