"""Starting the app."""

import sys
from contextlib import closing
from pathlib import Path

from tracker.fight import Fight
from tracker.shelf import Shelf
from tracker.ui.app import TrackerApp
from tracker.ui.desk import Desk
from tracker.ui.escape import repair_key_parser


def run_app(
    shelf: Shelf,
    path: Path | None,
    rules: str | None,
    *,
    insist: bool,
    host: str = "",
    port: int | None = None,
) -> int:
    if rules:
        shelf.config.rules = rules
    with closing(Desk(shelf, host, port)) as desk:
        desk.start(path, rules, insist=insist)
        return _run(TrackerApp(desk))


def run_watcher(shelf: Shelf, fight: Fight) -> int:
    from tracker.ui.screens.watch import WatchScreen

    desk = Desk(shelf)
    return _run(TrackerApp(desk, WatchScreen(desk, fight.ruleset, fight.path)))


def _run(app: TrackerApp) -> int:
    repair_key_parser()
    sys.setswitchinterval(0.001)  # so that odds and forecasts in the background give way to keys
    app.run()
    return 2 if app.return_code else 0
