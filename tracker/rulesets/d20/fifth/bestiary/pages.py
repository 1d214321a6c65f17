"""Finding the stat blocks in Markdown, or in text that a page has wrapped."""

import re
from collections.abc import Iterator, Sequence

from tracker.engine.bestiary import Printed, PrintedLine
from tracker.rulesets.d20.fifth.bestiary.sheet import as_printed
from tracker.rulesets.d20.fifth.bestiary.statblock import FACTS, SECTIONS, TRAITS, Entry, StatBlock
from tracker.rulesets.d20.fifth.numbers import ABILITIES
from tracker.rulesets.d20.printed import TITLE, on_one_line

_LABELS = {name.lower(): label for label, others in FACTS.items() for name in (label, *others)}
_ANY_LABEL = "|".join(name.replace(" ", r"\s") for name in sorted(_LABELS, key=len, reverse=True))
_LABEL = re.compile(rf"(?:^|(?<=[0-9)]\s)(?=initiative))({_ANY_LABEL})\b:?", re.IGNORECASE | re.MULTILINE)
_OPENING = re.compile(r"(?:armou?r class|ac):?\s+[0-9](?:.*\n){1,5}(?:hit points|hp):?\s+\S", re.IGNORECASE)
_KIND = re.compile(r"(?:tiny|small|medium|large|huge|gargantuan)\b", re.IGNORECASE)
_CHALLENGE = re.compile(
    r"^(?:challenge|cr):?\s+\S+(?:\s\([^()]*\))?(?:\sproficiency\sbonus:?\s\S+)?",
    re.IGNORECASE | re.MULTILINE,
)
_ENTRY = re.compile(rf"({TITLE})\.\s(?=[A-Z0-9])")
_SURELY_AN_ENTRY = re.compile(rf"{TITLE}(?:(?<=[0-9y]\))\.|\.\s(?:Melee|Ranged)\s)")
_SPELL_LIST = re.compile(r"(?:at will\)?|/day(?: each)?|slots?\)):", re.IGNORECASE)
_SCORES_START = re.compile(r"^(?:mod\ssave\s|str\b:?\s+(?:dex|[0-9]))", re.IGNORECASE | re.MULTILINE)
_LINES_ABOVE_THE_ARMOR, _LINES_TO_THE_SPEED, _LINES_IN_A_TITLE = 4, 12, 4
_MOST_LINES_OF_FACTS = 150
_SHORTEST_WRAPPED = 15  # characters in a line that a title runs on from


def creatures_in(lines: Sequence[PrintedLine]) -> Iterator[Printed]:
    openings = [at for at in range(len(lines)) if _opens_a_block(lines, at)]
    titles = [_title_above(lines, at) for at in openings]
    for opening, title, following in zip(openings, titles, [*titles[1:], len(lines)], strict=False):
        ends = (at for at in range(opening, following) if lines[at].heading and not _section_at(lines[at]))
        end = max(opening + 1, next(ends, following))
        end = _without_headings(lines, opening, end)
        name = lines[title].text if title < opening else ""
        block = StatBlock(
            name.title() if name.isupper() else name,
            on_one_line(it.text for it in lines[title + 1 : opening]),
        )
        facts_end = opening + _count_lines_of_facts(lines[opening:end])
        _read_facts("\n".join(line.text for line in lines[opening:facts_end]), block)
        block.entries = entries_in(lines[facts_end:end], TRAITS)
        printed = as_printed(block)
        printed.first_line, printed.last_line = lines[title].number, lines[end - 1].number
        yield printed


def entries_in(lines: Sequence[PrintedLine], section: str) -> list[Entry]:
    groups: list[tuple[str, list[PrintedLine]]] = []
    for at, line in enumerate(lines):
        if new_section := _section_at(line):
            section = new_section
        elif not groups or groups[-1][0] != section or _starts_an_entry(lines, at, groups[-1][1]):
            groups.append((section, [line]))
        else:
            groups[-1][1].append(line)
    return [_entry(section, group) for section, group in groups]


def _ahead(lines: Sequence[PrintedLine], at: int, count: int) -> str:
    return "\n".join(line.text for line in lines[at : at + count])


def _opens_a_block(lines: Sequence[PrintedLine], at: int) -> bool:
    if lines[at].text[:2].lower() not in ("ac", "ar"):
        return False
    text = _ahead(lines, at, _LINES_TO_THE_SPEED)
    return bool(_OPENING.match(text) and re.search(r"^(?:speed|str)\b", text, re.IGNORECASE | re.MULTILINE))


def _title_above(lines: Sequence[PrintedLine], opening: int) -> int:
    """The line before `Huge dragon, chaotic evil`, which may itself be wrapped, or missing."""
    for at in range(opening - 1, max(0, opening - 1 - _LINES_ABOVE_THE_ARMOR), -1):
        if lines[at].heading:
            return at
        if _KIND.match(lines[at].text) and not re.search(r"\b(?:of|or)$", lines[at - 1].text):
            is_the_kind = "," in _ahead(lines, at, opening - at) or not re.fullmatch(TITLE, lines[at].text)
            return at - 1 if is_the_kind else at
    is_a_name = opening and (lines[opening - 1].heading or re.fullmatch(TITLE, lines[opening - 1].text))
    return opening - 1 if is_a_name else opening


def _without_headings(lines: Sequence[PrintedLine], opening: int, end: int) -> int:
    """Plain text does not mark those of the next creature's family or chapter."""
    last = end
    while last > opening + 1 and re.fullmatch(TITLE, lines[last - 1].text):
        last -= 1
    return last if lines[last - 1].text.endswith(".") else end


def _section_at(line: PrintedLine) -> str:
    name = line.text.lower().rstrip(":")
    return name if name in SECTIONS and not line.text.islower() else ""


def _count_lines_of_facts(lines: Sequence[PrintedLine]) -> int:
    text = _ahead(lines, 0, _MOST_LINES_OF_FACTS)
    sections = (at for at, line in enumerate(lines) if _section_at(line))
    if challenge := _CHALLENGE.search(text):
        return min(text.count("\n", 0, challenge.end()) + 1, next(sections, len(lines)))
    entries = (at for at, line in enumerate(lines) if _ENTRY.match(line.text) and not _LABEL.match(line.text))
    return min(next(entries, len(lines)), next(sections, len(lines)))


def _read_facts(text: str, block: StatBlock) -> None:
    pieces = _LABEL.split(text)
    for label, value in zip(pieces[1::2], pieces[2::2], strict=True):
        if scores := _SCORES_START.search(value):
            _read_scores(" ".join(value[scores.start() :].split()), block)
            value = value[: scores.start()]
        block.facts.setdefault(_LABELS[" ".join(label.lower().split())], on_one_line([value]))


def _read_scores(text: str, block: StatBlock) -> None:
    """Under a row of labels, or each after its own, where its modifier and its save may follow."""
    if found := re.match(rf"{' '.join(ABILITIES)} (.*)", text, re.IGNORECASE):
        numbers = re.findall(r"(?<![+\-(0-9])[0-9]{1,2}\b", found[1])
        block.scores = (
            dict(zip(ABILITIES, map(int, numbers), strict=True)) if len(numbers) == len(ABILITIES) else {}
        )
        return
    for ability, score, save in re.findall(
        rf"\b({'|'.join(ABILITIES)}):? ([0-9]{{1,2}})\b(?: [+-]?[0-9]+ ([+-][0-9]{{1,2}}))?", text.lower()
    ):
        block.scores[ability] = int(score)
        if save:
            block.saves[ability] = int(save)


def _starts_an_entry(lines: Sequence[PrintedLine], at: int, so_far: Sequence[PrintedLine]) -> bool:
    """Wrapping may bring `Hit Points.` to the start of a line, so what comes before it matters."""
    line, text = lines[at], _ahead(lines, at, _LINES_IN_A_TITLE)
    if line.bold and line.text[len(line.bold.rstrip(".")) :].startswith("."):
        return True
    found = _ENTRY.match(text)
    if not found or ("\n" in found[1] and len(line.text) < _SHORTEST_WRAPPED):
        return False
    before = so_far[-1].text
    if line.starts_a_paragraph or before.endswith((".", "weapons:", "options:")):
        return True
    if before[-1] in ",:" or re.search(r"\b(?:of|the|and|or|its|uses?|cast)$", before):
        return False
    is_in_its_title = len(so_far) < _LINES_IN_A_TITLE and not any("." in it.text for it in so_far)
    ends_a_spell_list = _SPELL_LIST.search(on_one_line(it.text for it in so_far).rpartition(". ")[2])
    return not is_in_its_title and bool(_SURELY_AN_ENTRY.match(text) or ends_a_spell_list)


def _entry(section: str, lines: Sequence[PrintedLine]) -> Entry:
    text, bold = on_one_line(line.text for line in lines), lines[0].bold.rstrip(".")
    if bold and text.startswith(f"{bold}."):
        return Entry(section, bold, text[len(bold) + 1 :].strip())
    found = _ENTRY.match(text)
    return Entry(section, found[1], text[found.end() :]) if found else Entry(section, "", text)
