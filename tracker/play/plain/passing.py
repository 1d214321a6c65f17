"""`the hag's turn` passes every turn before hers, and undoes as one."""

from collections.abc import Callable

from msgspec.structs import replace

from tracker.engine.events import Noted
from tracker.engine.journal import Batch, Entry, Record, entries_in
from tracker.language.plain.turn_forms import TurnsAway
from tracker.play.step import Step


def passing_until(wanted: TurnsAway, next_after: Callable[[Record | None], Step]) -> Step:
    """It stops early at an offer, which the GM must see."""
    entries: tuple[Entry, ...] = ()
    for count in range(1, wanted.most_turns + 1):
        step = next_after(Batch(entries) if entries else None)
        if not step.record or not step.after:  # a preview, which cannot roll for a tick
            return step
        entries += entries_in(step.record)
        if step.open.offers or wanted.is_reached(step.after):
            return replace(
                step,
                record=Batch(entries) if entries[1:] else entries[0],
                notes=[note for entry in entries for note in entry.notes],
                hints=[Noted(f"In short: Space ×{count}", "key")],
            )
    raise wanted
