"""The command line: its arguments, and what becomes of errors."""

import argparse
import errno
import io
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from importlib import import_module

from tracker.cli.output import FAILED, complain, pass_on, recover_command
from tracker.engine.errors import Refused
from tracker.play.user_data import UserData
from tracker.rulesets import RULESETS
from tracker.storage.format import Damaged

Run = Callable[[UserData, Namespace], int]

_OPEN, _WATCH, _SERVE = "drawing.open_fight", "drawing.watch", "serving.serve"
_CREATING = (_OPEN, "playing.play", "importing.import_files")


def run_command(argv: Sequence[str] | None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    arguments = Namespace(
        run=_OPEN, saves=None, seed=None, rules=None, save=None, campaign=None, host="", port=None
    )
    words = sys.argv[1:] if argv is None else argv
    if words:  # the usual launch has none, and need not wait for this
        _parser().parse_args(words, arguments)
    run: str = arguments.run
    user_data = UserData(arguments.saves, arguments.seed, create=run in _CREATING)
    try:
        if arguments.campaign is not None:
            user_data.go_to_named(arguments.campaign, creating=run in _CREATING)
        elif run in (_OPEN, _WATCH, _SERVE) and user_data.campaigns.last() != user_data.folder.path:
            user_data.go_to(user_data.campaigns.last())
        if run != _OPEN:
            pass_on(user_data.notices)
        status = _loaded(run)(user_data, arguments)
        sys.stdout.flush()
        return status
    except Damaged as why:
        complain(f"{why} To see what can be recovered: {recover_command(arguments)}")
    except Refused as why:
        complain(why)
    except OSError as error:
        if _is_a_closed_pipe(error):  # the reader, such as `head`, has had enough
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        else:
            complain(error)
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        complain(user_data.folder.log_crash(error, " ".join(argv or sys.argv)))
    return FAILED


def _loaded(name: str) -> Run:
    """A command's module is imported only when it is run, which keeps the others' launches quick."""
    module, _, function = name.partition(".")
    run: Run = getattr(import_module(f"tracker.cli.{module}"), function)
    return run


def _is_a_closed_pipe(error: OSError) -> bool:
    """Windows calls it an invalid argument."""
    is_invalid = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return is_invalid or isinstance(error, BrokenPipeError)


def _parser() -> argparse.ArgumentParser:
    # Nothing has a default here, so that an option may come before or after the command.
    shared = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    shared.add_argument("--saves", metavar="FOLDER", help="where the fights, library and config are")
    shared.add_argument(
        "--campaign", metavar="NAME", help="left out: the first, or on the screen the last played"
    )
    shared.add_argument("--rules", choices=RULESETS, type=str.lower, help="the ruleset")
    shared.add_argument("--seed", type=int, metavar="N", help="make the app's dice repeatable")
    shared.add_argument("--host", metavar="H", help="the address for the players' phones")
    shared.add_argument("--port", type=int, metavar="N", help="the port for the players' phones")
    about = "A combat tracker for tabletop games. With no command, it resumes the last unfinished fight."
    parser = argparse.ArgumentParser("tracker", description=about, parents=[shared])
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(
        name: str, run: str, meaning: str, save: bool = True, as_json: bool = False
    ) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=meaning, description=meaning, parents=[shared])
        added.set_defaults(run=run)
        if save:
            added.add_argument("save", metavar="SAVE", help="a fight's name, or a path ending in .toml")
        if as_json:
            added.add_argument("--json", action="store_true", help="print JSON")
        return added

    command("open", _OPEN, "open a fight, creating it if needed")
    play = command("play", "playing.play", "enter each line of standard input, with no screen", as_json=True)
    play.add_argument("--keep-going", action="store_true", help="go on after a refused line")
    command("show", "printing.show", "print a fight", as_json=True)
    command("list", "printing.list_fights", "list the fights", save=False)
    imports = command("import", "importing.import_files", "fill the library", save=False)
    imports.add_argument("files", nargs="+", metavar="FILE")
    imports.add_argument(
        "--dry-run", action="store_true", help="report what would be read, and store nothing"
    )
    command("library", "printing.print_library", "print the library", save=False, as_json=True).add_argument(
        "--recover", action="store_true", help="mend a damaged one, or bring back those who vanished"
    )
    export = command("export", "printing.export", "print a fight's recap")
    export.add_argument("--format", choices=("md", "csv"), help="left out: md, or csv for a FILE.csv")
    export.add_argument("--output", metavar="FILE", help="write it to this file")
    export.add_argument("--force", action="store_true", help="even if that file exists")
    command("watch", _WATCH, "follow a fight in the players' view")
    command("serve", _SERVE, "serve the players' page of a fight, read-only")
    odds = command("odds", "printing.odds", "exact odds between two stat lines", save=False, as_json=True)
    odds.add_argument("attacker", metavar="ATTACKER")
    odds.add_argument("target", metavar="TARGET")
    odds.add_argument("options", nargs="*", metavar="OPTION", help="as on the line, such as e or /knife")
    command("forecast", "forecasting.forecast", "the party's chances in a fight", as_json=True).add_argument(
        "joining", nargs="*", metavar="MORE", help="as on the line, such as: 1-8 goblin"
    )
    command("recover", "printing.recover", "recover a damaged save").add_argument(
        "--from", dest="way", choices=("entries", "backup")
    )
    return parser
