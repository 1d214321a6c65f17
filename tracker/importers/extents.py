"""A look inside a packed workbook before it is opened, since its reader makes room for every empty cell."""

import io
import re
from collections.abc import Iterator
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

from tracker.engine import limits
from tracker.engine.errors import Refused

Merged = tuple[tuple[int, int], tuple[int, int]]  # its first and last cell, by row and column from 0
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})([0-9]{1,7})"[^>]*(?<!/)>')
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_UNPACKED = 10 * limits.IMPORT_BYTES


def look_over(data: bytes) -> dict[str, list[Merged]]:
    """Refuses one that is too large. Returns the merged cells of an `.ods` by sheet, as calamine cannot."""
    try:
        with ZipFile(io.BytesIO(data)) as packed:
            limits.check(
                sum(it.file_size for it in packed.infolist()), _UNPACKED, "bytes in an unpacked workbook"
            )
            for name in packed.namelist():
                if name.startswith("xl/worksheets/"):
                    cells = _FILLED_CELL.findall(packed.read(name))
                    rows = max((int(row) for _, row in cells), default=0)
                    require_room(rows, max(map(_column_number, {letters for letters, _ in cells}), default=0))
            if "content.xml" not in packed.namelist():
                return {}
            tables = ElementTree.fromstring(packed.read("content.xml")).iter(f"{_TABLE}table")
            return {table.get(f"{_TABLE}name", ""): list(_merged_in(table)) for table in tables}
    except (BadZipFile, ElementTree.ParseError, ValueError, OSError, EOFError) as why:
        raise Refused(f"It cannot be read as a spreadsheet: {why}. Save it as CSV or .xlsx.") from None


def require_room(rows: int, columns: int) -> None:
    if columns > limits.COLUMNS or rows > limits.ROWS or rows * columns > limits.CELLS:
        raise Refused(
            f"A sheet reaches row {rows:,} and column {columns:,}, perhaps by one stray cell. The limits are "
            f"{limits.ROWS:,} rows, {limits.COLUMNS:,} columns and {limits.CELLS:,} cells."
        )


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + letter - ord("A") + 1
    return number


def _merged_in(table: ElementTree.Element) -> Iterator[Merged]:
    row = widest = 0
    for element in table.iter(f"{_TABLE}table-row"):
        column, repeats = 0, _count(element, "rows-repeated")
        for cell in element:
            if (spanned := _count(cell, "rows-spanned")) > 1:
                yield (row, column), (row + spanned - 1, column)
            column += _count(cell, "columns-repeated")
            if len(cell):
                widest = max(widest, column)
                require_room(row + repeats, widest)
        row += repeats


def _count(element: ElementTree.Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))
