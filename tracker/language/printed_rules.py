"""Rules as adventures word them, in the words of a stat line. A text that says more gives nothing."""

import re

from tracker.engine.damage import TYPES
from tracker.engine.dice import DICE
from tracker.engine.text import comparable
from tracker.language.defences import read_defences

SUBJECT = r"(?:(?:it|he|she|they|the \w+(?: \w+)?) )?"
EACH_TURN = r"(?:(?:each|every|per|a) |/ ?|at the start of (?:each|every|its|their) )(?:round|turn)"
_HARMED = "(?:harmed|hurt|damaged|hit|wounded)"
_IS = "(?:(?:is|are) )?"
_DEFENCES = {
    rf"(?:can only be|can be|{_IS}only) {_HARMED}(?: only)? by (.+)": "immune except",
    rf"(?:{_IS}(?:un{_HARMED}|unaffected|not {_HARMED})|(?:cannot|can't) be {_HARMED}) by (.+)": "immune to",
    rf"(?:takes? no damage from|{_IS}immune to) (.+)": "immune to",
    r"(?:takes? |suffers? )?half damage from (.+)": "resists",
    r"(?:takes? |suffers? )?double damage from (.+)": "vulnerable to",
}
_SAME_AS = {"magical": "magic", "silvered": "silver", "flame": "fire", "flames": "fire"}
_MUNDANE = ("mundane", "non-magical", "nonmagical", "normal", "ordinary")


def as_a_defence(text: str) -> str:
    """`Can only be harmed by silver weapons or magic.`"""
    plain = comparable(text).removesuffix(".")
    for pattern, verb in _DEFENCES.items():
        if found := re.fullmatch(SUBJECT + pattern, plain):
            words = re.split(
                r",? (?:and|or) |, ", re.sub(r"-based| (?:attacks?|weapons?|damage)", "", found[1])
            )
            types = [_SAME_AS.get(word, word) for word in words]
            trait = f"{verb} {' or '.join(types)}"
            return (
                trait if all(it in TYPES or it in _MUNDANE for it in types) and read_defences(trait) else ""
            )
    return ""


def as_regeneration(text: str, pool: str = "hp") -> str:
    """`Regains 3 HP each round.`"""
    amount = rf"({DICE}|[0-9]+)(?: ?(?:hp|hit points?|{pool}))?"
    pattern = rf"{SUBJECT}(?:regenerate|regain|heal|recover)s? {amount} ?{EACH_TURN}\.?"
    found = re.fullmatch(pattern, comparable(text))
    return f"Regenerates {found[1]}" if found else ""
