"""What follows each shared verb, read into data. Each reader gets text that fits its verb's pattern."""

import re
from contextlib import suppress

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.commands import (
    Adjustment,
    Damage,
    Define,
    FreeRoll,
    Heal,
    LiftConditions,
    LiftedCondition,
    MoveAfter,
    MoveBefore,
    OneCondition,
    SetConditions,
    SetHouseRule,
    SetParts,
)
from tracker.engine.conditions import FATES, fate_of
from tracker.engine.dice import ARITHMETIC, DICE, Dice, read_dice
from tracker.engine.draft import Draft
from tracker.engine.effects import Label, Modifier, NewCondition, of_kind
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.status import DOWN
from tracker.engine.text import comparable, plain_dashes, starting_with
from tracker.language import wording
from tracker.language.abilities import read_trait
from tracker.language.condition_names import known_conditions
from tracker.language.names import ids_named
from tracker.language.parts import parts_between
from tracker.language.prose import split_outside, unquoted
from tracker.language.refusals import NotUnderstood
from tracker.language.statline import IN_A_ROUND, parts_of, read_parts
from tracker.language.stats import any_label, labels_of
from tracker.language.typed_sheets import with_commas
from tracker.language.unread_weapons import refuse_unread_weapons

_WORDS_AFTER = r"(?: (?!(?:[rynx]|from|times|anyway)(?: |$))[^\W\d][^ =0-9+]*)*"
ADJUSTMENT = rf"([+-]) ?({DICE}(?:{_WORDS_AFTER} ?[+] ?(?:{DICE}|[0-9]+))*|[0-9]+)({_WORDS_AFTER})"
_NO_LONGER = "(?:not|no longer) (.+)"
FREE_ROLL = f"({DICE})(.*)"


def _parts(pattern: str, text: str) -> re.Match[str]:
    found = re.fullmatch(pattern, text, re.IGNORECASE)
    if not found:
        raise Refused(f"Cannot read “{text}”.")
    return found


def read_adjustment(ruleset: Ruleset, text: str, state: Encounter) -> Adjustment:
    sign, written, word = _parts(ADJUSTMENT, plain_dashes(text)).groups()
    word = re.sub(" (?:damage|dmg)$", "", word, flags=re.IGNORECASE)
    amount: int | Dice = limits.number(written) if written.isdigit() else read_dice(written + word)
    if isinstance(amount, Dice):
        words = {die.kind for die in amount.each if die.kind}
        if len(words) > 1 or (words and not all(die.kind for die in amount.each)):
            return _of_several_types(amount, words, sign, ruleset, state)
        word, amount = words.pop() if words else "", _without_words(amount)
    names = {comparable(who.name) for who in state.combatants.values()}
    if not names.isdisjoint(comparable(word).split()[1:]):  # `g1-3 attack ana` is no damage of that type
        raise NotUnderstood(f"Cannot read “{word.strip()}”.")
    field = labels_of(ruleset).get(comparable(word.strip()))
    return (Heal if sign == "+" else Damage)(amount, field.key if field else word.strip())


def _of_several_types(
    dice: Dice, words: set[str], sign: str, ruleset: Ruleset, state: Encounter
) -> Adjustment:
    pools = {*labels_of(ruleset), *(name for who in state.combatants.values() for name in who.pools)}
    if any(starting_with(word, pools) for word in words):
        raise Refused(f"“{dice}” names a pool for only some of its dice. Use a line for each pool.")
    return Heal(dice) if sign == "+" else Damage(dice)


def _without_words(dice: Dice) -> Dice:
    return Dice(tuple(tuple(replace(die, kind="") for die in term) for term in dice.terms), dice.bonus)


def read_conditions(ruleset: Ruleset, text: str, state: Encounter) -> SetConditions:
    """`grappled, prone, 2 rounds` is two, and the duration is that of both."""
    text = text.removesuffix(".") or text
    pieces = split_outside(text, ",(?: and )?")
    if len(pieces) == 1 and (lifted := re.fullmatch(_NO_LONGER, text, re.IGNORECASE)):
        return SetConditions(read_lifted_conditions(ruleset, lifted[1], state).each)
    known = known_conditions(ruleset, state)
    joined = split_outside(pieces[-1], " and ") if pieces else []
    if joined[1:] and all(it.lower() in known for it in joined[:-1]):  # `prone and stunned for 2 rounds`
        name, duration = wording.without_its_duration(joined[-1].lower())
        joined[-1:] = [name, duration[0]] if duration and name in known else joined[-1:]
    has_an_effect = any(each.lower() in ruleset.effect_names for each in joined)
    are_known = all(it.lower() in known or wording.is_duration(it, ruleset) for it in joined)
    if len(pieces) > 1 or has_an_effect or are_known:
        pieces[-1:] = joined
    written: list[str] = []
    untimed = 0
    for piece in pieces:
        if written and wording.is_duration(piece, ruleset):
            first = min(untimed, len(written) - 1)
            written[first:] = [f"{each} {piece}" for each in written[first:]]
            untimed = len(written)
        elif written and (
            piece.lower() in state.roster or ARITHMETIC.match(piece) or re.match("d?[0-9]", piece)
        ):
            raise Refused(f"“{piece}” is no condition. Effects go in brackets: is burning (d6 each turn)")
        else:
            written.append(piece)
    each = tuple(_one_condition(ruleset, piece, state) for piece in written or [text])
    last = each[-1].upkeep if isinstance(each[-1], NewCondition) else None  # it keeps them all up
    return SetConditions(
        tuple(replace(it, upkeep=last) if last and isinstance(it, NewCondition) else it for it in each)
    )


def _one_condition(ruleset: Ruleset, text: str, state: Encounter) -> OneCondition:
    if lifted := re.fullmatch(_NO_LONGER, text, re.IGNORECASE):
        return read_lifted_condition(ruleset, lifted[1], state)
    return _in_this_fight(wording.read_condition(text, ruleset, _modifiers(state)), ruleset, state)


def condition_called(name: str, rest: str, ruleset: Ruleset, state: Encounter) -> OneCondition:
    """`rest` is its duration, and its effects in brackets."""
    return _in_this_fight(wording.read_after_the_name(name, rest, ruleset, _modifiers(state)), ruleset, state)


def _in_this_fight(new: NewCondition, ruleset: Ruleset, state: Encounter) -> OneCondition:
    if fate := fate_of(new):
        return fate
    if new.name in ruleset.effect_names and not new.effects and new.name not in state.definitions:
        effects = wording.read_effect(new.name, ruleset)
        new = replace(new, effects=tuple(replace(effect, cause=new.name) for effect in effects))
    if new.upkeep:
        new = replace(new, upkeep=replace(new.upkeep, who=_one_id(new.upkeep.who, state)))
    return replace(new, anchor=_one_id(new.anchor, state)) if new.anchor else new


def _one_id(name: str, state: Encounter) -> str:
    id, *others = ids_named(name, state)
    if others:
        raise Refused(f"“{name}” must name one combatant.")
    return id


def read_lifted_conditions(ruleset: Ruleset, text: str, state: Encounter) -> LiftConditions:
    """A condition from an earlier version may have a comma in its name."""
    pieces = split_outside(text, ",(?: (?:and|or) )?| (?:and|or|nor) ")
    is_one = any(who.condition(text) for who in state.combatants.values())
    names = [piece for piece in pieces if not wording.is_duration(piece, ruleset)]
    if is_one or not names or len(pieces) == 1:
        names = [text]
    return LiftConditions(tuple(read_lifted_condition(ruleset, name, state) for name in names))


def read_lifted_condition(ruleset: Ruleset, text: str, state: Encounter) -> LiftedCondition:
    text = unquoted(text) or text
    with suppress(Refused):
        bare = re.sub(r"(?: any ?more)?\.?$", "", text, flags=re.IGNORECASE)
        name = wording.read_condition(bare, ruleset, _modifiers(state)).name
        if name != text.lower():
            return LiftedCondition(text, name)
    return LiftedCondition(text)


def read_definition(ruleset: Ruleset, text: str, state: Encounter) -> Define:
    """With no text, it has no name."""
    if not text:
        return Define("")
    found = re.fullmatch(r"([^()]+?):? ?\((.*)\)", text)
    if not found:
        raise Refused("Put the effects in brackets after the name: define stunned (no turn)")
    name, parts = found[1], parts_between(found[2])
    limits.check(len(name), limits.NAME, "characters in a name")
    if comparable(name) in (DOWN, *FATES):
        raise Refused(f"“{name}” already has a meaning, which cannot be changed.")
    effects = wording.read_effects(parts, ruleset, _modifiers(state))
    if effects and all(isinstance(effect, Label) for effect in effects):
        raise Refused(f"“{found[2]}” is no effect, such as “no turn” or “d6 each turn”. Help lists them all.")
    return Define(name, tuple(replace(effect, cause=name) for effect in effects))


def _modifiers(state: Encounter) -> set[str]:
    return {effect.stat for who in state.combatants.values() for effect in of_kind(Modifier, who.effects)}


def read_placement(text: str, state: Encounter, *, after: bool = False) -> MoveBefore | MoveAfter:
    """Before a group is before its first, and after it is after its last."""
    ids = sorted(ids_named(text, state), key=state.order.index)
    return MoveAfter(ids[-1]) if after else MoveBefore(ids[0])


def read_sheet_change(ruleset: Ruleset, text: str, state: Encounter) -> SetParts:
    parts, removed, name = [], [], ""
    for part in parts_of(text):
        word = re.fullmatch(r"(name|without):? (.+)", part, re.IGNORECASE)
        if word and word[1].lower() == "name":
            name = unquoted(word[2]) or word[2]
        elif word:
            removed.append(unquoted(word[2]) or word[2])
        else:
            parts.append(part)
    draft = read_parts(with_commas(parts, ruleset), ruleset, name)
    refuse_unread_weapons(draft, text, ruleset)
    for trait in [trait for trait in draft.traits if trait in parts and not read_trait(trait, ruleset)]:
        if found := re.fullmatch(
            rf"(?:.+? )?({any_label(ruleset.fields)})(?: to)? ([0-9]+)", comparable(trait)
        ):
            raise NotUnderstood(
                f"Cannot read “{trait}”. Write {found[1]} {found[2]}, or put a trait in quotes."
            )
    return SetParts(draft, tuple(removed))


def read_free_roll(text: str, state: Encounter) -> FreeRoll:
    written = _parts(FREE_ROLL, plain_dashes(text))
    rest = text[written.end(1) :]
    if rest[:1].strip() and not ARITHMETIC.match(rest):
        raise Refused(f"Cannot read “{text}” as dice. Write them like d8, 2d6+1 or d12!.")
    if not ARITHMETIC.search(plain_dashes(rest)):
        return FreeRoll(read_dice(written[1]), rest.strip())
    try:
        dice = read_dice(text)
    except Refused:
        raise Refused(
            f"Cannot work out “{rest.strip()}”. A roll can only add dice, and add or take off numbers."
        ) from None
    words = {die.kind for die in dice.each if die.kind}
    return FreeRoll(_without_words(dice), words.pop()) if len(words) == 1 else FreeRoll(dice)


def read_house_choice(text: str, state: Encounter) -> SetHouseRule:
    rule, _, value = text.lower().partition(" ")
    return SetHouseRule(rule, value)


def read_wave(text: str, ruleset: Ruleset) -> tuple[str, tuple[Draft, ...]]:
    """The fight's name, and what its last parts say of how they all arrive."""
    parts = split_outside(text, f",|(?<!arrive)(?<!arrives) (?={IN_A_ROUND}(?:,|$))")
    details: list[str] = []
    while len(parts) > 1 and _says_only_how_they_arrive(read_parts(parts[-1:], ruleset)):
        details.insert(0, parts.pop())
    return (", ".join(parts), (read_parts(details, ruleset),)) if details else (text, ())


def _says_only_how_they_arrive(draft: Draft) -> bool:
    return replace(draft, hidden=None, initiative=None, arrives=0, stays=0) == Draft()
