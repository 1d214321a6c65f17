"""Help for one ruleset."""

from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from tracker.engine.ruleset import Ruleset
from tracker.ui.app_state import AppState
from tracker.ui.content.help import help_rows
from tracker.ui.keymap import binding
from tracker.ui.screens.reading import ReadingScreen


class HelpScreen(ReadingScreen):
    """The key that opened it closes it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        binding("help", "dismiss"),
        Binding("question_mark", "dismiss", show=False),
    ]

    def __init__(self, app_state: AppState, ruleset: Ruleset) -> None:
        super().__init__(app_state, f"Help · {ruleset.title}", partial(help_rows, ruleset, app_state.keymap))
