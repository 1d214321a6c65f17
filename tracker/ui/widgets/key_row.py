"""The fight screen's footer."""

from collections.abc import Sequence

from textual import events

from tracker.engine.ruleset import Span
from tracker.ui.content.guidance import Tip
from tracker.ui.content.rows import Row, width_of
from tracker.ui.widgets.rows_pane import RowsPane


class KeyRow(RowsPane):
    """The keys that matter now, each of which can be clicked.

    They change as the GM types, and Textual's `Footer` mounts new widgets for each change. See the
    measurement in docs/architecture.md.
    """

    _keys: Sequence[Tip] = ()
    _shown: Sequence[Tip] = ()

    def show(self, keys: Sequence[Tip]) -> None:
        if keys != self._keys:
            self._keys = keys
            self.redraw()

    def lay_out(self, width: int, height: int) -> list[Row]:
        """As many as fit. The last always does, since it is the way to help."""
        shown = list(self._keys)
        while len(shown) > 1 and sum(width_of(_spans(key)) for key in shown) > width:
            del shown[-2]
        self._shown = shown
        return [[span for key in shown for span in _spans(key)]]

    async def on_click(self, click: events.Click) -> None:
        end = 0
        for key in self._shown:
            end += width_of(_spans(key))
            if click.x < end:
                await self.app.run_action(key.action, self.screen)
                return


def _spans(key: Tip) -> Row:
    return [Span(f" {key.key}", "key"), Span(f" {key.meaning} " if key.meaning else " ", "quiet")]
