"""The commands that draw. They alone import the screen, and only once they run."""

import sys
from argparse import Namespace

from tracker.cli.opening import fight_to_read
from tracker.engine.errors import Refused
from tracker.shelf import Shelf


def open_fight(shelf: Shelf, arguments: Namespace) -> int:
    _need_terminal()
    from tracker.ui.launch import run_app

    shelf.campaigns.remember(shelf.folder.path)
    path = shelf.to_resume() if arguments.save is None else shelf.folder.locate(arguments.save)
    return run_app(
        shelf,
        path,
        arguments.rules,
        insist=arguments.save is not None,
        host=arguments.host,
        port=arguments.port,
    )


def watch(shelf: Shelf, arguments: Namespace) -> int:
    fight = fight_to_read(shelf, arguments)
    _need_terminal()
    from tracker.ui.launch import run_watcher

    return run_watcher(shelf, fight)


def _need_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refused("The screen needs a terminal. To run lines from a pipe, use: tracker play SAVE")
