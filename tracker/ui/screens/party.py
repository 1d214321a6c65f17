"""The party, between fights."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from tracker.engine.creature import Creature, exact_name
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.events import Noted, Warned
from tracker.engine.ruleset import Ruleset
from tracker.language.creatures import as_it_joins
from tracker.language.membership import is_in_party
from tracker.play import downtime
from tracker.rulesets import with_the_next_library
from tracker.storage.library import Swap
from tracker.ui.app_state import AppState
from tracker.ui.content.card import Subject
from tracker.ui.content.party import party_rows
from tracker.ui.keymap import binding
from tracker.ui.screens.ask import AskDialog
from tracker.ui.screens.creature_form import CreatureForm
from tracker.ui.screens.earlier import EarlierScreen
from tracker.ui.screens.framed import FramedPage
from tracker.ui.widgets.card import Card
from tracker.ui.widgets.choice_list import ChoiceList

_NEED_A_MEMBER = ("rest", "heal", "level_up", "edit", "retire", "type_a_line")


class PartyScreen(FramedPage):
    """Everyone at a glance. Each change is written at once, and can be undone."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r", "rest(False)", "rest"),
        Binding("a", "rest(True)", "all"),
        Binding("s", "rest(True, True)", show=False),
        Binding("h", "heal", "heal"),
        Binding("l", "level_up", "level up"),
        Binding("e", "edit", "edit"),
        Binding("enter", "edit", show=False, priority=True),
        Binding("n", "new", "new"),
        Binding("d", "retire", "retire"),
        Binding("t", "type_a_line", show=False),
        Binding("b", "earlier", show=False),
        Binding("tab", "next_rules", show=False, priority=True),
        Binding("escape", "dismiss", "back"),
        binding("undo", "undo"),
    ]

    def __init__(self, app_state: AppState, ruleset: Ruleset) -> None:
        super().__init__(app_state, f"The party · {app_state.user_data.campaign}")
        self._ruleset, self._library = ruleset, app_state.user_data.library(ruleset)
        self._list, self._card = ChoiceList(id="creatures"), Card(app_state.explain)
        self._members: list[Creature] = []
        self._changes: list[Sequence[Swap]] = []  # for undo

    def compose_body(self) -> ComposeResult:
        yield Horizontal(self._list, self._card, classes="beside-a-card")

    def about(self) -> list[Noted]:
        return [
            Noted("s sleep: a long rest · t any other line · b earlier versions · Tab other rules", "quiet")
        ]

    def on_screen_resume(self) -> None:
        with self.guarded():
            self._load()

    def on_option_list_option_highlighted(self) -> None:
        self._show_card()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self._members) or action not in _NEED_A_MEMBER

    @property
    def _member(self) -> Creature:
        return self._members[self._list.highlighted or 0]

    def _load(self) -> None:
        self.pass_on(self._library.notices)
        cursor, self._members = self._list.highlighted or 0, list(self._library.party())
        self._list.border_title = f"{len(self._members)} in {self._ruleset.name}"
        self._list.fill(party_rows(self._members, self._ruleset), cursor)
        self._show_card()
        self.refresh_bindings()

    def _show_card(self) -> None:
        if not self._members:
            self._card.show_instead(Noted("Nobody yet. n adds a PC, and so does ending a fight.", "quiet"))
            return
        try:
            self._card.show(Subject(as_it_joins(self._member, self._ruleset), Encounter()), self._ruleset)
        except Refused as why:
            self._card.show_instead(Noted(f"Unreadable. {why}", "error"))

    def _write(self, swaps: Sequence[Swap], notes: Sequence[Noted]) -> None:
        others = [each for each in self._members if all(each is not old for old, _ in swaps)]
        for _, new in swaps:
            if new and any(exact_name(new.name) == exact_name(each.name) for each in others):
                raise Refused(f"The party already has a {new.name}. Choose another name.")
        newer = self._library.swap(swaps)
        self._changes.append(swaps)
        self._load()
        self.say([Warned(f"{name} has just been changed elsewhere. Try again.") for name in newer] or notes)

    def _run(self, words: str, members: Sequence[Creature]) -> None:
        results = [downtime.between_fights(member, words, self._ruleset) for member in members]
        swaps = [(old, new) for old, (new, _) in zip(members, results, strict=True)]
        self._write(swaps, [note for _, notes in results for note in notes])

    def action_rest(self, everyone: bool, is_long: bool = False) -> None:
        living = [each for each in self._members if not as_it_joins(each, self._ruleset).dead]
        self._run("rest long" if is_long else "rest", living if everyone else [self._member])

    def action_heal(self) -> None:
        member = self._member

        def heal(amount: str) -> None:
            if amount:
                self._run(f"+{amount.removeprefix('+')}", [member])
            else:
                healed = downtime.fully_healed(member, self._ruleset)
                self._write([(member, healed)], [Noted(f"{member.name} is fully healed.", "good")])

        about = (
            "By how much? A number or dice, and then a pool if it is not the main one. Enter alone heals all."
        )
        self.app.push_screen(AskDialog(self.app_state, f"Heal {member.name}", about, heal))

    def action_level_up(self) -> None:
        member = self._member
        about = "The new numbers, and any new weapon or trait. Wounds stay as they are."
        parts = downtime.next_level(member, self._ruleset)
        self.app.push_screen(
            AskDialog(
                self.app_state,
                f"Level up {member.name}",
                about,
                lambda it: self._run(f"set {it}", [member]),
                parts,
            )
        )

    def action_type_a_line(self) -> None:
        member = self._member
        about = "As in a fight, without the name: not cursed, not dead, -3, use potion, note Owes the guild"
        self.app.push_screen(
            AskDialog(self.app_state, member.name, about, lambda it: self._run(it, [member]))
        )

    def action_edit(self) -> None:
        self._open_form(self._member)

    def action_new(self) -> None:
        self._open_form(None)

    def _open_form(self, old: Creature | None) -> None:
        def store(new: Creature) -> None:
            if not is_in_party(new):
                raise Refused("One of the party is a PC, or has the side party.")
            self._write(
                [(old, self._library.as_successor(old, new))], [Noted(f"{new.name} is saved.", "good")]
            )

        self.app.push_screen(CreatureForm(self.app_state, self._ruleset, old, store, blank="pc"))

    def action_retire(self) -> None:
        undo = self.app_state.keymap.label("undo")
        retired = Warned(
            f"{self._member.name} is retired. {undo} takes that back, and so does b on any later day."
        )
        self._write([(self._member, None)], [retired])

    def action_undo(self) -> None:
        if self._changes:
            self._library.swap([(new, old) for old, new in self._changes[-1]])
            self._changes.pop()
            self._load()
            self.say([Noted("Undone.", "quiet")])

    def action_earlier(self) -> None:
        self.app.push_screen(EarlierScreen(self.app_state, self._ruleset, self._library, party_only=True))

    def action_next_rules(self) -> None:
        self._ruleset = with_the_next_library(self._ruleset)
        self._library, self._changes = self.app_state.user_data.library(self._ruleset), []
        self.say([])
        self._load()
