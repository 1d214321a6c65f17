"""What a ruleset says of sheets. A scene needs only this half of it; the other is in ruleset.py."""

import re
from collections.abc import Callable, Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.combatant import Combatant, Weapon
from tracker.engine.dice import Dice
from tracker.engine.effects import Effect
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.questions import Keep
from tracker.engine.text import comparable


class Field(Struct, frozen=True):
    """One part of a sheet. These drive the stat-line reader, the importer, the form and help.

    pool      `HP 9/14`, kept in `pools`
    number    `Armor 2`, kept in `stats`
    modifier  `save +3`, the same but written with its sign
    choice    `heavy armor`, one of `choices`, kept in `stats`
    flag      a trait that the rules read, which gives an effect of the kind `key`
    phrase    a trait that matches `pattern`, whose group `name` tells namesakes apart
    """

    label: str
    kind: Literal["pool", "number", "modifier", "choice", "flag", "phrase"]
    example: str = ""
    aliases: tuple[str, ...] = ()
    has_modifier: bool = False  # `DEX 12 (+1)`: a signed number goes to `modifier_key`
    floor: int = 0
    choices: tuple[str, ...] = ()
    pattern: str = ""

    @property
    def key(self) -> str:
        return self.label.lower()

    @property
    def modifier_key(self) -> str:
        return f"{self.key} modifier"


class HouseRule(Struct, frozen=True):
    """A choice that the GM makes for one fight, with `house NAME VALUE`."""

    name: str
    values: tuple[str, ...]  # the default first
    meaning: str


def house_rule(state: Encounter, rule: HouseRule) -> str:
    return state.house.get(rule.name, rule.values[0])


class SheetRules(Struct, frozen=True, kw_only=True):
    """The half of a `Ruleset` that says what a combatant is made of. Every hook must be pure."""

    name: str
    """The word for it in saves, the config and `--rules`, in lower case."""

    title: str
    """A few words, for lists and help."""

    fields: tuple[Field, ...]
    """The parts of a sheet, in the order that forms and cards show them."""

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

    house_rules: tuple[HouseRule, ...] = ()
    """The choices that `house` offers. An action reads one with `house_rule`."""

    @property
    def main_field(self) -> Field:
        return self.main or self.fields[0]

    @property
    def main_pool(self) -> str:
        return self.main_field.key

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
        """The weapon, with what its tags do."""
        return replace(weapon, effects=tuple(self.weapon_effects(weapon)))

    def read_trait(self, trait: str) -> list[Effect]:
        """What the trait does."""
        flags = [each for each in self.fields if each.kind == "flag" and each.key == comparable(trait)]
        effects = [*(Effect(flag.key) for flag in flags), *self.trait_effects(trait)]
        return [replace(effect, source=trait) for effect in effects]

    def is_marker(self, who: Combatant) -> bool:
        return self.main_pool not in who.pools and not self.needs_no_pool(who)

    def require_target(self, who: Combatant) -> None:
        if self.is_marker(who):
            label = self.main_field.label
            raise Refused(f"{who.name} is a marker with no {label}. Give it some: {who.id} set {label} 10")

    def check_house_rule(self, rule: str, value: str) -> None:
        known = {each.name: each.values for each in self.house_rules}
        if value not in known.get(rule, ()):
            choices = "; ".join(f"{name} {'|'.join(values)}" for name, values in known.items())
            raise Refused(f"“{rule} {value}” is no house rule of {self.name}. It has: {choices or 'none'}.")
