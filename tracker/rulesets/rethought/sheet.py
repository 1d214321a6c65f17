"""What a d20 Rethought combatant is made of."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.combatant import Combatant, Life, Weapon
from tracker.engine.dice import read_dice
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Field
from tracker.engine.text import fold

FOCUSED, DEFENDING = "focused", "defending"
DEATH = -10
_BONUS = r"(?:attack |to hit )?([+-][0-9]+)(?: to hit| attack)?"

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
FIELDS = (
    Field("Vitality", "pool", "20", ("vit",)),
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
    for trait in who.traits:
        if re.fullmatch(r"\w+(?: \w+)? (?:resistance|vulnerability)", fold(trait)) and "total" not in fold(
            trait
        ):
            raise Refused(f"“{trait}” needs a number of dice after it, or Total before it.")
    for sides in phrases(who.traits, SOURCE_DIE).values():
        read_dice(f"d{sides}")
    life = Life("wounds", -1, DEATH) if "wounds" in who.pools else Life("vitality")
    weapons = {fold(each.name): each for each in map(_with_bonus_as_tag, who.weapons)}
    return replace(who, life=life, weapons=tuple(weapons.values()))


def check_weapon(weapon: Weapon) -> None:
    dice = read_dice(weapon.dice)
    if dice.bonus:
        raise Refused(f"Damage is dice only in these rules, so {weapon.dice} cannot have a flat bonus.")
    if any(die.explodes for die in dice.each):
        raise Refused(f"Dice do not explode in these rules: {weapon.dice}.")
    attack_bonus(weapon)


def recover(who: Combatant) -> Combatant:
    vitality = who.pools.get("vitality")
    return replace(who, pools={**who.pools, "vitality": vitality.at(vitality.max)}) if vitality else who


def reminder(who: Combatant) -> str:
    if who.left("wounds") < 0 and who.status == "down":
        return f"{who.name} is helpless: a 1-in-10 chance to stabilize."
    return ""


def is_mook(who: Combatant) -> bool:
    return who.has_trait("mook")


def first_word(text: str) -> str:
    """Types and skills are matched by it."""
    return fold(text).partition(" ")[0]


@lru_cache(maxsize=1024)
def phrases(traits: tuple[str, ...], field: Field) -> dict[str, int]:
    """The amount of each trait of that kind, by its first word. `Total` covers any pool."""
    found = filter(None, (re.fullmatch(field.pattern, fold(trait)) for trait in traits))
    return {
        first_word(it["name"]): limits.number(it.groupdict().get("amount") or str(limits.DICE))
        for it in found
    }


@lru_cache(maxsize=1024)
def attack_bonus(weapon: Weapon) -> int:
    found = next(filter(None, (re.fullmatch(_BONUS, fold(tag)) for tag in weapon.tags)), None)
    return limits.number(found[1]) if found else 0


def _with_bonus_as_tag(weapon: Weapon) -> Weapon:
    """`sword +5 (2d8)` is `sword (+5, 2d8)`."""
    found = re.fullmatch(r"(.+) ([+-][0-9]+)", weapon.name)
    return (
        Weapon(found[1], weapon.dice, (found[2], *weapon.tags))
        if found and not attack_bonus(weapon)
        else weapon
    )


def remarks(who: Combatant) -> Iterator[str]:
    read = [field for field in FIELDS if field.pattern]
    for trait in map(fold, who.traits):
        if re.search("resist|vulnerab|immun", trait) and not any(
            re.fullmatch(it.pattern, trait) for it in read
        ):
            yield f"“{trait}” does nothing. The rules read {RESISTANCE.example} and {IMMUNITY.example}."


def pending(who: Combatant, name: str) -> int:
    """The focus that waits, or the defense check that stands."""
    condition = who.condition(name)
    return (condition.value or 0) if condition else 0


def defense(who: Combatant) -> int:
    usual = who.number("defense", 10)
    return max(usual, pending(who, DEFENDING) or usual)
