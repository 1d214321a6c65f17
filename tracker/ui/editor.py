"""The text being typed. It is plain data, so a key acts on it at once and none waits on focus."""

import re

from rich.cells import cell_len

from tracker.engine import limits
from tracker.engine.ruleset import Span
from tracker.ui.rows import Row


class Editor:
    def __init__(self, text: str = "") -> None:
        self.set(text)

    def set(self, text: str) -> None:
        self.text, self._cursor = text, len(text)

    def insert(self, text: str) -> None:
        # One past the limit is kept, so that the line is refused by name and never cut in silence.
        text = text[: max(0, limits.LINE + 1 - len(self.text))]
        self.text = self.text[: self._cursor] + text + self.text[self._cursor :]
        self._cursor += len(text)

    def press(self, key: str) -> None:
        """A key is a name such as `left`, or the single character that it types."""
        at, end = self._cursor, len(self.text)
        word_start = self.text[:at].rstrip().rfind(" ") + 1
        word_end = end - len(re.sub(r"^ *\S+", "", self.text[at:]))
        moves = {"left": at - 1, "right": at + 1, "home": 0, "ctrl+a": 0, "end": end, "ctrl+e": end}
        moves |= {"ctrl+left": word_start, "ctrl+right": word_end}
        cuts = {"backspace": at - 1, "delete": at + 1, "ctrl+w": word_start, "ctrl+u": 0, "ctrl+k": end}
        if len(key) == 1:
            self.insert(key)
        elif key in moves:
            self._cursor = max(0, min(end, moves[key]))
        elif key in cuts:
            start, stop = sorted((at, max(0, min(end, cuts[key]))))
            self.text, self._cursor = self.text[:start] + self.text[stop:], start

    def row(self, width: int, placeholder: str = "", prompt: str = "> ") -> Row:
        """Scrolled so that the cursor shows."""
        room = max(4, width - cell_len(prompt) - 2)
        before, after = self.text[: self._cursor], self.text[self._cursor :]
        if cell_len(before) > room:
            before = before[-room:]
            while cell_len(before) >= room:
                before = before[1:]
            before = f"…{before}"
        rest = Span(after[1:]) if self.text else Span(placeholder, "quiet")
        return [Span(prompt, "key"), Span(before), Span(after[:1] or " ", "cursor"), rest]
