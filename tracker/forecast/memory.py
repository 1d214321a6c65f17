"""The parts of a simulated fight, each kept once, so that what came of them can be looked up by identity."""

from collections.abc import Hashable

from msgspec import Struct, field, msgpack
from msgspec.structs import replace

from tracker.engine import morale
from tracker.engine.combatant import NEUTRAL, PARTY, Combatant
from tracker.engine.encounter import Encounter
from tracker.engine.ruleset import Ruleset
from tracker.forecast.estimates import health, unwounded
from tracker.forecast.parts import Part, part_of
from tracker.forecast.tally import Wear, wear_of

Remembered = tuple[tuple[str, int], ...]  # what the ruleset keeps about one combatant until the turn passes


class Sheet(Struct, eq=False):
    """A combatant at one moment, without its id and name, so that copies share what is known."""

    who: Combatant
    remembered: Remembered
    unwounded: bytes
    nerve: bytes  # all that morale goes by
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
    eventful: set[str]  # those as whose turns start or end, something happens
    eventful_ends: set[str]
    parts: frozenset[Part]
    everyones_side: tuple[str, ...]  # in joining order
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
        if who.status.initiative and self.ruleset.depends_only_on_sheets:
            who = who.with_status(initiative=0)  # the order holds it, and each number would make a new sheet
        key = msgpack.encode(who), remembered
        if key not in self._sheets:
            self._sheets[key] = self._new_sheet(who, remembered)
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

    def _new_sheet(self, who: Combatant, remembered: Remembered) -> Sheet:
        if remembered:
            plain = self.sheet(who)
            return replace(plain, remembered=remembered, next_turn=plain)
        part = part_of(who, self.ruleset, self.start.house)
        part = self._parts.setdefault(part, part)
        nerve = msgpack.encode(morale.all_that_counts(who, self.ruleset))
        return Sheet(who, (), unwounded(who), nerve, part, health(who, self.ruleset), wear_of(who))

    def _lineup_of(self, parts: dict[str, Part]) -> Lineup:
        standing = {id: parts[id].side for id in self._fighters if parts[id].is_fighting}
        enemies = {side: _enemies_of(side, standing) for side in set(standing.values())}
        sides = {parts[id].side for id in self._fighters if parts[id].is_still_to_beat}
        eventful_ends = {id for part in parts.values() for id in part.anchors}
        eventful_ends |= {id for id, part in parts.items() if not part.ends_quietly}
        return Lineup(
            {id: enemies[side] for id, side in standing.items()},
            sides,
            goes_on=PARTY in sides and bool(sides - {PARTY, NEUTRAL}),
            skipped={id for id, part in parts.items() if part.is_skipped},
            eventful=eventful_ends | {id for id, part in parts.items() if part.starts_with != ()},
            eventful_ends=eventful_ends,
            parts=frozenset(parts.values()),
            everyones_side=tuple(part.side for part in parts.values()),
        )


def _enemies_of(side: str, standing: dict[str, str]) -> list[str]:
    return [] if side == NEUTRAL else [id for id, its in standing.items() if its not in (side, NEUTRAL)]
