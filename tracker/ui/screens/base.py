"""What our screens have in common."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import ClassVar

from textual import getters
from textual.screen import Screen

from tracker.engine.events import Noted, Warned
from tracker.ui.app_state import AppState
from tracker.ui.gate import GatedApp


class OurScreen:
    """What pages and dialogs share: the app's state, and a way to tell the GM what came of a key."""

    app_state: AppState
    said: Sequence[Noted] = ()
    refused: bool = False  # `said` tells why that key changed nothing

    def say(self, notes: Sequence[Noted], *, refused: bool = False) -> None:
        self.said, self.refused = notes, refused
        self.show_what_was_said()

    def pass_on(self, notices: list[str]) -> None:
        """Say them, and take them off the list."""
        if notices:
            self.say([Warned(notice) for notice in notices])
            notices.clear()

    def complain(self, error: Exception) -> None:
        self.say([Noted(self.app_state.explain(error), "error")], refused=True)

    def takes_paste(self, text: str) -> bool:
        """Deal with a paste, or leave it to the focused input, which gets it as one line."""
        return False

    def show_what_was_said(self) -> None:
        """This may be called before the screen is mounted."""
        raise NotImplementedError

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """For a message handler, as the app does for actions: whatever goes wrong is said, and no more."""
        try:
            yield
        except Exception as error:
            self.complain(error)


class Page(OurScreen, Screen[None]):
    """A screen that fills the terminal."""

    # Whether Alt with a key does nothing. Otherwise it counts as what it looks like: Esc, and then that key.
    IGNORES_ALT: ClassVar[bool] = False
    app = getters.app(GatedApp)

    def __init__(self, app_state: AppState) -> None:
        super().__init__()
        self.app_state = app_state
