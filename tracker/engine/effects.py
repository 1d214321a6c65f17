"""What tags, traits, conditions and options do. Their text is read once, and the rules use only these."""

import re
from collections.abc import Iterable
from typing import Any, Literal, TypeVar, overload

from tracker.engine import limits
from tracker.engine.dice import Dice
from tracker.engine.saved import Saved

# Numbers that effects can change, though no sheet has to give them.
DAMAGE, SAVES, MORALE = "damage", "saves", "morale"

Edge = Literal["start", "end"]


class _Effect(Saved, frozen=True, kw_only=True, tag_field="is"):
    """One thing that a piece of text does. Its tag is its name in a save."""

    source: str = ""  # the tag, trait or words in brackets that say this and nothing else
    cause: str = ""  # the name that the log gives as the reason for it


class Effect(_Effect, frozen=True, tag="own"):
    """One of a ruleset's own, such as `Reload 6`. The ruleset names its kind, and says what it means."""

    kind: str
    subject: str = ""
    amount: int | None = None


class Label(_Effect, frozen=True, tag="label"):
    """Words that stand beside an effect, and are only shown."""


class ByHand(_Effect, frozen=True, tag="by hand"):
    """Words that seem to be a rule, which no rule reads. They are the GM's to carry out."""


class NumberChange(_Effect, frozen=True, tag="number"):
    """`Defense +2`, `damage +1`, `saves -2`"""

    stat: str
    by: int


class MaximumChange(_Effect, frozen=True, tag="maximum"):
    """`max HP +5`"""

    pool: str
    by: int


class Modifier(_Effect, frozen=True, tag="modifier"):
    """A trait such as `WIS +2`, for tests of that stat."""

    stat: str
    by: int


class Ignores(_Effect, frozen=True, tag="ignores"):
    """The bearer's attacks ignore so much, or all, of one of the target's numbers."""

    stat: str
    amount: int | None = None


class DamageEachTurn(_Effect, frozen=True, tag="damage each turn"):
    """`d6 fire each turn`"""

    amount: int | Dice
    type_or_pool: str = ""
    at: Edge = "start"


class HealingEachTurn(_Effect, frozen=True, tag="healing each turn"):
    """`Regenerates 3 (unless fire)`"""

    amount: int | Dice
    pool: str = ""
    at: Edge = "start"
    unless: tuple[str, ...] = ()  # types of damage, which stop it for a turn


class NoHealing(_Effect, frozen=True, tag="no healing"):
    """Nothing heals the bearer."""


class SkipsTurn(_Effect, frozen=True, tag="no turn"):
    """`no turn`"""

    only_in_round: int | None = None


class ChangesSide(_Effect, frozen=True, tag="side"):
    """`side foes`, which is a charm."""

    side: str


class Defence(_Effect, frozen=True, tag="defence"):
    """`resists slashing unless magic`. With no `types`, it meets all damage."""

    level: Literal["immune", "resists", "vulnerable"]
    types: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    dice: int | None = None  # in rules where it meets only so many

    def meets(self, types: frozenset[str]) -> bool:
        return types.isdisjoint(self.unless) and not (self.types and types.isdisjoint(self.types))


class OfType(_Effect, frozen=True, tag="type"):
    """The damage is of this type."""

    type: str


class Morale(_Effect, frozen=True, tag="morale"):
    """`Morale 7`"""

    score: int


class Fearless(_Effect, frozen=True, tag="fearless"):
    """The bearer never flees from a morale check."""


class AttackCount(_Effect, frozen=True, tag="attacks"):
    """The weapon attacks so many times."""

    count: int


class Multiattack(_Effect, frozen=True, tag="multiattack"):
    """One of the weapons that an attack uses when it names none."""

    weapon: str
    count: int | None = None


class Area(_Effect, frozen=True, tag="area"):
    """One attack falls on every target."""

    except_against: str = ""  # the kind of an effect that the targets have


class Spread(_Effect, frozen=True, tag="spread"):
    """Each attacker gets one of the targets."""


class Limit(_Effect, frozen=True, tag="limit"):
    """How often something can be used, and what refills it."""

    uses: int = 1
    refill: Literal["never", "turn", "fight", "rest", "day", "roll", "rounds"] = "never"
    needs: int | Dice = 0  # the least that the d6 must show, or the rounds that must pass
    of: str = ""  # the name of an ability that is no weapon or item

    @property
    def recharges(self) -> bool:
        return self.refill in ("roll", "rounds")

    @property
    def outlasts_the_fight(self) -> bool:
        return self.refill not in ("turn", "fight", "rounds")


class Spends(_Effect, frozen=True, tag="spends"):
    """Using the weapon or item takes so many uses of an ability that has its own `Limit`."""

    of: str
    count: int = 1


class Heals(_Effect, frozen=True, tag="heals"):
    """Using the item heals."""

    amount: int | Dice
    pool: str = ""


class Gives(_Effect, frozen=True, tag="gives"):
    """Using the item gives a condition."""

    condition: "NewCondition"


class ForcesSave(_Effect, frozen=True, tag="forces a save"):
    """`WIS save or paralysed`: an attack with no attack roll, or what hangs on a test."""

    consequence: "Consequence"


class Trigger(_Effect, frozen=True, tag="trigger"):
    """`on hit: prone`, `on death: d6`, `at half: enraged`"""

    moment: str
    consequence: "Consequence"


class ExtraDice(_Effect, frozen=True, tag="extra dice"):
    """More dice for an attack. With no `sides`, their `type` tells the ruleset their size."""

    count: int = 1
    sides: int | None = None
    type: str = ""


class GivesOnReaching(_Effect, frozen=True, tag="gives on reaching"):
    """An attack gives a condition if it reaches a number, or the target's score of that name."""

    condition: "NewCondition"
    score: int | str


class Bundle(_Effect, frozen=True, tag="bundle"):
    """Effects that an attack takes on when it names them."""

    name: str
    parts: "tuple[AnyEffect, ...]" = ()


class Versus(_Effect, frozen=True, tag="versus"):
    """The number that a test must reach."""

    number: int


class Ends(_Effect, frozen=True, tag="ends"):
    """A test that succeeds ends this condition."""

    condition: str


AnyEffect = (
    Effect | Label | ByHand | NumberChange | MaximumChange | Modifier | Ignores | DamageEachTurn
    | HealingEachTurn | NoHealing | SkipsTurn | ChangesSide | Defence | OfType | Morale | Fearless
    | AttackCount | Multiattack | Area | Spread | Limit | Spends | Heals | Gives | ForcesSave | Trigger
    | ExtraDice | GivesOnReaching | Bundle | Versus | Ends
)  # fmt: skip
Kind = TypeVar("Kind", bound=_Effect)


class SavingThrow(Saved, frozen=True):
    """`dex vs 12`, or `dex or str`, which takes the better."""

    stat: str
    versus: int | None = None
    other_stat: str = ""

    def __str__(self) -> str:
        stats = f"{self.stat} or {self.other_stat}" if self.other_stat else self.stat
        return stats if self.versus is None else f"{stats} vs {self.versus}".strip()


class Upkeep(Saved, frozen=True):
    """Something lasts only while that combatant has that condition."""

    who: str
    condition: str


class NewCondition(Saved, frozen=True, tag_field="is", tag="condition"):
    """A condition that is yet to be applied.

    It lasts `turns` of the bearer's, until the `edge` of the anchor's next turn, until a save, or for good.
    """

    name: str
    turns: int | Dice | None = None
    anchor: str | None = None  # an id, or the start of a name
    edge: Edge = "end"
    save: SavingThrow | None = None
    effects: tuple[AnyEffect, ...] = ()
    upkeep: Upkeep | None = None
    in_rounds: bool = False  # the GM's word for its turns, which the log repeats

    @property
    def is_timed(self) -> bool:
        return bool(self.turns or self.anchor or self.save or self.upkeep)


class Consequence(Saved, frozen=True):
    """What falls on someone. With a `save`, it falls only on those who fail."""

    save: SavingThrow | None = None
    damage: int | Dice | None = None
    type_or_pool: str = ""
    half: bool = False  # those who pass take half of the damage
    conditions: tuple[NewCondition, ...] = ()
    announces: str = ""
    is_what_is_left: bool = False  # the damage is what its source has left of the main pool


@overload
def of_kind(kind: str, effects: Iterable[AnyEffect]) -> list[Effect]: ...
@overload
def of_kind(kind: type[Kind], effects: Iterable[AnyEffect]) -> list[Kind]: ...
def of_kind(kind: Any, effects: Iterable[AnyEffect]) -> list[Any]:
    """By their class, or for a ruleset's own, by the name of their kind."""
    if isinstance(kind, str):
        return [effect for effect in effects if type(effect) is Effect and effect.kind == kind]
    return [effect for effect in effects if type(effect) is kind]


def amount_of(kind: str, effects: Iterable[AnyEffect]) -> int:
    """That of the first of a ruleset's own effects of this kind, or 0."""
    found = of_kind(kind, effects)
    return found[0].amount or 0 if found else 0


def effect_from(kind: str, found: re.Match[str], source: str = "") -> Effect:
    """A ruleset's own, filled from whichever of the groups `subject` and `amount` matched."""
    groups = found.groupdict()
    amount = limits.number(groups["amount"]) if groups.get("amount") else None
    return Effect(kind, groups.get("subject") or "", amount, source=source)


def as_written(effects: Iterable[AnyEffect]) -> str:
    """`d6 each turn, Defense -1`"""
    return ", ".join(dict.fromkeys(effect.source for effect in effects if effect.source))
