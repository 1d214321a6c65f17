"""Rows that come from a function of the pane's size."""

from collections.abc import Callable

from tracker.ui.content.rows import Row
from tracker.ui.widgets.rows_pane import RowsPane


class TextPane(RowsPane):
    """For whatever needs no behaviour of its own, such as help or the recap."""

    _rows_for: Callable[[int, int], list[Row]] | None = None

    def show(self, rows_for: Callable[[int, int], list[Row]]) -> None:
        self._rows_for = rows_for
        self.redraw()

    def lay_out(self, width: int, height: int) -> list[Row]:
        return self._rows_for(width, height) if self._rows_for else []
