"""Pointers for a short line that may have been meant otherwise."""

from collections.abc import Iterator

from tracker.engine.answers import is_by_app
from tracker.engine.combatant import split_copy_number
from tracker.engine.commands import ATTACK, Command
from tracker.engine.encounter import Encounter
from tracker.engine.events import Noted, Warned
from tracker.engine.journal import Pending
from tracker.engine.text import comparable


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


def rolls_between_blows(before: Pending | None, after: Pending | None) -> Iterator[Noted]:
    """`5 2 4` may be meant as a die for each of three targets, though the first must roll in between."""
    if not after or not after.command or after.command.verb != ATTACK or len(after.command.targets) < 2:
        return
    typed = [it for it in after.answers if not is_by_app(it) and not (before and it in before.answers)]
    for answer in typed[1:]:
        if answer.key.partition(" ")[0] in after.command.targets[:-1]:
            yield Warned(
                f"The {answer.given} is read as the target's own roll, not as damage to the next. "
                "Give one number at a time."
            )
