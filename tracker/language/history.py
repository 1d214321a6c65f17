"""What plain phrases and completion need to know of the log."""

from collections.abc import Sequence

from msgspec import Struct

from tracker.engine.commands import ADJUST, ATTACK, Command
from tracker.engine.events import ConditionSet, Joined
from tracker.engine.journal import Entry


class History(Struct, frozen=True):
    """The entries before a line."""

    entries: Sequence[Entry]

    def conditions(self) -> list[str]:
        """Those used so far, the latest first."""
        conditions = []
        kinds = {ConditionSet, Joined}  # sifting by these first is five times as quick in a long fight
        for event in [it for entry in reversed(self.entries) for it in entry.events if type(it) in kinds]:
            if isinstance(event, ConditionSet):
                conditions.append(event.condition)
            elif isinstance(event, Joined):
                conditions += event.combatant.conditions
        return [condition.name for condition in conditions if condition.value is None]

    def last_attack(self, id: str) -> Command | None:
        commands = (entry.command for entry in reversed(self.entries) if entry.mark != "struck")
        return next((it for it in commands if it and it.verb == ATTACK and id in it.who), None)

    def last_with_a_number(self) -> tuple[int, Command | None]:
        """The number and command of the latest attack, damage or healing that was typed."""
        for number in range(len(self.entries), 0, -1):
            entry = self.entries[number - 1]
            has_one = entry.command is not None and entry.command.verb in (ATTACK, ADJUST)
            if has_one and not entry.automatic and entry.mark != "struck":
                return number, entry.command
        return len(self.entries), None
