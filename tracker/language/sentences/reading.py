"""From a line to its one meaning, by the table of sentences."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from msgspec.structs import replace

from tracker.engine.commands import Adjustment, SetConditions, SetParts
from tracker.engine.errors import Refused
from tracker.engine.sentences import Sentence, When
from tracker.engine.text import COUNTS, comparable, listed
from tracker.language.line import Line
from tracker.language.names import ALL, EVERYONE, ORDINALS, THOSE_LEFT, Who
from tracker.language.refusals import WORDING, NeedsQuotes, SeveralReadings
from tracker.language.sentences import (
    abilities,
    answers,
    attacks,
    conditions,
    corrections,
    damage,
    lexicon,
    patterns,
    questions,
    sheets,
    turns,
)
from tracker.language.sentences.meanings import Answering, Meaning, Several, as_a_line
from tracker.language.sentences.situation import Situation
from tracker.language.sentences.slots import SLOTS
from tracker.language.sentences.words import Words
from tracker.language.tokens import FILLERS, JOINING_WORDS, PREPOSITIONS, Token, tokens_of

_TABLES = (attacks, damage, conditions, abilities, turns, sheets, answers, corrections, questions)
SHARED_ROWS = tuple(row for table in _TABLES for row in table.sentence)
_JOINTS = [
    tuple(it.split())
    for it in (", and then", ", and", ", then", ", but", "and then", ",", "and", "then", "but")
]
_MOST_WORDS = 40


@cache
def _keywords(own_rows: tuple[Sentence, ...]) -> tuple[frozenset[str], frozenset[str]]:
    every = [row.pattern for row in (*SHARED_ROWS, *own_rows)]
    fixed = [patterns.fixed_words(pattern) for pattern in (*every, "<lead-in> <oops>")]
    small = {*FILLERS, *PREPOSITIONS, *JOINING_WORDS, *ALL, *EVERYONE, *ORDINALS, *THOSE_LEFT, *COUNTS}
    after_is = {word for pattern in every for word in patterns.words_after("is", pattern)}
    return frozenset(small.union(*fixed)), frozenset(after_is)


class Reading:
    """One line, read as a sentence."""

    def __init__(self, text: str, now: Situation) -> None:
        own_rows = tuple(now.ruleset.sentences)
        keywords, after_is = _keywords(own_rows)
        self.now = replace(now, keywords=keywords, words_after_is=after_is)
        self._text, self._rows = text, (*own_rows, *SHARED_ROWS)
        self._all = tokens_of(text)
        said = [token.word for token in self._all]
        names = {name for who in now.state.in_order() for name in (who.id, comparable(who.name))}
        start, self._owns_up = (0, False) if names.intersection(said[:1]) else _after_the_lead_in(said)
        self.words = Words(self.now, text, self._all[start:], SLOTS)
        self._refusals: list[Refused] = []

    def meaning(self) -> Meaning | None:
        """None if no row fits. It raises `Refused` if several do, or if the one that does cannot be done."""
        if not self._all or len(self._all) > _MOST_WORDS:
            return None
        for meanings in self._in_turn():
            if len(meanings) > 1:
                lines = list(filter(None, map(as_a_line, meanings)))
                readings = listed((f"“{line}”" for line in lines), "or", 4) if lines[1:] else "several things"
                raise SeveralReadings(f"That could mean {readings}.", lines)
            if meanings:
                return meanings[0]
            if self._refusals:
                raise self._refusals[0]
        return None

    def _in_turn(self) -> Iterator[list[Meaning]]:
        words = self.words
        if self.now.asked:
            yield self._read(Words(self.now, self._text, self._all, SLOTS), When.ASKED)
            yield self._answers_after_a_lead_in() if len(words) < len(self._all) else []
        if self._owns_up:
            yield self._read(words, When.AFTER_OOPS)
        found = self._read(words, When.ALWAYS, When.ALONE)
        is_more = re.search(r"\b(?:also|too|another|more|again)\b", comparable(self._text))
        if self._owns_up and not is_more and len(found) == 1 and isinstance(found[0], Line):
            found = corrections.restated(self.now, found[0])
        yield found
        yield _distinct(self._two_sentences())
        yield self._read(words, When.LAST) or self._read(words, When.LAST_AND_ALONE)

    def _answers_after_a_lead_in(self) -> list[Meaning]:
        """After `oops`, a number is a second thought about an earlier roll, and never the next one."""
        found = self._read(self.words, When.ASKED)
        if not (self._owns_up and any(isinstance(it, Answering) and it.line.answers for it in found)):
            return found
        if self.now.is_offered:
            return []
        raise Refused(
            "To change a roll, drop this action with Esc or “cancel”. To answer, give only the number."
        )

    def _read(self, words: Words, *when: When) -> list[Meaning]:
        return _distinct(meaning for meaning, _ in self._fitting(words, when, self._refusals))

    def _fitting(
        self, words: Words, when: Sequence[When], refusals: list[Refused]
    ) -> Iterator[tuple[Meaning, patterns.Found]]:
        for row in self._rows if len(words) else ():
            for found in patterns.matches(row.pattern, words) if row.when in when else ():
                try:
                    meaning = row.build(self.now, **found)
                except Refused as why:
                    is_a_guess = row.when is When.LAST_AND_ALONE and not isinstance(why, NeedsQuotes)
                    is_no_fit = is_a_guess and (isinstance(why, WORDING) or row.pattern == "{text}")
                    refusals += [] if is_no_fit else [why]
                    continue
                if isinstance(meaning, Meaning):
                    yield meaning, found

    def _two_sentences(self) -> Iterator[Several]:
        words = self.words
        for at in range(2, len(words) - 1):
            joint = next((it for it in _JOINTS if words.words[at : at + len(it)] == it), None)
            if not joint or words[at - 1] in (",", "and"):
                continue
            opening = Words(self.now, self._text, words.tokens[:at], SLOTS)
            for first in self._lines(opening):
                rest = self._after(first, opening, words.tokens[at + len(joint) :])
                yield from (Several((first, second)) for second in self._lines(rest))

    def _lines(self, words: Words) -> list[Line]:
        for when in (When.ALWAYS, When.LAST):
            fitting = self._fitting(words, [when], [])
            by_its_subject = (
                it for it, found in fitting if not words.subject or words.subject in found.values()
            )
            if lines := [it for it in by_its_subject if isinstance(it, Line)]:
                return lines
        return []

    def _after(self, first: Line, opening: Words, tokens: Sequence[Token]) -> Words:
        """Its unsaid subject is the first sentence's, and its `it` is the first one's target."""
        named = opening.fill("who", 0)
        subject = named[-1][0] if named and isinstance(named[-1][0], Who) else None
        command, doers = first.command, self.now.ids(subject) if subject else ()
        others = [id for id in (*command.targets, *command.who) if id not in doers]
        is_passive = bool(command.targets) and command.targets == doers
        target = Who.of(*others) if others and not is_passive else subject
        pronouns = ["him", "her", "them", "they"]
        if target and not any(who.pc for who in self.now.each(target)):
            pronouns.append("it")
        # With two people in the first sentence, `he` could be either.
        if target == subject or (
            subject and {it.pc for it in self.now.each(subject)} == {False} and "it" not in pronouns
        ):
            pronouns += ["he", "she"]
        stand_for = dict.fromkeys(pronouns, target) if target else {}
        words = Words(self.now, self._text, tokens, SLOTS, stand_for)
        has_no_subject = words[0].isalpha() and not words.fill("who", 0) and 0 not in words.names.problems
        return Words(self.now, self._text, tokens, SLOTS, stand_for, subject) if has_no_subject else words


def _after_the_lead_in(words: list[str]) -> tuple[int, bool]:
    """Where the sentence starts, and whether it owns up to a mistake."""
    mistakes = [*lexicon.sayings("oops"), ("no", ","), ("wait", ",")]
    openings = sorted([*lexicon.sayings("lead-in"), *mistakes, (",",)], key=len, reverse=True)
    at, owns_up = 0, False
    while opening := next((it for it in openings if tuple(words[at : at + len(it)]) == it), None):
        at, owns_up = at + len(opening), owns_up or opening in mistakes
    return at, owns_up


def _distinct(meanings: Iterable[Meaning]) -> list[Meaning]:
    by_effect: dict[str, Meaning] = {}
    for meaning in meanings:
        by_effect.setdefault(_effect_of(meaning), meaning)
    return list(by_effect.values())


def _effect_of(meaning: Meaning) -> str:
    """What two readings share if they would do the same."""
    if isinstance(meaning, Several):
        return " ".join(map(_effect_of, meaning.lines))
    if not isinstance(meaning, Line):
        return repr(meaning)
    command = replace(meaning.command, who_assumed=False, who_groups=(), target_groups=())
    if isinstance(command, Adjustment | SetConditions | SetParts):
        command = replace(command, text="")
    return repr((command, meaning.answers))
