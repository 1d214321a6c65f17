"""Telling a document's stat lines from its prose, which mentions numbers too."""

import re
from collections.abc import Iterator

from tracker.engine.errors import Refused
from tracker.engine.prose import brackets
from tracker.engine.ruleset import Field, Ruleset
from tracker.engine.text import comparable
from tracker.language import stats
from tracker.language.statline import is_known_part, read_parts, split_name

BOLD = re.compile(r"(\*\*|__)([^*_]+)\1")
WORDS_IN_A_NAME = 6
_WORDS_IN_A_PART = 4
_COUNT = re.compile(r"(?:[0-9]*d[0-9]+(?:[+-][0-9]+)?|[0-9]{1,3}) ?[x×]? ", re.IGNORECASE)


class StatLineFinder:
    """Decides which lines of a document are meant as stat lines, and where their names end."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset, self._main, label = ruleset, ruleset.main_field, stats.any_label(ruleset.fields)
        self._labelled = re.compile(
            rf"\b({label})\b[*_ :=.]*[+-]?[0-9]|[0-9][*_ ]*({label})\b", re.IGNORECASE
        )
        flags = "|".join(each.key for each in ruleset.fields if each.kind == "flag")
        self._flagged = re.compile(rf"(?:^|[,;:] )[*_]*(?:{flags or '(?!)'})[*_]*(?:$|[,;.])", re.IGNORECASE)

    def mentions(self, text: str) -> set[Field]:
        """The fields whose labels stand beside a number."""
        known = stats.labels_of(self._ruleset)
        return {
            known[label]
            for found in self._labelled.findall(text)
            if (label := comparable("".join(found))) in known
        }

    def may_hold_stats(self, line: str) -> bool:
        return bool(self._labelled.search(line) or self._flagged.search(line))

    def fields_in(self, parts: list[str]) -> set[Field]:
        return {
            stats.field_of(it, self._ruleset)
            for part in parts
            for it in stats.leading_stats(part, self._ruleset)[0]
        }

    def segments(self, line: str) -> Iterator[str]:
        """One for each bracketed block: `Rat (2 HP) and Bat (1 HP)`."""
        ends = [end for start, end in brackets(line) if self._main in self.mentions(line[start:end])]
        for start, end in zip([0, *ends[:-1]], [*ends[:-1], len(line)], strict=True):
            yield re.sub(r"^[ ,;.]*(?:(?:and|or) )?", "", line[start:end]) if start else line[:end]

    def name_and_parts(self, line: str) -> tuple[str, list[str]]:
        stats_start = found.start() if (found := self._labelled.search(line)) else 0
        bolds = list(BOLD.finditer(line, 0, stats_start))
        # In running text, the name is the bold words just before the stats.
        if bolds and re.fullmatch(r"[\W0-9]*", line[bolds[-1].end() : stats_start]):
            line = line[bolds[-1].start() :]
        name, parts = split_name(line, self._ruleset)
        if (count := _COUNT.match(name)) and not self._labelled.match(name[count.end() - 2 :]):
            name = name[count.end() :]
        return name, parts

    def is_stat_line(self, line: str, name: str, parts: list[str]) -> bool:
        """Whether it is meant as one, even if it cannot be read as one."""
        fields = self.fields_in(parts)
        if name and not self._is_a_name(line, name, parts):
            return False
        if self._main in fields or self._needs_no_pool(parts):
            return True
        mentioning = [part for part in parts if self._labelled.search(part)]
        terse = all(len(part.split()) <= 2 or self.fields_in([part]) for part in mentioning)
        return (
            bool(mentioning) and terse and (len(parts) > 1 or not name or self._main in self.mentions(line))
        )

    def _is_a_name(self, line: str, name: str, parts: list[str]) -> bool:
        words = name.split()
        if len(words) > WORDS_IN_A_NAME or self._main in self.mentions(name) or re.search(r": [a-z]", name):
            return False
        set_apart = re.search(re.escape(words[-1]) + r"[*_\"”]*(?: ?[,;:(–—]| - |\*\*|__)", line)
        ends_like_one = len(words) == 1 or not words[-1].islower()
        return bool(set_apart) or (self.are_all_stats(parts) and (ends_like_one or not line.endswith(".")))

    def _needs_no_pool(self, parts: list[str]) -> bool:
        flags = [
            part for part in parts if (field := self._ruleset.trait_field(part)) and field.kind == "flag"
        ]
        return bool(flags) and self._ruleset.needs_no_pool(
            read_parts(flags, self._ruleset).sketch(self._ruleset)
        )

    def are_all_stats(self, parts: list[str]) -> bool:
        return bool(parts) and all(map(self._is_a_stat, parts))

    def _is_a_stat(self, part: str) -> bool:
        if stats.find_stats(part, self._ruleset):
            return True
        bare = re.sub(r"\(.*\)", "", part)
        try:
            weapons = read_parts([part], self._ruleset).weapons
        except Refused:  # a slip, which will be reported
            return len(bare.split()) <= _WORDS_IN_A_PART and ": " not in part.partition(" ")[2]
        named = all(len(each.name.split()) <= _WORDS_IN_A_PART and ":" not in each.name for each in weapons)
        terse = not weapons or "(" in part or len(part.split()) < _WORDS_IN_A_PART
        return is_known_part(part, self._ruleset) and named and terse


Recogniser = StatLineFinder  # the name that it was released under
