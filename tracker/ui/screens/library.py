"""The library browser."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Input

from tracker.engine.creature import Creature
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.events import Noted
from tracker.engine.ruleset import Ruleset, Span
from tracker.engine.text import comparable
from tracker.language.creatures import sketch_of
from tracker.language.membership import is_in_party
from tracker.rulesets import with_the_next_library
from tracker.storage.library import Swap
from tracker.storage.search import SearchIndex
from tracker.ui.app_state import AppState
from tracker.ui.content.card import Subject
from tracker.ui.content.rows import Row, fit
from tracker.ui.keymap import binding
from tracker.ui.screens.creature_form import CreatureForm
from tracker.ui.screens.earlier import EarlierScreen
from tracker.ui.screens.framed import FramedPage
from tracker.ui.screens.import_file import ImportDialog
from tracker.ui.screens.import_progress import import_screen
from tracker.ui.widgets.card import Card
from tracker.ui.widgets.long_list import LongList
from tracker.ui.widgets.text_input import TextInput


class LibraryScreen(FramedPage):
    """Searches, adds, edits and deletes entries. With `pick`, Enter takes one into the fight."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "pick", "add to fight", priority=True),
        Binding("enter", "edit_or_new", "edit", priority=True),
        Binding("ctrl+e", "edit", "edit", show=False, priority=True),
        Binding("tab", "next_rules", "rules", priority=True),
        Binding("ctrl+n", "new", "new", priority=True),
        Binding("ctrl+d", "delete", "delete", priority=True),
        Binding("ctrl+f", "import", "import", priority=True),
        Binding("ctrl+b", "earlier", "bring back", priority=True),
        Binding("escape", "clear_or_leave", "back"),
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "move(-10)", show=False, priority=True),
        Binding("pagedown", "move(10)", show=False, priority=True),
        binding("undo", "undo"),
    ]

    def __init__(
        self, app_state: AppState, ruleset: Ruleset, pick: Callable[[Creature], None] | None = None
    ) -> None:
        super().__init__(app_state, "Library")
        self._pick, self._ruleset, self._library = pick, ruleset, app_state.user_data.library(ruleset)
        self._search, self._list = (
            TextInput(placeholder="type to search", id="search"),
            LongList(app_state.explain, id="creatures"),
        )
        self._card = Card(app_state.explain)
        self._index = SearchIndex()
        self._found: list[Creature] = []
        self._replaced: list[Swap] = []  # for undo

    def compose_body(self) -> ComposeResult:
        yield self._search
        yield Horizontal(self._list, self._card, classes="beside-a-card")

    def on_screen_resume(self) -> None:
        self._load(self._current)

    def about(self) -> list[Noted]:
        return [Noted(f"^E edits. It is in {self._library.path}", "quiet")]

    @property
    def _current(self) -> Creature | None:
        return None if self._list.cursor is None else self._found[self._list.cursor]

    def _load(self, cursor_on: Creature | None = None, otherwise: int = 0) -> None:
        self.pass_on(self._library.notices)
        self._found = []
        with self.guarded():
            self._found = self._index.search(self._library.creatures(), self._search.value)
        self._list.set_titles(f"{len(self._found)} in {self._ruleset.name}")
        cursor = self._found.index(cursor_on) if cursor_on and cursor_on in self._found else otherwise
        self._list.fill(len(self._found), lambda index: _row(self._found[index]), cursor)
        self._show_card()

    def _show_card(self) -> None:
        if creature := self._current:
            try:
                self._card.show(Subject(sketch_of(creature, self._ruleset), Encounter()), self._ruleset)
            except Refused as why:
                self._card.show_instead(Noted(f"Unreadable. {why}", "error"))
        elif self._search.value:
            self._card.show_instead(Noted("Nothing matches.", "quiet"))
        else:
            empty = "Empty. ^N adds a creature, ^F imports a file, and stat blocks can be pasted here."
            self._card.show_instead(Noted(empty, "quiet"))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "pick":
            return self._pick is not None
        if action in ("edit_or_new", "next_rules"):
            return self._pick is None
        return True

    def takes_paste(self, text: str) -> bool:
        if "," not in text and len(text.strip().splitlines()) <= 1:
            return False
        self.app.push_screen(import_screen(self.app_state, self._ruleset, text))
        return True

    def on_input_changed(self) -> None:
        if self.said:
            self.say([])
        self._load()

    def on_long_list_moved(self) -> None:
        self._show_card()

    def action_move(self, by: int) -> None:
        self._list.move(by)
        self._show_card()

    def action_clear_or_leave(self) -> None:
        if self._search.value:
            self._search.clear()
        else:
            self.dismiss()

    def action_pick(self) -> None:
        if self._pick and (creature := self._current):
            self.dismiss()
            self._pick(creature)

    def action_edit_or_new(self) -> None:
        self._edit(self._current)

    def action_edit(self) -> None:
        if self._current:
            self._edit(self._current)

    def action_new(self) -> None:
        self._edit(None)

    def action_delete(self) -> None:
        if creature := self._current:
            self._swap(creature, None)
            self._load(otherwise=self._list.cursor or 0)
            undo = self.app_state.keymap.label("undo")
            self.say([Noted(f"{creature.name} is deleted. {undo} brings it back.", "warning")])

    def action_undo(self) -> None:
        if self._replaced:
            old, new = self._replaced[-1]
            self._library.swap([(new, old)])
            self._replaced.pop()
            self.say([])
            self._load(old)

    def _swap(self, old: Creature | None, new: Creature | None) -> None:
        if changed := self._library.swap([(old, new)]):
            raise Refused(f"{changed[0]} has just been changed elsewhere. Go back, and try again.")
        self._replaced.append((old, new))

    def action_earlier(self) -> None:
        self.app.push_screen(EarlierScreen(self.app_state, self._ruleset, self._library))

    def action_import(self) -> None:
        self.app.push_screen(ImportDialog(self.app_state, self._ruleset))

    def action_next_rules(self) -> None:
        self._ruleset = with_the_next_library(self._ruleset)
        self._library, self._replaced = self.app_state.user_data.library(self._ruleset), []
        self.say([])
        self._load()

    def _edit(self, old: Creature | None) -> None:
        def store(new: Creature) -> None:
            is_renamed = old is None or comparable(old.name) != comparable(new.name)
            if is_renamed and comparable(new.name) in self._library.creatures():
                raise Refused(f"The library already has a {new.name}. Choose another name.")
            new = self._library.as_successor(old, new)
            self._swap(old, new)
            with self._search.prevent(Input.Changed):
                self._search.clear()
            self._load(new)

        self.app.push_screen(CreatureForm(self.app_state, self._ruleset, old, store))


def _row(creature: Creature) -> Row:
    return [
        Span(f"{fit(creature.name, 20)} ", "pc" if is_in_party(creature) else ""),
        Span(creature.stats, "quiet"),
    ]
