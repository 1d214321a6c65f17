"""The Textual app: the stack of screens, and what any of them may need, such as quitting."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from textual import events
from textual.actions import ActionParseResult
from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.widgets import Input

from tracker.engine import limits
from tracker.engine.events import Noted, Warned
from tracker.engine.text import tidy
from tracker.storage.config import change_config
from tracker.storage.folder import bundled
from tracker.storage.format import Damaged
from tracker.ui.app_state import AppState
from tracker.ui.escape import ESCAPE_OR_ALT
from tracker.ui.gate import GatedApp, Typed
from tracker.ui.keymap import binding, key_label
from tracker.ui.messages import ChooseTheme, OpenFight
from tracker.ui.screens.base import OurScreen, Page
from tracker.ui.screens.fight import FightScreen
from tracker.ui.terminal_keys import usual_key
from tracker.ui.themes import our_themes

# Each screen gets one class of each list, by the terminal's size, for the styles to go by.
_WIDTHS = [(0, "-narrow"), (76, "-medium"), (140, "-wide")]
_HEIGHTS = [(0, "-low"), (20, "-short"), (28, "-tall"), (34, "-towering")]


_SECONDS_BETWEEN_TRIES = 2


class TrackerApp(GatedApp):
    """Shows the open fight or the home screen, unless it is given another screen to start with.

    Screens other than the fight's are imported when they are first shown, which keeps the launch quick.
    """

    CSS_PATH = bundled("styles/fight.tcss")
    TITLE = "Combat tracker"
    ENABLE_COMMAND_PALETTE = False  # the fight screen opens it, so that it has a fight to offer actions for
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        binding("quit", "quit", show=True),
        binding("theme", "switch_theme"),
        Binding("ctrl+c", "quit", show=False, priority=True),
    ]

    def __init__(self, app_state: AppState, first: Page | None = None) -> None:
        super().__init__()
        self.app_state, self._first = app_state, first
        self._skip_next_key = False
        self.HORIZONTAL_BREAKPOINTS, self.VERTICAL_BREAKPOINTS = _WIDTHS, _HEIGHTS
        self.animation_level = "none"
        self._disable_tooltips = self._disable_notifications = True  # unused, but mounted on every screen
        for theme in our_themes(self.console.color_system):
            self.register_theme(theme)
        # Before any style sheet is read, or each would be read twice.
        self.set_reactive(TrackerApp.theme, app_state.theme)
        self.stylesheet.set_variables(self.get_css_variables())
        self.set_classes("-dark-mode" if self.current_theme.dark else "-light-mode")
        if self.current_theme.ansi:
            self.mutate_reactive(TrackerApp.theme)

    def on_mount(self) -> None:
        self.set_interval(_SECONDS_BETWEEN_TRIES, self._try_saving_again)
        self.set_keymap(self.app_state.keymap.rebound())
        self._show(self._first or self._starting_screen(), self.app_state.greeting)
        if self.app_state.damaged:
            self._offer_recovery(*self.app_state.damaged)

    def on_unmount(self) -> None:
        self.app_state.stop_the_phones()

    def on_phones_changed(self) -> None:
        if self.is_running and isinstance(self.screen, FightScreen):  # a closing app has no screen
            self.screen.show_the_phones()

    def _try_saving_again(self) -> None:
        """What stopped a write may pass by itself, as when a virus scanner held the file."""
        fight = self.app_state.fight
        if self.is_running and fight and fight.unsaved and not self.app_state.is_unsaved():
            self._ours_on_top().say([Noted("Saved again.", "good")])

    def get_key_display(self, binding: Binding) -> str:
        return binding.key_display or key_label(binding.key, short=True)

    def admit(self, typed: Typed) -> Typed | None:
        page = self.screen if isinstance(self.screen, Page) else None
        if isinstance(typed, events.Paste):
            return None if self._screen_takes(typed.text) else events.Paste(_one_line(typed.text))
        skip, self._skip_next_key = self._skip_next_key, False
        if typed.key == ESCAPE_OR_ALT and page and page.IGNORES_ALT:
            self._skip_next_key = True
            return None
        key, focused = None if skip else usual_key(typed), self.focused
        if key and isinstance(focused, Input) and focused.check_consume_key(key.key, key.character):
            # Directly, or a binding that was given this character would take it.
            more = self.take_the_text_behind() if focused.value else ""
            focused.post_message(events.Paste(f"{key.character}{more}") if more else key)
            return None
        return key

    def _screen_takes(self, pasted: str) -> bool:
        try:
            return isinstance(self.screen, OurScreen) and self.screen.takes_paste(pasted)
        except Exception as error:
            self._complain(error)
            return True

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        """Whatever goes wrong in an action, the app goes on and says why."""
        try:
            return await super().run_action(action, default_namespace, namespaces)
        except Exception as error:
            self._complain(error)
            return True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_watching = self._first is not None  # and must write nothing, not even the config
        return not (action == "switch_theme" and is_watching)

    async def action_quit(self) -> None:
        if not self.app_state.is_unsaved():
            self.exit()
            return
        from tracker.ui.screens.choice import ChoiceDialog

        if not any(screen.id == "quitting" for screen in self.screen_stack):
            choices: dict[str, Callable[[], Any]] = {
                "Save elsewhere": self.action_save_elsewhere,
                "Go back": lambda: None,
                "Quit, and lose what is not saved": self.exit,
            }
            about = "The latest actions in this fight are NOT SAVED."
            self.push_screen(ChoiceDialog(self.app_state, "Quit?", about, choices, id="quitting"))

    def action_save_elsewhere(self) -> None:
        from tracker.ui.screens.ask import AskDialog

        fight, beneath = self.app_state.fight, self.screen
        if not fight:
            return

        def save(where: str) -> None:
            notes = fight.save_as(where).notes
            if isinstance(beneath, OurScreen):
                beneath.say(notes)

        about = "A path or a folder, or a name in the saves folder. The fight goes on there."
        self.push_screen(
            AskDialog(self.app_state, "Save elsewhere", about, save, str(Path("~", fight.path.name)))
        )

    def action_switch_theme(self) -> None:
        self.post_message(ChooseTheme("light" if self.current_theme.dark else "dark"))

    def on_choose_theme(self, chosen: ChooseTheme) -> None:
        self.theme = self.app_state.theme = chosen.name
        try:
            change_config(self.app_state.user_data.folder.config, ["theme"], chosen.name)
        except Exception as error:
            self._ours_on_top().say([Warned(f"The theme is not remembered. {self.app_state.explain(error)}")])

    def on_open_fight(self, wanted: OpenFight) -> None:
        try:
            self._open(wanted.path, wanted.rules)
        except Damaged as why:
            self._offer_recovery(wanted.path, why)
        except Exception as error:
            self._complain(error)

    def _open(self, path: Path, rules: str | None = None, notes: list[Noted] | None = None) -> None:
        fight = self.app_state.open(path, rules)
        bottom = self.screen_stack[1]
        is_shown = isinstance(bottom, FightScreen) and bottom.fight is fight
        while len(self.screen_stack) > (2 if is_shown else 1):
            self.pop_screen()
        if not is_shown:
            self._show(FightScreen(self.app_state, fight), notes or [])

    def _starting_screen(self) -> Page:
        if self.app_state.fight:
            return FightScreen(self.app_state, self.app_state.fight)
        from tracker.ui.screens.home import HomeScreen

        return HomeScreen(self.app_state)

    def _show(self, page: Page, notes: list[Noted]) -> None:
        page.say([*page.said, *notes])
        # Textual would add these only after a first layout, and then style and draw everything again.
        for size, classes in zip(self.size, (_WIDTHS, _HEIGHTS), strict=True):
            page.add_class(max(each for each in classes if each[0] <= size)[1], update=False)
        self.push_screen(page)

    def _ours_on_top(self) -> OurScreen:
        return next(screen for screen in reversed(self.screen_stack) if isinstance(screen, OurScreen))

    def _complain(self, error: Exception) -> None:
        self._ours_on_top().complain(error)

    def _offer_recovery(self, path: Path, why: Damaged) -> None:
        from tracker.ui.screens.choice import ChoiceDialog

        def recover(way: str) -> None:
            was_there, kept = path.exists(), self.app_state.user_data.recover(path, way)
            how = f"Recovered. The damaged file is kept as {kept}" if was_there else f"Recovered from {kept}"
            self._open(path, notes=[Noted(how, "good")])

        names = {"entries": "Recover its good entries", "backup": "Recover the last backup"}
        choices: dict[str, Callable[[], Any]] = {
            f"{names[way]}: {what}": partial(recover, way)
            for way, what in self.app_state.user_data.recoveries(path).items()
        }
        choices["Leave it as it is"] = lambda: None
        about = f"{why} Whatever you choose, the original is kept."
        self.push_screen(ChoiceDialog(self.app_state, "A damaged save", about, choices))


def _one_line(pasted: str) -> str:
    """A space at either end is kept, since it may part the paste from what was typed."""
    before = " " if pasted.startswith(" ") else ""
    after = " " if pasted.endswith(" ") else ""
    # One past the limit is kept, so that the line is refused by name and never cut in silence.
    return f"{before}{tidy(pasted)}{after}"[: limits.LINE + 1]
