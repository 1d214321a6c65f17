"""The single attacks that one line stands for, with several weapons, several targets or `spread`."""

import re
from collections.abc import Sequence
from itertools import cycle

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.combatant import Combatant
from tracker.engine.commands import Attack
from tracker.engine.damage import Harm, types_of_dice, types_of_weapon
from tracker.engine.dice import DICE, read_dice
from tracker.engine.effects import Area, AttackCount, Multiattack, OfType, Spends, of_kind
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.sheet import Weapon
from tracker.engine.sheet_rules import SheetRules
from tracker.engine.text import as_one_word, listed, starting_with

ANYWAY = "anyway"


class Swing(Struct, frozen=True):
    """One attack by one combatant, with one weapon, on one target or several."""

    attacker: str
    weapon: Weapon
    targets: tuple[str, ...]
    nth: int = 0  # among this attacker's
    is_one_of_several: bool = False
    is_area: bool = False
    added_types: frozenset[str] = frozenset()  # by the line
    overrules_defences: bool = False

    @property
    def types(self) -> frozenset[str]:
        """Those of all its damage, whatever a die's own may be."""
        return types_of_weapon(self.weapon) | self.added_types

    def harm(self, target: str, amount: int, pool: str = "") -> Harm:
        types = self.types | types_of_dice(self.weapon.damage)
        return Harm(target, amount, pool, types, self.attacker, self.weapon, not self.overrules_defences)

    @property
    def named(self) -> str:
        """What follows the target in the log, to tell several attacks apart: ` (claws)`."""
        return f" ({self.weapon.name})" if self.is_one_of_several else ""


def swings_of(command: Attack, state: Encounter, ruleset: SheetRules) -> list[Swing]:
    """In the order that they are made. An attacker who has only itself to attack has one, with no target."""
    targets: dict[str, list[str]] = {id: [] for id in command.who}
    for id, target in command.pairs():
        targets[id].append(target)
    swings = []
    for id, aimed_at in targets.items():
        weapons = _weapons(state[id], command, ruleset)
        all_area = bool(of_kind(Area, command.effects)) or always_covers(state[id], aimed_at, state)
        if len(weapons) == 1 or not aimed_at:
            swings.append(Swing(id, weapons[0], tuple(aimed_at), is_area=all_area or weapons[0].has(Area)))
        else:
            swings += _shared_out(id, weapons, aimed_at, all_area)
    if not command.options:
        return swings
    types = frozenset(effect.type for effect in of_kind(OfType, command.effects))
    overrules = ANYWAY in command.options and all(is_ready(it.weapon, state[it.attacker]) for it in swings)
    return [replace(swing, added_types=types, overrules_defences=overrules) for swing in swings]


def is_ready(weapon: Weapon, who: Combatant) -> bool:
    """Neither empty nor used up."""
    if weapon.name in who.status.empty or not weapon.is_limited:
        return weapon.name not in who.status.empty
    uses, needed = who.uses(), {weapon.name: 1} | {it.of: it.count for it in of_kind(Spends, weapon.effects)}
    return all(uses[name].left >= count for name, count in needed.items() if name in uses)


def always_covers(who: Combatant, targets: Sequence[str], state: Encounter) -> bool:
    """Whether its sheet makes an area of any attack on those."""
    areas = of_kind(Area, who.effects)
    return any(not any(state[id].has(area.except_against) for id in targets) for area in areas)


def _shared_out(id: str, weapons: list[Weapon], targets: list[str], all_area: bool) -> list[Swing]:
    """The targets take turns, and each gets at least one attack."""
    reaches_all = all_area or any(weapon.has(Area) for weapon in weapons)
    count = len(weapons) if reaches_all else max(len(weapons), len(targets))
    in_turn, swings = cycle(targets), []
    for nth in range(count):
        weapon = weapons[nth % len(weapons)]
        is_area = all_area or weapon.has(Area)
        swings.append(Swing(id, weapon, tuple(targets) if is_area else (next(in_turn),), nth, True, is_area))
    return swings


def _weapons(who: Combatant, command: Attack, ruleset: SheetRules) -> list[Weapon]:
    """One for each attack."""
    if of_kind(AttackCount, command.effects):  # one attack with each weapon named, whatever the sheet says
        return [find_weapon(who, wanted, ruleset) for wanted in (command.weapon, *command.more_weapons)]
    if not command.weapon and who.effects and (weapons := multiattack(who)):
        return weapons
    weapons = []
    for wanted in (command.weapon, *command.more_weapons):
        weapon = find_weapon(who, wanted, ruleset)
        weapons += [weapon] * (weapon.count)
    return weapons


def multiattack(who: Combatant) -> list[Weapon]:
    """What an attack that names no weapon is made of, leaving out whatever is gone or used up."""
    weapons = []
    for part in of_kind(Multiattack, who.effects):
        weapon = weapon_called(part.weapon, who)
        if weapon and not (weapon.limit and not who.uses()[weapon.name].left):
            weapons += [weapon] * (part.count or weapon.count)
    return weapons


def is_part_of_a_multiattack(command: Attack, weapon: Weapon, who: Combatant) -> bool:
    """As in `o>a /claw once`."""
    return bool(of_kind(AttackCount, command.effects)) and weapon in multiattack(who)


def weapon_called(name: str, who: Combatant) -> Weapon | None:
    """`claws` finds a claw, and `claw` finds claws."""
    found = named_like(name, who.attacks) or named_like(name.removesuffix("s"), who.attacks)
    return found[0] if len(found) == 1 else None


def named_like(wanted: str, weapons: tuple[Weapon, ...]) -> list[Weapon]:
    """Those whose name starts so, or failing that, one of whose words does."""
    by_name = {as_one_word(each.name): each for each in weapons}
    found = [by_name[name] for name in starting_with(wanted, by_name)]
    return found or [each for each in by_name.values() if starting_with(wanted, each.name.split())]


def find_weapon(who: Combatant, wanted: str, ruleset: SheetRules) -> Weapon:
    """The weapon whose name starts so, improvised dice, or with neither, the one in hand."""
    if not wanted:
        if weapon := who.weapon or next(iter(who.attacks), ruleset.unarmed):
            return weapon
        raise Refused(f"{who.name} has no weapon. Add dice such as /d6, or: {who.id} set club (d6)")
    if re.fullmatch(DICE, wanted) and (wanted[0] in "d0123456789" or not named_like(wanted, who.attacks)):
        return Weapon("improvised", str(read_dice(wanted)))
    found = named_like(wanted, (*who.attacks, ruleset.unarmed) if ruleset.unarmed else who.attacks)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refused(f"/{wanted} could be {listed((each.name for each in found), 'or')}.")
    if items := named_like(wanted, who.items):
        raise Refused(f"The {items[0].name} is no attack. Type: {who.id} use {items[0].name}")
    has = listed(each.name for each in who.attacks) or "none"
    raise Refused(f"{who.name} has no weapon “{wanted}”. Weapons: {has}. Or give dice, such as /d4")
