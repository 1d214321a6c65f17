"""A library entry, by form."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from tracker.engine.creature import Creature
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import tidy
from tracker.language.creatures import checked, draft_of
from tracker.language.form import FormField
from tracker.ui.app_state import AppState
from tracker.ui.screens.form import SheetForm


class CreatureForm(SheetForm):
    """An entry to change, or with no `old`, a new one. `store` is given the result."""

    def __init__(
        self,
        app_state: AppState,
        ruleset: Ruleset,
        old: Creature | None,
        store: Callable[[Creature], None],
        blank: str = "",
    ) -> None:
        """A new one starts with the parts in `blank`."""
        self._old, self._store = old or Creature("", blank), store
        self._notes = FormField("Notes", " | ".join(self._old.notes), "one note | another")
        title = f"Edit {old.name}" if old else "A new library entry"
        super().__init__(app_state, title, ruleset, draft_of(self._old, ruleset), "Save")

    def extra_fields(self) -> Sequence[FormField]:
        return [self._notes]

    def as_line(self) -> str:
        return f"{self.typed_name}, {self._creature().stats}"

    def apply(self) -> None:
        self._store(self._creature())

    def _creature(self) -> Creature:
        notes = tuple(filter(None, map(tidy, self._notes.value.split("|"))))
        new = checked(self.draft(), self.ruleset, notes)
        return replace(new, conditions=self._old.conditions, empty=self._old.empty, spent=self._old.spent)
