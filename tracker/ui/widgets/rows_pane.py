"""The base of our Line API widgets."""

from collections.abc import Callable, Collection, Hashable
from itertools import zip_longest

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from tracker.engine.events import Tone
from tracker.engine.text import safe
from tracker.ui.content.rows import Row, wrap
from tracker.ui.themes import TONES
from tracker.ui.widgets.cached_lines import CachedLines
from tracker.ui.widgets.styled import plain, style_of


class RowsPane(ScrollView, can_focus=False, inherit_bindings=False):
    """Draws rows of toned text. It lays them out for its size, and repaints only those that changed.

    A subclass gives `lay_out`, and calls `redraw` when it is handed new data.
    """

    def __init__(self, explain: Callable[[Exception], str], id: str | None = None) -> None:
        """`explain` logs a fault in laying out, and gives the words to show instead."""
        super().__init__(id=id)
        self._explain = explain
        self.rows: list[Row] = []
        self.highlighted: Collection[int] = ()  # rows
        self.room = Size(0, 0)  # what the rows were laid out for
        self._titles = ("", "")
        self._is_placing = False
        self._inks: dict[tuple[Tone, bool], Style] = {}
        self._cache = CachedLines(self, self._content_of)

    def lay_out(self, width: int, height: int) -> list[Row]:
        raise NotImplementedError

    @property
    def top(self) -> int:
        """The index of the first row in view."""
        return round(self.scroll_y)

    @property
    def length(self) -> int:
        """How many rows the scrollbar stands for."""
        return len(self.rows)

    def set_titles(self, title: str, note: str = "") -> None:
        """In the top and bottom borders."""
        if title != self._titles[0]:
            self.border_title = plain(title) if title else None
        if note != self._titles[1]:
            self.border_subtitle = plain(note) if note else None
        self._titles = title, note

    def redraw(self) -> None:
        if not self.room:  # not yet on the screen
            return
        before = self._in_view()
        self._lay_out()
        changed = [y for y, (was, now) in enumerate(zip_longest(before, self._in_view())) if was != now]
        if changed:
            self.refresh(*(Region(0, y, self.room.width, 1) for y in changed))
        self.update_scrollbar()

    def update_scrollbar(self) -> None:
        """Setting the virtual size lays the screen out again, which only a bar that comes or goes needs."""
        scrolled, scrolls = self.virtual_size.height > self.room.height, self.length > self.room.height
        if self.styles.overflow_y == "hidden":
            return
        if scrolled and scrolls:
            self.set_reactive(RowsPane.virtual_size, Size(0, self.length))
            self.vertical_scrollbar.window_virtual_size = self.length
        elif scrolled or scrolls:
            self._is_placing = True
            self.virtual_size = Size(0, self.length)
            self._is_placing = False

    def scroll_without_the_gm(self, row: int) -> None:
        """Put the scrollbar where the pane has chosen to be."""
        self._is_placing = True
        self.scroll_target_y = self.scroll_y = row
        self._is_placing = False

    def scrolled_by_the_gm(self, row: int) -> None:
        self.refresh()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        self.vertical_scrollbar.position = new_value
        # A new size moves the position too, before the pane has heard of that size.
        is_resizing = self.scrollable_content_region.size != self.room
        if round(old_value) != round(new_value) and not self._is_placing and not is_resizing:
            self.scrolled_by_the_gm(round(new_value))

    def on_resize(self) -> None:
        if self._fit_the_room():
            self.refresh()
        self.update_scrollbar()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._inks.clear()
        self._cache.lines.clear()

    def render_lines(self, crop: Region) -> list[Strip]:
        self._fit_the_room()  # so that the first frame at a new size is already right
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        index = self.top + y
        row, lit = self.rows[index] if 0 <= index < len(self.rows) else [], index in self.highlighted
        segments = [Segment(safe(span.text), self._ink(span.tone, lit)) for span in row if span.text]
        return Strip(segments).adjust_cell_length(self.room.width, self._ink("", lit))

    def _content_of(self, y: int, size: Size) -> Hashable:
        above = self.gutter.top
        if not above <= y < above + self.room.height:
            return "border", y if y < above else y - size.height, self._titles
        index = self.top + y - above
        row = self.rows[index] if 0 <= index < len(self.rows) else ()
        return tuple(row), index in self.highlighted, self.room.width

    def _fit_the_room(self) -> bool:
        room = self.scrollable_content_region.size
        if room == self.room:
            return False
        self.room = room
        self._lay_out()
        return True

    def _lay_out(self) -> None:
        try:
            self.rows = self.lay_out(*self.room) if self.room else self.rows
        except Exception as error:  # The screen still takes keys, so Esc or undo can get past it.
            self.rows = wrap(self._explain(error), self.room.width, "error")

    def _in_view(self) -> list[tuple[Row, bool]]:
        shown = range(max(0, self.top), min(len(self.rows), self.top + self.room.height))
        return [(self.rows[index], index in self.highlighted) for index in shown]

    def _ink(self, tone: Tone, lit: bool) -> Style:
        if (tone, lit) not in self._inks:
            style = self.visual_style
            for written in ("bold on $panel" if lit else "", TONES[tone]):
                style += style_of(written, self.app.theme_variables)
            self._inks[tone, lit] = style.rich_style
        return self._inks[tone, lit]
