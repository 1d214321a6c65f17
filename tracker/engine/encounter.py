"""The state of a fight at one moment."""

from itertools import chain

from msgspec import Struct, field
from msgspec.structs import replace

from tracker.engine.combatant import Combatant
from tracker.engine.effects import AnyEffect
from tracker.engine.errors import Refused
from tracker.engine.status import WAITING

Rank = tuple[bool, int, bool, int]

TURNS = "turns"  # the house rule
BY_INITIATIVE, BY_GROUPS, BY_SIDES = TURN_MODES = ("initiative", "groups", "sides")


class Encounter(Struct):
    """Everyone in a fight, and whose turn it is.

    Only `evolve` changes one, and only on a copy that nobody else holds.
    """

    house: dict[str, str] = field(default_factory=dict)
    combatants: dict[str, Combatant] = field(default_factory=dict)  # in joining order
    order: list[str] = field(default_factory=list)  # as the turns go
    ranks: dict[str, Rank] = field(default_factory=dict)
    roster: dict[str, str] = field(default_factory=dict)  # the joining name of every id ever given
    round: int = 0
    up: tuple[str, ...] = ()
    begun: set[str] = field(default_factory=set)  # turns started and not ended: the present, and held ones
    done: set[str] = field(default_factory=set)  # owed no turn this round
    ended: bool = False
    ranked: list[str] = field(default_factory=list)  # sorted by `ranks`: the order, unless it goes by sides
    sides: tuple[str, ...] = ()  # in the order of their turns
    last_seen: tuple[int, tuple[str, ...]] = (0, ())  # the round and who was up, when any was not hidden
    # These four are of the present turn.
    idle: tuple[str, ...] = ()  # would be up too, but are skipped
    acted: tuple[str, ...] = ()
    side_up: str = ""
    remembered: dict[str, int] = field(default_factory=dict)  # by the ruleset
    # These and `remembered` are replaced and never changed in place, so that copies can share them.
    departed: dict[str, Combatant] = field(default_factory=dict)  # as they were when they were removed
    left_early: frozenset[str] = frozenset()  # those of them who left before round 1
    definitions: dict[str, tuple[AnyEffect, ...]] = field(default_factory=dict)  # by comparable name
    conditions_used: tuple[str, ...] = ()  # their names, the latest first
    morale_checked: frozenset[tuple[str, str]] = frozenset()  # a side, and the moment

    def copy(self) -> "Encounter":
        return replace(
            self, house=self.house.copy(), combatants=self.combatants.copy(), order=self.order.copy(),
            ranks=self.ranks.copy(), roster=self.roster.copy(), begun=self.begun.copy(),
            done=self.done.copy(), ranked=self.ranked.copy(),
        )  # fmt: skip

    @property
    def turn(self) -> str | None:
        """Whom a line with no WHO means: of those who are up, the first who can still act."""
        if len(self.up) < 2:
            return self.up[0] if self.up else None
        able = [id for id in self.up if self.combatants[id].is_fighting] or self.up
        return next((id for id in able if id not in self.acted), able[-1])

    @property
    def turn_mode(self) -> str:
        return self.house.get(TURNS, BY_INITIATIVE)

    def __getitem__(self, id: str) -> Combatant:
        try:
            return self.combatants[id]
        except KeyError:
            raise Absent(id) from None

    def in_order(self) -> list[Combatant]:
        return [self.combatants[id] for id in self.order]

    def owed(self) -> list[str]:
        """Those still to have their turn this round, not counting whoever is up."""
        passed = self.done.union(self.up, self.idle)
        owed = [id for id in self.order if id not in passed and self.combatants[id].status.out != WAITING]
        # A side that holds cannot move to the end of the order, as one combatant does.
        return sorted(owed, key=self.begun.__contains__) if self.turn_mode == BY_SIDES else owed

    def is_skipped(self, id: str) -> bool:
        who = self.combatants[id]
        if who.status.killed or who.status.out or (not who.pc and who.down):
            return True
        return bool(who.why_no_turn(self.round))

    def is_holding(self, id: str) -> bool:
        return id in self.begun and id not in self.up and id not in self.idle

    def following(self) -> str | None:
        """Who is up after those who are now."""
        return next(
            (id for id in chain(self.owed(), self.order) if id not in self.up and not self.is_skipped(id)),
            None,
        )

    def upcoming(self) -> list[str]:
        """Who will take the coming turns, through the next round."""
        return [id for id in (*self.owed(), *self.order) if not self.is_skipped(id)]


class Absent(Refused):
    """An event or a command names someone who is not in the fight."""

    def __init__(self, id: str) -> None:
        super().__init__(f"“{id}” is not in the fight.")
        self.id = id


def refuse_if_ended(state: Encounter) -> None:
    if state.ended:
        raise Refused("The fight has ended. Undo reopens it, and “home” starts another.")
