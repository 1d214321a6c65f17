"""Sparing Textual the work of drawing what has not changed."""

from collections.abc import Callable, Hashable
from typing import Any

from textual._styles_cache import StylesCache
from textual.css.styles import StylesBase
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

_MOST_LINES = 300


class CachedLines(Widget):
    """Gives the same lines again until it is refreshed.

    For each frame Textual asks every widget on the screen for all of its lines, and works out its colours and
    its border anew even if it has those lines already.
    """

    _drawn: tuple[Region, list[Strip]] | None = None

    def render_lines(self, crop: Region) -> list[Strip]:
        cache = self._styles_cache
        if not self._drawn or self._drawn[0] != crop or cache._dirty_lines or not cache._cache:
            self._drawn = crop, super().render_lines(crop)
        return self._drawn[1]


class LinesByContent(StylesCache):
    """Keeps a widget's finished lines by what is on them, where Textual keeps them by their place.

    So a line that has only moved, as when the log gives room to the preview, is not made again.
    """

    def __init__(self, content_of: Callable[[int, Size], Hashable]) -> None:
        """`content_of` gives all that a line depends on besides the styles, by its place in that size."""
        super().__init__()
        self._content_of = content_of
        self.lines: dict[Hashable, Strip] = {}

    def render_line(self, styles: StylesBase, y: int, size: Size, *rest: Any) -> Strip:
        key = self._content_of(y, size), size.width
        if key not in self.lines:
            if len(self.lines) > _MOST_LINES:
                self.lines.clear()
            self.lines[key] = super().render_line(styles, y, size, *rest)
        return self.lines[key]
