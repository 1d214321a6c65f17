"""Reading `immune to fire`, `resists slashing unless magic` and `immune except fire or cold`."""

import re
from typing import Literal

from tracker.engine.damage import CONDITIONS_FROM, TYPES, type_called
from tracker.engine.effects import Defence
from tracker.engine.text import comparable

_LEVELS: dict[str, Literal["immune", "resists", "vulnerable"]] = {
    "immune": "immune", "immunity": "immune", "immunities": "immune",
    "resists": "resists", "resist": "resists", "resistant": "resists", "resistance": "resists",
    "vulnerable": "vulnerable", "vulnerability": "vulnerable",
}  # fmt: skip
_EXCEPT = "(?:unless|except|but)(?: from| to| by| for)?"
_DEFENCE = rf"(?P<word>{'|'.join(_LEVELS)})(?: to|:)?(?: (?P<types>.+?))??(?:,? {_EXCEPT} (?P<unless>.+))?"
_JOINT = r",? (?:and|or|&) |, | ?/ ?"
_MUNDANE = "mundane|non-?magic(?:al)?|normal|ordinary"
_EVERYTHING = ("all", "everything", "damage")
# A type has none of these in it, so what does is a sentence, and is left to the GM.
_OF_A_SENTENCE = {
    "a",
    "an",
    "the",
    "if",
    "when",
    "while",
    "in",
    "on",
    "at",
    "of",
    "to",
    "from",
    "by",
    "its",
    "most",
    "only",
}


def read_defences(text: str) -> list[Defence]:
    """There are none if the text is anything more than a defence."""
    found = re.fullmatch(_DEFENCE, comparable(text))
    if not found or not (found["types"] or found["unless"]):
        return []
    types, unless = read_types(found["types"] or "all"), read_types(found["unless"] or "")
    if not types or (found["unless"] and not unless):
        return []
    level, plain, defences = _LEVELS[found["word"]], [], []
    for type in types:
        if mundane := re.fullmatch(f"(?:{_MUNDANE})(?: (.+))?", type):
            defences.append(Defence(level, tuple(filter(None, [mundane[1]])), (*unless, "magic")))
        elif type in _EVERYTHING:
            defences.append(Defence(level, (), unless))
        else:
            plain.append(type)
    return [*defences, Defence(level, tuple(plain), unless)] if plain else defences


def read_types(text: str) -> tuple[str, ...]:
    """`fire, cold or acid`. There are none if one of them could be no type."""
    types = [re.sub(" (?:damage|weapons?|attacks?)$", "", each) for each in re.split(_JOINT, text)]
    return tuple(map(type_called, types)) if all(map(_could_be_a_type, types)) else ()


def continues_a_defence(before: str, part: str) -> bool:
    """As `cold and poison` does after `immune to fire`, although a comma stands between them."""
    first = re.sub("^(?:and|or) ", "", comparable(part)).partition(" ")[0]
    is_known = type_called(first) in (*TYPES, *CONDITIONS_FROM) or re.fullmatch(
        f"{_MUNDANE}|{_EXCEPT}", first
    )
    return bool(is_known and read_defences(before) and read_defences(f"{before}, {part}"))


def _could_be_a_type(text: str) -> bool:
    words = text.split()
    is_qualified = len(words) == 2 and words[0] in TYPES and text != "cold iron"  # as in `fire sometimes`
    is_plain = re.fullmatch(r"[^\W\d_]+(?:[ -][^\W\d_]+){0,2}", text) and len(words) < 3
    return bool(is_plain) and _OF_A_SENTENCE.isdisjoint(words) and not is_qualified
