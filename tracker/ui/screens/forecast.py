"""The forecast, worked out in the background."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import ProgressBar

from tracker.forecast.forecast import Forecast
from tracker.forecast.sweep import Sweep
from tracker.reports.outlook_pictures import picture
from tracker.ui.app_state import AppState
from tracker.ui.background_forecast import BackgroundForecast
from tracker.ui.content.rows import Row, wrap
from tracker.ui.gate import Released
from tracker.ui.screens.reading import ReadingScreen


class ForecastScreen(ReadingScreen):
    """Shows the figures as they sharpen. Esc stops the work, and then leaves."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "stop", "stop"),
        Binding("escape", "dismiss", "back"),
    ]

    def __init__(self, app_state: AppState, forecast: Forecast | Sweep) -> None:
        super().__init__(app_state, "Forecast", self._rows)
        self._forecast, self._work = forecast, BackgroundForecast(self, self._show)
        self._bar = ProgressBar(total=1, show_eta=False, id="forecast")

    def compose_body(self) -> ComposeResult:
        yield from (self._text, self._bar)

    def on_mount(self) -> None:
        self._work.start(self._forecast)
        self._show()

    def on_unmount(self) -> None:
        self._work.stop()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._work.is_working if action == "stop" else True

    def on_key(self, event: events.Key) -> None:
        """A GM who glances at the figures and types on must lose no key. `q` only leaves."""
        if event.character and event.character.isalnum() and event.key != "q":
            event.stop()
            self.dismiss()
            self.app.post_message(Released(events.Key(event.key, event.character)))

    def action_stop(self) -> None:
        self._work.stop()
        self._show()

    def _show(self) -> None:
        work = self._work
        self._bar.update(progress=work.progress)
        self._bar.visible = work.is_working
        ending = "done" if work.progress == 1 else "stopped"
        self._text.set_titles("From here", "" if work.is_working else ending)
        self._text.redraw()
        if work.error:
            self.complain(work.error)
        if not work.is_working:
            self.refresh_bindings()

    def _rows(self, width: int) -> list[Row]:
        found = self._work.found
        about = f"{self._forecast.assumptions} The real fight is not changed."
        return [*(picture(found, width) if found else []), [], *wrap(about, width, "quiet")]
