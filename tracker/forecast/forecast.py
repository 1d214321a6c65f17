"""Playing the fight on, many times and in two ways, through the ruleset's own actions."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random

from tracker.engine import limits
from tracker.engine.combatant import NEUTRAL, PARTY
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.forecast.cache import Cache
from tracker.forecast.caching_table import CachingTable
from tracker.forecast.dice import OutOfTime, SimulatedDice, Work
from tracker.forecast.memory import Memory
from tracker.forecast.playing import Player
from tracker.forecast.table import Table
from tracker.forecast.tactics import Tactics
from tracker.forecast.tally import Tally
from tracker.forecast.what_if import other_fights
from tracker.language.statline import read_stat_line
from tracker.reports import outlook
from tracker.reports.outlook import Outlook

FIGHTS = 2_500  # enough for ±2 points at even odds
WORK = 5_000_000  # for each way. Huge or endless fights stop there, with a wider margin.
_ENOUGH_TO_SHOW = 20  # fights
_SHARE_FOR_ANOTHER_FIGHT = 0.4
MOST_STANDING = 100


class NoAttack(Refused):
    """None of the party has one."""


class Forecast:
    """Many playings of one fight from its present state. The counts here are those of careless play."""

    def __init__(
        self,
        ruleset: Ruleset,
        state: Encounter,
        random: Random,
        fights: int = FIGHTS,
        work: int = WORK,
        *,
        tries_others: bool = False,
    ) -> None:
        self.give_way: Callable[[], None] = lambda: None
        """Called every so often during `run`. It may wait, or raise to stop the work."""

        _require_a_fight(ruleset, state)
        self.assumptions = outlook.assumptions(ruleset)
        self._ignored, self._harmless = outlook.ignored(state), outlook.harmless(ruleset, state)

        def way(cache: Cache, share: float = 1, *, careful: bool = False) -> _Way:
            allowed = Work(int(work * share), lambda: self.give_way())
            return _Way(cache, Random(random.random()), int(fights * share), allowed, careful)

        shared = Cache(Memory(ruleset, state))
        self._ways = [way(shared), way(shared, careful=True)]
        others = other_fights(ruleset, state) if tries_others else ()
        self._others = {
            words: way(Cache(Memory(ruleset, start)), _SHARE_FOR_ANOTHER_FIGHT) for words, start in others
        }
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
        others = [way.progress for way in self._others.values()]
        main = min(way.progress for way in self._ways)
        return (3 * main + min(others)) / 4 if others else main

    def run(self) -> Iterator[None]:
        """Yields after each fight, so that the caller can show progress or stop."""
        for ways in (self._ways, self._others.values()):
            while going := [way for way in ways if way.progress < 1]:
                for way in going:
                    way.play()
                yield
            if not self.outlook():
                raise Refused(
                    "This fight is too large to forecast: not even one playing of it came to an end."
                )

    def outlook(self) -> Outlook | None:
        """The figures so far, once there are enough."""
        if not all(way.has_figures for way in self._ways):
            return None
        careless, careful = (way.tally.figures() for way in self._ways)
        others = {words: way.tally.figures() for words, way in self._others.items() if way.has_figures}
        return Outlook(careless, careful, self._ignored, self._harmless, others)

    def lines(self) -> list[str]:
        found = self.outlook()
        return outlook.in_words(found) if found else []


def _require_a_fight(ruleset: Ruleset, state: Encounter) -> None:
    standing = [
        who for who in state.combatants.values() if who.is_still_to_beat and not ruleset.is_marker(who)
    ]
    sides = {who.side for who in standing}
    if PARTY not in sides or not sides - {PARTY, NEUTRAL}:
        raise Refused("A forecast needs at least one PC and one foe standing.")
    limits.check(len(standing), MOST_STANDING, "combatants in a forecast")
    party = [who for who in standing if who.side == PARTY]
    if not any(who.attacks for who in party):
        raise NoAttack(
            f"A forecast needs the party's attacks. Add one to each, such as: {party[0].id} "
            f"set {_a_weapon(ruleset)}"
        )


def _a_weapon(ruleset: Ruleset) -> str:
    return str(read_stat_line(ruleset.example, ruleset).weapons[0])


class _Way:
    """One way of playing, with dice of its own."""

    def __init__(self, cache: Cache, random: Random, fights: int, work: Work, careful: bool) -> None:
        self._fights, self._work = fights, work
        ruleset, state, dice = cache.memory.ruleset, cache.memory.start, SimulatedDice(random, work)
        table = (
            CachingTable(cache, dice, work)
            if ruleset.depends_only_on_sheets
            else Table(cache.memory, dice, work)
        )
        self._player = Player(
            ruleset, table, Tactics(ruleset, cache.estimates, work, careful=careful), dice, work
        )
        self.tally = Tally(ruleset, [state[id] for id in self._player.party])

    @property
    def progress(self) -> float:
        return min(1, max(self.tally.fights / self._fights, self._work.done / self._work.allowed))

    @property
    def has_figures(self) -> bool:
        return self.tally.fights >= (1 if self.progress == 1 else _ENOUGH_TO_SHOW)

    def play(self) -> None:
        with suppress(OutOfTime):
            self.tally.add(self._player.play())
