"""What comes of a line."""

from collections.abc import Sequence

from msgspec import Struct

from tracker.engine.commands import Command
from tracker.engine.encounter import Encounter
from tracker.engine.events import Noted
from tracker.engine.journal import Open, Record
from tracker.engine.questions import Question, Unanswered


class Step(Struct, frozen=True):
    """What entering a line did, or in a preview, would do."""

    open: Open  # what is left to answer afterwards
    record: Record | None = None  # for the journal, if the action was finished
    notes: Sequence[Noted] = ()
    stop: Unanswered | None = None  # the question that it stopped at
    command: Command | None = None
    title: str = ""
    hints: Sequence[Noted] = ()
    after: Encounter | None = None
    short: str = ""  # if the line was a sentence, the short line that does the same
    load: str = ""  # text to put on the line
    outcomes: Sequence[str] = ()  # of its attacks and saves, as far as it got
    so_far: str = ""  # an unfinished attack's result, as far as it is known

    @property
    def question(self) -> Question | None:
        return self.stop.question if self.stop else None
