from contextlib import ExitStack, closing

import pytest

from tests.ui.gm import GM, HUNT
from tracker.shelf import Shelf
from tracker.ui.desk import Desk


@pytest.fixture
def host(folder):
    """Opens the app on a fight, and turns the phones on, on loopback."""
    with ExitStack() as stack:

        def start(*lines, rules="prismatic", port=0):
            desk = Desk(Shelf(folder, seed=1), "127.0.0.1", port)
            desk.start(desk.shelf.folder.named("Hunt"), rules)
            for line in lines:
                desk.fight.submit(line)
            return stack.enter_context(closing(GM(desk))).press("phones<enter>")

        yield start


@pytest.fixture
def hunt(host, folder):
    yield host(*HUNT).press("<escape>")
    assert not (folder / "errors.log").exists(), (folder / "errors.log").read_text(encoding="utf-8")
