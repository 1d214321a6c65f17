"""A forecast as bars, for the screen and for a printed page alike."""

import textwrap
from collections.abc import Sequence
from itertools import zip_longest
from math import ceil

from rich.cells import cell_len, set_cell_size

from tracker.engine.events import Tone
from tracker.engine.outcomes import percent
from tracker.engine.ruleset import Span
from tracker.reports.outlook import (
    Curve,
    Figures,
    Outlook,
    hangs_on,
    left_out,
)

Row = list[Span]
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_LEVELS = 4
_WIDEST_LABEL, _WIDEST_COLUMN = 24, 48
_WORDS_IN_BRIEF = 42
_GAP = "   "


def picture(found: Outlook | Curve, width: int) -> list[Row]:
    if isinstance(found, Curve):
        return [*_curve(found, width), *_sentences(left_out(found.largest), width, "warning")]
    both = (
        f"The party wins {percent(found.careless.wins)} if careless, and {percent(found.careful.wins)} "
        f"if careful."
    )
    margin = max(found.careless.margin, found.careful.margin)
    within = "" if found.ignored else f", to ±{margin * 100:.1f} points"
    return [
        *_sentences([both], width, "strong"),
        [Span(f"Over {found.careless.fights:,} fights{within}.", "quiet")],
        *_sentences(left_out(found), width, "warning"),
        *_sentences(hangs_on(found), width, ""),
        [],
        *comparison(found, width),
    ]


def _sentences(texts: Sequence[str], width: int, tone: Tone) -> list[Row]:
    return [[Span(line, tone)] for text in texts for line in textwrap.wrap(text, width)]


def in_brief(outlook: Outlook, width: int) -> list[Row]:
    """A row for each way of playing."""
    return [
        [
            Span(f"{name:<8} party wins "),
            *bar(way.wins, min(_WIDEST_LABEL, width - _WORDS_IN_BRIEF), _tone_of(way.wins)),
            Span(" rough · ", "warning")
            if outlook.ignored
            else Span(f" ±{max(1, round(way.margin * 100)):<2} · ", "quiet"),
            Span("loses a PC "),
            Span(f"{percent(way.loses_a_pc):>4}", "strong"),
        ]
        for name, way in (("Careless", outlook.careless), ("Careful", outlook.careful))
    ]


def comparison(outlook: Outlook, width: int) -> list[Row]:
    """The two ways of playing, side by side."""
    ways, party = (outlook.careless, outlook.careful), outlook.careless.party
    table = _Table(["Loses a PC", *(f"{member.name} down" for member in party)], width)
    table.add("", [[[Span("Careless", "strong")]], [[Span("Careful", "strong")]]])
    table.add_bars("Wins", [way.wins for way in ways], "good")
    if any(way.stalemates for way in ways):
        table.add_bars("Stalemate", [way.stalemates for way in ways], "warning")
    table.add_bars("Loses a PC", [way.loses_a_pc for way in ways], "bad")
    for place, member in enumerate(party):
        table.add_bars(f"{member.name} down", [way.party[place].goes_down for way in ways], "warning")
    table.rows.append([])
    table.add("Rounds", _histograms(ways, table.column))
    table.rows.append([])
    for place, member in enumerate(party):
        costs = [[[Span(str(cost))] for cost in way.party[place].costs] for way in ways]
        table.add(f"{member.name} loses", [each or [[Span("nothing", "quiet")]] for each in costs])
    return table.rows


def _curve(curve: Curve, width: int) -> list[Row]:
    table = _Table([f"+{max(curve.points)} {curve.creature}"], width)
    risk = " · PC down "
    bar_width = table.column - len(risk) - len("100%")
    table.add("", [[[Span(f"{way} party wins", "strong")]] for way in ("Careless", "Careful")])
    for count, outlook in curve.points.items():
        cells = [
            [
                [
                    *bar(way.wins, bar_width, _tone_of(way.wins)),
                    Span(f"{risk}{percent(way.loses_a_pc):>4}", "quiet"),
                ]
            ]
            for way in (outlook.careless, outlook.careful)
        ]
        table.add(f"{count:+{len(str(max(curve.points))) + 1}} {curve.creature}", cells)
    margin = max(way.margin for it in curve.points.values() for way in (it.careless, it.careful))
    headline = f"The party's chances, by how many more join, each to ±{margin * 100:.1f} points."
    return [[Span(headline, "strong")], [], *table.rows]


def bar(share: float, width: int, tone: Tone) -> Row:
    """With its figure at the end."""
    length = max(1, width - len(" 100%"))
    filled = round(share * length)
    return [
        Span("━" * filled, tone),
        Span("╌" * (length - filled), "quiet"),
        Span(f" {percent(share):>4}", "strong"),
    ]


def _tone_of(chance: float) -> Tone:
    if chance >= 0.75:
        return "good"
    return "warning" if chance >= 0.4 else "bad"


def _histograms(ways: Sequence[Figures], width: int) -> list[list[Row]]:
    """On one scale. Each bar is headed by its first round, and the last takes the rare longer fights too."""
    first, last = min(way.rounds_at(0.005) for way in ways), max(way.rounds_at(0.995) for way in ways)
    cell = len(str(last)) + 1
    rounds_in_a_bar = ceil((last - first + 1) / max(1, width // cell))
    starts = range(first, last + 1, rounds_in_a_bar)
    cell = max(cell, min(4, width // len(starts)))
    shares = [[0.0] * len(starts) for _ in ways]
    for way, its_shares in zip(ways, shares, strict=True):
        for length, share in way.rounds.items():
            its_shares[max(0, min(len(starts) - 1, (length - first) // rounds_in_a_bar))] += share
    tallest = max(map(max, shares))
    axis = [Span("".join(f"{start:<{cell}}" for start in starts), "quiet")]
    return [[*_columns([it / tallest for it in each], cell), axis] for each in shares]


def _columns(heights: Sequence[float], cell: int) -> list[Row]:
    eighths = [ceil(height * _LEVELS * 8) for height in heights]
    return [
        [Span("".join(_EIGHTHS[max(0, min(8, it - level * 8))] * (cell - 1) + " " for it in eighths), "pc")]
        for level in reversed(range(_LEVELS))
    ]


class _Table:
    """A column of labels, and one for each way of playing."""

    def __init__(self, labels: Sequence[str], width: int) -> None:
        self._label = min(_WIDEST_LABEL, width // 4, max(map(cell_len, labels)) + 1)
        self.column = min(_WIDEST_COLUMN, (width - self._label) // 2 - len(_GAP))
        self.rows: list[Row] = []

    def add_bars(self, label: str, shares: Sequence[float], tone: Tone) -> None:
        self.add(label, [[bar(share, self.column, tone)] for share in shares])

    def add(self, label: str, cells: Sequence[list[Row]]) -> None:
        """A cell may have several rows."""
        for parts in zip_longest(*cells, fillvalue=Row()):
            row = [Span(self._fitted(label))]
            for part in parts:
                padding = self.column - sum(cell_len(span.text) for span in part)
                row += [Span(_GAP), *part, Span(" " * padding)]
            self.rows.append(row)
            label = ""

    def _fitted(self, label: str) -> str:
        """A long name gives way to the word after it."""
        if cell_len(label) <= self._label:
            return set_cell_size(label, self._label)
        name, _, word = label.rpartition(" ")
        return set_cell_size(
            f"{set_cell_size(name, max(1, self._label - len(word) - 2))}… {word}", self._label
        )
