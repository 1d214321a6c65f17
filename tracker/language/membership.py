"""Which entries of a library are the party's, and what each is known by."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count

from tracker.engine.creature import Creature, exact_name
from tracker.engine.text import comparable
from tracker.language.prose import split_outside

_OF_THE_PARTY = re.compile(r"\b(?:pc|ally|friendly|side:? party)\b", re.IGNORECASE)


Creatures = dict[str, Creature]  # by comparable name, in the order added, which is how the party joins


def is_in_party(creature: Creature) -> bool:
    return bool(_OF_THE_PARTY.search(creature.stats)) and _has_a_party_part(creature.stats)


def by_name(creatures: Sequence[Creature]) -> Creatures:
    """Where names compare alike, as Zoe and Zoë do, each still gets a key, which `called` finds."""
    keys = [comparable(each.name) for each in creatures]
    if len(set(keys)) < len(keys):
        taken: set[str] = set()
        claims = [
            (not is_in_party(it), exact_name(it.name) != key) for it, key in zip(creatures, keys, strict=True)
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


def with_identity(new: Creature, old: Creature | None, party: Iterable[Creature]) -> Creature:
    """That of the member whom it replaces, or else one that nobody has."""
    if old and is_in_party(old):
        return new.known_as(old.identity)
    taken, first = {member.identity for member in party}, exact_name(new.name)
    numbered = (f"{first} {number}" for number in count(2))
    return new.known_as(first if first not in taken else next(it for it in numbered if it not in taken))


@lru_cache(maxsize=256)
def _has_a_party_part(stats: str) -> bool:
    return any(_OF_THE_PARTY.fullmatch(part.strip(" .*_")) for part in split_outside(stats, "[,;]"))
