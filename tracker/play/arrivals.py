"""From the words after `add` to who arrives: from the library, the party, the fight or the line itself."""

import re
import string
from collections.abc import Callable, Mapping
from contextlib import suppress

from msgspec.structs import replace

from tracker.actions.joining import foe_called
from tracker.engine.combatant import PARTY, split_copy_number
from tracker.engine.commands import Add, Arrival
from tracker.engine.creature import Creature, exact_name
from tracker.engine.draft import Draft
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import comparable, listed, starting_with
from tracker.language.creatures import draft_of
from tracker.language.membership import Creatures, called, is_in_party, meant_by, member_with_the_word
from tracker.language.plurals import singular
from tracker.language.prose import split_outside
from tracker.language.sheet_building import sketched
from tracker.language.typed_sheets import TypedSheet, read_typed_sheet, split_count


class Arrivals:
    """For one line, in one state of the fight."""

    def __init__(
        self,
        ruleset: Ruleset,
        state: Encounter,
        creatures: Callable[[], Creatures],
        origins_then: Mapping[str, str],
        party_then: tuple[Arrival, ...],
    ) -> None:
        """The last two are for a correction: what the entry that it replaces found in the library."""
        self._ruleset, self._state, self._creatures = ruleset, state, creatures
        self._origins_then, self._party_then = origins_then, party_then

    def read(self, text: str) -> Add:
        if found := re.fullmatch(
            r"(?:the |my |our )?party(?:,? (?:without|except) (.+))?", text, re.IGNORECASE
        ):
            return self._party_without(_items(found[1] or ""))
        copies, name = (1, text) if self._find(text) else split_count(text)
        if creature := self._find(name):
            return Add((self._stored(creature),), copies)
        if re.fullmatch("(?:more |extra |bonus )?(?:damage|dmg)", name):
            raise Refused("“add” brings in a combatant. For more damage: NAME takes 2")
        items = _items(text)
        known = self._known_at_the_start_of(items) if items[1:] else ()
        if known and len(known) == len(items):
            return _all_of(known)
        typed = self._typed_sheet(text)
        _refuse_a_vague_arrival(typed.draft, self._state)
        if self._ruleset.main_pool not in typed.draft.pools and any(map(self._known_arrival, items[1:])):
            stranger = items[len(known)]
            raise Refused(
                f"“{stranger}” is no creature in the library. Add one kind on each line, or quote a trait."
            )
        return Add((replace(self._arrival(typed), called=typed.called),), typed.copies)

    def _typed_sheet(self, text: str) -> TypedSheet:
        return read_typed_sheet(text, self._ruleset, self._is_known)

    def _known_at_the_start_of(self, items: list[str]) -> tuple[Arrival, ...]:
        """It stops at the first stranger, so that a stat line is not read part by part on every key."""
        known = []
        for item in items:
            if not (arrival := self._known_arrival(item)):
                break
            known.append(arrival)
        return tuple(known)

    def _known_arrival(self, item: str) -> Arrival | None:
        """For `2 imps`, or `joan` if Sister Joan is of the party. Anything more may be part of a sheet."""
        with suppress(Refused):
            typed = self._typed_sheet(item)
            name = typed.draft.name
            if typed.is_quoted or typed.draft != Draft(name):
                return None
            if self._is_known_in_any_number(name):
                return replace(self._arrival(typed), copies=typed.copies)
            if member := member_with_the_word(name, self._creatures()):
                return replace(self._stored(member), copies=typed.copies)
        return None

    def _is_known(self, name: str) -> bool:
        return bool(self._find(name) or foe_called(name, self._state, self._ruleset))

    def _is_known_in_any_number(self, name: str) -> bool:
        return self._is_known(name) or self._is_known(singular(name))

    def _find(self, name: str) -> Creature | None:
        """A damaged library must not stop a whole stat line from being added."""
        with suppress(Refused):
            return called(name, self._creatures())
        return None

    def _party(self) -> tuple[Arrival, ...]:
        if self._party_then:
            return tuple(self._stored(each.creature) for each in self._party_then if each.creature)
        party = tuple(self._stored(each) for each in self._creatures().values() if is_in_party(each))
        if not party:
            raise Refused(
                "There is no party yet. Add each PC once, then type “pcs save”, or “end” the fight."
            )
        return party

    def _party_without(self, absent: list[str]) -> Add:
        party = self._party()
        names = [member.name for member in party]
        left_out = []
        for start in absent:
            found = [name for name in names if exact_name(name) == exact_name(start)] or starting_with(
                start, names
            )
            if len(found) != 1:
                raise Refused(f"“{start}” must be one of the party: {listed(found or names, 'or')}.")
            left_out += found
        if set(left_out) == set(names):
            raise Refused("That leaves nobody to add.")
        coming = tuple(member for member in party if member.name not in left_out)
        staying = tuple(it.creature.identity for it in party if it.creature and it not in coming)
        return Add(coming, is_party=True, left_out=staying)

    def _arrival(self, typed: TypedSheet) -> Arrival:
        draft, ruleset = typed.draft, self._ruleset
        name = singular(draft.name)
        is_a_plural = name != draft.name and not typed.is_quoted and not self._find(draft.name)
        if is_a_plural and (typed.copies != 1 or self._is_known(name)):
            draft = replace(draft, name=string.capwords(name) if name.islower() else name)
        if typed.is_quoted or not ruleset.is_marker(sketched(draft, ruleset)):
            return self._typed(replace(draft, name=draft.name if typed.copies != 1 else typed.draft.name))
        creatures = self._creatures()
        # Reinforcements: foes already met count as library entries, unless the library has their name.
        copy_of = None if comparable(draft.name) in creatures else split_copy_number(draft.name)[0]
        if copy_of and foe_called(copy_of, self._state, ruleset):
            return replace(self._typed(draft), source="fight", copy_of=copy_of)
        if creature := meant_by(draft.name, creatures):
            stored = self._stored(creature)
            return replace(stored, sheets=(*stored.sheets, draft), copy_of=copy_of)
        if start := self._known_start_of(typed.draft.name):
            rest = typed.draft.name[len(start) :].strip()
            raise Refused(f"Cannot read “{rest}”. Put a comma after {start}, or a marker's name in quotes.")
        if typed.is_told:
            raise Refused(f"No {draft.name} is known. Give its numbers, as in: add {ruleset.example}")
        return replace(self._typed(draft), copy_of=copy_of)

    def _known_start_of(self, name: str) -> str:
        words = name.split()
        starts = (" ".join(words[:end]) for end in range(len(words) - 1, 0, -1))
        return next((it for it in starts if self._is_known_in_any_number(it)), "")

    def _stored(self, creature: Creature) -> Arrival:
        sheet = draft_of(creature, self._ruleset)
        return Arrival(creature.name, "library", (sheet,), creature, self._origin(creature.name, creature))

    def _typed(self, draft: Draft) -> Arrival:
        name = draft.name if draft.pc or draft.side == PARTY else split_copy_number(draft.name)[0]
        namesake = self._find(name)
        return Arrival(name, "line", (draft,), namesake, self._origin(name, namesake))

    def _origin(self, name: str, creature: Creature | None) -> str:
        return self._origins_then.get(comparable(name), creature.fingerprint if creature else "")


def _items(text: str) -> list[str]:
    return split_outside(text, ",| and ")


def _all_of(arrivals: tuple[Arrival, ...]) -> Add:
    are_members = all(it.creature and is_in_party(it.creature) and it.copies == 1 for it in arrivals)
    return Add(arrivals, is_party=are_members)


def _refuse_a_vague_arrival(draft: Draft, state: Encounter) -> None:
    for trait in draft.traits:
        if re.fullmatch(r"(?:arriv\w+ )?(?:next round|in [0-9]+ rounds?|later)", comparable(trait)):
            raise Refused(f"For “{trait}”, say which round, as in: in round {state.round + 1}")
