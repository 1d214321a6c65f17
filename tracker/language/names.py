"""Whom the words of a sentence name: `the wolf`, `goblins 1 and 2`, `everyone but Ana`."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.combatant import Combatant, split_copy_number, stem_of
from tracker.engine.commands import Selector
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.text import COUNTS
from tracker.language.plurals import singular
from tracker.language.tokens import Token, tokens_of, words_of
from tracker.language.who import SIDES, could_be_several, everyone_in, select, side_words

GROUPS = {
    "players": "pcs", "heroes": "pcs", "enemies": "foes", "monsters": "foes", "bad guys": "foes",
    "whole party": "party", "everyone in party": "party", "everyone on party": "party",
}  # fmt: skip
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
EVERYONE = ("everyone", "everybody")
ALL = ("all", "both", "each", "every")
# Which of several these mean is clear only once some have fallen or fled.
THOSE_LEFT = ("remaining", "last", "other", "rest")
_MOST_WORDS = 6
_SHORTEST_PART = 3


class Who(Struct, frozen=True):
    """Those whom one place in a sentence names."""

    named: tuple[Selector, ...] = ()
    excepted: tuple[Selector, ...] = ()
    is_everyone: bool = False

    @classmethod
    def of(cls, *ids: str) -> "Who":
        return cls(tuple(Selector("id", id) for id in ids))


_Found = tuple[Who, int]  # and the place of the next word


class Names:
    """Finds names among the tokens of one line. Of two names that start at one word, the longer wins."""

    def __init__(
        self,
        state: Encounter,
        tokens: Sequence[Token],
        keywords: Collection[str] = (),
        pronouns: Mapping[str, Who] | None = None,
    ) -> None:
        """One of the `keywords` is a name only if it is a whole one, or the last word of one."""
        self._state, self._tokens, self._keywords = state, tokens, keywords
        self._pronouns = pronouns or {}
        self._kinds: dict[str, list[Combatant]] = {}
        for who in (*state.in_order(), *state.departed.values()):
            self._kinds.setdefault(_kind_of(who.name), []).append(who)
        self._items: dict[int, _Found | None] = {}
        self.problems: dict[int, Refused] = {}  # why the name at that place cannot be meant

    def lists_at(self, at: int) -> Iterator[_Found]:
        for who, end in self._joined(at):
            yield who, end
            if self._word(end) in ALL:
                yield who, end + 1
            is_a_group = who.is_everyone or any(it.kind != "id" for it in who.named)
            if is_a_group and self._word(end) in ("but", "except"):
                start = end + 2 if self._word(end + 1) == "for" else end + 1
                yield from ((replace(who, excepted=it.named), last) for it, last in self._joined(start))

    def item_at(self, at: int) -> _Found | None:
        if at not in self._items:
            found = filter(None, [self._name(at), self._group(at), self._described(at)])
            self._items[at] = max(found, key=lambda it: it[1], default=None)
        return self._items[at]

    def end_of_a_kind(self, at: int) -> int:
        """Of a name without a number, or 0 if there is none."""
        copies, _, end = self._kind(at)
        return end if copies else 0

    def _word(self, at: int) -> str:
        return self._tokens[at].word if at < len(self._tokens) else ""

    def _phrases(self, at: int) -> Iterator[tuple[str, int]]:
        """The longest first."""
        for end in range(min(at + _MOST_WORDS, len(self._tokens)), at, -1):
            yield " ".join(token.word for token in self._tokens[at:end]), end

    def _joined(self, at: int) -> Iterator[_Found]:
        named: tuple[Selector, ...] = ()
        while found := self.item_at(at):
            who, end = found
            if who.is_everyone:
                yield from () if named else [found]
                return
            named += who.named
            yield Who(named), end
            at = end + (self._word(end) == ",")
            at += self._word(at) == "and"
            if at == end:
                return

    def _group(self, at: int) -> _Found | None:
        word = self._word(at)
        if word in self._pronouns:
            return self._pronouns[word], at + 1
        sides = side_words(self._state) | SIDES
        for phrase, end in self._phrases(at):
            if side := sides.get(GROUPS.get(phrase, phrase)):
                return Who((side,)), end
        if word in EVERYONE or (word == "all" and self._word(at + 1) in ("but", "except")):
            return Who(is_everyone=True), at + 1
        return None

    def _described(self, at: int) -> _Found | None:
        """A name with a word before it that says which, or how many."""
        word = self._word(at)
        start = at + 2 if self._word(at + 1) == "of" else at + 1
        copies, is_plural, end = self._kind(start)
        standing = [who for who in copies if who.is_fighting and who.id in self._state.combatants]
        if word in ORDINALS:
            chosen = [it for it in copies if split_copy_number(it.name)[1] == ORDINALS.index(word) + 1]
        elif word in ("each", "every") or (word in THOSE_LEFT and is_plural and standing != copies):
            return (_all_of(copies), end) if copies else None
        elif word in THOSE_LEFT:
            chosen = standing
        elif word in ("all", "both", *COUNTS[1:]):
            return self._counted(word, start)
        else:
            chosen = [who for who in standing if who.condition("asleep" if word == "sleeping" else word)]
        return (Who.of(chosen[0].id), end) if len(chosen) == 1 and not is_plural else None

    def _counted(self, word: str, start: int) -> _Found | None:
        """`both wolves` and `all three orcs` are just those, if the count is right."""
        found = self.item_at(start)
        if not found or word == "all" or found[0].named[:1] == () or found[0].named[0].kind == "id":
            return found if word in ALL else None
        try:
            ids = everyone_in(found[0].named, self._state)
        except Refused:
            return None
        if len(ids) == COUNTS.index(word.replace("both", "two")) + 1:
            return found
        self.problems[start] = Refused(f"There are {len(ids)} of them. Say which, by their numbers.")
        return None

    def _name(self, at: int) -> _Found | None:
        copies, is_plural, end = self._kind(at)
        by_id = self._id(at)
        if by_id and (by_id[1] > end or not copies or by_id[1] == end == at + 1):
            return by_id
        if not copies:
            return None
        numbers, last = self._numbers(end, is_plural)
        by_number = {split_copy_number(who.name)[1]: who for who in reversed(copies)}
        if numbers and all(number in by_number for number in numbers):
            return self._if_here([by_number[number] for number in numbers], at, last)
        here = [who for who in copies if who.id in self._state.combatants]
        if is_plural and len({stem_of(who.id) for who in here}) == 1:
            return _all_of(here), end
        plain = [who for who in here if _kind_of(who.name) == " ".join(words_of(who.name))]
        standing = [who for who in here if who.is_fighting]
        is_one_kind = len({_kind_of(who.name) for who in here}) == 1
        for meant in (here or copies[:1], *([plain, standing] if is_one_kind else [])):
            if len(meant) == 1:
                return self._if_here(meant, at, end)
        said = " ".join(token.word for token in self._tokens[at:end])
        self.problems[at] = could_be_several(said, [who.id for who in here], self._state)
        return None

    def _if_here(self, meant: list[Combatant], at: int, end: int) -> _Found | None:
        if gone := [who for who in meant if who.id not in self._state.combatants]:
            self.problems[at] = Refused(f"{gone[0].name} has left the fight.")
            return None
        return Who.of(*(who.id for who in meant)), end

    def _id(self, at: int) -> _Found | None:
        word, end = self._word(at), at + 1
        if end < len(self._tokens) and self._tokens[end].start == self._tokens[at].end:
            if self._word(end) == "*" and any(stem_of(id) == word for id in self._state.order):
                return Who((Selector("copies", word),)), end + 1
            if self._word(end).isdigit():
                word, end = word + self._word(end), end + 1
        return (Who.of(word), end) if word in self._state.combatants else None

    def _kind(self, at: int) -> tuple[list[Combatant], bool, int]:
        """All who are called by the words there, whether those are a plural, and where they end."""
        for phrase, end in self._phrases(at):
            if copies := self._called(phrase):
                is_plural = singular(phrase) != phrase and len(copies) > 1  # they were added in the plural
                return copies, is_plural, end
            if phrase not in self._keywords and (copies := self._called(singular(phrase), whole_words=True)):
                return copies, True, end
        return [], False, at

    def _called(self, phrase: str, *, whole_words: bool = False) -> list[Combatant]:
        kinds = [kind for kind in self._kinds if phrase in kind or phrase in singular(kind)]
        last_word = phrase.rpartition(" ")[2]
        if whole_words or last_word in self._keywords or len(last_word) < _SHORTEST_PART:
            may_end_a_word = phrase not in self._keywords and len(phrase) >= _SHORTEST_PART
            ending = phrase if may_end_a_word else f" {phrase}"
            kinds = [it for it in kinds if f" {it}".endswith(ending) or f" {singular(it)}".endswith(ending)]
        whole = [kind for kind in kinds if phrase in (kind, singular(kind))]
        by_words = [kind for kind in kinds if f" {phrase} " in f" {kind} "]
        return [who for kind in whole or by_words or kinds for who in self._kinds[kind]]

    def _numbers(self, at: int, is_plural: bool) -> tuple[list[int], int]:
        """Of copies: `2`, `1 and 3`, `1, 2 and 4` or `1-3`. After a plural, one number alone is none."""
        at += self._word(at) in ("#", "number")
        numbers, end = [], at
        while self._word(end).isdigit() and len(self._word(end)) < 4:
            numbers.append(int(self._word(end)))
            joint, following = self._word(end + 1), self._word(end + 2)
            if joint in ("-", "to", "through") and following.isdigit() and is_plural:
                return [*range(numbers[0], min(int(following), 999) + 1)], end + 3
            if joint == "and" and following.isdigit() and self._word(end + 3) not in ("damage", "dmg", "to"):
                return [*numbers, int(following)], end + 3
            if joint != ",":
                break
            end += 2
        if is_plural:
            return (numbers, at + 2 * len(numbers) - 1) if len(numbers) > 1 else ([], at)
        return numbers[:1], at + 1


@lru_cache(maxsize=2048)
def _kind_of(name: str) -> str:
    return " ".join(words_of(split_copy_number(name)[0]))


def _all_of(copies: list[Combatant]) -> Who:
    return Who(tuple(Selector("copies", stem) for stem in dict.fromkeys(stem_of(who.id) for who in copies)))


def ids_named(text: str, state: Encounter) -> tuple[str, ...]:
    """For a text that is nothing but names."""
    tokens = tokens_of(text)
    names = Names(state, tokens)
    for who, end in names.lists_at(0):
        if end == len(tokens) and not who.excepted and not who.is_everyone:
            return everyone_in(who.named, state)
    return everyone_in([select(text, state)], state)
