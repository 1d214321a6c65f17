"""An entry of the library or the party."""

import unicodedata
import zlib

import msgspec

from tracker.engine.saved import Saved


class Creature(Saved, frozen=True):
    """A name and the rest of its stat line, with the state that a member of the party carries."""

    name: str
    stats: str = ""
    notes: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    empty: tuple[str, ...] = ()
    spent: dict[str, int] = msgspec.field(default_factory=dict)
    id: str = ""  # needed only once a member's name is not the one that it was first saved under

    @property
    def fingerprint(self) -> str:
        return f"{zlib.crc32(msgspec.json.encode(self)):08x}"

    @property
    def identity(self) -> str:
        """What a member of the party is known by, whatever it is called."""
        return self.id or exact_name(self.name)

    def known_as(self, identity: str) -> "Creature":
        return msgspec.structs.replace(self, id="" if identity == exact_name(self.name) else identity)


def exact_name(name: str) -> str:
    """Letter case aside, but with its accents."""
    return unicodedata.normalize("NFC", name.casefold())
