"""What the players' view and `tracker watch` share."""

from functools import partial

from textual.app import ComposeResult

from tracker.engine.encounter import Encounter
from tracker.engine.ruleset import Ruleset, Span
from tracker.reports.players import PlayersView, players_view
from tracker.ui.app_state import AppState
from tracker.ui.content import players
from tracker.ui.content.rows import Row
from tracker.ui.screens.framed import FramedPage
from tracker.ui.widgets.text_pane import TextPane

_ROWS_OF_FRAME = 4  # the top bar, the footer and the order's border


class ScreenForPlayers(FramedPage):
    """It is handed only what the players may see, and shows no message, which might name what is hidden."""

    IGNORES_ALT = True

    def __init__(self, app_state: AppState, ruleset: Ruleset) -> None:
        super().__init__(app_state, "")
        self._ruleset, self._view, self._note = ruleset, PlayersView("", []), ""
        self._banner, self._order = (
            TextPane(app_state.explain, id="banner"),
            TextPane(app_state.explain, id="turn-order"),
        )

    def compose_body(self) -> ComposeResult:
        yield self._banner
        yield self._order

    def show(self, state: Encounter, note: str = "") -> None:
        self._view, self._note = players_view(self._ruleset, state), note
        self._draw()

    def show_what_was_said(self) -> None:
        """Nothing is."""

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        width, height = self.app.size
        spare = height - _ROWS_OF_FRAME - len(self._view.order)
        banner = players.banner(self._view, width, max(1, min(height // 2 - 2, spare)))
        self._banner.styles.height = len(banner)
        self._banner.show(lambda width, height: banner)
        self._order.show(partial(self._order_rows, self._view))
        self.top_bar.show([Span(self._view.headline, "strong")])

    def _order_rows(self, view: PlayersView, width: int, height: int) -> list[Row]:
        rows, self._order.highlighted = players.order(view, width, height)
        unseen = len(view.order) - height
        self._order.set_titles("Turn order", self._note or (f"and {unseen} more" if unseen > 0 else ""))
        return rows
