"""Playing a fight to its end: who acts against whom."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from tracker.engine.combatant import PARTY
from tracker.engine.commands import Attack, Command
from tracker.engine.ruleset import Ruleset
from tracker.forecast.dice import SimulatedDice, Work
from tracker.forecast.table import Table
from tracker.forecast.tactics import Plan, Tactics, between_turns
from tracker.forecast.tally import Ending
from tracker.reports.outlook import STALEMATE_ROUNDS

_WORK_OF_A_TURN = 2


class Player:
    """Plays one fight again and again from the same start, in one way."""

    def __init__(
        self, ruleset: Ruleset, table: Table, tactics: Tactics, dice: SimulatedDice, work: Work
    ) -> None:
        self._ruleset, self._table, self._random, self._work = ruleset, table, dice.random, work
        self._careful_side, self._turn, self._between_turns = (
            tactics.careful_side,
            tactics.turn,
            tactics.between_turns,
        )
        fighters = [who for who in table.state.in_order() if not ruleset.is_marker(who)]
        self.party = [who.id for who in fighters if who.own_side == PARTY and who.is_still_to_beat]
        self._acting_between_turns = [who.id for who in fighters if between_turns(who)]

    def play(self) -> Ending:
        table = self._table
        table.start()
        first_round, turns = table.state.round, 0
        up: Sequence[str] = [id for id in table.state.up if id not in table.state.acted]
        while table.lineup.goes_on and table.state.round < first_round + STALEMATE_ROUNDS:
            if up:
                turns += len(up)
                self._take_turns(up)
            if table.lineup.goes_on:
                table.pass_the_turn()
                up = table.state.up
        self._work.spend(turns * _WORK_OF_A_TURN)
        rounds, wear = table.state.round - first_round + 1, [table.sheets[id].wear for id in self.party]
        return Ending(table.lineup.goes_on, PARTY in table.lineup.sides, rounds, wear)

    def _take_turns(self, up: Sequence[str]) -> None:
        table = self._table
        if len(up) > 1 and self._ruleset.pools_swings:
            self._attack_together(up)
        else:
            for id in up:
                if enemies := table.lineup.enemies.get(id):
                    target = self._target(id, enemies)
                    if further := table.make_a_move(self._turn, id, target, enemies):
                        self._attack_further(further, id, target)
        for id in self._acting_between_turns:
            if id not in up and (enemies := table.lineup.enemies.get(id)):
                table.make_a_move(self._between_turns, id, self._target(id, enemies), enemies)

    def _attack_further(self, plans: Sequence[Plan], id: str, target: str) -> None:
        """It keeps to its target while that stands."""
        for plan in plans:
            if enemies := self._table.lineup.enemies.get(id):
                target = target if target in enemies else self._target(id, enemies)
                self._table.make_a_move(plan, id, target, enemies)

    def _attack_together(self, up: Sequence[str]) -> None:
        """Where only the highest blow on a target counts, all pick their targets before any strikes."""
        table, enemies = self._table, self._table.lineup.enemies
        able = [id for id in up if enemies.get(id)]
        targets = {id: self._target(id, enemies[id], nth) for nth, id in enumerate(able)}
        if not self._ruleset.remembers_blows:
            table.carry_out(self._a_line_for_each_target(targets))
            return
        for id, target in targets.items():
            if id in table.lineup.enemies:
                table.make_a_move(self._turn, id, target, enemies[id])

    def _a_line_for_each_target(self, targets: dict[str, str]) -> Iterator[Command]:
        scene, gangs = self._table.scene(), defaultdict(list)
        for id, target in targets.items():
            for command in self._turn(id, target, self._table.lineup.enemies[id], scene).commands:
                if command == Attack(who=(id,), targets=(target,)):
                    gangs[target].append(id)
                else:
                    yield command
        yield from (Attack(who=tuple(gang), targets=(target,)) for target, gang in gangs.items())

    def _target(self, id: str, enemies: list[str], nth_weakest: int = 0) -> str:
        sheets = self._table.sheets
        if sheets[id].part.side != self._careful_side:
            return enemies[int(self._random() * len(enemies))]
        return sorted(enemies, key=lambda enemy: sheets[enemy].health)[nth_weakest % len(enemies)]
