"""What the players may see. Nothing else is put in, so nothing else can be drawn."""

from msgspec import Struct

from tracker.engine.combatant import FOES, TEMP, Combatant, Pool
from tracker.engine.encounter import Encounter
from tracker.engine.ruleset import Ruleset
from tracker.reports.cards import briefly, told_conditions


class Seen(Struct, frozen=True):
    """One combatant, as the players know it."""

    name: str
    pc: bool  # so its numbers are shown
    up: bool
    next: bool
    health: str
    pools: dict[str, Pool]  # a PC's only, by label
    conditions: list[str]
    side: str = FOES


class PlayersView(Struct, frozen=True):
    """The whole of what the players are shown."""

    headline: str
    order: list[Seen]
    is_over: bool = False


def players_view(ruleset: Ruleset, state: Encounter) -> PlayersView:
    up = _seems_up(state)
    following = next((id for id in state.upcoming() if not state[id].hidden and id != up), None)
    headline = [f"Round {state.round}" if state.round else "Not started"]
    if up:
        headline.append(f"{state[up].name} is up")
    if following:
        headline.append(f"next: {state[following].name}")
    return PlayersView(
        "The fight is over" if state.ended else " · ".join(headline),
        [
            _seen(who, ruleset, who.id == up, who.id == following)
            for who in state.in_order()
            if not who.hidden
        ],
        state.ended,
    )


def _seems_up(state: Encounter) -> str | None:
    """During a hidden combatant's turn the marker rests on whoever went before, so that no gap shows."""
    if not state.turn or not state[state.turn].hidden:
        return state.turn
    earlier = state.order[: state.order.index(state.turn)]
    return next((id for id in reversed(earlier) if not state[id].hidden and not state.is_skipped(id)), None)


def _seen(who: Combatant, ruleset: Ruleset, up: bool, following: bool) -> Seen:
    shown = {name: pool for name, pool in who.pools.items() if who.pc and (name != TEMP or pool.current)}
    conditions = [
        briefly(it, who.id) if who.pc and it.anchor == who.id and it.edge == "end" else it.name
        for it in told_conditions(who)
    ]
    conditions += [f"{name} empty" for name in who.empty if who.pc]
    pools = {ruleset.label(name): pool for name, pool in shown.items()}
    return Seen(who.name, who.pc, up, following, _health(who, ruleset), pools, conditions, who.side)


def _health(who: Combatant, ruleset: Ruleset) -> str:
    if who.down:
        return "down"
    if ruleset.is_marker(who):
        return ""
    main, life = who.pools.get(ruleset.main_pool), who.pools.get(who.life.pool)
    if not main or (main.current == main.max and (not life or life.current == life.max)):
        return "unhurt"
    return "hurt" if main.current * 2 > main.max else "badly hurt"
