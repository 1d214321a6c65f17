"""What an import read, before anything is stored."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from tracker.engine.creature import Creature
from tracker.engine.errors import Refused
from tracker.engine.events import Noted
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import comparable, counted
from tracker.importers import reading
from tracker.language.creatures import checked
from tracker.language.imported import Import
from tracker.language.membership import is_in_party
from tracker.language.statline import read_stat_line
from tracker.ui.app_state import AppState
from tracker.ui.content.review import Finding, findings_of
from tracker.ui.content.rows import wrap_notes
from tracker.ui.screens.ask import AskDialog
from tracker.ui.screens.base import OurScreen
from tracker.ui.screens.creature_form import CreatureForm
from tracker.ui.screens.framed import FramedPage
from tracker.ui.widgets.choice_list import ChoiceList
from tracker.ui.widgets.text_pane import TextPane

Enlist = Callable[[list[Creature]], None]


class ImportReportScreen(FramedPage):
    """Each can be corrected or left out. With `enlist`, they can join the fight as well as the library."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "store_and_enlist", "add to fight and library", priority=True),
        Binding("enter", "store", "add to the library", priority=True),
        Binding("l", "store_only", "library only"),
        Binding("e", "correct", "correct"),
        Binding("x,delete", "leave_out", "leave out", key_display="x"),
        Binding("space", "focused.page_down", show=False),
        Binding("escape", "dismiss", "cancel"),
        Binding("q", "dismiss", show=False),
    ]

    def __init__(
        self, app_state: AppState, ruleset: Ruleset, found: Import, source: str, enlist: Enlist | None = None
    ) -> None:
        super().__init__(app_state, f"Import · {ruleset.name}")
        self._ruleset, self._library, self._enlist = ruleset, app_state.user_data.library(ruleset), enlist
        found.spare(self._library.party())
        self._findings, self._headline = findings_of(found), reading.headline(found, source)
        self._list = ChoiceList(id="findings")
        self._source, self._reading = TextPane(app_state.explain), TextPane(app_state.explain)

    def compose_body(self) -> ComposeResult:
        yield self._list
        yield Horizontal(self._source, self._reading, id="compared")

    def on_mount(self) -> None:
        self._list.focus()
        self._fill()

    def about(self) -> list[Noted]:
        return [Noted(f"{self._headline} Nothing is stored until you press Enter.", "quiet")]

    @property
    def _current(self) -> Finding:
        return self._findings[self._list.highlighted or 0]

    @property
    def _creatures(self) -> list[Creature]:
        """In the order of their source."""
        taken = sorted((each for each in self._findings if each.is_taken), key=lambda each: each.line)
        return [each.creature for each in taken if each.creature]

    def _fill(self) -> None:
        doubtful = sum(bool(each.remarks) and not each.is_left_out for each in self._findings)
        self._list.border_title = f"{len(self._creatures):,} to store, {doubtful:,} to check"
        self._list.fill(map(Finding.row, self._findings), self._list.highlighted or 0)
        self.refresh_bindings()
        self.on_option_list_option_highlighted()

    def on_option_list_option_highlighted(self) -> None:
        printed, read = self._current.as_printed(), self._current.reading(self._library.creatures())
        self._source.show(lambda width, height: wrap_notes(printed, width))
        self._source.set_titles(f"Source, line {self._current.line}")
        self._reading.show(lambda width, height: wrap_notes(read, width))
        self._reading.set_titles("Read as")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("store_and_enlist", "store_only"):
            return self._enlist is not None
        return self._enlist is None if action == "store" else True

    def action_leave_out(self) -> None:
        """Or take it in again."""
        self._current.is_left_out = not self._current.is_left_out
        self._fill()

    def action_correct(self) -> None:
        finding, ruleset = self._current, self._ruleset
        if finding.creature:
            self.app.push_screen(CreatureForm(self.app_state, ruleset, finding.creature, self._corrected))
            return

        def accept(text: str) -> None:
            self._corrected(checked(read_stat_line(text, ruleset), ruleset))

        typed = finding.remarks[0].typed or finding.source.partition("\n")[0]
        self.app.push_screen(
            AskDialog(self.app_state, "Correct it", f"A stat line, as in: {ruleset.example}", accept, typed)
        )

    def _corrected(self, new: Creature) -> None:
        others = [each.creature for each in self._findings if each is not self._current and each.creature]
        members = [] if is_in_party(new) else self._library.party()
        if any(comparable(each.name) == comparable(new.name) for each in others + members):
            raise Refused(f"There is already a {new.name}. Choose another name.")
        self._current.creature, self._current.remarks, self._current.is_left_out = new, [], False
        self._fill()

    def action_store(self) -> None:
        creatures = self._creatures
        if creatures:
            self._library.put(creatures)
        self.dismiss()
        stored = f"{counted(len(creatures), 'creature')} stored in the {self._ruleset.name} library."
        if isinstance(self.app.screen, OurScreen):
            self.app.screen.say([Noted(stored, "good" if creatures else "warning")])

    def action_store_only(self) -> None:
        self.action_store()

    def action_store_and_enlist(self) -> None:
        self.action_store()
        if self._enlist:
            self._enlist(self._creatures)
