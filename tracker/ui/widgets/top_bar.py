"""The top row of every screen."""

from collections.abc import Sequence

from tracker.engine.ruleset import Span
from tracker.ui.content.rows import Row, clip, spread
from tracker.ui.widgets.rows_pane import RowsPane


class TopBar(RowsPane):
    """A title on the left, and on the right whether the fight is saved."""

    _title: Sequence[Span] = ()
    _status: Sequence[Span] = ()

    def show(self, title: Sequence[Span], status: Sequence[Span] = ()) -> None:
        if (title, status) != (self._title, self._status):
            self._title, self._status = title, status
            self.redraw()

    def lay_out(self, width: int, height: int) -> list[Row]:
        return [spread(self._title, clip(self._status, width // 2), width)]
