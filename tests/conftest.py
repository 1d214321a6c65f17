import gc
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings

from tests.table import Table
from tracker.play.user_data import UserData
from tracker.storage import files

_ALWAYS = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
# Shrinking a failed fight can take many minutes, so that is left to the long profile.
_NO_SHRINKING = [Phase.explicit, Phase.generate]
settings.register_profile("quick", max_examples=60, derandomize=True, phases=_NO_SHRINKING, **_ALWAYS)
settings.register_profile("long", max_examples=3000, **_ALWAYS)
settings.load_profile("quick")

_TESTS = Path(__file__).parent
# These fuzz, or drive real processes.
_SLOW = {
    "language/test_no_misreads.py",
    "phones/test_browser.py",
    "play/test_corrected_equals_fresh.py",
    "storage/test_disasters.py",
    "storage/test_in_step.py",
    "test_any_text.py",
    "test_state_machine.py",
    "ui/test_terminal.py",
}


def pytest_configure(config):
    config.addinivalue_line("markers", 'slow: left out of the quick tests, which are -m "not slow"')


def pytest_itemcollected(item):
    if item.path.relative_to(_TESTS).as_posix() in _SLOW:
        item.add_marker("slow")


def pytest_sessionstart():
    gc.set_threshold(10_000)  # nearly all that a test makes dies young


def pytest_runtest_logfinish():
    """What outlives a test, as in Textual's caches, is not searched for garbage again in each later one."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def _no_waiting_for_the_disk(request, monkeypatch):
    """Only the tests of storage, and the processes that tests start, really sync."""
    if not request.path.is_relative_to(_TESTS / "storage"):
        monkeypatch.setattr(files, "_sync", lambda descriptor: None)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """No test touches the real saves."""
    monkeypatch.setenv("TRACKER_SAVES", str(tmp_path / "saves"))
    return tmp_path / "saves"


@pytest.fixture
def user_data(folder):
    return UserData(folder, seed=1)


@pytest.fixture
def fight(user_data):
    """Starts a fight, and types its first lines."""
    with ExitStack() as stack:

        def start(*lines, rules="prismatic", name="fight"):
            table = stack.enter_context(closing(Table(user_data, name, rules)))
            table.type(*lines)
            return table

        yield start
