"""Keeping the order of an encounter, and that of its sides. Only `evolve` calls these."""

from bisect import insort

from tracker.engine import events
from tracker.engine.combatant import NEUTRAL, PARTY, Combatant
from tracker.engine.encounter import BY_SIDES, Encounter
from tracker.engine.errors import Refused


def rank(state: Encounter, who: Combatant) -> None:
    joined = list(state.roster).index(who.id)
    state.ranks[who.id] = (who.status.initiative is None, -(who.status.initiative or 0), not who.pc, joined)
    insort(state.ranked, who.id, key=state.ranks.__getitem__)


def move(state: Encounter, event: events.Moved) -> None:
    who, anchor = state[event.who].id, state[event.anchor].id
    if who == anchor:
        raise Refused("Nobody can be placed beside themselves.")
    state.ranked.remove(who)
    place = state.ranked.index(anchor)
    state.ranked.insert(place + 1 if event.side == "after" else place, who)
    # Sharing the neighbour's rank keeps the two together when others join.
    state.ranks[who] = state.ranks[anchor]


def move_side(state: Encounter, event: events.SideMoved) -> None:
    others = [side for side in state.sides if side != event.side]
    if event.anchor not in others:
        raise Refused(f"There is no other side called {event.anchor}.")
    place = others.index(event.anchor)
    others.insert(place + 1 if event.place == "after" else place, event.side)
    state.sides = tuple(others)


def note_side(state: Encounter, side: str) -> None:
    """A new one goes last, except that the party goes first and `neutral` after all."""
    if side in state.sides:
        return
    if side == PARTY:
        state.sides = (PARTY, *state.sides)
    elif state.sides[-1:] == (NEUTRAL,):
        state.sides = (*state.sides[:-1], side, NEUTRAL)
    else:
        state.sides = (*state.sides, side)


def arrange(state: Encounter) -> None:
    """Work out `order` afresh."""
    if state.turn_mode != BY_SIDES:
        state.order = state.ranked.copy()
        return
    members: dict[str, list[str]] = {}
    for id in state.ranked:
        members.setdefault(state.combatants[id].side, []).append(id)
    for side in members:
        note_side(state, side)
    state.order = [id for side in state.sides for id in members.get(side, ())]
