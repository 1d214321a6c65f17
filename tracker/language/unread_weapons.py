"""In a typed stat line, what was meant as a weapon or a number must not pass for a trait."""

import re

from tracker.engine.dice import ARITHMETIC, DICE
from tracker.engine.draft import Draft
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import comparable, quoted
from tracker.language.abilities import read_trait
from tracker.language.prose import split_outside, unquoted
from tracker.language.statline import parts_of
from tracker.language.unread_rules import refuse_unread_rules
from tracker.language.weapons import WEAPON_WORDS

# In brackets, each of these was surely meant as damage.
_LIKE_DAMAGE = r"[0-9]*[^\W\d_][0-9]+|[0-9]+ ?- ?[0-9]+|[0-9]+ (?:damage|dmg)|(?:damage|dmg):? [0-9]+"


def refuse_unread_weapons(draft: Draft, text: str, ruleset: Ruleset) -> None:
    typed = [part for part in parts_of(text) if unquoted(part) is None]
    for part in typed if draft.weapons else ():
        dice = re.search(rf"(?<!\w){DICE}(?: [^\W\d_]+)*?(?= ?[x×*/÷])", part, re.IGNORECASE)
        after = part[dice.end() :].strip() if dice else ""
        if ARITHMETIC.match(after) and not re.match(r"[x×][2-4](?![0-9])", after):
            raise Refused(f"Cannot work out “{part}”. For several attacks, write them like: claws (d6, x2)")
    pool = rf"\b(?:hp|{ruleset.main_pool}) ?[0-9]|[0-9] ?(?:hp|{ruleset.main_pool})\b"
    for weapon in draft.weapons:
        if re.search(pool, weapon.name.lower()):
            raise Refused(f"Cannot read “{weapon.name}”. Add one name at a time, as in: {ruleset.example}")
        if re.match("healing potion|potion of healing", weapon.name.lower()):
            raise Refused(f"That would be a weapon. For healing, write: {weapon.name} (heal {weapon.dice})")
    for trait in draft.traits:
        if quoted(trait) not in re.sub("[“”„]", '"', text) and not read_trait(trait, ruleset):
            _refuse_if_it_is_more(trait, draft, ruleset, has_a_pool=bool(re.search(pool, trait.lower())))
    refuse_unread_rules(draft, text, ruleset)


def _refuse_if_it_is_more(trait: str, draft: Draft, ruleset: Ruleset, *, has_a_pool: bool) -> None:
    is_a_sheet = has_a_pool and re.search(
        r"^add |\b(?:pc|player|ally) |^(?:[0-9]+ )?[A-Z]\w+ (?:hp|[0-9])", trait
    )
    if is_a_sheet or trait.endswith(" as pcs"):
        raise Refused(f"Cannot read “{trait}”. Add one name at a time, as in: {ruleset.example}")
    if has_a_pool and draft.name and not draft.pools:
        raise Refused(f"Cannot read “{trait}”. Put a comma before each part, as in: {ruleset.example}")
    numbers = [field.key for field in ruleset.fields if field.kind == "number"]
    if (bonus := re.fullmatch(r"\w+ [+]([0-9]+) (\w+)", trait)) and bonus[2].lower() in numbers:
        raise Refused(
            f"“{trait}” would change nothing. Give the whole number, such as: {bonus[2]} {bonus[1]}"
        )
    if _is_meant_as_a_weapon(trait, draft):
        name = re.split(r" ?[(0-9]", trait)[0]
        raise Refused(
            f"Cannot read “{trait}” as a weapon. Give its dice: {name} (d6). A trait goes in quotes."
        )


def _is_meant_as_a_weapon(trait: str, draft: Draft) -> bool:
    name, _, inside = comparable(trait).partition("(")
    if any(re.fullmatch(_LIKE_DAMAGE, item) for item in split_outside(inside.rstrip(")"), "[,;]")):
        return True
    if re.fullmatch(rf"(?:\w+ )?{WEAPON_WORDS} (?:[0-9]+|{_LIKE_DAMAGE})", name.strip()):
        return True
    is_a_weapon_word = re.fullmatch(rf"(?:\w+ )?{WEAPON_WORDS}", name.strip())
    return bool(is_a_weapon_word) and (not draft.weapons or bool(re.search("[0-9]", inside)))
