"""A simulated fight's dice, and the account of its work."""

from collections.abc import Callable, Sequence
from random import Random

from tracker.engine import limits
from tracker.engine.questions import Choice, Number, Roll, Rolled
from tracker.engine.script import exploding

Throw = tuple[Sequence[int], Sequence[int]]  # the first faces, and those of any explosions


class OutOfTime(Exception):
    """The forecast has done all the work that it may."""


class Work:
    """In units of about a microsecond. Counting it, and not timing it, keeps a forecast repeatable."""

    def __init__(self, allowed: int, give_way: Callable[[], None]) -> None:
        self.done, self.allowed, self._give_way = 0, allowed, give_way

    def spend(self, work: int) -> None:
        self.done += work
        if self.done > self.allowed:
            raise OutOfTime
        self._give_way()


class SimulatedDice:
    """Answers the questions of a simulated fight: with random dice, and the default for anything else."""

    def __init__(self, random: Random, work: Work) -> None:
        self.random, self._work = random.random, work
        self._fallen: list[Throw] = []
        self.asked: list[tuple[Roll, Throw]] = []
        """Every roll since this was last cleared."""

    def go_back_to(self, fallen: Sequence[Throw]) -> None:
        """The next rolls take those, before any more are thrown."""
        self._fallen = list(fallen)
        self.asked.clear()

    def throw(self, roll: Roll) -> Throw:
        faces = [int(self.random() * die.sides) + 1 for die in roll.dice]
        more: list[int] = []
        dice = exploding(roll.dice, faces)
        for _ in range(limits.EXPLOSIONS if dice else 0):
            again = [int(self.random() * die.sides) + 1 for die in dice]
            more += again
            dice = exploding(dice, again)
        self._work.spend(len(faces) + len(more))
        return faces, more

    def roll(self, roll: Roll, *, unasked: bool = False) -> Rolled:
        throw = self._fallen.pop(0) if self._fallen else self.throw(roll)
        self.asked.append((roll, throw))
        return roll.result(*throw)

    def choose(self, choice: Choice) -> bool:
        return choice.default if choice.usual is None else choice.usual

    def number(self, number: Number) -> int:
        if number.roll:
            return self.roll(number.roll).total
        return limits.NUMBER if number.usual is None else number.usual  # nobody to ask
