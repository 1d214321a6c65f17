"""The GM's answers to one action: those recorded earlier, then those on the line, then the app's dice."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.answers import (
    Added,
    Answer,
    Called,
    Decision,
    Faces,
    Reply,
    Total,
    Value,
    Word,
)
from tracker.engine.dice import Die, spell
from tracker.engine.errors import Refused
from tracker.engine.questions import Choice, Number, Question, Roll, Rolled, Unanswered


class _Face(NamedTuple):
    """What one die showed earlier."""

    sides: int
    shown: int
    rolled: bool


class Script:
    """Answers an action's questions for Enter, the preview and corrections, and notes them in `used`.

    Without `random` this is a preview, and a roll by the app stops the action.
    """

    def __init__(
        self, recorded: Iterable[Answer] = (), typed: Iterable[Reply] = (), random: Random | None = None
    ) -> None:
        self.used: list[Answer] = []
        self.typed = list(typed)
        self._random = random
        self._recorded: dict[str, Answer] = {}
        self._faces: dict[str, list[_Face]] = {}
        for answer in recorded:
            if isinstance(answer, Faces):
                faces = self._faces.setdefault(answer.key, [])
                for sides, shown in zip(answer.sides, answer.faces, strict=True):
                    faces.append(_Face(sides, shown, answer.rolled))
            else:
                self._recorded[answer.key] = answer

    @property
    def spare(self) -> list[str]:
        """What was typed and answers nothing."""
        return [str(reply) for reply in self.typed if reply not in (Word.ENTER, Word.ROLL)]

    def roll(self, roll: Roll, *, unasked: bool = False) -> Rolled:
        if not unasked:
            self._spell_out_a_sum(roll)
        total = None if unasked else self._take_total(roll)
        if total is not None:
            self.used.append(Total(roll.key, total))
            return _from_total(total, roll)
        start = len(self.used)
        faces, by_app = self._take_faces(roll, by_app=unasked)
        rolled = roll.result(faces, self._explode(roll, faces, by_app), by_app)
        if unasked:
            self.used[start:] = [replace(each, unasked=True) for each in self.used[start:]]
        return rolled

    def choose(self, choice: Choice) -> bool:
        earlier = self._recorded.get(choice.key)
        if isinstance(earlier, Decision):
            yes = earlier.yes
        else:
            reply = self._take_reply(choice)
            if reply not in (Word.YES, Word.NO, Word.ENTER):
                raise Refused(f"{choice.prompt} Answer y or n, not {reply}.")
            yes = choice.default if reply is Word.ENTER else reply is Word.YES
        self.used.append(Decision(choice.key, yes))
        return yes

    def number(self, number: Number) -> int:
        answer = self._recorded.get(number.key)
        if not isinstance(answer, Value):
            answer = self._take_value(number)
        elif answer.faces and number.roll:
            answer = replace(answer, value=number.roll.result(answer.faces).total)
        self.used.append(answer)
        return answer.value

    def _spell_out_a_sum(self, roll: Roll) -> None:
        reply, to_come = self._next_reply(), len(roll.dice) - len(self._faces.get(roll.key, ()))
        if isinstance(reply, Added) and to_come > 0 and roll.key not in self._recorded:
            are_faces = len(reply.parts) == to_come and min(reply.parts) > 0
            self.typed[:1] = reply.parts if are_faces else [Called(sum(reply.parts))]

    def _take_value(self, number: Number) -> Value:
        if number.roll and self._app_rolls():
            if self._random is None:
                raise Unanswered(number, by_app=True)
            faces = tuple(self._random.randint(1, die.sides) for die in number.roll.dice)
            return Value(number.key, number.roll.result(faces).total, faces)
        reply = self._take_reply(number)
        if isinstance(reply, Word):
            raise Refused(f"{number.prompt} Answer with a number.")
        if isinstance(reply, Added):
            return Value(number.key, sum(reply.parts))
        return Value(number.key, reply.total if isinstance(reply, Called) else reply)

    def _next_reply(self) -> Reply | None:
        return self.typed[0] if self.typed else None

    def _take_reply(self, question: Question) -> Reply:
        if self._next_reply() in (None, Word.ROLL):
            raise Unanswered(question)
        return self.typed.pop(0)

    def _app_rolls(self) -> bool:
        if self._next_reply() is Word.ENTER:
            self.typed.pop(0)
            return True
        return self._next_reply() is Word.ROLL

    def _take_total(self, roll: Roll) -> int | None:
        earlier, reply = self._recorded.get(roll.key), self._next_reply()
        if isinstance(earlier, Total):
            return earlier.total
        # A total takes the place of a roll that was only partly given.
        complete = len(self._faces.get(roll.key, ())) >= len(roll.dice)
        if complete or not isinstance(reply, Called):
            return None
        self.typed.pop(0)
        return reply.total

    def _take_faces(self, roll: Roll, by_app: bool = False) -> tuple[list[int], bool]:
        faces: list[int] = []
        any_rolled = False
        for index, die in enumerate(roll.dice):
            if earlier := self._take_earlier_face(roll, die, same_size_only=by_app):
                faces.append(self._record(roll, die, earlier.shown, earlier.rolled))
                any_rolled = any_rolled or earlier.rolled
            elif by_app or self._app_rolls():
                return faces + self._roll_for(roll, roll.dice[index:]), True
            elif self.typed:
                faces.append(self._record(roll, die, _face_of(self.typed.pop(0), die), False))
            else:
                raise Unanswered(replace(roll, dice=roll.dice[index:]), faces)
        return faces, any_rolled

    def _take_earlier_face(self, roll: Roll, die: Die, *, same_size_only: bool) -> _Face | None:
        """After a correction the dice may differ: the same size is best, but any face that fits will do."""
        earlier = self._faces.get(roll.key, [])
        fitting = [face for face in earlier if 1 <= face.shown <= die.sides]
        same_size = [face for face in fitting if face.sides == die.sides]
        candidates = same_size if same_size or same_size_only else fitting
        if not candidates:
            return None
        earlier.remove(candidates[0])
        return candidates[0]

    def _roll_for(self, roll: Roll, dice: Sequence[Die]) -> list[int]:
        if self._random is None:
            raise Unanswered(roll, by_app=True)
        return [self._record(roll, die, self._random.randint(1, die.sides), True) for die in dice]

    def _record(self, roll: Roll, die: Die, face: int, rolled: bool) -> int:
        last = self.used[-1] if self.used else None
        if isinstance(last, Faces) and last.key == roll.key and last.rolled == rolled:
            self.used[-1] = Faces(roll.key, (*last.faces, face), (*last.sides, die.sides), rolled)
        else:
            self.used.append(Faces(roll.key, (face,), (die.sides,), rolled))
        return face

    def _explode(self, roll: Roll, faces: Sequence[int], by_app: bool) -> list[int]:
        more: list[int] = []
        dice = () if roll.fizzles and roll.fizzles(faces) else exploding(roll.dice, faces)
        for _ in range(limits.EXPLOSIONS):
            if not dice:
                break
            again = Roll(f"{roll.key}!", f"{roll.purpose}, and it explodes", dice, by=roll.by)
            # An explosion has no modifiers, so its total only stands for its faces.
            if not by_app and (total := self._take_total(again)) is not None:
                called = _from_total(total, again)
                self.typed[:0] = [*called.faces, *called.more]
            faces, by_app = self._take_faces(again, by_app)
            more += faces
            dice = exploding(dice, faces)
        return more


def exploding(dice: Sequence[Die], faces: Sequence[int]) -> tuple[Die, ...]:
    return tuple(die for die, face in zip(dice, faces, strict=True) if die.explodes and face == die.sides)


def _face_of(reply: Reply, die: Die) -> int:
    if isinstance(reply, Called | Added):
        raise Refused("A total cannot follow part of a roll. Give the remaining faces.")
    if isinstance(reply, Word) or not 1 <= reply <= die.sides:
        raise Refused(f"A d{die.sides} cannot show {reply}. Type the face, or = before a total.")
    return reply


def _from_total(total: int, roll: Roll) -> Rolled:
    """A single die is worked back to its faces, which the rules may read."""
    if roll.takes_any_total:
        return Rolled(roll, total)
    if len(roll.dice) == 1 and not roll.adjust:
        first, *more = _faces_behind(total, roll)
        return roll.result([first], more)
    _check_total(total, roll)
    return Rolled(roll, total)


def _faces_behind(total: int, roll: Roll) -> list[int]:
    (die,) = roll.dice
    shown = total - roll.bonus
    explodes = die.explodes and not (roll.fizzles and roll.fizzles([die.sides]))
    explosions = min(max(shown, 0) // die.sides, limits.EXPLOSIONS) if explodes else 0
    last = shown - explosions * die.sides
    if not 1 <= last <= die.sides:
        raise Refused(f"{spell(roll.dice, roll.bonus)} cannot total {total}.")
    return [die.sides] * explosions + [last]


def _check_total(total: int, roll: Roll) -> None:
    if roll.keep != "sum" and len(roll.dice) > 1:  # whoever called it may have added them up
        raise Refused(f"Only the {roll.keep} of {len(roll.dice)} dice counts. Type their faces, not a total.")
    if not roll.is_plain_sum:
        raise Refused(f"A total does not settle this roll: {spell(roll.dice)} needs its faces.")
    low, high = len(roll.dice) + roll.bonus, sum(die.sides for die in roll.dice) + roll.bonus
    if roll.adjust:
        low, high = min(low, roll.adjust(low)), max(roll.adjust(high), high + max(0, roll.adjust(low) - low))
    if not low <= total <= high:
        raise Refused(f"{spell(roll.dice, roll.bonus)} cannot total {total}: it makes {low} to {high}.")
