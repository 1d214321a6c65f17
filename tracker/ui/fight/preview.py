"""The preview pane: what the line will do, why it cannot, or what is being asked."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from tracker.actions.referee import Step
from tracker.engine.errors import Refused
from tracker.engine.events import Noted
from tracker.engine.questions import Choice, Roll, Unanswered
from tracker.engine.ruleset import ATTACK, Span
from tracker.fight import Fight
from tracker.language.completion import Completion
from tracker.reports.chances import Chances, Query
from tracker.reports.printed import prompt_of
from tracker.ui.fight.chart import chart
from tracker.ui.fight.oddsmaker import Oddsmaker
from tracker.ui.keymap import Keymap
from tracker.ui.rows import Row, clip, flow, joined, width_of, wrap, wrap_notes

_MOST_PAIRS = 40


class Preview(Struct, frozen=True):
    title: str
    rows: list[Row]
    note: str = ""
    mood: Literal["", "asking", "alarm"] = ""


class PreviewPane:
    def __init__(self, fight: Fight, keymap: Keymap, oddsmaker: Oddsmaker) -> None:
        self._fight, self._keymap, self._oddsmaker = fight, keymap, oddsmaker

    def of(
        self,
        line: str,
        step: Step | Refused,
        messages: Sequence[Noted],
        completions: Sequence[Completion],
        width: int,
        room: int,
    ) -> Preview:
        fight, said = self._fight, wrap_notes(messages, width)
        if fight.unsaved:
            how = f"{self._keymap.label('saveas')} saves elsewhere. Each action tries again."
            said += wrap(f"NOT SAVED: {fight.unsaved}. {how}", width, "error") if not line else []
        choices = (
            [
                clip(
                    [
                        Span("Tab ", "key"),
                        *joined(Span(it.label, "strong" if it.line == line else "") for it in completions),
                    ],
                    width,
                )
            ]
            if completions
            else []
        )
        if any(note.tone == "error" for note in messages):
            question = fight.waiting.stop
            return Preview(
                "Nothing changed",
                said + (self._ask(question, False, width) if question else []),
                mood="alarm",
            )
        lesson = None if fight.waiting.stop or fight.state.ended else fight.lesson()
        coaching = wrap(f"Try: {lesson.text}", width, "pc") if lesson else []
        if isinstance(step, Refused):
            return Preview("Not yet", said + (choices or wrap(str(step), width, "warning")) + coaching)
        if not line.strip() and not step.stop:
            self._oddsmaker.stop()
            rows = said + (coaching or self._suggestions(width, room - len(said)))
            return Preview("", rows, mood="alarm" if fight.unsaved else "")
        return self._of_step(step, bool(line.strip()), said + choices, coaching, width, room)

    def _of_step(
        self, step: Step, typed: bool, above: list[Row], coaching: list[Row], width: int, room: int
    ) -> Preview:
        body = wrap_notes([*step.hints, *step.notes], width)
        if step.stop:
            body += self._ask(step.stop, typed, width)
        elif not body:
            body = wrap("Declines.", width, "quiet")
        chances, odds = self._chances(step), []
        if chances:
            odds = [row for each in chances.lines for row in flow(each, width)]
        crowd = bool(step.command and len(step.command.pairs()) > 1)
        rows = above + (body + odds if crowd else odds + body) + (coaching if not step.record else [])
        fitting = (chart(each, width, room - len(rows)) for each in (chances.charts if chances else ()))
        if bars := next(filter(None, fitting), None):
            rows += [[]] * (room - len(rows) - len(bars)) + bars
        title = step.title if not crowd else f"{len(step.command.pairs())} attacks" if step.command else ""
        note = " · ".join(span.text for span in chances.summary) if chances else ""
        return Preview(
            title or ("Preview" if typed else ""),
            rows,
            note,
            "asking" if self._fight.waiting.stop else "",
        )

    def _ask(self, stop: Unanswered, typed: bool, width: int) -> list[Row]:
        question = stop.question
        if stop.by_app:
            return wrap("Enter, and the app rolls.", width, "strong")
        if isinstance(question, Choice):
            loud = question.default
            return wrap(
                ("Then: " if typed else "") + prompt_of(question), width, "great" if loud else "strong"
            )
        if not isinstance(question, Roll):
            return wrap(question.prompt, width, "strong")
        so_far = f" more; so far {' + '.join(map(str, stop.so_far))}" if stop.so_far else ""
        so_far += f" = {sum(stop.so_far)}" if len(stop.so_far) > 1 and question.keep == "sum" else ""
        plain_sum = not question.notice and question.keep == "sum"
        takes_total = (plain_sum and not (typed and stop.so_far)) or (
            len(question.dice) == 1 and not stop.so_far
        )
        faces = "face" if len(question.dice) == 1 else "faces"
        how = f"Type the {faces}{' or =total' * takes_total}" + ("" if typed else ", or Enter to roll")
        return flow([Span(f"{question.prompt}{so_far}", "strong"), Span(how, "quiet")], width)

    def _chances(self, step: Step) -> Chances | None:
        command, waiting = step.command, self._fight.waiting.open.pending
        # While dice are still to come, the odds are those given the dice so far.
        pending = step.open.pending or waiting
        if not command or command.verb != ATTACK or (pending and pending.fixing):
            return None
        pairs = len(command.pairs())
        if pairs > _MOST_PAIRS or (pairs > 1 and (step.record or (pending and pending.answers))):
            return None
        given = pending.answers if pending and pending.line == str(command) else ()
        if step.stop and step.stop.so_far:
            given = tuple(answer for answer in given if answer.key != step.stop.question.key)
        query = Query(self._fight.ruleset, self._fight.state, command, given)
        return self._oddsmaker.get(query) or Chances([[Span("Working out the odds…", "quiet")]])

    def _suggestions(self, width: int, room: int) -> list[Row]:
        """What to do next, for someone who has read nothing."""
        state, label = self._fight.state, self._keymap.label
        fighters = [
            who for who in state.in_order() if not who.down and not self._fight.ruleset.is_marker(who)
        ]
        if state.ended:
            tips = [(label("home"), "starts or resumes another fight"), (label("undo"), "reopens this one")]
        elif not state.order:
            tips = [
                ("add", "opens a form"),
                ("add party", "brings the saved PCs"),
                (label("library"), "browses the library"),
            ]
        elif not state.turn:
            tips = [
                (label("next"), "starts the fight"),
                ("init", "asks for initiative, if you use it"),
                ("add", "brings in more"),
            ]
        else:
            up = state[state.turn]
            target = next((who.id for who in fighters if who.pc != up.pc), "")
            instead = self._fight.ruleset.instead_of_attack(up)
            tips = [(instead.verb, f"readies {up.name}")] if instead else []
            tips += (
                [
                    (f"↓ or {target}", "picks a target"),
                    (f"{target} 4", "attacks with a rolled 4"),
                    (f"{target} -3", "deals damage"),
                    (f"{target} is prone 2", "sets a condition"),
                ]
                if target
                else [("end", "finishes the fight: only one side stands")]
            )
            tips += [("fix 7", "corrects entry 7 of the log")]
        rows: list[Row] = [[]]
        for key, meaning in tips:
            tip = [Span(key, "strong"), Span(f" {meaning}   ", "quiet")]
            if rows[-1] and width_of([*rows[-1], *tip]) > width + 3:
                rows.append([])
            rows[-1] += tip
        return rows[: max(0, room)]
