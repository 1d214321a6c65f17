"""What an Into the Odd or Cairn combatant is made of, and what the panes show of it."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.combatant import Combatant, Life, Pool, Weapon
from tracker.engine.dice import Dice, read_dice
from tracker.engine.effects import Effect
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.questions import Keep
from tracker.engine.ruleset import Field, Span

SCORES = (
    Field("STR", "pool", "10", ("strength",)),
    Field("DEX", "pool", "10", ("dexterity",)),
    Field("WIL", "pool", "10", ("will", "willpower", "cha", "charisma")),
)
HP = Field("HP", "pool", "4", ("hit protection",))
FIELDS = (
    HP,
    Field("Armor", "number", "1", ("armour",)),
    *SCORES,
    Field("detachment", "flag"),
)
_USUAL_SCORE = Pool(10, 10)


def complete(who: Combatant) -> Combatant:
    for weapon in who.weapons:
        keep(read_dice(weapon.dice))
    if "hp" not in who.pools:
        return who
    core = {"hp": who.pools["hp"]} | {score.key: _USUAL_SCORE for score in SCORES}
    return replace(who, pools=core | who.pools, life=Life("str", 0, 0))


def weapon_effects(weapon: Weapon) -> Iterator[Effect]:
    if weapon.tagged("blast"):
        yield Effect("blast")
    if weapon.tagged("ignores? armou?r"):
        yield Effect("ignores armor")


def keep(dice: Dice) -> Keep:
    """`d8+d8` keeps the higher, and `2d8` is a sum."""
    if len(dice.terms) == 1:
        return "sum"
    if any(len(term) > 1 or term[0].explodes for term in dice.terms):
        raise Refused(f"{dice} is ambiguous here: d8+d8 keeps the higher die, and 2d8 adds them.")
    return "highest"


def badges(who: Combatant, state: Encounter) -> Iterator[Span]:
    if who.number("armor"):
        yield Span(f"Armor {who.number('armor')}", "quiet")
    strength = who.pools.get("str")
    if strength and strength.current < strength.max:
        yield Span(f"STR {strength.current}", "bad")


def card(who: Combatant, state: Encounter) -> Iterator[list[Span]]:
    yield [Span(f"Armor {who.number('armor')}")]
    for weapon in sorted(who.weapons, key=lambda each: each != who.weapon):
        summary = Span(f"{weapon.name} {weapon.dice}", "strong" if weapon == who.weapon else "")
        yield [summary, *(Span(tag, "quiet") for tag in weapon.tags)]
