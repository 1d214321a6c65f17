"""Naming combatants: the ids they get, and what a typed name means."""

import re
from collections.abc import Collection, Iterator, Mapping
from itertools import count, product
from string import ascii_lowercase

from tracker.engine.combatant import split_copy_number, stem_of
from tracker.engine.encounter import Absent, Encounter
from tracker.engine.errors import Refused
from tracker.engine.text import fold, listed, starting_with

SIDES = {"pcs": True, "foes": False}


def new_names(
    name: str, copies: int, roster: Mapping[str, str], present: Collection[str], reserved: Collection[str]
) -> Iterator[tuple[str, str]]:
    """An id and a name for each copy. `roster` holds every id ever given, and `present` the names in use."""
    base, own_number = split_copy_number(name)
    holders = {stem_of(id): fold(split_copy_number(first)[0]) for id, first in roster.items()}
    stem = next((stem for stem, holder in holders.items() if holder == fold(base)), None)
    stem = stem or next(
        each for each in _stems(base) if each not in holders and each not in ("y", "n", *reserved)
    )
    used = {int(id[len(stem) :] or 1) for id in roster if stem_of(id) == stem}
    if copies == 1 and not used and own_number is None:
        yield stem, name
        return
    for copy in range(copies):
        wanted = None if own_number is None else own_number + copy
        number = max(used, default=0) + 1 if wanted is None or wanted in used else wanted
        used.add(number)
        keeps_own = wanted == own_number is not None and fold(name) not in map(fold, present)
        yield f"{stem}{number}", name if keeps_own else f"{base} {number}"


def _stems(name: str) -> Iterator[str]:
    letters = re.sub("[^a-z]", "", fold(name))
    yield from (letters[:length] for length in range(1, len(letters) + 1))
    for length in count():
        yield from ("x" + "".join(tail) for tail in product(ascii_lowercase, repeat=length))


def resolve(word: str, state: Encounter, *, ids_only: bool = False) -> list[str]:
    """The ids that one item of a WHO stands for."""
    text = fold(word)
    if text in state.combatants:
        return [text]
    if ids_only:
        raise Absent(text)
    if text in SIDES:
        found = [who.id for who in state.in_order() if who.pc == SIDES[text]]
        if not found:
            raise Refused(f"There are no {text} in the fight.")
        return found
    if text.endswith("*") and not _named(text, state):
        return _group(text[:-1].strip(), state)
    found = _named(text, state)
    if not found:
        raise Refused(
            f"{state.roster[text]} has left the fight."
            if text in state.roster
            else f"Nobody here is called “{word}”."
        )
    if len(found) > 1:
        stems = set(map(stem_of, found))
        group = f", or {stems.pop()}* for all" if len(stems) == 1 else ""
        raise Refused(
            f"“{word}” could be {listed((f'{id} ({state[id].name})' for id in found), 'or', 4)}{group}."
        )
    return found


def _named(text: str, state: Encounter) -> list[str]:
    names = starting_with(text, [who.name for who in state.combatants.values()])
    return [id for id in state.order if state[id].name in names]


def _group(text: str, state: Encounter) -> list[str]:
    stems = {stem_of(id) for id in state.order if stem_of(id) == text} or set(
        map(stem_of, _named(text, state))
    )
    if len(stems) != 1 or not text:
        raise Refused(
            f"“{text}*” could be {listed((f'{stem}*' for stem in sorted(stems)), 'or')}."
            if stems
            else f"There is no group “{text}*”."
        )
    standing = [id for id in state.order if stem_of(id) in stems and not state[id].down]
    if not standing:
        raise Refused(f"Nobody in {text}* is standing.")
    return standing
