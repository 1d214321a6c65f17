"""One ruleset's creatures and party, in a file that a person can edit."""

from collections.abc import Callable, Iterable
from pathlib import Path

import msgspec
import tomli_w
from filelock import FileLock, Timeout

from tracker.engine import limits
from tracker.engine.combatant import Creature
from tracker.engine.errors import Refused
from tracker.engine.saved import Saved
from tracker.engine.text import comparable
from tracker.storage import files
from tracker.storage.format import check_version, convert

FORMAT = 1
Creatures = dict[str, Creature]  # by comparable name, in the order added, which is how the party joins
_SECONDS_TO_WAIT = 5


class _File(Saved, frozen=True):
    """A library's file, parsed."""

    format: int
    rules: str = ""
    creature: tuple[Creature, ...] = ()


def parse_library(text: str, rules: str) -> tuple[Creature, ...]:
    document = files.parse_toml(text)
    check_version(document, FORMAT)
    if "end" in document:
        raise Refused("It is a saved fight, not a library.")
    read: _File = convert(document, _File, "In the file")
    if read.rules.lower() not in ("", rules):
        raise Refused(f"It is a library for {read.rules}, not {rules}.")
    return read.creature


class Library:
    """One ruleset's library. It reads its file again whenever that has changed."""

    def __init__(self, path: Path, rules: str) -> None:
        self.path, self._rules = path, rules
        self._seen: object = None
        self._creatures: Creatures = {}

    def creatures(self) -> Creatures:
        """As the file is now: another fight may have written it."""
        signature = files.signature(self.path)
        if signature != self._seen:
            self._creatures = self._read() if signature else {}
            self._seen = signature
        return self._creatures

    def put(self, creatures: Iterable[Creature], replacing: str = "") -> None:
        def change(held: Creatures) -> None:
            new = {comparable(each.name): each for each in creatures}
            if comparable(replacing) not in new:
                held.pop(comparable(replacing), None)
            held.update(new)

        self.update(change)

    def update(self, change: Callable[[Creatures], None]) -> None:
        """Read, change and write under one lock, so that two writers lose nothing."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(files.beside(self.path, "lock"), timeout=_SECONDS_TO_WAIT):
                held = self._read() if self.path.exists() else {}
                change(held)
                text = self._dump(held).encode()
                limits.check(len(text), limits.SAVE_BYTES, "bytes in a library")
                files.write_atomically(self.path, text)
                self._creatures, self._seen = held, files.signature(self.path)
        except Timeout:
            raise Refused(f"The library {self.path} is busy in another window. Try again.") from None
        except OSError as error:
            raise Refused(f"Cannot write the library {self.path}: {files.cause(error)}.") from None

    def _read(self) -> Creatures:
        text = files.decode(files.read_bytes(self.path, limits.SAVE_BYTES))
        try:
            creatures = parse_library(text, self._rules)
        except Refused as why:
            raise Refused(f"The library {self.path} cannot be read. {why}") from None
        return {comparable(each.name): each for each in creatures}

    def _dump(self, held: Creatures) -> str:
        tables = (tomli_w.dumps({"creature": msgspec.to_builtins(each)}) for each in held.values())
        entries = (table.replace("[creature]", "\n[[creature]]", 1) for table in tables)
        return tomli_w.dumps({"format": FORMAT, "rules": self._rules}) + "".join(entries)
