"""Finding the creatures in Markdown or plain text, as adventures and bestiaries print them."""

import re
from collections.abc import Iterator

from msgspec import Struct

from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.prose import without_bullet, without_markdown
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import comparable, tidy
from tracker.importers.stat_line_finder import BOLD, WORDS_IN_A_NAME, StatLineFinder
from tracker.language import stats
from tracker.language.creatures import Import, Remark, checked
from tracker.language.statline import is_known_part, parts_of, read_parts
from tracker.language.weapons import HEADING

_MOST_PARTS = 60
_NO_NAME = ("stats", "statistics", "stat block", "statblock", "combat")


class _Block(Struct):
    """The lines that make up one creature, before they are read as a sheet."""

    line: int
    name: str
    parts: list[str]
    notes: list[str]


def read_document(text: str, ruleset: Ruleset) -> Import:
    found = Import()
    for block in _Scanner(ruleset, found).blocks(text):
        try:
            draft = read_parts(block.parts, ruleset, block.name)
            found.add(checked(draft, ruleset, tuple(block.notes)), block.line)
        except Refused as why:
            found.skip(block.line, why, block.name)
    found.remarks.sort(key=lambda remark: remark.line)
    return found


def _body(text: str) -> Iterator[tuple[int, str]]:
    """The numbered lines after any front matter, without comments, link targets and anchors."""
    lines = re.split(r"\r\n|\r|\n", text)
    fences = [index for index, line in enumerate(lines[:100]) if line.strip() == "---"]
    front = len(fences) > 1 and fences[0] == 0 and re.match(r"[\w-]+:", lines[1])
    start, commented = fences[1] + 1 if front else 0, False
    for number, line in enumerate(map(tidy, lines[start:]), start + 1):
        if commented or line.startswith("<!--"):
            commented, line = "-->" not in line, line.partition("-->")[2].strip()
        yield number, re.sub(r"\[([^\[\]]{1,200})\]\([^()\s]{1,200}\)| \{#[\w-]+\}$", r"\1", line)


class _Scanner:
    """Goes through a document line by line, gathering a block for each creature."""

    def __init__(self, ruleset: Ruleset, found: Import) -> None:
        self._ruleset, self._found, self._finder = ruleset, found, StatLineFinder(ruleset)
        self._blocks: list[_Block] = []
        self._open: _Block | None = None
        self._heading = ""  # not yet used as a name
        self._titles: list[str] = []  # the latest lines, if the first of them could be a name
        self._adjoins = False  # the last line was prose, with no blank line since

    def blocks(self, text: str) -> list[_Block]:
        for number, line in _body(text):
            adjoins, self._adjoins = self._adjoins, False
            if heading := re.fullmatch(r"#{1,6} (.*)", line):
                self._read_heading(number, heading[1].rstrip("# "))
            elif line.startswith("|"):
                self._skip_table_row(number, line)
            elif not re.search(r"\w", line) or line.startswith(("```", "~~~")):
                continue
            elif not (self._continues_block(line) or self._starts_blocks(number, line)):
                self._read_prose(line, adjoins)
        return self._blocks

    def _read_heading(self, number: int, text: str) -> None:
        if comparable(_as_name(text)) not in (*_NO_NAME, "attacks", "actions"):
            self._open, self._titles, self._heading = None, [], ""
            if not self._starts_blocks(number, text):
                self._heading = _as_name(text)

    def _skip_table_row(self, number: int, line: str) -> None:
        known = stats.labels_of(self._ruleset)
        cells = [
            known.get(comparable(without_markdown(cell.strip()))) for cell in line[: limits.LINE].split("|")
        ]
        if self._ruleset.main_field in cells or len(self._finder.mentions(line)) > 1:
            self._found.skip(number, "Tables are not read. Save this one as CSV, or write it as stat lines.")

    def _read_prose(self, line: str, adjoins: bool) -> None:
        bare = without_bullet(line)
        text = without_markdown(bare) if len(bare) <= limits.LINE else bare
        short = len(text.split()) <= WORDS_IN_A_NAME and text[-1:] not in ".,;!?" and ": " not in text
        emphatic = bool(BOLD.fullmatch(bare.rstrip(": \\"))) or text.isupper()
        notes = self._open.notes if self._open else []
        self._adjoins = True
        unfinished = notes and notes[-1][-1] not in ".!?" and len(notes[-1]) < limits.LINE
        if adjoins and unfinished and bare == line and not (short and text[:1].isupper()):
            notes[-1] += f" {text}"
            self._titles = []
            return
        notes += filter(None, [text])
        if short and self._titles and adjoins and not emphatic:
            self._titles.append(text)
        else:  # Under a heading, a short line is more often a description than a name.
            could_be_a_name = short and (emphatic or (bare == line and not self._heading))
            self._titles = [text] if could_be_a_name else []

    def _starts_blocks(self, number: int, line: str) -> bool:
        if not self._finder.may_hold_stats(line):
            return False
        mentions = self._finder.mentions(line)
        if len(line) > limits.LINE:
            if len(mentions) > 1:
                self._found.skip(number, f"The limit is {limits.LINE:,} characters in a line.")
            return len(mentions) > 1
        started = [self._starts_block(number, each) for each in self._finder.segments(without_bullet(line))]
        if not all(started) and len(mentions) > 1 and self._ruleset.main_field in mentions:
            doubt = (
                "It has stats but was read as prose. If it is a creature, start with its name and a comma."
            )
            self._found.remarks.append(Remark(number, doubt, skipped=False))
        return any(started)

    def _starts_block(self, number: int, line: str) -> bool:
        name, parts = self._finder.name_and_parts(line)
        title = _as_name(self._titles[0]) if self._titles else self._heading
        if title and name and is_known_part(name, self._ruleset) and not BOLD.match(line):
            name, parts = "", [name, *parts]
        name = "" if comparable(name) in _NO_NAME else name.removesuffix(".")
        has_main_pool = self._ruleset.main_field in self._finder.mentions(line)
        if not self._finder.is_stat_line(line, name, parts) or not (
            name or title or has_main_pool or parts[1:]
        ):
            return False
        if not name and self._titles and self._open:
            del self._open.notes[-len(self._titles) :]
        self._open = _Block(number, name or title, parts, [])
        self._blocks.append(self._open)
        self._heading, self._titles = "", []
        return True

    def _continues_block(self, line: str) -> bool:
        """Take a line of attacks, or straight after a stat line, one of nothing but further stats."""
        if not self._open or len(line) > limits.LINE or len(self._open.parts) > _MOST_PARTS:
            return False
        parts = parts_of(without_bullet(line))
        if self._finder.fields_in(self._open.parts) & self._finder.fields_in(parts):
            return False
        headed = HEADING.match(parts[0] if parts else "") and re.search(r"d[0-9]", line)
        if not headed and (self._open.notes or not self._finder.are_all_stats(parts)):
            return False
        self._open.parts += parts
        return True


def _as_name(text: str) -> str:
    name = without_markdown(text[: limits.LINE]).rstrip(": ")
    return name[found.end() :] if (found := re.match(r"[0-9]+[.)] ", name)) else name
