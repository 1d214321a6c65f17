"""An attack's odds as pictures: the bar chart of its damage, and the table of its bands."""

from collections.abc import Sequence

from tracker.engine.outcomes import percent
from tracker.engine.ruleset import Span
from tracker.reports.chances import Band, Bars
from tracker.ui.content.rows import Row, width_of

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_MOST_LEVELS = 4


def chart(bars: Bars, width: int, height: int) -> list[Row]:
    """Bars, then their damage, then their chances. Nothing, if it does not fit."""
    labels = ("chance ", "damage ")
    cell = max(4, *(len(label) + 1 for label, _ in bars))
    if height < 4 or len(labels[0]) + cell * len(bars) > width:
        return []
    levels, tallest = min(height - 2, _MOST_LEVELS), max(chance for _, chance in bars)
    rows: list[Row] = []
    for level in reversed(range(levels)):
        row = [Span(" " * len(labels[0]))]
        for label, chance in bars:
            eighths = max(1, round(chance / tallest * levels * 8)) - level * 8
            row.append(
                Span(" " + _EIGHTHS[max(0, min(8, eighths))] * (cell - 1), "quiet" if label == "0" else "pc")
            )
        rows.append(row)
    return [
        *rows,
        [Span(labels[1], "quiet"), Span("".join(f"{label:>{cell}}" for label, _ in bars))],
        [Span(labels[0] + "".join(f"{percent(chance):>{cell}}" for _, chance in bars), "quiet")],
    ]


def band_table(bands: Sequence[Band], width: int) -> list[Row]:
    """A column for each band of totals, with its result and chance. It goes on below if it must."""
    heads = [Span(f"{label:<7}", "quiet") for label in ("total", "result", "chance")]
    tables: list[list[Row]] = []
    for band in bands:
        size = 2 + max(len(band.totals), len(band.label), 4)
        column = [Span(f"{band.totals:>{size}}", "strong"), Span(f"{band.label:>{size}}", band.tone)]
        column.append(Span(f"{percent(band.chance):>{size}}", "quiet"))
        if not tables or width_of(tables[-1][0]) + size > width:
            tables.append([[head] for head in heads])
        for row, cell in zip(tables[-1], column, strict=True):
            row.append(cell)
    return [row for table in tables for row in table]
