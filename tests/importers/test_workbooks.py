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
