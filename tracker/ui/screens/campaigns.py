"""Making, renaming and choosing campaigns."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tracker.engine.events import Noted
from tracker.engine.ruleset import Ruleset, Span
from tracker.engine.sheet_rules import HouseRule
from tracker.engine.text import counted
from tracker.rulesets import RULESETS
from tracker.storage.config import change_config
from tracker.storage.folder import Folder
from tracker.ui.app_state import AppState
from tracker.ui.content.rows import columns
from tracker.ui.screens.ask import AskDialog
from tracker.ui.screens.choice import ChoiceDialog
from tracker.ui.screens.framed import FramedPage
from tracker.ui.widgets.choice_list import ChoiceList


class CampaignsScreen(FramedPage):
    """Enter goes to one, and so does changing its rules."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "go", "go there", priority=True),
        Binding("n", "new", "new"),
        Binding("r", "rename", "rename"),
        Binding("s", "settings", "rules"),
        Binding("escape", "dismiss", "back"),
    ]

    def __init__(self, app_state: AppState) -> None:
        super().__init__(app_state, "Campaigns")
        self._list = ChoiceList(id="fights")
        self._folders: list[Path] = []

    def compose_body(self) -> ComposeResult:
        yield self._list

    def about(self) -> list[Noted]:
        return [Noted("Each has its own fights, party, definitions and rules. Monsters are shared.", "quiet")]

    def on_mount(self) -> None:
        self._load(self.app_state.user_data.folder.path)

    def on_option_list_option_selected(self) -> None:
        with self.guarded():
            self.action_go()

    @property
    def _chosen(self) -> Path:
        return self._folders[self._list.highlighted or 0]

    def _load(self, cursor_on: Path) -> None:
        user_data = self.app_state.user_data
        self._folders = user_data.campaigns.all()
        table = [
            [
                user_data.campaigns.name_of(path),
                counted(len(Folder(user_data.folder.root, path).fights()), "fight"),
                "you are here" if path == user_data.folder.path else "",
            ]
            for path in self._folders
        ]
        rows = ([Span(name), Span("".join(rest), "quiet")] for name, *rest in columns(table, 40))
        self._list.fill(rows, self._folders.index(cursor_on) if cursor_on in self._folders else 0)

    def action_go(self) -> None:
        self.app_state.go_to(self._chosen)
        self.dismiss()

    def action_new(self) -> None:
        def make(name: str) -> None:
            folder = self.app_state.user_data.make_campaign(name)
            self._load(folder)
            self.say([Noted("Enter goes there.", "good")])
            self.call_later(self._ask_for_rules, folder)  # once the dialog for its name has gone

        self.app.push_screen(AskDialog(self.app_state, "New campaign", "Its name, such as Tuesdays.", make))

    def _ask_for_rules(self, folder: Path) -> None:
        user_data = self.app_state.user_data
        config, usual = Folder(user_data.folder.root, folder).campaign_config, user_data.ruleset().name
        rulesets = sorted(RULESETS.values(), key=lambda it: it.name != usual)
        choices = {
            f"{it.name}: {it.title}": partial(change_config, config, ["rules"], it.name) for it in rulesets
        }
        self.app.push_screen(
            ChoiceDialog(self.app_state, "Its rules", "For its fights and imports.", choices)
        )

    def action_rename(self) -> None:
        folder, name = self._chosen, self.app_state.user_data.campaigns.name_of(self._chosen)

        def rename(new: str) -> None:
            self._load(self.app_state.rename_campaign(folder, new))

        self.app.push_screen(AskDialog(self.app_state, "Rename", f"A new name for {name}.", rename, name))

    def action_settings(self) -> None:
        user_data = self.app_state.user_data
        self.app_state.go_to(self._chosen)
        self._load(self._chosen)
        ruleset = user_data.ruleset()
        house = user_data.config.house.get(ruleset.name, {})
        choices: dict[str, Callable[[], None]] = {f"Ruleset: {ruleset.name}": self._choose_ruleset}
        for rule in ruleset.all_house_rules:
            label = f"{rule.meaning}: {house.get(rule.name, rule.values[0])}"
            choices[label] = partial(self._choose_house_rule, ruleset, rule)
        self.app.push_screen(ChoiceDialog(self.app_state, user_data.campaign, "For its new fights.", choices))

    def _choose_ruleset(self) -> None:
        choices = {
            f"{it.name}: {it.title}": partial(self._set, ["rules"], it.name) for it in RULESETS.values()
        }
        self.app.push_screen(ChoiceDialog(self.app_state, "Ruleset", "For new fights and imports.", choices))

    def _choose_house_rule(self, ruleset: Ruleset, rule: HouseRule) -> None:
        choices = {
            value: partial(self._set, ["house", ruleset.name, rule.name], value) for value in rule.values
        }
        self.app.push_screen(ChoiceDialog(self.app_state, f"house {rule.name}", f"{rule.meaning}.", choices))

    def _set(self, keys: list[str], value: str) -> None:
        user_data = self.app_state.user_data
        change_config(user_data.folder.campaign_config, keys, value)
        user_data.go_to(user_data.folder.path)  # which reads its settings again
        self.say([Noted(f"For new fights in {user_data.campaign}, {keys[-1]} is now {value}.", "good")])
