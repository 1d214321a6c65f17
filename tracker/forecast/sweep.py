"""Forecasts of one fight with more and more of a creature in it."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from random import Random

from tracker.engine.encounter import Encounter
from tracker.engine.ruleset import Ruleset
from tracker.forecast.forecast import WORK, Forecast
from tracker.reports.outlook import Curve, assumptions

_FIGHTS = 1_000  # for each count, which gives ±3 points
_WORK_IN_ALL = 2 * WORK
_FIGHTS_AT_A_TIME = 25


class Sweep:
    """It is run and read as a `Forecast` is. All of its points sharpen together."""

    def __init__(self, ruleset: Ruleset, name: str, states: Mapping[int, Encounter], random: Random) -> None:
        self.give_way: Callable[[], None] = lambda: None
        self.assumptions, self._name = assumptions(ruleset), name
        work = min(WORK, _WORK_IN_ALL // len(states))
        self._forecasts = {
            count: Forecast(ruleset, it, random, _FIGHTS, work) for count, it in states.items()
        }

    @property
    def progress(self) -> float:
        return sum(forecast.progress for forecast in self._forecasts.values()) / len(self._forecasts)

    def run(self) -> Iterator[None]:
        for forecast in self._forecasts.values():
            forecast.give_way = self.give_way
        runs = [forecast.run() for forecast in self._forecasts.values()]
        while self.progress < 1:
            for run in runs:
                yield from islice(run, _FIGHTS_AT_A_TIME)
        for run in runs:  # each may have a last word
            yield from run

    def outlook(self) -> Curve | None:
        points = {count: found for count, it in self._forecasts.items() if (found := it.outlook())}
        return Curve(self._name, points) if points else None
