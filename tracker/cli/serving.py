"""`tracker serve`: the players' page, following a save."""

import sys
import time
from argparse import Namespace

from msgspec.structs import replace

from tracker.cli.opening import fight_to_read
from tracker.cli.output import FAILED, complain, say
from tracker.engine.errors import Refused
from tracker.phones.board import board_of
from tracker.phones.link import Link
from tracker.phones.server import Server
from tracker.play.user_data import UserData
from tracker.storage.saves import Follower

_SECONDS_BETWEEN_POLLS = 0.05


def serve(user_data: UserData, arguments: Namespace) -> int:
    fight = fight_to_read(user_data, arguments)
    link = Link(user_data.campaigns.holding(fight.path) or user_data.folder.path, read_only=True)

    def fault(error: Exception) -> None:
        complain(user_data.folder.log_crash(error, "serving the phones"))

    server, follower = Server(link, arguments.host, arguments.port, lambda: None, fault), Follower(fight.path)
    try:
        server.show(board_of(fight.ruleset, fight.state))
        _tell([server.url, "It is read-only. Ctrl+C stops it."])
        while server.is_running:
            if link.follow_a_renewal():
                server.show(server.site.board)
                _tell([server.url])
            try:
                if follower.catch_up():
                    server.show(board_of(fight.ruleset, follower.journal.state))
            except Refused:
                if not server.site.board.warning:
                    server.show(replace(server.site.board, warning="The save cannot be read just now."))
            time.sleep(_SECONDS_BETWEEN_POLLS)
    finally:
        server.stop()
    return FAILED


def _tell(lines: list[str]) -> None:
    say(lines)
    sys.stdout.flush()
