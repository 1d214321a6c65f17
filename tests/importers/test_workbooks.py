import re
from pathlib import Path
from zipfile import ZipFile

import pytest

from tracker.engine.errors import Refused
from tracker.importers.reading import read_file
from tracker.rulesets import RULESETS

pytest.importorskip("python_calamine", exc_type=ImportError, reason="Its build does not load under Wine.")
SAMPLES, PRISMATIC = Path(__file__).parents[1] / "samples", RULESETS["prismatic"]


@pytest.mark.parametrize("suffix", ["xlsx", "ods", "xls"])
def test_a_workbook_reads_as_its_csv(suffix):
    found = read_file(SAMPLES / f"party.{suffix}", PRISMATIC)
    assert found.creatures == read_file(SAMPLES / "party.csv", PRISMATIC).creatures
    assert [each.text[:26] for each in found.remarks] == ["Wirewolf has nothing under"]


def test_sheets_booleans_formulas_and_a_date():
    found = read_file(SAMPLES / "several-sheets.xlsx", PRISMATIC)
    assert [f"{it.name}, {it.stats}" for it in found.creatures.values()] == [
        "Ana, pc, Grit 14", "Rat, Grit 2", "Rat (Sewer), Grit 3",
    ]  # fmt: skip
    said = [(each.sheet, each.line, each.skipped) for each in found.remarks]
    assert said == [("Read me", 1, False), ("Party", 5, True), ("Sewer", 2, False)]
    assert "is a date" in found.remarks[1].text


def test_a_zip_that_is_no_workbook(tmp_path):
    (tmp_path / "file").write_bytes(b"PK\3\4\0\0\0\1\xff")
    with pytest.raises(Refused, match="as a spreadsheet"):
        read_file(tmp_path / "file", RULESETS["odd"])


def test_a_cell_that_shows_an_error_is_not_taken_for_empty_in_silence(tmp_path):
    with ZipFile(SAMPLES / "party.xlsx") as sound, ZipFile(tmp_path / "party.xlsx", "w") as broken:
        for name in sound.namelist():
            error = b'<c r="C2" t="e"><v>#N/A</v></c>'
            broken.writestr(name, re.sub(rb'<c r="C2".*?</c>', error, sound.read(name)))
    remark = read_file(tmp_path / "party.xlsx", RULESETS["prismatic"]).remarks[0]
    assert remark.line == 2 and "shows an error" in remark.text


def edited(tmp_path, suffix, old, new):
    with ZipFile(SAMPLES / f"party.{suffix}") as sound, ZipFile(tmp_path / f"it.{suffix}", "w") as changed:
        for name in sound.namelist():
            changed.writestr(name, re.sub(old, new, sound.read(name), count=1))
    return tmp_path / f"it.{suffix}"


def test_a_merged_cell_counts_for_every_row(tmp_path):
    merged = b'</sheetData><mergeCells count="1"><mergeCell ref="D2:D3"/></mergeCells>'
    first, second, *_ = read_file(
        edited(tmp_path, "xlsx", b"</sheetData>", merged), PRISMATIC
    ).creatures.values()
    assert re.findall("Grit [0-9]+", first.stats) == re.findall("Grit [0-9]+", second.stats) != []


@pytest.mark.parametrize("cell", ["XFD5000", "Z1048576"])
def test_a_stray_cell_far_away_is_refused(tmp_path, cell):
    stray = f'<row r="{cell.lstrip("XFDZ")}"><c r="{cell}"><v>1</v></c></row></sheetData>'
    with pytest.raises(Refused, match="stray cell"):
        read_file(edited(tmp_path, "xlsx", b"</sheetData>", stray.encode()), PRISMATIC)


def test_a_stray_cell_in_an_ods_is_refused(tmp_path):
    stray = (
        b'<table:table-row table:number-rows-repeated="900000"><table:table-cell/></table:table-row>'
        b"<table:table-row><table:table-cell><text:p>x</text:p></table:table-cell></table:table-row></table:table>"
    )
    with pytest.raises(Refused, match="stray cell"):
        read_file(edited(tmp_path, "ods", b"</table:table>", stray), PRISMATIC)


def test_too_many_columns_are_refused(tmp_path):
    (tmp_path / "wide.csv").write_text("Name,HP" + ",x" * 50_000 + "\nImp,3")
    with pytest.raises(Refused, match="500 columns"):
        read_file(tmp_path / "wide.csv", PRISMATIC)


def test_a_merged_cell_of_an_ods_counts_too(tmp_path):
    merged = edited(tmp_path, "ods", b'office:value="14"', b'office:value="14" table:number-rows-spanned="2"')
    ana, bor, *_ = read_file(merged, PRISMATIC).creatures.values()
    assert "Grit 14" in ana.stats and "Grit 14" in bor.stats
