"""What a ruleset tells the rest of the program. See docs/adding-a-ruleset.md."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from tracker.engine.combatant import Combatant, Weapon
from tracker.engine.dice import Dice
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.events import Tone
from tracker.engine.questions import Keep
from tracker.engine.text import fold

if TYPE_CHECKING:
    from tracker.engine.odds import Odds
    from tracker.engine.scene import Scene

ATTACK = ">"
ADJUST = ""  # plain damage and healing need no word


class Field(Struct, frozen=True):
    """One part of a sheet. These drive the stat-line reader, the importer, the form and help.

    pool      `HP 9/14`, kept in `pools`
    number    `Armor 2`, kept in `stats`
    modifier  `save +3`, the same but written with its sign
    choice    `heavy armor`, one of `choices`, kept in `stats`
    flag      a trait that the rules read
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


class Command(Struct, frozen=True):
    """A line, understood: everyone in it is an id."""

    verb: str
    who: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    weapon: str = ""
    text: str = ""
    options: tuple[str, ...] = ()

    def pairs(self) -> list[tuple[str, str]]:
        return [(who, target) for who in self.who for target in self.targets if who != target]

    def option(self, pattern: str) -> re.Match[str] | None:
        """The last option that fits the pattern."""
        return next(filter(None, (re.fullmatch(pattern, each) for each in reversed(self.options))), None)

    def __str__(self) -> str:
        who = ",".join(self.who)
        head = [f"{who}>{','.join(self.targets)}"] if self.verb == ATTACK else [who, self.verb]
        weapon = f"/{self.weapon}" if self.weapon else ""
        return " ".join(filter(None, [*head, self.text, weapon, *self.options]))


class Option(Struct, frozen=True):
    usage: str
    meaning: str
    pattern: str = ""  # when it is more than the word in `usage`


class Verb(Struct, frozen=True):
    word: str
    usage: str
    meaning: str
    act: Callable[[Scene, Command], None] | None  # None for the few that make no entry of their own
    # Who it applies to when the line names nobody: whoever is up, or nobody. "never" refuses a name.
    who: Literal["up", "nobody", "never"] = "up"
    text: str = ""  # a pattern for what must follow the word
    options: tuple[Option, ...] = ()
    takes_weapon: bool = False
    judged: bool = False  # run again when an earlier entry is corrected


class HouseRule(Struct, frozen=True):
    name: str
    values: tuple[str, ...]  # the default first
    meaning: str


class Outcome(Struct, frozen=True):
    """One way for an attack to come out. A ruleset's outcomes never overlap."""

    key: str
    label: str = ""  # with none, the preview's odds leave it out
    tone: Tone = ""
    tally: str = ""  # its column in the recap
    tally_for: Literal["attacker", "target"] = "attacker"
    rare: bool = False  # listed by `tracker odds` only when it can happen


class Span(Struct, frozen=True):
    text: str
    tone: Tone = ""


OddsOf = Callable[[Encounter], "Odds"]


def _hurt(scene: Scene, who: str, amount: int, pool: str) -> None:
    scene.say(f"{amount} damage: {scene.drain(who, amount, pool)}.")


class Ruleset(Struct, frozen=True, kw_only=True):
    name: str
    title: str
    fields: tuple[Field, ...]  # the main pool first
    example: str  # a stat line
    attack: Callable[[Scene, Command], None]
    outcomes: tuple[Outcome, ...]
    complete: Callable[[Combatant], Combatant]  # check a new or edited sheet, and fill in its defaults
    badges: Callable[[Combatant, Encounter], Iterable[Span]]  # for its row in the order
    card: Callable[[Combatant, Encounter], Iterable[Sequence[Span]]]  # the lines under its gauges
    help: str = ""
    options: tuple[Option, ...] = ()
    verbs: tuple[Verb, ...] = ()
    house_rules: tuple[HouseRule, ...] = ()
    conditions: tuple[str, ...] = ()
    weapon_names: tuple[str, ...] = ()  # known without dice
    unarmed: Weapon | None = None
    hurt: Callable[[Scene, str, int, str], None] = _hurt  # plain damage to a pool
    keep: Callable[[Dice], Keep] = lambda dice: "sum"
    needs_no_pool: Callable[[Combatant], bool] = lambda who: False
    remarks: Callable[[Combatant], Iterable[str]] = lambda who: ()  # shown while a sheet is typed
    reminder: Callable[[Combatant], str] = lambda who: ""  # said as its turn starts
    recover: Callable[[Combatant], Combatant] = lambda who: who  # between fights
    gamble: Callable[[Encounter, Command, OddsOf], str] = lambda state, command, odds_of: ""
    instead_of_attack: Callable[[Combatant], Command | None] = lambda who: None  # in a forecast
    tactics: str = ""  # what a forecast assumes besides

    @property
    def main_pool(self) -> str:
        return self.fields[0].key

    def label(self, pool: str) -> str:
        return next((each.label for each in self.fields if each.key == pool), pool.capitalize())

    def trait_field(self, trait: str) -> Field | None:
        """The flag or phrase that this trait is, if the rules read it."""
        text = fold(trait)
        for field in self.fields:
            if field.kind == "flag" and text in (field.key, *field.aliases):
                return field
            if field.kind == "phrase" and re.fullmatch(field.pattern, text):
                return field
        return None

    def is_marker(self, who: Combatant) -> bool:
        return self.main_pool not in who.pools and not self.needs_no_pool(who)

    def require_target(self, who: Combatant) -> None:
        if self.is_marker(who):
            label = self.fields[0].label
            raise Refused(f"{who.name} is a marker with no {label}. Give it some: {who.id} set {label} 10")

    def verb(self, word: str) -> Verb:
        if word == ATTACK:
            return Verb(
                ATTACK, "[WHO>]WHO [/weapon] [options] [dice]", "Attack", self.attack,
                options=self.options, takes_weapon=True, judged=True,
            )  # fmt: skip
        return next(each for each in self.verbs if each.word == word)

    def check_house_rule(self, rule: str, value: str) -> None:
        known = {each.name: each.values for each in self.house_rules}
        if value not in known.get(rule, ()):
            choices = "; ".join(f"{name} {'|'.join(values)}" for name, values in known.items())
            raise Refused(f"“{rule} {value}” is no house rule of {self.name}. It has: {choices or 'none'}.")


def house_rule(state: Encounter, rule: HouseRule) -> str:
    return state.house.get(rule.name, rule.values[0])
