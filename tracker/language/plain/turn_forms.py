"""The parts of a short line that say whose turn it is, and in which order turns come."""

from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.status import DOWN
from tracker.engine.text import comparable, listed
from tracker.language.plain.attack_forms import Filled
from tracker.language.plain.slots import Slots


class TurnsAway(Refused):
    """No one short line gets there: it is some turns to that combatant's, or with no id to the next round."""

    def __init__(self, message: str, state: Encounter, id: str = "") -> None:
        super().__init__(message)
        self.most_turns, self._round, self._id = len(state.order) + 1, state.round, id

    def is_reached(self, state: Encounter) -> bool:
        return self._id in state.up if self._id else state.round > self._round


class TurnForms:
    """Writes what a template asks for about turns, in one fight."""

    def __init__(self, slots: Slots) -> None:
        self._slots, self._state = slots, slots.state

    def work_out(self, part: str, filled: Filled) -> str:
        match part:
            case "start":
                if self._state.round:
                    raise Refused("The fight has started. Space passes the turn.")
                return "next"
            case "new_round":
                if filled.get("number") not in (None, str(self._state.round + 1)):
                    raise Refused(f"The next round is round {self._state.round + 1}.")
                if owed := [
                    id for id in self._state.owed() if self._state.round and not self._state.is_skipped(id)
                ]:
                    waiting = listed(self._state[id].name for id in owed)
                    raise TurnsAway(f"This round still has a turn for {waiting}.", self._state)
                return "next"
            case "turn_of":
                ids = self._slots.names.ids(filled["who"])
                gets_up = self._state[ids[0]].down and filled["line"].rstrip(".!").endswith(" up")
                return f"{filled['who']} not {DOWN}" if gets_up else self._turn_of(ids)
            case "turn_over":
                return self._turn_over(filled["who"])
            case "skipped":
                return self._skipped(filled["who"], filled["line"])
            case "each_initiative":
                return self._initiatives(filled.get("results") or filled["results_before_the_start"])
            case "before_the_others" | "after_the_others":
                ids = self._slots.names.ids(filled["who"])
                if part == "before_the_others" and self._state.round and self._state.up:
                    return "act"
                others = [id for id in self._state.order if id not in ids]
                if not others:
                    raise Refused("Nobody else is in the fight.")
                return f"before {others[0]}" if part == "before_the_others" else f"after {others[-1]}"
            case "after_or_at":
                is_hostile = self._slots.names.one(filled["target"]).is_enemy_of(
                    self._state[self._slots.names.ids(filled["who"])[0]]
                )
                return f"{'>' if is_hostile and self._state.round else 'after'} {filled['target']}"
            case "delayed":  # moved while it is up, it would lose the turn
                is_waiting = set(self._slots.names.ids(filled["who"])).isdisjoint(self._state.up)
                return f"after {filled['target']}" if is_waiting else "hold"
        return ""

    def _turn_of(self, ids: tuple[str, ...]) -> str:
        state = self._state
        coming = [id for id in [*state.owed(), *state.order] if not state.is_skipped(id)]
        who = state[next((id for id in [*state.up, *coming] if id in ids), ids[0])]
        if coming[:1] == [who.id] and who.id not in state.up:
            return "next"
        if who.id in state.up or state.is_holding(who.id) or not coming:
            return f"{who.id} act"
        if not state.round:
            raise Refused(
                f"The fight has not started. For {who.name} to go first: {who.id} before {state.order[0]}"
            )
        if (
            who.id not in state.owed()
            and who.id in coming
            and who.id != next(it for it in state.order if it in coming)
        ):
            raise Refused(f"{who.name} has had this round's turn. Undo goes back, and Space goes on.")
        if who.id not in coming:
            raise Refused(f"{who.name} has no turn coming.")
        raise TurnsAway(f"{state[coming[0]].name} is next. Space passes each turn.", state, who.id)

    def _turn_over(self, words: str) -> str:
        ids = self._slots.names.ids(words)
        if not set(ids) & set(self._state.up):
            raise Refused(f"{self._state[ids[0]].name} is not up. Space passes the turn.")
        if not set(ids) >= set(self._state.up):  # Space would end the others' turn too
            return f"note {listed(self._state[id].name for id in ids)}: done for this turn"
        return "next"

    def _skipped(self, words: str, line: str) -> str:
        """The turn that is lost is this one, if it is still to be taken."""
        to_act = set(self._state.up) - set(self._state.acted) or set(self._state.up)
        if "next" not in comparable(line).split() and not to_act.isdisjoint(self._slots.names.ids(words)):
            return self._turn_over(words)
        return f"{words} is skipped 1 (no turn)"

    def _initiatives(self, text: str) -> str:
        """`init` asks once for each group that was added together, so each gets the number of its name."""
        ids, results = list[str](), dict[str, str]()
        for name, number in self._slots.names.with_numbers(text):
            for id in self._slots.names.ids(name):
                ids.append(id)
                if results.setdefault(self._state[id].status.squad or id, number) != number:
                    raise Refused(f"Copies with different initiatives need a line each: {id} init {number}")
        return f"{','.join(ids)} init {' '.join(results.values())}"
