"""Small pages that others are built from: menus, a question and something to read."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from tracker.engine.events import Noted
from tracker.engine.ruleset import Ruleset, Span
from tracker.rulesets import RULESETS
from tracker.ui.page import ListPage, Page
from tracker.ui.rows import Row, fit, indented, wrap, wrap_notes
from tracker.ui.view import Box, View

if TYPE_CHECKING:
    from tracker.ui.desk import Desk


class Menu(ListPage):
    def __init__(self, desk: Desk, title: str, about: str, choices: Mapping[str, Callable[[], None]]) -> None:
        super().__init__(desk)
        self.title, self._about, self._choices = title, about, list(choices.items())

    def count(self) -> int:
        return len(self._choices)

    def choose(self) -> None:
        self.desk.back()
        self._choices[self.index][1]()

    def view(self, width: int, height: int) -> View:
        def main(width: int, height: int) -> Box:
            return self.listed("", lambda at: [Span(self._choices[at][0])], width, height)

        keys = [("↑↓", "choose"), ("Enter", "do it"), ("Esc", "back")]
        return self.framed((width, height), self.title, main, keys, about=[Noted(self._about, "warning")])


class RulesPage(ListPage):
    """Choose a ruleset with the arrows, while something else is typed."""

    def __init__(self, desk: Desk, ruleset: Ruleset) -> None:
        super().__init__(desk)
        self._rulesets = list(RULESETS.values())
        self.index = list(RULESETS).index(ruleset.name)

    @property
    def ruleset(self) -> Ruleset:
        return self._rulesets[self.index]

    def count(self) -> int:
        return len(self._rulesets)

    def rules_box(self, width: int, height: int) -> Box:
        def row_at(at: int) -> Row:
            return [Span(fit(self._rulesets[at].name, 12)), Span(self._rulesets[at].title, "quiet")]

        return self.listed("Rules", row_at, width, height)


class Ask(Page):
    """It stays, with the text, until the answer is accepted."""

    def __init__(
        self, desk: Desk, title: str, about: str, accept: Callable[[str], None], text: str = ""
    ) -> None:
        super().__init__(desk)
        self._title, self._about, self._accept = title, about, accept
        self.line.set(text)

    def press(self, key: str) -> None:
        if key != "enter":
            super().press(key)
            return
        self._accept(self.line.text.strip())
        if self in self.desk.pages:
            self.desk.pages.remove(self)

    def view(self, width: int, height: int) -> View:
        def main(width: int, height: int) -> Box:
            return Box("", indented(wrap(self._about, width - 2)), height)

        keys = [("Enter", "accept"), ("^U", "clear"), ("Esc", "back")]
        return self.framed((width, height), self._title, main, keys, line=self.line.row(width))


class Reading(Page):
    """Text that scrolls. `actions` gives keys their meaning and their effect, after which the page closes."""

    def __init__(
        self, desk: Desk, title: str, content: Sequence[Noted] | Callable[[int], list[Row]],
        actions: Mapping[str, tuple[str, Callable[[], None]]] = {},
    ) -> None:  # fmt: skip
        super().__init__(desk)
        self._title, self._content, self._actions = title, content, actions
        self._rows: tuple[int, list[Row]] = (0, [])
        self._top, self._page_size = 0, 10

    def press(self, key: str) -> None:
        steps = {"up": -1, "down": 1, "pageup": -self._page_size, "pagedown": self._page_size}
        if key in self._actions:
            self.desk.back()
            self._actions[key][1]()
        elif key in ("escape", "enter", "q") or self.desk.keymap.action(key) == "help":
            self.desk.back()
        else:
            self._top = max(
                0, self._top + (steps | {" ": self._page_size, "home": -(10**6), "end": 10**6}).get(key, 0)
            )

    def view(self, width: int, height: int) -> View:
        keys = [
            (key.title() if len(key) > 1 else key, meaning) for key, (meaning, _) in self._actions.items()
        ]
        return self.framed(
            (width, height), self._title, self._main, [*keys, ("↑↓ PgUp PgDn", "scroll"), ("Esc", "back")]
        )

    def _main(self, width: int, height: int) -> Box:
        if self._rows[0] != width:
            content = self._content
            self._rows = (
                width,
                indented(content(width - 2) if callable(content) else wrap_notes(content, width - 2)),
            )
        rows, self._page_size = self._rows[1], max(1, height - 1)
        self._top = max(0, min(self._top, len(rows) - height))
        below = len(rows) - height - self._top
        return Box("", rows[self._top : self._top + height], height, f"↓ {below} more" if below > 0 else "")
