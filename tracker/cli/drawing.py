"""The commands that draw. They alone import the screen, and only once they run."""

import sys
from argparse import Namespace

from tracker.cli.opening import fight_to_read
from tracker.engine.errors import Refused
from tracker.play.user_data import UserData


def open_fight(user_data: UserData, arguments: Namespace) -> int:
    _need_terminal()
    from tracker.ui.launch import run_app

    user_data.campaigns.remember(user_data.folder.path)
    path = user_data.to_resume() if arguments.save is None else user_data.folder.locate(arguments.save)
    return run_app(
        user_data,
        path,
        arguments.rules,
        insist=arguments.save is not None,
        host=arguments.host,
        port=arguments.port,
    )


def watch(user_data: UserData, arguments: Namespace) -> int:
    fight = fight_to_read(user_data, arguments)
    _need_terminal()
    from tracker.ui.launch import run_watcher

    return run_watcher(user_data, fight)


def _need_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refused("The screen needs a terminal. To run lines from a pipe, use: tracker play SAVE")
