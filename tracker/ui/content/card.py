"""A combatant's card. When room is short, it keeps what the attack in hand depends on."""

from collections.abc import Sequence
from enum import Enum

from msgspec import Struct
from rich.cells import cell_len

from tracker.engine.combatant import NEUTRAL, PARTY, Combatant
from tracker.engine.encounter import Encounter
from tracker.engine.events import Tone
from tracker.engine.ruleset import Ruleset, Span
from tracker.engine.sheet import TEMP, Pool
from tracker.engine.text import by_its_title
from tracker.reports.cards import CardText, card_text
from tracker.ui.content.rows import DOT, Row, fit, flow, gauge, indented, width_of

_LABEL_WIDTH = 8
_ROWS_FOR_ANY_SECTION = 4
_MOST_NEEDED_FIRST = ("attacks", "states", "defences", "gauge", "traits", "pools", "labels", "asides")
# Its row in the order has the gauge, and is in view.
_AS_A_TARGET = ("defences", "traits", "states", "pools", "gauge", "attacks", "labels", "asides")


class Role(Enum):
    """Why a card is shown. The value follows the name in its title."""

    UP = "up"
    NEXT = "next"
    ATTACKER = "attacker"
    TARGET = "target"
    AFTER_ENTER = "after Enter"
    NAMED = "named"


class Subject(Struct, frozen=True):
    """Whose card to show, in which state of the fight."""

    who: Combatant
    state: Encounter
    role: Role | None = None

    @property
    def title(self) -> str:
        return f"{self.who.name} · {self.role.value}" if self.role else self.who.name


def name_tone(who: Combatant) -> Tone:
    return side_tone(who.side) if who.is_fighting else "quiet"


def side_tone(side: str) -> Tone:
    if side == NEUTRAL:
        return ""
    return "pc" if side == PARTY else "foe"


def card_rows(subject: Subject, ruleset: Ruleset, width: int, height: int) -> tuple[list[Row], bool]:
    """The rows, and whether anything had to be left out."""
    text, pools = card_text(subject.who, ruleset, subject.state), _pools(subject.who, ruleset)
    roomy = _roomy(text, pools, width)
    if len(roomy) <= height:
        return roomy, False
    sections = _packed(text, pools, width, with_tags=True)
    with_tags = sum(map(len, sections.values())) <= height
    if not with_tags:
        sections = _packed(text, pools, width, with_tags=False)
    kept: dict[str, list[Row]] = {name: [] for name in sections}
    order = _AS_A_TARGET if subject.role is Role.TARGET else _MOST_NEEDED_FIRST
    # In a tall card, a dragon's many attacks must at first leave room for its defences.
    for most, names in ((max(_ROWS_FOR_ANY_SECTION, height * 2 // 3), order[:-2]), (height, order)):
        for name in names:
            room = height - sum(map(len, kept.values())) + len(kept[name])
            kept[name] = sections[name][: min(most, room)]
    return [row for name in sections for row in kept[name]], not with_tags


def _pools(who: Combatant, ruleset: Ruleset) -> list[tuple[str, Pool]]:
    order = {field.key: at for at, field in enumerate((ruleset.main_field, *ruleset.fields))}
    order[ruleset.main_pool] = 0
    names = [name for name in who.pools if name != TEMP or who.left(TEMP)]
    names.sort(key=lambda name: order.get(name, len(order) + 1))
    return [(ruleset.label(name), who.pools[name]) for name in names]


def _roomy(text: CardText, pools: list[tuple[str, Pool]], width: int) -> list[Row]:
    rows = _gauges(pools, width) + flow(text.defences, width)
    rows += [row for line in text.asides for row in flow(line, width)] + flow(text.states, width)
    rows += _labelled("Attacks", text.attacks, width)
    rows += _labelled("By hand", [[each] for each in text.by_hand], width)
    rows += _labelled("Traits", [text.read_traits + text.other_traits], width)
    return rows + _labelled("Notes", [[note] for note in text.notes], width)


def _packed(
    text: CardText, pools: list[tuple[str, Pool]], width: int, *, with_tags: bool
) -> dict[str, list[Row]]:
    """The sections in the order shown. Attacks never share a row with traits."""
    attacks = [_as_one(line, with_tags) for line in text.attacks]
    titles = sorted((by_its_title(it.text) for it in text.by_hand), key=len)  # so that the most of them fit
    first = text.read_traits + [Span(f"by hand: {title}", "great") for title in titles]
    trait_rows, needed = flow(first + text.other_traits, width), len(flow(first, width))
    return {
        "gauge": _gauges(pools[:1], width),
        "pools": flow([Span(f"{label} {_amount(pool)}") for label, pool in pools[1:]], width),
        "defences": flow(text.defences, width),
        "states": flow(text.states, width),
        "attacks": _side_by_side(attacks, width),
        "traits": trait_rows[:needed],
        "labels": trait_rows[needed:],
        "asides": flow([*(span for line in text.asides for span in line), *text.notes], width),
    }


def _as_one(line: Sequence[Span], with_tags: bool) -> Row:
    """A weapon's line with spaces in it, since dots now part one weapon from the next."""
    first, *rest = line
    return [first, *(Span(f" {it.text}", it.tone) for it in rest if with_tags or it.tone != "quiet")]


def _side_by_side(items: Sequence[Row], width: int) -> list[Row]:
    rows: list[Row] = []
    for item in items:
        if rows and width_of([*rows[-1], DOT, *item]) <= width:
            rows[-1] += [DOT, *item]
        elif width_of(item) <= width:
            rows.append(list(item))
        else:
            rows += flow([Span(span.text.strip(), span.tone) for span in item], width)
    return rows


def _labelled(label: str, lines: Sequence[Sequence[Span]], width: int) -> list[Row]:
    rows: list[Row] = []
    for line in lines:
        first, *more = flow(line, width - _LABEL_WIDTH) or [[]]
        if more and len(lines) > 1:  # indented, so that it is not taken for the next item
            first, *more = flow(line, width - _LABEL_WIDTH - 1)
            more = indented(more)
        rows += [first, *more] if first else []
    return [[Span(fit("" if at else label, _LABEL_WIDTH), "quiet"), *row] for at, row in enumerate(rows)]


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
