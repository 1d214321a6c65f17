"""Reading and writing whole files, safely."""

import os
import re
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from tracker.engine.errors import Refused
from tracker.engine.text import safe

if sys.platform == "win32":
    from tomli import loads as _loads_quickly
else:
    from rtoml import loads as _loads_quickly

NOT_TEXT = "It is not a text file in UTF-8, UTF-16 or Windows-1252."
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# Those that TOML allows in a string as they are.
_RAW_CONTROL = re.compile("[\t\x7f-\x9f\u2028-\u202e\u2066-\u2069\u200b\ufeff]")


def cause(error: OSError) -> str:
    return error.strerror or str(error)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """A failure becomes a refusal that names the file and the cause."""
    try:
        yield
    except OSError as error:
        raise Refused(f"Cannot write {path}: {cause(error)}.") from None


def with_home(path: str | Path) -> str:
    """`~` spelt out. Path's own method raises for an unknown `~user`."""
    return os.path.expanduser(path)  # noqa: PTH111


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Refused(f"Cannot read {path}: {cause(error)}.") from None
    if len(data) > limit:
        raise Refused(f"{path} is too large: the limit is {limit // 1_000_000} MB.")
    return data


def decoded(data: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    from charset_normalizer import from_bytes  # here, since our own saves do without it

    # Its own `best()` takes a short line of UTF-8, such as `w −3`, for Windows-1252.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=2.0, preemptive_behaviour=False)
    best = min(
        readings, key=lambda it: (it.encoding != "utf_8", not it.bom, it.encoding != "cp1252"), default=None
    )
    if best is None:
        raise Refused(NOT_TEXT)
    return str(best), best.encoding


def decode(data: bytes) -> str:
    return decoded(data)[0]


def _loads_with_care(text: str) -> dict[str, Any]:
    import tomli  # here, since a launch with no config does without it

    return tomli.loads(text)


def parse_toml(text: str, *, is_our_own: bool = False) -> dict[str, Any]:
    """The document, with no control character left in any of its strings.

    rtoml reads a long save twice as fast, but tomli explains a person's mistakes better.
    """
    try:
        document = _loads_quickly(text) if is_our_own else _loads_with_care(text)
        suspect = any(mark in text for mark in ("\\", '"""', "'''")) or _RAW_CONTROL.search(text)
        return _made_safe(document) if suspect else document
    except (ValueError, RecursionError) as error:
        raise Refused(f"It is not valid TOML: {error}.") from None


def _made_safe(value: Any) -> Any:
    if isinstance(value, dict):
        return {safe(key): _made_safe(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_made_safe(each) for each in value]
    return safe(value) if isinstance(value, str) else value


def beside(path: Path, suffix: str) -> Path:
    """A hidden companion file."""
    return path.with_name(f".{path.name}.{suffix}")


def write_atomically(path: Path, *chunks: bytes | bytearray) -> None:
    """After a crash at any moment, the file is whole: the old one or the new. The caller holds its lock."""
    path = real(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = beside(path, "tmp")
    try:
        with temporary.open("wb") as file:
            file.writelines(chunks)
            file.flush()
            _sync(file.fileno())
        with suppress(OSError):  # Windows could neither replace nor delete a read-only file
            temporary.chmod(stat.S_IMODE(path.stat().st_mode) | stat.S_IWUSR)
        _replace(temporary, path)
    except OSError:
        with suppress(OSError):
            temporary.unlink()
        raise
    _sync_folder(path.parent)


def real(path: Path) -> Path:
    """What a link points to. Replacing the link itself would leave that to go stale."""
    return Path(os.path.realpath(path)) if path.is_symlink() else path


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":  # its fsync stops at the drive's own cache
        import fcntl

        with suppress(OSError):  # not every file system can
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _replace(temporary: Path, path: Path) -> None:
    # Windows refuses for the moment that a reader, such as `tracker watch`, has the file open.
    for _ in range(5):
        with suppress(PermissionError):
            temporary.replace(path)
            return
        time.sleep(0.02)
    temporary.replace(path)


def _sync_folder(folder: Path) -> None:
    # Windows cannot open a folder, and some file systems cannot sync one.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def signature(path: Path) -> tuple[int, int, int] | None:
    """Changes whenever the file does. None if there is no such file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def unused(path: Path) -> Path:
    """The path, or the first of `name 2`, `name 3`… that is free."""
    candidate, number = path, 1
    while candidate.exists():
        number += 1
        candidate = path.with_stem(f"{path.stem} {number}")
    return candidate
