"""What tags, traits, conditions and options do. Their text is read once, and the rules use only this."""

import re
from collections.abc import Iterable

from msgspec import Struct

from tracker.engine.saved import Saved

# The one kind that the engine itself reads: it adds `amount` to the sheet's number called `subject`.
NUMBER_CHANGE = "number"


class Effect(Saved, frozen=True):
    """One thing that a piece of text does, such as `Reload 6` or `Fire Resistance 2`.

    A ruleset names its own kinds, and decides which of the other fields each kind fills.
    """

    kind: str
    subject: str = ""  # what it concerns: a type of damage, a skill, a condition
    amount: int | None = None
    sides: int | None = None  # of the dice that it brings
    against: str = ""  # what resists it
    source: str = ""  # the tag or trait that says this and nothing else


class Figure(Struct, frozen=True):
    """A number of the sheet as it stands, with the effects that changed it."""

    value: int
    causes: tuple[Effect, ...] = ()


def effect_from(kind: str, found: re.Match[str], source: str = "") -> Effect:
    """Fill an effect from whichever of the groups `subject`, `amount`, `sides` and `against` matched."""
    groups = found.groupdict()
    amount, sides = groups.get("amount"), groups.get("sides")
    return Effect(
        kind,
        subject=groups.get("subject") or "",
        amount=int(amount) if amount else None,
        sides=int(sides) if sides else None,
        against=groups.get("against") or "",
        source=source,
    )


def of_kind(kind: str, effects: Iterable[Effect]) -> list[Effect]:
    return [effect for effect in effects if effect.kind == kind]


def amount_of(kind: str, effects: Iterable[Effect]) -> int:
    """That of the first effect of this kind, or 0."""
    for effect in effects:
        if effect.kind == kind:
            return effect.amount or 0
    return 0


def has_kind(kind: str, effects: Iterable[Effect]) -> bool:
    for effect in effects:  # noqa: SIM110 (a forecast calls this so often that `any` is too slow)
        if effect.kind == kind:
            return True
    return False
