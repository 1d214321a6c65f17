"""Playing the fight on, many times and in two ways, through the ruleset's own actions."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random

from tracker.engine.encounter import BY_INITIATIVE, Encounter
from tracker.engine.errors import Refused
from tracker.engine.initiative import is_rolled_each_round
from tracker.engine.ruleset import Ruleset
from tracker.engine.status import WAITING
from tracker.forecast.dice import OutOfTime, SimulatedDice, Work
from tracker.forecast.playing import Player
from tracker.forecast.remembering import RememberingPlayer
from tracker.forecast.tactics import Tactics
from tracker.forecast.tally import Tally
from tracker.reports import outlook
from tracker.reports.outlook import Outlook

FIGHTS = 2_500  # enough for ±2 points at even odds
WORK = 5_000_000  # for each way. Huge or endless fights stop there, with a wider margin.
_MOST_REMEMBERED = 40_000  # some 20 MB


class Forecast:
    """Many playings of one fight from its present state. The counts here are those of careless play."""

    def __init__(
        self, ruleset: Ruleset, state: Encounter, random: Random, fights: int = FIGHTS, work: int = WORK
    ) -> None:
        self.give_way: Callable[[], None] = lambda: None
        """Called every so often during `run`. It may wait, or raise to stop the work."""
        self.assumptions = outlook.assumptions(ruleset, state)
        self._ways = [
            _Way(
                ruleset, state, Random(random.random()), fights, Work(work, lambda: self.give_way()), careful
            )
            for careful in (False, True)
        ]
        self._careless = self._ways[0].tally

    @property
    def fights(self) -> int:
        return self._careless.fights

    @property
    def wins(self) -> int:
        return self._careless.wins

    @property
    def stalemates(self) -> int:
        return self._careless.stalemates

    @property
    def rounds(self) -> Counter[int]:
        return self._careless.rounds

    @property
    def downs(self) -> Counter[str]:
        return +self._careless.downs

    @property
    def margin(self) -> float:
        return self._careless.figures().margin

    @property
    def progress(self) -> float:
        return min(way.progress for way in self._ways)

    def run(self) -> Iterator[None]:
        """Yields after each fight, so that the caller can show progress or stop."""
        while going := [way for way in self._ways if way.progress < 1]:
            for way in going:
                way.play()
            yield
        if not self.outlook():
            raise Refused("This fight is too large to forecast: not even one playing of it came to an end.")

    def outlook(self) -> Outlook | None:
        """The figures so far, once there are any."""
        if not all(way.tally.fights for way in self._ways):
            return None
        return Outlook(*(way.tally.figures() for way in self._ways))

    def lines(self) -> list[str]:
        found = self.outlook()
        return outlook.in_words(found) if found else []


class _Way:
    """One way of playing, with dice of its own."""

    def __init__(
        self, ruleset: Ruleset, state: Encounter, random: Random, fights: int, work: Work, careful: bool
    ) -> None:
        self._fights, self._work = fights, work
        player = self._player = Player(
            ruleset, state, Tactics(ruleset, work, careful=careful), SimulatedDice(random, work), work
        )
        if not player.goes_on(state):
            raise Refused("A forecast needs at least one PC and one foe standing.")
        self.tally = Tally(ruleset, [state[id] for id in player.party])
        attacks_come_singly = state.turn_mode == BY_INITIATIVE or not ruleset.pools_swings
        rounds_differ = any(who.status.out == WAITING for who in state.combatants.values())
        rounds_differ = rounds_differ or is_rolled_each_round(ruleset, state)
        self._may_remember = ruleset.depends_only_on_sheets and attacks_come_singly and not rounds_differ
        self._remembering: RememberingPlayer | None = None

    @property
    def progress(self) -> float:
        return min(1, max(self.tally.fights / self._fights, self._work.done / self._work.allowed))

    def play(self) -> None:
        if self._may_remember and not self._remembering:
            self._remembering = RememberingPlayer(self._player)
        with suppress(OutOfTime):
            self.tally.add((self._remembering or self._player).play())
        if self._remembering and (self._remembering.remembered > _MOST_REMEMBERED or self.progress == 1):
            self._may_remember, self._remembering = False, None
