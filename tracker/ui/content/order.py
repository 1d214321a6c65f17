"""The rows of the initiative order."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace
from rich.cells import cell_len

from tracker.engine.combatant import Combatant
from tracker.engine.encounter import Encounter
from tracker.engine.events import Noted
from tracker.engine.ruleset import Ruleset, Span
from tracker.reports.cards import badges
from tracker.ui.content.card import name_tone
from tracker.ui.content.rows import Row, clip, fit, gauge, indented, joined, width_of, wrap_notes

_ROOM_FOR_NUMBERS = 23
_SPACE = Span(" ")
_IS_UP, _HAS_ACTED = "▶ ", "✓ "


class _Columns(NamedTuple):
    """The width of each."""

    id: int
    initiative: int
    name: int
    gauge: int
    amount: int


def invitation(ruleset: Ruleset, width: int) -> list[Row]:
    notes = [
        Noted("Nobody is here yet. Type “add” and Enter for a form, or a whole stat line:", "quiet"),
        Noted(f"add {ruleset.example}"),
        Noted("Put “pc” on the players' characters. Stat blocks can be pasted, too.", "quiet"),
    ]
    return indented(wrap_notes(notes, width - 1))


def order_rows(shown: Sequence[str], state: Encounter, ruleset: Ruleset, width: int) -> list[Row]:
    people, everyone = [state[id] for id in shown], state.combatants.values()  # whose columns never move
    marks = {who.id: list(badges(who, ruleset, state)) for who in people}
    main = [who.pools[ruleset.main_pool] for who in everyone if ruleset.main_pool in who.pools]
    room_for_names = max(
        9, width - _ROOM_FOR_NUMBERS - max(width_of(joined(it, _SPACE)) for it in marks.values())
    )
    columns = _Columns(
        id=max(len(who.id) for who in everyone),
        initiative=max(len(_initiative(who)) for who in everyone),
        name=min(room_for_names, 24, max(cell_len(who.name) for who in everyone)),
        gauge=max(5, min(24, width // 8)),
        amount=max((len(f"{pool.current}/{pool.max}") for pool in main), default=0),
    )
    return [
        _with_marks(_lead(who, state, columns), who, ruleset, marks[who.id], columns, width) for who in people
    ]


def as_named(row: Row) -> Row:
    """The row of someone whom the line names."""
    pointer = row[0] if row[0].text in (_IS_UP, _HAS_ACTED) else Span("› ", "key")
    return [pointer, *(Span(id.text, "key") for id in row[1:2]), *row[2:]]


def folded(state: Encounter, pinned: Sequence[str]) -> list[str]:
    """Those who share one row in a crowd: the fallen and the fled, but none of the party."""
    gone = (who for who in state.in_order() if not who.is_still_to_beat and not who.is_of_the_party)
    return [who.id for who in gone if who.id not in pinned]


def fallen_row(ids: Sequence[str], width: int) -> Row:
    return clip([Span(f"  {len(ids)} down or out: {' '.join(ids)}", "quiet")], width)


def _initiative(who: Combatant) -> str:
    return "" if who.status.initiative is None else f"{who.status.initiative} "


def _lead(who: Combatant, state: Encounter, columns: _Columns) -> Row:
    return [
        Span(_pointer(who.id, state), "key"),
        Span(f"{who.id:<{columns.id}} ", "strong"),
        Span(f"{_initiative(who):>{columns.initiative}}", "quiet"),
        Span(f"{_with_its_number(who.name, columns.name)} ", name_tone(who)),
    ]


def _with_its_number(name: str, width: int) -> str:
    """The number tells copies apart, so it is the rest of a long name that is cut."""
    kind, _, number = name.rpartition(" ")
    if cell_len(name) <= width or not number.isdigit() or len(number) + 2 >= width:
        return fit(name, width)
    return f"{fit(kind, width - len(number) - 1)} {number}"


def _pointer(id: str, state: Encounter) -> str:
    """Of several who are up, those who have acted are ticked off."""
    if id in state.up and id in state.acted:
        return _HAS_ACTED
    if id == state.turn:
        return _IS_UP
    return "▷ " if id in state.up and state[id].is_fighting else "  "


def _with_marks(
    lead: Row, who: Combatant, ruleset: Ruleset, marks: list[Span], columns: _Columns, width: int
) -> Row:
    pool, health = who.pools.get(ruleset.main_pool), []
    amount = f"{pool.current}/{pool.max}" if pool else ""
    if pool:
        health = [
            *(
                Span(it.text, "quiet") if who.status.out or who.status.killed else it
                for it in gauge(replace(pool, current=0) if who.dead else pool, columns.gauge)
            ),
            Span(f" {amount:>{columns.amount}} ", "" if who.is_fighting else "quiet"),
        ]
    elif columns.amount:
        health = [Span(" " * (columns.gauge + columns.amount + 2))]

    def fits() -> bool:
        return width_of([*lead, *health, *joined(marks, _SPACE)]) <= width

    # What has happened to someone matters more than their standing numbers, which the card has too.
    for aside in [mark for mark in reversed(marks) if mark.tone == "quiet"]:
        if len(marks) > 1 and not fits():
            marks.remove(aside)
    if pool and not fits():
        health = [Span(f"{amount} ")]
    return clip([*lead, *health, *joined(marks, _SPACE)], width)
