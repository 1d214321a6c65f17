"""A `Table` that passes the turn sooner, wherever nothing hangs on that."""

from msgspec.structs import replace

from tracker.engine import turns
from tracker.engine.encounter import Encounter
from tracker.engine.scene import Scene
from tracker.engine.status import WAITING
from tracker.forecast.cache import Cache, Opening, Round
from tracker.forecast.dice import SimulatedDice, Work
from tracker.forecast.parts import due_after
from tracker.forecast.table import Table, touched


class PassingTable(Table):
    """It looks up how a fight opens and how a round starts, and steps past quiet turns."""

    def __init__(self, cache: Cache, dice: SimulatedDice, work: Work) -> None:
        super().__init__(cache.memory, dice, work)
        self._cache, self._plain_table = cache, Table(cache.memory, dice, work)
        self._coming: list[tuple[str, ...]] | None = None  # this round's turns, the last first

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
        state = self.state
        if not self.lineup.eventful_ends.isdisjoint(state.up + state.idle):
            super().pass_the_turn()
            return
        state.done.update(state.up, state.idle)
        state.begun -= state.done
        state.up = state.idle = state.acted = ()
        if not self._give_the_turn():
            self._start_a_round()
            self._give_the_turn()

    def _give_the_turn(self) -> bool:
        """Returns whether anyone was still to have one in this round."""
        if self._coming is None:
            self._coming = turns.still_to_come(self.state)[::-1]
        while self._coming:
            together = self._coming.pop()
            if not self.lineup.eventful.isdisjoint(together):
                self._begin_eventfully(together)
                return True
            if not self.lineup.skipped.issuperset(together):
                self._begin(together)
                return True
            self.state.done.update(together)
        return False

    def _go_on_from(self, scene: Scene) -> None:
        place, lineup = _place_in_the_round(self.state), self.lineup
        super()._go_on_from(scene)
        if place != _place_in_the_round(self.state) or lineup.everyones_side != self.lineup.everyones_side:
            self._coming = None

    def _begin(self, together: tuple[str, ...]) -> None:
        state, skipped = self.state, self.lineup.skipped
        state.up, state.side_up = together, self.sheets[together[0]].part.side
        state.begun.update(together)
        state.remembered = {}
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
        key = tuple(state.order), state.sides, self.lineup.parts, self.lineup.everyones_side
        known = self._cache.rounds[key].follow(self._dice)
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


def _place_in_the_round(state: Encounter) -> object:
    return state.round, state.up, state.done, state.order
