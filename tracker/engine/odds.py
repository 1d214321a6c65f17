"""Exact odds, found by running the real attack once for each way that its dice can matter."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import accumulate
from typing import Generic, TypeVar

from msgspec import Struct, json
from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.answers import Answer
from tracker.engine.attacks import make_attack, resolve_one
from tracker.engine.commands import Attack
from tracker.engine.dice import Die
from tracker.engine.encounter import Encounter
from tracker.engine.events import Resolved
from tracker.engine.outcomes import Odds
from tracker.engine.questions import Choice, Number, Roll, Rolled, Unanswered
from tracker.engine.reactions import react
from tracker.engine.ruleset import Ruleset
from tracker.engine.scene import Scene
from tracker.engine.script import Script
from tracker.engine.swings import Swing, swings_of

# Told of work about to be done, in units of about a microsecond. It raises to give up.
Spend = Callable[[int], None]
_Class = tuple[tuple[int, ...], tuple[int, ...], int]  # example faces, their explosions, and how many ways
_Alike = list[Rolled]  # any one of which stands for all
_COST_OF_A_RUN = 50


def attack_odds(
    ruleset: Ruleset,
    state: Encounter,
    command: Attack,
    given: Sequence[Answer] = (),
    spend: Spend = lambda work: None,
) -> Odds:
    """The odds of an attack on one target, given the answers so far.

    Of several attacks, an outcome's chance is that of at least one of them having it.
    """
    (target,) = command.targets
    swings = swings_of(command, state, ruleset)
    if len(swings) > 1 and not ruleset.pools_swings and not given:
        return _odds_in_turn(ruleset, state, command, swings, spend)
    return odds_of_action(ruleset, state, partial(make_attack, command=command), target, given, spend)


def swing_odds(
    ruleset: Ruleset, state: Encounter, command: Attack, swing: Swing, target: str, spend: Spend
) -> Odds:
    """The odds of one of a line's swings on one of its targets, as if it came first."""
    swing = replace(swing, targets=swing.targets if swing.is_area else (target,))
    resolve = partial(resolve_one, command=command, swing=swing, line=())
    return odds_of_action(ruleset, state, resolve, target, (), spend)


def odds_of_action(
    ruleset: Ruleset,
    state: Encounter,
    attack: Callable[[Scene], None],
    target: str,
    given: Sequence[Answer],
    spend: Spend,
) -> Odds:
    chances, damage, drops = _Tally[str](), _Tally[int](), _Tally[bool]()
    seen: dict[int, list[set[str]]] = defaultdict(list)
    totals = False
    for scene, path, ways, out_of in _endings(ruleset, state, attack, given, spend):
        marks, dealt = _results(scene, target)
        for mark in marks:
            chances.add(mark, ways, out_of)
        drops.add(_is_dropped(state, scene.state, target), ways, out_of)
        damage.add(dealt, ways, out_of)
        for first in path[0] if path and len(path[0][0].faces) == 1 and not given else ():
            totals = first.roll.adjust is not None
            seen[first.total if totals else first.faces[0]].append(set(marks))
    found = chances.fractions()
    drop = drops.fractions().get(True, Fraction())
    bands = {
        mark: [value for value in sorted(seen) if mark in seen[value][0]]
        for mark in found
        if all(len({mark in marks for marks in endings}) == 1 for endings in seen.values())
    }
    return Odds(found, dict(sorted(damage.fractions().items())), drop, bands, totals)


class _SoFar(Struct):
    """One way for the earlier swings to have gone."""

    state: Encounter
    outcomes: frozenset[str] = frozenset()
    damage: int = 0
    chance: Fraction = Fraction(1)


def _odds_in_turn(
    ruleset: Ruleset, state: Encounter, command: Attack, swings: Sequence[Swing], spend: Spend
) -> Odds:
    """Ways that end alike are merged after each swing, or their number would multiply."""
    (target,), known = command.targets, {outcome.key for outcome in ruleset.all_outcomes}
    ways_so_far = [_SoFar(state)]
    for swing in swings:
        resolve = partial(resolve_one, command=command, swing=swing, line=swings)
        merged: dict[object, _SoFar] = {}
        for earlier in ways_so_far:
            for scene, _, ways, out_of in _endings(ruleset, earlier.state, resolve, (), spend):
                marks, dealt = _results(scene, target)
                now = _SoFar(
                    scene.state, earlier.outcomes | (known & marks.keys()), earlier.damage + dealt, Fraction()
                )
                key = json.encode([scene[id] for id in (*command.who, target)]), now.outcomes, now.damage
                merged.setdefault(key, now).chance += earlier.chance * Fraction(ways, out_of)
        ways_so_far = list(merged.values())
    chances: dict[str, Fraction] = defaultdict(Fraction)
    damage: dict[int, Fraction] = defaultdict(Fraction)
    for way in ways_so_far:
        damage[way.damage] += way.chance
        for outcome in way.outcomes:
            chances[outcome] += way.chance
    drop = sum((way.chance for way in ways_so_far if _is_dropped(state, way.state, target)), Fraction())
    return Odds(dict(chances), dict(sorted(damage.items())), drop, {}, False)


def _results(scene: Scene, target: str) -> tuple[dict[str, None], int]:
    """The outcomes and extras of the attacks on that target, each once, and their damage."""
    results = [event for event in scene.events if isinstance(event, Resolved) and event.target == target]
    marks = dict.fromkeys(mark for result in results for mark in (result.outcome, *result.extras) if mark)
    return marks, sum(result.damage for result in results)


def _is_dropped(before: Encounter, after: Encounter, id: str) -> bool:
    return before[id].is_fighting and not after[id].is_fighting


def _endings(
    ruleset: Ruleset, state: Encounter, attack: Callable[[Scene], None], given: Sequence[Answer], spend: Spend
) -> Iterator[tuple[Scene, tuple[_Alike, ...], int, int]]:
    spreads: dict[object, tuple[list[_Class], int]] = {}
    paths: list[tuple[tuple[_Alike, ...], int, int]] = [((), 1, 1)]
    while paths:
        path, ways, out_of = paths.pop()
        scene = Scene(ruleset, state, _Path(given, [alike[0] for alike in path]), narrating=False)
        try:
            attack(scene)
            react(scene)
        except Unanswered as stop:
            if isinstance(roll := stop.question, Roll):
                kind = roll.key, roll.dice, roll.keep
                if kind not in spreads:
                    spreads[kind] = _spread(roll, spend)
                classes, total = spreads[kind]
                branches = _by_their_gist(roll, classes)
                spend(len(branches) * _COST_OF_A_RUN)
                paths += [
                    ((*path, alike), ways * count, out_of * total) for alike, count in reversed(branches)
                ]
                continue
        spend(0)
        yield scene, path, ways, out_of


def _by_their_gist(roll: Roll, classes: list[_Class]) -> list[tuple[_Alike, int]]:
    """The rolls that come to the same thing, and in how many ways."""
    alike: dict[object, _Alike] = defaultdict(list)
    ways: dict[object, int] = defaultdict(int)
    for place, (faces, more, count) in enumerate(classes):
        rolled = roll.result(faces, more)
        gist = roll.gist(rolled) if roll.gist else place
        alike[gist].append(rolled)
        ways[gist] += count
    return [(alike[gist], ways[gist]) for gist in alike]


def _spread(roll: Roll, spend: Spend) -> tuple[list[_Class], int]:
    """Sort every possible roll into classes that the rules cannot tell apart."""
    combine: Callable[[Iterable[int]], int] = {"sum": sum, "highest": max, "lowest": min}[roll.keep]  # type: ignore[assignment]
    classes: dict[tuple[int | None, int], _Class] = {(None, 0): ((), (), 1)}
    out_of = 1
    # A sum has at least these classes after each die. Spending that first refuses a hopeless roll at once.
    fewest = accumulate((die.sides - 1 if roll.keep == "sum" else 0 for die in roll.main_dice), initial=1)
    prepaid = [count * die.sides for count, die in zip(fewest, roll.main_dice, strict=False)]
    spend(sum(prepaid))
    for die, paid in zip(roll.main_dice, prepaid, strict=True):
        throws = _throws(die)
        spend(len(classes) * len(throws) - paid)
        out_of *= sum(ways for _, _, ways in throws)
        grown: dict[tuple[int | None, int], _Class] = {}
        for face, extra, ways in throws:
            bits = roll.notice(die, face) if roll.notice else 0
            for (kept, noticed), (faces, more, count) in classes.items():
                key = face + extra if kept is None else combine((kept, face + extra)), noticed | bits
                known = grown.get(key) or ((*faces, face), (*more, extra) if extra else more, 0)
                grown[key] = known[0], known[1], known[2] + count * ways
        classes = grown
    found = list(classes.values())
    for die in roll.dice[len(roll.main_dice) :]:
        spend(len(found) * die.sides)
        out_of *= die.sides
        found = [
            ((*faces, face), more, ways) for faces, more, ways in found for face in range(1, die.sides + 1)
        ]
    return found, out_of


def _throws(die: Die) -> list[tuple[int, int, int]]:
    """Each first face of one die, what its explosions add, and in how many ways."""
    depth = limits.EXPLOSIONS if die.explodes else 0
    throws = []
    for explosions in range(depth + 1):
        highest = die.sides if explosions == depth else die.sides - 1  # or it would explode again
        for last in range(1, highest + 1):
            first = die.sides if explosions else last
            throws.append((first, explosions * die.sides + last - first, die.sides ** (depth - explosions)))
    return throws


class _Path:
    """Answers with what the GM has given, then with one imagined roll after another."""

    def __init__(self, given: Sequence[Answer], path: Sequence[Rolled]) -> None:
        self._script = Script(given) if given else None
        self._path = iter(path)

    def roll(self, roll: Roll, *, unasked: bool = False) -> Rolled:
        if self._script:
            try:
                return self._script.roll(roll)
            except Unanswered:
                pass
        if imagined := next(self._path, None):
            return imagined
        raise Unanswered(roll)

    def choose(self, choice: Choice) -> bool:
        return choice.default

    def number(self, number: Number) -> int:
        if self._script:
            return self._script.number(number)
        raise Unanswered(number)


_Key = TypeVar("_Key")


class _Tally(Generic[_Key]):
    """Adds up chances in whole numbers, which is far quicker than adding fractions."""

    def __init__(self) -> None:
        self._ways: dict[_Key, dict[int, int]] = defaultdict(lambda: defaultdict(int))

    def add(self, key: _Key, ways: int, out_of: int) -> None:
        self._ways[key][out_of] += ways

    def fractions(self) -> dict[_Key, Fraction]:
        return {
            key: sum((Fraction(ways, out_of) for out_of, ways in parts.items()), Fraction())
            for key, parts in self._ways.items()
        }
