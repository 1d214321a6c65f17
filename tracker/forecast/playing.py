"""Playing a fight to its end, through the real actions."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress

from tracker.actions.running import perform
from tracker.actions.verbs import verbs_for
from tracker.engine import limits
from tracker.engine.combatant import NEUTRAL, PARTY, Combatant
from tracker.engine.commands import Attack, Command, NextTurn
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.scene import Scene
from tracker.forecast.dice import SimulatedDice, Work
from tracker.forecast.tactics import Tactics
from tracker.forecast.tally import Ending, wear_of
from tracker.reports.outlook import STALEMATE_ROUNDS

NEXT = NextTurn()
_WORK_OF_AN_ACTION = 25


def goes_on(sides: Collection[str]) -> bool:
    """Given the sides that have someone standing."""
    return PARTY in sides and any(side not in (PARTY, NEUTRAL) for side in sides)


def enemies_of(side: str, standing: dict[str, str]) -> list[str]:
    return [] if side == NEUTRAL else [id for id, its in standing.items() if its not in (side, NEUTRAL)]


class Player:
    """Plays one fight again and again from the same start, in one way."""

    def __init__(
        self, ruleset: Ruleset, start: Encounter, tactics: Tactics, dice: SimulatedDice, work: Work
    ) -> None:
        self.ruleset, self.start, self.tactics, self.dice, self.work = ruleset, start, tactics, dice, work
        self._verbs = verbs_for(ruleset)
        self.fighters = [who.id for who in start.in_order() if not ruleset.is_marker(who)]
        self.party = [
            id for id in self.fighters if start[id].own_side == PARTY and start[id].is_still_to_beat
        ]

    def standing(self, state: Encounter) -> dict[str, str]:
        """The side of everyone who is still fighting."""
        present = filter(None, map(state.combatants.get, self.fighters))
        return {who.id: who.side for who in present if who.is_fighting}

    def goes_on(self, state: Encounter) -> bool:
        return goes_on(self._sides_left(state))

    def _sides_left(self, state: Encounter) -> set[str]:
        present = filter(None, map(state.combatants.get, self.fighters))
        return {who.side for who in present if who.is_still_to_beat}

    def play(self) -> Ending:
        scene = Scene(self.ruleset, self.start, self.dice, narrating=False)
        state = scene.state
        if not state.up:
            self.act(scene, NEXT)
        first = state.round
        while state.round - first < STALEMATE_ROUNDS and self.goes_on(state):
            self._take_turns(scene, self.standing(state))
            if self.goes_on(state):
                self.act(scene, NEXT)
            scene.events.clear()
            self.dice.asked.clear()
        wear = [wear_of(state.combatants.get(id) or state.departed[id]) for id in self.party]
        return Ending(self.goes_on(state), PARTY in self._sides_left(state), state.round - first + 1, wear)

    def act(self, scene: Scene, command: Command) -> int:
        """One action, its follow-ups and the offers that are taken by default. Returns how many they were."""
        queue: list[Command] = [command]
        for each in queue:
            self.work.spend(
                _WORK_OF_AN_ACTION * max(1, len(each.who) * len(each.targets)) + len(self.fighters)
            )
            with suppress(Refused):  # such as a turn lost to a weapon that is used up
                perform(each, self._verbs, scene)
            if len(queue) < limits.COMBATANTS:
                queue += scene.follow_ups + [it.accepted for it in scene.offers if it.default]
            scene.start_afresh()
        return len(queue)

    def _take_turns(self, scene: Scene, standing: dict[str, str]) -> None:
        """Of all who are up."""
        state = scene.state
        up = [id for id in state.up if id not in state.acted]
        if len(up) > 1 and self.ruleset.pools_swings:
            self._attack_together(scene, [state[id] for id in up if id in standing], standing)
            return
        for id in up:
            if id in standing and (enemies := enemies_of(standing[id], standing)):
                target = self._target(state, state[id], enemies)
                for command in self.tactics.turn(scene, state[id], target, enemies):
                    self.act(scene, command)
                standing = self.standing(state)

    def _attack_together(self, scene: Scene, up: Sequence[Combatant], standing: dict[str, str]) -> None:
        """Where the rules weigh the attacks on one target against each other, those make one line."""
        gangs: dict[str, list[str]] = defaultdict(list)
        for nth, who in enumerate(up):
            enemies = enemies_of(who.side, standing)
            if not enemies:
                continue
            target = self._target(scene.state, who, enemies, nth)
            for command in self.tactics.turn(scene, who, target, enemies):
                if command == Attack(who=(who.id,), targets=(target,)) and (
                    who.weapon or self.ruleset.unarmed
                ):
                    gangs[target].append(who.id)
                else:
                    self.act(scene, command)
        for target, gang in gangs.items():
            self.act(scene, Attack(who=tuple(gang), targets=(target,)))

    def _target(self, state: Encounter, who: Combatant, enemies: list[str], nth_weakest: int = 0) -> str:
        if not self.tactics.takes_care(who):
            return enemies[int(self.dice.random() * len(enemies))]
        return sorted(enemies, key=lambda id: self.tactics.health(state[id]))[nth_weakest % len(enemies)]
