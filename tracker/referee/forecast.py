"""Playing the fight on, many times, through the ruleset's own actions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import sqrt
from random import Random

from tracker.actions.verbs import verbs_for
from tracker.engine import limits
from tracker.engine.combatant import NEUTRAL, PARTY, Combatant
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.outcomes import percent
from tracker.engine.questions import Choice, Number, Roll, Rolled
from tracker.engine.ruleset import ATTACK, Command, Ruleset
from tracker.engine.scene import Scene
from tracker.engine.script import exploding
from tracker.engine.text import counted
from tracker.referee.running import perform

FIGHTS = 2_500  # enough for ±2 points at even odds
STALEMATE_ROUNDS = 100
# Huge or endless fights stop early, with a wider margin. Counting turns, not seconds, keeps it repeatable.
_MOST_TURNS = 300_000
_NEXT = Command("next")
_Z = 1.96  # 95% confidence


class Forecast:
    """Many playings of one fight from its present state, and their running counts."""

    def __init__(self, ruleset: Ruleset, state: Encounter, random: Random) -> None:
        self._ruleset, self._start, self._random = ruleset, state, random
        self._dice = _Dice(random)
        self._verbs = verbs_for(ruleset)
        self._fighters = [who.id for who in state.in_order() if not ruleset.is_marker(who)]
        standing = self._standing(state)
        self._party = [who.id for who in standing if who.own_side == PARTY]
        if not _goes_on(standing):
            raise Refused("A forecast needs at least one PC and one foe standing.")
        self.fights = self.wins = self.stalemates = self._turns = 0
        self.rounds: Counter[int] = Counter()
        self.downs: Counter[str] = Counter()

    @property
    def progress(self) -> float:
        return min(1, max(self.fights / FIGHTS, self._turns / _MOST_TURNS))

    @property
    def margin(self) -> float:
        """Half the width of the Wilson interval, which stays honest near 0% and 100%."""
        n, p = self.fights, self.wins / self.fights
        return _Z * sqrt(p * (1 - p) / n + _Z**2 / (4 * n * n)) / (1 + _Z**2 / n)

    def run(self) -> Iterator[None]:
        """Yields after each fight, so that the caller can show progress or stop."""
        while self.progress < 1:
            self._play()
            yield

    def lines(self) -> list[str]:
        if not self.fights:
            return []
        lengths = sorted(self.rounds.elements())
        low, middle, high = (lengths[len(lengths) * tenths // 10] for tenths in (1, 5, 9))
        stalemates = f"Stalemate, with both sides standing after {STALEMATE_ROUNDS} rounds: "
        chance = f"{percent(self.wins / self.fights)} ±{self.margin * 100:.1f} points"
        return [
            f"The party wins {chance}, over {self.fights:,} fights.",
            f"It takes about {counted(middle, 'round')}, counting this one (usually {low} to {high}).",
            *([f"{stalemates}{percent(self.stalemates / self.fights)}."] if self.stalemates else []),
            *(
                f"{self._start[id].name} goes down {percent(self.downs[id] / self.fights)}."
                for id in self._party
            ),
        ]

    @property
    def assumptions(self) -> str:
        return (
            "Assumes that on each turn, starting with the present one, everyone attacks a random standing "
            "enemy with the weapon in hand. Ticks, saves and morale count, but nobody uses an item. "
            f"{self._ruleset.tactics}"
        ).strip()

    def _standing(self, state: Encounter) -> list[Combatant]:
        return [who for who in map(state.combatants.__getitem__, self._fighters) if who.is_fighting]

    def _play(self) -> None:
        scene = Scene(self._ruleset, self._start, self._dice, narrating=False)
        state = scene.state
        if not state.up:
            self._act(scene, _NEXT)
        first, standing = state.round, self._standing(state)
        while state.round - first < STALEMATE_ROUNDS and _goes_on(standing):
            for id in [id for id in state.up if id not in state.acted]:
                self._take_turn(scene, state[id], standing)
                standing = self._standing(state)
            self._turns += len(state.up) or 1
            if _goes_on(standing) and self._act(scene, _NEXT) > 1:
                standing = self._standing(state)
        self.fights += 1
        if _goes_on(standing):
            self.stalemates += 1
        elif any(who.side == PARTY for who in standing):
            self.wins += 1
        self.rounds[min(state.round - first + 1, STALEMATE_ROUNDS)] += 1
        self.downs.update(id for id in self._party if state[id].down)

    def _take_turn(self, scene: Scene, who: Combatant, standing: list[Combatant]) -> None:
        side = who.side
        enemies = [other.id for other in standing if other.side not in (side, NEUTRAL)]
        if enemies and side != NEUTRAL and who.is_fighting and who.id in self._fighters:
            target = enemies[int(self._random.random() * len(enemies))]
            self._act(scene, self._ruleset.instead_of_attack(who) or Command(ATTACK, (who.id,), (target,)))

    def _act(self, scene: Scene, command: Command) -> int:
        """One action, its follow-ups and the offers that are taken by default. Returns how many they were."""
        queue = [command]
        for each in queue:
            with suppress(Refused):  # such as a turn lost to a weapon that is used up
                perform(each, self._verbs, scene)
            if len(queue) < limits.COMBATANTS:
                queue += scene.follow_ups + [Command.accepting(it) for it in scene.offers if it.default]
            scene.follow_ups.clear()
            scene.offers.clear()
        return len(queue)


def _goes_on(standing: list[Combatant]) -> bool:
    sides = {who.side for who in standing} - {NEUTRAL}
    return PARTY in sides and len(sides) > 1


class _Dice:
    """Answers a simulated fight's questions: random dice, and the default for anything else."""

    def __init__(self, random: Random) -> None:
        self._random = random.random

    def roll(self, roll: Roll, *, unasked: bool = False) -> Rolled:
        faces = [int(self._random() * die.sides) + 1 for die in roll.dice]
        more: list[int] = []
        dice = exploding(roll.dice, faces)
        for _ in range(limits.EXPLOSIONS if dice else 0):
            again: Sequence[int] = [int(self._random() * die.sides) + 1 for die in dice]
            more += again
            dice = exploding(dice, again)
        return roll.result(faces, more)

    def choose(self, choice: Choice) -> bool:
        return choice.default

    def number(self, number: Number) -> int:
        return limits.NUMBER  # nobody to ask, so whatever must reach it fails
