"""The preview pane."""

from tracker.engine.errors import Refused
from tracker.ui.content.preview import Moment, preview_of
from tracker.ui.content.rows import Row
from tracker.ui.widgets.rows_pane import RowsPane

_BORDER = 2
_SMALLEST_NEIGHBOUR = 3  # a border and one row


class PreviewPane(RowsPane):
    """As tall as what it has to say, up to the rows that it is allowed. Beyond those it scrolls."""

    _moment: Moment | None = None
    _allowed = _SMALLEST_NEIGHBOUR
    _mood = "calm"
    _height = 0

    def allow(self, rows: int) -> None:
        """How many it shares with its neighbour above, borders included."""
        if max(rows, _SMALLEST_NEIGHBOUR) != self._allowed:
            self._allowed = max(rows, _SMALLEST_NEIGHBOUR)
            self.redraw()

    def show(self, moment: Moment) -> None:
        if self._moment and moment.line != self._moment.line:
            self.scroll_without_the_gm(0)
        self._moment = moment
        self.redraw()

    @property
    def overflows(self) -> bool:
        return len(self.rows) > self._allowed - _BORDER

    @property
    def length(self) -> int:
        return len(self.rows) if self.overflows else 0

    def lay_out(self, width: int, height: int) -> list[Row]:
        if not self._moment:
            return []
        preview = preview_of(self._moment, width, self._allowed - _BORDER)
        below = len(preview.rows) - (self._allowed - _BORDER) - self.top
        self.set_titles(preview.title, f"PgDn for {below} more" if below > 0 else preview.note)
        if preview.mood != self._mood:
            self._mood = preview.mood
            self.set_classes(preview.mood)
        return preview.rows

    def update_scrollbar(self) -> None:
        super().update_scrollbar()
        height = max(1, len(self.rows)) + _BORDER
        if self._moment and (isinstance(self._moment.step, Refused) or self._moment.is_judging):
            height = max(height, self._height)  # or the log would jump with each half-typed word
        if height > self._allowed - _SMALLEST_NEIGHBOUR:  # what is left would show nothing of the log
            height = self._allowed
        if height != self._height:
            self.styles.height = self._height = height

    def scrolled_by_the_gm(self, row: int) -> None:
        self.redraw()
        self.refresh()
