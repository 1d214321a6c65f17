"""A stat line, understood but not yet a combatant."""

from msgspec import Struct, field

from tracker.engine.combatant import Combatant
from tracker.engine.dice import Dice
from tracker.engine.errors import Refused
from tracker.engine.saved import Saved
from tracker.engine.sheet import TEMP, Weapon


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
    arrives: int = 0  # in this round
    stays: int = 0  # for so many rounds

    def put(self, key: str, value: int | str) -> None:
        """One of its numbers."""
        if self.stats.setdefault(key, value) != value:
            raise Refused(f"{key.capitalize()} is given twice.")

    @classmethod
    def of(cls, who: Combatant) -> "Draft":
        """The sheet alone: no initiative, hiding or temporary points."""
        pools = {name: Amount(pool.max, pool.current) for name, pool in who.pools.items() if name != TEMP}
        return cls(
            who.name, who.pc, None, None, dict(who.stats), pools, list(who.weapons), list(who.traits),
            who.given_side, list(who.items),
        )  # fmt: skip
