"""What a sentence can mean, besides one new `Line`."""

from msgspec import Struct

from tracker.engine.answers import Answer
from tracker.language.line import Line


class Answering(Struct, frozen=True):
    """The open action, or the first offer, with these options and answers."""

    line: Line


class Declining(Struct, frozen=True):
    """No, to the first offer."""


class Several(Struct, frozen=True):
    """One entry for each, which undo as one."""

    lines: tuple[Line, ...]


class Correcting(Struct, frozen=True):
    """That entry is to be this line. It keeps any of the `kept` answers that it still asks for."""

    number: int
    line: Line
    kept: tuple[Answer, ...] = ()


class PassingTurns(Struct, frozen=True):
    """Until that combatant is up, or with no id, until the next round."""

    until: str = ""


class Enquiry(Struct, frozen=True):
    """How those combatants are, or with none, whose turn it is."""

    ids: tuple[str, ...] = ()


Meaning = Line | Answering | Declining | Several | Correcting | PassingTurns | Enquiry


def one_or_several(lines: list[Line]) -> Line | Several:
    return lines[0] if len(lines) == 1 else Several(tuple(lines))


def as_a_line(meaning: Meaning) -> str:
    """The one short line that does the same. It is empty if there is none."""
    match meaning:
        case Line():
            return str(meaning)
        case Correcting(number, line, kept=()):
            return f"fix {number} {line}"
        case Declining():
            return "n"
    return ""
