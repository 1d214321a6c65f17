"""Creatures from a spreadsheet's own file: `.xlsx`, `.ods` or `.xls`."""

import io
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.importers.extents import Merged, look_over, require_room
from tracker.importers.spreadsheet import no_header, read_rows
from tracker.language.imported import Import, Remark


def read_workbook(data: bytes, ruleset: Ruleset, progress: Callable[[float], None]) -> Import:
    """Every sheet that has a header. A row's number stands for its line."""
    found, has_a_header = Import(), False
    merged = look_over(data) if data.startswith(b"PK") else {}
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [each for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        for sheet in sheets:
            cells = _cells(workbook, sheet.name, merged.get(sheet.name))
            found.sheet = sheet.name if len(sheets) > 1 else ""
            is_hidden = sheet.visible != SheetVisibleEnum.Visible
            if not is_hidden and read_rows(_rows(cells, progress), ruleset, found, sheet.name):
                has_a_header = True
            elif cells:
                why = "it is hidden" if is_hidden else "no header row was found"
                found.remarks.append(Remark(1, f"This sheet is left out: {why}.", False, sheet=found.sheet))
    except CalamineError as why:
        raise Refused(f"It cannot be read as a spreadsheet: {why}. Save it as CSV or .xlsx.") from None
    if not has_a_header:
        raise no_header(ruleset)
    return found


def _cells(workbook: CalamineWorkbook, name: str, merged: list[Merged] | None) -> list[list[Any]]:
    """A merged cell gives its value to every row that it spans."""
    sheet = workbook.get_sheet_by_name(name, load_merged_cells=merged is None)
    last_row, last_column = sheet.end or (0, 0)
    require_room(last_row + 1, last_column + 1)
    cells = sheet.to_python(skip_empty_area=False)
    for (top, column), (bottom, _) in (sheet.merged_cell_ranges or ()) if merged is None else merged:
        for row in cells[top + 1 : bottom + 1] if column <= last_column else ():
            row[column] = cells[top][column]
    return cells


def _rows(
    cells: Sequence[Sequence[object]], progress: Callable[[float], None]
) -> Iterator[tuple[int, list[str]]]:
    for number, row in enumerate(cells, 1):
        progress(number / len(cells))
        yield number, list(map(_as_text, row))


def _as_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return cell.isoformat()[:10] if isinstance(cell, date) else str(cell)
