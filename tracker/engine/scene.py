"""The table that an action works at: it reads the state, asks questions and emits events."""

import re

from tracker.engine import events
from tracker.engine.combatant import TEMP, Combatant, Weapon
from tracker.engine.dice import DICE, Dice, largest_first, read_dice
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.evolve import evolve
from tracker.engine.questions import Answers, Offer, Roll, Rolled
from tracker.engine.ruleset import Command, Ruleset
from tracker.engine.text import listed, squash, starting_with


class Scene:
    def __init__(self, ruleset: Ruleset, state: Encounter, answers: Answers, narrating: bool = True) -> None:
        self.ruleset = ruleset
        self.state = state.copy()
        self.ask = answers
        self.narrating = narrating  # off for odds and forecasts, where rules may skip their prose
        self.events: list[events.Event] = []
        self.offers: list[Offer] = []
        self.title = ""  # heads the preview
        self.hints: list[events.Noted] = []  # shown in the preview, and never logged
        # In a correction, the names by id: of those whom the old entry added, and of all who ever join.
        self.spare_ids: dict[str, str] = {}
        self.later_ids: dict[str, str] = {}

    def __getitem__(self, id: str) -> Combatant:
        return self.state[id]

    def emit(self, event: events.Event) -> None:
        resumes = self.narrating and isinstance(event, events.TurnStarted) and event.who in self.state.begun
        expired = evolve(self.state, event)
        self.events.append(event)
        if not self.narrating:
            return
        for who, condition in expired:
            self.say(f"{self[who].name} is no longer {condition.name}.", "clock")
        if isinstance(event, events.TurnStarted) and not resumes:
            self.say(self.ruleset.reminder(self[event.who]), "clock")

    def say(self, text: str, tone: events.Tone = "") -> None:
        if text and self.narrating:
            self.events.append(events.Noted(text, tone))

    def hint(self, text: str, tone: events.Tone = "quiet") -> None:
        self.hints.append(events.Noted(text, tone))

    def throw(self, key: str, purpose: str, dice: Dice, *, unasked: bool = False) -> Rolled:
        """Roll written dice for their total."""
        roll = Roll(key, purpose, largest_first(dice.each), dice.bonus, self.ruleset.keep(dice))
        return self.ask.roll(roll, unasked=unasked)

    def drain(self, id: str, amount: int, *pools: str) -> str:
        """Take damage off each pool in turn, and say what changed. Temporary points guard the main pool."""
        before = self[id]
        guarded = pools[0] == self.ruleset.main_pool and before.left(TEMP)
        chain = [name for name in ((TEMP, *pools) if guarded else pools) if name in before.pools]
        for name in chain:
            taken = amount if name == chain[-1] else min(amount, before.left(name))
            if taken:
                self.emit(events.PoolChanged(id, name, -taken))
            amount -= taken
        return self.change_since(before, *chain) if self.narrating else ""

    def refill(self, id: str, *pools: str) -> str:
        before = self[id]
        present = [name for name in pools if name in before.pools]
        for name in present:
            self.emit(events.PoolChanged(id, name, before.pools[name].max - before.pools[name].floor))
        return self.change_since(before, *present)

    def change_since(self, before: Combatant, *pools: str) -> str:
        """`Wolf 7 → 0, down`"""
        after = self[before.id]
        changed = [name for name in pools if before.left(name) != after.left(name)]
        goes_without_saying = changed == [self.ruleset.main_pool] and not after.name[-1:].isdigit()
        labels = {name: f"{self.ruleset.label(name)} " for name in changed if not goes_without_saying}
        parts = [f"{labels.get(name, '')}{before.left(name)} → {after.left(name)}" for name in changed]
        if after.status != before.status:
            parts.append(after.status or "standing again")
        return f"{after.name} {', '.join(parts) or 'is unchanged'}"

    def arm(self, command: Command) -> dict[str, Weapon]:
        """Check an attack's targets, and give each attacker the weapon that the line means."""
        for id in command.targets:
            self.ruleset.require_target(self[id])
        weapons = {}
        for id in command.who:
            who = self[id]
            weapons[id] = weapon = find_weapon(who, command.weapon, self.ruleset)
            if command.weapon and weapon in who.weapons and weapon != who.weapon:
                self.emit(events.Changed(id, in_hand=weapon.name))
            if who.down:
                self.say(f"{who.name} attacks while {who.status}.", "warning")
        return weapons


def find_weapon(who: Combatant, wanted: str, ruleset: Ruleset) -> Weapon:
    """The weapon whose name starts so, improvised dice, or with neither, the one in hand."""
    if not wanted:
        if weapon := who.weapon or ruleset.unarmed:
            return weapon
        raise Refused(f"{who.name} has no weapon. Add dice such as /d6, or: {who.id} set club (d6)")
    if re.fullmatch(DICE, wanted):
        return Weapon("improvised", str(read_dice(wanted)))
    weapons = {squash(each.name): each for each in (*who.weapons, *filter(None, [ruleset.unarmed]))}
    found = starting_with(wanted, weapons) or [
        name for name, each in weapons.items() if starting_with(wanted, each.name.split())
    ]
    if len(found) == 1:
        return weapons[found[0]]
    if found:
        raise Refused(f"/{wanted} could be {listed((weapons[name].name for name in found), 'or')}.")
    has = listed(each.name for each in who.weapons) or "none"
    raise Refused(f"{who.name} has no weapon “{wanted}”. Weapons: {has}.")
