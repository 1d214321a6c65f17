"""What the GM says to a question, and how a finished answer is stored."""

import re
from enum import Enum

from msgspec import Struct

from tracker.engine import limits
from tracker.engine.saved import Saved


class Word(Enum):
    """A reply that is not a number."""

    ENTER = "Enter"  # rolls what is asked, or takes the default
    ROLL = "r"  # rolls everything that is left
    YES = "y"
    NO = "n"

    def __str__(self) -> str:
        return self.value


class Called(Struct, frozen=True):
    """A reply that gives a roll's total, with the player's modifiers in it: `=9`."""

    total: int

    def __str__(self) -> str:
        return f"={self.total}"


class Added(Struct, frozen=True):
    """A reply such as `3+4`: the faces of a roll that has that many dice, and otherwise its total."""

    parts: tuple[int, ...]

    def __str__(self) -> str:
        return "".join(f"{part:+}" for part in self.parts).removeprefix("+")


# One word of an answer, before it is known which question it answers.
Reply = int | Called | Added | Word

_WORDS = {"": Word.ENTER, "r": Word.ROLL, "y": Word.YES, "yes": Word.YES, "n": Word.NO, "no": Word.NO}


def read_reply(word: str) -> Reply:
    if word.lower() in _WORDS:
        return _WORDS[word.lower()]
    parts = tuple(map(limits.number, re.findall(r"[+-]? ?[0-9]+", word)))
    if word.startswith("="):
        return Called(sum(parts))
    return Added(parts) if len(parts) > 1 else limits.number(word)


class _Answer(Saved, frozen=True, tag_field="is"):
    """The answer to the question that has this `key`."""

    key: str

    @property
    def given(self) -> str:
        """As it would be typed."""
        raise NotImplementedError


class Faces(_Answer, frozen=True, tag="faces"):
    """What some dice showed. A roll that was partly typed and partly rolled by the app has two of these."""

    faces: tuple[int, ...]
    sides: tuple[int, ...]  # in step with the faces
    rolled: bool = False  # by the app
    unasked: bool = False  # only the app can roll it, so no line holds it

    def __post_init__(self) -> None:
        if len(self.faces) != len(self.sides):
            raise ValueError(f"the faces {list(self.faces)} do not answer the dice {list(self.sides)}")

    @property
    def given(self) -> str:
        return " ".join(map(str, self.faces))


class Total(_Answer, frozen=True, tag="total"):
    """A called total. It stays this total when a correction changes the modifiers in it."""

    total: int

    @property
    def given(self) -> str:
        return f"={self.total}"


class Decision(_Answer, frozen=True, tag="decision"):
    """Yes or no."""

    yes: bool

    @property
    def given(self) -> str:
        return "y" if self.yes else "n"


class Value(_Answer, frozen=True, tag="value"):
    """A plain number. If the app rolled for it, its faces are kept, so that a corrected bonus counts."""

    value: int
    faces: tuple[int, ...] = ()

    @property
    def given(self) -> str:
        return str(self.value)


Answer = Faces | Total | Decision | Value


def is_unasked(answer: Answer) -> bool:
    return isinstance(answer, Faces) and answer.unasked


def is_by_app(answer: Answer) -> bool:
    if isinstance(answer, Value):
        return bool(answer.faces)
    return isinstance(answer, Faces) and answer.rolled
