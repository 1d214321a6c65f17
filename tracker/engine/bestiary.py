"""How a ruleset reads the stat blocks that its game's bestiaries print."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct, field


class PrintedLine(Struct, frozen=True):
    """A line as a reader would see it, with no markup. A tab stands between the cells of a table."""

    number: int
    text: str
    heading: int = 0  # its level
    bold: str = ""  # the words that it opens with, if they are
    starts_a_paragraph: bool = False
    is_an_item: bool = False  # of a list


class Printed(Struct):
    """One creature of a bestiary, put into the parts of a stat line."""

    name: str
    first_line: int = 0
    last_line: int = 0
    parts: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    refusal: str = ""  # why it cannot be read
    acting: int = 0  # how many of its abilities the parts carry out
    by_hand: int = 0  # and how many are left to the GM, wholly or in part


class BestiaryReader(Struct, frozen=True):
    """Both are pure, and neither refuses."""

    in_lines: Callable[[Sequence[PrintedLine]], Iterable[Printed]]
    """Lines that belong to no creature are then searched for ordinary stat lines."""

    in_record: Callable[[Mapping[str, Any]], Sequence[Printed]]
    """From one object of JSON or YAML. There are none if it is no creature."""
