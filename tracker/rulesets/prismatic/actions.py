"""Reloading, resting and stat tests."""

from tracker.engine.combatant import Combatant
from tracker.engine.commands import Command
from tracker.engine.dice import D20
from tracker.engine.effects import MODIFIER, VERSUS, Figure, because, of_kind
from tracker.engine.errors import Refused
from tracker.engine.events import WeaponSet
from tracker.engine.questions import Keep, Roll
from tracker.engine.ruleset import Option, Verb
from tracker.engine.scene import Scene
from tracker.engine.swings import find_weapon
from tracker.engine.text import as_one_word, comparable, listed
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
        raise Refused(f"Reload which? Add {listed((f'/{as_one_word(each)}' for each in who.empty), 'or')}.")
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
    versus, extra = command.amount(VERSUS), command.amount("bonus")
    for who in map(scene.__getitem__, command.who):
        subject = f"{who.name} tests {command.text.upper()}".strip()
        if abs(net) > _MOST_ADVANTAGE:
            scene.succeeded = net > 0
            scene.say(f"{subject}: automatic {'success' if net > 0 else 'failure'}.")
            continue
        modifier = _modifier(who, command.text)
        bonus = modifier.value + (extra or 0)
        rolled = scene.ask.roll(
            Roll(who.id, subject, (D20,) * (abs(net) + 1), bonus, _kept_with(net), by=who.id)
        )
        verdict = {20: "critical success", 1: "critical failure"}.get(rolled.total - bonus)
        if versus is not None and not verdict:
            verdict = "success" if rolled.total >= versus else "failure"
        against = "" if versus is None else f" against {versus}"
        scene.succeeded = verdict.endswith("success") if verdict else None
        scene.say(
            f"{subject}: {rolled}{because(modifier.causes)}{against}{f', {verdict}' if verdict else ''}."
        )


def _kept_with(advantage: int) -> Keep:
    if advantage == 0:
        return "sum"
    return "highest" if advantage > 0 else "lowest"


def _modifier(who: Combatant, stat: str) -> Figure:
    """From the sheet's STR or DEX, or from a trait such as `WIS +2`."""
    for field in (sheet.STR, sheet.DEX):
        if comparable(stat) in (field.key, *field.aliases):
            return who.figure(field.modifier_key)
    for effect in of_kind(MODIFIER, who.effects):
        if effect.subject == comparable(stat):
            return who.figure(f"{effect.subject} modifier", effect.amount or 0)
    return who.figure(f"{comparable(stat)} modifier")


VERBS = (
    Verb("reload", "WHO reload [/weapon]", "Fill an empty weapon", reload, takes_weapon=True, is_action=True),
    Verb("rest", "WHO rest", "Refill Grit and DEX, and reload", rest),
    Verb(
        "test", "WHO test dex [adv] [dis] [vs 12]", "Make a stat test", test,
        text=r"(?:(?!(?:adv|dis|vs|dc|versus|against|ends|r)\b)[a-z]+)?",
        options=(
            Option("adv", "advantage"),
            Option("dis", "disadvantage"),
            Option("vs 12", "the number to reach", r"(?:vs|dc|versus|against) ?(?P<amount>-?[0-9]+)", VERSUS),
            Option("+2", "a further modifier", r"(?P<amount>[+-][0-9]+)", "bonus"),
        ),
    ),
)  # fmt: skip
