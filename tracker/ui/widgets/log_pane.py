"""The log pane."""

from collections.abc import Callable
from dataclasses import dataclass

from textual import events
from textual.message import Message

from tracker.engine.events import Noted
from tracker.engine.journal import Entry
from tracker.engine.ruleset import Span
from tracker.play.fight import Fight
from tracker.reports.recap import logged, passed_over
from tracker.ui.content.rows import Row, wrap
from tracker.ui.widgets.rows_pane import RowsPane

_MARKS = {"": " ", "fixed": "*", "rejudged": "~", "struck": "×"}


class LogPane(RowsPane):
    """Until it is scrolled back it lays out only the entries in view, so its cost does not grow."""

    @dataclass
    class Picked(Message):
        """An entry was clicked."""

        number: int

    def __init__(self, explain: Callable[[Exception], str], fight: Fight) -> None:
        super().__init__(explain)
        self._fight, self._journal = fight, fight.journal
        self._last_shown: object = None
        self._numbers: list[int] = []  # of the entry on each row
        self._earlier = 0  # entries that are not laid out. The scrollbar counts each as one row.
        self._back = 0  # rows scrolled up from the end
        self._laid_out_for: tuple[int, int | None] | None = None  # a width, and a height or every entry

    def show(self) -> None:
        """If the journal has grown, go to its end."""
        waiting = self._fight.waiting.open
        now = len(self._journal.records), len(waiting.offers), waiting.pending is None
        if now != self._last_shown:
            self._last_shown, self._back, self._laid_out_for = now, 0, None
            self.redraw()

    @property
    def top(self) -> int:
        return max(0, len(self.rows) - self.room.height - self._back)

    @property
    def length(self) -> int:
        return self._earlier + len(self.rows)

    def lay_out(self, width: int, height: int) -> list[Row]:
        title = ["Log", "PgDn for newer"] if self._back else ["Log"]
        if flagged := self._journal.flagged:
            title.insert(1, f"flagged: {', '.join(map(str, flagged[-6:]))}")
        self.set_titles(" · ".join(title))  # a short terminal has no room for the bottom border
        wanted = width, None if self._back else height
        if self._laid_out_for in (wanted, (width, None)):
            return self.rows
        self._laid_out_for = wanted
        entries = self._journal.entries
        newest_first: list[tuple[int, Row]] = []
        number = len(entries)
        while number and (self._back or len(newest_first) <= height):
            passed = passed_over(entries, number, self._fight.waiting.open)
            rows = _entry_rows(number, entries[number - 1], passed, len(str(len(entries))), width)
            newest_first += [(number, row) for row in reversed(rows)]
            number -= 1
        self._earlier = number
        self._numbers = [number for number, _ in reversed(newest_first)]
        if not newest_first:
            return [[Span("Every result will be here, with its arithmetic.", "quiet")]]
        return [row for _, row in reversed(newest_first)]

    def update_scrollbar(self) -> None:
        super().update_scrollbar()
        self.scroll_without_the_gm(self._earlier + self.top)

    def scrolled_by_the_gm(self, row: int) -> None:
        self._back = max(0, self.length - self.room.height - row)
        self.redraw()
        if row == 0:  # the very start, however many rows the earlier entries turned out to have
            self._back = max(0, len(self.rows) - self.room.height)
            self.update_scrollbar()
        self.refresh()

    def on_click(self, click: events.Click) -> None:
        offset = click.get_content_offset(self)
        if offset is not None and self.top + offset.y < len(self._numbers):
            self.post_message(self.Picked(self._numbers[self.top + offset.y]))


def _entry_rows(number: int, entry: Entry, passed: list[Noted], digits: int, width: int) -> list[Row]:
    room = width - digits - 2
    if entry.mark == "struck":
        body = wrap(f"struck: {entry.typed}", room, "quiet")
        body += wrap(f"Flagged. {entry.flag}", room, "warning") if entry.flag else []
    else:
        # With no line, its number would seem to be missing.
        notes = logged(entry) or [Noted(entry.notes[0].text if entry.notes else entry.typed, "quiet")]
        body = [row for note in notes + passed for row in wrap(note.text, room, note.tone)]
    mark = "!" if entry.flag else _MARKS[entry.mark]
    lead, indent = (
        [Span(f"{number:>{digits}}", "quiet"), Span(f"{mark} ", "warning")],
        Span(" " * (digits + 2)),
    )
    return [[indent, *row] if at else [*lead, *row] for at, row in enumerate(body)]
