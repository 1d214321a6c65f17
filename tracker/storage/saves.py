"""One fight's file: loading it, recovering it, and writing it as its only writer."""

import errno
import shutil
import time
import zlib
from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout
from msgspec import Struct
from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.journal import BadRecord, Journal, Open, Record
from tracker.rulesets import find_ruleset
from tracker.storage import files
from tracker.storage import format as fmt
from tracker.storage.folder import backup_of

_SECONDS_BETWEEN_BACKUPS = 60


class Loaded(Struct):
    """A save, with its records replayed."""

    header: fmt.Header
    journal: Journal
    open: Open = Open()
    body: bytes | None = None
    migrated_from: int | None = None
    lineage: fmt.Lineage = fmt.Lineage()
    edited: bool = False


class Busy(Refused):
    """Another process is writing this fight."""


def replayed(save: fmt.Save) -> Loaded:
    journal = Journal(Encounter(dict(save.header.house), definitions=save.header.definitions), save.records)
    open = save.open
    if save.migrated_from == 1:
        from tracker.storage.migrations.format1_commands import with_commands  # seldom needed

        journal, open = with_commands(journal, open, find_ruleset(save.header.rules))
    return Loaded(save.header, journal, open, save.body, save.migrated_from, save.lineage, save.edited)


def read_text(path: Path) -> str:
    signature = files.signature(path)
    is_large = signature and limits.SAVE_BYTES < signature[1] <= limits.OWN_SAVE_BYTES
    is_our_own = is_large and fmt.has_its_checksum(files.read_bytes(path, limits.OWN_SAVE_BYTES))
    try:
        text = files.read_text(path, limits.OWN_SAVE_BYTES if is_our_own else limits.SAVE_BYTES)
    except files.NotUtf8 as why:
        raise fmt.Damaged(f"{path} is damaged. {why}") from None
    return text.replace("\r\n", "\n")


def where_it_went_on(path: Path) -> Path:
    """The fight itself, or if `saveas` left it behind, the last that it was saved as."""
    passed = []
    with suppress(Refused):
        while path not in passed and (elsewhere := fmt.moved_to(read_text(path))):
            passed.append(path)
            beside_it = path.with_name(Path(elsewhere).name)  # the whole folder may have moved since
            path = beside_it if beside_it != path and beside_it.exists() else Path(elsewhere)
    return path


def load(path: Path) -> Loaded:
    if not path.exists() and backup_of(path).exists():
        raise fmt.Damaged(f"{path} is missing, but its backup is still there.")
    return _parsed(path, read_text(path))


def _parsed(path: Path, text: str) -> Loaded:
    try:
        return replayed(fmt.parse(text))
    except BadRecord as why:
        raise fmt.Damaged(f"{path} is damaged. {fmt.locate(text, why.index)}: {why}") from None
    except fmt.Damaged as why:
        raise fmt.Damaged(f"{path} is damaged. {why}") from None
    except fmt.TooNew as why:
        raise fmt.TooNew(f"{path} was left untouched. {why}") from None


class Follower:
    """Keeps up with a save that another process writes, parsing only what was added. It follows `saveas`."""

    def __init__(self, path: Path) -> None:
        self._path, self._known = path, ""
        self._seen: object = None
        self.journal = Journal(Encounter())

    def catch_up(self) -> bool:
        """Whether the file had changed. If it cannot be read, this raises and the journal stays."""
        signature = files.signature(self._path)
        if signature == self._seen:
            return False
        text = read_text(self._path)
        self._seen, known, self._known = signature, self._known, ""
        added = fmt.records_added(text, known, len(self.journal.records))
        if added is None:
            self.journal = _parsed(self._path, text).journal
        for record in added or ():
            self.journal.append(record)
        self._known = fmt.above_end(text)
        if known and (elsewhere := fmt.moved_to(text)):  # while it was being followed
            self._path, self._known = Path(elsewhere), ""
        return True


def recoveries(path: Path) -> dict[str, Loaded]:
    """What could stand in for a damaged save: its good `entries`, and its `backup`."""
    found = {}
    with suppress(Refused):
        save = fmt.salvage(read_text(path))
        while "entries" not in found:
            try:
                found["entries"] = replayed(save)
            except BadRecord as why:
                save = replace(save, records=save.records[: why.index])
    with suppress(Refused):
        found["backup"] = load(backup_of(path))
    return found


def keep_copy(path: Path, why: str) -> Path:
    kept = files.unused(path.with_name(f"{path.stem}.{why}"))
    shutil.copy2(path, kept)
    return kept


def _checksum_of(path: Path) -> int | None:
    try:
        return zlib.crc32(files.read_bytes(path, limits.OWN_SAVE_BYTES))
    except Refused:
        return None


def lock(path: Path) -> BaseFileLock:
    """Become the only writer. The system lets go of the lock if this process dies."""
    path.parent.stat()  # or the lock would make a missing folder anew
    held = FileLock(files.beside(files.real(path), "lock"))
    try:
        held.acquire(timeout=0)
    except OSError as error:
        if error.errno and not isinstance(error, Timeout):  # Wine gives no number when it is held
            raise
        raise Busy(
            f"{path} is open in another window. Close it there, or follow it with tracker watch."
        ) from None
    return held


class Writer:
    """Serialises each record once, and replaces the file from those bytes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.notice = ""  # something that the GM should hear about the last write
        self._lock: BaseFileLock | None = None
        # With no lock to be had the folder is unwritable, which each write will report.
        with suppress(OSError):
            self._lock = lock(path)
        self._seen, self._on_disk = files.signature(path), _checksum_of(path)
        self._text = bytearray()
        self._count = self._checksum = 0
        self._unwritten: tuple[list[Record], bytes] = [], b""  # the last records that were serialised
        self._backed_up: float | None = None
        self._old_format: int | None = None  # that of the file on disk, until it has been kept

    def adopt(self, loaded: Loaded) -> None:
        """Start from what was read, so that its records need not be serialised again."""
        self._text = bytearray(fmt.dump(loaded.header) + (loaded.body or b""))
        self._count = 0 if loaded.body is None else len(loaded.journal.records)
        self._checksum = zlib.crc32(self._text)
        self._old_format = loaded.migrated_from
        loaded.body = None

    def size_with(self, records: list[Record]) -> int:
        """That of the save, if it held all those."""
        return len(self._text) + len(self._added(records))

    def _added(self, records: list[Record]) -> bytes:
        new = records[self._count :]
        if new != self._unwritten[0]:
            numbered = enumerate(new, self._count + 1)
            self._unwritten = new, b"".join(fmt.dump_record(number, record) for number, record in numbered)
        return self._unwritten[1]

    def require_its_folder(self) -> None:
        """An unplugged drive may leave an empty folder behind, which the missing lock gives away."""
        if self._lock and not self.path.exists() and not Path(self._lock.lock_file).exists():
            raise FileNotFoundError(errno.ENOENT, f"The folder {self.path.parent} was renamed or unplugged")

    def write(
        self, journal: Journal, open: Open, summary: fmt.Summary, lineage: fmt.Lineage | None = None
    ) -> None:
        """Raises OSError or Busy. It has then taken in nothing, and can simply be called again."""
        self.require_its_folder()
        added = self._added(journal.records)
        count, checksum = len(journal.records), zlib.crc32(added, self._checksum)
        self._lock = self._lock or lock(self.path)
        self._keep_any_edit()
        self._keep_old_format()
        end = fmt.dump_end(fmt.End(count, checksum, open, summary, lineage or fmt.Lineage()))
        files.write_atomically(self.path, self._text, added, end)
        self._text += added
        self._count, self._checksum, self._unwritten = count, checksum, ([], b"")
        self._seen, self._on_disk = files.signature(self.path), zlib.crc32(end, checksum)
        if self._backed_up is None or time.monotonic() - self._backed_up > _SECONDS_BETWEEN_BACKUPS:
            self._back_up()

    def _keep_any_edit(self) -> None:
        """As a fight of its own. A sync tool may touch the file without changing it."""
        if files.signature(self.path) in (self._seen, None):
            return
        if (now := _checksum_of(self.path)) != self._on_disk:
            kept = keep_copy(self.path, "edited.toml")
            self.notice = f"The save was changed by something else. That version is the fight {kept.stem}."
        self._seen, self._on_disk = files.signature(self.path), now

    def _keep_old_format(self) -> None:
        """Before a migrated save is first replaced, so that an earlier version can still open the fight."""
        if self._old_format and self.path.exists():
            kept = files.unused(self.path.with_name(f"{self.path.stem}.format-{self._old_format}"))
            files.write_atomically(kept, self.path.read_bytes())
        self._old_format = None

    def _back_up(self) -> None:
        self._backed_up = time.monotonic()
        with suppress(OSError):
            if files.signature(self.path) == self._seen:
                files.write_atomically(backup_of(self.path), self.path.read_bytes())

    def close(self) -> None:
        if self._lock:
            if self._backed_up is not None:
                self._back_up()
            self._lock.release()
            self._lock = None
