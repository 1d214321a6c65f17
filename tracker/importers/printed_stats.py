"""Stats as adventures print them, which is more loosely than a stat line is typed."""

import re
from contextlib import suppress

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.dice import DICE, read_dice
from tracker.engine.draft import Draft
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.terms import Field
from tracker.engine.text import comparable, quoted
from tracker.language import stats
from tracker.language.abilities import trait_field
from tracker.language.prose import split_outside
from tracker.language.statline import read_parts

_WORDS_IN_A_SLIP = 2
_DIE = r"1?(?P<size>d[0-9]+)"
_KEEP_HIGHEST = r"(?:,? ?(?:keep|take|use|pick)s? (?:the )?(?:highest|higher|best)|kh1?)"
_SEVERAL_DICE = (
    rf"(?P<count>[2-9]) ?[x×] ?{_DIE}{_KEEP_HIGHEST}?",
    rf"{_DIE} ?[x×] ?(?P<count>[2-9]){_KEEP_HIGHEST}",
    rf"(?P<count>[2-9]){_DIE}{_KEEP_HIGHEST}",
)
# Dice that are no damage: `Group of d6`.
_COUNTS_THEM = re.compile(
    rf"(?:[\w ]+ (?:of|in|for|after|every)|(?:number |no\.? )?appearing:?|number:?) {DICE}[\w ]*"
)
_COUNTS_AS = r"(?:(?:(?:treat(?:ed)?|counts?|fights?|acts?) )?as |is )?(?:an? )?"


def with_commas(line: str, ruleset: Ruleset) -> str:
    """Where a full stop, a dash or nothing stands between two parts."""
    label = rf"\**(?:{stats.any_label(ruleset.fields)}):?\**"
    stat = rf"\b(?:[0-9]+ ?{label}|{label}:? ?[0-9]+\**)"
    for pattern, mended in (
        (rf"({stat})(?: each)?(?:\. | [-–—] |—| each\b,? ?)", r"\1, "),
        (rf"\) ?(?:[-–—/+] ?)?(?!(?:or|and) )(?=[^\W\d][^(),;:.]{{1,40}}\((?:[+-][0-9]+,? )?{DICE})", "), "),
    ):
        line = re.sub(pattern, mended, line, flags=re.IGNORECASE)
    return line


def read_printed(parts: list[str], ruleset: Ruleset, name: str) -> Draft:
    """A remark that starts like a stat, such as `16 STR when angry`, is kept as a trait."""
    draft = read_parts([_readable(mended(part, ruleset), ruleset) for part in parts], ruleset, name)
    _take_flags(draft, ruleset)
    for field in ruleset.fields:
        if field.kind == "number" and field.key not in draft.stats:
            _take_from_gear(field, draft, ruleset)
    return draft


def mended(part: str, ruleset: Ruleset) -> str:
    """One part, as it would be typed."""
    if (inside := re.fullmatch(r"\(([^()]+)\)", part)) and stats.find_stats(inside[1], ruleset):
        return inside[1]
    if short := re.fullmatch(r"([0-9]+) ?([a-z]+)\.?|([a-z]+)\.?:? ?([0-9]+)", comparable(part)):
        field = abbreviated(short[2] or short[3], ruleset)
        return f"{field.label} {short[1] or short[4]}" if field else part
    part = re.sub(rf"(\([^()]*?{DICE}) ?/ ?({DICE})(?=[,)])", r'\1, "or \2"', part)
    for pattern in _SEVERAL_DICE:
        part = re.sub(rf"(?<![\w+]){pattern}", lambda found: _each_die(found, ruleset), part, flags=re.I)
    # Where defences do not go by the die, any word after the dice is a tag.
    before_a_word = r" ?[+&] ?" if ruleset.defend_dice else r"(?: ?[+&] ?| )"
    dice = rf"\((?:[^()]*, )?{DICE}(?: [^\W\d]+)??"
    return re.sub(rf"({dice}){before_a_word}(?=[^\W\d][^()0-9]*[,)])", r"\1, ", part, flags=re.IGNORECASE)


def flag_in(text: str, ruleset: Ruleset) -> Field | None:
    """`detachment`, or `treat as a detachment`."""
    field = trait_field(re.sub(f"^{_COUNTS_AS}", "", comparable(text).strip("(). ")), ruleset)
    return field if field and field.kind == "flag" else None


def abbreviated(word: str, ruleset: Ruleset) -> Field | None:
    """`Arm`, or the `A` of `A1`. Other single letters could be dice, or anything."""
    known = stats.labels_of(ruleset)
    fields = {field for label, field in known.items() if label.startswith(word) and field.kind != "choice"}
    return fields.pop() if len(fields) == 1 and (len(word) > 2 or word == "a") and word not in known else None


def _each_die(found: re.Match[str], ruleset: Ruleset) -> str:
    """As `d6+d6` if that keeps the highest in these rules, and otherwise as several attacks."""
    written = "+".join([found["size"]] * int(found["count"]))
    if ruleset.keep(read_dice(written)) == "highest":
        return written
    return found[0] if re.search(f"{_KEEP_HIGHEST}$", found[0]) else f"{found['size']}, x{found['count']}"


def _readable(part: str, ruleset: Ruleset) -> str:
    if _COUNTS_THEM.fullmatch(comparable(part)):
        return quoted(part)
    if len(part.split()) <= _WORDS_IN_A_SLIP or re.search(rf"(?<!\w){DICE}", part, re.IGNORECASE):
        return part
    with suppress(Refused):
        read_parts([part], ruleset)
        return part
    return quoted(part)


def _take_flags(draft: Draft, ruleset: Ruleset) -> None:
    """Wherever they were printed: among a weapon's tags, in a remark, or in the name's brackets."""
    texts = [
        *draft.traits,
        *(tag for it in draft.weapons for tag in it.tags),
        *re.findall(r"\(.+?\)", draft.name),
    ]
    flags = dict.fromkeys(field.label for text in texts if (field := flag_in(text, ruleset)))
    if flags:
        draft.traits = [*(trait for trait in draft.traits if not flag_in(trait, ruleset)), *flags]
        draft.weapons = [
            replace(it, tags=tuple(tag for tag in it.tags if not flag_in(tag, ruleset)))
            for it in draft.weapons
        ]


def _take_from_gear(field: Field, draft: Draft, ruleset: Ruleset) -> None:
    """`mail (Armor 2), shield (+1 Armor)` is 3. Two suits are left for the GM to judge."""
    in_brackets = [inside for trait in draft.traits for inside in re.findall(r"\(([^()]+)\)$", trait)]
    items = [item for inside in in_brackets for item in split_outside(inside, "[,;]")]
    found = [stat for item in items for stat in stats.find_stats(item, ruleset)]
    values = [it["value"] for it in found if stats.field_of(it, ruleset) is field]
    if values and all(it.lstrip("+").isdigit() for it in values) and sum(map(str.isdigit, values)) <= 1:
        draft.stats[field.key] = sum(map(limits.number, values))
