"""The recap, as it is shown at the end of a fight."""

from tracker.engine.events import Tone
from tracker.engine.ruleset import Span
from tracker.play.fight import Fight
from tracker.reports.recap import fought, logged, tallies
from tracker.ui.content.rows import Row, clip, columns, wrap, wrap_notes

_TONES: dict[str, Tone] = {"PC": "pc", "ally": "pc", "neutral": ""}


def recap_rows(fight: Fight, width: int) -> list[Row]:
    table = tallies(fight.ruleset, fight.journal)
    sides = [row.pop(1) for row in table]
    header, *people = columns(table, max(12, width - 56))
    rows = [[Span("".join(header), "quiet")]]
    for side, (name, *rest) in zip(sides[1:], people, strict=True):
        rows.append([Span(name, _TONES.get(side, "foe")), Span("".join(rest))])
    *earlier, last = fight.journal.entries
    export = wrap(f'For your campaign notes: tracker export "{fight.name}"', width, "quiet")
    log = wrap_notes((note for entry in fought(earlier) for note in logged(entry)), width)
    summed_up = [row for line in fight.ruleset.summing_up(fight.state) for row in wrap(line, width, "strong")]
    closing = [
        [],
        *summed_up,
        *wrap_notes(last.notes, width),
        *export,
        [],
    ]
    return [*(clip(row, width) for row in rows), *closing, *log]
