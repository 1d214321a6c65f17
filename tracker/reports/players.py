"""What the players may see. Nothing else is put in, so nothing else can be drawn."""

from msgspec import Struct

from tracker.engine.combatant import FOES, PARTY, Combatant
from tracker.engine.encounter import BY_GROUPS, BY_SIDES, Encounter
from tracker.engine.ruleset import Ruleset
from tracker.engine.sheet import TEMP, Pool
from tracker.engine.text import listed
from tracker.reports.cards import briefly


class Seen(Struct, frozen=True):
    """One combatant, as the players know it."""

    name: str
    pc: bool
    up: bool
    next: bool
    health: str
    pools: dict[str, Pool]  # only of PCs and their allies, by label
    conditions: list[str]
    side: str = FOES
    uses: dict[str, int] = {}


class PlayersView(Struct, frozen=True):
    """The whole of what the players are shown."""

    headline: str
    order: list[Seen]
    is_over: bool = False
    round: int = 0


def players_view(ruleset: Ruleset, state: Encounter) -> PlayersView:
    round, up = _as_it_seems(state)
    coming = (id for id in state.upcoming() if not state[id].is_unseen and id not in up)
    following = next(coming, None)
    headline = [f"Round {round}" if round else "Not started"]
    if up:
        headline.append(
            f"{listed((state[id].name for id in up), most=4)} {'is' if len(up) == 1 else 'are'} up"
        )
    if following:
        headline.append(f"next: {state[following].name}")
    return PlayersView(
        "The fight is over" if state.ended else " · ".join(headline),
        [
            _seen(who, ruleset, who.id in up, who.id == following)
            for who in state.in_order()
            if not who.is_unseen
        ],
        state.ended,
        round,
    )


def _as_it_seems(state: Encounter) -> tuple[int, list[str]]:
    """The round, and who is up. During a hidden combatant's turn they stay as they were before it."""
    seen = [id for id in state.up if not state[id].is_unseen]
    if seen or not state.up:
        return state.round, seen
    able = [id for id in state.order if not state[id].is_unseen and not state.is_skipped(id)]
    earlier = [id for id in able if id in state.done]
    if earlier:
        return state.round, _up_with(state[earlier[-1]], earlier, state)
    return state.round - 1, _up_with(state[able[-1]], able, state) if able and state.round > 1 else []


def _up_with(who: Combatant, among: list[str], state: Encounter) -> list[str]:
    if state.turn_mode == BY_SIDES:
        return [id for id in among if state[id].side == who.side]
    if state.turn_mode == BY_GROUPS and who.status.squad:
        return [id for id in among if state[id].status.squad == who.status.squad]
    return [who.id]


def _seen(who: Combatant, ruleset: Ruleset, up: bool, following: bool) -> Seen:
    is_open = who.pc or who.side == PARTY
    shown = {name: pool for name, pool in who.pools.items() if is_open and (name != TEMP or pool.current)}
    conditions = [
        briefly(it, who.id) if is_open and it.anchor == who.id and it.edge == "end" else it.name
        for it in who.conditions
    ]
    if is_open:
        conditions += [f"{name} empty" for name in who.status.empty]
    pools = {ruleset.label(name): pool for name, pool in shown.items()}
    left = {name: uses.left for name, uses in who.uses().items() if is_open}
    return Seen(who.name, who.pc, up, following, _health(who, ruleset), pools, conditions, who.side, left)


def _health(who: Combatant, ruleset: Ruleset) -> str:
    if who.down:
        return who.why_not_fighting
    if who.status.out:
        return who.status.out
    if ruleset.is_marker(who):
        return ""
    main, life = who.pools.get(ruleset.main_pool), who.pools.get(who.life.pool)
    if not main or (main.current == main.max and (not life or life.current == life.max)):
        return "unhurt"
    return "hurt" if main.current * 2 > main.max else "badly hurt"
