"""Pointers for a short line that may have been meant otherwise."""

from collections.abc import Iterator

from tracker.engine.combatant import split_copy_number
from tracker.engine.commands import Attack, Command
from tracker.engine.encounter import Encounter
from tracker.engine.events import Noted, Warned
from tracker.engine.text import comparable


def pointers(text: str, command: Command | None, state: Encounter) -> Iterator[Noted]:
    """`goblin 2` is a 2 against a plain Goblin, even when there is a Goblin 2."""
    if not command or not isinstance(command, Attack) or " " not in text:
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
