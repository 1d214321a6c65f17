"""The line that the GM types on."""

import re

from tracker.engine.encounter import Encounter
from tracker.language.completion import Completion
from tracker.ui.keymap import Keymap
from tracker.ui.widgets.text_input import TextInput


class CommandLine(TextInput):
    """An input that can also go round completions, and step through the ids of the order."""

    def __init__(self, keymap: Keymap) -> None:
        super().__init__()
        self._keymap = keymap
        self._cycle: list[Completion] = []

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """Space and signs are left to their bindings while the line is empty."""
        if character and not self.value and self._keymap.action(character):
            return False
        return super().check_consume_key(key, character)

    @property
    def cycle(self) -> list[Completion]:
        """The completions that Tab is going round, until the line is changed in another way."""
        if all(each.line != self.value for each in self._cycle):
            self._cycle = []
        return self._cycle

    def complete(self, choices: list[Completion], by: int) -> None:
        """Take the next of the choices, or with -1 the one before."""
        lines = [each.line for each in choices]
        if lines:
            at = lines.index(self.value) + by if self.value in lines else min(by, 0)
            self.put(lines[at % len(lines)])
            self._cycle = choices if len(choices) > 1 else []

    def next_target(self, state: Encounter, by: int) -> str | None:
        """The id after the one on the line, starting at the nearest standing enemy."""
        written = self._split_at_target(state)
        if not written or not state.order:
            return None
        here = written[1] or state.turn
        outside = -1 if by > 0 else 0  # so that the first step lands on an end
        start = state.order.index(here) if here else outside
        ring = [
            state.order[(start + by * step) % len(state.order)] for step in range(1, len(state.order) + 1)
        ]
        if state.turn and not written[1]:
            up = state[state.turn]
            ring = [id for id in ring if state[id].is_enemy_of(up) and state[id].is_fighting] or ring
        return ring[0]

    def write_id(self, id: str, state: Encounter, *, at_a_prompt: bool) -> None:
        written = self._split_at_target(state)
        if not written:
            self.write_word(id)
        elif at_a_prompt and len(id) == 1 and not written[0]:
            self.put(f">{id}")  # or an id such as `d` or `r` would be read as an answer
        else:
            self.put(written[0] + id)

    def write_word(self, word: str) -> None:
        before = self.value[: self.cursor_position]
        self.insert_text_at_cursor(word if not before or before.endswith(" ") else f" {word}")

    def _split_at_target(self, state: Encounter) -> tuple[str, str | None] | None:
        """The line before the id that the arrows replace, and that id. None if the line has gone past it."""
        found = re.fullmatch(r"((?:[^ ]*[>,])?)([^ ]*)", self.value.strip())
        if not found or (found[2] and found[2].lower() not in state.combatants):
            return None
        return found[1], found[2].lower() or None
