"""Playing a fight as `Player` does, die for die, but looking up whatever the real actions have done before.

Only the uneventful is remembered: a turn that changes nothing but the sheets of its actor and its target, and
passing the turn when that changes no sheet. Anything else is really played each time.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.engine import events, morale
from tracker.engine.combatant import PARTY
from tracker.engine.commands import Attack, Command
from tracker.engine.effects import Effect
from tracker.engine.encounter import Encounter
from tracker.engine.questions import Roll
from tracker.engine.scene import Scene
from tracker.forecast.dice import Throw
from tracker.forecast.memory import Known, Memory, Sheet
from tracker.forecast.playing import NEXT, Player
from tracker.forecast.tactics import has_an_area
from tracker.forecast.tally import Ending
from tracker.reports.outlook import STALEMATE_ROUNDS

_WORK_OF_LOOKING_UP = 2
_UNEVENTFUL = (
    events.Resolved, events.PoolChanged, events.WeaponSet, events.StatusChanged,
     events.RuleStateEnded, events.Acted
)  # fmt: skip


class RememberingPlayer:
    """Holds the fight that is being played as the parts that `Memory` keeps."""

    def __init__(self, player: Player) -> None:
        self._player, self._memory, self._random = player, Memory(player), player.dice.random
        self._start = {id: self._memory.sheet(who) for id, who in player.start.combatants.items()}
        self._first_turn = self._memory.turn(player.start)
        self._first_lineup = self._memory.lineup(self._start, self._first_turn)
        self._sheets, self._turn, self._lineup = self._start, self._first_turn, self._first_lineup
        self._known: dict[object, Known] = {}
        self._could_shake = morale.could_shake(Scene(player.ruleset, player.start, player.dice))
        self.remembered = 0

    def play(self) -> Ending:
        self._sheets, self._turn, self._lineup = self._start.copy(), self._first_turn, self._first_lineup
        if not self._turn.state.up:
            self._pass_the_turn()
        rounds = turns = 0
        while rounds < STALEMATE_ROUNDS and self._lineup.goes_on:
            for id in self._turn.up:
                turns += 1
                if enemies := self._lineup.enemies.get(id):
                    self._take_turn(id, enemies)
            if self._lineup.goes_on:
                rounds += self._pass_the_turn()
        self._player.work.spend(turns * _WORK_OF_LOOKING_UP)
        wear = [self._sheets[id].wear for id in self._player.party]
        return Ending(self._lineup.goes_on, PARTY in self._lineup.sides, rounds + 1, wear)

    def _pass_the_turn(self) -> int:
        """Returns how many rounds begin."""
        if known := self._lineup.passes.get(self._turn):
            self._turn, rounds = known
            return rounds
        lineup, turn, scene = self._lineup, self._turn, self._scene()
        actions = self._player.act(scene, NEXT)
        rounds = scene.state.round - turn.state.round
        if not self._take_over(scene.state) and actions == 1:
            lineup.passes[turn] = self._turn, rounds
            self.remembered += 1
        return rounds

    def _take_turn(self, id: str, enemies: list[str]) -> None:
        sheets = self._sheets
        actor = sheets[id]
        if actor.takes_care:
            target = min(enemies, key=lambda enemy: sheets[enemy].health)
        else:
            target = enemies[int(self._random() * len(enemies))]
        known = actor.turns.get(sheets[target]) or self._known_of(id, target, enemies)
        while roll := known.roll:
            if known.sides:
                face = int(self._random() * known.sides) + 1
                known = known.after.get(face) or self._branch(known, face, ([face], []))
            else:
                throw = self._player.dice.throw(roll)
                kind = _kind_of(roll, throw)
                known = known.after.get(kind) or self._branch(known, kind, throw)
        if not known.target or (known.actor and actor not in known.actor):
            self._learn(known, id, target, enemies)
            return
        self._put(target, known.target)
        if known.actor:
            self._put(id, known.actor[actor])

    def _put(self, id: str, sheet: Sheet) -> None:
        was, self._sheets[id] = self._sheets[id], sheet
        if sheet.turn_facts != was.turn_facts:
            changed = self._lineup.changed
            if (id, sheet.turn_facts) not in changed:
                changed[id, sheet.turn_facts] = self._memory.lineup(self._sheets, self._turn)
            self._lineup = changed[id, sheet.turn_facts]

    def _known_of(self, id: str, target: str, enemies: list[str]) -> Known:
        """An attack does not depend on its attacker's wounds, although the choice to make it may."""
        actor, scene = self._sheets[id], self._scene()
        if has_an_area(actor.who):
            return Known()
        commands = self._player.tactics.turn(scene, scene[id], target, enemies)
        by = actor.unwounded if all(isinstance(command, Attack) for command in commands) else actor
        key = tuple(map(_nameless, commands)), by, self._sheets[target]
        known = actor.turns[self._sheets[target]] = self._known.setdefault(key, Known())
        self.remembered += 1
        return known

    def _branch(self, known: Known, kind: object, throw: Throw) -> Known:
        self.remembered += 1
        return known.after.setdefault(kind, Known((*known.fallen, throw)))

    def _learn(self, known: Known, id: str, target: str, enemies: list[str]) -> None:
        """Really play the turn, starting with the dice that have fallen."""
        dice, scene, actor = self._player.dice, self._scene(), self._sheets[id]
        before = scene[id], scene[target]
        commands = self._player.tactics.turn(scene, scene[id], target, enemies)
        dice.fallen = list(known.fallen)
        actions = sum(self._player.act(scene, command) for command in commands)
        changed = self._take_over(scene.state)
        is_uneventful = actions == len(commands) and changed <= {id, target} and _are_uneventful(scene.events)
        if not is_uneventful or any(self._could_shake(who, scene[who.id]) for who in before):
            return
        for roll, throw in dice.asked[len(known.fallen) :]:
            known.roll = roll
            known.sides = roll.dice[0].sides if len(roll.dice) == 1 and not roll.dice[0].explodes else 0
            known = self._branch(known, throw[0][0] if known.sides else _kind_of(roll, throw), throw)
        known.target = self._sheets[target]
        if id in changed:
            known.actor = {**(known.actor or {}), actor: self._sheets[id]}

    def _scene(self) -> Scene:
        self._player.dice.asked.clear()
        state = self._memory.state(self._sheets, self._turn)
        return Scene(self._player.ruleset, state, self._player.dice, narrating=False)

    def _take_over(self, state: Encounter) -> set[str]:
        """Go on from a state that was really played. Returns whose sheets were touched."""
        sheets = self._sheets
        changed = {id for id, who in state.combatants.items() if who is not sheets[id].by_id.get(id)}
        self._turn = self._memory.turn(state)
        if changed:
            sheets.update({id: self._memory.sheet(state[id]) for id in changed})
            self._lineup = self._memory.lineup(sheets, self._turn)
        return changed


def _kind_of(roll: Roll, throw: Throw) -> tuple[int, int]:
    """All that the rules can tell about it, as `Roll` promises."""
    noticed = 0
    if roll.notice:
        for die, face in zip(roll.dice, throw[0], strict=True):
            noticed |= roll.notice(die, face)
    return roll.result(*throw).total, noticed


def _nameless(command: Command) -> Command:
    effects = tuple(
        replace(effect, subject="") if isinstance(effect, Effect) else effect for effect in command.effects
    )
    return replace(command, who=(), targets=(), effects=effects)


def _are_uneventful(emitted: Sequence[events.Event]) -> bool:
    """A clock names whose turn it hangs on, so it cannot serve for a copy."""
    return all(
        isinstance(event, _UNEVENTFUL) or (isinstance(event, events.RuleStateSet) and not event.state.anchor)
        for event in emitted
    )
