"""Handing a bestiary to the ruleset that knows its stat blocks."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from tracker.engine import limits
from tracker.engine.bestiary import BestiaryReader, Printed, PrintedLine
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.text import plain_dashes, tidy
from tracker.importers.markdown import DATA_LANGUAGES, InlineReader, cells_of
from tracker.importers.unwrapping import SourceLine
from tracker.language.creatures import checked
from tracker.language.imported import Import
from tracker.language.statline import read_parts

_MOST_LINES_SHOWN = 80
_QUOTE = re.compile(r"^[ \t]*(?:> ?)*")
_HEADING = re.compile(r"(#{1,6}) +|<h([1-6])[^>]*>")
# Only before a word, since wrapping may bring the plus of `2d6 + 5` to the start of a line.
_BULLET = re.compile(r"(?:[-*] +|\+ +(?![a-z])|[•‣◦●▪▶►] *)(?=[*_\[]|[^\W\d])")
_BOLD = re.compile(r"\*\*(.+?)\*\*")


def take_stat_blocks(
    lines: list[SourceLine],
    reader: BestiaryReader,
    ruleset: Ruleset,
    found: Import,
    progress: Callable[[float], None],
) -> list[SourceLine]:
    """Returns the lines that are left."""
    shown, taken = list(_as_shown(lines)), set[int]()
    texts = {line.number: line.text for line in shown}
    for printed in reader.in_lines(shown):
        numbers = range(printed.first_line, printed.last_line + 1)
        source = [texts[number].replace("\t", " | ") for number in numbers if number in texts]
        add_printed(printed, printed.first_line, "\n".join(source[:_MOST_LINES_SHOWN]), ruleset, found)
        taken.update(numbers)
        progress(printed.last_line / lines[-1].number)
    return [line for line in lines if line.number not in taken]


def read_json(
    text: str, reader: BestiaryReader, ruleset: Ruleset, progress: Callable[[float], None]
) -> Import:
    """One creature, a list of them, or an object that holds such a list."""
    try:
        data = json.loads(text)
    except json.JSONDecodeError as why:
        raise Refused(f"It is not valid JSON, at line {why.lineno}: {why.msg}.") from None
    except (RecursionError, ValueError):
        raise Refused("It is JSON that is nested too deeply, or has too long a number.") from None
    found, records, place, line = Import(), _records_in(data), 0, 1
    for done, record in enumerate(records):
        at = max(place, text.find(json.dumps(record.get("name"), ensure_ascii=False), place))
        place, line = at, line + text.count("\n", place, at)
        name = tidy(str(record.get("name", "")))
        for printed in reader.in_record(record) or [
            Printed(name, refusal="It has none of a creature's numbers.")
        ]:
            add_printed(printed, line, "", ruleset, found)
        progress(done / len(records))
    return found


def add_printed(printed: Printed, line: int, source: str, ruleset: Ruleset, found: Import) -> None:
    try:
        if printed.refusal:
            raise Refused(printed.refusal)
        draft = read_parts([tidy(part) for part in printed.parts], ruleset, tidy(printed.name))
        creature = checked(draft, ruleset, tuple(map(tidy, printed.notes)))
    except Refused as why:
        found.skip(line, why, tidy(printed.name), source, tidy(", ".join([printed.name, *printed.parts])))
        return
    found.add(creature, line, source=source, doubts=[(line, tidy(doubt)) for doubt in printed.doubts])
    found.acting += printed.acting
    found.by_hand += printed.by_hand


def _records_in(data: Any) -> list[dict[str, Any]]:
    if isinstance(data, dict) and "name" not in data:
        data = next((value for value in data.values() if isinstance(value, list)), [])
    return [each for each in (data if isinstance(data, list) else [data]) if isinstance(each, dict)]


def _as_shown(lines: Sequence[SourceLine]) -> Iterator[PrintedLine]:
    """Line by line, since Markdown would take a wrapped `5) fire damage` for a list."""
    inline, is_data, follows_a_blank = InlineReader(), False, True
    for line in lines:
        text = _QUOTE.sub("", line.text[: limits.LINE * 5].replace("\xa0", " ")).strip()
        follows_a_blank = follows_a_blank or line.follows_a_blank or not text
        if text.startswith(("```", "~~~")):
            is_data = text.strip("`~ ").lower() in DATA_LANGUAGES
            if is_data:  # it ends the creature before
                yield PrintedLine(line.number, "", heading=1)
            continue
        heading, bullet = _HEADING.match(text), _BULLET.match(text)
        text = text[lead.end() :] if (lead := heading or bullet) else text
        cells = cells_of(text) if text.startswith("|") else text.split("\t")
        marked = "\t".join(_cells_as_shown(cells, inline))
        if is_data or not re.search(r"[\w)\]]", marked.replace("_", "")):
            continue
        bold = _BOLD.match(marked)
        yield PrintedLine(
            line.number,
            re.sub(r"\*\*|(?<![\w*])[*_]+|(?<![0-9*])[*_]+(?!\w)", "", marked).strip(),
            (len(heading[1]) if heading[1] else int(heading[2])) if heading else 0,
            bold[1].strip("*_ ") if bold else "",
            follows_a_blank or bool(bullet),
            bool(bullet),
        )
        follows_a_blank = False


def _cells_as_shown(cells: Iterable[str], inline: InlineReader) -> Iterator[str]:
    for cell in cells:
        shown = inline.shown(cell.replace("<br>", " "))[0]
        yield plain_dashes(shown).replace("’", "'").replace("\u200e", "").strip()
