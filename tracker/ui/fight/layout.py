"""How the fight's panes share the screen."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tracker.engine.combatant import Combatant
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.events import Noted
from tracker.engine.ruleset import Span
from tracker.fight import Fight
from tracker.language.completion import Completion
from tracker.referee.step import Step
from tracker.reports.printed import headline
from tracker.ui.card import card_box
from tracker.ui.editor import Editor
from tracker.ui.fight.background_odds import BackgroundOdds
from tracker.ui.fight.guidance import keys_now
from tracker.ui.fight.log import LogPane
from tracker.ui.fight.order import OrderPane
from tracker.ui.fight.preview import Preview, PreviewPane
from tracker.ui.rows import DOT, Row, clip, spread, wrap
from tracker.ui.view import FRAME, MARGIN, Box, View, key_row, side_width

if TYPE_CHECKING:
    from tracker.ui.desk import Desk

_BARS = 3  # the top bar, the line and the keys
_FEWEST_IN_ORDER = 3
_PREVIEW_ROWS = ((50, 11), (30, 8), (20, 3), (0, 2))  # by the terminal's height; 8 leave room for the chart
_ROWS_FOR_CARDS = 17


class FightLayout:
    def __init__(self, desk: Desk, fight: Fight) -> None:
        self._fight, self._keymap = fight, desk.keymap
        self.odds = BackgroundOdds(lambda: desk.wake(), desk.shelf.folder.log_crash)
        self.order, self.log = OrderPane(fight.ruleset), LogPane()
        self._preview = PreviewPane(fight, desk.keymap, self.odds)
        self._preview_top = self._preview_overflow = self._preview_rows = 0

    def follow(self) -> None:
        self.order.follow_turn()
        self.log.follow_end()

    def rewind_preview(self) -> None:
        self._preview_top = 0

    def scroll(self, pane: str, by: int) -> None:
        if pane == "main":
            self.order.scroll(by)
        elif pane == "foot":
            self._preview_top = max(0, min(self._preview_overflow, self._preview_top + by))
        else:
            self.log.scroll(by)

    def turn_page(self, by: int) -> None:
        """The preview while it has more than it can show, and otherwise the log."""
        self.scroll(
            "foot" if self._preview_overflow else "log",
            by * (self._preview_rows if self._preview_overflow else self.log.height),
        )

    def view(
        self, line: Editor, messages: Sequence[Noted], cycle: Sequence[Completion], width: int, height: int
    ) -> View:
        fight, text = self._fight, line.text
        step, completions = self._look_ahead(text)
        usual = next(rows for least, rows in _PREVIEW_ROWS if height >= least)
        preview = self._preview.of(text, step, messages, cycle or completions, width - MARGIN, usual)
        needed = max(len(fight.state.order), _ROWS_FOR_CARDS if side_width(width, height) else 0)
        top, log, foot = _heights(height, needed, usual, len(preview.rows))
        named, cards, shown_state = self._subjects(text, step)
        beside = side_width(width, height)
        return View(
            bar=self._bar(width),
            main=self.order.box(fight.state, named, width - beside - FRAME, top),
            side=self._cards(cards, shown_state, beside - MARGIN, top) if beside else None,
            side_width=beside,
            log=self.log.box(fight.journal.entries, width - MARGIN, log) if log else None,
            foot=self._foot(preview, foot),
            line=line.row(width),
            keys=key_row(keys_now(fight, self._keymap, text, step), width),
        )

    def _look_ahead(self, text: str) -> tuple[Step | Refused, list[Completion]]:
        step: Step | Refused
        try:
            step = self._fight.preview(text) if text.strip() else self._fight.waiting
        except Refused as why:
            step = why
        try:
            worth_offering = isinstance(step, Refused) or (
                step.command and step.command.verb in ("add", "is")
            )
            return step, self._fight.completions(text) if text.strip() and worth_offering else []
        except Refused:
            return step, []

    def _foot(self, preview: Preview, height: int) -> Box:
        self._preview_rows, self._preview_overflow = height, max(0, len(preview.rows) - height)
        top = self._preview_top = min(self._preview_top, self._preview_overflow)
        below = self._preview_overflow - top
        return Box(
            preview.title,
            preview.rows[top : top + height],
            height,
            f"PgDn for {below} more" if below else preview.note,
            mood=preview.mood,
        )

    def _bar(self, width: int) -> Row:
        fight = self._fight
        status = Span("NOT SAVED", "error") if fight.unsaved else Span("Saved", "quiet")
        name = clip([Span(fight.name, "quiet")], width // 4)
        return spread([*name, DOT, Span(headline(fight.state), "strong")], [status], width - 2)

    def _subjects(
        self, text: str, step: Step | Refused
    ) -> tuple[list[str], list[tuple[Combatant, str]], Encounter]:
        """Who the line names, and whose cards to show, in which state."""
        state = self._fight.state
        command = step.command if isinstance(step, Step) else None
        if isinstance(step, Step) and step.after and command and command.verb in ("add", "set"):
            changed = [id for id in step.after.order if step.after[id] != state.combatants.get(id)]
            if changed:
                return list(command.who), [(step.after[changed[0]], "after Enter")], step.after
        who, targets = (command.who, command.targets) if command else self._fight.named_in(text)
        if isinstance(step, Step) and step.question and step.question.key in state.combatants:
            who = (step.question.key,)  # it is about that one alone
        named = [
            id for id in (*targets, *who) if id in state.combatants and (id != state.turn or id in targets)
        ]
        actor = who[0] if who and targets and who[0] in state.combatants else state.turn
        cards = [(state[actor], "up" if actor == state.turn else "attacker")] if actor else []
        cards += [(state[id], "target" if targets else "") for id in named[:1] if id != actor]
        return named, cards or [(each, "") for each in list(state.combatants.values())[-1:]], state

    def _cards(self, cards: list[tuple[Combatant, str]], state: Encounter, width: int, height: int) -> Box:
        if not cards:
            return Box(
                "Combatant",
                wrap("The cards of whoever is up and of their target will be here.", width, "quiet"),
                height,
            )
        return card_box(cards, self._fight.ruleset, state, width, height)


def _heights(height: int, needed: int, usual: int, wanted: int) -> tuple[int, int, int]:
    """The insides of the order, the log and the preview. A long preview borrows from the log first."""
    room = height - _BARS - 2 * FRAME
    top = max(_FEWEST_IN_ORDER, min(needed, (room - usual) * 2 // 3))
    foot = max(1, min(max(usual, wanted), room - _FEWEST_IN_ORDER - (2 if height >= 20 else 0)))
    log = room - top - foot - FRAME
    return (top, log, foot) if log > 0 else (max(1, room - foot), 0, foot)
