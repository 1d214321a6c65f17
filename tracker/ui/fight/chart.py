"""The bar chart of an attack's damage."""

from tracker.engine.odds import percent
from tracker.engine.ruleset import Span
from tracker.reports.chances import Bars
from tracker.ui.rows import Row

_EIGHTHS = " ▁▂▃▄▅▆▇█"


def chart(bars: Bars, width: int, height: int) -> list[Row]:
    """Bars, then their damage, then their chances. Nothing, if it does not fit."""
    labels = ("chance ", "damage ")
    cell = max(4, *(len(label) + 1 for label, _ in bars))
    if height < 4 or len(labels[0]) + cell * len(bars) > width:
        return []
    levels, tallest = min(height - 2, 6), max(chance for _, chance in bars)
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
