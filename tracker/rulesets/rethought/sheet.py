"""What a d20 Rethought combatant is made of."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.combatant import Combatant, Life, Weapon
from tracker.engine.dice import read_dice
from tracker.engine.effects import Effect, amount_of, effect_from, of_kind
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Field
from tracker.engine.text import comparable

FOCUSED, DEFENDING = "focused", "defending"
DEATH = -10
SECONDARY_EFFECT = r"effect (?P<subject>[^0-9]+?) vs ?(?:(?P<amount>[0-9]+)|(?P<against>[a-z]+))"
_BONUS = r"(?:attack |to hit )?(?P<amount>[+-][0-9]+)(?: to hit| attack)?"

_TYPED = r"(?=total |.* [0-9]+$)(?:total )?(?P<name>[^0-9]+?) {}:?(?: (?P<amount>[0-9]+))?"
RESISTANCE = Field("Resistance", "phrase", "Fire Resistance 5", pattern=_TYPED.format("resistance"))
VULNERABILITY = Field(
    "Vulnerability", "phrase", "Total Silver Vulnerability", pattern=_TYPED.format("vulnerability")
)
IMMUNITY = Field("Immunity", "phrase", "Poison Immunity", pattern=r"(?:total )?(?P<name>[^0-9]+?) immunity")
PASSIVE = Field(
    "passive", "phrase", "passive Athletics 18", pattern=r"passive (?P<name>[^0-9]+?):? (?P<amount>[0-9]+)"
)
SOURCE_DIE = Field("die", "phrase", "sneak die d6", pattern=r"(?P<name>[^0-9]+?) die:? 1?d(?P<amount>[0-9]+)")
VITALITY = Field("Vitality", "pool", "20", ("vit",))
FIELDS = (
    VITALITY,
    Field("Wounds", "pool", "6", floor=DEATH),
    Field("Resolve", "pool", "8"),
    Field("Trauma", "pool", "5"),
    Field("Defense", "number", "15", ("def", "defence", "ac", "armor class")),
    Field("Will", "number", "12"),
    Field("Brawn", "number", "2"),
    Field("Cap", "number", "20"),
    Field("mook", "flag"),
    Field("save", "modifier", "+3"),
    RESISTANCE,
    VULNERABILITY,
    IMMUNITY,
    PASSIVE,
    SOURCE_DIE,
)


def complete(who: Combatant) -> Combatant:
    for weapon in who.weapons:
        check_weapon(weapon)
        limits.check_number(_written_bonus(weapon))
    for trait in who.traits:
        text = comparable(trait)
        if re.fullmatch(r"\w+(?: \w+)? (?:resistance|vulnerability)", text) and "total" not in text:
            raise Refused(f"“{trait}” needs a number of dice after it, or Total before it.")
    for sides in phrases(who.traits, SOURCE_DIE).values():
        read_dice(f"d{sides}")
    life = Life("wounds", -1, DEATH) if "wounds" in who.pools else Life("vitality")
    weapons = {comparable(each.name): each for each in map(_with_bonus_as_tag, who.weapons)}
    return replace(who, life=life, weapons=tuple(weapons.values()))


def check_weapon(weapon: Weapon) -> None:
    dice = read_dice(weapon.dice)
    if dice.bonus:
        raise Refused(f"Damage is dice only in these rules, so {weapon.dice} cannot have a flat bonus.")
    if any(die.explodes for die in dice.each):
        raise Refused(f"Dice do not explode in these rules: {weapon.dice}.")


def recover(who: Combatant) -> Combatant:
    vitality = who.pools.get("vitality")
    return replace(who, pools={**who.pools, "vitality": vitality.at(vitality.max)}) if vitality else who


def reminder(who: Combatant) -> str:
    if who.left("wounds") < 0 and who.status == "down":
        return f"{who.name} is helpless: a 1-in-10 chance to stabilize."
    return ""


def is_mook(who: Combatant) -> bool:
    return who.has("mook")


def first_word(text: str) -> str:
    """Types and skills are matched by it."""
    return comparable(text).partition(" ")[0]


def weapon_effects(weapon: Weapon) -> Iterator[Effect]:
    for kind in ("ranged", "mental"):
        if weapon.tagged(kind):
            yield Effect(kind)
    for tag in weapon.tags:
        if found := re.fullmatch(_BONUS, comparable(tag)):
            yield effect_from("attack bonus", found, tag)
        elif found := re.fullmatch(SECONDARY_EFFECT, comparable(tag)):
            yield effect_from("secondary", found, tag)
        else:
            yield Effect("type", first_word(tag), source=tag)


def trait_effects(trait: str) -> Iterator[Effect]:
    """Each phrase's amount, under its first word. `Total` covers any pool."""
    for field in FIELDS:
        if field.pattern and (found := re.fullmatch(field.pattern, comparable(trait))):
            amount = found.groupdict().get("amount")
            yield Effect(field.key, first_word(found["name"]), int(amount) if amount else limits.DICE)


def amounts(effects: Iterable[Effect], field: Field) -> dict[str, int]:
    """What the traits of that phrase give, by their first words."""
    return {effect.subject: effect.amount or 0 for effect in of_kind(field.key, effects)}


def phrases(traits: tuple[str, ...], field: Field) -> dict[str, int]:
    """The same, for a sheet whose traits have not been read yet."""
    return amounts((effect for trait in traits for effect in trait_effects(trait)), field)


def attack_bonus(weapon: Weapon) -> int:
    return amount_of("attack bonus", weapon.effects)


def _written_bonus(weapon: Weapon) -> int:
    return amount_of("attack bonus", weapon_effects(weapon))


def _with_bonus_as_tag(weapon: Weapon) -> Weapon:
    """`sword +5 (2d8)` is `sword (+5, 2d8)`."""
    found = re.fullmatch(r"(.+) ([+-][0-9]+)", weapon.name)
    if found and not _written_bonus(weapon):
        return Weapon(found[1], weapon.dice, (found[2], *weapon.tags))
    return weapon


def remarks(who: Combatant) -> Iterator[str]:
    read = {effect.source for effect in who.effects}
    for trait in who.traits:
        if trait not in read and re.search("resist|vulnerab|immun", comparable(trait)):
            examples = f"{RESISTANCE.example} and {IMMUNITY.example}"
            yield f"“{comparable(trait)}” does nothing. The rules read {examples}."


def pending(who: Combatant, name: str) -> int:
    """The focus that waits, or the defense check that stands."""
    return who.rule_state(name)


def defense(who: Combatant) -> int:
    usual = who.number("defense", 10)
    return max(usual, pending(who, DEFENDING) or usual)
