"""Attacks, wounds and rest."""

from collections.abc import Callable

from tracker.engine import triggers
from tracker.engine.combatant import Combatant
from tracker.engine.commands import Attack, Rest
from tracker.engine.damage import Harm, Wounded
from tracker.engine.happenings import Happening
from tracker.engine.outcomes import Outcome
from tracker.engine.ruleset import Option, Verb
from tracker.engine.saving_throws import Check
from tracker.engine.scene import Scene
from tracker.engine.sheet import TEMP
from tracker.engine.status import downed_by
from tracker.rulesets.odd import saves, sheet
from tracker.rulesets.odd.blows import Blow, highest_blows

OPTIONS = (Option("e", "Enhanced", said=("enhance",)), Option("i", "Impaired", said=("impair",)))
OUTCOMES = (Outcome("hit", tally="Hits"),)


def attack(scene: Scene, command: Attack) -> None:
    for blow in highest_blows(scene, command):
        land(scene, blow, buffer)


def land(scene: Scene, blow: Blow, buffer_of: Callable[[Combatant], int]) -> None:
    wounded = scene.hurt(blow.harm)
    how_deep = "STR loss" if wounded.amount > buffer_of(wounded.before) else "HP only"
    if not wounded.amount or blow.harm.pool != "hp":
        how_deep = f"{blow.harm.pool.upper()} loss" if wounded.amount else "no damage"
    scene.emit(blow.resolved("hit", wounded.amount, how_deep))
    scene.so_far = f"HIT for {wounded.amount}"
    scene.say(f"{blow.arithmetic}. {wounded.words}.")


def buffer(who: Combatant) -> int:
    return who.left("hp") + who.left(TEMP)


def react(scene: Scene, happening: Happening) -> None:
    match happening:
        case Wounded(Harm(pool="hp"), amount, before) if amount > buffer(before):
            if not scene[before.id].down and not before.down:
                _save_or_fall(scene, happening.harm)
        case Wounded(Harm(pool="hp"), amount, before) if amount == buffer(before):
            if before.pc and before.left("hp"):
                scene.say(f"{before.name} is at exactly 0 HP: see the scars table.", "strong")


def _save_or_fall(scene: Scene, harm: Harm) -> None:
    check = Check(scene[harm.target], "str", harm.target)
    passed, arithmetic = saves.judge_save(scene, check, saves.roll_save(scene, check))
    if passed:
        scene.say(f"{arithmetic}.")
        return
    scene.change(harm.target, override=downed_by("critical damage"))
    scene.say(f"{arithmetic}. CRITICAL DAMAGE: down.", "bad")
    set_off_critical(scene, harm)


def set_off_critical(scene: Scene, harm: Harm) -> None:
    swings = [it for it in scene.due_swings if (it.attacker, it.weapon) == (harm.by, harm.weapon)]
    if swings:
        triggers.set_off(scene, swings[0], [sheet.CRITICAL], harm.target)


def rest(scene: Scene, command: Rest) -> None:
    for who in map(scene.__getitem__, command.who):
        if who.under("deprived"):
            scene.say(f"Rest: {who.name} is deprived, and recovers no HP.", "bad")
            continue
        scene.say(f"Rest: {scene.refill(who.id, 'hp')}.")
        for burden in filter(who.left, scene.ruleset.burdens if command.is_long else ()):
            scene.say(f"{scene.spend(who.id, who.left(burden), burden)}.")
        if "str" in who.pools and (lost := who.pools["str"].max - who.left("str")):
            scene.hint(f"A rest refills only HP. If STR comes back too: {who.id} +{lost} str", "warning")


VERBS = (Verb("rest", "WHO rest", "Refill HP", rest),)
