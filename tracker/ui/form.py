"""Forms, for a GM who does not know the stat line yet. Each shows the line that it stands for."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tracker.engine.combatant import Combatant, Creature
from tracker.engine.dice import DICE
from tracker.engine.draft import Draft
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.events import Noted
from tracker.engine.ruleset import Ruleset, Span
from tracker.engine.text import tidy
from tracker.language.creatures import checked, draft_of
from tracker.language.form import YES, FormField, all_parts, changed_parts, form_fields_for
from tracker.language.prose import quoted
from tracker.language.statline import read_parts, write_parts
from tracker.ui.card import card_box
from tracker.ui.page import ListPage
from tracker.ui.rows import Row, fit
from tracker.ui.view import Box, View

if TYPE_CHECKING:
    from tracker.ui.desk import Desk

_ESSENTIAL_BLANKS = 4  # the name, the main pool, weapons and side


class Form(ListPage):
    def __init__(self, desk: Desk, title: str, ruleset: Ruleset, draft: Draft, *extras: FormField) -> None:
        super().__init__(desk)
        self._title, self.ruleset, self._is_new = title, ruleset, not draft.name
        self.sheet = form_fields_for(draft, ruleset)
        self.blanks = [FormField("Name", draft.name, ruleset.example.partition(",")[0]), *self.sheet, *extras]
        self.line.set(draft.name)

    @property
    def name(self) -> str:
        if not (name := tidy(self.blanks[0].value)):
            raise Refused("It needs a name.")
        return name

    @property
    def _enter_moves_on(self) -> bool:
        """On a new sheet, until the GM has been past what every fighter needs."""
        return self._is_new and self.index < _ESSENTIAL_BLANKS - 1

    def draft(self) -> Draft:
        return read_parts(all_parts(self.sheet, self.ruleset), self.ruleset, self.name)

    def as_line(self) -> str:
        raise NotImplementedError

    def apply(self) -> None:
        raise NotImplementedError

    def count(self) -> int:
        return len(self.blanks)

    def move_to(self, index: int) -> None:
        self.index = (
            index % self.count() if -1 <= index <= self.count() else max(0, min(self.count() - 1, index))
        )
        self.line.set(self.blanks[self.index].value)

    def choose(self) -> None:
        if self._enter_moves_on:
            self.move_to(self.index + 1)
            return
        self.apply()
        self.desk.back()

    def press(self, key: str) -> None:
        blank = self.blanks[self.index]
        if key in ("tab", "shift+tab"):
            self.move_to(self.index + (1 if key == "tab" else -1))
        elif blank.is_switch and (len(key) == 1 or key in ("left", "right", "backspace")):
            on = {"y": True, "n": False, "backspace": False}.get(
                key.lower(), not blank.value if key in (" ", "left", "right") else bool(blank.value)
            )
            self.line.set(YES * on)
        else:
            super().press(key)
        self.blanks[self.index].value = self.line.text

    def paste(self, text: str) -> None:
        super().paste(text)
        self.blanks[self.index].value = self.line.text

    def view(self, width: int, height: int) -> View:
        labels = max(len(blank.label) for blank in self.blanks) + 1
        try:
            sketch: Combatant | None = self.draft().sketch(self.ruleset)
            about = Noted(
                f"As a line: {line}" if (line := self.as_line()) else "Nothing is changed yet.", "quiet"
            )
        except Refused as why:
            sketch, about = None, Noted(str(why), "warning")

        remarks = [Noted(text, "warning") for text in self.ruleset.remarks(sketch)] if sketch else []

        def main(width: int, height: int) -> Box:
            def row_at(at: int) -> Row:
                blank = self.blanks[at]
                label = Span(fit(blank.label, labels), "quiet")
                if blank.is_switch:
                    return [label, Span("[x] yes" if blank.value else "[ ] no")]
                if at == self.index:
                    return [label, *self.line.row(width - labels - 2, f"like {blank.example}", "")]
                return [label, Span(blank.value)]

            return self.listed("", row_at, width, height)

        def card(width: int, height: int) -> Box:
            return (
                card_box([(sketch, "")], self.ruleset, Encounter(), width, height)
                if sketch
                else Box("", [], height)
            )

        keys = [
            ("Tab ↑↓", "move"),
            *[("Space", "switch")] * self.blanks[self.index].is_switch,
            ("Enter", "next" if self._enter_moves_on else "done"),
            ("Esc", "cancel"),
        ]
        return self.framed((width, height), self._title, main, keys, about=[*remarks, about], card=card)


def _as_typed(name: str) -> str:
    return name if name.replace(" ", "").isalpha() else quoted(name)


class AddForm(Form):
    def __init__(self, desk: Desk, ruleset: Ruleset, enter: Callable[[str], None]) -> None:
        self._copies, self._enter = FormField("How many", example="1, or d4+2"), enter
        super().__init__(desk, "Add a combatant", ruleset, Draft())
        self.blanks.insert(4, self._copies)

    def as_line(self) -> str:
        copies = self._copies.value.strip()
        if copies and not re.fullmatch(f"{DICE}|[0-9]+", copies, re.IGNORECASE):
            raise Refused(f"How many cannot be “{copies}”. It should be like: {self._copies.example}")
        parts = write_parts(self.draft(), self.ruleset)
        return tidy(f"add {copies} {_as_typed(self.name)}{', ' * bool(parts)}{parts}")

    def apply(self) -> None:
        self._enter(self.as_line())


class EditForm(Form):
    def __init__(self, desk: Desk, ruleset: Ruleset, who: Combatant, enter: Callable[[str], None]) -> None:
        self._id, self._enter = who.id, enter
        self._before = replace(Draft.of(who), initiative=who.initiative)
        super().__init__(desk, f"Edit {who.name}", ruleset, self._before)

    def as_line(self) -> str:
        renamed = [f"name {_as_typed(self.name)}"] * (self.name != self._before.name)
        parts = [*renamed, *changed_parts(self._before, self.sheet, self.ruleset)]
        return f"{self._id} set {', '.join(parts)}" if parts else ""

    def apply(self) -> None:
        if line := self.as_line():
            self._enter(line)


class CreatureForm(Form):
    """For an entry in the library."""

    def __init__(
        self, desk: Desk, ruleset: Ruleset, old: Creature | None, store: Callable[[Creature], None]
    ) -> None:
        self._old, self._store = old or Creature(""), store
        self._notes = FormField("Notes", " | ".join(self._old.notes), "one note | another")
        title = f"Edit {old.name}" if old else "A new library entry"
        super().__init__(desk, title, ruleset, draft_of(self._old, ruleset), self._notes)

    def _creature(self) -> Creature:
        notes = tuple(filter(None, map(tidy, self._notes.value.split("|"))))
        new = checked(self.draft(), self.ruleset, notes)
        return replace(new, conditions=self._old.conditions, empty=self._old.empty)

    def as_line(self) -> str:
        return f"{self.name}, {self._creature().stats}"

    def apply(self) -> None:
        self._store(self._creature())
