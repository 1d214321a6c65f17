"""What the real actions have been seen to do in one fight. Every way of playing it shares that."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from msgspec import Struct

from tracker.engine.encounter import Encounter
from tracker.forecast.estimates import Estimates
from tracker.forecast.known import Known
from tracker.forecast.memory import Lineup, Memory, Sheet
from tracker.forecast.tactics import Plan

_MOST_REMEMBERED = 60_000  # some 30 MB
_ROOM_FOR_OPENINGS = 5_000  # combatants in all. Where many roll initiative, hardly two fights open alike.


class Opening(Struct):
    """The fight once the first are up."""

    state: Encounter
    sheets: dict[str, Sheet]
    lineup: Lineup


class Round(Struct):
    """The order in which a new round goes."""

    sides: tuple[str, ...]
    order: list[str]
    turns: list[tuple[str, ...]]


class Change(Struct):
    """What an action made of its target, and of its actor by what that was, if it changes too."""

    target: Sheet
    actors: dict[Sheet, Sheet]
    could_shake: bool  # the morale of the target's side
    only_for: tuple[str, str] | None  # the ids of the two, if a sheet now names one, which no copy can share


class Shaking(Struct):
    """What came of a loss on one side, through any check of its morale."""

    checked: frozenset[tuple[str, str]]
    fleeing: set[bytes]  # by their `nerve`


class Cache:
    """`results` counts what its trees hold."""

    def __init__(self, memory: Memory) -> None:
        self.memory, self.estimates = memory, Estimates(memory.ruleset, memory.start)
        self.openings: Known[Opening] = Known()
        self.rounds: dict[Hashable, Known[Round]] = defaultdict(Known)
        self.actions: dict[Hashable, Known[Change]] = defaultdict(Known)
        self.morale: dict[Hashable, Known[Shaking]] = defaultdict(Known)
        self.choices: dict[tuple[Plan, Sheet, Sheet], tuple[Known[Change], Sequence[Plan]]] = {}
        """The action that a plan leads to, by its actor and target, and the further attacks."""
        self.results, self.room_for_openings = 0, _ROOM_FOR_OPENINGS

    def clear_if_full(self) -> None:
        if self.results + len(self.choices) + self.memory.size > _MOST_REMEMBERED:
            self.openings, self.results, self.room_for_openings = Known(), 0, _ROOM_FOR_OPENINGS
            for each in (self.memory, self.rounds, self.actions, self.morale, self.choices):
                each.clear()
