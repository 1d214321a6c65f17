"""`add`: from a stat line, or from the library."""

import re
from collections.abc import Collection
from contextlib import suppress

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.combatant import Combatant, Creature, split_copy_number, stem_of
from tracker.engine.dice import DICE, read_dice
from tracker.engine.errors import Refused
from tracker.engine.events import Joined
from tracker.engine.ruleset import Command
from tracker.engine.scene import Scene
from tracker.engine.text import fold, listed, near_miss, starting_with
from tracker.language.creatures import creature_of, draft_of, library_name, with_state
from tracker.language.draft import Draft
from tracker.language.statline import read_stat_line, write_parts
from tracker.language.who import new_names
from tracker.storage.library import Library

_COUNT = re.compile(rf"({DICE}|[0-9]+) ?[x×]? (?=\S)", re.IGNORECASE)


class Joining:
    def __init__(self, library: Library, reserved: Collection[str]) -> None:
        self._library, self._reserved = library, reserved

    def add(self, scene: Scene, command: Command) -> None:
        if fold(command.text) == "party":
            self._add_party(scene)
            return
        count = None if self._stored(command.text) else _COUNT.match(command.text)
        creature, drafts = self._look_up(scene, command.text[count.end() if count else 0 :])
        for draft in drafts:
            _show_reading(scene, draft)
        if not creature and scene.ruleset.is_marker(drafts[0].sketch(scene.ruleset)):
            scene.hint(
                f"With no {scene.ruleset.fields[0].label}, it only holds a place in the order.", "warning"
            )
        self._join(scene, creature, drafts, _copies(scene, count[1]) if count else 1)

    def _stored(self, name: str) -> Creature | None:
        """A damaged library must not stop a whole stat line from being added."""
        with suppress(Refused):
            return self._library.creatures().get(fold(name))
        return None

    def _add_party(self, scene: Scene) -> None:
        party = []
        for creature in self._library.creatures().values():
            if (
                re.search(r"\bpc\b", creature.stats, re.IGNORECASE)
                and (draft := draft_of(creature, scene.ruleset)).pc
            ):
                party.append((creature, draft))
        if not party:
            raise Refused(
                "There is no party yet. Add each PC once, then type “pcs save”, or “end” the fight."
            )
        present = {fold(who.name) for who in scene.state.combatants.values()}
        missing = [(creature, draft) for creature, draft in party if fold(creature.name) not in present]
        if not missing:
            raise Refused("The whole party is already in the fight.")
        for creature, draft in missing:
            self._join(scene, creature, [draft], 1)
        pcs = [who for who in scene.state.combatants.values() if who.pc]
        if "rest" in self._reserved and any(it.current < it.max for who in pcs for it in who.pools.values()):
            scene.say("They come as they were left. If they have rested since, type: pcs rest", "quiet")

    def _look_up(self, scene: Scene, text: str) -> tuple[Creature | None, list[Draft]]:
        """The library entry that the text names, if any, and the sheets to lay down in turn."""
        if creature := self._stored(text):
            return creature, [draft_of(creature, scene.ruleset)]
        draft = read_stat_line(text, scene.ruleset)
        if text[0] in '"“„' or not scene.ruleset.is_marker(draft.sketch(scene.ruleset)):
            return None, [draft]
        # Reinforcements: foes already met count as library entries, unless the library has their name.
        foes = [
            who for who in scene.state.combatants.values() if not who.pc and not scene.ruleset.is_marker(who)
        ]
        met = {fold(library_name(who)): who for who in foes}
        like = met.get(fold(split_copy_number(draft.name)[0]))
        creatures = self._library.creatures()
        if like and fold(draft.name) not in creatures:
            creature = creature_of(like, scene.ruleset)
            return creature, [draft_of(creature, scene.ruleset), draft]
        found = [creatures[key] for key in starting_with(draft.name, creatures)]
        if len(found) > 1:
            raise Refused(f"“{draft.name}” could be {listed((each.name for each in found), 'or')}.")
        if found:
            return found[0], [draft_of(found[0], scene.ruleset), draft]
        if meant := near_miss(draft.name, creatures):
            raise Refused(f"Did you mean {creatures[meant].name}? For a marker, put the name in quotes.")
        return None, [draft]

    def _join(self, scene: Scene, creature: Creature | None, drafts: list[Draft], copies: int) -> None:
        state, ruleset = scene.state, scene.ruleset
        limits.check(len(state.combatants) + copies, limits.COMBATANTS, "combatants in a fight")
        names = self._names(scene, drafts[0].name, copies)
        for id, name in names:
            who = Combatant(id, name, squad=names[0][0] if copies > 1 else "")
            for draft in drafts:
                who = draft.onto(who, ruleset, scene)
            if creature:
                who = with_state(ruleset.recover(who), creature)
            stored = self._stored(library_name(who))
            scene.emit(Joined(replace(who, origin=stored.fingerprint if stored else "")))
        first = scene[names[0][0]]
        role = " as a marker" if ruleset.is_marker(first) else ", hidden" if first.hidden else ""
        rolled = any(who.initiative is not None for who in state.combatants.values())
        if state.round and rolled and first.initiative is None:
            scene.hint("With no initiative it goes last. Add “, init 12”, or type “init” afterwards.")
        later = f", and act{'s' * (copies == 1)} next round" if first.id in state.done else ""
        scene.say(f"{listed(f'{name} ({id})' for id, name in names)} join{'s' * (copies == 1)}{role}{later}.")

    def _names(self, scene: Scene, name: str, copies: int) -> list[tuple[str, str]]:
        """A corrected `add` hands its ids on, first to those of the same name."""
        base = split_copy_number(name)[0]
        spare = {id: old for id, old in scene.spare_ids.items() if id not in scene.state.roster}
        namesakes = {id: old for id, old in spare.items() if fold(split_copy_number(old)[0]) == fold(base)}
        names = []
        for id in list(namesakes or spare)[:copies]:
            number = id.removeprefix(stem_of(id))
            numbered = copies > 1 or (number and name == base and id in namesakes)
            names.append((id, f"{base} {number or 1}" if numbered else name))
        roster = scene.state.roster | scene.later_ids | dict(names)
        present = [who.name for who in scene.state.combatants.values()]
        return [*names, *new_names(name, copies - len(names), roster, present, self._reserved)]


def _copies(scene: Scene, written: str) -> int:
    if not written.isdigit():
        return max(1, scene.throw("copies", "How many", read_dice(written), unasked=True).total)
    if not limits.number(written):
        raise Refused("Add at least one.")
    return int(written)


def _show_reading(scene: Scene, draft: Draft) -> None:
    """Let the GM see how each part was understood, before Enter."""
    ruleset, sketch = scene.ruleset, draft.sketch(scene.ruleset)
    scene.title = scene.title or f"Add {draft.name}"
    parts = [write_parts(replace(draft, weapons=[], traits=[]), ruleset)]
    parts += [f"attacks: {', '.join(map(str, sketch.weapons))}"] * bool(draft.weapons)
    parts += [f"traits: {', '.join(draft.traits)}"] * bool(draft.traits)
    if any(parts):
        scene.hint(" · ".join(filter(None, parts)), "")
    for remark in ruleset.remarks(sketch):
        scene.hint(remark, "warning")
