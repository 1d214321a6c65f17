"""The steps of `undo` and `redo`."""

from tracker.engine.errors import Refused
from tracker.engine.events import Noted
from tracker.engine.journal import Entry, Journal, Open, Redo, Undo, entries_in
from tracker.play.step import Step


def undoing(journal: Journal, open: Open) -> Step:
    action = journal.undoable
    if not action:
        raise Refused("There is nothing to undo.")
    entries = entries_in(action)
    what = _described(entries, len(journal.entries) - len(entries) + 1) if entries else action.line
    return Step(Open(), Undo(open.offers), [Noted(f"Undo {what}", "quiet")])


def redoing(journal: Journal) -> Step:
    action = journal.redoable
    if not action:
        raise Refused("There is nothing to redo.")
    entries = entries_in(action)
    what = _described(entries, len(journal.entries) + 1) if entries else action.line
    return Step(Open(None, journal.offers_to_redo), Redo(), [Noted(f"Redo {what}", "quiet")])


def _described(entries: tuple[Entry, ...], first_number: int) -> str:
    """`14: Ana is up.`, or for several, `14 to 16: …`"""
    numbers = f"{first_number} to {first_number + len(entries) - 1}" if len(entries) > 1 else first_number
    said = " ".join(note.text for entry in entries for note in entry.notes)
    return f"{numbers}: {said or entries[0].typed}"
