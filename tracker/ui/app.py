"""The Textual app. It hands each key to the desk as it arrives, and draws the view that results."""

import gc
from collections.abc import Callable
from typing import ClassVar, get_args

from rich.style import Style
from textual import events
from textual.app import App, ComposeResult
from textual.containers import HorizontalGroup
from textual.geometry import Offset
from textual.message import Message
from textual.screen import Screen

from tracker.engine.events import Tone
from tracker.engine.text import safe
from tracker.storage.folder import bundled
from tracker.ui.desk import Desk
from tracker.ui.pane import Pane
from tracker.ui.rows import width_of
from tracker.ui.themes import THEMES, in_16_colours
from tracker.ui.view import View

_SAME_KEY = {
    "ctrl+j": "enter",
    "ctrl+h": "backspace",
    "ctrl+backspace": "ctrl+w",
    "shift+backspace": "backspace",
}


class Panes(Screen[None]):
    """Every page is drawn on these, so no key ever waits for a screen to be mounted."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {f"ink-{tone}" for tone in (*get_args(Tone), "selected") if tone}
    AUTO_FOCUS = None

    def __init__(self) -> None:
        super().__init__()
        self.inks: dict[str, Style] = {}
        self._bar, self._line, self._keys = (Pane(id, self._ink, bare=True) for id in ("bar", "line", "keys"))
        self._main, self._side, self._log, self._foot = (
            Pane(id, self._ink) for id in ("main", "side", "log", "foot")
        )
        self._side_width = 0

    def compose(self) -> ComposeResult:
        yield from (
            self._bar,
            HorizontalGroup(self._main, self._side),
            self._log,
            self._foot,
            self._line,
            self._keys,
        )

    def show(self, view: View) -> None:
        if view.side and view.side_width != self._side_width:
            self._side.styles.width = self._side_width = view.side_width
        for pane, box in (
            (self._main, view.main),
            (self._side, view.side),
            (self._log, view.log),
            (self._foot, view.foot),
        ):
            pane.show(box)
        for pane, row in ((self._bar, view.bar), (self._line, view.line), (self._keys, view.keys)):
            pane.show_row(row)

    def _ink(self, tone: str) -> Style:
        if tone not in self.inks:
            self.inks[tone] = self.get_component_rich_style(f"ink-{tone}", partial=True) if tone else Style()
        return self.inks[tone]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self.inks.clear()


class Redraw(Message):
    pass


class TrackerApp(App[None], inherit_bindings=False):
    CSS_PATH = bundled("styles/tracker.tcss")
    TITLE = "Combat tracker"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk, self._panes, self._redraw_due = desk, Panes(), False
        desk.wake = lambda: self.post_message(Redraw())  # safe from any thread
        for theme in THEMES.values():
            self.register_theme(in_16_colours(theme) if self.console.color_system == "standard" else theme)
        self.theme = THEMES[desk.theme].name

    def get_default_screen(self) -> Screen[None]:
        return self._panes

    def on_mount(self) -> None:
        self.on_redraw()
        if seconds := self.desk.page.seconds_between_polls:
            self.set_interval(seconds, self._poll)

    def on_ready(self) -> None:
        if not gc.isenabled():  # off since the command began
            gc.freeze()
            gc.enable()

    async def on_event(self, event: events.Event) -> None:
        # Textual's own routing goes through queues, where a burst of keys can be lost or reordered.
        if isinstance(event, events.Key):
            typed = safe(event.character or "") if event.is_printable and "ctrl+" not in event.key else ""
            self._act(lambda: self.desk.press(typed[:1] or _SAME_KEY.get(event.key, event.key)))
        elif isinstance(event, events.Paste):
            self._act(lambda: self.desk.page.paste(event.text))
        else:
            await super().on_event(event)

    def on_pane_clicked(self, click: Pane.Clicked) -> None:
        self._act(lambda: self.desk.page.click(click.pane, click.row, click.twice))

    def on_pane_scrolled(self, wheel: Pane.Scrolled) -> None:
        self._act(lambda: self.desk.page.scroll(wheel.pane, wheel.by))

    def on_resize(self, event: events.Resize) -> None:
        self._draw(*event.size)

    def _poll(self) -> None:
        if self.desk.page.poll():
            self.on_redraw()

    def _act(self, action: Callable[[], None]) -> None:
        if self.desk.finished:
            return
        self.desk.attempt(action)
        if self.desk.finished:
            self.exit()
        elif self.message_queue_size == 0:
            self.on_redraw()
        elif not self._redraw_due:  # once for a whole burst of keys
            self._redraw_due = self.post_message(Redraw())

    def on_redraw(self) -> None:
        self._redraw_due = False
        self._draw(*self.size)

    def _draw(self, width: int, height: int) -> None:
        if self.desk.finished:
            return
        self.theme = THEMES[self.desk.theme].name
        view = self.desk.view(width, height)
        self._panes.show(view)
        if view.line:  # where an input method shows what is being composed
            self.cursor_position = Offset(1 + width_of(view.line[:2]), height - 2)
