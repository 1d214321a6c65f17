"""The attack, with its dodge and its counterattack."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.combatant import Combatant, Weapon
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.events import Resolved, Tone, WeaponSet
from tracker.engine.outcomes import percent
from tracker.engine.questions import Choice, Offer, Roll, Rolled
from tracker.engine.ruleset import Command, OddsOf, Option, Outcome, house_rule
from tracker.engine.scene import Scene
from tracker.engine.text import listed, plus
from tracker.rulesets.prismatic import sheet
from tracker.rulesets.prismatic.damage import Shot, stepped

OPTIONS = (
    Option("e", "Enhance"),
    Option("i", "Impair"),
    Option("d", "dodge"),
    Option("anyway", "fire an empty weapon"),
)
OUTCOMES = (
    Outcome("whiff", "Whiff", "bad", "Whiffs"),
    Outcome("miss", "miss", "quiet"),
    Outcome("hit", "hit", "good"),
    Outcome("whack", "Whack", "great", "Whacks"),
    Outcome("dodged", "dodged", "", "Dodges", "target", rare=True),
)
_TONES: dict[str, Tone] = {"whiff": "bad", "whack": "great"}


def attack(scene: Scene, command: Command) -> None:
    weapons = scene.arm(command)
    for id, weapon in weapons.items():
        if weapon.name in scene[id].empty and "anyway" not in command.options:
            raise Refused(f"{scene[id].name}'s {weapon.name} is empty. Type “{id} reload”, or add “anyway”.")
    dodging = "d" in command.options
    if dodging:
        _check_dodges(scene, command)
    steps = command.options.count("e") - command.options.count("i")
    for id, target in command.pairs():
        _strike(scene, scene[id], scene[target], weapons[id], steps, dodging)


def _check_dodges(scene: Scene, command: Command) -> None:
    for id in command.targets:
        target, attacks = scene[id], sum(who != id for who in command.who)
        if why := sheet.why_no_dodge(target, scene.state):
            raise Refused(f"{target.name} cannot dodge: {why}.")
        if attacks > target.left("dex"):
            raise Refused(f"{target.name} cannot dodge {attacks} attacks with {target.left('dex')} DEX left.")


def _hindrances(attacker: Combatant, target: Combatant, weapon: Weapon) -> Iterator[str]:
    """Each adds one Impair."""
    if attacker.condition("grappled"):
        yield f"{attacker.name} is grappled"
    if target.condition("cover") and weapon.has("ranged"):
        yield f"{target.name} has cover"


def _aim(attacker: Combatant, target: Combatant, weapon: Weapon, steps: int) -> Shot:
    steps -= len(list(_hindrances(attacker, target, weapon)))
    return Shot(
        stepped(sheet.damage_dice(weapon), steps),
        sheet.damage_bonus(attacker, weapon),
        target.number("defense"),
        sheet.level(attacker),
        sheet.is_specialist(attacker),
        sheet.reload_at(weapon),
    )


def _strike(
    scene: Scene, attacker: Combatant, target: Combatant, weapon: Weapon, steps: int, dodging: bool
) -> None:
    shot = _aim(attacker, target, weapon, steps)
    pair = f"{attacker.id}>{target.id}"
    roll = Roll(
        pair, f"{attacker.name} attacks {target.name}", shot.dice, shot.bonus,
        notice=shot.notice, fizzles=shot.is_whiff,
    )  # fmt: skip
    if scene.narrating:
        _introduce(scene, attacker, target, weapon, shot)
    if (dodging or not shot.dice) and not sheet.why_no_dodge(target, scene.state):
        question = f"{target.name} may dodge for {sheet.dodge_cost(target)} DEX. Dodge?"
        if dodging or scene.ask.choose(Choice(f"{pair} dodges", question)):
            _dodge(scene, attacker, target, weapon, shot, roll)
            return
    elif dodging:
        scene.warn(f"{target.name} has no DEX left to dodge {attacker.name}.")
    rolled = scene.ask.roll(roll) if shot.dice else Rolled(roll, 1 + shot.bonus)
    outcome, damage = shot.judge(rolled.faces, rolled.total)
    change = scene.drain(target.id, damage, "grit")
    emptied = _spend_ammunition(scene, attacker, weapon, shot, rolled)
    scene.emit(Resolved(target.id, attacker.id, outcome, damage, ("empties",) if emptied else ()))
    if scene.narrating:
        verdict = _verdict(shot, rolled, outcome, damage, change)
        scene.say(f"{attacker.name} → {target.name}: {verdict}{emptied}", _TONES.get(outcome, ""))
        if outcome == "whack" and (reminders := [*sheet.other_tags(weapon), *attacker.traits]):
            scene.say(f"On a Whack, remember: {listed(reminders)}.", "quiet")
    if outcome == "whiff":
        _offer_counterattack(scene, scene[target.id], attacker)


def _introduce(scene: Scene, attacker: Combatant, target: Combatant, weapon: Weapon, shot: Shot) -> None:
    scene.title = f"{attacker.name} → {target.name} · {weapon.name} {shot} against Defense {shot.defense}"
    for hindrance in _hindrances(attacker, target, weapon):
        scene.hint(f"Impaired: {hindrance}.")
    if remark := sheet.missing_modifier(attacker, sheet.stat_for(weapon)):
        scene.hint(remark)


def _verdict(shot: Shot, rolled: Rolled, outcome: str, damage: int, change: str) -> str:
    arithmetic = str(rolled) if shot.dice else f"no dice, so 1{plus(shot.bonus)} = {rolled.total}"
    match outcome:
        case "whiff":
            return f"{arithmetic} shows a 1. WHIFF."
        case "whack":
            return f"{arithmetic}, + level {shot.level} = {damage}. WHACK: {change}."
        case "hit":
            return f"{arithmetic} beats Defense {shot.defense}. HIT: {change}."
    return f"{arithmetic} is not above Defense {shot.defense}. Miss."


def _spend_ammunition(scene: Scene, attacker: Combatant, weapon: Weapon, shot: Shot, rolled: Rolled) -> str:
    if not shot.empties(rolled.faces):
        return ""
    scene.emit(WeaponSet(attacker.id, weapon.name, empty=True))
    return f" {weapon.name[0].upper()}{weapon.name[1:]} empty."


def _dodge(
    scene: Scene, attacker: Combatant, target: Combatant, weapon: Weapon, shot: Shot, roll: Roll
) -> None:
    die = sheet.dodge_die(target)
    paid = (
        scene.ask.roll(Roll(f"{roll.key} dodge", f"{target.name} pays DEX to dodge", (die,))) if die else None
    )
    change = scene.drain(target.id, paid.total if paid else 1, "dex")
    scene.say(f"{attacker.name} → {target.name}: dodged for {paid or 1}. {change}.")
    emptied = ""
    if shot.reload and shot.dice and house_rule(scene.state, sheet.DODGED_SHOT) == "rolls":
        purpose = f"{attacker.name}'s {weapon.name}, for Reload only"
        rolled = scene.ask.roll(
            replace(roll, purpose=purpose, dice=tuple(replace(die, explodes=False) for die in shot.dice))
        )
        emptied = _spend_ammunition(scene, attacker, weapon, shot, rolled)
        scene.say(f"{purpose}: {rolled}.{emptied or ' It does not empty.'}")
    scene.emit(Resolved(target.id, attacker.id, "dodged", extras=("empties",) if emptied else ()))


def _offer_counterattack(scene: Scene, defender: Combatant, attacker: Combatant) -> None:
    fierce, rule = sheet.is_fierce(defender), house_rule(scene.state, sheet.COUNTER)
    allowed = rule == "anyone" or (rule == "fierce" and fierce)
    if allowed and defender.weapon and not defender.down and not scene.ruleset.is_marker(attacker):
        if fierce:
            prompt = f"{defender.name} is FIERCE: counterattack {attacker.name}?"
        else:
            prompt = f"{defender.name} may counterattack {attacker.name}."
        scene.offers.append(Offer(defender.id, attacker.id, prompt, default=fierce))


def dodge_gamble(state: Encounter, command: Command, odds_of: OddsOf) -> str:
    target = state[command.targets[0]]
    if "d" in command.options or sheet.why_no_dodge(target, state):
        return ""
    odds = odds_of(state)
    return (
        f"d dodges for {sheet.dodge_cost(target)} of {target.left('dex')} DEX left, "
        f"against {percent(1 - odds.damage.get(0, 0))} to be hurt (mean {float(odds.mean):.1f})"
    )
