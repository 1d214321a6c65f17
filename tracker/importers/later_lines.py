"""What the lines under a stat line add to the sheet, where their wording is plain."""

import re

from tracker.engine.dice import DICE
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.sheet import Weapon
from tracker.engine.status import DEAD, FLED
from tracker.engine.terms import HELPLESS
from tracker.engine.text import comparable
from tracker.importers.printed_stats import flag_in, mended, with_commas
from tracker.language import stats
from tracker.language.abilities import read_trait
from tracker.language.consequences import forces_a_save, read_consequence
from tracker.language.printed_rules import EACH_TURN, SUBJECT, as_a_defence, as_regeneration
from tracker.language.statline import parts_of, read_parts
from tracker.language.weapons import HEADING, WEAPON_WORDS

_WORDS_IN_A_PART = 4
_BODY_PARTS = (
    r"(?:tail|horn|beak|tusk|fang|jaw|gore|kick|stomp|touch|tentacle|pincer|breath|hoove|spit|tendril)s?"
)
_CARRIES = re.compile(
    r"(?:(?:it|he|she|they) )?(?:carr(?:y|ies)|wields?|armed with|attacks? with) ", re.IGNORECASE
)
_GEAR = re.compile(r"(?:gear|equipment|items|inventory|carries) ?: ?", re.IGNORECASE)
_OF_A_SENTENCE = {
    "a", "an", "the", "is", "are", "has", "have", "if", "when", "in", "on", "for", "to", "with", "its", "it",
    "they", "can", "roll", "target", "critical",
}  # fmt: skip
_NO_DAMAGE = re.compile(
    r"\b(?:gold|coins?|[gsc]p|treasure|loot|number|appearing|morale|groups?|packs?|rations?|potions?|heals?"
    r"|healing|loss|days?|hours?|minutes?|rounds?|turns?|doses?|traps?)\b"
)
_MUST_SAVE = re.compile(
    r"^(?:(?:the )?(?:target|victim)s? )?(?:must )?(?:(?:makes?|pass(?:es)?|succeeds? (?:on|at)) )?(?:an? )?",
    re.IGNORECASE,
)
_NUMBER_WORDS = {"twice": 2, "two": 2, "three": 3, "four": 4}


def gear_in(text: str, ruleset: Ruleset) -> list[str]:
    """The parts of a line that lists weapons or armor, and at most other belongings. Otherwise, none."""
    is_headed = bool(HEADING.match(text))
    lead = HEADING.match(text) or _CARRIES.match(text) or _GEAR.match(text)
    text = re.sub(
        rf"^([^\W\d][^:()]{{1,30}}): ({DICE})(?: damage)?\.?$", r"\1 (\2)", text[lead.end() if lead else 0 :]
    )
    # The words after `Bite (d8):` stay in the note.
    text = re.sub(rf"^([^:(),]+\({DICE}[^()]*\))(?:[:.]| [-–—]) [^\W\d][^()]*(?:\(.*)?$", r"\1", text)
    parts = [
        re.sub(r"(?:^|(?<= or )|(?<= and ))(?:and )?an? ", "", mended(part, ruleset), flags=re.IGNORECASE)
        for part in parts_of(with_commas(text, ruleset))
    ]
    if is_headed and re.search(r"d[0-9]", text):
        return parts
    try:
        draft = read_parts(parts, ruleset)
    except Refused:
        return []
    weapons = [each for each in draft.weapons if each.dice]
    are_brief = all(_is_a_thing(name) for name in [*draft.traits, *(each.name for each in draft.weapons)])
    if (
        draft.pools
        or draft.stats
        or not are_brief
        or not all(_deals_damage(each, ruleset) for each in weapons)
    ):
        return []
    if weapons:  # `d6 rats` are no weapon
        return parts if "(" in text or any(map(is_a_known_weapon, weapons)) else []
    return parts if any(_is_armor(trait, ruleset) for trait in draft.traits) else []


def is_a_known_weapon(weapon: Weapon) -> bool:
    return bool(re.search(rf"\b(?:{WEAPON_WORDS}|{_BODY_PARTS})$", comparable(weapon.name)))


def ability_in(note: str, weapons: list[Weapon], ruleset: Ruleset) -> str | None:
    """The trait that does what the note says, if that is all that it says."""
    label, _, rest = note.removesuffix(".").partition(": ")
    for text in filter(None, (f"{label}: {rest}" if rest else label, rest)):
        if flag := flag_in(text, ruleset):
            return flag.label
        trait = _in_our_words(text, weapons, ruleset)
        if not comparable(trait).startswith("critical") and read_trait(trait, ruleset):
            return trait
    return None


def save_in(note: str, ruleset: Ruleset) -> tuple[str, str] | None:
    """Its label and its save, if it only says: `Gaze: the target must pass a WIL save or be paralysed`."""
    label, _, words = note.removesuffix(".").rpartition(": ")
    written = _MUST_SAVE.sub("", words)
    if len(label.split()) > _WORDS_IN_A_PART or re.search("[(),0-9]", label) or not forces_a_save(written):
        return None
    try:
        consequence = read_consequence(written, ruleset)
    except Refused:
        return None
    is_plain = all(
        it.name in (*ruleset.conditions, *HELPLESS, DEAD, FLED) or re.fullmatch(r"\w+ed", it.name)
        for it in consequence.conditions
    )
    return (label, written) if is_plain else None


def _in_our_words(text: str, weapons: list[Weapon], ruleset: Ruleset) -> str:
    plain = comparable(text)
    if trait := as_regeneration(text, ruleset.main_pool) or as_a_defence(text):
        return trait
    if found := re.fullmatch(r"(?:ml|morale):? ?([0-9]+)", plain):
        return f"Morale {found[1]}"
    if found := re.fullmatch(r"multi-?attack: ([^.:]+)", plain):
        named = re.findall(r"[^\W\d]{2,}", re.sub(r"\band\b", "", found[1]))
        are_its_own = all(any(word in comparable(each.name) for each in weapons) for word in named)
        return f"Multiattack ({found[1]})" if are_its_own else ""
    times = rf"{SUBJECT}(?:attacks? (twice)|(?:makes?|has|gets?) (two|three|four|[2-4]) attacks)"
    if (found := re.fullmatch(f"{times}(?: {EACH_TURN})?", plain)) and len(weapons) == 1:
        count = found[1] or found[2]
        return f"Multiattack ({_NUMBER_WORDS.get(count, count)} {weapons[0].name})"
    victim = r"(?:the )?(?:target|victim) (?:is|becomes|falls) (?:knocked )?"
    if found := re.fullmatch(
        rf"on (?:an? )?(\w+)[,:] (?:{victim})?(\w+)(?: for ({DICE}|[0-9]+) (?:round|turn)s?)?", plain
    ):
        return f"on {found[1]}: {found[2]}" + (f" {found[3]} rounds" if found[3] else "")
    return "" if plain.startswith("on ") else text


def _is_a_thing(text: str) -> bool:
    words = comparable(text.partition("(")[0]).split()
    return len(words) <= _WORDS_IN_A_PART and ":" not in text and _OF_A_SENTENCE.isdisjoint(words)


def _deals_damage(weapon: Weapon, ruleset: Ruleset) -> bool:
    """Not `potion (d6 HP)`, nor `coins (2d6)`."""
    words = comparable(" ".join([weapon.name, weapon.dice, *" ".join(weapon.tags).split()[:1]]))
    names_a_stat = re.search(rf"d[0-9]+ (?:{stats.any_label(ruleset.fields)})\b", words)
    return not names_a_stat and not _NO_DAMAGE.search(words)


def _is_armor(trait: str, ruleset: Ruleset) -> bool:
    inside = trait.partition("(")[2].removesuffix(")")
    found = [stat for item in inside.split(", ") for stat in stats.find_stats(item, ruleset)]
    return any(stats.field_of(stat, ruleset).kind == "number" for stat in found)
