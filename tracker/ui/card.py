"""A combatant's card: its gauges, then what the ruleset has to say."""

from itertools import product

from rich.cells import cell_len

from tracker.engine.combatant import TEMP, Combatant, Pool
from tracker.engine.encounter import Encounter
from tracker.engine.ruleset import Ruleset, Span
from tracker.reports.cards import details
from tracker.ui.rows import DOT, Row, clip, fit, flow, gauge, joined, width_of
from tracker.ui.view import Box

# Each saves more rows: short lines share one, then asides go, then all gauges but the first.
_ROOMY, _PACKED, _BRIEF, _TIGHT = range(4)
_FEWEST_ROWS = 3


def card_box(
    people: list[tuple[Combatant, str]], ruleset: Ruleset, state: Encounter, width: int, height: int
) -> Box:
    """One or two cards, each with its role. They close up, and are then cut, until they fit."""
    room = height - len(people) + 1
    cards = [_card(who, ruleset, state, width, _ROOMY) for who, _ in people]
    for density, index in product((_PACKED, _BRIEF, _TIGHT), range(len(cards))):
        if sum(map(len, cards)) > room:
            cards[index] = _card(people[index][0], ruleset, state, width, density)
    while sum(map(len, cards)) > max(room, len(cards)):
        # The attacker gives way first: the preview already has what matters of it.
        longest = cards[0] if len(cards[0]) > _FEWEST_ROWS else max(cards, key=len)
        longest.pop()
        longest[-1] = clip([*(span for span in longest[-1] if span.text != " …"), Span(" …", "quiet")], width)
    titles = [f"{who.name} · {role}" if role else who.name for who, role in people]
    rows = cards[0]
    for title, card in zip(titles[1:], cards[1:], strict=True):
        rows += [
            clip([Span(f"{title} ", "strong"), Span("─" * (width - cell_len(title) - 1), "quiet")], width),
            *card,
        ]
    return Box(titles[0], rows, height)


def _card(who: Combatant, ruleset: Ruleset, state: Encounter, width: int, density: int) -> list[Row]:
    order = {field.key: at for at, field in enumerate(ruleset.fields)}
    names = sorted(
        (it for it in who.pools if it != TEMP or who.left(TEMP)), key=lambda it: order.get(it, len(order))
    )
    pools = [(ruleset.label(name), who.pools[name]) for name in names]
    lines = details(who, ruleset, state)
    if density == _ROOMY:
        return _gauges(pools, width) + [row for line in lines for row in flow(line, width)]
    if density >= _BRIEF:
        lines = [[span for span in line if span.tone != "quiet"] for line in lines]
    if density == _TIGHT:
        lines = [[Span(f"{label} {_amount(pool)}") for label, pool in pools[1:]], *lines]
        pools = pools[:1]
    rows: list[Row] = []
    for line in filter(None, lines):
        if rows and width_of([*rows[-1], DOT, *joined(line)]) <= width:
            rows[-1] += [DOT, *joined(line)]
        else:
            rows += flow(line, width)
    return _gauges(pools, width) + rows


def _gauges(pools: list[tuple[str, Pool]], width: int) -> list[Row]:
    labels = min(10, max((cell_len(label) for label, _ in pools), default=0))
    amounts = max([5, *(len(_amount(pool)) for _, pool in pools)])
    bar = max(3, min(24, width - labels - amounts - 2))
    return [
        [Span(f"{fit(label, labels)} "), *gauge(pool, bar), Span(f" {_amount(pool):>{amounts}}")]
        for label, pool in pools
    ]


def _amount(pool: Pool) -> str:
    return f"{pool.current}/{pool.max}"
