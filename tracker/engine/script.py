"""The GM's answers to one action: those recorded earlier, then those on the line, then the app's dice."""

import re
from collections.abc import Iterable, Sequence
from random import Random

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.combatant import Saved
from tracker.engine.dice import Die, spell
from tracker.engine.errors import Refused
from tracker.engine.questions import Choice, Number, Question, Roll, Rolled, Unanswered

ENTER = ""  # rolls what is asked, or takes the default
ROLL = "r"  # rolls everything that is left


class Answer(Saved, frozen=True):
    key: str
    given: str  # faces, `=total`, a number, `y` or `n`
    dice: str = ""  # the sides, in step with the faces
    rolled: bool = False
    unasked: bool = False  # one that only the app can roll, so no line holds it

    def __post_init__(self) -> None:
        well_formed = re.fullmatch(r"[yn]|=?-?\d{1,9}|\d{1,9}( \d{1,9})*", self.given)
        faces = 0 if self.given.startswith("=") or not self.dice else len(self.given.split())
        if not well_formed or (faces and not re.fullmatch(r"\d{1,9}" + r" \d{1,9}" * (faces - 1), self.dice)):
            raise ValueError(f"“{self.given}” does not answer dice “{self.dice}”")


class Script:
    def __init__(
        self, recorded: Iterable[Answer] = (), typed: Iterable[str] = (), random: Random | None = None
    ) -> None:
        """Without `random` this is a preview, and a roll by the app stops the action."""
        self.used: list[Answer] = []
        self.typed = list(typed)
        self._random = random
        self._whole: dict[str, Answer] = {}
        self._faces: dict[str, list[tuple[int, int, bool]]] = {}
        for answer in recorded:
            if answer.dice and not answer.given.startswith("="):
                pairs = zip(answer.dice.split(), answer.given.split(), strict=True)
                faces = self._faces.setdefault(answer.key, [])
                faces += [(int(sides), int(face), answer.rolled) for sides, face in pairs]
            else:
                self._whole[answer.key] = answer

    @property
    def spare(self) -> list[str]:
        return [word for word in self.typed if word not in (ENTER, ROLL)]

    def roll(self, roll: Roll, *, unasked: bool = False) -> Rolled:
        total = None if unasked else self._called_total(roll)
        if total is not None:
            return Rolled(roll, total)
        start = len(self.used)
        faces, by_app = self._take_faces(roll, by_app=unasked)
        rolled = roll.result(faces, self._explode(roll, faces, by_app), by_app)
        if unasked:
            self.used[start:] = [replace(each, unasked=True) for each in self.used[start:]]
        return rolled

    def choose(self, choice: Choice) -> bool:
        earlier = self._whole.get(choice.key)
        word = earlier.given if earlier else self._take_word(choice)
        if word not in ("y", "n", ENTER):
            raise Refused(f"{choice.prompt} Answer y or n, not {word}.")
        yes = choice.default if word == ENTER else word == "y"
        self.used.append(Answer(choice.key, "y" if yes else "n"))
        return yes

    def number(self, number: Number) -> int:
        earlier = self._whole.get(number.key)
        if not earlier and number.roll and self._app_rolls():
            if self._random is None:
                raise Unanswered(number, by_app=True)
            value = number.roll.result([self._random.randint(1, die.sides) for die in number.roll.dice]).total
            self.used.append(Answer(number.key, str(value), rolled=True))
            return value
        word = earlier.given if earlier else self._take_word(number)
        if word in ("y", "n", ENTER):
            raise Refused(f"{number.prompt} Answer with a number.")
        value = limits.number(word.lstrip("="))
        self.used.append(earlier or Answer(number.key, str(value)))
        return value

    def _take_word(self, question: Question) -> str:
        if not self.typed or self.typed[0] == ROLL:
            raise Unanswered(question)
        return self.typed.pop(0)

    def _app_rolls(self) -> bool:
        if self.typed[:1] == [ENTER]:
            self.typed.pop(0)
            return True
        return self.typed[:1] == [ROLL]

    def _called_total(self, roll: Roll) -> int | None:
        sides = " ".join(str(die.sides) for die in roll.dice)
        earlier = self._whole.get(roll.key)
        if earlier and earlier.dice == sides:
            self.used.append(earlier)
            return int(earlier.given[1:])
        # A total takes the place of a roll that was only partly given.
        complete = len(self._faces.get(roll.key, ())) >= len(roll.dice)
        if complete or not self.typed or not self.typed[0].startswith("="):
            return None
        total = limits.number(self.typed.pop(0)[1:])
        if len(roll.dice) == 1 and not roll.adjust:
            self.typed[:0] = map(str, _faces_behind(total, roll))
            return None
        _check_total(total, roll)
        self.used.append(Answer(roll.key, f"={total}", sides))
        return total

    def _take_faces(self, roll: Roll, by_app: bool = False) -> tuple[list[int], bool]:
        faces: list[int] = []
        earlier, any_rolled = self._faces.get(roll.key, []), False
        for index, die in enumerate(roll.dice):
            # After a correction the dice may differ: the same size is best, but any face that fits will do.
            fitting = [it for it in earlier if 1 <= it[1] <= die.sides and (it[0] == die.sides or not by_app)]
            if fitting:
                found = next((each for each in fitting if each[0] == die.sides), fitting[0])
                earlier.remove(found)
                faces.append(self._record(roll, die, found[1], found[2]))
                any_rolled |= found[2]
            elif by_app or self._app_rolls():
                return faces + self._roll_for(roll, roll.dice[index:]), True
            elif self.typed:
                faces.append(self._record(roll, die, _read_face(self.typed.pop(0), die), False))
            else:
                raise Unanswered(replace(roll, dice=roll.dice[index:]), faces)
        return faces, any_rolled

    def _roll_for(self, roll: Roll, dice: Sequence[Die]) -> list[int]:
        if self._random is None:
            raise Unanswered(roll, by_app=True)
        return [self._record(roll, die, self._random.randint(1, die.sides), True) for die in dice]

    def _record(self, roll: Roll, die: Die, face: int, rolled: bool) -> int:
        last = self.used[-1] if self.used else None
        if last and (last.key, last.rolled) == (roll.key, rolled):
            self.used[-1] = Answer(roll.key, f"{last.given} {face}", f"{last.dice} {die.sides}", rolled)
        else:
            self.used.append(Answer(roll.key, str(face), str(die.sides), rolled))
        return face

    def _explode(self, roll: Roll, faces: Sequence[int], by_app: bool) -> list[int]:
        more: list[int] = []
        dice = () if roll.fizzles and roll.fizzles(faces) else exploding(roll.dice, faces)
        for _ in range(limits.EXPLOSIONS):
            if not dice:
                break
            again = Roll(f"{roll.key}!", f"{roll.purpose}, and it explodes", dice)
            if not by_app:
                self._called_total(again)
            faces, by_app = self._take_faces(again, by_app)
            more += faces
            dice = exploding(dice, faces)
        return more


def exploding(dice: Sequence[Die], faces: Sequence[int]) -> tuple[Die, ...]:
    return tuple(die for die, face in zip(dice, faces, strict=True) if die.explodes and face == die.sides)


def _read_face(word: str, die: Die) -> int:
    if word.startswith("="):
        raise Refused("A total cannot follow part of a roll. Give the remaining faces.")
    if word in ("y", "n") or not 1 <= limits.number(word) <= die.sides:
        raise Refused(f"A d{die.sides} cannot show {word}. Type the face, or = before a total.")
    return int(word)


def _faces_behind(total: int, roll: Roll) -> list[int]:
    (die,) = roll.dice
    rest = total - roll.bonus
    explosions = min(max(rest, 0) // die.sides, limits.EXPLOSIONS) if die.explodes else 0
    last = rest - explosions * die.sides
    if not 1 <= last <= die.sides:
        raise Refused(f"{spell(roll.dice, roll.bonus)} cannot total {total}.")
    return [die.sides] * explosions + [last]


def _check_total(total: int, roll: Roll) -> None:
    if not roll.is_plain_sum:
        raise Refused(f"A total does not settle this roll: {spell(roll.dice)} needs its faces.")
    low, high = len(roll.dice) + roll.bonus, sum(die.sides for die in roll.dice) + roll.bonus
    if roll.adjust:
        low, high = min(low, roll.adjust(low)), max(roll.adjust(high), high + max(0, roll.adjust(low) - low))
    if not low <= total <= high:
        raise Refused(f"{spell(roll.dice, roll.bonus)} cannot total {total}: it makes {low} to {high}.")
