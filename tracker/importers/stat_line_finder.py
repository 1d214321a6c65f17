"""Telling a document's stat lines from its prose, which mentions numbers too."""

import re
from collections.abc import Iterator

from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.terms import Field
from tracker.engine.text import comparable
from tracker.importers.names import WORDS_IN_A_NAME
from tracker.language import stats
from tracker.language.abilities import trait_field
from tracker.language.prose import brackets, split_outside, without_bullet, without_markdown
from tracker.language.sheet_building import sketched
from tracker.language.statline import is_known_part, parts_of, read_parts, split_name
from tracker.language.weapons import HEADING

BOLD = re.compile(r"(\*\*|__)([^*_]+)\1")
_WORDS_IN_A_PART = 4
_ENDS_NO_NAME = (
    "has",
    "have",
    "had",
    "with",
    "is",
    "are",
    "at",
    "to",
    "of",
    "only",
    "gains",
    "loses",
    "regains",
    "heals",
)
NAME_COLUMNS = ("name", "names", "creature", "monster", "character")
_HOW_MANY = r"[0-9]*d?[0-9]+|an?|one|two|three|four|five|six|seven|eight|nine|ten|several|some"
# In running text: `The cellar holds a`, `guarded by the`.
_BEFORE_A_NAME = re.compile(rf"^(?:.* )?(?:(?i:{_HOW_MANY})|[a-z]{{3,}}(?: by| with)? the) (?=[^\W\d])")
# With nothing but `4 HP` or `d6 HP`, these are no creatures.
_HEALS = re.compile(r"\b(?:potion|draught|salve|elixir|balm|tonic|ration|healing)s?\b.*, |, (?:d|\+)[0-9]")
_COUNT = re.compile(r"(?:[0-9]*d[0-9]+(?:[+-][0-9]+)?|[0-9]{1,3}) ?[x×]? ", re.IGNORECASE)


class StatLineFinder:
    """Decides which lines of a document are meant as stat lines, and where their names end."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset, self.main, label = ruleset, ruleset.main_field, stats.any_label(ruleset.fields)
        self._labelled = re.compile(
            rf"\b({label})\b[*_ :=.]*[+-]?[0-9]|[0-9][*_ ]*({label})\b", re.IGNORECASE
        )
        flags = "|".join(each.key for each in ruleset.fields if each.kind == "flag")
        self._flagged = re.compile(rf"(?:^|[,;:] )[*_]*(?:{flags or '(?!)'})[*_]*(?:$|[,;.])", re.IGNORECASE)

        self._label = re.compile(rf"\b(?:{label})\b", re.IGNORECASE)
        self._stat = re.compile(
            rf"\b(?:{label})\b[ :=.]*[+-]?[0-9]+|(?<![\w+])[+-]?[0-9]+ ?(?:{label})\b", re.IGNORECASE
        )
        self._cue = re.compile(rf"{label}|{flags or '(?!)'}")

    def may_hold_creatures(self, text: str) -> bool:
        """A quick look at a whole document."""
        return bool(self._cue.search(text.lower()))

    def says_someone_has_stats(self, text: str) -> bool:
        """`The cook has 3 HP`, and not `They regain 3 HP`."""
        held = re.findall(r"(?:\b(?:has|have|with|only) |: |\()(?=(.{0,24}))", text)
        return any(self.starts_with_a_stat(each) and self.main in self.mentions(each) for each in held)

    def is_in_brackets(self, line: str) -> bool:
        """As stats are in running text."""
        return any(self.main in self.mentions(line[start:end]) for start, end in brackets(line) if start)

    def is_a_label(self, text: str) -> bool:
        return comparable(text).strip("*: ") in stats.labels_of(self._ruleset)

    def has_a_name_column(self, cells: list[str]) -> bool:
        return any(comparable(cell).strip("*: ") in NAME_COLUMNS for cell in cells)

    def is_headed(self, text: str) -> bool:
        return bool(HEADING.match(text))

    def starts_with_a_stat(self, text: str) -> bool:
        return bool(self._stat.match(text))

    def opens_with_stats(self, line: str) -> bool:
        """Whether a stat line starts here, with or without a name."""
        try:
            name, parts = self.name_and_parts(without_bullet(line))
            return self.is_stat_line(line, name, parts) and self.are_all_stats(parts[:1])
        except Refused:
            return False

    def splits_a_stat(self, before: str, after: str, is_full: bool) -> bool:
        """Whether a label ends one line and its number starts the next, or the other way round."""
        left_over = self._stat.sub(";", before[-limits.NAME :])
        words = re.split("[,;(]", left_over)[-1].strip(" :").split()
        if not words or (len(words) > 1 and not is_full and not self.is_a_label(" ".join(words))):
            return False
        if words[-1].lstrip("+-").isdigit():
            return bool(self._label.match(after))
        is_a_label = self.is_a_label(words[-1]) or self.is_a_label(" ".join(words[-2:]))
        return is_a_label and bool(re.match(r"[+-]?[0-9]", after))

    def labels_over_values(self, above: str, below: str) -> str | None:
        """`STR DEX WIL` over `13 12 7`, as one line."""
        labels, values = above.split(), below.split()
        if len(labels) < 2 or len(labels) != len(values) or not all(map(str.isdigit, values)):
            return None
        pairs = (f"{label} {value}" for label, value in zip(labels, values, strict=True))
        return ", ".join(pairs) if all(map(self.is_a_label, labels)) else None

    def is_whole_part(self, part: str) -> bool:
        ends_in_a_stat = any(found.end() == len(part) for found in self._stat.finditer(part))
        return ends_in_a_stat or bool(trait_field(part, self._ruleset))

    def is_an_item(self, parts: list[str]) -> bool:
        """Such as a coat, with nothing but its Armor."""
        text = ", ".join(parts)
        labels = {stats.labels_of(self._ruleset).get(comparable(it)) for it in self._label.findall(text)}
        return (
            len(labels) == 1
            and all(it and it.kind != "pool" for it in labels)
            and not self._needs_no_pool(parts)
        )

    def without_prose(self, line: str) -> tuple[str, str]:
        """The stats, and any sentences that follow them on their line."""
        first = self._labelled.search(line)
        for stop in re.finditer(r"\. |[,;] (?=\**critical damage)", line, re.IGNORECASE):
            before, rest = line[: stop.start()], line[stop.end() :]
            if first and stop.start() >= first.end() - 1 and before.count("(") <= before.count(")"):
                sentence = split_outside(without_markdown(rest), r"\. ")[:1]
                opening = parts_of(sentence[0])[:1] if sentence else []
                is_a_note = comparable(rest).lstrip("*").startswith("critical")
                if opening and (is_a_note or not self.are_all_stats(opening)):
                    return before, rest
        return line, ""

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
        ends = [end for start, end in brackets(line) if self.main in self.mentions(line[start:end])]
        for start, end in zip([0, *ends[:-1]], [*ends[:-1], len(line)], strict=True):
            yield re.sub(r"^[ ,;.]*(?:(?:and|or) )?", "", line[start:end]) if start else line[:end]

    def name_and_parts(self, line: str) -> tuple[str, list[str]]:
        stats_start = found.start() if (found := self._labelled.search(line)) else 0
        bolds = list(BOLD.finditer(line, 0, stats_start))
        # In running text, the name is the bold words just before the stats.
        if bolds and re.fullmatch(r"[\W0-9]*", line[bolds[-1].end() : stats_start]):
            line = line[bolds[-1].start() :]
        # A remark between the name and the stats is part of the name: `**Moths** (Flock) 3 HP`.
        if (remark := re.match(r"\*\*([^*]+)\*\*( \([^()]+\))", line)) and remark.end() <= stats_start:
            line = f"**{remark[1]}{remark[2]}**{line[remark.end() :]}"
        name, parts = split_name(line, self._ruleset)
        if self.is_in_brackets(line) and "**" not in line[:stats_start]:
            name = _BEFORE_A_NAME.sub("", name)
        if (count := _COUNT.match(name)) and not self._labelled.match(name[count.end() - 2 :]):
            name = name[count.end() :]
        return name, parts

    def is_stat_line(self, line: str, name: str, parts: list[str]) -> bool:
        """Whether it is meant as one, even if it cannot be read as one."""
        fields = self.fields_in(parts)
        if name and not self._is_a_name(line, name, parts):
            return False
        if len(parts) == 1 and _HEALS.search(comparable(f"{name}, {parts[0]}")):
            return False
        if self.main in fields or self._needs_no_pool(parts):
            return True
        mentioning = [part for part in parts if self._labelled.search(part)]
        terse = all(len(part.split()) <= 2 or self.fields_in([part]) for part in mentioning)
        return bool(mentioning) and terse and (len(parts) > 1 or not name or self.main in self.mentions(line))

    def _is_a_name(self, line: str, name: str, parts: list[str]) -> bool:
        words = name.split()
        if len(words) > WORDS_IN_A_NAME or self.main in self.mentions(name) or re.search(r": [a-z]", name):
            return False
        if words[-1] in _ENDS_NO_NAME:
            return False
        set_apart = re.search(re.escape(words[-1]) + r"[*_\"”]*(?: ?[,;:(–—]| - |\*\*|__)", line)
        ends_like_one = len(words) == 1 or not words[-1].islower()
        return bool(set_apart) or (self.are_all_stats(parts) and (ends_like_one or not line.endswith(".")))

    def _needs_no_pool(self, parts: list[str]) -> bool:
        flags = [
            part for part in parts if (field := trait_field(part, self._ruleset)) and field.kind == "flag"
        ]
        return bool(flags) and self._ruleset.needs_no_pool(
            sketched(read_parts(flags, self._ruleset), self._ruleset)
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
