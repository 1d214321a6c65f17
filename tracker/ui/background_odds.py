"""Odds for the preview that never hold up a key: small ones at once, the rest in the background."""

from collections.abc import Callable
from functools import partial

from textual.dom import DOMNode

from tracker.engine.errors import Refused
from tracker.engine.ruleset import Span
from tracker.reports.chances import FULL_BUDGET, Chances, Query, budget
from tracker.ui.background import Background, GiveWay

_BUDGET_ON_A_KEY = 1_500
_REMEMBERED = 256


class BackgroundOdds:
    """Remembers odds, and works out the slow ones in a worker of its owner's, one query at a time."""

    def __init__(
        self, owner: DOMNode, ready: Callable[[], None], explain: Callable[[Exception], str]
    ) -> None:
        self._owner, self._ready, self._explain = owner, ready, explain
        self._known: dict[bytes, Chances] = {}
        self._wanted = b""
        self._background = Background(owner)

    def get(self, query: Query) -> Chances | None:
        """None until they are ready, when `ready` is called."""
        key = query.key
        if key not in self._known and key != self._wanted:
            self.stop()
            self._wanted = key
            if len(self._known) > _REMEMBERED:
                self._known = {}
            try:
                self._known[key] = query.answer(budget(_BUDGET_ON_A_KEY))
            except Refused:
                self._background.start(partial(self._work, key, query))
        return self._known.get(key)

    def stop(self) -> None:
        self._wanted = b""
        self._background.stop()

    def _work(self, key: bytes, query: Query, give_way: GiveWay) -> None:
        within_reason = budget(FULL_BUDGET)

        def spend(work: int) -> None:
            give_way()
            within_reason(work)

        try:
            answer = query.answer(spend)
        except Refused as why:
            answer = Chances([[Span(str(why), "quiet")]])
        except Exception as error:
            answer = Chances([[Span(self._explain(error), "error")]])
        self._known[key] = answer
        self._owner.call_later(self._ready)
