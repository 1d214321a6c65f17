"""A forecast that sharpens while the GM goes on."""

import time
from collections.abc import Callable

from textual.dom import DOMNode

from tracker.forecast.forecast import Forecast
from tracker.forecast.sweep import Sweep
from tracker.reports.outlook import Curve, Outlook
from tracker.ui.background import Background, GiveWay

_SECONDS_TO_FIRST_FIGURES = 0.08
_SECONDS_BETWEEN_FIGURES = 0.25


class BackgroundForecast:
    """Holds the latest figures of one forecast, and calls `changed` whenever there are newer ones."""

    def __init__(self, owner: DOMNode, changed: Callable[[], None]) -> None:
        self._owner, self._changed, self._background = owner, changed, Background(owner)
        self._forecast: Forecast | Sweep | None = None
        self.found: Outlook | Curve | None = None
        self.progress = 0.0
        self.error: Exception | None = None

    @property
    def is_working(self) -> bool:
        return self._forecast is not None

    def start(self, forecast: Forecast | Sweep) -> None:
        self._forecast, self.found, self.progress, self.error = forecast, None, 0, None
        self._background.start(lambda give_way: self._work(forecast, give_way))

    def stop(self) -> None:
        self._forecast = None
        self._background.stop()

    def _work(self, forecast: Forecast | Sweep, give_way: GiveWay) -> None:
        def report(found: Outlook | Curve | None, error: Exception | None = None) -> None:
            self._owner.call_later(self._take, forecast, found, forecast.progress, error)

        forecast.give_way, due = give_way, time.monotonic() + _SECONDS_TO_FIRST_FIGURES
        try:
            for _ in forecast.run():
                if time.monotonic() > due and forecast.progress < 1 and (found := forecast.outlook()):
                    due = time.monotonic() + _SECONDS_BETWEEN_FIGURES
                    report(found)
        except Exception as error:
            report(forecast.outlook(), error)
        else:
            report(forecast.outlook())

    def _take(
        self,
        source: Forecast | Sweep,
        found: Outlook | Curve | None,
        progress: float,
        error: Exception | None,
    ) -> None:
        if source is self._forecast:
            self.found, self.progress, self.error = found, progress, error
            if error or progress == 1:
                self.stop()
            self._changed()
