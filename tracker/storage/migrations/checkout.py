"""Release 0.1.0 kept everything in `saves/` when it was run from a clone. That is copied over once."""

import filecmp
import os
import shutil
from pathlib import Path

from tracker.engine.text import listed
from tracker.storage import files
from tracker.storage.folder import PACKAGE, backup_of, is_taken

_DONE = ".copied-from"  # the folders that have been, one to a line
_RENAMED = " (from the clone)"


def copy_saves_of_a_checkout(root: Path) -> list[str]:
    """Into the saves folder, overwriting nothing. It returns what to tell the GM."""
    said = []
    for checkout in dict.fromkeys([PACKAGE.parent, Path().resolve()]):
        source = checkout / "saves"
        try:
            if _is_a_checkout(checkout) and source.resolve() not in _done(root):
                said += _copy(source, root)
        except OSError as error:
            said.append(f"Your saves in {source} are not yet copied to {root}: {files.cause(error)}.")
    return said


def _is_a_checkout(folder: Path) -> bool:
    project = folder / "pyproject.toml"
    return project.is_file() and b'name = "combat-tracker"' in project.read_bytes()


def _done(root: Path) -> list[Path]:
    lines = (root / _DONE).read_bytes().splitlines() if (root / _DONE).exists() else []
    return [root.resolve(), *(Path(os.fsdecode(line)) for line in lines)]


def _copy(source: Path, root: Path) -> list[str]:
    """It is noted as done only at the end, and a second try passes over what the first one copied."""
    names = _files_in(source)
    if not names:
        return []
    renamed = []
    for name in names:
        place = _place_for(source / name, root / name)
        _copy_whole(source / name, place)
        _copy_whole(backup_of(source / name), backup_of(place))
        if place != root / name:
            renamed.append(place.name)
    done = [*_done(root)[1:], source.resolve()]
    files.write_atomically(root / _DONE, *(os.fsencode(path) + b"\n" for path in done))
    said = f"Your saves are now kept in {root}. Those in {source} were copied there, and are no longer used."
    return [f"{said} Where a name was taken, the copy is {listed(renamed)}." if renamed else said]


def _files_in(source: Path) -> list[Path]:
    """Relative to it. A backup goes by the name of its file, so that the two stay together."""
    names = set()
    for folder, _, found in os.walk(source, followlinks=True):
        names |= {Path(folder, name.removesuffix(".bak")).relative_to(source) for name in found}
    return sorted(it for it in names if it.parts[0] != "examples" and it.suffix not in (".lock", ".tmp"))


def _place_for(original: Path, wanted: Path) -> Path:
    renamed = wanted.with_stem(wanted.stem + _RENAMED)
    for place in (wanted, renamed):
        if not is_taken(place) or _are_alike(original, place):
            return place
    return files.unused(renamed)


def _are_alike(one: Path, other: Path) -> bool:
    return one.exists() and other.exists() and filecmp.cmp(one, other, shallow=False)


def _copy_whole(original: Path, place: Path) -> None:
    """With its date, since the latest fight is the one that is resumed."""
    if original.exists() and not place.exists():
        place.parent.mkdir(parents=True, exist_ok=True)
        files.write_atomically(place, original.read_bytes())
        shutil.copystat(original, place)
