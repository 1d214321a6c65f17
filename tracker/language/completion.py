"""What Tab offers for a line that is partly typed."""

import re
from collections.abc import Callable, Iterable, Mapping

from msgspec import Struct

from tracker.engine.combatant import TEMP
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.ruleset import ADJUST, ATTACK, Ruleset, Verb
from tracker.engine.text import comparable
from tracker.language.line import Reader
from tracker.language.who import SIDES


class Completion(Struct, frozen=True):
    """One thing that Tab offers: its label, and the whole line once it is taken."""

    label: str
    line: str


class Completer(Struct, frozen=True):
    """Call it with a line to get that line's completions."""

    ruleset: Ruleset
    verbs: Mapping[str, Verb]
    state: Encounter
    library: Callable[[], Iterable[str]]
    conditions: Callable[[], Iterable[str]]  # those used so far
    asking: tuple[str, ...] = ()  # who the open action is by

    def __call__(self, line: str) -> list[Completion]:
        text = re.sub(r"^ *(?:fix +[0-9]+ +)?", "", line, flags=re.IGNORECASE)
        typed, words = self._choices(text)
        kept = line[: len(line) - len(typed)]
        return [
            Completion(label, kept + word)
            for label, word in dict(words).items()
            if any(comparable(each).startswith(comparable(typed)) for each in (label, word))
            and comparable(word.strip()) != comparable(typed)
        ]

    def _choices(self, text: str) -> tuple[str, list[tuple[str, str]]]:
        """The end of the line that is being typed, and the labels and words that could stand there."""
        if found := re.fullmatch(r"add +(?:\S*[0-9] +)?([^,;]*)", text, re.IGNORECASE):
            return found[1], _plain(["party", *self.library()])
        if found := re.fullmatch(r"house +(.*)", text, re.IGNORECASE):
            return found[1], _plain(
                f"{it.name} {value}" for it in self.ruleset.house_rules for value in it.values
            )
        verb, who = self._head(text.rpartition("/")[0] or text.rpartition(" ")[0])
        everyone = [self.state[id] for id in who or self.asking or filter(None, [self.state.turn])]
        if "/" in text and (not verb or verb.takes_weapon):
            return text.rpartition("/")[2], _plain(
                weapon.name for each in everyone for weapon in each.weapons
            )
        last = re.split(r"[ ,>]", text)[-1]
        before = text[: len(text) - len(last)].strip().lower()
        if not before:
            return last, self._names() + _plain(self._words(named=False))
        if not verb and not before.endswith((",", ">")):
            return last, []
        if not verb or before.endswith((",", ">")) or re.search(r"\b(before|after|(start|end) of)$", before):
            return last, self._names() if not verb or verb.word in (ATTACK, "before", "after", "is") else []
        if verb.word in ("is", "not"):
            held = [it.name for each in everyone for it in each.conditions + each.rule_states] + ["down"]
            usual = [*self.conditions(), *self.ruleset.conditions, "down"]
            typed = re.split(rf"\b{verb.word} +", text, maxsplit=1, flags=re.IGNORECASE)[-1]
            if " " in typed and not any(comparable(each).startswith(comparable(typed)) for each in usual):
                return last, _plain(["until start of ", "until end of "] if verb.word == "is" else [])
            return typed, _plain(held if verb.word == "not" else usual)
        if verb.word == ADJUST:
            return last, _plain([*(pool for each in everyone for pool in each.pools), TEMP])
        options = [each.usage.split()[0] for each in verb.options if each.usage[0].isalpha()]
        alone = verb.word == ATTACK and ">" not in before and " " not in before
        return last, _plain(
            [*(self._words(named=True) if alone else []), *(it for it in options if len(it) > 1)]
        )

    def _head(self, text: str) -> tuple[Verb | None, tuple[str, ...]]:
        try:
            verb, who, _ = Reader(" ".join(text.split()), self.verbs, self.state).head()
        except Refused:
            return None, ()
        return verb, who

    def _words(self, named: bool) -> list[str]:
        verbs = [verb for verb in self.verbs.values() if verb.word.isalpha()]
        return [opening_of(verb) for verb in verbs if not named or verb.who != "never"]

    def _names(self) -> list[tuple[str, str]]:
        def word(id: str, name: str) -> str:
            taken = comparable(name) in self.verbs or comparable(name) in self.state.combatants
            return name if name.isalpha() and not taken else id

        return [(who.name, word(who.id, who.name)) for who in self.state.in_order()] + _plain(SIDES)


def opening_of(verb: Verb) -> str:
    """Its word, and a space if more must follow."""
    return f"{verb.word} " if verb.text else verb.word


def _plain(words: Iterable[str]) -> list[tuple[str, str]]:
    return [(word.strip(), word) for word in words]
