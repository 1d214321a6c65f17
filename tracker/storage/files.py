"""Reading and writing whole files, safely."""

import logging
import os
import re
import stat
import sys
import time
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import tomli

from tracker.engine.errors import Refused
from tracker.engine.text import safe

_NEAR_A_FAULT = 60  # characters
# Those that TOML allows in a string as they are.
_RAW_CONTROL = re.compile("[\t\x7f-\x9f\u2028-\u202e\u2066-\u2069\u200b\ufeff]")


class NotUtf8(Refused):
    """One of our own files was saved in another encoding. The message does not name the file."""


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


def read_text(path: Path, limit: int) -> str:
    """One of our own files. They are TOML, which must be UTF-8."""
    try:
        return read_bytes(path, limit).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise NotUtf8(f"Line {line} is not UTF-8. Save the file again, as UTF-8.") from None


def decoded(data: bytes) -> tuple[str, str]:
    """The text of an import or of typed lines, and the name of its encoding."""
    from bs4 import UnicodeDammit  # slow to import, and a launch does without it

    logging.getLogger("bs4").setLevel(logging.ERROR)  # it would print over the screen
    found = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    return found.unicode_markup or "", found.original_encoding or ""


def require_text(text: str) -> None:
    """These are what is left of a binary file, or of another encoding."""
    if "\0" in text or "\ufffd" in text:
        raise Refused("It is not text in UTF-8, Windows-1252, or UTF-16 with its byte order mark.")


def parse_toml(text: str) -> dict[str, Any]:
    """The document, with no control character left in any of its strings."""
    try:
        document = tomli.loads(text)
        suspect = any(mark in text for mark in ("\\", '"""', "'''")) or _RAW_CONTROL.search(text)
        return _made_safe(document) if suspect else document
    except tomli.TOMLDecodeError as error:
        raise Refused(f"It is not valid TOML: {error}.{_line_at_fault(error)}") from None
    except (ValueError, RecursionError) as error:
        raise Refused(f"It is not valid TOML: {error}.") from None


def _line_at_fault(error: tomli.TOMLDecodeError) -> str:
    """With a name for each character that cannot be seen, since that may be the whole fault."""
    line = error.doc.split("\n")[error.lineno - 1].rstrip("\r").replace("\t", " ")
    near = line[max(0, error.colno - _NEAR_A_FAULT) : error.colno + _NEAR_A_FAULT]
    shown = "".join(
        it if it.isprintable() else f"<{unicodedata.name(it, f'U+{ord(it):04X}')}>" for it in near
    )
    return f" The line is “{shown}”." if shown else ""


def _made_safe(value: Any) -> Any:
    if isinstance(value, dict):
        return {safe(key): _made_safe(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_made_safe(each) for each in value]
    return safe(value) if isinstance(value, str) else value


def ending_its_line(text: str) -> str:
    """tomlkit would otherwise put what it adds on the end of the last line."""
    return text if text.endswith("\n") or not text else f"{text}\n"


def beside(path: Path, suffix: str) -> Path:
    """A hidden companion file."""
    return path.with_name(f".{path.name}.{suffix}")


def write_atomically(path: Path, *chunks: bytes | bytearray) -> None:
    """After a crash at any moment, the file is whole: the old one or the new. The caller holds its lock.

    It makes no folder, since one that is missing may only have been renamed or unplugged.
    """
    path = real(path)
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
