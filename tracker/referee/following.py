"""A fight that has not started follows the party, as that changes in other fights."""

from tracker.actions.party import Entries
from tracker.engine import events
from tracker.engine.commands import ADJUST, ATTACK, FOLLOW, Adjustment, Command, Namesakes
from tracker.engine.journal import Entry, Journal, entries_in
from tracker.engine.ruleset import Ruleset


def starts_the_fight(command: Command | None) -> bool:
    """`next`, an attack, or damage."""
    if command and command.verb == ADJUST:
        return isinstance(command.details, Adjustment) and not command.details.heals
    return command is not None and command.verb in ("next", ATTACK)


def entries_before_the_start(journal: Journal) -> int:
    return next(
        (count for count, entry in enumerate(journal.entries) if _starts(entry)), len(journal.entries)
    )


def has_started(journal: Journal) -> bool:
    return journal.state.ended or entries_before_the_start(journal) < len(journal.entries)


def update_due(journal: Journal, held: Namesakes, ruleset: Ruleset) -> Command | None:
    """The command that brings up to date those whose entries have changed, unless that was once undone."""
    entries = Entries(held, ruleset)
    renewals = (it for record in journal.records for entry in entries_in(record) for it in entry.events)
    made = [it.combatant.saved_as for it in renewals if isinstance(it, events.Renewed)]
    standing = [
        it.combatant.saved_as
        for entry in journal.entries
        for it in entry.events
        if isinstance(it, events.Renewed)
    ]
    undone = [entry for entry in made if entry not in standing]
    ids = tuple(
        who.id
        for who in journal.state.combatants.values()
        if who.is_of_the_party and entries.has_moved_on(who) and entries.entry_of(who) not in undone
    )
    return Command(FOLLOW, ids, details=held) if ids else None


def _starts(entry: Entry) -> bool:
    if entry.mark == "struck":
        return False
    # An entry of a format 1 save has no command until its fight is opened.
    acts = any(isinstance(event, events.RoundStarted | events.Resolved) for event in entry.events)
    return acts or starts_the_fight(entry.command)
