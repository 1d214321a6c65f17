"""One participant in a fight, as plain data that means the same in every ruleset."""

import re
import zlib
from functools import lru_cache
from typing import Literal

import msgspec

from tracker.engine.dice import read_dice
from tracker.engine.text import fold

TEMP = "temp"
STANDING = "standing"


class Saved(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Anything that is written to disk. A misspelt key is an error, never a silent default."""


class Pool(Saved, frozen=True):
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


class Weapon(Saved, frozen=True):
    name: str
    dice: str = ""
    tags: tuple[str, ...] = ()

    def tagged(self, pattern: str) -> re.Match[str] | None:
        """Find a tag, whether it stands alone or was written straight after the dice."""
        return _find_tag(self, pattern)

    def __str__(self) -> str:
        signed = [tag for tag in self.tags if re.fullmatch(r"[+-]\d+", tag)]
        parts = [*signed, self.dice, *(tag for tag in self.tags if tag not in signed)]
        return f"{self.name} ({', '.join(filter(None, parts))})" if any(parts) else self.name


@lru_cache(maxsize=4096)
def _find_tag(weapon: Weapon, pattern: str) -> re.Match[str] | None:
    kinds = [term[0].kind for term in read_dice(weapon.dice).terms] if weapon.dice else []
    return re.search(rf"(?<![\w-])(?:{pattern})(?![\w-])", fold(", ".join([*weapon.tags, *kinds])))


class Condition(Saved, frozen=True):
    """It ends at the `edge` of the `turns`-th turn that `anchor` starts; with no anchor, never."""

    name: str
    anchor: str = ""
    edge: Literal["start", "end"] = "end"
    turns: int = 1
    counting: bool = False  # the anchor's present turn began after this was applied
    value: int | None = None  # set when a ruleset keeps a number here


class Combatant(Saved, frozen=True):
    id: str
    name: str
    pc: bool = False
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
    override: str = ""  # STANDING, or why it is down, whatever its pools say
    notes: tuple[str, ...] = ()
    origin: str = ""  # fingerprint of its library entry when this fight last saw it

    @property
    def down(self) -> bool:
        if self.override:
            return self.override != STANDING
        pool = self.pools.get(self.life.pool)
        return pool is not None and pool.current <= self.life.down_at

    @property
    def dead(self) -> bool:
        pool, line = self.pools.get(self.life.pool), self.life.dead_at
        return pool is not None and line is not None and pool.current <= line and self.down

    @property
    def status(self) -> str:
        return "dead" if self.dead else "down" if self.down else ""

    @property
    def weapon(self) -> Weapon | None:
        """The one in hand."""
        for weapon in self.weapons:
            if weapon.name == self.in_hand:
                return weapon
        return self.weapons[0] if self.weapons else None

    def number(self, stat: str, default: int = 0) -> int:
        value = self.stats.get(stat)
        return value if isinstance(value, int) else default

    def left(self, pool: str) -> int:
        return self.pools[pool].current if pool in self.pools else 0

    def has_trait(self, name: str) -> bool:
        return name in map(fold, self.traits)

    def condition(self, name: str) -> Condition | None:
        for condition in self.conditions:
            if fold(condition.name) == fold(name):
                return condition
        return None


class Creature(Saved, frozen=True):
    """A library entry: a name and the rest of its stat line, with the state that a PC carries."""

    name: str
    stats: str = ""
    notes: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    empty: tuple[str, ...] = ()

    @property
    def fingerprint(self) -> str:
        return f"{zlib.crc32(msgspec.json.encode(self)):08x}"


def split_copy_number(name: str) -> tuple[str, int | None]:
    """`Goblin 2` is a copy of `Goblin`."""
    found = re.fullmatch(r"(.*\S) #?([0-9]{1,6})", name)
    return (found[1], int(found[2])) if found else (name, None)


def stem_of(id: str) -> str:
    return id.rstrip("0123456789")
