"""Importing from the screen: a named file, or pasted text."""

from __future__ import annotations

import glob
import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from tracker.engine.combatant import Creature
from tracker.engine.errors import Refused
from tracker.engine.events import Noted
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import counted, listed
from tracker.importers import reading
from tracker.language.creatures import Import
from tracker.storage.files import with_home
from tracker.ui.dialogs import Reading, RulesPage
from tracker.ui.view import View

if TYPE_CHECKING:
    from tracker.ui.desk import Desk


class ImportPage(RulesPage):
    def choose(self) -> None:
        name = self.line.text.strip().strip("'\"")  # a dropped file arrives in quotes
        if not name:
            raise Refused("Type the path of a file, or paste the stat blocks themselves.")
        path = Path(with_home(name))
        found = reading.read_file(path if path.exists() else Path(name.replace("\\ ", " ")), self.ruleset)
        self.desk.back()
        _offer(self.desk, self.ruleset, found, path.name)

    def press(self, key: str) -> None:
        if key != "tab":
            super().press(key)
            return
        start = with_home(self.line.text)
        found = [each + os.sep * Path(each).is_dir() for each in glob.glob(f"{glob.escape(start)}*")]  # noqa: PTH207
        self.line.set(os.path.commonprefix(found) or self.line.text)  # noqa: RUF071 (by character is meant)
        self.messages = [Noted(listed(sorted(Path(each).name for each in found), "or"), "quiet")] * (
            len(found) > 1
        )

    def paste(self, text: str) -> None:
        if len(text.strip().splitlines()) > 1:
            offer_paste(self.desk, self.ruleset, text)
        else:
            super().paste(text)

    def view(self, width: int, height: int) -> View:
        about = [Noted("Name a Markdown, text, CSV or TOML file, or paste stat blocks. You see them first.")]
        keys = [("↑↓", "rules"), ("Tab", "complete"), ("Enter", "read it"), ("Esc", "back")]
        line = self.line.row(width, "path/to/monsters.md", "File > ")
        return self.framed((width, height), "Import", self.rules_box, keys, about=about, line=line)


def offer_paste(
    desk: Desk, ruleset: Ruleset, text: str, enlist: Callable[[list[Creature]], None] | None = None
) -> None:
    _offer(desk, ruleset, reading.read_text(text, ruleset), "Pasted text", enlist)


def _offer(
    desk: Desk,
    ruleset: Ruleset,
    found: Import,
    source: str,
    enlist: Callable[[list[Creature]], None] | None = None,
) -> None:
    """Show what was read, and store it only when asked."""
    library, creatures = desk.shelf.library(ruleset), list(found.creatures.values())

    def store() -> None:
        library.put(creatures)
        desk.page.messages = [
            Noted(f"{counted(len(creatures), 'creature')} stored in the {ruleset.name} library.", "good")
        ]

    def store_and_enlist() -> None:
        store()
        if enlist:
            enlist(creatures)

    actions = {"enter": ("add to fight and library" if enlist else "add to the library", store_and_enlist)}
    actions |= {"l": ("library only", store)} if enlist else {}
    notes = list(reading.report(found, source, library.creatures()))
    desk.show(Reading(desk, f"Import · {ruleset.name}", notes, actions if creatures else {}))
