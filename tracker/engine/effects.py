"""What tags, traits, conditions and options do. Their text is read once, and the rules use only this."""

import re
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from tracker.engine.dice import Dice
from tracker.engine.saved import Saved

# The kinds that mean the same in every ruleset, each with the fields of an `Effect` that it fills.
NUMBER_CHANGE = "number"  # adds `amount` to the sheet's number called `subject`
MODIFIER = "modifier"  # a trait such as `WIS +2`: the `amount` for tests of `subject`
DAMAGE_EACH_TURN = "damage each turn"  # `amount` or `dice`, of the type or off the pool `subject`
HEALING_EACH_TURN = "healing each turn"  # likewise
NO_TURN = "no turn"  # with an `amount`, only in that round
SIDE = "side"  # the bearer is on the side `subject`
FLAT_DAMAGE = "flat damage"  # `amount` more on the bearer's attacks
IGNORES = "ignores"  # `amount`, or all, of the target's number called `subject`
LABEL = "label"  # nothing: it was written beside an effect, and is only shown
ATTACKS = "attacks"  # the weapon attacks `amount` times
MULTIATTACK = "multiattack"  # an attack that names no weapon uses `subject`, `amount` times if given
AREA = "area"  # one attack falls on every target
SPREAD = "spread"  # each attacker gets one of the targets
USES = "uses"  # `amount` of them, of the weapon or item, or of the ability called `subject`
USES_PER_REST = "uses per rest"  # likewise
RECHARGE = "recharge"  # one use, which a d6 that shows `amount` or more brings back
HEALS = "heals"  # using it heals `amount` or `dice`, in the pool `subject` if given
GIVES = "gives"  # using it applies `gives`
TRIGGER = "trigger"  # at the moment `subject` of an attack, it applies `gives` or says `announces`
MORALE = "morale"  # a 2d6 above `amount` makes it flee
VERSUS = "versus"  # a test must reach `amount`
ENDS = "ends"  # a test that succeeds ends the condition `subject`


class Effect(Saved, frozen=True):
    """One thing that a piece of text does, such as `Reload 6` or `Fire Resistance 2`.

    A ruleset names its own kinds, and decides which of the other fields each kind fills.
    """

    kind: str
    subject: str = ""  # what it concerns: a type of damage, a skill, a condition
    amount: int | None = None
    sides: int | None = None  # of the dice that it brings
    against: str = ""  # what resists it
    source: str = ""  # the tag, trait or words in brackets that say this and nothing else
    cause: str = ""  # the name that the log gives as the reason for it
    dice: Dice | None = None
    gives: "NewCondition | None" = None
    announces: str = ""
    parts: "tuple[Effect, ...]" = ()  # what it brings when it is used by name


class SavingThrow(Saved, frozen=True):
    """The test that ends a condition: `dex vs 12`."""

    stat: str
    versus: int | None = None

    def __str__(self) -> str:
        return self.stat if self.versus is None else f"{self.stat} vs {self.versus}".strip()


class NewCondition(Saved, frozen=True, tag_field="is", tag="condition"):
    """A condition that is yet to be applied.

    It lasts `turns` of the bearer's, until the `edge` of the anchor's next turn, until a save, or for good.
    """

    name: str
    turns: int | Dice | None = None
    anchor: str | None = None  # an id, or the start of a name
    edge: Literal["start", "end"] = "end"
    save: SavingThrow | None = None
    effects: tuple[Effect, ...] = ()

    @property
    def is_timed(self) -> bool:
        return bool(self.turns or self.anchor or self.save)


class Figure(Struct, frozen=True):
    """A number of the sheet as it stands, with the effects that changed it."""

    value: int
    causes: tuple[Effect, ...] = ()

    def __str__(self) -> str:
        return f"{self.value}{because(self.causes)}"

    def against(self, attack: Iterable[Effect], stat: str) -> "Figure":
        """What is left of it once those effects of an attack have ignored their share."""
        value, causes = self.value, self.causes
        for effect in attack:
            if effect.kind == IGNORES and effect.subject == stat and value > 0:
                ignored = value if effect.amount is None else min(value, effect.amount)
                value -= ignored
                causes += (Effect(IGNORES, stat, -ignored, cause=effect.cause),)
        return Figure(value, causes)


def because(causes: Iterable[Effect]) -> str:
    """What follows a number that effects have changed: ` (shielded +3)`, or nothing."""
    reasons = ", ".join(f"{effect.cause} {effect.amount or 0:+}" for effect in causes)
    return f" ({reasons})" if reasons else ""


def as_written(effects: Iterable[Effect]) -> str:
    """`d6 each turn, Defense -1`"""
    return ", ".join(effect.source for effect in effects if effect.source)


def effect_from(kind: str, found: re.Match[str], source: str = "") -> Effect:
    """Fill an effect from whichever of the groups `subject`, `amount`, `sides` and `against` matched."""
    groups = found.groupdict()
    amount, sides = groups.get("amount"), groups.get("sides")
    return Effect(
        kind,
        subject=groups.get("subject") or "",
        amount=int(amount) if amount else None,
        sides=int(sides) if sides else None,
        against=groups.get("against") or "",
        source=source,
    )


def of_kind(kind: str, effects: Iterable[Effect]) -> list[Effect]:
    return [effect for effect in effects if effect.kind == kind]


def amount_of(kind: str, effects: Iterable[Effect]) -> int:
    """That of the first effect of this kind, or 0."""
    for effect in effects:
        if effect.kind == kind:
            return effect.amount or 0
    return 0


def has_kind(kind: str, effects: Iterable[Effect]) -> bool:
    for effect in effects:  # noqa: SIM110 (a forecast calls this so often that `any` is too slow)
        if effect.kind == kind:
            return True
    return False
