"""`fix` and `strike`: replace one entry, and judge the later ones again."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from tracker.actions.running import joined_in
from tracker.engine import events
from tracker.engine.combatant import Combatant
from tracker.engine.encounter import Absent, Encounter
from tracker.engine.errors import Refused
from tracker.engine.events import Noted
from tracker.engine.evolve import evolve
from tracker.engine.journal import Correction, Entry, Journal, Revision
from tracker.engine.offers import Offer
from tracker.engine.ruleset import Ruleset, Verb
from tracker.engine.uses import in_words
from tracker.play.corrections.judge import Judge


def struck(entry: Entry) -> Entry:
    """It does nothing, except that ids it gave out stay used."""
    joins = [event for event in entry.events if isinstance(event, events.Joined) and not event.returns]
    leaves = [events.Left(join.combatant.id, never_was=True) for join in joins]
    return replace(entry, events=(*joins, *leaves), mark="struck", flag="", offers=())


def check_correctable(entry: Entry) -> None:
    for event in entry.events:
        if isinstance(event, events.TurnStarted | events.TurnEnded):
            raise Refused("A turn change cannot be fixed or struck, nor be the fix. Use undo.")
        if isinstance(event, events.Stored | events.Ended):
            raise Refused("“save” and “end” cannot be fixed or struck, nor be the fix. Use undo.")


def correct(
    ruleset: Ruleset,
    verbs: Mapping[str, Verb],
    journal: Journal,
    number: int,
    entry: Entry,
    line: str,
    give_way: Callable[[], None] = lambda: None,
) -> tuple[Correction, Encounter]:
    """The correction, and the state that it leads to."""
    check_correctable(entry)
    judge = Judge(ruleset, verbs, journal.state_after(number - 1), journal.state.roster)
    for earlier in journal.entries[: number - 1]:
        judge.take_note(earlier)
    replaced = journal.entries[number - 1]
    if entry.mark != "struck":
        entry = _in_place_of(replaced, entry, judge.offers)
    judge.names_may_differ = _members(entry) != _members(replaced)
    judge.take_note(entry)
    for event in entry.events:
        evolve(judge.state, event)
    revisions = [Revision(number, judge.with_missed(entry, _after(number, journal)))]
    for later, old in enumerate(journal.entries[number:], number + 1):
        give_way()
        try:
            new = judge.with_missed(judge.again(old), _after(later, journal))
        except Absent as absent:
            name = journal.state.roster.get(absent.id, absent.id)
            raise Refused(
                f"Entry {later} uses {name}, who would not be there. Use “{absent.id} remove” instead."
            ) from None
        if new.events != old.events or new.flag != old.flag:
            new = replace(new, mark=old.mark or "rejudged")
        if new != old:
            revisions.append(Revision(later, new))
    return Correction(line, tuple(revisions)), judge.state


def _after(number: int, journal: Journal) -> Entry | None:
    return journal.entries[number] if number < len(journal.entries) else None


def _in_place_of(old: Entry, new: Entry, offers: tuple[Offer, ...]) -> Entry:
    """The fixed entry keeps the old one's ties to its neighbours. Its own follow-ups are not run."""
    command = new.command
    was_offered = old.command is not None and old.command.offered
    if command and was_offered and any(offer.is_accepted_by(command) for offer in offers):
        command = replace(command, offered=True)
    original = old.stands_for or old.command
    stands_for = original if old.automatic and command != original else None
    return replace(new, command=command, automatic=old.automatic, stands_for=stands_for)


def _members(entry: Entry) -> dict[str, str]:
    return {} if entry.mark == "struck" else joined_in(entry)


def new_offers(correction: Correction, journal: Journal, waiting: Sequence[Offer]) -> tuple[Offer, ...]:
    """Those of the latest entry that are yet to be answered: they are new, or were `waiting`."""
    latest = correction.revisions[-1]
    if any(entry.mark != "struck" for entry in journal.entries[latest.number :]):
        return ()
    made = [offer.accepted for offer in journal.entries[latest.number - 1].offers if offer not in waiting]
    return tuple(offer for offer in latest.entry.offers if offer.accepted not in made)


def describe(ruleset: Ruleset, correction: Correction, journal: Journal, after: Encounter) -> Iterator[Noted]:
    """Every change: first where it leaves each combatant, then entry by entry."""
    before = journal.state.combatants
    changes = [
        f"{(after.combatants.get(id) or before[id]).name} {', '.join(differences)}"
        for id in before | after.combatants
        if (differences := list(_differences(ruleset, before.get(id), after.combatants.get(id))))
    ]
    if changes:
        yield Noted(f"Now: {'; '.join(changes)}.", "strong")
    for revision in correction.revisions:
        entry, old = revision.entry, journal.entries[revision.number - 1]
        if entry.mark == "struck":
            yield Noted(f"{revision.number} is struck: {old.typed}")
        if entry.flag:
            yield events.Warned(f"{revision.number} is flagged. {entry.flag}")
        elif entry.mark == "struck":
            continue
        elif entry.notes != old.notes or old.flag or revision is correction.revisions[0]:
            yield Noted(f"{revision.number} {' '.join(note.text for note in entry.notes)}")


def _differences(ruleset: Ruleset, old: Combatant | None, new: Combatant | None) -> Iterator[str]:
    if not old or not new:
        yield "is in the fight" if new else "is gone"
        return
    for pool in old.pools | new.pools:
        if old.left(pool) != new.left(pool):
            yield f"{ruleset.label(pool)} {old.left(pool)} → {new.left(pool)}"
    if old.why_not_fighting != new.why_not_fighting:
        yield new.why_not_fighting or "standing"
    for name, uses in new.uses().items():
        if old.status.spent.get(name) != new.status.spent.get(name):
            yield f"{name} {in_words(uses)}"
    if old.side != new.side:
        yield f"on the side {new.side}"
    had, has = _marks(old), _marks(new)
    yield from sorted(has - had)
    yield from (f"no longer {each}" for each in sorted(had - has))


def _marks(who: Combatant) -> set[str]:
    return {each.name for each in who.conditions + who.rule_states} | {
        f"{name} empty" for name in who.status.empty
    }
