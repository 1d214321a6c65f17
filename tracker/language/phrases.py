"""From a plain phrase to the short line that it stands for. Only a line that was refused comes here."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product, takewhile
from string import Formatter

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.combatant import PARTY
from tracker.engine.commands import ATTACK
from tracker.engine.dice import DICE
from tracker.engine.errors import Refused
from tracker.engine.text import comparable, listed, narrow, near_miss, plain_dashes, starting_with
from tracker.language.attack_forms import Filled
from tracker.language.groups import as_a_list
from tracker.language.line import Line, NotUnderstood, Reader
from tracker.language.phrase_table import (
    AT_A_PROMPT,
    ATTACK_WORDS,
    GROUP_WORDS,
    LEAD_INS,
    OTHER_WORDS,
    PHRASES,
    REWORDINGS,
    SCENERY,
)
from tracker.language.short_forms import ShortForms
from tracker.language.slots import Slots, stems
from tracker.language.who import AmbiguousName, UnknownName

_IGNORED = re.compile(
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

    def in_short(self, asked: str = "") -> str:
        command = str(self.line.command)
        words = [command.removeprefix(asked) if self.is_an_answer else command, *map(str, self.line.answers)]
        return " ".join(words).strip()


def understand(text: str, slots: Slots) -> Reading | None:
    """None if no pattern fits. It raises `Refused` if several do, or if the one that does cannot be done."""
    try:
        reading = _understand(text, slots)
    except Refused:
        if reading := _reworded(text, slots):
            return reading
        raise
    return reading or _reworded(text, slots, is_the_last_try=True)


def _reworded(text: str, slots: Slots, *, is_the_last_try: bool = False) -> Reading | None:
    """Its reading in the table's own words."""
    plain = reworded = _IGNORED.sub("", narrow(text))
    attacks = any(slots.fill("attacks", word) for word in plain.split()[1:2])
    # Any other `he` may be the last one named.
    if attacks and len(slots.state.up) == 1 and not slots.asked:
        name = slots.one("").name
        reworded = re.sub("^s?he ", lambda _: f"{name} ", reworded, flags=re.IGNORECASE)
    for pattern, instead in REWORDINGS:
        reworded = re.sub(rf"\b(?:{pattern})(?!\w)", instead, reworded, flags=re.IGNORECASE)
    reworded = " ".join(reworded.split())
    if reworded == plain or slots.is_a_name(reworded):  # a name alone would be an attack
        return None
    try:
        return _understand(reworded, slots)
    except Refused:
        if is_the_last_try:
            raise
        return None


def _understand(text: str, slots: Slots) -> Reading | None:
    phrases = [_Phrase(text, slots, lists=True), *([_Phrase(text, slots)] if "," in text else [])]
    refused: list[Refused] = []
    for table, phrase in product((AT_A_PROMPT, PHRASES) if slots.asked else (PHRASES,), phrases):
        readings, refusals = phrase.readings(table)
        if len(readings) > 1:
            raise Refused(f"That could mean {listed((f'“{it.in_short()}”' for it in readings), 'or', 4)}.")
        if readings:
            return readings[0]
        refused += refusals
        if refused and phrase is phrases[-1]:
            raise refused[0]
    return None


def explain(text: str, slots: Slots) -> str | None:
    """Which word was not understood, with a line that would work if one is likely to be meant."""
    if re.match(r"(?:no|wait|oops|sorry)\b.* ", text, re.IGNORECASE) and slots.history.entries:
        last, _ = slots.history.last_with_a_number()
        return f"To take the last action back, type undo. To change a number: fix {last}"
    first, *others = re.split(r",? (?:and then|and|then) |, ", text, maxsplit=1)
    if (
        others
        and re.search("[0-9]", first)
        and not slots.is_a_name(first)
        and not others[0][:1].isdigit()
        and not re.search(r"\b(?:half|saves?|miss(?:es)?)\b", others[0])  # which would change the first
        and (short := _short_if_it_works(first, slots))
    ):
        return f"Cannot read “{others[0]}” with it. Type {short} first, and then the rest."
    phrase = _Phrase(text, slots)
    at = next((at for at, word in enumerate(phrase.words) if not phrase.knows(word)), None)
    if at is None:
        return phrase.what_is_missing()
    before, word, after = phrase.words[:at], phrase.words[at], phrase.words[at + 1 :]
    guesses = [[meant] for meant in [near_miss(word, phrase.vocabulary)] if meant]
    if before and word.endswith("s") and after[1:] and after[-1].isdigit():
        guesses.append([ATTACK_WORDS[0]])
    if before and not after and word.endswith(("ed", "ing")):
        guesses.append(["is", word])
    for guess in guesses:
        short = _short_if_it_works(" ".join([*before, *guess, *after]), slots)
        if short and not short.startswith("note "):
            return f"Cannot read “{word}”. Did you mean {short}?"
    return f"Nobody here is called “{word}”." if phrase.could_be_a_name(at) else f"Cannot read “{word}”."


def is_known_or_mistyped(word: str, slots: Slots) -> bool:
    phrase = _Phrase(word, slots)
    meant = [*(part for who in slots.state.in_order() for part in who.name.split()), *slots.verbs]
    is_scenery = not set(stems(word)).isdisjoint(SCENERY)
    return not is_scenery and (phrase.knows(word) or bool(near_miss(word, [*meant, *slots.conditions])))


def _short_if_it_works(text: str, slots: Slots) -> str | None:
    try:
        reading = understand(text, slots)
    except Refused:
        return None
    return reading.in_short() if reading else None


@cache
def _keywords() -> frozenset[str]:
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


class _Phrase:
    """The words of one line, matched against patterns."""

    def __init__(self, text: str, slots: Slots, *, lists: bool = False) -> None:
        """A comma is only a pause, unless it is to join `lists`."""
        self._slots, self._text = slots, _LEAD_IN.sub("", plain_dashes(narrow(text)))
        self._owns_up = bool(_OOPS.match(text))
        plain = self._plain(self._text)
        self.words = re.sub(r" ?, ?", "," if lists else " ", plain).replace(">", " > ").split()
        self._filled: dict[tuple[str, int, int], str | None] = {}

    def _plain(self, text: str) -> str:
        """Without the words that are ignored, unless one is part of a name that it spells."""
        names = (who.name for who in self._slots.state.combatants.values() if _IGNORED.search(f"{who.name} "))
        return text if any(comparable(name) in comparable(text) for name in names) else _IGNORED.sub("", text)

    @property
    def vocabulary(self) -> list[str]:
        names = [word for who in self._slots.state.in_order() for word in who.name.split()]
        verbs = [f"{word}s" for word in ATTACK_WORDS]
        return [*names, *self._slots.verbs, *sorted(_keywords()), *verbs, *sorted(self._slots.conditions)]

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
                    reading = self._read(self._written(template, filled), table is AT_A_PROMPT)
                except (NotUnderstood, UnknownName):
                    continue
                except Refused as why:
                    is_no_help = pattern == "{text}" and (self._slots.asked or self._words_are_unknown())
                    refusals += [] if is_no_help else [why]
                    continue
                readings.setdefault(_gist(reading.line), reading)
        return list(readings.values()), refusals[::-1]

    def knows(self, word: str) -> bool:
        text, slots = comparable(word), self._slots
        if (
            not any(map(str.isalpha, text))
            or text[0] in "/("
            or any(stem in _keywords() for stem in stems(text))
        ):
            return True
        usages = {
            part for verb in slots.verbs.values() for it in verb.options for part in it.usage.split()[:1]
        }
        if text in slots.verbs or text in usages or text in ("r", "y", "n"):
            return True
        kinds = ("who", "verb", "amount", "weapon", "pool", "label", "condition", "option")
        return any(slots.fill(slot, word.lstrip("+-=")) for slot in kinds)

    def could_be_a_name(self, at: int) -> bool:
        if not at:
            return len(self.words) == 1 or self.words[1].isdigit() or self._could_follow_a_name(self.words[1])
        last = self.words[at - 1]
        return last == ">" or bool(
            self._slots.fill("attacks", last) or (at == 1 and self._slots.fill("verb", last))
        )

    def _could_follow_a_name(self, word: str) -> bool:
        is_a_verb = word.endswith("s") or comparable(word) in self._slots.verbs or not word[0].isalpha()
        return self.knows(word) and (is_a_verb or bool(self._slots.fill("condition", word)))

    def what_is_missing(self) -> str | None:
        """For a phrase whose words are all known."""
        last = comparable(self.words[-1]) if self.words else ""
        if self._slots.fill("attacks", last) and "to" not in self.words[-2:]:
            return f"After “{last}” comes the target."
        if last in ("for", "with", "to", "takes", "on", "at"):
            return f"Something is missing after “{last}”."
        for at, word in enumerate(self.words):
            try:
                self._slots.ids(self._name(word, at + 1) or "")
            except Refused as why:
                if isinstance(why, AmbiguousName):
                    return str(why)
        if self._slots.asked:
            return (
                f"Cannot read “{self._text}” as an answer. Type the dice, or press Enter to have them rolled."
            )
        if len(self.words) < 2:
            return None
        return f"Cannot read “{self._text}” as one action. Help lists the phrases."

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
                self._filled[slot, start, end] = self._name(words, end)
            else:
                self._filled[slot, start, end] = self._slots.fill(slot, words)
        return self._filled[slot, start, end]

    def _name(self, words: str, end: int) -> str | None:
        """The longest wins, so `goblin 1` is no goblin and a die. A word of the table is no name."""
        slots, following = self._slots, " ".join(self.words[end:])
        if re.search("[0-9],[0-9]+$", words) and re.match("and [0-9]", following):  # goblins 1, 2 and 3
            return None
        if any(map(self._is_only_a_keyword, re.split(",| and ", words))):  # `rolls` is no Troll
            return None
        words = as_a_list(words, slots)
        if self._is_only_a_keyword(words):
            return None
        if re.match(r"[0-9]+(?:,| and )[0-9]", following) and slots.kind_of_copy(words) != words:
            return None
        if following and slots.is_part_of_a_name(f"{words} {self.words[end]} "):
            return None
        return slots.fill("who", words)

    def _is_only_a_keyword(self, words: str) -> bool:
        everyone = self._slots.state.combatants
        is_keyword = any(stem in _keywords() for stem in stems(comparable(words)))
        if not is_keyword or words.lower() in (*everyone, "pcs", "foes", PARTY, *GROUP_WORDS):
            return False
        return not starting_with(f"{words} ", [f"{who.name} " for who in everyone.values()])

    def _written(self, template: str, filled: Filled) -> str:
        values = {"first_word": self.words[0], "line": self._text, **filled}
        if template == "{text}" and self.words[-2:] == ["is", "surprised"]:
            raise NotUnderstood("In plain words, that is more than a label.")
        if template == "{text}":
            head, *own = re.split(
                r"((?:^| )(?:note|set|is|add)(?: .*|$))",
                re.sub("^note:", "note", self._text),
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
        for _, part, _, _ in Formatter().parse(template):
            if part and part not in values:
                values[part] = ShortForms(self._slots).work_out(part, filled)
        return " ".join(template.format(**values).split())

    def _as_typed(self, ending: str) -> str:
        """The end of the line with the words that were ignored in it, since it is the GM's own text."""
        starts = (space.end() for space in re.finditer("^| ", self._text))
        tails = (self._text[start:] for start in starts)
        words = ending.replace(",", " ").split()
        is_it = (it for it in tails if _IGNORED.sub("", it).replace(",", " ").split() == words)
        return next(is_it, ending)

    def _read(self, short: str, is_an_answer: bool) -> Reading:
        slots = self._slots
        reader = Reader(short, slots.verbs, slots.state, loosely=True)
        line = reader.more(slots.asked) if is_an_answer and slots.asked else reader.line()
        if line.command.verb == ATTACK and any(
            isinstance(reply, int) and reply < 0 for reply in line.answers
        ):
            raise NotUnderstood("A die shows no negative number.")
        if line.command.verb == "use" and slots.is_only_a_weapon(line.command.text):
            raise NotUnderstood("A weapon is used in an attack.")
        return Reading(line, is_an_answer)


def _has_dice(word: str) -> bool:
    return bool(re.search(rf"(?<!\w){DICE}", word, re.IGNORECASE))


def _gist(line: Line) -> object:
    """What two readings share if they would do the same."""
    command = replace(line.command, text="" if line.command.details else line.command.text, who_assumed=False)
    return repr(command), line.answers
