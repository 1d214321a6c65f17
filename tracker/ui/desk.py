"""What the GM has open: the shelf, the settings, and at most one fight. It draws nothing."""

from pathlib import Path

from tracker.engine.errors import Refused
from tracker.engine.events import Noted, Warned
from tracker.engine.text import listed
from tracker.fight import Fight
from tracker.shelf import Shelf
from tracker.storage.format import Damaged
from tracker.ui.keymap import Keymap
from tracker.ui.themes import THEME_NAMES


class Desk:
    """The state behind the screens, which they are handed and never keep copies of."""

    def __init__(self, shelf: Shelf) -> None:
        config = shelf.config
        self.shelf, self.keymap = shelf, Keymap(config)
        if config.theme not in THEME_NAMES:
            others = listed(THEME_NAMES[2:], "or", most=len(THEME_NAMES))
            config.complain(f"theme is “{config.theme}”, but must be dark or light, or one of {others}.")
        self.theme = config.theme if config.theme in THEME_NAMES else THEME_NAMES[0]
        self.fight: Fight | None = None
        self.typed_lines: list[str] = []  # since the launch, oldest first
        self.greeting: list[Noted] = [Warned(problem) for problem in config.problems]  # for the first screen
        self.damaged: tuple[Path, Damaged] | None = None  # the fight that would not open at launch

    def start(self, path: Path | None, rules: str | None = None, *, insist: bool = False) -> None:
        """Open that fight if it can be. With `insist`, one that will not open is an error."""
        if not path:
            return
        try:
            self.open(path, rules)
        except Damaged as why:
            self.damaged = path, why
        except Refused as why:
            if insist:
                raise
            self.greeting.append(Noted(str(why), "error"))

    def open(self, path: Path, rules: str | None = None) -> Fight:
        """If this raises, the fight that was open still is."""
        if self.fight and self.fight.path == path:
            self.fight.follow_the_party()
            return self.fight
        self._require_saved()
        fight = self.shelf.open(path, rules)
        self.close()
        self.fight = fight
        return fight

    def let_go_of(self, path: Path) -> None:
        """Close the fight if it is this one, so that its file can be moved."""
        if self.fight and self.fight.path == path:
            self._require_saved()
            self.close()

    def go_to(self, campaign: Path) -> None:
        """The open fight, if it is of another, is closed."""
        if campaign != self.shelf.folder.path:
            self._require_saved()
            self.close()
            self.shelf.go_to(campaign)
        self.shelf.campaigns.remember(campaign)

    def rename_campaign(self, campaign: Path, name: str) -> Path:
        is_here = campaign == self.shelf.folder.path
        if is_here and campaign != self.shelf.folder.root:  # its files are about to move
            self._require_saved()
            self.close()
        renamed = self.shelf.campaigns.rename(campaign, name)
        if is_here:
            self.shelf.go_to(renamed)
        return renamed

    def close(self) -> None:
        if self.fight:
            self.fight.close()
        self.fight = None

    def is_unsaved(self) -> bool:
        """After one more try."""
        if self.fight and self.fight.unsaved:
            self.fight.save()
        return bool(self.fight and self.fight.unsaved)

    def explain(self, error: Exception) -> str:
        """What to tell the GM. A fault of ours is logged too."""
        return (
            str(error) if isinstance(error, Refused) else self.shelf.folder.log_crash(error, "on the screen")
        )

    def _require_saved(self) -> None:
        if self.is_unsaved():
            raise Refused("The open fight is NOT SAVED. Go back to it, and save it elsewhere first.")
