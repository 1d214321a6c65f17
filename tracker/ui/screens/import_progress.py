"""Reading what is to be imported, with a progress bar if it is long."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import ProgressBar

from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.importers import reading
from tracker.importers.document import Progress
from tracker.language.imported import Import
from tracker.ui.app_state import AppState
from tracker.ui.gate import BACKGROUND
from tracker.ui.screens.dialog import Dialog
from tracker.ui.screens.import_report import Enlist, ImportReportScreen

_SECONDS_BETWEEN_REPORTS = 0.1


def import_screen(
    app_state: AppState, ruleset: Ruleset, source: Path | str, enlist: Enlist | None = None
) -> Screen[None]:
    """For a file or a paste: what it gave, or the progress bar that leads there."""
    app_state.user_data.require_its_config()

    def read(progress: Progress) -> Import:
        if isinstance(source, Path):
            return reading.read_file(source, ruleset, progress)
        return reading.read_text(source, ruleset, progress=progress)

    name = source.name if isinstance(source, Path) else "Pasted text"
    report = partial(ImportReportScreen, app_state, ruleset, source=name, enlist=enlist)
    return (
        ImportProgress(app_state, name, read, report)
        if reading.is_long(source)
        else report(read(lambda done: None))
    )


class ImportProgress(Dialog):
    """Reads in the background, and then gives way to the report. Esc stops it."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "stop")]

    def __init__(
        self,
        app_state: AppState,
        name: str,
        read: Callable[[Progress], Import],
        report: Callable[[Import], Screen[None]],
    ) -> None:
        super().__init__(app_state, "Import", f"Reading {name}")
        self._read, self._report = read, report
        self._bar, self._done, self._is_wanted = ProgressBar(total=1, show_eta=False), 0.0, True

    def compose_body(self) -> ComposeResult:
        yield self._bar

    def on_mount(self) -> None:
        self.set_interval(_SECONDS_BETWEEN_REPORTS, lambda: self._bar.update(progress=self._done))
        self.run_worker(self._work, "import", BACKGROUND, thread=True)

    def on_unmount(self) -> None:
        self._is_wanted = False

    def _work(self) -> None:
        try:
            self.call_later(self._finish, self._read(self._progress))
        except Exception as error:
            self.call_later(self._fail, error)

    def _progress(self, done: float) -> None:
        if not self._is_wanted:
            raise Refused("It was stopped.")
        self._done = done

    def _fail(self, error: Exception) -> None:
        self._bar.display = False
        self.complain(error)

    def _finish(self, found: Import) -> None:
        with self.guarded():
            report = self._report(found)
            if self.is_active:
                self.dismiss()
                self.app.push_screen(report)
