"""The single attacks that one line stands for, with several weapons, several targets or `spread`."""

import re
from itertools import cycle

from msgspec import Struct

from tracker.engine.combatant import Combatant, Weapon
from tracker.engine.commands import Command
from tracker.engine.dice import DICE, read_dice
from tracker.engine.effects import AREA, ATTACKS, MULTIATTACK, amount_of, has_kind, of_kind
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.sheets import SheetRules
from tracker.engine.text import as_one_word, listed, starting_with


class Swing(Struct, frozen=True):
    """One attack by one combatant, with one weapon, on one target or several."""

    attacker: str
    weapon: Weapon
    targets: tuple[str, ...]
    nth: int = 0  # among this attacker's
    is_one_of_several: bool = False
    is_area: bool = False

    @property
    def named(self) -> str:
        """What follows the target in the log, to tell several attacks apart: ` (claws)`."""
        return f" ({self.weapon.name})" if self.is_one_of_several else ""


def swings_of(command: Command, state: Encounter, ruleset: SheetRules) -> list[Swing]:
    """In the order that they are made. An attacker who has only itself to attack has one, with no target."""
    targets: dict[str, list[str]] = {id: [] for id in command.who}
    for id, target in command.pairs():
        targets[id].append(target)
    all_area = has_kind(AREA, command.effects)
    swings = []
    for id, aimed_at in targets.items():
        weapons = _weapons(state[id], command, ruleset)
        if len(weapons) == 1 or not aimed_at:
            swings.append(Swing(id, weapons[0], tuple(aimed_at), is_area=all_area or weapons[0].has(AREA)))
        else:
            swings += _shared_out(id, weapons, aimed_at, all_area)
    return swings


def _shared_out(id: str, weapons: list[Weapon], targets: list[str], all_area: bool) -> list[Swing]:
    """The targets take turns, and each gets at least one attack."""
    reaches_all = all_area or any(weapon.has(AREA) for weapon in weapons)
    count = len(weapons) if reaches_all else max(len(weapons), len(targets))
    in_turn, swings = cycle(targets), []
    for nth in range(count):
        weapon = weapons[nth % len(weapons)]
        is_area = all_area or weapon.has(AREA)
        swings.append(Swing(id, weapon, tuple(targets) if is_area else (next(in_turn),), nth, True, is_area))
    return swings


def _weapons(who: Combatant, command: Command, ruleset: SheetRules) -> list[Weapon]:
    """One for each attack."""
    if not command.weapon and who.effects and (weapons := multiattack(who)):
        return weapons
    weapons = []
    for wanted in (command.weapon, *command.more_weapons):
        weapon = find_weapon(who, wanted, ruleset)
        weapons += [weapon] * (amount_of(ATTACKS, weapon.effects) or 1)
    return weapons


def multiattack(who: Combatant) -> list[Weapon]:
    """What an attack that names no weapon is made of, leaving out whatever is gone or used up."""
    weapons = []
    for part in of_kind(MULTIATTACK, who.effects):
        weapon = weapon_called(part.subject, who)
        if weapon and not (weapon.limit and not who.uses()[weapon.name].left):
            weapons += [weapon] * (part.amount or amount_of(ATTACKS, weapon.effects) or 1)
    return weapons


def weapon_called(name: str, who: Combatant) -> Weapon | None:
    """`claws` finds a claw, and `claw` finds claws."""
    found = named_like(name, who.weapons) or named_like(name.removesuffix("s"), who.weapons)
    return found[0] if len(found) == 1 else None


def named_like(wanted: str, weapons: tuple[Weapon, ...]) -> list[Weapon]:
    """Those whose name starts so, or failing that, one of whose words does."""
    by_name = {as_one_word(each.name): each for each in weapons}
    found = [by_name[name] for name in starting_with(wanted, by_name)]
    return found or [each for each in by_name.values() if starting_with(wanted, each.name.split())]


def find_weapon(who: Combatant, wanted: str, ruleset: SheetRules) -> Weapon:
    """The weapon whose name starts so, improvised dice, or with neither, the one in hand."""
    if not wanted:
        if weapon := who.weapon or ruleset.unarmed:
            return weapon
        raise Refused(f"{who.name} has no weapon. Add dice such as /d6, or: {who.id} set club (d6)")
    if re.fullmatch(DICE, wanted) and (wanted[0] in "d0123456789" or not named_like(wanted, who.weapons)):
        return Weapon("improvised", str(read_dice(wanted)))
    found = named_like(wanted, (*who.weapons, ruleset.unarmed) if ruleset.unarmed else who.weapons)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refused(f"/{wanted} could be {listed((each.name for each in found), 'or')}.")
    if items := named_like(wanted, who.items):
        raise Refused(f"The {items[0].name} is no attack. Type: {who.id} use {items[0].name}")
    has = listed(each.name for each in who.weapons) or "none"
    raise Refused(f"{who.name} has no weapon “{wanted}”. Weapons: {has}. Or give dice, such as /d4")
