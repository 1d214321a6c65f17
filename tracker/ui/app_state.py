"""What the GM has open: the user_data, the settings, and at most one fight. It draws nothing."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from tracker.engine.errors import Refused
from tracker.engine.events import Noted, Warned
from tracker.engine.text import listed
from tracker.play.fight import Fight
from tracker.play.user_data import UserData
from tracker.storage import library_writes
from tracker.storage.format import Damaged
from tracker.ui.keymap import Keymap
from tracker.ui.themes import THEME_NAMES

if TYPE_CHECKING:  # imported only when the GM asks for them
    from tracker.phones.table import Phones


class AppState:
    """The state behind the screens, which they are handed and never keep copies of."""

    def __init__(self, user_data: UserData, host: str = "", port: int | None = None) -> None:
        """`host` and `port` are for the phones, if the GM asks for those."""
        config = user_data.config
        self.user_data, self.keymap = user_data, Keymap(config.keys)
        problems = list(self.keymap.problems)
        if config.theme not in THEME_NAMES:
            others = listed(THEME_NAMES[2:], "or", most=len(THEME_NAMES))
            problems.append(f"theme is “{config.theme}”, but must be dark or light, or one of {others}.")
        self.theme = config.theme if config.theme in THEME_NAMES else THEME_NAMES[0]
        self.fight: Fight | None = None
        self.phones: Phones | None = None
        self._host, self._port = host, port
        self.typed_lines: list[str] = []  # since the launch, oldest first
        notices = [*user_data.notices, *(f"config.toml: {problem}" for problem in problems)]
        self.greeting: list[Noted] = [Warned(notice) for notice in notices]  # for the first screen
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
        fight = self.user_data.open(path, rules)
        if self.fight:
            self.fight.close()
        self.fight, fight.on_change = fight, self._tell_the_phones
        self._tell_the_phones()
        return fight

    def start_the_phones(self, changed: Callable[[], None]) -> "Phones":
        if self.phones and not self.phones.server.is_running:
            self.stop_the_phones()
        if not self.phones:
            from tracker.phones.table import Phones

            self.phones = Phones(self.user_data.folder, self._host, self._port, changed)
            self._tell_the_phones()
        return self.phones

    def stop_the_phones(self) -> None:
        if self.phones:
            self.phones.stop()
        self.phones = None

    def _tell_the_phones(self) -> None:
        if self.phones:
            self.phones.follow(self.fight)

    def let_go_of(self, path: Path) -> None:
        """Close the fight if it is this one, so that its file can be moved."""
        if self.fight and self.fight.path == path:
            self._require_saved()
            self.close()

    def go_to(self, campaign: Path) -> None:
        """The open fight, if it is of another, is closed."""
        if campaign != self.user_data.folder.path:
            self._require_saved()
            self.close()
            self.stop_the_phones()  # the link is this campaign's own
            self.user_data.go_to(campaign)
        self.user_data.campaigns.remember(campaign)

    def rename_campaign(self, campaign: Path, name: str) -> Path:
        is_here = campaign == self.user_data.folder.path
        if is_here and campaign != self.user_data.folder.root:  # its files are about to move
            self._require_saved()
            self.close()
            self.stop_the_phones()
        library_writes.settle(self.user_data.folder)
        renamed = self.user_data.campaigns.rename(campaign, name)
        if is_here:
            self.user_data.go_to(renamed)
        return renamed

    def close(self) -> None:
        if self.fight:
            self.fight.close()
        self.fight = None
        self._tell_the_phones()

    def is_unsaved(self) -> bool:
        """After one more try."""
        if self.fight and self.fight.unsaved:
            self.fight.save()
        return bool(self.fight and self.fight.unsaved)

    def explain(self, error: Exception) -> str:
        """What to tell the GM. A fault of ours is logged too."""
        return (
            str(error)
            if isinstance(error, Refused)
            else self.user_data.folder.log_crash(error, "on the screen")
        )

    def _require_saved(self) -> None:
        if self.is_unsaved():
            raise Refused("The open fight is NOT SAVED. Go back to it, and save it elsewhere first.")
