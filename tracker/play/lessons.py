"""The prompts by which an example teaches."""

from tracker.engine.commands import Attack
from tracker.engine.events import Resolved
from tracker.engine.journal import Entry, Journal, Undo, entries_in
from tracker.storage.format import Header, Lesson


def next_lesson(header: Header, journal: Journal) -> Lesson | None:
    """The first of an example's prompts that has not been followed, even in an undone entry."""
    done: set[str] = set()
    for record in journal.records if header.lessons else ():
        for entry in entries_in(record):
            done.update(_lesson_words(entry))
        if isinstance(record, Undo):
            done.add("undo")
    return next((each for each in header.lessons if done.isdisjoint(each.until.split())), None)


def _lesson_words(entry: Entry) -> list[str]:
    """Its outcomes and their extras, and its verb, or for an attack its pairing, such as `b1,b2>w`."""
    results = [event for event in entry.events if isinstance(event, Resolved)]
    words = [word for result in results for word in (result.outcome, *result.extras)]
    if command := entry.command:
        pairing = f"{','.join(command.who)}>{','.join(command.targets)}"
        words += [pairing] if isinstance(command, Attack) else command.verb.split()
    return words
