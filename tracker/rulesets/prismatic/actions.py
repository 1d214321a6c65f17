"""Reloading, resting and stat tests."""

import re

from tracker.engine import limits
from tracker.engine.combatant import Combatant
from tracker.engine.dice import D20
from tracker.engine.errors import Refused
from tracker.engine.events import WeaponSet
from tracker.engine.questions import Keep, Roll
from tracker.engine.ruleset import Command, Option, Verb
from tracker.engine.scene import Scene, find_weapon
from tracker.engine.text import fold, listed, squash
from tracker.rulesets.prismatic import sheet

_MOST_ADVANTAGE = 3


def reload(scene: Scene, command: Command) -> None:
    for who in [scene[id] for id in command.who if scene[id].empty or len(command.who) == 1]:
        name = _weapon_to_reload(scene, who, command.weapon)
        scene.emit(WeaponSet(who.id, name, empty=False))
        scene.say(f"{who.name} reloads the {name}.")
    if not scene.events:
        raise Refused("None of them has anything to reload.")


def _weapon_to_reload(scene: Scene, who: Combatant, wanted: str) -> str:
    if not who.empty:
        raise Refused(f"{who.name} has nothing to reload.")
    name = find_weapon(who, wanted, scene.ruleset).name
    if name in who.empty:
        return name
    if wanted:
        raise Refused(f"{who.name}'s {name} is not empty.")
    if len(who.empty) > 1:
        raise Refused(f"Reload which? Add {listed((f'/{squash(each)}' for each in who.empty), 'or')}.")
    return who.empty[0]


def reload_if_empty(who: Combatant) -> Command | None:
    return Command("reload", (who.id,)) if who.empty and who.weapon and who.weapon.name in who.empty else None


def rest(scene: Scene, command: Command) -> None:
    for id in command.who:
        empty = scene[id].empty
        for name in empty:
            scene.emit(WeaponSet(id, name, empty=False))
        scene.say(f"Rest: {scene.refill(id, 'grit', 'dex')}{', reloaded' if empty else ''}.")


def test(scene: Scene, command: Command) -> None:
    net = command.options.count("adv") - command.options.count("dis")
    versus, extra = command.option(r"vs ?(.+)"), command.option(r"[+-].+")
    for who in map(scene.__getitem__, command.who):
        subject = f"{who.name} tests {command.text.upper()}".strip()
        if abs(net) > _MOST_ADVANTAGE:
            scene.say(f"{subject}: automatic {'success' if net > 0 else 'failure'}.")
            continue
        bonus = _modifier(who, command.text) + (limits.number(extra[0]) if extra else 0)
        keep: Keep = "sum" if not net else "highest" if net > 0 else "lowest"
        rolled = scene.ask.roll(Roll(who.id, subject, (D20,) * (abs(net) + 1), bonus, keep))
        verdict = {20: "critical success", 1: "critical failure"}.get(rolled.total - bonus)
        if versus and not verdict:
            verdict = "success" if rolled.total >= limits.number(versus[1]) else "failure"
        against = f" against {versus[1]}" if versus else ""
        scene.say(f"{subject}: {rolled}{against}{f', {verdict}' if verdict else ''}.")


def _modifier(who: Combatant, stat: str) -> int:
    """From the sheet's STR or DEX, or from a trait such as `WIS +2`."""
    for field in (sheet.STR, sheet.DEX):
        if fold(stat) in (field.key, *field.aliases):
            return who.number(field.modifier_key)
    pattern = rf"{re.escape(fold(stat))} (?:[0-9]+ )?\(?([+-][0-9]+)\)?"
    return next(
        (limits.number(it[1]) for trait in who.traits if (it := re.fullmatch(pattern, fold(trait)))), 0
    )


VERBS = (
    Verb("reload", "WHO reload [/weapon]", "Fill an empty weapon", reload, takes_weapon=True),
    Verb("rest", "WHO rest", "Refill Grit and DEX, and reload", rest, judged=True),
    Verb(
        "test", "WHO test dex [adv] [dis] [vs 12]", "Make a stat test", test,
        text=r"(?:(?!(?:adv|dis|vs|r)\b)[a-z]+)?",
        options=(
            Option("adv", "advantage"),
            Option("dis", "disadvantage"),
            Option("vs 12", "the number to reach", r"vs ?-?[0-9]+"),
            Option("+2", "a further modifier", r"[+-][0-9]+"),
        ),
    ),
)  # fmt: skip
