"""How the start and end of a turn run down the conditions that hang on it."""

from collections.abc import Callable, Sequence, Set

from msgspec.structs import replace

from tracker.engine.encounter import Encounter
from tracker.engine.maxima import with_its_maxima
from tracker.engine.status import Condition

Expired = Sequence[tuple[str, Condition]]


def as_turn_starts(state: Encounter, id: str) -> Expired:
    return _run(state, {id}, lambda it: _count_one(it) if it.edge == "start" else replace(it, counting=True))


def as_turn_ends(state: Encounter, id: str) -> Expired:
    return _run(state, {id}, lambda it: _count_one(it) if it.counting else it)


def as_round_starts(state: Encounter) -> Expired:
    """What hung on someone who has left ends now."""
    return _run(state, state.roster.keys() - state.combatants.keys(), lambda clock: None)


def _count_one(clock: Condition) -> Condition | None:
    if clock.save:
        return replace(clock, counting=False)
    return replace(clock, turns=clock.turns - 1, counting=False) if clock.turns > 1 else None


def _run(state: Encounter, anchors: Set[str], advance: Callable[[Condition], Condition | None]) -> Expired:
    """Advance the conditions and rule states that hang on those anchors."""
    due = {
        who.id: who
        for who in state.combatants.values()
        for clock in who.status.conditions + who.status.rule_states
        if clock.anchor in anchors
    }
    if not due:
        return ()
    expired: list[tuple[str, Condition]] = []

    def advanced(id: str, clocks: tuple[Condition, ...]) -> tuple[Condition, ...]:
        kept = []
        for clock in clocks:
            later = advance(clock) if clock.anchor in anchors else clock
            if later:
                kept.append(later)
            else:
                expired.append((id, clock))
        return tuple(kept)

    for id, who in due.items():
        conditions, rule_states = advanced(id, who.conditions), advanced(id, who.rule_states)
        state.combatants[id] = with_its_maxima(
            who.with_status(conditions=conditions, rule_states=rule_states), who
        )
    return expired
