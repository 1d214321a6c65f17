"""The ways for an attack to come out, and their chances."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct

from tracker.engine.events import Tone


class Outcome(Struct, frozen=True):
    """One way for an attack to come out. A ruleset's outcomes never overlap."""

    key: str
    label: str = ""  # with none, the preview's odds leave it out
    tone: Tone = ""
    tally: str = ""  # its column in the recap
    tally_for: Literal["attacker", "target"] = "attacker"
    rare: bool = False  # listed by `tracker odds` only when it can happen
    counts_as: str = ""  # another outcome, whose triggers it sets off too
    backfires: bool = False  # a condition that it triggers falls on the attacker


class Odds(Struct, frozen=True):
    """The exact chances of one attack on one target."""

    chances: dict[str, Fraction]  # of each outcome and each extra
    damage: dict[int, Fraction]
    drop: Fraction
    # Where the first roll alone decides a chance: the faces, or totals, that give it.
    bands: dict[str, list[int]]
    bands_are_totals: bool

    @property
    def mean(self) -> Fraction:
        return sum((damage * chance for damage, chance in self.damage.items()), Fraction())


def percent(chance: Fraction | float) -> str:
    """Rounded, but never to 0% or 100% unless it is exactly that."""
    if 0 < chance < 0.005:
        return "<1%"
    if 0.995 <= chance < 1:
        return ">99%"
    return f"{int(chance * 100 + Fraction(1, 2))}%"


UNKNOWN_DAMAGE = "damage as called"  # an extra, for a hit whose dice are on no sheet here
SAVED, FAILED = "saved", "failed"
SAVE_OUTCOMES = (Outcome(SAVED, "saves", "quiet", rare=True), Outcome(FAILED, "fails", "bad", rare=True))
