"""What follows each shared verb, read into data. Each reader gets text that fits its verb's pattern."""

import re

from tracker.engine import limits
from tracker.engine.commands import (
    Adjustment,
    FreeRoll,
    HouseChoice,
    LiftedCondition,
    NewCondition,
    Placement,
    SheetChange,
)
from tracker.engine.dice import DICE, read_dice
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import comparable, plain_dashes
from tracker.language.creatures import DOWN
from tracker.language.line import read_one
from tracker.language.prose import unquoted
from tracker.language.statline import parts_of, read_parts
from tracker.language.stats import labels_of

ADJUSTMENT = rf"([+-]) ?({DICE}|[0-9]+)((?: (?![ryn](?: |$))[^\W\d][^ =]*)*)"
FREE_ROLL = f"({DICE})( .*)?"
_CONDITION = (
    r"(?P<name>.+?)(?: (?:for )?(?P<turns>-?[0-9]+)(?: (?:turn|round)s?)?"
    r"| until (?:the )?(?P<edge>start|end)(?: of\b)? ?(?P<anchor>.*))?"
)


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


def read_condition(text: str, state: Encounter) -> NewCondition | LiftedCondition:
    written = _parts(_CONDITION, text.lower())
    name = written["name"]
    if name.startswith("not "):
        return LiftedCondition(name.removeprefix("not "))
    limits.check(len(name), limits.NAME, "characters in a name")
    if name.isdigit():
        raise Refused(f"Name the condition first: is stunned {name}")
    if name == DOWN and name != text.lower():
        raise Refused("Down has no duration. It lasts until “not down”.")
    if written["edge"]:
        anchor = read_one(written["anchor"], state)
        return NewCondition(name, anchor=anchor, edge="start" if written["edge"] == "start" else "end")
    if not written["turns"]:
        return NewCondition(name)
    turns = limits.number(written["turns"])
    if turns < 1:
        raise Refused("A condition lasts at least 1 turn.")
    return NewCondition(name, turns)


def read_lifted_condition(text: str, state: Encounter) -> LiftedCondition:
    return LiftedCondition(text)


def read_placement(text: str, state: Encounter) -> Placement:
    return Placement(read_one(text, state))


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
