"""What a d20 Rethought combatant is made of."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.combatant import Combatant
from tracker.engine.damage import type_called
from tracker.engine.dice import read_dice
from tracker.engine.effects import (
    AnyEffect,
    Bundle,
    Defence,
    Effect,
    ExtraDice,
    GivesOnReaching,
    Modifier,
    NewCondition,
    NumberChange,
    amount_of,
    effect_from,
    of_kind,
)
from tracker.engine.errors import Refused
from tracker.engine.figures import Figure
from tracker.engine.sheet import Life, Weapon
from tracker.engine.terms import MORE_DAMAGE, EffectWord, Field, Terms, ignoring
from tracker.engine.text import comparable
from tracker.language.abilities import read_limit
from tracker.language.by_hand import trait_acts
from tracker.language.prose import split_outside
from tracker.language.wording import read_condition

FOCUSED, DEFENDING = "focused", "defending"
DEATH = -10
SECONDARY_EFFECT = (
    r"effect (?P<subject>[^0-9](?:(?! vs ?[0-9a-z]).)*?) vs ?(?:(?P<amount>[0-9]+)|(?P<against>[a-z]+))"
)
_NOT_A_NAME = r"(?!(?:with|keep|effect|anyway|spread|r|y|n)\b)"
EXTRA_DICE = (
    r"\+?(?P<amount>[0-9]*) ?d(?P<sides>[0-9]*)"
    rf"(?: {_NOT_A_NAME}(?P<subject>[a-z]+)(?: attack)?(?: damage)?)?"
)
WITH_A_TRICK = rf"with (?P<subject>(?!d[0-9]*\b)[^\W\d][^\s=/]*(?: {_NOT_A_NAME}[^\W\d][^\s=/]*)*)"
_SKILL = r"(?P<subject>[^\W\d_]+(?: [^\W\d_]+)*):? (?P<amount>[+-][0-9]{1,6})"
_DIE_SIZES = (4, 6, 8, 10, 12)
_BONUS = r"(?:attack |to hit )?(?P<amount>[+-][0-9]+)(?: to hit| attack)?"

_TYPED = r"(?=total |.* [0-9]+$)(?:total )?(?P<name>[^0-9]+?) {}:?(?: (?:of )?(?P<amount>[0-9]+))?"
RESISTANCE = Field("Resistance", "phrase", "Fire Resistance 5", pattern=_TYPED.format("resistance"))
VULNERABILITY = Field(
    "Vulnerability", "phrase", "Total Silver Vulnerability", pattern=_TYPED.format("vulnerability")
)
IMMUNITY = Field("Immunity", "phrase", "Poison Immunity", pattern=r"(?:total )?(?P<name>[^0-9]+?) immunity")
PASSIVE = Field(
    "passive", "phrase", "passive Athletics 18", pattern=r"passive (?P<name>[^0-9]+?):? (?P<amount>[0-9]+)"
)
SOURCE_DIE = Field("die", "phrase", "sneak die d6", pattern=r"(?P<name>[^0-9]+?) die:? 1?d(?P<amount>[0-9]+)")
TRICK = Field(
    "trick",
    "phrase",
    "trick Backstab (2d sneak)",
    pattern=r"trick:? (?P<name>[^()]+?) ?\((?!(?:.*, ?)?(?:[+-][0-9]+|ranged)[,)])(?P<parts>.+)\)",
    by_whole_name=True,
)
_DEFENCES: dict[Field, Literal["immune", "resists", "vulnerable"]] = {
    IMMUNITY: "immune",
    RESISTANCE: "resists",
    VULNERABILITY: "vulnerable",
}
DEFENSE = Field("Defense", "number", "15", ("def", "defence", "ac", "armor class"))
VITALITY = Field("Vitality", "pool", "20", ("vit",))
FIELDS = (
    VITALITY,
    Field("Wounds", "pool", "6", floor=DEATH),
    Field("Resolve", "pool", "8", ("mental",)),
    Field("Trauma", "pool", "5"),
    DEFENSE,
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
    TRICK,
)
_NO_FLAT_DAMAGE = "Damage is dice only in these rules, so it takes no flat bonus. Try Brawn +1, or attack +1."
EFFECT_WORDS = (
    EffectWord(
        "attack +2",
        "On the bearer's attack checks",
        lambda found: NumberChange("attack", limits.number(found["amount"])),
        rf"(?=.*[a-z]){_BONUS}",
    ),
    replace(MORE_DAMAGE, refusal=_NO_FLAT_DAMAGE),
    ignoring(DEFENSE),
)


_TERMS = Terms(fields=FIELDS, effect_words=EFFECT_WORDS)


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
        raise Refused(f"Damage is dice only in these rules, so leave out the flat bonus of {dice.bonus:+}.")
    if any(die.explodes for die in dice.each):
        raise Refused(f"Dice do not explode in these rules: {weapon.dice}.")


def recover(who: Combatant) -> Combatant:
    vitality = who.pools.get("vitality")
    return replace(who, pools={**who.pools, "vitality": vitality.at(vitality.max)}) if vitality else who


def is_mook(who: Combatant) -> bool:
    return who.has("mook")


def first_word(text: str) -> str:
    """Types and skills are matched by it."""
    return comparable(text).partition(" ")[0]


def weapon_effects(weapon: Weapon) -> Iterator[AnyEffect]:
    for kind in ("ranged", "mental"):
        if weapon.tagged(kind):
            yield Effect(kind)
    for tag in weapon.tags:
        if found := re.fullmatch(_BONUS, comparable(tag)):
            yield effect_from("attack bonus", found, tag)
        elif found := re.fullmatch(SECONDARY_EFFECT, comparable(tag)):
            yield replace(_secondary_on_a_sheet(found), source=tag)
        elif found := re.fullmatch(f"with {EXTRA_DICE}", comparable(tag)):
            yield replace(extra_dice(found), source=tag)
        elif found := re.fullmatch(WITH_A_TRICK, comparable(tag)):
            yield effect_from("with trick", found, tag)


def extra_dice(found: re.Match[str]) -> ExtraDice:
    sides = limits.number(found["sides"]) if found["sides"] else None
    return ExtraDice(limits.number(found["amount"] or "1"), sides, found["subject"] or "")


def secondary_effect(found: re.Match[str]) -> GivesOnReaching:
    return GivesOnReaching(read_condition(found["subject"], _TERMS), _score_in(found))


def _score_in(found: re.Match[str]) -> int | str:
    return limits.number(found["amount"]) if found["amount"] else str(found["against"])


def _secondary_on_a_sheet(found: re.Match[str]) -> GivesOnReaching:
    """A sheet is never refused for it, so what cannot be read is all the condition's name."""
    try:
        return secondary_effect(found)
    except Refused:
        return GivesOnReaching(NewCondition(found["subject"]), _score_in(found))


def trait_effects(trait: str) -> Iterator[AnyEffect]:
    """Each phrase goes by its first word. `Total` covers any number of dice."""
    text = comparable(trait)
    if re.fullmatch(TRICK.pattern, text):
        yield from _trick(trait)
        return
    if several := re.fullmatch(r"(.+ and .+) of ([0-9]+) each", text):  # as the article words it
        each = [list(trait_effects(f"{it} {several[2]}")) for it in several[1].split(" and ")]
        yield from (effect for effects in each for effect in effects if all(each))
        return
    for field in FIELDS:
        if field.pattern and (found := re.fullmatch(field.pattern, text)):
            name, amount = first_word(found["name"]), found.groupdict().get("amount")
            number = int(amount) if amount else None
            level = _DEFENCES.get(field)
            yield (
                Defence(level, (type_called(name),), dice=number)
                if level
                else Effect(field.key, name, number)
            )
    if found := re.fullmatch(r"weapon die:? 1?d(?P<amount>[0-9]+)", text):
        yield effect_from("weapon die", found)
    elif found := re.fullmatch(r"weapon focus(?::? \(?(?P<subject>[^()]+)\)?)?", text):
        yield effect_from("weapon focus", found)
    elif found := re.fullmatch(_SKILL, text):
        yield Modifier(found["subject"], int(found["amount"]))


def _trick(trait: str) -> Iterator[AnyEffect]:
    """Nothing, unless every part in its brackets can be read."""
    opening = trait.index("(")
    name = trait[:opening].partition(" ")[2].strip()
    parts: list[AnyEffect] = []
    limit = None
    for part in split_outside(trait[opening + 1 : -1], "[,;]"):
        if found := re.fullmatch(f"(?:with )?{EXTRA_DICE}", comparable(part)):
            parts.append(extra_dice(found))
        elif found := re.fullmatch(SECONDARY_EFFECT, comparable(part)):
            parts.append(_secondary_on_a_sheet(found))
        elif limit or not (limit := read_limit(part)):
            return
    yield Bundle(name, tuple(parts))
    if limit:
        yield replace(limit, of=name)


def caliber(who: Combatant, weapon: Weapon) -> tuple[int, list[str]]:
    """The size of the dice in the weapon's first term, and the traits that made it so."""
    sides, causes = read_dice(weapon.dice).terms[0][0].sides, []
    for effect in of_kind("weapon die", who.effects):
        sides = effect.amount or sides
        causes.append(effect.source)
    for effect in of_kind("weapon focus", who.effects):
        larger = [size for size in _DIE_SIZES if size > sides]
        if larger and effect.subject in comparable(weapon.name):
            return larger[0], [*causes, effect.source]
    return sides, causes


def attack_figure(who: Combatant, weapon: Weapon) -> Figure:
    """The weapon's own bonus, and those of the effects in force."""
    return who.figure("attack", attack_bonus(weapon), weapon)


def amounts(effects: Iterable[AnyEffect], field: Field) -> dict[str, int]:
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
    read = {trait for trait in who.traits if trait_acts(trait, who)}
    for trait in who.traits:
        if trait not in read and re.search("resist|vulnerab|immun", comparable(trait)):
            examples = f"{RESISTANCE.example} and {IMMUNITY.example}"
            yield f"“{comparable(trait)}” does nothing. The rules read {examples}."
        elif trait not in read and re.fullmatch(TRICK.pattern, comparable(trait)):
            yield f"“{trait}” does nothing. A trick holds dice such as 2d sneak, an effect, and uses."


def pending(who: Combatant, name: str) -> int:
    """The focus that waits, or the defense check that stands."""
    return who.rule_state(name)


def defense(who: Combatant) -> int:
    return defense_figure(who).value


def defense_figure(who: Combatant) -> Figure:
    usual, checked = who.figure("defense", 10), pending(who, DEFENDING)
    return Figure(checked) if checked and checked > usual.value else usual


def track(who: Combatant, pool: str) -> Sequence[str]:
    """Any damage to a mook's Vitality fells it."""
    if pool == "vitality":
        return () if is_mook(who) else ("vitality", "wounds")
    return ("resolve", "trauma") if pool == "resolve" else (pool,)
