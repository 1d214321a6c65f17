"""What every ruleset's attack is wrapped in: several swings, uses, and what the outcomes trigger."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.engine import triggers, uses
from tracker.engine.commands import Attack
from tracker.engine.consequences import impose
from tracker.engine.effects import Area, Consequence, ForcesSave, Spread, as_written, of_kind
from tracker.engine.errors import Refused
from tracker.engine.questions import Answers, Choice, Number, Roll, Rolled
from tracker.engine.reactions import react
from tracker.engine.scene import Scene
from tracker.engine.swings import ANYWAY, Swing, swings_of
from tracker.engine.text import listed


def make_attack(scene: Scene, command: Attack) -> None:
    ruleset = scene.ruleset
    for id in command.targets:
        ruleset.require_target(scene[id])
    swings = swings_of(command, scene.state, ruleset)
    _look_over(scene, command, swings)
    limited = {
        (it.attacker, it.weapon.name): it.weapon for it in swings if it.targets and it.weapon.is_limited
    }
    for (id, _), weapon in limited.items():
        uses.require_for(scene[id], weapon, command.options)
    rolled = [swing for swing in swings if not swing.weapon.forced_save]
    is_simple = (
        len(rolled) == len(swings)
        and not any(it.nth for it in swings)
        and not of_kind(Spread, command.effects)
    )
    together = rolled if ruleset.pools_swings or is_simple else []
    if together:
        _resolve(scene, command, together, rolled)
    for swing in swings:
        if swing not in together:
            resolve_one(scene, command, swing, rolled)
    for (id, _), weapon in limited.items():
        uses.spend_for(scene, id, weapon)


def _look_over(scene: Scene, command: Attack, swings: Sequence[Swing]) -> None:
    if command.options and all(swing.weapon.forced_save for swing in swings):
        own = [
            it
            for it in command.options
            if it != ANYWAY and any(each.fits(it) for each in scene.ruleset.options)
        ]
        if own and not of_kind(Area, command.effects):
            raise Refused(f"The {swings[0].weapon.name} has no attack roll, so “{own[0]}” plays no part.")
    for swing in swings if scene.narrating else ():
        who = scene[swing.attacker]
        if not swing.nth and not who.is_fighting:
            scene.warn(f"{who.name} attacks while {who.why_not_fighting}.")
    for text in dict.fromkeys(
        text for it in swings if scene.narrating for text in scene[it.attacker].by_hand(it.weapon)
    ):
        scene.hint(f"By hand: {text}", "great")


def resolve_one(scene: Scene, command: Attack, swing: Swing, line: Sequence[Swing]) -> None:
    """One of the line's swings, with questions of its own."""
    answers = scene.ask
    if swing.nth:
        scene.ask = _Numbered(answers, swing.nth + 1)
    try:
        if swing.targets and (consequence := swing.weapon.forced_save):
            _force_saves(scene, swing, consequence)
        elif swing.targets:
            _resolve(scene, _narrowed(command, swing), [swing], line)
    finally:
        scene.ask = answers


def _force_saves(scene: Scene, swing: Swing, consequence: Consequence) -> None:
    pair = f"{scene[swing.attacker].name} → {listed(scene[id].name for id in swing.targets)}"
    words = as_written(of_kind(ForcesSave, swing.weapon.effects))
    scene.title = f"{pair} · {swing.weapon.name}: {words}"
    scene.say(f"{pair}, {swing.weapon.name}: {words}.")
    impose(scene, swing.targets, consequence, triggers.source_of(swing))
    triggers.remind_of(scene, swing)
    react(scene)


def _narrowed(command: Attack, swing: Swing) -> Attack:
    effects = tuple(effect for effect in command.effects if not isinstance(effect, Spread))
    return replace(command, who=(swing.attacker,), targets=swing.targets, more_weapons=(), effects=effects)


def _resolve(scene: Scene, command: Attack, due: Sequence[Swing], line: Sequence[Swing]) -> None:
    scene.due_swings, scene.line_swings = due, line
    try:
        scene.ruleset.attack(scene, command)
        react(scene)
    finally:
        scene.due_swings = scene.line_swings = ()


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
