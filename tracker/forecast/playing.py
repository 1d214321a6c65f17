"""Playing a fight to its end: who acts when, and against whom."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from tracker.engine.combatant import PARTY
from tracker.engine.commands import Attack, Command
from tracker.engine.encounter import BY_SIDES, Encounter
from tracker.engine.initiative import is_rolled_each_round
from tracker.engine.ruleset import Ruleset
from tracker.engine.scene import Scene
from tracker.forecast.dice import SimulatedDice, Work
from tracker.forecast.table import Table
from tracker.forecast.tactics import Tactics, between_turns
from tracker.forecast.tally import Ending
from tracker.reports.outlook import STALEMATE_ROUNDS

_WORK_OF_A_TURN = 2


def rolls_initiative(ruleset: Ruleset, state: Encounter) -> bool:
    """Whether each fight starts by rolling it, which the rules would not do by themselves."""
    nobody_has_any = all(who.status.initiative is None for who in state.combatants.values())
    is_due = not state.round and state.turn_mode != BY_SIDES and not is_rolled_each_round(ruleset, state)
    return ruleset.initiative.is_usual and nobody_has_any and is_due


class Player:
    """Plays one fight again and again from the same start, in one way."""

    def __init__(
        self, ruleset: Ruleset, start: Encounter, tactics: Tactics, dice: SimulatedDice, work: Work
    ) -> None:
        self._ruleset, self._tactics, self._random, self._work = ruleset, tactics, dice.random, work
        self.table = Table(ruleset, start, tactics, dice, work)
        fighters = [who for who in start.in_order() if not ruleset.is_marker(who)]
        self.party = [who.id for who in fighters if who.own_side == PARTY and who.is_still_to_beat]
        self._acting_between_turns = [who.id for who in fighters if between_turns(who)]
        self._rolls_initiative = rolls_initiative(ruleset, start)

    def play(self) -> Ending:
        table = self.table
        table.start_again()
        if self._rolls_initiative:
            table.roll_initiative()
        if not table.turn.state.up:
            table.pass_the_turn()
        rounds = turns = 0
        while rounds < STALEMATE_ROUNDS and table.lineup.goes_on:
            turns += len(table.turn.up)
            self._take_turns(table.turn.up)
            if table.lineup.goes_on:
                rounds += table.pass_the_turn()
        self._work.spend(turns * _WORK_OF_A_TURN)
        wear = [table.sheets[id].wear for id in self.party]
        return Ending(table.lineup.goes_on, PARTY in table.lineup.sides, rounds + 1, wear)

    def _take_turns(self, up: Sequence[str]) -> None:
        table = self.table
        if len(up) > 1 and self._ruleset.pools_swings:
            table.play(partial(self._attack_together, up))
        else:
            for id in up:
                if enemies := table.lineup.enemies.get(id):
                    table.take_turn(id, self._target(id, enemies), enemies)
        for id in self._acting_between_turns:
            if id not in up and (enemies := table.lineup.enemies.get(id)):
                table.play(partial(self._tactics.between_turns, id, self._target(id, enemies), enemies))

    def _attack_together(self, up: Sequence[str], scene: Scene) -> Iterator[Command]:
        """Where the rules weigh the attacks on one target against each other, those make one line."""
        gangs: dict[str, list[str]] = defaultdict(list)
        enemies_of = self.table.lineup.enemies
        for nth, id in enumerate(id for id in up if enemies_of.get(id)):
            target = self._target(id, enemies_of[id], nth)
            for command in self._tactics.turn(id, target, enemies_of[id], scene):
                if command == Attack(who=(id,), targets=(target,)):
                    gangs[target].append(id)
                else:
                    yield command
        yield from (Attack(who=tuple(gang), targets=(target,)) for target, gang in gangs.items())

    def _target(self, id: str, enemies: list[str], nth_weakest: int = 0) -> str:
        sheets = self.table.sheets
        if not sheets[id].takes_care:
            return enemies[int(self._random() * len(enemies))]
        return sorted(enemies, key=lambda enemy: sheets[enemy].health)[nth_weakest % len(enemies)]
