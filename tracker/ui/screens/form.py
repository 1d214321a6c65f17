"""Forms, for a GM who does not know the stat line yet. Each shows the line that it stands for."""

from collections.abc import Sequence
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, HorizontalGroup, VerticalScroll
from textual.widgets import Button, Checkbox, Input, Select

from tracker.engine.draft import Draft
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.events import Noted, Warned
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import quoted, tidy
from tracker.language.form import FormField, all_parts, form_fields_for
from tracker.language.sheet_building import sketched
from tracker.language.statline import read_parts
from tracker.ui.app_state import AppState
from tracker.ui.content.card import Subject
from tracker.ui.screens.framed import FramedPage
from tracker.ui.widgets.card import Card
from tracker.ui.widgets.field_row import FieldRow


class SheetForm(FramedPage):
    """A sheet's fields, with its card beside them.

    Enter always goes on to what is next. The last thing is the button that finishes, which Enter presses.
    """

    AUTO_FOCUS = "TextInput"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "go_on", "next", priority=True),
        Binding("down", "move(1)", "move", key_display="↑↓", priority=True),
        Binding("up", "move(-1)", show=False, priority=True),
        Binding("ctrl+s", "finish", "done", priority=True),
        Binding("escape", "dismiss", "cancel"),
    ]

    def __init__(self, app_state: AppState, title: str, ruleset: Ruleset, draft: Draft, button: str) -> None:
        super().__init__(app_state, title)
        self.ruleset, self._button = ruleset, button
        self._name_field = FormField("Name", draft.name, ruleset.example.partition(",")[0])
        self.sheet = form_fields_for(draft, ruleset)
        self._card = Card(app_state.explain)

    def extra_fields(self) -> Sequence[FormField]:
        """Those that follow the sheet's."""
        return ()

    def as_line(self) -> str:
        """What the form stands for, as it would be typed. It raises `Refused` for a wrong field."""
        raise NotImplementedError

    def apply(self) -> None:
        """If this raises, the form stays open."""
        raise NotImplementedError

    @property
    def typed_name(self) -> str:
        if not (name := tidy(self._name_field.value)):
            raise Refused("It needs a name.")
        return name

    def draft(self) -> Draft:
        return read_parts(all_parts(self.sheet, self.ruleset), self.ruleset, self.typed_name)

    def compose_body(self) -> ComposeResult:
        with Horizontal(classes="beside-a-card"):
            with VerticalScroll(id="fields", can_focus=False):
                for field in (self._name_field, *self.sheet, *self.extra_fields()):
                    yield FieldRow(field)
            yield self._card
        with HorizontalGroup(id="buttons"):
            yield Button(self._button, "primary", id="finish", action="screen.finish", compact=True)
            yield Button("Cancel", action="screen.dismiss", compact=True)

    def about(self) -> list[Noted]:
        try:
            sketch = sketched(self.draft(), self.ruleset)
            self._card.show(Subject(sketch, Encounter()), self.ruleset)
            line = self.as_line()
        except Refused as why:
            return [Warned(str(why))]
        notes: list[Noted] = [Warned(remark) for remark in self.ruleset.remarks(sketch)]
        if self.ruleset.is_marker(sketch):
            notes.append(
                Warned(f"With no {self.ruleset.main_field.label}, it only holds a place in the order.")
            )
        return [*notes, Noted(f"As a line: {line}" if line else "Nothing is changed yet.", "quiet")]

    @on(Input.Changed)
    @on(Checkbox.Changed)
    @on(Select.Changed)
    def _read_the_fields(self) -> None:
        for row in self.query(FieldRow):
            row.read()
        with self.guarded():
            self.say([])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """An open choice needs Enter and the arrows for itself, and a button needs Enter."""
        if action in ("go_on", "move") and any(select.expanded for select in self.query(Select)):
            return False
        return action != "go_on" or not isinstance(self.focused, Button)

    def action_go_on(self) -> None:
        self.focus_next()

    def action_move(self, by: int) -> None:
        if by > 0:
            self.focus_next()
        else:
            self.focus_previous()

    def action_finish(self) -> None:
        try:
            self.apply()
        except Refused:
            self._go_to_the_fault()
            raise
        self.dismiss()

    def check_field(self, field: FormField) -> None:
        """Raise `Refused` if it is wrong by itself."""
        if field is self._name_field:
            read_parts([], self.ruleset, self.typed_name)
        elif field in self.sheet:
            read_parts(all_parts([field], self.ruleset), self.ruleset)

    def _go_to_the_fault(self) -> None:
        for row in self.query(FieldRow):
            try:
                self.check_field(row.field)
            except Refused:
                self.set_focus(row.control)
                return


def as_typed(name: str) -> str:
    """In quotes, unless it could be nothing but a name."""
    return name if name.replace(" ", "").isalpha() else quoted(name)
