"""A page is one thing on the screen: it takes keys, and says what to show. None knows of Textual."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from tracker.engine.events import Noted
from tracker.engine.ruleset import Span
from tracker.engine.text import tidy
from tracker.ui.editor import Editor
from tracker.ui.rows import Row, clip, indented, spread, wrap, wrap_notes
from tracker.ui.view import FRAME, MARGIN, Box, Keys, View, key_row, side_width

if TYPE_CHECKING:
    from tracker.ui.desk import Desk

CURSOR, NO_CURSOR = Span("› ", "key"), Span("  ")


class Page:
    seconds_between_polls = 0.0

    def __init__(self, desk: Desk) -> None:
        self.desk, self.line = desk, Editor()
        self.messages: Sequence[Noted] = ()  # what the last key had to say

    def view(self, width: int, height: int) -> View:
        raise NotImplementedError

    def press(self, key: str) -> None:
        if key == "escape":
            self.desk.back()
        else:
            self.line.press(key)

    def paste(self, text: str) -> None:
        self.line.insert(tidy(text))

    def click(self, pane: str, row: int, twice: bool) -> None:
        """Only some pages have anything to click."""

    def scroll(self, pane: str, by: int) -> None:
        self.press("down" if by > 0 else "up")

    def poll(self) -> bool:
        """Whether something outside has changed."""
        return False

    def leave(self) -> None:
        """Stop any work in the background."""

    def top_bar(self, title: Sequence[Span], width: int) -> Row:
        fight = self.desk.fight
        status = (
            [Span(f"NOT SAVED: {fight.unsaved}"[: width // 2], "error")] if fight and fight.unsaved else []
        )
        return spread(title, status, width - 2)

    def framed(
        self, size: tuple[int, int], title: str, main: Callable[[int, int], Box], keys: Keys, *,
        about: Sequence[Noted] = (), line: Row | None = None, card: Callable[[int, int], Box] | None = None,
    ) -> View:  # fmt: skip
        """The usual layout: one large box, perhaps a card beside it, and any messages beneath."""
        width, height = size
        said = wrap_notes(self.messages or about, width - MARGIN)[: max(1, height // 3)]
        alarm = any(note.tone == "error" for note in self.messages)
        foot = Box("", said, max(2, len(said)), mood="alarm" if alarm else "") if said else None
        rows = max(1, height - 2 - FRAME - (line is not None) - (foot.height + FRAME if foot else 0))
        beside = side_width(width, height) if card else 0
        return View(
            bar=self.top_bar([Span(title, "strong")], width),
            main=main(width - beside - FRAME, rows),
            side=card(beside - MARGIN, rows) if card and beside else None,
            side_width=beside,
            foot=foot,
            line=line,
            keys=key_row(keys, width),
        )


class ListPage(Page):
    """A page with a cursor on one of several items."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.index = 0
        self._top, self._page_size = 0, 10

    def count(self) -> int:
        raise NotImplementedError

    def choose(self) -> None:
        raise NotImplementedError

    def move_to(self, index: int) -> None:
        self.index = max(0, min(self.count() - 1, index))

    def press(self, key: str) -> None:
        steps = {"up": -1, "down": 1, "pageup": -self._page_size, "pagedown": self._page_size}
        if key in steps:
            self.move_to(self.index + steps[key])
        elif key == "enter":
            if self.count():
                self.choose()
        else:
            super().press(key)

    def click(self, pane: str, row: int, twice: bool) -> None:
        if pane == "main" and self._top + row < self.count():
            self.move_to(self._top + row)
            if twice:
                self.choose()

    def listed(
        self, title: str, row_at: Callable[[int], Row], width: int, height: int, empty: str = ""
    ) -> Box:
        count, self._page_size = self.count(), height
        self._top = max(0, min(self._top, self.index, count - height), self.index - height + 1)
        shown = range(self._top, min(count, self._top + height))
        rows = [clip([CURSOR if at == self.index else NO_CURSOR, *row_at(at)], width) for at in shown]
        note = f"{self.index + 1} of {count}" if count > height else ""
        if not count:
            return Box(title, indented(wrap(empty, width - 2, "quiet")), height)
        return Box(title, rows, height, note, self.index - self._top)


class SearchPage(ListPage):
    """A list that the line narrows."""

    def press(self, key: str) -> None:
        before = self.line.text
        if key == "escape" and before:
            self.line.set("")
        else:
            super().press(key)
        if self.line.text != before:
            self.index = 0

    def paste(self, text: str) -> None:
        super().paste(text)
        self.index = 0
