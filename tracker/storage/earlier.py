"""Every entry that was replaced in a library or is gone from it, so that it can be brought back."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from tracker.engine import limits
from tracker.engine.creature import Creature
from tracker.engine.errors import Refused
from tracker.engine.saved import Saved
from tracker.storage import files
from tracker.storage.format import convert
from tracker.storage.library_file import as_a_table


class Earlier(Saved, frozen=True):
    """An entry as it was, and what became of it."""

    when: str
    fate: str
    creature: Creature


def keep(library: Path, creatures: Sequence[tuple[Creature, str]]) -> None:
    """Each with its fate. The file is only added to, so a damaged one stops nothing."""
    path, now = _path_for(library), f"{datetime.now():%Y-%m-%d %H:%M:%S}"
    if creatures:
        tables = "".join(as_a_table("earlier", Earlier(now, fate, creature)) for creature, fate in creatures)
        path.parent.mkdir(exist_ok=True)
        files.write_atomically(path, path.read_bytes() if path.exists() else b"", tables.encode())


def kept(library: Path) -> list[Earlier]:
    """The oldest first."""
    path = _path_for(library)
    if not path.exists():
        return []
    try:
        document = files.parse_toml(files.read_text(path, limits.SAVE_BYTES))
        found: list[Earlier] = convert(document.get("earlier", []), list[Earlier], "In the file")
    except Refused as why:
        raise Refused(f"{path} cannot be read. {why}") from None
    return found


def _path_for(library: Path) -> Path:
    return library.parent / "earlier" / library.name
