"""The campaigns in one saves folder. The first is that folder itself, and each other is a folder in it."""

from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.text import safe, tidy
from tracker.storage import files
from tracker.storage.config import change_config, read_config
from tracker.storage.folder import file_stem

FIRST = "First campaign"


class Campaigns:
    """Finds, makes and renames them, each by its folder, and remembers the last that was played."""

    def __init__(self, root: Path) -> None:
        self._root, self._others = root, root / "campaigns"
        self._last = self._others / ".last"

    def all(self) -> list[Path]:
        others: list[Path] = []
        with suppress(OSError):
            others = [path for path in self._others.glob("[!.]*") if path.is_dir()]
        return [self._root, *sorted(others, key=lambda path: path.name.casefold())]

    def name_of(self, folder: Path) -> str:
        if folder == self._root:
            with suppress(Refused):
                return tidy(read_config(self._root / "config.toml", {})[0].name) or FIRST
            return FIRST
        return safe(unquote(folder.name))

    def find(self, name: str) -> Path | None:
        wanted = tidy(name).casefold()
        if not wanted:
            return self._root
        return next((path for path in self.all() if tidy(self.name_of(path)).casefold() == wanted), None)

    def holding(self, save: Path) -> Path | None:
        """The one that this fight's file is in, if any."""
        return next((path for path in self.all() if path.resolve() == save.parent.resolve()), None)

    def make(self, name: str) -> Path:
        folder = self._vacancy(name)
        with files.writing(folder):
            self._others.mkdir(exist_ok=True)
            folder.mkdir()
        return folder

    def rename(self, folder: Path, name: str) -> Path:
        """No fight in it may be open."""
        new, was_last = self._vacancy(name, folder), self.last() == folder
        if folder == self._root:
            change_config(self._root / "config.toml", ["name"], tidy(name))
            return folder
        with files.writing(new):
            folder.rename(new)
        if was_last:
            self.remember(new)
        return new

    def last(self) -> Path:
        with suppress(OSError, UnicodeError):
            name = self._last.read_text(encoding="utf-8")
            return next((path for path in self.all()[1:] if path.name == name), self._root)
        return self._root

    def remember(self, folder: Path) -> None:
        if folder != self.last():
            with suppress(OSError):
                files.write_atomically(self._last, b"" if folder == self._root else folder.name.encode())

    def _vacancy(self, name: str, own: Path | None = None) -> Path:
        name = tidy(name)
        if not name:
            raise Refused("A campaign needs a name.")
        limits.check(len(name), limits.NAME, "characters in a name")
        if self.find(name) not in (None, own):
            raise Refused(f"There is already a campaign called {name}.")
        stem = file_stem(name)
        return self._others / (stem[:-1] + "%2E" if stem.endswith(".") else stem)  # Windows drops a last dot
