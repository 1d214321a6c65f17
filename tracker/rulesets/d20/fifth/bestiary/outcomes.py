"""What a hit or a failed save does, from the words of an action."""

import re

from msgspec import Struct, field

from tracker.engine.damage import TYPES
from tracker.engine.dice import DICE
from tracker.rulesets.d20.fifth import conditions, numbers
from tracker.rulesets.d20.fifth.numbers import ABILITIES
from tracker.rulesets.d20.printed import excerpt

_TYPE = "|".join(TYPES)
_AMOUNT = rf"(?:[0-9]+ ?\((?P<dice>{DICE})\)|(?P<bare>{DICE})|(?P<flat>[0-9]+))"
_DAMAGE = re.compile(rf"{_AMOUNT} (?P<type>{_TYPE}) damage", re.IGNORECASE)
_ANOTHER_WAY = re.compile(r",? or [0-9]+ \([^()]+\) \w+ damage (?:if|in|when|with|while) [^,.]+(?=, plus)")
_ABILITY = "|".join(ABILITIES.values())
_CONDITION = "|".join([*conditions.EFFECTS, "grappled", "charmed", "deafened"])
_SUBJECT = r"(?:(?:the|that|a) (?:target|creature)|it) "
_BECOMES = re.compile(
    rf"(?:{_SUBJECT})?(?:(?:is|be|becomes?|falls?) (?:also |magically |knocked )?|has the )"
    rf"(?P<name>{_CONDITION})"
    r"(?: condition)?(?P<escape> \(escape DC [0-9]+\))?"
    r"(?: for (?P<minutes>[0-9]+) minutes?| until the (?P<edge>start|end) of (?P<whose>its"
    r"|the [\w' -]+?'s?) next turn)?",
    re.IGNORECASE,
)
_REPEATS = re.compile(
    r"(?:(?:\. (?:the|a)(?: \w+)? (?:target|creature)| and) (?:can repeat|repeats) the (?:saving throw"
    r"|save) at the end of"
    r" each of its turns, ending the (?:effect|condition) on itself on a success)",
    re.IGNORECASE,
)
_SAVE = re.compile(
    rf"DC (?P<dc>[0-9]+) (?P<stat>{_ABILITY})(?: or (?P<other>{_ABILITY}))? saving throw"
    rf"(?: \(target's choice\))?"
    rf"|(?P<new_stat>{_ABILITY}) Saving Throw: DC (?P<new_dc>[0-9]+)",
    re.IGNORECASE,
)
_FAILURE = re.compile(r"^,? or |^, (?:taking|and takes?) |(?:First )?Failure: |On a fail(?:ure|ed save), ")
_HALF = re.compile(
    r" on a failed save,? or half as much(?: damage)? on a success(?:ful one)?|\.? Success: Half damage"
    r"(?: only)?(?=\.|$)"
)
_HALF_AMONG_OTHERS = re.compile(
    r"Success: Half damage|On a success[^.]* half (?:as much|the) (?:\w+ )?damage"
)
_JOINT = re.compile(r"^,? and |^\. ")


class Outcome(Struct):
    """What was understood, as a stat line writes it, and the words that were not."""

    parts: list[str] = field(default_factory=list)
    rest: str = ""


class Save(Struct):
    """With the words that come before it, which say who makes it."""

    before: str
    written: str  # `DC 13 DEX save or 3d6 fire, half`
    rest: str


def take_damage(text: str) -> tuple[list[tuple[str, str]], str]:
    """The amounts and types that the text starts with, and what is left of it."""
    amounts: list[tuple[str, str]] = []
    passed_over = ""
    while found := _DAMAGE.match(text):
        amounts.append(
            ((found["dice"] or found["bare"] or found["flat"]).replace(" ", ""), found["type"].lower())
        )
        text = text[found.end() :]
        if other := _ANOTHER_WAY.match(text):
            passed_over, text = other[0], text[other.end() :]
        more = re.match(r",? (?:plus|and) (?=[0-9])", text)
        if not more or not _DAMAGE.match(text, more.end()):
            break
        text = text[more.end() :]
    return amounts, passed_over + text


def as_one_roll(amounts: list[tuple[str, str]]) -> str:
    return " + ".join(f"{amount} {type}" for amount, type in amounts)


def read_outcome(text: str, stat: str = "") -> Outcome:
    """As far as it goes on with damage and conditions. `stat` is that of a save which may be repeated."""
    outcome, has_damage = Outcome(), False
    while True:
        start = _JOINT.sub("", text)
        amounts, after = take_damage(re.sub(rf"(?i)^(?:{_SUBJECT})?takes? ", "", start))
        becomes = _BECOMES.match(start)
        if amounts and not has_damage and not re.match(" (?:at|every|each|for each|per) ", after):
            outcome.parts.append(as_one_roll(amounts))
            text, has_damage = after, True
        elif becomes and not re.match(
            r" (?:if|unless|while|instead|and \w+ conditions)\b", start[becomes.end() :]
        ):
            condition, text = _condition(becomes, start[becomes.end() :], stat)
            outcome.parts.append(condition)
        else:
            outcome.rest = text
            return outcome


def _condition(found: re.Match[str], after: str, stat: str) -> tuple[str, str]:
    written = found["name"].lower()
    if stat and (repeats := _REPEATS.search(after)):
        written += f" until save {stat}"
        after = after[: repeats.start()] + after[repeats.end() :]
    elif found["minutes"]:
        written += f" {int(found['minutes'][:4]) * numbers.ROUNDS_IN_A_MINUTE}"
    elif found["edge"]:
        written += f" until {found['edge']} of {'next turn' if found['whose'] == 'its' else 'attacker'}"
    if found["escape"]:
        written += f' ("{found["escape"].strip(" ()")}")'
    return written, after


def find_save(text: str, longest: int) -> Save | None:
    """An outcome that cannot be read is announced, in at most `longest` characters."""
    found = _SAVE.search(text)
    if not found:
        return None
    stats = [name[:3].upper() for name in (found["stat"] or found["new_stat"], found["other"]) if name]
    after = text[found.end() :]
    failure = _FAILURE.search(after)
    between, words = (
        (after[: failure.start()], after[failure.end() :]) if failure else ("", after.lstrip(",. "))
    )
    outcome = read_outcome(words, stats[0].lower()) if failure else Outcome(rest=words)
    written, rest = " and ".join(outcome.parts), outcome.rest
    if not written:
        first, _, rest = words.partition(". ")
        written = excerpt(first.rstrip(".") or "fails", longest)
        rest = words if len(first) > longest else rest
    elif any(part[0].isdigit() or (part.startswith("d") and part[1].isdigit()) for part in outcome.parts):
        written += ", half" if _HALF.search(rest) or _HALF_AMONG_OTHERS.search(rest) else ""
        rest = _HALF.sub("", rest, count=1)
    dc = found["dc"] or found["new_dc"]
    return Save(text[: found.start()] + between, f"DC {dc} {' or '.join(stats)} save or {written}", rest)
