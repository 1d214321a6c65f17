"""Lines that are no command: a question to the app, and the rolls that players call out by name."""

import re
from collections.abc import Callable, Sequence

from tracker.engine.answers import Reply, Word
from tracker.engine.errors import Refused
from tracker.engine.events import Noted
from tracker.engine.questions import Number, Question, Roll
from tracker.engine.text import comparable
from tracker.language.clauses import named_in
from tracker.language.slots import Slots
from tracker.reports.cards import badges
from tracker.reports.printed import headline

_ASKS = re.compile(r"(?:how|what|whats|who|whos|whose|which|show|look|inspect|status)\b|.*\w\?$")
_LEAVES_IT_TO_THE_APP = re.compile("(?:yes,? )?(?:you roll|roll)(?: for)?(?: it| them| him| her)?(?: all)?")
_THEIR_ROLL = re.compile("(?:(?:s?he|they|it|i) )?(?:rolls?|rolled|got) (?:an? )?([0-9]{1,3})")
_GIVES_A_VERDICT = re.compile(r"\b(?:fails?|succeeds?|(?:everyone|all|both|they) pass(?:es)?)$")
_ABOUT_THE_TURN = {"turn", "round", "next", "up", "status"}


def answer_to(text: str, slots: Slots) -> list[Noted]:
    """To `how is the ogre?` or `whose turn is it?`. There is none if it is no such question."""
    if not _ASKS.match(comparable(text)):
        return []
    words = re.findall(r"\w+", comparable(text))
    ids = dict.fromkeys(id for named in named_in(words, slots) for id in named)
    if ids and not _ABOUT_THE_TURN.intersection(words) - {"status"}:
        return [Noted(_in_a_line(id, slots)) for id in ids]
    if {"standing", "left", "alive"}.intersection(words):
        return [Noted(_in_a_line(who.id, slots)) for who in slots.state.in_order() if who.is_fighting]
    return [Noted(headline(slots.state))] if _ABOUT_THE_TURN.intersection(words) else []


def _in_a_line(id: str, slots: Slots) -> str:
    who, ruleset = slots.state[id], slots.ruleset
    pools = [f"{ruleset.label(name)} {pool.current}/{pool.max}" for name, pool in who.pools.items()]
    return f"{who.name}: {', '.join([*pools, *(it.text for it in badges(who, ruleset, slots.state))])}"


def in_the_order_asked(
    text: str, slots: Slots, asked_after: Callable[[Sequence[Reply]], Question | None]
) -> list[Reply]:
    """The faces of `ana rolled 8, bor 15`. There are none if it is no such list, or the roll is nobody's."""
    if not slots.asked and _LEAVES_IT_TO_THE_APP.fullmatch(comparable(text)):
        return [Word.ROLL]
    if not slots.asked and _GIVES_A_VERDICT.search(comparable(text)) and isinstance(asked_after([]), Roll):
        raise Refused("The dice decide that. Type y and what they showed, or y r to have them rolled.")
    if not slots.asked and (theirs := _THEIR_ROLL.fullmatch(comparable(text))):
        return [int(theirs[1])]
    pairs = slots.names_with_numbers(text)
    if len(pairs) == 1 and not re.search(r"\b(?:roll|rolls|rolled|gets|got)\b", comparable(text)):
        return []
    called = {slots.ids(name): int(number) for name, number in pairs}
    replies: list[Reply] = []
    while called:
        question = asked_after(replies)
        roll = question.roll if isinstance(question, Number) else question
        if not question or not isinstance(roll, Roll):
            return []
        if not roll.by:
            if len(pairs) > 1:
                raise Refused(f"One roll serves them all. {question.prompt}")
            return [*called.values()] if len(roll.dice) == 1 else []
        ids = next((ids for ids in called if roll.by in ids), None)
        if not ids:
            raise Refused(f"This comes first. {question.prompt}")
        replies.append(called.pop(ids))
    return replies
