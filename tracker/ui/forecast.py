"""The forecast, worked out in the background."""

from __future__ import annotations

import time
from threading import Event, Thread
from typing import TYPE_CHECKING

from tracker.engine.combatant import Pool
from tracker.engine.events import Noted
from tracker.engine.ruleset import Span
from tracker.reports.forecast import Forecast
from tracker.ui.page import Page
from tracker.ui.rows import gauge, indented, wrap_notes
from tracker.ui.view import Box, View

if TYPE_CHECKING:
    from tracker.ui.desk import Desk

_SECONDS_BETWEEN_REPORTS = 0.2


class ForecastPage(Page):
    def __init__(self, desk: Desk, forecast: Forecast) -> None:
        super().__init__(desk)
        self._forecast, self._stop = forecast, Event()
        self._lines: list[str] = []
        self.worker = Thread(target=self._work, daemon=True)
        self.worker.start()

    def _work(self) -> None:
        due = 0.0
        try:
            for _ in self._forecast.run():
                if self._stop.is_set():
                    break
                if time.monotonic() > due:
                    self._lines, due = self._forecast.lines(), time.monotonic() + _SECONDS_BETWEEN_REPORTS
                    self.desk.wake()
            self._lines = self._forecast.lines()
        except Exception as error:
            self.messages = [Noted(self.desk.shelf.folder.log_crash(error, "forecast"), "error")]
        self._stop.set()
        self.desk.wake()

    def press(self, key: str) -> None:
        if key == "escape" and not self._stop.is_set():
            self._stop.set()
        elif key in ("escape", "enter"):
            self.desk.back()

    def leave(self) -> None:
        self._stop.set()

    def view(self, width: int, height: int) -> View:
        done, running = round(self._forecast.progress * 100), not self._stop.is_set()

        def main(width: int, height: int) -> Box:
            bar = [
                Span(span.text, "key" if "━" in span.text else "quiet")
                for span in gauge(Pool(done, 100), min(50, width - 16))
            ]
            status = Span(f" {done}%" if running else " done" if done == 100 else " stopped", "quiet")
            notes = [Noted(line, "" if at else "strong") for at, line in enumerate(self._lines)]
            return Box("From here", indented([[*bar, status], [], *wrap_notes(notes, width - 2)]), height)

        about = [Noted(f"{self._forecast.assumptions} The real fight is not changed.", "quiet")]
        return self.framed(
            (width, height), "Forecast", main, [("Esc", "stop" if running else "back")], about=about
        )
