"""Attacks as B/X prints them: `Att [2 × claw (1d3), 1 × bite (1d6 + poison)] or breath`."""

import re

from tracker.engine import limits
from tracker.engine.dice import DICE, read_dice
from tracker.engine.draft import Draft
from tracker.engine.sheet import Weapon
from tracker.engine.text import as_one_word
from tracker.language.prose import brackets, split_outside

_HEADING = re.compile(r"att(?:acks?)?\b[:.]? ?(?=[\[0-9])|att\b[:.]? ", re.IGNORECASE)
_ATTACK = re.compile(
    r"(?:(?P<count>[0-9]{1,2}) ?[x×] ?)?(?P<name>[^()]+?)(?: ?\((?P<damage>.*)\))?", re.IGNORECASE
)
_GOES_ON = re.compile(r"\[?[0-9]{1,2} ?[x×] ?\D|(?:or|and) ", re.IGNORECASE)
_DAMAGE = re.compile(
    rf"(?P<dice>{DICE}|[0-9]+(?: ?hp)?(?= |$|,))|by weapon(?: ?(?P<bonus>[+-] ?[0-9]+)(?!d))?", re.IGNORECASE
)
_BY_WEAPON = "d6"
BY_HAND = "+ "  # a tag starts so


def read_own_parts(parts: list[str], draft: Draft) -> list[str]:
    others: list[str] = []
    routine = ""
    for part in [*parts, ""]:
        if routine and part and (routine.count("[") > routine.count("]") or _GOES_ON.match(part)):
            routine += f", {part}"
            continue
        if routine:
            read_choices(routine, draft)
        heading = _HEADING.match(part)
        routine = part[heading.end() :] if heading else part if _is_as_printed(part) else ""
        others += [part] if part and not routine else []
    return others


def _is_as_printed(part: str) -> bool:
    """A weapon with no heading, whose damage no other ruleset could read."""
    return bool(
        re.fullmatch(
            rf"[^()]+\((?:(?:{DICE} or )?by weapon[^(),]*|{DICE} ?\+ ?(?!d[0-9])[a-z][^(),]*)\)",
            part,
            re.IGNORECASE,
        )
    )


def read_choices(text: str, draft: Draft) -> None:
    """The first choice is what it does unless told otherwise."""
    in_square_brackets = re.sub(r"\[([^\]]*)\]", r"(\1)", text)
    for place, choice in enumerate(split_outside(in_square_brackets, ",? or ")):
        inside = choice[1:-1] if brackets(choice)[:1] == [(0, len(choice))] else choice
        attacks = [
            it for each in split_outside(inside, ",(?: and)? | and ") if (it := _read_attack(each, draft))
        ]
        if place == 0 and len(attacks) > 1:
            draft.traits.append(f"Multiattack ({', '.join(it.name for it in attacks)})")


def _read_attack(text: str, draft: Draft) -> Weapon | None:
    found = _ATTACK.fullmatch(text)
    if not found or not (found["count"] or found["damage"]):
        draft.traits.append(text)
        return None
    written = (found["damage"] or "").strip()
    damage = _DAMAGE.match(written)
    if not damage or re.match(r" ?[x×*] ?[0-9]", written[damage.end() :]):  # dice cannot be multiplied
        dice, rest = "0", written
    elif not damage["dice"]:
        dice, rest = _BY_WEAPON + (damage["bonus"] or "").replace(" ", ""), written[damage.end() :]
    else:
        flat = re.fullmatch("([0-9]+)(?: ?hp)?", damage["dice"], re.IGNORECASE)
        dice, rest = flat[1] if flat else str(read_dice(damage["dice"])), written[damage.end() :]
    rest = re.sub(r"^ or by weapon(?: ?[+-] ?[0-9]+)?", "", rest).strip(" +,")
    tags = [f"x{found['count']}"] if found["count"] not in (None, "1") else []
    tags += [BY_HAND + re.sub("[,;()]", "", it) for it in split_outside(rest, r" \+ ")]
    name = found["name"].strip()
    limits.check(len(name), limits.NAME, "characters in a name")
    taken = {as_one_word(it.name) for it in draft.weapons}
    name = next(
        it
        for it in (name, *(f"{name} {n}" for n in range(2, len(taken) + 3)))
        if as_one_word(it) not in taken
    )
    draft.weapons.append(Weapon(name, dice, tuple(tags)))
    return draft.weapons[-1]
