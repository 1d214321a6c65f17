"""Finding the stat blocks in Markdown, or in text that a page has wrapped."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct, field

from tracker.engine.bestiary import Printed, PrintedLine
from tracker.rulesets.d20.bx.bestiary.sheet import LABELS, StatBlock, as_printed
from tracker.rulesets.d20.printed import TITLE, on_one_line

_LONG = "|".join(name.replace(" ", r"\s") for name in LABELS if " " in name or len(name) > 3)
_SHORT = "AC|HD|Att|THAC0|MV|SV|ML|AL|XP|NA|TT"
_LABEL = re.compile(rf"(?:^((?i:{_LONG})|{_SHORT})|(?<=[,;]\s)({_SHORT}))\b:?(?=\s)", re.MULTILINE)
_OPENING = re.compile(r"(?:(?i:armou?r class)|AC):?\s+\[?(?:-?[0-9]|No hit)")
_NOTE = re.compile(r"[A-Z][\w' ,/-]{1,40}:\s")
_LOOK_AHEAD, _MOST_LINES_OF_STATS = 6, 60


class _Section(Struct):
    """A title, with all that comes before the next."""

    title: PrintedLine | None
    prose: list[PrintedLine] = field(default_factory=list)
    stats: list[PrintedLine] = field(default_factory=list)


def creatures_in(lines: Sequence[PrintedLine]) -> Iterator[Printed]:
    """A title with no stats, such as Dragon, is the main entry of the kinds that follow it."""
    main, untaken = _Section(None), 0
    for section in _sections(lines):
        if not section.stats:
            if section.title and section.title.text != "Contents":
                main, untaken = section, section.title.number
            continue
        name = section.title.text if section.title else ""
        is_a_kind = _is_a_kind_of(section, main)
        block = StatBlock(
            name.title() if name.isupper() else name, _values(section.stats), _notes(section.prose)
        )
        block.main_notes = _notes(main.prose) if is_a_kind else []
        block.columns = next((it.text.split("\t") for it in reversed(section.prose) if "\t" in it.text), [])
        numbers = [it.number for it in (section.title, *section.prose, *section.stats) if it]
        for printed in as_printed(block):
            printed.first_line = untaken if is_a_kind and untaken else min(numbers)
            printed.last_line = max(numbers)
            yield printed
        untaken = 0


def _is_a_kind_of(section: _Section, main: _Section) -> bool:
    if not section.title or not main.title:
        return False
    if main.title.heading and section.title.heading:
        return section.title.heading > main.title.heading
    return section.title.text.endswith(main.title.text.partition(",")[0])


def _sections(lines: Sequence[PrintedLine]) -> Iterator[_Section]:
    section, at, may_be_a_title = _Section(None), 0, True
    while at < len(lines):
        line, count = lines[at], _count_lines_of_stats(lines, at)
        is_a_title = (
            (may_be_a_title or line.starts_a_paragraph)
            and not line.is_an_item
            and re.fullmatch(TITLE, line.text.replace("\t", "|"))
        )
        if count:
            if section.stats:
                yield section
                section = _Section(None)
            section.stats = list(lines[at : at + count])
        elif line.heading or (is_a_title and not line.text.endswith(",")):
            yield section
            section = _Section(line)
        else:
            section.prose.append(line)
        may_be_a_title = bool(count or is_a_title) or bool(
            re.search(rf"[.!)]$|^\W*[0-9]+ {TITLE}$", line.text)
        )
        at += count or 1
    yield section


def _label(found: re.Match[str]) -> str:
    return LABELS[" ".join((found[1] or found[2]).lower().split())]


def _count_lines_of_stats(lines: Sequence[PrintedLine], start: int) -> int:
    """None, unless a block starts there. It goes on while new labels keep coming."""
    if lines[start].text[:2].lower() not in ("ac", "ar"):
        return 0
    ahead = lines[start : start + _MOST_LINES_OF_STATS]
    text = "\n".join(line.text for line in ahead)
    if not _OPENING.match(text):
        return 0
    seen, last, end = set[str](), 0, 0
    for found in _LABEL.finditer(text):
        at = text.count("\n", 0, found.end() + 1)
        is_elsewhere = any(
            line.heading or (line.is_an_item and not ahead[0].is_an_item) for line in ahead[last + 1 : at + 1]
        )
        if _label(found) in seen or at > last + _LOOK_AHEAD or is_elsewhere:
            break
        seen.add(_label(found))
        last, end = at, found.end()
    while last + 1 < len(ahead) and (value := "\n".join(text.split("\n")[: last + 1])[end:]).count(
        "("
    ) > value.count(")"):
        last += 1
    return last + 1 if {"HD", "Att"} <= seen else 0


def _values(lines: Sequence[PrintedLine]) -> dict[str, list[str]]:
    """By short label, with one value for each column."""
    text = "\n".join(line.text for line in lines)
    labels = list(_LABEL.finditer(text))
    ends = [*(found.start() for found in labels[1:]), len(text)]
    return {
        _label(found): [
            on_one_line([cell]).strip(" ,;") for cell in text[found.end() : end].strip().split("\t")
        ]
        for found, end in zip(labels, ends, strict=True)
    }


def _notes(lines: Sequence[PrintedLine]) -> list[str]:
    groups: list[list[str]] = []
    for at, line in enumerate(lines):
        follows_stats = at and line.number > lines[at - 1].number + 1
        is_labelled = _NOTE.match("\n".join(it.text for it in lines[at : at + 2]) + " ")
        if (
            not groups
            or line.starts_a_paragraph
            or follows_stats
            or (is_labelled and groups[-1][-1][-1] in ".:)!")
        ):
            groups.append([])
        groups[-1].append(line.text)
    return [on_one_line(group) for group in groups if "\t" not in group[0]]
