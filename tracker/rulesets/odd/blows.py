"""Rolling the attacks on each target, of which only the highest counts."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.combatant import Combatant
from tracker.engine.commands import Attack
from tracker.engine.damage import Harm, after_defences
from tracker.engine.dice import Dice, read_dice
from tracker.engine.effects import DAMAGE, of_kind
from tracker.engine.events import Resolved
from tracker.engine.figures import Figure, because
from tracker.engine.scene import Scene
from tracker.engine.sheet import Weapon
from tracker.engine.swings import Swing
from tracker.rulesets.odd import sheet


class Blow(Struct, frozen=True):
    """One attack on one target, once it is rolled and Armor is taken off."""

    swing: Swing
    harm: Harm
    arithmetic: str

    def counts_for(self, scene: Scene) -> int:
        """Once it has met the target's defences."""
        return after_defences(scene[self.harm.target], self.harm)[0]

    def resolved(self, outcome: str, damage: int, *extras: str) -> Resolved:
        weapon = self.swing.weapon.name if self.swing.is_one_of_several else ""
        return Resolved(self.harm.target, self.swing.attacker, outcome, damage, extras, weapon)


def highest_blows(scene: Scene, command: Attack, most_armor: int | None = None) -> Iterator[Blow]:
    """One for each target."""
    scene.arm(command)
    swings = scene.swings(command)
    for id in command.targets:
        blows = [
            _blow(scene, swing, scene[id], command, most_armor) for swing in swings if id in swing.targets
        ]
        if len(blows) > 1:
            for blow in blows:
                scene.say(f"{blow.arithmetic}.", "quiet")
            best = max(blows, key=lambda blow: blow.counts_for(scene))
            name = scene[best.swing.attacker].name
            yield replace(best, arithmetic=f"The highest counts, {name}'s {best.harm.amount}")
        elif blows:
            yield blows[0]


def _blow(scene: Scene, swing: Swing, target: Combatant, command: Attack, most_armor: int | None) -> Blow:
    attacker, weapon = scene[swing.attacker], swing.weapon
    dice, why = _dice(attacker, target, weapon, command)
    more = attacker.figure(DAMAGE, dice.bonus, weapon)
    dice = replace(dice, bonus=more.value)
    armor = sheet.armor(target, most_armor).against(attacker.effects_in_force(weapon), "armor")
    if weapon.has("ignores armor"):
        armor = Figure(0)
    if scene.narrating:
        scene.title = f"{attacker.name} → {target.name} · {weapon.name} {dice}{why} against Armor {armor}"
    key = f"{attacker.id}>{target.id} #{swing.nth + 1}" if swing.nth else f"{attacker.id}>{target.id}"
    rolled = scene.throw(key, f"{attacker.name} attacks {target.name}{swing.named}", dice, by=attacker.id)
    scores = of_kind(sheet.TO_A_SCORE, weapon.effects)
    harm = swing.harm(target.id, max(0, rolled.total - armor.value), scores[0].subject if scores else "hp")
    if _has_blast_by_its_numbers(attacker, target):
        harm = replace(harm, types=harm.types | {"blast"})
    if not scene.narrating:
        return Blow(swing, harm, "")
    reduction = (
        f", - {armor.value} Armor{because(armor.causes)} = {harm.amount}" if armor != Figure(0) else ""
    )
    pair = f"{attacker.name} → {target.name}{swing.named}{why}"
    return Blow(swing, harm, f"{pair}: {rolled}{because(more.causes)}{reduction}")


def _has_blast_by_its_numbers(attacker: Combatant, target: Combatant) -> bool:
    return attacker.has("detachment") and not target.has("detachment")


def _dice(attacker: Combatant, target: Combatant, weapon: Weapon, command: Attack) -> tuple[Dice, str]:
    effects = attacker.effects_in_force(weapon)
    helps = [it.cause for it in of_kind("enhanced", effects) + target.under("exposed")]
    hinders = [it.cause for it in of_kind("impaired", effects)]
    hinders += [
        name
        for who, name in ((attacker, "grappled"), (target, "cover"))
        if who.condition(name, any_label=True)
    ]
    is_outnumbered = target.has("detachment") and not attacker.has("detachment") and not weapon.has("blast")
    enhanced = bool(helps) or "e" in command.options or _has_blast_by_its_numbers(attacker, target)
    impaired = bool(hinders) or "i" in command.options or is_outnumbered
    if enhanced == impaired:
        return weapon.damage, ""
    word, dice, causes = ("Enhanced", "d12", helps) if enhanced else ("Impaired", "d4", hinders)
    return read_dice(dice), f" ({word}: {causes[0]})" if causes else f" ({word})"
