"""The arithmetic of the overloaded damage die."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.dice import Die, largest_first, spell

LADDER = (4, 6, 8, 10, 12, 20)


@lru_cache(maxsize=1024)
def stepped(dice: tuple[Die, ...], steps: int) -> tuple[Die, ...]:
    """Enhance by positive steps, Impair by negative ones. Impairing nothing but d4s leaves no dice."""
    dice = largest_first(dice)
    for _ in range(steps):
        larger = [size for size in LADDER if size > dice[-1].sides]
        if larger:
            dice = largest_first((*dice[:-1], replace(dice[-1], sides=larger[0])))
    for _ in range(-steps):
        smaller = [size for size in LADDER if size < dice[0].sides]
        if not smaller:
            return ()
        dice = largest_first((replace(dice[0], sides=smaller[-1]), *dice[1:]))
    return dice


class Shot(Struct, frozen=True):
    """Everything about an attack that is known before its dice are rolled."""

    dice: tuple[Die, ...]
    bonus: int
    defense: int
    level: int
    specialist: bool
    reload: int

    def notice(self, die: Die, face: int) -> int:
        """All that the rules below see in one die, besides its number, as bits."""
        seen = (face == 1, face == die.sides, face < die.sides, face <= self.reload)
        return sum(1 << bit for bit, holds in enumerate(seen) if holds)

    def _highest(self, faces: Sequence[int]) -> list[bool]:
        return [face == die.sides for die, face in zip(self.dice, faces, strict=True)]

    def is_whiff(self, faces: Sequence[int]) -> bool:
        if self.specialist:
            return 1 in faces and not any(self._highest(faces))
        return 1 in faces

    def is_whack(self, faces: Sequence[int]) -> bool:
        if self.specialist:
            return any(self._highest(faces)) and 1 not in faces
        return bool(faces) and all(self._highest(faces))

    def empties(self, faces: Sequence[int]) -> bool:
        return bool(faces) and min(faces) <= self.reload

    def judge(self, faces: Sequence[int], total: int) -> tuple[str, int]:
        """The outcome and its damage."""
        if self.is_whiff(faces):
            return "whiff", 0
        if self.is_whack(faces):
            return "whack", max(0, total + self.level)
        if total > self.defense:
            return "hit", max(0, total)
        return "miss", 0

    def __str__(self) -> str:
        return spell(self.dice, self.bonus) if self.dice else f"no dice, 1{self.bonus:+}".removesuffix("+0")
