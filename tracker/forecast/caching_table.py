"""A `Table` that plays the same fights sooner, by looking up what it has seen the real actions do.

Only the uneventful is looked up: an action that changes nothing but the sheets of its actor and its target,
and turns that pass with nothing hanging on them. Anything else is really played each time.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.engine import events, morale, turns
from tracker.engine.commands import Attack, CheckMorale, Command
from tracker.engine.effects import Effect
from tracker.engine.scene import Scene
from tracker.engine.status import WAITING
from tracker.forecast.cache import Cache, Change, Opening, Round
from tracker.forecast.dice import SimulatedDice, Work
from tracker.forecast.known import Known
from tracker.forecast.memory import Sheet
from tracker.forecast.parts import due_after
from tracker.forecast.table import Plan, Table, touched
from tracker.forecast.tactics import looks_further

_UNEVENTFUL = (
    events.Resolved, events.PoolChanged, events.WeaponSet, events.StatusChanged, events.SheetChanged,
    events.RuleStateEnded, events.Remembered, events.Acted, events.MoraleShaken,
)  # fmt: skip


class CachingTable(Table):
    """For a ruleset that `depends_only_on_sheets`."""

    def __init__(self, cache: Cache, dice: SimulatedDice, work: Work) -> None:
        super().__init__(cache.memory, dice, work)
        self._cache, self._plain_table = cache, Table(cache.memory, dice, work)
        self._could_shake = morale.could_shake(self.scene())
        self._coming: list[tuple[str, ...]] | None = None  # this round's turns, last first

    def start(self) -> None:
        self._cache.clear_if_full()
        known, plain = self._cache.openings.follow(self._dice), self._plain_table
        if not (opening := known.result):
            self._dice.go_back_to(known.fallen)
            plain.start()
            opening = Opening(plain.state, plain.sheets, plain.lineup)
            if self._cache.room_for_openings > 0:
                known.extend(self._dice.asked).result = opening
                self._cache.room_for_openings -= len(plain.sheets)
        self.state, self.sheets, self.lineup = opening.state.copy(), opening.sheets.copy(), opening.lineup
        self._coming = None
        self._dice.asked.clear()

    def pass_the_turn(self) -> None:
        """It may stop short, with nobody up, as a round starts."""
        state, lineup = self.state, self.lineup
        if not lineup.eventful_ends.isdisjoint(state.up + state.idle):
            super().pass_the_turn()
            return
        if self._coming is None:
            self._coming = turns.still_to_come(state)[::-1]
        state.done.update(state.up, state.idle)
        state.begun -= state.done
        state.up = state.idle = state.acted = ()
        while self._coming and not state.up:
            together = self._coming.pop()
            if not lineup.eventful.isdisjoint(together):
                self._begin_eventfully(together)
                return
            if lineup.skipped.issuperset(together):
                state.done.update(together)
            else:
                self._begin(together)
        if not state.up:
            self._start_a_round()

    def take_turn(self, plan: Plan, id: str, target: str, enemies: Sequence[str]) -> None:
        key = plan, self.sheets[id], self.sheets[target]
        known = self._cache.choices.get(key)
        if not known:
            commands = plan(id, target, enemies, self.scene())
            if looks_further(self.sheets[id].who):
                self.carry_out(commands)
                return
            known = self._cache.choices[key] = self._known_of(commands, id, target)
        known = known.follow(self._dice)
        due = self._repeat(known, id, target)
        if due is None:
            due = self._learn(known, plan(id, target, enemies, self.scene()), id, target)
        if due:
            self.carry_out(due)

    def _perform(self, command: Command) -> list[Command]:
        if (
            len(command.who) != 1
            or len(command.targets) > 1
            or looks_further(self.sheets[command.who[0]].who)
        ):
            return super()._perform(command)
        id, target = command.who[0], (command.targets or command.who)[0]
        known = self._known_of([command], id, target).follow(self._dice)
        due = self._repeat(known, id, target)
        return self._learn(known, [command], id, target) if due is None else due

    def _go_on_from(self, scene: Scene) -> None:
        before, after = self.state, scene.state
        if (before.round, before.up, before.order, before.done) != (
            after.round,
            after.up,
            after.order,
            after.done,
        ):
            self._coming = None
        super()._go_on_from(scene)

    def _begin(self, together: tuple[str, ...]) -> None:
        state, skipped = self.state, self.lineup.skipped
        state.up, state.side_up = together, self.sheets[together[0]].part.side
        state.begun.update(together)
        if len(together) > 1 and skipped:
            state.up = tuple([id for id in together if id not in skipped])
            state.idle = tuple([id for id in together if id in skipped])
        if self._ruleset.remembers_blows:
            self.sheets = {id: sheet.next_turn or sheet for id, sheet in self.sheets.items()}

    def _begin_eventfully(self, together: tuple[str, ...]) -> None:
        id, *others = together
        due = self.sheets[id].part.starts_with
        if others or not due or id in self.lineup.eventful_ends | self.lineup.skipped | self.state.begun:
            super().pass_the_turn()
        else:
            self._begin(together)
            self.carry_out(replace(command, who=together) for command in due)

    def _start_a_round(self) -> None:
        state = self.state
        key = tuple(state.order), state.sides, self.lineup.parts
        known = (self._cache.rounds.get(key) or self._cache.rounds.setdefault(key, Known())).follow(
            self._dice
        )
        if round := known.result:
            state.round, state.sides, state.order = state.round + 1, round.sides, round.order.copy()
            state.done, state.begun, self._coming = set(), set(), round.turns[::-1]
            return
        self._dice.go_back_to(known.fallen)
        scene = self.scene()
        turns.start_a_round(scene)
        self._go_on_from(scene)
        anyone_waits = any(who.status.out == WAITING for who in state.combatants.values())
        if not (anyone_waits or touched(state, scene.state) or due_after(scene)):
            after = scene.state
            known.extend(self._dice.asked).result = Round(
                after.sides, after.order.copy(), turns.still_to_come(after)
            )
            self._cache.results += 1
        self.carry_out(due_after(scene))

    def _known_of(self, commands: Sequence[Command], id: str, target: str) -> Known[Change]:
        """An attack does not depend on its attacker's wounds, although the choice to make it may."""
        actor = self.sheets[id]
        by = actor.unwounded if all(isinstance(command, Attack) for command in commands) else actor
        key = tuple(map(_nameless, commands)), by, self.sheets[target]
        return self._cache.actions.setdefault(key, Known())

    def _repeat(self, known: Known[Change], id: str, target: str) -> list[Command] | None:
        """Make the change again, and return what it leads to. None if it is not known."""
        change, actor, before = known.result, self.sheets[id], self.sheets[target]
        if not change or (change.actors and actor not in change.actors):
            return None
        self._put(target, change.target)
        if change.actors:
            self._put(id, change.actors[actor])
        if not change.could_shake:
            return []
        scene = self.scene()
        morale.offer_checks_after(scene, {target: self._memory.named(before, target)})
        self.state = scene.state
        return due_after(scene)

    def _learn(
        self, known: Known[Change], commands: Sequence[Command], id: str, target: str
    ) -> list[Command]:
        """Really do it, starting with the dice that have fallen. Returns what it leads to."""
        actor, before = self.sheets[id], self.state  # which `_really` brings up to date, and then replaces
        self._dice.go_back_to(known.fallen)
        scene = self._really(commands)
        changed = touched(before, scene.state)
        shaken = {each for each in changed if self._could_shake(before[each], scene[each])}
        stays_between_them = (
            changed <= {id, target} and shaken <= {target} and before.order == scene.state.order
        )
        if stays_between_them and _is_uneventful(scene):
            known = known.extend(self._dice.asked)
            known.result = known.result or Change(self.sheets[target], {}, bool(shaken))
            if changed - {target}:
                known.result.actors[actor] = self.sheets[id]
            self._cache.results += 1
        return due_after(scene)

    def _put(self, id: str, sheet: Sheet) -> None:
        was, self.sheets[id] = self.sheets[id], sheet
        if sheet.part is not was.part:
            changed = self.lineup.changed
            if (id, sheet.part) not in changed:
                changed[id, sheet.part] = self._memory.lineup(self.sheets)
            self.lineup = changed[id, sheet.part]


def _nameless(command: Command) -> Command:
    effects = tuple(
        replace(effect, subject="") if isinstance(effect, Effect) else effect for effect in command.effects
    )
    return replace(command, who=(), targets=(), effects=effects)


def _is_uneventful(scene: Scene) -> bool:
    """Morale does not count, since `_repeat` sees to it."""
    if any(not isinstance(command, CheckMorale) for command in due_after(scene)):
        return False
    for event in scene.events:
        match event:
            case events.RuleStateSet(state=new) | events.ConditionSet(condition=new):
                if new.anchor or new.source or new.upkeep:  # it names someone, so it cannot serve a copy
                    return False
            case _ if not isinstance(event, _UNEVENTFUL):
                return False
    return True
