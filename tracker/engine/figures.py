"""A number of the sheet, with the reasons for it."""

from collections.abc import Iterable

from msgspec import Struct

from tracker.engine.effects import AnyEffect, Ignores, NumberChange, of_kind


class Figure(Struct, frozen=True):
    """A number of the sheet as it stands, with the effects that changed it."""

    value: int
    causes: tuple[NumberChange, ...] = ()

    def __str__(self) -> str:
        return f"{self.value}{because(self.causes)}"

    def __add__(self, other: "Figure") -> "Figure":
        return Figure(self.value + other.value, self.causes + other.causes)

    def against(self, attack: Iterable[AnyEffect], stat: str) -> "Figure":
        """What is left of it once those effects of an attack have ignored their share."""
        value, causes = self.value, self.causes
        for effect in of_kind(Ignores, attack):
            if effect.stat == stat and value > 0:
                ignored = value if effect.amount is None else min(value, effect.amount)
                value -= ignored
                causes += (NumberChange(stat, -ignored, cause=effect.cause),)
        return Figure(value, causes)


def because(causes: Iterable[NumberChange]) -> str:
    """What follows a number that effects have changed: ` (shielded +3)`, or nothing."""
    reasons = ", ".join(
        f"{effect.cause} {effect.by:+}" if effect.cause else effect.source for effect in causes
    )
    return f" ({reasons})" if reasons else ""
