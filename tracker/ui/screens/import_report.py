"""What an import read, before anything is stored."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from tracker.engine.combatant import Creature
from tracker.engine.events import Noted
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import counted
from tracker.importers import reading
from tracker.language.creatures import Import
from tracker.ui.content.rows import wrap_notes
from tracker.ui.desk import Desk
from tracker.ui.screens.base import OurScreen
from tracker.ui.screens.reading import ReadingScreen

Enlist = Callable[[list[Creature]], None]


class ImportReportScreen(ReadingScreen):
    """With `enlist`, the creatures can join the fight as well as the library."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "store_and_enlist", "add to fight and library"),
        Binding("enter", "store", "add to the library"),
        Binding("l", "store_only", "library only"),
    ]

    def __init__(
        self, desk: Desk, ruleset: Ruleset, found: Import, source: str, enlist: Enlist | None = None
    ) -> None:
        self._ruleset, self._library = ruleset, desk.shelf.library(ruleset)
        found.spare(self._library.party())
        self._creatures, self._enlist = list(found.creatures.values()), enlist
        notes = list(reading.report(found, source, self._library.creatures()))
        super().__init__(desk, f"Import · {ruleset.name}", partial(wrap_notes, notes))

    @classmethod
    def of_paste(
        cls, desk: Desk, ruleset: Ruleset, text: str, enlist: Enlist | None = None
    ) -> "ImportReportScreen":
        return cls(desk, ruleset, reading.read_text(text, ruleset), "Pasted text", enlist)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("store_and_enlist", "store_only"):
            return bool(self._creatures and self._enlist)
        if action == "store":
            return bool(self._creatures) and not self._enlist
        return True

    def action_store(self) -> None:
        self._library.put(self._creatures)
        self.dismiss()
        stored = f"{counted(len(self._creatures), 'creature')} stored in the {self._ruleset.name} library."
        if isinstance(self.app.screen, OurScreen):
            self.app.screen.say([Noted(stored, "good")])

    def action_store_only(self) -> None:
        self.action_store()

    def action_store_and_enlist(self) -> None:
        self.action_store()
        if self._enlist:
            self._enlist(self._creatures)
