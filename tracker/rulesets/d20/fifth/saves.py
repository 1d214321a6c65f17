"""The save: a d20 and a bonus against a DC, and legendary resistance."""

from tracker.engine import uses
from tracker.engine.effects import SAVES, Limit, of_kind
from tracker.engine.figures import Figure, because
from tracker.engine.questions import Choice, Rolled
from tracker.engine.saving_throws import Check, SaveRules
from tracker.engine.scene import Scene
from tracker.rulesets.d20 import sheet
from tracker.rulesets.d20.fifth import conditions, numbers


def roll_a_save(scene: Scene, check: Check) -> bool | None:
    who, stat = check.who, check.stat
    kind = "save" if stat in numbers.ABILITIES or not stat else "check"
    purpose = " ".join(filter(None, [f"{who.name}'s", stat.upper() if kind == "save" else stat, kind]))
    purpose += "" if check.versus is None else f", DC {check.versus}"
    effects = conditions.in_force(who)
    if stat in ("str", "dex") and (causes := of_kind(conditions.FAILS_TO_MOVE, effects)):
        scene.say(f"{purpose}: failure, since {who.name} is {causes[0].cause}.")
        return _resists(scene, check)
    rolled, why = _roll(scene, check, purpose, is_a_save=kind == "save")
    passed = None if check.versus is None else rolled.total >= check.versus
    if scene.narrating:
        scene.say(
            f"{purpose}: {rolled}{why}{'' if passed is None else ', success' if passed else ', failure'}."
        )
    return _resists(scene, check) if passed is False and kind == "save" else passed


def _roll(scene: Scene, check: Check, purpose: str, *, is_a_save: bool) -> tuple[Rolled, str]:
    who, effects = check.who, conditions.in_force(check.who) if is_a_save else ()
    causes = [(it.subject, it.cause) for it in of_kind(conditions.ITS_SAVES, effects)]
    bonus = numbers.save_bonus(who, check.stat) + (
        who.figure(SAVES, check.bonus or 0) if is_a_save else Figure(check.bonus or 0)
    )
    if check.stat == "dex":
        causes += [(it.subject, it.cause) for it in of_kind(conditions.DEX_SAVES, effects)]
        bonus += conditions.cover(who)
    edge = conditions.weighed(causes, check.options)
    more = sheet.extra_dice(who, sheet.SAVE_DIE) if is_a_save else ()
    rolled = scene.ask.roll(
        sheet.d20_roll(check.key, purpose, who, more, bonus.value, check.versus, edge.keep)
    )
    return (
        rolled,
        f"{because(bonus.causes)}{f', with {edge.why}' if edge.why else ''}" if rolled.faces else "",
    )


def _resists(scene: Scene, check: Check) -> bool:
    who = scene[check.who.id]
    resistance = who.uses().get(numbers.LEGENDARY_RESISTANCE) if who.has(Limit) else None
    if not resistance or not resistance.left:
        return False
    prompt = f"{who.name} has {resistance.left} {numbers.LEGENDARY_RESISTANCE} left. Pass instead?"
    if not scene.ask.choose(Choice(f"{check.key} resists", prompt, usual=True)):
        return False
    scene.say(f"{who.name} passes instead.", "strong")
    uses.spend(scene, who.id, numbers.LEGENDARY_RESISTANCE)
    return True


SAVE_RULES = SaveRules(
    roll=roll_a_save,
    figure=numbers.save_bonus,
    stat_called=numbers.ability_called,
    usage="WHO test dex [adv] [dis] [vs 13]",
    words_in_a_stat=3,
    options=(conditions.ADVANTAGE, conditions.DISADVANTAGE, conditions.FLAT),
    said={"advantage": conditions.ADVANTAGE, "disadvantage": conditions.DISADVANTAGE},
    stats=(*numbers.ABILITIES, *numbers.ABILITIES.values()),
)
