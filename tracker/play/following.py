"""A fight that has not started follows the party, as that changes in other fights."""

from collections.abc import Iterable, Iterator

from tracker.actions.party import Entries
from tracker.engine import events
from tracker.engine.commands import (
    Add,
    Arrival,
    Attack,
    Command,
    Damage,
    FollowParty,
    HeldEntries,
    MakeTest,
    NextTurn,
)
from tracker.engine.creature import Creature
from tracker.engine.effects import ForcesSave, of_kind
from tracker.engine.encounter import Encounter
from tracker.engine.journal import Entry, Journal, entries_in
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import starting_with
from tracker.language.creatures import draft_of


def starts_the_fight(command: Command | None, state: Encounter) -> bool:
    """`next`, an attack, or damage that the party takes or deals. A foe may be wounded in advance."""
    if not isinstance(command, Damage | MakeTest):
        return isinstance(command, NextTurn | Attack)
    on_the_party = any(state[id].is_of_the_party for id in command.who if id in state.combatants)
    if isinstance(command, MakeTest):
        return on_the_party and bool(of_kind(ForcesSave, command.effects))
    return on_the_party or bool(command.dealers)


def follows_the_party(journal: Journal) -> bool:
    state = journal.state
    if (
        state.round
        or state.ended
        or not any(who.status.origin for who in (state.combatants | state.departed).values())
    ):
        return False
    return not any(starts_the_fight(entry.command, state) for entry in _standing(journal))


def update_due(journal: Journal, held: HeldEntries, ruleset: Ruleset) -> Command | None:
    """The command that renews, retires and brings in, leaving out whatever was once undone."""
    made = _updates(entry for record in journal.records for entry in entries_in(record))
    undone = made - _updates(_standing(journal))
    entries, ids = Entries(held, ruleset), []
    for who in journal.state.combatants.values():
        entry = entries.entry_of(who)
        is_due = who.is_of_the_party and entries.as_last_seen(who) not in (None, entry)
        if is_due and (entry.fingerprint if entry else who.id) not in undone:
            ids.append(who.id)
    newcomers = tuple(
        Arrival(it.name, "library", (draft_of(it, ruleset),), it, it.fingerprint)
        for it in _newcomers(journal, entries)
        if it.identity not in undone
    )
    return FollowParty(held, newcomers, who=tuple(ids)) if ids or newcomers else None


def _standing(journal: Journal) -> Iterator[Entry]:
    return (entry for entry in journal.entries if entry.mark != "struck")


def _updates(entries: Iterable[Entry]) -> set[str]:
    """The fingerprints of entries taken on, the ids of those who left, and the identities of newcomers."""
    found = set()
    for entry in entries:
        if not isinstance(entry.command, FollowParty):
            continue
        found |= {it.combatant.status.origin for it in entry.events if isinstance(it, events.Renewed)}
        found |= {it.who for it in entry.events if isinstance(it, events.Left)}
        found |= {it.creature.identity for it in entry.command.newcomers if it.creature}
    return found


def _newcomers(journal: Journal, entries: Entries) -> list[Creature]:
    """After `add party`, the members who are not here, and were neither left out nor removed."""
    commands = (entry.command for entry in _standing(journal))
    choices = [it.left_out for it in commands if isinstance(it, Add) and it.left_out is not None]
    if not choices:
        return []
    identities = [it.identity for it in entries.party]
    left_out = {identity for start in choices[-1] for identity in starting_with(start, identities)}
    met = [who for who in (journal.state.combatants | journal.state.departed).values() if who.is_of_the_party]
    known = [entries.entry_of(who) if entries.as_last_seen(who) else entries.namesake_of(who) for who in met]
    return [it for it in entries.party if it not in known and it.identity not in left_out]
