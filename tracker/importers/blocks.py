"""One creature's lines in a document, and the library entry that they make."""

from msgspec import Struct, field
from msgspec.structs import replace

from tracker.engine.draft import Draft
from tracker.engine.errors import Refused
from tracker.engine.ruleset import Ruleset
from tracker.engine.sheet import Weapon
from tracker.engine.text import comparable
from tracker.importers.doubts import Doubts
from tracker.importers.later_lines import ability_in, is_a_known_weapon, save_in
from tracker.importers.names import Name
from tracker.importers.printed_stats import read_printed
from tracker.language.creatures import checked
from tracker.language.imported import Import

Numbered = tuple[int, str]  # a text, after the number of its line


class Block(Struct):
    """The lines that make up one creature, before they are read as a sheet."""

    line: int  # of its first stats
    first_line: int
    last_line: int
    name: Name
    parts: list[Numbered]
    depth: int = 0  # a list's item must be this deep to belong to it
    gear: list[Numbered] = field(default_factory=list)  # parts from later lines
    notes: list[Numbered] = field(default_factory=list)
    doubts: list[Numbered] = field(default_factory=list)
    takes_gear: bool = True

    def add_to(self, found: Import, ruleset: Ruleset, source: str) -> bool:
        """Whether it could be read."""
        try:
            draft = self._sheet(ruleset)
            notes = [(line, note) for line, note in self.notes if not _take_ability(note, draft, ruleset)]
            creature = checked(draft, ruleset, tuple(note for _, note in notes))
        except Refused as why:
            typed = ", ".join([self.name.text, *(part for _, part in self.parts + self.gear)])
            found.skip(self.line, why, self.name.text, source, typed)
            return False
        doubts = Doubts(draft, ruleset)
        self.doubts += [(self._line_of(doubt), doubt) for doubt in doubts.about_the_sheet()]
        told = {line for line, _ in self.doubts}
        self.doubts += [
            (line, doubt) for line, note in notes if line not in told and (doubt := doubts.about_prose(note))
        ]
        found.add(creature, self.line, self.name.context, source, self.doubts)
        return True

    def _sheet(self, ruleset: Ruleset) -> Draft:
        parts = [part for _, part in self.parts]
        own = read_printed(parts, ruleset, self.name.text)
        held = {comparable(weapon.name) for weapon in own.weapons}
        for line, part in self.gear:
            weapons = read_printed([part], ruleset, "").weapons
            if any(comparable(weapon.name) in held for weapon in weapons):
                continue  # it only says more about that one
            parts.append(part)
            if held and not all(map(is_a_known_weapon, weapons)):
                self.doubts.append((line, f"“{part}” is taken for one more attack."))
        return read_printed(parts, ruleset, self.name.text) if self.gear else own

    def _line_of(self, doubt: str) -> int:
        quoted = comparable(doubt[1:].partition("”")[0])
        return next((line for line, part in self.parts + self.gear if quoted in comparable(part)), self.line)


def _take_ability(note: str, draft: Draft, ruleset: Ruleset) -> bool:
    if save := save_in(note, ruleset):
        _take_save(*save, draft, ruleset)
        return True
    trait = ability_in(note, draft.weapons, ruleset)
    if trait and comparable(trait) not in map(comparable, draft.traits):
        draft.traits.append(trait)
    return bool(trait)


def _take_save(label: str, written: str, draft: Draft, ruleset: Ruleset) -> None:
    """It follows the moment or the weapon that its label names. Otherwise it is an attack of its own."""
    moment = ruleset.moments.get(comparable(label).removeprefix("on ").removeprefix("a "))
    named = [at for at, it in enumerate(draft.weapons) if comparable(it.name) == comparable(label)]
    if moment:
        draft.traits.append(f"on {moment}: {written}")
    elif named:
        weapon = draft.weapons[named[0]]
        draft.weapons[named[0]] = replace(weapon, tags=(*weapon.tags, f"on hit: {written}"))
    else:
        draft.weapons.append(Weapon(label or "special", tags=(written,)))
