"""What follows each shared verb, read into data. Each reader gets text that fits its verb's pattern."""

import re
from contextlib import suppress

from msgspec.structs import replace

from tracker.engine import limits, wording
from tracker.engine.combatant import DOWN
from tracker.engine.commands import (
    Adjustment,
    Definition,
    Fate,
    FreeRoll,
    HouseChoice,
    LiftedCondition,
    NewCondition,
    Placement,
    SheetChange,
)
from tracker.engine.conditions import FATES, fate_of
from tracker.engine.dice import DICE, read_dice
from tracker.engine.effects import LABEL, MODIFIER, of_kind
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.prose import split_outside, unquoted
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import comparable, plain_dashes
from tracker.language.line import Reader, read_one
from tracker.language.statline import parts_of, read_parts
from tracker.language.stats import labels_of

ADJUSTMENT = rf"([+-]) ?({DICE}|[0-9]+)((?: (?![ryn](?: |$))[^\W\d][^ =]*)*)"
FREE_ROLL = f"({DICE})( .*)?"


def _parts(pattern: str, text: str) -> re.Match[str]:
    found = re.fullmatch(pattern, text, re.IGNORECASE)
    if not found:
        raise Refused(f"Cannot read “{text}”.")
    return found


def read_adjustment(ruleset: Ruleset, text: str, state: Encounter) -> Adjustment:
    sign, amount, pool = _parts(ADJUSTMENT, plain_dashes(text)).groups()
    field = labels_of(ruleset).get(comparable(pool.strip()))
    return Adjustment(
        limits.number(amount) if amount.isdigit() else read_dice(amount),
        heals=sign == "+",
        pool=field.key if field else pool.strip() or None,
    )


def read_condition(ruleset: Ruleset, text: str, state: Encounter) -> NewCondition | LiftedCondition | Fate:
    if text.lower().startswith("not "):
        return read_lifted_condition(ruleset, text[len("not ") :], state)
    new = wording.read_condition(text, ruleset, _modifiers(state))
    if fate := fate_of(new):
        return Fate(fate)
    return replace(new, anchor=read_one(new.anchor, state)) if new.anchor else new


def read_lifted_condition(ruleset: Ruleset, text: str, state: Encounter) -> LiftedCondition:
    with suppress(Refused):
        name = wording.read_condition(text, ruleset, _modifiers(state)).name
        if name != text.lower():
            return LiftedCondition(text, name)
    return LiftedCondition(text)


def read_definition(ruleset: Ruleset, text: str, state: Encounter) -> Definition:
    """With no text, it has no name."""
    if not text:
        return Definition("")
    found = re.fullmatch(r"([^()]+?):? ?\((.*)\)", text)
    if not found:
        raise Refused("Put the effects in brackets after the name: define stunned (no turn)")
    name, parts = found[1], split_outside(found[2], "[,;]")
    limits.check(len(name), limits.NAME, "characters in a name")
    if comparable(name) in (DOWN, *FATES):
        raise Refused(f"“{name}” already has a meaning, which cannot be changed.")
    effects = wording.read_effects(parts, ruleset, _modifiers(state))
    if effects and all(effect.kind == LABEL for effect in effects):
        raise Refused(f"“{found[2]}” is no effect, such as “no turn” or “d6 each turn”. Help lists them all.")
    return Definition(name, tuple(replace(effect, cause=name) for effect in effects))


def _modifiers(state: Encounter) -> set[str]:
    return {effect.subject for who in state.combatants.values() for effect in of_kind(MODIFIER, who.effects)}


def read_placement(text: str, state: Encounter, *, after: bool = False) -> Placement:
    """Before a group is before its first, and after it is after its last."""
    reader = Reader(text, {}, state)
    ids = sorted(reader.who(), key=state.order.index)
    if reader.rest:
        raise Refused(f"“{text}” must name one combatant, or a side.")
    return Placement(ids[-1] if after else ids[0])


def read_sheet_change(ruleset: Ruleset, text: str, state: Encounter) -> SheetChange:
    parts, removed, name = [], [], ""
    for part in parts_of(text):
        word = re.fullmatch(r"(name|without):? (.+)", part, re.IGNORECASE)
        if word and word[1].lower() == "name":
            name = unquoted(word[2]) or word[2]
        elif word:
            removed.append(unquoted(word[2]) or word[2])
        else:
            parts.append(part)
    return SheetChange(read_parts(parts, ruleset, name), tuple(removed))


def read_free_roll(text: str, state: Encounter) -> FreeRoll:
    written = _parts(FREE_ROLL, plain_dashes(text))
    return FreeRoll(read_dice(written[1]), text[written.end(1) :].strip())


def read_house_choice(text: str, state: Encounter) -> HouseChoice:
    rule, _, value = text.lower().partition(" ")
    return HouseChoice(rule, value)
