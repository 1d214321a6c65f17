"""One labelled field of a form."""

from textual import events
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.widgets import Checkbox, Label, Select

from tracker.engine.text import starting_with
from tracker.language.form import YES, FormField
from tracker.ui.widgets.styled import plain
from tracker.ui.widgets.text_input import TextInput


class FieldRow(HorizontalGroup):
    """A label beside an input, a choice or a check box. Each can be answered by just typing."""

    def __init__(self, field: FormField) -> None:
        super().__init__()
        self.field = field
        self._choices = field.field.choices if field.field else ()
        self._typed = ""  # towards a choice
        self.control: Checkbox | Select[str] | TextInput
        if field.is_switch:
            self.control = Checkbox(_yes_or_no(bool(field.value)), bool(field.value), compact=True)
        elif self._choices:
            options = [(plain(choice), choice) for choice in self._choices]
            value = field.value if field.value in self._choices else Select.NULL
            self.control = Select(options, prompt=field.example, value=value, compact=True)
        else:
            self.control = TextInput(field.value, f"like {field.example}" if field.example else "")

    def compose(self) -> ComposeResult:
        yield Label(plain(self.field.label))
        yield self.control

    def read(self) -> None:
        """Put what the control holds into the field."""
        value = self.control.value
        if isinstance(value, bool):
            self.field.value = YES if value else ""
        else:
            self.field.value = value if isinstance(value, str) else ""

    def on_checkbox_changed(self, changed: Checkbox.Changed) -> None:
        changed.checkbox.label = _yes_or_no(changed.value)  # the box itself differs only by colour

    def on_descendant_blur(self) -> None:
        self._typed = ""

    def on_key(self, key: events.Key) -> None:
        letter = (key.character or "").lower() if key.is_printable else ""
        if isinstance(self.control, Checkbox):
            if letter in ("y", "n") or key.key == "backspace":
                self.control.value = letter == "y"
        elif isinstance(self.control, Select):
            if key.key == "backspace":
                self._typed = ""
                self.control.clear()
            elif letter.isalnum():
                self._choose_by(self.control, letter)

    def _choose_by(self, select: Select[str], letter: str) -> None:
        self._typed += letter
        if found := starting_with(self._typed, self._choices):
            select.value = found[0]


def _yes_or_no(value: bool) -> str:
    return "yes" if value else "no"
