"""The parts of a simulated fight, each kept once, so that what came of them can be looked up by identity."""

from msgspec import Struct, field, msgpack
from msgspec.structs import replace

from tracker.engine import turns
from tracker.engine.combatant import NEUTRAL, PARTY, Combatant
from tracker.engine.encounter import Encounter
from tracker.engine.questions import Roll
from tracker.engine.ruleset import Ruleset
from tracker.forecast.dice import Throw
from tracker.forecast.tactics import Tactics, unwounded
from tracker.forecast.tally import Wear, wear_of

_LATER_ROUND = 2  # stands for every round after the first


class Known(Struct, eq=False):
    """What one combatant's turn did after the dice so far: it asked for a `roll`, or left its `target` so."""

    fallen: tuple[Throw, ...] = ()
    roll: Roll | None = None
    sides: int = 0  # if that roll is one die that does not explode
    after: "dict[object, Known]" = field(default_factory=dict)  # by how the roll fell
    target: "Sheet | None" = None
    actor: "dict[Sheet, Sheet] | None" = None  # if it changes too: what it becomes, by what it was


class Sheet(Struct, eq=False):
    """A combatant at one moment, without its id and name, so that copies share what is known."""

    who: Combatant
    unwounded: bytes
    turn_facts: int  # a number for all that passing the turn, or picking a side, goes by
    health: int
    takes_care: bool
    wear: Wear
    by_id: dict[str, Combatant] = field(default_factory=dict)
    turns: "dict[Sheet, Known]" = field(default_factory=dict)  # by its target


class Turn(Struct, eq=False):
    """A fight at one moment, without its combatants."""

    state: Encounter
    up: list[str]


class Lineup(Struct, eq=False):
    """Everyone's turn_facts at one moment."""

    enemies: dict[str, list[str]]  # of each who is standing
    sides: set[str]  # that have someone standing, or yet to arrive
    goes_on: bool
    changed: "dict[tuple[str, int], Lineup]" = field(default_factory=dict)  # by an id and its new turn_facts
    passes: dict[Turn, tuple[Turn, int]] = field(default_factory=dict)  # the next turn, and rounds gone by


class Memory:
    """Gives the same `Sheet`, `Turn` or `Lineup` whenever it is handed an equal one."""

    def __init__(self, ruleset: Ruleset, start: Encounter, tactics: Tactics, keeps_turns: bool) -> None:
        self._ruleset, self._start, self._tactics, self._keeps_turns = ruleset, start, tactics, keeps_turns
        self._fighters = [who.id for who in start.in_order() if not ruleset.is_marker(who)]
        self._sheets: dict[bytes, Sheet] = {}
        self._turn_facts: dict[object, int] = {}
        self._turns: dict[object, Turn] = {}
        self._lineups: dict[tuple[int, ...], Lineup] = {}

    @property
    def size(self) -> int:
        return len(self._sheets) + len(self._turns) + len(self._lineups)

    def sheet(self, who: Combatant) -> Sheet:
        nameless = replace(who, id="", name="")
        key = msgpack.encode(nameless)
        if key not in self._sheets:
            tactics = self._tactics
            turn_facts = self._turn_facts.setdefault(turns.turn_facts(who), len(self._turn_facts))
            self._sheets[key] = Sheet(
                nameless,
                unwounded(who),
                turn_facts,
                tactics.health(who),
                tactics.takes_care(who),
                wear_of(who),
            )
        return self._sheets[key]

    def turn(self, state: Encounter) -> Turn:
        if not self._keeps_turns:
            return Turn(state, [id for id in state.up if id not in state.acted])
        round = min(state.round, _LATER_ROUND)
        key = (
            round, state.up, state.idle, state.acted, state.side_up, state.sides, state.morale_checked,
            tuple(state.order), frozenset(state.begun), frozenset(state.done),
        )  # fmt: skip
        if key not in self._turns:
            up = [id for id in state.up if id not in state.acted]
            self._turns[key] = Turn(replace(state, round=round, combatants={}), up)
        return self._turns[key]

    def lineup(self, sheets: dict[str, Sheet]) -> Lineup:
        key = tuple([sheet.turn_facts for sheet in sheets.values()])
        if key not in self._lineups:
            standing = {id: sheets[id].who.side for id in self._fighters if sheets[id].who.is_fighting}
            by_side = {side: _enemies_of(side, standing) for side in set(standing.values())}
            sides = {sheets[id].who.side for id in self._fighters if sheets[id].who.is_still_to_beat}
            goes_on = PARTY in sides and bool(sides - {PARTY, NEUTRAL})
            self._lineups[key] = Lineup({id: by_side[side] for id, side in standing.items()}, sides, goes_on)
        return self._lineups[key]

    def state(self, sheets: dict[str, Sheet], turn: Turn) -> Encounter:
        """The fight that they stand for."""
        combatants = {id: sheet.by_id.get(id) or self._named(sheet, id) for id, sheet in sheets.items()}
        return replace(turn.state, combatants=combatants)

    def _named(self, sheet: Sheet, id: str) -> Combatant:
        sheet.by_id[id] = replace(sheet.who, id=id, name=self._start[id].name)
        return sheet.by_id[id]


def _enemies_of(side: str, standing: dict[str, str]) -> list[str]:
    return [] if side == NEUTRAL else [id for id, its in standing.items() if its not in (side, NEUTRAL)]
