from contextlib import ExitStack, closing

import pytest

from tests.ui.gm import GM, HUNT
from tracker.play.user_data import UserData
from tracker.ui.app_state import AppState


@pytest.fixture
def host(folder):
    """Opens the app on a fight, and turns the phones on, on loopback."""
    with ExitStack() as stack:

        def start(*lines, rules="prismatic", port=0):
            app_state = AppState(UserData(folder, seed=1), "127.0.0.1", port)
            app_state.start(app_state.user_data.folder.named("Hunt"), rules)
            for line in lines:
                app_state.fight.submit(line)
            return stack.enter_context(closing(GM(app_state))).press("phones<enter>")

        yield start


@pytest.fixture
def hunt(host, folder):
    yield host(*HUNT).press("<escape>")
    assert not (folder / "errors.log").exists(), (folder / "errors.log").read_text(encoding="utf-8")
