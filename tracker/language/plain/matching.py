"""The words of one line, matched against the table's patterns."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.combatant import PARTY
from tracker.engine.commands import (
    Adjustment,
    Attack,
    FreeRoll,
    MoveAfter,
    MoveBefore,
    SetConditions,
    SetParts,
    Use,
)
from tracker.engine.dice import DICE
from tracker.engine.errors import Refused
from tracker.engine.text import comparable, narrow, near_miss, plain_dashes, starting_with
from tracker.language.line import Line, NotUnderstood, Reader
from tracker.language.plain.attack_forms import Filled
from tracker.language.plain.short_forms import ShortForms
from tracker.language.plain.slots import Slots
from tracker.language.plain.table import AT_A_PROMPT, PHRASES
from tracker.language.plain.vocabulary import GROUP_WORDS, LEAD_INS, OTHER_WORDS, stems
from tracker.language.who import UnknownName

IGNORED = re.compile(
    r"(?<![\w'’-])(?:the|his|her|its|their) |['’]s\b|(?<=s)['’](?= )|[.!]+$|:(?= )", re.IGNORECASE
)
_LEAD_IN = re.compile(rf"^(?:(?:{'|'.join(LEAD_INS)}),? )+", re.IGNORECASE)
_OOPS = re.compile(r"(?:no|wait|oops|sorry|actually)\b", re.IGNORECASE)
_MOST_WORDS = 24
_WORDS_IN_A_SLOT = 7
_TO_THE_END = (
    "text", "anything_else", "lasting", "duration", "rest", "scenery", "how", "roll", "sheet", "gear",
    "results", "results_before_the_start",
)  # fmt: skip
_NAMES = ("who", "attacker", "target")


class Reading(Struct, frozen=True):
    """One way to understand a phrase."""

    line: Line
    is_an_answer: bool = False  # to the open question, so that its command goes without saying
    left_out: tuple[str, ...] = ()  # stretches of story

    def in_short(self, asked: str = "") -> str:
        command = str(self.line.command)
        words = [command.removeprefix(asked) if self.is_an_answer else command, *map(str, self.line.answers)]
        return " ".join(words).strip()


@cache
def keywords() -> frozenset[str]:
    """Every word that the table spells out."""
    elements = (element for pattern, _ in PHRASES + AT_A_PROMPT for element in pattern.split())
    spelt = {word for element in elements if element[0] != "{" for word in element.rstrip("?").split("|")}
    return frozenset(
        [*spelt, *(word for words in OTHER_WORDS.values() for word in words), "with", "using", "and"]
    )


@cache
def _needs(pattern: str) -> tuple[int, list[list[str]]]:
    """How many words at least, and the choices of which one must be there. Most patterns go no further."""
    required = [it for it in pattern.split() if not it.endswith("?") and it not in ("{newcomer}", "{oops}")]
    return len(required), [element.split("|") for element in required if element[0] != "{"]


class Phrase:
    """The words of one line, matched against patterns."""

    def __init__(self, text: str, slots: Slots, *, lists: bool = False) -> None:
        """A comma is only a pause, unless it is to join `lists`."""
        self._slots, self.text = slots, _LEAD_IN.sub("", plain_dashes(narrow(text)))
        self._owns_up = bool(_OOPS.match(text))
        plain = self._plain(self.text)
        self.words = re.sub(r" ?, ?", "," if lists else " ", plain).replace(">", " > ").split()
        self._filled: dict[tuple[str, int, int], str | None] = {}

    def _plain(self, text: str) -> str:
        """Without the words that are ignored, unless one is part of a name that it spells."""
        names = (who.name for who in self._slots.state.combatants.values() if IGNORED.search(f"{who.name} "))
        return text if any(comparable(name) in comparable(text) for name in names) else IGNORED.sub("", text)

    def readings(self, table: tuple[tuple[str, str], ...]) -> tuple[list[Reading], list[Refused]]:
        """The distinct ones that the grammar accepts, and why it turned down those that it understood."""
        readings: dict[object, Reading] = {}
        refusals: list[Refused] = []
        said = set(map(comparable, self.words))
        for pattern, template in table if len(self.words) <= _MOST_WORDS else table[:1]:
            fewest_words, needed = _needs(pattern)
            if len(self.words) < fewest_words or any(map(said.isdisjoint, needed)):
                continue
            for filled in self._matches(pattern.split(), 0):
                try:
                    reading = read_short(self._written(template, filled), self._slots, table is AT_A_PROMPT)
                except (NotUnderstood, UnknownName):
                    continue
                except Refused as why:
                    is_no_help = pattern == "{text}" and (self._slots.asked or self._words_are_unknown())
                    refusals += [] if is_no_help else [why]
                    continue
                readings.setdefault(effect_of(reading.line), reading)
        return list(readings.values()), refusals[::-1]

    def knows(self, word: str) -> bool:
        text, slots = comparable(word), self._slots
        if (
            not any(map(str.isalpha, text))
            or text[0] in "/("
            or any(stem in keywords() for stem in stems(text))
        ):
            return True
        usages = {
            part for verb in slots.verbs.values() for it in verb.options for part in it.usage.split()[:1]
        }
        if text in slots.verbs or text in usages or text in ("r", "y", "n"):
            return True
        kinds = ("who", "verb", "amount", "weapon", "pool", "label", "condition", "option")
        return any(slots.fill(slot, word.lstrip("+-=")) for slot in kinds)

    def _words_are_unknown(self) -> bool:
        return not all(map(self.knows, self.words))

    def _matches(self, elements: list[str], at: int) -> Iterator[dict[str, str]]:
        if not elements:
            if at == len(self.words):
                yield {}
            return
        element, rest = elements[0].removesuffix("?"), elements[1:]
        if element in ("{newcomer}", "{oops}"):  # these take no word, and are true or not of the whole line
            holds = self._names_a_newcomer() if element == "{newcomer}" else self._owns_up
            yield from self._matches(rest, at) if holds else ()
            return
        if element[0] != "{" and at < len(self.words) and comparable(self.words[at]) in element.split("|"):
            yield from self._matches(rest, at + 1)
            return
        if elements[0].endswith("?"):
            yield from self._matches(rest, at)
        if element[0] != "{":
            return
        slot, last = element.strip("{}"), len(self.words)
        for end in [last] if slot in _TO_THE_END else range(at + 1, min(last, at + _WORDS_IN_A_SLOT) + 1):
            if end > at and (value := self._fill(slot, at, end)) is not None:
                yield from ({slot: value} | others for others in self._matches(rest, end))

    def _names_a_newcomer(self) -> bool:
        """Whether it opens like a stat line, with nobody in it who is here, and no mistyped name."""
        words = " ".join(self.words).replace(",", " ").split()
        is_counted = bool(words) and (words[0].isdigit() or (words[0] in ("a", "an") and "with" not in words))
        name = list(takewhile(str.isalpha, words[1:] if is_counted else words))
        names = [word for who in self._slots.state.in_order() for word in who.name.split()]
        is_known = name and (self.knows(name[0]) or near_miss(name[0], names))
        is_an_action = any(
            word in ("takes", "heals", "loses", "gains", "for", "to", "left") for word in words
        )
        return bool(name) and not is_known and not is_an_action and any(map(_has_dice, words))

    def _fill(self, slot: str, start: int, end: int) -> str | None:
        slot = "who" if slot in _NAMES else slot
        if (slot, start, end) not in self._filled:
            words = " ".join(self.words[start:end])
            if slot == "who":
                self._filled[slot, start, end] = self.name(words, end)
            else:
                self._filled[slot, start, end] = self._slots.fill(slot, words)
        return self._filled[slot, start, end]

    def name(self, words: str, end: int) -> str | None:
        """The longest wins, so `goblin 1` is no goblin and a die. A word of the table is no name."""
        slots, following = self._slots, " ".join(self.words[end:])
        if re.search("[0-9],[0-9]+$", words) and re.match("and [0-9]", following):  # goblins 1, 2 and 3
            return None
        if any(map(self._is_only_a_keyword, re.split(",| and ", words))):  # `rolls` is no Troll
            return None
        words = slots.names.as_a_list(words)
        if self._is_only_a_keyword(words):
            return None
        if re.match(r"[0-9]+(?:,| and )[0-9]", following) and slots.names.kind_of_copy(words) != words:
            return None
        if following and slots.names.is_part_of_a_name(f"{words} {self.words[end]} "):
            return None
        return slots.fill("who", words)

    def _is_only_a_keyword(self, words: str) -> bool:
        everyone = self._slots.state.combatants
        is_keyword = any(stem in keywords() for stem in stems(comparable(words)))
        if not is_keyword or words.lower() in (*everyone, "pcs", "foes", PARTY, *GROUP_WORDS):
            return False
        return not starting_with(f"{words} ", [f"{who.name} " for who in everyone.values()])

    def _written(self, template: str, filled: Filled) -> str:
        values = {"first_word": self.words[0], "line": self.text, **filled}
        if template == "{text}" and self.words[-2:] == ["is", "surprised"]:
            raise NotUnderstood("In plain words, that is more than a label.")
        if template == "{text}":
            head, *own = re.split(
                r"((?:^| )(?:note|set|is|add)(?: .*|$))",
                re.sub("^note:", "note", self.text),
                maxsplit=1,
                flags=re.IGNORECASE,
            )
            # What follows those verbs is the GM's own text, in which no word may be ignored.
            return "".join([self._plain(head), *own]) if own else values["text"]
        as_typed = {"text", "anything_else", "sheet"}
        if filled.get("verb") in ("note", "set"):
            as_typed.add("rest")
        for slot in filled.keys() & as_typed:
            values[slot] = self._as_typed(filled[slot])
        return ShortForms(self._slots).written(template, filled, values)

    def _as_typed(self, ending: str) -> str:
        """The end of the line with the words that were ignored in it, since it is the GM's own text."""
        starts = (space.end() for space in re.finditer("^| ", self.text))
        tails = (self.text[start:].removesuffix(".") for start in starts)
        words = ending.replace(",", " ").split()
        is_it = (it for it in tails if IGNORED.sub("", it).replace(",", " ").split() == words)
        return next(is_it, ending)


def read_short(short: str, slots: Slots, is_an_answer: bool) -> Reading:
    """The reading that a template gave, if the grammar accepts it."""
    reader = Reader(short, slots.verbs, slots.state, loosely=True)
    line = reader.more(slots.asked) if is_an_answer and slots.asked else reader.line()
    if isinstance(line.command, Attack) and any(
        isinstance(reply, int) and reply < 0 for reply in line.answers
    ):
        raise NotUnderstood("A die shows no negative number.")
    if isinstance(line.command, Use) and slots.is_only_a_weapon(line.command.text):
        raise NotUnderstood("A weapon is used in an attack.")
    if (
        isinstance(line.command, Use)
        and re.search(" use .*[0-9]", short)
        and not slots.is_usable(line.command.text)
    ):
        raise NotUnderstood("With no such item, the number may be what it heals.")
    return Reading(line, is_an_answer)


def _has_dice(word: str) -> bool:
    return bool(re.search(rf"(?<!\w){DICE}", word, re.IGNORECASE))


def effect_of(line: Line) -> object:
    """What two readings share if they would do the same."""
    command = replace(
        line.command,
        text=""
        if isinstance(line.command, Adjustment | SetConditions | SetParts | FreeRoll | MoveBefore | MoveAfter)
        else line.command.text,
        who_assumed=False,
    )
    return repr(command), line.answers
