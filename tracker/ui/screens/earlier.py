"""Entries that were replaced or deleted."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.events import Noted
from tracker.engine.ruleset import Ruleset, Span
from tracker.engine.text import comparable
from tracker.language.creatures import sketch_of
from tracker.language.membership import is_in_party
from tracker.storage.earlier import Earlier
from tracker.storage.library import Library
from tracker.ui.app_state import AppState
from tracker.ui.content.card import Subject
from tracker.ui.content.rows import Row, fit
from tracker.ui.screens.base import OurScreen
from tracker.ui.screens.framed import FramedPage
from tracker.ui.widgets.card import Card
from tracker.ui.widgets.choice_list import ChoiceList
from tracker.ui.widgets.text_input import TextInput

_MOST_LISTED = 200  # the search finds the rest


class EarlierScreen(FramedPage):
    """The latest first. Enter brings one back, and what that replaces is then listed here."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "bring_back", "bring back", priority=True),
        Binding("escape", "dismiss", "back"),
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
    ]

    def __init__(
        self, app_state: AppState, ruleset: Ruleset, library: Library, *, party_only: bool = False
    ) -> None:
        super().__init__(app_state, "Replaced and deleted")
        self._ruleset, self._library = ruleset, library
        self._all = [each for each in library.earlier() if is_in_party(each.creature) or not party_only]
        self._found: list[Earlier] = []
        self._search = TextInput(placeholder="type to search", id="search")
        self._list, self._card = ChoiceList(id="creatures"), Card(app_state.explain)
        self._list.can_focus = False

    def compose_body(self) -> ComposeResult:
        yield self._search
        yield Horizontal(self._list, self._card, classes="beside-a-card")

    def on_mount(self) -> None:
        self.on_input_changed()

    def on_input_changed(self) -> None:
        wanted = comparable(self._search.value.strip())
        self._found = [each for each in self._all if wanted in comparable(each.creature.name)]
        self._list.border_title = f"{len(self._found)} in {self._ruleset.name}"
        self._list.fill(map(_row, self._found[:_MOST_LISTED]))
        self.on_option_list_option_highlighted()

    def on_option_list_option_highlighted(self) -> None:
        if self._list.highlighted is None:
            self._card.show_instead(Noted("Whatever is replaced or deleted is kept here.", "quiet"))
            return
        try:
            who = sketch_of(self._found[self._list.highlighted].creature, self._ruleset)
            self._card.show(Subject(who, Encounter()), self._ruleset)
        except Refused as why:
            self._card.show_instead(Noted(f"Unreadable. {why}", "error"))

    def action_move(self, by: int) -> None:
        self._list.move(by)

    def action_bring_back(self) -> None:
        if self._list.highlighted is None:
            return
        chosen = self._found[self._list.highlighted]
        self._library.bring_back(chosen.creature)
        self.dismiss()
        if isinstance(self.app.screen, OurScreen):
            self.app.screen.say(
                [Noted(f"{chosen.creature.name} is back as it was on {chosen.when}.", "good")]
            )


def _row(earlier: Earlier) -> Row:
    creature = earlier.creature
    facts = f"{earlier.when[:16]} {earlier.fate:<8} {creature.stats}"
    return [Span(f"{fit(creature.name, 14)} ", "pc" if is_in_party(creature) else ""), Span(facts, "quiet")]
