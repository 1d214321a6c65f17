"""The parts of a simulated fight, each kept once, so that what came of them can be looked up by identity."""

from collections.abc import Hashable

from msgspec import Struct, field, msgpack
from msgspec.structs import replace

from tracker.engine import turns
from tracker.engine.combatant import NEUTRAL, PARTY, Combatant
from tracker.engine.effects import Edge
from tracker.engine.encounter import Encounter
from tracker.engine.ruleset import Ruleset
from tracker.engine.scene import Scene
from tracker.engine.script import Script
from tracker.forecast.tactics import health, unwounded
from tracker.forecast.tally import Wear, wear_of

Remembered = tuple[tuple[str, int], ...]  # what the ruleset keeps about one combatant until the turn passes


class Part(Struct, frozen=True, cache_hash=True):
    """All that the order of turns and the choice of enemies go by, in one combatant."""

    side: str
    is_fighting: bool
    is_still_to_beat: bool
    is_skipped: bool
    eventful: frozenset[Edge]  # the edges of its turn at which something happens to it
    anchors: frozenset[str]  # those whose turns count down its conditions


class Sheet(Struct, eq=False):
    """A combatant at one moment, without its id and name, so that copies share what is known."""

    who: Combatant
    remembered: Remembered
    unwounded: bytes
    part: Part
    health: int
    wear: Wear
    next_turn: "Sheet | None" = None  # without what is `remembered`, if anything is
    by_id: dict[str, Combatant] = field(default_factory=dict)


class Lineup(Struct, eq=False):
    """What follows from everyone's parts."""

    enemies: dict[str, list[str]]  # of each who is standing
    sides: set[str]  # that have someone standing, or yet to arrive
    goes_on: bool
    skipped: set[str]
    eventful_starts: set[str]  # those whose turns cannot start without something happening
    eventful_ends: set[str]
    parts: frozenset[Part]
    changed: "dict[tuple[str, Part], Lineup]" = field(default_factory=dict)  # by an id and its new part


class Memory:
    """Gives the same `Sheet` or `Lineup` whenever it is handed an equal one."""

    def __init__(self, ruleset: Ruleset, start: Encounter) -> None:
        self.ruleset, self.start = ruleset, start
        self._fighters = [who.id for who in start.in_order() if not ruleset.is_marker(who)]
        self._sheets: dict[Hashable, Sheet] = {}
        self._parts: dict[Part, Part] = {}
        self._lineups: dict[tuple[Part, ...], Lineup] = {}

    @property
    def size(self) -> int:
        return len(self._sheets) + len(self._lineups)

    def clear(self) -> None:
        self._sheets.clear()
        self._lineups.clear()

    def sheet(self, who: Combatant, remembered: Remembered = ()) -> Sheet:
        who = replace(who, id="", name="")
        if who.status.initiative is not None and self.ruleset.depends_only_on_sheets:
            who = who.with_status(initiative=0)  # the order holds it, and each number would make a new sheet
        key = msgpack.encode(who), remembered
        if key not in self._sheets:
            if remembered:
                plain = self.sheet(who)
                self._sheets[key] = replace(plain, remembered=remembered, next_turn=plain)
            else:
                self._sheets[key] = Sheet(
                    who, (), unwounded(who), self._part_of(who), health(who, self.ruleset), wear_of(who)
                )
        return self._sheets[key]

    def named(self, sheet: Sheet, id: str) -> Combatant:
        if id not in sheet.by_id:
            sheet.by_id[id] = replace(sheet.who, id=id, name=self.start[id].name)
        return sheet.by_id[id]

    def lineup(self, sheets: dict[str, Sheet]) -> Lineup:
        key = tuple([sheet.part for sheet in sheets.values()])
        if key not in self._lineups:
            self._lineups[key] = self._lineup_of(dict(zip(sheets, key, strict=True)))
        return self._lineups[key]

    def _part_of(self, who: Combatant) -> Part:
        who = replace(who, id="anyone")
        alone = Encounter(self.start.house, {who.id: who}, round=1)
        eventful = turns.eventful_edges(Scene(self.ruleset, alone, Script(), narrating=False), who.id)
        anchors = frozenset(it.anchor for it in who.conditions + who.rule_states if it.anchor)
        part = Part(
            who.side, who.is_fighting, who.is_still_to_beat, alone.is_skipped(who.id), eventful, anchors
        )
        return self._parts.setdefault(part, part)

    def _lineup_of(self, parts: dict[str, Part]) -> Lineup:
        standing = {id: parts[id].side for id in self._fighters if parts[id].is_fighting}
        enemies = {side: _enemies_of(side, standing) for side in set(standing.values())}
        sides = {parts[id].side for id in self._fighters if parts[id].is_still_to_beat}
        anchors = {id for part in parts.values() for id in part.anchors}
        return Lineup(
            {id: enemies[side] for id, side in standing.items()},
            sides,
            goes_on=PARTY in sides and bool(sides - {PARTY, NEUTRAL}),
            skipped={id for id, part in parts.items() if part.is_skipped},
            eventful_starts=anchors | {id for id, part in parts.items() if "start" in part.eventful},
            eventful_ends=anchors | {id for id, part in parts.items() if "end" in part.eventful},
            parts=frozenset(parts.values()),
        )


def _enemies_of(side: str, standing: dict[str, str]) -> list[str]:
    return [] if side == NEUTRAL else [id for id, its in standing.items() if its not in (side, NEUTRAL)]
