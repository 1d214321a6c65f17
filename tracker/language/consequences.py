"""Reading what falls on someone: `DEX save vs 13 or 3d6 fire and prone, half`."""

import re

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.commands import ROLLED
from tracker.engine.dice import DICE, read_dice
from tracker.engine.effects import Consequence, NewCondition, SavingThrow
from tracker.engine.errors import Refused
from tracker.engine.status import DEAD, FLED
from tracker.engine.terms import Terms
from tracker.engine.text import comparable, plain_dashes
from tracker.language.parts import HALF_ON_A_SAVE
from tracker.language.prose import split_outside, unquoted
from tracker.language.wording import AMOUNT, amount_in, read_condition

_NUMBER = r"(?:vs\.?|versus|dc) ?(?P<{}>[0-9]+)"
_SAVE = (
    rf"(?:dc ?(?P<dc>[0-9]+) )?(?P<stat>[a-z]+)(?: or (?P<other>[a-z]+))? (?:save|saving throw)"
    rf"(?: {_NUMBER.format('vs')})?"
    rf"|save (?:vs\.?|versus|against) (?P<against>[a-z]+)(?: {_NUMBER.format('then')})?"
    rf"|save {_NUMBER.format('alone')}"
    rf"|(?:save|test) (?!or )(?P<after>[a-z]+)(?: {_NUMBER.format('last')})?"  # as on a line
)
_NO_CONDITION = {
    "save",
    "saves",
    "damage",
    "or",
    "if",
    "unless",
    "half",
    "take",
    "takes",
    "lose",
    "loses",
    "anyway",
}
_EXAMPLES = 'such as 2d6 fire, paralysed 2, dies or "some words"'


def forces_a_save(text: str) -> bool:
    return bool(re.match(f"(?:{_SAVE}),? or ", text, re.IGNORECASE))


def read_consequence(text: str, terms: Terms) -> Consequence:
    """With a save before it, or none."""
    found = re.fullmatch(f"(?:{_SAVE}),? or (?P<rest>.+)", text, re.IGNORECASE)
    if not found:
        consequence = read_outcome(text, terms)
        if consequence.half:
            raise Refused(f"In “{text}”, half needs a save: DEX save or 2d6, half")
        return consequence
    number = found["dc"] or found["vs"] or found["then"] or found["alone"] or found["last"]
    stat, other = (
        (found["stat"] or found["against"] or found["after"] or "").lower(),
        (found["other"] or "").lower(),
    )
    save = SavingThrow(stat, limits.number(number) if number else None, other)
    terms.saves.check(save)
    return replace(read_outcome(found["rest"], terms), save=save)


def read_outcome(text: str, terms: Terms) -> Consequence:
    """What follows `or`."""
    whole = re.sub(f"(?:,| and)? {HALF_ON_A_SAVE}$", "", text, flags=re.IGNORECASE)
    consequence = Consequence(half=whole != text)
    for part in split_outside(whole, ",? and |, "):
        if (words := unquoted(part)) is not None:
            consequence = replace(consequence, announces=f"{consequence.announces} {words}".strip())
        elif left := re.fullmatch(
            r"(?:takes? )?(?:its )?current (?:hp|hit points)(?: (\w+))?", part, re.IGNORECASE
        ):
            consequence = replace(consequence, damage=0, type_or_pool=left[1] or "", is_what_is_left=True)
        elif not re.match(rf"(?:takes? )?(?:{DICE}|[0-9])", part, re.IGNORECASE):
            consequence = replace(consequence, conditions=(*consequence.conditions, _condition(part, terms)))
        elif consequence.damage is None:
            consequence = _with_damage(consequence, part)
        else:
            raise Refused(f"Write the damage in “{text}” as one roll, such as 2d6 fire + d6 cold.")
    if consequence.half and consequence.damage is None:
        raise Refused(f"In “{text}” there is no damage to take half of.")
    return consequence


def _with_damage(consequence: Consequence, text: str) -> Consequence:
    plain = re.sub("^takes? | (?:damage|dmg)$", "", plain_dashes(comparable(text)))
    half = re.fullmatch(f"(.+) {HALF_ON_A_SAVE}", plain)
    found = re.fullmatch(
        rf"{AMOUNT}(?: (?!rounds?$|turns?$)(?P<word>[^\W\d_]+))?", half[1] if half else plain
    )
    if found:
        return replace(
            consequence,
            damage=amount_in(found),
            type_or_pool=found["word"] or "",
            half=consequence.half or bool(half),
        )
    if re.fullmatch(rf"{DICE}(?: [a-z]+)?(?: ?\+ ?{DICE}(?: [a-z]+)?)+", plain):
        return replace(consequence, damage=read_dice(plain))
    raise Refused(
        f"Cannot read “{text}” as damage, such as 2d6 or 3 fire. Dice that have fallen go after “{ROLLED}”."
    )


def _condition(text: str, terms: Terms) -> NewCondition:
    written = re.sub("^(?:is|be|becomes?|falls?) (?:knocked )?", "", text, flags=re.IGNORECASE)
    if comparable(written) in ("dies", "die", "death"):
        return NewCondition(DEAD)
    if comparable(written) in ("flees", "flee"):
        return NewCondition(FLED)
    condition = read_condition(written, terms)
    words = condition.name.split()
    is_brief = (
        len(words) <= 2 and _NO_CONDITION.isdisjoint(words) and not re.search(r"[0-9(),:]", condition.name)
    )
    if not is_brief and written[0] not in '"“„':
        raise Refused(
            f"Cannot read “{text}” as an outcome, {_EXAMPLES}. "
            f"A longer condition goes in quotes after “is”, and dice that have fallen after “{ROLLED}”."
        )
    return condition
