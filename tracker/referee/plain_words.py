"""What plain phrases need to know of the log, and a pointer for a line that could be taken for one."""

from collections.abc import Iterator, Sequence

from tracker.engine.combatant import split_copy_number
from tracker.engine.commands import ATTACK, Command
from tracker.engine.encounter import Encounter
from tracker.engine.events import ConditionSet, Joined, Noted, Warned
from tracker.engine.journal import Entry
from tracker.engine.text import comparable


def conditions_used(entries: Sequence[Entry]) -> list[str]:
    """The latest first."""
    conditions = []
    for event in (event for entry in reversed(entries) for event in entry.events):
        if isinstance(event, ConditionSet):
            conditions.append(event.condition)
        elif isinstance(event, Joined):
            conditions += event.combatant.conditions
    return [condition.name for condition in conditions if condition.value is None]


def last_attack(entries: Sequence[Entry], id: str) -> Command | None:
    commands = (entry.command for entry in reversed(entries) if entry.mark != "struck")
    return next((it for it in commands if it and it.verb == ATTACK and id in it.who), None)


def pointers(text: str, command: Command | None, state: Encounter) -> Iterator[Noted]:
    """`goblin 2` is a 2 against a plain Goblin, even when there is a Goblin 2."""
    if not command or command.verb != ATTACK or " " not in text:
        return
    typed = f"{comparable(text)} "
    for who in (state.combatants | state.departed).values():
        if who.id not in command.who + command.targets and f"{comparable(who.name)} " in typed:
            number = split_copy_number(who.name)[1]
            instead = (
                f"For {who.name}, type {who.id}." if who.id in state.combatants else f"{who.name} has left."
            )
            if number is not None:
                yield Warned(f"The {number} is read as a die. {instead}")
