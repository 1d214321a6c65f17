"""What the library holds for a command. It is handed over and recorded, so that no action reads the disk."""

import re
import string
from contextlib import suppress

from msgspec.structs import replace

from tracker.actions.joining import foe_called
from tracker.engine.combatant import PARTY, Combatant, split_copy_number
from tracker.engine.commands import Add, Arrival, Command, Define, EndFight, HeldEntries, Store, Wave
from tracker.engine.creature import Creature, exact_name
from tracker.engine.draft import Draft
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.events import Joined, Stored
from tracker.engine.journal import Journal
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import comparable, listed, starting_with
from tracker.language.creatures import creature_of, draft_of, is_same_sheet, library_name
from tracker.language.membership import Creatures, called, is_in_party, meant_by, member_with_the_word
from tracker.language.plurals import singular
from tracker.language.prose import split_outside
from tracker.language.sheet_building import sketched
from tracker.language.typed_sheets import TypedSheet, read_typed_sheet, split_count
from tracker.play.waves import arrivals_of_a_wave
from tracker.storage.folder import Folder
from tracker.storage.library import Library
from tracker.storage.library_writes import defined_as


def _items(text: str) -> list[str]:
    return split_outside(text, ",| and ")


def _all_of(arrivals: tuple[Arrival, ...]) -> Add:
    are_members = all(it.creature and is_in_party(it.creature) and it.copies == 1 for it in arrivals)
    return Add(arrivals, is_party=are_members)


class LibraryView:
    """The library as it is now, or as it was when an earlier entry was made."""

    def __init__(
        self, library: Library, ruleset: Ruleset, folder: Folder, journal: Journal, practice: bool
    ) -> None:
        self._library, self._ruleset, self._folder = library, ruleset, folder
        self._journal, self._practice = journal, practice
        # What is known to have been otherwise then, by comparable name. None stands for no such entry.
        self._then: dict[str, Creature | None] = {}
        self._origins_then: dict[str, str] = {}
        self._party_then: tuple[Arrival, ...] = ()

    def at_entry(self, number: int) -> "LibraryView":
        """As far as the fight recorded it. Of other creatures, only their present entries are known."""
        journal = self._journal
        view = LibraryView(self._library, self._ruleset, self._folder, journal, self._practice)
        for entry in reversed(journal.entries[number:]):
            for event in entry.events:
                if isinstance(event, Stored):
                    view._then[comparable(event.new.name)] = None
                    if event.old:
                        view._then[comparable(event.old.name)] = event.old
        for version in reversed(journal.versions(number)):
            if isinstance(version.command, Add):
                view._remember(version.command)
                if comparable(version.command.text) == "party":
                    view._party_then = version.command.each
        return view

    def _remember(self, arrivals: Add) -> None:
        for arrival in [each for each in arrivals.each if not each.prepared]:
            self._origins_then[comparable(arrival.name)] = arrival.origin
            if arrival.creature or not arrival.origin:
                self._then[comparable(arrival.name)] = arrival.creature

    def handed_to(self, command: Command, state: Encounter) -> Command:
        """The command with what it needs. `save` and `end` are given it afresh, since they are to write."""
        match command:
            case Wave(each=()) if self._is_shared(command.verb):
                return replace(command, each=arrivals_of_a_wave(command.text, self._folder, self._ruleset))
            case Add(each=()) if not isinstance(command, Wave):
                return replace(self._arrivals(command.text, state), text=command.text)
            case Define() if command.name and not self._practice:
                return replace(
                    command, replaced=defined_as(command.name, self._folder, self._ruleset.name)[1]
                )
            case EndFight() if any(
                who.is_of_the_party for who in (state.combatants | state.departed).values()
            ):
                return replace(command, held=self.party(state))
            case Store():
                names = {comparable(library_name(state[id])) for id in command.who}
                monsters = [
                    it
                    for it in self._creatures().values()
                    if comparable(it.name) in names and not is_in_party(it)
                ]
                party = self._party_for(state)
                return replace(command, held=replace(party, creatures=(*party.creatures, *monsters)))
        return command

    def party(self, state: Encounter) -> HeldEntries:
        """An example has none."""
        return HeldEntries() if self._practice else self._party_for(state)

    def _party_for(self, state: Encounter) -> HeldEntries:
        if not self._folder.root.is_dir():
            raise Refused(f"The party cannot be saved: {self._folder.root} was renamed or unplugged.")
        party = self._library.party()
        old = [who for who in (state.combatants | state.departed).values() if who.pc and who.status.origin]
        seen = {who.id: self._as_seen_in_format_1(who, party) for who in old if not who.status.saved_as}
        return HeldEntries(tuple(party), {id: entry for id, entry in seen.items() if entry})

    def _as_seen_in_format_1(self, who: Combatant, party: list[Creature]) -> Creature | None:
        """The entry behind its fingerprint. None if that was only a namesake's, with another sheet."""
        joined = who
        for event in (event for entry in self._journal.entries for event in entry.events):
            if isinstance(event, Stored) and event.new.fingerprint == who.status.origin:
                return event.new if is_in_party(event.new) else None
            if isinstance(event, Joined) and event.combatant.id == who.id:
                joined = event.combatant
        for entry in party:
            if entry.fingerprint == who.status.origin:
                return entry if is_same_sheet(joined, entry, self._ruleset) else None
        return creature_of(joined, self._ruleset) if joined.pc else None

    def _is_shared(self, word: str) -> bool:
        return all(verb.word != word for verb in self._ruleset.verbs)

    def _creatures(self) -> Creatures:
        if not self._then:
            return self._library.creatures()
        merged = {**self._library.creatures(), **self._then}
        return {key: creature for key, creature in merged.items() if creature}

    def _find(self, name: str) -> Creature | None:
        """A damaged library must not stop a whole stat line from being added."""
        with suppress(Refused):
            return called(name, self._creatures())
        return None

    def _arrivals(self, text: str, state: Encounter) -> Add:
        if found := re.fullmatch(
            r"(?:the |my |our )?party(?:,? (?:without|except) (.+))?", text, re.IGNORECASE
        ):
            return self._party_without(_items(found[1] or ""))
        copies, name = (1, text) if self._find(text) else split_count(text)
        if creature := self._find(name):
            return Add((self._stored(creature),), copies)
        if re.fullmatch("(?:more |extra |bonus )?(?:damage|dmg)", name):
            raise Refused("“add” brings in a combatant. For more damage: NAME takes 2")
        items = _items(text)
        known = [self._known_arrival(item, state) for item in items] if items[1:] else []
        if known and all(known):
            return _all_of(tuple(filter(None, known)))
        typed = self._read(text, state)
        if any(known[1:]) and self._ruleset.main_pool not in typed.draft.pools:
            stranger = items[known.index(None)]
            raise Refused(
                f"“{stranger}” is no creature in the library. Add one kind on each line, or quote a trait."
            )
        return Add((replace(self._arrival(typed, state), called=typed.called),), typed.copies)

    def _read(self, text: str, state: Encounter) -> TypedSheet:
        return read_typed_sheet(text, self._ruleset, lambda it: self._is_known(it, state))

    def _known_arrival(self, item: str, state: Encounter) -> Arrival | None:
        """For `2 imps`, or `joan` if Sister Joan is of the party. Anything more may be part of a sheet."""
        with suppress(Refused):
            typed = self._read(item, state)
            name = typed.draft.name
            if typed.is_quoted or typed.draft != Draft(name):
                return None
            if self._is_known(name, state) or self._is_known(singular(name), state):
                return replace(self._arrival(typed, state), copies=typed.copies)
            if member := member_with_the_word(name, self._creatures()):
                return replace(self._stored(member), copies=typed.copies)
        return None

    def _is_known(self, name: str, state: Encounter) -> bool:
        return bool(self._find(name) or foe_called(name, state, self._ruleset))

    def _party(self) -> tuple[Arrival, ...]:
        if self._party_then:
            return tuple(self._stored(each.creature) for each in self._party_then if each.creature)
        party = tuple(self._stored(each) for each in self._creatures().values() if is_in_party(each))
        if not party:
            raise Refused(
                "There is no party yet. Add each PC once, then type “pcs save”, or “end” the fight."
            )
        return party

    def _party_without(self, absent: list[str]) -> Add:
        party = self._party()
        names = [member.name for member in party]
        left_out = []
        for start in absent:
            found = [name for name in names if exact_name(name) == exact_name(start)] or starting_with(
                start, names
            )
            if len(found) != 1:
                raise Refused(f"“{start}” must be one of the party: {listed(found or names, 'or')}.")
            left_out += found
        if set(left_out) == set(names):
            raise Refused("That leaves nobody to add.")
        coming = tuple(member for member in party if member.name not in left_out)
        staying = tuple(it.creature.identity for it in party if it.creature and it not in coming)
        return Add(coming, is_party=True, left_out=staying)

    def _arrival(self, typed: TypedSheet, state: Encounter) -> Arrival:
        draft, ruleset = typed.draft, self._ruleset
        name = singular(draft.name)
        is_a_plural = name != draft.name and not typed.is_quoted and not self._find(draft.name)
        if is_a_plural and (typed.copies != 1 or self._is_known(name, state)):
            draft = replace(draft, name=string.capwords(name) if name.islower() else name)
        if typed.is_quoted or not ruleset.is_marker(sketched(draft, ruleset)):
            return self._typed(replace(draft, name=draft.name if typed.copies != 1 else typed.draft.name))
        creatures = self._creatures()
        # Reinforcements: foes already met count as library entries, unless the library has their name.
        copy_of = None if comparable(draft.name) in creatures else split_copy_number(draft.name)[0]
        if copy_of and foe_called(copy_of, state, ruleset):
            return replace(self._typed(draft), source="fight", copy_of=copy_of)
        if creature := meant_by(draft.name, creatures):
            stored = self._stored(creature)
            return replace(stored, sheets=(*stored.sheets, draft), copy_of=copy_of)
        if typed.is_told:
            raise Refused(f"No {draft.name} is known. Give its numbers, as in: add {ruleset.example}")
        return replace(self._typed(draft), copy_of=copy_of)

    def _stored(self, creature: Creature) -> Arrival:
        sheet = draft_of(creature, self._ruleset)
        return Arrival(creature.name, "library", (sheet,), creature, self._origin(creature.name, creature))

    def _typed(self, draft: Draft) -> Arrival:
        name = draft.name if draft.pc or draft.side == PARTY else split_copy_number(draft.name)[0]
        namesake = self._find(name)
        return Arrival(name, "line", (draft,), namesake, self._origin(name, namesake))

    def _origin(self, name: str, creature: Creature | None) -> str:
        return self._origins_then.get(comparable(name), creature.fingerprint if creature else "")
