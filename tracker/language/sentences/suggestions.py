"""Why a line is no sentence, and guesses at what was meant. A guess is only ever offered."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cached_property
from itertools import islice, product

from tracker.engine.commands import ATTACK
from tracker.engine.errors import Refused
from tracker.engine.text import comparable, near_miss, quoted
from tracker.language.names import GROUPS
from tracker.language.plurals import singular
from tracker.language.refusals import AmbiguousName, NotUnderstood
from tracker.language.sentences import lexicon
from tracker.language.sentences.reading import Reading
from tracker.language.stats import labels_of
from tracker.language.tokens import JOINING_WORDS, PREPOSITIONS

_MOST_CUTS = 12
_PRONOUNS = ("he", "she", "it", "they", "him", "her", "them")
_SLOTS_OF_ONE_WORD = ("kind", "field", "stat", "weapon", "item", "options", "ailment", "own_verb", "dice")


class Misfit:
    """A line for which no row has been found."""

    def __init__(self, reading: Reading) -> None:
        self._words, self._now = reading.words, reading.now

    def refusal(self) -> Refused | None:
        """It names the word."""
        words = self._words
        if words.names.problems and min(words.names.problems) <= words.reached + 1:
            return words.names.problems[min(words.names.problems)]
        if words[len(words) - 1] == "?" if len(words) else False:
            return NotUnderstood("Cannot answer that. A line that ends in ? changes nothing.")
        at = self._unknown[0] if self._unknown else words.reached
        if at >= len(words):
            return NotUnderstood(f"Something is missing after “{words[at - 1]}”.") if at > 1 else None
        typed = words.without_the_first_filler(at, at + 1)
        if self._unknown and self._stands_where_a_name_would(at):
            if meant := near_miss(typed, [who.name for who in self._now.state.in_order()]):
                return NotUnderstood(f"Nobody here is called “{typed}”. Did you mean {meant}?")
            return NotUnderstood(f"Nobody here is called “{typed}”.")
        if words[at] in _PRONOUNS:
            return NotUnderstood(f"Say who “{typed}” is.")
        return NotUnderstood(f"Cannot read “{typed}”{'' if self._unknown else ' there'}.")

    def guesses(self) -> Iterator[str]:
        """Lines that may have been meant, the likeliest first. Many will not be understood either."""
        words, unknown = self._words, self._unknown
        if not len(words):
            return
        for at, problem in words.names.problems.items():
            ids = problem.ids if isinstance(problem, AmbiguousName) else []
            yield from (self._with({at: id}) for id in ids[:2])
        yield from self._respelt()
        after_a_name = [end for _, end in words.names.lists_at(0) if words[end].isalpha()][-1:]
        verb = [at for at in after_a_name if words[at] not in self._now.keywords]
        for at in (at for at in verb if not words[at].endswith("s") and unknown in ([], [at])):
            names = [words[at], *(name for name, _ in words.fill("ailment", at))]
            yield from (self._with({at: f"is {name}"}) for name in names)
        if words[len(words) - 1] != "?":
            yield from self._in_quotes()
        involved = next(((*it.targets, *it.who) for _, _, it in self._now.history.deeds() if it.who), ())
        for at in (at for at in range(len(words)) if words[at] in _PRONOUNS):
            yield from (self._with({at: id}) for id in involved[:2])
        if words[len(words) - 1].isdigit() or words[len(words) - 1] == "damage":
            yield from (self._with({at: "attacks"}) for at in verb)
        yield from islice(self._shortened(), _MOST_CUTS)

    @cached_property
    def _unknown(self) -> list[int]:
        """The places of the words that mean nothing here."""
        words, known = self._words, set(self._vocabulary)
        return [
            at
            for at in range(len(words))
            if words[at].isalpha()
            and words[at] not in known
            and not (words.names.item_at(at) or at in words.names.problems)
            and not any(words.fill(slot, at) for slot in _SLOTS_OF_ONE_WORD)
        ]

    @cached_property
    def _vocabulary(self) -> list[str]:
        now = self._now
        everyone = now.state.in_order()
        phrases = [
            *(who.name for who in everyone),
            *(it.name for who in everyone for it in who.attacks + who.usable),
            *now.conditions,
            *now.verbs,
            *(word for it in now.verbs[ATTACK].options for word in (it.usage, *it.said)),
            *(word for it in now.ruleset.options for word in lexicon.forms_of(it.meaning.lower())),
            *labels_of(now.ruleset),
            *now.types,
            *GROUPS,
            *lexicon.HAZARDS,
            "rounds turns until r himself herself itself",
        ]
        words = {word for phrase in set(phrases) for word in comparable(phrase).split()}
        return sorted(
            {*words, *(f"{singular(it.name.split()[0].lower())}s" for it in everyone), *now.keywords}
        )

    def _respelt(self) -> Iterator[str]:
        close = {}
        for at in self._unknown:
            alike = [word for word in self._vocabulary if word[0] == self._words[at][0]]
            close[at] = get_close_matches(self._words[at], alike, n=3, cutoff=0.7)
        choices = {at: found for at, found in close.items() if found}
        for chosen in islice(product(*choices.values()), 6) if choices else ():
            yield self._with(dict(zip(choices, chosen, strict=True)))

    def _in_quotes(self) -> Iterator[str]:
        found = re.fullmatch(
            r"(.+? (?:is|are)) ([^(\"“]+?)((?: (?:for )?[0-9]+(?: turns?| rounds?)?| until .+)?(?: \(.+\))?)",
            self._words.text,
            re.IGNORECASE,
        )
        if found:
            yield f"{found[1]} {quoted(found[2])}{found[3]}"

    def _shortened(self) -> Iterator[str]:
        """Without one stretch that holds all that was not understood, the shortest first."""
        words = self._words
        culprits = self._unknown or [min(words.reached, len(words) - 1)]
        cuts = product(range(culprits[0] + 1), range(culprits[-1] + 1, len(words) + 1))
        for start, end in sorted(cuts, key=lambda cut: cut[1] - cut[0]):
            kept = [*words.words[:start], *words.words[end:]]
            is_only_the_unknown = all(at in self._unknown or words[at] in _SMALL for at in range(start, end))
            is_clean = is_only_the_unknown or end == len(words) or words[end - 1] in (",", "and")
            first_kept = 0 if start else end
            keeps_a_subject = words.names.item_at(first_kept) or (start and not words.names.item_at(0))
            says_what_happens = any(it in self._now.keywords and it not in _SMALL for it in kept)
            keeps_the_sense = says_what_happens and not any(map(self._changes_the_result, range(start, end)))
            if (is_clean or not start) and keeps_a_subject and keeps_the_sense:
                yield self._with(dict.fromkeys(range(start, end), ""))

    def _changes_the_result(self, at: int) -> bool:
        word = self._words[at]
        return word.isdecimal() or word in ("not", "never", "half", "max") or word in self._now.types

    def _with(self, changes: dict[int, str]) -> str:
        text = self._words.text
        for at in sorted(changes, reverse=True):
            _, start, end = self._words.tokens[at]
            before = re.sub(r"\b(?:the|his|her|its|their) $", "", text[:start], flags=re.IGNORECASE)
            text = f"{before}{changes[at]}{text[end:]}"
        return " ".join(text.split())

    def _stands_where_a_name_would(self, at: int) -> bool:
        words = self._words
        if at:
            return words[at - 1] == ">" or (words[at - 1],) in lexicon.sayings("attack")
        following = words[1]
        is_a_verb = following.endswith("s") and following in self._now.keywords
        return not following.isalpha() or is_a_verb or following in self._now.verbs


_SMALL = (*PREPOSITIONS, *JOINING_WORDS, ",")
