"""Odds for the preview that never hold up a key: small ones at once, the rest in the background."""

import time
from collections.abc import Callable
from functools import partial

from textual.dom import DOMNode

from tracker.engine.errors import Refused
from tracker.engine.ruleset import Span
from tracker.reports.chances import FULL_BUDGET, Chances, Query, budget
from tracker.ui.gate import BACKGROUND

_BUDGET_ON_A_KEY = 1_200
_QUIET_SECONDS = 0.03  # long enough for a key's frame to be drawn
_REMEMBERED = 256


class _Superseded(Exception):
    """The line has changed, so these odds are no longer wanted."""


class BackgroundOdds:
    """Remembers odds, and works out the slow ones in a worker of its owner's, one query at a time."""

    def __init__(
        self, owner: DOMNode, ready: Callable[[], None], explain: Callable[[Exception], str]
    ) -> None:
        self._owner, self._ready, self._explain = owner, ready, explain
        self._known: dict[bytes, Chances] = {}
        self._wanted = b""
        self._quiet_at = 0.0

    def get(self, query: Query) -> Chances | None:
        """None until they are ready, when `ready` is called."""
        key = query.key
        self._quiet_at = time.monotonic() + _QUIET_SECONDS
        if key not in self._known and key != self._wanted:
            self._wanted = key
            if len(self._known) > _REMEMBERED:
                self._known = {}
            try:
                self._known[key] = query.answer(budget(_BUDGET_ON_A_KEY))
            except Refused:
                self._owner.run_worker(partial(self._work, key, query), "odds", BACKGROUND, thread=True)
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
            answer = Chances([[Span(self._explain(error), "error")]])
        self._known[key] = answer
        self._owner.call_later(self._ready)
