"""Finding the creatures in Markdown or plain text, as adventures and bestiaries print them."""

import re
from collections.abc import Iterator

from msgspec import Struct

from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import fold, tidy
from tracker.language import stats
from tracker.language.creatures import Import, checked
from tracker.language.prose import without_bullet, without_markdown
from tracker.language.statline import parts_of, read_parts, split_name
from tracker.language.weapons import HEADING

_COUNT = re.compile(r"(?:[0-9]*d[0-9]+(?:[+-][0-9]+)?|[0-9]{1,3}) ?[x×]? ", re.IGNORECASE)
_BOLD = re.compile(r"(\*\*|__)([^*_]+)\1")
_WORDS_IN_A_TITLE = 6
_WORDS_IN_A_WEAPON = 4


class _Block(Struct):
    line: int
    name: str
    parts: list[str]
    notes: list[str]


def read_document(text: str, ruleset: Ruleset) -> Import:
    found = Import()
    for block in _Scanner(ruleset, found).blocks(text):
        try:
            found.add(
                checked(read_parts(block.parts, ruleset, block.name), ruleset, tuple(block.notes)), block.line
            )
        except Refused as why:
            found.skip(block.line, why, block.name)
    found.remarks.sort(key=lambda remark: remark.line)
    return found


def _body(text: str) -> Iterator[tuple[int, str]]:
    """The numbered lines after any front matter."""
    lines = re.split(r"\r\n|\r|\n", text)
    fences = [index for index, line in enumerate(lines[:100]) if line.strip() == "---"]
    front = len(fences) > 1 and fences[0] == 0 and re.match(r"[\w-]+:", lines[1])
    start = fences[1] + 1 if front else 0
    return enumerate(map(tidy, lines[start:]), start + 1)


class _Scanner:
    def __init__(self, ruleset: Ruleset, found: Import) -> None:
        self._ruleset, self._found = ruleset, found
        label = stats.any_label(ruleset.fields)
        self._labelled = re.compile(
            rf"\b({label})\b[*_ :=.]*[+-]?[0-9]|[0-9][*_ ]*({label})\b", re.IGNORECASE
        )
        self._blocks: list[_Block] = []
        self._open: _Block | None = None
        self._heading = ""  # not yet used as a name
        self._title = ""  # the last line, if it could be a name
        self._wraps = False  # the last line was a note that the next may continue

    def blocks(self, text: str) -> list[_Block]:
        for number, line in _body(text):
            wraps, self._wraps = self._wraps, False
            if heading := re.fullmatch(r"#{1,6} (.*)", line):
                self._open, self._title = None, ""
                if not self._starts_block(number, heading[1]):
                    self._heading = _as_name(heading[1].rstrip("# "))
            elif line.startswith("|"):
                self._skip_table_row(number, line)
            elif not re.search(r"\w", line) or line.startswith(("```", "~~~")):
                continue
            elif not (self._continues_block(line) or self._starts_block(number, line)):
                self._read_prose(line, wraps)
        return self._blocks

    def _skip_table_row(self, number: int, line: str) -> None:
        cells = {fold(without_markdown(cell.strip())) for cell in line[: limits.LINE].split("|")}
        main = {
            name
            for name, field in stats.labels(self._ruleset.fields).items()
            if field is self._ruleset.fields[0]
        }
        if cells & main or len(self._labelled.findall(line)) > 1:
            self._found.skip(number, "Tables are not read. Save this one as CSV, or write it as stat lines.")

    def _read_prose(self, line: str, wraps: bool) -> None:
        bare = without_bullet(line)
        text = without_markdown(bare) if len(bare) <= limits.LINE else bare
        is_title = len(text.split()) <= _WORDS_IN_A_TITLE and text[-1:] not in ".,;!?" and ": " not in text
        emphatic = bool(_BOLD.fullmatch(bare.rstrip(": \\"))) or text.isupper()
        # Under a heading, a short line is more often a description than a name.
        self._title = (
            _as_name(text) if is_title and (emphatic or (bare == line and not self._heading)) else ""
        )
        if self._open and text:
            if (
                wraps
                and bare == line
                and not self._title_case(text)
                and self._open.notes[-1][-1] not in ".!?"
            ):
                self._open.notes[-1] += f" {text}"
                self._title = ""
            else:
                self._open.notes.append(text)
            self._wraps = True

    def _title_case(self, text: str) -> bool:
        return bool(self._title) and text[0].isupper()

    def _starts_block(self, number: int, line: str) -> bool:
        mentions = {fold(one or other) for one, other in self._labelled.findall(line)}
        if not mentions:
            return False
        if len(line) > limits.LINE:
            if len(mentions) > 1:
                self._found.skip(number, f"The limit is {limits.LINE:,} characters in a line.")
            return len(mentions) > 1
        name, parts = self._name_and_parts(without_bullet(line))
        if not self._is_stat_line(line, name, parts, mentions):
            return False
        if not name:
            name = self._title or self._heading
            if self._title and self._open and self._open.notes:
                self._open.notes.pop()
        self._heading = self._title = ""
        self._open = _Block(number, name, parts, [])
        self._blocks.append(self._open)
        return True

    def _name_and_parts(self, line: str) -> tuple[str, list[str]]:
        first_stat = self._labelled.search(line)
        bolds = list(_BOLD.finditer(line, 0, first_stat.start() if first_stat else 0))
        # In running text, the name is the bold words just before the stats.
        if bolds and re.fullmatch(
            r"[\W0-9]*", line[bolds[-1].end() : first_stat.start() if first_stat else 0]
        ):
            line = line[bolds[-1].start() :]
        name, parts = split_name(line, self._ruleset)
        if (count := _COUNT.match(name)) and not self._labelled.match(name[count.end() - 2 :]):
            name = name[count.end() :]
        return name, parts

    def _is_stat_line(self, line: str, name: str, parts: list[str], mentions: set[str]) -> bool:
        """A mention in a sentence is not enough. Several in a list are, even if none can be read."""
        fields = [
            stats.field_of(stat, self._ruleset)
            for part in parts
            for stat in stats.find_stats(part, self._ruleset)
        ]
        brief = [part for part in (name, *parts) if len(part.split()) <= 3 and self._labelled.search(part)]
        if len(fields) > 1 or len(brief) > 1 or (len(mentions) > 2 and len(parts) > 1):
            return True
        if not name:
            return self._ruleset.fields[0] in fields or bool(fields and (self._title or self._heading))
        set_apart = re.search(re.escape(name[-10:]) + r"[*_\"”]*(?: ?[,;:(–—]| - )|\*\*|__", line)
        if len(name.split()) > _WORDS_IN_A_TITLE or not (set_apart or self._are_all_stats(parts[1:])):
            return False
        main = self._ruleset.fields[0]
        named_main = any(stats.labels(self._ruleset.fields).get(each) is main for each in mentions)
        return main in fields or bool(brief and (named_main or self._are_all_stats(parts)))

    def _continues_block(self, line: str) -> bool:
        """Take a line of nothing but further stats and attacks, straight after a stat line."""
        if not self._open or self._open.notes or len(line) > limits.LINE:
            return False
        parts = parts_of(without_bullet(line))
        given = self._fields_in(self._open.parts) & self._fields_in(parts)
        if given or not (HEADING.match(parts[0] if parts else "") or self._are_all_stats(parts)):
            return False
        self._open.parts += parts
        return True

    def _fields_in(self, parts: list[str]) -> set[str]:
        return {
            stats.field_of(it, self._ruleset).key
            for part in parts
            for it in stats.find_stats(part, self._ruleset)
        }

    def _are_all_stats(self, parts: list[str]) -> bool:
        def is_one(part: str) -> bool:
            if stats.find_stats(part, self._ruleset) or self._ruleset.trait_field(part):
                return True
            short = len(re.sub(r"\(.*\)", "", part).split()) <= _WORDS_IN_A_WEAPON
            try:
                draft = read_parts([part], self._ruleset)
            except Refused:
                return short and ": " not in part.partition(" ")[2]  # so that the slip is reported
            armed = all(
                len(each.name.split()) <= _WORDS_IN_A_WEAPON and ":" not in each.name
                for each in draft.weapons
            )
            worded = "(" in part or len(part.split()) <= 3
            return not draft.traits and armed and worded and not self._labelled.search(part)

        return bool(parts) and all(map(is_one, parts))


def _as_name(text: str) -> str:
    name = without_markdown(text[: limits.LINE]).rstrip(": ")
    return name[found.end() :] if (found := re.match(r"[0-9]+[.)] ", name)) else name
