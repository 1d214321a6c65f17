"""What a prismatic combatant is made of."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.combatant import Combatant
from tracker.engine.dice import Die, read_dice
from tracker.engine.effects import (
    DAMAGE,
    AnyEffect,
    Area,
    Modifier,
    amount_of,
    effect_from,
)
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.figures import Figure
from tracker.engine.sheet import Life, Weapon
from tracker.engine.sheet_rules import HouseRule, house_rule
from tracker.engine.terms import MORE_DAMAGE, EffectWord, Field, ignoring
from tracker.engine.text import comparable, near_miss
from tracker.language.prose import unquoted
from tracker.language.weapons import sounds_ranged

GRIT = Field("Grit", "pool", "14")
STR = Field("STR", "number", "+1", ("strength",), has_modifier=True)
DEX = Field("DEX", "pool", "12 (+1)", ("dexterity",), has_modifier=True)
DEFENSE = Field("Defense", "number", "2", ("def", "defence"))
LEVEL = Field("level", "number", "1", ("lvl",))
FIELDS = (
    GRIT,
    DEFENSE,
    LEVEL,
    Field("armor", "choice", "light", ("armour",), choices=("no", "light", "medium", "heavy")),
    STR,
    DEX,
    Field("Fierce", "flag"),
    Field("Weapons Specialist", "flag", aliases=("specialist", "weapon specialist")),
)

EFFECT_WORDS = (
    MORE_DAMAGE,
    EffectWord("enhanced", "The bearer's attacks are Enhanced", "enhanced"),
    EffectWord("impaired", "The bearer's attacks are Impaired", "impaired"),
    EffectWord("exposed", "Attacks on the bearer are Enhanced", "exposed"),
    ignoring(DEFENSE),
)

COUNTER = HouseRule("counter", ("anyone", "fierce", "off"), "Who is offered a counterattack")
DODGE = HouseRule("dodge", ("pcs", "anyone"), "Who may dodge")
DODGED_SHOT = HouseRule("dodged-shot", ("rolls", "free"), "Whether a dodged shot is rolled for Reload")

READY_MADE = {
    weapon.name: weapon
    for weapon in (
        Weapon("dagger", "d4"),
        Weapon("sword", "d8"),
        Weapon("laser sword", "2d10", ("Deflecting", "Penetrating")),
        Weapon("rifle", "d12", ("ranged", "Reload 6")),
        Weapon("shotgun", "d12", ("ranged", "exploding", "Reload 11")),
        Weapon("autopistol", "", ("ranged", "Reload 1")),
        Weapon("tommy gun", "", ("ranged", "Reload 1")),
    )
}
_DODGE_DIE = {"medium": Die(4), "heavy": Die(6)}
_RELOAD = r"reload:? ?(?P<amount>[0-9]{1,7})"
_TAGS = {
    "ranged": "ranged",
    "melee": "melee",
    "finesse": "finesse",
    "exploding": "exploding",
    "area": "area",
    "reload": _RELOAD,
}
_STAT_TRAIT = r"(?P<subject>[a-z]*) (?:[0-9]+ )?\(?(?P<amount>[+-][0-9]+)\)?"


def complete(who: Combatant) -> Combatant:
    return replace(who, life=Life("grit"), weapons=tuple(map(_finished, who.weapons)))


def _finished(weapon: Weapon) -> Weapon:
    if known := READY_MADE.get(comparable(weapon.name)):
        written = {comparable(tag).split()[0].rstrip(":0123456789") for tag in weapon.tags}
        replaced = written | ({"ranged"} if "melee" in written else set())
        kept = tuple(tag for tag in known.tags if comparable(tag).split()[0] not in replaced)
        weapon = replace(weapon, dice=weapon.dice or known.dice, tags=(*kept, *weapon.tags))
    if not weapon.dice:
        raise Refused(f"The rules give the {weapon.name} no die, so write one: {weapon.name} (d6)")
    misspelt = any(
        near_miss(word, ["reload"])
        for tag in weapon.tags
        if unquoted(tag) is None
        for word in tag.split()[:-1]
    )
    if misspelt or (weapon.tagged("reload") and not weapon.tagged(_RELOAD)):
        raise Refused(f"On the {weapon.name}, write Reload and its number, such as Reload 6.")
    return weapon


def weapon_effects(weapon: Weapon) -> Iterator[AnyEffect]:
    for kind, pattern in _TAGS.items():
        if found := weapon.tagged(pattern):
            # It may be only a word of some tag, which then stays a reminder too.
            for tag in [tag for tag in weapon.tags if re.fullmatch(pattern, comparable(tag))] or [""]:
                yield Area(source=tag) if kind == "area" else effect_from(kind, found, tag)


def trait_effects(trait: str) -> Iterator[AnyEffect]:
    """`WIS +2` is a modifier for stat tests."""
    if found := re.fullmatch(_STAT_TRAIT, comparable(trait)):
        yield Modifier(found["subject"], limits.number(found["amount"]))


def missing_modifier(who: Combatant, stat: Field) -> str | None:
    score = who.pools[stat.key].max if stat.key in who.pools else who.stats.get(stat.key)
    if who.pc and score is not None and stat.modifier_key not in who.stats:
        return f"{stat.label} has no modifier, so it adds 0. For one, write {stat.label} {score} (+1)."
    return None


def remarks(who: Combatant) -> Iterator[str]:
    for stat in (STR, DEX):
        if remark := missing_modifier(who, stat):
            yield remark
    for weapon in who.weapons:
        if sounds_ranged(weapon) and not weapon.has("ranged") and not weapon.has("melee"):
            yield f"The {weapon.name} counts as melee. If it shoots, tag it: ({weapon.dice}, ranged)"


def level(who: Combatant) -> int:
    return level_figure(who).value


def level_figure(who: Combatant) -> Figure:
    return who.figure("level", 1 if who.pc else 0)


def is_fierce(who: Combatant) -> bool:
    return who.has("fierce")


def is_specialist(who: Combatant) -> bool:
    return who.has("weapons specialist")


def reload_at(weapon: Weapon) -> int:
    return amount_of("reload", weapon.effects)


def damage_dice(weapon: Weapon) -> tuple[Die, ...]:
    dice = read_dice(weapon.dice).each
    return tuple(replace(die, explodes=True) for die in dice) if weapon.has("exploding") else dice


def stat_for(weapon: Weapon) -> Field:
    return DEX if weapon.has("ranged") or weapon.has("finesse") else STR


def damage_bonus(who: Combatant, weapon: Weapon) -> int:
    return damage_figure(who, weapon).value


def damage_figure(who: Combatant, weapon: Weapon) -> Figure:
    """The flat bonus, with the effects that have a part in it."""
    stat = who.figure(stat_for(weapon).modifier_key) if who.pc else Figure(0)
    return stat + who.figure(DAMAGE, weapon.damage.bonus, weapon)


def other_tags(weapon: Weapon) -> list[str]:
    """Those that no rule here reads."""
    read = {effect.source for effect in weapon.effects}
    return [tag for tag in weapon.tags if tag not in read]


def dodge_die(who: Combatant) -> Die | None:
    """What a dodge costs; with no die, 1."""
    return _DODGE_DIE.get(str(who.stats.get("armor")))


def dodge_cost(who: Combatant) -> str:
    die = dodge_die(who)
    return f"1d{die.sides}" if die else "1"


def why_no_dodge(who: Combatant, state: Encounter) -> str:
    if not who.pc and house_rule(state, DODGE) == "pcs":
        return "only PCs dodge"
    if "dex" not in who.pools:
        return "no DEX score"
    if who.down:
        return "down"
    return "" if who.left("dex") else "no DEX left"
