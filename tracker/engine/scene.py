"""The table that an action works at: it reads the state, asks questions and emits events."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct, field
from msgspec.structs import replace

from tracker.engine import events
from tracker.engine.combatant import Combatant
from tracker.engine.commands import Attack, Command
from tracker.engine.damage import Harm, Wounded, after_defences
from tracker.engine.dice import Dice, largest_first
from tracker.engine.encounter import Encounter
from tracker.engine.evolve import evolve
from tracker.engine.happenings import Happening
from tracker.engine.offers import Offer
from tracker.engine.questions import Answers, Roll, Rolled
from tracker.engine.sheet import TEMP, Weapon
from tracker.engine.status import downed_by
from tracker.engine.swings import Swing, is_part_of_a_multiattack, swings_of

if TYPE_CHECKING:
    from tracker.engine.ruleset import Ruleset


class EarlierIds(Struct, frozen=True):
    """In a correction, the ids that `add` must respect. Each maps to the name that it joined under."""

    own: Mapping[str, str] = field(default_factory=dict)  # those that the old entry gave, to be given again
    taken: Mapping[str, str] = field(default_factory=dict)  # all that the fight has given, later ones too
    keep_names: bool = False  # the line is the same as before, so the names are too


_NO_CORRECTION = EarlierIds()


class Scene:
    """One run of an action, on a private copy of the state.

    An action may be stopped at any question and run again from the top, so it must change nothing except
    through its scene. Whoever made the scene decides afterwards whether to record what was emitted.
    """

    def __init__(
        self, ruleset: "Ruleset", state: Encounter, answers: Answers, narrating: bool = True
    ) -> None:
        self.ruleset = ruleset
        self.state = state.copy()
        """The fight, with every event so far applied. Change it only with `emit`."""
        self.ask = answers
        """Asks for a roll, a choice or a number. With no answer yet, it raises, which stops the action."""
        self.narrating = narrating
        """Off for odds and forecasts, where an action may skip its prose but must emit the same events."""
        self.title = ""
        """Heads the preview. Set it before the first question."""
        self.so_far = ""
        """An attack's result in brief, if it is known while dice are still to come: `HIT for 3 dice`."""
        self.offers: list[Offer] = []
        self.lead_in = ""
        """Goes before the next line that is said, to give its cause: `Burning, `."""
        self.line_swings: Sequence[Swing] = ()
        """While an attack is resolved a swing at a time, all that its line makes."""
        self.due_swings: Sequence[Swing] = ()
        self.events: list[events.Event] = []
        self.hints: list[events.Noted] = []
        self.follow_ups: list[Command] = []
        self.unseen: list[Happening] = []
        """What the rules have yet to react to."""
        self._keys: set[str] = set()
        self.earlier_ids = _NO_CORRECTION

    def __getitem__(self, id: str) -> Combatant:
        """That combatant as it is now. It does not follow later events, so ask again after one."""
        return self.state[id]

    def emit(self, event: events.Event) -> None:
        """Apply the event at once, and announce whatever it makes expire."""
        expired = evolve(self.state, event)
        self.events.append(event)
        self.unseen.append(event)
        for who, condition in expired if self.narrating else ():
            self.announce(events.Expired(f"{self[who].name} is no longer {condition.name}."))

    def change(self, id: str, **parts: object) -> None:
        """Emit a change to those parts of its status."""
        self.emit(events.StatusChanged.of(id, **parts))

    def offer(
        self,
        command: Command,
        prompt: str,
        *,
        default: bool = False,
        title: str = "",
        side: str = "",
        needs: str = "",
        to_its_player: str = "",
    ) -> None:
        """Let the GM run the command once this action is recorded. Enter takes the `default`."""
        self.offers.append(Offer(command, prompt, default, title, side, needs, to_its_player))

    def unused_key(self, key: str) -> str:
        """For a question that one action may ask more than once."""
        while key in self._keys:
            key += " again"
        self._keys.add(key)
        return key

    def announce(self, note: events.Noted) -> None:
        """Add a note of any kind to the log."""
        if self.narrating:
            self.events.append(note)

    def say(self, text: str, tone: events.Tone = "") -> None:
        """Add a line to the log, unless it is empty."""
        if text and self.lead_in:
            text, tone, self.lead_in = self.lead_in + text, tone or "clock", ""
        if text and self.narrating:
            self.events.append(events.Noted(text, tone))

    def warn(self, text: str) -> None:
        """Log that the rules were stretched. A correction that causes a new warning flags the entry."""
        self.announce(events.Warned(text))

    def hint(self, text: str, tone: events.Tone = "quiet") -> None:
        """Add a line to the preview, which is never logged."""
        self.hints.append(events.Noted(text, tone))

    def then(self, command: Command) -> None:
        """Have the command run after this action, as a numbered entry of its own that is undone with it.

        The app rolls its dice, and it must ask nothing else. If it emits nothing, it makes no entry.
        """
        self.follow_ups.append(command)

    def throw(self, key: str, purpose: str, dice: Dice, *, unasked: bool = False, by: str = "") -> Rolled:
        """Roll written dice for their total. The `key` must be this roll's alone, and the same on each run.

        If `unasked`, the app rolls them without a prompt. `by` is as in a `Roll`.
        """
        if not dice.terms:
            return Rolled(Roll(key, purpose, ()), dice.bonus)
        roll = Roll(key, purpose, largest_first(dice.each), dice.bonus, self.ruleset.keep(dice), by=by)
        return self.ask.roll(roll, unasked=unasked)

    def hurt(self, harm: Harm) -> Wounded:
        """The one path of all damage: defences, temporary points, the pools, and then the reactions."""
        before, pool = self[harm.target], harm.pool or self.ruleset.main_pool
        amount, reason = after_defences(before, harm)
        amount = max(0, amount - harm.already_taken)
        track, is_main = self.ruleset.track(before, pool), pool == self.ruleset.main_pool
        guard = [TEMP] if is_main and before.left(TEMP) else []
        has_a_pool = any(name in before.pools for name in track)
        if is_main and not has_a_pool and amount > before.left(TEMP):
            self.change(before.id, override=downed_by("damage"))
        words = self._take_off(before, amount, [*guard, *track])
        if not has_a_pool and not is_main:
            words = f"{before.name} has no {self.ruleset.label(pool)} to lose"
        if reason:
            words = f"{reason}: {words}" if amount else reason
        wounded = Wounded(replace(harm, pool=pool), amount, before, words)
        self.unseen.append(wounded)
        return wounded

    def drain(self, id: str, amount: int, pool: str) -> str:
        """`hurt`, with the types of the attack that is being resolved. It says what changed."""
        swing = next((swing for swing in self.due_swings if id in swing.targets), None)
        return self.hurt(swing.harm(id, amount, pool) if swing else Harm(id, amount, pool)).words

    def spend(self, id: str, amount: int, *pools: str) -> str:
        """Take a cost off each pool in turn, and say what changed. Unlike damage, it sets nothing off."""
        return self._take_off(self[id], amount, pools)

    def _take_off(self, before: Combatant, amount: int, pools: Sequence[str]) -> str:
        chain = [name for name in pools if name in before.pools]
        for name in chain:
            taken = amount if name == chain[-1] else min(amount, before.left(name))
            if taken:
                self.emit(events.PoolChanged(before.id, name, -taken))
            amount -= taken
        return self.change_since(before, *chain) if self.narrating else ""

    def refill(self, id: str, *pools: str) -> str:
        """Fill those of the pools that this one has, and say what changed."""
        before = self[id]
        present = [name for name in pools if name in before.pools]
        for name in present:
            self.emit(events.PoolChanged(id, name, before.pools[name].max - before.pools[name].floor))
        return self.change_since(before, *present)

    def change_since(self, before: Combatant, *pools: str) -> str:
        """How those pools differ from `before`, in words that are not yet logged: `Wolf 7 → 0, down`."""
        after = self[before.id]
        changed = [name for name in pools if before.left(name) != after.left(name)]
        goes_without_saying = changed == [self.ruleset.main_pool] and not after.name[-1:].isdigit()
        labels = {name: f"{self.ruleset.label(name)} " for name in changed if not goes_without_saying}
        parts = [f"{labels.get(name, '')}{before.left(name)} → {after.left(name)}" for name in changed]
        if after.why_not_fighting != before.why_not_fighting:
            parts.append(after.why_not_fighting or "standing again")
        return f"{after.name} {', '.join(parts) or 'is unchanged'}"

    def swings(self, command: Attack) -> Sequence[Swing]:
        """The single attacks that are to be resolved now: all of the line's, or the next of several."""
        return self.due_swings or swings_of(command, self.state, self.ruleset)

    def line_if_starting(self, swings: Sequence[Swing]) -> Sequence[Swing]:
        """All of the line's swings if those are its first, for what is checked only once. Otherwise none."""
        if not self.due_swings:
            return swings
        first = next((swing for swing in self.line_swings if swing.targets), None)
        return self.line_swings if any(swing is first for swing in swings) else ()

    def arm(self, command: Attack) -> dict[str, Weapon]:
        """Check an attack's targets, and give each attacker the weapon that the line means, by id.

        An attack calls this first. A named weapon is taken in hand, unless it has uses or is one
        attack of a Multiattack.
        """
        for id in command.targets:
            self.ruleset.require_target(self[id])
        weapons = {}
        for swing in self.swings(command):
            who, weapon = self[swing.attacker], swing.weapon
            weapons[who.id] = weapon
            is_another = command.weapon and weapon in who.weapons and weapon != who.weapon
            if is_another and not weapon.is_limited and not is_part_of_a_multiattack(command, weapon, who):
                self.change(who.id, in_hand=weapon.name)
        return weapons
