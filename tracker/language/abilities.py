"""Reading a sheet's tags, traits and notes: first those that mean the same in every ruleset.

A stored or imported sheet must always open, so what cannot be read here is left to the GM, and never refused.
"""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Literal

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.damage import TYPES, type_called
from tracker.engine.effects import (
    SAVES,
    AnyEffect,
    AttackCount,
    ChangesSide,
    DamageEachTurn,
    Effect,
    Fearless,
    ForcesSave,
    Gives,
    HealingEachTurn,
    Heals,
    Limit,
    MaximumChange,
    Modifier,
    Morale,
    Multiattack,
    NumberChange,
    OfType,
    SkipsTurn,
    Trigger,
    of_kind,
)
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.sheet import Weapon
from tracker.engine.terms import Field, Terms
from tracker.engine.text import as_one_word, comparable
from tracker.engine.triggers import DEATH, HALF
from tracker.language.by_hand import left_to_the_gm
from tracker.language.consequences import forces_a_save, read_consequence
from tracker.language.defences import read_defences
from tracker.language.prose import split_outside, unquoted
from tracker.language.wording import (
    AMOUNT,
    EACH_TURN,
    FEARLESS,
    HEALING,
    UNLESS,
    amount_in,
    healing_each_turn,
    read_condition,
    read_effect,
)

TIMES = r"(?=.*[x×])[x×]? ?(?P<count>[0-9]{1,2}) ?[x×]?"
GIVING = r"(?:gives|grants) (?P<condition>.+)"
_REGENERATION = rf"regenerat(?:es?|ion):? {AMOUNT}(?: hp)?(?:{EACH_TURN})?{UNLESS}"
_NOT_FOR_A_WEAPON = DamageEachTurn | HealingEachTurn | SkipsTurn | ChangesSide | MaximumChange
_TIMES_IN_WORDS = {"once": 1, "twice": 2, "thrice": 3}
_REFILLS: dict[str, Literal["turn", "fight", "rest", "day"]] = {
    "round": "turn", "turn": "turn", "fight": "fight", "encounter": "fight", "combat": "fight",
    "rest": "rest", "short rest": "rest", "day": "day", "long rest": "day",
}  # fmt: skip


def trait_field(trait: str, terms: Terms) -> Field | None:
    """The flag or phrase that this trait is, if the rules read it."""
    text = comparable(trait)
    for field in terms.fields:
        if field.kind == "flag" and text in (field.key, *field.aliases):
            return field
        if field.kind == "phrase" and re.fullmatch(field.pattern, text):
            return field
    return None


def with_its_tags_read(weapon: Weapon, ruleset: Ruleset) -> Weapon:
    """The weapon or item, with what its tags do. One in quotes does nothing."""
    tags = [tag for tag in weapon.tags if unquoted(tag) is None]
    shared = {tag: _read_or_not(shared_tag, tag, ruleset) for tag in tags}
    others = tuple(tag for tag in tags if not shared[tag])
    effects = list(ruleset.weapon_effects(replace(weapon, tags=others)))
    for tag in [tag for tag in others if all(effect.source != tag for effect in effects)]:
        effects += [replace(it, cause=weapon.name) for it in _read_or_not(_tag_as_an_effect, tag, ruleset)]
    for effect in (effect for found in shared.values() for effect in found):
        if weapon.dice and isinstance(effect, ForcesSave):  # beside dice, the save follows a hit
            effect = Trigger("hit", effect.consequence, source=effect.source, cause="hit")
        effects.append(effect)
    return replace(weapon, effects=(*effects, *left_to_the_gm(weapon.tags, effects, ruleset)))


def read_trait(trait: str, ruleset: Ruleset) -> list[AnyEffect]:
    """What the trait does."""
    return own_trait(trait, ruleset) or shared_trait(trait, ruleset)


def own_trait(trait: str, ruleset: Ruleset) -> list[AnyEffect]:
    flags = [each for each in ruleset.fields if each.kind == "flag" and each.key == comparable(trait)]
    effects = [*(Effect(flag.key) for flag in flags), *ruleset.trait_effects(trait)]
    is_shared = of_kind(Modifier, effects) and shared_trait(trait, ruleset)  # as `saves +2` is
    return [] if is_shared else [replace(effect, source=trait) for effect in effects]


def shared_trait(trait: str, ruleset: Ruleset) -> list[AnyEffect]:
    """What it does, if it is one of those that all rulesets have."""
    return _read_or_not(_shared_trait, trait, ruleset)


def read_note(note: str, ruleset: Ruleset) -> tuple[AnyEffect, ...]:
    effects = [replace(effect, source=note) for effect in ruleset.note_effects(note)]
    return (*effects, *left_to_the_gm([note], effects, ruleset, may_be_story=True))


def why_unread(text: str, ruleset: Ruleset) -> str:
    """What stopped a tag or a trait from being read, if it came close."""
    try:
        shared_tag(text, ruleset)
        _shared_trait(text, ruleset)
    except Refused as why:
        return str(why)
    return ""


def read_limit(tag: str) -> Limit | None:
    """`3 uses`, `2/rest`, `once per day`, `recharge 5-6` or `recharge d4 rounds`"""
    text, count = comparable(tag), rf"([0-9]{{1,6}}|{'|'.join(_TIMES_IN_WORDS)})"
    if found := re.fullmatch(r"([0-9]{1,6}) (?:use|charge)s?", text):
        return Limit(int(found[1]), source=tag)
    if found := re.fullmatch(rf"{count}(?: uses?| times?)?(?: ?/ ?| per | an? )({'|'.join(_REFILLS)})", text):
        return Limit(_TIMES_IN_WORDS.get(found[1]) or int(found[1]), _REFILLS[found[2]], source=tag)
    if found := re.fullmatch(r"recharges?:? (?:on )?([1-6])(?: ?- ?6|\+)?", text):
        return Limit(refill="roll", needs=int(found[1]), source=tag)
    if found := re.fullmatch(rf"recharges?:? (?:in |after )?{AMOUNT} (?:round|turn)s?", text):
        return Limit(refill="rounds", needs=amount_in(found), source=tag)
    return None


def shared_tag(tag: str, ruleset: Ruleset) -> list[AnyEffect]:
    text = comparable(tag)
    if found := re.fullmatch(TIMES, text):
        limits.check(int(found["count"]), limits.ATTACKS, "attacks with one weapon")
        return [AttackCount(int(found["count"]))] if int(found["count"]) else []
    if type_called(text) in TYPES:
        return [OfType(type_called(text))]
    if found := re.fullmatch(HEALING, text):
        return [Heals(amount_in(found), found["word"] or "")]
    if found := re.fullmatch(GIVING, tag, re.IGNORECASE):
        return [Gives(read_condition(found["condition"], ruleset))]
    if forces_a_save(tag):
        return [ForcesSave(read_consequence(tag, ruleset))]
    limit = read_limit(tag)
    return [limit] if limit else _trigger(tag, "on", ruleset.moments, ruleset)


def _read_or_not(
    read: Callable[[str, Ruleset], list[AnyEffect]], text: str, ruleset: Ruleset
) -> list[AnyEffect]:
    with suppress(Refused):
        return [replace(effect, source=text) for effect in read(text, ruleset)]
    return []


def _tag_as_an_effect(tag: str, ruleset: Ruleset) -> list[AnyEffect]:
    """`ignores 2 Armor`. Not `+1 Armor`, by which stat blocks explain a number that already includes it."""
    effects = [] if tag.startswith(("+", "-")) else read_effect(tag, ruleset)
    return [effect for effect in effects if not isinstance(effect, _NOT_FOR_A_WEAPON)]


def _shared_trait(trait: str, ruleset: Ruleset) -> list[AnyEffect]:
    text = comparable(trait)
    if found := re.fullmatch(_REGENERATION, text):
        return [replace(healing_each_turn(found), cause="regeneration")]
    if found := re.fullmatch(r"(?:morale|ml):? ([0-9]{1,6})", text):
        return [Morale(int(found[1]))]
    if found := re.fullmatch(r"saves:? ([+-][0-9]{1,6})", text):
        return [NumberChange(SAVES, int(found[1]))]
    if found := re.fullmatch(r"multi-?attack:? ?\((.+)\)", text):
        return [_one_of_a_multiattack(each) for each in split_outside(found[1], r"[,;+&]| and ")]
    if text in FEARLESS:
        return [Fearless()]
    return [
        *read_defences(text),
        *_trigger(trait, "on", {**ruleset.moments, DEATH: DEATH}, ruleset),
        *_trigger(
            trait, "at", {HALF: HALF, f"{HALF} hp": HALF, f"{HALF} {ruleset.main_pool}": HALF}, ruleset
        ),
    ]


def _one_of_a_multiattack(text: str) -> Multiattack:
    """`bite`, `2 claws` or `claws x2`"""
    found = re.fullmatch(r"(?:([0-9]{1,2}) ?[x×]? )?(.+?)(?: [x×] ?([0-9]{1,2}))?", text)
    if not found or not as_one_word(found[2]):
        raise Refused(f"“{text}” names no weapon.")
    count = int(found[1] or found[3] or 0)
    limits.check(count, limits.ATTACKS, "attacks with one weapon")
    return Multiattack(as_one_word(found[2]), count or None)


def _trigger(text: str, word: str, moments: Mapping[str, str], terms: Terms) -> list[AnyEffect]:
    if not comparable(text).startswith(f"{word} "):
        return []
    names = "|".join(map(re.escape, sorted(moments, key=len, reverse=True)))
    found = re.fullmatch(rf"{word} (?:an? )?({names})(?: ?: ?| )(.+)", text, re.IGNORECASE)
    if not found or comparable(found[1]) not in moments:
        return []
    return [Trigger(moments[comparable(found[1])], read_consequence(found[2], terms), cause=found[1])]
