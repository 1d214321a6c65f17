"""The preview: what the line will do, why it cannot, what is being asked, or with none of those, the turn."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from msgspec import Struct

from tracker.engine.commands import Attack
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.events import Noted, Resolved, Tone
from tracker.engine.journal import entries_in
from tracker.engine.questions import Choice, Roll, Unanswered
from tracker.engine.ruleset import Ruleset, Span
from tracker.engine.swings import swings_of
from tracker.engine.text import listed
from tracker.language.completion import Completion
from tracker.play.fight import Fight
from tracker.play.lessons import next_lesson
from tracker.play.step import Step
from tracker.reports.chances import Chances
from tracker.reports.outlook import Outlook, left_out
from tracker.reports.printed import prompt_of, whose_turn
from tracker.reports.turn import has_just_begun, turn_report
from tracker.ui.content import guidance
from tracker.ui.content.chart import band_table, chart
from tracker.ui.content.rows import Row, centred, clip, flow, joined, width_of, wrap, wrap_notes
from tracker.ui.keymap import Keymap

_LOUD: dict[Tone, Tone] = {"quiet": "loud", "bad": "loud bad", "great": "loud great"}
_ROWS_FOR_A_TALL_RESULT = 10


class Preview(Struct, frozen=True):
    """What the pane shows."""

    title: str
    rows: list[Row]
    note: str = ""  # in the bottom border
    mood: Literal["calm", "asking", "alarm"] = "calm"


class Moment(Struct, frozen=True):
    """All that the preview depends on, besides the pane's size."""

    fight: Fight
    keymap: Keymap
    line: str
    step: Step | Refused
    said: Sequence[Noted] = ()  # about the last key
    refused: bool = False  # that key changed nothing, and `said` tells why
    completions: Sequence[Completion] = ()
    chances: Chances | None = None
    is_new_gm: bool = False
    outlook: Outlook | None = None
    is_forecasting: bool = False
    no_forecast: str = ""  # what it lacks


def preview_of(moment: Moment, width: int, room: int) -> Preview:
    """`room` is the most rows that can be shown at once."""
    fight, step, typed = moment.fight, moment.step, bool(moment.line.strip())
    said = wrap_notes(moment.said, width)
    if fight.unsaved and not typed:
        how = f"{moment.keymap.label('saveas')} saves elsewhere. It keeps trying."
        said += wrap(f"NOT SAVED: {fight.unsaved}. {how}", width, "error")
    choices = _choices(moment.completions, moment.line, width)
    if moment.refused:
        rows = said + choices + _asking(fight.waiting.stop, False, width)
        return Preview("Nothing changed", rows, mood="alarm")
    lesson = (
        None if fight.waiting.open.pending or fight.state.ended else next_lesson(fight.header, fight.journal)
    )
    coaching = wrap(f"Try: {lesson.text}", width, "pc") if lesson else []
    if isinstance(step, Refused):
        is_mid_word = choices and not moment.completions[0].is_a_guess
        why = [] if is_mid_word else wrap(str(step), width, "warning")
        return Preview("Not yet", said + why + choices + coaching)
    is_an_offer = not typed and step.stop and not step.open.pending
    if is_an_offer and not coaching:
        coaching = wrap("If the dice have fallen, type them after the y.", width, "quiet")
    if is_an_offer and has_just_begun(fight.journal):
        said += wrap_notes(turn_report(fight.ruleset, fight.journal).began, width)  # it comes before an offer
    if typed or step.stop:
        return _of_step(moment, step, said + choices, [] if step.record else coaching, width, room)
    title, rows = _of_turn(moment, coaching, width)
    return Preview(title, said + rows, mood="alarm" if fight.unsaved else "calm")


def _of_turn(moment: Moment, coaching: list[Row], width: int) -> tuple[str, list[Row]]:
    fight, state = moment.fight, moment.fight.state
    report = turn_report(fight.ruleset, fight.journal)
    to_do = [row for text in report.to_do for row in wrap(text, width, "great")]
    began = wrap_notes(report.began, width)
    if state.ended or not state.turn:
        tips = coaching or _in_rows(guidance.between_turns(fight, moment.keymap), width)
        if state.ended:
            return "The fight is over", tips
        return "Before the turn", began + to_do + _prospects(moment, width) + tips
    rows = began + flow([Span(text) for text in report.ending], width) + to_do
    wants_hints = moment.is_new_gm and not rows and not moment.said
    rows += coaching or _in_rows(guidance.general_hints(fight) if wants_hints else [], width)
    if not rows and not moment.said:
        rows = wrap(_nothing_due(state, moment.keymap), width, "quiet")
    return whose_turn(state), rows


def _prospects(moment: Moment, width: int) -> list[Row]:
    """Its two rows are kept free while it is worked out."""
    if moment.no_forecast:
        return wrap(moment.no_forecast, width, "quiet")
    if not moment.outlook:
        return [[Span("Working out the party's chances…", "quiet")], []] if moment.is_forecasting else []
    from tracker.reports.outlook_pictures import in_brief  # here, which keeps the launch quick

    caveats = [[Span(text, "quiet")] for text in left_out(moment.outlook)]
    return [clip(row, width) for row in in_brief(moment.outlook, width) + caveats]


def _nothing_due(state: Encounter, keymap: Keymap) -> str:
    if len(state.up) == 1:
        return "Nothing is due."
    waiting = [state[id].name for id in state.up if id not in state.acted and state[id].is_fighting]
    return (
        f"Still to act: {listed(waiting)}."
        if waiting
        else f"All have acted. {keymap.label('next')} passes the turn."
    )


def _of_step(
    moment: Moment, step: Step, above: list[Row], below: list[Row], width: int, room: int
) -> Preview:
    typed, chances = bool(moment.line.strip()), moment.chances or Chances([])
    told, asking = wrap_notes([*step.hints, *step.notes], width), _asking(step.stop, typed, width)
    pairs = _count_attacks(step, moment.fight)
    verdicts = (
        _verdicts(step, moment.fight.ruleset, moment.fight.state, alone=pairs == 1) if typed and pairs else []
    )
    if verdicts:
        tall = room >= _ROWS_FOR_A_TALL_RESULT
        body = (
            _loudly(verdicts, width, tall)
            + (asking + told if len(told) + 1 >= room else told + asking)
            + _odds(chances, width, quietly=True)
        )
    elif pairs > 1 or len(above + _odds(chances, width) + told + asking) > room:  # The question must fit.
        body = asking + (told + _odds(chances, width) if pairs > 1 else _odds(chances, width) + told)
    else:
        body = _odds(chances, width) + told + asking
    rows = above + (body or wrap("Declines.", width, "quiet")) + below
    if not verdicts and not chances.is_flat:
        charts = (chart(bars, width, room - len(rows)) for bars in chances.charts)
        rows += next(filter(None, charts), [])
    title = f"{pairs} attacks" if pairs > 1 else step.title or ("Preview" if typed else "")
    summary = " · ".join(span.text for span in chances.summary)
    return Preview(title, rows, summary, "asking" if moment.fight.waiting.stop else "calm")


def _count_attacks(step: Step, fight: Fight) -> int:
    command = step.command
    if not command or not isinstance(command, Attack):
        return 0
    with suppress(Refused):  # in a fix, the attacker may since have left
        return sum(len(swing.targets) for swing in swings_of(command, fight.state, fight.ruleset))
    return len(command.pairs())


def _verdicts(step: Step, ruleset: Ruleset, before: Encounter, *, alone: bool) -> list[Span]:
    """How each attack comes out, once its dice are typed."""
    entries = entries_in(step.record)
    if not entries or not step.after:
        return [Span(step.so_far, "loud good")] if step.so_far and alone else []
    outcomes, verdicts = {outcome.key: outcome for outcome in ruleset.all_outcomes}, []
    for result in entries[0].events:
        if not isinstance(result, Resolved) or result.outcome not in outcomes:
            continue
        outcome, target = outcomes[result.outcome], step.after[result.target]
        words = [(outcome.label or outcome.key).upper()]
        is_harmless = (
            outcome.key == "hit" and not result.damage and target == before.combatants.get(target.id)
        )
        if is_harmless:
            words.append("NO DAMAGE" if alone else "0")
        if result.damage:
            words.append(f"{result.damage} damage" if alone else str(result.damage))
        if alone and target.down and target.why_not_fighting != outcome.key:
            words.append(f"{target.name} is {target.why_not_fighting.upper()}")
        text = " · ".join(words) if alone else f"{target.id} {' '.join(words)}"
        verdicts.append(Span(text, "loud" if is_harmless else _LOUD.get(outcome.tone, "loud good")))
    return verdicts


def _loudly(verdicts: list[Span], width: int, tall: bool) -> list[Row]:
    if len(verdicts) > 1:
        return flow([Span(f" {verdict.text} ", verdict.tone) for verdict in verdicts], width)
    row, margin = centred(verdicts[0].text, width, verdicts[0].tone), centred("", width, verdicts[0].tone)
    return [margin, row, margin] if tall else [row]


def _odds(chances: Chances, width: int, *, quietly: bool = False) -> list[Row]:
    if quietly:  # The die has fallen, so only a short reminder of what else it could have done.
        lines = [] if chances.bands else chances.lines[:1]
        return [row for line in lines for row in flow([Span(span.text, "quiet") for span in line], width)]
    lines = chances.lines[1:] if chances.bands else chances.lines
    return band_table(chances.bands, width) + [row for line in lines for row in flow(line, width)]


def _asking(stop: Unanswered | None, typed: bool, width: int) -> list[Row]:
    """The question: now, or if something is typed, once that is entered."""
    if not stop:
        return []
    question = stop.question
    if stop.by_app:
        return wrap("Enter, and the app rolls.", width, "strong")
    if not isinstance(question, Roll):
        prompt = f"Then: {prompt_of(question)}" if typed else prompt_of(question)
        return wrap(prompt, width, "great" if isinstance(question, Choice) and question.default else "strong")
    prompt = question.prompt
    if stop.so_far:
        prompt += f" more; so far {' + '.join(map(str, stop.so_far))}"
    if len(stop.so_far) > 1 and question.keep == "sum":
        prompt += f" = {sum(stop.so_far)}"
    how = "Type the faces" if len(question.dice) > 1 else "Type the face"
    is_single = len(question.dice) + len(stop.so_far) == 1
    if is_single or (question.is_plain_sum and not (typed and stop.so_far)):
        how += " or =total"
    if not typed:
        how += ", or Enter to roll"
    return flow([Span(prompt, "strong"), Span(how, "quiet")], width)


def _choices(completions: Sequence[Completion], line: str, width: int) -> list[Row]:
    labels = joined(Span(each.label, "strong" if each.line == line else "") for each in completions[:width])
    return [clip([Span("Tab ", "key"), *labels], width)] if labels else []


def _in_rows(tips: Sequence[guidance.Tip], width: int) -> list[Row]:
    rows: list[Row] = []
    for tip in tips:
        spans = [Span(tip.key, "strong"), Span(f" {tip.meaning}", "quiet")]
        if rows and width_of([*rows[-1], Span("   "), *spans]) <= width:
            rows[-1] += [Span("   "), *spans]
        else:
            rows.append(spans)
    return rows
