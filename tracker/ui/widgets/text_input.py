"""Textual's `Input`, set up as every text field here wants it."""

from textual.geometry import Size
from textual.reactive import Reactive
from textual.widgets import Input

from tracker.engine import limits


class TextInput(Input):
    """One row high, with a steady cursor, since blinking costs idle CPU."""

    virtual_size = Reactive(Size(0, 0))  # its width is fixed, so a key need not lay the screen out again

    def __init__(self, value: str = "", placeholder: str = "", id: str | None = None) -> None:
        super().__init__(value, placeholder, select_on_focus=False, compact=True, id=id)
        self.cursor_blink = False

    def put(self, text: str) -> None:
        """Replace the text, with the cursor at its end."""
        self.value = text
        self.cursor_position = len(text)

    def replace(self, text: str, start: int, end: int) -> None:
        # One past the limit is kept, so that the line is refused by name and never cut in silence.
        room = limits.LINE + 1 - len(self.value) + abs(end - start)
        super().replace(text[: max(0, room)], start, end)

    def action_delete_left_word(self) -> None:
        """Back to a space, as in a shell, so that `-3` and `g1,g2` go whole."""
        if self.selection.is_empty:
            before = self.value[: self.cursor_position]
            self.delete(before.rstrip().rfind(" ") + 1, len(before))
        else:
            self.delete_selection()
