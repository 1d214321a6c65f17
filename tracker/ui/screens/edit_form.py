"""`set`, by form."""

from collections.abc import Callable

from msgspec.structs import replace

from tracker.engine.combatant import Combatant
from tracker.engine.draft import Draft
from tracker.engine.ruleset import Ruleset
from tracker.language.form import changed_parts
from tracker.ui.app_state import AppState
from tracker.ui.screens.form import SheetForm, as_typed


class EditForm(SheetForm):
    """The sheet of someone in the fight. `enter` is given a line that sets only what was changed."""

    def __init__(
        self, app_state: AppState, ruleset: Ruleset, who: Combatant, enter: Callable[[str], None]
    ) -> None:
        self._who, self._enter = who.id, enter
        self._before = replace(Draft.of(who), initiative=who.status.initiative)
        super().__init__(app_state, f"Edit {who.name}", ruleset, self._before, "Save")

    def as_line(self) -> str:
        parts = list(changed_parts(self._before, self.sheet, self.ruleset))
        if self.typed_name != self._before.name:
            parts.insert(0, f"name {as_typed(self.typed_name)}")
        return f"{self._who} set {', '.join(parts)}" if parts else ""

    def apply(self) -> None:
        if line := self.as_line():
            self._enter(line)
