"""Reloading, resting and stat tests."""

from tracker.engine.combatant import Combatant
from tracker.engine.commands import Command
from tracker.engine.dice import D20
from tracker.engine.effects import SAVES
from tracker.engine.errors import Refused
from tracker.engine.events import WeaponSet
from tracker.engine.figures import Figure, because
from tracker.engine.questions import Keep, Roll
from tracker.engine.ruleset import Verb
from tracker.engine.saving_throws import Check, SaveRules, modifier_for
from tracker.engine.scene import Scene
from tracker.engine.swings import find_weapon
from tracker.engine.text import as_one_word, comparable, listed
from tracker.rulesets.prismatic import sheet

_MOST_ADVANTAGE = 3
_STATS = (
    "str", "dex", "con", "int", "wis", "cha", "wil", "will",
    "strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma",
)  # fmt: skip


def reload(scene: Scene, command: Command) -> None:
    for who in [scene[id] for id in command.who if scene[id].status.empty or len(command.who) == 1]:
        name = _weapon_to_reload(scene, who, command.weapon)
        scene.emit(WeaponSet(who.id, name, empty=False))
        scene.say(f"{who.name} reloads the {name}.")
    if not scene.events:
        raise Refused("None of them has anything to reload.")


def _weapon_to_reload(scene: Scene, who: Combatant, wanted: str) -> str:
    if not who.status.empty:
        raise Refused(f"{who.name} has nothing to reload.")
    name = find_weapon(who, wanted, scene.ruleset).name
    if name in who.status.empty:
        return name
    if wanted:
        raise Refused(f"{who.name}'s {name} is not empty.")
    if len(who.status.empty) > 1:
        raise Refused(
            f"Reload which? Add {listed((f'/{as_one_word(each)}' for each in who.status.empty), 'or')}."
        )
    return who.status.empty[0]


def reload_if_empty(who: Combatant) -> Command | None:
    return (
        Command(word="reload", who=(who.id,))
        if who.status.empty and who.weapon and who.weapon.name in who.status.empty
        else None
    )


def rest(scene: Scene, command: Command) -> None:
    for id in command.who:
        empty = scene[id].status.empty
        for name in empty:
            scene.emit(WeaponSet(id, name, empty=False))
        scene.say(f"Rest: {scene.refill(id, 'grit', 'dex')}{', reloaded' if empty else ''}.")


def roll_a_test(scene: Scene, check: Check) -> bool | None:
    who, versus, net = check.who, check.versus, check.options.count("adv") - check.options.count("dis")
    subject = f"{who.name} tests {check.stat.upper()}".strip()
    if abs(net) > _MOST_ADVANTAGE:
        scene.say(f"{subject}: automatic {'success' if net > 0 else 'failure'}.")
        return net > 0
    bonus = _modifier(who, check.stat) + who.figure(SAVES, check.bonus or 0)
    rolled = scene.ask.roll(
        Roll(check.key, subject, (D20,) * (abs(net) + 1), bonus.value, _kept_with(net), by=who.id)
    )
    verdict = {20: "critical success", 1: "critical failure"}.get(rolled.total - bonus.value)
    if versus is not None and not verdict:
        verdict = "success" if rolled.total >= versus else "failure"
    against = "" if versus is None else f" against {versus}"
    scene.say(f"{subject}: {rolled}{because(bonus.causes)}{against}{f', {verdict}' if verdict else ''}.")
    return verdict.endswith("success") if verdict else None


def _kept_with(advantage: int) -> Keep:
    if advantage == 0:
        return "sum"
    return "highest" if advantage > 0 else "lowest"


def _modifier(who: Combatant, stat: str) -> Figure:
    """From the sheet's STR or DEX, or from a trait such as `WIS +2`."""
    for field in (sheet.STR, sheet.DEX):
        if comparable(stat) in (field.key, *field.aliases):
            return who.figure(field.modifier_key)
    return modifier_for(who, stat)


VERBS = (
    Verb("reload", "WHO reload [/weapon]", "Fill an empty weapon", reload, takes_weapon=True, is_action=True),
    Verb("rest", "WHO rest", "Refill Grit and DEX, and reload", rest),
)
TESTS = SaveRules(
    roll=roll_a_test,
    figure=_modifier,
    usage="WHO test dex [adv] [dis] [vs 12]",
    options=("adv", "dis"),
    stats=_STATS,
    said={"advantage": "adv", "disadvantage": "dis"},
)
