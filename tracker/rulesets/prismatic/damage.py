"""The arithmetic of the overloaded damage die."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.dice import Die, largest_first, spell

LADDER = (4, 6, 8, 10, 12, 20)
_ONE, _HIGHEST, _NOT_HIGHEST, _EMPTIES = 1, 2, 4, 8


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
        """All that the rules see in one die, besides its number."""
        highest = _HIGHEST if face == die.sides else _NOT_HIGHEST
        return highest | _ONE * (face == 1) | _EMPTIES * (face <= self.reload)

    def _shows(self, faces: Sequence[int]) -> int:
        seen = 0
        for die, face in zip(self.dice, faces, strict=True):
            seen |= self.notice(die, face)
        return seen

    def is_whiff(self, faces: Sequence[int]) -> bool:
        return 1 in faces and not (self.specialist and self._shows(faces) & _HIGHEST)

    def is_whack(self, faces: Sequence[int]) -> bool:
        shows = self._shows(faces)
        return bool(shows & _HIGHEST) and not shows & (_ONE if self.specialist else _NOT_HIGHEST)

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
