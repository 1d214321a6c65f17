"""What every ruleset's attack is wrapped in: several swings, uses, and what the outcomes trigger."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.engine import triggers, uses
from tracker.engine.commands import Command
from tracker.engine.effects import SPREAD, TRIGGER, has_kind
from tracker.engine.events import Resolved
from tracker.engine.questions import Answers, Choice, Number, Roll, Rolled
from tracker.engine.ruleset import Ruleset
from tracker.engine.scene import Scene
from tracker.engine.swings import Swing, swings_of


def make_attack(ruleset: Ruleset, scene: Scene, command: Command) -> None:
    for id in command.targets:
        ruleset.require_target(scene[id])
    swings = swings_of(command, scene.state, ruleset)
    limited = dict.fromkeys((it.attacker, it.weapon.name) for it in swings if it.targets and it.weapon.limit)
    for id, name in limited:
        uses.require_a_use(scene[id], name, command.options)
    if ruleset.pools_swings or not (any(it.nth for it in swings) or has_kind(SPREAD, command.effects)):
        _resolve(ruleset, scene, command, swings, swings)
    else:
        for swing in swings:
            resolve_one(ruleset, scene, command, swing, swings)
    for id, name in limited:
        uses.spend(scene, id, name)


def resolve_one(
    ruleset: Ruleset, scene: Scene, command: Command, swing: Swing, line: Sequence[Swing]
) -> None:
    """One of the line's swings, with questions of its own."""
    answers = scene.ask
    if swing.nth:
        scene.ask = _Numbered(answers, swing.nth + 1)
    try:
        if swing.targets:
            _resolve(ruleset, scene, _narrowed(command, swing), [swing], line)
    finally:
        scene.ask = answers


def _narrowed(command: Command, swing: Swing) -> Command:
    effects = tuple(effect for effect in command.effects if effect.kind != SPREAD)
    return replace(command, who=(swing.attacker,), targets=swing.targets, more_weapons=(), effects=effects)


def _resolve(
    ruleset: Ruleset, scene: Scene, command: Command, due: Sequence[Swing], line: Sequence[Swing]
) -> None:
    start = len(scene.events)
    scene.due_swings, scene.line_swings = due, line
    try:
        ruleset.attack(scene, command)
    finally:
        scene.due_swings = scene.line_swings = ()
    armed = [it for it in due if it.weapon.has(TRIGGER) or scene[it.attacker].has(TRIGGER)]
    for event in scene.events[start:] if armed else ():
        if isinstance(event, Resolved):
            _set_off_triggers(ruleset, scene, event, armed)


def _set_off_triggers(ruleset: Ruleset, scene: Scene, result: Resolved, swings: list[Swing]) -> None:
    outcome = next((it for it in ruleset.outcomes if it.key == result.outcome), None)
    swing = next(
        (it for it in swings if it.attacker == result.by and result.weapon in ("", it.weapon.name)), None
    )
    if outcome and swing:
        victim = result.by if outcome.backfires else result.target
        triggers.set_off(scene, result.by, swing.weapon, (outcome.key, outcome.counts_as), victim)


class _Numbered:
    """Gives the questions of a second or later attack keys of their own."""

    def __init__(self, answers: Answers, number: int) -> None:
        self._answers, self._suffix = answers, f" #{number}"

    def roll(self, roll: Roll, *, unasked: bool = False) -> Rolled:
        return self._answers.roll(replace(roll, key=roll.key + self._suffix), unasked=unasked)

    def choose(self, choice: Choice) -> bool:
        return self._answers.choose(replace(choice, key=choice.key + self._suffix))

    def number(self, number: Number) -> int:
        return self._answers.number(replace(number, key=number.key + self._suffix))
