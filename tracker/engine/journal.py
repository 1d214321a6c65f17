"""The append-only record of a fight, and the entries and state that it adds up to."""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import Literal

from tracker.engine.answers import Answer, is_unasked
from tracker.engine.commands import AnyCommand, Command
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.events import Event, Noted
from tracker.engine.evolve import evolve
from tracker.engine.offers import Offer
from tracker.engine.saved import Saved

_CHECKPOINT_EVERY = 50  # entries; undo replays from the nearest one


class _Record(Saved, frozen=True, tag_field="is"):
    """One item of the journal. Its tag is its name in a save."""


class Entry(_Record, frozen=True, tag="entry"):
    """One finished action, which has a number in the log."""

    line: str  # only to show
    answers: tuple[Answer, ...] = ()
    events: tuple[Event, ...] = ()
    mark: Literal["", "fixed", "struck", "rejudged"] = ""
    flag: str = ""  # why it no longer fits after a correction
    command: AnyCommand | None = None  # none if a format 1 line could not be read
    offers: tuple[Offer, ...] = ()  # those that it made
    follow_ups: tuple[AnyCommand, ...] = ()  # of the entries that it led to
    automatic: bool = False  # it is such a follow-up
    stands_for: AnyCommand | None = None  # the follow-up whose place it took, if it was fixed to be another
    spare: tuple[Answer, ...] = ()  # no longer asked for since a correction, and kept in case another asks

    @property
    def typed(self) -> str:
        """The line with its dice, as it would be typed again."""
        answers = [answer.given for answer in self.answers if not is_unasked(answer)]
        return (self.command or Command()).with_answers(self.line, answers)

    @property
    def notes(self) -> list[Noted]:
        return [event for event in self.events if isinstance(event, Noted)]


class Batch(_Record, frozen=True, tag="batch"):
    """An entry and its follow-ups: several numbered entries from one Enter, which undo as one."""

    entries: tuple[Entry, ...]

    def __post_init__(self) -> None:
        if not self.entries:
            raise ValueError("a batch needs entries")

    @property
    def line(self) -> str:
        return self.entries[0].line


class Revision(Saved, frozen=True):
    """What takes the place of the entry with that number."""

    number: int
    entry: Entry


class Correction(_Record, frozen=True, tag="correction"):
    """A fix or a strike, with every later entry that it changed."""

    line: str
    revisions: tuple[Revision, ...]


class Undo(_Record, frozen=True, tag="undo"):
    """Takes back the latest entry, batch or correction that still stands."""

    offers: tuple[Offer, ...] = ()  # those that were open, for redo to open again


class Redo(_Record, frozen=True, tag="redo"):
    """Brings back what the latest undo took."""


Undoable = Entry | Batch | Correction
Record = Undoable | Undo | Redo


def entries_in(record: Record | None) -> tuple[Entry, ...]:
    """The new entries that the record adds to the log."""
    if isinstance(record, Batch):
        return record.entries
    return (record,) if isinstance(record, Entry) else ()


class Pending(Saved, frozen=True):
    """An action that waits for an answer."""

    line: str  # only to show
    answers: tuple[Answer, ...] = ()
    rolling: bool = False  # `r` was given
    fixing: int | None = None  # the entry that it will replace
    command: AnyCommand | None = None  # none if a format 1 line could not be read


class Open(Saved, frozen=True):
    """Whatever the GM has still to answer."""

    pending: Pending | None = None
    offers: tuple[Offer, ...] = ()


class BadRecord(Refused):
    """The record at `index` cannot follow those before it."""

    def __init__(self, index: int, why: object) -> None:
        super().__init__(str(why))
        self.index = index


class Journal:
    """The records of a fight, which only grow, and the entries and state that they add up to."""

    def __init__(self, start: Encounter, records: Iterable[Record] = ()) -> None:
        self.records = list(records)
        self.entries: list[Entry] = []  # entry N is at N - 1
        self._done: list[tuple[Undoable, Sequence[Revision]]] = []  # with what each replaced
        self._undone: list[tuple[Undoable, Undo]] = []
        self._checkpoints = [start]
        for index, record in enumerate(self.records):
            try:
                self._arrange(record)
            except Refused as why:
                raise BadRecord(index, why) from None
        self.state = self.state_after(len(self.entries))

    @property
    def undoable(self) -> Undoable | None:
        return self._done[-1][0] if self._done else None

    @property
    def redoable(self) -> Undoable | None:
        return self._undone[-1][0] if self._undone else None

    @property
    def standing(self) -> list[Undoable]:
        """The entries, batches and corrections that are not undone, in the order that they were made."""
        return [record for record, _ in self._done]

    @property
    def offers_to_redo(self) -> tuple[Offer, ...]:
        """Those that were open when `redoable` was undone."""
        return self._undone[-1][1].offers if self._undone else ()

    @property
    def flagged(self) -> list[int]:
        return [number for number, entry in enumerate(self.entries, 1) if entry.flag]

    def versions(self, number: int) -> list[Entry]:
        """That entry as it was first made, and then as each correction left it."""
        earlier = [each.entry for _, replaced in self._done for each in replaced if each.number == number]
        return [*earlier, self.entries[number - 1]]

    def append(self, record: Record) -> None:
        """Add the record, or raise and leave everything as it was."""
        before = self.entries.copy(), self._done.copy(), self._undone.copy(), self._checkpoints.copy()
        try:
            untouched = self._arrange(record)
            del self._checkpoints[untouched // _CHECKPOINT_EVERY + 1 :]
            self.state = self.state_after(len(self.entries))
        except BaseException:
            self.entries, self._done, self._undone, self._checkpoints = before
            raise
        self.records.append(record)

    def copy(self) -> "Journal":
        other = copy(self)
        other.records, other.entries = self.records.copy(), self.entries.copy()
        other._done, other._undone = self._done.copy(), self._undone.copy()
        other._checkpoints = self._checkpoints.copy()
        return other

    def with_record(self, record: Record) -> "Journal":
        """The journal as it would be, leaving this one as it is."""
        other = self.copy()
        other.append(record)
        return other

    def state_after(self, count: int) -> Encounter:
        """The state that the first `count` entries give."""
        nearest = min(count // _CHECKPOINT_EVERY, len(self._checkpoints) - 1)
        state = self._checkpoints[nearest].copy()
        for index in range(nearest * _CHECKPOINT_EVERY, count):
            try:
                for event in self.entries[index].events:
                    evolve(state, event)
            except Refused as why:
                raise BadRecord(self._record_behind(self.entries[index]), why) from None
            if index + 1 == len(self._checkpoints) * _CHECKPOINT_EVERY:
                self._checkpoints.append(state.copy())
        return state

    def _arrange(self, record: Record) -> int:
        """Bring the entries up to date, and return how many at the start are untouched."""
        if isinstance(record, Undo):
            if not self._done:
                raise Refused("There is nothing to undo.")
            action, replaced = self._done.pop()
            self._undone.append((action, record))
            for _ in entries_in(action):
                self.entries.pop()
            return self._revise(replaced)
        if isinstance(record, Redo):
            if not self._undone:
                raise Refused("There is nothing to redo.")
            record = self._undone.pop()[0]
        else:
            self._undone.clear()
        if not isinstance(record, Correction):
            untouched = len(self.entries)
            self._done.append((record, ()))
            self.entries += entries_in(record)
            return untouched
        numbers = [revision.number for revision in record.revisions]
        if not all(1 <= number <= len(self.entries) for number in numbers):
            raise Refused("A correction names an entry that does not exist.")
        self._done.append((record, [Revision(number, self.entries[number - 1]) for number in numbers]))
        return self._revise(record.revisions)

    def _revise(self, revisions: Sequence[Revision]) -> int:
        for revision in revisions:
            self.entries[revision.number - 1] = revision.entry
        return min((revision.number - 1 for revision in revisions), default=len(self.entries))

    def _record_behind(self, entry: Entry) -> int:
        for index, record in enumerate(self.records):
            revised = [each.entry for each in record.revisions] if isinstance(record, Correction) else []
            if any(each is entry for each in (*entries_in(record), *revised)):
                return index
        return len(self.records)
