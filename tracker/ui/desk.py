"""Everything that is open: the fight, and the stack of pages over it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tracker.engine.errors import Refused
from tracker.engine.events import Noted
from tracker.fight import Fight
from tracker.shelf import Shelf
from tracker.storage.config import remember_theme
from tracker.storage.format import Damaged
from tracker.ui.dialogs import Ask, Menu, Reading
from tracker.ui.fight.page import FightPage
from tracker.ui.home import HomePage
from tracker.ui.keymap import Keymap
from tracker.ui.page import Page
from tracker.ui.view import View

THEME_NAMES = ("dark", "light")


class Desk:
    def __init__(self, shelf: Shelf) -> None:
        config = shelf.config
        self.shelf, self.keymap = shelf, Keymap(config)
        if config.theme not in THEME_NAMES:
            config.complain(f"theme is “{config.theme}”, but must be dark or light.")
        self.theme = config.theme if config.theme in THEME_NAMES else THEME_NAMES[0]
        self.fight: Fight | None = None
        self.pages: list[Page] = []
        self.finished = False
        self.wake: Callable[[], object] = lambda: None  # asks for a redraw, from any thread

    @property
    def page(self) -> Page:
        return self.pages[-1]

    def start(self, path: Path | None, rules: str | None = None, *, insist: bool = False) -> None:
        """Open that fight, or the home page. With `insist`, a fight that will not open is an error."""
        problems = [Noted(problem, "warning") for problem in self.shelf.config.problems]
        try:
            if path:
                self.open(path, rules)
        except Refused as why:
            if insist:
                raise
            problems.append(Noted(str(why), "error"))
        if not self.fight:
            self.pages.insert(0, HomePage(self))
        self.page.messages = [*self.page.messages, *problems]

    def attempt(self, action: Callable[[], None]) -> None:
        """Whatever goes wrong, the app goes on and says why."""
        self.page.messages = ()
        try:
            action()
        except Refused as why:
            self.page.messages = [Noted(str(why), "error")]
        except Exception as error:
            self.page.messages = [Noted(self.shelf.folder.log_crash(error, "on the screen"), "error")]

    def view(self, width: int, height: int) -> View:
        width, height = max(width, 20), max(height, 8)
        try:
            return self.page.view(width, height)
        except Exception as error:
            # The page still takes keys, so Esc or undo can get past whatever cannot be drawn.
            told = [Noted(self.shelf.folder.log_crash(error, "drawing"), "error")]
            return Reading(self, "This page cannot be drawn", told).view(width, height)

    def press(self, key: str) -> None:
        if self.keymap.action(key, line_is_empty=False) == "quit":
            self.quit()
        else:
            self.page.press(key)

    def show(self, page: Page) -> None:
        self.pages.append(page)

    def back(self) -> None:
        if len(self.pages) > 1:
            self.pages.pop().leave()

    def open(self, path: Path, rules: str | None = None) -> None:
        if self.fight and self.fight.path == path:
            self._clear(keep=1)
            return
        self._require_saved()
        try:
            fight = self.shelf.open(path, rules)
        except Damaged as why:
            self.show(self._recovery(path, str(why)))
            return
        self.close()
        self.fight = fight
        self.show(FightPage(self, fight))

    def let_go_of(self, path: Path) -> None:
        """Close the fight if it is this one, so that its file can be moved."""
        if self.fight and self.fight.path == path:
            self._require_saved()
            self.fight.close()
            self.fight = None
            self.pages.pop(0).leave()

    def close(self) -> None:
        self._clear(keep=0)
        if self.fight:
            self.fight.close()
        self.fight = None

    def quit(self) -> None:
        if not self._is_unsaved():
            self.finished = True
        elif not (isinstance(self.page, Menu) and self.page.title == "Quit?"):
            choices = {
                "Save elsewhere": self.save_elsewhere,
                "Go back": lambda: None,
                "Quit, and lose what is not saved": lambda: setattr(self, "finished", True),
            }
            self.show(Menu(self, "Quit?", "The latest actions in this fight are NOT SAVED.", choices))

    def save_elsewhere(self) -> None:
        def save(where: str) -> None:
            if self.fight:
                self.pages[0].messages = self.fight.save_as(where).notes

        if self.fight:
            about = "A path ending in .toml, or a name in the saves folder. The fight goes on there."
            self.show(Ask(self, "Save elsewhere", about, save, str(Path("~", self.fight.path.name))))

    def switch_theme(self) -> None:
        self.theme = THEME_NAMES[THEME_NAMES.index(self.theme) - 1]
        remember_theme(self.shelf.folder.config, self.theme)

    def _clear(self, keep: int) -> None:
        while len(self.pages) > keep:
            self.pages.pop().leave()

    def _is_unsaved(self) -> bool:
        if self.fight and self.fight.unsaved:
            self.fight.save()
        return bool(self.fight and self.fight.unsaved)

    def _require_saved(self) -> None:
        if self._is_unsaved():
            raise Refused("The open fight is NOT SAVED. Go back to it, and save it elsewhere first.")

    def _recovery(self, path: Path, why: str) -> Page:
        def recover(way: str) -> None:
            kept = self.shelf.recover(path, way)
            self.open(path)
            self.page.messages = [Noted(f"Recovered. The damaged file is kept as {kept}", "good")]

        names = {"entries": "Recover its good entries", "backup": "Recover the last backup"}
        choices: dict[str, Callable[[], None]] = {
            f"{names[way]}: {what}": partial(recover, way)
            for way, what in self.shelf.recoveries(path).items()
        }
        about = f"{why} Whatever you choose, the original is kept."
        return Menu(self, "A damaged save", about, choices | {"Leave it as it is": lambda: None})
