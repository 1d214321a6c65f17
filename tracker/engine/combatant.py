"""One participant in a fight, as plain data that means the same in every ruleset."""

import re
from functools import lru_cache
from typing import Literal

import msgspec

from tracker.engine import effects as kinds
from tracker.engine.creature import Creature
from tracker.engine.dice import Dice, read_dice
from tracker.engine.effects import Effect, Figure, SavingThrow, has_kind, of_kind
from tracker.engine.saved import Saved
from tracker.engine.text import comparable

TEMP = "temp"
INIT_BONUS = "init"
DOWN, DEAD = "down", "dead"
FLED, SURRENDERED = "fled", "surrendered"
PARTY, FOES, NEUTRAL = "party", "foes", "neutral"
_SIDE_WORDS = {"pcs": PARTY, "pc": PARTY, "ally": PARTY, "allies": PARTY, "foe": FOES}
_SHOOTS = (
    r"\w*(?:bow|gun|pistol|rifle|sling|musket|revolver|blaster|carbine|cannon|launcher|arquebus|blunderbuss)s?"
    r"|slingshots?|smgs?"
)
_LIMITS = (kinds.USES, kinds.USES_PER_REST, kinds.RECHARGE)


class Pool(Saved, frozen=True):
    """A number that goes down and up between its floor and its maximum, such as hit points."""

    current: int
    max: int
    floor: int = 0

    def __post_init__(self) -> None:
        if not self.floor <= self.current <= self.max:
            raise ValueError(f"{self.current} is outside {self.floor} to {self.max}")

    def at(self, value: int) -> "Pool":
        return Pool(max(self.floor, min(self.max, value)), self.max, self.floor)


class Life(Saved, frozen=True):
    """The pool that downs a combatant, and the values at or below which it is down or dead."""

    pool: str = ""
    down_at: int = 0
    dead_at: int | None = None
    no_turn_without: tuple[str, ...] = ()  # pools


class Override(Saved, frozen=True):
    """Being down, or standing, whatever the pools say."""

    down: bool
    cause: str = ""  # completes "down from"

    def __str__(self) -> str:
        return self.cause


STANDING = Override(down=False)


def downed_by(cause: str) -> Override:
    return Override(down=True, cause=cause)


class Weapon(Saved, frozen=True):
    """An attack, or with no dice an item. Its tags are as written, and `effects` is what they do."""

    name: str
    dice: str = ""  # or, where the rules allow it, a fixed amount
    tags: tuple[str, ...] = ()
    effects: tuple[Effect, ...] = ()

    def has(self, kind: str) -> bool:
        return has_kind(kind, self.effects)

    @property
    def sounds_ranged(self) -> bool:
        """By its name alone. The rules go by its tags."""
        return bool(re.search(rf"\b(?!elbow)(?:{_SHOOTS})\b", comparable(self.name)))

    @property
    def damage(self) -> Dice:
        return Dice((), int(self.dice)) if self.dice.isdecimal() else read_dice(self.dice)

    @property
    def limit(self) -> Effect | None:
        """What limits its uses, if anything does."""
        for effect in self.effects:
            if effect.kind in _LIMITS:
                return effect
        return None

    def tagged(self, pattern: str) -> re.Match[str] | None:
        """Find a tag, whether it stands alone or was written straight after the dice.

        This is for `Ruleset.weapon_effects`, so that play need not search text.
        """
        return _find_tag(self, pattern)

    def __str__(self) -> str:
        signed = [tag for tag in self.tags if re.fullmatch(r"[+-]\d+", tag)]
        dice = f"{self.dice} damage" if self.dice.isdecimal() else self.dice
        parts = [*signed, dice, *(tag for tag in self.tags if tag not in signed)]
        return f"{self.name} ({', '.join(filter(None, parts))})" if any(parts) else self.name


@lru_cache(maxsize=4096)
def _find_tag(weapon: Weapon, pattern: str) -> re.Match[str] | None:
    types = [term[0].kind for term in weapon.damage.terms] if weapon.dice else []
    return re.search(rf"(?<![\w-])(?:{pattern})(?![\w-])", comparable(", ".join([*weapon.tags, *types])))


class Condition(Saved, frozen=True):
    """Something that is true of a combatant for a while, such as `prone`.

    It ends at the `edge` of the `turns`-th turn that `anchor` starts; with no anchor, never.
    """

    name: str
    anchor: str = ""
    edge: Literal["start", "end"] = "end"
    turns: int = 1
    counting: bool = False  # the anchor's present turn began after this was applied
    value: int | None = None  # set when a ruleset keeps a number here
    effects: tuple[Effect, ...] = ()
    save: SavingThrow | None = None  # offered as each such turn ends, and only success ends it


class Uses(msgspec.Struct, frozen=True):
    """How often a weapon, item or ability can still be used."""

    left: int
    most: int
    limit: Effect


class Combatant(Saved, frozen=True):
    """One participant: its sheet, and all that has happened to it. Only events change one in a fight."""

    id: str
    name: str
    pc: bool = False  # plays by the PCs' rules, whichever side it is on
    hidden: bool = False
    initiative: int | None = None
    squad: str = ""  # copies added together share it, and with it one initiative roll
    stats: dict[str, int | str] = msgspec.field(default_factory=dict)
    pools: dict[str, Pool] = msgspec.field(default_factory=dict)
    life: Life = Life()
    traits: tuple[str, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    in_hand: str = ""
    empty: tuple[str, ...] = ()
    conditions: tuple[Condition, ...] = ()
    override: Override | None = None
    notes: tuple[str, ...] = ()
    origin: str = ""  # fingerprint of its library entry when this fight last saw it
    given_side: str = ""  # left out, a PC is of the party and anyone else a foe
    effects: tuple[Effect, ...] = ()  # what the traits and notes do
    # What the ruleset keeps for itself. These have clocks like conditions, but the GM's never replace one.
    rule_states: tuple[Condition, ...] = ()
    items: tuple[Weapon, ...] = ()  # what is used, and is no attack
    spent: dict[str, int] = msgspec.field(default_factory=dict)  # uses, by the name of what has them
    out: str = ""  # `FLED` or `SURRENDERED`
    killed: bool = False  # dead, whatever the pools say
    definitions: dict[str, tuple[Effect, ...]] = msgspec.field(default_factory=dict)  # the fight's own
    saved_as: Creature | None = None  # its entry in the party, as this fight last saw it
    rolled: dict[str, Dice] = msgspec.field(default_factory=dict)  # the dice that gave a pool its size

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
        if (self.conditions or self.definitions) and (charms := self.under(kinds.SIDE)):
            return charms[-1].subject
        return self.own_side

    @property
    def down(self) -> bool:
        if self.killed:
            return True
        if self.override:
            return self.override.down
        pool = self.pools.get(self.life.pool)
        return pool is not None and pool.current <= self.life.down_at

    @property
    def dead(self) -> bool:
        if self.killed:
            return True
        pool, line = self.pools.get(self.life.pool), self.life.dead_at
        return pool is not None and line is not None and pool.current <= line and self.down

    @property
    def is_fighting(self) -> bool:
        """Standing, and not out."""
        return not self.out and not self.down

    @property
    def status(self) -> str:
        if self.dead:
            return DEAD
        return DOWN if self.down else self.out

    @property
    def weapon(self) -> Weapon | None:
        """The one in hand. That has uses only if there is nothing else."""
        for weapon in self.weapons:
            if weapon.name == self.in_hand and not weapon.limit:
                return weapon
        for weapon in self.weapons:
            if not weapon.limit:
                return weapon
        return self.weapons[0] if self.weapons else None

    @property
    def usable(self) -> tuple[Weapon, ...]:
        """Its items, and any weapon that also heals or gives something."""
        return self.items + tuple(it for it in self.weapons if it.has(kinds.HEALS) or it.has(kinds.GIVES))

    def is_enemy_of(self, other: "Combatant") -> bool:
        return self.side != other.side and NEUTRAL not in (self.side, other.side)

    def figure(self, stat: str, default: int = 0) -> Figure:
        """A number of the sheet, as its traits, its conditions and the weapon in hand change it."""
        written = self.stats.get(stat)
        value = written if isinstance(written, int) else default
        causes: tuple[Effect, ...] = ()
        for effect in self.effects_in_force():
            if effect.kind == kinds.NUMBER_CHANGE and effect.subject == stat:
                value += effect.amount or 0
                causes += (effect,)
        return Figure(value, causes)

    def number(self, stat: str, default: int = 0) -> int:
        """The figure's value, for a rule that does not show its causes."""
        return self.figure(stat, default).value

    def effects_in_force(self, weapon: Weapon | None = None) -> tuple[Effect, ...]:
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

    def under(self, kind: str) -> list[Effect]:
        """The effects of that kind that are in force."""
        return of_kind(kind, self.effects_in_force())

    def effects_of(self, condition: Condition) -> tuple[Effect, ...]:
        """Its own brackets take the place of a definition."""
        if not self.definitions or any(it.source and it.kind != kinds.LABEL for it in condition.effects):
            return condition.effects
        return condition.effects + self.defined(condition.name)

    def defined(self, name: str) -> tuple[Effect, ...]:
        """What `define` has made of a condition, trait or tag."""
        return self.definitions.get(comparable(name), ())

    def why_no_turn(self, round: int) -> str:
        """The condition or empty pool that takes its turn in that round, or nothing."""
        for pool in self.life.no_turn_without:
            if pool in self.pools and not self.left(pool):
                return f"{pool.upper()} 0"
        for effect in self.under(kinds.NO_TURN) if self.conditions or self.definitions else ():
            if effect.amount in (None, round):
                return effect.cause
        return ""

    def uses(self) -> dict[str, Uses]:
        """Of everything that has them, by its name."""
        limits = {each.name: each.limit for each in self.weapons + self.items}
        limits |= {effect.subject: effect for effect in self.effects if effect.kind in _LIMITS}
        found = {}
        for name, limit in limits.items():
            if limit:
                most = 1 if limit.kind == kinds.RECHARGE else limit.amount or 0
                found[name] = Uses(max(0, most - self.spent.get(name, 0)), most, limit)
        return found

    def has(self, kind: str) -> bool:
        """Whether a trait gives an effect of that kind."""
        return has_kind(kind, self.effects)

    def rule_state(self, name: str) -> int:
        """The number that the ruleset keeps under that name, or 0."""
        for state in self.rule_states:
            if state.name == name:
                return state.value or 0
        return 0

    def left(self, pool: str) -> int:
        return self.pools[pool].current if pool in self.pools else 0

    def condition(self, name: str) -> Condition | None:
        for condition in self.conditions:
            if comparable(condition.name) == comparable(name):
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
