"""The attack: one check, then for each target its dice, its save or its secondary effect."""

from msgspec.structs import replace

from tracker.engine import uses
from tracker.engine.combatant import Combatant
from tracker.engine.commands import Attack
from tracker.engine.conditions import inflict
from tracker.engine.damage import Wounded, type_called
from tracker.engine.effects import SAVES, AnyEffect, Bundle, Defence, GivesOnReaching, of_kind
from tracker.engine.errors import Refused
from tracker.engine.events import Reminded, Resolved
from tracker.engine.figures import Figure, because
from tracker.engine.happenings import Happening, TurnBegan
from tracker.engine.outcomes import Outcome
from tracker.engine.questions import Number, Roll
from tracker.engine.ruleset import Option
from tracker.engine.scene import Scene
from tracker.engine.sheet import Weapon
from tracker.engine.status import DOWN, downed_by
from tracker.engine.swings import Swing
from tracker.engine.text import counted, listed
from tracker.rulesets.rethought import sheet, tricks
from tracker.rulesets.rethought.checks import check
from tracker.rulesets.rethought.damage import EXTRA, Hit, brawn_for, hit_by, pool_of, reasons, with_types

OPTIONS = (
    Option("with 2d sneak", "extra dice", EXTRA, sheet.extra_dice),
    Option("keep fire", "that type first", r"keep (?P<subject>[a-z]+)", "keep"),
    Option(
        "effect prone vs athletics",
        "a secondary effect",
        sheet.SECONDARY_EFFECT,
        sheet.secondary_effect,
    ),
    Option(
        "with backstab", "a trick of the sheet", sheet.WITH_A_TRICK, tricks.WITH_TRICK, takes_a_bundle=True
    ),
)
OUTCOMES = (
    Outcome("miss", "miss", "quiet", "Misses"),
    Outcome("hit", tally="Hits"),
    Outcome("down", tally="Mooks felled", rare=True, counts_as="hit"),
)


def attack(scene: Scene, command: Attack) -> None:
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
            uses.spend(scene, attacker.id, trick.name)


def _swing(scene: Scene, swing: Swing, options: tuple[AnyEffect, ...], used: list[Bundle]) -> None:
    attacker, weapon, targets = scene[swing.attacker], swing.weapon, [scene[id] for id in swing.targets]
    pool, bonus = pool_of(attacker, swing, options), sheet.attack_figure(attacker, weapon)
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
        defences = () if swing.overrules_defences else tuple(target.under(Defence))
        hit = hit_by(result - score.value, pool, defences, preferred)
        if scene.narrating:
            scene.so_far = f"HIT for {_dice_of(hit)}"
            why = reasons(hit, is_rolled=not sheet.is_mook(target))
            scene.say(f"{opening} against {guard} {score}. {scene.so_far}.{why}")
        _land(scene, swing, target, hit)
        if hit.inflicted:
            _secondary_effects(scene, attacker, target, weapon.effects + options, result, hit)


def _causes_of_the_pool(attacker: Combatant, weapon: Weapon, used: list[Bundle]) -> list[str]:
    brawn = brawn_for(attacker, weapon)
    causes = sheet.caliber(attacker, weapon)[1] + [trick.name for trick in used]
    return [*causes, f"Brawn {brawn}"] if brawn.causes else causes


def _guard(attacker: Combatant, target: Combatant, weapon: Weapon) -> tuple[str, Figure]:
    if weapon.has("mental") and "will" in target.stats:
        return "Will", target.figure("will")
    return "Defense", sheet.defense_figure(target).against(attacker.effects_in_force(weapon), "defense")


def _dice_of(hit: Hit) -> str:
    return counted(len(hit.inflicted), "die", "dice")


def _land(scene: Scene, swing: Swing, target: Combatant, hit: Hit) -> None:
    attacker = scene[swing.attacker]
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
        harm = swing.harm(target.id, damage, "resolve" if swing.weapon.has("mental") else "vitality")
        types = harm.types | {type_called(die.kind) for die in hit.inflicted}
        wounded = scene.hurt(replace(harm, types=types, meets_defences=False))  # its dice have met them
        scene.emit(Resolved(target.id, attacker.id, "hit", damage, extras))
        scene.say(f"{damage} DAMAGE from {arithmetic}: {wounded.words}.", "strong")


def _mook_saves(scene: Scene, mook: Combatant, pair: str, dc: int) -> bool:
    purpose = f"{mook.name} saves against DC {dc}"
    bonus = mook.figure("save") + mook.figure(SAVES)
    result, arithmetic = check(scene, scene[mook.id], f"{pair} save", purpose, bonus.value)
    arithmetic += because(bonus.causes)
    if result < dc:
        scene.change(mook.id, override=downed_by("a failed save"))
    scene.say(f"{purpose}: {arithmetic}, {'success' if result >= dc else 'failure: down'}.")
    return result >= dc


def _secondary_effects(
    scene: Scene,
    attacker: Combatant,
    target: Combatant,
    effects: tuple[AnyEffect, ...],
    result: int,
    hit: Hit,
) -> None:
    for condition, score in dict.fromkeys(
        (it.condition, it.score) for it in of_kind(GivesOnReaching, effects)
    ):
        if isinstance(score, str):
            score = _passive(scene, attacker, target, condition.name, score)
        force = result + len(hit.inflicted)
        verdict = f"not {condition.name}"
        if force >= score:
            verdict = f"{target.name} is {inflict(scene, target.id, condition, 'an effect', attacker.id)}"
        scene.say(f"Effect: {result} + {_dice_of(hit)} = {force} against {score}, {verdict}.")


def _passive(scene: Scene, attacker: Combatant, target: Combatant, condition: str, skill: str) -> int:
    if (score := sheet.amounts(target.effects, sheet.PASSIVE).get(skill)) is not None:
        return score
    key = f"{attacker.id}>{target.id} {condition} {skill}"
    return scene.ask.number(Number(key, f"What is {target.name}'s passive {skill}?"))


def react(scene: Scene, happening: Happening) -> None:
    match happening:
        case Wounded(before=before) if before.left("resolve") and not scene[before.id].left("resolve"):
            scene.say(f"{before.name} is out of Resolve.", "bad")
        case TurnBegan(id) if scene[id].left("wounds") < 0 and scene[id].why_not_fighting == DOWN:
            scene.announce(Reminded(f"{scene[id].name} is helpless: a 1-in-10 chance to stabilize."))
