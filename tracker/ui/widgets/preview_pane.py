"""The preview pane."""

from tracker.ui.content.preview import Moment, preview_of
from tracker.ui.content.rows import Row
from tracker.ui.widgets.rows_pane import RowsPane


class PreviewPane(RowsPane):
    """It keeps one height, since a change would lay the whole screen out again. What is longer scrolls."""

    _moment: Moment | None = None
    _mood = "calm"
    _top = 0

    def show(self, moment: Moment) -> None:
        if self._moment and moment.line != self._moment.line and self._top:
            self._top = 0
            self.refresh()
        self._moment = moment
        self.redraw()

    @property
    def overflows(self) -> bool:
        return len(self.rows) > self.room.height

    @property
    def top(self) -> int:
        return max(0, min(self._top, len(self.rows) - self.room.height))

    def turn_page(self, by: int) -> None:
        self._top = max(0, self.top + by * self.room.height)
        self.redraw()
        self.refresh()

    def on_mouse_scroll_down(self) -> None:
        self.turn_page(1)

    def on_mouse_scroll_up(self) -> None:
        self.turn_page(-1)

    def lay_out(self, width: int, height: int) -> list[Row]:
        if not self._moment:
            return []
        preview = preview_of(self._moment, width, height)
        below = len(preview.rows) - height - self._top
        self.set_titles(preview.title, f"PgDn for {below} more" if below > 0 else preview.note)
        if preview.mood != self._mood:
            self._mood = preview.mood
            self.set_classes(preview.mood)
        return preview.rows
