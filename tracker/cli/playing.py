"""`tracker play`: a fight with no screen."""

import codecs
import io
import sys
from argparse import Namespace
from collections.abc import Iterable
from contextlib import closing
from typing import cast

from tracker.cli.output import FAILED, complain, pass_on, print_json, say
from tracker.engine import limits
from tracker.engine.commands import Command, SaveAs, ShowForecast
from tracker.engine.errors import Refused
from tracker.engine.text import aligned, listed
from tracker.play.fight import Fight
from tracker.play.fight_file import ends_the_fight
from tracker.play.user_data import UserData
from tracker.reports import printed, recap
from tracker.storage import files

# By the mark with which UTF-16 starts. It comes only once, so each later line is given it again.
_LINE_ENDS = {b"": b"\n", codecs.BOM_UTF16_LE: b"\n\0", codecs.BOM_UTF16_BE: b"\0\n"}


def play(user_data: UserData, arguments: Namespace) -> int:
    status = 0
    with closing(user_data.open(user_data.folder.locate(arguments.save), arguments.rules)) as fight:
        pass_on(fight.notices)
        for number, line in enumerate(_typed_lines(), 1):
            said, error = _enter(fight, line)
            question = fight.waiting.question
            if arguments.json:
                shown = printed.fight_json(fight.ruleset, fight.state, question, fight.journal.flagged)
                print_json(shown | {"error": error, "said": said})
            elif not error:
                say([*said, f"? {printed.prompt_of(question)}"] if question else said)
                sys.stdout.flush()
            pass_on(fight.notices)
            if error:
                complain(f"line {number}: {error}")
                status = FAILED
                if fight.unsaved or not arguments.keep_going:
                    return status
        if fight.unsaved:
            raise Refused(_not_saved(fight))
    return status


def _typed_lines() -> Iterable[str]:
    """All the whole lines that have come are decoded together, so that a script can wait for each answer."""
    stdin = cast(io.BufferedReader, sys.stdin.buffer)
    chunk = stdin.read1(limits.IMPORT_BYTES)
    mark = chunk[:2] if chunk[:2] in _LINE_ENDS else b""
    waiting = chunk.removeprefix(mark)
    while chunk:
        whole, end, waiting = waiting.rpartition(_LINE_ENDS[mark])
        limits.check(len(waiting), limits.IMPORT_BYTES, "bytes in a line")
        yield from _lines_of(mark + whole + end) if end else ()
        chunk = stdin.read1(limits.IMPORT_BYTES)
        waiting += chunk
    yield from _lines_of(mark + waiting) if waiting else ()


def _lines_of(data: bytes) -> list[str]:
    return [line.rstrip("\r\n") for line in io.StringIO(files.decoded(data)[0], newline="")]


def _enter(fight: Fight, line: str) -> tuple[list[str], str | None]:
    """What the line added to the log, and why it failed if it did."""
    try:
        files.require_text(line)
        command = fight.screen_command(line)
        said = _without_a_screen(fight, command, line) if command else _submit(fight, line)
    except Refused as why:
        lines = [f"“{it}”" for it in fight.suggestions(line, why)]
        return [], f"{why} Try {listed(lines, 'or')}." if lines else str(why)
    return said, _not_saved(fight) if fight.unsaved else None


def _submit(fight: Fight, line: str) -> list[str]:
    step = fight.submit(line)
    if step.load:
        return [step.load]
    said = [] if step.stop else [note.text for note in step.notes]
    if ends_the_fight(step.record):
        said += aligned(recap.tallies(fight.ruleset, fight.journal))
        said += fight.ruleset.summing_up(fight.state)
    return said


def _without_a_screen(fight: Fight, command: Command, line: str) -> list[str]:
    if isinstance(command, SaveAs):
        return [note.text for note in fight.save_as(command.text).notes]
    if isinstance(command, ShowForecast):
        from tracker.cli.forecasting import forecast_lines  # here, since it loads Rich

        return forecast_lines(fight, command.text)
    raise Refused(f"“{line.strip()}” needs the screen: tracker open")


def _not_saved(fight: Fight) -> str:
    return f"NOT SAVED to {fight.path}: {fight.unsaved}"
