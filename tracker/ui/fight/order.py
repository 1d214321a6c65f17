"""The initiative pane."""

from collections.abc import Sequence

from rich.cells import cell_len

from tracker.engine.combatant import Combatant
from tracker.engine.encounter import Encounter
from tracker.engine.ruleset import Ruleset, Span
from tracker.reports.cards import badges
from tracker.ui.rows import Row, clip, fit, gauge, indented, joined, width_of, wrap
from tracker.ui.view import Box

_ROOM_FOR_NUMBERS = 23


class OrderPane:
    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        self.shown: list[str] = []
        self._top = 0
        self._scrolled = False

    def scroll(self, by: int) -> None:
        self._top, self._scrolled = self._top + by, True

    def follow_turn(self) -> None:
        self._scrolled = False

    def box(self, state: Encounter, named: Sequence[str], width: int, height: int) -> Box:
        if not state.order:
            self.shown = []
            return Box("Initiative", indented(self._invitation(width - 2)), height)
        self.shown = self._choose(state, named, height)
        people = [state[id] for id in self.shown]
        main = [it.pools[self._ruleset.main_pool] for it in people if self._ruleset.main_pool in it.pools]
        longest_badges = max(width_of(joined(badges(who, self._ruleset, state), Span(" "))) for who in people)
        widths = (
            max(len(who.id) for who in people),
            max(0 if who.initiative is None else len(str(who.initiative)) + 1 for who in people),
            min(
                max(9, width - _ROOM_FOR_NUMBERS - longest_badges),
                24,
                max(cell_len(who.name) for who in people),
            ),
            max(5, min(16, width // 8)),
            max((len(f"{pool.current}/{pool.max}") for pool in main), default=0),
        )
        rows = [self._row(who, state, who.id in named, widths, width) for who in people]
        note = f"{len(people)} of {len(state.order)}" if len(people) < len(state.order) else ""
        return Box(
            "Initiative",
            rows,
            height,
            note,
            self.shown.index(state.turn) if state.turn in self.shown else None,
        )

    def _invitation(self, width: int) -> list[Row]:
        return [
            *wrap(
                "Nobody is here yet. Type “add” and Enter for a form, or a whole stat line:", width, "quiet"
            ),
            *wrap(f"add {self._ruleset.example}", width),
            *wrap("Put “pc” on the players' characters. Stat blocks can be pasted, too.", width, "quiet"),
        ]

    def _choose(self, state: Encounter, named: Sequence[str], height: int) -> list[str]:
        """A window on the order, in which whoever is up and whoever is named always have a place."""
        order = state.order
        if state.turn and not self._scrolled:
            self._top = order.index(state.turn) - 1
        self._top = max(0, min(self._top, len(order) - height))
        wanted = dict.fromkeys([*filter(None, [state.turn]), *named, *order[self._top :]])
        kept = set(list(wanted)[:height])
        return [id for id in order if id in kept]

    def _row(self, who: Combatant, state: Encounter, named: bool, widths: tuple[int, ...], width: int) -> Row:
        ids, numbers, names, bar, amounts = widths
        pool = who.pools.get(self._ruleset.main_pool)
        row = [
            Span("▶ " if who.id == state.turn else "› " if named else "  ", "key"),
            Span(f"{who.id:<{ids}} ", "key" if named else "strong"),
            Span(
                "" if not numbers else f"{'' if who.initiative is None else who.initiative:>{numbers - 1}} ",
                "quiet",
            ),
            Span(fit(who.name, names) + " ", "quiet" if who.down else "pc" if who.pc else "foe"),
        ]
        if pool:
            row += [
                *gauge(pool, bar),
                Span(f" {f'{pool.current}/{pool.max}':>{amounts}} ", "quiet" if who.down else ""),
            ]
        elif amounts:
            row.append(Span(" " * (bar + amounts + 2)))
        marks = list(badges(who, self._ruleset, state))
        # What has happened to someone matters more than their standing numbers, which the card has too.
        for aside in [mark for mark in reversed(marks) if mark.tone == "quiet"]:
            if len(marks) > 1 and width_of([*row, *joined(marks, Span(" "))]) > width:
                marks.remove(aside)
        if pool and width_of([*row, *joined(marks, Span(" "))]) > width:
            row[4:] = [Span(f"{pool.current}/{pool.max} ")]
        return clip(row + joined(marks, Span(" ")), width)
