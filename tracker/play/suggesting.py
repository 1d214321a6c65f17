"""Whole lines to offer in place of one that was refused for its words. Each would work now."""

import re
from collections.abc import Iterable
from contextlib import suppress

from tracker.engine.commands import Note
from tracker.engine.errors import Refused
from tracker.engine.journal import Batch
from tracker.engine.text import tidy
from tracker.language.refusals import WORDING, OtherWords, SeveralReadings
from tracker.play.interpreter import Interpreter, split_fix

_MOST = 3


def suggestions(referee: Interpreter, line: str, why: Refused) -> list[str]:
    """The last is a note."""
    if not isinstance(why, (*WORDING, SeveralReadings, OtherWords)):
        return []
    text, found = tidy(line), dict[str, None]()
    for guess in _guesses(referee, text, why):
        if guess != text and (short := _if_it_works(referee, guess)):
            found[short] = None
        if len(found) == _MOST - 1:
            break
    note = f"note {text}"
    return [*found, note] if _if_it_works(referee, note) else [*found]


def _guesses(referee: Interpreter, text: str, why: Refused) -> Iterable[str]:
    from tracker.language.sentences.suggestions import Misfit  # here, to keep the launch quick

    if isinstance(why, OtherWords):
        return [
            re.sub(re.escape(why.typed) + r"\w*", it.replace("\\", r"\\"), text, count=1, flags=re.IGNORECASE)
            for it in why.meant
        ]
    fixing, words = split_fix(text)
    if isinstance(why, SeveralReadings):
        guesses: Iterable[str] = why.lines
    else:
        reading = referee.reading_of(words, fixing)
        with suppress(Refused):
            reading.meaning()
        guesses = Misfit(reading).guesses()
    return (f"fix {fixing} {guess}" if fixing else guess for guess in guesses)


def _if_it_works(referee: Interpreter, line: str) -> str:
    """In its short form, if it has one."""
    try:
        step = referee.step(line)
    except Refused:
        return ""
    if isinstance(step.command, Note) != line.startswith("note "):
        return ""
    is_one_entry = step.short and not isinstance(step.record, Batch)
    return step.short if is_one_entry and step.short != line and _if_it_works(referee, step.short) else line
