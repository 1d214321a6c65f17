"""Save or suffer, and plain damage: what falls on several at once, with one roll for all."""

from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine import portions
from tracker.engine.combatant import Combatant
from tracker.engine.commands import BONUS, MakeTest
from tracker.engine.conditions import inflict
from tracker.engine.damage import TYPES, Harm, defences_met, type_called, types_of_dice
from tracker.engine.dice import Dice, as_dice
from tracker.engine.effects import Consequence, Defence, SavingThrow, as_written
from tracker.engine.errors import Refused
from tracker.engine.events import Resolved
from tracker.engine.outcomes import FAILED, SAVED
from tracker.engine.questions import Roll
from tracker.engine.saving_throws import Check, number_to_reach
from tracker.engine.scene import Scene
from tracker.engine.text import listed


class Source(Struct, frozen=True):
    """Where a consequence comes from. Left as it is, that is the GM's word."""

    by: str = ""
    name: str = "a failed save"  # completes "down from"
    types: frozenset[str] = frozenset()
    overrules_defences: bool = False
    follows_an_attack: bool = False


def impose(
    scene: Scene, ids: Sequence[str], consequence: Consequence, source: Source, test: MakeTest | None = None
) -> None:
    """The saves come first, then the damage, then the rest. A `test` may add its options."""
    save = consequence.save
    if save:
        save = replace(save, versus=number_to_reach(scene, save))
    passed = [id for id in ids if save and _saves(scene, scene[id], save, test)]
    dealt = {}
    if consequence.damage is not None:
        hurt = [id for id in ids if consequence.half or id not in passed]
        amount = consequence.damage
        if consequence.is_what_is_left:
            amount = _what_is_left(scene, source)
        dealt = deal(scene, hurt, amount, consequence.type_or_pool, source, halved=passed)
    for id in ids:
        if id not in passed:
            _give_the_rest(scene, id, consequence, source, save.versus if save else None)
        result = Resolved(id, source.by, damage=dealt.get(id, 0))
        if save and source.follows_an_attack:  # which has an outcome of its own
            result = replace(result, extras=() if id in passed else ("fails the save",))
        elif save:
            result = replace(result, outcome=SAVED if id in passed else FAILED)
        if save or id in dealt:
            scene.emit(result)


def _what_is_left(scene: Scene, source: Source) -> int:
    if not source.by:
        raise Refused(f"Whose {scene.ruleset.main_field.label} is that? Give the number.")
    return scene[source.by].left(scene.ruleset.main_pool)


def _saves(scene: Scene, who: Combatant, save: SavingThrow, test: MakeTest | None) -> bool | None:
    rules, test = scene.ruleset.saves, test or MakeTest()
    stat, key = rules.stat_called(rules.best_stat(who, save)), scene.unused_key(f"{who.id} against")
    return rules.roll(scene, Check(who, stat, key, save.versus, test.amount(BONUS), test.options))


def _give_the_rest(
    scene: Scene, id: str, consequence: Consequence, source: Source, versus: int | None
) -> None:
    for new in consequence.conditions:
        if new.save and new.save.versus is None:  # it is as hard to shake off as it was to avoid
            new = replace(new, save=replace(new.save, versus=versus))
        what = inflict(scene, id, new, source.name, source.by, anyway=source.overrules_defences)
        scene.say(f"{scene[id].name} is {what}.", "strong")
    if consequence.announces:
        scene.say(
            f"{scene[id].name}: {consequence.announces}" if consequence.save else consequence.announces,
            "great",
        )


def deal(
    scene: Scene,
    ids: Sequence[str],
    amount: int | Dice,
    type_or_pool: str,
    source: Source,
    halved: Collection[str] = (),
    key: str = "amount",
) -> dict[str, int]:
    """Damage that no attack roll decides. It returns what each took that counts as a wound."""
    ruleset, written = scene.ruleset, as_dice(amount)
    if ruleset.splits_types and len(types_of_dice(written)) > 1 and ids:
        return _deal_by_type(scene, ids, written, source, halved, key)
    totals: dict[Dice, int] = {}
    dealt = {}
    for id in ids:
        who, pool = scene[id], ruleset.pool_called(type_or_pool, scene[id])
        types = source.types | types_of_dice(written)
        if type_or_pool and not pool:
            types |= {type_called(type_or_pool)}
        harm = Harm(id, 0, pool, types, source.by, meets_defences=not source.overrules_defences)
        dice = written
        if not types and harm.meets_defences:
            harm = _on_the_gms_word(scene, harm)
        elif ruleset.defend_dice and harm.meets_defences:
            dice, reason = ruleset.defend_dice(who, written, types - types_of_dice(written))
            harm = replace(harm, meets_defences=False)
            scene.say(reason and f"{who.name}: {reason}", "quiet")
        if dice not in totals:
            totals[dice] = total_of(scene, f"{key} {id}" if totals else key, "Damage", dice, source.by)
        points = totals[dice] // 2 if id in halved else totals[dice]
        wounded = scene.hurt(replace(harm, amount=points))
        scene.say(f"{'Half, ' if id in halved else ''}{points} damage: {wounded.words}.")
        if pool in ("", ruleset.main_pool, who.life.pool):
            dealt[id] = wounded.amount
    return dealt


def _deal_by_type(
    scene: Scene, ids: Sequence[str], dice: Dice, source: Source, halved: Collection[str], key: str
) -> dict[str, int]:
    roll = Roll(scene.unused_key(key), "Damage", (), by=source.by)
    rolled = portions.roll_portions(
        scene, roll, dice, source.types, [scene[id] for id in ids], is_halved=bool(halved)
    )
    scene.say(f"{dice}: {portions.in_words(rolled)}.", "quiet")
    dealt = {}
    for id in ids:
        harm = Harm(id, 0, by=source.by, meets_defences=not source.overrules_defences)
        wounded = portions.wound(scene, harm, rolled, is_halved=id in halved)
        scene.say(f"{'Half, ' if id in halved else ''}{wounded.amount} damage: {wounded.words}.")
        dealt[id] = wounded.amount
    return dealt


def _on_the_gms_word(scene: Scene, harm: Harm) -> Harm:
    """Damage with no type lands whole."""
    who = scene[harm.target]
    if not harm.pool and (met := defences_met(who, harm.types)):
        scene.warn(f"With no type, that ignores {who.name}'s “{_named(met.values())}”.")
    elif not harm.pool:
        mention_defences(scene, who, TYPES)
    return replace(harm, meets_defences=False)


def mention_defences(scene: Scene, who: Combatant, types: Collection[str]) -> None:
    """For damage that was given no type, and may well have one of these."""
    if scene.narrating and (defences := [it for it in who.under(Defence) if {*it.types} & {*types}]):
        scene.hint(f"No type is given. {who.name} has “{_named(defences)}”.", "warning")


def _named(defences: Collection[Defence]) -> str:
    return as_written(defences) or listed(it.cause for it in defences)


def total_of(scene: Scene, key: str, purpose: str, dice: Dice, by: str) -> int:
    """Roll them, and log the roll."""
    rolled = scene.throw(scene.unused_key(key), purpose, dice, by=by)
    if dice.terms and scene.lead_in:
        scene.lead_in += f"{dice} {rolled}, "
    elif dice.terms:
        scene.say(f"{dice}: {rolled}.", "quiet")
    return max(0, rolled.total)
