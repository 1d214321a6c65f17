"""What a ruleset says of sheets. A scene needs only this half of it; the other is in ruleset.py."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine import abilities
from tracker.engine.combatant import Combatant, Weapon
from tracker.engine.dice import Dice, Die
from tracker.engine.effects import MORALE, Effect, amount_of
from tracker.engine.encounter import TURN_MODES, TURNS, Encounter
from tracker.engine.errors import Refused
from tracker.engine.questions import Keep, Offer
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
    return who.number(MORALE, amount_of(MORALE, who.effects)) if who.has(MORALE) else None


class MoraleRules(Struct, frozen=True):
    """How a side's nerve is tested. As it is, this is the check that all rulesets share."""

    dice: tuple[Die, ...] = (Die(6), Die(6))
    label: str = "Morale"
    # What a standing non-PC is checked against, given all who stand on its side. None if it never flees.
    nerve: Callable[[Combatant, Sequence[Combatant]], int | None] = _morale_on_the_sheet
    holds: Callable[[int, int], bool] = lambda roll, nerve: roll <= nerve
    alone_at: float = 0.5  # the share of its main pool at which a side of one is checked


class SheetRules(Terms, frozen=True, kw_only=True):
    """The half of a `Ruleset` that says what a combatant is made of. Every hook must be pure."""

    name: str
    """The word for it in saves, the config and `--rules`, in lower case."""

    title: str
    """A few words, for lists and help."""

    main: Field | None = None
    """The pool that `HP` means and that plain damage comes off. Left out, it is the first field."""

    example: str
    """A whole stat line with a weapon, for help and hints."""

    complete: Callable[[Combatant], Combatant]
    """Check a new or edited sheet, and fill in its `life` and defaults. Twice must give the same as once.

    It raises `Refused` for a sheet that the rules forbid.
    """

    weapon_effects: Callable[[Weapon], Iterable[Effect]] = lambda weapon: ()
    """What a weapon's tags do. It is called once, when the weapon is typed, and must not refuse."""

    trait_effects: Callable[[str], Iterable[Effect]] = lambda trait: ()
    """What a trait does, likewise. Flags need no such hook."""

    note_effects: Callable[[str], Iterable[Effect]] = lambda note: ()
    """What a note on the card does, likewise."""

    fixed_damage: bool = False
    """Whether `needle (1 damage)` is a weapon. Its attack must then read `Weapon.damage`."""

    library: str = ""
    """Another ruleset, whose library it shares."""

    turns: str = TURN_MODES[0]
    """The default of `house turns`."""

    morale: MoraleRules = MoraleRules()
    """Who may flee, and on what roll."""

    opening_offer: Callable[[Encounter], Offer | None] = lambda state: None
    """What to offer as round 1 starts."""

    why_no_healing: Callable[[Combatant], str] = lambda who: ""
    """What keeps all healing from this one, if anything."""

    weapon_names: tuple[str, ...] = ()
    """Weapons that a stat line may name without dice, for `complete` to fill in."""

    unarmed: Weapon | None = None
    """What someone with no weapon attacks with. Left out, they cannot attack."""

    keep: Callable[[Dice], Keep] = lambda dice: "sum"
    """How written dice make one number. It may refuse dice that the rules cannot read."""

    needs_no_pool: Callable[[Combatant], bool] = lambda who: False
    """Whether this one fights without the main pool. Anyone else who lacks it is a marker."""

    remarks: Callable[[Combatant], Iterable[str]] = lambda who: ()
    """Warnings about a sheet that is legal but probably not what was meant, shown while it is typed."""

    reminder: Callable[[Combatant], str] = lambda who: ""
    """What to say, if anything, as this one's turn starts."""

    recover: Callable[[Combatant], Combatant] = lambda who: who
    """The combatant with whatever comes back by itself between two fights."""

    rest_verb: str | None = None
    """The verb that heals between fights, which is suggested when a party joins wounded."""

    level_field: Field | None = None
    """The number that goes up by one when a PC levels up."""

    house_rules: tuple[HouseRule, ...] = ()
    """The choices that `house` offers. An action reads one with `house_rule`."""

    @property
    def main_field(self) -> Field:
        return self.main or self.fields[0]

    @property
    def main_pool(self) -> str:
        return self.main_field.key

    @property
    def library_name(self) -> str:
        return self.library or self.name

    @property
    def all_house_rules(self) -> tuple[HouseRule, ...]:
        """Its own, and those that every ruleset has."""
        modes = tuple(sorted(TURN_MODES, key=lambda mode: mode != self.turns))
        shared = (HouseRule(TURNS, modes, "Who is up together"), MORALE_CHECKS)
        own = {rule.name for rule in self.house_rules}
        return (*self.house_rules, *(rule for rule in shared if rule.name not in own))

    @property
    def usual_house(self) -> dict[str, str]:
        """What a new fight must record, since replaying it asks no ruleset."""
        return {} if self.turns == TURN_MODES[0] else {TURNS: self.turns}

    @property
    def moments(self) -> Mapping[str, str]:
        """What a trigger such as `on hit` may wait for, by every word for it."""
        return {}

    def label(self, pool: str) -> str:
        return next((each.label for each in self.fields if each.key == pool), pool.capitalize())

    def trait_field(self, trait: str) -> Field | None:
        """The flag or phrase that this trait is, if the rules read it."""
        text = comparable(trait)
        for field in self.fields:
            if field.kind == "flag" and text in (field.key, *field.aliases):
                return field
            if field.kind == "phrase" and re.fullmatch(field.pattern, text):
                return field
        return None

    def read_weapon(self, weapon: Weapon) -> Weapon:
        """The weapon or item, with what its tags do."""
        moments = self.moments
        shared = {tag: abilities.read_tag(tag, self, moments) for tag in weapon.tags}
        others = tuple(tag for tag in weapon.tags if not shared[tag])
        own = list(self.weapon_effects(replace(weapon, tags=others))) if weapon.dice else []
        for tag in others:
            effect = abilities.read_tag_as_effect(tag, self)
            if effect and not any(it.kind == effect.kind and it.source == tag for it in own):
                shared[tag] = replace(effect, cause=weapon.name)
        return replace(weapon, effects=(*own, *filter(None, shared.values())))

    def read_trait(self, trait: str) -> list[Effect]:
        """What the trait does."""
        flags = [each for each in self.fields if each.kind == "flag" and each.key == comparable(trait)]
        effects = [*(Effect(flag.key) for flag in flags), *self.trait_effects(trait)]
        return [replace(effect, source=trait) for effect in effects or self.shared_trait(trait)]

    def shared_trait(self, trait: str) -> list[Effect]:
        """What it does, if it is one of those that all rulesets have."""
        return abilities.read_trait(trait, self, self.moments)

    def read_note(self, note: str) -> tuple[Effect, ...]:
        return tuple(replace(effect, source=note) for effect in self.note_effects(note))

    def is_marker(self, who: Combatant) -> bool:
        return self.main_pool not in who.pools and not self.needs_no_pool(who)

    def require_target(self, who: Combatant) -> None:
        if self.is_marker(who):
            label = self.main_field.label
            raise Refused(f"{who.name} is a marker with no {label}. Give it some: {who.id} set {label} 10")

    def check_house_rule(self, rule: str, value: str) -> None:
        known = {each.name: each.values for each in self.all_house_rules}
        if value not in known.get(rule, ()):
            choices = "; ".join(f"{name} {'|'.join(values)}" for name, values in known.items())
            raise Refused(f"“{rule} {value}” is no house rule of {self.name}. It has: {choices}.")
