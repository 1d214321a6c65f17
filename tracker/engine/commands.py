"""A line, understood. This is what a save stores, so that no line is ever read twice."""

from itertools import cycle
from typing import Literal, TypeVar

from msgspec import field

from tracker.engine.combatant import Combatant
from tracker.engine.creature import Creature
from tracker.engine.dice import Dice
from tracker.engine.draft import Draft
from tracker.engine.effects import SPREAD, Effect, NewCondition, has_kind, of_kind
from tracker.engine.errors import Refused
from tracker.engine.questions import Offer
from tracker.engine.saved import Saved

# The two verbs that are typed with no word. Neither can be a name or a word of a ruleset.
ATTACK = ">"
ADJUST = "+/-"
# No line can name these, since each is two words.
TICK = "ticks from"
FOLLOW = "as saved"


class Selector(Saved, frozen=True):
    """One item of a WHO: an id, the standing copies whose ids start with `name`, a side, or a kind."""

    kind: Literal["id", "copies", "pcs", "foes", "allies", "side"]
    name: str = ""
    with_out: bool = False  # those who have fled or surrendered too
    without_dead: bool = False


class _Details(Saved, frozen=True, tag_field="is"):
    """What follows a shared verb, or what the library held for it."""


class Adjustment(_Details, frozen=True, tag="adjustment"):
    """Plain damage or healing."""

    amount: int | Dice
    heals: bool = False
    pool: str | None = None  # its name, the start of it, or a type of damage; left out, the main pool


class Tick(_Details, frozen=True, tag="tick"):
    """What recurs as a turn starts: damage, healing, or a roll to recharge what is called `cause`."""

    effect: Effect


class Definition(_Details, frozen=True, tag="definition"):
    """What every condition, trait and tag of this name is to do."""

    name: str
    effects: tuple[Effect, ...] = ()
    replaced: str | None = None  # as in `Defined`


class Fate(_Details, frozen=True, tag="fate"):
    """What `is` says when it takes someone out of the fight: `DEAD`, `FLED` or `SURRENDERED`."""

    fate: str


class LiftedCondition(_Details, frozen=True, tag="lifted"):
    """The condition that `not` ends."""

    name: str  # or the start of it
    bare_name: str = ""  # if it was typed with its duration or effects, its name without them


OneCondition = NewCondition | LiftedCondition | Fate


class Several(_Details, frozen=True, tag="several"):
    """A list after `is` or `not`."""

    each: tuple[OneCondition, ...]


class Placement(_Details, frozen=True, tag="placement"):
    """Whom `before` and `after` place someone beside."""

    anchor: str


class SheetChange(_Details, frozen=True, tag="sheet change"):
    """What `set` lays over a sheet, and the names of the parts that it first takes off."""

    draft: Draft
    removed: tuple[str, ...] = ()


class FreeRoll(_Details, frozen=True, tag="roll"):
    """A roll that changes nothing, and what it is for."""

    dice: Dice
    label: str = ""


class HouseChoice(_Details, frozen=True, tag="house rule"):
    """A house rule, and the value that it is to have."""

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
    prepared: tuple[Combatant, ...] = ()  # whole, from another fight, in place of sheets


class Arrivals(_Details, frozen=True, tag="arrivals"):
    """Everyone whom `add` brings."""

    each: tuple[Arrival, ...]
    copies: int | Dice = 1
    is_party: bool = False
    left_out: tuple[str, ...] | None = None  # for `add party` alone: who was not to come
    settled: bool = False  # from a format 1 save, which kept who joined but not their sheets as typed


class Namesakes(_Details, frozen=True, tag="namesakes"):
    """What `save`, `end` and following the party need: the party, and any other entry to be replaced."""

    creatures: tuple[Creature, ...] = ()
    # By id, `Combatant.saved_as` for those from a format 1 save, which kept only a fingerprint of it.
    saved_as: dict[str, Creature] = field(default_factory=dict)
    newcomers: tuple[Arrival, ...] = ()  # who join a fight that follows the party


Details = (
    Adjustment | NewCondition | LiftedCondition | Placement | SheetChange | FreeRoll | HouseChoice
    | Arrivals | Namesakes | Tick | Definition | Fate | Several
)  # fmt: skip
_Kind = TypeVar("_Kind", bound=Saved)


class Command(Saved, frozen=True):
    """A line, understood: everyone in it is an id, and what follows the verb is data."""

    verb: str
    who: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    weapon: str = ""  # the start of its name, or improvised dice
    text: str = ""  # what followed the verb: a name, a note, or something only to show
    options: tuple[str, ...] = ()
    number: int | None = None  # the text, for a verb that takes a number
    effects: tuple[Effect, ...] = ()  # what the options do, for those that are more than a word
    details: Details | None = None
    more_weapons: tuple[str, ...] = ()  # that attack after `weapon`
    # The rest is what the line left unsaid, so that a correction can tell when it would now mean otherwise.
    who_groups: tuple[Selector, ...] = ()  # only if a group was named
    target_groups: tuple[Selector, ...] = ()
    weapon_assumed: bool = False  # none was named, and `weapon` is the one that was in hand
    offered: bool = False  # it accepts an offer
    who_assumed: bool = False  # none was named, and `who` was the next of several who were up

    @classmethod
    def accepting(cls, offer: Offer) -> "Command":
        who = (offer.who, *offer.others) if offer.who else ()
        if not offer.verb:
            return cls(ATTACK, who, (offer.target,), offered=True)
        return cls(
            offer.verb, who, text=offer.text, options=offer.options, effects=offer.effects, offered=True
        )

    def pairs(self) -> list[tuple[str, str]]:
        """Each attacker with each of its targets."""
        if self.effects and has_kind(SPREAD, self.effects):
            return self._spread()
        return [(who, target) for who in self.who for target in self.targets if who != target]

    def _spread(self) -> list[tuple[str, str]]:
        in_turn = cycle(self.targets)
        return [
            (who, next(target for target in in_turn if target != who))
            for who in self.who
            if self.targets not in ((), (who,))
        ]

    def details_as(self, kind: type[_Kind]) -> _Kind:
        """The details, which only an edit to the save could make of another kind than its verb reads."""
        if not isinstance(self.details, kind):
            raise Refused(f"The details of “{self}” are missing.")
        return self.details

    def amount(self, kind: str) -> int | None:
        """The number in the last option whose effect is of that kind."""
        found = of_kind(kind, self.effects)
        return found[-1].amount if found else None

    def __str__(self) -> str:
        who = ",".join(self.who)
        if self.verb == ATTACK:
            head = [f"{who}>{','.join(self.targets)}"]
        elif self.verb == ADJUST:
            head = [who]
        else:
            head = [who, self.verb]
        weapons = [f"/{weapon}" for weapon in (self.weapon, *self.more_weapons) if weapon]
        return " ".join(filter(None, [*head, self.text, *weapons, *self.options]))


def accepts(command: Command, offer: Offer) -> bool:
    """It may add options of its own."""
    offered = Command.accepting(offer)
    is_same = (command.verb, command.who, command.targets) == (offered.verb, offered.who, offered.targets)
    return is_same and command.text == offered.text and set(offered.options) <= set(command.options)


def offers_after(command: Command, offers: tuple[Offer, ...]) -> tuple[Offer, ...]:
    """Those left once the command has accepted its own. Any before that one were declined."""
    for index, offer in enumerate(offers):
        if accepts(command, offer):
            return offers[index + 1 :]
    return offers
