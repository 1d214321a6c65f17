"""What a page asks the screen to show: plain data, from top to bottom."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from tracker.engine.ruleset import Span
from tracker.ui.rows import Row, width_of

FRAME = 2  # rows, or columns, that a border takes
MARGIN = 4  # columns that a border and its padding take
Keys = Sequence[tuple[str, str]]  # each key, and what it does


class Box(Struct, frozen=True):
    title: str
    rows: list[Row]
    height: int  # of the inside
    note: str = ""  # in the bottom border
    selected: int | None = None
    mood: Literal["", "asking", "alarm"] = ""


class View(Struct, frozen=True, kw_only=True):
    bar: Row
    main: Box
    side: Box | None = None
    side_width: int = 0
    log: Box | None = None
    foot: Box | None = None
    line: Row | None = None
    keys: Row


def key_row(keys: Keys, width: int) -> Row:
    """As many as fit. The last always does, since it is the way out or the way to help."""
    items = [[Span("  "), Span(key, "key"), Span(f" {meaning}".rstrip(), "quiet")] for key, meaning in keys]
    while len(items) > 1 and sum(map(width_of, items)) > width:
        del items[-2]
    return [span for item in items for span in item][1:]


def side_width(width: int, height: int) -> int:
    """Small terminals drop the card."""
    return 0 if width < 76 or height < 20 else min(64, width * 2 // 5)
