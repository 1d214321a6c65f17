"""What a ruleset says of sheets. The other half of it is in ruleset.py."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property

from msgspec import Struct

from tracker.engine.bestiary import BestiaryReader
from tracker.engine.combatant import Combatant
from tracker.engine.dice import D20, Dice, Die
from tracker.engine.draft import Amount, Draft
from tracker.engine.effects import MORALE, AnyEffect, Morale, of_kind
from tracker.engine.encounter import TURN_MODES, TURNS, Encounter
from tracker.engine.errors import Refused
from tracker.engine.questions import Keep
from tracker.engine.sheet import INIT_BONUS, TEMP, Weapon
from tracker.engine.status import WAITING
from tracker.engine.terms import Field, Terms
from tracker.engine.text import comparable


class HouseRule(Struct, frozen=True):
    """A choice that the GM makes for one fight, with `house NAME VALUE`."""

    name: str
    values: tuple[str, ...]  # the default first
    meaning: str


def house_rule(state: Encounter, rule: HouseRule) -> str:
    return state.house.get(rule.name, rule.values[0])


MORALE_CHECKS = HouseRule(MORALE, ("on", "off"), "Whether morale checks are offered")


def _morale_on_the_sheet(who: Combatant, side: Sequence[Combatant]) -> int | None:
    scores = of_kind(Morale, who.effects)
    return who.number(MORALE, scores[0].score) if scores else None


class MoraleRules(Struct, frozen=True):
    """How a side's nerve is tested. As it is, this is the check that all rulesets share."""

    dice: tuple[Die, ...] = (Die(6), Die(6))
    label: str = "Morale"
    # What a standing non-PC is checked against, given all who stand on its side. None if it never flees.
    nerve: Callable[[Combatant, Sequence[Combatant]], int | None] = _morale_on_the_sheet
    holds: Callable[[int, int], bool] = lambda roll, nerve: roll <= nerve
    alone_at: float = 0.5  # the share of its main pool at which a side of one is checked
    is_offered: bool = True  # if not, it is made only on request


INITIATIVE, ONCE, EACH_ROUND = "initiative", "once", "each-round"  # the house rule, and its values


class InitiativeRules(Struct, frozen=True):
    """How one combatant's initiative is rolled. Sides roll a d6."""

    die: Die = D20
    bonus: Callable[[Combatant], int] = lambda who: who.number(INIT_BONUS)
    is_shared_by_copies: bool = True
    is_usual: bool = False  # the rules roll it, so a forecast does where nobody has any
    when: str = ONCE  # the default of `house initiative`


class SheetRules(Terms, frozen=True, kw_only=True, dict=True):
    """The half of a `Ruleset` that says what a combatant is made of. Every hook must be pure."""

    name: str
    """The word for it in saves, the config and `--rules`, in lower case."""

    title: str
    """A few words, for lists and help."""

    example: str
    """A whole stat line with a weapon, for help and hints."""

    complete: Callable[[Combatant], Combatant]
    """Check a new or edited sheet, and fill in its `life` and defaults. Twice must give the same as once.

    It raises `Refused` for a sheet that the rules forbid.
    """

    weapon_effects: Callable[[Weapon], Iterable[AnyEffect]] = lambda weapon: ()
    """What a weapon's tags do. It is called once, when the weapon is typed, and must not refuse."""

    trait_effects: Callable[[str], Iterable[AnyEffect]] = lambda trait: ()
    """What a trait does, likewise. Flags need no such hook."""

    note_effects: Callable[[str], Iterable[AnyEffect]] = lambda note: ()
    """What a note on the card does, likewise."""

    fixed_damage: bool = False
    """Whether `needle (1 damage)` is a weapon. Its attack must then read `Weapon.damage`."""

    library: str = ""
    """Another ruleset, whose library it shares."""

    turns: str = TURN_MODES[0]
    """The default of `house turns`."""

    initiative: InitiativeRules = InitiativeRules()

    read_own_parts: Callable[[list[str], Draft], list[str]] = lambda parts, draft: parts
    """Put into the draft those parts of a stat line that only these rules write, and return the others."""

    bestiary: Callable[[], BestiaryReader] | None = None
    """Loads the reader of this game's published stat blocks, if they are more than stat lines."""

    usual_pools: Callable[[Draft], Mapping[str, Amount]] = lambda draft: {}
    """Those that follow from its other parts, for a sheet that lacks them."""

    foreign_labels: tuple[str, ...] = ()
    """Those of other games, so that `add Orc ac 13` is refused, and does not become a name."""

    unread_is_by_hand: bool = False
    """Whether every tag and trait that no rule reads is, and not only those that sound like rules."""

    splits_types: bool = False
    """Whether each type of mixed damage is halved, and meets the defences, apart."""

    morale: tuple[MoraleRules, ...] = (MoraleRules(),)
    """Who may flee, and on what roll. Each makes the first check that gives it a nerve."""

    weapon_names: tuple[str, ...] = ()
    """Weapons that a stat line may name without dice, for `complete` to fill in."""

    unarmed: Weapon | None = None
    """What someone with no weapon attacks with. Left out, they cannot attack."""

    keep: Callable[[Dice], Keep] = lambda dice: "sum"
    """How written dice make one number. It may refuse dice that the rules cannot read."""

    needs_no_pool: Callable[[Combatant], bool] = lambda who: False
    """Whether this one fights without the main pool. Anyone else who lacks it is a marker."""

    track: Callable[[Combatant, str], Sequence[str]] = lambda who, pool: [pool]
    """What damage to that pool comes off, in turn. If that is nothing, damage to the main pool fells."""

    remarks: Callable[[Combatant], Iterable[str]] = lambda who: ()
    """Warnings about a sheet that is legal but probably not what was meant, shown while it is typed."""

    recover: Callable[[Combatant], Combatant] = lambda who: who
    """The combatant with whatever comes back by itself between two fights."""

    level_field: Field | None = None
    """The number that goes up by one when a PC levels up."""

    house_rules: tuple[HouseRule, ...] = ()
    """The choices that `house` offers. An action reads one with `house_rule`."""

    @property
    def main_field(self) -> Field:
        return self.main or self.fields[0]

    @cached_property
    def main_pool(self) -> str:
        return self.main_field.key

    @property
    def burdens(self) -> dict[str, int]:
        """The pools that count up from nothing, with their sizes."""
        return {field.key: field.counts_up_to for field in self.fields if field.counts_up_to}

    @property
    def library_name(self) -> str:
        return self.library or self.name

    @property
    def all_house_rules(self) -> tuple[HouseRule, ...]:
        """Its own, and those that every ruleset has."""
        modes = tuple(sorted(TURN_MODES, key=lambda mode: mode != self.turns))
        times = tuple(sorted((ONCE, EACH_ROUND), key=lambda when: when != self.initiative.when))
        shared = (
            HouseRule(TURNS, modes, "Who is up together"),
            HouseRule(INITIATIVE, times, "How often initiative is rolled"),
            MORALE_CHECKS,
        )
        own = {rule.name for rule in self.house_rules}
        return (*self.house_rules, *(rule for rule in shared if rule.name not in own))

    @property
    def usual_house(self) -> dict[str, str]:
        """What a new fight must record, since replaying it asks no ruleset."""
        return {} if self.turns == TURN_MODES[0] else {TURNS: self.turns}

    def label(self, pool: str) -> str:
        return next((each.label for each in self.fields if each.key == pool), pool.capitalize())

    def pool_called(self, word: str, who: Combatant) -> str:
        """The pool that the word is a whole name for, in these rules or on that sheet. Otherwise nothing."""
        name = comparable(word)
        for field in self.fields:
            if field.kind == "pool" and name in (field.key, *field.aliases):
                return field.key
        if name == "hp":
            return self.main_pool
        return name if name == TEMP or name in who.pools else ""

    def is_marker(self, who: Combatant) -> bool:
        return self.main_pool not in who.pools and not self.needs_no_pool(who)

    def require_target(self, who: Combatant) -> None:
        if who.status.out == WAITING:
            raise Refused(
                f"{who.name} arrives in round {who.status.arrives}. To bring it now: {who.id} returns"
            )
        if self.is_marker(who):
            label = self.main_field.label
            raise Refused(f"{who.name} is a marker with no {label}. Give it some: {who.id} set {label} 10")

    def check_house_rule(self, rule: str, value: str) -> None:
        known = {each.name: each.values for each in self.all_house_rules}
        if value not in known.get(rule, ()):
            choices = "; ".join(f"{name} {'|'.join(values)}" for name, values in known.items())
            raise Refused(f"“{rule} {value}” is no house rule of {self.name}. It has: {choices}.")
