"""The save format: a header, the journal's records, and an end mark. See docs/files.md."""

import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from pkgutil import resolve_name
from typing import Any

import msgspec
import tomli_w

from tracker.engine.effects import AnyEffect
from tracker.engine.errors import Refused
from tracker.engine.journal import Open, Record
from tracker.engine.saved import Saved
from tracker.storage.files import parse_toml

FORMAT = 3
Document = dict[str, Any]
# MIGRATIONS[n] names what turns a parsed save of format n into one of format n + 1. It is seldom imported.
MIGRATIONS = {
    1: "tracker.storage.migrations.format1:to_format_2",
    2: "tracker.storage.migrations.format2:to_format_3",
}

_RECORD = re.compile(r"^[ \t]*\[\[ *record *\]\]", re.MULTILINE)
_END = "\n[end]\n"


class Lesson(Saved, frozen=True):
    """A prompt in an example. It is done once the journal has a verb, pairing or outcome in `until`."""

    text: str
    until: str


class Header(Saved, frozen=True):
    """What a save says before its records. It never changes."""

    format: int
    rules: str
    practice: bool = False  # an example, whose PCs never reach the party
    house: dict[str, str] = msgspec.field(default_factory=dict)  # as the fight began
    lessons: tuple[Lesson, ...] = ()
    definitions: dict[str, tuple[AnyEffect, ...]] = msgspec.field(
        default_factory=dict
    )  # the campaign's, likewise


class Summary(Saved, frozen=True):
    """Repeats what the journal says, so that a list of fights need not replay each one."""

    rules: str
    round: int
    standing: str
    ended: bool = False


class Lineage(Saved, frozen=True):
    """Tells a copy from its original, whose writes to the party are not the copy's to take back."""

    file: str = ""  # the one that this was written as
    inherited: int = 0  # how many of the records were another file's
    moved_to: str = ""  # the path at which the fight went on, for whoever is following this file


class End(Saved, frozen=True):
    """What follows the records, and is written anew each time."""

    records: int
    checksum: int = 0  # of all the text above: tells our own bytes from an edited file
    open: Open = Open()
    summary: Summary | None = None
    lineage: Lineage = Lineage()


class Save(Saved, frozen=True):
    """A save's file, parsed and in today's format."""

    header: Header
    records: tuple[Record, ...] = ()
    open: Open = Open()
    body: bytes | None = None  # the records as they were on disk, if nobody had edited them
    migrated_from: int | None = None  # the format of the file, if that is an older one
    lineage: Lineage = Lineage()
    edited: bool = False  # by something other than this program


class Damaged(Refused):
    """The file cannot be read as it is."""


class TooNew(Refused):
    """The file is in a format that this version does not know, and must be left alone."""


def dump(value: object) -> bytes:
    return tomli_w.dumps(msgspec.to_builtins(value)).encode()


def dump_record(number: int, record: Record) -> bytes:
    # Wrapped in a table so that the record is never written inline, where no more could follow it.
    text = tomli_w.dumps({"record": {"n": number, **msgspec.to_builtins(record)}})
    return text.replace("[record]", "\n[[record]]", 1).encode()


def dump_end(end: End) -> bytes:
    # The last line is a key that must be there, so a file that was cut short never passes for a whole one.
    return b"\n" + dump({"end": end}) + b"\n[complete]\nwhole = true\n"


def check_version(document: Document, newest: int) -> int:
    version = document.get("format")
    if type(version) is not int or version < 1:
        raise Damaged("Its “format” line is missing or wrong.")
    if version > newest:
        raise TooNew(
            f"It is in format {version}, from a newer version of tracker. This one reads up to {newest}."
        )
    return version


def convert(value: object, kind: Any, where: str) -> Any:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as why:
        raise Damaged(f"{where}: {_plainly(why)}.") from None


def parse(text: str) -> Save:
    document, migrated_from = _migrated(text)
    raw, end, complete = document.pop("record", []), document.pop("end", None), document.pop("complete", None)
    header = convert(document, Header, "In its header")
    records = tuple(_read_records(convert(raw, list[Document], "In its records"), text))
    if end is None or complete != {"whole": True}:
        raise Damaged(f"It is cut short at line {text.count(chr(10)) + 1}: the end mark is missing.")
    end = convert(end, End, "Under [end]")
    if end.records != len(records):
        raise Damaged(f"It holds {len(records)} records, but [end] says {end.records}.")
    above, start = above_end(text).encode(), dump(header)
    edited = zlib.crc32(above) != end.checksum
    body = above[len(start) :] if not edited and above.startswith(start) else None
    return Save(header, records, end.open, body, migrated_from, end.lineage, edited)


def _migrated(text: str) -> tuple[Document, int | None]:
    """The document in today's format, and the older one that it was in, if any."""
    # Looked for first, since a newer format need not be anything that this version can parse.
    if newer := re.match(r"format = ([0-9]{1,9})\s", text):
        check_version({"format": int(newer[1])}, FORMAT)
    try:
        document = parse_toml(text)
    except Refused as why:
        raise Damaged(str(why)) from None
    written = check_version(document, FORMAT)
    for version in range(written, FORMAT):
        document = resolve_name(MIGRATIONS[version])(document) | {"format": version + 1}
    return document, written if written < FORMAT else None


def _read_records(raw: list[Document], text: str, start: int = 0) -> Iterator[Record]:
    numbers = [each.pop("n", None) for each in raw]
    with suppress(msgspec.ValidationError):  # all at once is quick; one by one finds the fault
        if numbers == list(range(start + 1, start + len(raw) + 1)):
            yield from msgspec.convert(raw, list[Record])
            return
    for index, (number, each) in enumerate(zip(numbers, raw, strict=True), start):
        if number != index + 1:
            raise Damaged(
                f"{locate(text, index)}: its n is {number}, so a record is missing or out of order."
            )
        try:
            yield msgspec.convert(each, Record)
        except msgspec.ValidationError as why:
            raise Damaged(f"{locate(text, index)}: {_plainly(why)}.") from None


def _plainly(why: msgspec.ValidationError) -> str:
    return str(why).replace("$.", "").replace("`", "")


def locate(text: str, index: int) -> str:
    starts = [found.start() for found in _RECORD.finditer(text)]
    line = f", at line {text.count(chr(10), 0, starts[index]) + 1}" if index < len(starts) else ""
    return f"In record {index + 1}{line}"


def above_end(text: str) -> str:
    return text.rpartition(_END)[0]


def count_of_records(text: str) -> int:
    return len(_RECORD.findall(text))


def records_added(text: str, known: str, count: int) -> list[Record] | None:
    """Those after the `count` records in `known`, if the text is our own and merely goes on from there."""
    is_current = known.startswith(f"format = {FORMAT}\n")
    if not (is_current and text.startswith(known) and quick_summary(text)):
        return None
    raw = parse_toml(above_end(text)[len(known) :]).get("record", [])
    return list(_read_records(raw, text, count))


def has_its_checksum(data: bytes) -> bool:
    """Then it is as we wrote it, in UTF-8."""
    above, _, below = data.rpartition(_END.encode())
    return f"\nchecksum = {zlib.crc32(above)}\n".encode() in below


def quick_summary(text: str) -> Summary | None:
    """The stored summary, if the file is exactly as this version or an earlier one wrote it."""
    above, mark, below = text.rpartition(_END)
    try:
        tail = parse_toml(mark + below)
        end: End = convert(tail.get("end", {}) | {"open": {}}, End, "")  # its question may need migrating
    except (Refused, TypeError):
        return None
    first_lines = tuple(f"format = {version}\n" for version in range(1, FORMAT + 1))
    whole = tail.get("complete") == {"whole": True} and text.startswith(first_lines)
    return end.summary if whole and zlib.crc32(above.encode()) == end.checksum else None


def moved_to(text: str) -> str:
    """Where `saveas` went on, if it did."""
    with suppress(Refused, AttributeError):
        lineage = parse_toml(_END + text.rpartition(_END)[2]).get("end", {}).get("lineage", {})
        return str(lineage.get("moved_to", ""))
    return ""


def salvage(text: str) -> Save:
    """The header, and the records up to the first that is damaged or may be incomplete."""
    starts = [found.start() for found in _RECORD.finditer(text)]
    ending = re.search(r"^\[end\]", text, re.MULTILINE)
    bounds = [*starts, ending.start()] if ending else starts or [len(text)]
    sound = bounds[0]
    with suppress(Refused):
        for start, stop in pairwise(bounds):
            parse_toml(text[start:stop])
            sound = stop
    document, migrated_from = _migrated(text[:sound])
    raw = document.pop("record", [])
    header = convert(document, Header, "In its header")
    records: list[Record] = []
    with suppress(Damaged):
        for record in _read_records(convert(raw, list[Document], "In its records"), text):
            records.append(record)
    return Save(header, tuple(records), migrated_from=migrated_from)
