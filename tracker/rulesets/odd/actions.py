"""Attacks, damage, saves and rest."""

from tracker.engine.combatant import TEMP, Combatant, Weapon, downed_by
from tracker.engine.dice import D20, Dice, read_dice
from tracker.engine.errors import Refused
from tracker.engine.events import Changed, Resolved
from tracker.engine.questions import Roll
from tracker.engine.ruleset import Command, Option, Outcome, Verb
from tracker.engine.scene import Scene
from tracker.engine.text import comparable
from tracker.rulesets.odd.sheet import SCORES

OPTIONS = (Option("e", "Enhanced"), Option("i", "Impaired"))
OUTCOMES = (Outcome("hit", tally="Hits"),)


def attack(scene: Scene, command: Command) -> None:
    weapons = scene.arm(command)
    for target in map(scene.__getitem__, command.targets):
        blows = [
            _blow(scene, scene[id], target, weapons[id], command) for id in command.who if id != target.id
        ]
        if not blows:
            continue
        damage, by, arithmetic = max(blows, key=lambda blow: blow[0])
        if len(blows) > 1:
            for _, _, each in blows:
                scene.say(f"{each}.", "quiet")
            arithmetic = f"The highest counts, {scene[by].name}'s {damage}"
        scene.emit(Resolved(target.id, by, "hit", damage, (_how_deep(damage, target),)))
        scene.so_far = f"HIT for {damage}"
        _wound(scene, target, damage, arithmetic)


def _blow(
    scene: Scene, attacker: Combatant, target: Combatant, weapon: Weapon, command: Command
) -> tuple[int, str, str]:
    dice, why = _dice(attacker, target, weapon, command)
    armor = 0 if weapon.has("ignores armor") else target.number("armor")
    if scene.narrating:
        scene.title = f"{attacker.name} → {target.name} · {weapon.name} {dice}{why} against Armor {armor}"
    rolled = scene.throw(f"{attacker.id}>{target.id}", f"{attacker.name} attacks {target.name}", dice)
    damage = max(0, rolled.total - armor)
    if not scene.narrating:
        return damage, attacker.id, ""
    reduction = f", - {armor} Armor = {damage}" if armor else ""
    return damage, attacker.id, f"{attacker.name} → {target.name}{why}: {rolled}{reduction}"


def _dice(attacker: Combatant, target: Combatant, weapon: Weapon, command: Command) -> tuple[Dice, str]:
    many, against_many = attacker.has("detachment"), target.has("detachment")
    enhanced = "e" in command.options or (many and not against_many)
    impaired = "i" in command.options or (against_many and not many and not weapon.has("blast"))
    if enhanced == impaired:
        return read_dice(weapon.dice), ""
    return (read_dice("d12"), " (Enhanced)") if enhanced else (read_dice("d4"), " (Impaired)")


def _how_deep(damage: int, target: Combatant) -> str:
    if not damage:
        return "no damage"
    return "STR loss" if damage > _buffer(target) else "HP only"


def _buffer(who: Combatant) -> int:
    return who.left("hp") + who.left(TEMP)


def _wound(scene: Scene, target: Combatant, damage: int, arithmetic: str) -> None:
    scene.say(f"{arithmetic}. {scene.drain(target.id, damage, 'hp', 'str')}.")
    if damage > _buffer(target):
        if not target.down and not scene[target.id].down:
            _save_against_critical_damage(scene, scene[target.id])
    elif target.pc and target.left("hp") and damage == _buffer(target):
        scene.say(f"{target.name} is at exactly 0 HP: see the scars table.", "strong")


def _save_against_critical_damage(scene: Scene, who: Combatant) -> None:
    passed, arithmetic = _save(scene, who, "str")
    if passed:
        scene.say(f"{arithmetic}.")
    else:
        scene.emit(Changed(who.id, override=downed_by("critical damage")))
        scene.say(f"{arithmetic}. CRITICAL DAMAGE: down.", "bad")


def _save(scene: Scene, who: Combatant, score: str) -> tuple[bool, str]:
    purpose = f"{who.name} saves against {score.upper()} {who.left(score)}"
    rolled = scene.ask.roll(Roll(f"{who.id} save", purpose, (D20,)))
    passed = rolled.total == 1 or (rolled.total <= who.left(score) and rolled.total != 20)
    return passed, f"{purpose}: {rolled}, {'success' if passed else 'failure'}" if scene.narrating else ""


def hurt(scene: Scene, id: str, amount: int, pool: str) -> None:
    if pool == "hp":
        _wound(scene, scene[id], amount, f"{amount} damage")
    else:
        scene.say(f"{amount} damage: {scene.drain(id, amount, pool)}.")


def test(scene: Scene, command: Command) -> None:
    score = next((each.key for each in SCORES if comparable(command.text) in (each.key, *each.aliases)), None)
    if not score:
        raise Refused(f"A save is against str, dex or wil, not “{command.text}”.")
    for who in map(scene.__getitem__, command.who):
        scene.ruleset.require_target(who)
        scene.say(f"{_save(scene, who, score)[1]}.")


def rest(scene: Scene, command: Command) -> None:
    for id in command.who:
        scene.say(f"Rest: {scene.refill(id, 'hp')}.")


VERBS = (
    Verb("test", "WHO test wil", "Make a save", test, text="[a-z]+"),
    Verb("rest", "WHO rest", "Refill HP", rest),
)
