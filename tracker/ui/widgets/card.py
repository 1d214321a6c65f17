"""One combatant's card."""

from tracker.engine.events import Noted
from tracker.engine.ruleset import Ruleset
from tracker.ui.content.card import Subject, card_rows
from tracker.ui.content.rows import Row, wrap_notes
from tracker.ui.widgets.rows_pane import RowsPane


class Card(RowsPane):
    """A sheet, fitted to the room. Its title ends in `…` if more room would show more."""

    _shown: tuple[Subject, Ruleset] | Noted | None = None

    def show(self, subject: Subject, ruleset: Ruleset) -> None:
        self._change_to((subject, ruleset))

    def show_instead(self, note: Noted) -> None:
        self._change_to(note)

    def _change_to(self, shown: tuple[Subject, Ruleset] | Noted) -> None:
        if shown != self._shown:
            self._shown = shown
            self.redraw()

    def lay_out(self, width: int, height: int) -> list[Row]:
        if not isinstance(self._shown, tuple):
            self.set_titles("")
            return wrap_notes([self._shown] if self._shown else [], width)
        subject, ruleset = self._shown
        rows, is_cut = card_rows(subject, ruleset, width, height)
        self.set_titles(f"{subject.title} …" if is_cut else subject.title)
        return rows
