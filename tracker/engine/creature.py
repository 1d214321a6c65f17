"""An entry of the library or the party."""

import re
import unicodedata
import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count

import msgspec

from tracker.engine.prose import split_outside
from tracker.engine.saved import Saved
from tracker.engine.text import comparable

_OF_THE_PARTY = re.compile(r"\b(?:pc|ally|friendly|side:? party)\b", re.IGNORECASE)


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

    @property
    def in_party(self) -> bool:
        return _says_party(self.stats)

    def known_as(self, identity: str) -> "Creature":
        return msgspec.structs.replace(self, id="" if identity == exact_name(self.name) else identity)


def exact_name(name: str) -> str:
    """Letter case aside, but with its accents."""
    return unicodedata.normalize("NFC", name.casefold())


@lru_cache(maxsize=256)
def _has_a_party_part(stats: str) -> bool:
    return any(_OF_THE_PARTY.fullmatch(part.strip(" .*_")) for part in split_outside(stats, "[,;]"))


def _says_party(stats: str) -> bool:
    return bool(_OF_THE_PARTY.search(stats)) and _has_a_party_part(stats)


def with_identity(new: Creature, old: Creature | None, party: Iterable[Creature]) -> Creature:
    """That of the member whom it replaces, or else one that nobody has."""
    if old and old.in_party:
        return new.known_as(old.identity)
    taken, first = {member.identity for member in party}, exact_name(new.name)
    numbered = (f"{first} {number}" for number in count(2))
    return new.known_as(first if first not in taken else next(it for it in numbered if it not in taken))


Creatures = dict[str, Creature]  # by comparable name, in the order added, which is how the party joins


def by_name(creatures: Sequence[Creature]) -> Creatures:
    """Where names compare alike, as Zoe and Zoë do, each still gets a key, which `called` finds."""
    keys = [comparable(each.name) for each in creatures]
    if len(set(keys)) < len(keys):
        taken: set[str] = set()
        claims = [
            (not it.in_party, exact_name(it.name) != key) for it, key in zip(creatures, keys, strict=True)
        ]
        for place in sorted(range(len(keys)), key=claims.__getitem__):
            exact = exact_name(creatures[place].name)
            numbered = (f"{exact} ({number})" for number in count(2))
            free = [key for key in (keys[place], exact) if key not in taken]
            keys[place] = free[0] if free else next(key for key in numbered if key not in taken)
            taken.add(keys[place])
    return dict(zip(keys, creatures, strict=True))


def called(name: str, creatures: Creatures) -> Creature | None:
    return creatures.get(exact_name(name)) or creatures.get(comparable(name))
