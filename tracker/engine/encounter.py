"""The state of a fight at one moment."""

from msgspec import Struct, field

from tracker.engine.combatant import Combatant
from tracker.engine.errors import Refused

Rank = tuple[bool, int, bool, int]


class Encounter(Struct):
    """Everyone in a fight, and whose turn it is.

    Only `evolve` changes one, and only on a copy that nobody else holds.
    """

    house: dict[str, str] = field(default_factory=dict)
    combatants: dict[str, Combatant] = field(default_factory=dict)  # in joining order
    order: list[str] = field(default_factory=list)  # always sorted by `ranks`
    ranks: dict[str, Rank] = field(default_factory=dict)
    roster: dict[str, str] = field(default_factory=dict)  # the joining name of every id ever given
    round: int = 0
    turn: str | None = None
    begun: set[str] = field(default_factory=set)  # turns started and not ended: the present, and held ones
    done: set[str] = field(default_factory=set)  # owed no turn this round
    ended: bool = False

    def copy(self) -> "Encounter":
        return Encounter(
            self.house.copy(), self.combatants.copy(), self.order.copy(), self.ranks.copy(),
            self.roster.copy(), self.round, self.turn, self.begun.copy(), self.done.copy(), self.ended,
        )  # fmt: skip

    def __getitem__(self, id: str) -> Combatant:
        try:
            return self.combatants[id]
        except KeyError:
            raise Absent(id) from None

    def in_order(self) -> list[Combatant]:
        return [self.combatants[id] for id in self.order]

    def owed(self) -> list[str]:
        """Those still to have their turn this round, not counting whoever is up."""
        return [id for id in self.order if id not in self.done and id != self.turn]

    def is_skipped(self, id: str) -> bool:
        who = self.combatants[id]
        return not who.pc and who.down

    def upcoming(self) -> list[str]:
        """Who will take the coming turns, through the next round."""
        return [id for id in (*self.owed(), *self.order) if not self.is_skipped(id)]


class Absent(Refused):
    """An event or a command names someone who is not in the fight."""

    def __init__(self, id: str) -> None:
        super().__init__(f"“{id}” is not in the fight.")
        self.id = id
