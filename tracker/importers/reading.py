"""Filling the library from files and pasted text."""

import re
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.events import Noted, Tone, Warned
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import counted
from tracker.importers.bestiaries import read_json
from tracker.importers.document import Progress, read_document
from tracker.importers.spreadsheet import no_header, read_spreadsheet
from tracker.language.creatures import checked, draft_of
from tracker.language.imported import Import, Remark
from tracker.language.membership import Creatures
from tracker.storage import files
from tracker.storage.library_file import parse_library


class Skipped(Noted, frozen=True):
    """A line of an import's report that tells of something which was not read."""

    tone: Tone = "error"


_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_LONG = 50_000  # bytes
_PACKED = (".xlsx", ".ods")
_SAVE_AS_TEXT = "Save it as plain text, or copy the stat blocks and paste them in."
_ENCODINGS = {"utf-8": "", "windows-1252": "Windows-1252", "utf-16le": "UTF-16", "utf-16be": "UTF-16"}


def is_long(source: Path | str) -> bool:
    """Whether a file or a paste may take long enough to need a progress bar."""
    if isinstance(source, str):
        return len(source) > _LONG
    signature = files.signature(source)
    return signature is not None and signature[1] > (
        _LONG if source.suffix.lower() not in _PACKED else _LONG // 10
    )


def read_file(path: Path, ruleset: Ruleset, progress: Progress = lambda done: None) -> Import:
    data, suffix = files.read_bytes(path, limits.IMPORT_BYTES), path.suffix.lower()
    try:
        if not data:
            raise Refused("It is empty.")
        _refuse_other_formats(data, suffix)
        if data.startswith((_ZIP, _OLD_OFFICE)):
            from tracker.importers.workbooks import read_workbook  # seldom needed

            return read_workbook(data, ruleset, progress)
        text, encoding = files.decoded(data)
        files.require_text(text)
        found = read_text(text, ruleset, suffix, progress)
    except Refused as why:
        raise Refused(f"{path}: {why}") from None
    found.encoding = _ENCODINGS.get(encoding, encoding.upper())
    return found


def _refuse_other_formats(data: bytes, suffix: str) -> None:
    is_word = (data.startswith(_ZIP) and (b"word/document" in data or b"opendocument.text" in data)) or (
        data.startswith(_OLD_OFFICE) and "WordDocument".encode("utf-16-le") in data
    )
    if data.startswith(b"%PDF") or suffix == ".pdf":
        raise Refused(
            "A PDF cannot be read. Copy the stat blocks out of it, and paste them in or into a text file."
        )
    if data.startswith(rb"{\rtf"):
        raise Refused(f"It is rich text (RTF). {_SAVE_AS_TEXT} In TextEdit: Format, Make Plain Text.")
    if is_word or suffix in (".doc", ".docx", ".odt", ".pages"):
        raise Refused(f"A Word or other word processor's document cannot be read. {_SAVE_AS_TEXT}")
    if suffix == ".numbers":
        raise Refused("A Numbers file cannot be read. Export it to Excel or CSV.")


def read_text(
    text: str, ruleset: Ruleset, suffix: str = "", progress: Progress = lambda done: None
) -> Import:
    limits.check(len(text), limits.IMPORT_BYTES, "characters in an import")
    if suffix == ".toml" or text.startswith("format = "):
        return _read_library(text, ruleset)
    is_json = suffix == ".json" or re.match(r'(?:\[\s*)?\{\s*"[^"]*"\s*:', text.lstrip())
    if is_json and not ruleset.bestiary:
        raise Refused(
            f"JSON cannot be read for {ruleset.name}. Export it as CSV, with the columns Name and "
            f"{ruleset.main_field.label}, or write stat lines such as: {ruleset.example}"
        )
    if is_json and ruleset.bestiary:
        found: Import | None = read_json(text, ruleset.bestiary(), ruleset, progress)
    else:
        found = read_spreadsheet(text, ruleset, progress) if suffix not in (".md", ".markdown") else None
    if found is None and suffix in (".csv", ".tsv"):
        raise no_header(ruleset)
    found = found or read_document(text, ruleset, progress)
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
    yield Noted(headline(found, source), "strong")
    for remark in found.remarks:
        yield Skipped(_placed(remark, source)) if remark.skipped else Warned(_placed(remark, source))
    for key, creature in found.creatures.items():
        notes = f" · {counted(len(creature.notes), 'note')}" if creature.notes else ""
        replaces = " (replaces the library's)" if held.get(key, creature) != creature else ""
        yield Noted(f"{creature.name}{replaces}: {creature.stats}{notes}")


def headline(found: Import, source: str) -> str:
    skipped = sum(remark.skipped for remark in found.remarks)
    encoding = f" It was read as {found.encoding}." if found.encoding else ""
    counts = (
        f" Abilities that act: {found.acting:,}. By hand, wholly or in part: {found.by_hand:,}."
        if found.acting
        else ""
    )
    return f"{source}: read {counted(len(found.creatures), 'creature')}, skipped {skipped}.{counts}{encoding}"


def place_of(remark: Remark) -> str:
    return f"sheet {remark.sheet}, line {remark.line}" if remark.sheet else f"line {remark.line}"


def _placed(remark: Remark, source: str) -> str:
    return f"{source}, {place_of(remark)}: {'skipped. ' if remark.skipped else ''}{remark.text}"
