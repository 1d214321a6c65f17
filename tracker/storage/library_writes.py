"""What a fight writes outside its own save, and how the two are kept in step.

A note of the writes is made first, then the writes, then the save, and last the note is deleted. If a note is
ever found whose save lacks its record, the program stopped in between, and the writes are taken back.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from tracker.engine.errors import Refused
from tracker.engine.text import comparable
from tracker.storage import files, saves
from tracker.storage.config import change_config, read_config
from tracker.storage.folder import Folder
from tracker.storage.format import count_of_records
from tracker.storage.library import Library, Swap, locked


class Redefinition(Struct, frozen=True):
    """A change to one of the campaign's definitions. Empty text stands for none."""

    word: str
    new: str
    only_if: str | None = None  # what it must still be


class Writes(Struct, frozen=True):
    """All that one record of a fight changes in the library and the campaign."""

    swaps: Sequence[Swap] = ()
    redefinitions: Sequence[Redefinition] = ()

    def __bool__(self) -> bool:
        return bool(self.swaps or self.redefinitions)


class _Note(Struct, frozen=True):
    """How to take writes back, unless the save has come to hold so many records."""

    save: str  # this and the campaign's folder are relative to the saves folder, if they are in it
    campaign: str
    records: int
    rules: str
    library: str
    undoing: Writes


def library_of(folder: Folder, name: str) -> Library:
    return Library(folder.library(name), name, folder.party(name))


def definitions_of(folder: Folder, rules: str) -> dict[str, str]:
    return read_config(folder.campaign_config, {})[0].define.get(rules, {})


def defined_as(word: str, folder: Folder, rules: str) -> tuple[str, str]:
    """The word as the campaign spells it, and its effects or nothing."""
    found = (
        each for each in definitions_of(folder, rules).items() if comparable(each[0]) == comparable(word)
    )
    return next(found, (word, ""))


@contextmanager
def in_step(
    writes: Writes, folder: Folder, rules: str, library: Library, save: Path, records: int
) -> Iterator[list[str]]:
    """Make the writes, and take them back if the block, which must write the save, raises.

    It gives the names that were left alone because something else had changed them.
    """
    path = _note_in(folder)
    with locked(path):
        _settle(path, folder)
        present = list(library.creatures().values()) if writes.swaps else []
        undoing = Writes(
            [(new, old) for old, new in writes.swaps if new is None or new not in present],
            [
                Redefinition(it.word, defined_as(it.word, folder, rules)[1], it.new)
                for it in writes.redefinitions
            ][::-1],
        )
        note = _Note(
            relative(save, folder.root),
            relative(folder.path, folder.root),
            records,
            rules,
            library.rules,
            undoing,
        )
        files.write_atomically(path, msgspec.json.encode(note))
        try:
            yield _apply(writes, folder, rules, library)
        except BaseException:
            with suppress(Refused, OSError):  # the note then stays, for the next to find
                _apply(undoing, folder, rules, library)
                path.unlink()
            raise
        with suppress(OSError):
            path.unlink()


def settle(folder: Folder) -> None:
    """Before the party is read or a save is moved: deal with any note that a stopped program left."""
    path = _note_in(folder)
    if files.signature(path):
        with suppress(Refused), locked(path):  # in a read-only folder, for one
            _settle(path, folder)


def relative(path: Path, folder: Path) -> str:
    """So that it stays true when the folder is moved or synced."""
    path, folder = path.resolve(), folder.resolve()
    return (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()


def _note_in(folder: Folder) -> Path:
    return folder.root / "library" / ".unfinished"


def _settle(path: Path, here: Folder) -> None:
    if not path.exists():
        return
    with suppress(msgspec.DecodeError):
        note = msgspec.json.decode(path.read_bytes(), type=_Note)
        if _lacks_its_record(here.root / note.save, note.records):
            folder = Folder(here.root, here.root / note.campaign)
            _apply(note.undoing, folder, note.rules, library_of(folder, note.library))
    path.unlink()


def _lacks_its_record(save: Path, records: int) -> bool:
    """A save that is not found may have been moved since, so its writes are kept."""
    with suppress(Refused):
        return count_of_records(saves.read_text(save)) < records
    return False


def _apply(writes: Writes, folder: Folder, rules: str, library: Library) -> list[str]:
    passed_over = library.swap(writes.swaps) if writes.swaps else []
    for change in writes.redefinitions:
        word, now = defined_as(change.word, folder, rules)
        if change.only_if not in (None, now) and now != change.new:
            passed_over.append(word)
        elif now != change.new:
            change_config(folder.campaign_config, ["define", rules, word], change.new or None)
    return passed_over
