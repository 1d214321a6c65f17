"""How each event changes the encounter."""

from bisect import insort
from collections.abc import Callable, Sequence, Set

from msgspec.structs import asdict, replace

from tracker.engine import events
from tracker.engine.combatant import STANDING, Combatant, Condition, downed_by
from tracker.engine.dice import read_dice
from tracker.engine.encounter import Absent, Encounter
from tracker.engine.errors import Refused
from tracker.engine.text import comparable

Expired = Sequence[tuple[str, Condition]]
_PartSet = (
    events.PoolSet | events.WeaponSet | events.ConditionSet | events.ConditionEnded
    | events.RuleStateSet | events.RuleStateEnded
)  # fmt: skip
_Tick = Callable[[Condition], Condition | None]


def evolve(state: Encounter, event: events.Event) -> Expired:
    """Apply the event in place, and return the conditions whose time it ran out."""
    match event:
        case events.TurnStarted():
            return _start_turn(state, event.who)
        case events.TurnEnded():
            return _end_turn(state, event.who)
        case events.PoolChanged():
            state.combatants[event.who] = _with_pool_changed(state[event.who], event.pool, event.by)
        case events.Resolved() | events.Noted() | events.Stored():
            pass
        case events.RoundStarted():
            state.round, state.turn, state.begun, state.done = event.number, None, set(), set()
            return _run_clocks(state, state.roster.keys() - state.combatants.keys(), lambda clock: None)
        case events.Joined():
            _join(state, event.combatant)
        case events.Left():
            _leave(state, event.who)
        case events.Changed():
            _change(state, event)
        case events.Moved():
            _move(state, event)
        case events.HouseRuleSet():
            state.house[event.rule] = event.value
        case events.Ended():
            state.ended = True
        case events.ConditionSet(condition=Condition(anchor=anchor)) if (
            anchor and anchor not in state.combatants
        ):
            raise Absent(anchor)
        case _:
            state.combatants[event.who] = _with_part_set(state[event.who], event)
    return ()


def _with_pool_changed(who: Combatant, name: str, by: int) -> Combatant:
    pool = who.pools.get(name)
    if pool is None:
        raise Refused(f"{who.name} has no {name}.")
    # `not down` holds only until the next wound.
    falls = by < 0 and name == who.life.pool and who.override == STANDING
    pools = {**who.pools, name: pool.at(pool.current + by)}
    return replace(who, pools=pools, override=None if falls else who.override)


def _with_part_set(who: Combatant, event: _PartSet) -> Combatant:
    match event:
        case events.PoolSet():
            pools = {**who.pools, event.pool: event.to}
            return replace(who, pools={name: pool for name, pool in pools.items() if pool})
        case events.WeaponSet():
            emptied = {*who.empty, event.weapon} if event.empty else set(who.empty) - {event.weapon}
            return replace(who, empty=tuple(each.name for each in who.weapons if each.name in emptied))
        case events.ConditionSet():
            return replace(who, conditions=(*_without(event.condition.name, who.conditions), event.condition))
        case events.ConditionEnded():
            return replace(who, conditions=_without(event.name, who.conditions))
        case events.RuleStateSet():
            return replace(who, rule_states=(*_without(event.state.name, who.rule_states), event.state))
        case events.RuleStateEnded():
            return replace(who, rule_states=_without(event.name, who.rule_states))


def _without(name: str, conditions: tuple[Condition, ...]) -> tuple[Condition, ...]:
    return tuple(each for each in conditions if comparable(each.name) != comparable(name))


def _join(state: Encounter, who: Combatant) -> None:
    if who.id in state.roster:
        raise Refused(f"The id “{who.id}” is used twice.")
    state.combatants[who.id] = _checked(who)
    state.roster[who.id] = who.name
    _rank(state, who)
    if state.turn and state.order.index(who.id) < state.order.index(state.turn):
        state.done.add(who.id)


def _checked(who: Combatant) -> Combatant:
    """A save may have been edited by hand."""
    for weapon in who.weapons:
        read_dice(weapon.dice)
    return who


def _leave(state: Encounter, id: str) -> None:
    state.order.remove(state[id].id)
    del state.combatants[id], state.ranks[id]
    state.begun.discard(id)
    state.done.discard(id)
    if state.turn == id:
        state.turn = None


def _change(state: Encounter, event: events.Changed) -> None:
    fields = {name: value for name, value in asdict(event).items() if value is not None and name != "who"}
    if isinstance(event.override, str):
        fields["override"] = downed_by(event.override) if event.override else None
    who = _checked(replace(state[event.who], **fields))
    state.combatants[who.id] = who
    if "initiative" in fields or "pc" in fields:
        state.order.remove(who.id)
        _rank(state, who)


def _rank(state: Encounter, who: Combatant) -> None:
    joined = list(state.roster).index(who.id)
    state.ranks[who.id] = (who.initiative is None, -(who.initiative or 0), not who.pc, joined)
    insort(state.order, who.id, key=state.ranks.__getitem__)


def _move(state: Encounter, event: events.Moved) -> None:
    who, anchor = state[event.who].id, state[event.anchor].id
    if who == anchor:
        raise Refused("Nobody can be placed beside themselves.")
    state.order.remove(who)
    place = state.order.index(anchor)
    state.order.insert(place + 1 if event.side == "after" else place, who)
    # Sharing the neighbour's rank keeps the two together when others join.
    state.ranks[who] = state.ranks[anchor]


def _start_turn(state: Encounter, id: str) -> Expired:
    state.turn = state[id].id
    if id in state.begun:
        return ()
    state.begun.add(id)
    return _run_clocks(
        state, {id}, lambda it: _count_one(it) if it.edge == "start" else replace(it, counting=True)
    )


def _end_turn(state: Encounter, id: str) -> Expired:
    state.turn = None
    state.begun.discard(id)
    state.done.add(state[id].id)
    return _run_clocks(state, {id}, lambda it: _count_one(it) if it.counting else it)


def _count_one(clock: Condition) -> Condition | None:
    return replace(clock, turns=clock.turns - 1, counting=False) if clock.turns > 1 else None


def _run_clocks(state: Encounter, anchors: Set[str], tick: _Tick) -> Expired:
    """Tick the conditions and rule states that hang on those anchors."""
    expired: list[tuple[str, Condition]] = []

    def ticked(id: str, clocks: tuple[Condition, ...]) -> tuple[Condition, ...]:
        kept = []
        for clock in clocks:
            later = tick(clock) if clock.anchor in anchors else clock
            if later:
                kept.append(later)
            else:
                expired.append((id, clock))
        return tuple(kept)

    for id, who in state.combatants.items():
        if not who.conditions and not who.rule_states:
            continue
        if any(clock.anchor in anchors for clock in who.conditions + who.rule_states):
            conditions, rule_states = ticked(id, who.conditions), ticked(id, who.rule_states)
            state.combatants[id] = replace(who, conditions=conditions, rule_states=rule_states)
    return expired
