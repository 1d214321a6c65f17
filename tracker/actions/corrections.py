"""`fix` and `strike`: replace one entry, and judge the later ones again."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from tracker.engine import events
from tracker.engine.combatant import Combatant
from tracker.engine.encounter import Absent, Encounter
from tracker.engine.errors import Refused
from tracker.engine.events import Noted
from tracker.engine.evolve import evolve
from tracker.engine.journal import Correction, Entry, Journal, Revision
from tracker.engine.questions import Unanswered
from tracker.engine.ruleset import Ruleset, Verb
from tracker.engine.scene import Scene
from tracker.engine.script import Script
from tracker.language.line import Reader


def struck(entry: Entry) -> Entry:
    """It does nothing, except that ids it gave out stay used."""
    joins = [event for event in entry.events if isinstance(event, events.Joined)]
    return Entry(
        entry.line, entry.answers, (*joins, *(events.Left(it.combatant.id) for it in joins)), "struck"
    )


def check_correctable(entry: Entry) -> None:
    for event in entry.events:
        if isinstance(event, events.TurnStarted | events.TurnEnded):
            raise Refused("A turn change cannot be fixed or struck, nor be the fix. Use undo.")
        if isinstance(event, events.Stored | events.Ended):
            raise Refused("“save” and “end” cannot be fixed or struck, nor be the fix. Use undo.")


def correct(
    ruleset: Ruleset, verbs: Mapping[str, Verb], journal: Journal, number: int, entry: Entry, line: str
) -> tuple[Correction, Encounter]:
    """The correction, and the state that it leads to."""
    check_correctable(entry)
    state = journal.state_after(number - 1)
    for event in entry.events:
        evolve(state, event)
    revisions = [Revision(number, entry)]
    for later, old in enumerate(journal.entries[number:], number + 1):
        if old.mark == "struck":
            state = _let_stand(ruleset, state, old, "")[1]
            continue
        try:
            new, state = _judge_again(ruleset, verbs, state, old)
        except Absent as absent:
            name = journal.state.roster.get(absent.id, absent.id)
            raise Refused(
                f"Entry {later} uses {name}, who would not be there. Use “{absent.id} remove” instead."
            ) from None
        if new != old:
            revisions.append(Revision(later, replace(new, mark=old.mark or "rejudged")))
    return Correction(line, tuple(revisions)), state


def _judge_again(
    ruleset: Ruleset, verbs: Mapping[str, Verb], state: Encounter, old: Entry
) -> tuple[Entry, Encounter]:
    reader = Reader(old.line, verbs, state, ids_only=True)
    try:
        command = reader.line().command
        verb = verbs[command.verb]
        if not (verb.judged and verb.act):
            return _let_stand(ruleset, state, old, "")
        script = Script(old.answers)
        scene = Scene(ruleset, state, script)
        verb.act(scene, command)
    except Absent:
        raise
    except Refused as why:
        return _let_stand(ruleset, state, old, f"Would now be refused: {why}")
    except Unanswered as stop:
        return _let_stand(ruleset, state, old, f"Lacks an answer now. {stop.question.prompt}")
    new = Entry(old.line, tuple(script.used), tuple(scene.events), old.mark)
    warning = next((note.text for note in new.notes if note.tone == "warning"), "")
    was_there = not old.flag and any(note.tone == "warning" for note in old.notes)
    return replace(new, flag="" if was_there else warning), scene.state


def _let_stand(ruleset: Ruleset, state: Encounter, old: Entry, flag: str) -> tuple[Entry, Encounter]:
    """Keep the entry's changes. The clocks run afresh, since a condition may have been corrected."""
    scene = Scene(ruleset, state, Script())
    for event in old.events:
        try:
            if not (isinstance(event, Noted) and event.tone == "clock"):
                scene.emit(event)
        except Absent:
            raise
        except Refused as why:
            flag = flag or str(why)
    return replace(old, events=tuple(scene.events), flag=flag), scene.state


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
        elif entry.flag:
            yield Noted(f"{revision.number} is flagged. {entry.flag}", "warning")
        elif entry.notes != old.notes or old.flag or revision is correction.revisions[0]:
            yield Noted(f"{revision.number} {' '.join(note.text for note in entry.notes)}")


def _differences(ruleset: Ruleset, old: Combatant | None, new: Combatant | None) -> Iterator[str]:
    if not old or not new:
        yield "is in the fight" if new else "is gone"
        return
    for pool in old.pools | new.pools:
        if old.left(pool) != new.left(pool):
            yield f"{ruleset.label(pool)} {old.left(pool)} → {new.left(pool)}"
    if old.status != new.status:
        yield new.status or "standing"
    had, has = (
        {each.name for each in who.conditions} | {f"{name} empty" for name in who.empty} for who in (old, new)
    )
    yield from sorted(has - had)
    yield from (f"no longer {each}" for each in sorted(had - has))
