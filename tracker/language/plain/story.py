"""Telling the story in a line from what the rules act on: `ana leaps off the cart and stabs the wolf`."""

import re
from collections.abc import Iterator
from itertools import combinations

from tracker.engine.text import comparable, narrow
from tracker.language.plain.clauses import named_in
from tracker.language.plain.explanations import is_known_or_mistyped
from tracker.language.plain.slots import Slots

_PLACES = (
    "across", "along", "around", "away", "behind", "beside", "between", "down", "from", "in", "into", "near",
    "off", "on", "onto", "out", "over", "past", "through", "to", "toward", "towards", "under", "up",
)  # fmt: skip
# What follows from a save is the GM's to type.
_STAKES = re.compile(
    r"(?P<deed>.+ (?:save|check)(?: dc [0-9]+)?),? (?P<stakes>(?:or|to) [^0-9,]+)(?P<roll>,.+)?"
)
_MOST_WORDS = 24
_JOINTS = ("and", "but", "as", "while", "before", "then", "until")
_SMALL_WORDS = (
    "the", "a", "an", "of", "at", "back", "he", "she", "it", "they", "him", "her", "them", "his", "its",
    "their",
)  # fmt: skip
# No part of a sheet, a name or a setting is story.
_IS_ALL_DATA = re.compile(r"^(?:add|new|create|define|fix|house|wave|roll)\b|\b(?:set|note)\b")
# These would change what happens, though the phrases do not know them.
_MATTERS = re.compile(
    r"[0-9]|\b(?:half|halv|double|twice|triple|max|crit|never|if|unless|instead|except|only|resist|immune"
    r"|(?:dis)?advantage|cover|block|parr|dodg|surviv|dead|death|unconscious)"
)


def without_story(text: str, slots: Slots) -> Iterator[tuple[str, str]]:
    """Each way to leave out one stretch of story: what remains, and that stretch."""
    words = narrow(text).rstrip(".!").split()
    if len(words) > _MOST_WORDS or _IS_ALL_DATA.search(comparable(text)):
        return
    for at in range(len(words) - 1, 1, -1):
        starts_a_stretch = comparable(words[at]) in _PLACES + _JOINTS or words[at - 1].endswith(",")
        if starts_a_stretch and _is_story(words[at:], slots):
            yield " ".join(words[:at]).rstrip(","), " ".join(words[at:])
    if stakes := _STAKES.fullmatch(" ".join(words)):
        yield stakes["deed"] + (stakes["roll"] or ""), stakes["stakes"]
    for start, end in combinations(range(2, len(words)), 2):
        is_set_off = comparable(words[start]) in _PLACES and words[end - 1].endswith(",")
        if is_set_off and _is_story(words[start:end], slots):
            yield " ".join(words[:start] + words[end:]), " ".join(words[start:end]).rstrip(",")
    subject = _length_of_the_subject(words, slots)
    for at in range(subject + 1, len(words) - 1) if subject else ():
        if (
            words[at - 1].endswith(",")
            and _length_of_the_subject(words[at:], slots)
            and _is_story(words[subject:at], slots)
        ):
            yield " ".join(words[at:]), " ".join(words[:at]).rstrip(",")
    for at in range(subject + 1, len(words) - 1) if subject else ():
        if comparable(words[at]) in ("and", "then") and _is_story(words[subject:at], slots):
            yield " ".join(words[:subject] + words[at + 1 :]), " ".join(words[subject:at]).rstrip(",")


def is_only_movement(text: str, slots: Slots) -> bool:
    """As `mara drags tobin behind the crates` is."""
    words = comparable(text).rstrip(".!").split()
    subject = _length_of_the_subject(words, slots)
    sides = {slots.state[id].side for ids in named_in(words, slots) for id in ids}
    rest = [word for word in words[subject:] if not any(named_in([word], slots))]
    goes_somewhere = any(word in _PLACES for word in rest[1:-1])
    may_be_more = len(sides) > 1 or not {"away", "off", "out"}.isdisjoint(rest)  # an attack, or a flight
    has_a_verb = bool(subject) and rest[:1] != [] and rest[0].endswith("s")
    return has_a_verb and goes_somewhere and not may_be_more and _is_story(rest, slots)


def _length_of_the_subject(words: list[str], slots: Slots) -> int:
    """In words, or 0 if the line does not open with a name."""
    start = 1 if words and comparable(words[0]) == "the" else 0
    ends = range(min(start + 3, len(words)), start, -1)
    return next((end for end in ends if slots.names.ids_if_any(" ".join(words[start:end]))), 0)


def _is_story(words: list[str], slots: Slots) -> bool:
    plain = [comparable(word).strip(",") for word in words]
    others = [word for word in plain if word not in _PLACES + _JOINTS + _SMALL_WORDS]
    # A lone word after `and` may be one more name, and one that ends in `ed` may be a condition.
    may_lengthen_a_list = (
        len(others) == 1 and plain[0] not in _PLACES and not others[0].endswith(("s", "ing"))
    )
    if not others or may_lengthen_a_list or any(word.endswith("ed") for word in others):
        return False
    return not any(_MATTERS.search(it) or is_known_or_mistyped(it, slots) for it in others)
