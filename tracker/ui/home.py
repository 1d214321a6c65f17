"""The home page: fights, examples and deleted fights."""

from __future__ import annotations

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from tracker.engine.errors import Refused
from tracker.engine.events import Noted
from tracker.engine.ruleset import Ruleset, Span
from tracker.rulesets import RULESETS
from tracker.shelf import Listing
from tracker.storage.folder import name_of
from tracker.ui.dialogs import Ask, RulesPage
from tracker.ui.help import show_help
from tracker.ui.importing import ImportPage, offer_paste
from tracker.ui.library import LibraryPage
from tracker.ui.page import ListPage
from tracker.ui.rows import Row, columns
from tracker.ui.view import Box, View

if TYPE_CHECKING:
    from tracker.ui.desk import Desk

_WELCOME = "Welcome. An example shows how a fight goes in about a minute, or start a new one of your own."


class _Item(Struct, frozen=True):
    kind: Literal["new", "fight", "example", "deleted"]
    cells: list[str]
    path: Path = Path()
    about: str = ""


def _set_aside(kind: Literal["example", "deleted"], listing: Listing) -> _Item:
    name, rules, _, _, standing = listing.columns
    return _Item(kind, [name, rules, kind, "", standing], listing.path, standing)


class HomePage(ListPage):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._load(desk.fight.path if desk.fight else None)

    def _load(self, cursor_on: Path | None = None) -> None:
        shelf = self.desk.shelf
        self._items = [
            _Item("new", ["New fight", "", "", "", ""], about="Choose the rules, and start with nobody.")
        ]
        self._items += [_Item("fight", it.columns, it.path, it.columns[-1]) for it in shelf.listings()]
        self._items += [_set_aside("example", it) for it in shelf.examples()]
        self._items += [_set_aside("deleted", it) for it in shelf.listings(trashed=True)]
        self.move_to(next((at for at, item in enumerate(self._items) if item.path == cursor_on), 1))

    @property
    def _ruleset(self) -> Ruleset:
        """That of the fight under the cursor."""
        return RULESETS.get(self._items[self.index].cells[1]) or self.desk.shelf.ruleset()

    @property
    def _rules_for_new(self) -> Ruleset:
        """The configured ones, or else those last played."""
        played = (it.cells[1] for it in self._items if it.kind == "fight" and it.cells[1] in RULESETS)
        return self.desk.shelf.ruleset(self.desk.shelf.config.rules or next(played, None))

    def count(self) -> int:
        return len(self._items)

    def choose(self) -> None:
        item = self._items[self.index]
        if item.kind == "new":
            self.desk.show(NewFightPage(self.desk, self._rules_for_new))
        elif item.kind == "deleted":
            self._load(self.desk.shelf.restore(item.path))
            self.messages = [Noted(f"{item.cells[0]} is back.", "good")]
        elif not item.path.exists():
            self._load()
            raise Refused(f"{item.cells[0]} is no longer there.")
        else:
            self.desk.open(item.path)

    def press(self, key: str) -> None:
        desk, item = self.desk, self._items[self.index]
        ruleset, action = self._ruleset, desk.keymap.action(key)
        if key == "n":
            desk.show(NewFightPage(desk, self._rules_for_new))
        elif key == "i":
            desk.show(ImportPage(desk, ruleset))
        elif key == "l" or action == "library":
            desk.show(LibraryPage(desk, ruleset))
        elif action == "help":
            show_help(desk, ruleset)
        elif action == "theme":
            desk.switch_theme()
        elif key in ("r", "c", "d", "delete") and item.kind == "fight":
            {"r": self._rename, "c": self._copy}.get(key, self._delete)(item.path)
        else:
            super().press(key)

    def paste(self, text: str) -> None:
        offer_paste(self.desk, self._ruleset, text)

    def _rename(self, path: Path) -> None:
        def rename(name: str) -> None:
            self.desk.let_go_of(path)
            self._load(self.desk.shelf.rename(path, name))

        self.desk.show(Ask(self.desk, "Rename", f"A new name for {name_of(path)}.", rename, name_of(path)))

    def _copy(self, path: Path) -> None:
        def copy(name: str) -> None:
            self.desk.shelf.vacancy(name)
            self._load(self.desk.shelf.copy(path, name))

        about = f"A name for the copy. {name_of(path)} stays as it is, ready to be played again."
        self.desk.show(
            Ask(self.desk, "Copy", about, copy, name_of(self.desk.shelf.folder.free(name_of(path))))
        )

    def _delete(self, path: Path) -> None:
        self.desk.let_go_of(path)
        self._load(self.desk.shelf.delete(path))
        self.messages = [Noted(f"{name_of(path)} is deleted. Enter brings it back.", "warning")]

    def view(self, width: int, height: int) -> View:
        item = self._items[self.index]
        table = columns([each.cells for each in self._items], max(14, width // 3 - 4))

        def row_at(at: int) -> Row:
            name, *rest = table[at]
            kind = self._items[at].kind
            facts = Span("".join(rest).rstrip(), "bad" if rest[1].startswith("unreadable") else "quiet")
            return [Span(name, "key" if kind == "new" else "quiet" if kind == "deleted" else ""), facts]

        def main(width: int, height: int) -> Box:
            return self.listed("Fights", row_at, width, height)

        first_time = not any(each.kind in ("fight", "deleted") for each in self._items)
        about = [
            Noted(_WELCOME if first_time else item.about),
            Noted(f"Files are in {self.desk.shelf.folder.path}", "quiet"),
        ]
        enter = {"new": "start", "fight": "resume", "example": "play a copy", "deleted": "bring back"}[
            item.kind
        ]
        keys = [
            ("Enter", enter),
            ("n", "new"),
            *[("r", "rename"), ("c", "copy"), ("d", "delete")] * (item.kind == "fight"),
        ]
        way_out = ("Esc", "back") if self.desk.fight else (self.desk.keymap.label("quit", short=True), "quit")
        return self.framed(
            (width, height),
            "Combat tracker",
            main,
            [*keys, ("l", "library"), ("i", "import"), ("?", "help"), way_out],
            about=about,
        )


class NewFightPage(RulesPage):
    def __init__(self, desk: Desk, ruleset: Ruleset) -> None:
        super().__init__(desk, ruleset)
        self._unnamed = name_of(desk.shelf.folder.free(f"Fight {date.today()}"))

    def choose(self) -> None:
        self.desk.open(self.desk.shelf.vacancy(self.line.text.strip() or self._unnamed), self.ruleset.name)

    def view(self, width: int, height: int) -> View:
        keys = [("↑↓", "rules"), ("type", "a name"), ("Enter", "start"), ("Esc", "back")]
        line = self.line.row(width, self._unnamed, "Name > ")
        return self.framed((width, height), "New fight", self.rules_box, keys, line=line)
