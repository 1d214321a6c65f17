"""What a record of the journal changes outside the fight."""

from collections.abc import Iterable

from tracker.engine.events import Defined, Stored
from tracker.engine.journal import Correction, Entry, Journal, Record, Redo, Undo, entries_in
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import comparable
from tracker.language.wording import to_be_read_alone
from tracker.storage.library_writes import Redefinition, Writes


def writes_of(record: Record, journal: Journal, ruleset: Ruleset) -> Writes:
    """If it were added to the journal now."""
    action: Record | None = record
    if isinstance(record, Undo):
        action = journal.undoable
    elif isinstance(record, Redo):
        action = journal.redoable
    if isinstance(action, Correction):
        return Writes(redefinitions=_corrected_definitions(journal, record, ruleset))
    entries = entries_in(action)
    gone, come = (entries, ()) if isinstance(record, Undo) else ((), entries)
    return Writes(
        [(it.new, it.old) for it in _stored(gone)] + [(it.old, it.new) for it in _stored(come)],
        [
            Redefinition(it.name, it.replaced or "", to_be_read_alone(it.effects, ruleset))
            for it in _defined(gone)
        ]
        + [Redefinition(it.name, to_be_read_alone(it.effects, ruleset)) for it in _defined(come)],
    )


def _corrected_definitions(journal: Journal, record: Record, ruleset: Ruleset) -> list[Redefinition]:
    """Each word is to mean what its last `define` says, or with none left, what it meant before the first."""
    corrected = journal.with_record(record)
    first: dict[str, Defined] = {}
    for action in max(journal.standing, corrected.standing, key=len):
        entries = (
            [it.entry for it in action.revisions] if isinstance(action, Correction) else entries_in(action)
        )
        for event in _defined(entries):
            first.setdefault(comparable(event.name), event)
    before, after = _wordings(journal, ruleset), _wordings(corrected, ruleset)
    changes = (
        Redefinition(it.name, after.get(word, it.replaced or ""), before.get(word, it.replaced))
        for word, it in first.items()
    )
    return [change for change in changes if change.new != change.only_if]


def _wordings(journal: Journal, ruleset: Ruleset) -> dict[str, str]:
    return {comparable(it.name): to_be_read_alone(it.effects, ruleset) for it in _defined(journal.entries)}


def _stored(entries: Iterable[Entry]) -> list[Stored]:
    return [event for entry in entries for event in entry.events if isinstance(event, Stored)]


def _defined(entries: Iterable[Entry]) -> list[Defined]:
    events = (event for entry in entries for event in entry.events)
    return [event for event in events if isinstance(event, Defined) and event.replaced is not None]
