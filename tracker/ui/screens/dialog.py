"""The frame of every dialog."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup
from textual.screen import ModalScreen
from textual.widgets import Footer, Static

from tracker.storage.folder import bundled
from tracker.ui.app_state import AppState
from tracker.ui.screens.base import OurScreen
from tracker.ui.widgets.styled import lines_of, plain


class Dialog(OurScreen, ModalScreen[None]):
    """A box over the page, with a title, a few words, its own body, and any refusal beneath."""

    CSS_PATH = bundled("styles/pages.tcss")
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "back")]

    def __init__(self, app_state: AppState, title: str, about: str, id: str | None = None) -> None:
        super().__init__(id=id)
        self.app_state, self._heading, self._about = app_state, title, about
        self._said = Static(id="said")

    def compose(self) -> ComposeResult:
        with VerticalGroup(id="box") as box:
            box.border_title = plain(self._heading)
            yield Static(plain(self._about), id="question")
            yield from self.compose_body()
            yield self._said
        yield Footer(show_command_palette=False, compact=True)

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def show_what_was_said(self) -> None:
        self._said.update(lines_of(self.said))
        self._said.display = bool(self.said)
