"""A list of thousands, which is filled again on each key. An `OptionList` takes too long for that."""

from collections.abc import Callable

from textual import events
from textual.message import Message

from tracker.engine.ruleset import Span
from tracker.ui.content.rows import Row, clip
from tracker.ui.widgets.rows_pane import RowsPane


class LongList(RowsPane):
    """Lays out only the rows that are in view. One has the cursor."""

    class Moved(Message):
        """A click has moved the cursor."""

    _count = _first = 0
    _row_at: Callable[[int], Row] | None = None
    cursor: int | None = None

    def fill(self, count: int, row_at: Callable[[int], Row], cursor: int = 0) -> None:
        self._count, self._row_at, self._first = count, row_at, 0
        self._point_at(cursor)

    def move(self, by: int) -> None:
        self._point_at((self.cursor or 0) + by)

    def _point_at(self, index: int) -> None:
        index = max(0, min(index, self._count - 1))
        self.cursor = index if self._count else None
        self._first = max(min(self._first, index), index - max(1, self.room.height) + 1)
        self.redraw()

    @property
    def top(self) -> int:
        return 0

    @property
    def length(self) -> int:
        return self._count

    def lay_out(self, width: int, height: int) -> list[Row]:
        if not self._row_at or self.cursor is None:
            self.highlighted = ()
            return []
        self._first = max(0, min(self._first, self._count - height))
        self.highlighted = [self.cursor - self._first]
        return [
            clip([Span("› " if index == self.cursor else "  ", "key"), *self._row_at(index)], width)
            for index in range(self._first, min(self._count, self._first + height))
        ]

    def update_scrollbar(self) -> None:
        super().update_scrollbar()
        self.scroll_without_the_gm(self._first)

    def scrolled_by_the_gm(self, row: int) -> None:
        self._first = row
        self.redraw()

    def on_click(self, click: events.Click) -> None:
        offset = click.get_content_offset(self)
        if offset is not None and offset.y < len(self.rows):
            self._point_at(self._first + offset.y)
            self.post_message(self.Moved())
