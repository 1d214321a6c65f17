"""Everything that can happen in a fight. The state is the fold of these, with no ruleset involved."""

from typing import Literal

from tracker.engine.combatant import Combatant, Condition, Creature, Life, Pool, Saved, Weapon

# What a piece of text means. The screen gives each a style.
Tone = Literal[
    "", "quiet", "strong", "good", "bad", "great", "warning", "error", "round", "turn", "clock",
    "pc", "foe", "key", "cursor",
]  # fmt: skip


class _Event(Saved, frozen=True, tag_field="is"):
    pass


class Joined(_Event, frozen=True, tag="joined"):
    combatant: Combatant


class Left(_Event, frozen=True, tag="left"):
    who: str


class Changed(_Event, frozen=True, tag="changed"):
    """New values for some of a combatant's fields. None leaves a field alone."""

    who: str
    name: str | None = None
    pc: bool | None = None
    hidden: bool | None = None
    initiative: int | None = None
    stats: dict[str, int | str] | None = None
    life: Life | None = None
    traits: tuple[str, ...] | None = None
    weapons: tuple[Weapon, ...] | None = None
    in_hand: str | None = None
    override: str | None = None
    notes: tuple[str, ...] | None = None
    origin: str | None = None


class PoolChanged(_Event, frozen=True, tag="pool"):
    who: str
    pool: str
    by: int


class PoolSet(_Event, frozen=True, tag="pool set"):
    who: str
    pool: str
    to: Pool | None = None


class WeaponSet(_Event, frozen=True, tag="weapon"):
    who: str
    weapon: str
    empty: bool


class ConditionSet(_Event, frozen=True, tag="condition"):
    who: str
    condition: Condition


class ConditionEnded(_Event, frozen=True, tag="condition ended"):
    who: str
    name: str


class Moved(_Event, frozen=True, tag="moved"):
    who: str
    side: Literal["before", "after"]
    anchor: str


class RoundStarted(_Event, frozen=True, tag="round"):
    number: int


class TurnStarted(_Event, frozen=True, tag="turn"):
    who: str


class TurnEnded(_Event, frozen=True, tag="turn ended"):
    who: str


class HouseRuleSet(_Event, frozen=True, tag="house rule"):
    rule: str
    value: str


class Ended(_Event, frozen=True, tag="ended"):
    pass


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


class Noted(_Event, frozen=True, tag="note"):
    text: str
    tone: Tone = ""


Event = (
    Joined | Left | Changed | PoolChanged | PoolSet | WeaponSet | ConditionSet | ConditionEnded | Moved
    | RoundStarted | TurnStarted | TurnEnded | HouseRuleSet | Ended | Stored | Resolved | Noted
)  # fmt: skip
