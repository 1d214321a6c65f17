"""`test`: a save or a check, and whatever hangs on it."""

from msgspec.structs import replace

from tracker.actions import pools
from tracker.engine.commands import BONUS, MakeTest
from tracker.engine.consequences import Source, impose
from tracker.engine.damage import types_of_dice
from tracker.engine.dice import as_dice
from tracker.engine.effects import Consequence, Ends, ForcesSave, SavingThrow, Versus, of_kind
from tracker.engine.errors import Refused
from tracker.engine.events import ConditionEnded
from tracker.engine.saving_throws import Check, number_to_reach
from tracker.engine.scene import Scene
from tracker.engine.swings import ANYWAY
from tracker.engine.text import listed


def make_test(scene: Scene, command: MakeTest) -> None:
    rules, versus = scene.ruleset.saves, of_kind(Versus, command.effects)
    save = SavingThrow(command.text, versus[-1].number if versus else None)
    rules.check(save)
    forced, ends = of_kind(ForcesSave, command.effects), of_kind(Ends, command.effects)
    if len(forced) > 1 or (forced and ends):
        raise Refused("One thing can hang on a save. For two, write: or d6 and prone")
    if forced:
        _save_or_suffer(scene, command, replace(forced[0].consequence, save=save), forced[0].source)
        return
    if ends and len(command.who) > 1:
        raise Refused("Each makes their own save, so name only one.")
    for who in map(scene.__getitem__, command.who):
        if lacking := [it.condition for it in ends if not who.condition(it.condition)]:
            raise Refused(f"{who.name} is not {lacking[0]}.")
        number = number_to_reach(scene, save) if ends else save.versus
        check = Check(
            who, rules.stat_called(save.stat), who.id, number, command.amount(BONUS), command.options
        )
        passed = rules.roll(scene, check)
        for condition in filter(None, (who.condition(it.condition) for it in ends)):
            if passed:
                scene.emit(ConditionEnded(who.id, condition.name))
            scene.say(f"{who.name} {'is no longer' if passed else 'is still'} {condition.name}.", "clock")


def _save_or_suffer(scene: Scene, command: MakeTest, consequence: Consequence, words: str) -> None:
    everyone = [scene[id] for id in command.who]
    pool = pools.pool_meant(consequence.type_or_pool, everyone, scene)
    for type in types_of_dice(as_dice(consequence.damage or 0)):
        pools.require_a_type(type, scene)
    ids = pools.with_the_pool(scene, command.who, pool)
    scene.title = f"{listed(scene[id].name for id in ids)}: save {consequence.save} or {words}"
    source = Source(overrules_defences=ANYWAY in command.options)
    impose(scene, ids, replace(consequence, type_or_pool=pool or consequence.type_or_pool), source, command)
