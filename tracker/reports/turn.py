"""The present turn at a glance: what happened as it began, what is about to end, and what needs doing."""

from collections.abc import Iterator

from msgspec import Struct

from tracker.engine import events
from tracker.engine.combatant import Combatant
from tracker.engine.encounter import Encounter
from tracker.engine.journal import Journal
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import listed


class TurnReport(Struct, frozen=True):
    """Three lists of sentences, any of which may be empty."""

    began: list[events.Noted]
    ending: list[str]
    to_do: list[str]


def turn_report(ruleset: Ruleset, journal: Journal) -> TurnReport:
    state = journal.state
    if not state.turn:
        return TurnReport([], [], list(_flags(journal)))
    up = state[state.turn]
    return TurnReport(
        _as_it_began(journal), list(_ending(state, up)), [*_to_do(ruleset, state, up), *_flags(journal)]
    )


def _as_it_began(journal: Journal) -> list[events.Noted]:
    """From the entry that passed the turn, and from its follow-ups."""
    followed: list[events.Noted] = []
    for entry in reversed(journal.entries):
        if any(isinstance(event, events.TurnStarted) for event in entry.events):
            return [
                note for note in entry.notes if isinstance(note, events.Expired | events.Reminded)
            ] + followed
        followed = entry.notes + followed if entry.automatic else []
    return []


def _ending(state: Encounter, up: Combatant) -> Iterator[str]:
    following = next((id for id in state.upcoming() if id != up.id), None)
    for who in state.in_order():
        for clock in who.conditions + who.rule_states:
            if clock.turns > 1:
                continue
            if clock.anchor == up.id and clock.counting:
                yield f"{who.name} is {clock.name} until this turn ends."
            elif clock.anchor == following and clock.edge == "start":
                yield f"{who.name} is {clock.name} until the next turn starts."


def _to_do(ruleset: Ruleset, state: Encounter, up: Combatant) -> Iterator[str]:
    if up.down:
        yield f"{up.name} is {up.status}."
    elif up.empty:
        remedy = ruleset.instead_of_attack(up)
        empty = f"{up.name}'s {listed(up.empty)} {'is' if len(up.empty) == 1 else 'are'} empty"
        yield f"{empty}: type {remedy.verb}." if remedy else f"{empty}."
    for id in state.order:
        if id in state.begun and id != up.id:
            yield f"{state[id].name} is holding. To step in: {id} act"
    fighters = [who for who in state.in_order() if not ruleset.is_marker(who)]
    if _has_enemies(fighters) and not _has_enemies([who for who in fighters if not who.down]):
        yield "Only one side stands: type end to finish the fight."


def _has_enemies(people: list[Combatant]) -> bool:
    one_of_each_side = {who.side: who for who in people}.values()
    return any(one.is_enemy_of(other) for one in one_of_each_side for other in one_of_each_side)


def _flags(journal: Journal) -> Iterator[str]:
    """Not those on turns, which cannot be corrected and so need nothing done."""
    numbers = [str(number) for number in journal.flagged if not _passes_the_turn(journal, number)]
    if numbers:
        yield f"Flagged: {listed(numbers)}. Look with fix {numbers[0]}."


def _passes_the_turn(journal: Journal, number: int) -> bool:
    return any(isinstance(event, events.TurnStarted) for event in journal.entries[number - 1].events)
