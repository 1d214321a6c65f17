"""The preview pane: what the line will do, why it cannot, or what is being asked."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from tracker.engine.errors import Refused
from tracker.engine.events import Noted
from tracker.engine.questions import Choice, Roll, Unanswered
from tracker.engine.ruleset import ATTACK, Span
from tracker.fight import Fight
from tracker.language.completion import Completion
from tracker.referee.step import Step
from tracker.reports.chances import Chances, Query
from tracker.reports.printed import prompt_of
from tracker.ui.fight.background_odds import BackgroundOdds
from tracker.ui.fight.chart import chart
from tracker.ui.fight.guidance import tips
from tracker.ui.keymap import Keymap
from tracker.ui.rows import Row, clip, flow, joined, width_of, wrap, wrap_notes
from tracker.ui.view import Keys

_MOST_PAIRS = 40


class Preview(Struct, frozen=True):
    title: str
    rows: list[Row]
    note: str = ""
    mood: Literal["", "asking", "alarm"] = ""


class PreviewPane:
    def __init__(self, fight: Fight, keymap: Keymap, odds: BackgroundOdds) -> None:
        self._fight, self._keymap, self._odds = fight, keymap, odds

    def of(
        self,
        line: str,
        step: Step | Refused,
        messages: Sequence[Noted],
        completions: Sequence[Completion],
        width: int,
        room: int,
    ) -> Preview:
        """`room` is its usual height. It may ask for more."""
        fight, typed, said = self._fight, bool(line.strip()), wrap_notes(messages, width)
        if fight.unsaved and not typed:
            how = f"{self._keymap.label('saveas')} saves elsewhere. Each action tries again."
            said += wrap(f"NOT SAVED: {fight.unsaved}. {how}", width, "error")
        if any(note.tone == "error" for note in messages):
            return Preview("Nothing changed", said + _asking(fight.waiting.stop, False, width), mood="alarm")
        choices = _choices(completions, line, width)
        lesson = None if fight.waiting.stop or fight.state.ended else fight.lesson()
        coaching = wrap(f"Try: {lesson.text}", width, "pc") if lesson else []
        if isinstance(step, Refused):
            return Preview("Not yet", said + (choices or wrap(str(step), width, "warning")) + coaching)
        if typed or step.stop:
            return self._of_step(step, typed, said + choices, [] if step.record else coaching, width, room)
        self._odds.stop()
        advice = coaching or _in_rows(tips(fight, self._keymap), width)[: max(0, room - len(said))]
        return Preview("", said + advice, mood="alarm" if fight.unsaved else "")

    def _of_step(
        self, step: Step, typed: bool, above: list[Row], below: list[Row], width: int, room: int
    ) -> Preview:
        told, asking = wrap_notes([*step.hints, *step.notes], width), _asking(step.stop, typed, width)
        chances = self._chances(step) or Chances([])
        odds = [row for line in chances.lines for row in flow(line, width)]
        pairs = len(step.command.pairs()) if step.command else 0
        # A crowd's rows may not all fit, and the question must.
        body = asking + told + odds if pairs > 1 else odds + told + asking
        rows = above + (body or wrap("Declines.", width, "quiet")) + below
        if bars := next(
            filter(None, (chart(each, width, room - len(rows)) for each in chances.charts)), None
        ):
            rows += [[]] * (room - len(rows) - len(bars)) + bars
        title = f"{pairs} attacks" if pairs > 1 else step.title or "Preview" * typed
        summary = " · ".join(span.text for span in chances.summary)
        return Preview(title, rows, summary, "asking" if self._fight.waiting.stop else "")

    def _chances(self, step: Step) -> Chances | None:
        command, waiting = step.command, self._fight.waiting.open.pending
        # While dice are still to come, the odds are those given the dice so far.
        pending = step.open.pending or waiting
        if not command or command.verb != ATTACK or (pending and pending.fixing):
            return None
        pairs = len(command.pairs())
        if pairs > _MOST_PAIRS or (pairs > 1 and (step.record or (pending and pending.answers))):
            return None
        given = pending.answers if pending and pending.command == command else ()
        if step.stop and step.stop.so_far:
            given = tuple(answer for answer in given if answer.key != step.stop.question.key)
        query = Query(self._fight.ruleset, self._fight.state, command, given)
        return self._odds.get(query) or Chances([[Span("Working out the odds…", "quiet")]])


def _asking(stop: Unanswered | None, typed: bool, width: int) -> list[Row]:
    """The question: now, or if something is typed, once that is entered."""
    if not stop:
        return []
    question = stop.question
    if stop.by_app:
        return wrap("Enter, and the app rolls.", width, "strong")
    if not isinstance(question, Roll):
        loud = isinstance(question, Choice) and question.default
        return wrap("Then: " * typed + prompt_of(question), width, "great" if loud else "strong")
    so_far = f" more; so far {' + '.join(map(str, stop.so_far))}" if stop.so_far else ""
    so_far += f" = {sum(stop.so_far)}" if len(stop.so_far) > 1 and question.keep == "sum" else ""
    single = len(question.dice) + len(stop.so_far) == 1
    takes_total = single or (question.is_plain_sum and not (typed and stop.so_far))
    how = f"Type the face{'s' * (len(question.dice) > 1)}{' or =total' * takes_total}"
    return flow(
        [Span(question.prompt + so_far, "strong"), Span(how + ", or Enter to roll" * (not typed), "quiet")],
        width,
    )


def _choices(completions: Sequence[Completion], line: str, width: int) -> list[Row]:
    labels = joined(Span(each.label, "strong" if each.line == line else "") for each in completions)
    return [clip([Span("Tab ", "key"), *labels], width)] if labels else []


def _in_rows(advice: Keys, width: int) -> list[Row]:
    rows: list[Row] = []
    for key, meaning in advice:
        tip = [Span("   "), Span(key, "strong"), Span(f" {meaning}", "quiet")]
        if rows and width_of([*rows[-1], *tip]) <= width:
            rows[-1] += tip
        else:
            rows.append(tip[1:])
    return rows
