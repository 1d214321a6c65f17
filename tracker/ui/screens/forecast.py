"""The forecast, worked out in the background."""

import time
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import ProgressBar, Static

from tracker.engine.events import Noted
from tracker.referee.forecast import Forecast
from tracker.ui.desk import Desk
from tracker.ui.gate import BACKGROUND
from tracker.ui.screens.framed import FramedPage
from tracker.ui.widgets.styled import lines_of

_SECONDS_BETWEEN_REPORTS = 0.2


class ForecastScreen(FramedPage):
    """Shows the figures as they sharpen. Esc stops the work, and then leaves."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "stop", "stop"),
        Binding("escape", "dismiss", "back"),
        Binding("enter", "dismiss", show=False),
    ]

    def __init__(self, desk: Desk, forecast: Forecast) -> None:
        super().__init__(desk, "Forecast")
        self._forecast, self._is_working = forecast, True
        self._bar, self._figures = ProgressBar(total=1, show_eta=False), Static()
        self._box = VerticalScroll(self._bar, self._figures, id="forecast")
        self._box.border_title = "From here"

    def compose_body(self) -> ComposeResult:
        yield self._box

    def about(self) -> list[Noted]:
        return [Noted(f"{self._forecast.assumptions} The real fight is not changed.", "quiet")]

    def on_mount(self) -> None:
        self.run_worker(self._work, "forecast", BACKGROUND, thread=True)

    def on_unmount(self) -> None:
        self._is_working = False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._is_working if action == "stop" else True

    def action_stop(self) -> None:
        self._is_working = False

    def _work(self) -> None:
        due = 0.0
        try:
            for _ in self._forecast.run():
                if not self._is_working:
                    break
                if time.monotonic() > due:
                    due = time.monotonic() + _SECONDS_BETWEEN_REPORTS
                    self.call_later(self._report, self._forecast.lines())
        except Exception as error:
            self.call_later(self.complain, error)
        self.call_later(self._finish)

    def _report(self, lines: list[str]) -> None:
        self._bar.update(progress=self._forecast.progress)
        self._figures.update(lines_of(Noted(line, "" if at else "strong") for at, line in enumerate(lines)))

    def _finish(self) -> None:
        self._is_working = False
        self._report(self._forecast.lines())
        self._bar.display = False
        self._box.border_subtitle = "done" if self._forecast.progress == 1 else "stopped"
        self.refresh_bindings()
