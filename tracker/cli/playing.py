"""`tracker play`: a fight with no screen."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from contextlib import closing

from tracker.cli.output import FAILED, complain, print_json, say
from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.text import aligned
from tracker.fight import Fight
from tracker.reports import printed, recap
from tracker.shelf import Shelf
from tracker.storage.files import decode


def play(shelf: Shelf, arguments: Namespace) -> int:
    status = 0
    with closing(shelf.open(shelf.folder.locate(arguments.save), arguments.rules)) as fight:
        for number, line in enumerate(_typed_lines(), 1):
            said, error = _enter(fight, line)
            if arguments.json:
                print_json(
                    printed.fight_json(fight.ruleset, fight.state, fight.waiting.question)
                    | {"error": error, "said": said}
                )
            elif not error:
                say(
                    said
                    + ([f"? {printed.prompt_of(fight.waiting.question)}"] if fight.waiting.question else [])
                )
                sys.stdout.flush()
            while fight.notices:
                complain(fight.notices.pop(0))
            if error:
                complain(f"line {number}: {error}")
                status = FAILED
                if fight.unsaved or not arguments.keep_going:
                    return status
        if fight.unsaved:
            raise Refused(_not_saved(fight))
    return status


def _typed_lines() -> Iterable[str]:
    longest = limits.LINE * 4 + 8  # in bytes; the rest of a longer line is read and thrown away
    while line := sys.stdin.buffer.readline(longest):
        rest = line
        while len(rest) == longest and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(longest)
        yield decode(line.replace(b"\0", b"")).rstrip("\r\n")


def _enter(fight: Fight, line: str) -> tuple[list[str], str | None]:
    """What the line added to the log, and why it failed if it did."""
    try:
        step = fight.submit(line)
        said = [] if step.stop else [note.text for note in step.notes]
        if step.request == "forecast":
            forecast = fight.forecast()
            list(forecast.run())
            said = [*forecast.lines(), forecast.assumptions]
        elif step.request:
            raise Refused(f"“{line.strip()}” needs the screen: tracker open")
        elif step.load:
            said = [step.load]
        elif step.record and step.command and step.command.verb == "end":
            said += aligned(recap.tallies(fight.ruleset, fight.journal))
    except Refused as why:
        return [], str(why)
    return said, _not_saved(fight) if fight.unsaved else None


def _not_saved(fight: Fight) -> str:
    return f"NOT SAVED to {fight.path}: {fight.unsaved}"
