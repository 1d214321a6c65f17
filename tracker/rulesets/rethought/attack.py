"""The attack: one check, then for each target its dice, its save or its secondary effect."""

from tracker.engine import uses
from tracker.engine.combatant import Combatant, Weapon, downed_by
from tracker.engine.commands import Command
from tracker.engine.conditions import inflict
from tracker.engine.effects import Effect, Figure, NewCondition, because, of_kind
from tracker.engine.errors import Refused
from tracker.engine.events import Changed, Resolved
from tracker.engine.outcomes import Outcome
from tracker.engine.questions import Number, Roll
from tracker.engine.ruleset import Option
from tracker.engine.scene import Scene
from tracker.engine.swings import Swing
from tracker.engine.text import counted, listed
from tracker.rulesets.rethought import sheet, tricks
from tracker.rulesets.rethought.checks import check
from tracker.rulesets.rethought.damage import EXTRA, Hit, brawn_for, hit_by, pool_of, reasons, with_types

OPTIONS = (
    Option("with 2d sneak", "extra dice", EXTRA, "extra dice"),
    Option("keep fire", "that type first", r"keep (?P<subject>[a-z]+)", "keep"),
    Option(
        "effect prone vs athletics",
        "a secondary effect",
        sheet.SECONDARY_EFFECT,
        "secondary",
        sheet.secondary_effect,
    ),
    Option("with backstab", "a trick of the sheet", sheet.WITH_A_TRICK, tricks.WITH_TRICK),
)
OUTCOMES = (
    Outcome("miss", "miss", "quiet", "Misses"),
    Outcome("hit", tally="Hits"),
    Outcome("down", tally="Mooks felled", rare=True, counts_as="hit"),
)
_TRACKS = {"vitality": ("vitality", "wounds"), "resolve": ("resolve", "trauma")}


def attack(scene: Scene, command: Command) -> None:
    scene.arm(command)
    for swing in scene.swings(command):
        if not swing.targets:
            continue
        attacker = scene[swing.attacker]
        used = tricks.tricks_for(attacker, swing.weapon, command)
        if not swing.nth:
            tricks.require_uses(attacker, used, command)
        _swing(scene, swing, command.effects + tuple(part for trick in used for part in trick.parts), used)
        for trick in () if swing.nth else used:  # one use serves all of a line's attacks
            uses.spend(scene, attacker.id, trick.subject)


def _swing(scene: Scene, swing: Swing, options: tuple[Effect, ...], used: list[Effect]) -> None:
    attacker, weapon, targets = scene[swing.attacker], swing.weapon, [scene[id] for id in swing.targets]
    pool, bonus = pool_of(attacker, weapon, options), sheet.attack_figure(attacker, weapon)
    keep = of_kind("keep", options)
    preferred = keep[-1].subject if keep else ""
    if preferred and not swing.is_one_of_several and not any(preferred in each.types for each in pool):
        raise Refused(f"{attacker.name}'s {weapon.name} has no {preferred} dice to keep.")
    whom = targets[0].name if len(targets) == 1 else counted(len(targets), "target")
    if scene.narrating:
        against = " against {} {}".format(*_guard(attacker, targets[0], weapon)) if len(targets) == 1 else ""
        dice = with_types(tuple(each.die for each in pool))
        scene.title = f"{attacker.name} → {whom} · {weapon.name} {bonus.value:+}, {dice}{against}"
        if causes := _causes_of_the_pool(attacker, weapon, used):
            scene.say(f"{attacker.name}'s {weapon.name} has {dice}, with {listed(causes)}.", "quiet")
    purpose = f"{attacker.name} attacks {whom}{swing.named}"
    result, arithmetic = check(scene, attacker, f"{attacker.id} check", purpose, bonus.value)
    for target in targets:
        guard, score = _guard(attacker, target, weapon)
        opening = f"{attacker.name} → {target.name}{swing.named}: {arithmetic}{because(bonus.causes)}"
        if result < score.value:
            scene.emit(Resolved(target.id, attacker.id, "miss"))
            scene.say(f"{opening} is below {guard} {score}. Miss.")
            continue
        hit = hit_by(result - score.value, pool, target.effects, preferred)
        if scene.narrating:
            scene.so_far = f"HIT for {_dice_of(hit)}"
            scene.say(f"{opening} against {guard} {score}. {scene.so_far}.{reasons(hit)}")
        _land(scene, attacker, target, weapon, hit)
        if hit.inflicted:
            _secondary_effects(scene, attacker, target, weapon.effects + options, result, hit)


def _causes_of_the_pool(attacker: Combatant, weapon: Weapon, used: list[Effect]) -> list[str]:
    brawn = brawn_for(attacker, weapon)
    causes = sheet.caliber(attacker, weapon)[1] + [trick.subject for trick in used]
    return [*causes, f"Brawn {brawn}"] if brawn.causes else causes


def _guard(attacker: Combatant, target: Combatant, weapon: Weapon) -> tuple[str, Figure]:
    if weapon.has("mental") and "will" in target.stats:
        return "Will", target.figure("will")
    return "Defense", sheet.defense_figure(target).against(attacker.effects_in_force(weapon), "defense")


def _dice_of(hit: Hit) -> str:
    return counted(len(hit.inflicted), "die", "dice")


def _land(scene: Scene, attacker: Combatant, target: Combatant, weapon: Weapon, hit: Hit) -> None:
    pair, extras = f"{attacker.id}>{target.id}", (_dice_of(hit),)
    if not hit.inflicted or (sheet.is_mook(target) and target.down):
        scene.emit(Resolved(target.id, attacker.id, "hit", extras=extras))
    elif sheet.is_mook(target):
        saved = _mook_saves(scene, target, pair, hit.mook_dc)
        scene.emit(Resolved(target.id, attacker.id, "hit" if saved else "down", extras=extras))
    else:
        damage, arithmetic = hit.fixed, f"{hit.fixed} fixed"
        if hit.free:
            rolled = scene.ask.roll(
                Roll(pair, f"{attacker.name}'s damage to {target.name}", hit.free, by=attacker.id)
            )
            damage += rolled.total
            if scene.narrating:
                arithmetic = f"{rolled}, + {hit.fixed} fixed" if hit.fixed else str(rolled)
        scene.emit(Resolved(target.id, attacker.id, "hit", damage, extras))
        change = _wound(scene, target, damage, "resolve" if weapon.has("mental") else "vitality")
        scene.say(f"{damage} DAMAGE from {arithmetic}: {change}.", "strong")


def _mook_saves(scene: Scene, mook: Combatant, pair: str, dc: int) -> bool:
    purpose = f"{mook.name} saves against DC {dc}"
    bonus = mook.figure("save")
    result, arithmetic = check(scene, scene[mook.id], f"{pair} save", purpose, bonus.value)
    arithmetic += because(bonus.causes)
    if result < dc:
        scene.emit(Changed(mook.id, override=downed_by("a failed save")))
    scene.say(f"{purpose}: {arithmetic}, {'success' if result >= dc else 'failure: down'}.")
    return result >= dc


def _wound(scene: Scene, target: Combatant, damage: int, pool: str) -> str:
    track = _TRACKS.get(pool, (pool,))
    if not any(name in target.pools for name in track):
        return f"{target.name} has no {pool.capitalize()} to lose"
    had_resolve = scene[target.id].left("resolve")
    change = scene.drain(target.id, damage, *track)
    return change + (", out of Resolve" if had_resolve and not scene[target.id].left("resolve") else "")


def hurt(scene: Scene, id: str, amount: int, pool: str) -> None:
    who = scene[id]
    if sheet.is_mook(who) and pool == "vitality":
        absorbed = f"{scene.drain(id, amount, 'temp')}. " if who.left("temp") else ""
        falls = amount > who.left("temp")
        if falls:
            scene.emit(Changed(id, override=downed_by("damage")))
        scene.say(f"{amount} damage: {absorbed}{who.name} {'is a mook, and down' if falls else 'is unhurt'}.")
    else:
        scene.say(f"{amount} damage: {_wound(scene, who, amount, pool)}.")


def _secondary_effects(
    scene: Scene, attacker: Combatant, target: Combatant, effects: tuple[Effect, ...], result: int, hit: Hit
) -> None:
    distinct = {(it.subject, it.amount, it.against): it.gives for it in of_kind("secondary", effects)}
    for (name, score, against), condition in distinct.items():
        if score is None:
            score = sheet.amounts(target.effects, sheet.PASSIVE).get(against)
        if score is None:
            key = f"{attacker.id}>{target.id} {name} {against}"
            score = scene.ask.number(Number(key, f"What is {target.name}'s passive {against}?"))
        force = result + len(hit.inflicted)
        condition = condition or NewCondition(name)
        verdict = f"not {condition.name}"
        if force >= score:
            verdict = f"{target.name} is {inflict(scene, target.id, condition, 'an effect')}"
        scene.say(f"Effect: {result} + {_dice_of(hit)} = {force} against {score}, {verdict}.")
