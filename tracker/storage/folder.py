"""Where the files are, and what a fight's name becomes on disk."""

import os
import re
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from urllib.parse import unquote

from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.text import safe, tidy
from tracker.storage.files import with_home

_PACKAGE = Path(__file__).resolve().parent.parent
_FORBIDDEN = re.compile(r'[<>:"/\\|?*]|%(?=[0-9a-fA-F]{2})|^\.')
_RESERVED = re.compile(r"(?:con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³]) *(?:\.|$)|config$", re.IGNORECASE)
# Leaves room for the suffixes of companion files, within the usual 255.
_BYTES_IN_A_STEM = 240 - len(".toml.bak.tmp")


def bundled(relative: str) -> Path:
    """Files that ship with the program: inside the package when installed, beside it in a checkout."""
    inside = _PACKAGE / relative
    return inside if inside.exists() else _PACKAGE.parent / relative


def example_paths() -> list[Path]:
    return sorted(bundled("saves/examples").glob("*.toml"))


def name_of(path: Path) -> str:
    return safe(unquote(path.stem))


class Folder:
    """The saves folder: the paths of the fights, libraries, config and error log in it."""

    def __init__(self, chosen: str | Path | None = None) -> None:
        if chosen := chosen or os.environ.get("TRACKER_SAVES"):
            self.path = Path(with_home(chosen)).absolute()
        elif (_PACKAGE.parent / "pyproject.toml").exists() and (_PACKAGE.parent / "saves").is_dir():
            self.path = _PACKAGE.parent / "saves"
        else:
            from platformdirs import user_data_path  # slow to import, and often not needed

            self.path = user_data_path("combat-tracker", appauthor=False)
        self.config = self.path / "config.toml"
        self.trash = self.path / "trash"
        self._last_logged = ""

    def library(self, rules: str) -> Path:
        return self.path / "library" / f"{rules}.toml"

    def fights(self, trashed: bool = False) -> list[Path]:
        """The most recently played first."""
        found = {}
        for path in (self.trash if trashed else self.path).glob("*.toml"):
            with suppress(OSError):
                if path != self.config and not path.name.startswith("."):
                    found[path] = path.stat().st_mtime_ns
        return sorted(found, key=lambda path: (-found[path], path))

    def locate(self, save: str) -> Path:
        """A path ending in .toml, or a name in this folder."""
        if save.lower().endswith(".toml"):
            return Path(os.path.realpath(with_home(save)))
        return self.named(save)

    def named(self, name: str) -> Path:
        """Names that differ only in case are one fight, as they would be on Windows and macOS."""
        name = tidy(name)
        if not name:
            raise Refused("A fight needs a name.")
        limits.check(len(name), limits.NAME, "characters in a name")
        same = (path for path in self.fights() if tidy(name_of(path)).casefold() == name.casefold())
        return next(same, None) or self.spelt(name)

    def spelt(self, name: str) -> Path:
        stem = _FORBIDDEN.sub(lambda found: f"%{ord(found[0]):02X}", name)
        if _RESERVED.match(stem):
            stem = f"%{ord(stem[0]):02X}{stem[1:]}"
        limits.check(len(stem.encode()), _BYTES_IN_A_STEM, "bytes in the name of a fight's file")
        return self.path / f"{stem}.toml"

    def free(self, name: str) -> Path:
        """For this name, or for it with the first number that no fight has."""
        path, number = self.named(name), 1
        while path.exists():
            number += 1
            path = self.named(f"{name[: limits.NAME - 5]} {number}")
        return path

    def log_crash(self, error: BaseException, doing: str) -> str:
        """Keep the traceback, and return what to tell the GM."""
        details = "".join(traceback.format_exception(error))
        for path in (self.path / "errors.log", _temporary_log()):
            with suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
                if details != self._last_logged:  # a preview meets the same fault on every key
                    with path.open("a", encoding="utf-8", errors="replace") as log:
                        log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} {doing}\n{details}\n")
                self._last_logged = details
                return (
                    f"A fault in tracker ({type(error).__name__}). Nothing was changed. Details are in {path}"
                )
        return f"A fault in tracker ({error!r}). Nothing was changed."


def _temporary_log() -> Path:
    from tempfile import gettempdir

    return Path(gettempdir()) / "combat-tracker-errors.log"
