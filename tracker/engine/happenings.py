"""What the rules can react to. Besides the events there are these, which are never stored."""

from collections.abc import Mapping

from msgspec import Struct

from tracker.engine.combatant import Combatant
from tracker.engine.commands import Command
from tracker.engine.damage import Wounded
from tracker.engine.events import Event


class TurnBegan(Struct, frozen=True):
    """A turn has begun, and is not merely resumed. It may yet be skipped."""

    who: str


class TurnEnding(Struct, frozen=True):
    """A turn is about to end, so what lasts until then is still there."""

    who: str


class ActionDone(Struct, frozen=True):
    """A command has been carried out."""

    command: Command
    before: Mapping[str, Combatant]
    round_before: int
    first_event: int  # its place among the scene's


Happening = Event | Wounded | TurnBegan | TurnEnding | ActionDone
