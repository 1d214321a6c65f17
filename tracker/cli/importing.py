"""`tracker import`"""

import glob
import sys
from argparse import Namespace
from pathlib import Path

from tracker.cli.output import FAILED, complain, pass_on, say
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import safe
from tracker.importers import reading
from tracker.language.imported import Import
from tracker.language.membership import Creatures
from tracker.play.user_data import UserData


def import_files(user_data: UserData, arguments: Namespace) -> int:
    user_data.require_its_config()
    ruleset, status = user_data.ruleset(arguments.rules), 0
    library = user_data.library(ruleset)
    pass_on(library.notices)
    so_far: Creatures = {}
    for name in [name for pattern in arguments.files for name in _expanded(pattern)]:
        try:
            found = _read(Path(name), ruleset)
            found.make_way_for(so_far, safe(Path(name).stem))
            found.spare(library.party())
            notes = list(reading.report(found, name, library.creatures()))
            if found.creatures and not arguments.dry_run:
                library.put(found.creatures.values())
            so_far |= found.creatures
        except Refused as why:
            notes, status = [], FAILED
            complain(why)
        for note in notes:
            if isinstance(note, reading.Skipped):
                complain(note.text)
                status = FAILED
            else:
                say([note.text])
    say(["That was a dry run: the library is unchanged."] if arguments.dry_run else [])
    return status


def _expanded(pattern: str) -> list[str]:
    """Windows' shells leave `*.md` to the program. What matches nothing is then refused by its name."""
    return [pattern] if Path(pattern).exists() else sorted(glob.glob(pattern)) or [pattern]  # noqa: PTH207


def _read(path: Path, ruleset: Ruleset) -> Import:
    from rich.console import Console
    from rich.progress import Progress

    from tracker.importers import reading

    is_shown = sys.stderr.isatty() and reading.is_long(path)
    with Progress(console=Console(stderr=True), transient=True, disable=not is_shown) as bar:
        task = bar.add_task("Reading", total=1)
        return reading.read_file(path, ruleset, lambda done: bar.update(task, completed=done))
