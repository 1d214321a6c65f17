"""Everything that can happen in a fight. Replaying these gives the state, with no ruleset involved."""

from typing import Any, Literal

from tracker.engine.combatant import Combatant
from tracker.engine.creature import Creature
from tracker.engine.effects import AnyEffect
from tracker.engine.saved import Saved
from tracker.engine.sheet import Pool, Sheet
from tracker.engine.status import Condition, Status

# What a piece of text means. The screen gives each a style, and no logic reads it.
Tone = Literal[
    "", "quiet", "strong", "good", "bad", "great", "warning", "error", "round", "turn", "clock",
    "pc", "foe", "key", "cursor", "loud", "loud good", "loud bad", "loud great", "loud pc", "loud foe",
    "paper",
]  # fmt: skip


class _Event(Saved, frozen=True, tag_field="is"):
    """One fact in a fight's record. Its tag is its name in a save."""


class Joined(_Event, frozen=True, tag="joined"):
    """A combatant enters the fight, whole."""

    combatant: Combatant
    returns: bool = False  # it had left, and has its id again


class Renewed(_Event, frozen=True, tag="renewed"):
    """A member of the party takes on a newer sheet, and keeps its place."""

    combatant: Combatant


class Left(_Event, frozen=True, tag="left"):
    """A combatant is taken out of the fight. Its id stays used."""

    who: str
    never_was: bool = False  # its `add` was struck


class SheetChanged(_Event, frozen=True, tag="sheet"):
    """Those parts of a combatant's sheet become what they are in `to`."""

    who: str
    parts: tuple[str, ...]
    to: Sheet = Sheet()

    @classmethod
    def of(cls, who: str, **parts: Any) -> "SheetChanged":
        return cls(who, tuple(parts), Sheet(**parts))


class StatusChanged(_Event, frozen=True, tag="status"):
    """Those parts of a combatant's status become what they are in `to`."""

    who: str
    parts: tuple[str, ...]
    to: Status = Status()

    @classmethod
    def of(cls, who: str, **parts: Any) -> "StatusChanged":
        return cls(who, tuple(parts), Status(**parts))


class PoolChanged(_Event, frozen=True, tag="pool"):
    """A pool goes up or down, within its bounds. As a difference, it stays right after a correction."""

    who: str
    pool: str
    by: int


class PoolSet(_Event, frozen=True, tag="pool set"):
    """A pool is made or replaced; with no `to`, taken off the sheet."""

    who: str
    pool: str
    to: Pool | None = None


class WeaponSet(_Event, frozen=True, tag="weapon"):
    """A weapon is emptied or filled."""

    who: str
    weapon: str
    empty: bool


class ConditionSet(_Event, frozen=True, tag="condition"):
    """A condition begins, in place of any with that name."""

    who: str
    condition: Condition


class ConditionEnded(_Event, frozen=True, tag="condition ended"):
    """A condition is lifted before its time, if the combatant has it."""

    who: str
    name: str


class RuleStateSet(_Event, frozen=True, tag="rule state"):
    """The ruleset keeps a number on a combatant, in place of any with that name."""

    who: str
    state: Condition


class RuleStateEnded(_Event, frozen=True, tag="rule state ended"):
    """The ruleset drops the number of that name, if it has one."""

    who: str
    name: str


class Moved(_Event, frozen=True, tag="moved"):
    """A combatant takes a new place in the order, beside the anchor."""

    who: str
    side: Literal["before", "after"]
    anchor: str


class RoundStarted(_Event, frozen=True, tag="round"):
    """A round begins, in which everyone is owed a turn."""

    number: int


class TurnStarted(_Event, frozen=True, tag="turn"):
    """A turn begins, or a held one resumes."""

    who: str
    joins: bool = False  # those who are up stay up


class TurnLost(_Event, frozen=True, tag="turn lost"):
    """One of several is not up after all. Its turn still ends with theirs."""

    who: str


class TurnHeld(_Event, frozen=True, tag="turn held"):
    """One of several is no longer up, and is still owed its turn."""

    who: str


class Acted(_Event, frozen=True, tag="acted"):
    """One of several who are up has done its part."""

    who: str


class Remembered(_Event, frozen=True, tag="remembered"):
    """The ruleset keeps a number until the turn passes."""

    key: str
    value: int


class SideMoved(_Event, frozen=True, tag="side moved"):
    """A side's turn now comes just before or after that of another."""

    side: str
    place: Literal["before", "after"]
    anchor: str


class Defined(_Event, frozen=True, tag="defined"):
    """Every condition, trait and tag of this name has these effects from now on."""

    name: str
    effects: tuple[AnyEffect, ...] = ()
    replaced: str | None = None  # the campaign's wording, for undo. None if the campaign is not written to


class MoraleShaken(_Event, frozen=True, tag="morale"):
    """A side has come to moments that call for a morale check, each of which does so only once."""

    side: str
    moments: tuple[str, ...]


class TurnEnded(_Event, frozen=True, tag="turn ended"):
    """A turn is over for this round."""

    who: str


class HouseRuleSet(_Event, frozen=True, tag="house rule"):
    """A house rule changes, for this fight alone."""

    rule: str
    value: str


class Ended(_Event, frozen=True, tag="ended"):
    """The fight is over."""


class Stored(_Event, frozen=True, tag="stored"):
    """A write to the library, with what it replaced, so that undo can take it back."""

    new: Creature
    old: Creature | None = None


class Resolved(_Event, frozen=True, tag="resolved"):
    """How an attack or plain damage came out, for the odds and the recap."""

    target: str
    by: str = ""
    outcome: str = ""
    damage: int = 0
    extras: tuple[str, ...] = ()
    weapon: str = ""  # its name, if the attacker used several at once


class Noted(_Event, frozen=True, tag="note"):
    """A line of the log. The kinds below it are those that some logic tells apart."""

    text: str
    tone: Tone = ""


class Warned(Noted, frozen=True, tag="warning"):
    """The action stretched the rules, or left something undone."""

    tone: Tone = "warning"


class Expired(Noted, frozen=True, tag="expired"):
    """A condition's time ran out. A correction works these out afresh."""

    tone: Tone = "clock"


class Reminded(Noted, frozen=True, tag="reminder"):
    """What the ruleset says as a turn starts. A correction works these out afresh."""

    tone: Tone = "clock"


class RoundAnnounced(Noted, frozen=True, tag="round note"):
    """The heading of a new round."""

    tone: Tone = "round"


class TurnAnnounced(Noted, frozen=True, tag="turn note"):
    """Who is up. The log leaves these out."""

    tone: Tone = "turn"


Event = (
    Joined | Renewed | Left | SheetChanged | StatusChanged
    | PoolChanged | PoolSet | WeaponSet | ConditionSet | ConditionEnded
    | RuleStateSet | RuleStateEnded | Moved | RoundStarted | TurnStarted | TurnEnded | HouseRuleSet | Ended
    | Stored | Resolved | Noted | Warned | Expired | Reminded | RoundAnnounced | TurnAnnounced
    | TurnLost | TurnHeld | Acted | Remembered | SideMoved | Defined | MoraleShaken
)  # fmt: skip
