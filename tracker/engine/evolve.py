"""How each event changes the encounter."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.engine import clocks, events, ordering
from tracker.engine.clocks import Expired
from tracker.engine.combatant import Combatant
from tracker.engine.encounter import BY_SIDES, Absent, Encounter
from tracker.engine.errors import Refused
from tracker.engine.maxima import with_its_maxima
from tracker.engine.status import STANDING, Condition, Status
from tracker.engine.text import comparable, listed

_PartSet = (
    events.PoolSet | events.WeaponSet | events.ConditionSet | events.ConditionEnded
    | events.RuleStateSet | events.RuleStateEnded
)  # fmt: skip


def evolve(state: Encounter, event: events.Event) -> Expired:
    """Apply the event in place, and return the conditions whose time it ran out."""
    match event:
        case events.Noted() | events.Resolved() | events.Stored():
            pass
        case events.PoolChanged():
            state.combatants[event.who] = _with_pool_changed(state[event.who], event.pool, event.by)
        case events.TurnStarted():
            return _after_expiry(state, _start_turn(state, event))
        case events.TurnEnded():
            _step_down(state, state[event.who].id)
            state.begun.discard(event.who)
            state.done.add(event.who)
            return _after_expiry(state, clocks.as_turn_ends(state, event.who))
        case events.RoundStarted():
            state.round, state.up, state.idle, state.begun, state.done = event.number, (), (), set(), set()
            return _after_expiry(state, clocks.as_round_starts(state))
        case events.TurnLost():
            if event.who in state.up:
                _step_down(state, event.who)
                state.idle += (event.who,)
        case events.TurnHeld():
            _step_down(state, event.who)
        case events.Acted():
            state.acted += (event.who,)
        case events.Remembered():
            state.remembered = {**state.remembered, event.key: event.value}
        case events.Joined():
            _join(state, event)
        case events.Renewed():
            _put(state, _checked(replace(event.combatant, definitions=state.definitions)))
        case events.Left():
            _leave(state, event)
        case events.SheetChanged() | events.StatusChanged():
            _change(state, event)
        case events.Moved():
            ordering.move(state, event)
            ordering.arrange(state)
        case events.SideMoved():
            ordering.move_side(state, event)
            ordering.arrange(state)
        case events.HouseRuleSet():
            state.house[event.rule] = event.value
            ordering.arrange(state)
        case events.Defined():
            _define(state, event)
        case events.MoraleShaken():
            state.morale_checked |= {(event.side, moment) for moment in event.moments}
        case events.Ended():
            state.ended = True
        case events.ConditionSet(condition=condition):
            if condition.anchor and condition.anchor not in state.combatants:
                raise Absent(condition.anchor)
            _put(state, _with_part_set(state[event.who], event))
            _note_the_use(state, [condition])
        case _:
            _put(state, _with_part_set(state[event.who], event))
    return ()


def _put(state: Encounter, who: Combatant) -> None:
    """Store a changed combatant, who may now be on another side."""
    side, was = who.side, state[who.id].side
    state.combatants[who.id] = with_its_maxima(who, state[who.id])
    if side != was:
        ordering.note_side(state, side)
        ordering.arrange(state)
        if _is_up_as_a_side(state, side) and who.id not in state.begun:
            state.done.add(who.id)


def _note_the_use(state: Encounter, conditions: Iterable[Condition]) -> None:
    state.conditions_used = tuple(dict.fromkeys([*(it.name for it in conditions), *state.conditions_used]))


def _is_up_as_a_side(state: Encounter, side: str) -> bool:
    return state.turn_mode == BY_SIDES and bool(state.up) and state.side_up == side


def _after_expiry(state: Encounter, expired: Expired) -> Expired:
    if expired and state.turn_mode == BY_SIDES:  # a charm may have ended
        ordering.arrange(state)
    return expired


def _with_pool_changed(who: Combatant, name: str, by: int) -> Combatant:
    pool = who.pools.get(name)
    if pool is None:
        raise Refused(f"{who.name} has no {name}.")
    # `not down` holds only until the next wound.
    falls = by < 0 and name == who.life.pool and who.status.override == STANDING
    who = replace(who, pools={**who.pools, name: pool.at(pool.current + by)})
    return who.with_status(override=None) if falls else who


def _with_part_set(who: Combatant, event: _PartSet) -> Combatant:
    match event:
        case events.PoolSet():
            pools = {**who.pools, event.pool: event.to}
            return replace(who, pools={name: pool for name, pool in pools.items() if pool})
        case events.WeaponSet():
            emptied = (
                {*who.status.empty, event.weapon} if event.empty else set(who.status.empty) - {event.weapon}
            )
            return who.with_status(empty=tuple(each.name for each in who.weapons if each.name in emptied))
        case events.ConditionSet():
            return who.with_status(
                conditions=(*_without(event.condition.name, who.conditions), event.condition)
            )
        case events.ConditionEnded():
            return who.with_status(conditions=_without(event.name, who.conditions))
        case events.RuleStateSet():
            return who.with_status(rule_states=(*_without(event.state.name, who.rule_states), event.state))
        case events.RuleStateEnded():
            return who.with_status(rule_states=_without(event.name, who.rule_states))


def _without(name: str, conditions: tuple[Condition, ...]) -> tuple[Condition, ...]:
    return tuple(each for each in conditions if comparable(each.name) != comparable(name))


def _join(state: Encounter, event: events.Joined) -> None:
    who = event.combatant
    if event.returns and who.id in state.departed:
        state.departed = {id: other for id, other in state.departed.items() if id != who.id}
        state.left_early -= {who.id}
    elif who.id in state.roster:
        raise Refused(f"The id “{who.id}” is used twice.")
    if state.definitions:
        who = replace(who, definitions=state.definitions)
    state.combatants[who.id] = with_its_maxima(_checked(who), Combatant())
    state.roster.setdefault(who.id, who.name)
    _note_the_use(state, who.conditions)
    ordering.rank(state, who)
    ordering.note_side(state, who.side)
    ordering.arrange(state)
    is_above = bool(state.up) and state.order.index(who.id) < state.order.index(state.up[0])
    if is_above or _is_up_as_a_side(state, who.side):
        state.done.add(who.id)


def _checked(who: Combatant) -> Combatant:
    """A save may have been edited by hand."""
    for weapon in who.weapons:
        _ = weapon.damage
    return who


def _leave(state: Encounter, event: events.Left) -> None:
    who = state[event.who]
    state.order.remove(who.id)
    state.ranked.remove(who.id)
    del state.combatants[who.id], state.ranks[who.id]
    if who.id in state.begun:  # so that coming back gives it no second turn
        state.begun.remove(who.id)
        state.done.add(who.id)
    if event.never_was:
        state.done.discard(who.id)
    _step_down(state, who.id)
    if not event.never_was:
        state.departed = {**state.departed, who.id: who}
        if not state.round:
            state.left_early |= {who.id}
    elif all(other.side != who.side for other in (state.combatants | state.departed).values()):
        state.sides = tuple(side for side in state.sides if side != who.side)


def _change(state: Encounter, event: events.SheetChanged | events.StatusChanged) -> None:
    if unknown := set(event.parts).difference(event.to.__struct_fields__):  # after an edit by hand
        raise Refused(f"A combatant has no {listed(sorted(unknown))}.")
    who, parts = state[event.who], {name: getattr(event.to, name) for name in event.parts}
    who = who.with_status(**parts) if isinstance(event.to, Status) else _checked(replace(who, **parts))
    _put(state, who)
    if "initiative" in parts or "pc" in parts:
        state.ranked.remove(who.id)
        ordering.rank(state, who)
        ordering.arrange(state)


def _define(state: Encounter, event: events.Defined) -> None:
    """Each combatant is given the definitions, so that its numbers can be read from it alone."""
    every = {**state.definitions, comparable(event.name): event.effects}
    state.definitions = {name: effects for name, effects in every.items() if effects}
    for who in list(state.combatants.values()):
        _put(state, replace(who, definitions=state.definitions))


def _start_turn(state: Encounter, event: events.TurnStarted) -> Expired:
    who = state[event.who]
    if event.joins:
        state.up += (who.id,)
    else:
        state.up, state.idle, state.acted, state.remembered = (who.id,), (), (), {}
        state.side_up = who.side
    if not who.is_unseen:
        state.last_seen = state.round, state.up
    if who.id in state.begun:
        return ()
    state.begun.add(who.id)
    return clocks.as_turn_starts(state, who.id)


def _step_down(state: Encounter, id: str) -> None:
    state.up = tuple(each for each in state.up if each != id)
    if state.idle:
        state.idle = tuple(each for each in state.idle if each != id)
