"""Something long to read."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tracker.ui.app_state import AppState
from tracker.ui.content.rows import Row
from tracker.ui.screens.framed import FramedPage
from tracker.ui.widgets.text_pane import TextPane


class ReadingScreen(FramedPage):
    """Text that scrolls. It is given a function from a width to the rows."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "scroll_text('down')", "scroll", key_display="↑↓ PgUp PgDn"),
        Binding("up", "scroll_text('up')", show=False),
        Binding("pagedown,space", "scroll_text('page_down')", show=False),
        Binding("pageup", "scroll_text('page_up')", show=False),
        Binding("home", "scroll_text('home')", show=False),
        Binding("end", "scroll_text('end')", show=False),
        Binding("escape", "dismiss", "back"),
        Binding("enter,q", "dismiss", show=False),
    ]

    def __init__(self, app_state: AppState, title: str, rows_for: Callable[[int], list[Row]]) -> None:
        super().__init__(app_state, title)
        self._text = TextPane(app_state.explain, id="reading")
        self._text.show(lambda width, height: rows_for(width))

    def compose_body(self) -> ComposeResult:
        yield self._text

    def action_scroll_text(self, how: str) -> None:
        page, top = self._text.room.height - 1, self._text.scroll_y
        targets = {"down": top + 1, "up": top - 1, "page_down": top + page, "page_up": top - page}
        self._text.scroll_to(y=(targets | {"home": 0, "end": self._text.length})[how], animate=False)
