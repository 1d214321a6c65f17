"""The d20 check, and the actions that are little else."""

from tracker.engine import limits
from tracker.engine.combatant import Combatant
from tracker.engine.commands import Command
from tracker.engine.dice import D20
from tracker.engine.effects import SAVES, Modifier, of_kind
from tracker.engine.errors import Refused
from tracker.engine.events import PoolChanged, RuleStateEnded, RuleStateSet
from tracker.engine.figures import Figure, because
from tracker.engine.questions import Roll, Rolled
from tracker.engine.ruleset import Verb
from tracker.engine.saving_throws import Check, SaveRules
from tracker.engine.scene import Scene
from tracker.engine.status import Condition
from tracker.engine.text import comparable, listed, plus, starting_with
from tracker.rulesets.rethought import sheet


def check(scene: Scene, who: Combatant, key: str, purpose: str, bonus: int) -> tuple[int, str]:
    """Roll a d20, apply the cap and then the focus, and return the result with its arithmetic."""
    cap, focus = who.number("cap", limits.NUMBER * 2), sheet.pending(who, sheet.FOCUSED)
    rolled = scene.ask.roll(
        Roll(key, purpose, (D20,), bonus, adjust=lambda total: min(total, cap) + focus, by=who.id)
    )
    if focus:
        scene.emit(RuleStateEnded(who.id, sheet.FOCUSED))
    if not scene.narrating:
        return rolled.total, ""
    if not rolled.faces:
        return rolled.total, f"{rolled}{' (focus spent)' if focus else ''}"
    plain = Rolled(rolled.roll, rolled.faces[0] + bonus, rolled.faces, by_app=rolled.by_app)
    capped = f", capped at {who.figure('cap')}" if plain.total > cap else ""
    return rolled.total, f"{plain}{capped}{f',{plus(focus)} focus = {rolled.total}' if focus else ''}"


def focus(scene: Scene, command: Command) -> None:
    points = command.number
    if not points:
        raise Refused("Focus needs at least 1 point.")
    for who in map(scene.__getitem__, command.who):
        vitality, resolve = who.left("vitality"), who.left("resolve")
        if min(vitality, resolve) < points:
            raise Refused(
                f"Focus costs {points} of both: {who.name} has Vitality {vitality}, Resolve {resolve}."
            )
        scene.emit(PoolChanged(who.id, "vitality", -points))
        scene.emit(PoolChanged(who.id, "resolve", -points))
        if scene[who.id].down and not who.down:
            raise Refused(f"Focus {points} would put {who.name} down.")
        total = sheet.pending(who, sheet.FOCUSED) + points
        scene.emit(RuleStateSet(who.id, Condition(sheet.FOCUSED, value=total)))
        scene.say(f"Focus, +{total} on the next check: {scene.change_since(who, 'vitality', 'resolve')}.")


def defend(scene: Scene, command: Command) -> None:
    for who in map(scene.__getitem__, command.who):
        usual = who.figure("defense", 10)
        result, arithmetic = check(scene, who, who.id, f"{who.name} defends", usual.value - 10)
        arithmetic += because(usual.causes)
        if result > sheet.defense(who):
            scene.emit(RuleStateSet(who.id, Condition(sheet.DEFENDING, who.id, "start", value=result)))
            scene.say(f"{who.name} defends: {arithmetic}. Defense {result} until the next turn.")
        else:
            scene.say(f"{who.name} defends: {arithmetic}. Defense stays {sheet.defense(who)}.")


def roll_a_test(scene: Scene, test: Check) -> bool | None:
    who, subject = test.who, f"{test.who.name} tests {test.stat}".strip()
    skill = (_skill(who, test.stat) if test.bonus is None else Figure(test.bonus)) + who.figure(SAVES)
    result, arithmetic = check(scene, who, test.key, subject, skill.value)
    passed = None if test.versus is None else result >= test.versus
    verdict = "" if passed is None else f" against {test.versus}, {'success' if passed else 'failure'}"
    scene.say(f"{subject}: {arithmetic}{because(skill.causes)}{verdict}.")
    return passed


def _skill(who: Combatant, name: str) -> Figure:
    """From a trait such as `Athletics +7`, by its whole name or the start of it."""
    skills = {effect.stat: effect.by for effect in of_kind(Modifier, who.effects)}
    found = starting_with(name, skills) if name else []
    if len(found) > 1:
        raise Refused(f"“{name}” could be {listed(found, 'or')}.")
    skill = found[0] if found else comparable(name)
    return who.figure(f"{skill} modifier", skills.get(skill, 0))


def rest(scene: Scene, command: Command) -> None:
    for id in command.who:
        scene.say(f"Rest: {scene.refill(id, 'vitality', 'resolve')}.")


VERBS = (
    Verb("focus", "WHO focus 2", "Buy a bonus on the next check", focus, text="[0-9]+", takes_number=True),
    Verb("defend", "WHO defend", "Make a defense check", defend),
    Verb("rest", "WHO rest", "Refill Vitality and Resolve", rest),
)
TESTS = SaveRules(
    roll=roll_a_test,
    figure=_skill,
    usage="WHO test athletics [+7] [vs 15]",
    words_in_a_stat=4,
    stats=(
        "str", "dex", "con", "int", "wis", "cha", "will", "fort", "ref", "fortitude", "reflex",
        "strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma",
    ),
    sure_faces=(20, 1),
)  # fmt: skip
