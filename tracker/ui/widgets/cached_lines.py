"""The one use of Textual's private rendering. docs/architecture.md gives its measurement."""

from collections.abc import Callable, Hashable
from typing import Any

from textual._styles_cache import StylesCache
from textual.css.styles import StylesBase
from textual.geometry import Size
from textual.strip import Strip
from textual.widget import Widget

_MOST_LINES = 300


class CachedLines(StylesCache):
    """Keeps a widget's finished lines by what is on them.

    Textual makes them all again whenever a border's title changes, as the preview's does on most keys.
    """

    def __init__(self, widget: Widget, content_of: Callable[[int, Size], Hashable]) -> None:
        """`content_of` gives all that a line depends on besides the styles, by its place in that size."""
        super().__init__()
        self._content_of = content_of
        self.lines: dict[Hashable, Strip] = {}
        widget._styles_cache = self

    def render_line(self, styles: StylesBase, y: int, size: Size, *rest: Any) -> Strip:
        key = self._content_of(y, size), size.width
        if key not in self.lines:
            if len(self.lines) > _MOST_LINES:
                self.lines.clear()
            self.lines[key] = super().render_line(styles, y, size, *rest)
        return self.lines[key]
