"""What an import read, as a list to go through: the doubtful first, each beside its source."""

from msgspec import Struct

from tracker.engine.creature import Creature
from tracker.engine.events import Noted, Warned
from tracker.engine.ruleset import Span
from tracker.engine.text import comparable, safe
from tracker.importers.reading import place_of
from tracker.language.imported import Import, Remark
from tracker.language.membership import Creatures
from tracker.ui.content.rows import Row, fit


class Finding(Struct):
    """A creature, or a place where there may have been one."""

    line: int
    source: str
    creature: Creature | None
    remarks: list[Remark]
    is_left_out: bool = False

    @property
    def is_taken(self) -> bool:
        return self.creature is not None and not self.is_left_out

    def row(self) -> Row:
        if not self.creature:
            return [Span("✗ not read  ", "error"), Span(self.remarks[0].text, "quiet")]
        if self.is_left_out:
            return [Span(f"– left out  {self.creature.name}", "quiet")]
        mark = Span("? check     ", "warning") if self.remarks else Span("✓           ", "good")
        return [mark, Span(f"{fit(self.creature.name, 22)} "), Span(self.creature.stats, "quiet")]

    def reading(self, held: Creatures) -> list[Noted]:
        """What is doubtful, and then what would be stored. `held` is the library."""
        notes: list[Noted] = [
            Noted(f"{place_of(it).capitalize()}: {it.text}", "error" if it.skipped else "warning")
            for it in self.remarks
        ]
        if creature := self.creature:
            if held.get(comparable(creature.name), creature) != creature:
                notes.append(Warned("It replaces the library's, which can be brought back."))
            notes += [Noted(creature.name, "strong"), Noted(creature.stats)]
            notes += [Noted(note, "quiet") for note in creature.notes]
        return notes

    def as_printed(self) -> list[Noted]:
        return [Noted(safe(line)) for line in self.source.splitlines()]


def findings_of(found: Import) -> list[Finding]:
    read = {
        key: Finding(found.lines[key], found.sources.get(key, ""), creature, [])
        for key, creature in found.creatures.items()
    }
    unread = []
    for remark in found.remarks:
        if remark.about in read:
            read[remark.about].remarks.append(remark)
        else:
            unread.append(Finding(remark.line, remark.source, None, [remark]))
    return [*unread, *sorted(read.values(), key=lambda finding: not finding.remarks)]
