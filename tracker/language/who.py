"""Naming combatants: the ids they get, and what a typed name means."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import count, product
from string import ascii_lowercase

from tracker.engine.combatant import NEUTRAL, PARTY, Combatant, split_copy_number, stem_of
from tracker.engine.commands import Selector
from tracker.engine.encounter import Absent, Encounter
from tracker.engine.errors import Refused
from tracker.engine.text import comparable, listed, starting_with
from tracker.language.refusals import AmbiguousName, UnknownName

SIDES = {"pcs": Selector("pcs"), "foes": Selector("foes")}


def new_names(
    name: str, copies: int, roster: Mapping[str, str], present: Collection[str], reserved: Collection[str]
) -> Iterator[tuple[str, str]]:
    """An id and a name for each copy. `roster` holds every id ever given, and `present` the names in use."""
    base, own_number = split_copy_number(name)
    holders = {stem_of(id): comparable(split_copy_number(first)[0]) for id, first in roster.items()}
    stem = next((stem for stem, holder in holders.items() if holder == comparable(base)), None)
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
        is_first_of_its_number = own_number is not None and wanted == own_number
        keeps_own = is_first_of_its_number and comparable(name) not in map(comparable, present)
        yield f"{stem}{number}", name if keeps_own else f"{base} {number}"


def _stems(name: str) -> Iterator[str]:
    letters = re.sub("[^a-z]", "", comparable(name))
    yield from (letters[:length] for length in range(1, len(letters) + 1))
    for length in count():
        yield from ("x" + "".join(tail) for tail in product(ascii_lowercase, repeat=length))


def resolve(word: str, state: Encounter, *, ids_only: bool = False) -> list[str]:
    """The ids that one item of a WHO stands for."""
    return _members(select(word, state, ids_only=ids_only), state)


def everyone_in(selectors: Iterable[Selector], state: Encounter) -> tuple[str, ...]:
    """The ids that a whole WHO stands for now, each once."""
    return tuple(dict.fromkeys(id for selector in selectors for id in _members(selector, state)))


def _members(selector: Selector, state: Encounter) -> list[str]:
    if selector.kind == "id":
        return [selector.name]
    group = [who for who in state.in_order() if _belongs(who, selector)]
    found = [
        who.id
        for who in group
        if (selector.with_out or not who.status.out) and not (selector.without_dead and who.dead)
    ]
    if found:
        return found
    if group:
        left_out = listed(f"{who.name} ({who.why_not_fighting})" for who in group)
        raise Refused(f"That names nobody: {left_out} would be left out.")
    if selector.kind == "copies":
        raise Refused(f"Nobody in {selector.name}* is standing.")
    if selector.kind == "side":
        raise Refused(f"Nobody is on the side {selector.name}.")
    raise Refused(f"There are no {selector.kind} in the fight.")


def _belongs(who: Combatant, selector: Selector) -> bool:
    match selector.kind:
        case "copies":
            return stem_of(who.id) == selector.name and not who.down
        case "pcs":
            return who.pc
        case "allies":
            return who.side == PARTY and not who.pc
        case "side":
            return who.side == selector.name
    return who.side not in (PARTY, NEUTRAL)


def side_words(state: Encounter) -> dict[str, Selector]:
    """The words for sides that, unlike `pcs` and `foes`, give way to a name."""
    named = {comparable(side): Selector("side", side) for side in (PARTY, NEUTRAL, *state.sides)}
    return named | {"allies": Selector("allies")}


def select(word: str, state: Encounter, *, ids_only: bool = False) -> Selector:
    """What one item of a WHO means."""
    text = comparable(word)
    if text in state.combatants:
        return Selector("id", text)
    if ids_only:
        raise Absent(text)
    if text in SIDES:
        return SIDES[text]
    if text.endswith("*") and not _named(text, state):
        return Selector("copies", _stem(text[:-1].strip(), state))
    found = _named(text, state)
    if len(found) != 1 and text in side_words(state):
        return side_words(state)[text]
    if not found and (gone := _one_who_left(text, state)):
        raise Refused(f"{gone} has left the fight.")
    if not found:
        raise UnknownName(f"Nobody here is called “{word}”.")
    if len(found) > 1:
        raise could_be_several(word, found, state)
    return Selector("id", found[0])


def could_be_several(word: str, ids: Sequence[str], state: Encounter) -> AmbiguousName:
    stems = set(map(stem_of, ids))
    group = f", or {stems.pop()}* for all" if len(stems) == 1 else ""
    each = listed((f"{id} ({state[id].name})" for id in ids), "or", 4)
    return AmbiguousName(f"“{word}” could be {each}{group}.", ids)


def _one_who_left(text: str, state: Encounter) -> str | None:
    if text in state.roster:
        return state.roster[text]
    names = (who.name for who in state.departed.values())
    return next((it for it in names if text in (comparable(it), comparable(split_copy_number(it)[0]))), None)


def _named(text: str, state: Encounter) -> list[str]:
    if text in ("y", "n"):  # `y 14` for an offer that has gone must not attack a Young Dragon
        return []
    names = set(starting_with(text, [who.name for who in state.combatants.values()]))
    return [id for id in state.order if state[id].name in names]


def _stem(text: str, state: Encounter) -> str:
    """What the ids of the group `text*` start with."""
    if any(stem_of(id) == text for id in state.order):
        return text
    stems = set(map(stem_of, _named(text, state)))
    if not stems:
        raise Refused(f"There is no group “{text}*”.")
    if len(stems) > 1 or not text:
        raise Refused(f"“{text}*” could be {listed((f'{stem}*' for stem in sorted(stems)), 'or')}.")
    return stems.pop()
