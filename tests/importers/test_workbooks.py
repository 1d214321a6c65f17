from pathlib import Path

import pytest

from tracker.importers.reading import read_file
from tracker.rulesets import RULESETS

pytest.importorskip("python_calamine", exc_type=ImportError, reason="Its build does not load under Wine.")
SAMPLES, PRISMATIC = Path(__file__).parents[1] / "samples", RULESETS["prismatic"]


@pytest.mark.parametrize("suffix", ["xlsx", "ods", "xls"])
def test_a_workbook_reads_as_its_csv(suffix):
    found = read_file(SAMPLES / f"party.{suffix}", PRISMATIC)
    assert (found.creatures, found.remarks) == (read_file(SAMPLES / "party.csv", PRISMATIC).creatures, [])


def test_sheets_booleans_formulas_and_a_date():
    found = read_file(SAMPLES / "several-sheets.xlsx", PRISMATIC)
    assert [f"{it.name}, {it.stats}" for it in found.creatures.values()] == [
        "Ana, pc, Grit 14", "Rat, Grit 2", "Rat (Sewer), Grit 3",
    ]  # fmt: skip
    said = [(each.sheet, each.line, each.skipped) for each in found.remarks]
    assert said == [("Read me", 1, False), ("Party", 5, True), ("Sewer", 2, False)]
    assert "is a date" in found.remarks[1].text
