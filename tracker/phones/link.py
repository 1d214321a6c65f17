"""A campaign's secret link, and which phone holds which PC. Both outlast a restart."""

import secrets
import threading
from contextlib import suppress
from pathlib import Path

from msgspec import DecodeError, Struct, field, json

from tracker.storage import files

_BYTES_IN_A_TOKEN = 16


def new_secret() -> str:
    return secrets.token_urlsafe(_BYTES_IN_A_TOKEN)


class _Kept(Struct):
    token: str
    host: str = ""
    port: int = 0
    seats: dict[str, str] = field(default_factory=dict)  # the phone, by its PC


class Link:
    """The GM's thread and the server's both use it."""

    def __init__(self, campaign: Path, *, read_only: bool = False) -> None:
        """Even if `read_only`, it writes a token where there was none."""
        self._path, self._read_only, self._lock = campaign / ".phones", read_only, threading.Lock()
        self.unsaved = ""  # why the last write failed
        kept = self._read()
        self._kept = kept or _Kept(new_secret())
        if not kept:
            self._write()

    @property
    def token(self) -> str:
        return self._kept.token

    @property
    def address(self) -> tuple[str, int]:
        """The host and the port that the GM last chose, if any."""
        return self._kept.host, self._kept.port

    @property
    def seats(self) -> dict[str, str]:
        return self._kept.seats

    def pc_of(self, phone: str) -> str | None:
        return next((pc for pc, holder in self.seats.items() if holder == phone), None)

    def take(self, pc: str, phone: str) -> bool:
        """Unless either has been matched already."""
        with self._lock:
            if pc in self.seats or self.pc_of(phone):
                return self.seats.get(pc) == phone
            self._kept.seats = {**self.seats, pc: phone}
            self._keep()
        return True

    def give(self, pc: str, phone: str) -> None:
        """Whoever held it, and whatever that phone held."""
        with self._lock:
            self._kept.seats = {each: holder for each, holder in self.seats.items() if holder != phone} | {
                pc: phone
            }
            self._keep()

    def free(self, pc: str) -> None:
        with self._lock:
            self._kept.seats = {each: phone for each, phone in self.seats.items() if each != pc}
            self._keep()

    def renew(self) -> None:
        with self._lock:
            self._kept = _Kept(new_secret(), *self.address)
            self._keep()

    def remember(self, host: str, port: int) -> None:
        with self._lock:
            self._kept.host, self._kept.port = host, port
            self._keep()

    def follow_a_renewal(self) -> bool:
        """By another process. Returns whether there was one."""
        kept = self._read()
        if kept and kept.token != self.token:
            self._kept = kept
            return True
        return False

    def _read(self) -> _Kept | None:
        with suppress(OSError, DecodeError):
            kept = json.decode(self._path.read_bytes(), type=_Kept)
            return kept if len(kept.token) >= _BYTES_IN_A_TOKEN else None
        return None

    def _keep(self) -> None:
        if not self._read_only:
            self._write()

    def _write(self) -> None:
        try:
            files.write_atomically(self._path, json.encode(self._kept))
            self._path.chmod(0o600)
            self.unsaved = ""
        except OSError as error:
            self.unsaved = files.cause(error)
