"""The initiative pane."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from textual import events
from textual.geometry import Size
from textual.message import Message

from tracker.engine.encounter import Encounter
from tracker.engine.ruleset import Ruleset
from tracker.ui.content.order import as_named, fallen_row, folded, invitation, order_rows
from tracker.ui.content.rows import Row
from tracker.ui.widgets.rows_pane import RowsPane


class OrderPane(RowsPane):
    """A window on the order, in which whoever is up and whoever is named always have a place."""

    @dataclass
    class Picked(Message):
        """A combatant's row was clicked."""

        id: str

    def __init__(self, explain: Callable[[Exception], str], ruleset: Ruleset) -> None:
        super().__init__(explain)
        self._ruleset, self._state = ruleset, Encounter()
        self._named: Sequence[str] = ()
        self._shown: list[str] = []
        self._plain_rows: list[Row] = []  # kept, since most keys change only who is named
        self._plain_rows_of: tuple[list[str], int] | None = None  # those shown, and the width
        self._first = 0  # the place in the order where the window starts
        self._follows_turn = True

    def show(self, state: Encounter, named: Sequence[str]) -> None:
        if state is self._state and named == self._named:
            return
        if state is not self._state:
            self._follows_turn, self._plain_rows_of = True, None
        if len(state.order) != len(self._state.order):
            self.refresh(layout=True)
        self._state, self._named = state, named
        self.redraw()

    @property
    def top(self) -> int:
        return 0  # only the window is laid out

    @property
    def length(self) -> int:
        return len(self._state.order)

    def lay_out(self, width: int, height: int) -> list[Row]:
        state = self._state
        pinned = [state.turn, *self._named] if state.turn else list(self._named)
        fallen = folded(state, pinned) if len(state.order) > height and self._follows_turn else []
        order, room = [id for id in state.order if id not in fallen], height - bool(fallen)
        if state.turn and self._follows_turn:
            self._first = order.index(state.turn) - 1
        self._first = max(0, min(self._first, len(order) - room))
        window = order[self._first : self._first + room]
        if self._follows_turn:  # whoever is next, and then the party
            pinned += [*filter(None, [state.following()]), *(id for id in order if state[id].pc)]
        elif any(id in pinned for id in order[: self._first]):
            window = window[1:] + window[:1]  # the top row gives way first, so that the rest stay put
        kept = set(list(dict.fromkeys([*pinned, *window]))[:room])
        self._shown = [id for id in order if id in kept]
        self.highlighted = [at for at, id in enumerate(self._shown) if id in state.up]
        is_cut = len(self._shown) < len(order)
        self.set_titles("Initiative", f"{len(self._shown)} of {len(order)}" if is_cut else "")
        if self._plain_rows_of != (self._shown, width):
            self._plain_rows = order_rows(self._shown, state, self._ruleset, width) if self._shown else []
            self._plain_rows_of = self._shown, width
        pairs = zip(self._shown, self._plain_rows, strict=True)
        rows = [as_named(row) if id in self._named else row for id, row in pairs]
        return [*rows, *([fallen_row(fallen, width)] if fallen else [])] or invitation(self._ruleset, width)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        rows = len(self._state.order) or len(invitation(self._ruleset, width - 1))
        # Textual ignores a relative max-height while it measures the container.
        most = self.styles.max_height
        return min(rows, int(most.resolve(container, viewport)) - self.gutter.height) if most else rows

    def update_scrollbar(self) -> None:
        super().update_scrollbar()
        self.scroll_without_the_gm(self._first)

    def scrolled_by_the_gm(self, row: int) -> None:
        self._first, self._follows_turn = row, False
        self.redraw()

    def on_click(self, click: events.Click) -> None:
        offset = click.get_content_offset(self)
        if offset is not None and offset.y < len(self._shown):
            self.post_message(self.Picked(self._shown[offset.y]))
