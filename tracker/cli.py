"""The commands. Only those that draw import the screen."""

import argparse
import gc
import io
import json
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from pathlib import Path

from tracker.actions import importing
from tracker.actions.duel import duel
from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.odds import attack_odds, percent
from tracker.engine.text import aligned, safe
from tracker.fight import Fight
from tracker.language.creatures import sketch_of
from tracker.reports import chances, printed, recap
from tracker.rulesets import RULESETS
from tracker.shelf import Shelf
from tracker.storage.files import decode
from tracker.storage.format import Damaged

Arguments = argparse.Namespace
Run = Callable[[Shelf, Arguments], int]
FAILED = 2


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    arguments = _parser().parse_args(argv, Arguments(saves=None, seed=None, rules=None, save=None))
    shelf = Shelf(arguments.saves, arguments.seed)
    run: Run = arguments.run
    try:
        for problem in shelf.config.problems if run is not _open else ():
            _complain(problem)
        status = run(shelf, arguments)
        sys.stdout.flush()
        return status
    except Damaged as why:
        _complain(f'{why} To see what can be recovered: tracker recover "{arguments.save}"')
    except Refused as why:
        _complain(why)
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        _complain(error)
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        _complain(shelf.folder.log_crash(error, " ".join(argv or sys.argv)))
    return FAILED


def _parser() -> argparse.ArgumentParser:
    # Nothing has a default here, so that an option may come before or after the command.
    shared = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    shared.add_argument("--saves", metavar="FOLDER", help="where the fights, library and config are")
    shared.add_argument("--rules", choices=RULESETS, type=str.lower, help="the ruleset")
    shared.add_argument("--seed", type=int, metavar="N", help="make the app's dice repeatable")
    about = "A combat tracker for tabletop games. With no command, it resumes the last unfinished fight."
    parser = argparse.ArgumentParser("tracker", description=about, parents=[shared])
    parser.set_defaults(run=_open)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(
        name: str, run: Run, meaning: str, save: bool = True, as_json: bool = False
    ) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=meaning, description=meaning, parents=[shared])
        added.set_defaults(run=run)
        if save:
            added.add_argument("save", metavar="SAVE", help="a fight's name, or a path ending in .toml")
        if as_json:
            added.add_argument("--json", action="store_true", help="print JSON")
        return added

    command("open", _open, "open a fight, creating it if needed")
    play = command("play", _play, "enter each line of standard input, with no screen", as_json=True)
    play.add_argument("--keep-going", action="store_true", help="go on after a refused line")
    command("show", _show, "print a fight", as_json=True)
    command("list", _list, "list the fights", save=False)
    command("import", _import, "fill the library", save=False).add_argument(
        "files", nargs="+", metavar="FILE"
    )
    command("library", _library, "print the library", save=False, as_json=True)
    command("export", _export, "print a fight's recap").add_argument(
        "--format", choices=("md", "csv"), default="md"
    )
    command("watch", _watch, "follow a fight in the players' view")
    odds = command("odds", _odds, "exact odds between two stat lines", save=False, as_json=True)
    odds.add_argument("attacker", metavar="ATTACKER")
    odds.add_argument("target", metavar="TARGET")
    odds.add_argument("options", nargs="*", metavar="OPTION", help="as on the line, such as e or /knife")
    command("recover", _recover, "recover a damaged save").add_argument(
        "--from", dest="way", choices=("entries", "backup")
    )
    return parser


def _say(lines: Iterable[str]) -> None:
    for line in lines:
        print(safe(line))


def _complain(why: object) -> None:
    print(f"tracker: {safe(str(why))}", file=sys.stderr)


def _print_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def _need_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refused("The screen needs a terminal. To run lines from a pipe, use: tracker play SAVE")


def _open(shelf: Shelf, arguments: Arguments) -> int:
    _need_terminal()
    gc.disable()  # until the first frame, since nearly all that starting up makes is kept
    from tracker.ui.launch import run_app

    path = shelf.to_resume() if arguments.save is None else shelf.folder.locate(arguments.save)
    return run_app(shelf, path, arguments.rules, insist=arguments.save is not None)


def _watch(shelf: Shelf, arguments: Arguments) -> int:
    fight = shelf.read(shelf.folder.locate(arguments.save), arguments.rules)
    _need_terminal()
    from tracker.ui.launch import run_watcher

    return run_watcher(shelf, fight)


def _play(shelf: Shelf, arguments: Arguments) -> int:
    status = 0
    with closing(shelf.open(shelf.folder.locate(arguments.save), arguments.rules)) as fight:
        for number, line in enumerate(_typed_lines(), 1):
            said, error = _enter(fight, line)
            if arguments.json:
                _print_json(
                    printed.fight_json(fight.ruleset, fight.state, fight.waiting.question)
                    | {"error": error, "said": said}
                )
            elif not error:
                _say(
                    said
                    + ([f"? {printed.prompt_of(fight.waiting.question)}"] if fight.waiting.question else [])
                )
                sys.stdout.flush()
            while fight.notices:
                _complain(fight.notices.pop(0))
            if error:
                _complain(f"line {number}: {error}")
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


def _show(shelf: Shelf, arguments: Arguments) -> int:
    fight = shelf.read(shelf.folder.locate(arguments.save), arguments.rules)
    question = fight.waiting.question
    if arguments.json:
        _print_json(printed.fight_json(fight.ruleset, fight.state, question))
    else:
        _say([f"{fight.name} · {fight.ruleset.name} · {printed.headline(fight.state)}"])
        _say(aligned(printed.order_table(fight.ruleset, fight.state)))
        _say([f"? {printed.prompt_of(question)}"] if question else [])
    return 0


def _list(shelf: Shelf, arguments: Arguments) -> int:
    _say(aligned([each.columns for each in shelf.listings()]) or ["No fights yet."])
    _say([f"Files are in {shelf.folder.path}"])
    return 0


def _import(shelf: Shelf, arguments: Arguments) -> int:
    ruleset, status = shelf.ruleset(arguments.rules), 0
    library = shelf.library(ruleset)
    for name in arguments.files:
        try:
            found = importing.read_file(Path(name), ruleset)
            notes = list(importing.report(found, name, library.creatures()))
            if found.creatures:
                library.put(found.creatures.values())
        except Refused as why:
            notes, status = [], FAILED
            _complain(why)
        for note in notes:
            if note.tone == "error":
                _complain(note.text)
                status = FAILED
            else:
                _say([note.text])
    return status


def _library(shelf: Shelf, arguments: Arguments) -> int:
    ruleset, status, sound = shelf.ruleset(arguments.rules), 0, []
    library = shelf.library(ruleset)
    for _, creature in sorted(library.creatures().items()):
        try:
            sound.append((creature, sketch_of(creature, ruleset)))
        except Refused as why:
            _complain(why)
            status = FAILED
    if arguments.json:
        _print_json([printed.combatant_json(who) for _, who in sound])
    else:
        rows = [
            [it.name, ", ".join([it.stats, *it.conditions, *(f"{name} empty" for name in it.empty)])]
            for it, _ in sound
        ]
        _say([*(aligned(rows) or [f"The {ruleset.name} library is empty."]), f"It is in {library.path}"])
    return status


def _export(shelf: Shelf, arguments: Arguments) -> int:
    fight = shelf.read(shelf.folder.locate(arguments.save), arguments.rules)
    if arguments.format == "csv":
        _say(recap.as_csv(fight.ruleset, fight.journal).splitlines())
    else:
        _say(recap.as_markdown(fight.name, fight.ruleset, fight.journal).splitlines())
    return 0


def _odds(shelf: Shelf, arguments: Arguments) -> int:
    ruleset = shelf.ruleset(arguments.rules)
    state, command, title = duel(
        ruleset, shelf.library(ruleset), arguments.attacker, arguments.target, arguments.options
    )
    spend = chances.budget(chances.FULL_BUDGET)
    if arguments.json:
        _print_json(chances.odds_json(ruleset, attack_odds(ruleset, state, command, spend=spend)))
        return 0
    answer = chances.Query(ruleset, state, command).answer(spend)
    tallest = max(chance for _, chance in answer.bars)
    _say([title, *(" · ".join(span.text for span in line) for line in (*answer.lines, answer.summary)), ""])
    rows = [[damage, percent(chance), "━" * round(40 * chance / tallest)] for damage, chance in answer.bars]
    _say(aligned([["damage", "chance", ""], *rows]))
    return 0


def _recover(shelf: Shelf, arguments: Arguments) -> int:
    path = shelf.folder.locate(arguments.save)
    if arguments.way:
        _say([f"Recovered. The damaged file is kept as {shelf.recover(path, arguments.way)}"])
        return 0
    try:
        _say([f"{shelf.read(path).name} is not damaged."])
    except Damaged as why:
        ways = [
            f'tracker recover "{arguments.save}" --from {way}  gives {what}'
            for way, what in shelf.recoveries(path).items()
        ]
        _say([str(why), *(ways or ["Nothing in it can be recovered, and there is no backup."])])
    return 0
