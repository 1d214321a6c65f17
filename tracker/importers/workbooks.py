"""Creatures from a spreadsheet's own file: `.xlsx`, `.ods` or `.xls`."""

import io
from collections.abc import Callable, Iterator, Sequence
from datetime import date

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.importers.spreadsheet import no_header, read_rows
from tracker.language.imported import Import, Remark


def read_workbook(data: bytes, ruleset: Ruleset, progress: Callable[[float], None]) -> Import:
    """Every sheet that has a header. A row's number stands for its line."""
    found, has_a_header = Import(), False
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [each for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        for sheet in sheets:
            cells = workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            found.sheet = sheet.name if len(sheets) > 1 else ""
            is_hidden = sheet.visible != SheetVisibleEnum.Visible
            if not is_hidden and read_rows(
                _rows(cells, progress), ruleset, found, sheet.name, doubting_blanks=True
            ):
                has_a_header = True
            elif cells:
                why = "it is hidden" if is_hidden else "no header row was found"
                found.remarks.append(Remark(1, f"This sheet is left out: {why}.", False, sheet=found.sheet))
    except CalamineError as why:
        raise Refused(f"It cannot be read as a spreadsheet: {why}. Save it as CSV or .xlsx.") from None
    if not has_a_header:
        raise no_header(ruleset)
    return found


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
