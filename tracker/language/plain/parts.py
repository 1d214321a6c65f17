"""Cuts a sentence into its parts: names, deeds, numbers and other details, and story."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from tracker.engine.dice import DICE
from tracker.engine.text import COUNTS, comparable, narrow, plain_dashes
from tracker.language.plain import deeds
from tracker.language.plain.slots import NUMBERS, Slots
from tracker.language.plain.vocabulary import USUAL_CONDITIONS

NAME, DEED, PRONOUN, STORY = "name", "deed", "pronoun", "story"
JOINT, PLACE, SMALL, UNKNOWN = "joint", "place", "small", "unknown"

_WORD = re.compile(rf"{DICE}(?!\w)|[0-9]+(?:[+-][0-9]+)+|[+-][0-9]+|'s\b|'re\b|\w+(?:-\w+)*\*?|\S")
_ONESELF = re.compile("(?:him|her|it|them)sel(?:f|ves)")
_MOST_WORDS_IN_A_NAME = 8
_COUNT = "|".join(COUNTS)
_TYPES = (
    "slashing|piercing|bludgeoning|fire|cold|poison|acid|lightning|radiant|necrotic|psychic|thunder|force"
)
_TO_REACH = "dc|difficulty|vs|versus|against|target|needs?|needing|(?:needs? )?to beat|needs? to (?:roll|get)"
# What follows from a save is the GM's to type.
_STAKES = r"(?:to|against|vs) (?!(?:dc|an? [0-9]))[a-z' ]+?(?= , | and |$)"
_NO_UNIT = "(?= (?:,|and|against|on|with|for|vs) |$)"
# Tried in this order, on the words from here to the end.
_DETAILS = (
    ("wrong", "(?:not|instead of|rather than) (?:an? )?(?P<value>[0-9]+)"),
    ("versus", f"(?:{_TO_REACH})(?: an?| of)? ?(?P<value>[0-9]+)"),
    ("check", "(?P<value>[0-9]+) (?:(?:total )?to hit|for attack|on attack)"),
    ("check", "to hit (?:is |of |with )?(?:an? )?(?P<value>[0-9]+)"),
    ("dealt", "for a total of (?P<value>[0-9]+)"),
    ("total", f"(?P<value>[0-9]+) (?:in )?total{_NO_UNIT}"),
    ("total", f"total (?:of |is )?(?P<value>[0-9]+){_NO_UNIT}"),
    ("recurring", "(?:per|each|every) (?:turn|round)"),
    ("duration", rf"(?:for )?(?:{DICE}|[0-9]+|{_COUNT}|an?) (?:rounds?|turns?)|until .+"),
    ("full", "(?:(?:to|at) )?(?:full|max)(?: health| hp| hit points)|(?:to|at) full|fully"),
    ("most", "(?:for )?(?:max|maximum|full) (?:damage|dmg)"),
    ("by_the_app", "(?:you|app) rolls?(?: it)?(?! (?:an? )?[0-9])|roll (?:it|for (?:it|him|her|them|me))"),
    ("dice", rf"(?:for )?(?P<value>{DICE})"),
    (
        "dealt",
        rf"(?:for|deals?|dealt|dealing|does|doing) (?P<value>{NUMBERS}|{_COUNT})(?! to | rounds?| turns?)",
    ),
    (
        "dealt",
        rf"(?P<value>{NUMBERS})(?=(?: points?)?(?: of| for| on)?(?: [a-z]+)? (?:damage|dmg)| (?:{_TYPES}))",
    ),
    ("bonus", "[+-][0-9]+"),
    ("twice", "twice|(?:two|2)(?= attacks)"),
    ("number", rf"{NUMBERS}|(?:{_COUNT})(?= damage| hp|$)"),
)


class Part(NamedTuple):
    """Some words, and what they are."""

    role: str
    value: str
    words: str


@cache
def _sayings() -> dict[str, tuple[str, str]]:
    """The role and value of each fixed saying, by its words in their base forms."""
    found = {word: (SMALL, word) for word in (*deeds.SMALL_WORDS, *deeds.ARTICLES)}
    found |= {word: (PLACE, word) for word in deeds.PLACES} | {word: (JOINT, word) for word in deeds.JOINTS}
    found |= {word: (PRONOUN, word) for word in deeds.PRONOUNS}
    found |= {saying: (DEED, deed) for deed, sayings in deeds.DEEDS.items() for saying in sayings}
    return {" ".join(map(deeds.base_form, saying.split())): meaning for saying, meaning in found.items()}


class Sentence:
    """The words of one line, read from left to right. The longest reading of each stretch wins."""

    def __init__(self, text: str, slots: Slots) -> None:
        plain = comparable(plain_dashes(narrow(text))).replace("’", "'").replace(" plus ", "+").rstrip(".!")
        plain = re.sub("n't\\b", " not", re.sub(r"[;:.!](?= )| - ", ",", plain))
        plain = re.sub(
            r"(?<=[0-9])(?=hp\b)|#(?=[0-9])|(?<=s)'(?= )|(?<=[a-z]{3})(?<!\bdc)(?=[0-9]+\b)", " ", plain
        )
        self._slots, self._words = slots, [found[0] for found in _WORD.finditer(plain)]
        self._parts: list[Part] = []

    def __len__(self) -> int:
        return len(self._words)

    def parts(self) -> list[Part]:
        at = 0
        while at < len(self._words):
            role, value, end = max(self._readings(at), key=lambda reading: reading[2])
            self._parts.append(Part(role, value, " ".join(self._words[at:end])))
            at = end
        return self._parts

    def _readings(self, at: int) -> Iterator[tuple[str, str, int]]:
        """Each with the index of the word after it. Of two that are as long, the first wins."""
        rest = " ".join(self._words[at:])
        for role, pattern in _DETAILS:
            if found := re.match(f"(?:{pattern})(?= |$)", rest):
                value = found.groupdict().get("value") or found[0]
                value = str(COUNTS.index(value) + 1) if value in COUNTS else value
                role, value = ("number", f"={value}") if role == "total" else (role, value)
                yield role, value, at + len(_WORD.findall(found[0]))
        if any(part.value == "save" for part in self._parts) and (stakes := re.match(_STAKES, rest)):
            yield STORY, "", at + len(_WORD.findall(stakes[0]))
        for end in range(at + 1, min(at + _MOST_WORDS_IN_A_NAME, len(self._words)) + 1):
            yield from ((role, value, end) for role, value in self._meanings(at, end))
        yield UNKNOWN, self._words[at], at + 1

    def _meanings(self, at: int, end: int) -> Iterator[tuple[str, str]]:
        words, slots = " ".join(self._words[at:end]), self._slots
        saying = self._saying(at, end)
        if who := self._name(at, end, is_a_saying=bool(saying)):
            yield NAME, who
        if _ONESELF.fullmatch(words) and "and" in (*self._words[at - 1 : at], *self._words[end : end + 1]):
            subject = next((part.value for part in self._parts if part.role == NAME), "")
            if subject:
                yield NAME, subject
        if self._follows_an_amount() and (kind := self._kind(words, end)):
            yield "kind", kind
        if (
            words in (*slots.conditions, *USUAL_CONDITIONS)
            and words != "down"
            and not self._follows_an_article(at)
        ):
            yield "condition", words
        if saying and not (saying[0] == DEED and self._is_a_noun(at) and self._is_a_weapon(words)):
            yield saying
        if end - at > 3:
            return
        if slots.fill("option", re.sub("^(?:no|not|does not|do not|without) ", "", words)) and end - at > 1:
            yield SMALL, words
        if option := slots.fill("option", words):
            yield "option", option
        if self._is_a_weapon(words):
            yield "weapon", slots.fill("weapon", words) or ""
        if score := slots.fill("score", words) or slots.fill("pool", words):
            yield "score", score
        if words.isalpha() and not self._follows_an_article(at) and (given := slots.fill("ailment", words)):
            yield "ailment", given

    def _saying(self, at: int, end: int) -> tuple[str, str] | None:
        first, *others = self._words[at:end]
        if others and others[-1] in deeds.ARTICLES:
            return None
        words = [first, *(word for word in others if word not in deeds.ARTICLES)]
        role, value = _sayings().get(" ".join(map(deeds.base_form, words)), ("", ""))
        following = self._words[end] if end < len(self._words) else ""
        if first == "her" and not others:
            is_an_object = following in ("", ",", "and", "for", "with", "back", "again", "too", "up")
            return (PRONOUN if is_an_object else SMALL), first
        if role == DEED and self._follows_an_article(at) and deeds.base_form(first) not in deeds.NOUNS:
            return None
        if re.fullmatch(_TYPES, first) and any(part.value == "cast" for part in self._parts[-2:]):
            return None  # breathes fire
        if first == "for" and not others and self._words[at - 1 : at] in (["run"], ["runs"]):
            return PLACE, first
        if first == "over" and following:
            return PLACE, first
        if words == ["back"] and (
            self._follows_an_amount() or "score" in (it.role for it in self._parts[-1:])
        ):  # gets 3 back
            return DEED, "heal"
        if words == ["was"] and (
            self._words[:at] in (["it"], ["that"]) or self._slots.fill("option", following)
        ):
            return DEED, "oops"
        if words in (["no"], ["wait"]) and all(part.role != NAME for part in self._parts):
            return DEED, "oops"
        return (role, value) if role else None

    def _name(self, at: int, end: int, *, is_a_saying: bool) -> str | None:
        """A word that means something else is a name only if it is a whole one."""
        names, said = self._slots.names, self._words[at:end]
        words = " ".join(word for word in said if word != "the").replace(" ,", ",").replace(", and", " and")
        are_copies = re.fullmatch(
            r"[^0-9,]+s [0-9]+(?:, [0-9]+)* and [0-9]+|[^0-9,]+ [0-9]+ and [0-9]+", words
        )
        if (
            said[0] in deeds.ARTICLES
            or said[-1] in ("the", ",")
            or (re.search(",| and ", words) and not are_copies)
        ):
            return None
        following = " ".join(self._words[end:])
        if are_copies and re.match("(?:to hit|damage|dmg)", following):
            return None
        is_whole = any(
            words in (comparable(it.name), comparable(it.name).split()[-1]) for it in names.state.in_order()
        )
        if not is_whole and (is_a_saying or self._is_a_weapon(words) or self._slots.fill("pool", words)):
            return None
        who = names.who(names.as_a_list(words.replace(", ", ",")))
        earlier = [names.ids_if_any(part.value) for part in self._parts if part.role == NAME]
        if who and not is_whole and words.isalpha() and names.ids_if_any(who) in earlier:
            return None  # the brine that a Brine Hag spits
        return who

    def _kind(self, words: str, end: int) -> str | None:
        """A pool, or a type of damage."""
        is_before_damage = self._words[end : end + 1] in (["damage"], ["dmg"]) and words.isalpha()
        if re.fullmatch(_TYPES, words) or (is_before_damage and words not in _sayings()):
            return self._slots.fill("kind", f"{words} damage")
        return self._slots.fill("pool", words.replace("hit points", "hp").replace("temp hp", "temp"))

    def _is_a_weapon(self, words: str) -> bool:
        gear = (comparable(it.name) for who in self._slots.state.in_order() for it in who.weapons)
        return len(words) > 2 and any(
            name.replace(" ", "").removesuffix("s").endswith(words.replace(" ", "").removesuffix("s"))
            for name in gear
        )

    def _is_a_noun(self, at: int) -> bool:
        return self._follows_an_article(at) or self._words[at - 1 : at] in (["with"], ["using"])

    def _follows_an_article(self, at: int) -> bool:
        return bool(self._parts) and self._parts[-1].role == SMALL and self._words[at - 1] in deeds.ARTICLES

    def _follows_an_amount(self) -> bool:
        earlier = (part.role for part in reversed(self._parts) if part.value not in ("point", "of"))
        return next(earlier, "") in ("number", "dealt", "dice", "kind")
