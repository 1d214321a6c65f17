"""Answers a question that the GM puts to the app."""

import re

from tracker.engine.events import Noted
from tracker.engine.text import comparable
from tracker.language.plain.clauses import named_in
from tracker.language.plain.slots import Slots
from tracker.reports.cards import badges
from tracker.reports.printed import headline

_ASKS = re.compile(r"(?:how|what|whats|who|whos|whose|which|show|look|inspect|status)\b|.*\w\?$")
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
    states = [it.text for it in badges(who, ruleset, slots.state)]
    return f"{who.name}: {', '.join([*pools, *states, *who.notes])}"
