"""One ruleset's monsters, with one campaign's party."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from tracker.engine.creature import Creature, exact_name
from tracker.engine.errors import Refused
from tracker.engine.text import listed
from tracker.language.membership import Creatures, by_name, called, is_in_party, with_identity
from tracker.storage import earlier, files
from tracker.storage.library_file import LibraryFile

Swap = tuple[Creature | None, Creature | None]  # what is there, and what is to be
_SECONDS_TO_WAIT = 5
_VANISHED = "vanished"


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold the lock beside that file, for reading, changing and writing with nothing in between."""
    try:
        path.parent.mkdir(exist_ok=True)
        with FileLock(files.beside(path, "lock"), timeout=_SECONDS_TO_WAIT):
            yield
    except Timeout:
        raise Refused(f"The library in {path.parent} is busy in another window. Try again.") from None
    except OSError as error:
        raise Refused(f"Cannot write the library in {path.parent}: {files.cause(error)}.") from None


class Library:
    """The entries as the files have them now, since another fight may have written them."""

    def __init__(self, path: Path, rules: str, party_path: Path | None = None) -> None:
        """The party is in the same file, unless it has a path of its own."""
        self.path, self.party_path, self.rules = path, party_path or path, rules
        self._monsters = LibraryFile(path, rules)
        self._party = self._monsters if self.party_path == path else LibraryFile(self.party_path, rules)
        self._read: tuple[Sequence[Creature], Sequence[Creature]] = (), ()
        self._creatures: Creatures = {}
        self._members: list[Creature] = []
        self.notices: list[str] = []  # for the GM, who takes them off

    def creatures(self) -> Creatures:
        monsters, party = self._monsters.entries(), self._party.entries()
        if monsters is not self._read[0] or party is not self._read[1]:
            # Among the shared monsters is the first campaign's party, which no other may see.
            shared = () if party is monsters else [each for each in monsters if not is_in_party(each)]
            self._creatures, self._read = by_name([*party, *shared]), (monsters, party)
            self._members = [each for each in party if is_in_party(each)]
        return self._creatures

    def party(self) -> list[Creature]:
        self.creatures()
        return self._members

    def put(self, creatures: Iterable[Creature], replacing: str = "") -> None:
        """Each takes the place of its namesake, but a monster never takes that of one of the party."""
        with locked(self.path):
            held, swaps = self.creatures(), list[Swap]()
            gone = called(replacing, held) if replacing else None
            for new in {exact_name(each.name): each for each in creatures}.values():
                old = called(new.name, held)
                if old and is_in_party(old) and not is_in_party(new) and old is not gone:
                    raise Refused(f"{old.name} is one of the party. Give the monster another name.")
                if not old or is_in_party(old) != is_in_party(new):
                    old = gone
                gone = None if old is gone else gone
                swaps.append((old, self.as_successor(old, new)))
            self._swap([*swaps, (gone, None)])

    def as_successor(self, old: Creature | None, new: Creature) -> Creature:
        """As it must be stored, to take the place of `old`."""
        return with_identity(new, old, self.party()) if is_in_party(new) else new

    def update(self, change: Callable[[Creatures], None]) -> None:
        with locked(self.path):
            before = self.creatures()
            after = dict(before)
            change(after)
            self._swap([(before.get(key), after.get(key)) for key in before | after])

    def swap(self, swaps: Sequence[Swap]) -> list[str]:
        """Returns the names left alone, because something else has changed them."""
        with locked(self.path):
            return self._swap(swaps)

    def earlier(self) -> list[earlier.Earlier]:
        """What could be brought back, the latest first."""
        kept = earlier.kept(self.party_path)
        if self.party_path != self.path:
            kept += [each for each in earlier.kept(self.path) if not is_in_party(each.creature)]
        present = {each.fingerprint for each in self.creatures().values()}
        latest = {each.creature.fingerprint: each for each in sorted(kept, key=lambda each: each.when)}
        found = [each for fingerprint, each in latest.items() if fingerprint not in present]
        return sorted(found, key=lambda each: each.when)[::-1]

    def bring_back(self, creature: Creature) -> None:
        """In place of what it has become, which can then be brought back in turn."""
        with locked(self.path):
            self._swap([(self._rival_of(creature), creature)])

    def look_for_losses(self) -> None:
        """Name, once, whoever is gone from a file that something else has changed."""
        with suppress(Refused):  # whatever needs an unreadable library will say so
            if any(file.differs_from_its_backup() for file in self._files):
                with locked(self.path):
                    self._keep_the_lost()

    def recover(self) -> list[str]:
        """Go back to the backup of a damaged file, or else bring back those who last vanished."""
        with locked(self.path):
            if kept := [path for file in self._files if (path := file.restore())]:
                return [f"Recovered. The damaged file is kept as {path}" for path in kept]
            self._keep_the_lost()
            self.notices.clear()
            vanished = [each for each in self.earlier() if each.fate == _VANISHED]
            latest = [each.creature for each in reversed(vanished) if each.when == vanished[0].when]
            self._swap([(self._rival_of(each), each) for each in latest])
        return [
            f"Brought back: {listed(each.name for each in latest)}."
            if latest
            else "Nothing is damaged or lost."
        ]

    @property
    def _files(self) -> list[LibraryFile]:
        return list(dict.fromkeys([self._monsters, self._party]))

    def _rival_of(self, creature: Creature) -> Creature | None:
        return next((each for each in self.creatures().values() if _slot(each) == _slot(creature)), None)

    def _keep_the_lost(self) -> None:
        for file in filter(LibraryFile.differs_from_its_backup, self._files):
            lost = file.lost_entries()
            earlier.keep(file.path, [(each, _VANISHED) for each in lost])
            file.back_up()
            if lost:
                self.notices.append(
                    f"Gone from {file.path}, or cut short there: {listed(each.name for each in lost)}. "
                    f"To bring them back: Ctrl+B in the library, or {file.recover_command}"
                )

    def _swap(self, swaps: Sequence[Swap]) -> list[str]:
        self._keep_the_lost()
        edits = {file: _Edit(file) for file in self._files}
        passed_over = []
        for old, new in swaps:
            source = next((edit for edit in edits.values() if old and edit.holds(old)), None)
            home = edits[self._party if new and is_in_party(new) else self._monsters]
            if old == new or (new and home.holds(new) and not source):
                continue
            if (
                not new
                and not source
                and not any(old and edit.has_a_rival_for(old) for edit in edits.values())
            ):
                continue  # it is already gone
            if (old and not source) or (new and not old and home.has_a_rival_for(new)):
                passed_over.append((new or old or Creature("")).name)
                continue
            if old and source:
                source.replace(old, new if source is home else None, "replaced" if new else "deleted")
            if new and source is not home:
                home.added.append(new)
        for edit in sorted(edits.values(), key=lambda edit: not edit.added):  # so that a move loses nothing
            edit.write()
        return passed_over


def _slot(creature: Creature) -> tuple[bool, str]:
    """What two versions of one entry share."""
    return is_in_party(creature), creature.identity


class _Edit:
    """The changes that are to be made to one file."""

    def __init__(self, file: LibraryFile) -> None:
        self._file, self._entries = file, file.entries()
        self._places: dict[tuple[bool, str], list[int]] = {}
        for place, entry in enumerate(self._entries):
            self._places.setdefault(_slot(entry), []).append(place)
        self._changed: dict[int, Creature | None] = {}
        self._fates: list[tuple[Creature, str]] = []
        self.added: list[Creature] = []

    def holds(self, creature: Creature) -> bool:
        return self._place_of(creature) is not None

    def has_a_rival_for(self, creature: Creature) -> bool:
        return any(place not in self._changed for place in self._places.get(_slot(creature), ()))

    def replace(self, old: Creature, new: Creature | None, fate: str) -> None:
        if (place := self._place_of(old)) is not None:
            self._changed[place] = new
            self._fates.append((old, fate))

    def write(self) -> None:
        if self._changed or self.added:
            earlier.keep(self._file.path, self._fates)
            self._file.write(self._changed, self.added)

    def _place_of(self, creature: Creature) -> int | None:
        places = [place for place in self._places.get(_slot(creature), ()) if place not in self._changed]
        return next((place for place in places if self._entries[place] == creature), None)
