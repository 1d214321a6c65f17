"""Odds for the preview that never hold up a key: small ones at once, the rest in the background."""

import time
from collections.abc import Callable
from threading import Thread

from tracker.engine.errors import Refused
from tracker.engine.ruleset import Span
from tracker.reports.chances import FULL_BUDGET, Chances, Query, budget

_BUDGET_ON_A_KEY = 1_200
_QUIET_SECONDS = 0.03  # long enough for a key's frame to be drawn
_REMEMBERED = 256


class _Superseded(Exception):
    pass


class BackgroundOdds:
    def __init__(self, wake: Callable[[], object], log_crash: Callable[[Exception, str], str]) -> None:
        self._wake, self._log_crash = wake, log_crash
        self._known: dict[bytes, Chances] = {}
        self._wanted = b""
        self._quiet_at = 0.0
        self.worker: Thread | None = None

    def get(self, query: Query) -> Chances | None:
        """None until they are ready, when `wake` is called."""
        key = query.key
        self._quiet_at = time.monotonic() + _QUIET_SECONDS
        if key not in self._known and key != self._wanted:
            self._wanted = key
            if len(self._known) > _REMEMBERED:
                self._known = {}
            try:
                self._known[key] = query.answer(budget(_BUDGET_ON_A_KEY))
            except Refused:
                self.worker = Thread(target=self._work, args=(key, query), daemon=True)
                self.worker.start()
        return self._known.get(key)

    def stop(self) -> None:
        self._wanted = b""

    def _work(self, key: bytes, query: Query) -> None:
        spend = budget(FULL_BUDGET)

        def give_way(work: int) -> None:
            while (wait := self._quiet_at - time.monotonic()) > 0:
                time.sleep(wait)
            if key != self._wanted:
                raise _Superseded
            spend(work)

        try:
            answer = query.answer(give_way)
        except _Superseded:
            return
        except Refused as why:
            answer = Chances([[Span(str(why), "quiet")]])
        except Exception as error:
            answer = Chances([[Span(self._log_crash(error, "odds"), "error")]])
        self._known[key] = answer
        self._wake()
