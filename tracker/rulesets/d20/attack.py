"""The attack: a d20 against AC, and on a hit its damage."""

import re
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine import portions
from tracker.engine.combatant import Combatant
from tracker.engine.commands import BONUS, Attack
from tracker.engine.consequences import mention_defences
from tracker.engine.damage import TYPES, types_of_dice
from tracker.engine.dice import Dice
from tracker.engine.effects import DAMAGE, AttackCount, of_kind
from tracker.engine.events import Noted, Resolved
from tracker.engine.figures import Figure, because
from tracker.engine.outcomes import UNKNOWN_DAMAGE, Outcome
from tracker.engine.questions import Keep, Number, Roll, Rolled
from tracker.engine.reactions import react
from tracker.engine.ruleset import Option
from tracker.engine.scene import Scene
from tracker.engine.sheet import Weapon
from tracker.engine.swings import Swing
from tracker.engine.text import by_its_title, comparable
from tracker.rulesets.d20 import sheet

HIT, CRITICAL = "hit", "crit"
_OF_WEAPONS = ("bludgeoning", "piercing", "slashing")
_MORE = "more damage"
_MORE_WRITTEN = rf"plus (?P<amount>[0-9]{{1,6}}) (?P<subject>{'|'.join(TYPES)})"
_SHORT = 40  # characters, as in a trait's bare name
OPTIONS = (
    Option("+2", "to hit", r"(?P<amount>[+-][0-9]{1,6})", BONUS),
    Option(HIT, "it hit: one attack, with no d20", effect=lambda found: AttackCount(1)),
    Option("plus 4 fire", "more damage, of another type", _MORE_WRITTEN, _MORE),
    Option("once", "one attack, whatever the sheet says", effect=lambda found: AttackCount(1)),
    Option(
        sheet.RANGED, "for a weapon that is not on the sheet", implied_by=("shoot", "shot", "fire", "snipe")
    ),
)
_MISS = Outcome("miss", "miss", "quiet", "Misses")
OUTCOMES = (_MISS, Outcome(HIT, "hit", "good", "Hits"))


class Edge(Struct, frozen=True):
    """What the situation does to one attack."""

    keep: Keep = "sum"  # of two d20s, if it is not the sum
    why: str = ""  # for the preview and the log
    is_sure: bool = False  # it hits with no d20
    is_critical: bool = False  # if it hits


class Game(Struct, frozen=True, kw_only=True):
    """Where the games' attacks differ."""

    armor_class: Callable[[Combatant], Figure]
    """Ascending."""

    ac_in_words: Callable[[int], str] = str
    usual_bonus: Callable[[Combatant], int] = lambda who: 0
    """To hit, with a weapon that gives none."""

    edge: Callable[[Combatant, Combatant, Weapon, bool, Attack], Edge]
    """Of an attacker on a target, with a weapon that is ranged or not."""

    has_critical_hits: bool = False
    least_damage: int = 0

    def bonus(self, who: Combatant, weapon: Weapon) -> Figure:
        own = sheet.own_bonus(weapon)
        return who.figure(sheet.ATTACKS, self.usual_bonus(who) if own is None else own, weapon)

    def attack(self, scene: Scene, command: Attack) -> None:
        scene.arm(command)
        for swing in scene.swings(command):
            for id in swing.targets:
                self._strike(scene, command, swing, scene[id])
                react(scene)  # its save comes before the next attack

    def _strike(self, scene: Scene, command: Attack, swing: Swing, target: Combatant) -> None:
        attacker, weapon = scene[swing.attacker], swing.weapon
        is_ranged = weapon.has(sheet.RANGED) or sheet.RANGED in command.options
        edge = self.edge(attacker, target, weapon, is_ranged, command)
        opening = f"{attacker.name} → {target.name}{swing.named}"
        if scene.narrating:
            _show_what_is_by_hand(scene, attacker)
        if not weapon.dice and swing.types.isdisjoint(TYPES):
            mention_defences(scene, target, _OF_WEAPONS)
        if edge.is_sure or HIT in command.options:
            scene.title = f"{opening} · {_with_its_dice(weapon)}"
            outcome, arithmetic = HIT, edge.why if edge.is_sure else ""
        else:
            outcome, arithmetic = self._roll_to_hit(scene, command, swing, target, edge)
        if outcome == _MISS.key:
            scene.emit(
                Resolved(
                    target.id, attacker.id, outcome, weapon=weapon.name if swing.is_one_of_several else ""
                )
            )
            scene.say(f"{opening}: {arithmetic}. Miss.")
            return
        if edge.is_critical or CRITICAL in command.options:
            outcome = CRITICAL
        scene.so_far = "CRITICAL HIT" if outcome == CRITICAL else "HIT"
        scene.say(f"{opening}: {f'{arithmetic}. ' if arithmetic else ''}{scene.so_far}.")
        self._land(scene, command, swing, target, outcome)
        scene.so_far = ""

    def _roll_to_hit(
        self, scene: Scene, command: Attack, swing: Swing, target: Combatant, edge: Edge
    ) -> tuple[str, str]:
        attacker, weapon, armor = scene[swing.attacker], swing.weapon, self.armor_class(target)
        bonus = self.bonus(attacker, weapon)
        added = bonus.value + sum(it.amount or 0 for it in of_kind(BONUS, command.effects))
        against = f"AC {self.ac_in_words(armor.value)}{because(armor.causes)}" if scene.narrating else ""
        if scene.narrating:
            needs = f"needs {min(20, max(2, armor.value - added))}"
            arms = f"{_with_its_dice(weapon)} at {added:+}" if weapon.dice or added else "a total"
            scene.title = f"{attacker.name} → {target.name} · {arms} against {against}"
            scene.title += f", {needs}" if weapon.dice or added else ""
            if edge.why:
                scene.hint(f"{edge.why[0].upper()}{edge.why[1:]}.", "strong")
        roll = sheet.d20_roll(
            f"{attacker.id}>{target.id} to hit",
            f"{attacker.name} attacks {target.name}{swing.named}",
            attacker,
            sheet.extra_dice(attacker, sheet.ATTACK_DIE, weapon),
            added,
            armor.value,
            edge.keep,
        )
        rolled = scene.ask.roll(roll)
        natural = rolled.kept
        if natural == 20 and self.has_critical_hits:
            outcome = CRITICAL
        elif natural == 20 or CRITICAL in command.options or (natural != 1 and rolled.total >= armor.value):
            outcome = HIT
        else:
            outcome = _MISS.key
        if not scene.narrating:
            return outcome, ""
        is_natural = f", a natural {natural}" if natural in (1, 20) else ""
        why = f", with {edge.why}" if edge.why and rolled.faces else ""
        return (
            outcome,
            f"{rolled}{because(bonus.causes) if rolled.faces else ''}{why}{is_natural} against {against}",
        )

    def _land(self, scene: Scene, command: Attack, swing: Swing, target: Combatant, outcome: str) -> None:
        attacker, weapon = scene[swing.attacker], swing.weapon
        pair, purpose = f"{attacker.id}>{target.id}", f"{attacker.name}'s damage to {target.name}"
        result = Resolved(
            target.id, attacker.id, outcome, weapon=weapon.name if swing.is_one_of_several else ""
        )
        if weapon.dice == "0":  # a touch, which only does what hangs on it
            scene.emit(result)
            return
        if weapon.dice:
            roll = Roll(pair, purpose, (), by=attacker.id, takes_any_total=attacker.pc)
            dice = _damage_dice(attacker, swing, outcome)
            rolled = portions.roll_portions(
                scene, roll, dice, swing.types, [] if swing.overrules_defences else [target]
            )
        else:
            scene.emit(replace(result, extras=(UNKNOWN_DAMAGE,)))
            result = Resolved(target.id, attacker.id)
            total = scene.ask.number(Number(pair, f"{purpose}: type the total.", usual=0, by=attacker.id))
            rolled = [portions.Portion(Rolled(Roll(pair, purpose, ()), total), swing.types)]
        for more in of_kind(_MORE, command.effects):
            called = Rolled(Roll(pair, purpose, ()), more.amount or 0)
            rolled.append(portions.Portion(called, frozenset({more.subject}), more.subject))
        harm = replace(swing.harm(target.id, 0), outcome=outcome)
        wounded = portions.wound(scene, harm, rolled, least=self.least_damage if weapon.dice else 0)
        scene.emit(replace(result, damage=wounded.amount))
        if scene.narrating:
            source = f" from {portions.in_words(rolled)}" if rolled[0].rolled.faces else ""
            scene.say(f"{wounded.amount} DAMAGE{source}: {wounded.words}.", "strong")


def _damage_dice(attacker: Combatant, swing: Swing, outcome: str) -> Dice:
    """A critical hit doubles the dice. A type that the line names takes the place of the first one."""
    written, times = swing.weapon.damage, 2 if outcome == CRITICAL else 1
    terms = [term * times for term in written.terms]
    named = sorted(swing.added_types.intersection(TYPES) - {"silver", "magic"})
    if named and terms and named[0] not in types_of_dice(written):
        terms[0] = tuple(replace(die, kind=named[0]) for die in terms[0])
    return Dice(tuple(terms), attacker.figure(DAMAGE, written.bonus, swing.weapon).value)


def _with_its_dice(weapon: Weapon) -> str:
    return weapon.name if weapon.dice in ("", "0") else f"{weapon.name} {weapon.dice}"


def _show_what_is_by_hand(scene: Scene, attacker: Combatant) -> None:
    """Whatever of the attacker's may bear on an attack. Its weapon's is shown in every ruleset."""
    bearing = [
        by_its_title(text)
        for text in attacker.by_hand()
        if len(text) < _SHORT
        or re.search(r"\b(?:attacks?|hits?(?! (?:point|dice))|charges?)\b", comparable(text))
    ]
    reminder = Noted(f"By hand: {' · '.join(bearing)}", "great")
    if bearing and reminder not in scene.hints:
        scene.hints.append(reminder)
