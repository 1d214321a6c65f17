"""One line that says two things makes two entries, which undo as one."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from msgspec.structs import replace

from tracker.engine.commands import Note
from tracker.engine.errors import Refused
from tracker.engine.events import Noted
from tracker.engine.journal import Batch, Record, entries_in
from tracker.engine.offers import Offer
from tracker.language.line import Line
from tracker.language.plain import clauses
from tracker.language.plain.matching import Reading
from tracker.language.plain.slots import Slots
from tracker.play.following import starts_the_fight
from tracker.play.step import Step

Try = Callable[[Line, Record | None], Step]


def as_two_actions(text: str, slots: Slots, tried: Try) -> Step | None:
    """Only if both can be done at once: neither may ask for dice, and no offer may be lost."""
    for lines in _pairs(text, slots):
        with suppress(Refused):
            first = tried(lines[0], None)
            second = tried(lines[1], first.record) if first.record else first
            if second.record and all(_is_outdated(offer, second) for offer in first.open.offers):
                return _together(lines, first, second)
    return None


def _is_outdated(offer: Offer, second: Step) -> bool:
    """A side's morale check is, by a newer one, or once nobody is left to make it."""
    left = (who for who in second.after.in_order() if who.is_fighting) if second.after else ()
    is_renewed = any(it.side == offer.side for it in second.open.offers)
    return bool(offer.side) and (is_renewed or all(who.own_side != offer.side for who in left))


def _pairs(text: str, slots: Slots) -> Iterator[tuple[Line, Line]]:
    for opening, rest, at_a_comma in clauses.halves(text):
        deed = clauses.as_a_deed(opening, slots)
        if deed and (both := clauses.with_half_for_some(rest, deed, slots)):
            yield both
        if deed and (second := clauses.after_a_deed(rest, opening, deed.command, slots)):
            yield deed, second
        is_only_told = not deed or isinstance(deed.command, Note) or deed.command.targets
        if is_only_told and (result := clauses.after_a_story(rest, opening, slots, at_a_comma=at_a_comma)):
            yield Line(Note(text=opening)), result


def _together(lines: tuple[Line, Line], first: Step, second: Step) -> Step:
    short = ", then ".join(Reading(line).in_short() for line in lines)
    return replace(
        second,
        record=Batch(entries_in(first.record) + entries_in(second.record)),
        notes=[*first.notes, *second.notes],
        command=first.command
        if first.after and starts_the_fight(first.command, first.after)
        else second.command,
        title=first.title or second.title,
        hints=[Noted(f"In short: {short}", "key"), *first.hints, *second.hints],
    )
