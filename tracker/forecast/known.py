"""What an action is known to do, for each way that its dice have fallen."""

from collections.abc import Hashable, Sequence
from typing import Generic, TypeVar

from msgspec import Struct, field

from tracker.engine.questions import Roll
from tracker.forecast.dice import SimulatedDice, Throw

Result = TypeVar("Result")


class Known(Struct, Generic[Result], eq=False):
    """After the dice that have `fallen`, the action asked for a `roll`, had a `result`, or is unknown."""

    fallen: tuple[Throw, ...] = ()
    roll: Roll | None = None
    result: Result | None = None
    _sides: int = 0  # if the roll is one die that does not explode, which is the quickest to look up
    _after: "dict[Hashable, Known[Result]]" = field(default_factory=dict)

    def follow(self, dice: SimulatedDice) -> "Known[Result]":
        """Throw the dice that it would ask for, as far as that is known."""
        known = self
        while roll := known.roll:
            if known._sides:
                face = int(dice.random() * known._sides) + 1
                if face not in known._after:
                    known._after[face] = known._next(roll, ([face], []))
                known = known._after[face]
            else:
                known = known._next(roll, dice.throw(roll))
        return known

    def extend(self, asked: Sequence[tuple[Roll, Throw]]) -> "Known[Result]":
        """Learn the rest of a playing that began with the `fallen` dice. Returns where its result goes."""
        known = self
        for roll, throw in asked[len(self.fallen) :]:
            known.roll = roll
            known._sides = roll.dice[0].sides if len(roll.dice) == 1 and not roll.dice[0].explodes else 0
            known = known._next(roll, throw)
        return known

    def _next(self, roll: Roll, throw: Throw) -> "Known[Result]":
        kind = _kind_of(roll, throw)
        if kind not in self._after:
            self._after[kind] = Known((*self.fallen, throw))
        return self._after[kind]


def _kind_of(roll: Roll, throw: Throw) -> tuple[Hashable, ...]:
    """Its gist, or else its total, what the rules notice in it, and any dice of another type."""
    rolled = roll.result(*throw)
    if roll.gist:
        return (roll.gist(rolled),)
    noticed = 0
    if roll.notice:
        for die, face in zip(roll.dice, rolled.faces, strict=True):
            noticed |= roll.notice(die, face)
    others = [
        face for die, face in zip(roll.dice, rolled.faces, strict=True) if die.kind != roll.dice[0].kind
    ]
    return rolled.total, noticed, *others
