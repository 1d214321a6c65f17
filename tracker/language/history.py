"""What sentences need to know of the log."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from tracker.engine.answers import is_by_app
from tracker.engine.commands import Adjustment, Attack, Command, Damage, NextTurn, Note
from tracker.engine.journal import Entry


class History(Struct, frozen=True):
    """The entries before a line."""

    entries: Sequence[Entry]

    def last_attack(self, id: str) -> Attack | None:
        commands = (entry.command for entry in reversed(self.entries) if entry.mark != "struck")
        return next((it for it in commands if isinstance(it, Attack) and id in it.who), None)

    def deeds(self) -> Iterator[tuple[int, Entry, Command]]:
        """What a second thought could be about, the latest first, each with its number in the log."""
        for number in range(len(self.entries), 0, -1):
            entry = self.entries[number - 1]
            was_said = not entry.automatic or not all(map(is_by_app, entry.answers))
            stands = was_said and entry.mark != "struck"
            if stands and entry.command and not isinstance(entry.command, NextTurn | Note):
                yield number, entry, entry.command


def doers(command: Command) -> list[str]:
    """Damage and healing are done to their WHO, by whoever they are `from`."""
    if isinstance(command, Adjustment):
        return command.dealers if isinstance(command, Damage) else []
    return list(command.who)
