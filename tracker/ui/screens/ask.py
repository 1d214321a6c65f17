"""A question whose answer is a line of text."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tracker.ui.app_state import AppState
from tracker.ui.screens.dialog import Dialog
from tracker.ui.widgets.text_input import TextInput


class AskDialog(Dialog):
    """It stays, with the text, until `accept` takes the answer without refusing it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", "accept", priority=True),
        Binding("ctrl+u", "focused.delete_left_all", "clear", priority=True),
    ]

    def __init__(
        self, app_state: AppState, title: str, about: str, accept: Callable[[str], None], text: str = ""
    ) -> None:
        super().__init__(app_state, title, about)
        self._accept, self._input = accept, TextInput(text)

    def compose_body(self) -> ComposeResult:
        yield self._input

    def action_accept(self) -> None:
        self._accept(self._input.value.strip())
        self.dismiss()
