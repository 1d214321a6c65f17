"""What Tab offers for a line that is partly typed."""

import re
from collections.abc import Callable, Iterable, Mapping
from itertools import islice

from msgspec import Struct

from tracker.engine.commands import ATTACK, DAMAGE_SIGN, HEALING_SIGN, ROLLED
from tracker.engine.creature import Creature
from tracker.engine.damage import types_in
from tracker.engine.effects import Bundle, of_kind
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset, Verb
from tracker.engine.sheet import TEMP
from tracker.engine.status import DEAD, DOWN
from tracker.engine.terms import HELPLESS
from tracker.engine.text import comparable
from tracker.language.by_hand import sort_out
from tracker.language.line import Reader
from tracker.language.who import SIDES

_MOST_NAMES = 200  # of a library, which is more than anyone would go through with Tab


class Completion(Struct, frozen=True):
    """One thing that Tab offers: its label, and the whole line once it is taken."""

    label: str
    line: str
    is_a_guess: bool = False  # at what a refused line meant


class Completer(Struct, frozen=True):
    """Call it with a line to get that line's completions."""

    ruleset: Ruleset
    verbs: Mapping[str, Verb]
    state: Encounter
    library: Callable[[], Mapping[str, Creature]]  # by their comparable names
    asking: tuple[str, ...] = ()  # who the open action is by
    fights: Callable[[], Iterable[str]] = tuple  # the others in the campaign

    def __call__(self, line: str) -> list[Completion]:
        text = re.sub(r"^ *(?:fix +[0-9]+ +)?", "", line, flags=re.IGNORECASE)
        typed, words = self._choices(text)
        kept = line[: len(line) - len(typed)]
        start = comparable(typed)
        return [
            Completion(label, kept + word)
            for label, word in dict(words).items()
            if (comparable(label).startswith(start) or comparable(word).startswith(start))
            and comparable(word.strip()) != start
        ]

    def _choices(self, text: str) -> tuple[str, list[tuple[str, str]]]:
        """The end of the line that is being typed, and the labels and words that could stand there."""
        if found := re.fullmatch(r"add +(?:\S*[0-9] +)?([^,;]*)", text, re.IGNORECASE):
            start = comparable(found[1])
            names = (it.name for key, it in self.library().items() if key.startswith(start))
            return found[1], _plain(["party", *islice(names, _MOST_NAMES)])
        if found := re.fullmatch(r"wave +(.*)", text, re.IGNORECASE):
            return found[1], _plain(self.fights())
        if found := re.fullmatch(r"house +(.*)", text, re.IGNORECASE):
            return found[1], _plain(
                f"{it.name} {value}" for it in self.ruleset.all_house_rules for value in it.values
            )
        if found := re.fullmatch(r"define +([^(]*)", text, re.IGNORECASE):
            return found[1], _plain(self._definable())
        if found := re.fullmatch(r"(?:\S+ +)?(?:is|define) .*\((?:[^()]*, *)?([^(),]*)", text, re.IGNORECASE):
            return found[1], _plain(self._effects())
        verb, who = self._head(text.rpartition("/")[0] or text.rpartition(" ")[0])
        everyone = [self.state[id] for id in who or self.asking or filter(None, [self.state.turn])]
        if verb and verb.word == "use" and " on " not in text.lower():
            typed = re.split(r"\buse +", text, maxsplit=1, flags=re.IGNORECASE)[-1]
            return typed, _plain(item.name for each in everyone for item in each.usable)
        if "/" in text and (not verb or verb.takes_weapon):
            return text.rpartition("/")[2], _plain(
                weapon.name for each in everyone for weapon in each.attacks
            )
        last = re.split(r"[ ,>]", text)[-1]
        before = text[: len(text) - len(last)].strip().lower()
        if not before:
            return last, self._names() + _plain(self._words(named=False))
        if not verb and not before.endswith((",", ">")):
            return last, []
        if verb and (
            verb.stands_for
            or verb.takes_targets
            or before.split()[-1] in (it.pattern or it.usage for it in verb.options if it.names)
        ):
            return last, self._names()
        if verb and before.endswith(" with"):
            return last, _plain(it.name for each in everyone for it in of_kind(Bundle, each.effects))
        if not verb or before.endswith((",", ">")) or re.search(r"\b(before|after|(start|end) of)$", before):
            return last, self._names() if not verb or verb.word in (ATTACK, "before", "after", "is") else []
        if verb.word in ("is", "not"):
            held = [it.name for each in everyone for it in each.conditions + each.rule_states]
            held += [
                DOWN,
                *(each.why_not_fighting for each in everyone if each.status.killed or each.status.out),
            ]
            usual = [*self._usual_conditions(), DOWN, DEAD]
            typed = re.split(rf"\b{verb.word} +", text, maxsplit=1, flags=re.IGNORECASE)[-1]
            if " " in typed and not any(comparable(each).startswith(comparable(typed)) for each in usual):
                return last, _plain(self._durations() if verb.word == "is" else [])
            return typed, _plain(held if verb.word == "not" else usual)
        if verb.word in (DAMAGE_SIGN, HEALING_SIGN):
            pools = [*(pool for each in everyone for pool in each.pools), *self.ruleset.burdens, TEMP]
            return last, _plain([*pools, *(types_in(self.state) if verb.word == DAMAGE_SIGN else ())])
        if verb.other_word and " or " in f"{before} ":
            after_or = [*self._usual_conditions(), "dies"] if before.endswith((" or", " and")) else []
            return last, _plain(after_or or ["half", "and ", f"{ROLLED} ", *types_in(self.state)])
        options = [each.usage.split()[0] for each in verb.options if each.usage[0].isalpha()]
        options += types_in(self.state) if verb.takes_types and last else []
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
        return [
            opening_of(verb) for verb in verbs if not named or (verb.who != "never" and not verb.stands_for)
        ]

    def _usual_conditions(self) -> list[str]:
        defined = [effects[0].cause for effects in self.state.definitions.values()]
        return [
            *self.state.conditions_used,
            *defined,
            *self.ruleset.conditions,
            *(it for it in HELPLESS if it != "paralyzed"),
        ]

    def _durations(self) -> list[str]:
        return ["until start of ", "until end of ", "until save "]

    def _effects(self) -> list[str]:
        numbers = [f"{field.label} +" for field in self.ruleset.fields if field.kind == "number"]
        own = [word.usage for word in self.ruleset.effect_words if not word.refusal]
        return [
            "no turn",
            "d6 each turn",
            "heal 1 each turn",
            "side foes",
            *numbers,
            *own,
            "saves +",
            f"max {self.ruleset.main_field.label} +",
            "immune to ",
            "resists ",
            "vulnerable to ",
        ]

    def _definable(self) -> list[str]:
        labels = [label for who in self.state.in_order() for label in sort_out(who).labels]
        return [*self.state.conditions_used, *labels, *self.ruleset.conditions]

    def _names(self) -> list[tuple[str, str]]:
        def word(id: str, name: str) -> str:
            taken = comparable(name) in self.verbs or comparable(name) in self.state.combatants
            return name if name.isalpha() and not taken else id

        sides = [*SIDES, *self.state.sides, "allies"]
        return [(who.name, word(who.id, who.name)) for who in self.state.in_order()] + _plain(sides)


def opening_of(verb: Verb) -> str:
    """Its word, and a space if more must follow."""
    return f"{verb.word} " if verb.text or verb.stands_for else verb.word


def _plain(words: Iterable[str]) -> list[tuple[str, str]]:
    return [(word.strip(), word) for word in words]
