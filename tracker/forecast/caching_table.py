"""A `Table` that plays the same fights sooner, by looking up what it has seen the real actions do.

Only the uneventful is looked up: an action that changes nothing but the sheets of its actor and its target,
and a morale check. Anything else is really played each time.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.engine import events, morale
from tracker.engine.commands import Attack, CheckMorale, Command
from tracker.engine.conditions import SURPRISED
from tracker.engine.effects import Effect
from tracker.engine.scene import Scene
from tracker.engine.status import FLED
from tracker.forecast.cache import Cache, Change, Shaking
from tracker.forecast.dice import SimulatedDice, Work
from tracker.forecast.known import Known
from tracker.forecast.memory import Sheet
from tracker.forecast.parts import due_after
from tracker.forecast.passing_table import PassingTable
from tracker.forecast.table import touched
from tracker.forecast.tactics import Plan, deals_what_it_has_left, looks_further

_UNEVENTFUL = (
    events.Resolved, events.PoolChanged, events.WeaponSet, events.StatusChanged, events.SheetChanged,
    events.RuleStateEnded, events.Acted, events.MoraleShaken,
)  # fmt: skip


class CachingTable(PassingTable):
    """For a ruleset that `depends_only_on_sheets`."""

    def __init__(self, cache: Cache, dice: SimulatedDice, work: Work) -> None:
        super().__init__(cache, dice, work)
        self._could_shake = morale.could_shake(self.scene())

    def make_a_move(self, plan: Plan, id: str, target: str, enemies: Sequence[str]) -> Sequence[Plan]:
        actor, before, move = self.sheets[id], self.sheets[target], None
        choice = self._cache.choices.get((plan, actor, before))
        if not choice:
            move = plan(id, target, enemies, self.scene())
            if looks_further(actor.who):
                self.carry_out(move.commands)
                return move.further
            choice = self._known_of(move.commands, id, target), move.further
            self._cache.choices[plan, actor, before] = choice
        action, further = choice
        known = action.follow(self._dice)
        if not (known.result and self._repeat(known.result, id, target)):
            move = move or plan(id, target, enemies, self.scene())
            self.carry_out(self._learn(known, move.commands, id, target))
        elif known.result.could_shake:
            self._check_morale(target, before)
        return further

    def _perform(self, command: Command) -> list[Command]:
        if len(command.who) != 1 or len(command.targets) > 1:
            return super()._perform(command)
        id, target = command.who[0], (command.targets or command.who)[0]
        known = self._known_of([command], id, target).follow(self._dice)
        if known.result and not known.result.could_shake and self._repeat(known.result, id, target):
            return []
        return self._learn(known, [command], id, target)

    def _known_of(self, commands: Sequence[Command], id: str, target: str) -> Known[Change]:
        """An attack seldom depends on its attacker's wounds, although the choice to make it may."""
        actor = self.sheets[id]
        only_attacks = all(isinstance(command, Attack) for command in commands)
        by = actor.unwounded if only_attacks and not deals_what_it_has_left(actor.who) else actor
        key = tuple(map(_nameless, commands)), by, self.sheets[target]
        return self._cache.actions[key]

    def _repeat(self, change: Change, id: str, target: str) -> bool:
        """Returns whether it could, which takes knowing what becomes of this actor."""
        if change.only_for and change.only_for != (id, target):
            return False
        if change.actors:
            if self.sheets[id] not in change.actors:
                return False
            self._put(id, change.actors[self.sheets[id]])
        self._put(target, change.target)
        return True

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
            only_for = (id, target) if _names_anyone(scene) else None
            known.result = known.result or Change(self.sheets[target], {}, bool(shaken), only_for)
            if changed - {target} and known.result.only_for == only_for:
                known.result.actors[actor] = self.sheets[id]
            self._cache.results += 1
        return due_after(scene)

    def _check_morale(self, id: str, before: Sheet) -> None:
        """If that one's change calls for it."""
        side = before.who.own_side
        nerves = {each: sheet.nerve for each, sheet in self.sheets.items() if sheet.who.own_side == side}
        key = self.state.morale_checked, before.nerve, nerves[id], tuple(sorted(nerves.values()))
        known = self._cache.morale[key].follow(self._dice)
        if shaking := known.result:
            self.state.morale_checked = shaking.checked
            for each in [each for each, nerve in nerves.items() if nerve in shaking.fleeing]:
                sheet = self.sheets[each]
                self._put(each, self._memory.sheet(sheet.who.with_status(out=FLED), sheet.remembered))
            return
        self._dice.go_back_to(known.fallen)
        offering = self.scene()
        morale.offer_checks_after(offering, {id: self._memory.named(before, id)})
        self.state = offering.state
        scene = self._really(due_after(offering))
        if _is_uneventful(scene):
            fleeing = {nerves[each] for each in touched(offering.state, scene.state)}
            known.extend(self._dice.asked).result = Shaking(scene.state.morale_checked, fleeing)
            self._cache.results += 1
        self.carry_out(due_after(scene))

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


def _names_anyone(scene: Scene) -> bool:
    new = [it.condition for it in scene.events if isinstance(it, events.ConditionSet)]
    new += [it.state for it in scene.events if isinstance(it, events.RuleStateSet)]
    return any(it.anchor or it.source for it in new)


def _is_uneventful(scene: Scene) -> bool:
    """Morale does not count, since `_check_morale` sees to it."""
    if any(not isinstance(command, CheckMorale) for command in due_after(scene)):
        return False
    for event in scene.events:
        match event:
            case events.RuleStateSet(state=new) | events.ConditionSet(condition=new):
                if new.upkeep or new.name == SURPRISED:  # these go by more than the two sheets
                    return False
            case events.Remembered() if scene.ruleset.remembers_blows:
                pass
            case _ if not isinstance(event, _UNEVENTFUL):
                return False
    return True
