"""Creatures from CSV, as spreadsheets save it: one to a row, under a header that names the columns."""

import csv
import io
import re
from collections.abc import Iterator

from tracker.engine import limits
from tracker.engine.combatant import Creature
from tracker.engine.errors import Refused
from tracker.engine.prose import quoted
from tracker.engine.ruleset import Field, Ruleset
from tracker.engine.text import comparable, near_miss, plain_dashes, tidy
from tracker.language import stats
from tracker.language.creatures import Import, Remark, checked
from tracker.language.statline import parts_of, read_parts

_NAME = ("name", "names", "creature", "monster", "character")
_WEAPONS = ("weapons", "weapon", "attacks", "attack")
_LISTS = (*_WEAPONS, "traits", "trait", "tags", "stats", "abilities", "counters")
_DICE = ("damage", "dmg", "dice")
_MAX = re.compile(r"^max(?:imum)? | max$")
_SUMS = ("total", "totals", "sum", "average", "grand total")
_NOTES = ("notes", "note", "description")
_YES = ("yes", "y", "true", "x", "1", "✓", "✔")
_NO = ("no", "n", "false", "0")
_EMPTY = ("", "-", "n/a", "na", "null")
_LARGEST_MODIFIER = 5
_ROWS_BEFORE_HEADER = 30
_Column = tuple[str, str, str]  # its comparable title, its title as written, and one cell


def read_spreadsheet(text: str, ruleset: Ruleset) -> Import | None:
    """None if no header is found."""
    for delimiter in ",;\t":
        rows = _rows(text, delimiter)
        try:
            for _, (_, cells) in zip(range(_ROWS_BEFORE_HEADER), rows, strict=False):
                header = [comparable(tidy(cell.replace("_", " "))).strip(" :*#0123456789") for cell in cells]
                if any(name in _NAME for name in header) and any(_is_known(name, ruleset) for name in header):
                    return _read_rows(header, cells, rows, ruleset)
        except Refused:
            continue
    return None


def _is_known(column: str, ruleset: Ruleset) -> bool:
    return column in stats.labels_of(ruleset) or column in _LISTS


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    while True:
        line = reader.line_num + 1
        try:
            yield line, next(reader)
        except StopIteration:
            return
        except csv.Error as why:
            raise _Unreadable(line, why) from None


class _Unreadable(Refused):
    """The CSV is broken from this line on."""

    def __init__(self, line: int, why: csv.Error) -> None:
        super().__init__(
            f"Nothing from here on was read, because the CSV is broken, perhaps by a stray quote: {why}."
        )
        self.line = line


def _read_rows(
    header: list[str], titles: list[str], rows: Iterator[tuple[int, list[str]]], ruleset: Ruleset
) -> Import:
    found = Import()
    name_at = next(index for index, column in enumerate(header) if column in _NAME)
    try:
        for line, cells in rows:
            if cells == titles or not any(map(tidy, cells)):
                continue
            name = tidy(cells[name_at]) if name_at < len(cells) else ""
            if comparable(name).rstrip(":") in _SUMS:
                found.remarks.append(
                    Remark(line, f"The {name} row is taken for a sum, and left out.", skipped=False)
                )
                continue
            try:
                if any(map(tidy, cells[len(header) :])):
                    raise Refused("The row has more cells than the header. Is a comma missing its quotes?")
                columns = [
                    each for at, each in enumerate(zip(header, titles, cells, strict=False)) if at != name_at
                ]
                found.add(_read_row(name, columns, ruleset), line)
            except Refused as why:
                found.skip(line, why, name)
    except _Unreadable as why:
        found.skip(why.line, why)
    return found


def _read_row(name: str, columns: list[_Column], ruleset: Ruleset) -> Creature:
    parts: list[str] = []
    notes: list[str] = []
    for _, _, raw in columns:
        limits.check(len(raw), limits.LINE, "characters in a cell")
    for column, title, raw in _paired(columns):
        cell = _as_typed(tidy(raw))
        if column in _NOTES:
            notes += filter(None, map(tidy, raw.splitlines()))
        elif comparable(cell) not in _EMPTY:
            parts += _parts(column, tidy(title), cell, raw, ruleset)
    return checked(read_parts(parts, ruleset, name), ruleset, tuple(notes))


def _paired(columns: list[_Column]) -> list[_Column]:
    """Join what a sheet splits over two columns: HP and Max HP, or Weapon and Damage."""
    joined: list[_Column] = []
    most = {_MAX.sub("", column): _as_typed(tidy(raw)) for column, _, raw in columns if _MAX.search(column)}
    present = {column for column, _, raw in columns if tidy(raw)}
    for column, title, raw in columns:
        if column in _DICE and tidy(raw):
            weapon = joined.pop()[2] if joined and joined[-1][0] in _WEAPONS else ""
            joined.append(("weapon", title, f"{weapon} ({raw})"))
        elif most.get(column) and tidy(raw):
            joined.append((column, title, f"{_as_typed(tidy(raw))}/{most[column]}"))
        elif not (_MAX.search(column) and _MAX.sub("", column) in present):
            joined.append((_MAX.sub("", column), title, raw))
    return joined


def _as_typed(cell: str) -> str:
    """Undo what spreadsheets do to a number: `'+2`, `="+2"`, `14.0`, `14,00`."""
    found = re.fullmatch(r"(?:'|=\"?)?([+-]? ?[0-9]+)(?:[.,]0{1,2})?\"?", plain_dashes(cell))
    return found[1] if found else cell


def _parts(column: str, title: str, cell: str, raw: str, ruleset: Ruleset) -> list[str]:
    known = stats.labels_of(ruleset)
    if column in _LISTS:
        return [part for line in raw.splitlines() for part in parts_of(line) if comparable(part) != "none"]
    if column in ("pc", "hidden") or ruleset.trait_field(column):
        if comparable(cell) not in (*_YES, *_NO, column, "npc", "foe"):
            raise Refused(f"“{cell}” under {title} is neither yes nor no.")
        return [column] if comparable(cell) in (*_YES, column) else []
    if (stat := re.fullmatch(r"(.+) (?:mod|modifier|bonus)", column)) and stat[1] in known:
        return [_stat(known[stat[1]], title, f"+{cell}" if cell.isdigit() else cell, ruleset)]
    if field := known.get(column):
        return [_stat(field, title, cell, ruleset)]
    if meant := near_miss(column, [*known, *_LISTS]):
        raise Refused(f"The column “{title}” is unknown. Did you mean {meant}?")
    written = f"{title} {cell}".strip()
    counter = re.fullmatch(r"[^\W\d][^0-9]* [0-9]+/[0-9]+", written)
    return [written if counter or ruleset.trait_field(written) else quoted(written)]


def _stat(field: Field, title: str, cell: str, ruleset: Ruleset) -> str:
    if field.kind == "choice":
        value = comparable(cell).replace("none", "no").split()[0]
        if value not in field.choices:
            raise Refused(f"“{cell}” under {title} is not one of: {', '.join(field.choices)}.")
        return f"{value} {field.label}"
    # A spreadsheet drops the plus from `+2`, which leaves it looking like a score.
    if (
        (field.has_modifier or field is stats.INIT)
        and re.fullmatch("[0-9]{1,3}", cell)
        and int(cell) <= _LARGEST_MODIFIER
    ):
        if field.kind == "pool" and int(cell):
            raise Refused(f"{title} {cell} could be a score or a modifier. Write {cell} (+0), or '+{cell}.")
        cell = f"+{cell}"
    part = f"{field.label} {cell}"
    if len(stats.find_stats(part, ruleset)) != 1:
        raise Refused(f"Cannot read “{cell}” under {title}. It should be like {field.example}.")
    return part
