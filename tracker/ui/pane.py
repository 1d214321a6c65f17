"""The one widget: it draws rows that a page has already laid out, and repaints only those that changed."""

from collections.abc import Callable
from itertools import zip_longest

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.content import Content
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tracker.engine.text import safe
from tracker.ui.rows import Row
from tracker.ui.view import FRAME, Box

_NOTHING = Box("", [], -1)


class Pane(Widget):
    ALLOW_SELECT = False

    class Clicked(Message):
        def __init__(self, pane: str, row: int, twice: bool) -> None:
            super().__init__()
            self.pane, self.row, self.twice = pane, row, twice

    class Scrolled(Message):
        def __init__(self, pane: str, by: int) -> None:
            super().__init__()
            self.pane, self.by = pane, by

    def __init__(self, id: str, ink: Callable[[str], Style], *, bare: bool = False) -> None:
        super().__init__(id=id, classes="bare" if bare else None)
        self._ink, self._bare, self._box = ink, bare, _NOTHING

    def show_row(self, row: Row | None) -> None:
        self.show(None if row is None else Box("", [row], 1))

    def show(self, box: Box | None) -> None:
        if self.display != (box is not None):
            self.display = box is not None
        if box is None or box == self._box:
            return
        old, self._box = self._box, box
        if box.height != old.height and not self._bare:
            self.styles.height = box.height + FRAME
        # Content, unlike a string, is never read as markup.
        if box.title != old.title:
            self.border_title = Content(safe(box.title)) if box.title else None
        if box.note != old.note:
            self.border_subtitle = Content(safe(box.note)) if box.note else None
        if box.mood != old.mood:
            self.set_classes(box.mood)
        changed = {y for y, (was, now) in enumerate(zip_longest(old.rows, box.rows)) if was != now}
        if box.selected != old.selected:
            changed |= {y for y in (old.selected, box.selected) if y is not None}
        if changed:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        base = self.rich_style + self._ink("selected") if y == self._box.selected else self.rich_style
        row = self._box.rows[y] if y < len(self._box.rows) else []
        segments = [Segment(safe(span.text), base + self._ink(span.tone)) for span in row if span.text]
        return Strip(segments).adjust_cell_length(self.size.width, base)

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is not None:
            self.post_message(self.Clicked(self.id or "", offset.y, event.chain > 1))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(self.Scrolled(self.id or "", -1))

    def on_mouse_scroll_down(self) -> None:
        self.post_message(self.Scrolled(self.id or "", 1))
