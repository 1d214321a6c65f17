"""What a fight has done to a combatant, besides its pools."""

from collections.abc import Iterable

import msgspec

from tracker.engine.creature import Creature
from tracker.engine.effects import AnyEffect, Edge, Label, SavingThrow, Upkeep
from tracker.engine.saved import Saved
from tracker.engine.text import comparable

DOWN, DEAD = "down", "dead"
FLED, SURRENDERED, WAITING, GONE = "fled", "surrendered", "waiting", "gone"
_SPELLINGS = {"paralysed": "paralyzed", "paralyzed": "paralysed"}


class Override(Saved, frozen=True):
    """Being down, or standing, whatever the pools say."""

    down: bool
    cause: str = ""  # completes "down from"

    def __str__(self) -> str:
        return self.cause


STANDING = Override(down=False)


def downed_by(cause: str) -> Override:
    return Override(down=True, cause=cause)


class Condition(Saved, frozen=True):
    """Something that is true of a combatant for a while, such as `prone`.

    It ends at the `edge` of the `turns`-th turn that `anchor` starts; with no anchor, never.
    """

    name: str
    anchor: str = ""
    edge: Edge = "end"
    turns: int = 1
    counting: bool = False  # the anchor's present turn began after this was applied
    value: int | None = None  # set when a ruleset keeps a number here
    effects: tuple[AnyEffect, ...] = ()
    save: SavingThrow | None = None  # offered as each such turn ends, and only success ends it
    usual_effects: tuple[AnyEffect, ...] = ()  # which brackets or a definition take the place of
    upkeep: Upkeep | None = None
    source: str = ""  # the id of whoever gave it, unless that was the GM


def has_brackets(effects: Iterable[AnyEffect]) -> bool:
    """Whether a condition with these effects was given any of them in writing."""
    return any(effect.source and not isinstance(effect, Label) for effect in effects)


def spellings_of(condition: str) -> tuple[str, str]:
    """Its comparable name, and the other way to spell that if there is one."""
    name = comparable(condition)
    return name, _SPELLINGS.get(name, name)


class Status(Saved, frozen=True):
    """All of a combatant that belongs to one fight."""

    initiative: int | None = None
    squad: str = ""  # copies added together share it, and with it one initiative roll
    hidden: bool = False
    in_hand: str = ""
    empty: tuple[str, ...] = ()
    spent: dict[str, int] = msgspec.field(default_factory=dict)  # uses, or rounds to wait, by what has them
    conditions: tuple[Condition, ...] = ()
    # What the ruleset keeps for itself. These have clocks like conditions, but the GM's never replace one.
    rule_states: tuple[Condition, ...] = ()
    override: Override | None = None
    killed: bool = False  # dead, whatever the pools say
    out: str = ""  # `FLED`, `SURRENDERED`, `WAITING` or `GONE`
    arrives: int = 0  # the round that it is waiting for
    turns_left: int = 0  # if it stays only so long
    was_at_half: bool = False
    healing_stopped_by: str = ""  # a type of damage that it has taken since it could last regenerate
    origin: str = ""  # fingerprint of its library entry when this fight last saw it
    saved_as: Creature | None = None  # its entry in the party, as this fight last saw it
