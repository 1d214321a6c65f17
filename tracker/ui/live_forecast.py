"""The forecast that follows a fight while it is being built."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.dom import DOMNode

from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.play.fight import Fight
from tracker.play.forecasting import forecast_of
from tracker.reports.outlook import Outlook

if TYPE_CHECKING:
    from tracker.ui.background_forecast import BackgroundForecast


class LiveForecast:
    """Starts again whenever the fight has changed, until its first round."""

    def __init__(self, owner: DOMNode, fight: Fight, changed: Callable[[], None]) -> None:
        self._owner, self._fight, self._changed = owner, fight, changed
        self._work: BackgroundForecast | None = None
        self._state: Encounter | None = None
        self.advice = ""  # on what to add, to get one

    @property
    def is_working(self) -> bool:
        return bool(self._work and self._work.is_working)

    def outlook(self) -> Outlook | None:
        state = self._fight.state
        if state is not self._state:
            self._forget()
            self._state = state
            if not state.round and not state.ended and len(state.sides) > 1:
                self._start()
        found = self._work.found if self._work else None
        return found if isinstance(found, Outlook) else None

    def pause(self) -> None:
        if self.is_working:
            self._forget()

    def _start(self) -> None:
        from tracker.forecast.forecast import NoAttack  # here, which keeps the launch quick
        from tracker.ui.background_forecast import BackgroundForecast

        try:
            forecast = forecast_of(self._fight, tries_others=False)
        except Refused as why:  # Mostly one side has nobody standing, which goes without saying.
            self.advice = str(why) if isinstance(why, NoAttack) else ""
            return
        self._work = BackgroundForecast(self._owner, self._changed)
        self._work.start(forecast)

    def _forget(self) -> None:
        if self._work:
            self._work.stop()
        self._work = self._state = None
        self.advice = ""
