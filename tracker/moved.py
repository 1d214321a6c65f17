"""Keeps released imports working after their modules have moved. Each old name gives the new module."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "tracker.actions.corrections": "tracker.referee.corrections",
    "tracker.actions.duel": "tracker.referee.duel",
    "tracker.actions.importing": "tracker.importers.reading",
    "tracker.actions.referee": "tracker.referee.referee",
    "tracker.language.document": "tracker.importers.document",
    "tracker.language.draft": "tracker.engine.draft",
    "tracker.language.prose": "tracker.engine.prose",
    "tracker.language.recognition": "tracker.importers.stat_line_finder",
    "tracker.language.spreadsheet": "tracker.importers.spreadsheet",
    "tracker.reports.forecast": "tracker.referee.forecast",
}


class MovedModules:
    """An import finder and loader for the old names, which Python asks once it has found no such file."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Python makes a stand-in, which `exec_module` replaces."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])
