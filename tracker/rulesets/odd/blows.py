"""Rolling the attacks on one target, of which only the highest counts."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.combatant import Combatant, Weapon
from tracker.engine.commands import Command
from tracker.engine.dice import Dice, read_dice
from tracker.engine.effects import FLAT_DAMAGE, Figure, because, of_kind
from tracker.engine.events import Resolved
from tracker.engine.scene import Scene
from tracker.engine.swings import Swing
from tracker.rulesets.odd import sheet


class Blow(Struct, frozen=True):
    """One attack on one target, once it is rolled and Armor is taken off."""

    swing: Swing
    target: str
    damage: int
    arithmetic: str

    def resolved(self, outcome: str, damage: int, *extras: str) -> Resolved:
        weapon = self.swing.weapon.name if self.swing.is_one_of_several else ""
        return Resolved(self.target, self.swing.attacker, outcome, damage, extras, weapon)


def highest_blows(scene: Scene, command: Command, most_armor: int | None = None) -> Iterator[Blow]:
    """One for each target. The next target's are rolled only once the caller has dealt with this one."""
    scene.arm(command)
    swings = scene.swings(command)
    if len(command.targets) > 1:
        scene.hint("One target at a time: a wounded one saves before the next die.")
    for id in command.targets:
        blows = [
            _blow(scene, swing, scene[id], command, most_armor) for swing in swings if id in swing.targets
        ]
        if len(blows) > 1:
            for blow in blows:
                scene.say(f"{blow.arithmetic}.", "quiet")
            best = max(blows, key=lambda blow: blow.damage)
            yield replace(
                best, arithmetic=f"The highest counts, {scene[best.swing.attacker].name}'s {best.damage}"
            )
        elif blows:
            yield blows[0]


def _blow(scene: Scene, swing: Swing, target: Combatant, command: Command, most_armor: int | None) -> Blow:
    attacker, weapon = scene[swing.attacker], swing.weapon
    dice, why = _dice(attacker, target, weapon, command)
    effects = attacker.effects_in_force(weapon)
    if more := of_kind(FLAT_DAMAGE, effects):
        dice = replace(dice, bonus=dice.bonus + sum(effect.amount or 0 for effect in more))
    armor = (
        Figure(0)
        if weapon.has("ignores armor")
        else sheet.armor(target, most_armor).against(effects, "armor")
    )
    if scene.narrating:
        scene.title = f"{attacker.name} → {target.name} · {weapon.name} {dice}{why} against Armor {armor}"
    key = f"{attacker.id}>{target.id} #{swing.nth + 1}" if swing.nth else f"{attacker.id}>{target.id}"
    rolled = scene.throw(key, f"{attacker.name} attacks {target.name}{swing.named}", dice, by=attacker.id)
    damage = max(0, rolled.total - armor.value)
    if not scene.narrating:
        return Blow(swing, target.id, damage, "")
    reduction = f", - {armor.value} Armor{because(armor.causes)} = {damage}" if armor != Figure(0) else ""
    pair = f"{attacker.name} → {target.name}{swing.named}{why}"
    return Blow(swing, target.id, damage, f"{pair}: {rolled}{because(more)}{reduction}")


def _dice(attacker: Combatant, target: Combatant, weapon: Weapon, command: Command) -> tuple[Dice, str]:
    many, against_many = attacker.has("detachment"), target.has("detachment")
    effects = attacker.effects_in_force(weapon)
    helps, hinders = of_kind("enhanced", effects) + target.under("exposed"), of_kind("impaired", effects)
    enhanced = bool(helps) or "e" in command.options or (many and not against_many)
    impaired = (
        bool(hinders) or "i" in command.options or (against_many and not many and not weapon.has("blast"))
    )
    if enhanced == impaired:
        return weapon.damage, ""
    word, dice, causes = ("Enhanced", "d12", helps) if enhanced else ("Impaired", "d4", hinders)
    return read_dice(dice), f" ({word}: {causes[0].cause})" if causes else f" ({word})"
