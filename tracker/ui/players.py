"""The players' view, on the GM's own screen or following a save."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from rich.cells import cell_len

from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.events import Tone
from tracker.engine.ruleset import Ruleset, Span
from tracker.fight import Fight
from tracker.reports.players import Seen, players_view
from tracker.storage.saves import Follower
from tracker.ui.page import Page
from tracker.ui.rows import Row, clip, fit, gauge, joined, width_of
from tracker.ui.view import FRAME, Box, Keys, View, key_row

if TYPE_CHECKING:
    from tracker.ui.desk import Desk

_HEALTH: dict[str, Tone] = {"unhurt": "good", "hurt": "warning", "badly hurt": "bad", "down": "quiet"}


def _view(ruleset: Ruleset, state: Encounter, keys: Keys, width: int, height: int, note: str = "") -> View:
    seen, room = players_view(ruleset, state), height - 2 - FRAME
    up = next((at for at, who in enumerate(seen.order) if who.up), 0)
    shown = seen.order if len(seen.order) <= room else (seen.order[up:] + seen.order[:up])[:room]
    names = min(width // 4, max((cell_len(who.name) for who in shown), default=0))
    spacing = 2 if len(shown) * 2 < room else 1
    bar = min(16, width - FRAME - 2 - max((width_of(_row(who, names, 0)) for who in shown), default=0))
    rows = [row for who in shown for row in ([], clip(_row(who, names, bar), width - FRAME))[-spacing:]]
    selected = next((at * spacing + spacing - 1 for at, who in enumerate(shown) if who.up), None)
    more = f"and {len(seen.order) - room} more" if len(seen.order) > room else ""
    return View(
        bar=[Span(seen.headline, "strong")],
        main=Box("Turn order", rows, room, note or more, selected),
        keys=key_row(keys, width),
    )


def _row(who: Seen, names: int, bar: int) -> Row:
    marker = Span(" ▶ up   ", "key") if who.up else Span("   next " if who.next else " " * 8, "quiet")
    row = [
        marker,
        Span(fit(who.name, names) + "  ", "quiet" if who.health == "down" else "pc" if who.pc else "foe"),
    ]
    facts = [Span(f"{label} {pool.current}/{pool.max}") for label, pool in who.pools.items()]
    if who.pools and bar >= 5:
        row += [*gauge(next(iter(who.pools.values())), bar), Span(" ")]
    health = (
        [Span(who.health, _HEALTH[who.health])]
        if who.health and (not who.pools or who.health == "down")
        else []
    )
    return row + joined(
        [*facts[:1], *health, *(Span(each, "warning") for each in who.conditions), *facts[1:]]
    )


class PlayersPage(Page):
    """It shows no messages, which might name what is hidden."""

    def __init__(self, desk: Desk, fight: Fight) -> None:
        super().__init__(desk)
        self._fight = fight

    def press(self, key: str) -> None:
        action = self.desk.keymap.action(key)
        if action == "players" or key == "escape":
            self.desk.back()
        elif action == "next":
            with suppress(Refused):
                self._fight.submit("next")

    def view(self, width: int, height: int) -> View:
        keymap = self.desk.keymap
        keys = [(keymap.label("next"), "next turn"), (keymap.label("players"), "back to the GM's view")]
        return _view(
            self._fight.ruleset,
            self._fight.state,
            keys,
            width,
            height,
            "NOT SAVED" * bool(self._fight.unsaved),
        )


class WatchPage(Page):
    seconds_between_polls = 0.1

    def __init__(self, desk: Desk, ruleset: Ruleset, path: Path) -> None:
        super().__init__(desk)
        self._ruleset, self._follower, self._lost = ruleset, Follower(path), False
        self.poll()

    def poll(self) -> bool:
        was_lost = self._lost
        try:
            changed = self._follower.catch_up()
            self._lost &= not changed
        except Refused:
            changed, self._lost = False, True
        return changed or was_lost != self._lost

    def press(self, key: str) -> None:
        if key == "q":
            self.desk.quit()

    def view(self, width: int, height: int) -> View:
        note = "The save cannot be read just now" * self._lost
        return _view(self._ruleset, self._follower.journal.state, [("q", "quit")], width, height, note)
