"""Which entries of a library are the party's, and what each is known by."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import lru_cache
from itertools import count

from tracker.engine.creature import Creature, exact_name
from tracker.engine.text import comparable, listed, near_miss, starting_with
from tracker.language.prose import split_outside
from tracker.language.refusals import OtherWords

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


def meant_by(name: str, creatures: Creatures) -> Creature | None:
    """By its name, the start of that, or its words in any order. One that is only like it is refused."""
    if exact := called(name, creatures):
        return exact
    words = re.findall(r"\w+", comparable(name))
    found = starting_with(name, creatures)
    found = found or [
        key for key in creatures if words and words[0] in key and {*words} <= {*re.findall(r"\w+", key)}
    ]
    if len(found) > 1:
        names = [creatures[key].name for key in found]
        raise OtherWords(f"“{name}” could be {listed(names, 'or')}.", name, names)
    if found:
        return creatures[found[0]]
    if alike := [creatures[key].name for key in _alike(words, creatures)]:
        raise OtherWords(
            f"Did you mean {listed(alike, 'or')}? For a marker, put the name in quotes.", name, alike
        )
    return None


def member_with_the_word(word: str, creatures: Creatures) -> Creature | None:
    """The one of the party who has it in their name."""
    word = comparable(word)
    found = [it for key, it in creatures.items() if word in key and word in key.split() and is_in_party(it)]
    return found[0] if len(found) == 1 else None


def _alike(words: list[str], creatures: Creatures) -> list[str]:
    """Those that have a word like each of these."""
    starts = {word[0] for word in words}
    by_word: dict[str, list[str]] = {}
    for key in creatures:
        for word in re.findall(r"\w+", key):
            if word[0] in starts:
                by_word.setdefault(word, []).append(key)
    alike = [
        [key for it in get_close_matches(word, by_word, 5, 0.8) for key in by_word[it]] for word in words
    ]
    slips = filter(None, [near_miss(" ".join(words), creatures)])
    found = [key for key in alike[0] if all(key in others for others in alike)] if words else []
    return list(dict.fromkeys([*slips, *sorted(found, key=len)]))[:2]
