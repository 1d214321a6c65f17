"""`tracker watch`: the players' view, following a save."""

from pathlib import Path
from typing import ClassVar

from textual.binding import Binding, BindingType

from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.storage.saves import Follower
from tracker.ui.app_state import AppState
from tracker.ui.screens.for_players import ScreenForPlayers

_SECONDS_BETWEEN_POLLS = 0.1


class WatchScreen(ScreenForPlayers):
    """It never writes."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("q", "app.quit", "quit")]

    def __init__(self, app_state: AppState, ruleset: Ruleset, path: Path) -> None:
        super().__init__(app_state, ruleset)
        self._follower, self._is_lost = Follower(path), False

    def on_mount(self) -> None:
        self._poll()
        self.set_interval(_SECONDS_BETWEEN_POLLS, self._poll)

    def _poll(self) -> None:
        try:
            if self._follower.catch_up():
                self._is_lost = False
                self.show(self._follower.journal.state)
        except Refused:
            if not self._is_lost:
                self._is_lost = True
                self.show(self._follower.journal.state, "The save cannot be read just now")
