"""Slow work in a thread, which stands still while the GM's keys are being handled."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from textual.dom import DOMNode

from tracker.ui.gate import BACKGROUND, GatedApp

GiveWay = Callable[[], None]
JOB = "job"  # the name of each worker
_SECONDS_FOR_A_FRAME = 0.03
_SECONDS_BETWEEN_LOOKS = 0.01


class _Superseded(BaseException):
    """The work is no longer wanted. Like a cancelled task, it must pass whatever guards against faults."""


class Background:
    """Runs one job at a time for its owner. A job calls `give_way` often, which waits, or ends it."""

    def __init__(self, owner: DOMNode, lull: float = _SECONDS_FOR_A_FRAME) -> None:
        """`lull` is how long after a key the work goes on."""
        self._owner, self._lull = owner, lull
        self._job: object = None

    def start(self, job: Callable[[GiveWay], None]) -> None:
        self._job, app = job, cast(GatedApp, self._owner.app)

        def give_way() -> None:
            while self._job is job and time.monotonic() < app.busy_until + self._lull:
                time.sleep(_SECONDS_BETWEEN_LOOKS)
            if self._job is not job:
                raise _Superseded

        def run() -> None:
            with suppress(_Superseded):
                give_way()
                job(give_way)

        self._owner.run_worker(run, JOB, BACKGROUND, thread=True)

    def stop(self) -> None:
        self._job = None
