"""The file that holds a library or a party, which a person can edit."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import msgspec
import tomli_w

from tracker.engine import limits
from tracker.engine.creature import Creature
from tracker.engine.errors import Refused
from tracker.engine.saved import Saved
from tracker.engine.text import safe
from tracker.storage import files
from tracker.storage.folder import backup_of
from tracker.storage.format import check_version, convert
from tracker.storage.migrations.library1 import with_its_alignment_kept
from tracker.storage.saves import keep_copy

FORMAT = 2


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
    return tuple(map(with_its_alignment_kept, read.creature)) if read.format == 1 else read.creature


def as_a_table(name: str, value: object) -> str:
    """One more of an array of tables."""
    return tomli_w.dumps({name: msgspec.to_builtins(value)}).replace(f"[{name}]", f"\n[[{name}]]", 1)


class LibraryFile:
    """It is read again whenever it has changed. Its backup is the file as this program last knew it."""

    def __init__(self, path: Path, rules: str) -> None:
        self.path, self._backup, self._rules = path, backup_of(path), rules
        self._format_1 = path.with_suffix(".format-1")  # kept, so that an earlier version can still be used
        self._seen: object = None
        self._text = ""
        self._entries: tuple[Creature, ...] = ()

    def entries(self) -> tuple[Creature, ...]:
        signature = files.signature(self.path)
        if signature != self._seen:
            try:
                self._text, self._entries = self._read(self.path) if signature else ("", ())
            except Refused as why:
                way_out = (
                    f" To go back to its backup: {self.recover_command}" if self._backup.exists() else ""
                )
                raise Refused(f"The library {self.path} cannot be read. {why}{way_out}") from None
            self._seen = signature
        return self._entries

    @property
    def recover_command(self) -> str:
        folder = self.path.parent
        campaign = f' --campaign "{unquote(folder.parent.name)}"' if folder.name == "party" else ""
        return f"tracker library --recover --rules {self._rules}{campaign}"

    def differs_from_its_backup(self) -> bool:
        """Whether something else has changed it since this program last wrote it."""
        try:
            backup = files.read_text(self._backup, limits.SAVE_BYTES)
        except Refused:
            return False
        self.entries()
        return backup != self._text

    def lost_entries(self) -> list[Creature]:
        """Those of the backup that the file lacks, or that it was cut off in the middle of."""
        try:
            text, before = self._read(self._backup)
        except Refused:
            return []
        now = self.entries()
        if text.startswith(self._text):
            return [old for old, new in zip_longest(before, now) if old != new]
        present = {each.identity for each in now}
        return [each for each in before if each.identity not in present]

    def back_up(self) -> None:
        """As it was last read or written."""
        if self._text:
            files.write_atomically(self._backup, self._text.encode())
        else:
            self._backup.unlink(missing_ok=True)

    def restore(self) -> Path | None:
        """Put the backup in the place of a file that cannot be read, and return where that is kept."""
        with suppress(Refused):
            self.entries()
            return None
        text, _ = self._read(self._backup)
        kept = keep_copy(self.path, "damaged")
        files.write_atomically(self.path, text.encode())
        return kept

    def _read(self, path: Path) -> tuple[str, tuple[Creature, ...]]:
        text = files.read_text(path, limits.SAVE_BYTES)
        return text, self._parsed(text)

    def _parsed(self, text: str) -> tuple[Creature, ...]:
        """Release 0.1.0 carried entries over from format 1 as they were, and kept that file beside them."""
        entries = parse_library(text, self._rules)
        with suppress(Refused):
            if "Neutral" in text:
                old = parse_library(files.read_text(self._format_1, limits.SAVE_BYTES), self._rules)
                return tuple(kept if (kept := with_its_alignment_kept(it)) in old else it for it in entries)
        return entries

    def write(self, changed: Mapping[int, Creature | None], added: Sequence[Creature]) -> None:
        """Replace or delete those at these places in `entries`. The caller holds the lock."""
        kept = (changed.get(place, old) for place, old in enumerate(self._entries))
        entries = (*filter(None, kept), *added)
        # tomlkit takes seconds over a long file, and is needed only to keep comments.
        text = self._edited(changed, added) if "#" in self._text else self._dump(entries)
        limits.check(len(text.encode()), limits.SAVE_BYTES, "bytes in a library")
        if not self._reads_back_as(entries, text):
            raise Refused(f"The library {self.path} cannot be edited as it is laid out, and was left alone.")
        self.path.parent.mkdir(exist_ok=True)
        if re.search(r"^format *= *1\b", self._text, re.MULTILINE) and not self._format_1.exists():
            files.write_atomically(self._format_1, self.path.read_bytes())
        files.write_atomically(self.path, text.encode())
        self._text, self._entries, self._seen = text, entries, files.signature(self.path)
        with suppress(OSError):  # the change is made, and must not be reported as failed
            self.back_up()

    def _reads_back_as(self, entries: tuple[Creature, ...], text: str) -> bool:
        with suppress(Refused):
            return parse_library(text, self._rules) == entries
        return False

    def _dump(self, entries: Sequence[Creature]) -> str:
        header = tomli_w.dumps({"format": FORMAT, "rules": self._rules})
        return header + "".join(as_a_table("creature", each) for each in entries)

    def _edited(self, changed: Mapping[int, Creature | None], added: Sequence[Creature]) -> str:
        import tomlkit  # slow to import, and seldom needed

        document = tomlkit.parse(files.ending_its_line(self._text))
        document["format"] = FORMAT
        tables: Any = document.setdefault("creature", tomlkit.aot())
        for table, entry in zip(tables, self._entries, strict=True):
            if "stats" in table and safe(table["stats"]) != entry.stats:  # it was migrated as it was read
                table["stats"] = entry.stats
        for creature in added:
            tables.append(_inline_where_nested(creature))
        orphans: list[str] = []
        for place, new in sorted(changed.items(), reverse=True):
            if new:
                _update(tables[place], _inline_where_nested(self._entries[place]), _inline_where_nested(new))
                continue
            # The comments above an entry are, to tomlkit, the end of the one before.
            comments = [
                line for line in tables[place].as_string().splitlines() if line.lstrip().startswith("#")
            ]
            del tables[place]
            if place and isinstance(tables, tomlkit.items.AoT):
                for line in comments:
                    tables[place - 1].add(tomlkit.comment(line.strip().lstrip("# ")))
            else:
                orphans[:0] = comments
        above, heading, below = tomlkit.dumps(document).partition("[[creature]]")
        return "".join([above, *(f"{line}\n" for line in orphans), heading, below])


def _inline_where_nested(creature: Creature) -> dict[str, Any]:
    import tomlkit

    fields: dict[str, Any] = msgspec.to_builtins(creature)
    if creature.spent:
        fields["spent"] = tomlkit.inline_table()
        fields["spent"].update(creature.spent)
    return {key: list(value) if isinstance(value, tuple) else value for key, value in fields.items()}


def _update(table: Any, old: dict[str, Any], new: dict[str, Any]) -> None:
    for key in old | new:
        if key not in new:
            del table[key]
        elif new[key] != old.get(key):
            table[key] = new[key]
