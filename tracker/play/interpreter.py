"""A referee that reads a line as a sentence once the short grammar has refused it."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tracker.engine import limits
from tracker.engine.combatant import split_copy_number
from tracker.engine.commands import Attack, Command, Strike, UndoLast
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.events import Noted, Warned
from tracker.engine.journal import Correction
from tracker.engine.text import comparable, narrow, tidy
from tracker.language.history import History
from tracker.language.line import Line
from tracker.language.refusals import WORDING, AmbiguousName, UnknownName, UnknownWord
from tracker.language.sentences.meanings import (
    Answering,
    Correcting,
    Declining,
    Enquiry,
    Meaning,
    PassingTurns,
    Several,
)
from tracker.play import several
from tracker.play.fixing import replacing
from tracker.play.referee import Referee
from tracker.play.step import Step
from tracker.reports.enquiries import answer_to_an_enquiry

if TYPE_CHECKING:  # loaded with the first line that is refused, which keeps the launch quick
    from tracker.language.sentences.reading import Reading

_FIX = re.compile(r"fix ([0-9]{1,7}) (.+)", re.IGNORECASE)


class Interpreter(Referee, frozen=True):
    """Carries out what a line means, whichever way it is written."""

    def step(self, line: str) -> Step:
        limits.check(len(line), limits.LINE, "characters in a line")
        text = tidy(line)
        try:
            step = self.as_typed(text)
        except Refused as why:
            return self._as_a_sentence(text, why)
        return replace(step, hints=[*_pointers(text, step.command, self.journal.state), *step.hints])

    def reading_of(self, text: str, fixing: int | None = None) -> "Reading":
        from tracker.language.sentences.reading import Reading
        from tracker.language.sentences.situation import Situation

        pending, offers = self.open.pending, self.open.offers
        asked = pending.command if pending else offers[0].accepted if offers else None
        unrolled = replace(self, random=None)

        def step_after(said: Line | Answering) -> Step:
            if isinstance(said, Answering):
                return unrolled.answering(said.line)
            return replacing(unrolled, fixing, said) if fixing else unrolled.entering(said)

        now = Situation(
            self.ruleset,
            self.verbs,
            self.state_before(fixing),
            History(self.journal.entries[: fixing - 1] if fixing else self.journal.entries),
            lambda said: step_after(said).question,
            lambda said: step_after(said).outcomes,
            asked=None if fixing else asked,
            is_offered=bool(offers and not pending),
        )
        return Reading(text, now)

    def _as_a_sentence(self, text: str, why: Refused) -> Step:
        from tracker.language.sentences.suggestions import Misfit

        short = self._if_short(text)
        if isinstance(short, Strike) or (short and not short.text and not self.open.pending):
            raise why  # it has no words that could have been meant otherwise
        fixing, words = split_fix(text)
        reading = self.reading_of(words, fixing)
        try:
            meaning = reading.meaning()
        except Refused:
            if isinstance(why, WORDING) or not short:
                raise
            raise why from None
        if not meaning:
            may_do_better = (
                isinstance(why, UnknownWord | UnknownName | AmbiguousName) and len(reading.words) > 1
            )
            raise (may_do_better and Misfit(reading).refusal()) or why
        if self.open.pending and not fixing and _is_a_second_thought(meaning):
            raise Refused(
                f"That may be about the open action, {self.open.pending.line}. Drop it first, with Esc."
            )
        if fixing and not isinstance(meaning, Line):
            raise Refused("One entry can only be replaced by one action.")
        if fixing and isinstance(meaning, Line):
            meaning = Correcting(fixing, meaning)
        step = self._carry_out(meaning)
        line = self._in_short(meaning, step)
        if not line or comparable(line) == comparable(text):
            return step
        return replace(step, short=line, hints=[Noted(f"In short: {line}", "key"), *step.hints])

    def _if_short(self, text: str) -> Command | None:
        try:
            return self.short_line(text).command
        except Refused:
            return None

    def _carry_out(self, meaning: Meaning) -> Step:
        pending = self.open.pending
        match meaning:
            case Answering(line):
                return self.answering(line)
            case Declining():
                return self.declining()
            case Enquiry(ids):
                return Step(self.open, notes=answer_to_an_enquiry(ids, self.ruleset, self.journal.state))
            case Line(UndoLast()) if pending:
                return self.as_typed("cancel")
            case _ if pending and pending.answers:
                raise self.has_dice()
            case Correcting(number, line, kept):
                return replacing(self, number, line, kept)
            case PassingTurns(until):
                return several.passing_turns(self, until)
            case Several(lines):
                return several.one_after_another(self, lines)
        return self.entering(meaning)

    def _in_short(self, meaning: Meaning, step: Step) -> str:
        pending = self.open.pending
        match meaning:
            case Answering(line):
                asked = pending.line if pending else str(self.open.offers[0].accepted)
                rest = str(line).removeprefix(asked).strip()
                return rest if pending else f"y {rest}".strip()
            case Declining():
                return "n"
            case Correcting(number, line):
                return step.title if isinstance(step.record, Correction) else f"fix {number} {line}"
            case Several(lines):
                return ", then ".join(map(str, lines))
            case Line(UndoLast()) if pending:
                return "cancel"
            case Line():
                return str(meaning)
        return ""


def split_fix(text: str) -> tuple[int | None, str]:
    """The entry that the line is to replace, if any, and the rest of it."""
    fix = _FIX.fullmatch(narrow(text))
    return (int(fix[1]), text[fix.start(2) :]) if fix else (None, text)


def _is_a_second_thought(meaning: Meaning) -> bool:
    return isinstance(meaning, Correcting) or (
        isinstance(meaning, Line) and isinstance(meaning.command, Strike)
    )


def _pointers(text: str, command: Command | None, state: Encounter) -> Iterator[Noted]:
    """`goblin 2` is a 2 against a plain Goblin, even when there is a Goblin 2."""
    if not isinstance(command, Attack) or " " not in text:
        return
    for who in (state.combatants | state.departed).values():
        number = split_copy_number(who.name)[1]
        if (
            number is not None
            and who.id not in command.who + command.targets
            and f"{comparable(who.name)} " in f"{comparable(text)} "
        ):
            instead = (
                f"For {who.name}, type {who.id}." if who.id in state.combatants else f"{who.name} has left."
            )
            yield Warned(f"The {number} is read as a die. {instead}")
