"""What `fix` and `strike` would do: the new entry, and then all that follows from it."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.answers import Answer, Faces, Word, is_unasked
from tracker.engine.commands import (
    Add,
    Command,
    Strike,
)
from tracker.engine.encounter import refuse_if_ended
from tracker.engine.errors import Refused
from tracker.engine.events import Noted
from tracker.engine.journal import Entry, Open, Pending
from tracker.engine.offers import still_possible
from tracker.engine.text import narrow
from tracker.language.line import Line
from tracker.language.refusals import NotUnderstood
from tracker.play.corrections import correcting
from tracker.play.step import Step

if TYPE_CHECKING:
    from tracker.play.referee import Referee


def fix_or_strike(referee: "Referee", command: Command) -> Step:
    digits, _, text = command.text.partition(" ")
    number = limits.number(narrow(digits))
    old = _to_be_corrected(referee, number)
    if isinstance(command, Strike):
        if old.mark == "struck":
            raise Refused(f"Entry {number} is already struck.")
        return _corrected(referee, number, correcting.struck(old), str(command))
    if not text:
        hints = [*old.notes, Noted("Enter loads it for editing.", "quiet")]
        return Step(Open(), hints=hints, title=f"Entry {number}", load=f"fix {number} {_editable(old)}")
    return replacing(
        referee, number, _new_dice_for(referee, old, text, number) or referee.short_line(text, number)
    )


def replacing(referee: "Referee", number: int, line: Line, kept: tuple[Answer, ...] = ()) -> Step:
    """That entry is to be this line. Its own answers go, except the app's and any that are `kept`."""
    refuse_if_ended(referee.journal.state)
    old = _to_be_corrected(referee, number)
    if not referee.verbs[line.command.verb].act or line.command == Add():
        raise Refused(f"“{line.command.verb}” makes no entry, so it cannot replace one.")
    kept = kept or _answers_left_alone(old, line)
    return referee.run(line, Pending(str(line.command), kept, fixing=number), ())


def corrected_to(referee: "Referee", number: int, entry: Entry) -> Step:
    """Once the line that replaces it has run to its end."""
    return _corrected(referee, number, replace(entry, mark="fixed"), f"fix {number} {entry.typed}")


def _corrected(referee: "Referee", number: int, entry: Entry, line: str) -> Step:
    correction, after = correcting.correct(
        referee.ruleset, referee.verbs, referee.journal, number, entry, line, referee.give_way
    )
    notes = list(correcting.describe(referee.ruleset, correction, referee.journal, after))
    offers = correcting.new_offers(correction, referee.journal, referee.open.offers)
    return Step(Open(None, still_possible(offers, after)), correction, notes, title=line, after=after)


def _to_be_corrected(referee: "Referee", number: int) -> Entry:
    entries = referee.journal.entries
    if not 1 <= number <= len(entries):
        raise Refused(f"There is no entry {number}. The log has {len(entries)}.")
    correcting.check_correctable(entries[number - 1])
    return entries[number - 1]


def _new_dice_for(referee: "Referee", old: Entry, text: str, number: int) -> Line | None:
    """`fix 12 4` keeps the line. For a tick, so does `fix 12 r`."""
    is_dice = narrow(text[0]) in "0123456789=" or (old.automatic and text.lower() == str(Word.ROLL))
    if not is_dice or not old.command or old.command.verb not in referee.verbs:
        return None
    try:
        return referee.reader(text, number).more(old.command)
    except NotUnderstood:  # it may be a name that starts with a digit
        return None


def _editable(entry: Entry) -> str:
    """A follow-up has no line that could be typed, only dice."""
    if entry.automatic and not entry.stands_for:
        return entry.typed.removeprefix(entry.line).strip()
    return entry.typed


def _answers_left_alone(old: Entry, line: Line) -> tuple[Answer, ...]:
    """Those that a fix with only so many new dice keeps: the app's own, and in a tick, any later roll."""
    if not old.automatic or line.command != old.command:
        return tuple(filter(is_unasked, old.answers))
    kept, replies = list(old.answers), len(line.answers)
    while kept and replies > 0:
        answer = kept.pop(0)
        replies -= len(answer.faces) if isinstance(answer, Faces) else 1
    return tuple(kept)
