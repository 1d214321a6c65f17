"""Saving an open fight, together with whatever it writes to the library."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.combatant import NEUTRAL, PARTY
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.events import Ended, Noted, Warned
from tracker.engine.journal import Journal, Open, Record, Undo, entries_in
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import listed
from tracker.play.writes import writes_of
from tracker.rulesets import find_ruleset
from tracker.storage.files import cause
from tracker.storage.folder import Folder, is_taken, name_of
from tracker.storage.format import Lineage, Summary
from tracker.storage.library_writes import Writes, in_step, library_of, relative
from tracker.storage.saves import Busy, Loaded, Writer

# An action is refused this far short of the limit, so that undo and `end` can still be saved.
_ROOM_TO_FINISH = 1_000_000


class FightFile:
    """The save of one open fight. With no writer, it can only be looked at."""

    def __init__(self, folder: Folder, path: Path, loaded: Loaded, writer: Writer | None) -> None:
        self.path, self._folder, self._header, self._writer = path, folder, loaded.header, writer
        self._ruleset = find_ruleset(loaded.header.rules)
        self.library = library_of(folder, self._ruleset.library_name)
        self.unsaved = ""  # why the last write failed
        self.notices = self.library.notices  # for the GM, who takes them off
        self._lineage = self._traced(loaded)
        if loaded.edited:
            self.notices.append(
                f"{name_of(path)} was edited outside the tracker, so its numbers may no longer match its log."
            )
        if writer:
            writer.adopt(loaded)

    def save(self, journal: Journal, open: Open) -> None:
        """A failure is kept in `unsaved`, and the fight goes on in memory."""
        if not self._writer:
            self.unsaved = "it is open for reading only"
            return
        try:
            self._write(self._writer, journal, open)
            self.unsaved = ""
        except OSError as error:
            self.unsaved = cause(error)
        except Busy as why:
            self.unsaved = str(why)
        except Exception as error:
            self.unsaved = self._folder.log_crash(error, "saving")
        self.notices += filter(None, [self._writer.notice])
        self._writer.notice = ""

    def admit(self, record: Record, journal: Journal, open: Open) -> list[Noted]:
        """Before the journal takes the record: refuse one that cannot be kept, and write to the library."""
        room = _ROOM_TO_FINISH // 2 if ends_the_fight(record) else _ROOM_TO_FINISH
        size = self._writer.size_with([*journal.records, record]) if self._writer else 0
        if size > limits.SAVE_BYTES - room and not isinstance(record, Undo):
            raise Refused(f"That would pass the limit of {limits.SAVE_BYTES // 10**6} MB for a save.")
        writes = writes_of(record, journal, self._ruleset)
        if writes or ends_the_fight(record):
            with self._saving_first() as writer:
                writer.require_its_folder()  # without which the party would seem to be empty
        inherited = journal.records[: self._lineage.inherited]
        if writes and isinstance(record, Undo) and any(each is journal.undoable for each in inherited):
            return [Warned("This fight is a copy, so the library and the party are left as they are.")]
        newer = self._write_together(writes, journal.with_record(record), open) if writes else []
        return [Warned(f"The library keeps its newer {listed(newer)}.")] if newer else []

    def save_as(self, where: str, journal: Journal, open: Open) -> None:
        """Write the fight under another name, or at a path, and go on there."""
        path = self._folder.elsewhere(where, name_of(self.path))
        if is_taken(path):
            raise Refused(f"{path} already exists. Choose another name.")
        self._folder.make_room_for(path)
        writer, lineage = Writer(path), self._lineage
        writer.adopt(Loaded(self._header, journal))
        try:
            self._write(writer, journal, open)
        except OSError as error:
            writer.close()
            raise Refused(f"Cannot write {path}: {cause(error)}.") from None
        if not self.unsaved:
            self.disown(journal, open, moved_to=str(path))
        self.close()
        self.path, self._writer, self._lineage, self.unsaved = path, writer, lineage, ""

    def disown(self, journal: Journal, open: Open, moved_to: str = "") -> None:
        """Make it a copy, which can no longer take back what it has written to the library."""
        self._lineage = Lineage(inherited=len(journal.records), moved_to=moved_to)
        self.save(journal, open)

    def close(self) -> None:
        if self._writer:
            self._writer.close()

    def _write_together(self, writes: Writes, journal: Journal, open: Open) -> list[str]:
        """Both the library and the save, or neither. Returns the names that the library kept as they were."""
        count = len(journal.records)
        with (
            in_step(writes, self._folder, self._ruleset.name, self.library, self.path, count) as newer,
            self._saving_first() as writer,
        ):
            self._write(writer, journal, open)
        return newer

    @contextmanager
    def _saving_first(self) -> Iterator[Writer]:
        if not self._writer:
            raise Refused("The fight is open for reading only, so the library must not change.")
        try:
            yield self._writer
        except OSError as error:
            raise Refused(
                f"The fight cannot be saved ({cause(error)}), so the library must not change either. "
                "Save it elsewhere first."
            ) from None

    def _write(self, writer: Writer, journal: Journal, open: Open) -> None:
        lineage = replace(self._lineage, file=relative(writer.path, self._folder.path))
        writer.write(journal, open, summary_of(self._ruleset, journal.state), lineage)

    def _traced(self, loaded: Loaded) -> Lineage:
        """If the file that it was written as is another, and is still there, this is a copy."""
        original = self._folder.path / loaded.lineage.file
        with suppress(OSError):
            if loaded.lineage.file and original.exists() and not original.samefile(self.path):
                return Lineage(inherited=len(loaded.journal.records))
        return replace(loaded.lineage, moved_to="")


def ends_the_fight(record: Record | None) -> bool:
    return any(isinstance(event, Ended) for entry in entries_in(record) for event in entry.events)


def summary_of(ruleset: Ruleset, state: Encounter) -> Summary:
    standing = [who for who in state.combatants.values() if who.is_fighting and not ruleset.is_marker(who)]
    party = [who.name for who in standing if who.side == PARTY]
    foes = [who.name for who in standing if who.side not in (PARTY, NEUTRAL)]
    sides = [listed(party, most=4), listed(foes, most=4)]
    return Summary(ruleset.name, state.round, " against ".join(filter(None, sides)), state.ended)
