"""The present turn at a glance: what happened as it began, what is about to end, and what needs doing."""

from collections.abc import Iterator

from msgspec import Struct

from tracker.engine import events
from tracker.engine.combatant import NEUTRAL, PARTY
from tracker.engine.encounter import Encounter
from tracker.engine.journal import Entry, Journal, entries_in
from tracker.engine.ruleset import Ruleset
from tracker.engine.status import FLED, SURRENDERED
from tracker.engine.text import listed


class TurnReport(Struct, frozen=True):
    """Three lists of sentences, any of which may be empty."""

    began: list[events.Noted]
    ending: list[str]
    to_do: list[str]


def turn_report(ruleset: Ruleset, journal: Journal) -> TurnReport:
    state = journal.state
    began = _as_it_began(journal) if has_just_begun(journal) else []
    return TurnReport(began, list(_ending(state)), [*_to_do(ruleset, state), *_flags(journal)])


def has_just_begun(journal: Journal) -> bool:
    """Whether the latest line passed the turn."""
    return any(_passes(entry) for entry in entries_in(journal.undoable))


def _as_it_began(journal: Journal) -> list[events.Noted]:
    """From the entry that passed the turn, and from its follow-ups."""
    followed: list[events.Noted] = []
    for entry in reversed(journal.entries):
        if _passes(entry):
            return [
                note for note in entry.notes if isinstance(note, events.Expired | events.Reminded)
            ] + followed
        followed = entry.notes + followed if entry.automatic else []
    return []


def _ending(state: Encounter) -> Iterator[str]:
    following = state.following()
    for who in state.in_order() if state.up else ():
        for clock in who.conditions + who.rule_states:
            if clock.turns > 1:
                continue
            if clock.anchor in state.up and clock.counting and clock.save:
                yield f"{who.name} may save against being {clock.name} as this turn ends."
            elif clock.anchor in state.up and clock.counting:
                yield f"{who.name} is {clock.name} until this turn ends."
            elif clock.anchor == following and clock.edge == "start":
                yield f"{who.name} is {clock.name} until the next turn starts."


def _to_do(ruleset: Ruleset, state: Encounter) -> Iterator[str]:
    for up in map(state.__getitem__, state.up):
        if not up.is_fighting and len(state.up) == 1:
            verb = "has" if up.why_not_fighting in (FLED, SURRENDERED) else "is"
            yield f"{up.name} {verb} {up.why_not_fighting}."
        elif up.status.empty and up.is_fighting:
            remedy = ruleset.instead_of_attack(up)
            empty = (
                f"{up.name}'s {listed(up.status.empty)} {'is' if len(up.status.empty) == 1 else 'are'} empty"
            )
            line = remedy and (remedy.verb if up.id == state.turn else str(remedy))
            yield f"{empty}: type {line}." if line else f"{empty}."
    for id in filter(state.is_holding, state.order):
        if state[id].is_fighting:
            yield f"{state[id].name} is holding. To step in: {id} act"
    yield from ruleset.reminders(state)
    if ending := why_it_is_over(ruleset, state):
        yield f"{ending}: type end to finish the fight."


def why_it_is_over(ruleset: Ruleset, state: Encounter) -> str:
    fighters = [who for who in (state.combatants | state.departed).values() if not ruleset.is_marker(who)]
    ever = {who.own_side for who in fighters} - {NEUTRAL}
    standing = {who.side for who in fighters if who.is_still_to_beat and who.id in state.combatants} - {
        NEUTRAL
    }
    if (
        len(ever) < 2
        or len(standing) > 1
        or not (state.round or any(not who.is_fighting for who in fighters))
    ):
        return ""
    return "No enemy is left standing" if standing == {PARTY} else "Only one side stands"


def _flags(journal: Journal) -> Iterator[str]:
    """Not those on turns, which cannot be corrected and so need nothing done."""
    numbers = [str(number) for number in journal.flagged if not _passes(journal.entries[number - 1])]
    if numbers:
        yield f"Flagged: {listed(numbers)}. Look with fix {numbers[0]}."


def _passes(entry: Entry) -> bool:
    return any(isinstance(event, events.TurnStarted) for event in entry.events)
