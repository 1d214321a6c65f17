"""Creatures from a table: one to a row, under a header that names the columns."""

import csv
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice, zip_longest

from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.terms import Field
from tracker.engine.text import comparable, listed, narrow, near_miss, plain_dashes, quoted, tidy
from tracker.importers.blocks import Block
from tracker.importers.names import Name
from tracker.importers.printed_stats import abbreviated, with_commas
from tracker.importers.stat_line_finder import NAME_COLUMNS
from tracker.importers.unwrapping import source_lines
from tracker.language import stats
from tracker.language.abilities import trait_field
from tracker.language.imported import Import, Remark
from tracker.language.statline import parts_of

_WEAPONS = ("weapons", "weapon", "attacks", "attack")
_LISTS = (*_WEAPONS, "traits", "trait", "tags", "stats", "abilities", "counters")
_DICE = ("damage", "dmg", "dice")
_MAX = re.compile(r"^max(?:imum)? | max$")
_SUMS = ("total", "totals", "sum", "average", "grand total")
_NOTES = ("notes", "note", "description")
_YES = ("yes", "y", "true", "wahr", "vrai", "ja", "oui", "x", "1", "✓", "✔")
_NO = ("no", "n", "false", "falsch", "faux", "nein", "non", "0")
_EMPTY = ("", "-", "n/a", "na", "null")
_WORDS_IN_A_SENTENCE = 4
_LARGEST_MODIFIER = 5
_ROWS_BEFORE_HEADER = 30
_MONTH = r"(?:jan|feb|fev|mar|mrz|apr|avr|ma[iy]|jun|jul|jui|aug|aou|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
# As a spreadsheet shows one, or stores one: 46279 is a day in 2026.
_DATE = re.compile(
    rf"[0-9]{{1,4}}[-./][0-9]{{1,2}}[-./][0-9]{{1,4}}(?:[ t][0-9:]+)?|4[0-9]{{4}}"
    rf"|(?:[0-9]{{1,2}}[-./ ]{{1,2}}{_MONTH}|{_MONTH}[-./ ][0-9]{{1,4}})(?:[-./, ]+[0-9]{{2,4}})?"
)
_Row = tuple[int, list[str]]  # after the number of its line
_Column = tuple[str, str, str]  # its comparable title, its title as written, and one cell


def read_spreadsheet(
    text: str, ruleset: Ruleset, progress: Callable[[float], None] = lambda done: None
) -> Import | None:
    """From CSV, as spreadsheets save it. None if no header is found."""
    for delimiter in ",;\t":
        found = Import()
        with suppress(_Unreadable):
            if read_rows(_rows(text, delimiter, progress), ruleset, found):
                return found
    return None


def no_header(ruleset: Ruleset) -> Refused:
    return Refused(f"No header row was found. It needs the columns Name and {ruleset.main_field.label}.")


def read_rows(
    rows: Iterator[_Row],
    ruleset: Ruleset,
    found: Import,
    context: str = "",
    *,
    name_anywhere: bool = False,
    source: str = "",
) -> bool:
    """Whether they had a header. With `name_anywhere`, the first column of words may stand for Name."""
    for _, cells in islice(rows, _ROWS_BEFORE_HEADER):
        header = [
            comparable(tidy(cell.replace("_", " "))).strip(" :*#0123456789")
            for cell in cells[: limits.COLUMNS]
        ]
        named = [at for at, column in enumerate(header) if column in NAME_COLUMNS]
        if name_anywhere and not named and ruleset.main_field in map(stats.labels_of(ruleset).get, header):
            named = [
                at
                for at, it in enumerate(header)
                if not _is_known(it, ruleset) and not _is_an_index(cells[at])
            ]
        if named and any(_is_known(column, ruleset) for column in header):
            limits.check(len(_without_empty_ends(cells)), limits.COLUMNS, "columns")
            table = _Table(header, cells[: limits.COLUMNS], named[0], ruleset, found)
            table.read(rows, context, source)
            table.report_blanks()
            return True
    return False


def _without_empty_ends(cells: list[str]) -> list[str]:
    return cells[: max((at + 1 for at, cell in enumerate(cells) if cell), default=0)]


def _is_prose(column: str, cell: str, ruleset: Ruleset) -> bool:
    """A sentence or a link, under a title that the rules do not know."""
    is_like_it = len(cell.split()) >= _WORDS_IN_A_SENTENCE or re.search(r"[a-z][.!?]$|://", cell)
    return column in _NOTES or bool(
        is_like_it and not _is_known(column, ruleset) and not near_miss(column, _LISTS)
    )


def _is_an_index(title: str) -> bool:
    """As in a table to roll on."""
    return bool(re.fullmatch(r"[0-9]*d[0-9]+|#|no\.?|roll", comparable(title)))


def _is_known(column: str, ruleset: Ruleset) -> bool:
    return column in stats.labels_of(ruleset) or column in _LISTS


def _rows(text: str, delimiter: str, progress: Callable[[float], None]) -> Iterator[_Row]:
    numbers = [0]  # of the lines that the reader has taken

    def lines() -> Iterator[str]:
        for line in source_lines(text, filler=delimiter):
            numbers.append(line.number)
            yield f"{line.text}\n"

    reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=True)
    last = max(text.count("\n"), text.count("\r")) + 1
    while True:
        first = len(numbers)
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as why:
            raise _Unreadable(numbers[min(first, len(numbers) - 1)], why) from None
        progress(numbers[first] / last)
        yield numbers[first], cells


class _Unreadable(Refused):
    """The CSV is broken from this line on."""

    def __init__(self, line: int, why: csv.Error) -> None:
        super().__init__(
            f"Nothing from here on was read, because the CSV is broken, perhaps by a stray quote: {why}."
        )
        self.line = line


class _Table:
    """Reads the rows under one header."""

    def __init__(
        self, header: list[str], titles: list[str], name_at: int, ruleset: Ruleset, found: Import
    ) -> None:
        self._header, self._titles, self._name_at = header, titles, name_at
        self._ruleset, self._found = ruleset, found
        self._rows: list[_Row] = []  # those that were read

    def read(self, rows: Iterator[_Row], context: str, source: str) -> None:
        try:
            for line, cells in rows:
                if cells != self._titles and any(map(tidy, cells)):
                    self._read_row(line, cells, context, source or self._as_shown(cells))
        except _Unreadable as why:
            self._found.skip(why.line, why)

    def report_blanks(self) -> None:
        """Each number of the sheet that other rows give and one row lacks."""
        labels = stats.labels_of(self._ruleset)
        numbers = [
            at
            for at, column in enumerate(self._header)
            if column in labels and labels[column].kind in ("pool", "number", "modifier")
            if any(any(cells[at : at + 1]) for _, cells in self._rows)
        ]
        lacking: dict[str, list[_Row]] = {}  # by the titles of their blanks
        for line, cells in self._rows:
            if blank := [tidy(self._titles[at]) for at in numbers if not any(cells[at : at + 1])]:
                lacking.setdefault(listed(blank), []).append((line, cells))
        for titles, rows in lacking.items():
            who = listed(tidy(cells[self._name_at]) for _, cells in rows)
            said = (
                f"{who} {'have' if rows[1:] else 'has'} nothing under {titles}, which other rows give. "
                "A cell that shows an error, or a formula that was never worked out, reads as empty."
            )
            self._found.remarks.append(Remark(rows[0][0], said, False, sheet=self._found.sheet))

    def _as_shown(self, cells: list[str]) -> str:
        pairs = zip_longest(self._titles, cells, fillvalue="")
        return "\n".join(
            f"{tidy(title)}: {tidy(cell[: limits.LINE])}" for title, cell in pairs if cell.strip()
        )

    def _read_row(self, line: int, cells: list[str], context: str, source: str) -> None:
        name, ruleset = tidy(cells[self._name_at]) if self._name_at < len(cells) else "", self._ruleset
        if comparable(name).rstrip(":") in _SUMS:
            said = f"The {name} row is taken for a sum, and left out."
            self._found.remarks.append(Remark(line, said, False, source=source, sheet=self._found.sheet))
            return
        block = Block(line, line, line, Name(name, context), [])
        try:
            if any(map(tidy, cells[len(self._header) :])):
                raise Refused("The row has more cells than the header. Is a comma missing its quotes?")
            for cell in cells:
                limits.check(len(cell), limits.LINE, "characters in a cell")
            columns = list(zip(self._header, self._titles, cells, strict=False))
            for column, title, raw in _paired(columns[: self._name_at] + columns[self._name_at + 1 :]):
                cell = _as_typed(tidy(raw))
                if _is_prose(column, cell, ruleset):
                    label = (
                        "" if column in _NOTES or title != title.rstrip("0123456789") else f"{tidy(title)}: "
                    )
                    block.notes += [(line, f"{label}{note}") for note in map(tidy, raw.splitlines()) if note]
                elif comparable(cell) not in _EMPTY and not _is_an_index(title):
                    block.parts += [(line, it) for it in _parts(column, tidy(title), cell, raw, ruleset)]
        except Refused as why:
            self._found.skip(line, why, name, source, name)
            return
        if block.add_to(self._found, ruleset, source):
            self._rows.append((line, cells))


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
    found = re.fullmatch(r"(?:'|=\"?)?([+-]? ?[0-9]+)(?:[.,]0{1,2})?\"?", plain_dashes(narrow(cell)))
    return found[1] if found else cell


def _parts(column: str, title: str, cell: str, raw: str, ruleset: Ruleset) -> list[str]:
    known = stats.labels_of(ruleset)
    if column in _LISTS:
        return [
            part
            for line in raw.splitlines()
            for part in parts_of(with_commas(line, ruleset))
            if comparable(part) != "none"
        ]
    if column in ("pc", "hidden") or trait_field(column, ruleset):
        if comparable(cell) not in (*_YES, *_NO, column, "npc", "foe"):
            raise Refused(f"“{cell}” under {title} is neither yes nor no.")
        return [column] if comparable(cell) in (*_YES, column) else []
    if (stat := re.fullmatch(r"(.+) (?:mod|modifier|bonus)", column)) and stat[1] in known:
        return [_stat(known[stat[1]], title, f"+{cell}" if cell.isdigit() else cell, ruleset)]
    if field := known.get(column) or abbreviated(column, ruleset):
        return [_stat(field, title, cell, ruleset)]
    if meant := near_miss(column, [*known, *_LISTS]):
        raise Refused(f"The column “{title}” is unknown. Did you mean {meant}?")
    written = f"{title.rstrip('0123456789_ ')} {cell}".strip()
    counter = re.fullmatch(r"[^\W\d][^0-9]* [0-9]+/[0-9]+", written)
    return [written if counter or trait_field(written, ruleset) else quoted(written)]


def _stat(field: Field, title: str, cell: str, ruleset: Ruleset) -> str:
    if any(_DATE.fullmatch(each) for each in (comparable(cell), *comparable(cell).split("/"))):
        raise Refused(
            f"“{cell}” under {title} is a date, which is what a spreadsheet makes of numbers such as 9/14. "
            "Format the column as text, and type it again."
        )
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
