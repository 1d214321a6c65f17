"""Every action, with its line and its key."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec import Struct

from tracker.engine.ruleset import ADJUST, ATTACK, Span
from tracker.engine.text import comparable
from tracker.fight import Fight
from tracker.ui.page import SearchPage
from tracker.ui.rows import Row, fit, spread
from tracker.ui.view import Box, View

if TYPE_CHECKING:
    from tracker.ui.desk import Desk


class Action(Struct, frozen=True):
    meaning: str
    usage: str
    key: str
    line: str
    whole: bool  # the line needs nothing more, and does nothing that a slip would regret
    names_someone: bool = False


def actions_of(desk: Desk, fight: Fight) -> list[Action]:
    starts = {ATTACK: ">", ADJUST: "-"}
    actions = [
        Action(
            verb.meaning, verb.usage, "↓ Enter" if verb.word == ATTACK else desk.keymap.label(verb.word),
            starts.get(verb.word, verb.word + " " * bool(verb.text)),
            whole=verb.word == "next" or (not verb.act and not verb.text), names_someone=verb.who != "never",
        )
        for verb in fight.verbs.values()
    ]  # fmt: skip
    rules = [
        (rule, f"house {rule.name} {value}") for rule in fight.ruleset.house_rules for value in rule.values
    ]
    return actions + [Action(rule.meaning, line, "", line, whole=False) for rule, line in rules]


class PalettePage(SearchPage):
    def __init__(self, desk: Desk, fight: Fight, pick: Callable[[Action], None]) -> None:
        super().__init__(desk)
        self._actions, self._pick = actions_of(desk, fight), pick

    def _found(self) -> list[Action]:
        words = comparable(self.line.text).split()
        found = [
            it
            for it in self._actions
            if all(word in comparable(f"{it.meaning} {it.usage}") for word in words)
        ]
        return sorted(found, key=lambda it: not it.line.startswith(" ".join(words)))

    def count(self) -> int:
        return len(self._found())

    def choose(self) -> None:
        self.desk.back()
        self._pick(self._found()[self.index])

    def view(self, width: int, height: int) -> View:
        found = self._found()

        def main(width: int, height: int) -> Box:
            def row_at(at: int) -> Row:
                left = [
                    Span(fit(found[at].meaning, min(48, width * 2 // 5 + 1)) + " "),
                    Span(found[at].usage, "quiet"),
                ]
                return spread(left, [Span(found[at].key, "key")], min(width - 3, 110))

            return self.listed("", row_at, width, height, "No action matches.")

        keys = [
            ("↑↓", "choose"),
            ("Enter", "do it, or start its line"),
            ("Esc", "clear" if self.line.text else "back"),
        ]
        return self.framed(
            (width, height), "Every action", main, keys, line=self.line.row(width, "type to search")
        )
