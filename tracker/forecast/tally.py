"""Counting how the simulated fights ended."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from tracker.engine.combatant import Combatant
from tracker.engine.ruleset import Ruleset
from tracker.reports.outlook import STALEMATE_ROUNDS, Cost, Figures, Member


class Wear(Struct, frozen=True, cache_hash=True):
    """How a fight has left one combatant."""

    down: bool
    pools: tuple[tuple[str, int], ...]
    uses: tuple[tuple[str, int], ...]  # that are left, of what does not come back by itself


def wear_of(who: Combatant) -> Wear:
    uses = tuple(
        (name, it.left)
        for name, it in who.uses().items()
        if not it.limit.recharges and it.limit.outlasts_the_fight
    )
    return Wear(who.down, tuple((name, max(0, pool.current)) for name, pool in who.pools.items()), uses)


class Ending(Struct, frozen=True):
    """How one fight ended."""

    is_a_stalemate: bool
    party_stands: bool
    rounds: int
    wear: Sequence[Wear]  # of each of the party


class Tally:
    """The running counts of one way of playing."""

    def __init__(self, ruleset: Ruleset, party: Sequence[Combatant]) -> None:
        self._ruleset, self._party = ruleset, party
        self.fights = self.wins = self.stalemates = self._with_a_pc_down = 0
        self.rounds: Counter[int] = Counter()
        self._wear: list[Counter[Wear]] = [Counter() for _ in party]

    def add(self, ending: Ending) -> None:
        self.fights += 1
        if ending.is_a_stalemate:
            self.stalemates += 1
        elif ending.party_stands:
            self.wins += 1
        self.rounds[min(ending.rounds, STALEMATE_ROUNDS)] += 1
        loses_a_pc = False
        for who, wear, counts in zip(self._party, ending.wear, self._wear, strict=True):
            counts[wear] += 1
            loses_a_pc = loses_a_pc or (wear.down and who.pc)
        if loses_a_pc:
            self._with_a_pc_down += 1

    @property
    def downs(self) -> Counter[str]:
        return Counter(
            {
                who.id: sum(count for wear, count in counts.items() if wear.down)
                for who, counts in zip(self._party, self._wear, strict=True)
            }
        )

    def figures(self) -> Figures:
        """There must have been a fight."""
        fights, downs = self.fights, self.downs
        party = [
            Member(who.id, who.name, downs[who.id] / fights, self._costs(who, counts))
            for who, counts in zip(self._party, self._wear, strict=True)
        ]
        rounds = {length: count / fights for length, count in sorted(self.rounds.items())}
        return Figures(
            fights, self.wins / fights, self.stalemates / fights, self._with_a_pc_down / fights, rounds, party
        )

    def _costs(self, who: Combatant, counts: Counter[Wear]) -> list[Cost]:
        pools: Counter[str] = Counter()
        uses: Counter[str] = Counter()
        for wear, count in counts.items():
            pools.update({name: left * count for name, left in wear.pools})
            uses.update({name: left * count for name, left in wear.uses})
        start = wear_of(who)
        had = [(self._ruleset.label(name), left, pools[name]) for name, left in start.pools]
        had += [(name, left, uses[name]) for name, left in start.uses]
        return [
            Cost(name, left - in_all / self.fights, left)
            for name, left, in_all in had
            if in_all < left * self.fights
        ]
