"""What a stat line says of a creature."""

import re
from functools import cached_property, lru_cache

import msgspec

from tracker.engine.dice import Dice, read_dice
from tracker.engine.effects import AnyEffect, AttackCount, Consequence, ForcesSave, Limit, Spends, of_kind
from tracker.engine.saved import Saved
from tracker.engine.text import comparable

TEMP = "temp"


INIT_BONUS = "init"


class Pool(Saved, frozen=True):
    """A number that goes down and up between its floor and its maximum, such as hit points."""

    current: int
    max: int
    floor: int = 0
    extra: int = 0  # how much of the maximum comes from effects

    def __post_init__(self) -> None:
        if not self.floor <= self.current <= self.max:
            raise ValueError(f"{self.current} is outside {self.floor} to {self.max}")

    def at(self, value: int) -> "Pool":
        return Pool(max(self.floor, min(self.max, value)), self.max, self.floor, self.extra)


class Life(Saved, frozen=True):
    """The pool that downs a combatant, and the values at or below which it is down or dead."""

    pool: str = ""
    down_at: int = 0
    dead_at: int | None = None
    no_turn_without: tuple[str, ...] = ()  # pools


class Weapon(Saved, frozen=True, dict=True):  # the dict holds its cached properties
    """An attack, or an item. Its tags are as written, and `effects` is what they do."""

    name: str
    dice: str = ""  # or, where the rules allow it, a fixed amount
    tags: tuple[str, ...] = ()
    effects: tuple[AnyEffect, ...] = ()

    def has(self, kind: str | type[AnyEffect]) -> bool:
        return bool(self.effects and of_kind(kind, self.effects))

    @cached_property
    def damage(self) -> Dice:
        return (
            read_dice(self.dice) if self.dice and not self.dice.isdecimal() else Dice((), int(self.dice or 0))
        )

    @cached_property
    def count(self) -> int:
        """How many attacks it makes."""
        counts = of_kind(AttackCount, self.effects)
        return counts[0].count if counts else 1

    @cached_property
    def forced_save(self) -> Consequence | None:
        """What it does in place of an attack roll, if it has none."""
        forced = of_kind(ForcesSave, self.effects)
        return forced[0].consequence if forced else None

    @cached_property
    def limit(self) -> Limit | None:
        """What limits its uses, if anything does."""
        for effect in self.effects:
            if isinstance(effect, Limit):
                return effect
        return None

    @cached_property
    def is_limited(self) -> bool:
        """By uses of its own, or those of an ability. Such a weapon is never simply in hand."""
        return any(isinstance(effect, Limit | Spends) for effect in self.effects)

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
    tags = [tag for tag in weapon.tags if tag[0] not in '"“„']  # in quotes, it does nothing
    types = [term[0].kind for term in weapon.damage.terms] if weapon.dice else []
    return re.search(rf"(?<![\w-])(?:{pattern})(?![\w-])", comparable(", ".join([*tags, *types])))


class Sheet(Saved, frozen=True):
    """All of a combatant that could be written down before the fight."""

    name: str = ""
    pc: bool = False  # plays by the PCs' rules, whichever side it is on
    given_side: str = ""  # left out, a PC is of the party and anyone else a foe
    stats: dict[str, int | str] = msgspec.field(default_factory=dict)
    pools: dict[str, Pool] = msgspec.field(default_factory=dict)
    rolled: dict[str, Dice] = msgspec.field(default_factory=dict)  # the dice that gave a pool its size
    life: Life = Life()
    weapons: tuple[Weapon, ...] = ()
    items: tuple[Weapon, ...] = ()  # those with no attack roll: they are used, or force a save
    traits: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    effects: tuple[AnyEffect, ...] = ()  # what the traits and notes do
