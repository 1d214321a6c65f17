"""Whom the words of a plain phrase name."""

import re
from functools import lru_cache

from tracker.engine.combatant import Combatant, split_copy_number
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import COUNTS, comparable
from tracker.language.history import History
from tracker.language.line import Reader
from tracker.language.plain.vocabulary import GROUP_WORDS, ORDINALS
from tracker.language.prose import split_outside
from tracker.language.who import UnknownName, singulars, spellings

_BESIDE_A_RESULT = re.compile(
    r",|\b(?:and|the|(?:rolls|rolled|roll|gets|get|got)(?: an?(?= [0-9]))?|(?:for|on) init(?:iative)?)\b",
    re.IGNORECASE,
)
_COUNTED = re.compile(rf"(?:all )?(both|{'|'.join(COUNTS[1:])}|(?<=all )[0-9]+) (?:of )?(.+)")


@lru_cache(maxsize=2048)
def _singular_names(name: str) -> frozenset[str]:
    """Without its copy's number."""
    own, *others = (split_copy_number(each)[0] for each in spellings(name))
    names = others if own.endswith("s") else [own, *others]
    return frozenset([*names, *(each.rpartition(" ")[2] for each in names)])  # a Sewer Cultist is a cultist


class Names:
    """Looks up the combatants of one fight by what the table calls them."""

    def __init__(self, ruleset: Ruleset, state: Encounter, history: History) -> None:
        self.ruleset, self.state, self.history = ruleset, state, history

    def who(self, words: str) -> str | None:
        """The WHO of a short line, if the words name or describe someone."""
        text = comparable(words)
        return self._only_one_left(text) or (words if self.is_a_name(words) else self._described(text))

    def kind_of_foe(self, text: str) -> str | None:
        """The name under which to add more of them."""
        foes = (who.name for who in self.state.in_order() if not who.pc)
        known = (it for it in foes if not _singular_names(it).isdisjoint([text, *singulars(text)]))
        return next((split_copy_number(name)[0] for name in known), None)

    def ids(self, words: str) -> tuple[str, ...]:
        reader = Reader(words, {}, self.state, loosely=True)
        ids = reader.who()
        if reader.rest:
            raise UnknownName(f"Nobody here is called “{words}”.")
        return ids

    def one(self, words: str) -> Combatant:
        """With no words, it is whoever is up."""
        ids = self.ids(words) if words else tuple(filter(None, [self.state.turn]))
        if len(ids) != 1:
            raise Refused("Name one combatant.")
        return self.state[ids[0]]

    def is_a_name(self, words: str) -> bool:
        """It may still be ambiguous, or that of someone who has left, which the short line then says."""
        try:
            self.ids(words)
        except UnknownName:
            return False
        except Refused:
            return len(split_outside(words, " ")) == 1 or self.is_part_of_a_name(words)
        return True

    def ids_if_any(self, words: str) -> tuple[str, ...]:
        try:
            return self.ids(words)
        except Refused:
            return ()

    def are_so_many(self, words: str, count: int) -> bool:
        """Those who are down may be counted or not."""
        ids = self.ids_if_any(words.replace(" and ", ","))
        return count in (len(ids), sum(self.state[id].is_fighting for id in ids))

    def is_part_of_a_name(self, words: str) -> bool:
        everyone = (self.state.combatants | self.state.departed).values()
        return any(comparable(words) in f"{name} " for who in everyone for name in spellings(who.name))

    def kind_of_copy(self, word: str) -> str:
        """`goblin` for `goblins`, if that is what the copies are called."""
        return next((each for each in singulars(word) if self.is_part_of_a_name(f"{each} ")), word)

    def with_numbers(self, text: str) -> list[tuple[str, str]]:
        """Those of `Kael rolled 17, orcs 12`, or none if it is not such a list."""
        words = _BESIDE_A_RESULT.sub(" ", text).split()
        pairs, name = [], list[str]()
        for word in words:
            if not word.isdigit() or self.is_part_of_a_name(" ".join([*name, word, ""]) if name else "?"):
                name.append(word)
            elif name and (who := self.who(" ".join(name))):
                pairs.append((who, word))
                name = []
            else:
                return []
        return [] if name else pairs

    def _described(self, text: str) -> str | None:
        """`everyone`, `enemies` and `last orc`."""
        if text in ("everyone", "everybody"):
            present = (
                it for it in self.state.in_order() if it.is_fighting or (it.pc and it.down and not it.dead)
            )
            return ",".join(it.id for it in present if not self.ruleset.is_marker(it)) or None
        if text in ("others", "survivors", "rest of them"):
            return "foes" if self.state.round else None
        word, _, name = text.partition(" ")
        if word in ("each", "every") and self.is_a_name(f"{name}s"):
            return f"{name}s"
        if word in ("last", "remaining"):
            return self._only_one_left(name) or (name if self.is_a_name(name) else None)
        if word in ORDINALS and self.is_part_of_a_name(numbered := f"{name} {ORDINALS.index(word) + 1} "):
            return numbered.strip()
        copies = (it for it in self.state.in_order() if it.is_fighting and name in _singular_names(it.name))
        fitting = [it.id for it in copies if self._fits(word, it)]
        return fitting[0] if len(fitting) == 1 else GROUP_WORDS.get(text)

    def _fits(self, word: str, who: Combatant) -> bool:
        """Whether this is the `wounded`, `sleeping`, `same` or `other` one."""
        if word in ("wounded", "hurt", "injured", "damaged"):
            pool = who.pools.get(self.ruleset.main_pool)
            return pool is not None and pool.current < pool.max
        if word not in ("same", "other"):
            return who.condition("asleep" if word == "sleeping" else word) is not None
        if word == "same":
            _, last = self.history.last_with_a_number()
            return last is not None and (last.targets or last.who) == (who.id,)
        return who.id not in self._last_mentioned(split_copy_number(who.name)[0])

    def _last_mentioned(self, kind: str) -> set[str]:
        """The copies of that name in the latest entry that involves any."""
        copies = {it.id for it in self.state.in_order() if split_copy_number(it.name)[0] == kind}
        involved = (copies & {*command.who, *command.targets} for _, _, command in self.history.deeds())
        return next(filter(None, involved), set())

    def _only_one_left(self, text: str) -> str | None:
        """`wolf`, of several wolves of whom all the others are down or out."""
        copies = [who for who in self.state.in_order() if text in _singular_names(who.name)]
        standing = [who.id for who in copies if who.is_fighting]
        are_numbered = all(split_copy_number(who.name)[1] for who in copies)
        return standing[0] if len(standing) == 1 and len(copies) > 1 and are_numbered else None

    def as_a_list(self, words: str) -> str:
        """`both wolves and the ogre` or `goblins 1 to 3`, between commas as the grammar reads them."""
        if re.search(" and [0-9]+,[0-9]", words):  # in `goblins 2 and 3, 4`, the list ended at 3
            return words
        if self.who(words) and words.lower().startswith("other "):
            return words
        words = re.sub("(?<=.) (?:both|all|each)$", "", words, flags=re.IGNORECASE)
        items = [self._uncounted(each) for each in self._uncounted(words).split(" and ")]
        words = ",".join(self.who(each) or each for each in items) if items[1:] else items[0]
        words = re.sub(r"^(?:all of|rest of|other|all|an|a) (?=\S{3})", "", words, flags=re.IGNORECASE)
        if (ids := re.fullmatch("([a-z]{1,3})([0-9])-([0-9])", words)) and not self.is_a_name(words):
            return ",".join(f"{ids[1]}{number}" for number in range(int(ids[2]), int(ids[3]) + 1)) or words
        if one := re.fullmatch("one of (.+)", words):  # the short line then asks which
            return self.kind_of_copy(one[1]) if self.kind_of_copy(one[1]) != one[1] else words
        if span := re.fullmatch(r"(\D+) ([0-9]{1,2})(?:-| to | through )([0-9]{1,2})", words):
            low, high = sorted([int(span[2]), int(span[3])])
            words = f"{span[1]} {','.join(map(str, range(low, high + 1)))}"
        if several := re.fullmatch(r"(\D+) ([0-9]+(?:,[0-9]+)+)", words):
            kind = self.kind_of_copy(several[1])
            return ",".join(f"{kind} {number}" for number in several[2].split(","))
        return words

    def _uncounted(self, words: str) -> str:
        """`both wolves` and `all three orcs` are just those, if the count is right."""
        found = _COUNTED.fullmatch(words.lower())
        if not found:
            return words
        count = int(found[1]) if found[1].isdigit() else COUNTS.index(found[1].replace("both", "two")) + 1
        return found[2] if self.are_so_many(found[2], count) else words
