"""A simulated fight as it stands, and the real actions that change it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress

from tracker.actions.running import perform
from tracker.actions.verbs import verbs_for
from tracker.engine import initiative, limits
from tracker.engine.commands import Command, NextTurn
from tracker.engine.encounter import BY_SIDES, Encounter
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.scene import Scene
from tracker.forecast.dice import SimulatedDice, Work
from tracker.forecast.memory import Memory, Remembered
from tracker.forecast.parts import due_after
from tracker.forecast.tactics import Plan

_WORK_OF_AN_ACTION = 25


def rolls_initiative(ruleset: Ruleset, state: Encounter) -> bool:
    """Whether each fight starts by rolling it, which the rules would not do by themselves."""
    nobody_has_any = all(who.status.initiative is None for who in state.combatants.values())
    is_due = not (
        state.round or state.turn_mode == BY_SIDES or initiative.is_rolled_each_round(ruleset, state)
    )
    return ruleset.initiative.is_usual and nobody_has_any and is_due


class Table:
    """The combatants are in `sheets` and `lineup`, and the rest is in `state`. `scene` puts them together."""

    def __init__(self, memory: Memory, dice: SimulatedDice, work: Work) -> None:
        self._memory, self._dice, self._work = memory, dice, work
        self._ruleset, self._verbs = memory.ruleset, verbs_for(memory.ruleset)
        self._rolls_initiative = rolls_initiative(memory.ruleset, memory.start)
        self.state = memory.start.copy()
        remembered = self._remembered_in(self.state)
        self._first_sheets = {
            id: memory.sheet(who, remembered[id]) for id, who in self.state.combatants.items()
        }
        self.sheets, self.lineup = self._first_sheets, memory.lineup(self._first_sheets)

    def start(self) -> None:
        """Go back to the fight as it was given, and on until someone is up."""
        self._dice.asked.clear()
        self.state, self.sheets = self._memory.start.copy(), self._first_sheets.copy()
        self.lineup = self._memory.lineup(self.sheets)
        if self._rolls_initiative:
            self._roll_initiative()
        if not self.state.up:
            self.pass_the_turn()

    def pass_the_turn(self) -> None:
        self.carry_out([NextTurn()])

    def make_a_move(self, plan: Plan, id: str, target: str, enemies: Sequence[str]) -> Sequence[Plan]:
        """Returns those for its further attacks."""
        move = plan(id, target, enemies, self.scene())
        self.carry_out(move.commands)
        return move.further

    def carry_out(self, commands: Iterable[Command]) -> None:
        """With their follow-ups, and the offers that Enter would take."""
        queue = list(commands)
        for command in queue:
            due = self._perform(command)
            if len(queue) < limits.FOLLOW_UPS:
                queue += due

    def scene(self) -> Scene:
        named, sheets = self._memory.named, self.sheets.items()
        self.state.combatants = {id: sheet.by_id.get(id) or named(sheet, id) for id, sheet in sheets}
        if self._ruleset.remembers_blows:
            self.state.remembered = {
                f"{id} {what}": n for id, sheet in sheets for what, n in sheet.remembered
            }
        return Scene(self._ruleset, self.state, self._dice, narrating=False)

    def _roll_initiative(self) -> None:
        scene = self.scene()
        fighters = [who for who in scene.state.combatants.values() if not self._ruleset.is_marker(who)]
        self._work.spend(_WORK_OF_AN_ACTION * len(fighters))
        for squad in initiative.squads_of(fighters, self._ruleset.initiative):
            initiative.ask_for(scene, squad)
        self.state = scene.state  # only the order matters, so the sheets can stay as they are

    def _perform(self, command: Command) -> list[Command]:
        """Returns what it leads to."""
        return due_after(self._really([command]))

    def _really(self, commands: Sequence[Command]) -> Scene:
        scene = self.scene()
        for command in commands:
            pairs = max(1, len(command.who) * len(command.targets))
            self._work.spend(_WORK_OF_AN_ACTION * pairs + len(self.sheets))
            with suppress(Refused):  # such as a turn lost to a weapon that is used up
                perform(command, self._verbs, scene)
        self._go_on_from(scene)
        return scene

    def _go_on_from(self, scene: Scene) -> None:
        before, after = self.state, scene.state
        changed = touched(before, after)
        remembered = self._remembered_in(after)
        if after.remembered != before.remembered:
            changed |= {id for id, sheet in self.sheets.items() if sheet.remembered != remembered[id]}
        self.state = after
        if changed:
            self.sheets.update({id: self._memory.sheet(after[id], remembered[id]) for id in changed})
            self.lineup = self._memory.lineup(self.sheets)

    def _remembered_in(self, state: Encounter) -> dict[str, Remembered]:
        """The blows that go with each sheet."""
        found: dict[str, Remembered] = defaultdict(tuple)
        for key, number in sorted(state.remembered.items()) if self._ruleset.remembers_blows else ():
            id, _, what = key.partition(" ")
            found[id] += ((what, number),)
        return found


def touched(before: Encounter, after: Encounter) -> set[str]:
    return {id for id, who in after.combatants.items() if who is not before.combatants[id]}
