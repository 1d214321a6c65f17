"""The append-only record of a fight, and the entries and state that it adds up to."""

from collections.abc import Iterable, Sequence
from typing import Literal

from tracker.engine.combatant import Saved
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.events import Event, Noted
from tracker.engine.evolve import evolve
from tracker.engine.questions import Offer
from tracker.engine.script import Answer

_CHECKPOINT_EVERY = 50  # entries; undo folds forward from the nearest one


class _Record(Saved, frozen=True, tag_field="is"):
    pass


class Entry(_Record, frozen=True, tag="entry"):
    """One finished action."""

    line: str
    answers: tuple[Answer, ...] = ()
    events: tuple[Event, ...] = ()
    mark: Literal["", "fixed", "struck", "rejudged"] = ""
    flag: str = ""  # why it no longer fits after a correction

    @property
    def typed(self) -> str:
        """The line with its dice, as it would be typed again."""
        return " ".join([self.line, *(answer.given for answer in self.answers if not answer.unasked)])

    @property
    def notes(self) -> list[Noted]:
        return [event for event in self.events if isinstance(event, Noted)]


class Revision(Saved, frozen=True):
    number: int
    entry: Entry


class Correction(_Record, frozen=True, tag="correction"):
    """A fix or a strike, with every later entry that it changed."""

    line: str
    revisions: tuple[Revision, ...]


class Undo(_Record, frozen=True, tag="undo"):
    pass


class Redo(_Record, frozen=True, tag="redo"):
    pass


Record = Entry | Correction | Undo | Redo


class Pending(Saved, frozen=True):
    """An action that waits for an answer."""

    line: str
    answers: tuple[Answer, ...] = ()
    rolling: bool = False  # `r` was given
    fixing: int = 0  # the entry that it will replace


class Open(Saved, frozen=True):
    """Whatever the GM has still to answer."""

    pending: Pending | None = None
    offers: tuple[Offer, ...] = ()


class BadRecord(Refused):
    def __init__(self, index: int, why: object) -> None:
        super().__init__(str(why))
        self.index = index


class Journal:
    def __init__(self, start: Encounter, records: Iterable[Record] = ()) -> None:
        self.records = list(records)
        self.entries: list[Entry] = []  # entry N is at N - 1
        self._done: list[tuple[Entry | Correction, Sequence[Revision]]] = []  # with what each replaced
        self._undone: list[Entry | Correction] = []
        self._checkpoints = [start]
        for index, record in enumerate(self.records):
            try:
                self._arrange(record)
            except Refused as why:
                raise BadRecord(index, why) from None
        self.state = self.state_after(len(self.entries))

    @property
    def undoable(self) -> Entry | Correction | None:
        return self._done[-1][0] if self._done else None

    @property
    def redoable(self) -> Entry | Correction | None:
        return self._undone[-1] if self._undone else None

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

    def state_after(self, count: int) -> Encounter:
        """The fold of the first `count` entries."""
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
            self._undone.append(action)
            if isinstance(action, Entry):
                self.entries.pop()
            return self._revise(replaced)
        if isinstance(record, Redo):
            if not self._undone:
                raise Refused("There is nothing to redo.")
            record = self._undone.pop()
        else:
            self._undone.clear()
        if isinstance(record, Entry):
            self._done.append((record, ()))
            self.entries.append(record)
            return len(self.entries) - 1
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
            held = [each.entry for each in record.revisions] if isinstance(record, Correction) else [record]
            if any(each is entry for each in held):
                return index
        return len(self.records)
