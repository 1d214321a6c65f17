"""The frame of every page but the fight."""

from textual.app import ComposeResult
from textual.widgets import Footer, Static

from tracker.engine.events import Noted
from tracker.engine.ruleset import Span
from tracker.storage.folder import bundled
from tracker.ui.app_state import AppState
from tracker.ui.screens.base import Page
from tracker.ui.widgets.styled import lines_of
from tracker.ui.widgets.top_bar import TopBar


class FramedPage(Page):
    """A title, the page's own body, a few lines about it or about the last key, and the footer."""

    CSS_PATH = bundled("styles/pages.tcss")

    def __init__(self, app_state: AppState, title: str) -> None:
        super().__init__(app_state)
        self.heading = title
        self.top_bar, self._about = TopBar(app_state.explain), Static(id="about")

    def compose(self) -> ComposeResult:
        yield self.top_bar
        yield from self.compose_body()
        yield self._about
        yield Footer(show_command_palette=False, compact=True)

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def about(self) -> list[Noted]:
        """What to show while nothing else has been said."""
        return []

    def on_screen_resume(self) -> None:
        self.show_what_was_said()

    def show_what_was_said(self) -> None:
        if not self._about.is_attached:
            return
        fight, notes = self.app_state.fight, self.said or self.about()
        status = [Span(f"NOT SAVED: {fight.unsaved}", "error")] if fight and fight.unsaved else []
        self.top_bar.show([Span(self.heading, "strong")], status)
        self._about.update(lines_of(notes))
        self._about.display = bool(notes)
