"""The table that an action works at: it reads the state, asks questions and emits events."""

from collections.abc import Mapping, Sequence

from msgspec import Struct, field

from tracker.engine import events
from tracker.engine.combatant import TEMP, Combatant, Weapon
from tracker.engine.commands import Command
from tracker.engine.dice import Dice, largest_first
from tracker.engine.encounter import Encounter
from tracker.engine.evolve import evolve
from tracker.engine.questions import Answers, Offer, Roll, Rolled
from tracker.engine.sheets import SheetRules
from tracker.engine.swings import Swing, swings_of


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
        self, ruleset: SheetRules, state: Encounter, answers: Answers, narrating: bool = True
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
        """Append something that may be done once this action is recorded, such as an attack in return."""
        self.lead_in = ""
        """Goes before the next line that is said, to give its cause: `Burning, `."""
        self.succeeded: bool | None = None
        """A test sets this, so that one which was a save can end its condition."""
        self.line_swings: Sequence[Swing] = ()
        """While an attack is resolved a swing at a time, all that its line makes."""
        self.due_swings: Sequence[Swing] = ()
        self.events: list[events.Event] = []
        self.hints: list[events.Noted] = []
        self.follow_ups: list[Command] = []
        self.earlier_ids = _NO_CORRECTION

    def __getitem__(self, id: str) -> Combatant:
        """That combatant as it is now. It does not follow later events, so ask again after one."""
        return self.state[id]

    def emit(self, event: events.Event) -> None:
        """Apply the event at once, and announce whatever it makes expire."""
        starts = isinstance(event, events.TurnStarted) and event.who not in self.state.begun
        expired = evolve(self.state, event)
        self.events.append(event)
        if not self.narrating:
            return
        for who, condition in expired:
            self.announce(events.Expired(f"{self[who].name} is no longer {condition.name}."))
        if starts and (reminder := self.ruleset.reminder(self[self.state.up[-1]])):
            self.announce(events.Reminded(reminder))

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
        if after.status != before.status:
            parts.append(after.status or "standing again")
        return f"{after.name} {', '.join(parts) or 'is unchanged'}"

    def swings(self, command: Command) -> Sequence[Swing]:
        """The single attacks that are to be resolved now: all of the line's, or the next of several."""
        return self.due_swings or swings_of(command, self.state, self.ruleset)

    def line_if_starting(self, swings: Sequence[Swing]) -> Sequence[Swing]:
        """All of the line's swings if those are its first, for what is checked only once. Otherwise none."""
        if not self.due_swings:
            return swings
        first = next((swing for swing in self.line_swings if swing.targets), None)
        return self.line_swings if any(swing is first for swing in swings) else ()

    def arm(self, command: Command) -> dict[str, Weapon]:
        """Check an attack's targets, and give each attacker the weapon that the line means, by id.

        An attack calls this first. A named weapon is taken in hand, unless it has uses.
        """
        for id in command.targets:
            self.ruleset.require_target(self[id])
        weapons = {}
        for swing in self.swings(command):
            who, weapon = self[swing.attacker], swing.weapon
            weapons[who.id] = weapon
            if command.weapon and weapon in who.weapons and weapon != who.weapon and not weapon.limit:
                self.emit(events.Changed(who.id, in_hand=weapon.name))
            if not swing.nth and not who.is_fighting:
                self.warn(f"{who.name} attacks while {who.status}.")
        return weapons
