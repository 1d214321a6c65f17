"""Filling the library from files and pasted text."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.events import Noted, Tone, Warned
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import counted
from tracker.importers.document import read_document
from tracker.importers.spreadsheet import read_spreadsheet
from tracker.language.creatures import Import, Remark, checked, draft_of
from tracker.storage import files
from tracker.storage.library import Creatures, parse_library


class Skipped(Noted, frozen=True):
    """A line of an import's report that tells of something which was not read."""

    tone: Tone = "error"


def read_file(path: Path, ruleset: Ruleset) -> Import:
    text = files.decode(files.read_bytes(path, limits.IMPORT_BYTES))
    if "\0" in text:
        raise Refused(f"{path} is not a text file. Save it as CSV, Markdown or plain text.")
    try:
        return read_text(text, ruleset, path.suffix.lower())
    except Refused as why:
        raise Refused(f"{path}: {why}") from None


def read_text(text: str, ruleset: Ruleset, suffix: str = "") -> Import:
    limits.check(len(text), limits.IMPORT_BYTES, "characters in an import")
    if suffix == ".toml" or text.startswith("format = "):
        return _read_library(text, ruleset)
    found = read_spreadsheet(text, ruleset) if suffix not in (".md", ".markdown") else None
    if found is None and suffix in (".csv", ".tsv"):
        raise Refused(f"No header row was found. It needs the columns Name and {ruleset.main_field.label}.")
    found = found or read_document(text, ruleset)
    if not found.creatures and not found.remarks:
        raise Refused(f"No stat block for {ruleset.name} was found. One looks like: {ruleset.example}")
    return found


def _read_library(text: str, ruleset: Ruleset) -> Import:
    found = Import()
    starts = (number for number, line in enumerate(text.split("\n"), 1) if line.strip() == "[[creature]]")
    for creature in parse_library(text, ruleset.library_name):
        line = next(starts, 1)
        try:
            found.add(replace(creature, stats=checked(draft_of(creature, ruleset), ruleset).stats), line)
        except Refused as why:
            found.skip(line, why, creature.name)
    return found


def report(found: Import, source: str, held: Creatures) -> Iterator[Noted]:
    """What was skipped and why, then what was read. `held` is the library beforehand."""
    skipped = sum(remark.skipped for remark in found.remarks)
    yield Noted(f"{source}: read {counted(len(found.creatures), 'creature')}, skipped {skipped}.", "strong")
    for remark in found.remarks:
        yield Skipped(_placed(remark, source)) if remark.skipped else Warned(_placed(remark, source))
    for key, creature in found.creatures.items():
        notes = f" · {counted(len(creature.notes), 'note')}" if creature.notes else ""
        replaces = " (replaces the library's)" if held.get(key, creature) != creature else ""
        yield Noted(f"{creature.name}{replaces}: {creature.stats}{notes}")


def _placed(remark: Remark, source: str) -> str:
    return f"{source}, line {remark.line}: {'skipped. ' if remark.skipped else ''}{remark.text}"
