"""`add`, by form."""

import re
from collections.abc import Callable, Sequence

from tracker.engine.dice import DICE
from tracker.engine.draft import Draft
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import tidy
from tracker.language.form import FormField
from tracker.language.statline import write_parts
from tracker.ui.app_state import AppState
from tracker.ui.screens.form import SheetForm, as_typed


class AddForm(SheetForm):
    """A new combatant, or several copies of one. `enter` is given the line."""

    def __init__(self, app_state: AppState, ruleset: Ruleset, enter: Callable[[str], None]) -> None:
        super().__init__(app_state, "Add a combatant", ruleset, Draft(), "Add")
        self._copies, self._enter = FormField("How many", example="1, or d4+2"), enter

    def extra_fields(self) -> Sequence[FormField]:
        return [self._copies]

    def check_field(self, field: FormField) -> None:
        super().check_field(field)
        copies = field.value.strip()
        if field is self._copies and copies and not re.fullmatch(f"{DICE}|[0-9]+", copies, re.IGNORECASE):
            raise Refused(f"How many cannot be “{copies}”. It should be like: {field.example}")

    def as_line(self) -> str:
        self.check_field(self._copies)
        parts = [as_typed(self.typed_name), write_parts(self.draft(), self.ruleset)]
        return tidy(f"add {self._copies.value} {', '.join(filter(None, parts))}")

    def apply(self) -> None:
        self._enter(self.as_line())
