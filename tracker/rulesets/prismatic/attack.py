"""The attack, with its counterattack."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tracker.engine.combatant import Combatant
from tracker.engine.commands import Attack
from tracker.engine.effects import Area, Effect
from tracker.engine.errors import Refused
from tracker.engine.events import Resolved, Tone, WeaponSet
from tracker.engine.figures import Figure, because
from tracker.engine.outcomes import Outcome
from tracker.engine.questions import Roll, Rolled
from tracker.engine.ruleset import Option
from tracker.engine.scene import Scene
from tracker.engine.sheet import Weapon
from tracker.engine.sheet_rules import house_rule
from tracker.engine.swings import Swing, is_ready
from tracker.engine.text import as_one_word, counted, listed, plus
from tracker.language.by_hand import trait_acts
from tracker.rulesets.prismatic import dodging, sheet
from tracker.rulesets.prismatic.damage import Shot, stepped

OPTIONS = (
    Option("e", "Enhance"),
    Option("i", "Impair"),
    Option("d", "dodge", effect=dodging.DODGER, names="effects"),
    Option(
        "close",
        "Impair, if it is ranged",
        said=("point blank", "point - blank", "point blank range", "close range"),
    ),
    Option("anyway", "even if it is empty or used up, or else in spite of a defence"),
    Option("area", "one roll for all the targets", effect=lambda found: Area()),
)
OUTCOMES = (
    Outcome("whiff", "Whiff", "bad", "Whiffs", backfires=True),
    Outcome("miss", "miss", "quiet"),
    Outcome("hit", "hit", "good"),
    Outcome("whack", "Whack", "great", "Whacks", counts_as="hit"),
    Outcome("dodged", "dodged", "", "Dodges", "target", rare=True),
)
_TONES: dict[str, Tone] = {"whiff": "bad", "whack": "great"}


def attack(scene: Scene, command: Attack) -> None:
    scene.arm(command)
    swings = scene.swings(command)
    if line := scene.line_if_starting(swings):
        _check_loaded(scene, command, line)
        dodging.check(scene, command, line)
    steps = command.options.count("e") - command.options.count("i")
    dodgers = dodging.dodgers(command)
    for swing in swings:
        for ids in [swing.targets] if swing.is_area and swing.targets else [(id,) for id in swing.targets]:
            is_too_close = "close" in command.options and swing.weapon.has("ranged")
            _strike(scene, swing, [scene[id] for id in ids], steps - is_too_close, dodgers)


def _check_loaded(scene: Scene, command: Attack, swings: Sequence[Swing]) -> None:
    for swing in swings:
        who, weapon = scene[swing.attacker], swing.weapon
        if weapon.name in who.status.empty and "anyway" not in command.options:
            raise Refused(f"{who.name}'s {weapon.name} is empty. Type “{who.id} reload”, or add “anyway”.")


def _hindrances(attacker: Combatant, targets: list[Combatant], weapon: Weapon) -> Iterator[str]:
    """Each adds one Impair. What concerns a target counts only if it holds for all who share the roll."""
    if attacker.condition("grappled", any_label=True):
        yield f"{attacker.name} is grappled"
    if weapon.has("ranged") and all(target.condition("cover", any_label=True) for target in targets):
        yield f"{targets[0].name} has cover"


def _steps(attacker: Combatant, targets: list[Combatant], weapon: Weapon) -> Iterator[tuple[int, str]]:
    """Each Enhance and Impair that an effect gives, and its cause."""
    for effect in attacker.effects_in_force(weapon):
        if isinstance(effect, Effect) and effect.kind in ("enhanced", "impaired"):
            yield 1 if effect.kind == "enhanced" else -1, f"{attacker.name} ({effect.cause})"
    for exposed in zip(*(target.under("exposed") for target in targets), strict=False):
        yield 1, f"{targets[0].name} is exposed ({exposed[0].cause})"


def _defense(attacker: Combatant, target: Combatant, weapon: Weapon) -> Figure:
    return target.figure("defense").against(attacker.effects_in_force(weapon), "defense")


def _strike(scene: Scene, swing: Swing, targets: list[Combatant], steps: int, dodgers: list[str]) -> None:
    """One roll. It has several targets only if it covers an area."""
    attacker, weapon = scene[swing.attacker], swing.weapon
    steps += sum(by for by, _ in _steps(attacker, targets, weapon))
    steps -= len(list(_hindrances(attacker, targets, weapon)))
    shot = Shot(
        stepped(sheet.damage_dice(weapon), steps),
        sheet.damage_bonus(attacker, weapon),
        _defense(attacker, targets[0], weapon).value,
        sheet.level(attacker),
        sheet.is_specialist(attacker),
        sheet.reload_at(weapon),
    )
    whom = targets[0].name if len(targets) == 1 else counted(len(targets), "target")
    roll = Roll(
        f"{attacker.id}>{','.join(target.id for target in targets)}",
        f"{attacker.name} attacks {whom}{swing.named}",
        shot.dice, shot.bonus, notice=shot.notice, fizzles=shot.is_whiff, by=attacker.id,
    )  # fmt: skip
    if scene.narrating:
        _introduce(scene, swing, targets, whom, shot)
    dodged = [
        target.id
        for target in targets
        if dodging.dodges(scene, swing, target, declared=target.id in dodgers, may_ask=not shot.dice)
    ]
    if len(dodged) == len(targets):
        emptied = _roll_for_reload(scene, attacker, weapon, shot, roll)
    else:
        rolled, emptied = scene.ask.roll(roll) if shot.dice else Rolled(roll, 1 + shot.bonus), ""
        for target in [target for target in targets if target.id not in dodged]:
            _land(scene, swing, target, shot, rolled)
    for id in dodged:
        scene.emit(Resolved(id, attacker.id, "dodged", extras=("empties",) if emptied else ()))


def _land(scene: Scene, swing: Swing, target: Combatant, shot: Shot, rolled: Rolled) -> None:
    attacker, weapon = scene[swing.attacker], swing.weapon
    if swing.is_area:
        shot = replace(shot, defense=_defense(attacker, target, weapon).value)
    outcome, damage = shot.judge(rolled.faces, rolled.total)
    wounded = scene.hurt(swing.harm(target.id, damage)) if outcome in ("hit", "whack") else None
    damage, change = (wounded.amount, wounded.words) if wounded else (0, "")
    is_said = swing.is_area and weapon.name in attacker.status.empty
    emptied = _spend_ammunition(scene, attacker, weapon, shot, rolled)
    scene.emit(Resolved(target.id, attacker.id, outcome, damage, ("empties",) if emptied else ()))
    if scene.narrating:
        verdict = _verdict(attacker, target, weapon, shot, rolled, change)
        pair = f"{attacker.name} → {target.name}{swing.named}"
        scene.say(f"{pair}: {verdict}{'' if is_said else emptied}", _TONES.get(outcome, ""))
        if outcome == "whack" and (reminders := _unread(attacker, weapon)):
            scene.say(f"On a Whack, remember: {listed(reminders)}.", "quiet")
    if outcome == "whiff" and not swing.is_area:
        _offer_counterattack(scene, scene[target.id], attacker)


def _unread(attacker: Combatant, weapon: Weapon) -> list[str]:
    """A weapon's by-hand tags are said on any hit."""
    tags = [tag for tag in sheet.other_tags(weapon) if not attacker.defined(tag)]
    return tags + [trait for trait in attacker.traits if not trait_acts(trait, attacker)]


def _introduce(scene: Scene, swing: Swing, targets: list[Combatant], whom: str, shot: Shot) -> None:
    attacker, weapon = scene[swing.attacker], swing.weapon
    against = f" against Defense {_defense(attacker, targets[0], weapon)}" if len(targets) == 1 else ""
    causes = because(sheet.damage_figure(attacker, weapon).causes)
    scene.title = f"{attacker.name} → {whom} · {weapon.name} {shot}{causes}{against}"
    for by, why in _steps(attacker, targets, weapon):
        scene.say(f"{'Enhanced' if by > 0 else 'Impaired'}: {why}.", "quiet")
    for hindrance in _hindrances(attacker, targets, weapon):
        scene.hint(f"Impaired: {hindrance}.")
    if remark := sheet.missing_modifier(attacker, sheet.stat_for(weapon)):
        scene.hint(remark)


def _verdict(
    attacker: Combatant, target: Combatant, weapon: Weapon, shot: Shot, rolled: Rolled, change: str
) -> str:
    outcome, damage = shot.judge(rolled.faces, rolled.total)
    arithmetic = str(rolled) if shot.dice else f"no dice, so 1{plus(shot.bonus)} = {rolled.total}"
    arithmetic += because(sheet.damage_figure(attacker, weapon).causes)
    defense = _defense(attacker, target, weapon)
    match outcome:
        case "whiff":
            return f"{arithmetic} shows a 1. WHIFF."
        case "whack":
            return f"{arithmetic}, + level {sheet.level_figure(attacker)} = {damage}. WHACK: {change}."
        case "hit":
            return f"{arithmetic} beats Defense {defense}. HIT: {change}."
    return f"{arithmetic} is not above Defense {defense}. Miss."


def _spend_ammunition(scene: Scene, attacker: Combatant, weapon: Weapon, shot: Shot, rolled: Rolled) -> str:
    if not shot.empties(rolled.faces):
        return ""
    scene.emit(WeaponSet(attacker.id, weapon.name, empty=True))
    return f" {weapon.name[0].upper()}{weapon.name[1:]} empty."


def _roll_for_reload(scene: Scene, attacker: Combatant, weapon: Weapon, shot: Shot, roll: Roll) -> str:
    """A dodged shot may still empty its weapon."""
    if not (shot.reload and shot.dice and house_rule(scene.state, sheet.DODGED_SHOT) == "rolls"):
        return ""
    purpose = f"{attacker.name}'s {weapon.name}, for Reload only"
    dice = tuple(replace(die, explodes=False) for die in shot.dice)
    rolled = scene.ask.roll(replace(roll, purpose=purpose, dice=dice))
    emptied = _spend_ammunition(scene, attacker, weapon, shot, rolled)
    scene.say(f"{purpose}: {rolled}.{emptied or ' It does not empty.'}")
    return emptied


def _offer_counterattack(scene: Scene, defender: Combatant, attacker: Combatant) -> None:
    fierce, rule = sheet.is_fierce(defender), house_rule(scene.state, sheet.COUNTER)
    allowed = rule == "anyone" or (rule == "fierce" and fierce)
    ready = [it for it in (defender.weapon, *defender.weapons) if it and is_ready(it, defender)]
    if not (allowed and ready and defender.is_fighting) or scene.ruleset.is_marker(attacker):
        return
    other = "" if ready[0] == defender.weapon else ready[0].name
    whom = f"{attacker.name} with the {other}" if other else attacker.name
    prompt = (
        f"{defender.name} is FIERCE: counterattack {whom}?"
        if fierce
        else f"{defender.name} may counterattack {whom}."
    )
    counterattack = Attack(who=(defender.id,), targets=(attacker.id,), weapon=as_one_word(other))
    scene.offer(
        counterattack,
        prompt,
        default=fierce,
        title=f"{defender.name} → {attacker.name}?",
        to_its_player=f"Counterattack {whom}?",
    )
