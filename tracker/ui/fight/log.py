"""The log pane. It lays out only the entries in view, so its cost does not grow with the fight."""

from collections.abc import Sequence

from tracker.engine.journal import Entry
from tracker.engine.ruleset import Span
from tracker.reports.recap import logged
from tracker.ui.rows import Row, wrap
from tracker.ui.view import Box

_MARKS = {"": " ", "fixed": "*", "rejudged": "~", "struck": "×"}


class LogPane:
    def __init__(self) -> None:
        self.numbers: list[int] = []  # of the entry on each row
        self.height = 3
        self._back = 0  # rows scrolled up from the end

    def scroll(self, by: int) -> None:
        self._back = max(0, self._back - by)

    def follow_end(self) -> None:
        self._back = 0

    def box(self, entries: Sequence[Entry], width: int, height: int) -> Box:
        self.height, digits = height, len(str(len(entries)))
        rows: list[tuple[int, Row]] = []  # newest first
        for number in range(len(entries), 0, -1):
            if len(rows) >= self._back + height:
                break
            rows += [(number, row) for row in reversed(_rows(number, entries[number - 1], digits, width))]
        self._back = max(0, min(self._back, len(rows) - height))
        shown = rows[self._back : self._back + height][::-1]
        self.numbers = [number for number, _ in shown]
        if not shown:
            return Box("Log", [[Span("Every result will be here, with its arithmetic.", "quiet")]], height)
        flagged = [str(number) for number, entry in enumerate(entries, 1) if entry.flag]
        notes = [f"flagged: {', '.join(flagged[-6:])}"] * bool(flagged) + ["PgDn for newer"] * bool(
            self._back
        )
        return Box("Log", [row for _, row in shown], height, " · ".join(notes))


def _rows(number: int, entry: Entry, digits: int, width: int) -> list[Row]:
    room = width - digits - 2
    if entry.mark == "struck":
        body = wrap(f"struck: {entry.typed}", room, "quiet")
    else:
        body = [row for note in logged(entry) for row in wrap(note.text, room, note.tone)]
    lead = [
        Span(f"{number:>{digits}}", "quiet"),
        Span(f"{'!' if entry.flag else _MARKS[entry.mark]} ", "warning"),
    ]
    return [[*([Span(" " * (digits + 2))] if at else lead), *row] for at, row in enumerate(body)]
