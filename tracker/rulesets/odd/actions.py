"""Attacks, damage, saves and rest."""

from tracker.engine import triggers
from tracker.engine.combatant import TEMP, Combatant, downed_by
from tracker.engine.commands import Command
from tracker.engine.dice import D20
from tracker.engine.events import Changed
from tracker.engine.outcomes import Outcome
from tracker.engine.questions import Roll, Rolled
from tracker.engine.ruleset import Option, Verb
from tracker.engine.scene import Scene
from tracker.rulesets.odd import sheet
from tracker.rulesets.odd.blows import Blow, highest_blows

OPTIONS = (Option("e", "Enhanced"), Option("i", "Impaired"))
OUTCOMES = (Outcome("hit", tally="Hits"),)


def attack(scene: Scene, command: Command) -> None:
    for blow in highest_blows(scene, command):
        target = scene[blow.target]
        scene.emit(blow.resolved("hit", blow.damage, how_deep(blow.damage, buffer(target))))
        scene.so_far = f"HIT for {blow.damage}"
        if _wound(scene, target, blow.damage, blow.arithmetic):
            set_off_critical(scene, blow)


def how_deep(damage: int, buffered: int) -> str:
    if not damage:
        return "no damage"
    return "STR loss" if damage > buffered else "HP only"


def buffer(who: Combatant) -> int:
    return who.left("hp") + who.left(TEMP)


def set_off_critical(scene: Scene, blow: Blow) -> None:
    triggers.set_off(scene, blow.swing.attacker, blow.swing.weapon, [sheet.CRITICAL], blow.target)


def _wound(scene: Scene, target: Combatant, damage: int, arithmetic: str) -> bool:
    """Returns whether it was critical."""
    scene.say(f"{arithmetic}. {scene.drain(target.id, damage, 'hp', 'str')}.")
    if damage > buffer(target):
        return not target.down and not scene[target.id].down and _fails_its_save(scene, scene[target.id])
    if target.pc and target.left("hp") and damage == buffer(target):
        scene.say(f"{target.name} is at exactly 0 HP: see the scars table.", "strong")
    return False


def _fails_its_save(scene: Scene, who: Combatant) -> bool:
    passed, arithmetic = judge_save(scene, who, "str", roll_save(scene, who, "str"))
    if passed:
        scene.say(f"{arithmetic}.")
    else:
        scene.emit(Changed(who.id, override=downed_by("critical damage")))
        scene.say(f"{arithmetic}. CRITICAL DAMAGE: down.", "bad")
    return not passed


def passes(face: int, score: int) -> bool:
    return face == 1 or (face <= score and face != 20)


def _purpose(who: Combatant, score: str) -> str:
    return f"{who.name} saves against {score.upper()} {who.figure(score, who.left(score))}"


def roll_save(scene: Scene, who: Combatant, score: str) -> Rolled:
    return scene.ask.roll(Roll(f"{who.id} save", _purpose(who, score), (D20,), by=who.id))


def judge_save(scene: Scene, who: Combatant, score: str, rolled: Rolled) -> tuple[bool, str]:
    passed = passes(rolled.total, who.number(score, who.left(score)))
    verdict = "success" if passed else "failure"
    return passed, f"{_purpose(who, score)}: {rolled}, {verdict}" if scene.narrating else ""


def hurt(scene: Scene, id: str, amount: int, pool: str) -> None:
    if pool == "hp":
        _wound(scene, scene[id], amount, f"{amount} damage")
    else:
        scene.say(f"{amount} damage: {scene.drain(id, amount, pool)}.")


def test(scene: Scene, command: Command) -> None:
    score = sheet.score_called(command.text)
    for who in map(scene.__getitem__, command.who):
        scene.ruleset.require_target(who)
        scene.succeeded, arithmetic = judge_save(scene, who, score, roll_save(scene, who, score))
        scene.say(f"{arithmetic}.")


def rest(scene: Scene, command: Command) -> None:
    for who in map(scene.__getitem__, command.who):
        if who.under("deprived"):
            scene.say(f"Rest: {who.name} is deprived, and recovers no HP.", "bad")
        else:
            scene.say(f"Rest: {scene.refill(who.id, 'hp')}.")
        if "str" in who.pools and (lost := who.pools["str"].max - who.left("str")):
            scene.hint(f"A rest refills only HP. If STR comes back too: {who.id} +{lost} str", "warning")


VERBS = (
    Verb("test", "WHO test wil", "Make a save", test, text="[a-z]+"),
    Verb("rest", "WHO rest", "Refill HP", rest),
)
