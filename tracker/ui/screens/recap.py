"""The end of a fight."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from tracker.play.fight import Fight
from tracker.ui.app_state import AppState
from tracker.ui.content.recap import recap_rows
from tracker.ui.screens.reading import ReadingScreen


class RecapScreen(ReadingScreen):
    """The tallies and the log. It is left for the home screen, or by undoing the end."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "leave('home')", "home"),
        Binding("u", "leave('undo')", "undo the end"),
    ]

    def __init__(self, app_state: AppState, fight: Fight, perform: Callable[[str], None]) -> None:
        super().__init__(app_state, f"Recap · {fight.name}", partial(recap_rows, fight))
        self._perform = perform

    def action_leave(self, action: str) -> None:
        self.dismiss()
        self._perform(action)
