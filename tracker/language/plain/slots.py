"""What may fill each slot of a plain phrase."""

import re
from collections.abc import Mapping
from functools import cached_property

from tracker.engine.commands import Command
from tracker.engine.conditions import FATES
from tracker.engine.damage import type_called, types_in
from tracker.engine.dice import DICE
from tracker.engine.encounter import Encounter
from tracker.engine.questions import Question
from tracker.engine.ruleset import Ruleset, Verb
from tracker.engine.sheet import TEMP
from tracker.engine.status import DOWN, FLED, SURRENDERED
from tracker.engine.swings import named_like
from tracker.engine.text import COUNTS, as_one_word, comparable, near_miss
from tracker.language.history import History
from tracker.language.plain.deeds import has_a_deed
from tracker.language.plain.names import Names
from tracker.language.plain.vocabulary import (
    ATTACK_WORDS,
    HAZARDS,
    OTHER_WORDS,
    USUAL_CONDITIONS,
    stems,
)
from tracker.language.stats import INIT, labels_of

NUMBERS = r"[0-9]+(?: ?[+] ?[0-9]+)*"
TOTAL = rf"(?P<value>{NUMBERS})(?: points of| points?)?(?: damage| dmg)?"
_ANSWERS = rf"(?:=?{NUMBERS}|r)(?: (?:=?{NUMBERS}|r))*"
_NO_KIND = (
    "damage", "dmg", "points", "total", "point", "of", "hp", "hit", "health", "more", "each", "back", "to",
    "blast",
)  # fmt: skip
_NO_VERB = ("hides", "cast", "casts", "saves", "saved", "escapes", "sets")  # these mean something else
_NO_SKILL = ("a", "an", "morale", "death", "initiative", "makes", "rolls")
_PATTERNS = {
    "amount": rf"{DICE}(?: [^\W\d]+ ?[+] ?{DICE})*|[0-9]+",
    "number": r"[0-9]+",
    "face": r"[0-9]+",
    "versus": r"(?:dc|vs|against) ?(?P<value>[0-9]+)",
    "for_half": r"(?:\w+ ){0,3}saves? (?:(?:dc )?[0-9]+ )?for half",
    "lasting": r"(?!(?:behind|under|beside|near|in|on|to|by|then) |(?:for |with )?[+-]|(?:and )?\w+s \w).+",
    "duration": rf"(?:(?:for|until|{'|'.join(COUNTS)}) |[(0-9]|d[0-9])(?!.*\b(?:damage|dmg|hp)\b).*",
    "trigger": r"(?!after |[0-9]).+",
    "tag": r"(?!an? )[a-z]+(?: [a-z0-9]+)?",
    "bonus": r"[+-][0-9]+",
    "gear": rf"[^\W\d][^,]* \(?{DICE}.*|{DICE} [^\W\d]+(?: [^\W\d]+)?",
    "anything_else": r"(?!(?:surprised|ambushed)$|\D+ [+-][0-9]).+",
    "total": TOTAL,
    "not_another": r"not (?:an? )?[0-9]+",
    "spell": r"(?:an? )?(?:heal|healing|cure)(?: [a-z]+)*",
    "dice": _ANSWERS,
}
_ROLL = rf"{DICE}(?! (?:damage |dmg )?to )(?: .+)?"
_STEM = 5  # letters that a noun shares with its condition
_AS_TYPED = ("gear", "lasting", "anything_else")


class Slots:
    """Fills slots from one fight. A slot gives nothing if the words do not fit it."""

    def __init__(
        self,
        ruleset: Ruleset,
        verbs: Mapping[str, Verb],
        state: Encounter,
        history: History,
        asked: Command | None = None,
        question: Question | None = None,
    ) -> None:
        """`asked` is the action that waits for an answer, which is to `question`."""
        self.ruleset, self.verbs, self.state, self.asked = ruleset, verbs, state, asked
        self.history, self.question = history, question
        self.names = Names(ruleset, state, history)

    def fill(self, slot: str, words: str) -> str | None:
        text = comparable(words)
        if slot == "dice":
            text = re.sub(",|(?<=[0-9]) and (?=[0-9])", " ", text)
        if slot in _PATTERNS:
            found = re.fullmatch(_PATTERNS[slot], text)
            return found and (found.groupdict().get("value") or (words if slot in _AS_TYPED else text))
        match slot:
            case "who" | "attacker" | "target":
                return self.names.who(words)
            case "skill":
                is_taken = self.fill("score", text) or text in _NO_SKILL or has_a_deed(text)
                return text if text.isalpha() and not is_taken and not self.names.is_a_name(text) else None
            case "roll":
                is_at_someone = any(self.names.ids_if_any(word) for word in text.split()[1:] if word != "a")
                return text if re.fullmatch(_ROLL, text) and not is_at_someone else None
            case "half":
                half = re.fullmatch("half (?:of )?([0-9]+)", text)
                return str(int(half[1]) // 2) if half else None
            case "thing":
                return (
                    words
                    if text[0].isalpha()
                    and {"a", "an", "and", "on", "for", "takes", "taking", "is", "are"}.isdisjoint(
                        re.split("[ ,]", text)
                    )
                    else None
                )
            case "sheet":
                return words if self._gives_the_main_pool(text) else None
            case "scenery":
                names_a_condition = text.split()[-1] in self.conditions - {DOWN}
                return None if re.search("[0-9,]", text) or has_a_deed(text) or names_a_condition else text
            case "how":
                return words.replace(",", " ")
            case "score":
                field = labels_of(self.ruleset).get(text)
                return (
                    field.key
                    if field and field is not INIT and field is not self.ruleset.main_field
                    else None
                )
            case "results_before_the_start":
                return None if self.state.round else self.fill("results", words)
            case "number_before_the_start":
                return None if self.state.round else self.fill("number", words)
            case "results":
                return words if len(self.names.with_numbers(words)) > 1 else None
            case "attacks":
                return next((stem for stem in stems(text) if stem in ATTACK_WORDS), None) or self._as_a_verb(
                    text
                )
            case "weapon":
                gear = tuple(weapon for who in self.state.in_order() for weapon in who.weapons)
                name = as_one_word(re.sub("^an? ", "", text))
                return name if name.isalnum() and len(name) > 2 and named_like(name, gear) else None
            case "kind":
                return self._kind(text)
            case "pool":
                return self._pool(text)
            case "label":
                field = labels_of(self.ruleset).get(text)
                return field.label if field and field.kind != "pool" and field is not INIT else None
            case "spell_that_harms":
                is_known = self.fill("weapon", text) or self.fill("spell", text) or self.is_usable(text)
                return text if re.fullmatch("[a-z]+(?: [a-z]+){0,2}", text) and not is_known else None
            case "hazard":
                return self._hazard(text)
            case "hazard_as_a_verb":
                return None if self.fill("attacks", text) else self._hazard(text)
            case "source":
                return self._source(text)
            case "inflicts":
                return None if text in self.conditions else self.condition_from(text)
            case "ailment":
                return text if text in self.conditions else self.condition_from(text) or self._like(text)
            case "count":
                return str(COUNTS.index(text) + 1) if text in COUNTS else self.fill("number", text)
            case "kind_of_foe":
                return self.names.kind_of_foe(text)
            case "condition":
                return text if text in self.conditions and text not in (FLED, SURRENDERED) else None
            case "verb" if text in _NO_VERB:
                return None
            case "verb":
                return next(
                    (self._verb_words[stem] for stem in stems(text) if stem in self._verb_words), None
                )
            case "option":
                return self._option(text)
            case "reaction":
                return next(
                    (it.usage for it in self.ruleset.options if it.names and it.usage == self._option(text)),
                    None,
                )
            case "effect":
                return text if text in self.ruleset.effect_names else None
        return words

    def _as_a_verb(self, word: str) -> str | None:
        """The weapon in `finn firebolts the wight`."""
        names = {comparable(weapon.name) for who in self.state.in_order() for weapon in who.weapons}
        return word[:-1] if word.endswith("s") and word[:-1] in names and word not in names else None

    def _like(self, noun: str) -> str | None:
        """`paralyzed`, for `paralysis`, if someone is."""
        borne = (it.name for who in self.state.in_order() for it in who.conditions)
        if noun in ("fire", "flames"):
            return next((name for name in borne if name in ("on fire", "burning", "ablaze")), None)
        is_a_word = len(noun) > _STEM and noun.isalpha()
        return next((name for name in borne if is_a_word and name.startswith(noun[:_STEM])), None)

    def is_only_a_weapon(self, name: str) -> bool:
        return bool(self.fill("weapon", name)) and not self.is_usable(name)

    def is_usable(self, name: str) -> bool:
        return any(named_like(as_one_word(name), who.usable) for who in self.state.in_order())

    def _source(self, text: str) -> str | None:
        """`from` whoever it names, or an empty word for a thing, such as a trap."""
        thing = re.sub("^an? ", "", text)
        if self.names.is_a_name(thing):
            return f"from {thing}"
        is_a_slip = near_miss(thing, [who.name for who in self.state.in_order()])
        return " " if re.fullmatch("[a-z]+(?: [a-z]+)?", thing) and not is_a_slip else None

    def _hazard(self, text: str) -> str | None:
        """Not if a combatant or a weapon is called that."""
        text = re.sub("^an? ", "", text)
        is_one = re.fullmatch("(?:[a-z]+ )?([a-z]+)", text)
        if not is_one or set(stems(is_one[1])).isdisjoint(HAZARDS):
            return None
        return None if self.names.is_a_name(text.split()[0]) or self.fill("weapon", text) else text

    def condition_from(self, word: str) -> str | None:
        """`poisoned`, from `poison` or `poisons`."""
        done = (f"{stem}{ending}" for stem in stems(word) for ending in ("d", "ed", f"{stem[-1:]}ed"))
        return next((each for each in done if each in self.conditions or each in USUAL_CONDITIONS), None)

    def _gives_the_main_pool(self, text: str) -> bool:
        names = [name for name, field in labels_of(self.ruleset).items() if field is self.ruleset.main_field]
        label = f"(?:{'|'.join(map(re.escape, names))})"
        return bool(re.search(rf"\b{label}:? ?[0-9]|[0-9] ?{label}\b", text))

    @cached_property
    def conditions(self) -> set[str]:
        usual = [*self.ruleset.conditions, *self.state.definitions, *FATES, DOWN, *self.history.conditions()]
        return {*map(comparable, usual), *self.ruleset.effect_names}

    @cached_property
    def _verb_words(self) -> dict[str, str]:
        words = {other: word for word, others in OTHER_WORDS.items() if word.isalpha() for other in others}
        words = {
            other: word for other, word in words.items() if word in self.verbs and word not in ("next", "end")
        }
        own = [word for word, verb in self.verbs.items() if verb.who != "never" and not verb.stands_for]
        return words | {word: word for word in own if word != "is"}

    def _kind(self, text: str) -> str | None:
        """A pool or a type of damage, or an empty word if there are only such words as `points`."""
        if re.search("to hit$", text):
            return None
        words = [word for word in text.split() if word not in _NO_KIND]
        kind = " ".join(words)
        if not words or (pool := self._pool(kind)) is not None:
            return pool if words else " "
        if (
            len(words) > 1
            or not kind.isalpha()
            or len(kind) < 3
            or kind in ("for", "times", "half", "turn", "round")
        ):
            return None
        is_a_deed = re.search("[^su]s$", kind)  # bites ana for 3 and howls
        if (self.names.is_a_name(kind) or is_a_deed) and kind not in HAZARDS:
            return None
        if type_called(kind) in types_in(self.state):
            return kind
        return " " if text.endswith(("damage", "dmg")) else None  # no sheet knows it, so it changes nothing

    def _pool(self, text: str) -> str | None:
        field = labels_of(self.ruleset).get("hp" if text in ("health", "hit point", "hitpoints") else text)
        if field:
            return field.key if field.kind == "pool" else None
        pools = {TEMP, *(name for who in self.state.combatants.values() for name in who.pools)}
        name = TEMP if text == "temporary" else text
        return name if name in pools else None

    def _option(self, text: str) -> str | None:
        meanings = {option.meaning.lower(): option.usage for option in self.ruleset.options}
        return next((meanings[stem] for stem in stems(text) if stem in meanings), None)
