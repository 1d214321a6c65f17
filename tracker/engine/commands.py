"""A line, understood. This is what a save stores, so that no line is ever read twice."""

from collections.abc import Sequence
from itertools import cycle
from typing import Literal, get_args

from msgspec import field

from tracker.engine.combatant import Combatant
from tracker.engine.creature import Creature
from tracker.engine.dice import Dice
from tracker.engine.draft import Draft
from tracker.engine.effects import (
    AnyEffect,
    DamageEachTurn,
    ForcesSave,
    HealingEachTurn,
    Limit,
    NewCondition,
    Spread,
    of_kind,
)
from tracker.engine.saved import Saved

# The verbs that are typed with no word.
ATTACK, DAMAGE_SIGN, HEALING_SIGN = ">", "-", "+"
ROLLED, LONG, DEALER, BONUS = "rolled", "long", "dealer", "bonus"


class Selector(Saved, frozen=True):
    """One item of a WHO: an id, the standing copies whose ids start with `name`, a side, or a kind."""

    kind: Literal["id", "copies", "pcs", "foes", "allies", "side"]
    name: str = ""
    with_out: bool = False  # those who have fled or surrendered too
    without_dead: bool = False


class Command(Saved, frozen=True, kw_only=True, tag_field="is", tag="own"):
    """A line, understood: everyone in it is an id, and what follows the verb is data.

    Each shared verb has a class below, whose tag is its word. Any other verb is this class, with its `word`.
    """

    word: str = ""
    who: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    weapon: str = ""  # the start of its name, or improvised dice
    text: str = ""  # what followed the verb: a name, a note, or something only to show
    number: int | None = None  # the text, for a verb that takes a number
    options: tuple[str, ...] = ()
    effects: tuple[AnyEffect, ...] = ()  # what the options do, for those that are more than a word
    # The rest is what the line left unsaid, so that a correction can tell when it would now mean otherwise.
    who_groups: tuple[Selector, ...] = ()  # only if a group was named
    target_groups: tuple[Selector, ...] = ()
    offered: bool = False  # it accepts an offer
    who_assumed: bool = False  # none was named, and `who` was the next of several who were up

    @property
    def verb(self) -> str:
        return self.word or str(self.__struct_config__.tag)

    def pairs(self) -> list[tuple[str, str]]:
        """Each of its doers with each of its targets."""
        if self.effects and of_kind(Spread, self.effects):
            in_turn = cycle(self.targets)
            able = [who for who in self.who if self.targets not in ((), (who,))]
            return [(who, next(target for target in in_turn if target != who)) for who in able]
        return [(who, target) for who in self.who for target in self.targets if who != target]

    def amount(self, kind: str) -> int | None:
        """The number in the last option whose effect is of that kind."""
        found = of_kind(kind, self.effects)
        return found[-1].amount if found else None

    def with_answers(self, line: str, answers: Sequence[str]) -> str:
        """As it would be typed. After `or poisoned`, a bare number would be taken for a duration."""
        needs_a_word = answers and of_kind(ForcesSave, self.effects)
        return " ".join([line, *([ROLLED] if needs_a_word else []), *answers])

    def __str__(self) -> str:
        return " ".join(filter(None, [*self._words(), *self.options]))

    def _words(self) -> list[str]:
        return [",".join(self.who), self.verb, self.text, self.weapon and f"/{self.weapon}"]


class Attack(Command, frozen=True, tag=ATTACK):
    """`a>w /knife`"""

    more_weapons: tuple[str, ...] = ()  # that attack after `weapon`
    weapon_assumed: bool = False  # none was named, and `weapon` is the one that was in hand

    def _words(self) -> list[str]:
        weapons = [f"/{weapon}" for weapon in (self.weapon, *self.more_weapons) if weapon]
        return [f"{','.join(self.who)}>{','.join(self.targets)}", *weapons]


class Adjustment(Command, frozen=True):
    """A line that has a sign for its verb. The sign is part of its text."""

    points: int | Dice = 0
    type_or_pool: str = ""  # a pool's name or the start of it, or a type of damage

    def _words(self) -> list[str]:
        return [",".join(self.who), self.text]


class Damage(Adjustment, frozen=True, tag=DAMAGE_SIGN):
    """`w -5 fire from a`"""

    @property
    def dealers(self) -> list[str]:
        return [effect.subject for effect in of_kind(DEALER, self.effects)]


class Heal(Adjustment, frozen=True, tag=HEALING_SIGN):
    """`w +5`"""


class MakeTest(Command, frozen=True, tag="test"):
    """`a test dex vs 12 or 2d6`. Its text is the stat."""


class Use(Command, frozen=True, tag="use"):
    """`a use potion on b`. Its text names the item."""


class SetOff(Command, frozen=True, tag="triggers"):
    """`s triggers a,b`: what happens on its death."""

    def _words(self) -> list[str]:
        return [*super()._words(), ",".join(self.targets)]


class Rest(Command, frozen=True, tag="rest"):
    """`party rest long`"""

    @property
    def is_long(self) -> bool:
        return LONG in self.options


class Tick(Command, frozen=True, tag="ticks from"):
    """What recurs each turn: damage, healing, or a roll to recharge. No line can name it."""

    effect: DamageEachTurn | HealingEachTurn | Limit


class Fate(Saved, frozen=True, tag_field="is", tag="fate"):
    """What `is` says when it takes someone out of the fight."""

    fate: Literal["dead", "fled", "surrendered"]


class LiftedCondition(Saved, frozen=True, tag_field="is", tag="lifted"):
    """The condition that `not` ends."""

    name: str  # or the start of it
    bare_name: str = ""  # if it was typed with its duration or effects, its name without them


OneCondition = NewCondition | LiftedCondition | Fate


class SetConditions(Command, frozen=True, tag="is"):
    """`w is prone, stunned 2`"""

    each: tuple[OneCondition, ...]


class LiftConditions(SetConditions, frozen=True, tag="not"):
    """`w not prone`"""


class Define(Command, frozen=True, tag="define"):
    """What every condition, trait and tag of this name is to do. With no name, it asks for the list."""

    name: str = ""
    meaning: tuple[AnyEffect, ...] = ()
    replaced: str | None = None  # as in `Defined`


class Dies(Command, frozen=True, tag="dies"):
    """`g1 dies`"""


class Flees(Command, frozen=True, tag="flees"):
    """`g1 flees`"""


class Surrenders(Command, frozen=True, tag="surrenders"):
    """`g1 surrenders`"""


class CheckMorale(Command, frozen=True, tag="morale"):
    """`guards morale`. Its text, if any, is a side."""


class NextTurn(Command, frozen=True, tag="next"):
    """`next`"""


class SetInitiative(Command, frozen=True, tag="init"):
    """`w init 14`"""


class MoveBefore(Command, frozen=True, tag="before"):
    """`w before a`"""

    anchor: str


class MoveAfter(Command, frozen=True, tag="after"):
    """`w after a`"""

    anchor: str


class SetParts(Command, frozen=True, tag="set"):
    """What `set` lays over a sheet, and the names of the parts that it first takes off."""

    draft: Draft
    removed: tuple[str, ...] = ()


class Note(Command, frozen=True, tag="note"):
    """`w note Fears fire`"""


class FreeRoll(Command, frozen=True, tag="roll"):
    """A roll that changes nothing, and what it is for."""

    dice: Dice
    label: str = ""


class SetHouseRule(Command, frozen=True, tag="house"):
    """`house turns sides`"""

    rule: str
    value: str


class Arrival(Saved, frozen=True):
    """One kind of combatant that `add` brings."""

    name: str  # as the library has it, or would
    source: Literal["line", "library", "fight"] = "line"  # the last is a copy of a foe who is already here
    sheets: tuple[Draft, ...] = ()  # laid down in turn: the library's, then what was typed
    creature: Creature | None = None  # the library's entry of this name, if there was one
    origin: str = ""  # that entry's fingerprint, which is all that a format 1 save kept of it
    copy_of: str | None = None  # a foe of this name, if one is in the fight, is copied instead
    called: str = ""  # another name for it in this fight
    copies: int | Dice | None = None  # in a list of several kinds, where the line has no one count
    prepared: tuple[Combatant, ...] = ()  # whole, from another fight, in place of sheets


class Add(Command, frozen=True, tag="add"):
    """`add 3 Goblin`. The library is asked for what its text brings, and that is recorded here."""

    each: tuple[Arrival, ...] = ()
    copies: int | Dice = 1
    is_party: bool = False
    left_out: tuple[str, ...] | None = None  # for `add party` alone: who was not to come
    settled: bool = False  # from a format 1 save, which kept who joined but not their sheets as typed


class Wave(Add, frozen=True, tag="wave"):
    """`wave Ambush`"""


class HeldEntries(Saved, frozen=True):
    """What the library held when a command was given: the party, and any other entry to be replaced."""

    creatures: tuple[Creature, ...] = ()
    # By id, `Status.saved_as` for those from a format 1 save, which kept only a fingerprint of it.
    saved_as: dict[str, Creature] = field(default_factory=dict)


class Store(Command, frozen=True, tag="save"):
    """`a save`"""

    held: HeldEntries = HeldEntries()


class EndFight(Command, frozen=True, tag="end"):
    """`end`"""

    held: HeldEntries = HeldEntries()


class FollowParty(Command, frozen=True, tag="as saved"):
    """Brings a prepared fight up to date. No line can name it."""

    held: HeldEntries = HeldEntries()
    newcomers: tuple[Arrival, ...] = ()


class UndoLast(Command, frozen=True, tag="undo"):
    """`undo`"""


class RedoLast(Command, frozen=True, tag="redo"):
    """`redo`"""


class Cancel(Command, frozen=True, tag="cancel"):
    """`cancel`"""


class Fix(Command, frozen=True, tag="fix"):
    """`fix 14 w 5`"""


class Strike(Command, frozen=True, tag="strike"):
    """`strike 14`"""


class Edit(Command, frozen=True, tag="edit"):
    """`w edit`"""


class ShowForecast(Command, frozen=True, tag="forecast"):
    """`forecast 1-8 goblin`"""


class ShowPhones(Command, frozen=True, tag="phones"):
    """`phones renew`"""


class SaveAs(Command, frozen=True, tag="saveas"):
    """`saveas Second try`"""


AnyCommand = (
    Command | Attack | Damage | Heal | MakeTest
    | Use | SetOff | Rest | Tick | SetConditions | LiftConditions
    | Define | Dies | Flees | Surrenders | CheckMorale | NextTurn | SetInitiative | MoveBefore | MoveAfter
    | SetParts | Note | FreeRoll | SetHouseRule | Add | Wave | Store | EndFight | FollowParty | UndoLast
    | RedoLast | Cancel | Fix | Strike | Edit | ShowForecast | ShowPhones | SaveAs
)  # fmt: skip
_BY_VERB: dict[str, type[Command]] = {kind.__struct_config__.tag: kind for kind in get_args(AnyCommand)[1:]}


def bare_command(verb: str) -> Command:
    """That verb, with nothing after it."""
    return _BY_VERB[verb]() if verb in _BY_VERB else Command(word=verb)
