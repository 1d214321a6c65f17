from contextlib import ExitStack, closing

import pytest

from tests.ui.gm import GM
from tracker.shelf import Shelf
from tracker.ui.desk import Desk


@pytest.fixture
def gm(folder):
    """Opens the app on a fight with those lines in it, or with no lines on whatever a launch shows."""
    with ExitStack() as stack:

        def sit_down(*lines, rules="prismatic", size=(80, 24), name="Hunt"):
            shelf = Shelf(folder, seed=1)
            desk = Desk(shelf)
            desk.start(shelf.folder.named(name) if lines else shelf.to_resume(), rules if lines else None)
            for line in lines:
                desk.fight.submit(line)
            return stack.enter_context(closing(GM(desk, size)))

        yield sit_down
    assert not (folder / "errors.log").exists(), (folder / "errors.log").read_text(encoding="utf-8")
