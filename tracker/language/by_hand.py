"""Which of a sheet's tags and traits act, which are left to the GM, and which are only labels."""

import re
from collections.abc import Iterable

from msgspec import Struct

from tracker.engine.combatant import Combatant
from tracker.engine.effects import AnyEffect, ByHand, Label, Multiattack, of_kind
from tracker.engine.ruleset import Ruleset
from tracker.engine.swings import weapon_called
from tracker.engine.text import comparable

# Words of the rules that every ruleset shares.
_SHARED_WORDS = (
    "hp",
    "saves?",
    "damage",
    "morale",
    r"immun\w+",
    r"resist\w*",
    r"vulnerab\w+",
    r"regenerat\w+",
    r"recharg\w+",
)


class SortedOut(Struct, frozen=True):
    """Tags and traits, as they were written."""

    acting: list[str]
    labels: list[str]  # but not those that are by hand


def left_to_the_gm(
    texts: Iterable[str], effects: Iterable[AnyEffect], ruleset: Ruleset, *, may_be_story: bool = False
) -> list[ByHand]:
    """Those that gave none of the effects, and hold a number, dice or a word of the rules."""
    read = {effect.source for effect in effects}
    unread = [text for text in texts if text not in read]
    pattern = _rule_words(ruleset) if unread and (may_be_story or not ruleset.unread_is_by_hand) else ""
    return [
        ByHand(source=text)
        for text in unread
        if re.search(pattern, re.sub(r"https?://\S+", "", comparable(text)))
    ]


def sort_out(who: Combatant) -> SortedOut:
    pieces = [(trait, who.effects) for trait in who.traits]
    pieces += [(tag, each.effects) for each in who.weapons + who.items for tag in each.tags]
    acting = [text for text, effects in pieces if _acts(text, effects, who)]
    labels = [text for text, effects in pieces if text not in acting and ByHand(source=text) not in effects]
    return SortedOut(list(dict.fromkeys(acting)), list(dict.fromkeys(labels)))


def trait_acts(trait: str, who: Combatant) -> bool:
    return _acts(trait, who.effects, who)


def missing_from_multiattack(who: Combatant) -> list[str]:
    return [it.weapon for it in of_kind(Multiattack, who.effects) if not weapon_called(it.weapon, who)]


def _acts(text: str, effects: Iterable[AnyEffect], who: Combatant) -> bool:
    return any(it.source == text and not isinstance(it, ByHand | Label) for it in effects) or bool(
        who.defined(text)
    )


def _rule_words(ruleset: Ruleset) -> str:
    own = [
        *(field.key for field in ruleset.fields),
        *ruleset.moments,
        *ruleset.effect_names,
        *ruleset.conditions,
        *ruleset.rule_words,
    ]
    return rf"[0-9]|\b(?:{'|'.join([*_SHARED_WORDS, *map(re.escape, own)])})s?\b"
