"""Playing the fight on, many times, through the ruleset's own actions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import sqrt
from random import Random

from tracker.engine import limits, turns
from tracker.engine.combatant import FOES, NEUTRAL, PARTY
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.outcomes import percent
from tracker.engine.questions import Choice, Number, Roll, Rolled
from tracker.engine.ruleset import ATTACK, Command, Ruleset
from tracker.engine.scene import Scene
from tracker.engine.script import exploding
from tracker.engine.text import counted

FIGHTS = 2_500  # enough for ±2 points at even odds
STALEMATE_ROUNDS = 100
# Huge or endless fights stop early, with a wider margin. Counting turns, not seconds, keeps it repeatable.
_MOST_TURNS = 300_000
_ENEMY = {PARTY: FOES, FOES: PARTY}
_Z = 1.96  # 95% confidence


class Forecast:
    """Many playings of one fight from its present state, and their running counts."""

    def __init__(self, ruleset: Ruleset, state: Encounter, random: Random) -> None:
        self._ruleset, self._start, self._random = ruleset, state, random
        self._dice = _Dice(random)
        fighters = [who for who in state.in_order() if not ruleset.is_marker(who) and not who.down]
        self._side_of = {
            who.id: PARTY if who.side == PARTY else FOES for who in fighters if who.side != NEUTRAL
        }
        self._sides = {side: [id for id, own in self._side_of.items() if own == side] for side in _ENEMY}
        if not all(self._sides.values()):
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
                for id in self._sides[PARTY]
            ),
        ]

    @property
    def assumptions(self) -> str:
        return (
            "Assumes that on each turn, starting with the present one, everyone attacks a random standing "
            f"enemy with the weapon in hand. Nobody heals or flees. {self._ruleset.tactics}"
        ).strip()

    def _play(self) -> None:
        scene = Scene(self._ruleset, self._start, self._dice, narrating=False)
        state, standing = scene.state, {side: ids.copy() for side, ids in self._sides.items()}
        if not state.turn:
            turns.next_turn(scene)
        first = state.round
        while state.round - first < STALEMATE_ROUNDS:
            self._turns += 1
            who = state[state.turn or ""]
            side = self._side_of.get(who.id)
            if side and who.id in standing[side]:
                enemies = standing[_ENEMY[side]]
                target = enemies[int(self._random.random() * len(enemies))]
                self._act(
                    scene, self._ruleset.instead_of_attack(who) or Command(ATTACK, (who.id,), (target,))
                )
                for each in (state[who.id], state[target]):
                    if each.down:
                        standing[self._side_of[each.id]].remove(each.id)
                if not (standing[PARTY] and standing[FOES]):
                    break
            turns.next_turn(scene)
        self.fights += 1
        if not standing[FOES]:
            self.wins += 1
        elif standing[PARTY]:
            self.stalemates += 1
        self.rounds[min(state.round - first + 1, STALEMATE_ROUNDS)] += 1
        self.downs.update(id for id in self._sides[PARTY] if id not in standing[PARTY])

    def _act(self, scene: Scene, command: Command) -> None:
        """One action, and the offers that are taken by default. A refused one is a turn lost."""
        queue = [command]
        with suppress(Refused):
            for each in queue:
                act = self._ruleset.attack if each.verb == ATTACK else self._ruleset.verb(each.verb).act
                if act and len(queue) < limits.DICE:
                    act(scene, each)
                queue += [Command(ATTACK, (it.who,), (it.target,)) for it in scene.offers if it.default]
                scene.offers.clear()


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
