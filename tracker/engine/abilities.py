"""Reading the tags and traits that mean the same in every ruleset: `x2`, `3 uses`, `on hit: prone`.

A sheet from an old library must always open, so whatever cannot be read here is a label, never a refusal.
"""

import re
from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from tracker.engine import effects as kinds
from tracker.engine import limits
from tracker.engine.effects import Effect, effect_from
from tracker.engine.errors import Refused
from tracker.engine.prose import split_outside, unquoted
from tracker.engine.terms import Terms
from tracker.engine.text import as_one_word, comparable
from tracker.engine.wording import AMOUNT, EACH_TURN, HEALING, effect_with_amount, read_condition, read_effect

TIMES = r"(?=.*[x×])[x×]? ?(?P<amount>[0-9]{1,2}) ?[x×]?"
LIMITS = {
    kinds.USES: r"(?P<amount>[0-9]{1,6}) (?:use|charge)s?",
    kinds.USES_PER_REST: r"(?P<amount>[0-9]{1,6})(?: uses?)?(?: ?/ ?| per )rest",
    kinds.RECHARGE: r"recharges?:? (?:on )?(?P<amount>[1-6])(?: ?- ?6|\+)?",
}
GIVING = r"(?:gives|grants) (?P<condition>.+)"
_REGENERATION = rf"regenerat(?:es?|ion):? {AMOUNT}(?: hp)?(?:{EACH_TURN})?"
_NOT_FOR_A_WEAPON = (kinds.DAMAGE_EACH_TURN, kinds.HEALING_EACH_TURN, kinds.NO_TURN, kinds.SIDE)


def read_limit(tag: str) -> Effect | None:
    """`3 uses`, `2/rest` or `recharge 5-6`"""
    for kind, pattern in LIMITS.items():
        if found := re.fullmatch(pattern, comparable(tag)):
            return effect_from(kind, found, tag)
    return None


def read_tag(tag: str, terms: Terms, moments: Mapping[str, str]) -> Effect | None:
    """What it does on a weapon or an item. `moments` are the outcomes that a trigger may name."""
    with suppress(Refused):
        effect = read_limit(tag) or _use(tag, terms) or _trigger(tag, terms, moments)
        if (found := re.fullmatch(TIMES, comparable(tag))) and 1 <= int(found["amount"]) <= limits.ATTACKS:
            effect = effect_from(kinds.ATTACKS, found)
        return replace(effect, source=tag) if effect else None
    return None


def read_tag_as_effect(tag: str, terms: Terms) -> Effect | None:
    """`ignores 2 Armor`. Not `+1 Armor`, by which stat blocks explain a number that already includes it."""
    with suppress(Refused):
        effect = None if tag.startswith(("+", "-")) else read_effect(tag, terms)
        return effect if effect and effect.kind not in _NOT_FOR_A_WEAPON else None
    return None


def read_trait(trait: str, terms: Terms, moments: Mapping[str, str]) -> list[Effect]:
    text = comparable(trait)
    with suppress(Refused):
        if found := re.fullmatch(_REGENERATION, text):
            return [replace(effect_with_amount(kinds.HEALING_EACH_TURN, found), cause="regeneration")]
        if found := re.fullmatch(r"morale:? (?P<amount>[0-9]{1,6})", text):
            return [effect_from(kinds.MORALE, found)]
        if found := re.fullmatch(r"multi-?attack:? ?\((.+)\)", text):
            return [_one_of_a_multiattack(each) for each in split_outside(found[1], r"[,;+&]| and ")]
        if trigger := _trigger(trait, terms, moments):
            return [trigger]
    return []


def _one_of_a_multiattack(text: str) -> Effect:
    """`bite`, `2 claws` or `claws x2`"""
    found = re.fullmatch(r"(?:([0-9]{1,2}) ?[x×]? )?(.+?)(?: [x×] ?([0-9]{1,2}))?", text)
    if not found or not as_one_word(found[2]):
        raise Refused(f"“{text}” names no weapon.")
    count = int(found[1] or found[3] or 0)
    limits.check(count, limits.ATTACKS, "attacks with one weapon")
    return Effect(kinds.MULTIATTACK, as_one_word(found[2]), count or None)


def _use(tag: str, terms: Terms) -> Effect | None:
    if found := re.fullmatch(HEALING, comparable(tag)):
        return effect_with_amount(kinds.HEALS, found)
    if found := re.fullmatch(GIVING, tag, re.IGNORECASE):
        return Effect(kinds.GIVES, gives=read_condition(found["condition"], terms))
    return None


def _trigger(text: str, terms: Terms, moments: Mapping[str, str]) -> Effect | None:
    if not comparable(text).startswith("on "):
        return None
    names = "|".join(map(re.escape, sorted(moments, key=len, reverse=True)))
    found = re.fullmatch(rf"on (?:an? )?({names})(?: ?: ?| )(.+)", text, re.IGNORECASE)
    if not found or comparable(found[1]) not in moments:
        return None
    moment = moments[comparable(found[1])]
    if announced := unquoted(found[2]):
        return Effect(kinds.TRIGGER, moment, announces=announced)
    return Effect(kinds.TRIGGER, moment, cause=found[1], gives=read_condition(found[2], terms))
