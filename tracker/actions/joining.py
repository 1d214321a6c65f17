"""`add`: bringing in those whom the line, the library or the fight describes."""

from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from tracker.actions.introducing import announce, show_reading
from tracker.engine import limits
from tracker.engine.arrivals import require_a_later_round
from tracker.engine.combatant import Combatant, split_copy_number, stem_of
from tracker.engine.commands import Add, Arrival
from tracker.engine.creature import Creature, exact_name
from tracker.engine.dice import Dice
from tracker.engine.draft import Draft
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.events import Joined
from tracker.engine.ruleset import Ruleset
from tracker.engine.scene import Scene
from tracker.engine.status import Status
from tracker.engine.text import comparable
from tracker.language.creatures import creature_of, is_same_sheet, unhurt_sheet, with_state
from tracker.language.membership import is_in_party
from tracker.language.plurals import singular
from tracker.language.sheet_building import laid_on, sketched
from tracker.language.who import new_names


def foe_called(name: str, state: Encounter, ruleset: Ruleset) -> Combatant | None:
    """The latest to join of the foes that reinforcements of this name would be copied from."""
    for who in reversed(state.combatants.values()):
        is_a_copy = not who.pc and not who.status.saved_as and not ruleset.is_marker(who)
        kind = comparable(split_copy_number(who.name)[0])
        if is_a_copy and comparable(name) in (kind, singular(kind)):
            return who
    return None


class Joining:
    """The action behind `add`. It gives nobody one of the `reserved` words as an id."""

    def __init__(self, reserved: Collection[str]) -> None:
        self._reserved = reserved

    def add(self, scene: Scene, arrivals: Add) -> None:
        if arrivals.is_party:
            self._add_party(scene, arrivals.each)
            return
        for arrival in arrivals.each:
            for sheet in arrival.sheets:
                require_a_later_round(sheet, scene.state)
            if arrival.prepared:
                self._add_prepared(scene, arrival)
                continue
            creature, sheets = _sheets_of(scene, arrival)
            sheets = [replace(sheets[0], name=arrival.called or sheets[0].name), *sheets[1:]]
            if _reinforces_the_hidden(scene, arrival, sheets[0].name):
                sheets[0] = replace(sheets[0], hidden=True)
            for sheet in sheets:
                show_reading(scene, sheet)
            if not creature and scene.ruleset.is_marker(sketched(sheets[0], scene.ruleset)):
                label = scene.ruleset.main_field.label
                scene.hint(f"With no {label}, it only holds a place in the order.", "warning")
            copies = _how_many(scene, arrivals.copies if arrival.copies is None else arrival.copies)
            if _is_a_member(scene, arrival, copies):
                self._add_member(scene, arrival)
            elif not (copies == 1 and _comes_back(scene, _left_by_name(scene, arrival), arrival.sheets)):
                origin = "" if arrival.creature and is_in_party(arrival.creature) else arrival.origin
                self._join(scene, creature, sheets, origin, copies)

    def _add_party(self, scene: Scene, party: Sequence[Arrival]) -> None:
        here = list(scene.state.combatants.values())
        strangers = {exact_name(who.name) for who in here if who.is_of_the_party and not who.status.saved_as}
        missing = [it for it in party if not _as_member(it, here) and exact_name(it.name) not in strangers]
        if not missing:
            raise Refused("They are all already in the fight.")
        for member in missing:
            self._add_member(scene, member)
        members = [who for who in scene.state.combatants.values() if who.is_of_the_party]
        pools = [it for who in members for name, it in who.pools.items() if name not in scene.ruleset.burdens]
        if any(pool.current < pool.max for pool in pools):
            scene.say("They come as they were left. If they have rested since, type: party rest", "quiet")

    def _add_member(self, scene: Scene, arrival: Arrival) -> None:
        """One of the party keeps its own name, and is never in a fight twice."""
        state, entry, is_typed = scene.state, arrival.creature, arrival.source == "line"
        if here := _as_member(arrival, state.combatants.values()):
            raise Refused(f"{here.name} is already in the fight, as {here.id}.")
        typed = arrival.sheets if is_typed else arrival.sheets[1:]
        if _comes_back(scene, _as_member(arrival, state.departed.values()), typed):
            return
        limits.check(len(state.combatants) + 1, limits.COMBATANTS, "combatants in a fight")
        id = self._names(scene, arrival.name, 1)[0][0]
        who = Combatant(
            arrival.called or arrival.name, id=id, status=Status(origin=arrival.origin, saved_as=entry)
        )
        for sheet in arrival.sheets:
            who = laid_on(sheet, who, scene.ruleset, scene)
        if entry and is_typed:  # the line says how it is, but has no way to give the notes
            who = with_state(who, Creature(entry.name, notes=entry.notes), scene.ruleset)
        elif entry:
            who = with_state(scene.ruleset.recover(who), entry, scene.ruleset)
        scene.emit(Joined(who))
        announce(scene, [scene[id]])

    def _add_prepared(self, scene: Scene, arrival: Arrival) -> None:
        limits.check(
            len(scene.state.combatants) + len(arrival.prepared), limits.COMBATANTS, "combatants in a fight"
        )
        names = self._names(scene, arrival.name, len(arrival.prepared))
        squad = names[0][0] if len(names) > 1 else ""
        for (id, name), who in zip(names, arrival.prepared, strict=True):
            # Whoever a condition hung on has another id here, or is absent.
            conditions = tuple(
                replace(it, anchor=id if it.anchor else "", upkeep=None, source="") for it in who.conditions
            )
            who = replace(who, id=id, name=name, definitions={})
            who = who.with_status(squad=squad, conditions=conditions, rule_states=())
            for sheet in arrival.sheets:
                who = laid_on(sheet, who, scene.ruleset, scene)
            scene.emit(Joined(scene.ruleset.complete(who)))
        announce(scene, [scene[id] for id, _ in names])

    def _join(
        self, scene: Scene, creature: Creature | None, sheets: Sequence[Draft], origin: str, copies: int
    ) -> None:
        state, ruleset = scene.state, scene.ruleset
        limits.check(len(state.combatants) + copies, limits.COMBATANTS, "combatants in a fight")
        names = self._names(scene, sheets[0].name, copies)
        first_id, name = names[0][0], sheets[0].name
        is_free = all(comparable(who.name) != comparable(name) for who in state.combatants.values())
        if copies == 1 and sheets[0].pc and is_free:  # a PC is no copy of one who has left
            names = [(first_id, name)]
        for id, name in names:
            who = Combatant(name, id=id, status=Status(squad=first_id if copies > 1 else ""))
            for sheet in sheets:
                who = laid_on(sheet, who, ruleset, scene)
            if creature:
                who = with_state(ruleset.recover(who), creature, ruleset)
            scene.emit(Joined(who.with_status(origin=origin)))
        announce(scene, [scene[id] for id, _ in names])

    def _names(self, scene: Scene, name: str, copies: int) -> list[tuple[str, str]]:
        names = _names_handed_on(scene, name, copies)
        roster = {**scene.earlier_ids.taken, **scene.state.roster, **dict(names)}
        present = [who.name for who in scene.state.combatants.values()]
        return [*names, *new_names(name, copies - len(names), roster, present, self._reserved)]


def _reinforces_the_hidden(scene: Scene, arrival: Arrival, name: str) -> bool:
    """Whether it is added by name alone, and the latest of its kind is hidden."""
    latest = foe_called(name, scene.state, scene.ruleset)
    return arrival.source != "line" and latest is not None and latest.status.hidden


def _is_a_member(scene: Scene, arrival: Arrival, copies: int) -> bool:
    """From the party, or typed with the same sheet as the party has. Several of an ally are only copies."""
    entry, ruleset = arrival.creature, scene.ruleset
    if not entry or not is_in_party(entry) or arrival.source == "fight":
        return False
    sketch = sketched(arrival.sheets[0], ruleset)
    if arrival.source == "line":
        return copies == 1 and is_same_sheet(sketch, entry, ruleset)
    if copies > 1 and sketch.pc:
        raise Refused(f"{entry.name} is one of the party, and cannot be in a fight twice.")
    return copies == 1


def _as_member(arrival: Arrival, among: Iterable[Combatant]) -> Combatant | None:
    entry = arrival.creature
    for who in among:
        if entry and who.status.saved_as and who.status.saved_as.identity == entry.identity:
            return who
        # A format 1 save kept only a fingerprint.
        if not who.status.saved_as and who.pc and who.status.origin and arrival.origin == who.status.origin:
            return who
    return None


def _left_by_name(scene: Scene, arrival: Arrival) -> Combatant | None:
    """One of the party who has left and was never saved, if the line gives only its name, or its sheet."""
    ruleset, typed = scene.ruleset, arrival.sheets[0]
    for who in reversed(scene.state.departed.values()) if arrival.source == "line" else ():
        if who.is_of_the_party and comparable(who.name) == comparable(typed.name):
            sketch = sketched(typed, ruleset)
            if ruleset.is_marker(sketch) or is_same_sheet(sketch, creature_of(who, ruleset), ruleset):
                return who
    return None


def _comes_back(scene: Scene, who: Combatant | None, typed: Sequence[Draft]) -> bool:
    """With its id, its name and its wounds."""
    if not who:
        return False
    who = who.with_status(out="")
    for sheet in typed:
        who = laid_on(sheet, who, scene.ruleset, scene)
    scene.emit(Joined(replace(who, definitions={}), returns=True))
    scene.hints.clear()
    later = ", and acts next round" if who.id in scene.state.done else ""
    scene.say(f"{who.name} ({who.id}) is back{later}.")
    return True


def _names_handed_on(scene: Scene, name: str, copies: int) -> list[tuple[str, str]]:
    """A corrected `add` hands its ids on, first to those of the same name."""
    base = split_copy_number(name)[0]
    spare = {id: old for id, old in scene.earlier_ids.own.items() if id not in scene.state.roster}
    namesakes = {
        id: old for id, old in spare.items() if comparable(split_copy_number(old)[0]) == comparable(base)
    }
    if scene.earlier_ids.keep_names:
        return list(namesakes.items())[:copies]
    names = []
    for id in list(namesakes or spare)[:copies]:
        number = id.removeprefix(stem_of(id))
        numbered = copies > 1 or (number and name == base and id in namesakes)
        names.append((id, f"{base} {number or 1}" if numbered else name))
    return names


def _sheets_of(scene: Scene, arrival: Arrival) -> tuple[Creature | None, Sequence[Draft]]:
    """What it brings besides a sheet, and the sheets to lay down in turn."""
    original = foe_called(arrival.copy_of, scene.state, scene.ruleset) if arrival.copy_of else None
    if original:
        copied = replace(unhurt_sheet(original, scene.ruleset), name=split_copy_number(original.name)[0])
        return Creature(copied.name, notes=original.notes), (copied, arrival.sheets[-1])
    if arrival.source == "fight":
        raise Refused(f"There is no {arrival.name} in the fight to copy.")
    return arrival.creature if arrival.source == "library" else None, arrival.sheets


def _how_many(scene: Scene, copies: int | Dice) -> int:
    if isinstance(copies, Dice):
        return max(1, scene.throw(scene.unused_key("copies"), "How many", copies, unasked=True).total)
    if copies < 1:
        raise Refused("Add at least one.")
    return copies
