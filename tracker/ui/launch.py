"""Starting the app."""

import gc
import sys
from contextlib import closing
from pathlib import Path

from tracker.play.fight import Fight
from tracker.play.user_data import UserData
from tracker.ui.app import TrackerApp
from tracker.ui.app_state import AppState
from tracker.ui.escape import repair_key_parser

_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # few enough that a collection is no pause on the screen


def run_app(
    user_data: UserData,
    path: Path | None,
    rules: str | None,
    *,
    insist: bool,
    host: str = "",
    port: int | None = None,
) -> int:
    if rules:
        user_data.config.rules = rules
    with closing(AppState(user_data, host, port)) as app_state:
        app_state.start(path, rules, insist=insist)
        return _run(TrackerApp(app_state))


def run_watcher(user_data: UserData, fight: Fight) -> int:
    from tracker.ui.screens.watch import WatchScreen

    app_state = AppState(user_data)
    return _run(TrackerApp(app_state, WatchScreen(app_state, fight.ruleset, fight.path)))


def _run(app: TrackerApp) -> int:
    repair_key_parser()
    sys.setswitchinterval(0.0002)  # so that odds and forecasts in the background give way to keys
    gc.freeze()  # what the launch made lasts, so no key need wait while that is gone through
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    app.run()
    return 2 if app.return_code else 0
