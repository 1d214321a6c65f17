"""A referee that tries a line as plain words once the short grammar has refused it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.answers import Reply
from tracker.engine.commands import NextTurn, UndoLast
from tracker.engine.errors import Refused
from tracker.engine.events import Noted, Warned
from tracker.engine.journal import Record
from tracker.engine.questions import Question
from tracker.engine.text import narrow, tidy
from tracker.language.history import History
from tracker.language.line import Line, NotUnderstood
from tracker.language.who import AmbiguousName, UnknownName
from tracker.play.plain import plain_words
from tracker.play.referee import HAS_DICE, Referee
from tracker.play.step import Step

if TYPE_CHECKING:  # imported with the first line that is refused, which keeps the launch quick
    from tracker.language.plain.matching import Reading
    from tracker.language.plain.slots import Slots


def _is_bare(why: Refused) -> bool:
    """Whether it names a word and no more, so that looking at the whole phrase may do better."""
    return str(why).endswith("”.")


class Interpreter(Referee, frozen=True):
    """Tries in turn: rolls by name, a phrase, a question, two actions, and an action amid story."""

    def step(self, line: str) -> Step:
        limits.check(len(line), limits.LINE, "characters in a line")
        text = tidy(line)
        try:
            step = self._as_typed(text)
        except Refused as why:
            return self._in_plain_words(text, why)
        warnings = plain_words.pointers(text, step.command, self.journal.state)
        return replace(step, hints=[*warnings, *step.hints])

    def reading_of(
        self, text: str, fixing: int | None = None, *, amid_story: bool = False
    ) -> "Reading | None":
        """What the line means as a plain phrase, if anything."""
        from tracker.language.plain.phrases import understand

        return understand(text, self._slots(fixing), amid_story=amid_story)

    def _in_plain_words(self, text: str, why: Refused) -> Step:
        from tracker.language.plain.turn_forms import TurnsAway
        from tracker.play.plain import called_rolls, enquiries, passing, two_actions

        slots, unrolled = self._slots(None), replace(self, random=None)
        if self.open.pending or self.open.offers:
            replies = called_rolls.replies_in(text, slots, lambda it: unrolled._with(it).question)
            if replies:
                return self._called(replies, text)
        try:
            return self._as_a_phrase(text, why)
        except TurnsAway as wanted:
            if self.open.pending and self.open.pending.answers:
                raise Refused(HAS_DICE) from None
            return passing.passing_until(wanted, partial(self._after, Line(NextTurn())))
        except Refused:
            if answer := enquiries.answer_to(text, slots):
                return Step(self.open, notes=answer)
            if not self.open.pending and (both := two_actions.as_two_actions(text, slots, unrolled._after)):
                return both
            if self.open.offers and not self.open.pending and (word := self._to_the_offer(text, slots)):
                step = self._as_typed(word)
                return replace(step, hints=[Noted(f"In short: {word}", "key"), *step.hints])
            return self._as_a_phrase(text, why, amid_story=True)

    def _called(self, replies: list[Reply], text: str) -> Step:
        short = " ".join([*([] if self.open.pending else ["y"]), *map(str, replies)])
        step, hints = self._with(replies), [Noted(f"In short: {short}", "key")]
        if isinstance(replies[0], int) and not re.search(rf"\b{replies[0]}\b", narrow(text)):
            hints.append(Noted("With no die given, the log shows the surest face.", "quiet"))
        return replace(step, hints=[*hints, *step.hints])

    def _after(self, line: Line, record: Record | None) -> Step:
        """Entered after a record that the journal does not have yet."""
        journal = self.journal.with_record(record) if record else self.journal
        return replace(self, journal=journal)._entering(line)

    def _as_a_phrase(self, text: str, why: Refused, *, amid_story: bool = False) -> Step:
        from tracker.language.plain.explanations import explain
        from tracker.language.plain.turn_forms import TurnsAway

        fix = re.fullmatch(r"fix ([0-9]{1,7}) (.+)", narrow(text), re.IGNORECASE)
        fixing, words = (int(fix[1]), fix[2]) if fix else (None, text)
        is_wording = isinstance(why, NotUnderstood | UnknownName | AmbiguousName)
        try:
            reading = self.reading_of(words, fixing, amid_story=amid_story) if words else None
        except Refused as phrased:
            if isinstance(phrased, TurnsAway) and fixing:
                raise Refused(str(phrased)) from None
            if is_wording or (isinstance(phrased, TurnsAway) and not text.lower().endswith(" next")):
                raise
            raise why from None
        if not reading:
            may_do_better = (is_wording and _is_bare(why)) or isinstance(why, AmbiguousName)
            raise (
                Refused(better) if may_do_better and (better := explain(words, self._slots(fixing))) else why
            )
        pending = self.open.pending
        if not fixing and not self.ruleset.rolls_to_hit:
            reading = replace(reading, line=self._with_each_blow(reading, text))
        short = reading.in_short(pending.line if pending else "")
        if fixing:
            step = self._fix(fixing, reading.line, short)
        elif reading.is_an_answer and pending:
            step = self._answering(reading.line, pending)
        elif pending and isinstance(reading.line.command, UndoLast):
            step, short = self._as_typed("cancel"), "cancel"
        elif pending and pending.answers:
            raise Refused(HAS_DICE)
        else:
            step = self._entering(reading.line)
        return replace(
            step,
            hints=[Noted(f"In short: {f'fix {fixing} ' if fixing else ''}{short}", "key"), *step.hints],
            notes=[*step.notes, *(Warned(f"Left out: “{story}”.") for story in reading.left_out)],
        )

    def _with_each_blow(self, reading: "Reading", text: str) -> Line:
        from tracker.play.plain.called_rolls import for_each_blow

        unrolled, pending = replace(self, random=None), self.open.pending if reading.is_an_answer else None

        def asked_after(replies: Sequence[Reply]) -> Question | None:
            line = Line(reading.line.command, tuple(replies))
            return (unrolled._answering(line, pending) if pending else unrolled._entering(line)).question

        return for_each_blow(reading.line, text, asked_after, at_a_prompt=bool(pending))

    def _to_the_offer(self, text: str, slots: "Slots") -> str:
        """The short line for a sentence that answers it. It is empty for any other."""
        from tracker.play.plain import called_rolls

        offer = self.open.offers[0]
        word, details = called_rolls.at_an_offer(text, offer, slots)
        if word and not details:
            return word
        with suppress(Refused):
            accepted = replace(self, open=replace(self, random=None)._as_typed("y").open)
            if word and (reading := accepted.reading_of(details)) and reading.is_an_answer:
                return f"y {reading.in_short(str(offer.accepted))}".strip()
        return called_rolls.yes_or_no(text, slots)

    def _slots(self, fixing: int | None) -> "Slots":
        from tracker.language.plain.slots import Slots

        entries = self.journal.entries[: fixing - 1] if fixing else self.journal.entries
        asked = self.open.pending.command if self.open.pending and not fixing else None
        question = self.waiting().question if asked else None
        return Slots(self.ruleset, self.verbs, self._state_before(fixing), History(entries), asked, question)
