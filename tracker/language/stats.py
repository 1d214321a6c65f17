"""Labelled numbers in a stat line: `Grit 14`, `14hp`, `DEX 12 (+1)`, `init +2`."""

import re
from functools import lru_cache

from tracker.engine import limits
from tracker.engine.dice import DICE, read_dice
from tracker.engine.draft import Amount, Draft
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.sheet import INIT_BONUS
from tracker.engine.terms import Field
from tracker.engine.text import comparable, listed, near_miss, plain_dashes

INIT = Field("init", "number", "18", ("initiative",))
_NUMBER = r"[0-9]+(?:\.0{1,2})?"
_VALUE = rf"(?P<value>{DICE}|(?:[+-] ?)?{_NUMBER}(?: ?/ ?{_NUMBER})?)"
_AFTER = r"(?: ?\( ?(?P<modifier>[+-]? ?[0-9]+) ?\)| (?P<loose>[+-][0-9]+)| ?\((?P<remark>[^()]+)\))?(?: |$)"
_AFTER_A_VALUE = ("modifier", "loose", "remark")


@lru_cache(maxsize=16)
def labels(fields: tuple[Field, ...], main: Field | None = None) -> dict[str, Field]:
    """Every way to write the label of a field that takes a value. `main` is as in a ruleset."""
    valued = [each for each in (*fields, INIT) if each.kind not in ("flag", "phrase")]
    known = {name: each for each in valued for name in (each.key, *each.aliases)}
    return known | dict.fromkeys(("hp", "hit points"), main or fields[0])


def labels_of(ruleset: Ruleset) -> dict[str, Field]:
    return labels(ruleset.fields, ruleset.main)


def any_label(fields: tuple[Field, ...]) -> str:
    return "|".join(sorted(labels(fields), key=len, reverse=True))


@lru_cache(maxsize=16)
def _patterns(fields: tuple[Field, ...]) -> tuple[re.Pattern[str], re.Pattern[str]]:
    label = f"(?P<label>{any_label(fields)})"
    return (
        re.compile(rf"{label}\.? ?(?P<joint>[:=]?) ?{_VALUE}{_AFTER}", re.IGNORECASE | re.ASCII),
        re.compile(rf"(?P<joint>){_VALUE} ?{label}{_AFTER}", re.IGNORECASE | re.ASCII),
    )


@lru_cache(maxsize=16)
def _own_patterns(fields: tuple[Field, ...]) -> list[re.Pattern[str]]:
    """Of the numbers that are written in a way of their own."""
    return [
        re.compile(
            rf"(?P<label>{'|'.join((it.key, *it.aliases))})\.? ?[:=]? ?(?P<value>{it.pattern})(?: |$)",
            re.IGNORECASE,
        )
        for it in fields
        if it.read
    ]


def leading_stats(part: str, ruleset: Ruleset) -> tuple[list[re.Match[str]], str]:
    """The labelled numbers that the part starts with, and whatever follows them."""
    plain, found, position = plain_dashes(part), [], 0
    label_first, number_first = _patterns(ruleset.fields)
    patterns = (*_own_patterns(ruleset.fields), label_first, number_first)
    while stat := next(filter(None, (it.match(plain, position) for it in patterns)), None):
        found.append(stat)
        position = stat.end()
        if plain.startswith(("/ ", "- "), position):
            position += 2
    return found, part[position:]


def find_stats(part: str, ruleset: Ruleset) -> list[re.Match[str]]:
    """The labelled numbers that make up the whole part, or none."""
    found, rest = leading_stats(part, ruleset)
    return [] if rest else found


def field_of(stat: re.Match[str], ruleset: Ruleset) -> Field:
    return labels_of(ruleset)[stat["label"].lower()]


def read_stat(stat: re.Match[str], draft: Draft, ruleset: Ruleset) -> None:
    field, written = field_of(stat, ruleset), stat[0].strip()
    if field.read:
        if not re.fullmatch(field.pattern, stat["value"], re.IGNORECASE) or any(
            map(stat.groupdict().get, _AFTER_A_VALUE)
        ):
            raise Refused(f"Cannot read “{written}”. Write it like: {field.label} {field.example}")
        field.read(stat["value"], draft)
        return
    value, modifier = re.sub(r"\.0+| ", "", stat["value"]), stat["modifier"] or stat["loose"]
    signed = value[0] in "+-" and "/" not in value
    if field.kind == "choice":
        numbers = [each.label for each in ruleset.fields if each.kind == "number"]
        instead = f" These take one: {listed(numbers)}." if numbers else ""
        raise Refused(f"“{written}”: {field.label} is {listed(field.choices, 'or')}, not a number.{instead}")
    if field.kind != "pool" and not re.fullmatch(r"[+-]?[0-9]+", value):
        raise Refused(f"“{written}”: {field.label} takes one whole number.")
    if modifier and field.has_modifier and not signed:
        draft.put(field.modifier_key, limits.number(modifier))
    elif remark := stat["remark"] or modifier:
        draft.traits.append(f"{field.label} ({remark})")
    if field is INIT:
        if signed and not (stat["joint"] == "=" and value[0] == "-"):
            draft.put(INIT_BONUS, limits.number(value))
        else:
            draft.initiative = limits.number(value)
    elif signed and field.has_modifier:
        draft.put(field.modifier_key, limits.number(value))
    elif field.kind != "pool":
        draft.put(field.key, limits.number(value))
    elif signed:
        raise Refused(f"“{written}”: {field.label} is a score, so it takes no sign.")
    else:
        put_pool(draft, field.label, stat["value"] if _is_dice(value) else value, field.floor)


def put_pool(draft: Draft, label: str, value: str, floor: int = 0) -> None:
    if label.lower() in draft.pools:
        raise Refused(f"{label} is given twice.")
    if _is_dice(value):
        draft.pools[label.lower()] = Amount(read_dice(value))
        return
    *current, most = map(limits.number, value.split("/"))
    if current and not floor <= current[0] <= most:
        raise Refused(f"“{label} {value}”: the first number must be from {floor} to {most}.")
    draft.pools[label.lower()] = Amount(most, *current)


def _is_dice(value: str) -> bool:
    return any(map(str.isalpha, value))


def read_choice(part: str, draft: Draft, ruleset: Ruleset) -> bool:
    """`heavy armor`, or `armor: heavy`."""
    words = ["no" if word == "none" else word for word in comparable(part).replace(":", " ").split()]
    for label, value in (words, words[::-1]) if len(words) == 2 else ():
        field = labels_of(ruleset).get(label)
        if field and value in field.choices:
            draft.put(field.key, value)
            return True
        if field and (meant := near_miss(value, field.choices)):
            raise Refused(f"“{part}”: did you mean {meant} {field.label}?")
    return False


def refuse_slips(part: str, ruleset: Ruleset) -> None:
    """A part that is nearly a stat must not pass for a trait, and leave the real one at its default."""
    known, text = labels_of(ruleset), comparable(part)
    if not re.search("[0-9]", text):
        return
    spellings = {name: each.label for name, each in known.items()}
    spellings |= {each.key: each.label for each in ruleset.fields if each.kind == "phrase"}
    for before, after in re.findall(
        r"([a-z]+)[ :=]*[+-]?(?=[0-9])|(?<=[0-9]) ?([a-z]+)(?![a-z]*[ :=]*[0-9])", text
    ):
        word = before or after
        if word not in spellings and (meant := near_miss(word, spellings)):
            raise Refused(
                f"“{part}”: did you mean {spellings[meant]}? To keep it as it is, put it in quotes."
            )
    if re.search(r"[0-9],[0-9]{3}", text) and re.search(rf"\b({any_label(ruleset.fields)})\b", text):
        raise Refused(f"“{part}” is one number or two. Take out the comma, or put a space after it.")
    label = any_label(ruleset.fields)
    if found := re.match(rf"({label})\b[ :=.]*[+-]? ?[0-9]|[+-]?[0-9]\S* ?({label})\b", text):
        field = known[found[1] or found[2]]
        raise Refused(
            f"Cannot read “{part}”. Write {field.label} {field.example}, or put it in quotes as a trait."
        )
