"""What the library holds for a command. It is handed over and recorded, so that no action reads the disk."""

from msgspec.structs import replace

from tracker.engine.combatant import Combatant
from tracker.engine.commands import Add, Arrival, Command, Define, EndFight, HeldEntries, Store, Wave
from tracker.engine.creature import Creature
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.events import Joined, Stored
from tracker.engine.journal import Journal, entries_in
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import comparable
from tracker.language.creatures import creature_of, is_same_sheet, library_name
from tracker.language.membership import Creatures, is_in_party
from tracker.play.arrivals import Arrivals
from tracker.play.waves import arrivals_of_a_wave
from tracker.storage.folder import Folder
from tracker.storage.library import Library
from tracker.storage.library_writes import defined_as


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
                arrivals = Arrivals(
                    self._ruleset, state, self._creatures, self._origins_then, self._party_then
                )
                return replace(arrivals.read(command.text), text=command.text)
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
        if unsaved := [who for who in state.combatants.values() if who.pc and not who.status.origin]:
            first_saved = self._first_saved(party, state)
            seen |= {who.id: first_saved.get(who.name) for who in unsaved}
        return HeldEntries(tuple(party), {id: entry for id, entry in seen.items() if entry})

    def _first_saved(self, party: list[Creature], state: Encounter) -> dict[str, Creature]:
        """The members that this fight made, by name. An undo leaves one there that has changed since."""
        claimed = [who.status.saved_as for who in (state.combatants | state.departed).values()]
        identities = {member.identity for member in party} - {it.identity for it in claimed if it}
        entries = [entry for record in self._journal.records for entry in entries_in(record)]
        writes = [event for entry in entries for event in entry.events if isinstance(event, Stored)]
        return {it.new.name: it.new for it in writes if not it.old and it.new.identity in identities}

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
