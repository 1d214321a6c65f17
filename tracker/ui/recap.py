"""The recap, shown at the end of a fight."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tracker.engine.ruleset import Span
from tracker.fight import Fight
from tracker.reports.recap import logged, tallies
from tracker.ui.dialogs import Reading
from tracker.ui.rows import Row, clip, columns, wrap, wrap_notes

if TYPE_CHECKING:
    from tracker.ui.desk import Desk


def show_recap(desk: Desk, fight: Fight, go_home: Callable[[], None], undo: Callable[[], None]) -> None:
    def content(width: int) -> list[Row]:
        table = tallies(fight.ruleset, fight.journal)
        sides = [row.pop(1) for row in table]
        padded = columns(table, max(12, width - 56))
        rows = [
            clip(
                [
                    Span(name, "quiet" if side == "Side" else "pc" if side == "PC" else "foe"),
                    Span("".join(rest), "quiet" if side == "Side" else ""),
                ],
                width,
            )
            for side, (name, *rest) in zip(sides, padded, strict=True)
        ]
        closing = wrap_notes(fight.journal.entries[-1].notes, width)
        export = wrap(f'For your campaign notes: tracker export "{fight.name}"', width, "quiet")
        log = wrap_notes((note for entry in fight.journal.entries[:-1] for note in logged(entry)), width)
        return [*rows, [], *closing, *export, [], [Span("Before the fight", "round")], *log]

    desk.show(
        Reading(
            desk, f"Recap · {fight.name}", content, {"enter": ("home", go_home), "u": ("undo the end", undo)}
        )
    )
