"""A question with a few answers."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.events import Key
from textual.widgets import OptionList

from tracker.engine.ruleset import Span
from tracker.ui.app_state import AppState
from tracker.ui.screens.base import OurScreen
from tracker.ui.screens.dialog import Dialog
from tracker.ui.widgets.choice_list import ChoiceList


class ChoiceDialog(Dialog):
    """It closes, and then does what was chosen."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "choose", "do it", priority=True)]

    def __init__(
        self,
        app_state: AppState,
        title: str,
        about: str,
        choices: Mapping[str, Callable[[], object]],
        id: str | None = None,
    ) -> None:
        super().__init__(app_state, title, about, id)
        self._choices, self._list = choices, ChoiceList()

    def compose_body(self) -> ComposeResult:
        yield self._list

    def on_mount(self) -> None:
        self._list.fill([Span(label)] for label in self._choices)

    def on_key(self, key: Key) -> None:
        """A letter goes to the next choice that starts with it."""
        letter, now = (key.character or "").lower(), self._list.highlighted or 0
        found = [at for at, label in enumerate(self._choices) if letter and label.lower().startswith(letter)]
        if found:
            self._list.highlighted = next((at for at in found if at > now), found[0])

    def action_choose(self) -> None:
        self._list.action_select()

    def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        beneath = self.app.screen_stack[-2]
        self.dismiss()
        with (beneath if isinstance(beneath, OurScreen) else self).guarded():
            list(self._choices.values())[selected.option_index]()
