"""Lines of styled text, measured in terminal cells."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len, chop_cells, set_cell_size

from tracker.engine.events import Noted, Tone
from tracker.engine.ruleset import Span
from tracker.engine.sheet import Pool

Row = list[Span]
DOT = Span(" · ", "quiet")


def width_of(row: Iterable[Span]) -> int:
    return sum(cell_len(span.text) for span in row)


def fit(text: str, width: int) -> str:
    """Padded, or cut with an ellipsis, to exactly that width."""
    if cell_len(text) <= width:
        return set_cell_size(text, width)
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def clip(row: Sequence[Span], width: int) -> Row:
    if width_of(row) <= width:
        return list(row)
    clipped: Row = []
    for span in row:
        if cell_len(span.text) >= width:
            return [*clipped, Span(fit(span.text + "…", width), span.tone)]
        clipped.append(span)
        width -= cell_len(span.text)
    return clipped


def spread(left: Sequence[Span], right: Sequence[Span], width: int) -> Row:
    """One at each end. The left gives way."""
    left = clip(left, max(0, width - width_of(right) - 1))
    return [*left, Span(" " * (width - width_of(left) - width_of(right))), *right]


def centred(text: str, width: int, tone: Tone = "") -> Row:
    """The tone fills the whole width."""
    return [Span(fit(" " * max(0, (width - cell_len(text)) // 2) + text, width), tone)]


def joined(spans: Iterable[Span], joint: Span = DOT) -> Row:
    return [each for span in spans for each in (joint, span)][1:]


def wrap(text: str, width: int, tone: Tone = "") -> list[Row]:
    width = max(width, 4)
    if cell_len(text) <= width:
        return [[Span(text, tone)]]
    lines = [""]
    for word in text.split(" "):
        if lines[-1] and cell_len(lines[-1]) + 1 + cell_len(word) <= width:
            lines[-1] += f" {word}"
        else:
            lines += chop_cells(word, width)
    return [[Span(line, tone)] for line in lines if line]


def wrap_notes(notes: Iterable[Noted], width: int) -> list[Row]:
    return [row for note in notes for row in wrap(note.text, width, note.tone)]


def indented(rows: Sequence[Row]) -> list[Row]:
    return [[Span(" "), *row] for row in rows]


def flow(spans: Iterable[Span], width: int) -> list[Row]:
    """Dotted items on as few rows as they need, each kept whole if it can be."""
    rows: list[Row] = []
    for span in spans:
        if rows and width_of([*rows[-1], DOT, span]) <= width:
            rows[-1] += [DOT, span]
        else:
            rows += wrap(span.text, width, span.tone)
    return rows


def hanging(lead: Span, text: str, indent: int, width: int, tone: Tone = "") -> list[Row]:
    """A term, and its wrapped meaning in a column beside it."""
    body, gap = wrap(text, width - indent, tone), Span(" " * indent)
    if cell_len(lead.text) >= indent:
        return [[lead], *([gap, *row] for row in body)]
    return [[Span(fit(lead.text, indent), lead.tone), *body[0]], *([gap, *row] for row in body[1:])]


def columns(table: Sequence[Sequence[str]], widest: int) -> list[list[str]]:
    """Cells padded to their column's width. The last column is left to run on."""
    widths = [min(widest, max(map(cell_len, column))) for column in zip(*table, strict=True)]
    return [
        [*(fit(cell, width) + "  " for cell, width in zip(row[:-1], widths, strict=False)), row[-1]]
        for row in table
    ]


def gauge(pool: Pool, width: int) -> Row:
    """Thin, since full blocks merge across rows. Full and empty are shown only when exactly so."""
    share = max(0, pool.current) / pool.max if pool.max else 0
    filled = round(share * width)
    if 0 < share < 1:
        filled = min(width - 1, max(1, filled))
    return [Span("━" * filled, _health_tone(share)), Span("╌" * (width - filled), "quiet")]


def _health_tone(share: float) -> Tone:
    if share > 0.5:
        return "good"
    return "warning" if share > 0.25 else "bad"
