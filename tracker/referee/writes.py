"""What a record of the journal changes outside the fight."""

from collections.abc import Iterable

from tracker.engine.events import Defined, Stored
from tracker.engine.journal import Correction, Entry, Journal, Record, Redo, Undo, entries_in
from tracker.engine.ruleset import Ruleset
from tracker.engine.wording import to_be_read_alone
from tracker.storage.outside import Redefinition, Writes


def writes_of(record: Record, journal: Journal, ruleset: Ruleset) -> Writes:
    """If it were added to the journal now."""
    action: Record | None = record
    if isinstance(record, Undo):
        action = journal.undoable
    elif isinstance(record, Redo):
        action = journal.redoable
    gone, come = list[Entry](), list(entries_in(action))
    if isinstance(action, Correction):
        revised = action.revisions[0]
        versions = journal.versions(revised.number)
        gone, come = [versions[-2] if isinstance(record, Undo) else versions[-1]], [revised.entry]
    if isinstance(record, Undo):
        gone, come = come, gone
    return Writes(
        [(it.new, it.old) for it in _stored(gone)] + [(it.old, it.new) for it in _stored(come)],
        [
            Redefinition(it.name, it.replaced or "", to_be_read_alone(it.effects, ruleset))
            for it in _defined(gone)
        ]
        + [Redefinition(it.name, to_be_read_alone(it.effects, ruleset)) for it in _defined(come)],
    )


def _stored(entries: Iterable[Entry]) -> list[Stored]:
    return [event for entry in entries for event in entry.events if isinstance(event, Stored)]


def _defined(entries: Iterable[Entry]) -> list[Defined]:
    events = (event for entry in entries for event in entry.events)
    return [event for event in events if isinstance(event, Defined) and event.replaced is not None]
