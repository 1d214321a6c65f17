"""Starting a fight."""

from datetime import date
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tracker.engine.ruleset import Ruleset
from tracker.storage.folder import name_of
from tracker.ui.app_state import AppState
from tracker.ui.messages import OpenFight
from tracker.ui.screens.dialog import Dialog
from tracker.ui.widgets.rules_list import RulesList
from tracker.ui.widgets.text_input import TextInput


class NewFightDialog(Dialog):
    """A name and a ruleset."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "start", "start", priority=True),
        Binding("down", "rules(1)", "rules", key_display="↑↓", priority=True),
        Binding("up", "rules(-1)", show=False, priority=True),
    ]

    def __init__(self, app_state: AppState, ruleset: Ruleset) -> None:
        super().__init__(app_state, "New fight", "Type a name, or leave it as it is.")
        self._name_input = TextInput(
            placeholder=name_of(app_state.user_data.folder.free(f"Fight {date.today()}"))
        )
        self._rules = RulesList(ruleset)

    def compose_body(self) -> ComposeResult:
        yield self._name_input
        yield self._rules

    def action_rules(self, by: int) -> None:
        self._rules.move(by)

    def action_start(self) -> None:
        name = self._name_input.value.strip() or self._name_input.placeholder
        self.post_message(OpenFight(self.app_state.user_data.vacancy(name), self._rules.ruleset.name))
