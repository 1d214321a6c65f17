"""Where the files are, and what a fight's name becomes on disk."""

import os
import re
import traceback
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from itertools import chain, count
from pathlib import Path
from urllib.parse import unquote

from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.text import safe, tidy
from tracker.storage.files import with_home

PACKAGE = Path(__file__).resolve().parent.parent
_FORBIDDEN = re.compile(r'[<>:"/\\|?*]|%(?=[0-9a-fA-F]{2})|^\.')
_RESERVED = re.compile(
    r"(?:con|conin\$|conout\$|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³]) *(?:\.|$)|config$", re.IGNORECASE
)
# Leaves room for the suffixes of companion files, within the usual 255.
_BYTES_IN_A_STEM = 240 - len(".toml.bak.tmp")


def bundled(relative: str) -> Path:
    """Files that ship with the program: inside the package when installed, beside it in a checkout."""
    inside = PACKAGE / relative
    return inside if inside.exists() else PACKAGE.parent / relative


def data_folder() -> Path:
    """Where the saves are, unless the GM chooses a folder."""
    from platformdirs import user_data_path  # slow to import, and often not needed

    return user_data_path("combat-tracker", appauthor=False)


def example_paths() -> list[Path]:
    return sorted(bundled("saves/examples").glob("*.toml"))


def name_of(path: Path) -> str:
    return safe(unquote(path.stem))


def file_stem(name: str) -> str:
    """What a fight or a campaign of that name is called on disk, on any system."""
    stem = _FORBIDDEN.sub(lambda found: f"%{ord(found[0]):02X}", name)
    if _RESERVED.match(stem):
        stem = f"%{ord(stem[0]):02X}{stem[1:]}"
    limits.check(len(stem.encode()), _BYTES_IN_A_STEM, "bytes in the name of a fight's file")
    return stem


def backup_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.bak")


class Folder:
    """One campaign's part of the saves folder: the paths of its fights, libraries and settings."""

    def __init__(self, root: Path, campaign: Path | None = None) -> None:
        """`campaign` is that campaign's own folder. The first campaign's is the saves folder itself."""
        self.root, self.path = root, campaign or root
        self.config = self.root / "config.toml"
        self.campaign_config = self.path / "config.toml"
        self.trash = self.path / "trash"
        self._last_logged = ""

    def make_room_for(self, save: Path) -> None:
        """A path elsewhere gets its folders. This one is never made anew, since it may only be unplugged."""
        if not save.is_relative_to(self.root) or self.root.is_dir():
            with suppress(OSError):  # the write will say why
                save.parent.mkdir(parents=True, exist_ok=True)

    def library(self, rules: str) -> Path:
        return self.root / "library" / f"{rules}.toml"

    def party(self, rules: str) -> Path:
        """The first campaign's is among the monsters."""
        return self.library(rules) if self.path == self.root else self.path / "party" / f"{rules}.toml"

    def strays(self, rules: Collection[str]) -> list[Path]:
        """Second copies of the config or a library, such as a sync tool's `odd (conflicted copy).toml`."""
        found = [path for path in self.path.glob("config?*.toml") if _is_stray_config(path)]
        for original in dict.fromkeys(
            path for name in rules for path in (self.library(name), self.party(name))
        ):
            found += [
                path
                for path in original.parent.glob(f"{original.stem}[!a-z]*.toml")
                if path.stem not in rules
            ]
        return sorted(found)

    def fights(self, trashed: bool = False) -> list[Path]:
        """The most recently played first."""
        found = {}
        for file in (self.trash if trashed else self.path).glob("*.toml*"):
            path = file.with_name(
                file.name.removesuffix(".bak")
            )  # one that is missing can still be recovered
            is_a_fight = (
                path.suffix == ".toml" and path != self.campaign_config and not _is_stray_config(path)
            )
            with suppress(OSError):
                if is_a_fight and not path.name.startswith(".") and (path == file or not path.exists()):
                    found[path] = file.stat().st_mtime_ns
        return sorted(found, key=lambda path: (-found[path], path))

    def locate(self, save: str) -> Path:
        """A path ending in .toml, or a name in this folder."""
        if save.lower().endswith(".toml"):
            return Path(os.path.realpath(with_home(save)))
        return self.named(save)

    def elsewhere(self, where: str, name: str) -> Path:
        """For “save elsewhere”. A whole path needs no `.toml`, and a folder gets a file of that name."""
        where = re.sub(r"""^(["'“‘])(.+)["'”’]$""", r"\2", where.strip())  # as a file manager copies it
        path = Path(with_home(where))
        if where.lower().endswith(".toml") or not path.is_absolute():
            return self.locate(where)
        return path / f"{file_stem(name)}.toml" if path.is_dir() else path.with_name(f"{path.name}.toml")

    def named(self, name: str) -> Path:
        """Names that differ only in case are one fight, as they would be on Windows and macOS."""
        name = _checked(name)
        known = self._names_on_disk().get(name.casefold())
        return self.path / known if known else self.spelt(name)

    def spelt(self, name: str) -> Path:
        return self.path / f"{file_stem(name)}.toml"

    def free(self, name: str) -> Path:
        """For this name, or for it with the first number that no fight has."""
        name, taken = _checked(name), self._names_on_disk()
        stem = name[: limits.NAME - 5].rstrip()
        names = chain([name], (f"{stem} {number}" for number in count(2)))
        paths = (self.spelt(each) for each in names if each.casefold() not in taken)
        return next(path for path in paths if not is_taken(path))

    def _names_on_disk(self) -> dict[str, str]:
        """Each fight's file, by its name in lower case. No file is opened or asked for its date."""
        try:
            found = [file.removesuffix(".bak") for file in sorted(os.listdir(self.path))]  # noqa: PTH208
        except OSError:
            return {}
        fights = [file for file in found if file.endswith(".toml") and not file.startswith(".")]
        return {_compared_name(file): file for file in fights if file != "config.toml"}

    def log_crash(self, error: BaseException, doing: str) -> str:
        """Keep the traceback, and return what to tell the GM."""
        details = "".join(traceback.format_exception(error))
        for path in (self.root / "errors.log", _temporary_log()):
            with suppress(OSError):
                if details != self._last_logged:  # a preview meets the same fault on every key
                    with path.open("a", encoding="utf-8", errors="replace") as log:
                        log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} {doing}\n{details}\n")
                self._last_logged = details
                return (
                    f"A fault in tracker ({type(error).__name__}). Nothing was changed. Details are in {path}"
                )
        return f"A fault in tracker ({error!r}). Nothing was changed."


def _checked(name: str) -> str:
    name = tidy(name)
    if not name:
        raise Refused("A fight needs a name.")
    limits.check(len(name), limits.NAME, "characters in a name")
    return name


@lru_cache(maxsize=8192)
def _compared_name(file: str) -> str:
    return tidy(name_of(Path(file))).casefold()


def is_taken(path: Path) -> bool:
    return path.exists() or backup_of(path).exists()


def _is_stray_config(path: Path) -> bool:
    """A fight may be called “config two”, but then it starts with its format."""
    if not re.match(r"config[\W\d_]", path.stem):
        return False
    try:
        with path.open("rb") as file:
            return b"format" not in file.read(64).replace(b"\0", b"")
    except OSError:
        return False


def _temporary_log() -> Path:
    from tempfile import gettempdir

    return Path(gettempdir()) / "combat-tracker-errors.log"
