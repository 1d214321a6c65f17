"""Finding the creatures in Markdown or plain text, as adventures and bestiaries print them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable

from tracker.engine import limits
from tracker.engine.ruleset import Ruleset
from tracker.importers import markdown, names
from tracker.importers.bestiaries import add_printed, take_stat_blocks
from tracker.importers.blocks import Block
from tracker.importers.later_lines import gear_in
from tracker.importers.markdown import Data, Heading, Line, Piece, Table
from tracker.importers.names import Name, Outline, as_name
from tracker.importers.printed_stats import flag_in, mended, with_commas
from tracker.importers.spreadsheet import read_rows
from tracker.importers.stat_line_finder import BOLD, StatLineFinder
from tracker.importers.statblocks import BadYaml, as_rows, load_yaml
from tracker.importers.unwrapping import SourceLine, Unwrapper, source_lines
from tracker.language.imported import Import, Remark
from tracker.language.prose import without_markdown
from tracker.language.statline import is_known_part, parts_of

Progress = Callable[[float], None]  # told the share that is done; it may raise, to stop the work
_MOST_PARTS = 60
_MOST_TITLES = 3
_MOST_LINES_SHOWN = 40


def read_document(text: str, ruleset: Ruleset, progress: Progress = lambda done: None) -> Import:
    found, finder = Import(), StatLineFinder(ruleset)
    if not finder.may_hold_creatures(text):
        return found
    lines = list(source_lines(text))
    front, body = markdown.front_matter(lines)
    if ruleset.bestiary:
        body = take_stat_blocks(body, ruleset.bestiary(), ruleset, found, progress)
    scanner = _Scanner(ruleset, finder, found, lines)
    if front:
        scanner.read(front)
    for piece in markdown.Tokeniser(list(Unwrapper(body, finder).joined())).pieces():
        scanner.read(piece)
        progress(piece.number / lines[-1].number)
    scanner.finish(lines[-1].number + 1)
    found.remarks.sort(key=lambda remark: remark.line)
    return found


class _Scanner:
    """Goes through a document piece by piece, gathering a block for each creature."""

    def __init__(
        self, ruleset: Ruleset, finder: StatLineFinder, found: Import, lines: list[SourceLine]
    ) -> None:
        self._ruleset, self._finder, self._found, self._lines = ruleset, finder, found, lines
        self._outline, self._heading_line = Outline(), 0
        self._open: Block | None = None
        self._unfinished: list[Block] = []  # under this heading, whose names may yet change
        self._titles: list[Line] = []  # the latest lines, if each could be a name
        self._parents: dict[int, Line] = {}  # the latest item at each depth of a list
        self._prose: Line | None = None  # the line before the titles
        self._passed_over: str | None = None  # a title, where the first creature took the heading instead

    def read(self, piece: Piece) -> None:
        match piece:
            case Heading():
                self._read_heading(piece)
            case Table():
                self._read_table(piece)
            case Data():
                self._read_data(piece)
            case Line():
                self._read_line(piece)

    def finish(self, before: int) -> None:
        """Close the blocks so far. `before` is the line that comes next."""
        starts = [*(block.first_line for block in self._unfinished), before]
        for block, following in zip(self._unfinished, starts[1:], strict=True):
            if not self._finder.is_an_item([part for _, part in block.parts]):
                source = self._source(block.first_line, max(block.last_line, following - 1))
                block.add_to(self._found, self._ruleset, source)
        self._unfinished, self._open, self._passed_over = [], None, None
        self._titles, self._parents, self._prose = [], {}, None

    def _source(self, first: int, last: int) -> str:
        start = bisect_left(self._lines, first, key=lambda line: line.number)
        end = bisect_right(self._lines, last, key=lambda line: line.number)
        return "\n".join(line.text[: limits.LINE] for line in self._lines[start:end][:_MOST_LINES_SHOWN])

    def _read_heading(self, heading: Heading) -> None:
        if names.is_a_section(heading.text):
            self._titles = []
            if self._open:
                self._open.takes_gear = True
            return
        self.finish(heading.number)
        self._outline.enter(heading.level, heading.text)
        self._heading_line = heading.number
        self._starts_blocks(
            Line(heading.number, as_name(heading.text) if "**" not in heading.text else heading.text)
        )

    def _read_table(self, table: Table) -> None:
        rows = [(line, [cell.replace("**", "") for cell in cells]) for line, cells in table.rows]
        header = rows[0][1]
        if len(rows) == 2 and all(self._finder.is_a_label(cell) for cell in header[:2]):  # of one creature
            if rows[1][1][len(header) :]:
                self._found.skip(rows[1][0], "The row has more cells than the header.")
                return
            cells = [f"{label}: {cell}" for label, cell in zip(header, rows[1][1], strict=False) if cell]
            self._read_line(Line(rows[1][0], ", ".join(cells).replace("\n", ", ")))
            return
        if any(self._finder.is_a_label(cell) for cell in header[1:]) or self._finder.has_a_name_column(
            header
        ):
            self.finish(table.number)
            if read_rows(iter(rows), self._ruleset, self._found, self._outline.latest, name_anywhere=True):
                return
        for line, cells in table.rows:
            texts = [cell.replace("\n", ", ") for cell in cells if cell]
            if len(texts) == 2 and not re.search("[0-9]", texts[0]):
                self._read_line(Line(line, ": ".join(texts)))
            elif self._finder.may_hold_stats(row := ", ".join(texts)):
                self._read_line(Line(line, re.sub(r"^[*0-9–-]+, ", "", row)))

    def _read_data(self, data: Data) -> None:
        try:
            entries = load_yaml(data)
        except BadYaml as why:
            if data.kind == markdown.STATBLOCK or (
                data.kind == markdown.FRONT_MATTER and self._finder.may_hold_stats(data.text[: limits.LINE])
            ):
                self._found.skip(why.line, why, source=data.text[: limits.LINE])
                return
            entries = {}
        ruleset, heading = self._ruleset, self._outline.latest
        if printed := ruleset.bestiary().in_record({"name": heading} | entries) if ruleset.bestiary else ():
            self.finish(data.number)
            for each in printed:
                add_printed(each, data.number, data.text, ruleset, self._found)
        elif rows := as_rows(entries, data.number, ruleset, heading):
            self.finish(data.number)
            read_rows(iter(rows), ruleset, self._found, heading, source=data.text)
        elif data.kind != markdown.FRONT_MATTER:
            for number, text in enumerate(data.text.splitlines(), data.number + 1):
                self._read_line(Line(number, text.strip()))

    def _read_line(self, line: Line) -> None:
        if self._open and line.is_item and line.depth < self._open.depth:
            self._open = None
        if line.text.startswith("|") and self._finder.has_a_name_column(line.text.split("|")):
            self._found.skip(line.number, "A table needs a line such as |---|---| under its header.")
        elif not (self._continues_block(line) or self._starts_blocks(line) or self._adds_gear(line)):
            self._read_prose(line)
        if line.is_item:
            self._parents = {at: it for at, it in self._parents.items() if at < line.depth} | {
                line.depth: line
            }
        if self._open:
            self._open.last_line = line.number

    def _read_prose(self, line: Line) -> None:
        text = without_markdown(line.text) if len(line.text) <= limits.LINE else line.text
        is_bold = bool(BOLD.fullmatch(line.text.rstrip(": ")))
        if not text or names.is_a_section(text):
            return
        if self._open:
            self._open.notes.append((line.number, text))
            self._open.takes_gear &= line.is_item or line.adjoins or self._is_named_by_the_heading(self._open)
        elif self._finder.says_someone_has_stats(text[: limits.LINE]):
            self._point_out(line)
        if names.could_be_a_title(text.removesuffix(".") if is_bold else text) and (
            is_bold or not line.is_item
        ):
            starts_afresh = (
                names.is_like_a_name(text) and not line.is_italic and (is_bold or not line.adjoins)
            )
            self._titles = [line] if starts_afresh else [*self._titles[-_MOST_TITLES:], line]
        else:
            self._titles, self._prose = [], line

    def _point_out(self, line: Line) -> None:
        doubt = "It has stats but was read as prose. If it is a creature, start with its name and a comma."
        if self._open:
            self._open.doubts.append((line.number, doubt))
        elif not self._found.remarks or self._found.remarks[-1].line != line.number:
            self._found.remarks.append(
                Remark(line.number, doubt, skipped=False, source=line.text[: limits.LINE])
            )

    def _is_named_by_the_heading(self, block: Block) -> bool:
        return block.name.text == self._outline.name().text

    def _starts_blocks(self, line: Line) -> bool:
        finder = self._finder
        if not finder.may_hold_stats(line.text):
            return False
        mentions = finder.mentions(line.text)
        if len(line.text) > limits.LINE:
            if len(mentions) > 1:
                self._found.skip(line.number, f"The limit is {limits.LINE:,} characters in a line.")
            return len(mentions) > 1
        started = [self._starts_block(line, each) for each in finder.segments(line.text)]
        if not all(started) and len(mentions) > 1 and finder.main in mentions:
            self._point_out(line)
        return any(started)

    def _starts_block(self, line: Line, text: str) -> bool:
        finder = self._finder
        text, note = finder.without_prose(text)
        text = with_commas(text, self._ruleset)
        name, parts = finder.name_and_parts(text)
        has_a_title = bool(self._titles) or self._outline.is_unused
        if has_a_title and name and is_known_part(name, self._ruleset) and not BOLD.match(text):
            name, parts = "", [name, *parts]
        name = "" if names.is_a_section(name) else name.removesuffix(".")
        says_enough = name or has_a_title or finder.main in finder.mentions(text) or parts[1:]
        if not says_enough or not finder.is_stat_line(text, name, parts):
            return False
        block = Block(line.number, line.number, line.number, Name(name), [(line.number, it) for it in parts])
        if name and not (names.is_a_variant(name) and self._outline.latest):
            block.name = Name(name, self._outline.latest)
            block.depth = line.depth + 1 if line.is_item else 0
            block.takes_gear = line.is_item or not finder.is_in_brackets(text)
        elif name:
            block.name = Name(self._outline.name().text, name)
        else:
            self._find_a_name(block, line)
        block.notes += [(line.number, without_markdown(note))] if note else []
        self._unfinished.append(block)
        self._open, self._outline.is_unused, self._titles, self._prose = block, False, [], None
        return True

    def _find_a_name(self, block: Block, line: Line) -> None:
        """The item above it in a list, a title, the heading, or the last words in bold."""
        outline, title = self._outline, self._title_for(line)
        flags = [it for it in self._titles if flag_in(without_markdown(it.text), self._ruleset)]
        block.parts += [(it.number, without_markdown(it.text)) for it in flags]
        if title:
            text, is_parent = self._title_text(title), title.is_item and title.depth < line.depth
            is_sure = is_parent or (
                title in self._titles and names.is_like_a_name(text) and not title.is_italic
            )
            if is_sure or not outline.is_unused or (outline.is_a_room and "**" in title.text):
                if outline.is_unused and not is_parent and not BOLD.fullmatch(title.text.rstrip(": ")):
                    block.doubts.append((title.number, f"It could also be called {outline.latest}."))
                block.depth = line.depth if is_parent else 0
                self._name_after(block, title, text)
                return
            self._passed_over = text if title in self._titles else None
        if outline.is_unused:
            block.name, block.first_line = outline.name(), self._heading_line

    def _title_for(self, line: Line) -> Line | None:
        parent = self._parents.get(line.depth - 1)
        if parent and self._title_text(parent):
            return parent
        titles = [it for it in self._titles if not flag_in(without_markdown(it.text), self._ruleset)]
        likely = [it for it in titles if names.is_like_a_name(it.text)]
        prose = [self._prose] if self._prose and self._title_text(self._prose) and not self._open else []
        return next(iter(likely + titles + prose), None)

    def _title_text(self, title: Line) -> str:
        opening = BOLD.match(title.text)
        name = as_name(
            opening[2] if opening and title.text[opening.end() :][:2] not in ("", " (") else title.text
        )
        if not names.could_be_a_title(name.removesuffix(".")) or (
            name.endswith(".") and "**" not in title.text
        ):
            bold = BOLD.search(title.text)
            name = (
                as_name(bold[2])
                if bold
                else re.split("[,:(]| [-–—] ", name)[0].strip()
                if title.is_item
                else ""
            )
        name = name.removesuffix(".") if "**" in title.text else name
        return name if names.could_be_a_title(name) and not names.is_a_section(name) else ""

    def _name_after(self, block: Block, title: Line, text: str) -> None:
        block.first_line, block.name = title.number, Name(text, self._outline.latest)
        if names.is_a_variant(text) and self._outline.latest:
            block.name = Name(self._outline.name().text, text)
        elif self._passed_over:  # so the heading was that of them all
            self._unfinished[0].name, self._passed_over = Name(self._passed_over, self._outline.latest), None
        for earlier in self._unfinished[-1:]:
            earlier.notes = [note for note in earlier.notes if note[0] < title.number]

    def _continues_block(self, line: Line) -> bool:
        """Take a line of nothing but further stats, unless a title has come between."""
        block, finder = self._open, self._finder
        if not block or len(line.text) > limits.LINE or len(block.parts) > _MOST_PARTS:
            return False
        if any(names.is_like_a_name(title.text) for title in self._titles):
            return False
        parts = [mended(part, self._ruleset) for part in parts_of(with_commas(line.text, self._ruleset))]
        fields = finder.fields_in(parts)
        if fields & finder.fields_in([part for _, part in block.parts]) or not finder.are_all_stats(parts):
            return False
        has_no_dice = not re.search(r"d[0-9]", line.text)
        if not fields and (block.notes or not has_no_dice):
            return False
        block.parts += [(line.number, part) for part in parts]
        return True

    def _adds_gear(self, line: Line) -> bool:
        block = self._open
        if (
            not block
            or len(line.text) > limits.LINE
            or len(block.gear) > _MOST_PARTS
            or not re.search(r"[0-9]", line.text)
        ):
            return False
        text = without_markdown(line.text)
        parts = gear_in(text, self._ruleset) if block.takes_gear or self._finder.is_headed(text) else []
        block.gear += [(line.number, part) for part in parts]
        if parts and re.search(r"\)(?:[:.]| [-–—]) \w", text):
            block.notes.append((line.number, text))
        return bool(parts)
