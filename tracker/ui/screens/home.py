"""The home screen: fights, examples and deleted fights."""

from pathlib import Path
from typing import ClassVar, Literal

from msgspec import Struct
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import OptionList

from tracker.engine.errors import Refused
from tracker.engine.events import Noted, Tone
from tracker.engine.ruleset import Ruleset, Span
from tracker.play.user_data import Listing
from tracker.rulesets import RULESETS
from tracker.storage.folder import is_taken, name_of
from tracker.ui.app_state import AppState
from tracker.ui.content.rows import Row, columns
from tracker.ui.keymap import binding
from tracker.ui.messages import OpenFight
from tracker.ui.screens.ask import AskDialog
from tracker.ui.screens.campaigns import CampaignsScreen
from tracker.ui.screens.framed import FramedPage
from tracker.ui.screens.help import HelpScreen
from tracker.ui.screens.import_file import ImportDialog
from tracker.ui.screens.import_progress import import_screen
from tracker.ui.screens.library import LibraryScreen
from tracker.ui.screens.new_fight import NewFightDialog
from tracker.ui.screens.party import PartyScreen
from tracker.ui.widgets.choice_list import ChoiceList
from tracker.ui.widgets.styled import plain

Kind = Literal["new", "fight", "example", "deleted"]
_WELCOME = "Welcome. An example shows how a fight goes in about a minute, or start a new one of your own."
_TONES: dict[Kind, Tone] = {"new": "key", "deleted": "quiet"}


class _Item(Struct, frozen=True):
    """One row of the list."""

    kind: Kind
    listing: Listing | None = None

    @property
    def cells(self) -> list[str]:
        if not self.listing:
            return ["New fight", "", "", "", ""]
        name, rules, stage, played, standing = self.listing.columns
        return (
            [name, rules, stage, played, standing]
            if self.kind == "fight"
            else [name, rules, self.kind, "", standing]
        )

    @property
    def ruleset(self) -> Ruleset | None:
        return RULESETS.get(self.listing.summary.rules) if self.listing and self.listing.summary else None


class HomeScreen(FramedPage):
    """Starts, resumes and tidies fights."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose('new')", "start", priority=True),
        Binding("enter", "choose('fight')", "resume", priority=True),
        Binding("enter", "choose('example')", "play a copy", priority=True),
        Binding("enter", "choose('deleted')", "bring back", priority=True),
        Binding("n", "new", "new"),
        Binding("r", "rename", "rename"),
        Binding("c", "copy", "copy"),
        Binding("d", "delete", "delete"),
        Binding("delete", "delete", show=False),
        Binding("l", "library", "library"),
        Binding("i", "import", "import"),
        Binding("p", "party", show=False),
        Binding("g", "campaigns", show=False),
        Binding("question_mark", "help", "help"),
        Binding("escape", "dismiss", show=False),
        binding("library", "library"),
        binding("help", "help"),
    ]

    def __init__(self, app_state: AppState) -> None:
        super().__init__(app_state, "Combat tracker")
        self._list = ChoiceList(id="fights")
        self._items = [_Item("new")]

    def compose_body(self) -> ComposeResult:
        yield self._list

    def on_mount(self) -> None:
        self._load_afresh()

    def _load_afresh(self, result: None = None) -> None:
        with self.guarded():
            self._load(self.app_state.fight.path if self.app_state.fight else None)

    @property
    def _item(self) -> _Item:
        return self._items[self._list.highlighted or 0]

    @property
    def _ruleset(self) -> Ruleset:
        """That of the fight under the cursor."""
        return self._item.ruleset or self.app_state.user_data.ruleset()

    def _load(self, cursor_on: Path | None = None) -> None:
        user_data = self.app_state.user_data
        self._list.border_title = plain(f"Fights · {user_data.campaign}")
        self._list.border_subtitle = "p the party · g other campaigns"
        self._items = [_Item("new"), *(_Item("fight", each) for each in user_data.listings())]
        self._items += [_Item("example", each) for each in user_data.examples()]
        self._items += [_Item("deleted", each) for each in user_data.listings(trashed=True)]
        table = columns([item.cells for item in self._items], max(16, self.app.size.width // 3 - 4))
        paths = [item.listing.path if item.listing else None for item in self._items]
        with self.prevent(OptionList.OptionHighlighted):
            self._list.fill(
                map(_row, self._items, table), paths.index(cursor_on) if cursor_on in paths[1:] else 1
            )
        self.refresh_bindings()
        self.show_what_was_said()

    def about(self) -> list[Noted]:
        if not any(item.kind in ("fight", "deleted") for item in self._items):
            first = _WELCOME
        else:
            first = self._item.cells[-1] if self._item.listing else "Choose the rules, and start with nobody."
        return [Noted(first), Noted(f"Files are in {self.app_state.user_data.folder.path}", "quiet")]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "choose":
            return parameters == (self._item.kind,)
        if action in ("rename", "copy", "delete"):
            return self._item.kind == "fight"
        return action != "dismiss" or self.app_state.fight is not None

    def takes_paste(self, text: str) -> bool:
        self.app.push_screen(import_screen(self.app_state, self._ruleset, text))
        return True

    def on_option_list_option_highlighted(self) -> None:
        self.say([])
        self.refresh_bindings()

    def on_option_list_option_selected(self) -> None:
        with self.guarded():
            self.action_choose(self._item.kind)

    def action_choose(self, kind: Kind) -> None:
        listing = self._item.listing
        if not listing:
            self.action_new()
        elif kind == "deleted":
            self._load(self.app_state.user_data.restore(listing.path))
            self.say([Noted(f"{listing.name} is back.", "good")])
        elif not is_taken(listing.path):
            self._load()
            raise Refused(f"{listing.name} is no longer there.")
        else:
            self.post_message(OpenFight(listing.path))

    @property
    def _usual_ruleset(self) -> Ruleset:
        """The campaign's, or else the one last played."""
        user_data = self.app_state.user_data
        played = [item.ruleset for item in self._items if item.kind == "fight" and item.ruleset]
        return played[0] if played and not user_data.config.rules else user_data.ruleset()

    def action_new(self) -> None:
        self.app.push_screen(NewFightDialog(self.app_state, self._usual_ruleset))

    def action_rename(self) -> None:
        path = self._path()

        def rename(name: str) -> None:
            self.app_state.let_go_of(path)
            self._load(self.app_state.user_data.rename(path, name))

        self.app.push_screen(
            AskDialog(self.app_state, "Rename", f"A new name for {name_of(path)}.", rename, name_of(path))
        )

    def action_copy(self) -> None:
        path, user_data = self._path(), self.app_state.user_data

        def copy(name: str) -> None:
            user_data.vacancy(name)
            self._load(user_data.copy(path, name))

        about = f"A name for the copy. {name_of(path)} stays as it is, ready to be played again."
        self.app.push_screen(
            AskDialog(self.app_state, "Copy", about, copy, name_of(user_data.folder.free(name_of(path))))
        )

    def action_delete(self) -> None:
        path = self._path()
        self.app_state.let_go_of(path)
        self._load(self.app_state.user_data.delete(path))
        self.say([Noted(f"{name_of(path)} is deleted. Enter brings it back.", "warning")])

    def action_library(self) -> None:
        self.app.push_screen(LibraryScreen(self.app_state, self._ruleset))

    def action_party(self) -> None:
        self.app.push_screen(
            PartyScreen(self.app_state, self._ruleset if self._item.kind == "fight" else self._usual_ruleset)
        )

    def action_campaigns(self) -> None:
        self.app.push_screen(CampaignsScreen(self.app_state), self._load_afresh)

    def action_import(self) -> None:
        self.app.push_screen(ImportDialog(self.app_state, self._ruleset))

    def action_help(self) -> None:
        self.app.push_screen(HelpScreen(self.app_state, self._ruleset))

    def _path(self) -> Path:
        if not self._item.listing:
            raise Refused("Move to a fight first.")
        return self._item.listing.path


def _row(item: _Item, cells: list[str]) -> Row:
    name, *facts = cells
    is_unreadable = item.listing is not None and item.listing.summary is None
    return [
        Span(name, _TONES.get(item.kind, "")),
        Span("".join(facts).rstrip(), "bad" if is_unreadable else "quiet"),
    ]
