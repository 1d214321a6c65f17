"""A simulated fight as it stands, and the real actions that change it, with a cache of what those did.

Only the uneventful is remembered: a turn that changes nothing but the sheets of its actor and its target, and
passing the turn when that changes no sheet. Anything else is really played each time.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from tracker.actions.running import perform
from tracker.actions.verbs import verbs_for
from tracker.engine import events, initiative, limits, morale
from tracker.engine.commands import Attack, Command, NextTurn
from tracker.engine.effects import Effect
from tracker.engine.encounter import BY_INITIATIVE, BY_SIDES, Encounter
from tracker.engine.errors import Refused
from tracker.engine.questions import Roll
from tracker.engine.ruleset import Ruleset
from tracker.engine.scene import Scene
from tracker.engine.status import WAITING
from tracker.forecast.dice import SimulatedDice, Throw, Work
from tracker.forecast.memory import Known, Memory, Sheet
from tracker.forecast.tactics import Tactics, looks_further

_WORK_OF_AN_ACTION = 25
_MOST_REMEMBERED = 40_000  # some 20 MB
_UNEVENTFUL = (
    events.Resolved, events.PoolChanged, events.WeaponSet, events.StatusChanged, events.RuleStateEnded,
    events.Acted,
)  # fmt: skip


class Table:
    """Holds the fight as the parts that `Memory` keeps: `sheets`, `turn` and `lineup`."""

    def __init__(
        self, ruleset: Ruleset, start: Encounter, tactics: Tactics, dice: SimulatedDice, work: Work
    ) -> None:
        self._ruleset, self._start, self._tactics, self._dice, self._work = (
            ruleset,
            start,
            tactics,
            dice,
            work,
        )
        self._verbs, self._random = verbs_for(ruleset), dice.random
        self._may_remember = _may_remember(ruleset, start)
        self._could_shake = morale.could_shake(Scene(ruleset, start, dice))
        self._forget()
        self.start_again()

    def start_again(self) -> None:
        if self._remembered + self._memory.size > _MOST_REMEMBERED:
            self._forget()
        self.sheets, self.turn, self.lineup = self._first_sheets.copy(), self._first_turn, self._first_lineup

    def roll_initiative(self) -> None:
        """Only the order is kept, since numbers on the sheets would make each fight's sheets new."""
        scene = self._scene()
        fighters = [who for who in scene.state.combatants.values() if not self._ruleset.is_marker(who)]
        self._work.spend(_WORK_OF_AN_ACTION * len(fighters))
        for squad in initiative.squads_of(fighters, self._ruleset.initiative):
            initiative.ask_for(scene, squad)
        self.turn = self._memory.turn(scene.state)

    def play(self, plan: Callable[[Scene], Iterable[Command]]) -> None:
        """Really, with nothing looked up."""
        scene = self._scene()
        for command in plan(scene):
            self._act(scene, command)
        self._take_over(scene.state)

    def pass_the_turn(self) -> int:
        """Returns how many rounds begin."""
        if known := self.lineup.passes.get(self.turn):
            self.turn, rounds = known
            return rounds
        lineup, turn, scene = self.lineup, self.turn, self._scene()
        actions = self._act(scene, NextTurn())
        rounds = scene.state.round - turn.state.round
        if not self._take_over(scene.state) and actions == 1 and not self._dice.asked and self._may_remember:
            lineup.passes[turn] = self.turn, rounds
            self._remembered += 1
        return rounds

    def take_turn(self, id: str, target: str, enemies: list[str]) -> None:
        actor = self.sheets[id]
        known = actor.turns.get(self.sheets[target]) or self._known_of(id, target, enemies)
        if not known:
            self.play(partial(self._tactics.turn, id, target, enemies))
            return
        while roll := known.roll:
            if known.sides:
                face = int(self._random() * known.sides) + 1
                known = known.after.get(face) or self._branch(known, face, ([face], []))
            else:
                throw = self._dice.throw(roll)
                kind = _kind_of(roll, throw)
                known = known.after.get(kind) or self._branch(known, kind, throw)
        if not known.target or (known.actor and actor not in known.actor):
            self._learn(known, id, target, enemies)
            return
        self._put(target, known.target)
        if known.actor:
            self._put(id, known.actor[actor])

    def _forget(self) -> None:
        memory = self._memory = Memory(self._ruleset, self._start, self._tactics, self._may_remember)
        self._known: dict[object, Known] = {}
        self._remembered = 0
        self._first_sheets = {id: memory.sheet(who) for id, who in self._start.combatants.items()}
        self._first_turn = memory.turn(self._start)
        self._first_lineup = memory.lineup(self._first_sheets)

    def _act(self, scene: Scene, command: Command) -> int:
        """One action, its follow-ups and the offers that are taken by default. Returns how many they were."""
        queue: list[Command] = [command]
        for each in queue:
            self._work.spend(
                _WORK_OF_AN_ACTION * max(1, len(each.who) * len(each.targets)) + len(self.sheets)
            )
            with suppress(Refused):  # such as a turn lost to a weapon that is used up
                perform(each, self._verbs, scene)
            if len(queue) < limits.COMBATANTS:
                queue += scene.follow_ups + [it.accepted for it in scene.offers if it.default]
            scene.start_afresh()
        return len(queue)

    def _put(self, id: str, sheet: Sheet) -> None:
        was, self.sheets[id] = self.sheets[id], sheet
        if sheet.turn_facts != was.turn_facts:
            changed = self.lineup.changed
            if (id, sheet.turn_facts) not in changed:
                changed[id, sheet.turn_facts] = self._memory.lineup(self.sheets)
            self.lineup = changed[id, sheet.turn_facts]

    def _known_of(self, id: str, target: str, enemies: list[str]) -> Known | None:
        """An attack does not depend on its attacker's wounds, although the choice to make it may."""
        actor = self.sheets[id]
        if not self._may_remember or looks_further(actor.who):
            return None
        commands = self._tactics.turn(id, target, enemies, self._scene())
        by = actor.unwounded if all(isinstance(command, Attack) for command in commands) else actor
        key = tuple(map(_nameless, commands)), by, self.sheets[target]
        known = actor.turns[self.sheets[target]] = self._known.setdefault(key, Known())
        self._remembered += 1
        return known

    def _branch(self, known: Known, kind: object, throw: Throw) -> Known:
        self._remembered += 1
        return known.after.setdefault(kind, Known((*known.fallen, throw)))

    def _learn(self, known: Known, id: str, target: str, enemies: list[str]) -> None:
        """Really play the turn, starting with the dice that have fallen."""
        dice, scene, actor = self._dice, self._scene(), self.sheets[id]
        before = scene[id], scene[target]
        commands = self._tactics.turn(id, target, enemies, scene)
        dice.fallen = list(known.fallen)
        actions = sum(self._act(scene, command) for command in commands)
        changed = self._take_over(scene.state)
        is_uneventful = actions == len(commands) and changed <= {id, target} and _are_uneventful(scene.events)
        if not is_uneventful or any(self._could_shake(who, scene[who.id]) for who in before):
            return
        for roll, throw in dice.asked[len(known.fallen) :]:
            known.roll = roll
            known.sides = roll.dice[0].sides if len(roll.dice) == 1 and not roll.dice[0].explodes else 0
            known = self._branch(known, throw[0][0] if known.sides else _kind_of(roll, throw), throw)
        known.target = self.sheets[target]
        if id in changed:
            known.actor = {**(known.actor or {}), actor: self.sheets[id]}

    def _scene(self) -> Scene:
        self._dice.asked.clear()
        return Scene(self._ruleset, self._memory.state(self.sheets, self.turn), self._dice, narrating=False)

    def _take_over(self, state: Encounter) -> set[str]:
        """Go on from a state that was really played. Returns whose sheets were touched."""
        sheets = self.sheets
        changed = {id for id, who in state.combatants.items() if who is not sheets[id].by_id.get(id)}
        self.turn = self._memory.turn(state)
        if changed:
            sheets.update({id: self._memory.sheet(state[id]) for id in changed})
            self.lineup = self._memory.lineup(sheets)
        return changed


def _may_remember(ruleset: Ruleset, start: Encounter) -> bool:
    attacks_come_singly = start.turn_mode == BY_INITIATIVE or not ruleset.pools_swings
    rounds_differ = any(who.status.out == WAITING for who in start.combatants.values())
    sheets_differ = initiative.is_rolled_each_round(ruleset, start) and start.turn_mode != BY_SIDES
    return ruleset.depends_only_on_sheets and attacks_come_singly and not (rounds_differ or sheets_differ)


def _kind_of(roll: Roll, throw: Throw) -> tuple[int, ...]:
    """All that the rules can tell about it: its total, what they notice, and any dice of another type."""
    noticed = 0
    if roll.notice:
        for die, face in zip(roll.dice, throw[0], strict=True):
            noticed |= roll.notice(die, face)
    others = [face for die, face in zip(roll.dice, throw[0], strict=True) if die.kind != roll.dice[0].kind]
    return roll.result(*throw).total, noticed, *others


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
