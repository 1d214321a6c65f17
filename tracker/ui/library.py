"""The library browser."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tracker.engine.combatant import Creature
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.events import Noted
from tracker.engine.ruleset import Ruleset, Span
from tracker.engine.text import comparable
from tracker.language.creatures import sketch_of
from tracker.rulesets import RULESETS
from tracker.ui.card import card_box
from tracker.ui.form import CreatureForm
from tracker.ui.importing import ImportPage, offer_paste
from tracker.ui.page import SearchPage
from tracker.ui.rows import Row, fit, wrap
from tracker.ui.view import Box, View

if TYPE_CHECKING:
    from tracker.ui.desk import Desk


class LibraryPage(SearchPage):
    def __init__(self, desk: Desk, ruleset: Ruleset, pick: Callable[[Creature], None] | None = None) -> None:
        """With `pick`, Enter takes the creature into the fight."""
        super().__init__(desk)
        self._pick = pick
        self._use(ruleset)

    def _use(self, ruleset: Ruleset) -> None:
        self._ruleset, self._library, self.index = ruleset, self.desk.shelf.library(ruleset), 0
        self._replaced: list[tuple[Creature | None, str]] = []  # for undo: what was there, and what is now

    def _found(self) -> list[Creature]:
        """Names that match come before stats and notes that do."""
        try:
            creatures = self._library.creatures()
        except Refused as why:
            self.messages = [Noted(str(why), "error")]
            return []
        words = comparable(self.line.text).split()
        found = [
            it
            for it in creatures.values()
            if all(word in comparable(" ".join([it.name, it.stats, *it.notes])) for word in words)
        ]
        return sorted(
            found,
            key=lambda it: (not all(word in comparable(it.name) for word in words), comparable(it.name)),
        )

    def _current(self) -> Creature | None:
        found = self._found()
        self.index = max(0, min(self.index, len(found) - 1))
        return found[self.index] if found else None

    def count(self) -> int:
        return len(self._found())

    def choose(self) -> None:
        creature = self._current()
        if self._pick and creature:
            self.desk.back()
            self._pick(creature)
        else:
            self._edit(creature)

    def press(self, key: str) -> None:
        creature = self._current()
        if key == "ctrl+n" or (key == "ctrl+e" and creature):
            self._edit(creature if key == "ctrl+e" else None)
        elif key == "ctrl+d" and creature:
            self._library.put([], replacing=creature.name)
            self._replaced.append((creature, ""))
            self.messages = [
                Noted(
                    f"{creature.name} is deleted. {self.desk.keymap.label('undo')} brings it back.", "warning"
                )
            ]
        elif self.desk.keymap.action(key, not self.line.text) == "undo" and self._replaced:
            old, new_name = self._replaced[-1]
            self._library.put(filter(None, [old]), replacing=new_name)
            self._replaced.pop()
        elif key == "ctrl+f":
            self.desk.show(ImportPage(self.desk, self._ruleset))
        elif key == "tab" and not self._pick:
            names = list(RULESETS)
            self._use(RULESETS[names[(names.index(self._ruleset.name) + 1) % len(names)]])
        else:
            super().press(key)

    def paste(self, text: str) -> None:
        if "," in text or "\n" in text.strip().replace("\r", "\n"):
            offer_paste(self.desk, self._ruleset, text)
        else:
            super().paste(text)

    def _edit(self, old: Creature | None) -> None:
        def store(new: Creature) -> None:
            if comparable(new.name) in self._library.creatures() and not (
                old and comparable(old.name) == comparable(new.name)
            ):
                raise Refused(f"The library already has a {new.name}. Choose another name.")
            self._library.put([new], replacing=old.name if old else "")
            self._replaced.append((old, new.name))
            self.line.set("")
            self.index = self._found().index(new)

        self.desk.show(CreatureForm(self.desk, self._ruleset, old, store))

    def view(self, width: int, height: int) -> View:
        found, creature = self._found(), self._current()

        def row_at(at: int) -> Row:
            is_pc = found[at].stats.lower().startswith("pc,")
            return [
                Span(fit(found[at].name, 20) + " ", "pc" if is_pc else ""),
                Span(found[at].stats, "quiet"),
            ]

        def main(width: int, height: int) -> Box:
            empty = (
                "Nothing matches."
                if self.line.text
                else "Empty. ^N adds a creature, ^F imports a file, and stat blocks can be pasted here."
            )
            return self.listed(f"{len(found)} in {self._ruleset.name}", row_at, width, height, empty)

        def card(width: int, height: int) -> Box:
            try:
                people = [(sketch_of(creature, self._ruleset), "")] if creature else []
            except Refused as why:
                return Box("Unreadable", wrap(str(why), width, "error"), height)
            return (
                card_box(people, self._ruleset, Encounter(), width, height) if people else Box("", [], height)
            )

        keys = (
            [("Enter", "add to fight"), ("^E", "edit")]
            if self._pick
            else [("Enter", "edit"), ("Tab", "rules")]
        )
        keys += [
            ("^N", "new"),
            ("^D", "delete"),
            ("^F", "import"),
            ("Esc", "clear" if self.line.text else "back"),
        ]
        about = [Noted(f"It is in {self._library.path}", "quiet")]
        line = self.line.row(width, "type to search")
        return self.framed((width, height), "Library", main, keys, about=about, line=line, card=card)
