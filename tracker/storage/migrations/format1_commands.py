"""Commands for the entries of a format 1 save, which stored only their lines.

What a line did is taken from its events wherever they say it, so that today's grammar matters little.
A line that cannot be read costs nothing but this: a correction flags its entry, and does not judge it.
"""

from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from tracker.actions.verbs import verbs_for
from tracker.engine import events
from tracker.engine.combatant import FOES, Combatant
from tracker.engine.commands import (
    Add,
    Arrival,
    Attack,
    Command,
    EndFight,
    HeldEntries,
    MoveAfter,
    MoveBefore,
    SetConditions,
    SetParts,
    Store,
)
from tracker.engine.draft import Draft
from tracker.engine.effects import ByHand, NewCondition, OfType
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.journal import Correction, Entry, Journal, Open, Record
from tracker.engine.offers import Offer, offers_after
from tracker.engine.ruleset import Ruleset, Verb
from tracker.engine.status import Condition
from tracker.engine.text import as_one_word, comparable
from tracker.language.abilities import read_trait, with_its_tags_read
from tracker.language.creatures import creature_of, library_name
from tracker.language.line import Reader
from tracker.language.sheet_building import sketched
from tracker.language.statline import read_stat_line
from tracker.language.typed_sheets import split_count
from tracker.storage.migrations.format1_rules import OFFERING_OUTCOMES, as_in_format_1


def with_commands(journal: Journal, open: Open, ruleset: Ruleset) -> tuple[Journal, Open]:
    verbs = verbs_for(ruleset)
    reader = _OldLines(journal, ruleset, verbs)
    journal = Journal(journal.state_after(0), map(reader.record, journal.records))
    return journal, _with_command(open, journal, verbs)


def _with_command(open: Open, journal: Journal, verbs: Mapping[str, Verb]) -> Open:
    """The open question, whose line can be read against the fight as it stands."""
    if not open.pending:
        return open
    fixing = open.pending.fixing
    with suppress(Refused):
        state = (
            journal.state_after(fixing - 1) if fixing and fixing <= len(journal.entries) else journal.state
        )
        command = Reader(open.pending.line, verbs, state, ids_only=True).line().command
        return replace(open, pending=replace(open.pending, command=command))
    return open


class _OldLines:
    """Reads the lines of one journal, against a stand-in fight that holds everyone who ever joined."""

    def __init__(self, journal: Journal, ruleset: Ruleset, verbs: Mapping[str, Verb]) -> None:
        self._ruleset, self._verbs = ruleset, verbs
        everyone = {who.id: who for record in journal.records for who in _joined(*_held_by(record))}
        self._everyone = Encounter(combatants=everyone, order=list(everyone))
        self._offered = self._find_offered(journal)

    def record(self, record: Record) -> Record:
        if isinstance(record, Entry):
            return self._entry(record)
        if isinstance(record, Correction):
            revisions = tuple(replace(each, entry=self._entry(each.entry)) for each in record.revisions)
            return replace(record, revisions=revisions)
        return record

    def _entry(self, entry: Entry) -> Entry:
        command = self._command(entry)
        if command and id(entry) in self._offered:
            command = replace(command, offered=True)
        return replace(entry, command=command, offers=self._offers(entry))

    def _offers(self, entry: Entry) -> tuple[Offer, ...]:
        offering = OFFERING_OUTCOMES.get(self._ruleset.name, ())
        results = [event for event in entry.events if isinstance(event, events.Resolved)]
        return tuple(
            Offer(Attack(who=(each.target,), targets=(each.by,)))
            for each in results
            if each.outcome in offering
        )

    def _find_offered(self, journal: Journal) -> set[int]:
        """The identities of the entries that answer an offer, judging by the log as it was first typed."""
        found: set[int] = set()
        offers: tuple[Offer, ...] = ()
        for number, entry in enumerate(journal.entries, 1):
            versions = journal.versions(number) if entry.mark else [entry]
            command = self._command(versions[0]) if offers else None
            if (
                command
                and isinstance(command, Attack)
                and any(each.is_accepted_by(command) for each in offers)
            ):
                found.update(id(each) for each in versions if each.mark != "fixed")
                offers = offers_after(command, offers) + self._offers(versions[0])
            else:
                offers = self._offers(versions[0])
        return found

    def _command(self, entry: Entry) -> Command | None:
        with suppress(Refused):
            reader = Reader(entry.line, self._verbs, self._everyone, ids_only=True)
            verb, who, _ = reader.head()
            if command := self._from_its_events(verb.word, reader.rest, entry):
                return replace(command, who=who, text=reader.rest)
            command = Reader(entry.line, self._verbs, self._everyone, ids_only=True).line().command
            if isinstance(command, SetParts) and self._now_means_more(command.draft):
                return None
            return replace(command, weapon_assumed=True) if self._was_in_hand(command, entry) else command
        return None

    def _now_means_more(self, draft: Draft) -> bool:
        """Judging such a line again would give a meaning to what was only a label."""
        rules = self._ruleset
        effects = [effect for trait in draft.traits for effect in read_trait(trait, rules)]
        effects += [
            effect for weapon in draft.weapons for effect in with_its_tags_read(weapon, rules).effects
        ]
        effects = [effect for effect in effects if not isinstance(effect, ByHand | OfType)]
        has_more = len(as_in_format_1(rules.name, effects)) < len(effects)
        return has_more or bool(draft.items) or draft.side not in ("", FOES)

    def _was_in_hand(self, command: Command, entry: Entry) -> bool:
        if not isinstance(command, Attack) or len(command.who) != 1:
            return False
        drawn = any(isinstance(event, events.StatusChanged) and event.to.in_hand for event in entry.events)
        names = [as_one_word(weapon.name) for weapon in self._everyone[command.who[0]].weapons]
        return command.weapon in names and not drawn

    def _from_its_events(self, verb: str, text: str, entry: Entry) -> Command | None:
        if verb == "add":
            return self._arrivals(text, _joined(entry))
        if verb in ("save", "end"):
            writes = [event for event in entry.events if isinstance(event, events.Stored)]
            held = HeldEntries(tuple(write.old for write in writes if write.old))
            return Store(held) if verb == "save" else EndFight(held)
        for event in entry.events:
            if verb in ("before", "after") and isinstance(event, events.Moved):
                return MoveBefore(event.anchor) if verb == "before" else MoveAfter(event.anchor)
            if verb == "is" and isinstance(event, events.ConditionSet):
                return SetConditions((_as_it_was_given(event.condition, text),))
        return None

    def _arrivals(self, text: str, joined: list[Combatant]) -> Add:
        if comparable(text) == "party":
            return Add(tuple(map(self._from_library, joined)), is_party=True, left_out=(), settled=True)
        if not joined:
            return Add((), settled=True)
        first, name = joined[0], library_name(joined[0])
        with suppress(Refused):
            rest = split_count(text)[1]
            draft = read_stat_line(rest, self._ruleset)
            is_only_a_name = rest[0] not in '"“„' and self._ruleset.is_marker(sketched(draft, self._ruleset))
            if is_only_a_name and not self._ruleset.is_marker(first):
                if first.status.origin or first.pc:
                    return Add((self._from_library(first),), settled=True)
                return Add((Arrival(name, "fight", (draft,), copy_of=name),), len(joined))
        return Add((Arrival(name, origin=first.status.origin),), settled=True)

    def _from_library(self, who: Combatant) -> Arrival:
        """Its entry as it was then is worked back from the combatant that it gave."""
        creature = creature_of(who, self._ruleset)
        return Arrival(creature.name, "library", (), creature, who.status.origin)


def _held_by(record: Record) -> list[Entry]:
    if isinstance(record, Correction):
        return [revision.entry for revision in record.revisions]
    return [record] if isinstance(record, Entry) else []


def _joined(*entries: Entry) -> list[Combatant]:
    return [event.combatant for each in entries for event in each.events if isinstance(event, events.Joined)]


def _as_it_was_given(condition: Condition, text: str) -> NewCondition:
    if not condition.anchor:
        return NewCondition(condition.name)
    if " until " in text.lower():
        return NewCondition(condition.name, anchor=condition.anchor, edge=condition.edge)
    return NewCondition(condition.name, condition.turns)
