"""The preview of a correction far back in the log, which judges too many entries to do it on a key."""

import re
from collections.abc import Callable

from textual.dom import DOMNode

from tracker.engine.errors import Refused
from tracker.engine.events import Noted
from tracker.engine.text import narrow
from tracker.play.fight import Fight
from tracker.play.step import Step
from tracker.ui.background import Background, GiveWay

_ENTRIES_ON_A_KEY = 25
_SECONDS_BETWEEN_WORDS = 0.15  # so that it waits for a pause in the typing
_CORRECTION = re.compile(r" *(?:strike +([0-9]{1,7})|fix +([0-9]{1,7}) +\S)", re.IGNORECASE)


class BackgroundCorrection:
    """Previews any line, but leaves a slow one to a thread, and calls `ready` when that is done."""

    def __init__(self, owner: DOMNode, fight: Fight, ready: Callable[[], None]) -> None:
        self._owner, self._fight, self._ready = owner, fight, ready
        self._background = Background(owner, _SECONDS_BETWEEN_WORDS)
        self._wanted: object = None
        self._judged: Step | Refused | None = None

    def preview(self, line: str) -> Step:
        fight, found = self._fight, _CORRECTION.match(narrow(line))
        later = len(fight.journal.entries) - int(found[1] or found[2]) if found else 0
        if later <= _ENTRIES_ON_A_KEY:
            self.stop()
            return fight.preview(line) if line.strip() else fight.waiting
        wanted = line, len(fight.journal.records), fight.waiting.open
        if wanted != self._wanted:
            self._wanted, self._judged, copy = wanted, None, fight.copy()
            self._background.start(lambda give_way: self._work(wanted, copy, line, give_way))
        if isinstance(self._judged, Refused):
            raise self._judged
        if self._judged:
            fight.last_preview = line, self._judged
        return self._judged or Step(
            fight.waiting.open, hints=[Noted(f"Judging the {later:,} later entries again…", "quiet")]
        )

    def stop(self) -> None:
        self._wanted = None
        self._background.stop()

    def _work(self, wanted: object, fight: Fight, line: str, give_way: GiveWay) -> None:
        fight.give_way = give_way
        try:
            self._owner.call_later(self._take, wanted, fight.preview(line))
        except Refused as why:
            self._owner.call_later(self._take, wanted, why)

    def _take(self, wanted: object, judged: Step | Refused) -> None:
        if wanted == self._wanted:
            self._judged = judged
            self._ready()
