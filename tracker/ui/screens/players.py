"""The players' view, on the GM's own screen."""

from contextlib import suppress
from typing import ClassVar

from textual.binding import Binding, BindingType

from tracker.engine.errors import Refused
from tracker.play.fight import Fight
from tracker.ui.app_state import AppState
from tracker.ui.keymap import binding
from tracker.ui.screens.for_players import ScreenForPlayers


class PlayersScreen(ScreenForPlayers):
    """The GM can still pass the turn here."""

    BINDINGS: ClassVar[list[BindingType]] = [
        binding("next", "next", "next turn", show=True),
        binding("players", "dismiss", "back to the GM's view", show=True),
        Binding("escape", "dismiss", show=False),
    ]

    def __init__(self, app_state: AppState, fight: Fight) -> None:
        super().__init__(app_state, fight.ruleset)
        self._fight = fight

    def on_screen_resume(self) -> None:
        self.show(self._fight.state, "NOT SAVED" if self._fight.unsaved else "")

    def action_next(self) -> None:
        with suppress(Refused):
            self._fight.submit("next")
        self.on_screen_resume()
