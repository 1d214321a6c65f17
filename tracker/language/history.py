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

    def last_with_a_number(self, by: str = "", on: str = "") -> tuple[int, Command | None]:
        """The number and command of the latest typed attack, damage or healing, by or on those ids."""
        for number in range(len(self.entries), 0, -1):
            entry = self.entries[number - 1]
            command = entry.command
            if (
                not command
                or command.verb not in (ATTACK, ADJUST)
                or entry.automatic
                or entry.mark == "struck"
            ):
                continue
            doers = command.who if command.verb == ATTACK else [it.subject for it in command.effects]
            if (not by or by in doers) and (not on or on in (command.targets or command.who)):
                return number, command
        return len(self.entries), None
