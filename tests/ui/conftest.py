from contextlib import ExitStack, closing

import pytest

from tests.ui.gm import GM
from tracker.play.user_data import UserData
from tracker.ui.app_state import AppState


@pytest.fixture
def gm(folder):
    """Opens the app on a fight with those lines in it, or with no lines on whatever a launch shows."""
    with ExitStack() as stack:

        def sit_down(*lines, rules="prismatic", size=(80, 24), name="Hunt"):
            user_data = UserData(folder, seed=1)
            app_state = AppState(user_data)
            app_state.start(
                user_data.folder.named(name) if lines else user_data.to_resume(), rules if lines else None
            )
            for line in lines:
                app_state.fight.submit(line)
            return stack.enter_context(closing(GM(app_state, size)))

        yield sit_down
    assert not (folder / "errors.log").exists(), (folder / "errors.log").read_text(encoding="utf-8")
