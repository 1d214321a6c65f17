"""The party's rows, between fights."""

from collections.abc import Sequence

from rich.cells import cell_len

from tracker.engine.combatant import Combatant
from tracker.engine.creature import Creature
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset, Span
from tracker.language.creatures import as_it_joins
from tracker.reports.cards import badges
from tracker.ui.content.card import name_tone
from tracker.ui.content.rows import Row, fit, gauge, joined

_GAUGE, _AMOUNT = 8, 7


def party_rows(members: Sequence[Creature], ruleset: Ruleset) -> list[Row]:
    width = min(20, max((cell_len(member.name) for member in members), default=0))
    rows = []
    for member in members:
        try:
            who = as_it_joins(member, ruleset)
        except Refused:
            rows.append([Span(f"{fit(member.name, width)} "), Span("unreadable", "error")])
            continue
        pool = who.pools.get(ruleset.main_pool)
        health = [*gauge(pool, _GAUGE), Span(f"{f'{pool.current}/{pool.max}':>{_AMOUNT}} ")] if pool else []
        rows.append(
            [Span(f"{fit(who.name, width)} ", name_tone(who)), *health, *joined(_needs(who, ruleset))]
        )
    return rows


def _needs(who: Combatant, ruleset: Ruleset) -> list[Span]:
    """What is not as it would be when fresh."""
    marks = [badge for badge in badges(who, ruleset, Encounter()) if badge.tone != "quiet"]
    spent = [
        f"{ruleset.label(name)} {pool.current}/{pool.max}"
        for name, pool in who.pools.items()
        if name not in (ruleset.main_pool, who.life.pool, *ruleset.burdens) and pool.current < pool.max
    ]
    spent += [
        f"{name} {uses.left}/{uses.limit.uses}"
        for name, uses in who.uses().items()
        if uses.left < uses.limit.uses
    ]
    return marks + [Span(text, "warning") for text in spent]
