"""What the players may see. Nothing else is put in, so nothing else can be drawn."""

import re

from msgspec import Struct

from tracker.engine.combatant import FOES, PARTY, Combatant, split_copy_number
from tracker.engine.encounter import Encounter
from tracker.engine.ruleset import Ruleset
from tracker.engine.sheet import TEMP, Pool
from tracker.engine.text import listed
from tracker.reports.cards import briefly

_MOST_NAMED = 3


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
    who_is_up: str = ""


def players_view(ruleset: Ruleset, state: Encounter) -> PlayersView:
    round, up = _as_it_seems(state)
    coming = (id for id in state.upcoming() if not state[id].is_unseen and id not in up)
    following = next(coming, None)
    headline = [f"Round {round}" if round else "Not started"]
    if who_is_up := _who_is_up([state[id] for id in up]):
        headline.append(who_is_up)
    if following:
        headline.append(f"next: {state[following].name}")
    return PlayersView(
        "The fight is over" if state.ended else " · ".join(headline),
        [
            as_seen(who, ruleset, state, who.id in up, who.id == following)
            for who in state.in_order()
            if not who.is_unseen
        ],
        state.ended,
        round,
        who_is_up,
    )


def without_secrets(text: str, state: Encounter) -> str:
    """With “someone” for the name of anyone hidden, unless someone in sight has it too."""
    if not any(who.is_unseen for who in state.combatants.values()):
        return text
    names = {
        is_unseen: {
            name.casefold()
            for it in state.combatants.values()
            if it.is_unseen == is_unseen
            for name in (it.name, split_copy_number(it.name)[0])
        }
        for is_unseen in (True, False)
    }
    for name in sorted(names[True] - names[False], key=len, reverse=True):
        text = re.sub(rf"(?<!\w){re.escape(name)}s?(?!\w)", "someone", text, flags=re.IGNORECASE)
    return text


def _as_it_seems(state: Encounter) -> tuple[int, list[str]]:
    """The round, and who is up. During a hidden combatant's turn they stay as they were before it."""
    is_a_secret = state.up and all(state[id].is_unseen for id in state.up)
    round, up = state.last_seen if is_a_secret else (state.round, state.up)
    return round, [id for id in up if id in state.combatants and not state[id].is_unseen]


def _who_is_up(up: list[Combatant]) -> str:
    """A crowd goes by its kind or its side."""
    kinds = {split_copy_number(who.name)[0] for who in up}
    if len(up) <= _MOST_NAMED:
        return f"{listed(who.name for who in up)} {'are' if up[1:] else 'is'} up" if up else ""
    if len(kinds) == 1:
        return f"{kinds.pop()} ×{len(up)} are up"
    return f"The {up[0].side} {'is' if up[0].side == PARTY else 'are'} up"


def as_seen(who: Combatant, ruleset: Ruleset, state: Encounter, up: bool, following: bool) -> Seen:
    is_open = who.pc or who.own_side == PARTY
    shown = {name: pool for name, pool in who.pools.items() if is_open and (name != TEMP or pool.current)}
    conditions = [
        briefly(it, who.id) if is_open and it.anchor == who.id and it.edge == "end" else it.name
        for it in who.conditions
    ]
    conditions = [without_secrets(each, state) for each in conditions]
    if is_open:
        conditions += [span.text for span in ruleset.fallen_badges(who)] if who.down else []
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
