"""Setting up a forecast of an open fight, as it will start."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from tracker.engine.encounter import Encounter
from tracker.engine.journal import Open
from tracker.engine.text import tidy
from tracker.play.fight import Fight

if TYPE_CHECKING:  # imported when first needed, which keeps the launch quick
    from tracker.forecast.forecast import Forecast
    from tracker.forecast.sweep import Sweep


def forecast_of(fight: Fight, *, tries_others: bool = True) -> "Forecast":
    from tracker.forecast.forecast import Forecast

    return Forecast(fight.ruleset, fight.as_it_will_start().state, fight.random(), tries_others=tries_others)


def sweep_of(fight: Fight, joining: str) -> "Sweep":
    """Forecasts with more and more of a creature, such as `1-8 goblin`."""
    from tracker.forecast.asking import sweep_for

    journal = fight.as_it_will_start()
    referee = replace(fight.referee(fight.random(), journal), open=Open())

    def after(line: str) -> Encounter:
        return referee.step(line).after or journal.state

    return sweep_for(tidy(joining), fight.ruleset, journal.state, after, fight.random())
