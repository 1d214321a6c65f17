"""Choosing what to import."""

import glob
import os
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen

from tracker.engine.errors import Refused
from tracker.engine.events import Noted
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import listed, safe
from tracker.storage.files import with_home
from tracker.ui.app_state import AppState
from tracker.ui.screens.dialog import Dialog
from tracker.ui.screens.import_progress import import_screen
from tracker.ui.widgets.rules_list import RulesList
from tracker.ui.widgets.text_input import TextInput


class ImportDialog(Dialog):
    """A file's path, or pasted stat blocks, and the rules to read them by."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "read", "read it", priority=True),
        Binding("tab", "complete", "complete", priority=True),
        Binding("down", "rules(1)", "rules", key_display="↑↓", priority=True),
        Binding("up", "rules(-1)", show=False, priority=True),
    ]

    def __init__(self, app_state: AppState, ruleset: Ruleset) -> None:
        about = "Name a Markdown, text, spreadsheet or TOML file, or paste stat blocks. You see them first."
        super().__init__(app_state, "Import", about)
        self._path, self._rules = TextInput(placeholder="path/to/monsters.md"), RulesList(ruleset)

    def compose_body(self) -> ComposeResult:
        yield self._path
        yield self._rules

    def takes_paste(self, text: str) -> bool:
        if len(text.strip().splitlines()) <= 1:
            return False
        self._go_on_to(import_screen(self.app_state, self._rules.ruleset, text))
        return True

    def action_rules(self, by: int) -> None:
        self._rules.move(by)

    def action_complete(self) -> None:
        start = with_home(self._path.value)
        paths = glob.glob(f"{glob.escape(start)}*")  # noqa: PTH207 (the start may end inside a name)
        found = [path + os.sep if Path(path).is_dir() else path for path in paths]
        self._path.put(safe(os.path.commonprefix(found)) or self._path.value)  # noqa: RUF071 (by character is meant)
        names = listed(sorted(Path(path).name for path in found), "or")
        self.say([Noted(names, "quiet")] if len(found) > 1 else [])

    def action_read(self) -> None:
        name = self._path.value.strip().strip("'\"")  # a dropped file arrives in quotes
        if not name:
            raise Refused("Type the path of a file, or paste the stat blocks themselves.")
        path, ruleset = Path(with_home(name)), self._rules.ruleset
        self._go_on_to(
            import_screen(self.app_state, ruleset, path if path.exists() else Path(name.replace("\\ ", " ")))
        )

    def _go_on_to(self, report: Screen[None]) -> None:
        self.dismiss()
        self.app.push_screen(report)
