"""What the library holds for a command. It is handed over and recorded, so that no action reads the disk."""

import re
from contextlib import suppress

from msgspec.structs import replace

from tracker.actions.joining import foe_called
from tracker.engine import limits
from tracker.engine.combatant import Creature, split_copy_number
from tracker.engine.commands import Arrival, Arrivals, Command, Namesakes
from tracker.engine.dice import DICE, Dice, read_dice
from tracker.engine.draft import Draft
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.events import Stored
from tracker.engine.journal import Journal
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import comparable, listed, near_miss, starting_with
from tracker.language.creatures import draft_of, library_name
from tracker.language.statline import read_stat_line
from tracker.storage.library import Creatures, Library

_COUNT = re.compile(rf"({DICE}|[0-9]+) ?[x×]? (?=\S)", re.IGNORECASE)


def split_count(text: str) -> tuple[int | Dice, str]:
    """`4 Goblin` is a count and the rest."""
    count = _COUNT.match(text)
    if not count:
        return 1, text
    return limits.number(count[1]) if count[1].isdigit() else read_dice(count[1]), text[count.end() :]


def is_whole_sheet(text: str, draft: Draft, ruleset: Ruleset) -> bool:
    """Whether the stat line stands alone, as opposed to naming something to look up."""
    return text[0] in '"“„' or not ruleset.is_marker(draft.sketch(ruleset))


class LibraryView:
    """The library as it is now, or as it was when an earlier entry was made."""

    def __init__(self, library: Library, ruleset: Ruleset, practice: bool = False) -> None:
        self._library, self._ruleset, self._practice = library, ruleset, practice
        # What is known to have been otherwise then, by comparable name. None stands for no such entry.
        self._then: dict[str, Creature | None] = {}
        self._origins_then: dict[str, str] = {}
        self._party_then: tuple[Arrival, ...] = ()

    def at_entry(self, number: int, journal: Journal) -> "LibraryView":
        """As far as the fight recorded it. Of other creatures, only their present entries are known."""
        view = LibraryView(self._library, self._ruleset, self._practice)
        for entry in reversed(journal.entries[number:]):
            for event in entry.events:
                if isinstance(event, Stored):
                    view._then[comparable(event.new.name)] = event.old
        for version in reversed(journal.versions(number)):
            if version.command and isinstance(version.command.details, Arrivals):
                view._remember(version.command.details)
        return view

    def _remember(self, arrivals: Arrivals) -> None:
        for arrival in arrivals.each:
            self._origins_then[comparable(arrival.name)] = arrival.origin
            if arrival.creature or not arrival.origin:
                self._then[comparable(arrival.name)] = arrival.creature
        if arrivals.is_party:
            self._party_then = arrivals.each

    def handed_to(self, command: Command, state: Encounter) -> Command:
        """The command with what it needs. `save` and `end` are given it afresh, since they are to write."""
        if command.verb == "add" and command.details is None:
            return replace(command, details=self._arrivals(command.text, state))
        if command.verb == "save":
            names = [library_name(state[id]) for id in command.who]
        elif command.verb == "end":
            names = [who.name for who in state.combatants.values() if who.pc and not self._practice]
        else:
            return command
        found = (self._creatures().get(key) for key in dict.fromkeys(map(comparable, names)))
        return replace(command, details=Namesakes(tuple(creature for creature in found if creature)))

    def _creatures(self) -> Creatures:
        if not self._then:
            return self._library.creatures()
        merged = {**self._library.creatures(), **self._then}
        return {key: creature for key, creature in merged.items() if creature}

    def _find(self, name: str) -> Creature | None:
        """A damaged library must not stop a whole stat line from being added."""
        if comparable(name) in self._then:
            return self._then[comparable(name)]
        with suppress(Refused):
            return self._library.creatures().get(comparable(name))
        return None

    def _arrivals(self, text: str, state: Encounter) -> Arrivals:
        if comparable(text) == "party":
            return Arrivals(self._party(), is_party=True)
        copies, rest = (1, text) if self._find(text) else split_count(text)
        return Arrivals((self._arrival(rest, state),), copies)

    def _party(self) -> tuple[Arrival, ...]:
        if self._party_then:
            return tuple(self._stored(each.creature) for each in self._party_then if each.creature)
        # The search spares reading every monster's sheet, and being stopped by one that is unreadable.
        likely = [it for it in self._creatures().values() if re.search(r"\bpc\b", it.stats, re.IGNORECASE)]
        party = tuple(member for member in map(self._stored, likely) if member.sheets[0].pc)
        if not party:
            raise Refused(
                "There is no party yet. Add each PC once, then type “pcs save”, or “end” the fight."
            )
        return party

    def _arrival(self, text: str, state: Encounter) -> Arrival:
        if creature := self._find(text):
            return self._stored(creature)
        draft = read_stat_line(text, self._ruleset)
        if is_whole_sheet(text, draft, self._ruleset):
            return self._typed(draft)
        creatures = self._creatures()
        # Reinforcements: foes already met count as library entries, unless the library has their name.
        copy_of = None if comparable(draft.name) in creatures else split_copy_number(draft.name)[0]
        if copy_of and foe_called(copy_of, state, self._ruleset):
            return replace(self._typed(draft), source="fight", copy_of=copy_of)
        found = [creatures[key] for key in starting_with(draft.name, creatures)]
        if len(found) > 1:
            raise Refused(f"“{draft.name}” could be {listed((each.name for each in found), 'or')}.")
        if found:
            stored = self._stored(found[0])
            return replace(stored, sheets=(*stored.sheets, draft), copy_of=copy_of)
        if meant := near_miss(draft.name, creatures):
            raise Refused(f"Did you mean {creatures[meant].name}? For a marker, put the name in quotes.")
        return replace(self._typed(draft), copy_of=copy_of)

    def _stored(self, creature: Creature) -> Arrival:
        sheet = draft_of(creature, self._ruleset)
        return Arrival(creature.name, "library", (sheet,), creature, self._origin(creature.name, creature))

    def _typed(self, draft: Draft) -> Arrival:
        name = draft.name if draft.pc else split_copy_number(draft.name)[0]
        namesake = self._find(name)
        return Arrival(name, "line", (draft,), namesake, self._origin(name, namesake))

    def _origin(self, name: str, creature: Creature | None) -> str:
        return self._origins_then.get(comparable(name), creature.fingerprint if creature else "")
