"""Textual's `OptionList`, for rows of our own text."""

from collections.abc import Iterable, Iterator
from itertools import islice

from textual.widgets import OptionList

from tracker.engine.ruleset import Span
from tracker.ui.content.rows import Row
from tracker.ui.widgets.styled import content_of

_CURSOR, _NO_CURSOR = Span("› ", "key"), Span("  ")
_AT_A_TIME = 200  # an OptionList measures every option, so more are listed only as the cursor nears the end


class ChoiceList(OptionList):
    """Each option is one row, and the highlighted one has a mark that shows without colour."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._choices: list[Row] = []
        self._to_come: Iterator[Row] = iter(())
        self._marked: int | None = None

    def fill(self, rows: Iterable[Row], highlighted: int = 0) -> None:
        self._choices, self._to_come, self._marked = [], iter(rows), None
        self.clear_options()
        self._list_more(highlighted + _AT_A_TIME)
        if self._choices:
            self.highlighted = max(0, min(highlighted, len(self._choices) - 1))

    def _list_more(self, count: int) -> None:
        if more := list(islice(self._to_come, count)):
            self._choices += more
            self.add_options([content_of([_NO_CURSOR, *row]) for row in more])

    def watch_highlighted(self, highlighted: int | None) -> None:
        if highlighted is not None and highlighted + _AT_A_TIME // 2 > self.option_count:
            self._list_more(_AT_A_TIME)
        for index, mark in ((self._marked, _NO_CURSOR), (highlighted, _CURSOR)):
            if index is not None and index < self.option_count:
                self.replace_option_prompt_at_index(index, content_of([mark, *self._choices[index]]))
        self._marked = highlighted
        super().watch_highlighted(highlighted)

    def move(self, by: int) -> None:
        """For a screen whose focus stays in an input. It stops at the ends."""
        if self.highlighted is not None:
            self.highlighted = max(0, min(self.option_count - 1, self.highlighted + by))

    def action_cursor_up(self) -> None:
        self.move(-1)

    def action_cursor_down(self) -> None:
        self.move(1)
