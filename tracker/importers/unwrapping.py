"""Joining the lines that a page or an editor wrapped, so that they read as they were written."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from tracker.engine import limits
from tracker.importers.names import could_be_a_title
from tracker.importers.stat_line_finder import StatLineFinder

_NARROWEST = 28
_WIDEST = 120  # past this, a line that ends a sentence was ended on purpose
_RAGGED = 0.75  # in print, a full line may have this share of the longest one's letters
_LOOK_AHEAD = 4
_WORDS_IN_A_PART = 4
_QUOTE = re.compile(r"^ *(?:> ?)*")
_BULLET = re.compile(r"[-*+–—] |[•‣◦●▪]")
_NUMBERED = re.compile(r"[0-9]{1,3}[.)] ")
_STANDS_ALONE = re.compile(r"#{1,6}(?: |$)|```|~~~|<!--|([-=*_])(?: ?\1){2,}$")
_LABELLED = re.compile(r"\*\*|__|[^\W\d][^\W\d ]*(?: [^\W\d]+){0,2}:")
_FINISHED = re.compile(r"[.!?][)\"”’]*$")
_LEADS_ON = re.compile(r"(?:[,;/+&–—-]| (?:or|and|an?|the|of|with|to|as))$")
_FOLLOWS_ON = re.compile(r"[(,;+&/]|(?:or|and) |[x×] ?[0-9]")


class SourceLine(Struct):
    """A line with something on it."""

    number: int
    text: str
    follows_a_blank: bool


def source_lines(text: str, filler: str = "") -> Iterator[SourceLine]:
    """Lines that are empty, or only `filler`, are just counted, so that millions of them cost nothing."""
    text, number, position = text.replace("\r\n", "\n").replace("\r", "\n"), 0, 0
    for found in re.finditer(rf"^.*?[^\s{filler}].*", text, re.MULTILINE):
        passed = text.count("\n", position, found.start()) + (0 if number else 1)
        number, position = number + passed, found.start()
        yield SourceLine(number, found[0].rstrip(), passed > 1)


class Unwrapper:
    """Decides at each line's end whether the next line goes on with it."""

    def __init__(self, lines: Sequence[SourceLine], finder: StatLineFinder) -> None:
        self._lines, self._finder = lines, finder
        self._texts = [_QUOTE.sub("", line.text).strip() for line in lines]

        self._widest = max(_NARROWEST, *(len(line.text) for line in lines)) if lines else 0

    def joined(self) -> Iterator[SourceLine]:
        start = 0
        for end in range(1, len(self._lines) + 1):
            if end == len(self._lines) or self._lines[end].follows_a_blank:
                yield from self._paragraph(start, end)
                start = end

    def _paragraph(self, start: int, end: int) -> Iterator[SourceLine]:
        lines, texts = self._lines, self._texts
        width = max(len(line.text) for line in lines[start:end])
        whole, is_data = lines[start], False
        for at in range(start + 1, end):
            if texts[at - 1].startswith(("```", "~~~")):
                is_data = bool(texts[at - 1].strip("`~ "))
            so_far = _QUOTE.sub("", whole.text)
            if paired := self._finder.labels_over_values(so_far, texts[at]):
                text = paired
            elif is_data or len(so_far) > limits.LINE or not self._goes_on(so_far, at, end, width):
                yield whole
                whole = lines[at]
                continue
            elif re.search(r"\w[-\xad]$", whole.text):
                text = whole.text.removesuffix("\xad") + texts[at]
            else:
                text = f"{whole.text} {texts[at]}"
            whole = SourceLine(whole.number, text, whole.follows_a_blank)
        yield whole

    def _goes_on(self, so_far: str, at: int, end: int, width: int) -> bool:
        line, finder = self._texts[at], self._finder
        with_next_word = len(self._lines[at - 1].text) + 1 + len(line.partition(" ")[0])
        if so_far.startswith("#") and with_next_word > self._widest and line[:1].isalpha():
            return not finder.may_hold_stats(line) and "," not in line
        if (
            not line
            or _STANDS_ALONE.match(so_far)
            or _STANDS_ALONE.match(line)
            or so_far.endswith(("\\", ">"))
        ):
            return False
        if so_far.startswith("|") or line.startswith("|"):
            is_cut = not (so_far.endswith("|") and line.startswith("|"))
            return so_far.startswith("|") and is_cut and self._texts[end - 1].endswith("|")
        is_full = with_next_word > max(_NARROWEST, width * _RAGGED)
        before, after = _plain(so_far), _plain(line)
        if self._closes_a_bracket(so_far, at, end):
            return True
        if _BULLET.match(line) or not before or not after:
            return False
        if _NUMBERED.match(line) and not (is_full and before[-1].isalpha() and not _NUMBERED.match(so_far)):
            return False
        if finder.splits_a_stat(before, after, is_full):
            return True
        mine, its = finder.mentions(before), finder.mentions(after)
        if mine & its and finder.main in its and finder.opens_with_stats(line):
            return False
        has_stats = finder.main in mine or len(mine) > 1
        if not is_full:
            is_a_sentence = bool(_BULLET.match(so_far)) or len(before.split()) > _WORDS_IN_A_PART
            runs_on = is_a_sentence and after[0].islower() and not _FINISHED.search(before)
            return before.endswith(",") or (runs_on and not has_stats and finder.main not in its)
        if _LEADS_ON.search(before) or _FOLLOWS_ON.match(after):
            return True
        follows_its_attacks = finder.is_headed(before) and re.search("d[0-9]", before) and after[0].isupper()
        if self._is_a_title(at) or (follows_its_attacks and "(" not in after.partition(",")[0]):
            return False
        is_running_text = finder.main in finder.mentions(before.partition("(")[2])
        if has_stats and not is_running_text and len(_last_part(before).split()) <= _WORDS_IN_A_PART:
            return self._ends_a_part(before, after)
        if not _FINISHED.search(before):
            is_a_new_one = finder.starts_with_a_stat(after) and (len(its) > 1 or could_be_a_title(before))
            return not is_a_new_one and not (self._finder.is_headed(after) and after[0].isupper())
        if finder.main in its and finder.opens_with_stats(line):
            return False
        return bool(_BULLET.match(so_far) or (width <= _WIDEST and not _LABELLED.match(line)))

    def _closes_a_bracket(self, so_far: str, at: int, end: int) -> bool:
        """A stray one must not swallow the rest of the page."""
        ahead = " ".join(self._texts[at : min(end, at + _LOOK_AHEAD)])
        return so_far.count("(") > so_far.count(")") and ahead.count(")") > ahead.count("(")

    def _is_a_title(self, at: int) -> bool:
        """Whether it names the stat line that is about to come."""
        for text, following in zip(self._texts[at : at + 2], self._texts[at + 1 : at + 3], strict=False):
            if not could_be_a_title(_plain(text)) or not _plain(text)[0].isupper():
                return False
            if self._finder.starts_with_a_stat(_plain(_BULLET.sub("", following, count=1))):
                return True
        return False

    def _ends_a_part(self, before: str, after: str) -> bool:
        """In a stat line. After a whole part, the next line can be read by itself."""
        if _FINISHED.search(before):
            return not self._finder.starts_with_a_stat(
                before.lstrip("-*+• ")
            ) and self._finder.main not in self._finder.mentions(after)
        if before.endswith(")") or self._finder.is_whole_part(_last_part(before)):
            return False
        first_part = re.split(r"[,;]", after)[0]
        is_short = len(first_part.split()) <= 2 and not _FINISHED.search(first_part)
        return not after[0].isupper() or is_short or "(" in first_part


def _plain(text: str) -> str:
    return re.sub(r"[*_`]", "", text).strip()


def _last_part(text: str) -> str:
    return re.split(r"[,;)]| or ", text)[-1].strip()
