from contextlib import ExitStack, closing

import pytest
from hypothesis import HealthCheck, Phase, settings

from tests.table import Table
from tracker.play.user_data import UserData

_ALWAYS = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
# Shrinking a failed fight can take many minutes, so that is left to the long profile.
_NO_SHRINKING = [Phase.explicit, Phase.generate]
settings.register_profile("quick", max_examples=60, derandomize=True, phases=_NO_SHRINKING, **_ALWAYS)
settings.register_profile("long", max_examples=3000, **_ALWAYS)
settings.load_profile("quick")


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
